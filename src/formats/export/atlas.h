/* Pictures packed onto pages, ready for a GPU's filters. */
#ifndef SN_FORMATS_EXPORT_ATLAS_H
#define SN_FORMATS_EXPORT_ATLAS_H

#include "base/text.h"
#include "geometry/packing.h"
#include "sinew/image.h"

typedef struct sn_atlas {
    sn_packed *regions; /* per image */
    sn_packing packing;
    sn_bytes *pngs; /* per page */
} sn_atlas;

/* Alpha stays straight. Each region's edge is repeated round it and colours are carried a little
 * way into clear pixels, so filtering neither darkens an outline nor picks up a neighbour. An image
 * that is listed twice is stored once. */
bool sn_atlas_make(sn_context *cx, const sn_image *images, int count, int page_size,
                   sn_atlas *atlas);

#endif
