#include "weights/limits.h"

#include "base/memory.h"
#include "weights/sweep.h"

/* Degrees kept back from where a joint stops being clean, for the rounding in a trace. */
static const double safety = 1;

/* Of two joints that are clean alone and not together, the one nearer the limb's end gives more.
 * Neither gives all, since a fault that outlasts these rounds is not theirs to mend. */
static const double upper_keeps = 0.97;
static const double lower_keeps = 0.88;
enum {
    MOST_ROUNDS = 10
};

static double fitted_end(sn_rehearsal *rehearsal, int bone, double end)
{
    const double clean = sn_sweep_joint(rehearsal, bone, end).clean;
    return clean == end ? copysign(INFINITY, end)
                        : copysign(sn_max(fabs(clean) - safety, 0), end) + 0.0;
}

static void fit_alone(sn_rehearsal *rehearsal, int index, sn_bone *bone)
{
    const sn_range range = sn_joint_range(bone);
    if (range.min < 0) {
        bone->min = sn_min(sn_max(bone->min, fitted_end(rehearsal, index, range.min)), bone->max);
    }
    if (range.max > 0) {
        bone->max = sn_max(sn_min(bone->max, fitted_end(rehearsal, index, range.max)), bone->min);
    }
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

static bool fit_part(sn_context *cx, sn_rig *rig, const sn_part *part, bool in_pairs)
{
    SN_SCRATCH(scratch, cx);
    sn_rehearsal *rehearsal = NULL;
    for (int bone = 0; bone < rig->bone_count; bone++) {
        const int base = is_fitted(rig, part, bone) ? sn_joint_base(rig, part, bone) : -1;
        if (!is_fitted(rig, part, in_pairs ? base : bone)) {
            continue;
        }
        rehearsal = rehearsal ? rehearsal : sn_rehearsal_create(&scratch, rig, part);
        if (!rehearsal) {
            return false;
        }
        if (in_pairs) {
            fit_pair(rehearsal, rig, base, bone);
        } else {
            fit_alone(rehearsal, bone, &rig->bones[bone]);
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
