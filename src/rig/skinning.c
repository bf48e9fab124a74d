#include "rig/skinning.h"

#include <string.h>

#include "base/hash.h"
#include "base/memory.h"
#include "base/text.h"
#include "rig/correctives.h"
#include "rig/deform/handles.h"
#include "rig/shortening.h"

static bool is_sound_row(const sn_part *part, int point)
{
    const sn_weight_rows *rows = &part->skin->rows;
    double sum = 0;
    for (int i = rows->starts[point]; i < rows->starts[point + 1]; i++) {
        if (rows->influences[i].weight < 0 || sn_part_core_of(part, rows->influences[i].bone) < 0) {
            return false;
        }
        sum += rows->influences[i].weight;
    }
    return fabs(sum - 1) <= 1e-6;
}

bool sn_part_check_posable(sn_context *cx, const sn_rig *rig, const sn_part *part)
{
    const sn_phrase place = sn_phrase_of("parts[%d]", (int)(part - rig->parts));
    char inputs[SN_HASH_TEXT_SIZE];
    if (part->mesh) {
        sn_mesh_inputs(rig, part, inputs);
        if (part->point_count == 0) {
            return sn_fail(cx, rig->file, place.text,
                           "part \"%s\" has no mesh; pass the rig through rig-build first",
                           part->name);
        }
        if (part->mesh->inputs[0] && strcmp(inputs, part->mesh->inputs) != 0) {
            return sn_fail(cx, rig->file, place.text,
                           "the mesh of part \"%s\" is stale; pass the rig through rig-build again",
                           part->name);
        }
    }
    if (!part->skin) {
        return part->core_count == 1 || sn_fail(cx, rig->file, place.text,
                                                "part \"%s\" has %d bones and no weights; pass the "
                                                "rig through weights-solve first",
                                                part->name, part->core_count);
    }
    sn_skin_inputs(rig, part, inputs);
    if (strcmp(inputs, part->skin->inputs) != 0) {
        return sn_fail(cx, rig->file, place.text,
                       "the weights of part \"%s\" are stale, since its bones, mesh or settings "
                       "changed; pass the rig through weights-solve again",
                       part->name);
    }
    for (int point = 0; point < part->point_count; point++) {
        if (!is_sound_row(part, point)) {
            return sn_fail(cx, rig->file, sn_phrase_of("%s.skin.rows[%d]", place.text, point).text,
                           "the weights of part \"%s\" are broken here; weights-lint says how",
                           part->name);
        }
    }
    return true;
}

sn_affine sn_affine_add(sn_affine sum, sn_affine m, double weight)
{
    return (sn_affine){sum.a + weight * m.a, sum.b + weight * m.b, sum.c + weight * m.c,
                       sum.d + weight * m.d, sum.x + weight * m.x, sum.y + weight * m.y};
}

void sn_skin_palette(const sn_rig *rig, const sn_part *part, const sn_affine *bones, double mix,
                     sn_affine *palette)
{
    const int home = sn_part_home_bone(part);
    const sn_affine faded = sn_compose(bones[home], sn_invert(rig->bones[home].setup));
    for (int i = 0; i < part->core_count; i++) {
        const int bone = part->cores[i].bone;
        const sn_affine bind = part->skin ? part->skin->bind[i] : rig->bones[bone].setup;
        palette[bone] = sn_compose(bones[bone], sn_invert(bind));
        if (mix < 1) {
            const sn_affine kept = sn_affine_add((sn_affine){0}, palette[bone], mix);
            palette[bone] = sn_affine_add(kept, faded, 1 - mix);
        }
    }
}

/* Numbers that are worked on at once, in as many instructions as the processor needs. */
typedef double pair __attribute__((vector_size(2 * sizeof(double))));
typedef double quad __attribute__((vector_size(4 * sizeof(double))));

enum {
    USUAL_INFLUENCES = 4 /* the solver's default cap, which most blended points reach */
};

#define INLINE static inline __attribute__((always_inline))

/* A weighted sum of transforms. */
typedef struct blend {
    quad abcd;
    pair xy;
} blend;

INLINE void add_influence(blend *sum, const sn_influence *influence, const sn_affine *palette)
{
    const sn_affine *m = &palette[influence->bone];
    const quad weight = {influence->weight, influence->weight, influence->weight,
                         influence->weight};
    sum->abcd += (quad){m->a, m->b, m->c, m->d} * weight;
    sum->xy += (pair){m->x, m->y} * (pair){weight[0], weight[1]};
}

