/* Chooses the radii and insets that the author left out.
 *
 * Two bones blended evenly over a band of length B fold art of half-width r at the angle a for
 * which B = 2 r tan(a / 2). So each joint gets a band from its width and its range, and cores that
 * then lie too close together, as an arm's beside a chest's, give way to each other. */
#include "base/memory.h"
#include "base/sorting.h"
#include "base/text.h"
#include "geometry/algebra.h"
#include "rig/joints.h"
#include "weights/survey.h"
#include "weights/zone.h"

enum {
    RADIUS_SAMPLES = 9,
    MOST_ROUNDS = 60
};

/* Half a band, in half-widths. Past the widest, a joint pinches before it folds. */
static const double band_margin = 1.3;
static const double narrowest_band = 0.8;
static const double widest_band = 1.3;
static const double fewest_band_edges = 1.5;

static const double deepest_inset = 0.48; /* a core keeps its bone's middle, and the vertex there */
static const double deepest_last_inset = 0.8; /* for a foot, most of which is under its leg */
static const double least_share = 0.04;       /* of its bone, for any core */
static const double shortest_share = 0.25;    /* of its bone, for a core between two joints */
static const double fewest_core_edges = 2;
static const double disc_share = 0.5;     /* one as wide as the art would leave no room to blend */
static const double slimmest_share = 0.3; /* of its radius, that a core keeps unless at a seam */
static const double yielding = 0.04;      /* the share of its size that a core gives in a round */

typedef struct choice {
    const sn_bone *bone;
    bool is_free;      /* all of it may be chosen */
    bool has_child;    /* among the part's bones */
    sn_vec2 scale;     /* from the bone's axes to the world */
    double half_width; /* of the art, in the world */
    double least_radius;
    int base;         /* the core that it hangs from, or -1 */
    double side_band; /* in the world: the blend wanted when it hangs from that core's side */
    double mitre;     /* along the bone, to the inside corner of a joint that is drawn bent */
    sn_zone zone;
    bool yields_head, yields_tail, yields_radius; /* in this round */
} choice;

/* A point of one core that is too near another. */
typedef struct intrusion {
    int point, core, rival;
} intrusion;

typedef struct chooser {
    const sn_solver *solver;
    choice *choices;
    SN_LIST(intrusion) intrusions;
} chooser;

/* The median depth of the core's axis, where that is on the art; 0 if it nowhere is. */
static double median_depth(const sn_survey *survey, int core, const sn_zone *zone)
{
    double depths[RADIUS_SAMPLES];
    int count = 0;
    for (int i = 0; i < RADIUS_SAMPLES; i++) {
        const sn_vec2 place = {sn_mix(zone->head, zone->tail, (i + 0.5) / RADIUS_SAMPLES), 0};
        depths[count] = sn_survey_depth(survey, core, place);
        count += depths[count] > 0;
    }
    return sn_median_of(depths, count);
}

/* Between insets that the author gave, a core stays inside the art. */
static double measure_radius(sn_survey *survey, int core, const choice *own)
{
    const double depth = median_depth(survey, core, &own->zone);
    if (own->zone.length == 0) {
        return disc_share * sn_max(depth, own->is_free ? sn_survey_girth(survey, core) / 2 : 0);
    }
    return depth > 0 && !own->is_free ? depth : sn_survey_half_width(survey, core);
}

static bool attach(const sn_solver *solver, int core, choice *own)
{
    if (!solver->options.attach) {
        return sn_fail(
            solver->cx, NULL, NULL,
            "bone \"%s\" does not lie on its art; move the bone, raise its handleRadius, "
            "take it out of the part's bones, or pass --attach",
            own->bone->name);
    }
    sn_warn(solver->cx, solver->rig->file, sn_phrase_of("part \"%s\"", solver->part->name).text,
            "bone \"%s\" does not lie on its art, and will move the art nearest to it",
            own->bone->name);
    if (solver->part->cores[core].radius > 0) {
        return true;
    }
    double least = INFINITY;
    for (int i = 0; i < solver->part->point_count; i++) {
        least = sn_min(least, sn_zone_distance(&own->zone, solver->part->points[i]));
    }
    own->zone.radius = least + SN_BLEND_EDGES * solver->graph.median_edge / own->scale.y;
    own->least_radius = own->zone.radius;
    return true;
}

