/* Seeded drivers that keep a figure alive: pulses, holds and cycles. */
#include <string.h>

#include "animate/act/turn.h"
#include "base/random.h"

/* Seconds over which a driver that starts late or ends early comes and goes. */
static const double EDGE = 0.4;

/* A driver's share of the performance. */
typedef struct run {
    sn_turn *turn;
    sn_samples *samples;
    double from, to; /* seconds */
    bool closes;     /* it must end as it began */
    sn_random random;
} run;

static double *control_dial(const run *self, const char *name)
{
    const sn_rig *rig = self->turn->show->rig;
    const int index = SN_FIND(rig->controls, rig->control_count, name);
    if (index < 0 || rig->controls[index].term_count > 0) {
        sn_turn_fail(self->turn, "%s has no control \"%s\"; %s", rig->file, name,
                     SN_HINT(rig->controls, rig->control_count, name).text);
        return NULL;
    }
    return sn_samples_dial(self->samples, name, true);
}

static int frame_after(const run *self, double time)
{
    return (int)sn_clamp(ceil(time * self->samples->rate - 1e-6), 0, self->samples->frame_count);
}

static void declare_step(const run *self, const char *control, double from, double to)
{
    sn_show *show = self->turn->show;
    const sn_intent intent = {
        .kind = SN_INTENT_STEP, .control = control, .from = from, .to = to, .optional = true};
    (void)SN_PUSH(show->cx, &show->intents, intent);
}

static bool random_pulse(run *self, const char *control)
{
    sn_turn *turn = self->turn;
    const double least = sn_ask_number(turn, "minInterval", 2, 0.05, 3600);
    const double spread = sn_ask_number(turn, "intervalSpread", 3, 0, 3600);
    const double attack = sn_ask_number(turn, "attack", 0.08, 0.001, 60);
    const double hold = sn_ask_number(turn, "hold", 0.06, 0, 60);
    const double release = sn_ask_number(turn, "release", 0.12, 0.001, 60);
    const double burst = sn_ask_number(turn, "burstChance", 0.12, 0, 1);
    const double top = sn_ask_number(turn, "to", 1, -1e6, 1e6);
    const double length = attack + hold + release;
    double *values = control_dial(self, control);
    /* The first comes soon enough for a short clip to have one. */
    double at = self->from + sn_random_between(&self->random, 0.25, 0.75) *
                                 sn_min(least, self->to - self->from - length);
    for (bool is_second = false; values && at >= self->from && at + length <= self->to;) {
        for (int i = frame_after(self, at); i < frame_after(self, at + length); i++) {
            const double time = i / self->samples->rate - at;
            const double pulse =
                top * sn_smoothstep(time / attack) * sn_smoothstep((length - time) / release);
            values[i] = fabs(pulse) > fabs(values[i]) ? pulse : values[i];
        }
        declare_step(self, control, at, at + length);
        is_second = sn_random_between(&self->random, 0, 1) < burst && !is_second;
        at += length + (is_second ? release : least + sn_random_between(&self->random, 0, spread));
    }
    return !sn_failed(turn->show->cx);
}

/* One dial of a hold: which of the two numbers of each jump it shows, and which half of it. */
typedef struct gaze_dial {
    const char *control;
    int channel;
    int half; /* +1 or -1; 0 for both */
} gaze_dial;

static double shown(const gaze_dial *dial, sn_vec2 at)
{
    const double value = dial->channel == 0 ? at.x : at.y;
    return dial->half == 0 ? value : sn_max(0, dial->half * value);
}

static bool hold_dial(run self, const gaze_dial *dial, double reach)
{
    sn_turn *turn = self.turn;
    const double least = sn_ask_number(turn, "minInterval", 0.9, 0.05, 3600);
    const double spread = sn_ask_number(turn, "intervalSpread", 1.8, 0, 3600);
    const double transition = sn_ask_number(turn, "transition", 0.1, 0.001, least);
    const double bias = sn_ask_number(turn, "centerBias", 0.5, 0, 1);
    double *values = control_dial(&self, dial->control);
    sn_vec2 held = {0, 0};
    double at = self.from +
                sn_random_between(&self.random, 0.3, 1) * sn_min(least, (self.to - self.from) / 3);
    while (values && at + transition <= self.to) {
        const double next = at + least + sn_random_between(&self.random, 0, spread);
        const bool is_last = next + transition > self.to;
        const bool centres = sn_random_between(&self.random, 0, 1) < bias && sn_length(held) > 0;
        sn_vec2 wanted = {sn_random_between(&self.random, -1, 1), 0};
        wanted.y = 0.6 * sn_random_between(&self.random, -1, 1);
        wanted = centres || (is_last && self.closes) ? (sn_vec2){0, 0} : wanted;
        for (int i = frame_after(&self, at);
             i < (is_last ? self.samples->frame_count : frame_after(&self, next)); i++) {
            const double done = sn_smoothstep((i / self.samples->rate - at) / transition);
            values[i] += reach * shown(dial, sn_lerp(held, wanted, done));
        }
        declare_step(&self, dial->control, at, at + transition);
        held = wanted;
        at = next;
    }
    return !sn_failed(turn->show->cx);
}

