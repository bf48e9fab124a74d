/* Which pixels a triangle covers.
 *
 * A pixel belongs to the triangle that holds its centre; a centre on an edge goes to the triangle
 * right of it, or below it. Corners lie on a grid of 1/4096 pixel, which makes the arithmetic exact
 * across 16,384 pixels. Beyond that, two triangles still get the same crossings from the edge that
 * they share, because each is computed from that edge and the row alone. */
#ifndef SN_RENDER_SCAN_H
#define SN_RENDER_SCAN_H

#include "sinew/vector.h"

/* From `first` up to, and without, `end`. */
typedef struct sn_span {
    int first, end;
} sn_span;

typedef struct sn_scan_edge {
    double top, width, height;
    double offset; /* (x at the top - 1/2) x height */
} sn_scan_edge;

typedef struct sn_scan {
    sn_span rows;
    int middle_row; /* where `lower` takes over from `upper` */
    sn_scan_edge tall, upper, lower;
    int width;
} sn_scan;

/* The nearest point of the grid. Any input, NaN too, gives a finite point. */
static inline sn_vec2 sn_scan_snap(sn_vec2 p)
{
    const double limit = 0x1p36;
    const double rounder = 0x1.8p40; /* its last bit is worth 1/4096 */
    return (sn_vec2){sn_clamp(p.x, -limit, limit) + rounder - rounder,
                     sn_clamp(p.y, -limit, limit) + rounder - rounder};
}

/* The ceiling of `value`, kept within 0..limit. */
static inline int sn_ceiling_within(double value, int limit)
{
    const double clamped = sn_clamp(value, 0, limit);
    const int whole = (int)clamped;
    return whole + (whole < clamped);
}

/* The pixels, of `limit`, whose centres lie from `low` up to `high`. */
static inline sn_span sn_span_between(double low, double high, int limit)
{
    return (sn_span){sn_ceiling_within(low - 0.5, limit), sn_ceiling_within(high - 0.5, limit)};
}

/* The share of a pixel's area in which a linear function is under `level`, if it is 0 at the centre
 * and has this gradient. */
double sn_pixel_area_under(sn_vec2 gradient, double level);

/* Starts on snapped corners in either order, clipped to an area of `width` by `height`. */
sn_scan sn_scan_triangle(const sn_vec2 corners[3], int width, int height);

static inline int sn_scan_crossing(const sn_scan_edge *edge, int row, int width)
{
    const double descent = row + 0.5 - edge->top;
    return sn_ceiling_within((edge->offset + descent * edge->width) / edge->height, width);
}

/* The covered pixels in one of the scan's rows. */
static inline sn_span sn_scan_row(const sn_scan *scan, int row)
{
    const sn_scan_edge *side = row < scan->middle_row ? &scan->upper : &scan->lower;
    const int a = sn_scan_crossing(&scan->tall, row, scan->width);
    const int b = sn_scan_crossing(side, row, scan->width);
    return (sn_span){a < b ? a : b, a < b ? b : a};
}

#endif
