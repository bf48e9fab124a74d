#include "animate/capture/loop.h"

#include <string.h>

#include "animate/capture/travel.h"
#include "measure/capture/ground.h"

/* Metres. A cycle that travels less was meant to stay put. */
static const double LEAST_TRAVEL = 0.1;

/* The cut and the frame after it, which goes on as the last two do if the clip has none. */
static sn_capture *cut_with_next(sn_context *cx, const sn_performer *performer, const sn_cycle *cut)
{
    const int first = performer->skip + cut->start;
    if (first + cut->length < performer->capture->frame_count) {
        return sn_capture_cut(cx, performer->capture, first, cut->length + 1);
    }
    sn_capture *clip = sn_capture_cut(cx, performer->capture, first, cut->length);
    const size_t row_bytes = (size_t)performer->capture->column_count * sizeof(double);
    if (!clip ||
        !(clip->values = sn_resize(cx, clip->values, row_bytes * (size_t)(cut->length + 1)))) {
        return NULL;
    }
    const int next = clip->frame_count++;
    memcpy(sn_capture_row(clip, next), sn_capture_row(clip, next - 1), row_bytes);
    for (int joint = 0; joint < clip->joint_count; joint++) {
        sn_capture_set_rotation(clip, next, joint,
                                sn_quat_slerp(sn_capture_rotation(clip, next - 2, joint),
                                              sn_capture_rotation(clip, next - 1, joint), 2));
        sn_capture_set_position(clip, next, joint,
                                sn_lerp3(sn_capture_position(clip, next - 2, joint),
                                         sn_capture_position(clip, next - 1, joint), 2));
    }
    return clip;
}

/* Makes the last frame the same as the first, but for the traveller's position. */
static void close_joints(sn_capture *clip, int traveller)
{
    const int last = clip->frame_count - 1;
    for (int joint = 0; joint < clip->joint_count; joint++) {
        const sn_quat turn =
            sn_quat_compose(sn_capture_rotation(clip, 0, joint),
                            sn_quat_invert(sn_capture_rotation(clip, last, joint)));
        const sn_vec3 gap =
            sn_sub3(sn_capture_position(clip, 0, joint), sn_capture_position(clip, last, joint));
        for (int frame = 1; frame <= last; frame++) {
            const double share = (double)frame / last;
            const sn_quat part = sn_quat_slerp(SN_NO_ROTATION, turn, share);
            const sn_vec3 moved = sn_scale3(gap, joint == traveller ? 0 : share);
            sn_capture_set_rotation(clip, frame, joint,
                                    sn_quat_compose(part, sn_capture_rotation(clip, frame, joint)));
            sn_capture_set_position(clip, frame, joint,
                                    sn_add3(sn_capture_position(clip, frame, joint), moved));
        }
        sn_capture_unwrap(clip, joint, 0);
    }
}

/* Lays the steps of the hips end to end again, each turned as the body now is. Returns the way. */
static sn_vec2 close_path(sn_capture *clip, const sn_performer *before, const sn_performer *closed,
                          sn_vec3 *path, int traveller)
{
    const int last = clip->frame_count - 1;
    const double turn =
        sn_wrap_degrees(sn_performer_heading(before, last) - sn_performer_heading(before, 0));
    path[0] = sn_performer_point(before, 0, SN_HUMAN_HIPS);
    for (int frame = 1; frame <= last; frame++) {
        const sn_vec3 step = sn_sub3(sn_performer_point(before, frame, SN_HUMAN_HIPS),
                                     sn_performer_point(before, frame - 1, SN_HUMAN_HIPS));
        path[frame] = sn_add3(path[frame - 1],
                              sn_quat_apply(sn_quat_yaw(-turn * (frame - 0.5) / last), step));
    }
    const sn_vec3 way = sn_sub3(path[last], path[0]);
    const sn_vec2 travel =
        sn_scale(sn_horizontal(way), sn_length(sn_horizontal(way)) >= LEAST_TRAVEL);
    const sn_vec3 gap = sn_sub3(sn_at_height(travel, 0), way);
    for (int frame = 1; frame <= last; frame++) {
        const sn_vec3 wanted = sn_add3(path[frame], sn_scale3(gap, (double)frame / last));
        sn_shift_joint(clip, closed, frame, traveller,
                       sn_sub3(wanted, sn_performer_point(closed, frame, SN_HUMAN_HIPS)));
    }
    return travel;
}

