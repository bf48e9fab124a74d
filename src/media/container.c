#include "media/container.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>

#include <libavformat/avformat.h>
#include <libavutil/opt.h>

#include "base/file.h"
#include "base/memory.h"
#include "media/ffmpeg.h"
#include "media/profile.h"

enum {
    BUFFER_SIZE = 1 << 16
};

struct sn_container {
    const char *name;
    const sn_video_options *options;
    FILE *destination;
    FILE *stream;     /* the destination, or a temporary file for a muxer that must seek */
    int stream_error; /* errno of a failed write */
    AVFormatContext *muxer;
    AVIOContext *io;
    bool unfinished;    /* the header is written and the trailer is not */
    int64_t last_ticks; /* how long the latest frame lasts */
    int sound_shift;    /* samples added to the times of the sound */
};

bool sn_media_put(sn_context *cx, FILE *stream, const char *name, const void *data, size_t size)
{
    return fwrite(data, 1, size, stream) == size || sn_fail_to_write(cx, name);
}

static bool succeeded(sn_context *cx, const sn_container *container, int status)
{
    if (container->stream_error) {
        errno = container->stream_error;
        return sn_fail_to_write(cx, container->name);
    }
    return sn_ffmpeg_ok(cx, container->name, status);
}

static int note_stream_error(sn_container *container)
{
    container->stream_error = errno ? errno : EIO;
    return AVERROR(container->stream_error);
}

static int write_bytes(void *user, uint8_t *data, int size)
{
    sn_container *container = user;
    const bool written =
        !container->stream || fwrite(data, 1, (size_t)size, container->stream) == (size_t)size;
    return written ? size : note_stream_error(container);
}

static int64_t seek_to(void *user, int64_t offset, int whence)
{
    sn_container *container = user;
    if (!container->stream || whence & AVSEEK_SIZE) {
        return AVERROR(ENOSYS);
    }
    const bool moved = fseeko(container->stream, offset, whence & ~AVSEEK_FORCE) == 0;
    return moved ? ftello(container->stream) : note_stream_error(container);
}

/* Whether offsets in the video are offsets in the stream, and writes land where they are aimed. */
static bool can_seek(FILE *stream)
{
    const int descriptor = fileno(stream);
    struct stat status;
    return fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) &&
           !(fcntl(descriptor, F_GETFL) & O_APPEND) && ftello(stream) == 0;
}

static void release_container(void *resource)
{
    sn_container *container = resource;
    /* Some muxers free their memory only with the trailer, which must then go nowhere. */
    if (container->unfinished) {
        container->stream = NULL;
        av_write_trailer(container->muxer);
    }
    avformat_free_context(container->muxer);
    if (container->io) {
        av_freep(&container->io->buffer);
        avio_context_free(&container->io);
    }
}

static int open_muxer(sn_container *container, const sn_video_profile *profile)
{
    int status = avformat_alloc_output_context2(&container->muxer, NULL, profile->muxer, NULL);
    if (status < 0) {
        return status;
    }
    const bool seekable = can_seek(container->stream);
    uint8_t *buffer = av_malloc(BUFFER_SIZE);
    if (buffer) {
        container->io = avio_alloc_context(buffer, BUFFER_SIZE, 1, container, NULL, write_bytes,
                                           seekable ? seek_to : NULL);
    }
    if (!container->io) {
        av_free(buffer);
        return AVERROR(ENOMEM);
    }
    container->muxer->pb = container->io;
    container->muxer->flags |= AVFMT_FLAG_CUSTOM_IO | AVFMT_FLAG_BITEXACT;
    status = sn_ffmpeg_set(container->muxer, profile->muxer_settings);
    return status < 0 || seekable ? status
                                  : sn_ffmpeg_set(container->muxer, profile->pipe_settings);
}

static int add_sound_track(sn_container *container, const AVCodecContext *sound)
{
    AVStream *track = avformat_new_stream(container->muxer, NULL);
    if (!track) {
        return AVERROR(ENOMEM);
    }
    track->time_base = sound->time_base;
    const sn_video_profile *profile = sn_video_profile_of(container->options->format);
    /* Matroska counts the encoder's lead-in as time, and MP4 puts it before zero. */
    container->sound_shift =
        container->options->format == SN_VIDEO_WEBM ? sound->initial_padding : 0;
    const int status = avcodec_parameters_from_context(track->codecpar, sound);
    return status < 0 ? status : sn_ffmpeg_set(container->muxer, profile->sound_settings);
}

