/* FFmpeg's errors and settings, in this library's terms. */
#ifndef SN_MEDIA_FFMPEG_H
#define SN_MEDIA_FFMPEG_H

#include "sinew/context.h"

/* Stops FFmpeg from printing, and keeps its complaints for sn_ffmpeg_ok(). */
void sn_ffmpeg_capture_log(void);

/* Returns true unless `status` is one of FFmpeg's errors, which it records. */
bool sn_ffmpeg_ok(sn_context *cx, const char *file, int status);

/* Applies "key=value,key=value", or NULL, to a codec or format context. Returns a status. */
int sn_ffmpeg_set(void *object, const char *settings);

#endif
