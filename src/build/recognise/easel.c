#include "build/recognise/easel.h"

#include "render/canvas.h"
#include "render/still.h"

bool sn_easel_init(sn_context *cx, sn_easel *easel, const sn_artwork *artwork)
{
    const sn_rig *rig = artwork->rig;
    *easel = (sn_easel){artwork, SN_NEW(cx, sn_texture, rig->picture_count)};
    for (int i = 0; i < rig->picture_count && !sn_failed(cx); i++) {
        sn_texture_init(cx, &easel->textures[i], &rig->pictures[i].image);
    }
    return !sn_failed(cx);
}

/* A picture is painted as the fill of its own rectangle. */
static bool paint_picture(sn_context *cx, const sn_easel *easel, int leaf, const sn_pen *pen)
{
    const sn_mesh *mesh = easel->artwork->layers.items[leaf].mesh;
    const sn_box box = sn_artwork_leaf_box(easel->artwork, leaf);
    const sn_vec2 corners[] = {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
    sn_vertex vertices[SN_COUNT(corners)];
    for (int i = 0; i < SN_COUNT(corners); i++) {
        vertices[i] = (sn_vertex){corners[i], corners[i], corners[i]};
    }
    sn_outline outline = {.closed = true, .vertex_count = SN_COUNT(corners), .vertices = vertices};
    sn_drawing drawing = {.root = sn_node_defaults()};
    drawing.root.outline_count = 1;
    drawing.root.outlines = &outline;
    drawing.root.fill = (sn_paint){
        .kind = SN_PAINT_PICTURE, .space = sn_mesh_placement(mesh), .picture = mesh->picture};
    sn_part part = sn_part_defaults();
    part.drawing = &drawing;
    part.points = sn_drawing_lay_out(cx, &drawing, 0, NULL, &part.point_count);
    return part.points && sn_paint_still(cx, &part, easel->textures, pen);
}

bool sn_easel_paint(sn_context *cx, const sn_easel *easel, int leaf, const sn_pen *pen)
{
    SN_SCRATCH(scratch, cx);
    if (easel->artwork->layers.items[leaf].mesh) {
        return paint_picture(&scratch, easel, leaf, pen);
    }
    sn_part part;
    return sn_artwork_extract(&scratch, easel->artwork, &leaf, 1, &part) &&
           sn_paint_still(&scratch, &part, easel->textures, pen);
}

const uint32_t *sn_easel_pixels(sn_context *cx, const sn_easel *easel, sn_int_list leaves,
                                const sn_patch_grid *grid)
{
    sn_canvas canvas;
    if (!sn_canvas_init(cx, &canvas, grid->columns, grid->rows)) {
        return NULL;
    }
    const double zoom = 1 / grid->step;
    const sn_pen pen = {
        .cairo = sn_canvas_begin_paths(&canvas),
        .camera = {zoom, 0, 0, zoom, -grid->corner.x * zoom, -grid->corner.y * zoom},
        .size = {grid->columns, grid->rows},
    };
    for (int i = 0; i < leaves.count && !sn_failed(cx); i++) {
        sn_easel_paint(cx, easel, leaves.items[i], &pen);
    }
    return sn_canvas_end_paths(cx, pen.cairo) && !sn_failed(cx) ? canvas.pixels : NULL;
}

static uint32_t densest_alpha(const uint32_t *pixels, int count)
{
    uint32_t densest = 0;
    for (int i = 0; i < count; i++) {
        densest = pixels[i] > densest ? pixels[i] : densest;
    }
    return densest >> 24;
}

/* A cell counts from half of the leaf's densest alpha, so that faint and thin art has cells too. */
sn_patch sn_easel_cover(sn_context *cx, const sn_easel *easel, int leaf, const sn_patch_grid *grid,
                        sn_color *color)
{
    SN_SCRATCH(scratch, cx);
    const sn_box box = sn_artwork_leaf_box(easel->artwork, leaf);
    const int first = sn_cell_at(grid, box.min);
    const int last = sn_cell_at(grid, box.max);
    const sn_patch_grid window = {
        .corner = sn_sub(sn_cell_centre(grid, first), (sn_vec2){grid->step / 2, grid->step / 2}),
        .step = grid->step,
        .columns = last % grid->columns - first % grid->columns + 1,
        .rows = last / grid->columns - first / grid->columns + 1,
    };
    const uint32_t *pixels = sn_easel_pixels(&scratch, easel, (sn_int_list){&leaf, 1, 1}, &window);
    const int count = pixels ? sn_patch_grid_size(&window) : 0;
    const uint32_t threshold = densest_alpha(pixels, count) / 2;
    sn_patch patch = {0};
    double sums[4] = {0};
    for (int i = 0; i < count; i++) {
        const int cell = first + i / window.columns * grid->columns + i % window.columns;
        if (pixels[i] >> 24 > threshold && SN_PUSH(cx, &patch, cell)) {
            for (int channel = 0; channel < 4; channel++) {
                sums[channel] += pixels[i] >> (8 * channel) & 0xff;
            }
        }
    }
    const double alpha = sn_max(sums[3], 1);
    *color = (sn_color){sums[2] / alpha, sums[1] / alpha, sums[0] / alpha, 1};
    return patch;
}
