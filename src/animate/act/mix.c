/* Adding the turns up. Each starts and ends at rest, so one that is left while the next is taken
 * makes a crossfade. Only arms are shared out: a gesture takes one from a walk. */
#include <string.h>

#include "animate/act/turn.h"
#include "rig/play/envelope.h"

/* Seconds in which a hand closes on a prop or opens. */
static const double GRIP_TIME = 0.22;
/* Seconds over which an arm is taken from, and given back to, a motion beneath this one. */
static const double ARM_FADE = 0.3;

static const char *const SIDES[] = {"right", "left"}; /* as heldBy counts them, from 1 */

/* The side whose arm a control moves, or -1. */
static int arm_of(const char *control)
{
    for (int i = 0; i < SN_COUNT(SIDES); i++) {
        if (strncmp(control, SIDES[i], strlen(SIDES[i])) == 0 &&
            (strstr(control, "Arm") || strstr(control, "Hand"))) {
            return i;
        }
    }
    return -1;
}

static double *side_dial(const sn_samples *samples, int side, const char *suffix)
{
    return sn_samples_find(samples, sn_phrase_of("%s%s", SIDES[side], suffix).text);
}

static bool gives_way(const sn_turn *turn)
{
    return turn->preset->lane != SN_LANE_BODY && turn->preset->kind != SN_PRESET_REACH &&
           turn->preset->kind != SN_PRESET_SET;
}

static void add_turn(const sn_turn *turn, sn_samples *samples)
{
    const int first = (int)round(turn->start * samples->rate);
    const int last = turn->samples.frame_count - 1;
    for (int k = 0; k < turn->samples.dials.count; k++) {
        const sn_dial *dial = &turn->samples.dials.items[k];
        const int arm = arm_of(dial->name);
        if (gives_way(turn) && strchr(dial->name, '.')) {
            continue;
        }
        const double *taken =
            gives_way(turn) && arm >= 0 ? side_dial(samples, arm, SN_ARM_TAKEN) : NULL;
        double *sums = sn_samples_dial(samples, dial->name, true);
        const int end = dial->values[last] == 0 && first + last < samples->frame_count
                            ? first + last
                            : samples->frame_count;
        for (int i = first; sums && i < end; i++) {
            sums[i] += dial->values[i - first < last ? i - first : last] *
                       (taken ? sn_max(0, 1 - taken[i]) : 1);
        }
    }
}

/* The turns added each target times its weight. The target gets there early, while the arm is still
 * nearly all on its swings, and the arm then turns toward it in an arc. */
static void settle_targets(const sn_show *show, sn_samples *samples, int side)
{
    static const char *const TARGETS[] = {"HandX", "HandY", "HandToChin"};
    double *weights = side_dial(samples, side, SN_ARM_ON_TARGET);
    if (!weights || !side_dial(samples, side, SN_ARM_TAKEN) || !show->rig->anatomy) {
        return;
    }
    for (int k = 0; k < SN_COUNT(TARGETS); k++) {
        double *values = side_dial(samples, side, TARGETS[k]);
        for (int i = 0; values && i < samples->frame_count; i++) {
            values[i] *= weights[i] > 0 ? sn_smoothstep(sqrt(weights[i] / 0.6)) / weights[i] : 1;
        }
    }
}

static void hold_props(const sn_show *show, const sn_turn *turns, int count, sn_samples *samples)
{
    double *held_by = NULL;
    for (int k = 0; k < count; k++) {
        const sn_turn *turn = &turns[k];
        if (turn->preset->kind != SN_PRESET_REACH) {
            continue;
        }
        const int side = strcmp(turn->side, SIDES[0]) != 0;
        const bool starts_holding = !held_by && turn->preset->takes < 0;
        const sn_phrase grip = sn_turn_name(turn, "*HandGrip");
        double *closed = sn_mannequin_has(show->mannequin, grip.text)
                             ? sn_samples_dial(samples, grip.text, true)
                             : NULL;
        held_by = sn_samples_dial(samples, "heldBy", false);
        for (int i = 0; held_by && i < samples->frame_count; i++) {
            const double since = i / samples->rate - turn->start - turn->contact;
            if (since > -SN_SAME_TIME) {
                held_by[i] = turn->preset->takes > 0 ? side + 1 : 0;
            } else if (starts_holding) {
                held_by[i] = side + 1;
            }
            if (closed) {
                const double done =
                    sn_smoothstep(since / GRIP_TIME + (turn->preset->takes > 0 ? 0.8 : 0.2));
                closed[i] = sn_mix(starts_holding ? 1 : closed[i], turn->preset->takes > 0, done);
            }
        }
    }
}

/* A figure turns round by a cut, on the frame before it sets off. */
static void flip(sn_show *show, const sn_turn *turn, sn_samples *samples)
{
    double *facing = sn_samples_bone_dial(samples, "root", SN_PROPERTY_SCALE_X);
    for (int i = (int)round(turn->start * samples->rate); facing && i < samples->frame_count; i++) {
        facing[i] = -facing[i];
    }
    const sn_intent cut = {.kind = SN_INTENT_STEP,
                           .bone = "root",
                           .from = turn->start - 1 / samples->rate,
                           .to = turn->start};
    sn_intent slide = cut;
    slide.kind = SN_INTENT_SLIDE;
    (void)(turn->start == 0 ||
           (SN_PUSH(show->cx, &show->intents, cut) && SN_PUSH(show->cx, &show->intents, slide)));
}

