/* Chooses drawings. Every tick wants one drawing, more or less urgently. The cues are the sequence
 * that disappoints least, given a price for each change and a shortest hold:
 *
 *     best[t][m] = min(best[t-1][m] + cost(t, m),
 *                      min over k != m of best[t-hold][k] + change + cost(t-hold+1..t, m)) */
#include "animate/speech/beats.h"

static const double TICK_RATE = 100;       /* Rhubarb's times have two decimals */
static const double CHANGE_PRICE = 0.012;  /* in need x distance x seconds */
static const double SHORTEST_GLIDE = 0.11; /* a shorter vowel shows only its first mouth */
static const double GLIDE_SHARE = 0.6;     /* of the vowel, before its second mouth */
static const double SHORTEST_L = 0.09;     /* a shorter l hardly shows the tongue */
static const double SHORTEST_WIDE = 0.08;  /* the jaw cannot drop fully in less */
static const double CLOSURE_PRICE = 1;     /* of a closure's frame left open */
static const double SILENCE_NEED = 100;

enum {
    HELD = 0xFF /* in place of the mouth before */
};

typedef struct chooser {
    double rate; /* ticks a second */
    int tick_count, hold;
    sn_mouth_set mouths;
    sn_mouth nearest[SN_MOUTH_COUNT];
    float (*costs)[SN_MOUTH_COUNT];
} chooser;

static void want(const chooser *self, double start, double end, sn_mouth mouth, double need)
{
    const double first = sn_max(floor(start * self->rate), 0);
    const double last = sn_min(ceil(end * self->rate), self->tick_count) - 1;
    for (int tick = (int)sn_min(first, self->tick_count); tick <= last; tick++) {
        const double overlap =
            sn_min(end, (tick + 1) / self->rate) - sn_max(start, tick / self->rate);
        for (int shown = 0; shown < SN_MOUTH_COUNT; shown++) {
            const double distance = sn_mouth_distance(self->nearest[mouth], (sn_mouth)shown);
            self->costs[tick][shown] += (float)(need * overlap * distance);
        }
    }
}

/* Whatever else gives way, one frame of a closure is shut. */
static void want_shut_frame(const chooser *self, const sn_phone_span *closure, double rate)
{
    const double first = sn_first_frame(sn_max(closure->start, 0), rate);
    const double last = sn_last_frame(closure->end, rate);
    const double tick = sn_last_frame(floor((first + last) / 2) / rate, self->rate);
    if (first > last || tick >= self->tick_count) {
        return;
    }
    for (int shown = 0; shown < SN_MOUTH_COUNT; shown++) {
        const bool is_shut = shown == (int)self->nearest[SN_MOUTH_A];
        self->costs[(int)tick][shown] += is_shut ? 0 : (float)CLOSURE_PRICE;
    }
}

static void want_sound(const chooser *self, const sn_phone_facts *facts, const sn_phone_span *sound,
                       double gain)
{
    const double length = sound->end - sound->start;
    const sn_phone_look *look = &facts->looks[0];
    sn_mouth mouth = look->mouth;
    if (mouth == SN_MOUTH_H && length < SHORTEST_L) {
        mouth = SN_MOUTH_B;
    } else if (mouth == SN_MOUTH_D && (length < SHORTEST_WIDE || gain < 0.7)) {
        mouth = SN_MOUTH_C;
    }
    const bool glides = facts->look_count > 1 && length >= SHORTEST_GLIDE;
    const double turn = glides ? sound->start + GLIDE_SHARE * length : sound->end;
    want(self, sound->start, turn, mouth, look->need);
    if (glides) {
        want(self, turn, sound->end, look[1].mouth, look[1].need);
    }
}

static void gather_wishes(const chooser *self, const sn_speech *speech, const sn_beats *beats,
                          const sn_lipsync_options *options)
{
    const sn_mouth_cues *given = &speech->cues;
    for (int i = 0; i < given->count; i++) {
        const sn_mouth_cue *cue = &given->items[i];
        const double end = i + 1 < given->count ? cue[1].start : INFINITY;
        const double need = beats->facts[sn_mouth_phone(cue->mouth)].looks[0].need;
        want(self, cue->start - options->start, end - options->start, cue->mouth, 100 * need);
    }
    for (int i = 0; i < beats->sounds.count; i++) {
        const sn_phone_span *sound = &beats->sounds.items[i];
        if (given->count == 0) {
            want_sound(self, &beats->facts[sound->phone], sound, options->gain);
        }
        if (given->count == 0 && sound->phone == SN_PHONE_REST) {
            want(self, sound->start + SN_SETTLING_TIME,
                 sound->end - SN_OPENING_TIME + 1 / self->rate, SN_MOUTH_X, SILENCE_NEED);
        }
        if (sn_phone_is_closure(sound->phone) && (given->count == 0 || options->on_frames)) {
            want_shut_frame(self, sound, options->rate);
        }
    }
}

