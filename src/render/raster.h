/* Drawing a textured mesh: seam-free, premultiplied, trilinear, with antialiased edges. */
#ifndef SN_RENDER_RASTER_H
#define SN_RENDER_RASTER_H

#include "render/rim.h"
#include "render/shader.h"

typedef struct sn_raster {
    sn_canvas canvas;
    uint8_t *layers; /* scratch for the fringe */
} sn_raster;

bool sn_raster_init(sn_context *cx, sn_raster *raster, int width, int height);

/* Lays the triangles over the canvas in their order. Keeps nothing in `cx`. */
bool sn_raster_mesh(sn_context *cx, sn_raster *raster, const sn_posed_mesh *posed,
                    const sn_rim *rim);

#endif
