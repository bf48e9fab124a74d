/* Brings any skeleton to the doll's T-pose. It starts from the rest pose if that stands like a
 * person, and else from the frame that stands best, then straightens the limbs. */
#include "animate/take/doll.h"

#include "base/error.h"
#include "geometry/turns.h"
#include "measure/capture/conventions.h"

/* Degrees by which the worst bone of a rest pose may stray from standing. */
static const double STANDING_ENOUGH = 35;

typedef struct posed {
    const sn_doll *doll;
    sn_vec3 *points;
    sn_quat *rotations;
} posed;

static sn_vec3 point_of(const posed *pose, int left_bone, int side)
{
    return pose->points[sn_doll_joint_of(pose->doll, left_bone, side)];
}

static sn_vec3 across(const posed *pose, int left_bone)
{
    return sn_sub3(point_of(pose, left_bone, SN_BODY_LEFT),
                   point_of(pose, left_bone, SN_BODY_RIGHT));
}

static sn_vec3 middle(const posed *pose, int left_bone)
{
    return sn_lerp3(point_of(pose, left_bone, SN_BODY_LEFT),
                    point_of(pose, left_bone, SN_BODY_RIGHT), 0.5);
}

static sn_quat bearing_of(const posed *pose)
{
    return sn_quat_from_axes(
        across(pose, SN_HUMAN_UPPER_LEG),
        sn_sub3(middle(pose, SN_HUMAN_UPPER_ARM), middle(pose, SN_HUMAN_UPPER_LEG)));
}

/* In degrees. Arms may hang, be held out or anything between, but not cross the body. */
static double slouch_of(const posed *pose)
{
    const sn_quat bearing = bearing_of(pose);
    const sn_vec3 down = sn_quat_apply(bearing, (sn_vec3){0, 0, -1});
    const sn_vec3 left = sn_quat_apply(bearing, sn_axis3(1));
    double worst = 2 * sn_angle_between3(across(pose, SN_HUMAN_UPPER_ARM), left);
    for (int side = 0; side < 2; side++) {
        for (int bone = SN_HUMAN_UPPER_LEG; bone < SN_HUMAN_FOOT; bone++) {
            worst = sn_max(worst, sn_angle_between3(sn_sub3(point_of(pose, bone + 1, side),
                                                            point_of(pose, bone, side)),
                                                    down));
        }
        const sn_vec3 arm = sn_sub3(point_of(pose, SN_HUMAN_LOWER_ARM, side),
                                    point_of(pose, SN_HUMAN_UPPER_ARM, side));
        const sn_vec3 slanted = sn_add3(down, sn_scale3(left, side == SN_BODY_LEFT ? 1 : -1));
        worst = sn_max(worst, sn_angle_between3(arm, slanted) - 45);
    }
    return worst;
}

/* Without its rotations, the first frame is the rest pose with the lengths of position channels. */
static sn_capture *rest_pose_of(sn_context *cx, const sn_capture *given)
{
    sn_capture rest = *given;
    rest.frame_count = 1;
    rest.values = SN_NEW(cx, double, given->column_count);
    for (int i = 0, column = 0; rest.values && i < rest.joint_count; i++) {
        const bool has_place = given->frame_count > 0 && given->joints[i].parent >= 0;
        sn_capture_set_position(&rest, 0, i,
                                sn_capture_position(given, has_place ? 0 : SN_REST_FRAME, i));
        for (int channel = 0; channel < given->joints[i].channel_count; channel++) {
            rest.values[column++] += given->joints[i].channels[channel] >= SN_X_SCALE;
        }
    }
    return rest.values ? SN_COPY(cx, sn_capture, &rest, 1) : NULL;
}

