#include "media/audio_reader.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>

#include <libswresample/swresample.h>

#include "base/memory.h"
#include "base/text.h"
#include "media/codecs.h"
#include "media/ffmpeg.h"
#include "media/wave.h"

enum {
    BUFFER_SIZE = 1 << 16,
    WAVE_FRAME_SAMPLES = 2048
};

/* Seconds. A shorter gap between time stamps is their rounding, and a longer one is damage. */
static const double LEAST_GAP = 0.05, MOST_GAP = 3600;

/* Formats that only name other files or hosts. */
static const char PLAYLISTS[] = "hls dash concat sdp rtp rtsp imf webm_dash_manifest avisynth";

struct sn_audio_reader {
    const char *name;
    FILE *stream;
    int rate;

    sn_wave wave;
    const sn_codecs *codecs; /* NULL for a plain WAVE file, which needs none of the next five */
    AVIOContext *io;
    AVFormatContext *demuxer;
    const AVStream *track;
    AVCodecContext *decoder;
    AVPacket *packet;

    AVFrame *frame;
    SwrContext *resampler;
    AVFrame *resampled; /* pairs, of which the first `taken` have been read */
    int taken;

    double clock;    /* the time stamp that the next frame should have, in seconds */
    int64_t silence; /* pairs owed before `resampled` */
    int frame_count, damaged_count;
    bool ended;
};

static int read_bytes(void *user, uint8_t *data, int size)
{
    FILE *stream = user;
    const size_t count = fread(data, 1, (size_t)size, stream);
    if (count > 0) {
        return (int)count;
    }
    return ferror(stream) ? AVERROR(EIO) : AVERROR_EOF;
}

static int64_t seek_input(void *user, int64_t offset, int whence)
{
    FILE *stream = user;
    if (whence & AVSEEK_SIZE) {
        struct stat status;
        return fstat(fileno(stream), &status) == 0 ? status.st_size : AVERROR(errno);
    }
    return fseeko(stream, offset, whence & ~AVSEEK_FORCE) == 0 ? ftello(stream) : AVERROR(errno);
}

static int refuse_to_open(AVFormatContext *demuxer, AVIOContext **io, const char *url, int flags,
                          AVDictionary **options)
{
    (void)demuxer, (void)io, (void)url, (void)flags, (void)options;
    return AVERROR(EPERM);
}

static void release_reader(void *resource)
{
    sn_audio_reader *reader = resource;
    swr_free(&reader->resampler);
    av_frame_free(&reader->resampled);
    av_frame_free(&reader->frame);
    if (!reader->codecs) {
        return;
    }
    reader->codecs->av_packet_free(&reader->packet);
    reader->codecs->avcodec_free_context(&reader->decoder);
    reader->codecs->avformat_close_input(&reader->demuxer);
    if (reader->io) {
        av_freep(&reader->io->buffer);
        reader->codecs->avio_context_free(&reader->io);
    }
}

static bool decoded_well(sn_context *cx, const sn_audio_reader *reader, int status)
{
    return sn_ffmpeg_check(cx, reader->name, status, "cannot read this as audio or video",
                           "check that it plays, or convert it to WAVE");
}

static bool allocate(sn_context *cx, sn_audio_reader *reader)
{
    uint8_t *buffer = av_malloc(BUFFER_SIZE);
    if (buffer) {
        reader->io = reader->codecs->avio_alloc_context(buffer, BUFFER_SIZE, 0, reader->stream,
                                                        read_bytes, NULL, seek_input);
    }
    if (!reader->io) {
        av_free(buffer);
        return sn_fail_memory(cx);
    }
    reader->demuxer = reader->codecs->avformat_alloc_context();
    reader->packet = reader->codecs->av_packet_alloc();
    return (reader->demuxer && reader->packet) || sn_fail_memory(cx);
}

