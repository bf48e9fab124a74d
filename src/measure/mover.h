/* Follows a set of points through a clip: a part, a bone's origin or a bone's own motion. A step
 * is a point's move from one frame into the next, and takes the later frame's number. */
#ifndef SN_MEASURE_MOVER_H
#define SN_MEASURE_MOVER_H

#include "measure/intents.h"
#include "measure/probe.h"
#include "measure/quantiles.h"

enum {
    SN_STEP_WINDOW = 9, /* a step is judged with the four before it and the four after it */
    SN_STEP_DELAY = SN_STEP_WINDOW / 2,
};

/* What the movers of one actor share. Lengths are in world units. */
typedef struct sn_mover_scales {
    double rate;
    int first_frame, last_frame;
    double diagonal;  /* of the figure */
    double noise;     /* a shorter step is rounding */
    double pop_limit; /* for finding the jumps that an intent allows */
} sn_mover_scales;

/* In each sn_worst the index is a point. */
typedef struct sn_mover {
    const sn_mover_scales *scales;
    int point_count;
    struct sn_moving_point *points;
    int probe_count;
    sn_probe *probes;

    int frame;  /* the last one added */
    int judged; /* the last step judged, SN_STEP_DELAY behind */
    bool jumps; /* some point jumped in that step, and no intent allowed it */

    sn_worst displacement; /* from the first frame */
    sn_worst drift;        /* of the points that must stay, from where they had to */
    sn_worst pop;          /* a step against the steps round it */
    sn_worst leap;         /* a step over the longest of its four nearest */
    sn_worst lone_step;    /* the length of a step that stands out from its window */
    int allowed_jumps;

    /* Of the fastest point in each frame, with allowed jumps taken out. */
    double longest_step;
    int resting_steps;
    sn_quantiles steps, accelerations;
    double first_acceleration, last_acceleration;
} sn_mover;

/* `probes` lists the points to watch for jitter. */
bool sn_mover_init(sn_context *cx, sn_mover *mover, const sn_mover_scales *scales, int point_count,
                   const int *probes, int probe_count);

/* `intents` has one set for each point. After the last frame, call it SN_STEP_DELAY more times
 * with no positions, to have the last steps judged. */
bool sn_mover_add(sn_context *cx, sn_mover *mover, const sn_vec2 *positions,
                  const sn_intent_set *intents);

double sn_mover_median_step(const sn_mover *mover);

/* Each of these is unseen when intents excuse every point. */

/* The longest lone step over the median of the steps that move. */
sn_worst sn_mover_lone_pop(const sn_mover *mover);
/* The probes' reversal shares, weighted by their speeds. */
sn_worst sn_mover_jitter(const sn_mover *mover);
/* As a share of the diagonal. */
sn_worst sn_mover_shake(const sn_mover *mover, double *frequency);
/* The acceleration where the clip wraps, over that which is usual in it. */
sn_worst sn_mover_seam(const sn_mover *mover);

/* The distance between the last frame and the first. */
double sn_mover_open_gap(const sn_mover *mover);

#endif
