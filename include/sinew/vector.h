/* Points, transforms and boxes. Y points down; angles are degrees, positive from +x to +y. */
#ifndef SINEW_VECTOR_H
#define SINEW_VECTOR_H

#include <math.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SN_PI 3.14159265358979323846

/* Starts a struct value in a way that both C and C++ accept. */
#ifdef __cplusplus
#define SN_LITERAL(type) type
#else
#define SN_LITERAL(type) (type)
#endif

typedef struct sn_vec2 {
    double x, y;
} sn_vec2;

/* Sends (u, v) to (a u + b v + x, c u + d v + y). */
typedef struct sn_affine {
    double a, b, c, d, x, y;
} sn_affine;

/* Empty when min is beyond max. */
typedef struct sn_box {
    sn_vec2 min, max;
} sn_box;

/* Of an outline. Handles are positions, not offsets; one on its point makes a corner. */
typedef struct sn_vertex {
    sn_vec2 in, point, out;
} sn_vertex;

/* Indices into a list of points. */
typedef struct sn_triangle {
    int corner[3];
} sn_triangle;

#define SN_IDENTITY (SN_LITERAL(sn_affine){1, 0, 0, 1, 0, 0})
#define SN_EMPTY_BOX (SN_LITERAL(sn_box){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

/* Unlike fmin and fmax, these two compile to one instruction. */
static inline double sn_min(double a, double b)
{
    return a < b ? a : b;
}

static inline double sn_max(double a, double b)
{
    return a > b ? a : b;
}

/* NaN gives `low`, so the result is always safe to convert to an integer. */
static inline double sn_clamp(double value, double low, double high)
{
    return sn_min(sn_max(value, low), high);
}

static inline double sn_mix(double from, double to, double share)
{
    return from + (to - from) * share;
}

/* From 0 to 1 as `u` goes from 0 to 1, level at both ends. */
static inline double sn_smoothstep(double u)
{
    u = sn_clamp(u, 0, 1);
    return u * u * (3 - 2 * u);
}

static inline double sn_radians(double degrees)
{
    return degrees * (SN_PI / 180);
}

static inline double sn_degrees(double radians)
{
    return radians * (180 / SN_PI);
}

static inline sn_vec2 sn_add(sn_vec2 a, sn_vec2 b)
{
    return SN_LITERAL(sn_vec2){a.x + b.x, a.y + b.y};
}

static inline sn_vec2 sn_sub(sn_vec2 a, sn_vec2 b)
{
    return SN_LITERAL(sn_vec2){a.x - b.x, a.y - b.y};
}

static inline sn_vec2 sn_scale(sn_vec2 v, double factor)
{
    return SN_LITERAL(sn_vec2){v.x * factor, v.y * factor};
}

static inline sn_vec2 sn_lerp(sn_vec2 from, sn_vec2 to, double share)
{
    return SN_LITERAL(sn_vec2){sn_mix(from.x, to.x, share), sn_mix(from.y, to.y, share)};
}

/* `v` turned by +90 degrees. */
static inline sn_vec2 sn_perpendicular(sn_vec2 v)
{
    return SN_LITERAL(sn_vec2){-v.y, v.x};
}

static inline double sn_dot(sn_vec2 a, sn_vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

static inline double sn_cross(sn_vec2 a, sn_vec2 b)
{
    return a.x * b.y - a.y * b.x;
}

static inline double sn_length(sn_vec2 v)
{
    return sqrt(sn_dot(v, v));
}

static inline double sn_distance(sn_vec2 a, sn_vec2 b)
{
    return sn_length(sn_sub(a, b));
}

/* Twice the area, positive when a, b, c run clockwise on the screen. */
static inline double sn_double_area(sn_vec2 a, sn_vec2 b, sn_vec2 c)
{
    return sn_cross(sn_sub(b, a), sn_sub(c, a));
}

/* Applies `m` without its translation. */
static inline sn_vec2 sn_apply_linear(sn_affine m, sn_vec2 v)
{
    return SN_LITERAL(sn_vec2){m.a * v.x + m.b * v.y, m.c * v.x + m.d * v.y};
}

static inline sn_vec2 sn_apply(sn_affine m, sn_vec2 p)
{
    return SN_LITERAL(sn_vec2){m.a * p.x + m.b * p.y + m.x, m.c * p.x + m.d * p.y + m.y};
}

static inline sn_vec2 sn_origin(sn_affine m)
{
    return SN_LITERAL(sn_vec2){m.x, m.y};
}

static inline double sn_determinant(sn_affine m)
{
    return m.a * m.d - m.b * m.c;
}

static inline sn_box sn_box_with(sn_box box, sn_vec2 p)
{
    const sn_vec2 min = {sn_min(box.min.x, p.x), sn_min(box.min.y, p.y)};
    const sn_vec2 max = {sn_max(box.max.x, p.x), sn_max(box.max.y, p.y)};
    return SN_LITERAL(sn_box){min, max};
}

static inline bool sn_box_is_empty(sn_box box)
{
    return !(box.min.x <= box.max.x && box.min.y <= box.max.y);
}

static inline sn_vec2 sn_box_size(sn_box box)
{
    return sn_sub(box.max, box.min);
}

/* The unit vector at an angle; exact at multiples of 90 degrees. */
sn_vec2 sn_direction(double degrees);
double sn_angle_of(sn_vec2 v);
/* The same turn within (-180, 180]. */
double sn_wrap_degrees(double degrees);
/* Zero stays zero. */
sn_vec2 sn_normalize(sn_vec2 v);
double sn_segment_distance(sn_vec2 p, sn_vec2 from, sn_vec2 to);

/* Scales, then rotates, then translates. */
sn_affine sn_affine_make(sn_vec2 position, double degrees, sn_vec2 scale);
/* Applies `inner` first. */
sn_affine sn_compose(sn_affine outer, sn_affine inner);
/* A singular transform gives the zero transform. */
sn_affine sn_invert(sn_affine m);
/* The transform that carries one triangle onto another. */
sn_affine sn_affine_between(const sn_vec2 from[3], const sn_vec2 to[3]);
/* The largest (x) and smallest (y) factor by which `m` scales a length. */
sn_vec2 sn_principal_scales(sn_affine m);

sn_box sn_box_of(const sn_vec2 *points, int count);
sn_box sn_box_union(sn_box a, sn_box b);
sn_box sn_box_grow(sn_box box, double margin);

#ifdef __cplusplus
}
#endif

#endif