static bool open_demuxer(sn_context *cx, sn_audio_reader *reader)
{
    const AVInputFormat *format = NULL;
    if (!decoded_well(cx, reader,
                      reader->codecs->av_probe_input_buffer2(reader->io, &format, reader->name,
                                                             NULL, 0, 0))) {
        return false;
    }
    if (sn_word_index(PLAYLISTS, format->name) >= 0) {
        return sn_fail(cx, reader->name, NULL,
                       "this is a playlist, which names other files; give the audio file itself");
    }
    reader->demuxer->pb = reader->io;
    reader->demuxer->io_open = refuse_to_open;
    return decoded_well(cx, reader, sn_ffmpeg_set(reader->demuxer, "protocol_whitelist=none")) &&
           decoded_well(cx, reader,
                        reader->codecs->avformat_open_input(&reader->demuxer, "", format, NULL));
}

/* Looking ahead costs more than decoding a short clip, and a lone described track needs none. */
static bool find_tracks(sn_context *cx, sn_audio_reader *reader)
{
    AVFormatContext *demuxer = reader->demuxer;
    const AVCodecParameters *only = demuxer->nb_streams == 1 ? demuxer->streams[0]->codecpar : NULL;
    const bool described = only && only->sample_rate > 0 && only->ch_layout.nb_channels > 0 &&
                           reader->codecs->av_get_exact_bits_per_sample(only->codec_id) > 0;
    return described ||
           decoded_well(cx, reader, reader->codecs->avformat_find_stream_info(demuxer, NULL));
}

static bool open_decoder(sn_context *cx, sn_audio_reader *reader)
{
    AVFormatContext *demuxer = reader->demuxer;
    const AVCodec *codec = NULL;
    const int index =
        reader->codecs->av_find_best_stream(demuxer, AVMEDIA_TYPE_AUDIO, -1, -1, &codec, 0);
    if (index == AVERROR_STREAM_NOT_FOUND) {
        return sn_fail(cx, reader->name, NULL, "this file has no audio; give one that has sound");
    }
    if (!decoded_well(cx, reader, index)) {
        return false;
    }
    for (unsigned i = 0; i < demuxer->nb_streams; i++) {
        demuxer->streams[i]->discard = (int)i == index ? AVDISCARD_DEFAULT : AVDISCARD_ALL;
    }
    reader->track = demuxer->streams[index];
    reader->decoder = reader->codecs->avcodec_alloc_context3(codec);
    if (!reader->decoder) {
        return sn_fail_memory(cx);
    }
    reader->decoder->pkt_timebase = reader->track->time_base;
    reader->decoder->flags |= AV_CODEC_FLAG_BITEXACT;
    return decoded_well(cx, reader,
                        reader->codecs->avcodec_parameters_to_context(reader->decoder,
                                                                      reader->track->codecpar)) &&
           decoded_well(cx, reader, reader->codecs->avcodec_open2(reader->decoder, codec, NULL));
}

static bool open_with_codecs(sn_context *cx, sn_audio_reader *reader)
{
    rewind(reader->stream);
    reader->codecs = sn_codecs_load(cx, reader->name);
    return reader->codecs && allocate(cx, reader) && open_demuxer(cx, reader) &&
           find_tracks(cx, reader) && open_decoder(cx, reader);
}

sn_audio_reader *sn_audio_open(sn_context *cx, FILE *stream, const char *name, int rate)
{
    sn_audio_reader *reader = SN_NEW(cx, sn_audio_reader, 1);
    if (!reader) {
        return NULL;
    }
    *reader = (sn_audio_reader){.name = name, .stream = stream, .rate = rate};
    sn_ffmpeg_capture_log();
    reader->frame = av_frame_alloc();
    reader->resampled = av_frame_alloc();
    const bool opened = sn_defer(cx, release_reader, reader) &&
                        ((reader->frame && reader->resampled) || sn_fail_memory(cx)) &&
                        (sn_wave_open(&reader->wave, stream) || open_with_codecs(cx, reader));
    return opened ? reader : NULL;
}

