/* Gates on the feet: plants, slide, skating and penetration. */
#include "measure/capture/judging.h"
#include "measure/capture/series.h"
#include "rig/sides.h"

/* Metres, and metres a second. */
static const double SLIDE_P95_LIMIT = 0.015;
static const double SLIDE_MAX_LIMIT = 0.03;
static const double SKATE_LIMIT = 0.15;
static const double PENETRATION_LIMIT = 0.01;
/* Shares of the frames. */
static const double LEAST_COVERAGE = 0.2;
static const double STANDING_SHARE = 0.2;
/* Seconds. No stride is so long in the air this close to the ground. */
static const double SHORTEST_GLIDE = 0.25;

static const char BAKE[] = "lock the feet with walk-bake";

typedef struct feet {
    const sn_judging *judging;
    const sn_performer *clip;
    const sn_performer *basis; /* whose plants count: the source, or else the clip */
    sn_foot_plants footing[2];
    double *values; /* room for a heel and a toe of both feet in every frame */
} feet;

typedef struct spread {
    int count;
    double sum;
    sn_worst worst;
} spread;

static void note(const feet *self, spread *seen, double value, int frame, int side)
{
    self->values[seen->count++] = value;
    seen->sum += value;
    sn_worst_note(&seen->worst, value, frame, self->clip->legs[side].foot[SN_HEEL]);
}

static double mean_of(const spread *seen)
{
    return seen->count > 0 ? seen->sum / seen->count : NAN;
}

/* Returns the 95th percentile. What was never measured is null. */
static double describe(const feet *self, const spread *seen, const char *name)
{
    const double p95 = sn_series_quantile(self->values, seen->count, 0.95);
    sn_figure *group = sn_figure_group(self->judging->figures, name);
    sn_figure_number(group, "mean", mean_of(seen));
    sn_figure_number(group, "p95", p95);
    sn_figure_number(group, "max", seen->count > 0 ? seen->worst.value : NAN);
    return p95;
}

static void add_slides(const feet *self, const sn_plant_list *plants, int side, int point,
                       spread *seen)
{
    for (int i = 0; i < plants->count; i++) {
        const sn_plant plant = plants->items[i];
        const sn_vec2 anchor = sn_foot_place(self->clip, plant.first, side, point);
        for (int frame = plant.first; frame <= plant.last; frame++) {
            const sn_vec2 place = sn_foot_place(self->clip, frame, side, point);
            note(self, seen, sn_distance(place, anchor), frame, side);
        }
    }
}

/* A run has no strict plants, as its feet are never flat and still; its toes are judged. */
static void judge_slide(const feet *self)
{
    spread bridged = {0};
    for (int side = 0; side < 2; side++) {
        add_slides(self, &self->footing[side].bridged, side, SN_MID_FOOT, &bridged);
    }
    describe(self, &bridged, "bridged_slide_m");

    spread seen = {0};
    for (int side = 0; side < 2; side++) {
        add_slides(self, &self->footing[side].strict, side, SN_MID_FOOT, &seen);
    }
    double p95 = describe(self, &seen, "slide_m");
    if (seen.count == 0) {
        for (int side = 0; side < 2; side++) {
            const sn_plant_list *points = self->footing[side].points;
            const int point = points[SN_TOE].count > 0 ? SN_TOE : SN_HEEL;
            add_slides(self, &points[point], side, point, &seen);
        }
        p95 = describe(self, &seen, "toe_slide_m");
    }
    if (seen.count == 0 && self->judging->options->allow_no_plants) {
        return;
    }
    const char *fix =
        seen.count > 0
            ? BAKE
            : "no foot is ever planted; check --unit-m and --up, or give --allow-no-plants";
    sn_judge(self->judging, sn_gate_at_most("foot_slide_p95_m", p95, SLIDE_P95_LIMIT),
             seen.count > 0 ? seen.worst.index : -1, seen.count > 0 ? seen.worst.frame : -1, fix);
    sn_judge_worst(self->judging, "foot_slide_max_m", &seen.worst, SLIDE_MAX_LIMIT, fix);
}

