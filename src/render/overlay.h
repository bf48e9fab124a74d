#ifndef SN_RENDER_OVERLAY_H
#define SN_RENDER_OVERLAY_H

#include "render/canvas.h"
#include "render/renderer.h"

bool sn_has_line_overlays(const sn_overlays *overlays);

/* Draws the renderer's line overlays on a canvas of the image's size. Keeps nothing in `cx`. */
bool sn_draw_overlays(sn_context *cx, const sn_renderer *renderer, const sn_frame *frame,
                      sn_canvas *canvas);

#endif
