/* Rigs made from one PNG or JPEG picture of a whole figure. */
#ifndef SN_FORMATS_FIGURE_FILE_H
#define SN_FORMATS_FIGURE_FILE_H

#include "base/text.h"
#include "sinew/formats.h"

/* Whether any of the options that only such a picture takes is set. */
bool sn_asks_for_figure(const sn_character_options *options);

/* Fills an empty rig that has its `file`. */
bool sn_figure_import(sn_context *cx, const char *path, sn_bytes bytes,
                      const sn_character_options *options, sn_rig *rig);

/* Encodes a copy of an image into the rig, and returns its index or -1. */
int sn_picture_add_image(sn_context *cx, sn_rig *rig, const char *name, const sn_image *image);

#endif
