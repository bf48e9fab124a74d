#include "sinew/media.h"

#include <string.h>

#include <libavutil/intreadwrite.h>
#include <libavutil/pixdesc.h>

#include "base/c_locale.h"
#include "base/memory.h"
#include "base/text.h"
#include "media/container.h"
#include "media/ffmpeg.h"
#include "media/pixels.h"
#include "media/profile.h"
#include "media/soundtrack.h"

enum {
    ENCODER_THREADS = 4 /* fixed, because the bytes of H.264 and VP9 depend on it */
};

struct sn_video {
    const char *name;
    FILE *stream;
    sn_video_options options;
    sn_video_schedule schedule;
    int frames_sent, packets_received;

    AVCodecContext *encoder; /* NULL for raw frames */
    AVFrame *frame;
    AVPacket *packet;
    sn_converter *converter;
    sn_container *container; /* NULL for WebP */
    sn_soundtrack *sound;    /* or NULL */
};

static void release_video(void *resource)
{
    sn_video *video = resource;
    avcodec_free_context(&video->encoder);
    av_frame_free(&video->frame);
    av_packet_free(&video->packet);
}

/* When the video's nth frame appears, in ticks; for the one after the last, when the video ends. */
static int64_t start_of(const sn_video *video, int n)
{
    const bool shown = n < video->schedule.count;
    return sn_video_tick_of(&video->options,
                            shown ? n * video->schedule.stride : video->options.frame_count);
}

static void describe_frames(const sn_video *video, const sn_video_profile *profile)
{
    AVCodecContext *encoder = video->encoder;
    AVFrame *frame = video->frame;
    frame->width = encoder->width = video->options.width;
    frame->height = encoder->height = video->options.height;
    frame->format = encoder->pix_fmt =
        video->options.alpha ? profile->alpha_pixels : profile->opaque_pixels;
    encoder->time_base = sn_video_tick(&video->options);
    encoder->framerate = av_d2q(video->options.rate / video->schedule.stride, UINT16_MAX);
    const AVPixFmtDescriptor *pixels = av_pix_fmt_desc_get(encoder->pix_fmt);
    if (pixels->flags & AV_PIX_FMT_FLAG_PLANAR) {
        frame->colorspace = encoder->colorspace = AVCOL_SPC_BT709;
        frame->color_primaries = encoder->color_primaries = AVCOL_PRI_BT709;
        frame->color_trc = encoder->color_trc = AVCOL_TRC_BT709;
        frame->color_range = encoder->color_range = AVCOL_RANGE_MPEG;
        encoder->chroma_sample_location =
            pixels->log2_chroma_w ? AVCHROMA_LOC_CENTER : AVCHROMA_LOC_UNSPECIFIED;
        encoder->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
    }
}

static bool open_encoder(sn_context *cx, sn_video *video, const sn_video_profile *profile)
{
    const AVCodec *codec = sn_ffmpeg_encoder(cx, video->name, profile->encoder);
    if (!codec) {
        return false;
    }
    video->encoder = avcodec_alloc_context3(codec);
    video->frame = av_frame_alloc();
    video->packet = av_packet_alloc();
    if (!video->encoder || !video->frame || !video->packet) {
        return sn_fail_memory(cx);
    }
    describe_frames(video, profile);
    video->encoder->flags |= AV_CODEC_FLAG_BITEXACT;
    video->encoder->thread_count = ENCODER_THREADS;
    /* FFmpeg's cropping of a transparent GIF frame can cut into its paint. */
    const bool uncropped = video->options.format == SN_VIDEO_GIF && video->options.alpha;
    const char *settings = uncropped ? "gifflags=transdiff" : profile->encoder_settings;
    return sn_ffmpeg_ok(cx, video->name, sn_ffmpeg_set(video->encoder, settings)) &&
           sn_ffmpeg_ok(cx, video->name, avcodec_open2(video->encoder, codec, NULL)) &&
           sn_ffmpeg_ok(cx, video->name, av_frame_get_buffer(video->frame, 0));
}

