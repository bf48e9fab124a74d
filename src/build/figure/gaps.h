/* The inside of line art whose lines do not quite meet. */
#ifndef SN_BUILD_FIGURE_GAPS_H
#define SN_BUILD_FIGURE_GAPS_H

#include "build/figure/raster.h"

/* As a share of the drawing's longer side. */
#define SN_WIDEST_GAP 0.03

/* A cell for each pixel, with room to pass round a drawing that touches the picture's edge. */
static inline sn_patch_grid sn_roomy_pixel_grid(const sn_image *image)
{
    return sn_pixel_grid(image, 4 + (int)(SN_WIDEST_GAP * sn_max(image->width, image->height)));
}

/* Per cell of such a grid: whether it is ink, or enclosed by it. `box` is round the ink. */
bool *sn_enclose_despite_gaps(sn_context *cx, const sn_patch_grid *grid, const bool *ink,
                              sn_box box);

#endif
