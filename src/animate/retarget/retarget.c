#include "sinew/retarget.h"

#include <limits.h>
#include <string.h>

#include "animate/retarget/transfer.h"
#include "base/number.h"
#include "base/text.h"
#include "geometry/algebra.h"
#include "rig/sides.h"

enum {
    MOST_TRIES = 8 /* each keeps a tenth less of the legs' action */
};

static const double MOST_MISS = 1e-5; /* legs */

/* The angles from which a turned rig shows action that goes forward, and sideways. */
static const sn_range THREE_QUARTER_VIEWS = {25, 60};
static const sn_range SIDE_VIEWS = {45, 90};

sn_retarget_options sn_retarget_defaults(void)
{
    return (sn_retarget_options){
        .rate = 30, .view_angle = NAN, .heading = NAN, .cutoff = 6, .stride = 1, .last = INT_MAX};
}

static double choose_view(const sn_physique *physique, const sn_performance *take)
{
    if (physique->view_angle == 0) {
        return 0;
    }
    const sn_range views = physique->view_angle < 70 ? THREE_QUARTER_VIEWS : SIDE_VIEWS;
    const double sideways = sn_smooth_step(0.25, 0.75, sn_performance_sideways(take));
    return round(sn_mix(views.max, views.min, sideways));
}

static bool key_body(sn_transfer *self)
{
    const sn_physique *physique = self->physique;
    self->samples =
        (sn_samples){.cx = self->cx, .rate = self->take->rate, .frame_count = self->count};
    self->turns = SN_NEW(self->cx, double *, physique->mannequin->rig->bone_count);
    return self->turns && sn_transfer_trunk(self) &&
           (physique->carrier < 0 ||
            (sn_transfer_steps(self) && sn_transfer_legs(self) && sn_transfer_key_legs(self))) &&
           sn_transfer_arms(self) && sn_transfer_clear_face(self) && sn_transfer_depths(self) &&
           sn_transfer_targets(self);
}

/* How far the feet miss with this share of the legs' action. */
static double try_vigour(const sn_transfer *start, double vigour)
{
    SN_SCRATCH(scratch, start->cx);
    sn_transfer trial = *start;
    trial.cx = &scratch;
    trial.vigour = vigour;
    return key_body(&trial) ? sn_transfer_worst_miss(&trial).value : 0;
}

/* The most of the action that the legs can follow; all of it, if taking less does not help. */
static double find_vigour(const sn_transfer *start)
{
    for (int i = 1; i < MOST_TRIES; i++) {
        if (try_vigour(start, 1 - i / 10.0) <= MOST_MISS) {
            return 1 - i / 10.0;
        }
    }
    return 1;
}

static bool is_travel(const sn_transfer *self, const sn_dial *dial)
{
    if (dial->property == SN_PROPERTY_CONTROL) {
        return sn_word_index("travelX groundScroll", dial->name) >= 0;
    }
    const sn_mannequin *mannequin = self->physique->mannequin;
    const sn_bone *bone = &mannequin->rig->bones[sn_mannequin_bone(mannequin, dial->name)];
    return bone->parent < 0 && dial->property == SN_PROPERTY_X && !self->options->in_place &&
           !self->take->stays;
}

/* Keeps one copy of a loop, and spreads over it what little its ends still differ by. */
static void cut_loop(sn_transfer *self)
{
    const int period = self->take->period;
    self->samples.frame_count = period + 1;
    for (int k = 0; k < self->samples.dials.count; k++) {
        sn_dial *dial = &self->samples.dials.items[k];
        dial->values += self->take->kept;
        const double rise = dial->values[period] - dial->values[0];
        const double gap = dial->property == SN_PROPERTY_ROTATE ? sn_wrap_degrees(rise) : rise;
        for (int i = 0; i <= period && !is_travel(self, dial); i++) {
            dial->values[i] -= gap * i / period;
        }
    }
}

/* A loop that travels is back at its start each time that it is shown again. */
static bool declare_return(sn_transfer *self)
{
    const sn_rig *rig = self->physique->mannequin->rig;
    const double end = self->take->period / self->take->rate;
    if (self->physique->carrier < 0 || self->take->stays || self->options->in_place) {
        return true;
    }
    const sn_intent reset = {.kind = SN_INTENT_RESET,
                             .bone = rig->bones[sn_physique_root(self->physique)].name,
                             .from = end,
                             .to = end,
                             .optional = true};
    return SN_PUSH(self->cx, &self->intents, reset);
}

static sn_motion *bake(sn_context *cx, sn_transfer *self)
{
    const bool loops = self->take->period > 0;
    if (loops) {
        cut_loop(self);
        declare_return(self);
    }
    sn_motion *motion = sn_samples_bake(cx, &self->samples);
    if (!motion) {
        return NULL;
    }
    motion->loop = loops;
    for (int i = 0; i < motion->track_count; i++) {
        motion->tracks[i].accumulates = loops && is_travel(self, &self->samples.dials.items[i]);
        motion->tracks[i].blending.optional = true;
    }
    motion->constraints.intent_count = self->intents.count;
    motion->constraints.intents = SN_COPY(cx, sn_intent, self->intents.items, self->intents.count);
    return sn_failed(cx) ? NULL : motion;
}

