/* The canvas that frames are drawn on, and the image that is taken from it.
 *
 * Most of a frame is often bare background. The easel is told where paint goes, so that clearing,
 * fading and converting touch only that. Its pixels are those of one that touched everything. */
#ifndef SN_RENDER_EASEL_H
#define SN_RENDER_EASEL_H

#include "base/memory.h"
#include "render/raster.h"

/* Every pixel outside `painted` is `ground`. */
typedef struct sn_coat {
    uint32_t ground;
    sn_area painted;
} sn_coat;

/* What lay on the canvas when a group began, as far as the group has painted. */
typedef struct sn_underlay {
    sn_canvas canvas;
    sn_area kept;
} sn_underlay;

typedef struct sn_easel {
    sn_raster raster;
    sn_coat coat; /* of the raster */
    int supersample;
    sn_canvas resolved; /* without supersampling, the raster's own canvas */
    sn_image image;
    sn_coat image_coat;

    sn_context memory; /* of the underlays */
    SN_LIST(sn_underlay) underlays;
    int depth; /* of the open groups */
} sn_easel;

/* The size is the image's. */
sn_easel *sn_easel_create(sn_context *cx, int width, int height, int supersample);

/* Comes before any painting on the raster, with an area of it that will hold the paint. */
void sn_easel_touch(sn_easel *easel, sn_area area);

void sn_easel_clear(sn_easel *easel, uint32_t ground);

/* What is painted between these two fades as one picture. They nest. */
bool sn_easel_begin_group(sn_context *cx, sn_easel *easel);
void sn_easel_end_group(sn_easel *easel, double opacity);

/* Brings all of the resolved canvas up to date, for the caller to change before exporting it. */
sn_canvas *sn_easel_resolve(sn_easel *easel);
const sn_image *sn_easel_export_resolved(sn_easel *easel);

/* The image of the raster as it is. */
const sn_image *sn_easel_export(sn_easel *easel);

#endif
