/* The sound of any audio or video file, as floats at a chosen rate. */
#ifndef SN_MEDIA_AUDIO_READER_H
#define SN_MEDIA_AUDIO_READER_H

#include <stdio.h>

#include "sinew/context.h"

typedef struct sn_audio_reader sn_audio_reader;

/* FFmpeg gets the bytes of `stream` and may open nothing else, so playlists are refused. The stream
 * must be able to seek. `name` is borrowed, for messages and as a hint at the format. Sample 0 is
 * the start of the file's timeline, even if its sound starts later. */
sn_audio_reader *sn_audio_open(sn_context *cx, FILE *stream, const char *name, int rate);

/* How long the file says that its sound is, before any is read; 0 if it does not say. */
double sn_audio_stated_seconds(const sn_audio_reader *reader);

/* Reads up to `count` pairs of left and right. Returns how many there were, which is fewer only at
 * the end; or -1 with an error. Keeps nothing in `cx`. */
int sn_audio_read(sn_context *cx, sn_audio_reader *reader, float *pairs, int count);

#endif
