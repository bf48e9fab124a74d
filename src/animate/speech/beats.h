/* Speech on the clip's own clock, ahead of the sound: what cues, curves and gates all start from.
 */
#ifndef SN_ANIMATE_SPEECH_BEATS_H
#define SN_ANIMATE_SPEECH_BEATS_H

#include "animate/speech/phones.h"

/* Seconds that the mouth takes to leave a rest, before the rest ends, and to settle into one. */
#define SN_OPENING_TIME 0.04
#define SN_SETTLING_TIME 0.08

typedef struct sn_beats {
    const sn_phone_facts *facts;
    double duration; /* of the part that is used */
    /* They touch, from a rest without beginning to a rest without end, and may lie outside the
     * duration. Neighbouring closures are one sound, which is long enough to be seen. */
    sn_sound_list sounds;
} sn_beats;

bool sn_beats_plan(sn_context *cx, const sn_speech *speech, const sn_lipsync_options *options,
                   sn_beats *beats);

/* Whether a sound is a closure that lies, for the most part, within the duration. */
static inline bool sn_beats_has_closure(const sn_beats *beats, const sn_phone_span *sound)
{
    const double inside = sn_min(sound->end, beats->duration) - sn_max(sound->start, 0);
    return sn_phone_is_closure(sound->phone) &&
           inside >= sn_min(sound->end - sound->start, 0.05) - 1e-9;
}

/* A sound's start and end within the duration, to a thousandth of a second. */
static inline sn_vec2 sn_beats_span(const sn_beats *beats, const sn_phone_span *sound)
{
    return (sn_vec2){round(sn_max(sound->start, 0) * 1000) / 1000,
                     round(sn_min(sound->end, beats->duration) * 1000) / 1000};
}

/* The first and last frame within a span. The last is less than the first if there is none. */
static inline double sn_first_frame(double time, double rate)
{
    return ceil(time * rate - 1e-6);
}

static inline double sn_last_frame(double time, double rate)
{
    return floor(time * rate + 1e-6);
}

#endif
