/* Gates on how joints bend: their declared limits, and what an edit did to the knees. */
#include "measure/capture/bends.h"

#include "base/integers.h"
#include "measure/capture/judging.h"
#include "measure/capture/pops.h"
#include "measure/capture/series.h"

static const double LIMIT_SLACK = 2; /* degrees */
static const double KNEE_WINDOW = 1.0 / 30;

enum {
    HINGE_SAMPLES = 200,
    DESPIKE_REACH = 5 /* frames to either side of a pop that despiking may change */
};

static sn_vec3 bend_normal(const sn_vec3 *points, sn_limb_joints limb)
{
    return sn_cross3(sn_normalize3(sn_sub3(points[limb.middle], points[limb.root])),
                     sn_normalize3(sn_sub3(points[limb.end], points[limb.middle])));
}

static double bend_of(const sn_vec3 *points, sn_limb_joints limb)
{
    return sn_angle_between3(sn_sub3(points[limb.middle], points[limb.root]),
                             sn_sub3(points[limb.end], points[limb.middle]));
}

/* In degrees from straight. */
static double knee_bend(const sn_performer *performer, int frame, int side)
{
    const sn_performer_leg *leg = &performer->legs[side];
    return bend_of(sn_paths_frame(&performer->paths, frame),
                   (sn_limb_joints){leg->hip, leg->knee, leg->foot[SN_HEEL]});
}

sn_quat sn_world_rotation(const sn_performer *performer, int frame, int joint)
{
    return sn_capture_world_rotation(performer->capture, performer->space, performer->skip + frame,
                                     joint);
}

sn_vec3 sn_hinge_axis(const sn_performer *performer, sn_limb_joints limb)
{
    const int count = (int)sn_min(performer->paths.frame_count, HINGE_SAMPLES);
    sn_vec3 sum = {0};
    for (int i = 0; i < count; i++) {
        const int frame = i * performer->paths.frame_count / count;
        const sn_vec3 normal = bend_normal(sn_paths_frame(&performer->paths, frame), limb);
        const sn_quat undo = sn_quat_invert(sn_world_rotation(performer, frame, limb.root));
        sum = sn_add3(sum, sn_quat_apply(undo, normal));
    }
    return sn_scale3(sum, 1.0 / count);
}

/* The joints on either side of one. Knees and elbows are hinges, which can also bend backward. */
static bool find_neighbours(const sn_performer *performer, int joint, sn_limb_joints *limb)
{
    const int *map = performer->humanoid.joints;
    const int hinges[] = {SN_HUMAN_LOWER_LEG, SN_HUMAN_LOWER_ARM};
    for (int i = 0; i < 2 * SN_COUNT(hinges); i++) {
        const int bone = sn_human_sided(hinges[i / 2], i % 2);
        if (map[bone] == joint) {
            *limb = (sn_limb_joints){map[bone - 1], joint, map[bone + 1]};
            return true;
        }
    }
    const sn_capture *capture = performer->capture;
    const bool has_child =
        joint + 1 < capture->joint_count && capture->joints[joint + 1].parent == joint;
    *limb = (sn_limb_joints){capture->joints[joint].parent, joint, has_child ? joint + 1 : -1};
    return false;
}

/* Marks the frames in which a joint is outside its range. */
static bool check_limit(sn_context *cx, const sn_performer *performer, const sn_bend_limit *limit,
                        bool *outside, sn_worst *worst)
{
    const sn_capture *capture = performer->capture;
    const int joint = sn_performer_joint(performer, limit->name);
    if (joint < 0) {
        return sn_fail(cx, capture->file, NULL, "a limit names \"%s\", which the clip lacks; %s",
                       limit->name,
                       SN_HINT(capture->joints, capture->joint_count, limit->name).text);
    }
    sn_limb_joints limb;
    const bool is_hinge = find_neighbours(performer, joint, &limb);
    if (limb.root < 0 || limb.end < 0) {
        return sn_fail(cx, capture->file, NULL,
                       "\"%s\" has no bone on one side, and so no bend; remove its limit",
                       limit->name);
    }
    const sn_vec3 hinge = is_hinge ? sn_hinge_axis(performer, limb) : (sn_vec3){0};
    for (int frame = 0; frame < performer->paths.frame_count; frame++) {
        const sn_vec3 *points = sn_paths_frame(&performer->paths, frame);
        const sn_vec3 axis = sn_quat_apply(sn_world_rotation(performer, frame, limb.root), hinge);
        const double sign = sn_dot3(axis, bend_normal(points, limb)) < 0 ? -1 : 1;
        const double bend = sign * bend_of(points, limb);
        const double excess = sn_max(limit->min - bend, bend - limit->max);
        outside[frame] = outside[frame] || excess > LIMIT_SLACK;
        sn_worst_note(worst, excess, frame, joint);
    }
    return true;
}