bool sn_show_mix(sn_show *show, const sn_turn *turns, int count, sn_samples *samples)
{
    for (int i = 0; i < count; i++) {
        if (!gives_way(&turns[i])) {
            add_turn(&turns[i], samples);
        }
    }
    for (int i = 0; i < count; i++) {
        if (gives_way(&turns[i])) {
            add_turn(&turns[i], samples);
        }
        if (turns[i].flips) {
            flip(show, &turns[i], samples);
        }
    }
    for (int side = 0; side < SN_COUNT(SIDES); side++) {
        settle_targets(show, samples, side);
    }
    hold_props(show, turns, count, samples);
    return !sn_failed(show->cx);
}

/* The stretches in which a gesture has the arm. */
static sn_blending arm_spans(sn_context *cx, const sn_samples *samples, const double *taken)
{
    SN_LIST(sn_time_span) spans = {0};
    for (int i = 1; i < samples->frame_count; i++) {
        if (taken[i] > 0 && (i == 1 || taken[i - 1] <= 0)) {
            (void)SN_PUSH(cx, &spans,
                          (sn_time_span){(i - 1) / samples->rate, INFINITY, ARM_FADE, ARM_FADE});
        }
        if (taken[i] <= 0 && taken[i - 1] > 0 && spans.count > 0) {
            sn_time_span *span = &spans.items[spans.count - 1];
            span->to = i / samples->rate;
            span->fade_in = span->fade_out = sn_min(ARM_FADE, (span->to - span->from) / 2);
        }
    }
    return (sn_blending){.span_count = spans.count, .spans = spans.items};
}

static sn_track silencer(sn_context *cx, const char *control, sn_blending spans)
{

    return (sn_track){.name = sn_copy_text(cx, control),
                      .target = -1,
                      .property = SN_PROPERTY_CONTROL,
                      .value = sn_constant_channel(cx, 0),
                      .blending = spans};
}

static bool is_silent(const sn_track *track)
{
    const sn_curve *curve = &track->value.curve;
    return track->property == SN_PROPERTY_CONTROL &&
           (strstr(track->name, SN_ARM_TAKEN) || (curve->key_count == 1 && curve->values[0] == 0));
}

/* What a rig must have for the motion to mean anything: the limbs that act. */
static bool is_needed(const sn_samples *samples, const char *control)
{
    const int arm = arm_of(control);
    const bool acts = arm >= 0 && side_dial(samples, arm, SN_ARM_TAKEN) &&
                      !side_dial(samples, 1 - arm, SN_ARM_TAKEN);
    return (acts && (strstr(control, "UpperArmRaise") || strstr(control, "UpperArmOpen") ||
                     strstr(control, "HandIk"))) ||
           strstr(control, "FootX") || strstr(control, "FootY") || strcmp(control, "heldBy") == 0;
}

/* Everything adds to what lies beneath; and where a gesture has an arm, tracks that come first
 * bring what that arm was doing to rest. */
sn_motion *sn_show_bake(sn_context *cx, const sn_show *show, const sn_samples *samples, bool loop)
{
    static const char *const SWINGS[] = {"UpperArmSwing", "UpperArmRaise",   "UpperArmOpen",
                                         "LowerArmSwing", "HandSwing",       "HandIk",
                                         "HandFist",      "UpperArmShorten", "LowerArmShorten"};
    sn_motion *motion = sn_samples_bake(cx, samples);
    SN_LIST(sn_track) tracks = {0};
    for (int side = 0; motion && side < SN_COUNT(SIDES); side++) {
        const double *taken = side_dial(samples, side, SN_ARM_TAKEN);
        sn_blending spans = taken ? arm_spans(cx, samples, taken) : (sn_blending){0};
        spans.optional = true;
        for (int i = 0; spans.span_count > 0 && i < SN_COUNT(SWINGS); i++) {
            const sn_phrase name = sn_phrase_of("%s%s", SIDES[side], SWINGS[i]);
            (void)(!sn_mannequin_has(show->mannequin, name.text) ||
                   SN_PUSH(cx, &tracks, silencer(cx, name.text, spans)));
        }
    }
    for (int i = 0; motion && i < motion->track_count; i++) {
        sn_track track = motion->tracks[i];
        const bool is_choice = strcmp(track.name, "heldBy") == 0;
        const bool steps = is_choice || track.property == SN_PROPERTY_SCALE_X;
        track.blending =
            (sn_blending){.additive = !is_choice, .optional = !is_needed(samples, track.name)};
        track.value.curve.easings = SN_NEW(cx, sn_easing, track.value.curve.key_count);
        for (int k = 0; steps && track.value.curve.easings && k < track.value.curve.key_count;
             k++) {
            track.value.curve.easings[k].shape = SN_EASE_STEPPED;
        }
        (void)(is_silent(&track) || SN_PUSH(cx, &tracks, track));
    }
    if (!motion || sn_failed(cx)) {
        return NULL;
    }
    motion->file = sn_copy_text(cx, show->script->file);
    motion->loop = loop;
    motion->tracks = tracks.items;
    motion->track_count = tracks.count;
    motion->constraints.intents = SN_COPY(cx, sn_intent, show->intents.items, show->intents.count);
    motion->constraints.intent_count = show->intents.count;
    motion->cues = SN_COPY(cx, sn_cue, show->cues.items, show->cues.count);
    motion->cue_count = show->cues.count;
    motion->sources = show->script->sources;
    return sn_failed(cx) ? NULL : motion;
}
