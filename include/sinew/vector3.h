/* Points and rotations in three dimensions. Spaces are right-handed; angles are degrees. */
#ifndef SINEW_VECTOR3_H
#define SINEW_VECTOR3_H

#include "sinew/vector.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sn_vec3 {
    double x, y, z;
} sn_vec3;

/* A rotation, of unit length. */
typedef struct sn_quat {
    double x, y, z, w;
} sn_quat;

#define SN_NO_ROTATION (SN_LITERAL(sn_quat){0, 0, 0, 1})

static inline sn_vec3 sn_add3(sn_vec3 a, sn_vec3 b)
{
    return SN_LITERAL(sn_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline sn_vec3 sn_sub3(sn_vec3 a, sn_vec3 b)
{
    return SN_LITERAL(sn_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline sn_vec3 sn_scale3(sn_vec3 v, double factor)
{
    return SN_LITERAL(sn_vec3){v.x * factor, v.y * factor, v.z * factor};
}

static inline sn_vec3 sn_lerp3(sn_vec3 from, sn_vec3 to, double share)
{
    return sn_add3(from, sn_scale3(sn_sub3(to, from), share));
}

static inline double sn_dot3(sn_vec3 a, sn_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline sn_vec3 sn_cross3(sn_vec3 a, sn_vec3 b)
{
    return SN_LITERAL(sn_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double sn_length3(sn_vec3 v)
{
    return sqrt(sn_dot3(v, v));
}

static inline double sn_distance3(sn_vec3 a, sn_vec3 b)
{
    return sn_length3(sn_sub3(a, b));
}

/* Zero stays zero. */
static inline sn_vec3 sn_normalize3(sn_vec3 v)
{
    const double length = sn_length3(v);
    return length > 0 ? sn_scale3(v, 1 / length) : v;
}

/* Where a point is over the ground, when z is up. */
static inline sn_vec2 sn_horizontal(sn_vec3 v)
{
    return SN_LITERAL(sn_vec2){v.x, v.y};
}

static inline sn_vec3 sn_at_height(sn_vec2 v, double z)
{
    return SN_LITERAL(sn_vec3){v.x, v.y, z};
}

/* Applies `inner` first. */
static inline sn_quat sn_quat_compose(sn_quat outer, sn_quat inner)
{
    return SN_LITERAL(sn_quat){
        outer.w * inner.x + outer.x * inner.w + outer.y * inner.z - outer.z * inner.y,
        outer.w * inner.y - outer.x * inner.z + outer.y * inner.w + outer.z * inner.x,
        outer.w * inner.z + outer.x * inner.y - outer.y * inner.x + outer.z * inner.w,
        outer.w * inner.w - outer.x * inner.x - outer.y * inner.y - outer.z * inner.z,
    };
}

static inline sn_quat sn_quat_invert(sn_quat q)
{
    return SN_LITERAL(sn_quat){-q.x, -q.y, -q.z, q.w};
}

static inline sn_vec3 sn_quat_apply(sn_quat q, sn_vec3 v)
{
    const sn_vec3 axis = {q.x, q.y, q.z};
    const sn_vec3 twice = sn_scale3(sn_cross3(axis, v), 2);
    return sn_add3(sn_add3(v, sn_scale3(twice, q.w)), sn_cross3(axis, twice));
}

/* The unit vector of axis 0 (x), 1 or 2. */
sn_vec3 sn_axis3(int axis);
/* From 0 to 180; 0 if either is zero. */
double sn_angle_between3(sn_vec3 a, sn_vec3 b);

/* `axis` has unit length. */
sn_quat sn_quat_about(sn_vec3 axis, double degrees);
/* About the z axis, from +x to +y. */
sn_quat sn_quat_yaw(double degrees);
/* The smallest rotation that turns one direction into another. */
sn_quat sn_quat_between(sn_vec3 from, sn_vec3 to);
/* How far it turns, from 0 to 180. */
double sn_quat_angle(sn_quat q);
/* The short way round, at an even speed. */
sn_quat sn_quat_slerp(sn_quat from, sn_quat to, double share);

/* Euler angles about three different axes, the outermost first, as BVH lists them. */
sn_quat sn_quat_from_euler(const int axes[3], const double degrees[3]);
/* Replaces `degrees` by the nearest angles that give the rotation. */
void sn_quat_to_euler(sn_quat q, const int axes[3], double degrees[3]);
/* Replaces `degrees` by the angles nearest to `near` that give the same rotation. */
void sn_euler_unwrap(double degrees[3], const double near[3]);

#ifdef __cplusplus
}
#endif

#endif