static int cheapest(const double totals[SN_MOUTH_COUNT], int except)
{
    int best = except == 0 ? 1 : 0;
    for (int i = best + 1; i < SN_MOUTH_COUNT; i++) {
        best = i != except && totals[i] < totals[best] ? i : best;
    }
    return best;
}

/* Fills in, for each tick and mouth, the mouth before its last change or HELD. Returns the best
 * last mouth. `totals` has a row for each of the last hold + 1 ticks. */
static int search(const chooser *self, double (*totals)[SN_MOUTH_COUNT],
                  uint8_t (*before)[SN_MOUTH_COUNT])
{
    const int rows = self->hold + 1;
    double window[SN_MOUTH_COUNT] = {0}; /* the cost of the last `hold` ticks */
    for (int tick = 0; tick < self->tick_count; tick++) {
        const double *previous = totals[(tick + rows - 1) % rows];
        const double *held_from = totals[(tick + 1) % rows];
        for (int mouth = 0; mouth < SN_MOUTH_COUNT; mouth++) {
            window[mouth] += self->costs[tick][mouth];
            window[mouth] -= tick >= self->hold ? self->costs[tick - self->hold][mouth] : 0;
            const int other = cheapest(held_from, mouth);
            const double stay = previous[mouth] + self->costs[tick][mouth];
            const double change = held_from[other] + CHANGE_PRICE + window[mouth];
            const bool changes = tick >= self->hold && change < stay;
            before[tick][mouth] = changes ? (uint8_t)other : HELD;
            const double total = changes ? change : stay;
            totals[tick % rows][mouth] = self->mouths >> mouth & 1 ? total : INFINITY;
        }
    }
    return cheapest(totals[(self->tick_count - 1) % rows], -1);
}

static bool trace_back(sn_context *cx, const chooser *self, uint8_t (*before)[SN_MOUTH_COUNT],
                       int mouth, sn_mouth_cues *cues)
{
    SN_LIST(sn_mouth_cue) found = {0};
    for (int tick = self->tick_count - 1; tick >= 0; tick--) {
        const int earlier = before[tick][mouth];
        if (earlier != HELD) {
            tick -= self->hold - 1;
            (void)SN_PUSH(cx, &found, (sn_mouth_cue){tick / self->rate, (sn_mouth)mouth});
            mouth = earlier;
        }
    }
    if (!SN_PUSH(cx, &found, (sn_mouth_cue){0, (sn_mouth)mouth}) || sn_failed(cx)) {
        return false;
    }
    for (int i = 0, j = found.count - 1; i < j; i++, j--) {
        const sn_mouth_cue cue = found.items[i];
        found.items[i] = found.items[j];
        found.items[j] = cue;
    }
    cues->items = found.items;
    cues->count = found.count;
    return true;
}

sn_mouth_cues sn_lipsync_cues(sn_context *cx, const sn_speech *speech,
                              const sn_lipsync_options *options)
{
    SN_SCRATCH(scratch, cx);
    sn_beats beats;
    if (!sn_beats_plan(&scratch, speech, options, &beats)) {
        return (sn_mouth_cues){0};
    }
    chooser self = {.rate = options->on_frames ? options->rate : TICK_RATE,
                    .mouths = options->mouths ? options->mouths : SN_RHUBARB_MOUTHS};
    /* Frames are shown from 0 to the end, both included; ticks only up to it. */
    const double ticks = options->on_frames ? sn_first_frame(beats.duration, self.rate) + 1
                                            : sn_last_frame(beats.duration, self.rate);
    self.tick_count = (int)sn_max(ticks, 1);
    const double hold = options->on_frames ? sn_last_frame(options->min_hold, self.rate)
                                           : sn_first_frame(options->min_hold, self.rate);
    self.hold = (int)sn_clamp(hold, 1, self.tick_count);
    for (int i = 0; i < SN_MOUTH_COUNT; i++) {
        self.nearest[i] = sn_mouth_nearest((sn_mouth)i, self.mouths);
    }
    self.costs = sn_alloc(&scratch, (size_t)self.tick_count, sizeof *self.costs);
    uint8_t(*before)[SN_MOUTH_COUNT] = sn_alloc(&scratch, (size_t)self.tick_count, sizeof *before);
    double(*totals)[SN_MOUTH_COUNT] = sn_alloc(&scratch, (size_t)self.hold + 1, sizeof *totals);
    sn_mouth_cues cues = {.duration = beats.duration};
    if (self.costs && before && totals) {
        gather_wishes(&self, speech, &beats, options);
        trace_back(cx, &self, before, search(&self, totals, before), &cues);
    }
    return cues;
}
