#include "animate/capture/travel.h"

#include "base/error.h"
#include "base/memory.h"
#include "measure/capture/series.h"

/* Metres by which the hips may stray from an even, straight path. */
static const double MOST_STRAY = 0.4;
/* Seconds to either side; long enough to leave the sway of the steps to the hips. */
static const double SMOOTHING = 1;

static bool can_move(const sn_capture_joint *joint)
{
    const int *columns = joint->position_columns;
    return columns[0] >= 0 && columns[1] >= 0 && columns[2] >= 0;
}

int sn_traveller_of(const sn_performer *performer)
{
    const sn_capture *capture = performer->capture;
    int best = -1;
    double best_range = -1;
    for (int joint = performer->humanoid.joints[SN_HUMAN_HIPS]; joint >= 0;
         joint = capture->joints[joint].parent) {
        if (!can_move(&capture->joints[joint])) {
            continue;
        }
        const sn_vec3 start = sn_capture_position(capture, performer->skip, joint);
        double range = 0;
        for (int frame = performer->skip; frame < capture->frame_count; frame++) {
            range = sn_max(range, sn_distance3(start, sn_capture_position(capture, frame, joint)));
        }
        best = range > best_range ? joint : best;
        best_range = sn_max(best_range, range);
    }
    return best;
}

/* From the world to the space of a joint's parent, as the clip now is. */
static sn_quat into_parent(const sn_capture *clip, const sn_performer *performer, int frame,
                           int joint)
{
    const int parent = clip->joints[joint].parent;
    return sn_quat_invert(
        sn_capture_world_rotation(clip, performer->space, performer->skip + frame, parent));
}

void sn_shift_joint(sn_capture *clip, const sn_performer *performer, int frame, int joint,
                    sn_vec3 shift)
{
    if (joint < 0) {
        return;
    }
    const int row = performer->skip + frame;
    const sn_vec3 local = sn_quat_apply(into_parent(clip, performer, frame, joint), shift);
    sn_capture_set_position(clip, row, joint,
                            sn_add3(sn_capture_position(clip, row, joint),
                                    sn_scale3(local, 1 / performer->space.unit)));
}

static sn_vec2 hips_way(const sn_performer *performer, int frame)
{
    return sn_horizontal(sn_sub3(sn_performer_point(performer, frame, SN_HUMAN_HIPS),
                                 sn_performer_point(performer, 0, SN_HUMAN_HIPS)));
}

void sn_fit_path(sn_capture *clip, const sn_performer *performer)
{
    const int traveller = sn_traveller_of(performer);
    for (int frame = 0; frame < performer->paths.frame_count; frame++) {
        const sn_vec2 excess = sn_scale(hips_way(performer, frame), -performer->slip);
        sn_shift_joint(clip, performer, frame, traveller, sn_at_height(excess, 0));
    }
}

/* The hips' way from the first frame, and their turn since then, without the sway of the steps. */
typedef struct course {
    double *x, *y, *turn;
} course;

static bool trace_course(sn_context *cx, const sn_performer *performer, course *path)
{
    const int count = performer->paths.frame_count;
    const int radius = sn_frames_in(SMOOTHING, performer->paths.rate);
    *path =
        (course){SN_NEW(cx, double, count), SN_NEW(cx, double, count), SN_NEW(cx, double, count)};
    for (int frame = 1; !sn_failed(cx) && frame < count; frame++) {
        const double turn =
            sn_performer_heading(performer, frame) - sn_performer_heading(performer, frame - 1);
        path->x[frame] = hips_way(performer, frame).x;
        path->y[frame] = hips_way(performer, frame).y;
        path->turn[frame] = path->turn[frame - 1] + sn_wrap_degrees(turn);
    }
    return !sn_failed(cx) && sn_series_smooth(cx, path->x, count, radius) &&
           sn_series_smooth(cx, path->y, count, radius) &&
           sn_series_smooth(cx, path->turn, count, radius);
}