static int write_header(sn_container *container, const AVCodecContext *encoder,
                        const AVCodecContext *sound)
{
    AVStream *track = avformat_new_stream(container->muxer, NULL);
    if (!track) {
        return AVERROR(ENOMEM);
    }
    track->time_base = encoder->time_base;
    track->avg_frame_rate = encoder->framerate;
    /* Known beforehand, the length can be stated even in a pipe. */
    const int64_t end = sn_video_tick_of(container->options, container->options->frame_count);
    container->muxer->duration = av_rescale_q(end, encoder->time_base, AV_TIME_BASE_Q);
    int status = avcodec_parameters_from_context(track->codecpar, encoder);
    if (status >= 0 && sound) {
        status = add_sound_track(container, sound);
    }
    return status < 0 ? status : avformat_write_header(container->muxer, NULL);
}

sn_container *sn_container_begin(sn_context *cx, FILE *stream, const char *name,
                                 const sn_video_options *options, const AVCodecContext *encoder,
                                 const AVCodecContext *sound)
{
    const sn_video_profile *profile = sn_video_profile_of(options->format);
    sn_container *container = SN_NEW(cx, sn_container, 1);
    /* Fragments are written before an edit list could be. */
    const bool streams = profile->pipe_settings && !(sound && profile->sound_settings);
    FILE *written = streams || can_seek(stream) ? stream : sn_open_temporary(cx);
    if (!container || !written) {
        return NULL;
    }
    *container =
        (sn_container){.name = name, .options = options, .destination = stream, .stream = written};
    container->unfinished = sn_defer(cx, release_container, container) &&
                            succeeded(cx, container, open_muxer(container, profile)) &&
                            succeeded(cx, container, write_header(container, encoder, sound));
    return container->unfinished ? container : NULL;
}

static bool write_packet(sn_context *cx, sn_container *container, AVPacket *packet)
{
    AVFormatContext *muxer = container->muxer;
    return succeeded(cx, container,
                     muxer->nb_streams > 1 ? av_interleaved_write_frame(muxer, packet)
                                           : av_write_frame(muxer, packet));
}

bool sn_container_write(sn_context *cx, sn_container *container, AVPacket *packet, int64_t start,
                        int64_t end)
{
    const AVRational tick = sn_video_tick(container->options);
    const AVRational track_tick = container->muxer->streams[0]->time_base;
    packet->stream_index = 0;
    packet->pts = packet->dts = av_rescale_q(start, tick, track_tick);
    packet->duration = av_rescale_q(end, tick, track_tick) - packet->pts;
    container->last_ticks = end - start;
    return write_packet(cx, container, packet);
}

bool sn_container_write_sound(sn_context *cx, sn_container *container, AVPacket *packet)
{
    packet->stream_index = 1;
    packet->pts = packet->dts = packet->pts + container->sound_shift;
    av_packet_rescale_ts(packet, (AVRational){1, SN_AUDIO_RATE},
                         container->muxer->streams[1]->time_base);
    return write_packet(cx, container, packet);
}

/* These two muxers take a frame's length from the start of the next, and must be told the last. */
static int set_final_delay(const sn_container *container)
{
    void *muxer = container->muxer->priv_data;
    if (container->options->format == SN_VIDEO_GIF) {
        return av_opt_set_int(muxer, "final_delay", container->last_ticks, 0);
    }
    if (container->options->format == SN_VIDEO_APNG) {
        const AVRational tick = sn_video_tick(container->options);
        AVRational delay;
        av_reduce(&delay.num, &delay.den, container->last_ticks * tick.num, tick.den, UINT16_MAX);
        return av_opt_set_q(muxer, "final_delay", delay, 0);
    }
    return 0;
}

static bool copy_to_destination(sn_context *cx, const sn_container *container)
{
    if (fseeko(container->stream, 0, SEEK_SET) != 0) {
        return sn_fail_to_write(cx, container->name);
    }
    uint8_t buffer[BUFFER_SIZE];
    size_t size = 0;
    while ((size = fread(buffer, 1, sizeof buffer, container->stream)) > 0) {
        if (!sn_media_put(cx, container->destination, container->name, buffer, size)) {
            return false;
        }
    }
    return !ferror(container->stream) || sn_fail_to_write(cx, container->name);
}

bool sn_container_end(sn_context *cx, sn_container *container)
{
    if (!succeeded(cx, container, set_final_delay(container))) {
        return false;
    }
    container->unfinished = false;
    return succeeded(cx, container, av_write_trailer(container->muxer)) &&
           (container->stream == container->destination || copy_to_destination(cx, container));
}

const AVCodec *sn_ffmpeg_encoder(sn_context *cx, const char *file, const char *name)
{
    const AVCodec *codec = avcodec_find_encoder_by_name(name);
    if (!codec) {
        sn_fail(cx, file, NULL,
                "this FFmpeg has no %s encoder; install one that has, or pick another format",
                name);
    }
    return codec;
}
