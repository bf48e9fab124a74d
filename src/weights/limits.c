#include "weights/limits.h"

#include "base/memory.h"
#include "rig/correctives.h"
#include "weights/sweep.h"

/* Degrees kept back from where a joint stops being clean, for the rounding in a trace. */
static const double safety = 1;

/* A painted limb must also stay clean at this share of its length, as when it points at the camera.
 */
static const double foreshortened = 0.72;

/* Of two joints that are clean alone and not together, the one nearer the limb's end gives more.
 * Neither gives all, since a fault that outlasts these rounds is not theirs to mend. */
static const double upper_keeps = 0.97;
static const double lower_keeps = 0.88;
enum {
    MOST_ROUNDS = 10
};

/* The angles that the part has a corrective for, or all if it has none. */
static sn_range corrected_range(const sn_part *part, int bone)
{
    for (int i = 0; i < part->skin->corrective_count; i++) {
        const sn_corrective *corrective = &part->skin->correctives[i];
        if (corrective->bone == bone && !corrective->partner) {
            return sn_corrective_range(corrective);
        }
    }
    return (sn_range){-INFINITY, INFINITY};
}

static double fitted_end(sn_rehearsal *rehearsal, int bone, double end)
{
    const double clean = sn_sweep_joint(rehearsal, bone, end).clean;
    return clean == end ? end : copysign(sn_max(fabs(clean) - safety, 0), end) + 0.0;
}

static void fit_alone(sn_rehearsal *rehearsal, const sn_part *part, int index, sn_bone *bone)
{
    const sn_range wanted = sn_joint_range(bone);
    const sn_range corrected = corrected_range(part, index);
    const double min = fitted_end(rehearsal, index, sn_max(wanted.min, corrected.min));
    const double max = fitted_end(rehearsal, index, sn_min(wanted.max, corrected.max));
    bone->min = sn_clamp(min, bone->min, bone->max);
    bone->max = sn_clamp(max, bone->min, bone->max);
}

static void narrow(sn_bone *bone, double *end, double share)
{
    if (sn_bone_wants_range(bone)) {
        *end = sn_clamp(trunc(*end * share), bone->min, bone->max) + 0.0;
    }
}

static void fit_pair(sn_rehearsal *rehearsal, sn_rig *rig, int upper, int lower)
{
    sn_bone *above = &rig->bones[upper];
    sn_bone *below = &rig->bones[lower];
    for (int corner = 0; corner < 4; corner++) {
        double *high = corner % 2 ? &above->max : &above->min;
        double *low = corner / 2 ? &below->max : &below->min;
        for (int round = 0; round < MOST_ROUNDS && isfinite(*high) && isfinite(*low); round++) {
            const sn_turn turns[] = {{upper, *high}, {lower, *low}};
            if (sn_verdict_is_clean(sn_rehearse(rehearsal, turns, 2))) {
                break;
            }
            narrow(above, high, upper_keeps);
            narrow(below, low, lower_keeps);
        }
    }
}

static bool is_fitted(const sn_rig *rig, const sn_part *part, int bone)
{
    return bone >= 0 && sn_bone_wants_range(&rig->bones[bone]) && sn_joint_bends(rig, part, bone);
}

static sn_rehearsal *begin_rehearsal(sn_context *cx, const sn_rig *rig, const sn_part *part)
{
    sn_rehearsal *rehearsal = sn_rehearsal_create(cx, rig, part);
    if (rehearsal && part->mesh) {
        sn_rehearse_shortened(rehearsal, foreshortened);
    }
    return rehearsal;
}

static bool fit_part(sn_context *cx, sn_rig *rig, const sn_part *part, bool in_pairs)
{
    SN_SCRATCH(scratch, cx);
    sn_rehearsal *rehearsal = NULL;
    for (int bone = 0; bone < rig->bone_count; bone++) {
        const int base = is_fitted(rig, part, bone) ? sn_joint_base(rig, part, bone) : -1;
        if (!is_fitted(rig, part, in_pairs ? base : bone)) {
            continue;
        }
        rehearsal = rehearsal ? rehearsal : begin_rehearsal(&scratch, rig, part);
        if (!rehearsal) {
            return false;
        }
        if (in_pairs) {
            fit_pair(rehearsal, rig, base, bone);
        } else {
            fit_alone(rehearsal, part, bone, &rig->bones[bone]);
        }
    }
    return true;
}

bool sn_fit_limits(sn_context *cx, sn_rig *rig)
{
    for (int i = 0; i < rig->bone_count; i++) {
        sn_bone *bone = &rig->bones[i];
        if (sn_bone_wants_range(bone)) {
            bone->min = bone->wanted_min;
            bone->max = bone->wanted_max;
        }
    }
    bool fitted = true;
    for (int i = 0; fitted && i < 2 * rig->part_count; i++) {
        const sn_part *part = &rig->parts[i % rig->part_count];
        fitted = !part->skin || fit_part(cx, rig, part, i >= rig->part_count);
    }
    return fitted;
}
