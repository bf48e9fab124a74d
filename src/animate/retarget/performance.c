#include "animate/retarget/performance.h"

#include "animate/capture/loop.h"
#include "animate/retarget/curves.h"
#include "base/error.h"
#include "measure/capture/footing.h"
#include "measure/capture/series.h"
#include "sinew/limits.h"

static const double HEADING_CUTOFF = 0.35; /* Hz: under the twist of a stride */
static const double MOST_TWIST = 25;       /* degrees by which the body may lead its heading */
static const double LOOP_MARGIN = 4;       /* seconds of copies on each side of the kept one */
static const double MOST_SEAM = 3;         /* in mean steps from frame to frame */
/* Many skeletons never straighten a knee. Their straightest leg counts as straight, within this. */
static const double LEAST_STRAIGHT = 0.96;

/* The frames of the paths that are played. */
typedef struct reel {
    const sn_performer *performer;
    int first, length;
    sn_vec2 travel; /* of one copy */
    int count;      /* of frames in all copies */
    double step;    /* from one frame of the motion to the next */
} reel;

/* What is found once for the whole clip. */
typedef struct survey {
    int joints[SN_MARK_SOLES];   /* or -1 */
    double leg;                  /* metres */
    sn_vec3 head_up, head_ahead; /* in the head's own space */
    const bool *stands[2];
} survey;

static int frame_of(const reel *from, int index)
{
    return from->first + index % from->length;
}

static int first_child(const sn_capture *capture, int joint)
{
    return joint >= 0 && joint + 1 < capture->joint_count &&
                   capture->joints[joint + 1].parent == joint
               ? joint + 1
               : -1;
}

static void find_arm(const sn_performer *performer, int side, int *joints)
{
    const int *mapped = performer->humanoid.joints;
    const int knuckle = mapped[sn_human_finger(side, 2, 0)];
    joints[SN_LIMB_ROOT] = mapped[sn_human_sided(SN_HUMAN_UPPER_ARM, side)];
    joints[SN_LIMB_MIDDLE] = mapped[sn_human_sided(SN_HUMAN_LOWER_ARM, side)];
    const int hand = mapped[sn_human_sided(SN_HUMAN_HAND, side)];
    joints[SN_LIMB_END] =
        hand >= 0 ? hand : first_child(performer->capture, joints[SN_LIMB_MIDDLE]);
    const int tip = knuckle >= 0 ? knuckle : first_child(performer->capture, hand);
    joints[SN_LIMB_TIP] = tip >= 0 ? tip : joints[SN_LIMB_END];
}

static int first_mapped(const sn_performer *performer, const int *bones, int count)
{
    for (int i = 0; i < count; i++) {
        if (performer->humanoid.joints[bones[i]] >= 0) {
            return performer->humanoid.joints[bones[i]];
        }
    }
    return -1;
}

static void find_joints(const sn_performer *performer, int *joints)
{
    static const int TOPS[] = {SN_HUMAN_NECK, SN_HUMAN_HEAD, SN_HUMAN_UPPER_CHEST, SN_HUMAN_CHEST};
    joints[SN_MARK_RIBS] = first_mapped(performer, (int[]){SN_HUMAN_CHEST, SN_HUMAN_SPINE}, 2);
    joints[SN_MARK_COLLAR] = first_mapped(performer, TOPS, SN_COUNT(TOPS));
    joints[SN_MARK_HEAD] = first_mapped(performer, (int[]){SN_HUMAN_HEAD, SN_HUMAN_NECK}, 2);
    joints[SN_MARK_HEAD_UP] = joints[SN_MARK_HEAD_AHEAD] = -1;
    for (int side = 0; side < 2; side++) {
        const sn_performer_leg *leg = &performer->legs[side];
        int *of_leg = &joints[SN_MARK_LEGS + side * SN_LIMB_JOINTS];
        of_leg[SN_LIMB_ROOT] = leg->hip;
        of_leg[SN_LIMB_MIDDLE] = leg->knee;
        of_leg[SN_LIMB_END] = leg->foot[SN_HEEL];
        of_leg[SN_LIMB_TIP] = leg->foot[SN_TOE];
        find_arm(performer, side, &joints[SN_MARK_ARMS + side * SN_LIMB_JOINTS]);
    }
}