static double remove_course(sn_context *cx, sn_capture *clip, const sn_performer *performer)
{
    SN_SCRATCH(scratch, cx);
    course path;
    if (!trace_course(&scratch, performer, &path)) {
        return 0;
    }
    const int traveller = sn_traveller_of(performer);
    const int hips = performer->humanoid.joints[SN_HUMAN_HIPS];
    double length = 0;
    for (int frame = 1; frame < performer->paths.frame_count; frame++) {
        const sn_vec2 way = hips_way(performer, frame);
        const sn_vec2 smooth = {path.x[frame], path.y[frame]};
        const sn_quat unturn = sn_quat_yaw(-path.turn[frame]);
        const sn_vec3 sway = sn_quat_apply(unturn, sn_at_height(sn_sub(way, smooth), 0));
        sn_shift_joint(clip, performer, frame, traveller, sn_sub3(sway, sn_at_height(way, 0)));

        const int row = performer->skip + frame;
        const sn_quat world =
            sn_quat_compose(unturn, sn_capture_world_rotation(clip, performer->space, row, hips));
        sn_capture_set_rotation(clip, row, hips,
                                sn_quat_compose(into_parent(clip, performer, frame, hips), world));
        length += sn_distance(smooth, (sn_vec2){path.x[frame - 1], path.y[frame - 1]});
    }
    sn_capture_unwrap(clip, hips, performer->skip);
    return length * performer->paths.rate / (performer->paths.frame_count - 1);
}

double sn_remove_travel(sn_context *cx, sn_capture *clip, const sn_performer *performer,
                        const sn_vec2 *loop_travel)
{
    const int count = performer->paths.frame_count;
    const sn_vec2 step = loop_travel ? sn_scale(*loop_travel, 1.0 / count)
                                     : sn_scale(hips_way(performer, count - 1), 1.0 / (count - 1));
    for (int frame = 0; !loop_travel && frame < count; frame++) {
        if (sn_distance(hips_way(performer, frame), sn_scale(step, frame)) > MOST_STRAY) {
            sn_warn(
                cx, clip->file, NULL,
                "the path bends or changes pace, so in place the feet match no one ground speed; "
                "for a treadmill cycle, add --loop");
            return remove_course(cx, clip, performer);
        }
    }
    const int traveller = sn_traveller_of(performer);
    for (int frame = 0; frame < count; frame++) {
        sn_shift_joint(clip, performer, frame, traveller, sn_at_height(sn_scale(step, -frame), 0));
    }
    return sn_length(sn_add(sn_scale(step, performer->paths.rate), performer->travel));
}

bool sn_add_root_motion(sn_context *cx, sn_capture *clip, const sn_performer *performer)
{
    SN_SCRATCH(scratch, cx);
    const int traveller = sn_traveller_of(performer);
    const int hips = performer->humanoid.joints[SN_HUMAN_HIPS];
    int root = hips;
    while (clip->joints[root].parent >= 0) {
        root = clip->joints[root].parent;
    }
    course path;
    if (traveller < 0) {
        return sn_fail(cx, clip->file, NULL,
                       "no joint at or above the hips has position channels; drop --root-motion");
    }
    if (!trace_course(&scratch, performer, &path)) {
        return false;
    }
    const int carrier = can_move(&clip->joints[root]) ? root : traveller;
    for (int frame = 0; frame < performer->paths.frame_count; frame++) {
        const sn_vec2 handed =
            sn_scale((sn_vec2){path.x[frame], path.y[frame]}, carrier != traveller);
        const sn_vec2 added = sn_scale(performer->travel, frame / performer->paths.rate);
        sn_shift_joint(clip, performer, frame, traveller, sn_at_height(sn_scale(handed, -1), 0));
        sn_shift_joint(clip, performer, frame, carrier, sn_at_height(sn_add(handed, added), 0));
    }
    return true;
}
