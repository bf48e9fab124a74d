/* Premultiplied pixels that both the rasteriser and cairo draw on. */
#ifndef SN_RENDER_CANVAS_H
#define SN_RENDER_CANVAS_H

#include <cairo.h>

#include "geometry/area.h"
#include "render/kernels.h"
#include "sinew/context.h"
#include "sinew/image.h"

enum {
    SN_MAX_CANVAS_SIDE = 32767, /* cairo's limit */
    SN_MAX_CANVAS_PIXELS = 256 << 20,
};

typedef struct sn_canvas {
    int width, height;
    uint32_t *pixels; /* rows from the top with no padding, then SN_KERNEL_OVERRUN more */
    const sn_kernels *kernels;
} sn_canvas;

bool sn_canvas_init(sn_context *cx, sn_canvas *canvas, int width, int height);

static inline uint32_t *sn_canvas_row(const sn_canvas *canvas, int row)
{
    return canvas->pixels + (size_t)row * (size_t)canvas->width;
}

static inline sn_area sn_canvas_area(const sn_canvas *canvas)
{
    return (sn_area){.right = canvas->width, .bottom = canvas->height};
}

/* A share within 0..1 as 0..255. */
uint8_t sn_byte_of(double share);
uint32_t sn_pixel_of(sn_color color);

/* An area given to these must lie on the canvas. */
void sn_canvas_clear(sn_canvas *canvas, sn_area area, uint32_t pixel);

/* From a canvas of the same size. */
void sn_canvas_copy(sn_canvas *canvas, sn_area area, const sn_canvas *source);

/* Moves every pixel a share of the way to `pixel`. */
void sn_canvas_fade(sn_canvas *canvas, uint32_t pixel, double share);

/* The same, toward the pixels of a canvas of the same size. */
void sn_canvas_mix(sn_canvas *canvas, sn_area area, const sn_canvas *other, double share);

/* For the mean of up to 256 pictures. `sums` has a word for each pixel, and starts as zeros. */
void sn_canvas_add_up(const sn_canvas *canvas, uint64_t *sums);
void sn_canvas_set_mean(sn_canvas *canvas, const uint64_t *sums, int count);

/* Averages square blocks of `samples`, whose sides are a whole multiple of the canvas's. */
void sn_canvas_resolve(sn_canvas *canvas, sn_area area, const sn_canvas *samples);

/* Writes the canvas into an image of its size. */
void sn_canvas_export(const sn_canvas *canvas, sn_image *image);
void sn_canvas_export_area(const sn_canvas *canvas, sn_area area, sn_image *image);

/* Lends the canvas to cairo, with round caps and joins. Ending reports any error in between. */
cairo_t *sn_canvas_begin_paths(sn_canvas *canvas);
bool sn_canvas_end_paths(sn_context *cx, cairo_t *cairo);

#endif
