/* Layered art: PSD, OpenRaster, or a folder of PNG layers, for which `bytes` is empty. */
#ifndef SN_FORMATS_LAYERED_IMPORT_H
#define SN_FORMATS_LAYERED_IMPORT_H

#include "build/recognise/artwork.h"
#include "build/recognise/names.h"
#include "sinew/formats.h"

/* `path` may be NULL. */
bool sn_is_layered(const char *path, sn_bytes bytes);

/* Fills an empty rig, which has its `file`, with the flattened picture as one rigid part. */
bool sn_layered_import(sn_context *cx, const char *path, sn_bytes bytes, sn_import_options options,
                       sn_rig *rig);

/* Reads the layers into `scratch`, and gives the rig its canvas and sources. */
bool sn_layered_read_art(sn_context *cx, sn_context *scratch, const char *path, sn_bytes bytes,
                         sn_import_options options, sn_rig *rig, sn_artwork *artwork);

/* Of a rig that was assembled from such art, drops the pictures that no part shows and encodes the
 * rest. */
bool sn_layered_keep_pictures(sn_context *cx, sn_rig *rig);

#endif
