/* Products of vectors that the public vector.h has no need of. */
#ifndef SN_GEOMETRY_ALGEBRA_H
#define SN_GEOMETRY_ALGEBRA_H

#include "sinew/vector.h"

/* Radians from one direction to another, within -pi..pi. */
static inline double sn_turn_between(sn_vec2 from, sn_vec2 to)
{
    return atan2(sn_cross(from, to), sn_dot(from, to));
}

/* The product of two vectors as complex numbers: `v` turned and scaled by `factor`. */
static inline sn_vec2 sn_spin(sn_vec2 v, sn_vec2 factor)
{
    return (sn_vec2){v.x * factor.x - v.y * factor.y, v.x * factor.y + v.y * factor.x};
}

static inline double sn_triangle_double_area(const sn_vec2 *points, sn_triangle triangle)
{
    const int *corner = triangle.corner;
    return sn_double_area(points[corner[0]], points[corner[1]], points[corner[2]]);
}

/* Rises from 0 at `from` to 1 at `to`, level at both. */
static inline double sn_smooth_step(double from, double to, double value)
{
    return sn_smoothstep((value - from) / (to - from));
}

/* Adds column x row to the linear part of `sum`. */
static inline void sn_add_outer_product(sn_affine *sum, sn_vec2 column, sn_vec2 row)
{
    sum->a += column.x * row.x;
    sum->b += column.x * row.y;
    sum->c += column.y * row.x;
    sum->d += column.y * row.y;
}

/* The direction of a transform's x axis, in degrees. */
static inline double sn_affine_angle(sn_affine m)
{
    return sn_angle_of((sn_vec2){m.a, m.c});
}

#endif
