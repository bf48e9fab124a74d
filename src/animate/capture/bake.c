/* The order of a bake: despike, hands, loop, feet, travel. */
#include "sinew/capture_bake.h"

#include "animate/capture/loop.h"
#include "animate/capture/planting.h"
#include "animate/capture/travel.h"
#include "measure/capture/judging.h"
#include "measure/capture/series.h"

static const double CONTACT_HEIGHT_LIMIT = 0.08; /* metres */

typedef struct bake {
    const sn_capture_bake_options *options;
    sn_capture_metrics_options gates;
    sn_report *report;
    sn_figure *figures;
    const sn_performer *before; /* the clip whose feet are locked */
    sn_planting planted;
} bake;

sn_capture_bake_options sn_capture_bake_options_defaults(void)
{
    return (sn_capture_bake_options){.gates = sn_capture_metrics_options_defaults(), .blend = 0.2};
}

static const sn_performer *tidy(sn_context *cx, const bake *self, const sn_performer *source)
{
    const sn_capture_bake_options *options = self->options;
    if (!options->despike && !options->hand_pose && !options->hand_model) {
        return source;
    }
    sn_capture *clip = sn_capture_cut(cx, source->capture, 0, source->capture->frame_count);
    const bool tidied =
        clip &&
        (!options->hand_pose || sn_capture_pose_hands(cx, clip, source, options->hand_pose)) &&
        (!options->hand_model || sn_capture_copy_hands(cx, clip, source, options->hand_model)) &&
        (!options->despike ||
         sn_capture_despike(cx, clip, source, self->gates.readings, self->gates.pops_min_move,
                            sn_figure_list(self->figures, "despiked")));
    return tidied ? sn_performer_repose(cx, source, clip) : NULL;
}

static bool judge_contacts(sn_context *cx, const bake *self, const sn_judging *judging)
{
    SN_SCRATCH(scratch, cx);
    double *heights = SN_NEW(&scratch, double, self->before->paths.frame_count);
    sn_worst worst = {0};
    for (int side = 0; heights && side < 2; side++) {
        const sn_plant_list *plants = &self->planted.footing[side].strict;
        for (int i = 0; i < plants->count; i++) {
            const int count = plants->items[i].last - plants->items[i].first + 1;
            for (int frame = 0; frame < count; frame++) {
                heights[frame] = sn_sole_height(self->before, plants->items[i].first + frame, side);
            }
            sn_worst_note(&worst, sn_series_quantile(heights, count, 0.5), plants->items[i].first,
                          self->before->legs[side].foot[SN_HEEL]);
        }
    }
    if (worst.seen) {
        sn_judge_worst(judging, "contact_height_m", &worst, CONTACT_HEIGHT_LIMIT,
                       "a contact is given for a foot in the air; check that left and right, and "
                       "the frames, match the clip's");
    }
    return heights != NULL;
}

/* The gates of the lock itself. `length` is that of the clip that is written. */
static bool judge_lock(sn_context *cx, const bake *self, int length)
{
    const sn_judging judging = {.performer = self->before, .report = self->report};
    const int stances =
        self->planted.footing[0].stances.count + self->planted.footing[1].stances.count;
    if (!self->gates.allow_no_plants) {
        sn_judge(
            &judging, sn_gate_at_least("plants_found", stances, 1), -1, -1,
            "no foot ever rests; check --unit-m and --up, or give --contacts or --allow-no-plants");
    }
    sn_worst reach = self->planted.legs.reach;
    reach.frame %= length;
    sn_judge_worst(&judging, "reach_m", &reach, SN_REACH_LIMIT,
                   "the foot slides farther than leg and hips can make up; trim these frames, or "
                   "say when it stands with --contacts");
    sn_figure_number(self->figures, "hips_moved_m", self->planted.legs.hips_moved);
    sn_figure_number(self->figures, "path_scale", self->planted.path_scale);
    const bool has_contacts = self->gates.readings && self->gates.readings->contacts[0];
    return !has_contacts || judge_contacts(cx, self, &judging);
}

