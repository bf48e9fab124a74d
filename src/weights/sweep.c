#include "weights/sweep.h"

#include <string.h>

#include "geometry/algebra.h"
#include "rig/drawing_folds.h"
#include "rig/ink.h"
#include "rig/joint_area.h"
#include "rig/skinning.h"

static const double coarse_step = 4; /* degrees */

typedef enum ink_state {
    INK_UNKNOWN,
    INK_NEAR,
    INK_NONE
} ink_state;

struct sn_rehearsal {
    const sn_rig *rig;
    const sn_part *part;
    sn_int_list involved; /* the bones that bear on the part, parents first; no others are posed */
    sn_affine *bones, *moves;
    sn_vec2 *points;
    sn_fold_finder *finder;
    ink_state *inks;       /* per triangle */
    sn_joint_area *joints; /* per bone; without members where it does not bend the part */
    double *lengths;       /* per bone: the share of its length that it has when shortened */
    bool shortens;
};

bool sn_joint_bends(const sn_rig *rig, const sn_part *part, int bone)
{
    int moved = 0;
    for (int i = 0; i < part->core_count; i++) {
        moved += sn_bone_descends_from(rig, part->cores[i].bone, bone);
    }
    return part->skin && moved > 0 && moved < part->core_count;
}

sn_range sn_sweep_range(const sn_bone *bone, double range)
{
    const double half_turn = 180;
    const double free = range > 0 ? range : SN_FREE_RANGE;
    return (sn_range){sn_clamp(isfinite(bone->min) ? bone->min : -free, -half_turn, 0),
                      sn_clamp(isfinite(bone->max) ? bone->max : free, 0, half_turn)};
}

bool sn_can_sweep(const sn_rig *rig, const sn_part *part)
{
    sn_diagnostics ignored = {0};
    sn_context quiet = sn_context_make(&ignored);
    return part->skin && sn_part_check_posable(&quiet, rig, part);
}

static void mark_with_ancestors(const sn_rig *rig, int bone, bool *marks)
{
    for (; bone >= 0 && !marks[bone]; bone = rig->bones[bone].parent) {
        marks[bone] = true;
    }
}

static sn_int_list involved_bones(sn_context *cx, const sn_rig *rig, const sn_part *part)
{
    sn_int_list involved = {0};
    bool *marks = SN_NEW(cx, bool, rig->bone_count);
    if (!marks) {
        return involved;
    }
    for (int i = 0; i < part->core_count; i++) {
        mark_with_ancestors(rig, part->cores[i].bone, marks);
    }
    for (int i = 0; part->skin && i < part->skin->corrective_count; i++) {
        const sn_corrective *corrective = &part->skin->correctives[i];
        mark_with_ancestors(rig, corrective->bone, marks);
        mark_with_ancestors(rig, corrective->base, marks);
        if (corrective->partner) {
            mark_with_ancestors(rig, corrective->partner->bone, marks);
            mark_with_ancestors(rig, corrective->partner->base, marks);
        }
    }
    for (int bone = 0; bone < rig->bone_count; bone++) {
        if (marks[bone]) {
            (void)SN_PUSH(cx, &involved, bone);
        }
    }
    return involved;
}

sn_rehearsal *sn_rehearsal_create(sn_context *cx, const sn_rig *rig, const sn_part *part)
{
    const sn_rehearsal self = {
        .rig = rig,
        .part = part,
        .involved = involved_bones(cx, rig, part),
        .bones = SN_NEW(cx, sn_affine, rig->bone_count),
        .moves = SN_NEW(cx, sn_affine, rig->bone_count),
        .points = SN_NEW(cx, sn_vec2, part->point_count),
        .finder = sn_fold_finder_create(cx, part),
        .inks = SN_NEW(cx, ink_state, part->mesh ? part->mesh->triangle_count : 0),
        .joints = SN_NEW(cx, sn_joint_area, rig->bone_count),
        .lengths = SN_NEW(cx, double, rig->bone_count),
    };
    for (int i = 0; !sn_failed(cx) && i < self.involved.count; i++) {
        const int bone = self.involved.items[i];
        if (sn_joint_bends(rig, part, bone)) {
            sn_joint_area_init(cx, rig, part, bone, &self.joints[bone]);
        }
    }
    return sn_failed(cx) ? NULL : SN_COPY(cx, sn_rehearsal, &self, 1);
}

static void turn_bones(const sn_rehearsal *self, const sn_turn *turns, int turn_count)
{
    for (int place = 0; place < self->involved.count; place++) {
        const int i = self->involved.items[place];
        const sn_bone *bone = &self->rig->bones[i];
        self->moves[i] = bone->parent < 0 ? SN_IDENTITY : self->moves[bone->parent];
        for (int k = 0; k < turn_count; k++) {
            if (turns[k].bone == i) {
                const sn_affine turn = sn_joint_turn(self->rig, i, turns[k].degrees);
                self->moves[i] = sn_compose(self->moves[i], turn);
            }
        }
        self->bones[i] = sn_compose(self->moves[i], bone->setup);
    }
}

static bool has_ink(const sn_rehearsal *self, int triangle)
{
    const sn_mesh *mesh = self->part->mesh;
    if (self->inks[triangle] == INK_UNKNOWN) {
        const bool is_near = !self->rig->pictures[mesh->picture].image.rgba ||
                             sn_ink_is_near(self->rig, mesh, triangle, SN_FOLD_REACH);
        self->inks[triangle] = is_near ? INK_NEAR : INK_NONE;
    }
    return self->inks[triangle] == INK_NEAR;
}