static double straight_leg(sn_context *cx, const sn_performer *performer)
{
    const int count = performer->paths.frame_count;
    double *spans = SN_NEW(cx, double, count);
    for (int frame = 0; spans && frame < count; frame++) {
        const sn_vec3 *points = sn_paths_frame(&performer->paths, frame);
        for (int side = 0; side < 2; side++) {
            const sn_performer_leg *leg = &performer->legs[side];
            const double span = sn_distance3(points[leg->hip], points[leg->foot[SN_HEEL]]);
            spans[frame] = sn_max(spans[frame], span);
        }
    }
    const double longest = spans ? sn_series_quantile(spans, count, 0.9) : 0;
    return sn_clamp(longest, LEAST_STRAIGHT * performer->leg_length, performer->leg_length);
}

static sn_quat head_rotation(const sn_performer *performer, const survey *found, int frame)
{
    const int head = found->joints[SN_MARK_HEAD];
    return head < 0 ? sn_quat_yaw(sn_performer_heading(performer, frame))
                    : sn_capture_world_rotation(performer->capture, performer->space,
                                                performer->skip + frame, head);
}

/* Files disagree on a head's axes, so its usual carriage counts as level. */
static void find_head_axes(const sn_performer *performer, survey *found)
{
    for (int frame = 0; frame < performer->paths.frame_count; frame++) {
        const sn_quat to_head = sn_quat_invert(head_rotation(performer, found, frame));
        const sn_vec3 ahead = sn_at_height(sn_direction(sn_performer_heading(performer, frame)), 0);
        found->head_up = sn_add3(found->head_up, sn_quat_apply(to_head, sn_axis3(2)));
        found->head_ahead = sn_add3(found->head_ahead, sn_quat_apply(to_head, ahead));
    }
    found->head_up = sn_normalize3(found->head_up);
    found->head_ahead = sn_normalize3(found->head_ahead);
}

static bool survey_clip(sn_context *cx, const sn_performer *performer, survey *found)
{
    sn_foot_plants plants[2];
    *found = (survey){.leg = straight_leg(cx, performer)};
    find_joints(performer, found->joints);
    find_head_axes(performer, found);
    if (!sn_find_foot_plants(cx, performer, NULL, plants)) {
        return false;
    }
    for (int side = 0; side < 2; side++) {
        found->stands[side] =
            sn_plants_mask(cx, &plants[side].stances, performer->paths.frame_count);
    }
    return !sn_failed(cx);
}

/* The marks of a frame of the reel, along the world's axes. */
static void read_marks(const reel *from, const survey *found, int index, sn_vec3 *marks)
{
    const sn_performer *performer = from->performer;
    const int frame = frame_of(from, index);
    const int copy = index / from->length;
    const sn_vec3 *points = sn_paths_frame(&performer->paths, frame);
    const sn_vec3 pelvis =
        sn_lerp3(points[performer->legs[0].hip], points[performer->legs[1].hip], 0.5);
    for (int i = 0; i < SN_MARK_SOLES; i++) {
        const sn_vec3 point = found->joints[i] >= 0 ? points[found->joints[i]] : pelvis;
        marks[i] = sn_scale3(sn_sub3(point, pelvis), 1 / found->leg);
    }
    const sn_quat head = head_rotation(performer, found, frame);
    marks[SN_MARK_HEAD_UP] = sn_quat_apply(head, found->head_up);
    marks[SN_MARK_HEAD_AHEAD] = sn_quat_apply(head, found->head_ahead);

    double ankles = 0; /* the height of standing ones */
    for (int side = 0; side < 2; side++) {
        const sn_vec3 sole = {sn_performer_clearance(performer, frame, side, SN_HEEL),
                              sn_performer_clearance(performer, frame, side, SN_TOE), 0};
        marks[SN_MARK_SOLES + side] = sn_scale3(sole, 1 / found->leg);
        ankles += (points[performer->legs[side].foot[SN_HEEL]].z - sole.x) / 2;
    }
    const sn_vec2 left_out = sn_add(sn_scale(performer->travel, index / performer->paths.rate),
                                    sn_scale(from->travel, copy));
    marks[SN_MARK_PATH] =
        sn_scale3(sn_add3(pelvis, sn_at_height(left_out, -ankles)), 1 / found->leg);
    marks[SN_MARK_HEADING] = (sn_vec3){sn_performer_heading(performer, frame), 0, 0};
}

