#include "render/scan.h"

static void order_by_height(sn_vec2 *upper, sn_vec2 *lower)
{
    if (lower->y < upper->y) {
        const sn_vec2 higher = *lower;
        *lower = *upper;
        *upper = higher;
    }
}

static sn_scan_edge edge_between(sn_vec2 top, sn_vec2 bottom)
{
    const sn_vec2 size = sn_sub(bottom, top);
    return (sn_scan_edge){top.y, size.x, size.y, (top.x - 0.5) * size.y};
}

sn_scan sn_scan_triangle(const sn_vec2 corners[3], int width, int height)
{
    sn_vec2 top = corners[0];
    sn_vec2 middle = corners[1];
    sn_vec2 bottom = corners[2];
    order_by_height(&top, &middle);
    order_by_height(&middle, &bottom);
    order_by_height(&top, &middle);

    sn_scan scan = {
        .rows = sn_span_between(top.y, bottom.y, height),
        .middle_row = sn_ceiling_within(middle.y - 0.5, height),
        .tall = edge_between(top, bottom),
        .upper = edge_between(top, middle),
        .lower = edge_between(middle, bottom),
        .width = width,
    };
    const sn_box box = sn_box_of(corners, 3);
    if (box.max.x < 0 || box.min.x > width || sn_double_area(top, middle, bottom) == 0) {
        scan.rows.end = scan.rows.first;
    }
    return scan;
}

/* Over the pixel, the function's values are spread as a trapezoid: flat out to (wide - narrow) / 2
 * and falling to nothing at (wide + narrow) / 2. */
double sn_pixel_area_under(sn_vec2 gradient, double level)
{
    const double wide = sn_max(fabs(gradient.x), fabs(gradient.y));
    const double narrow = sn_min(fabs(gradient.x), fabs(gradient.y));
    const double to_corner = (wide + narrow) / 2 - fabs(level);
    double beyond = 0;
    if (to_corner > narrow) {
        beyond = 0.5 - fabs(level) / wide;
    } else if (to_corner > 0) {
        beyond = to_corner * to_corner / (2 * wide * narrow);
    }
    return level >= 0 ? 1 - beyond : beyond;
}
