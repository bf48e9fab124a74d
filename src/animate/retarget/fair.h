/* Smoothing a value that has a sample on every frame. Cutoffs are cycles a frame. */
#ifndef SN_ANIMATE_RETARGET_FAIR_H
#define SN_ANIMATE_RETARGET_FAIR_H

#include "sinew/context.h"

/* A low-pass filter without lag, which halves a wave at the cutoff and keeps a straight line.
 * `weights`, or NULL for ones, say how closely each value is followed; all are above 0. */
bool sn_fair(sn_context *cx, double *values, const double *weights, int count, double cutoff);

/* Replaces values by a smooth curve that lies on or just over them all, and never under 0. */
bool sn_fair_over(sn_context *cx, double *values, int count, double cutoff);

#endif
