/* Painting a vector drawing with cairo. */
#ifndef SN_RENDER_PAINTER_H
#define SN_RENDER_PAINTER_H

#include <cairo.h>

#include "render/posed_drawing.h"
#include "render/texture.h"

/* Makes the path cairo's current one. */
void sn_set_cairo_path(cairo_t *cairo, const sn_path *path);

/* Sends painting to a clear layer over whole pixels, and then lays that over what was there. */
void sn_begin_layer(cairo_t *cairo, sn_box extent, cairo_content_t content);
void sn_end_layer(cairo_t *cairo, double opacity);

/* `textures` has one for each of the rig's pictures. Cairo's own errors stay in `cairo`. */
bool sn_paint_drawing(cairo_t *cairo, sn_posed_drawing *posed, const sn_texture *textures);

#endif
