/* The pose from which motions play. Art that already stands at ease keeps its own. */
#include "build/puppet/skeleton.h"
#include "geometry/two_bone.h"

/* Degrees within which a drawn limb counts as hanging or standing. */
static const double HANGING = 20;
static const double STANDING = 16;
static const double STANDING_APART = 30;
static const double FLUNG_WIDE = 45;
static const double NEARLY_STRAIGHT = 28;
static const double NEARLY_LEVEL = 25;

/* Of a limb that is brought to rest. */
static const double ARM_OUT = 7;         /* degrees */
static const double ELBOW_BEND = 10;     /* degrees */
static const double LEG_SPAN = 0.9985;   /* of its length */
static const double FOOT_STAGGER = 0.05; /* of its length */
static const double SAME_GROUND = 0.1;   /* of its length */

typedef struct limb {
    sn_vec2 root, middle, end;
} limb;

static limb limb_of(const sn_puppet *puppet, sn_joint_kind root, sn_side side)
{
    return (limb){puppet->joints[root][side].point, puppet->joints[root + 1][side].point,
                  puppet->joints[root + 2][side].point};
}

static sn_two_bone lengths_of(limb drawn)
{
    return (sn_two_bone){sn_distance(drawn.root, drawn.middle),
                         sn_distance(drawn.middle, drawn.end)};
}

static double upper_angle(limb drawn)
{
    return sn_angle_of(sn_sub(drawn.middle, drawn.root));
}

static double flexion_of(limb drawn)
{
    return sn_wrap_degrees(sn_angle_of(sn_sub(drawn.end, drawn.middle)) - upper_angle(drawn));
}

static double degrees_from_down(sn_vec2 from, sn_vec2 to)
{
    return fabs(sn_wrap_degrees(sn_angle_of(sn_sub(to, from)) - 90));
}

static int outward(sn_side side)
{
    return side == SN_SIDE_LEFT ? 1 : -1;
}

int sn_puppet_bend_side(const sn_puppet *puppet, sn_joint_kind root, sn_side side)
{
    if (puppet->view == SN_VIEW_FRONT) {
        return outward(side);
    }
    const double drawn = flexion_of(limb_of(puppet, root, side));
    if (puppet->plan == SN_PLAN_QUADRUPED && fabs(drawn) > ELBOW_BEND) {
        return drawn > 0 ? 1 : -1;
    }
    return root == SN_JOINT_HIP ? puppet->facing : -puppet->facing;
}

double sn_puppet_limb_length(const sn_puppet *puppet, sn_joint_kind root, sn_side side)
{
    const sn_two_bone lengths = lengths_of(limb_of(puppet, root, side));
    return sn_puppet_has_joint(puppet, root, side) ? lengths.upper + lengths.lower : 0;
}

/* Gives the limb these world and joint angles, with its root moved down by `drop`. */
static sn_limb_rest bend_to(limb drawn, double angle, double flexion, double drop)
{
    const sn_two_bone lengths = lengths_of(drawn);
    sn_limb_rest rest = {.upper = sn_wrap_degrees(angle - upper_angle(drawn)),
                         .lower = flexion - flexion_of(drawn)};
    rest.level = rest.upper + rest.lower;
    rest.point = sn_add(drawn.root, (sn_vec2){0, drop});
    rest.point = sn_add(rest.point, sn_scale(sn_direction(angle), lengths.upper));
    rest.point = sn_add(rest.point, sn_scale(sn_direction(angle + flexion), lengths.lower));
    return rest;
}

/* Degrees out from the body at which a hanging hand clears the hips. */
static double clearing_angle(const sn_puppet *puppet, sn_side side)
{
    if (puppet->arm_clearance[side] > 0) {
        return sn_max(puppet->arm_clearance[side], ARM_OUT);
    }
    if (puppet->view == SN_VIEW_SIDE || !sn_puppet_has_joint(puppet, SN_JOINT_HIP, side)) {
        return puppet->view == SN_VIEW_SIDE ? ARM_OUT / 2 : ARM_OUT;
    }
    const double middle = puppet->joints[SN_JOINT_PELVIS][SN_SIDE_NONE].point.x;
    const double hip = fabs(puppet->joints[SN_JOINT_HIP][side].point.x - middle);
    const double shoulder = fabs(puppet->joints[SN_JOINT_SHOULDER][side].point.x - middle);
    const double knee = fabs(puppet->joints[SN_JOINT_KNEE][side].point.x - middle);
    const sn_vec2 reach = {sn_puppet_limb_length(puppet, SN_JOINT_SHOULDER, side),
                           (puppet->view == SN_VIEW_FRONT ? sn_max(2 * hip, knee) : 2 * hip) -
                               shoulder};
    return sn_clamp(ARM_OUT + sn_angle_of(reach), ARM_OUT, HANGING);
}

