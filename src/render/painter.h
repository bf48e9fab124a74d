/* Painting a vector drawing with cairo. */
#ifndef SN_RENDER_PAINTER_H
#define SN_RENDER_PAINTER_H

#include <cairo.h>

#include "render/posed_drawing.h"
#include "render/texture.h"

/* Sends painting to a clear layer over whole pixels, and then lays that over what was there. */
void sn_begin_layer(cairo_t *cairo, sn_box extent, cairo_content_t content);
void sn_end_layer(cairo_t *cairo, double opacity);

/* `textures` has one for each of the rig's pictures. Cairo's own errors stay in `cairo`. */
void sn_paint_mark(cairo_t *cairo, const sn_mark *mark, const sn_texture *textures, sn_box extent);
bool sn_paint_drawing(cairo_t *cairo, sn_posed_drawing *posed, const sn_texture *textures);

#endif
