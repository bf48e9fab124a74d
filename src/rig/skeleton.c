#include "rig/skeleton.h"

#include "geometry/two_bone.h"

/* A bone that does not inherit rotation undoes its ancestors' turn, and so keeps their scale. */
sn_placement sn_place_bone(const sn_bone *bone, sn_offset offset, sn_placement parent)
{
    const double own = bone->rotation + offset.rotation;
    const double rotation = bone->inherit_rotation ? own : own - parent.turn;
    const sn_vec2 scale = {bone->scale.x * offset.scale.x, bone->scale.y * offset.scale.y};
    const sn_affine local = sn_affine_make(sn_add(bone->position, offset.shift), rotation, scale);
    return (sn_placement){sn_compose(parent.transform, local), parent.turn + rotation};
}

double sn_limit_rotation(const sn_bone *bone, double offset)
{
    if (offset >= bone->min && offset <= bone->max) {
        return offset;
    }
    /* 350 degrees is the same pose as -10, so take the turn nearest to the range. */
    const double middle =
        isfinite(bone->min) && isfinite(bone->max) ? (bone->min + bone->max) / 2 : 0;
    return sn_clamp(middle + sn_wrap_degrees(offset - middle), bone->min, bone->max);
}

sn_placement sn_skeleton_parent(const sn_skeleton *skeleton, int bone)
{
    const int parent = skeleton->rig->bones[bone].parent;
    return parent < 0 ? SN_WORLD_PLACEMENT
                      : (sn_placement){skeleton->world[parent], skeleton->turns[parent]};
}

void sn_skeleton_update(sn_skeleton *skeleton, int first)
{
    for (int i = first; i < skeleton->rig->bone_count; i++) {
        const sn_placement placed = sn_place_bone(&skeleton->rig->bones[i], skeleton->offsets[i],
                                                  sn_skeleton_parent(skeleton, i));
        skeleton->world[i] = placed.transform;
        skeleton->turns[i] = placed.turn;
    }
}

/* A chain as seen from the upper bone's parent. The upper bone's scale is the same size on both
 * axes, which binding checks; a negative one mirrors. */
typedef struct chain {
    const sn_bone *upper, *lower;
    sn_two_bone limb;
    sn_vec2 to_target;
    double handedness;                       /* -1 when the upper bone mirrors the lower */
    double upper_half_turn, lower_half_turn; /* 180 where a bone's x scale is negative, else 0 */
} chain;

typedef struct chain_angles {
    double upper, lower; /* rotation offsets */
    double miss;         /* from the tip to the target */
} chain_angles;

static chain measure_chain(const sn_skeleton *skeleton, const sn_ik *ik, sn_affine parent)
{
    const sn_bone *upper = &skeleton->rig->bones[ik->upper];
    const sn_bone *lower = &skeleton->rig->bones[ik->lower];
    const sn_offset *offset = &skeleton->offsets[ik->upper];
    const sn_vec2 scale = {upper->scale.x * offset->scale.x, upper->scale.y * offset->scale.y};
    const double lower_scale = lower->scale.x * skeleton->offsets[ik->lower].scale.x;
    const sn_vec2 target =
        sn_apply(sn_invert(parent), sn_anchor_position(&ik->target, skeleton->world));
    return (chain){
        .upper = upper,
        .lower = lower,
        .limb = {fabs(scale.x) * upper->length, fabs(scale.x * lower_scale) * lower->length},
        .to_target = sn_sub(target, sn_add(upper->position, offset->shift)),
        .handedness = scale.x * scale.y < 0 ? -1 : 1,
        .upper_half_turn = scale.x < 0 ? 180 : 0,
        .lower_half_turn = lower_scale < 0 ? 180 : 0,
    };
}

/* The knee is limited first, and the upper bone then aims the limb as it is at the target. */
static chain_angles aim_chain(const chain *c, int bend, double softness)
{
    const double wanted = bend * sn_two_bone_flexion(c->limb, sn_length(c->to_target), softness);
    const double lower_zero = c->lower->rotation + c->lower_half_turn;
    const double lower = sn_limit_rotation(c->lower, sn_wrap_degrees(wanted - lower_zero));
    const double flexion = c->handedness * (lower + lower_zero);

    const double upper_zero = c->upper->rotation + c->upper_half_turn;
    const double aim = sn_angle_of(c->to_target) - sn_two_bone_lead(c->limb, flexion);
    const double upper = sn_limit_rotation(c->upper, sn_wrap_degrees(aim - upper_zero));

    const sn_vec2 knee = sn_scale(sn_direction(upper + upper_zero), c->limb.upper);
    const sn_vec2 shin = sn_scale(sn_direction(upper + upper_zero + flexion), c->limb.lower);
    return (chain_angles){upper, lower, sn_distance(sn_add(knee, shin), c->to_target)};
}

double sn_mix_rotation(const sn_bone *bone, double from, double to, double mix)
{
    const bool is_free = !isfinite(bone->min) && !isfinite(bone->max);
    return from + mix * (is_free ? sn_wrap_degrees(to - from) : to - from);
}

double sn_skeleton_solve_ik(sn_skeleton *skeleton, const sn_ik *ik, double mix)
{
    const sn_affine parent = sn_skeleton_parent(skeleton, ik->upper).transform;
    const double parent_scale = sqrt(fabs(sn_determinant(parent)));
    const chain c = measure_chain(skeleton, ik, parent);
    if (mix <= 0 || parent_scale == 0 || c.limb.upper == 0 || c.limb.lower == 0) {
        return 0;
    }
    const chain_angles exact = aim_chain(&c, ik->bend, 0);
    const chain_angles used = ik->softness > 0 ? aim_chain(&c, ik->bend, ik->softness) : exact;

    double *upper = &skeleton->offsets[ik->upper].rotation;
    double *lower = &skeleton->offsets[ik->lower].rotation;
    *upper = sn_mix_rotation(c.upper, *upper, used.upper, mix);
    *lower = sn_mix_rotation(c.lower, *lower, used.lower, mix);
    sn_skeleton_update(skeleton, ik->upper);
    return exact.miss * parent_scale;
}
