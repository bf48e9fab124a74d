#include "measure/capture/conventions.h"

#include "base/integers.h"
#include "base/memory.h"
#include "measure/capture/series.h"

/* Metres. */
static const double USUAL_LEG = 0.85;
static const double SHORTEST_LEG = 0.62;
static const double LONGEST_LEG = 1.08;

/* Metres, centimetres, millimetres, inches, the CMU database's 1/0.45 inch, decimetres, feet. */
static const double UNITS[] = {1, 0.01, 0.001, 0.0254, 0.0254 / 0.45, 0.1, 0.3048};

/* A lead-in moves the joints this many metres in all, at this many times the clip's own pace. */
static const double LEAST_JUMP = 0.08;
static const double JUMP_PACE = 6;
static const double SETTLING_PACE = 3;
/* Seconds. */
static const double LONGEST_HOLD = 2;
static const double LONGEST_BLEND = 0.5;
static const double RINGING = 1.0 / 60;
/* Metres by which the joints of a held pose move in a frame, at most. */
static const double HELD = 1e-5;

enum {
    PACE_STEPS = 9
};

double sn_detect_unit(double leg_length)
{
    for (int i = 0; i < SN_COUNT(UNITS); i++) {
        if (leg_length * UNITS[i] >= SHORTEST_LEG && leg_length * UNITS[i] <= LONGEST_LEG) {
            return UNITS[i];
        }
    }
    return USUAL_LEG / leg_length;
}

/* From between the feet to the head, or to the hips if there is none. */
static sn_vec3 stature(const sn_humanoid *humanoid, const sn_vec3 *points)
{
    const int *map = humanoid->joints;
    const sn_vec3 feet = sn_lerp3(points[map[SN_HUMAN_FOOT]],
                                  points[map[sn_human_sided(SN_HUMAN_FOOT, SN_BODY_RIGHT)]], 0.5);
    const int top = map[SN_HUMAN_HEAD] >= 0 ? map[SN_HUMAN_HEAD] : map[SN_HUMAN_HIPS];
    return sn_normalize3(sn_sub3(points[top], feet));
}

/* From 0 to 1: how steadily the lowest bone lies at a height of 0. */
static double floor_evidence(const sn_survey *survey, const sn_humanoid *humanoid, sn_vec3 up,
                             double leg_length)
{
    double sum = 0;
    for (int i = 0; i < survey->poses.frame_count; i++) {
        const sn_vec3 *points = sn_paths_frame(&survey->poses, i);
        double lowest = INFINITY;
        for (int bone = 0; bone < SN_HUMAN_BONE_COUNT; bone++) {
            const int joint = humanoid->joints[bone];
            lowest = joint < 0 ? lowest : sn_min(lowest, sn_dot3(points[joint], up));
        }
        const double off = (lowest / leg_length - 0.04) / 0.12;
        sum += exp(-off * off);
    }
    return sum / survey->poses.frame_count;
}

/* People mostly stand. For one who lies or crawls, the rest pose, the floor and custom decide. */
sn_up_axis sn_detect_up(sn_context *cx, const sn_survey *survey, const sn_humanoid *humanoid,
                        double leg_length)
{
    static const double CUSTOM[SN_UP_AXIS_COUNT] = {[SN_UP_Y] = 0.3, [SN_UP_Z] = 0.15};
    static const double REST_WEIGHT = 0.4;
    static const double FLOOR_WEIGHT = 0.7;
    SN_SCRATCH(scratch, cx);
    sn_vec3 *rest = SN_NEW(&scratch, sn_vec3, survey->capture->joint_count);
    sn_quat *rotations = SN_NEW(&scratch, sn_quat, survey->capture->joint_count);
    if (!rest || !rotations) {
        return SN_UP_Y;
    }
    sn_capture_pose(survey->capture, (sn_capture_space){1, SN_UP_Z}, SN_REST_FRAME, rest,
                    rotations);
    sn_vec3 upward = sn_scale3(stature(humanoid, rest), REST_WEIGHT);
    for (int i = 0; i < survey->poses.frame_count; i++) {
        const sn_vec3 posed = stature(humanoid, sn_paths_frame(&survey->poses, i));
        upward = sn_add3(upward, sn_scale3(posed, 1.0 / survey->poses.frame_count));
    }
    sn_up_axis best = SN_UP_Y;
    double best_score = -INFINITY;
    for (sn_up_axis axis = 0; axis < SN_UP_AXIS_COUNT; axis++) {
        const sn_vec3 up = sn_quat_apply(sn_quat_invert(sn_up_rotation(axis)), sn_axis3(2));
        const double score = sn_dot3(upward, up) + CUSTOM[axis] +
                             FLOOR_WEIGHT * floor_evidence(survey, humanoid, up, leg_length);
        if (score > best_score) {
            best = axis;
            best_score = score;
        }
    }
    return best;
}