static void add_figure(sn_figure *figures, const char *name, double value)
{
    sn_figure_number(figures, name, sn_round_significant(value, 5));
}

static void describe(const sn_transfer *self, sn_figure *figures)
{
    const sn_physique *physique = self->physique;
    const sn_performance *take = self->take;
    const int frames = take->period > 0 ? take->period : self->count - 1;
    add_figure(figures, "rigViewAngle", physique->view_angle);
    sn_figure_text(figures, "facing", sn_facing_word(physique->facing));
    add_figure(figures, "viewAngle", self->view_angle);
    add_figure(figures, "sidewaysShare", sn_performance_sideways(take));
    add_figure(figures, "headingRange", take->turned);
    add_figure(figures, "duration", frames / take->rate);
    add_figure(figures, "leg", physique->leg);
    add_figure(figures, "legAction", self->vigour);
    add_figure(figures, "distance", self->travel ? self->travel[take->kept + frames] : 0);
    add_figure(figures, "hipsLowered", self->most_sinking);
    sn_figure *plants = sn_figure_group(figures, "plants");
    for (int k = 0; physique->carrier >= 0 && k < physique->leg_count; k++) {
        const bool *stands = self->feet[k].stands + take->kept;
        int count = 0;
        for (int i = 0; i <= frames; i++) {
            count += stands[i] && (i == 0 || !stands[i - 1]);
        }
        const sn_physique_limb *leg = &physique->legs[k];
        sn_figure_number(plants, sn_phrase_of("%s%s", leg->side_name, leg->end_name).text, count);
    }
}

static void judge_feet(const sn_transfer *self, const sn_worst *miss, sn_report *report)
{
    sn_gate gate = sn_worst_gate("foot_reach", miss, MOST_MISS);
    gate.bone = self->physique->mannequin->rig->bones[miss->index].name;
    gate.fix = "widen the min and max of this leg's bones, free it of constraints that hold it, "
               "or shorten the steps with --stride";
    sn_report_add(report, &gate);
}

static void warn_of_limbs(sn_context *cx, const sn_transfer *self, const sn_performer *performer)
{
    const sn_physique *physique = self->physique;
    for (int i = 0; i < physique->arm_count; i++) {
        const char *side = physique->arms[i].side_name;
        if (!self->take->has_arm[physique->arms[i].side]) {
            sn_warn(cx, performer->capture->file, NULL,
                    "the clip has no %s arm, so the rig's stays at rest; if it has one, name it "
                    "with --joint %sUpperArm=JOINT",
                    side, side);
        }
    }
    if (self->vigour < 1) {
        sn_warn(cx, physique->mannequin->rig->file, NULL,
                "its legs can follow only %.0f %% of the clip's steps and crouches; widen the min "
                "and max of their bones for more",
                100 * self->vigour);
    }
}

static bool check_carrier(sn_context *cx, const sn_physique *physique)
{
    return physique->leg_count == 0 || physique->carrier >= 0 ||
           sn_fail(cx, physique->mannequin->rig->file, "bones",
                   "no bone carries both the legs and the body; hang them from one called hips");
}

sn_motion *sn_retarget(sn_context *cx, const sn_performer *performer, const sn_rig *rig,
                       const sn_retarget_options *options, sn_report *report)
{
    SN_SCRATCH(scratch, cx);
    sn_physique physique;
    if (!sn_physique_measure(&scratch, rig, options->facing, &physique) ||
        !check_carrier(cx, &physique)) {
        return NULL;
    }
    const sn_performance *take = sn_performance_of(&scratch, performer, options, report);
    if (!take) {
        return NULL;
    }
    const sn_transfer start = {
        .cx = &scratch,
        .options = options,
        .take = take,
        .physique = &physique,
        .count = take->count,
        .view_angle =
            isnan(options->view_angle) ? choose_view(&physique, take) : options->view_angle,
        .vigour = 1,
    };
    sn_transfer self = start;
    sn_worst miss = key_body(&self) ? sn_transfer_worst_miss(&self) : (sn_worst){0};
    if (miss.value > MOST_MISS) {
        self = start;
        self.vigour = find_vigour(&start);
        miss = key_body(&self) ? sn_transfer_worst_miss(&self) : miss;
    }
    if (sn_failed(cx)) {
        return NULL;
    }
    if (miss.seen) {
        judge_feet(&self, &miss, report);
    }
    warn_of_limbs(cx, &self, performer);
    describe(&self, sn_figure_group(report->measured, "retarget"));
    return bake(cx, &self);
}