static sn_limb_rest rest_arm(const sn_puppet *puppet, sn_side side, double drop)
{
    const limb drawn = limb_of(puppet, SN_JOINT_SHOULDER, side);
    const bool is_straight = fabs(flexion_of(drawn)) <= NEARLY_STRAIGHT;
    const double most_out = sn_max(HANGING, puppet->arm_clearance[side] + ARM_OUT);
    const bool hangs = is_straight && degrees_from_down(drawn.root, drawn.middle) <= most_out &&
                       degrees_from_down(drawn.root, drawn.end) <= most_out;
    if (hangs || puppet->plan == SN_PLAN_QUADRUPED) {
        return bend_to(drawn, upper_angle(drawn), flexion_of(drawn), drop);
    }
    const double usual = sn_puppet_bend_side(puppet, SN_JOINT_SHOULDER, side) * ELBOW_BEND;
    /* A curve that is pulled straight at one joint turns into an S. */
    const double curve = sn_clamp(0.7 * flexion_of(drawn), -NEARLY_STRAIGHT, NEARLY_STRAIGHT);
    const double bend = puppet->is_cut_to_fit ? curve : usual;
    const double angle = 90 - outward(side) * clearing_angle(puppet, side) - bend / 2;
    return bend_to(drawn, angle, bend, drop);
}

/* Degrees by which the drawn sole is turned from level. */
static double sole_tilt(const sn_puppet *puppet, sn_side side)
{
    const sn_vec2 sole =
        sn_sub(puppet->joints[SN_JOINT_TOE][side].point, puppet->joints[SN_JOINT_HEEL][side].point);
    if (puppet->view == SN_VIEW_FRONT) {
        /* On legs that are flung wide, as a doll's are, a picture's soles are square to the shins.
         */
        const sn_vec2 shin = sn_sub(puppet->joints[SN_JOINT_ANKLE][side].point,
                                    puppet->joints[SN_JOINT_KNEE][side].point);
        const double lean = sn_wrap_degrees(sn_angle_of(shin) - 90);
        return puppet->is_cut_to_fit && fabs(lean) > FLUNG_WIDE ? lean : 0;
    }
    if (sn_length(sole) == 0) {
        return 0;
    }
    return sn_angle_of(sn_scale(sole, puppet->facing));
}

/* How far the sole lies below the ankle once the foot has turned by `level`. */
static double ankle_height(const sn_puppet *puppet, sn_side side, double level)
{
    const sn_vec2 ankle = puppet->joints[SN_JOINT_ANKLE][side].point;
    const sn_affine turn = sn_affine_make((sn_vec2){0, 0}, level, (sn_vec2){1, 1});
    return sn_max(sn_apply(turn, sn_sub(puppet->joints[SN_JOINT_HEEL][side].point, ankle)).y,
                  sn_apply(turn, sn_sub(puppet->joints[SN_JOINT_TOE][side].point, ankle)).y);
}

static bool stands(const sn_puppet *puppet, sn_side side)
{
    const limb drawn = limb_of(puppet, SN_JOINT_HIP, side);
    const double most_lean = puppet->view == SN_VIEW_FRONT ? STANDING_APART : STANDING;
    return !sn_puppet_has_joint(puppet, SN_JOINT_HIP, side) || puppet->plan == SN_PLAN_QUADRUPED ||
           (degrees_from_down(drawn.root, drawn.end) <= most_lean &&
            fabs(flexion_of(drawn)) <= NEARLY_STRAIGHT &&
            fabs(sole_tilt(puppet, side)) <= NEARLY_LEVEL);
}