static double *axis_of(sn_vec3 *v, int axis)
{
    return axis == 0 ? &v->x : axis == 1 ? &v->y : &v->z;
}

/* Filters before sampling, against aliasing, and after it, against the corners between frames. */
static bool resample(sn_context *cx, const reel *from, sn_performed_frame *source, double cutoff,
                     sn_performance *take)
{
    SN_SCRATCH(scratch, cx);
    double *before = SN_NEW(&scratch, double, from->count);
    double *after = SN_NEW(&scratch, double, take->count);
    for (int series = 0; before && after && series < 3 * SN_MARK_COUNT; series++) {
        const int mark = series / 3;
        for (int i = 0; i < from->count; i++) {
            before[i] = *axis_of(&source[i].marks[mark], series % 3);
        }
        sn_fair(cx, before, NULL, from->count, cutoff / from->performer->paths.rate);
        for (int i = 0; i < take->count; i++) {
            const int earlier = (int)sn_min(i * from->step, from->count - 2);
            after[i] = sn_mix(before[earlier], before[earlier + 1], i * from->step - earlier);
        }
        sn_fair(cx, after, NULL, take->count, cutoff / take->rate);
        for (int i = 0; i < take->count; i++) {
            *axis_of(&take->frames[i].marks[mark], series % 3) = after[i];
        }
    }
    return !sn_failed(cx);
}

/* The heading ignores the twist of each step, but keeps up with a spin. */
static double *headings_of(sn_context *cx, const sn_performance *take, double fixed)
{
    double *headings = SN_NEW(cx, double, take->count);
    for (int i = 0; headings && i < take->count; i++) {
        headings[i] = take->frames[i].marks[SN_MARK_HEADING].x;
    }
    if (!headings || !sn_fair(cx, headings, NULL, take->count, HEADING_CUTOFF / take->rate)) {
        return NULL;
    }
    for (int i = 0; i < take->count; i++) {
        const double body = take->frames[i].marks[SN_MARK_HEADING].x;
        const double followed = body - MOST_TWIST * tanh((body - headings[i]) / MOST_TWIST);
        headings[i] = isnan(fixed) ? followed : fixed;
    }
    return headings;
}

/* Turns each frame to face +x, and lays the steps of the path end to end as the body took them. */
static void face_forward(sn_performance *take, const double *headings)
{
    sn_vec3 before = take->frames[0].marks[SN_MARK_PATH];
    sn_vec2 gone = {0, 0};
    sn_range turns = {headings[0], headings[0]};
    for (int i = 0; i < take->count; i++) {
        sn_vec3 *marks = take->frames[i].marks;
        const sn_quat turn = sn_quat_yaw(-headings[i]);
        for (int mark = 0; mark < SN_MARK_SOLES; mark++) {
            marks[mark] = sn_quat_apply(turn, marks[mark]);
        }
        const sn_quat midway = sn_quat_yaw(-(headings[i] + headings[i > 0 ? i - 1 : 0]) / 2);
        const sn_vec3 step = sn_quat_apply(midway, sn_sub3(marks[SN_MARK_PATH], before));
        before = marks[SN_MARK_PATH];
        gone = sn_add(gone, sn_horizontal(step));
        marks[SN_MARK_PATH] = sn_at_height(gone, before.z);
        turns = (sn_range){sn_min(turns.min, headings[i]), sn_max(turns.max, headings[i])};
    }
    take->turned = turns.max - turns.min;
}