double sn_audio_stated_seconds(const sn_audio_reader *reader)
{
    if (!reader->codecs) {
        return sn_wave_seconds_left(&reader->wave);
    }
    /* FFmpeg's guesses from time stamps, and from a bit rate that may vary, can be far out. */
    const AVFormatContext *demuxer = reader->demuxer;
    const enum AVCodecID codec = reader->track->codecpar->codec_id;
    const bool is_pcm = codec >= AV_CODEC_ID_PCM_S16LE && codec < AV_CODEC_ID_ADPCM_IMA_QT;
    if (is_pcm && reader->track->duration > 0) {
        return (double)reader->track->duration * av_q2d(reader->track->time_base);
    }
    const bool is_stated = demuxer->duration_estimation_method == AVFMT_DURATION_FROM_STREAM;
    return is_stated && demuxer->duration > 0 ? (double)demuxer->duration / AV_TIME_BASE : 0;
}

/* Returns a status: AVERROR_EOF after the last. */
static int read_wave_frame(sn_audio_reader *reader)
{
    AVFrame *frame = reader->frame;
    av_frame_unref(frame);
    frame->format = AV_SAMPLE_FMT_FLT;
    frame->sample_rate = reader->wave.rate;
    frame->nb_samples = WAVE_FRAME_SAMPLES;
    av_channel_layout_default(&frame->ch_layout, reader->wave.channels);
    const int status = av_frame_get_buffer(frame, 0);
    if (status < 0) {
        return status;
    }
    frame->nb_samples = sn_wave_read(&reader->wave, (float *)frame->data[0], WAVE_FRAME_SAMPLES);
    if (ferror(reader->stream)) {
        return AVERROR(EIO);
    }
    return frame->nb_samples > 0 ? 0 : AVERROR_EOF;
}

/* Passes over damaged packets, as players do. Returns a status: AVERROR_EOF after the last. */
static int decode_frame(sn_audio_reader *reader)
{
    for (;;) {
        int status = reader->codecs->avcodec_receive_frame(reader->decoder, reader->frame);
        if (status == AVERROR(EAGAIN)) {
            status = reader->codecs->av_read_frame(reader->demuxer, reader->packet);
            if (status < 0 && !ferror(reader->stream)) {
                status = reader->codecs->avcodec_send_packet(reader->decoder, NULL);
            } else if (status >= 0 && reader->packet->stream_index == reader->track->index) {
                status = reader->codecs->avcodec_send_packet(reader->decoder, reader->packet);
            }
            reader->codecs->av_packet_unref(reader->packet);
        } else if (status >= 0) {
            return status;
        }
        if (status == AVERROR_INVALIDDATA) {
            reader->damaged_count++;
        } else if (status < 0) {
            return status;
        }
    }
}

/* When the file's picture starts, in seconds; NaN if it has none. */
static double picture_start(const AVFormatContext *demuxer)
{
    for (unsigned i = 0; i < demuxer->nb_streams; i++) {
        const AVStream *track = demuxer->streams[i];
        if (track->codecpar->codec_type == AVMEDIA_TYPE_VIDEO &&
            !(track->disposition & AV_DISPOSITION_ATTACHED_PIC) &&
            track->start_time != AV_NOPTS_VALUE) {
            return (double)track->start_time * av_q2d(track->time_base);
        }
    }
    return NAN;
}

/* Owes silence for a late start or a gap, which keeps the sound with the file's picture. */
static void follow_clock(sn_audio_reader *reader)
{
    const AVFrame *frame = reader->frame;
    const bool is_first = reader->frame_count == 0;
    reader->clock = is_first ? picture_start(reader->demuxer) : reader->clock;
    if (frame->best_effort_timestamp != AV_NOPTS_VALUE && !isnan(reader->clock)) {
        const double time = (double)frame->best_effort_timestamp * av_q2d(reader->track->time_base);
        const double gap = time - reader->clock;
        if (is_first || fabs(gap) > LEAST_GAP) {
            reader->silence += gap > 0 && gap < MOST_GAP ? llround(gap * reader->rate) : 0;
            reader->clock = time;
        }
    }
    reader->clock += (double)frame->nb_samples / frame->sample_rate;
}

