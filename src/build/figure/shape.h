/* A figure's silhouette, pixel by pixel and on a coarse grid. Places are in pixels. */
#ifndef SN_BUILD_FIGURE_SHAPE_H
#define SN_BUILD_FIGURE_SHAPE_H

#include "build/figure/raster.h"

typedef struct sn_figure_shape {
    const sn_image *picture;
    sn_box box;
    double height; /* the unit of the rules that read it */

    sn_patch_grid pixels;
    bool *is_solid; /* per pixel's cell: ink, or inside an outline that was left unpainted */

    sn_patch_grid grid;
    sn_patch patch; /* in one piece, and cut open where a hand or a foot closes a loop */
    float *depths;  /* per cell of `grid` */
} sn_figure_shape;

/* The picture must have ink, and outlive the shape. */
bool sn_figure_shape_measure(sn_context *cx, const sn_image *picture, sn_figure_shape *shape);

static inline bool sn_figure_shape_has(const sn_figure_shape *shape, sn_vec2 place)
{
    return shape->is_solid[sn_cell_at(&shape->pixels, place)];
}

/* The radius of the largest circle about a place that stays inside. */
static inline double sn_figure_shape_radius(const sn_figure_shape *shape, sn_vec2 place)
{
    return sn_max(shape->depths[sn_cell_at(&shape->grid, place)] - 0.5, 0) * shape->grid.step;
}

/* How far a ray along a unit vector stays inside, up to `most`. */
double sn_figure_shape_reach(const sn_figure_shape *shape, sn_vec2 from, sn_vec2 way, double most);

/* The solid pixel that is nearest to a place. */
sn_vec2 sn_figure_shape_nearest(const sn_figure_shape *shape, sn_vec2 place);

#endif
