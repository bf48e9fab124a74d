/* The tint is worked out on a coarse grid, as the mean of the vertices' values weighted by
 * 1 / distance^4, and stretched over the painted drawing. */
#include "render/wash.h"

#include "render/canvas.h"
#include "render/pattern.h"

enum {
    MOST_CELLS = 96, /* along a side */
    CELL_PIXELS = 2, /* at least */
    MOST_SITES = 1024,
};

typedef struct sites {
    int count;
    int indices[MOST_SITES]; /* among the part's points */
    sn_vec2 places[MOST_SITES];
    double shares[MOST_SITES];
} sites;

static void choose_sites(const sn_posed_drawing *posed, sites *chosen)
{
    const int vertex_count = posed->part->point_count / 3;
    const int most = posed->part->core_count == 1 ? 1 : MOST_SITES;
    chosen->count = vertex_count < most ? vertex_count : most;
    for (int i = 0; i < chosen->count; i++) {
        const int vertex = (int)((int64_t)i * vertex_count / chosen->count);
        chosen->indices[i] = 3 * vertex + SN_VERTEX_POINT;
        chosen->places[i] = sn_apply(posed->camera, posed->points[chosen->indices[i]]);
    }
}

static uint32_t wash_at(const sn_tint *tint, sites *near, sn_vec2 place)
{
    double total = 0;
    for (int i = 0; i < near->count; i++) {
        const sn_vec2 offset = sn_sub(near->places[i], place);
        const double squared = sn_dot(offset, offset) + 1;
        near->shares[i] = 1 / (squared * squared);
        total += near->shares[i];
    }
    for (int i = 0; i < near->count; i++) {
        near->shares[i] /= total;
    }
    return sn_pixel_of(sn_tint_color(tint, near->indices, near->shares, near->count));
}

static int cells_along(double pixels, const sites *near)
{
    return near->count == 1 ? 1 : (int)sn_clamp(ceil(pixels / CELL_PIXELS), 1, MOST_CELLS);
}

static void lay_wash(cairo_t *cairo, const sn_canvas *grid, sn_affine from_grid)
{
    cairo_surface_t *surface =
        cairo_image_surface_create_for_data((unsigned char *)grid->pixels, CAIRO_FORMAT_ARGB32,
                                            grid->width, grid->height, 4 * grid->width);
    const cairo_matrix_t matrix = sn_cairo_matrix(sn_invert(from_grid));
    cairo_set_source_surface(cairo, surface, 0, 0);
    cairo_pattern_set_matrix(cairo_get_source(cairo), &matrix);
    cairo_pattern_set_extend(cairo_get_source(cairo), CAIRO_EXTEND_PAD);
    cairo_set_operator(cairo, CAIRO_OPERATOR_ATOP);
    cairo_paint(cairo);
    cairo_surface_destroy(surface);
}

bool sn_paint_tinted_drawing(cairo_t *cairo, sn_posed_drawing *posed, const sn_texture *textures,
                             const sn_tint *tint)
{
    const sn_box extent = posed->extents[posed->part->drawing->root.index];
    if (sn_box_is_empty(extent)) {
        return true;
    }
    sites *near = SN_NEW(posed->cx, sites, 1);
    if (!near) {
        return false;
    }
    choose_sites(posed, near);
    const sn_vec2 size = sn_box_size(extent);
    sn_canvas grid;
    if (!sn_canvas_init(posed->cx, &grid, cells_along(size.x, near), cells_along(size.y, near))) {
        return false;
    }
    const sn_affine from_grid =
        sn_affine_make(extent.min, 0, (sn_vec2){size.x / grid.width, size.y / grid.height});
    for (int y = 0; y < grid.height; y++) {
        for (int x = 0; x < grid.width; x++) {
            sn_canvas_row(&grid, y)[x] =
                wash_at(tint, near, sn_apply(from_grid, (sn_vec2){x + 0.5, y + 0.5}));
        }
    }
    sn_begin_layer(cairo, extent, CAIRO_CONTENT_COLOR_ALPHA);
    if (!sn_paint_drawing(cairo, posed, textures)) {
        return false;
    }
    lay_wash(cairo, &grid, from_grid);
    sn_end_layer(cairo, 1);
    return true;
}