static bool start_choice(const sn_solver *solver, sn_survey *survey, int core, choice *own)
{
    const sn_core *declared = &solver->part->cores[core];
    const sn_bone *bone = &solver->rig->bones[declared->bone];
    const int base = sn_joint_base(solver->rig, solver->part, declared->bone);
    solver->skin->radii[core] = declared->radius;
    *own = (choice){
        .bone = bone,
        .is_free = sn_core_is_measured(declared),
        .scale = {hypot(bone->setup.a, bone->setup.c), hypot(bone->setup.b, bone->setup.d)},
        .base = base < 0 ? -1 : sn_part_core_of(solver->part, base),
        .zone = sn_zone_of(solver, core)};
    sn_zone *zone = &own->zone;
    if (declared->radius == 0) {
        zone->radius = measure_radius(survey, core, own);
    }
    own->least_radius = slimmest_share * zone->radius;
    own->half_width = zone->radius * own->scale.y / (bone->length == 0 ? disc_share : 1);
    const bool is_lost = solver->skin->method == SN_WEIGHTS_HARMONIC &&
                         (declared->radius > 0 || zone->radius == 0) &&
                         !sn_survey_touches(survey, core, zone->head, zone->tail, zone->radius);
    if (is_lost && !attach(solver, core, own)) {
        return false;
    }
    if (zone->radius == 0) {
        zone->radius = solver->graph.median_edge / own->scale.y;
    }
    if (own->is_free) {
        zone->head = 0;
        zone->tail = zone->length;
    }
    return true;
}

static double deepest_head(const choice *own)
{
    const double usual = deepest_inset * own->zone.length;
    const double last = sn_min(usual + own->mitre, deepest_last_inset * own->zone.length);
    return sn_min(own->has_child ? usual : last, own->zone.tail - least_share * own->zone.length);
}

static double shortest_tail(const choice *own)
{
    return sn_max((1 - deepest_inset) * own->zone.length,
                  own->zone.head + least_share * own->zone.length);
}

static void raise_head(choice *own, double head)
{
    if (own->is_free) {
        own->zone.head = sn_clamp(head, own->zone.head, deepest_head(own));
    }
}

static void lower_tail(choice *own, double tail)
{
    if (own->is_free) {
        own->zone.tail = sn_clamp(tail, shortest_tail(own), own->zone.tail);
    }
}

static double disc_radius(const choice *own)
{
    return own->zone.length == 0 ? own->zone.radius * own->scale.y : 0;
}

/* On the inside of a joint that is drawn bent, the two cores meet this many half-widths sooner. */
static double mitre_of(const choice *child, const choice *base)
{
    if (child->zone.length == 0 || base->zone.length == 0) {
        return 0;
    }
    const sn_affine own = sn_compose(base->zone.to_bone, child->bone->setup);
    const double bend = fabs(sn_turn_between((sn_vec2){1, 0}, (sn_vec2){own.a, own.c}));
    return tan(sn_min(bend, SN_PI - bend) / 2);
}

