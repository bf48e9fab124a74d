#include "render/posed_paint.h"

#include "geometry/algebra.h"

static const double shortest_gradient = 1.0 / 64; /* pixels */
static const double farthest_pixel = 50000;       /* from the corner of any canvas */
static const double most_stretch = 1e4;

/* Sums over a shape's points p, as its bone alone would carry them, and q, as they are posed. */
typedef struct moments {
    double count;
    sn_vec2 p, q;
    sn_affine pp, qp; /* outer products */
} moments;

static moments moments_about(const sn_posed_drawing *posed, const sn_node *node, sn_vec2 p_origin,
                             sn_vec2 q_origin)
{
    moments sums = {0};
    for (int i = 0; i < node->outline_count; i++) {
        const int first = node->outlines[i].first_point;
        for (int k = first; k < first + 3 * node->outlines[i].posed_count; k++) {
            const sn_vec2 p = sn_sub(sn_apply(posed->carry, posed->part->points[k]), p_origin);
            const sn_vec2 q = sn_sub(posed->points[k], q_origin);
            sums.count++;
            sums.p = sn_add(sums.p, p);
            sums.q = sn_add(sums.q, q);
            sn_add_outer_product(&sums.pp, p, p);
            sn_add_outer_product(&sums.qp, q, p);
        }
    }
    return sums;
}

/* About the centroids, |M p - q|^2 is least at M = (sum q p^T) (sum p p^T)^-1. Points on a line
 * fix only a turn and a scale, and a single point fixes neither. */
static sn_affine fitted_motion(const sn_posed_drawing *posed, const sn_node *node)
{
    const moments plain = moments_about(posed, node, (sn_vec2){0}, (sn_vec2){0});
    const sn_vec2 from = sn_scale(plain.p, 1 / plain.count);
    const sn_vec2 to = sn_scale(plain.q, 1 / plain.count);
    const moments sums = moments_about(posed, node, from, to);
    const double spread = sums.pp.a + sums.pp.d;
    sn_affine fit = SN_IDENTITY;
    if (spread > 1e-20 * sn_dot(from, from)) {
        fit = sn_compose(sums.qp, sn_invert(sums.pp));
        const sn_vec2 scales = sn_principal_scales(fit);
        if (sn_determinant(sums.pp) < 1e-4 * spread * spread ||
            scales.x > most_stretch * scales.y) {
            const double along = (sums.qp.a + sums.qp.d) / spread;
            const double across = (sums.qp.c - sums.qp.b) / spread;
            fit = (sn_affine){along, -across, across, along, 0, 0};
        }
    }
    const sn_vec2 shift = sn_sub(to, sn_apply_linear(fit, from));
    fit.x = shift.x;
    fit.y = shift.y;
    return sn_compose(fit, posed->carry);
}

sn_affine sn_paint_motion(const sn_posed_drawing *posed, const sn_node *node)
{
    return posed->is_rigid ? posed->carry : fitted_motion(posed, node);
}

/* The offset at pixel x is dot(slope, x - start). Any start on the same level line will do, so the
 * one nearest the picture's corner is taken. */
static bool settle_linear(sn_paint *paint)
{
    const sn_affine inverse = sn_invert(paint->space);
    const sn_vec2 axis = sn_sub(paint->end, paint->start);
    const sn_vec2 slope = {inverse.a * axis.x + inverse.c * axis.y,
                           inverse.b * axis.x + inverse.d * axis.y};
    const sn_vec2 heading = sn_normalize(slope);
    const double exact_length = sn_dot(axis, axis) / sn_length(slope);
    const double length = sn_max(exact_length, shortest_gradient);
    double start = sn_dot(sn_apply(paint->space, paint->start), heading);
    const bool holds = isfinite(start + exact_length);
    /* Slid nearer without changing what shows. */
    start = paint->spread == SN_SPREAD_PAD
                ? sn_clamp(start, -farthest_pixel - length, farthest_pixel)
                : fmod(start, 2 * length);
    paint->space = SN_IDENTITY;
    paint->start = sn_scale(heading, start);
    paint->end = sn_scale(heading, start + length);
    return holds;
}

static bool settle_radial(sn_paint *paint)
{
    const sn_affine space = paint->space;
    const sn_vec2 scales = sn_principal_scales(space);
    const double unit = scales.y;
    paint->space =
        (sn_affine){space.a / unit, space.b / unit, space.c / unit, space.d / unit, 0, 0};
    const sn_affine to_settled = sn_compose(sn_invert(paint->space), space);
    paint->start = sn_apply(to_settled, paint->start);
    paint->end = sn_apply(to_settled, paint->end);
    paint->start_radius *= unit;
    paint->end_radius *= unit;
    return scales.x < most_stretch * unit && paint->end_radius >= shortest_gradient &&
           isfinite(sn_length(paint->start) + sn_length(paint->end) + paint->end_radius);
}

sn_posed_paint sn_pose_paint(const sn_posed_drawing *posed, const sn_node *node,
                             const sn_paint *paint, sn_color color)
{
    sn_posed_paint result = {*paint, color};
    result.color.alpha = sn_clamp(color.alpha, 0, 1);
    if (paint->kind == SN_PAINT_NONE || paint->kind == SN_PAINT_COLOR) {
        return result;
    }
    const sn_affine motion = sn_paint_motion(posed, node);
    result.paint.space = sn_compose(posed->camera, sn_compose(motion, paint->space));
    bool holds = isnormal(sn_determinant(sn_invert(result.paint.space)));
    if (paint->kind != SN_PAINT_PICTURE) {
        holds = holds && paint->stop_count > 1 &&
                (paint->kind == SN_PAINT_LINEAR ? settle_linear(&result.paint)
                                                : settle_radial(&result.paint));
    }
    if (!holds) {
        /* As in SVG, a gradient of no extent has its last colour. */
        const bool has_stops = paint->kind != SN_PAINT_PICTURE && paint->stop_count > 0;
        const double alpha = result.color.alpha;
        result.paint.kind = SN_PAINT_COLOR;
        result.color = has_stops ? paint->stops[paint->stop_count - 1].color : (sn_color){0};
        result.color.alpha *= alpha;
    }
    return result;
}
