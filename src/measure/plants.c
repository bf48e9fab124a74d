#include "measure/plants.h"

#include "base/integers.h"

/* Seconds by which a plant may reach back before the run that began it. */
static const double LONGEST_LEAD = 0.1;
static const double LEAST_CONTACT = 0.5;

typedef struct pending {
    sn_plant_verdict verdict;
    bool near; /* within the release limits */
} pending;

/* A frame is added, then judged once its speed is known, then visited once no later frame can
 * draw it into a plant. The three counts follow each other round a ring. */
struct sn_plant_detector {
    sn_plant_rule rule;
    double rate;
    int lag, shortest, lead, gap; /* frames */
    sn_plant_visitor visit;
    void *user;

    int ring_size; /* a power of two */
    pending *ring;
    int added, judged, visited;

    int run;          /* frames in a row within the limits */
    int last_planted; /* or -1 */
    bool was_planted; /* the frame visited last */
    sn_vec2 anchor;
};

sn_plant_rule sn_plant_rule_strict(void)
{
    return (sn_plant_rule){.height = 0.04,
                           .speed = 0.15,
                           .release_height = 0.04,
                           .release_speed = 0.15,
                           .shortest_frames = 3};
}

sn_plant_rule sn_plant_rule_bridged(void)
{
    sn_plant_rule rule = sn_plant_rule_strict();
    rule.gap = 0.1;
    rule.gap_distance = INFINITY;
    return rule;
}

sn_plant_rule sn_plant_rule_wide(void)
{
    return (sn_plant_rule){.height = 0.045,
                           .speed = 0.17,
                           .release_height = 0.06,
                           .release_speed = 0.22,
                           .body_share = 0.15,
                           .counts_rise = true,
                           .window = 1.0 / 30,
                           .shortest_frames = 2,
                           .shortest = 0.04,
                           .gap = 0.1,
                           .gap_distance = 0.06};
}

sn_plant_rule sn_plant_rule_shaky(void)
{
    sn_plant_rule rule = sn_plant_rule_wide();
    rule.speed = rule.release_speed;
    rule.window = 0.1;
    rule.shortest = 0.15; /* longer than the top of a jump */
    return rule;
}

sn_plant_rule sn_plant_rule_bearing(void)
{
    sn_plant_rule rule = sn_plant_rule_shaky();
    rule.speed = rule.release_speed = 0.4;
    return rule;
}

static int frames_in(double seconds, double rate, int least)
{
    return (int)sn_max(rint(seconds * rate), least);
}

sn_plant_detector *sn_plants_begin(sn_context *cx, sn_plant_rule rule, double rate,
                                   sn_plant_visitor visit, void *user)
{
    sn_plant_detector detector = {
        .rule = rule,
        .rate = rate,
        .lag = frames_in(rule.window, rate, 1),
        .shortest = frames_in(rule.shortest, rate, (int)sn_max(rule.shortest_frames, 1)),
        .lead = frames_in(LONGEST_LEAD, rate, 0),
        .gap = frames_in(rule.gap, rate, 0),
        .visit = visit,
        .user = user,
        .last_planted = -1,
    };
    const int held = 2 * detector.lag + detector.shortest + detector.lead + detector.gap + 3;
    for (detector.ring_size = 1; detector.ring_size < held;) {
        detector.ring_size *= 2;
    }
    detector.ring = SN_NEW(cx, pending, detector.ring_size);
    return detector.ring ? SN_COPY(cx, sn_plant_detector, &detector, 1) : NULL;
}

static pending *slot(const sn_plant_detector *self, int frame)
{
    return &self->ring[frame & (self->ring_size - 1)];
}

/* Over a window centred on the frame, and moved inward at the ends of the clip. */
static double speed_at(const sn_plant_detector *self, int frame)
{
    const int centred = frame + self->lag / 2;
    const int last = (int)sn_min(sn_max(centred, self->lag), self->added - 1);
    const int first = (int)sn_max(last - self->lag, 0);
    if (first == last) {
        return 0;
    }
    const sn_plant_sample *from = &slot(self, first)->verdict.sample;
    const sn_plant_sample *to = &slot(self, last)->verdict.sample;
    const sn_vec2 step = sn_sub(to->at, from->at);
    const double rise = self->rule.counts_rise ? to->height - from->height : 0;
    return sqrt(sn_dot(step, step) + rise * rise) * self->rate / (last - first);
}

static bool is_within(const sn_plant_detector *self, const sn_plant_verdict *verdict, double height,
                      double speed)
{
    const sn_plant_sample *sample = &verdict->sample;
    if (sample->has_contact) {
        return sample->contact >= LEAST_CONTACT;
    }
    return sample->height < height &&
           verdict->speed < speed + self->rule.body_share * sample->body_speed;
}