/* A contact that falls between two frames of the motion goes to the nearer one. */
static void sample_stances(const reel *from, const survey *found, sn_performance *take)
{
    for (int i = 0; i < take->count; i++) {
        const int cycle_frame = take->period > 0 ? i % take->period : i;
        const int nearest = (int)sn_min(cycle_frame * from->step + 0.5, from->count - 1);
        for (int side = 0; side < 2; side++) {
            take->frames[i].stands[side] = found->stands[side][frame_of(from, nearest)];
        }
    }
}

static void note_skeleton(const sn_performer *performer, const survey *found, sn_performance *take)
{
    const sn_vec3 *points = sn_paths_frame(&performer->paths, 0);
    const int *foot = performer->legs[0].foot;
    const double length = sn_distance3(points[foot[SN_HEEL]], points[foot[SN_TOE]]);
    const double rise = performer->soles[SN_TOE] - performer->soles[SN_HEEL];
    take->flat_foot = length > 0 ? sn_degrees(asin(sn_clamp(rise / length, -1, 1))) : 0;
    for (int side = 0; side < 2; side++) {
        const int *arm = &found->joints[SN_MARK_ARMS + side * SN_LIMB_JOINTS];
        take->has_arm[side] =
            arm[SN_LIMB_ROOT] >= 0 && arm[SN_LIMB_MIDDLE] >= 0 && arm[SN_LIMB_END] >= 0;
    }
}

static bool play(sn_context *cx, const reel *from, const sn_retarget_options *options,
                 sn_performance *take)
{
    SN_SCRATCH(scratch, cx);
    survey found;
    sn_performed_frame *source = SN_NEW(&scratch, sn_performed_frame, from->count);
    take->frames = SN_NEW(cx, sn_performed_frame, take->count);
    if (!source || !take->frames || !survey_clip(&scratch, from->performer, &found)) {
        return false;
    }
    for (int i = 0; i < from->count; i++) {
        read_marks(from, &found, i, source[i].marks);
        double *heading = &source[i].marks[SN_MARK_HEADING].x;
        const double before = source[i > 0 ? i - 1 : 0].marks[SN_MARK_HEADING].x;
        *heading = before + sn_wrap_degrees(*heading - before);
    }
    if (!resample(cx, from, source, options->cutoff, take)) {
        return false;
    }
    const double *headings = headings_of(&scratch, take, options->heading);
    if (!headings) {
        return false;
    }
    face_forward(take, headings);
    sample_stances(from, &found, take);
    note_skeleton(from->performer, &found, take);
    return true;
}

/* The performer of the frames that were asked for, on the same ground. */
static const sn_performer *excerpt(sn_context *cx, const sn_performer *whole,
                                   const sn_retarget_options *options)
{
    const int first = (int)sn_max(options->first, whole->skip) - whole->skip;
    const int last = (int)sn_min((double)options->last - whole->skip, whole->paths.frame_count - 1);
    if (last - first + 1 < SN_FEWEST_CAPTURE_FRAMES) {
        sn_fail(cx, whole->capture->file, NULL,
                "fewer than %d frames are left to use; choose --frames within %d:%d",
                SN_FEWEST_CAPTURE_FRAMES, whole->skip, whole->capture->frame_count - 1);
        return NULL;
    }
    sn_performer *part = SN_COPY(cx, sn_performer, whole, 1);
    if (!part) {
        return NULL;
    }
    part->skip += first;
    part->paths.points = sn_paths_frame(&whole->paths, first);
    part->paths.frame_count = last - first + 1;
    part->supports += first;
    for (int side = 0; side < 2 && part->floors[side]; side++) {
        part->floors[side] += first;
    }
    return part;
}

