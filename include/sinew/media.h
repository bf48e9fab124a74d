/* Animations, video files and their sound. Only programs that call these functions link FFmpeg,
 * whose process-wide log is then taken over and turned into errors. */
#ifndef SINEW_MEDIA_H
#define SINEW_MEDIA_H

#include <stdio.h>

#include "sinew/context.h"
#include "sinew/image.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    SN_MAX_GIF_COLORS = 255,
    SN_AUDIO_RATE = 48000 /* of a mix, in samples a second */
};

/* The sound of an audio or video file, placed on a timeline. Times are seconds. */
typedef struct sn_audio_clip {
    const char *path; /* a local file or a pipe; NULL or "-" is standard input */
    double start;     /* when it begins; may be negative */
    double skip;      /* how much of the file's beginning is left out */
    double duration;  /* 0 plays it to its end */
    double gain;      /* a factor on its samples; 1 leaves them as they are */
} sn_audio_clip;

typedef struct sn_mixer sn_mixer;

/* Mixes the clips from `time` on. Refuses at once a file that has no sound. */
sn_mixer *sn_mixer_create(sn_context *cx, const sn_audio_clip *clips, int count, double time);

/* The next `count` pairs of left and right, within -1..1; silence where no clip sounds. */
bool sn_mixer_read(sn_context *cx, sn_mixer *mixer, float *pairs, int count);

/* Counts of the colours in sample frames, from which a GIF's palette is chosen. */
typedef struct sn_color_counts sn_color_counts;

sn_color_counts *sn_color_counts_create(sn_context *cx);
void sn_color_counts_add(sn_color_counts *counts, const sn_image *image);

typedef enum sn_video_format {
    SN_VIDEO_GIF, /* alpha is all or nothing */
    SN_VIDEO_APNG,
    SN_VIDEO_WEBP,
    SN_VIDEO_MP4,  /* H.264; no alpha, and both sides must be even */
    SN_VIDEO_WEBM, /* VP9 */
    SN_VIDEO_MOV,  /* ProRes 4444 */
    SN_VIDEO_RAW,  /* the bytes of each sn_image in turn */
} sn_video_format;

typedef struct sn_video_options {
    sn_video_format format;
    int width, height;
    bool alpha;      /* false promises opaque frames */
    double rate;     /* of the clip, in frames a second */
    int frame_count; /* of the clip; the video lasts frame_count / rate seconds */
    int every;       /* show one frame in this many, or fewer if the format is slower */
    const sn_color_counts *colors; /* required for GIF */
    int max_colors;                /* in a GIF, 1..SN_MAX_GIF_COLORS; fewer make a smaller file */

    /* The sound, for MP4 (AAC), WebM (Opus) and MOV (PCM). It lasts as long as the picture. */
    int clip_count;
    const sn_audio_clip *clips;
    double clip_time; /* of the first frame, on the clips' timeline */
} sn_video_options;

sn_video_options sn_video_options_defaults(sn_video_format format);

/* A video shows `count` frames of its clip: 0, stride, 2 stride and so on. */
typedef struct sn_video_schedule {
    int stride, count;
} sn_video_schedule;

sn_video_schedule sn_video_schedule_of(const sn_video_options *options);

/* Refuses a size, a rate or sound that the format cannot hold. `name` is the file's, for messages.
 */
bool sn_video_check(sn_context *cx, const char *name, const sn_video_options *options);

typedef struct sn_video sn_video;

/* The stream may be a pipe, and must stay open until sn_video_end(). */
sn_video *sn_video_begin(sn_context *cx, FILE *stream, const char *name,
                         const sn_video_options *options);

/* Adds the next frame of the schedule. Keeps nothing in `cx`. */
bool sn_video_write(sn_context *cx, sn_video *video, const sn_image *image);

/* Without this call the stream is left unterminated. */
bool sn_video_end(sn_context *cx, sn_video *video);

#ifdef __cplusplus
}
#endif

#endif
