#include "render/canvas.h"

#include <errno.h>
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

static size_t row_bytes(sn_area area)
{
    return (size_t)(area.right - area.left) * sizeof(uint32_t);
}

void sn_canvas_clear(sn_canvas *canvas, sn_area area, uint32_t pixel)
{
    if (sn_area_is_empty(area)) {
        return;
    }
    uint32_t *first = sn_canvas_row(canvas, area.top);
    for (int x = area.left; x < area.right; x++) {
        first[x] = pixel;
    }
    for (int y = area.top + 1; y < area.bottom; y++) {
        memcpy(sn_canvas_row(canvas, y) + area.left, first + area.left, row_bytes(area));
    }
}

void sn_canvas_copy(sn_canvas *canvas, sn_area area, const sn_canvas *source)
{
    for (int y = area.top; y < area.bottom && area.left < area.right; y++) {
        memcpy(sn_canvas_row(canvas, y) + area.left, sn_canvas_row(source, y) + area.left,
               row_bytes(area));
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

void sn_canvas_mix(sn_canvas *canvas, sn_area area, const sn_canvas *other, double share)
{
    const uint32_t amount = sn_byte_of(share);
    for (int y = area.top; y < area.bottom; y++) {
        uint32_t *row = sn_canvas_row(canvas, y);
        const uint32_t *others = sn_canvas_row(other, y);
        for (int x = area.left; x < area.right; x++) {
            if (row[x] != others[x]) {
                row[x] = sn_pixel_mix(row[x], others[x], amount);
            }
        }
    }
}

/* Each channel has 16 bits of a word, in the order blue, red, green, alpha. */
static uint64_t spread_channels(uint32_t pixel)
{
    return (pixel & 0x00ff00ffU) | (uint64_t)(pixel & 0xff00ff00U) << 24;
}

static uint32_t mean_of_channels(uint64_t sums, uint32_t count)
{
    sums += count / 2 * 0x0001000100010001U;
    return (uint16_t)sums / count | (uint16_t)(sums >> 16) / count << 16 |
           (uint16_t)(sums >> 32) / count << 8 | (uint16_t)(sums >> 48) / count << 24;
}

void sn_canvas_add_up(const sn_canvas *canvas, uint64_t *sums)
{
    const size_t size = sn_area_size(sn_canvas_area(canvas));
    for (size_t i = 0; i < size; i++) {
        sums[i] += spread_channels(canvas->pixels[i]);
    }
}

void sn_canvas_set_mean(sn_canvas *canvas, const uint64_t *sums, int count)
{
    const size_t size = sn_area_size(sn_canvas_area(canvas));
    uint32_t mean = 0;
    for (size_t i = 0; i < size; i++) {
        if (i == 0 || sums[i] != sums[i - 1]) {
            mean = mean_of_channels(sums[i], (uint32_t)count);
        }
        canvas->pixels[i] = mean;
    }
}

static uint32_t block_mean(const uint32_t *block, int side, int stride)
{
    uint64_t sums = 0;
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            sums += spread_channels(block[y * stride + x]);
        }
    }
    return mean_of_channels(sums, (uint32_t)(side * side));
}

void sn_canvas_resolve(sn_canvas *canvas, sn_area area, const sn_canvas *samples)
{
    const int side = samples->width / canvas->width;
    const int count = area.right - area.left;
    for (int y = area.top; y < area.bottom; y++) {
        uint32_t *row = sn_canvas_row(canvas, y) + area.left;
        const uint32_t *blocks = sn_canvas_row(samples, y * side) + area.left * side;
        if (side == 2) {
            canvas->kernels->halve(row, count, blocks, blocks + samples->width);
            continue;
        }
        for (int x = 0; x < count; x++) {
            row[x] = block_mean(blocks + x * side, side, samples->width);
        }
    }
}

void sn_canvas_export(const sn_canvas *canvas, sn_image *image)
{
    sn_canvas_export_area(canvas, sn_canvas_area(canvas), image);
}

void sn_canvas_export_area(const sn_canvas *canvas, sn_area area, sn_image *image)
{
    for (int y = area.top; y < area.bottom; y++) {
        const uint32_t *pixels = sn_canvas_row(canvas, y) + area.left;
        canvas->kernels->straighten(image->rgba + 4 * (pixels - canvas->pixels),
                                    area.right - area.left, pixels);
    }
}

cairo_t *sn_canvas_begin_paths(sn_canvas *canvas)
{
    errno = 0;
    cairo_surface_t *surface =
        cairo_image_surface_create_for_data((unsigned char *)canvas->pixels, CAIRO_FORMAT_ARGB32,
                                            canvas->width, canvas->height, canvas->width * 4);
    cairo_t *cairo = cairo_create(surface);
    cairo_surface_destroy(surface);
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    return cairo;
}

/* After some failed allocations cairo draws wrongly, with no sign but errno. A malloc that found
 * room at its second try sets that too, so a shortage is confirmed by asking for more. */
static bool ran_short(sn_context *cx)
{
    const int probe_bytes = 4 << 20;
    SN_SCRATCH(scratch, cx);
    return errno == ENOMEM && !SN_NEW(&scratch, char, probe_bytes);
}

bool sn_canvas_end_paths(sn_context *cx, cairo_t *cairo)
{
    const cairo_status_t status = ran_short(cx) ? CAIRO_STATUS_NO_MEMORY : cairo_status(cairo);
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
