/* The stages of a solve, in order. */
#include "animate/take/reprojection.h"
#include "base/error.h"
#include "sinew/capture_bake.h"

/* A calibration is in millimetres or centimetres if it makes a leg longer than these. */
static const double LONGEST_LEG_IN_CENTIMETRES = 200;
static const double LONGEST_LEG_IN_METRES = 10;

/* The left keypoints that lie on or near joints. */
static const struct {
    int key, bone;
} READ_JOINTS[] = {
    {SN_KEY_SHOULDER, SN_HUMAN_UPPER_ARM}, {SN_KEY_ELBOW, SN_HUMAN_LOWER_ARM},
    {SN_KEY_WRIST, SN_HUMAN_HAND},         {SN_KEY_HIP, SN_HUMAN_UPPER_LEG},
    {SN_KEY_KNEE, SN_HUMAN_LOWER_LEG},     {SN_KEY_ANKLE, SN_HUMAN_FOOT},
    {SN_KEY_BIG_TOE, SN_HUMAN_TOES},
};

sn_take_options sn_take_options_defaults(void)
{
    return (sn_take_options){
        .detection = sn_performer_options_defaults(),
        .height = SN_STANDARD_HEIGHT,
        .acceleration_weight = 1,
        .warp = true,
        .despike = true,
    };
}

static bool watch(sn_context *cx, const sn_footage *given, int given_count,
                  const sn_take_options *options, sn_take *take, sn_report *report)
{
    sn_footage views[SN_MAX_VIEWS];
    if (!sn_take_prepare(cx, given, given_count, options, take, views) ||
        !sn_take_cast(cx, take, views, options->person) || !sn_take_mend_swaps(cx, take)) {
        return false;
    }
    sn_figure_number(report->measured, "frames", take->frame_count);
    sn_figure_number(report->measured, "fps", take->rate);
    sn_figure_text(report->measured, "layout", given[0].layout ? given[0].layout : "");
    if (take->is_pair && options->warp &&
        !sn_pair_warp(cx, take, sn_figure_group(report->measured, "time_warp"))) {
        return false;
    }
    return sn_take_judge_agreement(cx, take, report);
}

static bool triangulate(sn_context *cx, sn_take *take, sn_cloud *cloud, sn_figure *figures)
{
    if (!sn_cloud_triangulate(cx, take, cloud)) {
        return false;
    }
    if (!take->is_pair) {
        return true;
    }
    const bool mirrored = sn_world_is_mirrored(cloud);
    sn_figure_text(figures, "side_faces", mirrored ? "left" : "right");
    if (mirrored) {
        take->views[1].camera.rotation = sn_camera_orthographic((sn_vec3){-1, 0, 0}).rotation;
    }
    return !mirrored || sn_cloud_triangulate(cx, take, cloud);
}

/* Metres in the unit that the cloud was triangulated in. */
static double find_scale(const sn_take *take, const sn_take_options *options, const sn_doll *doll,
                         sn_build seen)
{
    const sn_build own = sn_doll_build(doll);
    const double leg = seen.thigh + seen.shin;
    if (!take->is_pair) {
        return leg > LONGEST_LEG_IN_CENTIMETRES ? 0.001 : leg > LONGEST_LEG_IN_METRES ? 0.01 : 1;
    }
    if (options->metres_per_pixel > 0) {
        return options->metres_per_pixel;
    }
    if (!doll->is_standard) {
        return (own.thigh + own.shin) / leg;
    }
    return options->height / SN_STANDARD_HEIGHT * (own.thigh + own.shin + own.trunk) /
           (leg + seen.trunk);
}

