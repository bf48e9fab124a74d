/* A video's sound: its clips mixed, encoded and handed to the container between the frames. */
#ifndef SN_MEDIA_SOUNDTRACK_H
#define SN_MEDIA_SOUNDTRACK_H

#include "media/container.h"

typedef struct sn_soundtrack sn_soundtrack;

/* `name` is borrowed. */
sn_soundtrack *sn_soundtrack_create(sn_context *cx, const char *name,
                                    const sn_video_options *options);

const AVCodecContext *sn_soundtrack_encoder(const sn_soundtrack *sound);

/* Writes the sound up to a time in the video, in seconds. With the video's length it ends. */
bool sn_soundtrack_advance(sn_context *cx, sn_soundtrack *sound, sn_container *container,
                           double time);

#endif