static int open_resampler(sn_audio_reader *reader)
{
    AVFrame *frame = reader->frame;
    swr_free(&reader->resampler);
    int status = swr_alloc_set_opts2(&reader->resampler, &reader->resampled->ch_layout,
                                     AV_SAMPLE_FMT_FLT, reader->rate, &frame->ch_layout,
                                     frame->format, frame->sample_rate, 0, NULL);
    const int channels = frame->ch_layout.nb_channels;
    /* One channel goes to both sides at its own level, and unnamed ones are averaged. */
    if (status >= 0 && (channels == 1 || frame->ch_layout.order != AV_CHANNEL_ORDER_NATIVE)) {
        double shares[64];
        for (int i = 0; i < SN_COUNT(shares); i++) {
            shares[i] = 1.0 / channels;
        }
        status = channels <= SN_COUNT(shares) ? swr_set_matrix(reader->resampler, shares, 0)
                                              : AVERROR(ERANGE);
    }
    return status < 0 ? status : swr_init(reader->resampler);
}

/* Converts the decoded frame, or without one what the resampler still holds. */
static int resample(sn_audio_reader *reader, AVFrame *frame)
{
    AVFrame *out = reader->resampled;
    av_frame_unref(out);
    out->format = AV_SAMPLE_FMT_FLT;
    out->sample_rate = reader->rate;
    out->ch_layout = (AVChannelLayout)AV_CHANNEL_LAYOUT_STEREO;
    reader->taken = 0;
    if (frame && frame->ch_layout.order == AV_CHANNEL_ORDER_UNSPEC) {
        av_channel_layout_default(&frame->ch_layout, frame->ch_layout.nb_channels);
    }
    int status = reader->resampler ? swr_convert_frame(reader->resampler, out, frame)
                                   : AVERROR_INPUT_CHANGED;
    if (status == AVERROR_INPUT_CHANGED && frame) {
        status = open_resampler(reader);
        status = status < 0 ? status : swr_convert_frame(reader->resampler, out, frame);
    }
    return status;
}

static bool refill(sn_context *cx, sn_audio_reader *reader)
{
    const int status = reader->codecs ? decode_frame(reader) : read_wave_frame(reader);
    if (status != AVERROR_EOF) {
        if (!decoded_well(cx, reader, status)) {
            return false;
        }
        if (reader->codecs) {
            follow_clock(reader);
        }
        reader->frame_count++;
        return decoded_well(cx, reader, resample(reader, reader->frame));
    }
    reader->ended = true;
    if (reader->frame_count == 0) {
        return sn_fail(cx, reader->name, NULL,
                       "this file has no audio: its sound is %s; give one that has sound",
                       reader->damaged_count > 0 ? "damaged throughout" : "empty");
    }
    if (reader->damaged_count > 0) {
        sn_warn(cx, reader->name, NULL, "%d damaged pieces of audio were left out; check the file",
                reader->damaged_count);
    }
    return decoded_well(cx, reader, resample(reader, NULL));
}

int sn_audio_read(sn_context *cx, sn_audio_reader *reader, float *pairs, int count)
{
    int done = 0;
    while (done < count) {
        const AVFrame *held = reader->resampled;
        if (reader->silence > 0) {
            reader->silence--;
            pairs[2 * done] = pairs[2 * done + 1] = 0;
            done++;
        } else if (reader->taken < held->nb_samples) {
            const int run = FFMIN(count - done, held->nb_samples - reader->taken);
            const float *samples = (const float *)held->data[0] + 2 * reader->taken;
            for (int i = 0; i < 2 * run; i++) {
                pairs[2 * done + i] = isfinite(samples[i]) ? samples[i] : 0;
            }
            reader->taken += run;
            done += run;
        } else if (reader->ended) {
            break;
        } else if (!refill(cx, reader)) {
            return -1;
        }
    }
    return done;
}
