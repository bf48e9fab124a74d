/* The curves of a talking motion. */
#ifndef SN_ANIMATE_SPEECH_KEYS_H
#define SN_ANIMATE_SPEECH_KEYS_H

#include "animate/speech/beats.h"

/* A key of all five visemes at once, or of one number in the first weight. Keys ease smoothly. */
typedef struct sn_talk_key {
    double time;
    sn_mouth_pose pose;
} sn_talk_key;

typedef SN_LIST(sn_talk_key) sn_talk_keys;

/* Rounds the time to a thousandth. A key no later than the last one replaces that one's pose. */
bool sn_talk_add(sn_context *cx, sn_talk_keys *keys, double time, sn_mouth_pose pose);

static inline bool sn_talk_add_number(sn_context *cx, sn_talk_keys *keys, double time, double value)
{
    return sn_talk_add(cx, keys, time, (sn_mouth_pose){{value}});
}

/* One weight of the keys, from 0 to `duration`. */
bool sn_talk_curve(sn_context *cx, const sn_talk_keys *keys, int weight, double duration,
                   sn_curve *curve);

/* The visemes. Since they share their keys' times, their sum never passes 1 at a gain of 1. */
bool sn_talk_visemes(sn_context *cx, const sn_beats *beats, double gain, sn_talk_keys *keys);

/* A nod, and a lift of the brows, on the stressed syllables. */
bool sn_talk_nods(sn_context *cx, const sn_beats *beats, double amount, sn_talk_keys *keys);
bool sn_talk_brows(sn_context *cx, const sn_beats *beats, double amount, sn_talk_keys *keys);

#endif