static void open_joint(const chooser *self, choice *child)
{
    choice *base = &self->choices[child->base];
    const double width = sn_min((child->half_width + base->half_width) / 2,
                                1.5 * sn_min(child->half_width, base->half_width));
    const sn_range range = sn_joint_range(child->bone);
    const double most = sn_radians(sn_max(fabs(range.min), fabs(range.max)));
    const double half_band =
        sn_max(width * sn_clamp(band_margin * tan(most / 2), narrowest_band, widest_band),
               fewest_band_edges * self->solver->graph.median_edge);
    child->mitre = width * mitre_of(child, base) / child->scale.x;
    const double room = half_band + child->mitre * child->scale.x;
    const sn_vec2 pivot = sn_apply(base->zone.to_bone, sn_origin(child->bone->setup));
    const double in_disc = sn_max(disc_radius(base) - sn_length(pivot) * base->scale.x, 0);
    raise_head(child, (room + in_disc) / child->scale.x);
    if (fabs(pivot.y) * base->scale.y > base->half_width / 2) {
        child->side_band = 1.5 * half_band;
        return;
    }
    const double lack = sn_clamp(room - child->zone.head * child->scale.x, 0, room / 2);
    const double clearance = (room + lack + disc_radius(child)) / base->scale.x;
    if (pivot.x >= base->zone.length / 2) {
        lower_tail(base, pivot.x - clearance);
    } else {
        raise_head(base, pivot.x + clearance);
    }
}

/* A core that is too short lets weight through from one joint to the next, and looks like rubber.
 */
static double spare_length(const chooser *self, const choice *own)
{
    const double edge = self->solver->graph.median_edge / own->scale.x;
    const double least = sn_max(shortest_share * own->zone.length, fewest_core_edges * edge);
    return own->zone.tail - own->zone.head - least;
}

static void keep_length(const chooser *self, choice *own)
{
    const double lack = sn_max(-spare_length(self, own), 0);
    if (own->is_free && own->zone.head > 0 && own->zone.tail < own->zone.length) {
        own->zone.head = sn_max(own->zone.head - lack / 2, 0);
        own->zone.tail = sn_min(own->zone.tail + lack / 2, own->zone.length);
    }
}

/* A little over what the lint asks for. */
static double seam_gap(const sn_solver *solver)
{
    return 1.02 *
           sn_max(SN_BLEND_EDGES * solver->graph.median_edge, solver->part->lint.min_transition);
}

static double wanted_gap(const chooser *self, int first, int second)
{
    const choice *a = &self->choices[first];
    const choice *b = &self->choices[second];
    const double band =
        sn_max(a->base == second ? a->side_band : 0, b->base == first ? b->side_band : 0);
    const double beside = 0.75 * sn_min(a->half_width, b->half_width);
    return sn_max(seam_gap(self->solver), sn_max(band, beside));
}

static double gap_at(const chooser *self, intrusion found)
{
    const choice *rival = &self->choices[found.rival];
    return sn_zone_distance(&rival->zone, self->solver->part->points[found.point]) *
           sn_min(rival->scale.x, rival->scale.y);
}

static bool is_too_near(const chooser *self, intrusion found)
{
    return gap_at(self, found) < wanted_gap(self, found.core, found.rival);
}

static bool find_intrusions(chooser *self, int core)
{
    const sn_part *part = self->solver->part;
    for (int point = 0; point < part->point_count; point++) {
        if (!sn_zone_holds(&self->choices[core].zone, part->points[point])) {
            continue;
        }
        for (int rival = 0; rival < part->core_count; rival++) {
            const intrusion found = {point, core, rival};
            if (rival != core && is_too_near(self, found) &&
                !SN_PUSH(self->solver->cx, &self->intrusions, found)) {
                return false;
            }
        }
    }
    return true;
}

/* A core gives way on the side that faces its rival: at an end or, else, all along. */
static void ask_to_yield(const chooser *self, intrusion found)
{
    choice *own = &self->choices[found.core];
    const choice *rival = &self->choices[found.rival];
    const sn_zone *zone = &own->zone;
    const sn_vec2 place = self->solver->part->points[found.point];
    const double along =
        sn_clamp(sn_apply(rival->zone.to_bone, place).x, rival->zone.head, rival->zone.tail);
    const sn_vec2 nearest = sn_apply(rival->bone->setup, (sn_vec2){along, 0});
    const sn_vec2 target = sn_apply(zone->to_bone, nearest);
    const double beyond = sn_max(zone->head - target.x, target.x - zone->tail);
    const bool is_at_end = zone->length > 0 && beyond > fabs(target.y) - zone->radius;
    const bool is_at_head = target.x < (zone->head + zone->tail) / 2;
    const double slack =
        is_at_head ? deepest_head(own) - zone->head : zone->tail - shortest_tail(own);
    const bool is_seam = gap_at(self, found) < seam_gap(self->solver);
    if (is_at_end && slack > SN_RIM_TOLERANCE && (is_seam || spare_length(self, own) > 0)) {
        *(is_at_head ? &own->yields_head : &own->yields_tail) = true;
    } else if (is_seam) {
        own->yields_radius = true;
    } else {
        own->yields_radius |= !is_at_end && zone->radius > own->least_radius;
    }
}