/* The leg as IK will have it, so that mixing from its swings to its target moves nothing. */
static sn_limb_rest reach(const sn_puppet *puppet, sn_side side, sn_vec2 to_ankle, double level,
                          double drop)
{
    const limb drawn = limb_of(puppet, SN_JOINT_HIP, side);
    const sn_two_bone lengths = lengths_of(drawn);
    const double flexion = sn_puppet_bend_side(puppet, SN_JOINT_HIP, side) *
                           sn_two_bone_flexion(lengths, sn_length(to_ankle), 0);
    const double angle = sn_angle_of(to_ankle) - sn_two_bone_lead(lengths, flexion);
    sn_limb_rest rest = bend_to(drawn, angle, flexion, drop);
    rest.end = level - rest.level;
    rest.level = level;
    return rest;
}

/* Brings the feet of a figure that was drawn in mid-stride under its hips, on the ground on which
 * its lower foot was. */
static void stand_up(const sn_puppet *puppet, sn_rest *rest)
{
    sn_vec2 to_ankle[SN_SIDE_COUNT] = {{0, 0}};
    double sole[SN_SIDE_COUNT] = {0};
    double highest = INFINITY;
    double ground = -INFINITY;
    SN_EACH_SIDE (side) {
        if (sn_puppet_has_joint(puppet, SN_JOINT_HIP, side)) {
            const limb drawn = limb_of(puppet, SN_JOINT_HIP, side);
            const double span = LEG_SPAN * sn_puppet_limb_length(puppet, SN_JOINT_HIP, side);
            to_ankle[side] =
                sn_scale(sn_normalize((sn_vec2){outward(side) * FOOT_STAGGER, 1}), span);
            sole[side] = drawn.root.y + to_ankle[side].y +
                         ankle_height(puppet, side, -sole_tilt(puppet, side));
            highest = sn_min(highest, sole[side]);
            ground = sn_max(ground, drawn.end.y + ankle_height(puppet, side, 0));
        }
    }
    rest->drop = ground - highest;
    SN_EACH_SIDE (side) {
        if (sn_puppet_has_joint(puppet, SN_JOINT_HIP, side)) {
            const double excess = sole[side] - highest;
            to_ankle[side].y -= excess < SAME_GROUND * to_ankle[side].y ? excess : 0;
            rest->legs[side] =
                reach(puppet, side, to_ankle[side], -sole_tilt(puppet, side), rest->drop);
        }
    }
}

/* At full stretch the least move of the hips would jerk a knee, so legs that were drawn straight
 * rest a little bent. Returns how far that lowers the hips. */
static double unlock_knees(const sn_puppet *puppet)
{
    double drop = 0;
    SN_EACH_SIDE (side) {
        const limb drawn = limb_of(puppet, SN_JOINT_HIP, side);
        const double length = sn_puppet_limb_length(puppet, SN_JOINT_HIP, side);
        drop =
            sn_max(drop, length > 0 ? sn_distance(drawn.root, drawn.end) - LEG_SPAN * length : 0);
    }
    return puppet->view == SN_VIEW_FRONT || puppet->plan == SN_PLAN_QUADRUPED ? 0 : drop;
}

sn_rest sn_puppet_rest(const sn_puppet *puppet)
{
    sn_rest rest = {0};
    const bool is_standing = stands(puppet, SN_SIDE_LEFT) && stands(puppet, SN_SIDE_RIGHT);
    if (is_standing) {
        rest.drop = unlock_knees(puppet);
    } else {
        stand_up(puppet, &rest);
    }
    SN_EACH_SIDE (side) {
        if (is_standing && sn_puppet_has_joint(puppet, SN_JOINT_HIP, side)) {
            const limb drawn = limb_of(puppet, SN_JOINT_HIP, side);
            const sn_vec2 hip = {drawn.root.x, drawn.root.y + rest.drop};
            rest.legs[side] = puppet->view == SN_VIEW_FRONT
                                  ? bend_to(drawn, upper_angle(drawn), flexion_of(drawn), 0)
                                  : reach(puppet, side, sn_sub(drawn.end, hip), 0, rest.drop);
        }
        if (sn_puppet_has_joint(puppet, SN_JOINT_SHOULDER, side)) {
            rest.arms[side] = rest_arm(puppet, side, rest.drop);
        }
    }
    return rest;
}
