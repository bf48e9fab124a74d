/* The doll takes the performer's lengths, so that a skeleton of another build gets the performer's
 * angles and not bent knees. */
#include "animate/take/doll.h"

/* Shares by which a given skeleton may differ from what was measured and still be trusted. Widths
 * and the trunk vary with the pose. */
static const double SAME_UNIT = 0.015;
static const double SAME_LIMB = 0.03;
static const double SAME_TRUNK = 0.08;
static const double WIDEST_RATIO = 4;
/* Shares of a leg's length. */
static const double SOLE = 0.02;
static const double LEAST_ANKLE_HEIGHT = 0.08;
static const double OFFSET_STEPS = 1000;

static sn_vec3 place_of(const sn_doll *doll, int left_bone, int side)
{
    return sn_doll_span(doll, doll->hips, sn_doll_joint_of(doll, left_bone, side));
}

static double length_of(const sn_doll *doll, int left_bone)
{
    return (sn_distance3(place_of(doll, left_bone, 0), place_of(doll, left_bone + 1, 0)) +
            sn_distance3(place_of(doll, left_bone, 1), place_of(doll, left_bone + 1, 1))) /
           2;
}

static double height_of(const sn_doll *doll, int left_bone)
{
    return (place_of(doll, left_bone, 0).z + place_of(doll, left_bone, 1).z) / 2;
}

sn_build sn_doll_build(const sn_doll *doll)
{
    return (sn_build){
        .thigh = length_of(doll, SN_HUMAN_UPPER_LEG),
        .shin = length_of(doll, SN_HUMAN_LOWER_LEG),
        .upper_arm = length_of(doll, SN_HUMAN_UPPER_ARM),
        .forearm = length_of(doll, SN_HUMAN_LOWER_ARM),
        .hip_width = sn_distance3(place_of(doll, SN_HUMAN_UPPER_LEG, 0),
                                  place_of(doll, SN_HUMAN_UPPER_LEG, 1)),
        .shoulder_width = sn_distance3(place_of(doll, SN_HUMAN_UPPER_ARM, 0),
                                       place_of(doll, SN_HUMAN_UPPER_ARM, 1)),
        .trunk = height_of(doll, SN_HUMAN_UPPER_ARM) - height_of(doll, SN_HUMAN_UPPER_LEG),
    };
}

static double ratio_of(const sn_doll *doll, double wanted, double own, double tolerance)
{
    const double ratio = wanted / own;
    const bool differs = fabs(ratio - 1) > (doll->is_standard ? 0 : tolerance);
    return differs ? sn_clamp(ratio, 1 / WIDEST_RATIO, WIDEST_RATIO) : 1;
}

static void stretch(sn_doll *doll, int from, int to, sn_vec3 factors)
{
    for (; to > from; to = doll->joints[to].parent) {
        const sn_vec3 offset = doll->joints[to].offset;
        doll->joints[to].offset =
            (sn_vec3){offset.x * factors.x, offset.y * factors.y, offset.z * factors.z};
    }
}

static void stretch_bones(sn_doll *doll, int left_bone, double wanted)
{
    const double ratio = ratio_of(doll, wanted, length_of(doll, left_bone), SAME_LIMB);
    for (int side = 0; side < 2; side++) {
        stretch(doll, sn_doll_joint_of(doll, left_bone, side),
                sn_doll_joint_of(doll, left_bone + 1, side), (sn_vec3){ratio, ratio, ratio});
    }
}

static void stretch_trunk(sn_doll *doll, sn_build wanted)
{
    const sn_build own = sn_doll_build(doll);
    const double hips = ratio_of(doll, wanted.hip_width, own.hip_width, SAME_TRUNK);
    const double shoulders = ratio_of(doll, wanted.shoulder_width, own.shoulder_width, SAME_TRUNK);
    for (int side = 0; side < 2; side++) {
        stretch(doll, doll->hips, sn_doll_joint_of(doll, SN_HUMAN_UPPER_LEG, side),
                (sn_vec3){1, hips, 1});
        stretch(doll, doll->chest, sn_doll_joint_of(doll, SN_HUMAN_UPPER_ARM, side),
                (sn_vec3){1, shoulders, 1});
    }
    const double trunk =
        doll->is_standard ? wanted.trunk : sn_clamp(own.trunk, wanted.bent_trunk, wanted.trunk);
    const double growth = (ratio_of(doll, trunk, own.trunk, SAME_TRUNK) - 1) * own.trunk;
    const double spine = sn_doll_span(doll, doll->hips, doll->chest).z;
    stretch(doll, doll->hips, doll->chest,
            (sn_vec3){1, 1, ratio_of(doll, spine + growth, spine, 0)});
}

static void write_offsets(sn_doll *doll)
{
    doll->unit = doll->space.unit;
    for (int i = doll->hips + 1; i < doll->end; i++) {
        sn_doll_joint *joint = &doll->joints[i];
        const sn_vec3 local =
            sn_quat_apply(sn_quat_invert(doll->joints[joint->parent].neutral), joint->offset);
        const sn_vec3 steps = sn_scale3(local, OFFSET_STEPS / doll->unit);
        doll->skeleton->joints[i].offset =
            (sn_vec3){rint(steps.x) / OFFSET_STEPS, rint(steps.y) / OFFSET_STEPS,
                      rint(steps.z) / OFFSET_STEPS};
        joint->own_offset = joint->offset;
    }
}

void sn_doll_resize(sn_doll *doll, sn_build build)
{
    const sn_build own = sn_doll_build(doll);
    const double legs = (build.thigh + build.shin) / (own.thigh + own.shin);
    const double scale = doll->is_standard || fabs(legs - 1) > SAME_UNIT ? legs : 1;
    doll->unit *= scale;
    for (int i = doll->hips; i < doll->end; i++) {
        doll->joints[i].offset = doll->joints[i].own_offset =
            sn_scale3(doll->joints[i].offset, scale);
    }
    stretch_bones(doll, SN_HUMAN_UPPER_LEG, build.thigh);
    stretch_bones(doll, SN_HUMAN_LOWER_LEG, build.shin);
    stretch_bones(doll, SN_HUMAN_UPPER_ARM, build.upper_arm);
    stretch_bones(doll, SN_HUMAN_LOWER_ARM, build.forearm);
    stretch_trunk(doll, build);
    if (doll->is_standard) {
        write_offsets(doll);
    }
}

double sn_doll_ankle_height(const sn_doll *doll)
{
    const int foot = sn_doll_joint_of(doll, SN_HUMAN_FOOT, SN_BODY_LEFT);
    const double leg = length_of(doll, SN_HUMAN_UPPER_LEG) + length_of(doll, SN_HUMAN_LOWER_LEG);
    double height = LEAST_ANKLE_HEIGHT * leg;
    for (int i = foot + 1; i < doll->end && sn_capture_descends_from(doll->skeleton, i, foot);
         i++) {
        height = sn_max(height, SOLE * leg - sn_doll_span(doll, foot, i).z);
    }
    return height;
}