/* posed = (sum over influences of weight * world * inverse(bind)) * point */
INLINE void blend_points(const sn_part *part, const sn_affine *palette, sn_vec2 *points)
{
    const sn_weight_rows rows = part->skin->rows;
    const int count = part->point_count;
    const sn_influence *at = rows.influences + rows.starts[0];
    for (int i = 0; i < count; i++) {
        const sn_influence *end = rows.influences + rows.starts[i + 1];
        blend sum = {0};
        if (end - at == USUAL_INFLUENCES) {
#pragma GCC unroll USUAL_INFLUENCES
            for (int k = 0; k < USUAL_INFLUENCES; k++) {
                add_influence(&sum, at++, palette);
            }
        }
        while (at < end) {
            add_influence(&sum, at++, palette);
        }
        const sn_vec2 point = points[i];
        const quad terms = sum.abcd * (quad){point.x, point.y, point.x, point.y};
        const pair posed = (pair){terms[0], terms[2]} + (pair){terms[1], terms[3]} + sum.xy;
        points[i] = (sn_vec2){posed[0], posed[1]};
    }
}

#if defined(__x86_64__)
/* The same arithmetic in half the instructions, so the results are the same. */
__attribute__((target("avx2"))) static void
blend_points_avx2(const sn_part *part, const sn_affine *palette, sn_vec2 *points)
{
    blend_points(part, palette, points);
}
#endif

void sn_skin_points(const sn_part *part, const sn_affine *palette, sn_vec2 *points)
{
    if (!part->skin) {
        const sn_affine carry = palette[part->cores[0].bone];
        for (int i = 0; i < part->point_count; i++) {
            points[i] = sn_apply(carry, points[i]);
        }
        return;
    }
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx2")) {
        blend_points_avx2(part, palette, points);
        return;
    }
#endif
    blend_points(part, palette, points);
}

bool sn_part_realigns(const sn_part *part)
{
    return part->drawing && sn_part_bends(part) && !part->painted.starts;
}

/* Correctives place the handles at their joints themselves, creases included. */
void sn_skin_place(const sn_rig *rig, const sn_part *part, const sn_skin_pose *pose,
                   sn_vec2 *points)
{
    const bool is_corrected = sn_part_has_correctives(part);
    if (is_corrected && sn_part_realigns(part) && part->deformer_count > 0) {
        sn_realign_handles(pose->shaped, points, part->point_count);
    }
    sn_correctives_apply(rig, part, pose->bones, pose->mix, points);
    for (int i = 0; is_corrected && i < part->skin->corrective_count; i++) {
        if (!part->skin->correctives[i].partner) {
            sn_shorten_joint(rig, part, &part->skin->correctives[i], pose, points);
        }
    }
    sn_skin_points(part, pose->palette, points);
    if (!is_corrected && sn_part_realigns(part)) {
        sn_realign_handles(pose->shaped, points, part->point_count);
    }
}

sn_skin *sn_skin_blank(sn_context *cx, const sn_rig *rig, const sn_part *part)
{
    sn_skin *skin = SN_NEW(cx, sn_skin, 1);
    sn_affine *bind = SN_NEW(cx, sn_affine, part->core_count);
    double *radii = SN_NEW(cx, double, part->core_count);
    sn_insets *insets = SN_NEW(cx, sn_insets, part->core_count);
    int *handles = SN_NEW(cx, int, part->point_count);
    if (!skin || !bind || !radii || !insets || !handles) {
        return NULL;
    }
    for (int i = 0; i < part->core_count; i++) {
        bind[i] = rig->bones[part->cores[i].bone].setup;
        insets[i] = (sn_insets){part->cores[i].head_inset, part->cores[i].tail_inset};
    }
    for (int i = 0; i < part->point_count; i++) {
        handles[i] = -1;
    }
    *skin = (sn_skin){.bind = bind, .radii = radii, .handles = handles, .insets = insets};
    return skin;
}

int sn_find_influence(const sn_weight_rows *rows, int point, int bone)
{
    for (int i = rows->starts[point]; i < rows->starts[point + 1]; i++) {
        if (rows->influences[i].bone == bone) {
            return i;
        }
    }
    return -1;
}
