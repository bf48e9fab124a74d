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

static bool is_stretched(const sn_offset *offset)
{
    return offset->stretch.x != 1 || offset->stretch.y != 1;
}

/* Never 0, so that children can undo it. */
static sn_vec2 stretch_of(const sn_offset *offset)
{
    const double least = 1e-3;
    return (sn_vec2){sn_max(offset->stretch.x, least), sn_max(offset->stretch.y, least)};
}

sn_placement sn_skeleton_parent(const sn_skeleton *skeleton, int bone)
{
    const int parent = skeleton->rig->bones[bone].parent;
    if (parent < 0) {
        return SN_WORLD_PLACEMENT;
    }
    sn_placement placement = {skeleton->world[parent], skeleton->turns[parent]};
    if (is_stretched(&skeleton->offsets[parent])) {
        /* Undoes the parent's stretch about the place where this bone is joined to it. */
        const sn_vec2 stretch = stretch_of(&skeleton->offsets[parent]);
        const sn_vec2 joint = skeleton->rig->bones[bone].position;
        const sn_affine undo = {.a = 1 / stretch.x,
                                .d = 1 / stretch.y,
                                .x = joint.x - joint.x / stretch.x,
                                .y = joint.y - joint.y / stretch.y};
        placement.transform = sn_compose(placement.transform, undo);
    }
    return placement;
}

sn_local_bone sn_skeleton_local(const sn_skeleton *skeleton, int bone)
{
    const sn_bone *own = &skeleton->rig->bones[bone];
    const sn_offset *offset = &skeleton->offsets[bone];
    const bool is_root = own->parent < 0;
    const sn_vec2 outer = is_root ? (sn_vec2){1, 1} : stretch_of(&skeleton->offsets[own->parent]);
    const sn_vec2 joint = {own->position.x * outer.x, own->position.y * outer.y};
    return (sn_local_bone){
        .position = sn_add(joint, offset->shift),
        .rotation = skeleton->turns[bone] - (is_root ? 0 : skeleton->turns[own->parent]),
        .scale = {own->scale.x * offset->scale.x, own->scale.y * offset->scale.y},
        .stretch = stretch_of(offset),
    };
}

void sn_skeleton_update(sn_skeleton *skeleton, int first)
{
    for (int i = first; i < skeleton->rig->bone_count; i++) {
        const sn_placement placed = sn_place_bone(&skeleton->rig->bones[i], skeleton->offsets[i],
                                                  sn_skeleton_parent(skeleton, i));
        skeleton->world[i] = placed.transform;
        skeleton->turns[i] = placed.turn;
        if (is_stretched(&skeleton->offsets[i])) {
            const sn_vec2 stretch = stretch_of(&skeleton->offsets[i]);
            skeleton->world[i] =
                sn_compose(placed.transform, (sn_affine){.a = stretch.x, .d = stretch.y});
        }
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
    const double upper_length = upper->length * stretch_of(offset).x;
    const double lower_length = lower->length * stretch_of(&skeleton->offsets[ik->lower]).x;
    const sn_vec2 target =
        sn_apply(sn_invert(parent), sn_anchor_position(&ik->target, skeleton->world));
    return (chain){
        .upper = upper,
        .lower = lower,
        .limb = {fabs(scale.x) * upper_length, fabs(scale.x * lower_scale) * lower_length},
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

/* The limb as the camera sees it when the share `depth` of the knee's offset points at the lens.
 * It shortens to half its length at most; the rest of a bend stays in the picture's plane. */
static sn_two_bone foreshorten(sn_two_bone limb, double distance, double depth)
{
    const double reach = limb.upper + limb.lower;
    const double span = sn_clamp(distance, sn_max(reach / 2, fabs(limb.upper - limb.lower)), reach);
    const double lead = sn_two_bone_lead(limb, sn_two_bone_flexion(limb, span, 0));
    sn_vec2 knee = sn_scale(sn_direction(lead), limb.upper);
    knee.y *= 1 - depth;
    return (sn_two_bone){sn_length(knee), sn_distance(knee, (sn_vec2){span, 0})};
}

static void bend_into_depth(sn_skeleton *skeleton, const sn_ik *ik, double mix, chain *c)
{
    const sn_two_bone seen = foreshorten(c->limb, sn_length(c->to_target), ik->depth);
    skeleton->offsets[ik->upper].stretch.x *= sn_mix(1, seen.upper / c->limb.upper, mix);
    skeleton->offsets[ik->lower].stretch.x *= sn_mix(1, seen.lower / c->limb.lower, mix);
    c->limb = seen;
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
    chain c = measure_chain(skeleton, ik, parent);
    if (mix <= 0 || parent_scale == 0 || c.limb.upper == 0 || c.limb.lower == 0) {
        return 0;
    }
    if (ik->depth > 0) {
        bend_into_depth(skeleton, ik, mix, &c);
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
