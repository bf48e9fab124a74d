/* What a drawing's paper looks like under its light, and so where the ink is. */
#ifndef SN_BUILD_FIGURE_PAPER_H
#define SN_BUILD_FIGURE_PAPER_H

#include "build/figure/raster.h"

typedef struct sn_paper {
    sn_patch_grid tiles;
    sn_color *colors; /* per tile, also where the drawing hides it */
    sn_image soft;    /* the picture with its grain blurred away */
    double threshold; /* ink differs from the paper by more than this */
} sn_paper;

/* False, with no error, when no part of the picture is plain. */
bool sn_paper_measure(sn_context *cx, const sn_image *picture, sn_paper *paper);

/* How much a colour differs from the paper at a place, as a share of the light there. */
double sn_paper_contrast(const sn_paper *paper, sn_vec2 place, sn_color color);

#endif
