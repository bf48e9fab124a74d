/* Marks and text for the overlays, in the image's pixels. They have halos, to read on any art. */
#ifndef SN_RENDER_PEN_H
#define SN_RENDER_PEN_H

#include <cairo.h>

#include "sinew/image.h"
#include "sinew/vector.h"

#define SN_INK ((sn_color){0.08, 0.09, 0.13, 1})
#define SN_PAPER ((sn_color){1, 1, 1, 1})
#define SN_ALARM ((sn_color){1, 0, 0, 1})

typedef struct sn_pen {
    cairo_t *cairo;
    sn_affine camera; /* from the world to pixels */
    sn_vec2 size;     /* of the image */
    double unit;      /* pixels; marks are sized in it, so that they grow with the image */
} sn_pen;

static inline sn_color sn_with_alpha(sn_color color, double alpha)
{
    color.alpha = alpha;
    return color;
}

void sn_pen_color(const sn_pen *pen, sn_color color);

/* These add to the path. Cairo's coordinates are 24.8 bits, so what lies far outside the image is
 * cut off first. */
void sn_pen_line(const sn_pen *pen, sn_vec2 from, sn_vec2 to);
void sn_pen_polygon(const sn_pen *pen, const sn_vec2 *corners, int count); /* convex, up to 4 */
void sn_pen_circle(const sn_pen *pen, sn_vec2 centre, double radius);

/* These use up the path. Widths are in units. */
void sn_pen_stroke(const sn_pen *pen, sn_color color, double width);
void sn_pen_stroke_with_halo(const sn_pen *pen, sn_color color, double width);
void sn_pen_fill(const sn_pen *pen, sn_color fill, sn_color outline);

/* Fills a box that lies on the image, with no outline. */
void sn_pen_fill_box(const sn_pen *pen, sn_vec2 corner, sn_vec2 size, sn_color color);

#endif
