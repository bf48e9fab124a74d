#include "render/pen.h"

#include <string.h>

enum {
    MOST_CORNERS = 64, /* four corners, at worst doubled by each of four cuts */
    MARGIN = 64,       /* pixels round the image in which shapes are left whole */
};

void sn_pen_color(const sn_pen *pen, sn_color color)
{
    cairo_set_source_rgba(pen->cairo, color.red, color.green, color.blue, color.alpha);
}

/* Keeps the part of a polygon where dot(p, normal) <= limit. */
static int cut_polygon(sn_vec2 *corners, int count, sn_vec2 normal, double limit)
{
    sn_vec2 kept[MOST_CORNERS];
    int kept_count = 0;
    for (int i = 0; i < count; i++) {
        const sn_vec2 from = corners[i];
        const sn_vec2 to = corners[(i + 1) % count];
        const double from_excess = sn_dot(from, normal) - limit;
        const double to_excess = sn_dot(to, normal) - limit;
        if (from_excess <= 0) {
            kept[kept_count++] = from;
        }
        if (from_excess * to_excess < 0) {
            kept[kept_count++] = sn_lerp(from, to, from_excess / (from_excess - to_excess));
        }
    }
    memcpy(corners, kept, (size_t)kept_count * sizeof *kept);
    return kept_count;
}

static void add_clipped(const sn_pen *pen, const sn_vec2 *corners, int count, bool closed)
{
    sn_vec2 kept[MOST_CORNERS];
    memcpy(kept, corners, (size_t)count * sizeof *kept);
    count = cut_polygon(kept, count, (sn_vec2){-1, 0}, MARGIN);
    count = cut_polygon(kept, count, (sn_vec2){0, -1}, MARGIN);
    count = cut_polygon(kept, count, (sn_vec2){1, 0}, pen->size.x + MARGIN);
    count = cut_polygon(kept, count, (sn_vec2){0, 1}, pen->size.y + MARGIN);
    cairo_new_sub_path(pen->cairo);
    for (int i = 0; i < count; i++) {
        cairo_line_to(pen->cairo, sn_clamp(kept[i].x, -MARGIN, pen->size.x + MARGIN),
                      sn_clamp(kept[i].y, -MARGIN, pen->size.y + MARGIN));
    }
    if (closed) {
        cairo_close_path(pen->cairo);
    }
}

void sn_pen_line(const sn_pen *pen, sn_vec2 from, sn_vec2 to)
{
    add_clipped(pen, (sn_vec2[]){from, to}, 2, false);
}

void sn_pen_polygon(const sn_pen *pen, const sn_vec2 *corners, int count)
{
    add_clipped(pen, corners, count, true);
}

void sn_pen_circle(const sn_pen *pen, sn_vec2 centre, double radius)
{
    const double reach = sn_length(pen->size) + MARGIN;
    if (radius < 4 * reach && sn_length(centre) < reach + radius) {
        cairo_new_sub_path(pen->cairo);
        cairo_arc(pen->cairo, centre.x, centre.y, radius, 0, 2 * SN_PI);
        cairo_close_path(pen->cairo);
    }
}

void sn_pen_stroke(const sn_pen *pen, sn_color color, double width)
{
    sn_pen_color(pen, color);
    cairo_set_line_width(pen->cairo, width * pen->unit);
    cairo_stroke(pen->cairo);
}

void sn_pen_stroke_with_halo(const sn_pen *pen, sn_color color, double width)
{
    sn_pen_color(pen, sn_with_alpha(SN_PAPER, 0.85));
    cairo_set_line_width(pen->cairo, (width + 1.6) * pen->unit);
    cairo_stroke_preserve(pen->cairo);
    sn_pen_stroke(pen, color, width);
}

void sn_pen_fill(const sn_pen *pen, sn_color fill, sn_color outline)
{
    sn_pen_color(pen, fill);
    cairo_fill_preserve(pen->cairo);
    sn_pen_stroke(pen, outline, 1);
}

void sn_pen_fill_box(const sn_pen *pen, sn_vec2 corner, sn_vec2 size, sn_color color)
{
    cairo_rectangle(pen->cairo, corner.x, corner.y, size.x, size.y);
    sn_pen_color(pen, color);
    cairo_fill(pen->cairo);
}
