/* Exact tests on points with whole coordinates. */
#ifndef SN_GEOMETRY_MESH_PREDICATES_H
#define SN_GEOMETRY_MESH_PREDICATES_H

#include <stdbool.h>
#include <stdint.h>

/* Within this, an in-circle determinant needs at most 121 bits. */
enum {
    SN_MAX_GRID_COORDINATE = 1 << 28
};

typedef struct sn_grid_point {
    int32_t x, y;
} sn_grid_point;

/* Twice the area, with the sign of sn_double_area(). */
static inline int64_t sn_orientation(sn_grid_point a, sn_grid_point b, sn_grid_point c)
{
    return (int64_t)(b.x - a.x) * (c.y - a.y) - (int64_t)(b.y - a.y) * (c.x - a.x);
}

/* (a - corner) . (b - corner): negative when the angle at `corner` is obtuse. */
static inline int64_t sn_corner_dot(sn_grid_point corner, sn_grid_point a, sn_grid_point b)
{
    return (int64_t)(a.x - corner.x) * (b.x - corner.x) +
           (int64_t)(a.y - corner.y) * (b.y - corner.y);
}

/* Whether `p` is strictly inside the circle through a triangle of positive orientation. */
static inline bool sn_in_circle(sn_grid_point a, sn_grid_point b, sn_grid_point c, sn_grid_point p)
{
    const __int128 determinant = (__int128)sn_corner_dot(p, a, a) * sn_orientation(p, b, c) +
                                 (__int128)sn_corner_dot(p, b, b) * sn_orientation(p, c, a) +
                                 (__int128)sn_corner_dot(p, c, c) * sn_orientation(p, a, b);
    return determinant > 0;
}

/* Whether `p` and `q` lie strictly on either side of the line through `a` and `b`. */
static inline bool sn_straddles(sn_grid_point a, sn_grid_point b, sn_grid_point p, sn_grid_point q)
{
    const int64_t first = sn_orientation(a, b, p);
    const int64_t second = sn_orientation(a, b, q);
    return (first < 0 && second > 0) || (first > 0 && second < 0);
}

#endif
