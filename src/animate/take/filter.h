/* Filters for the paths of keypoints. */
#ifndef SN_ANIMATE_TAKE_FILTER_H
#define SN_ANIMATE_TAKE_FILTER_H

#include "sinew/context.h"
#include "sinew/vector3.h"

/* Replaces each value by the median of the 3 to 7 about it, by the frame rate. */
void sn_median_filter(double *values, int count, double rate);

/* Takes stray points out of a path, then smooths it over about `seconds` to either side. */
bool sn_smooth_path(sn_context *cx, sn_vec3 *path, int count, double rate, double seconds);

#endif
