/* Soft limits, and angles that do not flip. */
#ifndef SN_ANIMATE_RETARGET_CURVES_H
#define SN_ANIMATE_RETARGET_CURVES_H

#include "animate/retarget/fair.h"
#include "rig/joints.h"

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
