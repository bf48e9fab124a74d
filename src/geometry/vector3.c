#include "sinew/vector3.h"

/* Under this cosine of the middle angle, the outer two turn about one line. */
static const double GIMBAL_LOCK = 1e-7;

sn_vec3 sn_axis3(int axis)
{
    return (sn_vec3){axis == 0, axis == 1, axis == 2};
}

double sn_angle_between3(sn_vec3 a, sn_vec3 b)
{
    const double sine = sn_length3(sn_cross3(a, b));
    const double cosine = sn_dot3(a, b);
    return sine == 0 && cosine == 0 ? 0 : sn_degrees(atan2(sine, cosine));
}

/* The cosine and sine of half an angle. Posing a clip is mostly this, so it is done here: degrees
 * reduce exactly to 45 either side of an axis, where short Taylor series are good to 1e-12. */
static inline sn_vec2 half_angle(double degrees)
{
    typedef double pair __attribute__((vector_size(2 * sizeof(double))));
    static const pair SERIES[] = {
        {1, 1},
        {-1.0 / 2, -1.0 / 6},
        {1.0 / 24, 1.0 / 120},
        {-1.0 / 720, -1.0 / 5040},
        {1.0 / 40320, 1.0 / 362880},
        {-1.0 / 3628800, -1.0 / 39916800},
        {1.0 / 479001600, 1.0 / 6227020800},
    };
    static const sn_vec2 AXES[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    const long long quarters = (long long)(degrees * (1.0 / 180) + copysign(0.5, degrees));
    const double x = (degrees - 180 * (double)quarters) * (SN_PI / 360);
    const double x2 = x * x;
    const double x4 = x2 * x2;
    const pair low = (SERIES[0] + x2 * SERIES[1]) + x4 * (SERIES[2] + x2 * SERIES[3]);
    const pair high = (SERIES[4] + x2 * SERIES[5]) + x4 * SERIES[6];
    const pair sum = low + (x4 * x4) * high;
    const double cosine = sum[0];
    const double sine = sum[1] * x;
    const sn_vec2 axis = AXES[quarters & 3];
    return (sn_vec2){axis.x * cosine - axis.y * sine, axis.y * cosine + axis.x * sine};
}

sn_quat sn_quat_about(sn_vec3 axis, double degrees)
{
    const sn_vec2 half = half_angle(degrees);
    return (sn_quat){axis.x * half.y, axis.y * half.y, axis.z * half.y, half.x};
}

sn_quat sn_quat_yaw(double degrees)
{
    return sn_quat_about(sn_axis3(2), degrees);
}

sn_quat sn_quat_between(sn_vec3 from, sn_vec3 to)
{
    sn_vec3 axis = sn_cross3(from, to);
    if (sn_length3(axis) <= 1e-12 * fabs(sn_dot3(from, to))) {
        axis = sn_cross3(from, sn_axis3(fabs(from.x) < fabs(from.y) ? 0 : 1));
    }
    return sn_quat_about(sn_normalize3(axis), sn_angle_between3(from, to));
}

double sn_quat_angle(sn_quat q)
{
    return 2 * sn_degrees(atan2(sn_length3((sn_vec3){q.x, q.y, q.z}), fabs(q.w)));
}

sn_quat sn_quat_slerp(sn_quat from, sn_quat to, double share)
{
    const sn_quat turn = sn_quat_compose(sn_quat_invert(from), to);
    const sn_vec3 axis = sn_normalize3((sn_vec3){turn.x, turn.y, turn.z});
    const double degrees = copysign(sn_quat_angle(turn), turn.w);
    return sn_quat_compose(from, sn_quat_about(axis, degrees * share));
}

/* +1 when the axes run x, y, z or a rotation of that order; else -1. */
static double parity_of(const int axes[3])
{
    return axes[1] - axes[0] == 1 || axes[1] - axes[0] == -2 ? 1 : -1;
}

static inline double part_on(int axis, const int axes[3], double first, double second, double third)
{
    if (axes[0] == axis) {
        return first;
    }
    return axes[1] == axis ? second : third;
}

sn_quat sn_quat_from_euler(const int axes[3], const double degrees[3])
{
    const sn_vec2 a = half_angle(degrees[0]);
    const sn_vec2 b = half_angle(degrees[1]);
    const sn_vec2 c = half_angle(degrees[2]);
    const double parity = parity_of(axes);
    const double both_cosines = a.x * b.x;
    const double first_sine = a.y * b.x;
    const double second_sine = a.x * b.y;
    const double both_sines = a.y * b.y * parity;
    const double first = first_sine * c.x + second_sine * c.y * parity;
    const double second = second_sine * c.x - first_sine * c.y * parity;
    const double third = both_cosines * c.y + both_sines * c.x;
    return (sn_quat){part_on(0, axes, first, second, third), part_on(1, axes, first, second, third),
                     part_on(2, axes, first, second, third), both_cosines * c.x - both_sines * c.y};
}

static double nearest_turn(double degrees, double near)
{
    return degrees + 360 * round((near - degrees) / 360);
}

/* (a, b, c) and (a + 180, 180 - b, c + 180) are one rotation. */
void sn_euler_unwrap(double degrees[3], const double near[3])
{
    double same[3];
    double flipped[3];
    double saving = 0;
    for (int i = 0; i < 3; i++) {
        same[i] = nearest_turn(degrees[i], near[i]);
        flipped[i] = nearest_turn(i == 1 ? 180 - degrees[i] : 180 + degrees[i], near[i]);
        saving += fabs(same[i] - near[i]) - fabs(flipped[i] - near[i]);
    }
    for (int i = 0; i < 3; i++) {
        degrees[i] = saving > 0 ? flipped[i] : same[i];
    }
}

/* The innermost axis is moved by the outer two angles alone, which gives them. The third is what
 * is left once they are undone, so it absorbs their error near gimbal lock. */
void sn_quat_to_euler(sn_quat q, const int axes[3], double degrees[3])
{
    const double near[3] = {degrees[0], degrees[1], degrees[2]};
    const double parity = parity_of(axes);
    const sn_vec3 inner = sn_quat_apply(q, sn_axis3(axes[2]));
    const double sine = -parity * sn_dot3(inner, sn_axis3(axes[1]));
    const double cosine = sn_dot3(inner, sn_axis3(axes[2]));
    const double spread = sqrt(sine * sine + cosine * cosine);
    degrees[0] = spread < GIMBAL_LOCK ? near[0] : sn_degrees(atan2(sine, cosine));
    degrees[1] = sn_degrees(atan2(parity * sn_dot3(inner, sn_axis3(axes[0])), spread));
    degrees[2] = 0;
    const sn_quat rest = sn_quat_compose(sn_quat_invert(sn_quat_from_euler(axes, degrees)), q);
    const double along = sn_dot3((sn_vec3){rest.x, rest.y, rest.z}, sn_axis3(axes[2]));
    degrees[2] = 2 * sn_degrees(atan2(along, rest.w));
    sn_euler_unwrap(degrees, near);
}
