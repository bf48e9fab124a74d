#include "build/meshed/clock.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "rig/play/controls.h"

static const char ANIMATION[] = "bakedAnimation";
static const char TIME[] = "bakedTime";
static const char CLOCK[] = "bakedClock";

/* From 0 at 0 to `value` at `end`, over time until it is given a control. */
static sn_channel ramp(sn_context *cx, double end, double value)
{
    const double times[] = {0, end};
    const double values[] = {0, value};
    const sn_curve curve = {1, 2, SN_COPY(cx, double, times, 2), SN_COPY(cx, double, values, 2),
                            SN_NEW(cx, sn_easing, 2)};
    return (sn_channel){.curve = curve, .by = -1};
}

static sn_channel keyed_by(sn_channel channel, const sn_rig *rig, int control)
{
    channel.by = control;
    channel.by_name = rig->controls[control].name;
    return channel;
}

static double duration_of(const sn_animation *animation)
{
    return (animation->frame_count - 1) / animation->rate;
}

static const char *list_animations(sn_context *cx, const sn_reel *reel)
{
    const char *text = "The animation whose shapes and pictures are shown: 0 rest";
    for (int i = 0; text && i < reel->animation_count; i++) {
        text = sn_format(cx, "%s, %d %s", text, i + 1, reel->animations[i].name);
    }
    return text;
}

static int add_control(sn_rig *rig, sn_control control)
{
    rig->controls[rig->control_count] = control;
    return rig->control_count++;
}

/* The rig's own time wraps with its loop, so a longer animation needs a motion to tell the time. */
static bool add_clock_action(sn_context *cx, sn_rig *rig, const sn_animation *longest)
{
    const double end = duration_of(longest);
    const sn_track track = {
        .name = CLOCK, .target = -1, .property = SN_PROPERTY_CONTROL, .value = ramp(cx, end, end)};
    const sn_motion motion = {.file = rig->file,
                              .rate = longest->rate,
                              .duration = end,
                              .track_count = 1,
                              .tracks = SN_COPY(cx, sn_track, &track, 1)};
    sn_action *actions = SN_NEW(cx, sn_action, rig->action_count + 1);
    if (!actions || sn_failed(cx)) {
        return false;
    }
    for (int i = 0; i < rig->action_count; i++) {
        actions[i] = rig->actions[i];
    }
    actions[rig->action_count++] = (sn_action){CLOCK, motion};
    rig->actions = actions;
    return true;
}

/* `clock` may be NULL. */
static bool cue(sn_context *cx, sn_play_options *play, int number, const sn_motion *clock)
{
    sn_setting *settings = SN_NEW(cx, sn_setting, play->setting_count + 1);
    sn_motion *motions = SN_NEW(cx, sn_motion, play->motion_count + 1);
    if (!settings || !motions) {
        return false;
    }
    for (int i = 0; i < play->setting_count; i++) {
        settings[i] = play->settings[i];
    }
    for (int i = 0; i < play->motion_count; i++) {
        motions[i] = play->motions[i];
    }
    settings[play->setting_count++] = (sn_setting){.name = ANIMATION, .value = number};
    if (clock) {
        motions[play->motion_count++] = *clock;
    }
    play->settings = settings;
    play->motions = motions;
    return true;
}

static bool cue_animations(sn_context *cx, sn_reel *reel, const sn_motion *clock)
{
    sn_animation *animations = SN_NEW(cx, sn_animation, reel->animation_count);
    for (int i = 0; animations && i < reel->animation_count; i++) {
        animations[i] = reel->animations[i];
        if (clock) {
            animations[i].play.rate = animations[i].rate;
            animations[i].play.duration = duration_of(&animations[i]);
        }
        cue(cx, &animations[i].play, i + 1, clock);
    }
    reel->animations = animations;
    return cue(cx, &reel->rest, 0, NULL) && !sn_failed(cx);
}

/* With room for three more. What was held while baking becomes the default. */
static bool copy_controls(sn_context *cx, sn_rig *rig, const sn_play_options *rest)
{
    const char *const names[] = {ANIMATION, TIME, CLOCK};
    for (int i = 0; i < SN_COUNT(names); i++) {
        if (SN_FIND(rig->controls, rig->control_count, names[i]) >= 0) {
            return sn_fail(cx, rig->file, "controls",
                           "meshing needs the name \"%s\"; rename that control, or export the rig "
                           "that this one was made from",
                           names[i]);
        }
    }
    const double *held = sn_settings_bind(cx, rig, rest->settings, rest->setting_count);
    sn_control *controls = SN_NEW(cx, sn_control, rig->control_count + SN_COUNT(names));
    if (!held || !controls) {
        return false;
    }
    for (int i = 0; i < rig->control_count; i++) {
        controls[i] = rig->controls[i];
        controls[i].rest = isnan(held[i]) ? controls[i].rest : held[i];
    }
    rig->controls = controls;
    return true;
}

