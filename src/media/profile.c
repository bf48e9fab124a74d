#include "media/profile.h"

#include <math.h>

#include "base/error.h"
#include "sinew/limits.h"
#include "sinew/vector.h"

#define FRAGMENTED "movflags=+empty_moov+default_base_moof,frag_duration=1000000"

static const sn_video_profile PROFILES[] = {
    [SN_VIDEO_GIF] = {.title = "GIF",
                      .encoder = "gif",
                      .muxer = "gif",
                      .muxer_settings = "loop=0",
                      .pipe_settings = "",
                      .opaque_pixels = AV_PIX_FMT_PAL8,
                      .alpha_pixels = AV_PIX_FMT_PAL8,
                      .max_side = SN_MAX_PICTURE_SIDE,
                      .tick_rate = 100,
                      .least_ticks = 2,
                      .max_seconds = 600},
    [SN_VIDEO_APNG] = {.title = "APNG",
                       .encoder = "apng",
                       .encoder_settings = "pred=up,compression_level=3",
                       .muxer = "apng",
                       .muxer_settings = "plays=0",
                       .opaque_pixels = AV_PIX_FMT_RGB24,
                       .alpha_pixels = AV_PIX_FMT_RGBA,
                       .max_side = SN_MAX_PICTURE_SIDE,
                       .max_seconds = 3600},
    [SN_VIDEO_WEBP] = {.title = "WebP",
                       .encoder = "libwebp_anim",
                       .encoder_settings = "quality=90,compression_level=3",
                       .opaque_pixels = AV_PIX_FMT_RGB32,
                       .alpha_pixels = AV_PIX_FMT_RGB32,
                       .max_side = 16383,
                       .tick_rate = 1000,
                       .least_ticks = 11,
                       .max_seconds = 3600},
    /* Without B-frames, frames are stored in the order shown and only AAC's lead-in needs an
     * edit list. The queue before x264's lookahead keeps it from stalling the drawing. */
    [SN_VIDEO_MP4] = {.title = "MP4",
                      .encoder = "libx264",
                      .encoder_settings = "preset=veryfast,tune=animation,crf=16,bf=0,"
                                          "x264-params=cpu-independent=1:sync-lookahead=6",
                      .muxer = "mp4",
                      .muxer_settings = "use_editlist=0",
                      .pipe_settings = FRAGMENTED,
                      .opaque_pixels = AV_PIX_FMT_YUV420P,
                      .alpha_pixels = AV_PIX_FMT_NONE,
                      .sound_encoder = "aac",
                      .samples = AV_SAMPLE_FMT_FLTP,
                      .sound_settings = "use_editlist=1,movie_timescale=48000",
                      .max_side = SN_MAX_PICTURE_SIDE,
                      .max_seconds = 3600},
    [SN_VIDEO_WEBM] = {.title = "WebM",
                       .encoder = "libvpx-vp9",
                       .encoder_settings =
                           "crf=20,b=0,deadline=realtime,cpu-used=5,lag-in-frames=0,auto-alt-ref=0",
                       .muxer = "webm",
                       .pipe_settings = "",
                       .opaque_pixels = AV_PIX_FMT_YUV420P,
                       .alpha_pixels = AV_PIX_FMT_YUVA420P,
                       .sound_encoder = "libopus",
                       .samples = AV_SAMPLE_FMT_S16,
                       .max_side = SN_MAX_PICTURE_SIDE,
                       .max_seconds = 3600},
    /* A fixed quantiser spares the encoder its search for a bit rate. */
    [SN_VIDEO_MOV] = {.title = "ProRes",
                      .encoder = "prores_ks",
                      .encoder_settings = "profile=4444,flags=+qscale,global_quality=472",
                      .muxer = "mov",
                      .muxer_settings = "use_editlist=0",
                      .pipe_settings = FRAGMENTED,
                      .opaque_pixels = AV_PIX_FMT_YUV444P10,
                      .alpha_pixels = AV_PIX_FMT_YUVA444P10,
                      .sound_encoder = "pcm_s16le",
                      .samples = AV_SAMPLE_FMT_S16,
                      .max_side = 8192,
                      .max_seconds = 3600},
    [SN_VIDEO_RAW] = {.title = "raw RGBA",
                      .opaque_pixels = AV_PIX_FMT_RGBA,
                      .alpha_pixels = AV_PIX_FMT_RGBA,
                      .max_side = SN_MAX_PICTURE_SIDE,
                      .max_seconds = INT32_MAX},
};

