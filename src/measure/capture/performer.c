#include "sinew/performer.h"

#include "base/error.h"
#include "base/integers.h"
#include "base/number.h"
#include "measure/capture/conventions.h"
#include "measure/capture/ground.h"

sn_performer_options sn_performer_options_defaults(void)
{
    return (sn_performer_options){
        .unit = NAN, .up = -1, .skip = -1, .ground = NAN, .soles = {NAN, NAN}, .travel = NAN};
}

/* Returns the mean length of a thigh and shin, in the file's unit. */
static double find_legs(const sn_survey *survey, sn_performer *performer)
{
    double length = 0;
    for (int side = 0; side < 2; side++) {
        const int *bones = &performer->humanoid.joints[sn_human_sided(SN_HUMAN_UPPER_LEG, side)];
        const int heir = survey->joints[bones[2]].heir;
        const int tip = heir >= 0 && !survey->labels[heir].is_helper ? heir : bones[2];
        performer->legs[side] =
            (sn_performer_leg){bones[0], bones[1], {bones[2], bones[3] >= 0 ? bones[3] : tip}};
        length += sn_survey_distance(survey, bones[0], bones[1]) / 2;
        length += sn_survey_distance(survey, bones[1], bones[2]) / 2;
    }
    return length;
}

static bool find_space(sn_context *cx, sn_performer *performer, const sn_performer_options *options)
{
    SN_SCRATCH(scratch, cx);
    sn_survey survey;
    if (!sn_survey_make(&scratch, performer->capture, &survey)) {
        return false;
    }
    const double leg = find_legs(&survey, performer);
    if (!(leg > 1e-9)) {
        return sn_fail(cx, performer->capture->file, NULL,
                       "the legs have no length; if position channels are meant to add to each "
                       "OFFSET, give --add-offsets");
    }
    performer->space.unit = isnan(options->unit) ? sn_detect_unit(leg) : options->unit;
    performer->space.up = options->up >= 0 ? (sn_up_axis)options->up
                                           : sn_detect_up(cx, &survey, &performer->humanoid, leg);
    performer->leg_length = leg * performer->space.unit;
    return !sn_failed(cx);
}

static bool gather_supports(sn_context *cx, sn_performer *performer)
{
    sn_support *supports = SN_NEW(cx, sn_support, performer->paths.frame_count);
    for (int frame = 0; supports && frame < performer->paths.frame_count; frame++) {
        const sn_vec3 *points = sn_paths_frame(&performer->paths, frame);
        supports[frame].hips = sn_horizontal(points[performer->humanoid.joints[SN_HUMAN_HIPS]]);
        for (int i = 0; i < 4; i++) {
            supports[frame].feet[i / 2][i % 2] = points[performer->legs[i / 2].foot[i % 2]];
        }
    }
    performer->supports = supports;
    return supports != NULL;
}

sn_performer *sn_performer_detect(sn_context *cx, const sn_capture *capture,
                                  const sn_performer_options *options)
{
    sn_performer *performer = SN_NEW(cx, sn_performer, 1);
    if (!performer || !sn_humanoid_find(cx, capture, options->joints, options->joint_count,
                                        &performer->humanoid)) {
        return NULL;
    }
    const int usable = capture->frame_count - sn_max_int(options->skip, 0);
    if (usable < SN_FEWEST_CAPTURE_FRAMES) {
        sn_fail(cx, capture->file, NULL, "%d frames are too few to measure; give %d or more%s",
                usable > 0 ? usable : 0, SN_FEWEST_CAPTURE_FRAMES,
                options->skip > 0 ? ", or a smaller --skip" : "");
        return NULL;
    }
    performer->capture = capture;
    if (!find_space(cx, performer, options)) {
        return NULL;
    }
    performer->paths = sn_capture_paths(cx, capture, performer->space, 0);
    if (!performer->paths.points) {
        return NULL;
    }
    performer->skip = options->skip >= 0 ? options->skip : sn_detect_lead_in(cx, performer);
    performer->paths.points = sn_paths_frame(&performer->paths, performer->skip);
    performer->paths.frame_count -= performer->skip;
    return gather_supports(cx, performer) && sn_detect_ground(cx, performer, options) ? performer
                                                                                      : NULL;
}

sn_performer *sn_performer_repose(sn_context *cx, const sn_performer *performer,
                                  const sn_capture *edited)
{
    sn_performer again = *performer;
    again.capture = edited;
    again.paths = sn_capture_paths(cx, edited, performer->space, performer->skip);
    return again.paths.points && gather_supports(cx, &again) ? SN_COPY(cx, sn_performer, &again, 1)
                                                             : NULL;
}

double sn_performer_heading(const sn_performer *performer, int frame)
{
    const int bones[] = {SN_HUMAN_UPPER_LEG, SN_HUMAN_UPPER_ARM};
    sn_vec3 rightward = {0};
    for (int i = 0; i < SN_COUNT(bones); i++) {
        const int right = sn_human_sided(bones[i], SN_BODY_RIGHT);
        if (performer->humanoid.joints[bones[i]] >= 0 && performer->humanoid.joints[right] >= 0) {
            const sn_vec3 across = sn_sub3(sn_performer_point(performer, frame, right),
                                           sn_performer_point(performer, frame, bones[i]));
            rightward = sn_add3(rightward, sn_normalize3(across));
        }
    }
    return sn_angle_of(sn_perpendicular(sn_horizontal(rightward)));
}

static void add_rounded(sn_figure *figures, const char *name, double value)
{
    sn_figure_number(figures, name, sn_round_significant(value, 6));
}

void sn_performer_describe(const sn_performer *performer, sn_figure *figures)
{
    const sn_capture *capture = performer->capture;
    sn_figure_number(figures, "frames", capture->frame_count);
    add_rounded(figures, "fps", performer->paths.rate);
    add_rounded(figures, "unit_m", performer->space.unit);
    sn_figure_text(figures, "up", sn_up_name(performer->space.up));
    sn_figure_number(figures, "skip", performer->skip);
    add_rounded(figures, "leg_m", performer->leg_length);
    add_rounded(figures, "ground_m", performer->ground);
    sn_figure_text(figures, "terrain", performer->floors[0] ? "uneven" : "flat");
    add_rounded(figures, "ankle_height_m", performer->soles[SN_HEEL]);
    add_rounded(figures, "toe_height_m", performer->soles[SN_TOE]);
    sn_figure_flag(figures, "in_place", sn_length(performer->travel) > 0);
    add_rounded(figures, "travel_mps", sn_length(performer->travel));
    add_rounded(figures, "slip", performer->slip);
    sn_figure *joints = sn_figure_group(figures, "joints");
    for (int bone = 0; bone < SN_HUMAN_BONE_COUNT; bone++) {
        if (performer->humanoid.joints[bone] >= 0) {
            sn_figure_text(joints, sn_human_name(bone),
                           capture->joints[performer->humanoid.joints[bone]].name);
        }
    }
}
