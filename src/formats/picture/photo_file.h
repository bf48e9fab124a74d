/* Pictures as cameras and scanners save them: PNG or JPEG, perhaps lying on their side. */
#ifndef SN_FORMATS_PHOTO_FILE_H
#define SN_FORMATS_PHOTO_FILE_H

#include "base/text.h"
#include "sinew/image.h"

/* jpeg_file.c */
bool sn_is_jpeg(sn_bytes bytes);

/* As stored, whichever way up that is. `exif` receives the TIFF data of its EXIF block, if any. */
bool sn_jpeg_decode(sn_context *cx, sn_bytes jpeg, const char *file, sn_image *image,
                    sn_bytes *exif);

/* photo_file.c. A PNG or JPEG, turned as its EXIF orientation says. */
bool sn_photo_decode(sn_context *cx, sn_bytes bytes, const char *file, sn_image *image);

#endif