static bool is_folded(const sn_rehearsal *self)
{
    const sn_part *part = self->part;
    if (!part->mesh) {
        return sn_find_drawing_fold(self->finder, self->points, NULL, NULL).area > 0;
    }
    for (int i = 0; i < part->mesh->triangle_count; i++) {
        const sn_triangle triangle = part->mesh->triangles[i];
        const double rest = sn_triangle_double_area(part->points, triangle);
        if (rest != 0 &&
            sn_is_folded(rest, sn_triangle_double_area(self->points, triangle), SN_FACING_FRONT,
                         0) &&
            has_ink(self, i)) {
            return true;
        }
    }
    return false;
}

static bool place_and_test(const sn_rehearsal *self)
{
    const sn_part *part = self->part;
    memcpy(self->points, part->points, (size_t)part->point_count * sizeof(sn_vec2));
    const sn_skin_pose pose = {self->bones, 1, self->moves, part->points};
    sn_skin_place(self->rig, part, &pose, self->points);
    return is_folded(self);
}

/* A shortened bone draws its children in, and leaves their size alone. */
static bool folds_shortened(const sn_rehearsal *self, const sn_turn *turns, int turn_count)
{
    turn_bones(self, turns, turn_count);
    for (int place = 0; place < self->involved.count; place++) {
        const int i = self->involved.items[place];
        const sn_bone *bone = &self->rig->bones[i];
        sn_affine *posed = &self->bones[i];
        if (bone->parent >= 0) {
            const sn_vec2 origin = sn_apply(self->bones[bone->parent], bone->position);
            posed->x = origin.x;
            posed->y = origin.y;
        }
        posed->a *= self->lengths[i];
        posed->c *= self->lengths[i];
        self->moves[i] = sn_compose(*posed, sn_invert(bone->setup));
    }
    return place_and_test(self);
}

void sn_rehearse_shortened(sn_rehearsal *rehearsal, double share)
{
    const sn_rig *rig = rehearsal->rig;
    bool any = false;
    for (int i = 0; i < rig->bone_count; i++) {
        rehearsal->lengths[i] = 1;
    }
    for (int i = 0; i < rig->driver_count; i++) {
        const sn_track *driver = &rig->drivers[i];
        if (driver->property == SN_PROPERTY_STRETCH &&
            sn_part_core_of(rehearsal->part, driver->target) >= 0) {
            rehearsal->lengths[driver->target] = share;
            any = true;
        }
    }
    /* No limit would mend art that folds with no turn at all. */
    rehearsal->shortens = any && !folds_shortened(rehearsal, NULL, 0);
}

sn_verdict sn_rehearse(sn_rehearsal *rehearsal, const sn_turn *turns, int turn_count)
{
    const bool folds = rehearsal->shortens && folds_shortened(rehearsal, turns, turn_count);
    turn_bones(rehearsal, turns, turn_count);
    sn_verdict verdict = {.is_folded = place_and_test(rehearsal) || folds,
                          .bones = rehearsal->bones,
                          .points = rehearsal->points};
    for (int i = 0; i < turn_count; i++) {
        const double loss =
            sn_joint_area_loss(&rehearsal->joints[turns[i].bone], verdict.points, rehearsal->moves);
        verdict.area_loss = sn_max(verdict.area_loss, loss);
    }
    return verdict;
}

bool sn_verdict_is_clean(sn_verdict verdict)
{
    return !verdict.is_folded && verdict.area_loss <= SN_COLLAPSED_SHARE;
}

/* It strides, and goes over a stride again degree by degree when it finds something new. */
sn_sweep sn_sweep_joint(sn_rehearsal *rehearsal, int bone, double end)
{
    sn_sweep sweep = {.first_fold = NAN};
    bool is_clean = true;
    double done = 0;
    double careful_until = 0;
    while (done < fabs(end)) {
        const bool is_careful = done < careful_until;
        const double next = sn_min(done + (is_careful ? 1 : coarse_step), fabs(end));
        const sn_turn turn = {bone, copysign(next, end)};
        const sn_verdict verdict = sn_rehearse(rehearsal, &turn, 1);
        const bool first_folds = verdict.is_folded && isnan(sweep.first_fold);
        if (!is_careful && (first_folds || (is_clean && !sn_verdict_is_clean(verdict)))) {
            careful_until = next;
            continue;
        }
        is_clean = is_clean && sn_verdict_is_clean(verdict);
        sweep.clean = is_clean ? turn.degrees : sweep.clean;
        sweep.first_fold = first_folds ? turn.degrees : sweep.first_fold;
        sweep.area_loss = sn_max(sweep.area_loss, verdict.area_loss);
        done = next;
    }
    return sweep;
}

bool sn_is_swept(const sn_rig *rig, const sn_part *part, int bone)
{
    const sn_bone *own = &rig->bones[bone];
    const bool is_joint = sn_part_core_of(part, bone) >= 0 && sn_joint_base(rig, part, bone) >= 0;
    return own->min < own->max && sn_joint_bends(rig, part, bone) &&
           (is_joint || isfinite(own->min) || isfinite(own->max));
}