static bool yield(const chooser *self, choice *own)
{
    const double edge = self->solver->graph.median_edge;
    const double step = yielding * own->zone.length;
    const bool yields = own->yields_head || own->yields_tail || own->yields_radius;
    raise_head(own, own->zone.head + (own->yields_head ? step : 0));
    lower_tail(own, own->zone.tail - (own->yields_tail ? step : 0));
    if (own->yields_radius) {
        own->zone.radius -=
            sn_clamp(edge / own->scale.y / 4, yielding * own->zone.radius, own->zone.radius / 4);
    }
    own->yields_head = own->yields_tail = own->yields_radius = false;
    return yields;
}

/* Cores only shrink, so no new intrusion can arise. */
static void separate(chooser *self)
{
    const sn_part *part = self->solver->part;
    bool moved = true;
    for (int round = 0; moved && round < MOST_ROUNDS; round++) {
        int left = 0;
        for (int i = 0; i < self->intrusions.count; i++) {
            const intrusion found = self->intrusions.items[i];
            if (sn_zone_holds(&self->choices[found.core].zone, part->points[found.point]) &&
                is_too_near(self, found)) {
                self->intrusions.items[left++] = found;
                ask_to_yield(self, found);
            }
        }
        self->intrusions.count = left;
        moved = false;
        for (int core = 0; core < part->core_count; core++) {
            moved |= yield(self, &self->choices[core]);
        }
    }
}

/* Short numbers, which give the same core again when a user pastes them in. */
static void record(const sn_solver *solver, int core, const choice *own)
{
    const sn_zone *zone = &own->zone;
    if (solver->part->cores[core].radius == 0 && zone->radius > 0) {
        const double steps = pow(10, sn_clamp(2 - floor(log10(zone->radius)), 0, 15));
        solver->skin->radii[core] = floor(zone->radius * steps) / steps;
    }
    if (own->is_free) {
        const double to_share = zone->length > 0 ? 1000 / zone->length : 0;
        solver->skin->insets[core] =
            (sn_insets){ceil(zone->head * to_share - 1e-6) / 1000 + 0.0,
                        ceil((zone->length - zone->tail) * to_share - 1e-6) / 1000 + 0.0};
    }
}

bool sn_choose_cores(const sn_solver *solver)
{
    const int count = solver->part->core_count;
    chooser self = {.solver = solver, .choices = SN_NEW(solver->cx, choice, count)};
    sn_survey *survey = sn_survey_create(solver);
    bool sound = self.choices && survey;
    for (int core = 0; sound && core < count; core++) {
        sound = start_choice(solver, survey, core, &self.choices[core]);
    }
    for (int core = 0; sound && core < count; core++) {
        if (self.choices[core].base >= 0) {
            self.choices[self.choices[core].base].has_child = true;
        }
    }
    for (int core = 0; sound && core < count; core++) {
        if (self.choices[core].base >= 0) {
            open_joint(&self, &self.choices[core]);
        }
    }
    for (int core = 0; sound && core < count; core++) {
        keep_length(&self, &self.choices[core]);
    }
    for (int core = 0; sound && core < count; core++) {
        sound = !self.choices[core].is_free || find_intrusions(&self, core);
    }
    if (!sound) {
        return false;
    }
    separate(&self);
    for (int core = 0; core < count; core++) {
        record(solver, core, &self.choices[core]);
    }
    return true;
}
