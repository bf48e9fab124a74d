#ifndef SN_FORMATS_PNG_ENCODE_H
#define SN_FORMATS_PNG_ENCODE_H

#include "geometry/area.h"
#include "sinew/formats.h"

/* The bytes of sn_png_encode(), sooner, for an image whose pixels are all alike outside an area. */
const uint8_t *sn_png_encode_painted(sn_context *cx, const sn_image *image, sn_area painted,
                                     size_t *size);

#endif
