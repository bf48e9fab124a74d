/* A talking motion for any rig: its tracks, intents and list of closures. */
#include "animate/speech/keys.h"

/* Seconds in which speech takes the opening over from a mood, and gives it back. */
static const double TAKING_OVER = 0.12;
static const double GIVING_BACK = 0.2;

static const char *const BROW_CONTROLS[] = {"browInnerUp", "browOuterUpLeft", "browOuterUpRight"};

typedef struct talk {
    sn_context *cx, *scratch;
    const sn_lipsync_options *options;
    sn_beats beats;
    sn_motion *motion;
    SN_LIST(sn_track) tracks;
    SN_LIST(sn_intent) intents;
} talk;

static void add_track(talk *self, const char *control, sn_curve curve, bool additive)
{
    const sn_track track = {.name = control,
                            .target = -1,
                            .property = SN_PROPERTY_CONTROL,
                            .value = {.curve = curve, .by = -1},
                            .blending = {.additive = additive, .optional = true}};
    (void)SN_PUSH(self->cx, &self->tracks, track);
}

static void add_keyed(talk *self, const char *control, const sn_talk_keys *keys, int weight,
                      bool additive)
{
    sn_curve curve;
    if (sn_talk_curve(self->cx, keys, weight, self->motion->duration, &curve)) {
        add_track(self, control, curve, additive);
    }
}

/* Speech shakes the mouth; and where a frame is as long as a syllable, it makes it jump. */
static void allow_speech(talk *self, const char *control)
{
    const sn_sound_list *sounds = &self->beats.sounds;
    sn_intent intent = {
        .kind = SN_INTENT_OSCILLATION,
        .control = control,
        .from = sn_max(floor((sounds->items[0].end - 2 * TAKING_OVER) * 10) / 10, 0),
        .to = ceil((sounds->items[sounds->count - 1].start + 2 * GIVING_BACK) * 10) / 10};
    if (sounds->count > 1 && intent.from <= self->motion->duration && intent.to >= 0) {
        intent.to = sn_min(intent.to, self->motion->duration);
        (void)SN_PUSH(self->cx, &self->intents, intent);
        intent.kind = SN_INTENT_STEP;
        (void)SN_PUSH(self->cx, &self->intents, intent);
    }
}

static void add_visemes(talk *self)
{
    sn_talk_keys keys = {0};
    sn_talk_visemes(self->scratch, &self->beats, self->options->gain, &keys);
    for (int i = 0; i < SN_VISEME_COUNT; i++) {
        add_keyed(self, SN_VISEME_NAMES[i], &keys, i, false);
        allow_speech(self, SN_VISEME_NAMES[i]);
    }
}

static void add_speech(talk *self)
{
    const sn_sound_list *sounds = &self->beats.sounds;
    sn_talk_keys keys = {0};
    if (sounds->count > 1) {
        const double first = sounds->items[0].end - SN_OPENING_TIME;
        const double last = sounds->items[sounds->count - 1].start;
        const double end = last < self->beats.duration ? self->motion->duration : INFINITY;
        const double released = sn_min(last + SN_SETTLING_TIME + GIVING_BACK, end);
        sn_talk_add_number(self->scratch, &keys, first - TAKING_OVER, 0);
        sn_talk_add_number(self->scratch, &keys, first, 1);
        sn_talk_add_number(self->scratch, &keys, sn_max(released - GIVING_BACK, last), 1);
        sn_talk_add_number(self->scratch, &keys, sn_max(released, last + 0.002), 0);
    }
    add_keyed(self, "speech", &keys, 0, false);
    allow_speech(self, "speech");
}

static void add_drawings(talk *self, const sn_speech *speech)
{
    sn_lipsync_options on_frames = *self->options;
    on_frames.on_frames = true;
    const sn_mouth_cues cues = sn_lipsync_cues(self->scratch, speech, &on_frames);
    const sn_curve curve = {.width = 1,
                            .key_count = cues.count,
                            .times = SN_NEW(self->cx, double, cues.count),
                            .values = SN_NEW(self->cx, double, cues.count),
                            .easings = SN_NEW(self->cx, sn_easing, cues.count)};
    for (int i = 0; i < cues.count && !sn_failed(self->cx); i++) {
        /* A hair early, so that the frame's own time cannot round to before its key. */
        curve.times[i] = floor(cues.items[i].start * 1e4 - (i > 0 ? 0.5 : 0)) / 1e4;
        curve.values[i] = self->options->drawing_values[cues.items[i].mouth];
        curve.easings[i].shape = SN_EASE_STEPPED;
    }
    add_track(self, "mouth", curve, false);
    allow_speech(self, "mouth");
}

static void add_accents(talk *self)
{
    const sn_lipsync_options *options = self->options;
    sn_talk_keys nods = {0};
    sn_talk_keys brows = {0};
    if (options->nods > 0 && sn_talk_nods(self->scratch, &self->beats, options->nods, &nods)) {
        add_keyed(self, "headNod", &nods, 0, true);
    }
    if (options->brows > 0 && sn_talk_brows(self->scratch, &self->beats, options->brows, &brows)) {
        for (int i = 0; i < SN_COUNT(BROW_CONTROLS); i++) {
            add_keyed(self, BROW_CONTROLS[i], &brows, 0, true);
        }
    }
}

static void list_closures(talk *self)
{
    SN_LIST(sn_vec2) closures = {0};
    for (int i = 0; i < self->beats.sounds.count; i++) {
        const sn_phone_span *sound = &self->beats.sounds.items[i];
        if (sn_beats_has_closure(&self->beats, sound)) {
            (void)SN_PUSH(self->cx, &closures, sn_beats_span(&self->beats, sound));
        }
    }
    self->motion->closure_count = closures.count;
    self->motion->closures = closures.items;
}

sn_motion *sn_lipsync_motion(sn_context *cx, const sn_speech *speech,
                             const sn_lipsync_options *options)
{
    SN_SCRATCH(scratch, cx);
    talk self = {.cx = cx, .scratch = &scratch, .options = options};
    sn_motion *motion = self.motion = SN_NEW(cx, sn_motion, 1);
    if (!motion || !sn_beats_plan(&scratch, speech, options, &self.beats)) {
        return NULL;
    }
    motion->rate = options->rate;
    motion->duration =
        sn_max(sn_first_frame(self.beats.duration, options->rate), 1) / options->rate;
    motion->sources = speech->sources;
    add_visemes(&self);
    add_speech(&self);
    if (options->drawings) {
        add_drawings(&self, speech);
    }
    add_accents(&self);
    list_closures(&self);
    motion->tracks = self.tracks.items;
    motion->track_count = self.tracks.count;
    motion->constraints.intents = self.intents.items;
    motion->constraints.intent_count = self.intents.count;
    return sn_failed(cx) ? NULL : motion;
}