/* The first frame to mark for a run that starts at `first`: its lead, and any gap before that. */
static int reach_back(const sn_plant_detector *self, int first)
{
    const int earliest = (int)sn_max(first - self->lead, self->last_planted + 1);
    while (first > earliest && slot(self, first - 1)->near) {
        first--;
    }
    if (self->last_planted < 0 || first - self->last_planted - 1 > self->gap) {
        return first;
    }
    const double moved = sn_distance(slot(self, self->last_planted)->verdict.sample.at,
                                     slot(self, first)->verdict.sample.at);
    return moved <= self->rule.gap_distance ? self->last_planted + 1 : first;
}

static void judge_next(sn_plant_detector *self)
{
    const int frame = self->judged++;
    pending *next = slot(self, frame);
    const sn_plant_rule *rule = &self->rule;
    next->verdict.speed = speed_at(self, frame);
    next->near = is_within(self, &next->verdict, rule->release_height, rule->release_speed);
    self->run = is_within(self, &next->verdict, rule->height, rule->speed) ? self->run + 1 : 0;

    const bool goes_on = next->near && frame > 0 && self->last_planted == frame - 1;
    if (!goes_on && self->run < self->shortest) {
        return;
    }
    for (int i = goes_on ? frame : reach_back(self, frame - self->shortest + 1); i <= frame; i++) {
        slot(self, i)->verdict.planted = true;
    }
    self->last_planted = frame;
}

static void visit_next(sn_plant_detector *self)
{
    sn_plant_verdict *verdict = &slot(self, self->visited++)->verdict;
    verdict->begins = verdict->planted && !self->was_planted;
    if (verdict->begins) {
        self->anchor = verdict->sample.at;
    }
    verdict->slide = verdict->planted ? sn_distance(verdict->sample.at, self->anchor) : 0;
    self->was_planted = verdict->planted;
    self->visit(self->user, verdict);
}

void sn_plants_add(sn_plant_detector *detector, sn_plant_sample sample)
{
    const int frame = detector->added++;
    *slot(detector, frame) = (pending){.verdict = {.frame = frame, .sample = sample}};
    while (frame >= detector->lag && detector->judged + detector->lag / 2 <= frame) {
        judge_next(detector);
    }
    const int undecided = detector->shortest + detector->lead + detector->gap;
    while (detector->visited + undecided < detector->judged) {
        visit_next(detector);
    }
}

void sn_plants_finish(sn_plant_detector *detector)
{
    while (detector->judged < detector->added) {
        judge_next(detector);
    }
    while (detector->visited < detector->added) {
        visit_next(detector);
    }
}

/* Plants come by rising first frame; one that touches the last is made part of it. */
static bool append(sn_context *cx, sn_plant_list *plants, sn_plant plant)
{
    sn_plant *last = plants->count > 0 ? &plants->items[plants->count - 1] : NULL;
    if (last && plant.first <= last->last + 1) {
        last->last = sn_max_int(plant.last, last->last);
        return true;
    }
    return SN_PUSH(cx, plants, plant);
}

typedef struct collector {
    sn_context *cx;
    sn_plant_list *plants;
} collector;

static void collect(void *user, const sn_plant_verdict *verdict)
{
    const collector *into = user;
    if (verdict->planted) {
        append(into->cx, into->plants, (sn_plant){verdict->frame, verdict->frame});
    }
}

bool sn_plants_find(sn_context *cx, sn_plant_rule rule, double rate, const sn_plant_sample *samples,
                    int count, sn_plant_list *plants)
{
    SN_SCRATCH(scratch, cx);
    collector into = {cx, plants};
    sn_plant_detector *detector = sn_plants_begin(&scratch, rule, rate, collect, &into);
    if (!detector) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        sn_plants_add(detector, samples[i]);
    }
    sn_plants_finish(detector);
    return !sn_failed(cx);
}

bool sn_plants_merge(sn_context *cx, const sn_plant_list *a, const sn_plant_list *b,
                     sn_plant_list *merged)
{
    for (int i = 0, j = 0; i < a->count || j < b->count;) {
        const bool from_a =
            j == b->count || (i < a->count && a->items[i].first <= b->items[j].first);
        if (!append(cx, merged, from_a ? a->items[i++] : b->items[j++])) {
            return false;
        }
    }
    return true;
}

int sn_plants_frame_count(const sn_plant_list *plants)
{
    int count = 0;
    for (int i = 0; i < plants->count; i++) {
        count += plants->items[i].last - plants->items[i].first + 1;
    }
    return count;
}
