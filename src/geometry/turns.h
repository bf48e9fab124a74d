/* Rotations as rotation vectors (the axis times the angle in radians), and from axes. */
#ifndef SN_GEOMETRY_TURNS_H
#define SN_GEOMETRY_TURNS_H

#include "sinew/vector3.h"

sn_quat sn_quat_from_vector(sn_vec3 vector);
/* At most half a turn long. */
sn_vec3 sn_quat_to_vector(sn_quat q);

/* The rotation that takes y to `left`, and z as near to `up` as it can. */
sn_quat sn_quat_from_axes(sn_vec3 left, sn_vec3 up);

/* The spin, in the outer space, that a small `change` of a rotation vector gives. */
sn_vec3 sn_spin_of_change(sn_vec3 vector, sn_vec3 change);

/* The part of `v` at right angles to a unit vector. */
static inline sn_vec3 sn_reject3(sn_vec3 v, sn_vec3 unit)
{
    return sn_sub3(v, sn_scale3(unit, sn_dot3(v, unit)));
}

static inline double sn_component3(sn_vec3 v, int axis)
{
    return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}

#endif
