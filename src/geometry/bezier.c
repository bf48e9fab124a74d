#include "geometry/bezier.h"

#include "geometry/box.h"

sn_cubic sn_segment_of(const sn_vertex *vertices, int count, int index)
{
    const sn_vertex *next = &vertices[index + 1 < count ? index + 1 : 0];
    return (sn_cubic){{vertices[index].point, vertices[index].out, next->in, next->point}};
}

/* De Casteljau's three rounds, each with a parameter of its own. */
static sn_vec2 blossom(const sn_cubic *cubic, double r, double s, double t)
{
    const sn_vec2 a = sn_lerp(cubic->p[0], cubic->p[1], r);
    const sn_vec2 b = sn_lerp(cubic->p[1], cubic->p[2], r);
    const sn_vec2 c = sn_lerp(cubic->p[2], cubic->p[3], r);
    return sn_lerp(sn_lerp(a, b, s), sn_lerp(b, c, s), t);
}

sn_vec2 sn_cubic_point(sn_cubic cubic, double t)
{
    return blossom(&cubic, t, t, t);
}

sn_vec2 sn_cubic_velocity(sn_cubic cubic, double t)
{
    return sn_scale(sn_sub(blossom(&cubic, t, t, 1), blossom(&cubic, t, t, 0)), 3);
}

sn_cubic sn_cubic_piece(sn_cubic cubic, double from, double to)
{
    return (sn_cubic){{
        blossom(&cubic, from, from, from),
        blossom(&cubic, from, from, to),
        blossom(&cubic, from, to, to),
        blossom(&cubic, to, to, to),
    }};
}

double sn_cubic_reach(sn_cubic cubic)
{
    return sn_distance(cubic.p[0], cubic.p[1]) + sn_distance(cubic.p[1], cubic.p[2]) +
           sn_distance(cubic.p[2], cubic.p[3]);
}

/* Adds the points where one coordinate turns back. `d` is that coordinate of the three sides of
 * the control polygon, which makes the derivative a t^2 + 2 b t + c. */
static sn_box add_turning_points(sn_box box, sn_cubic cubic, const double d[3])
{
    const double a = d[0] - 2 * d[1] + d[2];
    const double b = d[1] - d[0];
    const double discriminant = b * b - a * d[0];
    if (discriminant < 0) {
        return box;
    }
    const double q = -(b + copysign(sqrt(discriminant), b));
    const double roots[] = {a != 0 ? q / a : 0, q != 0 ? d[0] / q : 0};
    for (int i = 0; i < 2; i++) {
        if (roots[i] > 0 && roots[i] < 1) {
            box = sn_box_with(box, sn_cubic_point(cubic, roots[i]));
        }
    }
    return box;
}

sn_box sn_cubic_bounds(sn_cubic cubic)
{
    const sn_vec2 *p = cubic.p;
    const double across[] = {p[1].x - p[0].x, p[2].x - p[1].x, p[3].x - p[2].x};
    const double down[] = {p[1].y - p[0].y, p[2].y - p[1].y, p[3].y - p[2].y};
    const sn_box ends = sn_box_with(sn_box_with(SN_EMPTY_BOX, p[0]), p[3]);
    return add_turning_points(add_turning_points(ends, cubic, across), cubic, down);
}

/* A chord over a step h strays at most h^2 / 8 times the largest second derivative. */
int sn_cubic_steps(sn_cubic cubic, double tolerance)
{
    const sn_vec2 *p = cubic.p;
    const double first = sn_distance(sn_add(p[0], p[2]), sn_scale(p[1], 2));
    const double second = sn_distance(sn_add(p[1], p[3]), sn_scale(p[2], 2));
    return (int)sn_clamp(ceil(sqrt(0.75 * sn_max(first, second) / tolerance)), 1, 1024);
}

/* A segment can leave the box round the vertices only if one of its handles does. */
sn_box sn_outline_bounds(const sn_vertex *vertices, int count, bool closed)
{
    sn_box box = SN_EMPTY_BOX;
    for (int i = 0; i < count; i++) {
        box = sn_box_with(box, vertices[i].point);
    }
    for (int i = 0; i < (closed ? count : count - 1); i++) {
        const sn_vec2 out = vertices[i].out;
        const sn_vec2 in = vertices[i + 1 < count ? i + 1 : 0].in;
        if (!sn_box_contains(box, sn_box_with((sn_box){out, out}, in))) {
            box = sn_box_union(box, sn_cubic_bounds(sn_segment_of(vertices, count, i)));
        }
    }
    return box;
}

/* Green's theorem, integrated exactly over each segment. */
double sn_outline_area(const sn_vertex *vertices, int count)
{
    double sum = 0;
    for (int i = 0; i < count; i++) {
        const sn_cubic cubic = sn_segment_of(vertices, count, i);
        const sn_vec2 *p = cubic.p;
        sum += 6 * (sn_cross(p[0], p[1]) + sn_cross(p[2], p[3]));
        sum += 3 * (sn_cross(p[0], p[2]) + sn_cross(p[1], p[2]) + sn_cross(p[1], p[3]));
        sum += sn_cross(p[0], p[3]);
    }
    return sum / 20;
}
