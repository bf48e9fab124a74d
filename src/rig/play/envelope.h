/* How much of a span is in force at a time. */
#ifndef SN_RIG_PLAY_ENVELOPE_H
#define SN_RIG_PLAY_ENVELOPE_H

#include "sinew/motion.h"

/* Seconds, wherever a fade is needed and none is given. */
#define SN_USUAL_FADE 0.25
/* Seconds within which two times are the same. */
#define SN_SAME_TIME 1e-9

#define SN_ALWAYS ((sn_time_span){.from = -INFINITY, .to = INFINITY})

double sn_span_weight(const sn_time_span *span, double time);

/* Overlapping spans add up, to at most 1. With none the weight is 1. */
double sn_blending_weight(const sn_blending *blending, double time);

#endif