static sn_capture *standing_pose_of(sn_context *cx, const sn_capture *given, const posed *pose)
{
    const sn_capture_space space = {1, SN_UP_Z};
    sn_capture *rest = rest_pose_of(cx, given);
    if (!rest) {
        return NULL;
    }
    sn_capture_pose(rest, space, 0, pose->points, pose->rotations);
    double least = slouch_of(pose);
    const bool rest_stands = least <= STANDING_ENOUGH;
    int best = -1;
    for (int frame = 0; frame < given->frame_count && !rest_stands; frame++) {
        sn_capture_pose(given, space, frame, pose->points, pose->rotations);
        if (slouch_of(pose) < least) {
            least = slouch_of(pose);
            best = frame;
        }
    }
    return best < 0 ? rest : sn_capture_cut(cx, given, best, 1);
}

/* Turns a joint and all that hangs from it. */
static void turn_branch(const posed *pose, int joint, sn_quat turn)
{
    const sn_capture *skeleton = pose->doll->skeleton;
    const sn_vec3 pivot = pose->points[joint];
    for (int i = joint; i < skeleton->joint_count && sn_capture_descends_from(skeleton, i, joint);
         i++) {
        pose->points[i] = sn_add3(pivot, sn_quat_apply(turn, sn_sub3(pose->points[i], pivot)));
        pose->rotations[i] = sn_quat_compose(turn, pose->rotations[i]);
    }
}

static void straighten(const posed *pose, int upper_bone, int side, sn_vec3 direction)
{
    for (int bone = upper_bone; bone < upper_bone + 2; bone++) {
        const sn_vec3 span = sn_sub3(point_of(pose, bone + 1, side), point_of(pose, bone, side));
        turn_branch(pose, sn_doll_joint_of(pose->doll, bone, side),
                    sn_quat_between(span, direction));
    }
}

static void stand_in_t_pose(sn_doll *doll, const posed *pose)
{
    sn_capture_pose(doll->skeleton, doll->space, 0, pose->points, pose->rotations);
    const sn_quat bearing = bearing_of(pose);
    const sn_vec3 front = sn_quat_apply(bearing, sn_axis3(0));
    doll->facing = sn_quat_yaw(90 * rint(sn_angle_of(sn_horizontal(front)) / 90));
    turn_branch(pose, doll->hips, sn_quat_invert(bearing));
    for (int side = 0; side < 2; side++) {
        straighten(pose, SN_HUMAN_UPPER_LEG, side, (sn_vec3){0, 0, -1});
        straighten(pose, SN_HUMAN_UPPER_ARM, side, (sn_vec3){0, side == SN_BODY_LEFT ? 1 : -1, 0});
    }
    for (int i = doll->hips; i < doll->end; i++) {
        const int parent = doll->skeleton->joints[i].parent;
        const sn_vec3 offset =
            i == doll->hips ? (sn_vec3){0} : sn_sub3(pose->points[i], pose->points[parent]);
        doll->joints[i] = (sn_doll_joint){parent, offset, offset, pose->rotations[i], -1, 0};
    }
}

static int common_ancestor(const sn_capture *skeleton, int a, int b)
{
    while (a >= 0 && !sn_capture_descends_from(skeleton, b, a)) {
        a = skeleton->joints[a].parent;
    }
    return a;
}

/* An arm that ends at the forearm has its End Site for a hand. */
static bool find_limbs(sn_context *cx, const sn_capture *skeleton, sn_doll *doll)
{
    for (int side = 0; side < 2; side++) {
        int *arm = &doll->humanoid.joints[sn_human_sided(SN_HUMAN_UPPER_ARM, side)];
        if (arm[2] < 0 && arm[1] >= 0 && arm[1] + 1 < skeleton->joint_count &&
            skeleton->joints[arm[1] + 1].parent == arm[1]) {
            arm[2] = arm[1] + 1;
        }
        if (arm[0] < 0 || arm[1] < 0 || arm[2] < 0) {
            return sn_fail(cx, skeleton->file, NULL,
                           "the skeleton's arms were not found; name them, as in --joint "
                           "leftUpperArm=NAME,leftLowerArm=NAME,leftHand=NAME");
        }
    }
    doll->chest = common_ancestor(skeleton, sn_doll_joint_of(doll, SN_HUMAN_UPPER_ARM, 0),
                                  sn_doll_joint_of(doll, SN_HUMAN_UPPER_ARM, 1));
    doll->hips = common_ancestor(skeleton, doll->humanoid.joints[SN_HUMAN_HIPS], doll->chest);
    for (int side = 0; side < 2; side++) {
        doll->hips =
            common_ancestor(skeleton, doll->hips, sn_doll_joint_of(doll, SN_HUMAN_UPPER_LEG, side));
    }
    if (doll->hips < 0) {
        return sn_fail(cx, skeleton->file, NULL,
                       "the arms and legs hang from different roots; give one skeleton");
    }
    doll->end = doll->hips;
    while (doll->end < skeleton->joint_count &&
           sn_capture_descends_from(skeleton, doll->end, doll->hips)) {
        doll->end++;
    }
    return true;
}