static bool is_grounded(const feet *self, int frame, int side, int point)
{
    return sn_performer_clearance(self->basis, frame, side, point) < sn_plant_rule_strict().height;
}

/* The speed of the slowest joint that is on the ground, or infinity. */
static double slowest_grounded(const feet *self, int frame, int *side)
{
    double slowest = INFINITY;
    for (int i = 0; i < 4; i++) {
        const double speed = is_grounded(self, frame, i / 2, i % 2)
                                 ? sn_length(sn_foot_velocity(self->clip, frame, i / 2, i % 2))
                                 : INFINITY;
        *side = speed < slowest ? i / 2 : *side;
        slowest = sn_min(slowest, speed);
    }
    return slowest;
}

/* The first and last frames are left out, as their speed takes in some of the swing. */
static void add_stances(const feet *self, int side, spread *seen)
{
    const sn_plant_list *stances = &self->footing[side].stances;
    const int lag = sn_frames_in(sn_plant_rule_wide().window, self->clip->paths.rate);
    for (int i = 0; i < stances->count; i++) {
        const int last = (int)sn_max(stances->items[i].last - (lag >> 1), stances->items[i].first);
        for (int frame = (int)sn_min(stances->items[i].first + ((lag + 1) >> 1), last);
             frame <= last; frame++) {
            const double heel = sn_length(sn_foot_velocity(self->clip, frame, side, SN_HEEL));
            const double toe = sn_length(sn_foot_velocity(self->clip, frame, side, SN_TOE));
            note(self, seen, sn_min(heel, toe), frame, side);
        }
    }
}

/* A body that stays on the ground with no foot in a stance glides, too fast for any detector. */
static void add_glides(const feet *self, const bool *standing, spread *seen)
{
    const int count = self->clip->paths.frame_count;
    const int shortest = sn_frames_in(SHORTEST_GLIDE, self->clip->paths.rate);
    int side = 0;
    for (int first = 0, end = 0; first < count; first = end + 1) {
        for (end = first;
             end < count && !standing[end] && isfinite(slowest_grounded(self, end, &side));) {
            end++;
        }
        for (int frame = first; end - first >= shortest && frame < end; frame++) {
            const double speed = slowest_grounded(self, frame, &side);
            note(self, seen, speed, frame, side);
        }
    }
}

static bool judge_skating(sn_context *cx, const feet *self)
{
    spread grounded = {0};
    for (int frame = 0, side = 0; frame < self->clip->paths.frame_count; frame++) {
        const double speed = slowest_grounded(self, frame, &side);
        if (isfinite(speed)) {
            note(self, &grounded, speed, frame, side);
        }
    }
    describe(self, &grounded, "skate_mps");

    sn_plant_list either = {0};
    sn_plants_merge(cx, &self->footing[0].stances, &self->footing[1].stances, &either);
    const bool *standing = sn_plants_mask(cx, &either, self->clip->paths.frame_count);
    if (sn_failed(cx)) {
        return false;
    }
    spread seen = {0};
    add_stances(self, SN_BODY_LEFT, &seen);
    add_stances(self, SN_BODY_RIGHT, &seen);
    add_glides(self, standing, &seen);
    describe(self, &seen, "stance_skate_mps");
    if (either.count > 0 || !self->judging->options->allow_no_plants) {
        sn_judge(self->judging, sn_gate_at_most("foot_skate_mps", mean_of(&seen), SKATE_LIMIT),
                 seen.count > 0 ? seen.worst.index : -1, seen.count > 0 ? seen.worst.frame : -1,
                 BAKE);
    }
    return true;
}

