#include "geometry/turns.h"

static const double TINY_ANGLE = 1e-5;

sn_quat sn_quat_from_vector(sn_vec3 vector)
{
    const double angle = sn_length3(vector);
    const sn_vec3 part = sn_scale3(vector, angle > TINY_ANGLE ? sin(angle / 2) / angle : 0.5);
    return (sn_quat){part.x, part.y, part.z, cos(angle / 2)};
}

sn_vec3 sn_quat_to_vector(sn_quat q)
{
    const sn_vec3 part = {q.x, q.y, q.z};
    const double angle = 2 * atan2(sn_length3(part), fabs(q.w));
    return sn_scale3(sn_normalize3(part), q.w < 0 ? -angle : angle);
}

sn_quat sn_quat_from_axes(sn_vec3 left, sn_vec3 up)
{
    if (!(sn_length3(left) > 0)) {
        return SN_NO_ROTATION;
    }
    const sn_vec3 axis = sn_normalize3(left);
    const sn_quat swing = sn_quat_between(sn_axis3(1), axis);
    const sn_vec3 swung = sn_quat_apply(swing, sn_axis3(2));
    const double twist = atan2(sn_dot3(sn_cross3(swung, up), axis), sn_dot3(swung, up));
    return sn_quat_compose(sn_quat_from_vector(sn_scale3(axis, twist)), swing);
}

/* The left Jacobian of the exponential map: I + (1 - cos a)/a^2 [v] + (a - sin a)/a^3 [v]^2. */
sn_vec3 sn_spin_of_change(sn_vec3 vector, sn_vec3 change)
{
    const double angle = sn_length3(vector);
    if (angle < TINY_ANGLE) {
        return change;
    }
    const double square = angle * angle;
    const sn_vec3 once = sn_cross3(vector, change);
    const sn_vec3 twice = sn_cross3(vector, once);
    return sn_add3(change, sn_add3(sn_scale3(once, (1 - cos(angle)) / square),
                                   sn_scale3(twice, (angle - sin(angle)) / (square * angle))));
}
