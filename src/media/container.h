/* Encoded packets into a file or a pipe. */
#ifndef SN_MEDIA_CONTAINER_H
#define SN_MEDIA_CONTAINER_H

#include <libavcodec/avcodec.h>

#include "sinew/media.h"

typedef struct sn_container sn_container;

/* Writes the header for open encoders; `sound` may be NULL. `name` and `options` are borrowed. */
sn_container *sn_container_begin(sn_context *cx, FILE *stream, const char *name,
                                 const sn_video_options *options, const AVCodecContext *encoder,
                                 const AVCodecContext *sound);

/* Takes the packet of the next frame, which is shown from tick `start` to tick `end`. */
bool sn_container_write(sn_context *cx, sn_container *container, AVPacket *packet, int64_t start,
                        int64_t end);

/* Takes a packet of the sound, timed in samples. */
bool sn_container_write_sound(sn_context *cx, sn_container *container, AVPacket *packet);

bool sn_container_end(sn_context *cx, sn_container *container);

/* Writes to a stream, and records why if it cannot. */
bool sn_media_put(sn_context *cx, FILE *stream, const char *name, const void *data, size_t size);

/* NULL, with an error, if this FFmpeg was built without it. */
const AVCodec *sn_ffmpeg_encoder(sn_context *cx, const char *file, const char *name);

#endif
