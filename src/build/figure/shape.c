#include "build/figure/shape.h"

#include "build/figure/gaps.h"

enum {
    CELLS = 360, /* along the longer side */
    MOST_ISLANDS = 12
};

/* Shares of the height. */
static const double LEAST_LOOP = 0.04;     /* the length of a hole that a limb closes */
static const double LONGEST_BRIDGE = 0.08; /* to a piece that was drawn apart */
static const double LONGEST_CUT = 0.2;

/* Line art is hollow when its holes are this share of its ink, or more. */
static const double HOLLOW = 0.5;

static bool fill_holes(sn_context *cx, const sn_figure_shape *self)
{
    SN_SCRATCH(scratch, cx);
    const int size = sn_patch_grid_size(&self->pixels);
    const sn_blobs holes = sn_blobs_of(&scratch, &self->pixels, self->is_solid, false);
    const bool *is_enclosed =
        sn_enclose_despite_gaps(&scratch, &self->pixels, self->is_solid, self->box);
    if (!holes.labels || !is_enclosed) {
        return false;
    }
    int ink = 0;
    int enclosed = 0;
    for (int cell = 0; cell < size; cell++) {
        ink += self->is_solid[cell];
        enclosed += is_enclosed[cell];
    }
    const bool is_hollow = enclosed - ink >= HOLLOW * ink;
    for (int cell = 0; cell < size; cell++) {
        const int hole = holes.labels[cell];
        if (is_hollow) {
            self->is_solid[cell] = is_enclosed[cell];
        } else if (hole > 0) {
            const sn_box box = holes.list.items[hole].box;
            const bool is_face = box.max.y < self->box.min.y + 0.3 * self->height &&
                                 sn_box_size(box).x > 0.7 * sn_box_size(box).y &&
                                 holes.list.items[hole].area > 0.003 * self->height * self->height;
            self->is_solid[cell] =
                is_face || sn_length(sn_box_size(box)) < LEAST_LOOP * self->height;
        }
    }
    return true;
}

/* Two cells wide, so that no diagonal step slips through it. */
static void draw_line(const sn_patch_grid *grid, sn_vec2 from, sn_vec2 to, bool value, bool *flags)
{
    const int steps = 1 + (int)(2 * sn_distance(from, to) / grid->step);
    for (int i = 0; i <= steps; i++) {
        const sn_vec2 place = sn_lerp(from, to, (double)i / steps);
        flags[sn_cell_at(grid, place)] = value;
        flags[sn_cell_at(grid, sn_add(place, (sn_vec2){grid->step, 0}))] = value;
        flags[sn_cell_at(grid, sn_add(place, (sn_vec2){0, grid->step}))] = value;
    }
}

/* A hand on a hip, or feet that touch, close a loop at its lower end; raised hands at its upper. */
static void open_loop(const sn_figure_shape *self, const sn_blobs *holes, int hole, bool *flags)
{
    const sn_patch_grid *grid = &self->grid;
    const sn_box box = holes->list.items[hole].box;
    const bool is_raised = (box.min.y + box.max.y) / 2 < self->box.min.y + 0.34 * self->height;
    const int size = sn_patch_grid_size(grid);
    int end = is_raised ? 0 : size - 1;
    while (holes->labels[end] != hole) {
        end += is_raised ? 1 : -1;
    }
    const sn_vec2 from = sn_cell_centre(grid, end);
    sn_vec2 to = from;
    double least = LONGEST_CUT * self->height;
    for (int cell = 0; cell < size; cell++) {
        const sn_vec2 away = sn_sub(sn_cell_centre(grid, cell), from);
        const bool is_onward = (is_raised ? -away.y : away.y) > 1.2 * fabs(away.x);
        if (holes->labels[cell] >= 0 && is_onward && sn_length(away) < least) {
            least = sn_length(away);
            to = sn_add(from, away);
        }
    }
    draw_line(grid, from, to, false, flags);
}

static void open_loops(sn_context *cx, const sn_figure_shape *self, bool *flags)
{
    const sn_blobs holes = sn_blobs_of(cx, &self->grid, flags, false);
    for (int hole = 1; hole < holes.list.count; hole++) {
        if (sn_box_size(holes.list.items[hole].box).y >= LEAST_LOOP * self->height) {
            open_loop(self, &holes, hole, flags);
        }
    }
}

