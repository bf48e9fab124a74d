#include "render/canvas.h"

#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "sinew/vector.h"

bool sn_canvas_init(sn_context *cx, sn_canvas *canvas, int width, int height)
{
    *canvas = (sn_canvas){
        .width = width,
        .height = height,
        .pixels = SN_NEW(cx, uint32_t, width * height + SN_KERNEL_OVERRUN),
        .kernels = sn_choose_kernels(),
    };
    return canvas->pixels != NULL;
}

uint8_t sn_byte_of(double share)
{
    return (uint8_t)sn_clamp(share * 255 + 0.5, 0, 255);
}

uint32_t sn_pixel_of(sn_color color)
{
    const uint8_t rgba[4] = {sn_byte_of(color.red), sn_byte_of(color.green), sn_byte_of(color.blue),
                             sn_byte_of(color.alpha)};
    return sn_pixel_premultiply(rgba);
}

void sn_canvas_clear(sn_canvas *canvas, uint32_t pixel)
{
    for (int x = 0; x < canvas->width; x++) {
        canvas->pixels[x] = pixel;
    }
    for (int y = 1; y < canvas->height; y++) {
        memcpy(sn_canvas_row(canvas, y), canvas->pixels, (size_t)canvas->width * sizeof pixel);
    }
}

void sn_canvas_fade(sn_canvas *canvas, uint32_t pixel, double share)
{
    const uint32_t amount = sn_byte_of(share);
    const int count = canvas->width * canvas->height;
    for (int i = 0; i < count; i++) {
        canvas->pixels[i] = sn_pixel_mix(canvas->pixels[i], pixel, amount);
    }
}

void sn_canvas_mix(sn_canvas *canvas, const sn_canvas *other, double share)
{
    const uint32_t amount = sn_byte_of(share);
    const int count = canvas->width * canvas->height;
    for (int i = 0; i < count; i++) {
        if (canvas->pixels[i] != other->pixels[i]) {
            canvas->pixels[i] = sn_pixel_mix(canvas->pixels[i], other->pixels[i], amount);
        }
    }
}

static uint32_t block_mean(const uint32_t *block, int side, int stride)
{
    uint32_t even = 0;
    uint32_t odd = 0;
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            even += block[y * stride + x] & 0x00ff00ffU;
            odd += block[y * stride + x] >> 8 & 0x00ff00ffU;
        }
    }
    const uint32_t count = (uint32_t)(side * side);
    even += count / 2 * 0x00010001U;
    odd += count / 2 * 0x00010001U;
    return (odd >> 16) / count << 24 | (even >> 16) / count << 16 | (odd & 0xffff) / count << 8 |
           (even & 0xffff) / count;
}

void sn_canvas_resolve(sn_canvas *canvas, const sn_canvas *samples)
{
    const int side = samples->width / canvas->width;
    for (int y = 0; y < canvas->height; y++) {
        uint32_t *row = sn_canvas_row(canvas, y);
        const uint32_t *blocks = sn_canvas_row(samples, y * side);
        if (side == 2) {
            canvas->kernels->halve(row, canvas->width, blocks, blocks + samples->width);
            continue;
        }
        for (int x = 0; x < canvas->width; x++) {
            row[x] = block_mean(blocks + x * side, side, samples->width);
        }
    }
}

void sn_canvas_export(const sn_canvas *canvas, sn_image *image)
{
    canvas->kernels->straighten(image->rgba, canvas->width * canvas->height, canvas->pixels);
}

cairo_t *sn_canvas_begin_paths(sn_canvas *canvas)
{
    cairo_surface_t *surface =
        cairo_image_surface_create_for_data((unsigned char *)canvas->pixels, CAIRO_FORMAT_ARGB32,
                                            canvas->width, canvas->height, canvas->width * 4);
    cairo_t *cairo = cairo_create(surface);
    cairo_surface_destroy(surface);
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    return cairo;
}

bool sn_canvas_end_paths(sn_context *cx, cairo_t *cairo)
{
    const cairo_status_t status = cairo_status(cairo);
    cairo_surface_flush(cairo_get_target(cairo));
    cairo_destroy(cairo);
    if (status == CAIRO_STATUS_NO_MEMORY) {
        return sn_fail_memory(cx);
    }
    if (status != CAIRO_STATUS_SUCCESS) {
        return sn_fail(cx, NULL, NULL, "cairo could not draw: %s; try another view or size",
                       cairo_status_to_string(status));
    }
    return true;
}