/* A clip in which nothing repeats is taken to be one cycle, and should then end as it begins. */
static bool find_cycle(sn_context *cx, const sn_performer *performer, bool is_whole,
                       sn_report *report, sn_cycle *cut)
{
    if (!is_whole && sn_cycle_find(cx, performer, SN_STATE_OTHER, true, cut) && cut->period > 0) {
        sn_cycle_judge_period(cut, performer, report, report->measured);
        return true;
    }
    *cut = sn_cycle_of_whole(cx, performer);
    if (!is_whole) {
        sn_gate gate =
            sn_gate_at_most("loop_seam_ratio", sn_cycle_seam_ratio(cx, performer), MOST_SEAM);
        gate.detail = "nothing repeats, and the clip does not end as it begins";
        gate.fix = "choose one cycle with --frames, or give --cycle to close the clip as it is";
        sn_report_add(report, &gate);
    }
    return !sn_failed(cx);
}

/* The cycle is stretched a little, to last a whole number of the motion's frames. */
static bool wind_loop(sn_context *cx, const sn_cycle *cut, reel *from, sn_performance *take)
{
    sn_loop_run run;
    if (!sn_loop_close(cx, from->performer, NULL, cut, &run)) {
        return false;
    }
    const double seconds = cut->length / run.performer->paths.rate;
    const int margin = (int)ceil(LOOP_MARGIN / seconds);
    take->period = (int)sn_max(round(seconds * take->rate), 2);
    take->kept = margin * take->period;
    take->count = (2 * margin + 1) * take->period + 1;
    take->stays = sn_length(run.travel) == 0 && sn_length(run.performer->travel) == 0;
    *from = (reel){.performer = run.performer,
                   .first = cut->length,
                   .length = cut->length,
                   .travel = run.travel,
                   .count = (2 * margin + 1) * cut->length + 1,
                   .step = (double)cut->length / take->period};
    return true;
}

sn_performance *sn_performance_of(sn_context *cx, const sn_performer *performer,
                                  const sn_retarget_options *options, sn_report *report)
{
    SN_SCRATCH(scratch, cx);
    sn_performance *take = SN_NEW(cx, sn_performance, 1);
    performer = excerpt(&scratch, performer, options);
    if (!take || !performer) {
        return NULL;
    }
    const int count = performer->paths.frame_count;
    reel from = {.performer = performer,
                 .length = count,
                 .count = count,
                 .step = performer->paths.rate / options->rate};
    const double frames = floor((count - 1) / from.step + 1e-3) + 1;
    if (!(frames >= 2 && frames <= SN_MAX_FRAMES)) {
        sn_fail(cx, performer->capture->file, NULL,
                "at %g frames a second the motion would have %.0f frames; change --fps or "
                "--frames to give it 2 to %d",
                options->rate, frames, SN_MAX_FRAMES);
        return NULL;
    }
    *take = (sn_performance){.count = (int)frames, .rate = options->rate};
    sn_cycle cut = {0};
    if (options->loop && !find_cycle(&scratch, performer, options->is_cycle, report, &cut)) {
        return NULL;
    }
    if (cut.period > 0 && !wind_loop(&scratch, &cut, &from, take)) {
        return NULL;
    }
    return play(cx, &from, options, take) ? take : NULL;
}

double sn_performance_sideways(const sn_performance *take)
{
    /* Hands and feet that move less than this in a second, in legs, show no preference. */
    const double calm = 0.1;
    double sideways = 0;
    double all = calm * calm * take->count / (take->rate * take->rate);
    for (int i = 1; i < take->count; i++) {
        for (int mark = SN_MARK_ARMS + SN_LIMB_END; mark < SN_MARK_SOLES; mark += SN_LIMB_JOINTS) {
            const sn_vec3 step =
                sn_sub3(take->frames[i].marks[mark], take->frames[i - 1].marks[mark]);
            sideways += step.y * step.y;
            all += step.x * step.x + step.y * step.y;
        }
    }
    return sideways / all;
}
