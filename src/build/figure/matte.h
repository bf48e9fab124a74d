/* Giving a picture the alpha that cuts its figure out. Each changes the picture in place. */
#ifndef SN_BUILD_FIGURE_MATTE_H
#define SN_BUILD_FIGURE_MATTE_H

#include "build/figure/raster.h"

/* Whether enough of it is clear for its alpha to be the figure's shape. */
bool sn_is_cut_out(const sn_image *picture);

/* Keeps the largest drawing, with the paper that its lines enclose. Clears a picture with none. */
bool sn_cut_from_paper(sn_context *cx, const sn_image *picture);

/* `mask` has the picture's size. The figure is its opaque part, or else its white one; a mask that
 * is white all round is read the other way. */
void sn_cut_by_mask(const sn_image *picture, const sn_image *mask);

#endif