static sn_capture *repeat(sn_context *cx, const sn_performer *closed, const sn_capture *clip,
                          sn_vec2 travel)
{
    const int length = clip->frame_count - 1;
    const int traveller = sn_traveller_of(closed);
    sn_capture run = *clip;
    run.frame_count = SN_LOOP_COPIES * length;
    run.values = SN_NEW(cx, double, (size_t)run.frame_count *(size_t)run.column_count);
    for (int frame = 0; run.values && frame < run.frame_count; frame++) {
        const int copy = frame / length;
        memcpy(sn_capture_row(&run, frame), sn_capture_row(clip, frame % length),
               (size_t)run.column_count * sizeof(double));
        sn_shift_joint(&run, closed, frame, traveller, sn_at_height(sn_scale(travel, copy), 0));
    }
    return run.values ? SN_COPY(cx, sn_capture, &run, 1) : NULL;
}

static bool repeat_readings(sn_context *cx, const sn_readings *readings, int first, int length,
                            sn_readings *run)
{
    *run = *readings;
    run->frame_count = SN_LOOP_COPIES * length;
    run->point_count = 0;
    for (int side = 0; side < 2 && readings->contacts[side]; side++) {
        run->contacts[side] = SN_NEW(cx, double, run->frame_count);
        for (int frame = 0; run->contacts[side] && frame < run->frame_count; frame++) {
            run->contacts[side][frame] = readings->contacts[side][first + frame % length];
        }
    }
    return !sn_failed(cx);
}

/* Levelling a cut moves any uneven ground under it, which is then found again. */
static bool find_ground(sn_context *cx, const sn_performer *source, sn_performer *run)
{
    if (!source->floors[0]) {
        return true;
    }
    sn_performer_options options = sn_performer_options_defaults();
    options.terrain = SN_TERRAIN_UNEVEN;
    memcpy(options.soles, source->soles, sizeof options.soles);
    return sn_detect_ground(cx, run, &options);
}

bool sn_loop_close(sn_context *cx, const sn_performer *performer, const sn_readings *readings,
                   const sn_cycle *cut, sn_loop_run *run)
{
    SN_SCRATCH(scratch, cx);
    sn_performer whole = *performer;
    whole.skip = 0;
    whole.floors[0] = whole.floors[1] = NULL;
    sn_capture *clip = cut_with_next(&scratch, performer, cut);
    const sn_performer *before = clip ? sn_performer_repose(&scratch, &whole, clip) : NULL;
    sn_vec3 *path = SN_NEW(&scratch, sn_vec3, cut->length + 1);
    if (!before || !path) {
        return false;
    }
    const int traveller = sn_traveller_of(before);
    close_joints(clip, traveller);
    const sn_performer *closed = sn_performer_repose(&scratch, &whole, clip);
    if (!closed) {
        return false;
    }
    *run = (sn_loop_run){.travel = close_path(clip, before, closed, path, traveller)};
    const sn_capture *copies = repeat(cx, closed, clip, run->travel);
    run->performer = copies ? sn_performer_repose(cx, &whole, copies) : NULL;
    return run->performer && find_ground(cx, performer, run->performer) &&
           (!readings || repeat_readings(cx, readings, performer->skip + cut->start, cut->length,
                                         &run->readings));
}

sn_capture *sn_loop_middle(sn_context *cx, const sn_loop_run *run, const sn_capture *edited)
{
    const int length = edited->frame_count / SN_LOOP_COPIES;
    const int traveller = sn_traveller_of(run->performer);
    sn_capture *clip = sn_capture_cut(cx, edited, length, length);
    for (int frame = 0; clip && frame < length; frame++) {
        sn_shift_joint(clip, run->performer, frame, traveller,
                       sn_at_height(sn_scale(run->travel, -1), 0));
    }
    return clip;
}

sn_performer *sn_loop_performer(sn_context *cx, const sn_loop_run *run, const sn_capture *copy)
{
    sn_performer *performer = sn_performer_repose(cx, run->performer, copy);
    for (int side = 0; performer && side < 2 && performer->floors[side]; side++) {
        performer->floors[side] += copy->frame_count;
    }
    return performer;
}