/* A calibration with z up keeps its origin. Other takes start over the origin, on a floor at 0. */
static bool settle(sn_context *cx, const sn_take_options *options, sn_take *take, sn_cloud *cloud,
                   sn_doll *doll, sn_figure *figures)
{
    const sn_build seen = sn_cloud_build(cx, cloud);
    if (!(seen.thigh > 0 && seen.shin > 0 && seen.trunk > 0)) {
        return sn_fail(cx, NULL, NULL,
                       "the trunk and a whole leg are never seen in two views; film the whole "
                       "body, and check --layout");
    }
    const double scale = find_scale(take, options, doll, seen);
    const sn_quat righting = take->is_pair ? SN_NO_ROTATION : sn_world_righting(take, cloud);
    sn_world_move(take, cloud, righting, scale, (sn_vec3){0});
    sn_doll_resize(doll, sn_cloud_build(cx, cloud));
    if (take->is_pair || righting.w != 1) {
        const sn_vec2 start = sn_horizontal(sn_cloud_middle(cloud, SN_KEY_HIP, 0));
        const double floor = sn_world_ankle_level(cx, cloud) - sn_doll_ankle_height(doll);
        sn_world_move(take, cloud, SN_NO_ROTATION, 1, sn_scale3(sn_at_height(start, floor), -1));
    }
    sn_figure_number(figures, take->is_pair ? "metres_per_pixel" : "calibration_unit_m", scale);
    sn_figure_number(figures, "leg_m", (seen.thigh + seen.shin) * scale);
    sn_figure_number(figures, "noise_m", cloud->noise);
    return !sn_failed(cx);
}

/* Readings are turned and scaled as the clip is. */
static bool keep_readings(sn_context *cx, const sn_cloud *cloud, const sn_doll *doll, sn_quat turn,
                          sn_solved_take *solved)
{
    const char *names[2 * SN_COUNT(READ_JOINTS)];
    const sn_vec3 *paths[SN_COUNT(names)];
    int count = 0;
    for (int i = 0; i < SN_COUNT(names); i++) {
        const int key = sn_key_sided(READ_JOINTS[i / 2].key, i % 2);
        const int joint = sn_doll_joint_of(doll, READ_JOINTS[i / 2].bone, i % 2);
        if (joint >= 0 && cloud->read_counts[key] > 0) {
            names[count] = doll->skeleton->joints[joint].name;
            paths[count++] = cloud->read[key];
        }
    }
    sn_vec3 *points = SN_NEW(cx, sn_vec3, count * cloud->frame_count);
    for (int i = 0; points && i < count * cloud->frame_count; i++) {
        points[i] = sn_scale3(sn_quat_apply(turn, paths[i % count][i / count]),
                              solved->space.unit / doll->unit);
    }
    solved->readings = (sn_readings){
        .file = "the readings",
        .frame_count = cloud->frame_count,
        .point_count = count,
        .names = SN_COPY(cx, const char *, (const void *)names, count),
        .points = points,
    };
    return !sn_failed(cx);
}

static bool despike(sn_context *cx, const sn_take_options *options, const sn_solved_take *solved,
                    sn_figure *changes)
{
    SN_SCRATCH(scratch, cx);
    sn_performer_options detection =
        options->skeleton ? options->detection : sn_performer_options_defaults();
    detection.unit = solved->space.unit;
    detection.up = (int)solved->space.up;
    detection.skip = 0;
    const sn_performer *performer = sn_performer_detect(&scratch, solved->clip, &detection);
    return performer && sn_capture_despike(&scratch, solved->clip, performer, &solved->readings,
                                           SN_VIDEO_POP_MOVE, changes);
}

bool sn_take_solve(sn_context *cx, const sn_footage *views, int view_count,
                   const sn_take_options *options, sn_solved_take *solved, sn_report *report)
{
    SN_SCRATCH(scratch, cx);
    sn_take take;
    sn_doll doll;
    sn_cloud cloud;
    sn_poses poses;
    const bool fitted =
        sn_doll_make(cx, options, &doll) &&
        watch(&scratch, views, view_count, options, &take, report) &&
        triangulate(&scratch, &take, &cloud, report->measured) &&
        settle(&scratch, options, &take, &cloud, &doll, report->measured) &&
        sn_doll_articulate(&scratch, &doll, &cloud) &&
        sn_guess_poses(&scratch, &take, &cloud, &doll, &poses) &&
        sn_fit_poses(&scratch, &take, &cloud, options->acceleration_weight, &doll, &poses) &&
        sn_take_judge_reprojection(&scratch, &take, &doll, &poses, report);
    if (!fitted) {
        return false;
    }
    /* Facing the front camera is facing as the skeleton does at rest. */
    const sn_quat turn = take.is_pair ? doll.facing : SN_NO_ROTATION;
    *solved =
        (sn_solved_take){.clip = sn_doll_clip(cx, &doll, &take, &poses, turn), .space = doll.space};
    return solved->clip && keep_readings(cx, &cloud, &doll, turn, solved) &&
           (!options->despike ||
            despike(cx, options, solved, sn_figure_list(report->measured, "despiked")));
}