/* All four dials have one seed, so that they jump together. */
static bool wander(const run *self, double reach)
{
    static const gaze_dial GAZE[] = {
        {"lookLeft", 0, 1}, {"lookRight", 0, -1}, {"lookDown", 1, 1}, {"lookUp", 1, -1}};
    for (int i = 0; i < SN_COUNT(GAZE); i++) {
        if (!hold_dial(*self, &GAZE[i], reach)) {
            return false;
        }
    }
    return true;
}

static bool random_hold(run *self)
{
    sn_turn *turn = self->turn;
    const char *control = sn_ask_text(turn, "control", NULL);
    const double reach = sn_ask_number(turn, "to", control ? 1 : 0.5, -1e6, 1e6);
    if (!control) {
        return wander(self, reach);
    }
    const int channel = sn_ask_integer(turn, "channel", 0, 0, 1);
    const int half = sn_ask_word(turn, "half", "negative both positive", 1) - 1;
    return hold_dial(*self, &(gaze_dial){control, channel, half}, reach);
}

typedef enum waveform {
    SINE,
    TRIANGLE,
    SAW,
    SQUARE
} waveform;

/* From 0 up to 1 and back over a phase of 1. */
static double wave_at(waveform shape, double phase)
{
    switch (shape) {
    case SINE:
        return (1 - cos(2 * SN_PI * phase)) / 2;
    case TRIANGLE:
        return 1 - fabs(1 - 2 * phase);
    case SAW:
        return phase;
    case SQUARE:
        return phase >= 0.5;
    }
    return 0;
}

static bool cycle(run *self, const char *control)
{
    sn_turn *turn = self->turn;
    const waveform shape =
        (waveform)sn_ask_word(turn, "waveform", "sine triangle saw square", SINE);
    const double low = sn_ask_number(turn, "from", 0, -1e6, 1e6);
    const double high =
        sn_ask_number(turn, "to", strcmp(control, "breath") == 0 ? 0.6 : 1, -1e6, 1e6);
    const double length = self->to - self->from;
    double period = sn_ask_number(turn, "period", 3.5, 2 / self->samples->rate, 3600);
    period = self->closes ? length / sn_max(1, round(length / period)) : period;
    double *values = control_dial(self, control);
    const double end = (self->samples->frame_count - 1) / self->samples->rate;
    for (int i = frame_after(self, self->from); values && i < frame_after(self, self->to + 1e-4);
         i++) {
        const double time = i / self->samples->rate;
        const double cycles = (time - self->from) / period + 1e-9;
        const double eased_in = self->from > 0 ? sn_smoothstep((time - self->from) / EDGE) : 1;
        const double eased_out =
            self->to < end - 1e-6 ? sn_smoothstep((self->to - time) / EDGE) : 1;
        values[i] +=
            sn_mix(low, high, wave_at(shape, round((cycles - floor(cycles)) * 1e7) / 1e7)) *
            eased_in * eased_out;
    }
    const double between_jumps = shape == SAW ? period : period / 2;
    for (int k = 1; values && shape >= SAW && k * between_jumps <= length + 1e-6; k++) {
        const double at = self->from + k * between_jumps;
        declare_step(self, control, at - 1 / self->samples->rate, at);
    }
    if (values && period < 0.25) {
        sn_turn_intend(
            turn, (sn_intent){.kind = SN_INTENT_OSCILLATION, .control = control, .to = length});
    }
    return !sn_failed(turn->show->cx);
}

/* Whichever of blinks, glances, breath and trailing hair the rig has. */
static bool alive(run *self, bool loop)
{
    const sn_mannequin *mannequin = self->turn->show->mannequin;
    return (!sn_mannequin_has(mannequin, "blink") || random_pulse(self, "blink")) &&
           (!sn_mannequin_has(mannequin, "lookLeft") || wander(self, 0.22)) &&
           (!sn_mannequin_has(mannequin, "breath") || cycle(self, "breath")) &&
           sn_drive_hair(self->turn, self->samples, loop);
}

bool sn_drive(sn_turn *turn, sn_samples *samples, bool loop)
{
    const sn_preset_kind kind = turn->preset->kind;
    if (kind == SN_PRESET_FOLLOW_THROUGH) {
        return sn_drive_spring(turn, samples, loop);
    }
    const double end = (samples->frame_count - 1) / samples->rate;
    run self = {turn,        samples,
                turn->start, turn->is_open ? end : sn_min(turn->start + turn->duration, end),
                false,       {0}};
    self.closes = loop || self.to < end - 1e-6;
    if (kind != SN_PRESET_CYCLE) {
        self.random.state = (uint64_t)sn_ask_integer(turn, "seed", 1, 0, INT32_MAX);
    }
    if (self.to <= self.from) {
        return sn_turn_fail(
            turn, "%s starts at or after the end, %g s; start it sooner or give --duration",
            turn->preset->name, end);
    }
    switch (kind) {
    case SN_PRESET_RANDOM_PULSE:
        return random_pulse(&self, sn_ask_text(turn, "control", "blink"));
    case SN_PRESET_RANDOM_HOLD:
        return random_hold(&self);
    case SN_PRESET_CYCLE:
        return cycle(&self, sn_ask_text(turn, "control", "breath"));
    default:
        return alive(&self, loop);
    }
}
