/* Pixels and masks. Places are in pixels, whose centres are at halves. After an error these give
 * NULL or nothing, and take that as input, so a caller can check once. */
#ifndef SN_BUILD_FIGURE_RASTER_H
#define SN_BUILD_FIGURE_RASTER_H

#include "build/recognise/patch.h"
#include "rig/pixels.h"
#include "sinew/image.h"

enum {
    SN_INK_ALPHA = 32 /* alpha above this is part of the figure */
};

static inline double sn_color_brightness(sn_color color)
{
    return (color.red + color.green + color.blue) / 3;
}

/* A clear image. */
sn_image sn_image_blank(sn_context *cx, int width, int height);

/* Each pixel is the mean of a block of `factor` by `factor`. */
sn_image sn_image_reduced(sn_context *cx, const sn_image *image, int factor);

/* Clear outside the image. */
sn_color sn_image_color(const sn_image *image, sn_vec2 place);
void sn_image_put(const sn_image *image, int x, int y, sn_color color);

/* Round the pixels whose alpha is above a threshold; empty if there are none. */
sn_box sn_image_ink_box(const sn_image *image, int threshold);

/* Weighs the colours by their alphas. */
sn_color sn_color_between(sn_color from, sn_color to, double share);

/* The largest difference in red, green or blue. */
double sn_color_gap(sn_color a, sn_color b);

/* A cell for each pixel, inside a border of at least 2. */
sn_patch_grid sn_pixel_grid(const sn_image *image, int border);

static inline int sn_pixel_cell(const sn_patch_grid *grid, int x, int y)
{
    return (y - (int)grid->corner.y) * grid->columns + x - (int)grid->corner.x;
}

typedef struct sn_blob {
    int area;   /* in cells */
    sn_box box; /* of their centres */
} sn_blob;

/* The connected pieces of a mask, in the order of their first cells. */
typedef struct sn_blobs {
    int *labels; /* per cell: its blob, or -1 */
    SN_LIST(sn_blob) list;
} sn_blobs;

/* Of the cells whose flag is `wanted`. */
sn_blobs sn_blobs_of(sn_context *cx, const sn_patch_grid *grid, const bool *flags, bool wanted);

/* For each cell, in cells: how far it is from the grid's border or a flag that is not `wanted`. */
float *sn_flag_depths(sn_context *cx, const sn_patch_grid *grid, const bool *flags, bool wanted);

/* Labels of 0 or more grow at one pace into the open cells whose label is negative. */
bool sn_flood_labels(sn_context *cx, const sn_patch_grid *grid, const bool *open, int *labels);

typedef struct sn_ways {
    float *costs;  /* per cell; infinite where no way leads */
    int *previous; /* per cell that was reached; -1 at a start */
} sn_ways;

/* The cheapest ways from some cells. A step from a cell costs its toll, and none enters a cell
 * whose toll is 0, as those on the grid's border must be. */
sn_ways sn_ways_from(sn_context *cx, const sn_patch_grid *grid, const float *tolls,
                     sn_int_list starts);

#endif
