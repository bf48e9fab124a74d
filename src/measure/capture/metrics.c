#include "sinew/capture_metrics.h"

#include <string.h>

#include "base/integers.h"
#include "measure/capture/judging.h"

sn_capture_metrics_options sn_capture_metrics_options_defaults(void)
{
    return (sn_capture_metrics_options){.state = SN_STATE_OTHER, .pops_min_move = NAN};
}

void sn_judge(const sn_judging *judging, sn_gate gate, int joint, int frame, const char *fix)
{
    gate.bone = joint < 0 ? NULL : judging->performer->capture->joints[joint].name;
    gate.frame = frame < 0 ? SN_NO_FRAME : judging->performer->skip + frame;
    gate.fix = fix;
    sn_report_add(judging->report, &gate);
}

void sn_judge_worst(const sn_judging *judging, const char *name, const sn_worst *worst,
                    double limit, const char *fix)
{
    sn_judge(judging, sn_worst_gate(name, worst, limit), worst->seen ? worst->index : -1,
             worst->seen ? worst->frame : -1, fix);
}

bool sn_same_skeleton(const sn_capture *a, const sn_capture *b)
{
    bool same = a->joint_count == b->joint_count;
    for (int i = 0; same && i < a->joint_count; i++) {
        const sn_capture_joint *first = &a->joints[i];
        const sn_capture_joint *second = &b->joints[i];
        const double slack = 1e-3 * sn_length3(first->offset) + 1e-4;
        same = first->parent == second->parent && strcmp(first->name, second->name) == 0 &&
               (first->parent < 0 || sn_distance3(first->offset, second->offset) <= slack);
    }
    return same;
}

static bool check_pair(sn_context *cx, const sn_capture *clip, const sn_capture *source, int start)
{
    if (fabs(clip->frame_time / source->frame_time - 1) > 1e-3) {
        return sn_fail(
            cx, source->file, NULL,
            "%.4g frames a second, where %s has %.4g; give the clip that it was made from",
            1 / source->frame_time, clip->file, 1 / clip->frame_time);
    }
    if (start < 0 ? clip->frame_count != source->frame_count
                  : clip->frame_count > source->frame_count - start) {
        return sn_fail(cx, source->file, NULL,
                       "%d frames, where %s has %d; for a cut, give the source's frame at which "
                       "it begins with --source-start",
                       source->frame_count, clip->file, clip->frame_count);
    }
    return true;
}

/* Narrows a performer to `count` frames from its clip's frame `first`. */
static void narrow(sn_performer *performer, int first, int count)
{
    const int dropped = first - performer->skip;
    performer->paths.points = sn_paths_frame(&performer->paths, dropped);
    performer->paths.frame_count = count;
    performer->supports += dropped;
    performer->skip = first;
    for (int side = 0; side < 2 && performer->floors[side]; side++) {
        performer->floors[side] += dropped;
    }
}

bool sn_performer_detect_pair(sn_context *cx, const sn_capture *clip, const sn_capture *source,
                              int start, const sn_performer_options *options,
                              sn_performer **of_clip, sn_performer **of_source)
{
    if (!check_pair(cx, clip, source, start)) {
        return false;
    }
    const bool same = sn_same_skeleton(clip, source);
    const int offset = sn_max_int(start, 0);
    sn_performer_options wanted = same ? *options : sn_performer_options_defaults();
    wanted.skip = options->skip;
    wanted.travel = NAN;
    sn_performer *before = sn_performer_detect(cx, source, &wanted);
    if (!before) {
        return false;
    }
    wanted = *options;
    wanted.skip = before->skip > offset ? before->skip - offset : 0;
    if (same) {
        wanted.unit = before->space.unit;
        wanted.up = (int)before->space.up;
        wanted.ground = before->ground;
        memcpy(wanted.soles, before->soles, sizeof wanted.soles);
        wanted.terrain = SN_TERRAIN_FLAT;
    }
    sn_performer *after = sn_performer_detect(cx, clip, &wanted);
    if (!after) {
        return false;
    }
    narrow(before, offset + after->skip, after->paths.frame_count);
    *of_clip = after;
    *of_source = before;
    if (same && before->floors[0]) {
        memcpy(after->floors, before->floors, sizeof after->floors);
        return sn_detect_drift(cx, after, options->travel);
    }
    return true;
}

/* The paths of a source with another skeleton, scaled to the clip and laid out by its joints. */
static sn_joint_paths mapped_paths(sn_context *cx, const sn_performer *clip,
                                   const sn_performer *source)
{
    sn_joint_paths paths = clip->paths;
    paths.points = SN_NEW(cx, sn_vec3, (size_t)paths.frame_count * (size_t)paths.joint_count);
    for (int frame = 0; paths.points && frame < paths.frame_count; frame++) {
        sn_vec3 *points = sn_paths_frame(&paths, frame);
        for (int joint = 0; joint < paths.joint_count; joint++) {
            points[joint].x = NAN;
        }
        for (int bone = 0; bone < SN_HUMAN_BONE_COUNT; bone++) {
            if (clip->humanoid.joints[bone] >= 0 && source->humanoid.joints[bone] >= 0) {
                points[clip->humanoid.joints[bone]] = sn_scale3(
                    sn_performer_point(source, frame, bone), clip->leg_length / source->leg_length);
            }
        }
    }
    return paths;
}

bool sn_capture_measure(sn_context *cx, const sn_performer *performer,
                        const sn_capture_metrics_options *options, sn_report *report,
                        sn_figure *figures)
{
    SN_SCRATCH(scratch, cx);
    const bool has_points = options->readings && options->readings->point_count > 0;
    sn_capture_metrics_options settled = *options;
    if (isnan(settled.pops_min_move)) {
        settled.pops_min_move = has_points ? SN_VIDEO_POP_MOVE : 0;
    }
    sn_judging judging = {
        .performer = performer, .options = &settled, .report = report, .figures = figures};
    if (has_points) {
        judging.reference = sn_readings_paths(&scratch, options->readings, performer);
    } else if (options->source) {
        judging.reference = sn_same_skeleton(performer->capture, options->source->capture)
                                ? options->source->paths
                                : mapped_paths(&scratch, performer, options->source);
    }
    return !sn_failed(cx) && sn_judge_feet(cx, &judging) && sn_judge_jitter(cx, &judging) &&
           sn_judge_pops(cx, &judging) && sn_judge_joints(cx, &judging) &&
           sn_judge_loop(cx, &judging);
}