/* Between plants, nothing says how high uneven ground is. */
static bool judge_penetration(sn_context *cx, const feet *self)
{
    sn_worst worst = {0};
    for (int side = 0; side < 2; side++) {
        const int count = self->clip->paths.frame_count;
        const bool *planted = sn_plants_mask(cx, &self->footing[side].stances, count);
        for (int frame = 0; planted && frame < count; frame++) {
            const bool is_known = planted[frame] || !self->clip->floors[side];
            const double depth = is_known ? -sn_sole_height(self->clip, frame, side) : 0;
            sn_worst_note(&worst, sn_max(depth, 0), frame, self->clip->legs[side].foot[SN_HEEL]);
        }
    }
    sn_figure_number(self->judging->figures, "penetration_max_m", worst.value);
    sn_judge_worst(self->judging, "penetration_max_m", &worst, PENETRATION_LIMIT,
                   "lift the foot with walk-bake, or give the floor's height with --ground");
    return !sn_failed(cx);
}

static void list_plants(const feet *self, sn_figure *foot, const char *name,
                        const sn_plant_list *plants)
{
    sn_figure *list = sn_figure_list(foot, name);
    for (int i = 0; i < plants->count; i++) {
        sn_figure *span = sn_figure_list(list, NULL);
        sn_figure_number(span, NULL, self->clip->skip + plants->items[i].first);
        sn_figure_number(span, NULL, self->clip->skip + plants->items[i].last);
    }
}

static void judge_plants(const feet *self, int side, double coverage)
{
    const sn_capture_metrics_options *options = self->judging->options;
    const sn_foot_plants *footing = &self->footing[side];
    const int ankle = self->clip->legs[side].foot[SN_HEEL];
    sn_figure *foot =
        sn_figure_group(sn_figure_group(self->judging->figures, "feet"), sn_side_word(side));
    sn_figure_number(foot, "coverage", coverage);
    list_plants(self, foot, "plants", &footing->strict);
    list_plants(self, foot, "stances", &footing->stances);

    int grounded = 0;
    for (int frame = 0; frame < self->clip->paths.frame_count; frame++) {
        grounded +=
            is_grounded(self, frame, side, SN_HEEL) || is_grounded(self, frame, side, SN_TOE);
    }
    const bool stands =
        !options->allow_no_plants && grounded >= STANDING_SHARE * self->clip->paths.frame_count;
    if (stands || options->state == SN_STATE_WALK || options->state == SN_STATE_RUN) {
        sn_judge(self->judging, sn_gate_at_least("plants_min_per_foot", footing->stances.count, 1),
                 ankle, -1, "the foot never rests; check --unit-m, or give --travel or --contacts");
    }
    if (options->state == SN_STATE_WALK) {
        sn_judge(self->judging, sn_gate_at_least("plant_coverage", coverage, LEAST_COVERAGE), ankle,
                 -1, BAKE);
    }
}

bool sn_judge_feet(sn_context *cx, const sn_judging *judging)
{
    SN_SCRATCH(scratch, cx);
    const sn_performer *clip = judging->performer;
    const sn_capture_metrics_options *options = judging->options;
    feet self = {.judging = judging,
                 .clip = clip,
                 .basis = options->source ? options->source : clip,
                 .values = SN_NEW(&scratch, double, 4 * clip->paths.frame_count)};
    sn_foot_plants own[2];
    if (!self.values || !sn_find_foot_plants(&scratch, clip, options->readings, own)) {
        return false;
    }
    self.footing[0] = own[0];
    self.footing[1] = own[1];
    const bool has_contacts = options->readings && options->readings->contacts[0];
    if (options->source && !has_contacts &&
        !sn_find_foot_plants(&scratch, self.basis, NULL, self.footing)) {
        return false;
    }
    judge_slide(&self);
    if (!judge_skating(&scratch, &self) || !judge_penetration(&scratch, &self)) {
        return false;
    }
    for (int side = 0; side < 2; side++) {
        judge_plants(&self, side, own[side].coverage);
    }
    return true;
}
