/* Painting an artwork's leaves as they were drawn, to measure them or to show them. */
#ifndef SN_BUILD_RECOGNISE_EASEL_H
#define SN_BUILD_RECOGNISE_EASEL_H

#include "build/recognise/artwork.h"
#include "build/recognise/patch.h"
#include "render/pen.h"
#include "render/texture.h"

typedef struct sn_easel {
    const sn_artwork *artwork;
    sn_texture *textures; /* one for each picture */
} sn_easel;

bool sn_easel_init(sn_context *cx, sn_easel *easel, const sn_artwork *artwork);

/* Paints a leaf, hidden or not, through the pen's camera. Keeps nothing in `cx`. */
bool sn_easel_paint(sn_context *cx, const sn_easel *easel, int leaf, const sn_pen *pen);

/* The cells that a leaf paints, and its mean colour. */
sn_patch sn_easel_cover(sn_context *cx, const sn_easel *easel, int leaf, const sn_patch_grid *grid,
                        sn_color *color);

/* Some leaves painted in order, a premultiplied pixel for each cell; or NULL. */
const uint32_t *sn_easel_pixels(sn_context *cx, const sn_easel *easel, sn_int_list leaves,
                                const sn_patch_grid *grid);

#endif