const sn_video_profile *sn_video_profile_of(sn_video_format format)
{
    return &PROFILES[format];
}

sn_video_options sn_video_options_defaults(sn_video_format format)
{
    return (sn_video_options){.format = format,
                              .rate = 30,
                              .frame_count = 1,
                              .every = 1,
                              .max_colors = SN_MAX_GIF_COLORS};
}

AVRational sn_video_tick(const sn_video_options *options)
{
    const int tick_rate = PROFILES[options->format].tick_rate;
    return tick_rate ? (AVRational){1, tick_rate} : av_inv_q(av_d2q(options->rate, UINT16_MAX));
}

int64_t sn_video_tick_of(const sn_video_options *options, int64_t frame)
{
    const sn_video_profile *profile = &PROFILES[options->format];
    const int64_t within = frame < options->frame_count ? frame : options->frame_count;
    if (profile->tick_rate == 0 || within == 0) {
        return within;
    }
    const double tick = (double)within * profile->tick_rate / options->rate;
    return llround(sn_clamp(tick, profile->least_ticks, 1e15));
}

sn_video_schedule sn_video_schedule_of(const sn_video_options *options)
{
    const sn_video_profile *profile = &PROFILES[options->format];
    const double least =
        profile->tick_rate ? ceil(options->rate * profile->least_ticks / profile->tick_rate) : 1;
    const int stride = (int)sn_clamp(sn_max(options->every, least), 1, options->frame_count);
    const int last = (options->frame_count - 1) / stride;
    const int64_t last_ticks = sn_video_tick_of(options, options->frame_count) -
                               sn_video_tick_of(options, (int64_t)last * stride);
    /* A remainder too short to show goes to the frame before it. */
    return (sn_video_schedule){stride, last_ticks < profile->least_ticks ? last : last + 1};
}

bool sn_video_check(sn_context *cx, const char *name, const sn_video_options *options)
{
    const sn_video_profile *profile = &PROFILES[options->format];
    const int width = options->width;
    const int height = options->height;
    if (width < 1 || height < 1 || width > profile->max_side || height > profile->max_side ||
        width * height > SN_MAX_PICTURE_PIXELS) {
        return sn_fail(cx, name, NULL,
                       "%s cannot be %d x %d pixels; keep each side from 1 to %d and the area "
                       "within %d",
                       profile->title, width, height, profile->max_side, SN_MAX_PICTURE_PIXELS);
    }
    if (options->format == SN_VIDEO_MP4 && (width % 2 || height % 2)) {
        return sn_fail(cx, name, NULL, "MP4 cannot be %d x %d pixels; make both sides even", width,
                       height);
    }
    if (options->alpha && profile->alpha_pixels == AV_PIX_FMT_NONE) {
        return sn_fail(cx, name, NULL,
                       "%s cannot be transparent; give an opaque background, or write WebM or MOV",
                       profile->title);
    }
    if (options->clip_count > 0 && !profile->sound_encoder) {
        return sn_fail(cx, name, NULL, "%s cannot carry sound; write MP4, WebM or MOV",
                       profile->title);
    }
    if (options->frame_count < 1 || !(options->rate > 0 && options->rate <= SN_MAX_FRAME_RATE)) {
        return sn_fail(cx, name, NULL,
                       "the clip has no frames or no usable rate; give it 1 frame or more, at up "
                       "to %d a second",
                       SN_MAX_FRAME_RATE);
    }
    if (sn_video_schedule_of(options).stride / options->rate > profile->max_seconds) {
        return sn_fail(cx, name, NULL, "a frame of %s cannot last over %d s; show more frames",
                       profile->title, profile->max_seconds);
    }
    return true;
}