sn_video *sn_video_begin(sn_context *cx, FILE *stream, const char *name,
                         const sn_video_options *options)
{
    SN_IN_C_LOCALE(); /* x264 prints its settings into the stream */
    if (!sn_video_check(cx, name, options)) {
        return NULL;
    }
    sn_video *video = SN_NEW(cx, sn_video, 1);
    if (!video) {
        return NULL;
    }
    *video = (sn_video){.name = sn_copy_text(cx, name),
                        .stream = stream,
                        .options = *options,
                        .schedule = sn_video_schedule_of(options)};
    if (!video->name || !sn_defer(cx, release_video, video)) {
        return NULL;
    }
    const sn_video_profile *profile = sn_video_profile_of(options->format);
    if (!profile->encoder) {
        return video;
    }
    sn_ffmpeg_capture_log();
    if (!open_encoder(cx, video, profile)) {
        return NULL;
    }
    video->converter = sn_converter_create(cx, options, video->encoder->pix_fmt);
    if (options->clip_count > 0) {
        video->sound = sn_soundtrack_create(cx, video->name, options);
    }
    if (!sn_failed(cx) && profile->muxer) {
        const AVCodecContext *sound = video->sound ? sn_soundtrack_encoder(video->sound) : NULL;
        video->container =
            sn_container_begin(cx, stream, video->name, &video->options, video->encoder, sound);
    }
    return sn_failed(cx) ? NULL : video;
}

/* libwebp is never told when the last frame ends, and guesses. This sets that frame's duration to
 * what the others leave of the whole. */
static void set_webp_length(AVPacket *file, int64_t milliseconds)
{
    enum {
        FILE_HEADER = 12,
        CHUNK_HEADER = 8,
        DURATION_AT = CHUNK_HEADER + 12,
        MAX_DURATION = (1 << 24) - 1
    };
    uint8_t *last = NULL;
    for (int64_t at = FILE_HEADER; at + DURATION_AT + 3 <= file->size;) {
        uint8_t *chunk = file->data + at;
        if (memcmp(chunk, "ANMF", 4) == 0) {
            milliseconds -= last ? AV_RL24(last) : 0;
            last = chunk + DURATION_AT;
        }
        const int64_t size = AV_RL32(chunk + 4);
        at += CHUNK_HEADER + size + size % 2;
    }
    for (int byte = 0; last && byte < 3; byte++) {
        last[byte] = (uint8_t)(FFMIN(milliseconds, MAX_DURATION) >> 8 * byte);
    }
}

static bool store_packet(sn_context *cx, sn_video *video)
{
    AVPacket *packet = video->packet;
    if (video->container) {
        const int n = video->packets_received++;
        const int64_t end = start_of(video, n + 1);
        return sn_container_write(cx, video->container, packet, start_of(video, n), end) &&
               (!video->sound || sn_soundtrack_advance(cx, video->sound, video->container,
                                                       (double)end / video->options.rate));
    }
    set_webp_length(packet, start_of(video, video->schedule.count));
    return sn_media_put(cx, video->stream, video->name, packet->data, (size_t)packet->size);
}

/* A NULL frame drains the encoder. */
static bool encode(sn_context *cx, sn_video *video, const AVFrame *frame)
{
    if (!sn_ffmpeg_ok(cx, video->name, avcodec_send_frame(video->encoder, frame))) {
        return false;
    }
    for (;;) {
        const int status = avcodec_receive_packet(video->encoder, video->packet);
        if (status == AVERROR(EAGAIN) || status == AVERROR_EOF) {
            return true;
        }
        if (!sn_ffmpeg_ok(cx, video->name, status) || !store_packet(cx, video)) {
            return false;
        }
    }
}

bool sn_video_write(sn_context *cx, sn_video *video, const sn_image *image)
{
    if (image->width != video->options.width || image->height != video->options.height ||
        video->frames_sent == video->schedule.count) {
        return sn_fail(cx, video->name, NULL,
                       "a frame does not fit the video; write %d frames of %d x %d pixels",
                       video->schedule.count, video->options.width, video->options.height);
    }
    const int n = video->frames_sent++;
    if (!video->encoder) {
        const size_t size = (size_t)image->width * (size_t)image->height * 4;
        return sn_media_put(cx, video->stream, video->name, image->rgba, size);
    }
    video->frame->pts = start_of(video, n);
    return sn_ffmpeg_ok(cx, video->name, av_frame_make_writable(video->frame)) &&
           sn_ffmpeg_ok(cx, video->name, sn_convert(video->converter, image, video->frame)) &&
           encode(cx, video, video->frame);
}

bool sn_video_end(sn_context *cx, sn_video *video)
{
    if (video->frames_sent != video->schedule.count) {
        return sn_fail(cx, video->name, NULL, "the video has %d of its %d frames; write them all",
                       video->frames_sent, video->schedule.count);
    }
    if (video->encoder && !encode(cx, video, NULL)) {
        return false;
    }
    return !video->container || sn_container_end(cx, video->container);
}