static bool judge_result(sn_context *cx, const bake *self, const sn_performer *after,
                         const sn_performer *before)
{
    sn_capture_metrics_options gates = self->gates;
    gates.loop = gates.cycle = gates.in_place = false;
    gates.source = before;
    return sn_capture_measure(cx, after, &gates, self->report,
                              sn_figure_group(self->figures, "after"));
}

/* `loop_travel` is NULL unless the clip is a loop. */
static sn_capture *finish(sn_context *cx, const bake *self, sn_capture *clip,
                          const sn_performer *performer, const sn_vec2 *loop_travel)
{
    const sn_capture_metrics_options gates = {.cycle = loop_travel,
                                              .in_place = self->gates.in_place};
    if (gates.in_place) {
        sn_figure_number(self->figures, "travel_mps",
                         sn_remove_travel(cx, clip, performer, loop_travel));
    } else if (self->options->root_motion && !sn_add_root_motion(cx, clip, performer)) {
        return NULL;
    }
    if (!gates.cycle && !gates.in_place) {
        return clip;
    }
    const sn_judging judging = {.performer = sn_performer_repose(cx, performer, clip),
                                .options = &gates,
                                .report = self->report,
                                .figures = sn_figure_group(self->figures, "after")};
    return judging.performer && sn_judge_loop(cx, &judging) ? clip : NULL;
}

static sn_capture *bake_whole(sn_context *cx, bake *self)
{
    sn_capture *clip =
        sn_plant_feet(cx, self->before, self->gates.readings, self->options, &self->planted);
    const bool judged = clip && judge_lock(cx, self, self->before->paths.frame_count) &&
                        judge_result(cx, self, self->planted.legs.performer, self->before);
    return judged ? finish(cx, self, clip, self->planted.legs.performer, NULL) : NULL;
}

static sn_capture *bake_loop(sn_context *cx, bake *self, const sn_cycle *cut)
{
    sn_loop_run run;
    if (!sn_loop_close(cx, self->before, self->gates.readings, cut, &run)) {
        return NULL;
    }
    self->before = run.performer;
    self->gates.readings = &run.readings;
    const sn_capture *copies =
        sn_plant_feet(cx, self->before, &run.readings, self->options, &self->planted);
    if (!copies || !judge_lock(cx, self, cut->length)) {
        return NULL;
    }
    const sn_capture *unlocked = sn_loop_middle(cx, &run, run.performer->capture);
    const sn_performer *before = unlocked ? sn_loop_performer(cx, &run, unlocked) : NULL;
    run.travel = sn_scale(run.travel, self->planted.path_scale);
    run.readings.frame_count = cut->length;
    sn_capture *clip = sn_loop_middle(cx, &run, copies);
    const sn_performer *after = clip ? sn_loop_performer(cx, &run, clip) : NULL;
    if (!before || !after || !judge_result(cx, self, after, before)) {
        return NULL;
    }
    sn_figure_number(sn_figure_group(self->figures, "loop"), "travel_m", sn_length(run.travel));
    clip = finish(cx, self, clip, after, &run.travel);
    self->gates.readings = NULL;
    return clip;
}

sn_capture *sn_capture_bake(sn_context *cx, const sn_performer *source,
                            const sn_capture_bake_options *options, sn_report *report)
{
    bake self = {
        .options = options, .gates = options->gates, .report = report, .figures = report->measured};
    const sn_capture_metrics_options plain = {.state = SN_STATE_OTHER,
                                              .pops_min_move = options->gates.pops_min_move,
                                              .readings = options->gates.readings};
    if (!sn_capture_measure(cx, source, &plain, NULL, sn_figure_group(self.figures, "before")) ||
        !(self.before = tidy(cx, &self, source))) {
        return NULL;
    }
    if (options->gates.cycle) {
        const sn_cycle whole = sn_cycle_of_whole(cx, self.before);
        return sn_failed(cx) ? NULL : bake_loop(cx, &self, &whole);
    }
    sn_cycle cut = {0};
    if (options->gates.loop) {
        if (!sn_cycle_find(cx, self.before, (sn_motion_state)options->gates.state, true, &cut)) {
            return NULL;
        }
        sn_cycle_judge_period(&cut, self.before, report, self.figures);
    }
    return cut.period > 0 ? bake_loop(cx, &self, &cut) : bake_whole(cx, &self);
}