/* The mean move of the bones from a frame to the next; about the hips if `of_pose`. */
static double step_after(const sn_performer *performer, int frame, bool of_pose)
{
    const sn_vec3 *from = sn_paths_frame(&performer->paths, frame);
    const sn_vec3 *to = sn_paths_frame(&performer->paths, frame + 1);
    const int *map = performer->humanoid.joints;
    const sn_vec3 carried =
        sn_scale3(sn_sub3(to[map[SN_HUMAN_HIPS]], from[map[SN_HUMAN_HIPS]]), of_pose);
    double sum = 0;
    int count = 0;
    for (int bone = 0; bone < SN_HUMAN_BONE_COUNT; bone++) {
        if (map[bone] >= 0) {
            sum += sn_distance3(to[map[bone]], sn_add3(from[map[bone]], carried));
            count++;
        }
    }
    return sum / count;
}

/* Whether the knees and elbows are just as the offsets have them, as no person's are. */
static bool starts_at_rest(const sn_performer *performer)
{
    const int bones[] = {SN_HUMAN_LOWER_LEG, SN_HUMAN_LOWER_ARM};
    for (int i = 0; i < 2 * SN_COUNT(bones); i++) {
        const int joint = performer->humanoid.joints[sn_human_sided(bones[i / 2], i % 2)];
        if (joint >= 0 && sn_quat_angle(sn_capture_rotation(performer->capture, 0, joint)) > 0.5) {
            return false;
        }
    }
    return true;
}

/* The median of the few steps from one on. */
static double pace_after(const double *steps, int count, int first)
{
    double near[PACE_STEPS];
    for (int i = 0; i < PACE_STEPS; i++) {
        near[i] = steps[sn_clamp_index(first + i, count)];
    }
    return sn_max(sn_series_quantile(near, PACE_STEPS, 0.5), HELD);
}

/* The length of a burst of fast steps that begins at frame `first`, or 0 if there is none. */
static int burst_length(sn_context *cx, const sn_performer *performer, int first, bool of_pose)
{
    SN_SCRATCH(scratch, cx);
    const double rate = performer->paths.rate;
    const int left = performer->paths.frame_count - 1 - first;
    const int count = (int)sn_min(left, 3 * sn_frames_in(LONGEST_BLEND, rate));
    double *steps = SN_NEW(&scratch, double, count);
    for (int i = 0; steps && i < count; i++) {
        steps[i] = step_after(performer, first + i, of_pose);
    }
    double *sorted = steps ? SN_COPY(&scratch, double, steps, count) : NULL;
    if (!sorted || count < SN_FEWEST_CAPTURE_FRAMES) {
        return 0;
    }
    const double pace = sn_max(sn_series_quantile(sorted, count, 0.25), HELD);
    const bool at_rest = starts_at_rest(performer);
    if (!at_rest && steps[0] < sn_max(LEAST_JUMP, JUMP_PACE * pace)) {
        return 0;
    }
    if (steps[0] >= LEAST_JUMP && steps[0] > JUMP_PACE * sn_max(steps[1], pace)) {
        return 1;
    }
    const int ringing = sn_frames_in(RINGING, rate);
    const int longest = (int)sn_min(sn_frames_in(LONGEST_BLEND, rate), count / 3.0);
    int length = 0;
    double moved = 0;
    double later_pace = pace;
    for (int i = 0; i < longest && (i <= length + ringing || (at_rest && length == 0)); i++) {
        moved += steps[i];
        if (steps[i] > SETTLING_PACE * later_pace) {
            length = i + 1;
            later_pace = sn_min(pace, pace_after(steps, count, length + ringing));
        }
    }
    if (length == 0 || moved < LEAST_JUMP) {
        return 0;
    }
    return length > 1 ? length + ringing : 1;
}

int sn_detect_lead_in(sn_context *cx, const sn_performer *performer)
{
    const int spare = performer->paths.frame_count - SN_FEWEST_CAPTURE_FRAMES;
    const int longest = (int)sn_min(sn_frames_in(LONGEST_HOLD, performer->paths.rate), spare);
    int held = 0;
    while (held < longest && step_after(performer, held, false) < HELD) {
        held++;
    }
    int burst = burst_length(cx, performer, held, true);
    burst = burst > 0 ? burst : burst_length(cx, performer, held, false);
    return burst > 0 && held + burst <= spare ? held + burst : 0;
}
