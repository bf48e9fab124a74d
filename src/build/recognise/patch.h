/* Coverage masks: the cells of a square grid that some art paints. After an error these give empty
 * patches, so a caller can check once. */
#ifndef SN_BUILD_RECOGNISE_PATCH_H
#define SN_BUILD_RECOGNISE_PATCH_H

#include "base/memory.h"
#include "sinew/vector.h"

typedef struct sn_patch_grid {
    sn_vec2 corner; /* of the first cell */
    double step;
    int columns, rows;
} sn_patch_grid;

/* Cells in rising order, counted along the rows. None is on the grid's border. */
typedef sn_int_list sn_patch;

/* With `cells` along the longer side of the box, and a border round it. */
sn_patch_grid sn_patch_grid_over(sn_box box, int cells);

static inline int sn_patch_grid_size(const sn_patch_grid *grid)
{
    return grid->columns * grid->rows;
}

static inline sn_vec2 sn_cell_centre(const sn_patch_grid *grid, int cell)
{
    const int row = cell / grid->columns;
    const sn_vec2 steps = {cell % grid->columns + 0.5, row + 0.5};
    return sn_add(grid->corner, sn_scale(steps, grid->step));
}

/* The cell that holds a place, or the nearest one inside the border. */
int sn_cell_at(const sn_patch_grid *grid, sn_vec2 place);

/* From one flag for each cell. */
sn_patch sn_patch_of_flags(sn_context *cx, const sn_patch_grid *grid, const bool *flags);

sn_patch sn_patch_union(sn_context *cx, sn_patch a, sn_patch b);
sn_patch sn_patch_intersection(sn_context *cx, sn_patch a, sn_patch b);
/* The cells on the side of a line through `point` toward which `normal` points. */
sn_patch sn_patch_beyond(sn_context *cx, const sn_patch_grid *grid, sn_patch patch, sn_vec2 point,
                         sn_vec2 normal);
sn_patch sn_patch_grown(sn_context *cx, const sn_patch_grid *grid, sn_patch patch, int cells);
sn_patch sn_patch_without_holes(sn_context *cx, const sn_patch_grid *grid, sn_patch patch);

/* Finds its largest connected pieces, the largest first, and returns how many of them it found. */
int sn_patch_islands(sn_context *cx, const sn_patch_grid *grid, sn_patch patch, sn_patch *islands,
                     int room);

bool sn_patch_has(sn_patch patch, int cell);
int sn_patch_overlap(sn_patch a, sn_patch b);
sn_box sn_patch_box(const sn_patch_grid *grid, sn_patch patch);

/* These three need a patch that is not empty. */
sn_vec2 sn_patch_centre(const sn_patch_grid *grid, sn_patch patch);
sn_vec2 sn_patch_nearest(const sn_patch_grid *grid, sn_patch patch, sn_vec2 place);
/* How far its cells reach along a unit vector, from the world's origin. */
double sn_patch_reach(const sn_patch_grid *grid, sn_patch patch, sn_vec2 direction);

/* World distances, which are infinite to an empty patch. */
double sn_patch_distance(const sn_patch_grid *grid, sn_patch patch, sn_vec2 place);
double sn_patch_gap(sn_context *cx, const sn_patch_grid *grid, sn_patch a, sn_patch b);

/* For each cell of the grid, in cells: how far it is inside the patch. */
float *sn_patch_depths(sn_context *cx, const sn_patch_grid *grid, sn_patch patch);

/* The greatest of those depths; 0 if there are none. */
double sn_patch_deepest(sn_patch patch, const float *depths);

/* For each cell, in cells: how far it is from a seed within the patch. Infinite outside, and round
 * sharp bends. */
float *sn_patch_distances(sn_context *cx, const sn_patch_grid *grid, sn_patch patch, sn_patch seed);

/* Gives each cell whose label is negative the label of the nearest one that has one. */
bool sn_spread_labels(sn_context *cx, const sn_patch_grid *grid, int *labels);

#endif
