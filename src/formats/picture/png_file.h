#ifndef SN_FORMATS_PNG_FILE_H
#define SN_FORMATS_PNG_FILE_H

#include "sinew/formats.h"

bool sn_is_png(const uint8_t *data, size_t size);

/* Sets the image's size from the header alone, refusing what is not a PNG or is past the limits. */
bool sn_png_measure(sn_context *cx, const uint8_t *png, size_t size, const char *file,
                    sn_image *image);

#endif
