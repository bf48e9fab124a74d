#include <string.h>

#include "build/meshed/plate.h"
#include "rig/skinning.h"
#include "rig/unskinning.h"

enum {
    MOST_INFLUENCES = 4
};
static const double least_weight = 0.01;
/* A blend that shrinks an area more than this cannot be undone soundly. */
static const double least_blend_area = 0.02;

/* Adds up, per bone, the weights of the drawing's points by inverse distance to the fourth power.
 * `softening` is a squared distance within which points count alike. */
static void gather_weights(const sn_probes *probes, sn_vec2 place, double softening, double *sums)
{
    const sn_part *art = &probes->rig->parts[probes->part];
    const sn_weight_rows *rows = &art->skin->rows;
    for (int point = SN_VERTEX_POINT; point < art->point_count; point += 3) {
        const sn_vec2 way = sn_sub(probes->pose->points[probes->part][point], place);
        const double square = sn_dot(way, way) + softening;
        for (int i = rows->starts[point]; i < rows->starts[point + 1]; i++) {
            sums[rows->influences[i].bone] += rows->influences[i].weight / (square * square);
        }
    }
}

/* Takes the heaviest out of `sums`, and returns how many. They add up to 1. */
static int take_heaviest(const sn_part *art, double *sums, sn_influence *row)
{
    double total = 0;
    int count = 0;
    for (; count < MOST_INFLUENCES; count++) {
        sn_influence best = {art->cores[0].bone, 0};
        for (int i = 0; i < art->core_count; i++) {
            const int bone = art->cores[i].bone;
            best = sums[bone] > best.weight ? (sn_influence){bone, sums[bone]} : best;
        }
        if (count > 0 && best.weight <= least_weight * total) {
            break;
        }
        row[count] = best;
        total += best.weight;
        sums[best.bone] = 0;
    }
    for (int i = 0; i < count; i++) {
        row[i].weight = total > 0 ? row[i].weight / total : 1;
    }
    return count;
}

static bool copy_cores(sn_context *cx, const sn_part *art, sn_part *part)
{
    part->core_count = art->core_count;
    part->cores = SN_NEW(cx, sn_core, art->core_count);
    for (int i = 0; part->cores && i < art->core_count; i++) {
        part->cores[i] = sn_core_defaults(art->cores[i].bone);
    }
    return part->cores != NULL;
}

bool sn_plate_bind(sn_context *cx, const sn_probes *probes, sn_plate *plate)
{
    SN_SCRATCH(scratch, cx);
    const sn_rig *rig = probes->rig;
    const sn_part *art = &rig->parts[probes->part];
    sn_part *part = &plate->part;
    if (!copy_cores(cx, art, part) || art->core_count == 1) {
        return !sn_failed(cx);
    }
    part->skin = sn_skin_blank(cx, rig, part);
    const sn_weight_rows rows = {SN_NEW(cx, int, part->point_count + 1),
                                 SN_NEW(cx, sn_influence, MOST_INFLUENCES * part->point_count)};
    double *sums = SN_NEW(&scratch, double, rig->bone_count);
    sn_affine *palette = SN_NEW(&scratch, sn_affine, rig->bone_count);
    if (sn_failed(cx)) {
        return false;
    }
    part->skin->method = SN_WEIGHTS_PAINTED;
    part->skin->rows = part->painted = rows;
    sn_skin_palette(rig, part, probes->pose->bones, 1, palette);
    const double softening = pow(4 / part->mesh->density, 2);
    for (int point = 0; point < part->point_count; point++) {
        const sn_vec2 posed = sn_apply(probes->carry, part->points[point]);
        sn_influence *row = &rows.influences[rows.starts[point]];
        memset(sums, 0, (size_t)rig->bone_count * sizeof *sums);
        gather_weights(probes, posed, softening, sums);
        int count = take_heaviest(art, sums, row);
        sn_affine blend = sn_blend_influences(row, count, palette);
        if (fabs(sn_determinant(blend)) <= least_blend_area * fabs(sn_determinant(probes->carry))) {
            const bool holds = isnormal(sn_determinant(palette[row->bone]));
            *row = (sn_influence){holds ? row->bone : art->cores[0].bone, 1};
            count = 1;
            blend = palette[row->bone];
        }
        rows.starts[point + 1] = rows.starts[point] + count;
        part->points[point] = sn_apply(sn_invert(blend), posed);
    }
    return true;
}
