#include "render/raster.h"

#include <string.h>

#include "render/fringe.h"

enum {
    BLOCK = 16
};

typedef uint8_t byte_block __attribute__((vector_size(BLOCK)));

bool sn_raster_init(sn_context *cx, sn_raster *raster, int width, int height)
{
    raster->layers = SN_NEW(cx, uint8_t, width * height + BLOCK);
    return raster->layers && sn_canvas_init(cx, &raster->canvas, width, height);
}

/* Adds 1 to each of `count` bytes, a block at a time. */
static void add_layer(uint8_t *layers, int count)
{
    static const uint8_t ones[2 * BLOCK] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
    for (int i = 0; i < count; i += BLOCK) {
        const int past_end = i + BLOCK - count;
        byte_block block;
        byte_block increments;
        memcpy(&block, layers + i, BLOCK);
        memcpy(&increments, ones + (past_end > 0 ? past_end : 0), BLOCK);
        block += increments;
        memcpy(layers + i, &block, BLOCK);
    }
}

static void draw_triangle(sn_raster *raster, const sn_posed_mesh *posed, int triangle,
                          const sn_fringe *fringe)
{
    sn_canvas *canvas = &raster->canvas;
    sn_vec2 corners[3];
    sn_posed_corners(posed, triangle, corners);
    const sn_scan scan = sn_scan_triangle(corners, canvas->width, canvas->height);
    if (scan.rows.first >= scan.rows.end) {
        return;
    }
    const sn_shader shader = sn_shader_of(posed, triangle);
    sn_shade_scan(&shader, &scan, canvas);
    if (sn_fringe_is_near(fringe, sn_box_of(corners, 3))) {
        for (int row = scan.rows.first; row < scan.rows.end; row++) {
            const sn_span span = sn_scan_row(&scan, row);
            add_layer(raster->layers + row * canvas->width + span.first, span.end - span.first);
        }
    }
}

bool sn_raster_mesh(sn_context *cx, sn_raster *raster, const sn_posed_mesh *posed,
                    const sn_rim *rim)
{
    SN_SCRATCH(scratch, cx);
    sn_fringe fringe = {
        .canvas = &raster->canvas, .layers = raster->layers, .posed = posed, .rim = rim};
    if (!sn_fringe_gather(&scratch, &fringe)) {
        return false;
    }
    for (int i = 0; i < posed->mesh->triangle_count; i++) {
        draw_triangle(raster, posed, i, &fringe);
    }
    sn_fringe_draw(&fringe);
    return true;
}
