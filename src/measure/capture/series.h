/* Statistics and filters on a run of numbers. */
#ifndef SN_MEASURE_CAPTURE_SERIES_H
#define SN_MEASURE_CAPTURE_SERIES_H

#include "sinew/context.h"

/* Exact, and interpolated between neighbours; NaN for no values. Reorders them. */
double sn_series_quantile(double *values, int count, double share);

/* The middle of the narrowest range that holds a third of the values, which most of the others
 * cannot move. Sorts them; NaN for none. */
double sn_series_mode(double *values, int count);

/* A bell-shaped average that reaches about `radius` values to either side. The end values count
 * as going on. */
bool sn_series_blur(sn_context *cx, double *values, int count, int radius);

/* The same for a path of two or more values, which keeps its ends and its pace there. */
bool sn_series_smooth(sn_context *cx, double *values, int count, int radius);

/* Replaces values by a smooth curve that lies on or over them all. */
bool sn_series_cover(sn_context *cx, double *values, int count, int radius);

/* The whole number of frames nearest to a time, and at least 1. */
int sn_frames_in(double seconds, double rate);

#endif
