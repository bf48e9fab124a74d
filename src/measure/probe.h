/* Follows one point's steps, looking for reversals and for a fast shake. */
#ifndef SN_MEASURE_PROBE_H
#define SN_MEASURE_PROBE_H

#include "measure/finding.h"
#include "sinew/vector.h"

enum {
    SN_SPEED_BINS = 128,
    SN_SHAKE_SWINGS = 6,
};

/* A moment at which the acceleration is at an extreme. */
typedef struct sn_crest {
    int frame;
    sn_vec2 acceleration, velocity;
    double turning; /* running sum of the cross products of successive jerks */
    double energy;  /* running sum of the squared jerks */
} sn_crest;

/* Zero it and set the first three members. */
typedef struct sn_probe {
    int point;
    double noise; /* world units; shorter steps are rounding */
    double rate;  /* frames a second */

    int run; /* steps since the last interruption */
    sn_vec2 step, jerk;

    int step_count, pair_count;
    double distance;
    sn_worst sharpest_reversal;
    int turns[2];        /* the frames of the last two reversals, the latest last */
    int turn_count;      /* since the last interruption */
    bool turns_in_haste; /* it went there and back faster than a wave does */

    /* A swing leads from one crest to the next. */
    sn_crest now, farthest;
    sn_crest crests[SN_SHAKE_SWINGS + 1]; /* the latest last */
    int swing_count;
    sn_worst shake; /* amplitude in world units, at the frame where the run of swings starts */
    double shake_frequency;

    /* By log speed: every step, and the slower step of each pair that turns back. */
    int speeds[SN_SPEED_BINS], reversals[SN_SPEED_BINS];
} sn_probe;

/* `step` is the point's move into `frame`. */
void sn_probe_add(sn_probe *probe, sn_vec2 step, int frame);

/* Takes the place of a step that is not to be judged. */
void sn_probe_interrupt(sn_probe *probe);

/* The share of pairs of steps that turn back, both faster than a fifth of the median. That of a
 * slow wave, which only tells how coarsely it was sampled, is capped. */
double sn_probe_reversal_share(const sn_probe *probe);

#endif
