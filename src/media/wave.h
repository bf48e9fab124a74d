/* Plain WAVE files, which are read without waiting for FFmpeg's demuxers and decoders to load. */
#ifndef SN_MEDIA_WAVE_H
#define SN_MEDIA_WAVE_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct sn_wave {
    FILE *stream;
    int rate, channels;
    int sample_size; /* bytes */
    bool is_float;
    uint32_t bytes_left; /* by the header; a file written to a pipe claims more than it has */
} sn_wave;

/* Reads from the stream's start to its first sample. False, with the stream anywhere, unless it is
 * one or two channels of 16 to 32-bit integers or 32-bit floats. */
bool sn_wave_open(sn_wave *wave, FILE *stream);

/* Of the samples not yet read, by the header or the file's size, whichever says less. */
double sn_wave_seconds_left(const sn_wave *wave);

/* Reads up to `count` samples of each channel, interleaved, and returns how many: 0 at the end. */
int sn_wave_read(sn_wave *wave, float *samples, int count);

#endif
