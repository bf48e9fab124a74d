#include "sinew/vector.h"

sn_vec2 sn_direction(double degrees)
{
    const double within_turn = fabs(degrees) < 360 ? degrees : fmod(degrees, 360);
    const double quarters = floor(within_turn / 90 + 0.5);
    const double rest = sn_radians(within_turn - 90 * quarters);
    sn_vec2 direction = rest == 0 ? (sn_vec2){1, rest} : (sn_vec2){cos(rest), sin(rest)};
    for (int turns = ((int)sn_clamp(quarters, -4, 4) + 4) % 4; turns > 0; turns--) {
        direction = sn_perpendicular(direction);
    }
    return direction;
}

double sn_angle_of(sn_vec2 v)
{
    return sn_degrees(atan2(v.y, v.x));
}

double sn_wrap_degrees(double degrees)
{
    return degrees - 360 * ceil((degrees - 180) / 360);
}

sn_vec2 sn_normalize(sn_vec2 v)
{
    const double length = sn_length(v);
    return length > 0 ? sn_scale(v, 1 / length) : v;
}

double sn_segment_distance(sn_vec2 p, sn_vec2 from, sn_vec2 to)
{
    const sn_vec2 along = sn_sub(to, from);
    const double squared = sn_dot(along, along);
    const double share = squared > 0 ? sn_dot(sn_sub(p, from), along) / squared : 0;
    return sn_distance(p, sn_lerp(from, to, sn_clamp(share, 0, 1)));
}

sn_affine sn_affine_make(sn_vec2 position, double degrees, sn_vec2 scale)
{
    const sn_vec2 axis = sn_direction(degrees);
    return (sn_affine){
        .a = axis.x * scale.x,
        .b = -axis.y * scale.y,
        .c = axis.y * scale.x,
        .d = axis.x * scale.y,
        .x = position.x,
        .y = position.y,
    };
}

sn_affine sn_compose(sn_affine outer, sn_affine inner)
{
    const sn_vec2 origin = sn_apply(outer, sn_origin(inner));
    return (sn_affine){
        .a = outer.a * inner.a + outer.b * inner.c,
        .b = outer.a * inner.b + outer.b * inner.d,
        .c = outer.c * inner.a + outer.d * inner.c,
        .d = outer.c * inner.b + outer.d * inner.d,
        .x = origin.x,
        .y = origin.y,
    };
}

sn_affine sn_invert(sn_affine m)
{
    const double factor = 1 / sn_determinant(m);
    if (!isfinite(factor)) {
        return (sn_affine){0};
    }
    sn_affine inverse = {m.d * factor, -m.b * factor, -m.c * factor, m.a * factor, 0, 0};
    const sn_vec2 origin = sn_apply_linear(inverse, sn_origin(m));
    inverse.x = -origin.x;
    inverse.y = -origin.y;
    return inverse;
}

static sn_affine frame_of(const sn_vec2 corners[3])
{
    const sn_vec2 u = sn_sub(corners[1], corners[0]);
    const sn_vec2 v = sn_sub(corners[2], corners[0]);
    return (sn_affine){u.x, v.x, u.y, v.y, corners[0].x, corners[0].y};
}

sn_affine sn_affine_between(const sn_vec2 from[3], const sn_vec2 to[3])
{
    return sn_compose(frame_of(to), sn_invert(frame_of(from)));
}

/* Any 2x2 matrix is a scaled rotation plus a scaled reflection; their sizes add and subtract. */
sn_vec2 sn_principal_scales(sn_affine m)
{
    const double rotation = sn_length((sn_vec2){m.a + m.d, m.c - m.b}) / 2;
    const double reflection = sn_length((sn_vec2){m.a - m.d, m.c + m.b}) / 2;
    return (sn_vec2){rotation + reflection, fabs(rotation - reflection)};
}

sn_box sn_box_of(const sn_vec2 *points, int count)
{
    sn_box box = SN_EMPTY_BOX;
    for (int i = 0; i < count; i++) {
        box = sn_box_with(box, points[i]);
    }
    return box;
}

sn_box sn_box_union(sn_box a, sn_box b)
{
    return sn_box_is_empty(b) ? a : sn_box_with(sn_box_with(a, b.min), b.max);
}

sn_box sn_box_grow(sn_box box, double margin)
{
    const sn_vec2 both = {margin, margin};
    return (sn_box){sn_sub(box.min, both), sn_add(box.max, both)};
}