static bool judge_limits(sn_context *cx, const sn_judging *judging, const sn_readings *readings)
{
    const int count = judging->performer->paths.frame_count;
    bool *outside = SN_NEW(cx, bool, count);
    sn_worst worst = {0};
    for (int i = 0; i < readings->limit_count && !sn_failed(cx); i++) {
        check_limit(cx, judging->performer, &readings->limits[i], outside, &worst);
    }
    if (sn_failed(cx)) {
        return false;
    }
    int frames = 0;
    for (int frame = 0; frame < count; frame++) {
        frames += outside[frame];
    }
    sn_judge(judging, sn_gate_at_most("joint_limit_frames", frames, 0), worst.index, worst.frame,
             "trim the clip, solve it again, or widen the joint's --limit");
    return true;
}

/* The frames about the source's own pops of a leg, which a despiked clip rightly lacks. */
static bool *near_pops(sn_context *cx, const sn_performer *source, const sn_pop_list *pops,
                       int side, int lag)
{
    const int count = source->paths.frame_count;
    bool *near = SN_NEW(cx, bool, count);
    for (int i = 0; near && i < pops->count; i++) {
        const sn_pop *pop = &pops->items[i];
        if (sn_capture_descends_from(source->capture, pop->joint, source->legs[side].hip)) {
            for (int offset = -DESPIKE_REACH; offset <= DESPIKE_REACH + lag; offset++) {
                near[sn_clamp_index(pop->frame + offset, count)] = true;
            }
        }
    }
    return near;
}

static bool judge_knees(sn_context *cx, const sn_judging *judging, const sn_performer *source)
{
    const sn_performer *clip = judging->performer;
    const int lag =
        (int)sn_min(sn_frames_in(KNEE_WINDOW, clip->paths.rate), clip->paths.frame_count - 1);
    const double scale = KNEE_WINDOW * clip->paths.rate / lag;
    sn_pop_list pops = {0};
    sn_pops_find(cx, source->capture, &source->paths, NULL, 0, &pops);
    sn_worst worst = {.seen = true, .frame = -1, .index = -1};
    for (int side = 0; side < 2; side++) {
        const bool *excused = near_pops(cx, source, &pops, side, lag);
        for (int frame = lag; excused && frame < clip->paths.frame_count; frame++) {
            const double step = knee_bend(clip, frame, side) - knee_bend(clip, frame - lag, side);
            const double before =
                knee_bend(source, frame, side) - knee_bend(source, frame - lag, side);
            /* Smoothing a pop spreads its step over the frames beside it. */
            const bool smooths = excused[frame] && fabs(step) * scale <= 3 * SN_KNEE_STEP_LIMIT +
                                                                             fabs(before) * scale;
            sn_worst_note(&worst, smooths ? 0 : fabs(step - before) * scale, frame,
                          clip->legs[side].knee);
        }
    }
    sn_figure_number(judging->figures, "added_knee_step_deg", worst.value);
    sn_judge_worst(
        judging, "added_knee_step_deg", &worst, SN_KNEE_STEP_LIMIT,
        "the edit snaps the knee; lock the source's feet with walk-bake, which eases it");
    return !sn_failed(cx);
}

bool sn_judge_joints(sn_context *cx, const sn_judging *judging)
{
    SN_SCRATCH(scratch, cx);
    const sn_readings *readings = judging->options->readings;
    const sn_performer *source = judging->options->source;
    if (readings && readings->limit_count > 0 && !judge_limits(&scratch, judging, readings)) {
        return false;
    }
    return !source || !sn_same_skeleton(source->capture, judging->performer->capture) ||
           judge_knees(&scratch, judging, source);
}