/* Joins each island that is near enough to the largest, or to one that is joined to it. */
static void bridge_islands(sn_context *cx, const sn_figure_shape *self, bool *flags)
{
    const sn_patch_grid *grid = &self->grid;
    for (int round = 0; round < MOST_ISLANDS; round++) {
        SN_SCRATCH(scratch, cx);
        sn_patch main;
        const sn_patch all = sn_patch_of_flags(&scratch, grid, flags);
        const int size = sn_patch_grid_size(grid);
        int *nearest = SN_NEW(&scratch, int, size);
        if (!nearest || sn_patch_islands(&scratch, grid, all, &main, 1) == 0 ||
            main.count == all.count) {
            return;
        }
        for (int cell = 0; cell < size; cell++) {
            nearest[cell] = sn_patch_has(main, cell) ? cell : -1;
        }
        sn_spread_labels(&scratch, grid, nearest);
        int best = -1;
        double least = LONGEST_BRIDGE * self->height;
        for (int i = 0; i < all.count; i++) {
            const int cell = all.items[i];
            const double gap =
                sn_distance(sn_cell_centre(grid, cell), sn_cell_centre(grid, nearest[cell]));
            if (gap > 0 && gap < least) {
                best = cell;
                least = gap;
            }
        }
        if (best < 0) {
            return;
        }
        draw_line(grid, sn_cell_centre(grid, best), sn_cell_centre(grid, nearest[best]), true,
                  flags);
    }
}

static bool make_coarse(sn_context *cx, sn_figure_shape *self)
{
    SN_SCRATCH(scratch, cx);
    const sn_vec2 span = sn_box_size(self->box);
    self->grid = sn_patch_grid_over(self->box, (int)sn_min(CELLS, sn_max(span.x, span.y)));
    bool *flags = SN_NEW(&scratch, bool, sn_patch_grid_size(&self->grid));
    if (!flags) {
        return false;
    }
    for (int cell = 0; cell < sn_patch_grid_size(&self->pixels); cell++) {
        if (self->is_solid[cell]) {
            flags[sn_cell_at(&self->grid, sn_cell_centre(&self->pixels, cell))] = true;
        }
    }
    bridge_islands(&scratch, self, flags);
    open_loops(&scratch, self, flags);
    sn_patch main = {0};
    sn_patch_islands(&scratch, &self->grid, sn_patch_of_flags(&scratch, &self->grid, flags), &main,
                     1);
    self->patch = sn_patch_without_holes(cx, &self->grid, main);
    self->depths = sn_patch_depths(cx, &self->grid, self->patch);
    return !sn_failed(cx);
}

bool sn_figure_shape_measure(sn_context *cx, const sn_image *picture, sn_figure_shape *shape)
{
    *shape = (sn_figure_shape){.picture = picture,
                               .box = sn_image_ink_box(picture, SN_INK_ALPHA),
                               .pixels = sn_roomy_pixel_grid(picture)};
    shape->height = sn_box_size(shape->box).y;
    shape->is_solid = SN_NEW(cx, bool, sn_patch_grid_size(&shape->pixels));
    if (!shape->is_solid) {
        return false;
    }
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++) {
            shape->is_solid[sn_pixel_cell(&shape->pixels, x, y)] =
                sn_image_pixel(picture, x, y)[3] > SN_INK_ALPHA;
        }
    }
    if (!fill_holes(cx, shape) || !make_coarse(cx, shape)) {
        return false;
    }
    /* A stray mark far away is not the figure's size. */
    if (shape->patch.count > 0) {
        shape->box = sn_box_grow(sn_patch_box(&shape->grid, shape->patch), shape->grid.step / 2);
        shape->height = sn_box_size(shape->box).y;
    }
    return true;
}

double sn_figure_shape_reach(const sn_figure_shape *shape, sn_vec2 from, sn_vec2 way, double most)
{
    const double stride = 0.5;
    double reach = 0;
    while (reach < most &&
           sn_figure_shape_has(shape, sn_add(from, sn_scale(way, reach + stride)))) {
        reach += stride;
    }
    return reach;
}

sn_vec2 sn_figure_shape_nearest(const sn_figure_shape *shape, sn_vec2 place)
{
    if (sn_figure_shape_has(shape, place)) {
        return place;
    }
    sn_vec2 nearest = place;
    double least = INFINITY;
    for (int cell = 0; cell < sn_patch_grid_size(&shape->pixels); cell++) {
        if (shape->is_solid[cell] &&
            sn_distance(sn_cell_centre(&shape->pixels, cell), place) < least) {
            nearest = sn_cell_centre(&shape->pixels, cell);
            least = sn_distance(nearest, place);
        }
    }
    return nearest;
}
