/* What the cameras do not say: the body's size, which way is up, and where the floor is. */
#include "animate/take/cloud.h"
#include "measure/capture/series.h"

static const double UPRIGHT_DEGREES = 45;
static const double ON_AXIS_DEGREES = 20;
static const double STANDING_SHARE = 0.15;
/* A trunk that bends is shorter, so its length is taken from this quantile. */
static const double STRAIGHT_SHARE = 0.85;

/* Over both sides. */
static double median_span(const sn_cloud *cloud, int from, int to, double *spare)
{
    int count = 0;
    for (int side = 0; side < 2; side++) {
        for (int frame = 0; frame < cloud->frame_count; frame++) {
            if (!isnan(cloud->read[from][frame].x + cloud->read[to][frame].x)) {
                spare[count++] = sn_distance3(cloud->read[from][frame], cloud->read[to][frame]);
            }
        }
        from = sn_key_mirrored(from);
        to = sn_key_mirrored(to);
    }
    return sn_series_quantile(spare, count, 0.5);
}

static sn_vec3 trunk_at(const sn_cloud *cloud, int frame)
{
    return sn_sub3(sn_cloud_middle(cloud, SN_KEY_SHOULDER, frame),
                   sn_cloud_middle(cloud, SN_KEY_HIP, frame));
}

sn_build sn_cloud_build(sn_context *cx, const sn_cloud *cloud)
{
    SN_SCRATCH(scratch, cx);
    double *spare = SN_NEW(&scratch, double, 2 * cloud->frame_count);
    if (!spare) {
        return (sn_build){0};
    }
    sn_build build;
    build.thigh = median_span(cloud, SN_KEY_HIP, SN_KEY_KNEE, spare);
    build.shin = median_span(cloud, SN_KEY_KNEE, SN_KEY_ANKLE, spare);
    build.upper_arm = median_span(cloud, SN_KEY_SHOULDER, SN_KEY_ELBOW, spare);
    build.forearm = median_span(cloud, SN_KEY_ELBOW, SN_KEY_WRIST, spare);
    build.hip_width = median_span(cloud, SN_KEY_HIP, sn_key_mirrored(SN_KEY_HIP), spare);
    build.shoulder_width =
        median_span(cloud, SN_KEY_SHOULDER, sn_key_mirrored(SN_KEY_SHOULDER), spare);
    for (int frame = 0; frame < cloud->frame_count; frame++) {
        spare[frame] = sn_length3(trunk_at(cloud, frame));
    }
    build.trunk = sn_series_quantile(spare, cloud->frame_count, STRAIGHT_SHARE);
    build.bent_trunk = sn_series_quantile(spare, cloud->frame_count, 1 - STRAIGHT_SHARE);
    return build;
}

void sn_world_move(sn_take *take, sn_cloud *cloud, sn_quat turn, double scale, sn_vec3 shift)
{
    for (int view = 0; view < take->view_count; view++) {
        sn_camera_follow(&take->views[view].camera, turn, scale, shift);
    }
    for (int i = 0; i < 2 * SN_KEY_COUNT; i++) {
        sn_vec3 *path = i % 2 ? cloud->read[i / 2] : cloud->bridged[i / 2];
        for (int frame = 0; frame < cloud->frame_count; frame++) {
            path[frame] = sn_add3(sn_scale3(sn_quat_apply(turn, path[frame]), scale), shift);
        }
    }
    cloud->noise *= scale;
}

/* Knees bend forward, and toes and the nose point that way. */
static sn_vec3 signs_of_front(const sn_cloud *cloud, int frame, int side)
{
    const int pointers[][2] = {
        {sn_key_sided(SN_KEY_ANKLE, side), sn_key_sided(SN_KEY_BIG_TOE, side)},
        {sn_key_sided(SN_KEY_EAR, side), SN_KEY_NOSE}};
    const int knee = sn_key_sided(SN_KEY_KNEE, side);
    const sn_vec3 straight =
        sn_lerp3(cloud->bridged[knee - 1][frame], cloud->bridged[knee + 1][frame], 0.5);
    sn_vec3 front = sn_sub3(cloud->bridged[knee][frame], straight);
    for (int i = 0; i < SN_COUNT(pointers); i++) {
        if (sn_cloud_has(cloud, pointers[i][0]) && sn_cloud_has(cloud, pointers[i][1])) {
            front = sn_add3(front, sn_sub3(cloud->bridged[pointers[i][1]][frame],
                                           cloud->bridged[pointers[i][0]][frame]));
        }
    }
    return front;
}

bool sn_world_is_mirrored(const sn_cloud *cloud)
{
    double handedness = 0;
    for (int frame = 0; frame < cloud->frame_count; frame++) {
        const sn_vec3 left = sn_sub3(
            sn_add3(cloud->bridged[SN_KEY_HIP][frame], cloud->bridged[SN_KEY_SHOULDER][frame]),
            sn_add3(sn_cloud_middle(cloud, SN_KEY_HIP, frame),
                    sn_cloud_middle(cloud, SN_KEY_SHOULDER, frame)));
        const sn_vec3 front = sn_add3(signs_of_front(cloud, frame, SN_BODY_LEFT),
                                      signs_of_front(cloud, frame, SN_BODY_RIGHT));
        handedness += sn_dot3(front, sn_cross3(left, trunk_at(cloud, frame)));
    }
    return handedness < 0;
}

/* A performer may lie and a camera may be on its side, so either is enough to trust z. */
sn_quat sn_world_righting(const sn_take *take, const sn_cloud *cloud)
{
    const sn_vec3 z = sn_axis3(2);
    sn_vec3 up = {0};
    sn_vec3 cameras_up = {0};
    for (int frame = 0; frame < cloud->frame_count; frame++) {
        up = sn_add3(up, sn_sub3(sn_cloud_middle(cloud, SN_KEY_SHOULDER, frame),
                                 sn_cloud_middle(cloud, SN_KEY_ANKLE, frame)));
    }
    for (int view = 0; view < take->view_count; view++) {
        cameras_up =
            sn_sub3(cameras_up,
                    sn_quat_apply(sn_quat_invert(take->views[view].camera.rotation), sn_axis3(1)));
    }
    if (sn_min(sn_angle_between3(up, z), sn_angle_between3(cameras_up, z)) < UPRIGHT_DEGREES) {
        return SN_NO_ROTATION;
    }
    for (int axis = 0; axis < SN_UP_AXIS_COUNT; axis++) {
        const sn_quat turn = sn_up_rotation((sn_up_axis)axis);
        /* The space of a camera has y down too, but is seldom level. */
        if (axis != SN_UP_MINUS_Y &&
            sn_angle_between3(sn_quat_apply(turn, up), z) < ON_AXIS_DEGREES) {
            return turn;
        }
    }
    return sn_quat_between(up, z);
}

double sn_world_ankle_level(sn_context *cx, const sn_cloud *cloud)
{
    SN_SCRATCH(scratch, cx);
    double *heights = SN_NEW(&scratch, double, cloud->frame_count);
    for (int frame = 0; heights && frame < cloud->frame_count; frame++) {
        heights[frame] = sn_min(cloud->bridged[SN_KEY_ANKLE][frame].z,
                                cloud->bridged[sn_key_mirrored(SN_KEY_ANKLE)][frame].z);
    }
    return heights ? sn_series_quantile(heights, cloud->frame_count, STANDING_SHARE) : NAN;
}
