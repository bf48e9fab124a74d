#include "weights/correct/joint.h"

#include "base/memory.h"
#include "geometry/algebra.h"
#include "rig/skinning.h"

/* A disc is half as wide as its art. */
static double half_width_of(const sn_rig *rig, const sn_part *part, int bone)
{
    const sn_bone *own = &rig->bones[bone];
    const double radius = part->skin->radii[sn_part_core_of(part, bone)];
    return radius * hypot(own->setup.b, own->setup.d) * (own->length == 0 ? 2 : 1);
}

/* A core may be much narrower than its art, so the middle of the blend is measured too. Joined
 * parts have only their cores in common, and must agree. */
static double measure_half_width(const sn_bent_joint *joint)
{
    const double own = half_width_of(joint->rig, joint->part, joint->bone);
    const double base = half_width_of(joint->rig, joint->part, joint->base);
    const double by_cores = sn_min((own + base) / 2, 1.5 * sn_min(own, base));
    double farthest = 0;
    for (int i = 0; joint->part->join == 0 && i < joint->part->point_count; i++) {
        if (fabs(joint->shares[i] - 0.5) < 0.05) {
            farthest = sn_max(farthest, sn_distance(joint->part->points[i], joint->pivot));
        }
    }
    return sn_max(by_cores, sn_min(0.8 * farthest, 2 * sn_max(own, base)));
}

bool sn_bent_joint_init(sn_context *cx, const sn_rig *rig, const sn_part *part, int bone,
                        sn_bent_joint *joint)
{
    *joint = (sn_bent_joint){.rig = rig,
                             .part = part,
                             .bone = bone,
                             .base = sn_joint_base(rig, part, bone),
                             .pivot = sn_origin(rig->bones[bone].setup),
                             .shares = SN_NEW(cx, double, part->point_count)};
    if (!joint->shares) {
        return false;
    }
    for (int i = 0; i < part->point_count; i++) {
        joint->shares[i] = sn_joint_share(rig, part, i, bone);
    }
    joint->half_width = measure_half_width(joint);
    return true;
}

/* A crease at the angle a runs tan(a / 2) half-widths along each bone. A long limb can take that
 * and more, and a short one is all crease well before. */
sn_range sn_bent_joint_range(const sn_bent_joint *joint)
{
    const sn_bone *bone = &joint->rig->bones[joint->bone];
    const sn_bone *base = &joint->rig->bones[joint->base];
    const sn_range range = sn_joint_range(bone);
    const sn_vec2 upper = sn_sub(joint->pivot, sn_origin(base->setup));
    if (!sn_bone_wants_range(bone) || sn_length(upper) == 0) {
        return range;
    }
    const double lengths = sn_length(upper) / joint->half_width;
    const double most = rint(2 * sn_degrees(atan(lengths * (0.6 + 0.35 * lengths))));
    const sn_affine turn = sn_joint_turn(joint->rig, joint->bone, 90);
    const sn_vec2 lower = {bone->setup.a, bone->setup.c};
    const double drawn = rint(turn.c * sn_degrees(sn_turn_between(upper, lower)));
    return (sn_range){sn_max(range.min, -most - sn_max(drawn, 0)),
                      sn_min(range.max, most + sn_max(-drawn, 0))};
}

double sn_bent_joint_weight(const sn_bent_joint *joint, int point, int bone)
{
    const sn_weight_rows *rows = &joint->part->skin->rows;
    const int found = sn_find_influence(rows, point, bone);
    return found < 0 ? 0 : rows->influences[found].weight;
}

double sn_bent_joint_hold(const sn_bent_joint *joint, int point)
{
    return sn_bent_joint_weight(joint, point, joint->base) +
           sn_bent_joint_weight(joint, point, joint->bone);
}

sn_affine sn_bent_joint_blend(const sn_bent_joint *joint, int point, sn_affine turn)
{
    const double share = joint->shares[point];
    return sn_affine_add(sn_affine_add((sn_affine){0}, turn, share), SN_IDENTITY, 1 - share);
}
