/* Tinting a drawing, which has weights only along its outlines. */
#ifndef SN_RENDER_WASH_H
#define SN_RENDER_WASH_H

#include "render/painter.h"
#include "render/tint.h"

/* As sn_paint_drawing(), with each place tinted like the vertices near it. */
bool sn_paint_tinted_drawing(cairo_t *cairo, sn_posed_drawing *posed, const sn_texture *textures,
                             const sn_tint *tint);

#endif
