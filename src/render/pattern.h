/* Paints as cairo patterns. */
#ifndef SN_RENDER_PATTERN_H
#define SN_RENDER_PATTERN_H

#include <cairo.h>

#include "render/posed_drawing.h"
#include "render/texture.h"

static inline cairo_matrix_t sn_cairo_matrix(sn_affine m)
{
    return (cairo_matrix_t){m.a, m.c, m.b, m.d, m.x, m.y};
}

/* A pattern for the pixels within `extent`, which the caller destroys. `textures` has one for each
 * of the rig's pictures. The paint's alpha is applied to all but a picture. */
cairo_pattern_t *sn_pattern_create(const sn_posed_paint *posed, const sn_texture *textures,
                                   sn_box extent);

#endif