bool sn_baked_clock_add(sn_context *cx, sn_rig *rig, sn_reel *reel, sn_baked_clock *clock)
{
    const int count = reel->animation_count;
    sn_animation longest = {.rate = 1, .frame_count = 1};
    double slowest = 1;
    for (int i = 0; i < count; i++) {
        const sn_animation *animation = &reel->animations[i];
        longest = duration_of(animation) > duration_of(&longest) ? *animation : longest;
        slowest = sn_min(slowest, animation->rate);
    }
    const double end = floor(duration_of(&longest)) + 1;
    const double span = end + ceil(1 / slowest);
    if (!copy_controls(cx, rig, &reel->rest)) {
        return false;
    }
    const sn_control chooser = {
        .name = ANIMATION, .rest = count > 0, .max = count, .meaning = list_animations(cx, reel)};
    sn_channel terms[] = {
        keyed_by(ramp(cx, count + 1, (count + 1) * span), rig, add_control(rig, chooser)),
        ramp(cx, end, end),
    };
    const bool wraps = rig->loop && duration_of(&longest) > rig->duration + 0.5 / longest.rate;
    if (wraps) {
        terms[1] =
            keyed_by(terms[1], rig, add_control(rig, (sn_control){.name = CLOCK, .max = end}));
    }
    const sn_control time = {.name = TIME,
                             .min = -INFINITY,
                             .max = INFINITY,
                             .term_count = SN_COUNT(terms),
                             .terms = SN_COPY(cx, sn_channel, terms, SN_COUNT(terms))};
    *clock = (sn_baked_clock){reel, add_control(rig, time), span};
    reel->rig = rig;
    return (!wraps || add_clock_action(cx, rig, &longest)) &&
           cue_animations(cx, reel, wraps ? &rig->actions[rig->action_count - 1].motion : NULL);
}

static void add_key(sn_curve *curve, double time, double value, bool holds)
{
    const int last = curve->key_count - 1;
    if (holds && last >= 0 && curve->easings[last].shape == SN_EASE_STEPPED &&
        curve->values[last] == value) {
        return;
    }
    curve->times[last + 1] = time;
    curve->values[last + 1] = value;
    curve->easings[last + 1].shape = holds ? SN_EASE_STEPPED : SN_EASE_LINEAR;
    curve->key_count++;
}

sn_channel *sn_baked_channel(sn_context *cx, const sn_baked_clock *clock, const double *values,
                             bool is_stepped)
{
    SN_SCRATCH(scratch, cx);
    const sn_reel *reel = clock->reel;
    sn_curve curve = {1, 0, SN_NEW(&scratch, double, reel->frame_count),
                      SN_NEW(&scratch, double, reel->frame_count),
                      SN_NEW(&scratch, sn_easing, reel->frame_count)};
    if (!curve.times || !curve.values || !curve.easings) {
        return NULL;
    }
    add_key(&curve, 0, values[0], true);
    for (int i = 0; i < reel->animation_count; i++) {
        const sn_animation *animation = &reel->animations[i];
        const double *own = values + animation->first;
        /* Rounding must not leave a frame short of its key, on the hold before it. */
        const double early = is_stepped ? 0.5 : 1e-7;
        for (int frame = 0; frame < animation->frame_count; frame++) {
            const bool is_last = frame == animation->frame_count - 1;
            add_key(&curve, (i + 1) * clock->span + (frame - early) / animation->rate, own[frame],
                    is_stepped || is_last || own[frame + 1] == own[frame]);
        }
    }
    curve.times = SN_COPY(cx, double, curve.times, curve.key_count);
    curve.values = SN_COPY(cx, double, curve.values, curve.key_count);
    curve.easings = SN_COPY(cx, sn_easing, curve.easings, curve.key_count);
    const sn_channel channel = keyed_by((sn_channel){.curve = curve}, reel->rig, clock->control);
    return sn_failed(cx) ? NULL : SN_COPY(cx, sn_channel, &channel, 1);
}
