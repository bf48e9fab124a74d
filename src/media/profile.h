/* What each video format can hold, and how FFmpeg is asked for it. */
#ifndef SN_MEDIA_PROFILE_H
#define SN_MEDIA_PROFILE_H

#include <libavutil/pixfmt.h>
#include <libavutil/rational.h>
#include <libavutil/samplefmt.h>

#include "sinew/media.h"

typedef struct sn_video_profile {
    const char *title; /* for messages */
    const char *encoder;
    const char *encoder_settings; /* "key=value,key=value" */
    const char *muxer;            /* NULL when the encoder makes the whole file */
    const char *muxer_settings;
    const char *pipe_settings; /* added when the stream cannot seek; NULL if the muxer must */
    enum AVPixelFormat opaque_pixels, alpha_pixels;
    int max_side;
    int tick_rate;   /* of the format's clock; 0 when it counts the clip's own frames */
    int least_ticks; /* browsers slow down a frame that is shorter */
    int max_seconds; /* that one frame may last */

    const char *sound_encoder;   /* NULL when the format has no sound */
    enum AVSampleFormat samples; /* planar floats or packed 16-bit integers */
    const char *sound_settings;  /* for the muxer, when there is sound */
} sn_video_profile;

const sn_video_profile *sn_video_profile_of(sn_video_format format);

/* The length of a tick in seconds. */
AVRational sn_video_tick(const sn_video_options *options);

/* The tick at which a frame of the clip starts; the end of the video for any past the last. Each
 * is rounded by itself, so rounding never adds up. */
int64_t sn_video_tick_of(const sn_video_options *options, int64_t frame);

#endif
