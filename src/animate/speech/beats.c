#include "animate/speech/beats.h"

#include "base/error.h"
#include "sinew/limits.h"

static const double LEAST_REST = 0.13;      /* the mouth does not shut for a shorter gap */
static const double CLOSURE_TIME = 0.06;    /* up to the release */
static const double LIP_BITE_TIME = 0.05;   /* of f and v */
static const double LEAST_SOUND = 0.02;     /* that a closure leaves of its neighbour */
static const double FARTHEST_FRAME = 0.045; /* that a closure is stretched to reach */

sn_lipsync_options sn_lipsync_defaults(void)
{
    return (sn_lipsync_options){.rate = 30,
                                .lead = 0.05,
                                .gain = 1,
                                .end = INFINITY,
                                .min_hold = 0.05,
                                .mouths = SN_RHUBARB_MOUTHS};
}

static bool add_sound(sn_context *cx, sn_sound_list *sounds, sn_phone_span sound)
{
    sn_phone_span *last = &sounds->items[sounds->count - 1];
    if (last->phone != SN_PHONE_REST && sound.start - last->end >= LEAST_REST) {
        const sn_phone_span rest = {.start = last->end, .end = sound.start};
        return SN_PUSH(cx, sounds, rest) && SN_PUSH(cx, sounds, sound);
    }
    /* A short gap goes to whichever side is the better for being held. */
    if (last->phone == SN_PHONE_REST || sn_phone_is_closure(last->phone)) {
        last->end = sound.start;
    } else if (sn_phone_is_closure(sound.phone)) {
        sound.start = last->end;
    } else {
        sound.start = last->end = (last->end + sound.start) / 2;
    }
    if (sn_phone_is_closure(last->phone) && sn_phone_is_closure(sound.phone)) {
        last->end = sound.end;
        return true;
    }
    return SN_PUSH(cx, sounds, sound);
}

/* Moves the start of a sound back, or its end on, as far as its neighbour can spare. */
static void start_by(sn_phone_span *sound, double time)
{
    sound->start = sound[-1].end =
        sn_min(sound->start, sn_max(time, sound[-1].start + LEAST_SOUND));
}

static void end_after(sn_phone_span *sound, double time)
{
    sound->end = sound[1].start = sn_max(sound->end, sn_min(time, sound[1].end - LEAST_SOUND));
}

static void make_room(sn_phone_span *sound, double length, double earliest)
{
    start_by(sound, sound->end - length);
    end_after(sound, sn_max(sound->start, earliest) + length);
}

static void reach_a_frame(sn_phone_span *closure, double rate)
{
    const double before = sn_last_frame(closure->end, rate) / rate;
    const double after = sn_first_frame(closure->start, rate) / rate;
    if (after <= before) {
        return;
    }
    const double back = closure->start - before;
    const double on = after - closure->end;
    const bool can_go_back = before >= closure[-1].start + LEAST_SOUND && back <= FARTHEST_FRAME;
    const bool can_go_on = after <= closure[1].end - LEAST_SOUND && on <= FARTHEST_FRAME;
    if (can_go_back && (back <= on || !can_go_on)) {
        start_by(closure, before);
    } else if (can_go_on) {
        end_after(closure, after);
    }
}

static void show_the_lips(sn_sound_list *sounds, const sn_lipsync_options *options)
{
    for (int i = 1; i < sounds->count - 1; i++) {
        sn_phone_span *sound = &sounds->items[i];
        const bool bites = sound->phone == SN_PHONE_F || sound->phone == SN_PHONE_V;
        if (bites && !sn_phone_is_closure(sound[-1].phone) &&
            !sn_phone_is_closure(sound[1].phone)) {
            make_room(sound, LIP_BITE_TIME, -options->start);
        }
    }
    for (int i = 1; i < sounds->count - 1; i++) {
        if (sn_phone_is_closure(sounds->items[i].phone)) {
            make_room(&sounds->items[i], CLOSURE_TIME, -options->start);
            reach_a_frame(&sounds->items[i], options->rate);
        }
    }
}

static bool check_span(sn_context *cx, const sn_speech *speech, const sn_lipsync_options *options,
                       double duration)
{
    if (duration <= 0 && (options->start > 0 || speech->duration > 0)) {
        return sn_fail(cx, NULL, NULL,
                       "nothing lies between the start (%g s) and the end (%g s); choose an "
                       "earlier start",
                       options->start, sn_min(options->end, speech->duration));
    }
    return duration * options->rate < SN_MAX_FRAMES ||
           sn_fail(cx, NULL, NULL, "more than the limit of %d frames; use a lower rate or a part",
                   SN_MAX_FRAMES);
}

bool sn_beats_plan(sn_context *cx, const sn_speech *speech, const sn_lipsync_options *options,
                   sn_beats *beats)
{
    *beats = (sn_beats){.facts = sn_phone_facts_load(cx),
                        .duration = sn_min(options->end, speech->duration) - options->start};
    sn_sound_list *sounds = &beats->sounds;
    if (!beats->facts || !check_span(cx, speech, options, beats->duration) ||
        !SN_PUSH(cx, sounds, (sn_phone_span){.start = -INFINITY, .end = INFINITY})) {
        return false;
    }
    /* Cues from a file are ahead of their sound already. */
    const double shift = options->start + (speech->cues.count > 0 ? 0 : options->lead);
    for (int i = 0; i < speech->sound_count; i++) {
        sn_phone_span sound = speech->sounds[i];
        sound.start -= shift;
        sound.end -= shift;
        if (sound.phone != SN_PHONE_REST && sound.end > sound.start &&
            !add_sound(cx, sounds, sound)) {
            return false;
        }
    }
    const sn_phone_span last_rest = {.start = sounds->items[sounds->count - 1].end,
                                     .end = INFINITY};
    if (sounds->count > 1 && !SN_PUSH(cx, sounds, last_rest)) {
        return false;
    }
    show_the_lips(sounds, options);
    return true;
}
