/* Shaping a value that has a sample on every frame. Cutoffs are cycles a frame. */
#ifndef SN_ANIMATE_RETARGET_CURVES_H
#define SN_ANIMATE_RETARGET_CURVES_H

#include "rig/joints.h"

/* A low-pass filter without lag, which halves a wave at the cutoff and keeps a straight line.
 * `weights`, or NULL for ones, say how closely each value is followed; all are above 0. */
bool sn_fair(sn_context *cx, double *values, const double *weights, int count, double cutoff);

/* Replaces values by a smooth curve that lies on or just over them all, and never under 0. */
bool sn_fair_over(sn_context *cx, double *values, int count, double cutoff);

/* The value itself until it is within `ease` of the limit, which it then only approaches. */
double sn_ease_under(double value, double limit, double ease);
double sn_ease_over(double value, double limit, double ease);

/* The same at both ends of a range that holds 0. */
double sn_ease_into(double value, sn_range range);

/* A continuous angle within `range` that follows the directions of `seen`, vectors up to 1 long.
 * The shorter one is, the less it counts, so the angle never flips as a vector passes through 0. */
bool sn_follow_direction(sn_context *cx, const sn_vec2 *seen, int count, double rate,
                         sn_range range, double *degrees);

#endif
