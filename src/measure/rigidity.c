#include "measure/rigidity.h"

#include "base/memory.h"
#include "rig/skinning.h"

enum {
    LENGTH_BINS = 20
};

static const double OWNING_WEIGHT = 0.5;
static const double SOFT_DEVIATION = 0.05; /* world units */

/* A point that belongs mostly to one bone, within that bone's radius. */
typedef struct sample {
    int point;
    int bin; /* along the bone */
    sn_vec2 local;
} sample;

/* The samples of one bone in one part. */
typedef struct limb {
    int part, bone;
    SN_LIST(sample) samples;
    bool occupied[LENGTH_BINS];
    double squares[LENGTH_BINS]; /* of the largest deviations */
} limb;

struct sn_rigidity {
    const sn_rig *rig;
    SN_LIST(limb) limbs;
};

static double weight_of(const sn_weight_rows *rows, int point, int bone)
{
    const int index = sn_find_influence(rows, point, bone);
    return index < 0 ? 0 : rows->influences[index].weight;
}

static bool add_limb(sn_context *cx, sn_rigidity *rigidity, int part_index, int core)
{
    const sn_part *part = &rigidity->rig->parts[part_index];
    limb found = {.part = part_index, .bone = part->cores[core].bone};
    const sn_bone *bone = &rigidity->rig->bones[found.bone];
    const sn_affine to_local = sn_invert(bone->setup);
    const double radius = part->skin->radii ? part->skin->radii[core] : 0;
    for (int i = 0; i < part->point_count; i++) {
        const sn_vec2 local = sn_apply(to_local, part->points[i]);
        if (weight_of(&part->skin->rows, i, found.bone) < OWNING_WEIGHT ||
            (radius > 0 && fabs(local.y) > radius)) {
            continue;
        }
        const double along = bone->length > 0 ? local.x / bone->length : 0;
        const int bin = (int)sn_clamp(along * LENGTH_BINS, 0, LENGTH_BINS - 1);
        found.occupied[bin] = true;
        if (!SN_PUSH(cx, &found.samples, (sample){i, bin, local})) {
            return false;
        }
    }
    return found.samples.count == 0 || SN_PUSH(cx, &rigidity->limbs, found);
}

sn_rigidity *sn_rigidity_create(sn_context *cx, const sn_rig *rig)
{
    sn_rigidity rigidity = {.rig = rig};
    for (int i = 0; i < rig->part_count; i++) {
        const sn_part *part = &rig->parts[i];
        const bool blends = part->core_count > 1 && part->skin && part->skin->rows.starts;
        for (int core = 0; blends && core < part->core_count; core++) {
            if (!add_limb(cx, &rigidity, i, core)) {
                return NULL;
            }
        }
    }
    return SN_COPY(cx, sn_rigidity, &rigidity, 1);
}

void sn_rigidity_add(sn_rigidity *rigidity, const sn_pose *pose)
{
    for (int i = 0; i < rigidity->limbs.count; i++) {
        limb *self = &rigidity->limbs.items[i];
        const sn_affine bone = pose->bones[self->bone];
        for (int k = 0; k < self->samples.count && sn_pose_shows(pose, self->part); k++) {
            const sample *at = &self->samples.items[k];
            const sn_vec2 miss =
                sn_sub(pose->points[self->part][at->point], sn_apply(bone, at->local));
            if (sn_dot(miss, miss) > self->squares[at->bin]) {
                self->squares[at->bin] = sn_dot(miss, miss);
            }
        }
    }
}

void sn_rigidity_report(const sn_rigidity *rigidity, sn_figure *parts)
{
    for (int i = 0; i < rigidity->limbs.count; i++) {
        const limb *self = &rigidity->limbs.items[i];
        double occupied = 0;
        double soft = 0;
        double greatest = 0;
        for (int bin = 0; bin < LENGTH_BINS; bin++) {
            occupied += self->occupied[bin];
            soft += sqrt(self->squares[bin]) > SOFT_DEVIATION;
            greatest = sn_max(greatest, sqrt(self->squares[bin]));
        }
        sn_figure *part = sn_figure_group(parts, rigidity->rig->parts[self->part].name);
        sn_figure *bone = sn_figure_group(part, rigidity->rig->bones[self->bone].name);
        sn_figure_number(bone, "softLengthFraction", soft / occupied);
        sn_figure_number(bone, "maxDeviation", greatest);
    }
}