/* A clip tells its own unit and up axis. A lone pose is taken to stand. */
static bool find_space(sn_context *cx, const sn_capture *given, const sn_performer_options *options,
                       const posed *pose, sn_capture_space *space)
{
    SN_SCRATCH(scratch, cx);
    if (given->frame_count >= SN_FEWEST_CAPTURE_FRAMES) {
        const sn_performer *performer = sn_performer_detect(&scratch, given, options);
        *space = performer ? performer->space : *space;
        return performer != NULL;
    }
    sn_capture_pose(pose->doll->skeleton, (sn_capture_space){1, SN_UP_Z}, 0, pose->points,
                    pose->rotations);
    const double leg =
        sn_distance3(middle(pose, SN_HUMAN_UPPER_LEG), middle(pose, SN_HUMAN_LOWER_LEG)) +
        sn_distance3(middle(pose, SN_HUMAN_LOWER_LEG), middle(pose, SN_HUMAN_FOOT));
    if (!(leg > 0)) {
        return sn_fail(cx, given->file, NULL,
                       "the legs have no length; give a skeleton with offsets");
    }
    space->unit = isnan(options->unit) ? sn_detect_unit(leg) : options->unit;
    const sn_vec3 up = sn_quat_apply(bearing_of(pose), sn_axis3(2));
    for (int axis = 0; axis < SN_UP_AXIS_COUNT; axis++) {
        if (sn_quat_apply(sn_up_rotation((sn_up_axis)axis), up).z >
            sn_quat_apply(sn_up_rotation(space->up), up).z) {
            space->up = (sn_up_axis)axis;
        }
    }
    space->up = options->up >= 0 ? (sn_up_axis)options->up : space->up;
    return true;
}

bool sn_doll_make(sn_context *cx, const sn_take_options *options, sn_doll *doll)
{
    SN_SCRATCH(scratch, cx);
    const sn_performer_options detection =
        options->skeleton ? options->detection : sn_performer_options_defaults();
    const sn_capture *given = options->skeleton ? options->skeleton : sn_standard_skeleton(cx);
    *doll = (sn_doll){.is_standard = !options->skeleton};
    if (!given ||
        !sn_humanoid_find(cx, given, detection.joints, detection.joint_count, &doll->humanoid) ||
        !find_limbs(cx, given, doll)) {
        return false;
    }
    const posed pose = {doll, SN_NEW(&scratch, sn_vec3, given->joint_count),
                        SN_NEW(&scratch, sn_quat, given->joint_count)};
    doll->joints = SN_NEW(cx, sn_doll_joint, given->joint_count);
    doll->skeleton = sn_failed(cx) ? NULL : standing_pose_of(cx, given, &pose);
    if (!doll->skeleton || !find_space(cx, given, &detection, &pose, &doll->space)) {
        return false;
    }
    doll->unit = doll->space.unit;
    stand_in_t_pose(doll, &pose);
    return true;
}

sn_vec3 sn_doll_span(const sn_doll *doll, int from, int to)
{
    sn_vec3 span = {0};
    for (; to > from; to = doll->joints[to].parent) {
        span = sn_add3(span, doll->joints[to].offset);
    }
    return span;
}
