/* FFmpeg's errors and settings, in this library's terms. It calls only libavutil, so that a
 * command which writes no video need not load the codecs. */
#ifndef SN_MEDIA_FFMPEG_H
#define SN_MEDIA_FFMPEG_H

#include <libavcodec/avcodec.h>

#include "sinew/context.h"

/* Stops FFmpeg from printing, and keeps its complaints for sn_ffmpeg_ok(). */
void sn_ffmpeg_capture_log(void);

/* Returns true unless `status` is one of FFmpeg's errors, which it records. */
bool sn_ffmpeg_ok(sn_context *cx, const char *file, int status);

/* The same, recording "`problem`: FFmpeg's reason; `remedy`". */
bool sn_ffmpeg_check(sn_context *cx, const char *file, int status, const char *problem,
                     const char *remedy);

/* Applies "key=value,key=value", or NULL, to a codec or format context. Returns a status. */
int sn_ffmpeg_set(void *object, const char *settings);

#endif
