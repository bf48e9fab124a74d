/* From our RGBA to the pixels that an encoder takes. */
#ifndef SN_MEDIA_PIXELS_H
#define SN_MEDIA_PIXELS_H

#include <libavutil/frame.h>

#include "sinew/media.h"

typedef struct sn_converter sn_converter;

/* YUV is BT.709 in the limited range. */
sn_converter *sn_converter_create(sn_context *cx, const sn_video_options *options,
                                  enum AVPixelFormat pixels);

/* Fills a writable frame of the converter's size and format. Only what has changed is converted,
 * so the frame must still hold what the last call left in it. Returns FFmpeg's status. */
int sn_convert(sn_converter *converter, const sn_image *image, AVFrame *frame);

#endif
