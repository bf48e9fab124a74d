#include "media/soundtrack.h"

#include <math.h>

#include "base/error.h"
#include "base/memory.h"
#include "media/ffmpeg.h"
#include "media/profile.h"

enum {
    PCM_FRAME_SIZE = 1024, /* for an encoder that takes any */
    BIT_RATE = 160000
};

struct sn_soundtrack {
    const char *name;
    sn_mixer *mixer;
    AVCodecContext *encoder;
    AVFrame *frame;
    AVPacket *packet;
    float *pairs;
    int frame_size;
    int64_t sent, total; /* samples */
};

static void release_soundtrack(void *resource)
{
    sn_soundtrack *sound = resource;
    avcodec_free_context(&sound->encoder);
    av_frame_free(&sound->frame);
    av_packet_free(&sound->packet);
}

static bool open_sound_encoder(sn_context *cx, sn_soundtrack *sound,
                               const sn_video_profile *profile)
{
    const AVCodec *codec = sn_ffmpeg_encoder(cx, sound->name, profile->sound_encoder);
    if (!codec) {
        return false;
    }
    AVCodecContext *encoder = sound->encoder = avcodec_alloc_context3(codec);
    AVFrame *frame = sound->frame = av_frame_alloc();
    sound->packet = av_packet_alloc();
    if (!encoder || !frame || !sound->packet) {
        return sn_fail_memory(cx);
    }
    frame->format = encoder->sample_fmt = profile->samples;
    frame->sample_rate = encoder->sample_rate = SN_AUDIO_RATE;
    frame->ch_layout = encoder->ch_layout = (AVChannelLayout)AV_CHANNEL_LAYOUT_STEREO;
    encoder->time_base = (AVRational){1, SN_AUDIO_RATE};
    encoder->bit_rate = BIT_RATE;
    encoder->flags |= AV_CODEC_FLAG_BITEXACT | AV_CODEC_FLAG_GLOBAL_HEADER;
    if (!sn_ffmpeg_ok(cx, sound->name, avcodec_open2(encoder, codec, NULL))) {
        return false;
    }
    frame->nb_samples = sound->frame_size =
        encoder->frame_size > 0 ? encoder->frame_size : PCM_FRAME_SIZE;
    sound->pairs = SN_NEW(cx, float, 2 * sound->frame_size);
    return sound->pairs && sn_ffmpeg_ok(cx, sound->name, av_frame_get_buffer(frame, 0));
}

sn_soundtrack *sn_soundtrack_create(sn_context *cx, const char *name,
                                    const sn_video_options *options)
{
    sn_soundtrack *sound = SN_NEW(cx, sn_soundtrack, 1);
    if (!sound || !sn_defer(cx, release_soundtrack, sound)) {
        return NULL;
    }
    sound->name = name;
    /* Both ends are rounded on the clip's clock, so that shards neither overlap nor leave a gap. */
    const double end = options->clip_time + options->frame_count / options->rate;
    sound->total = llround(end * SN_AUDIO_RATE) - llround(options->clip_time * SN_AUDIO_RATE);
    sound->mixer = sn_mixer_create(cx, options->clips, options->clip_count, options->clip_time);
    return sound->mixer && open_sound_encoder(cx, sound, sn_video_profile_of(options->format))
               ? sound
               : NULL;
}

const AVCodecContext *sn_soundtrack_encoder(const sn_soundtrack *sound)
{
    return sound->encoder;
}

static void store_samples(const float *pairs, AVFrame *frame)
{
    for (int i = 0; i < 2 * frame->nb_samples; i++) {
        if (frame->format == AV_SAMPLE_FMT_FLTP) {
            ((float *)frame->data[i % 2])[i / 2] = pairs[i];
        } else {
            ((int16_t *)frame->data[0])[i] = av_clip_int16((int)lrintf(pairs[i] * 32768));
        }
    }
}

/* A NULL frame drains the encoder. */
static bool encode_sound(sn_context *cx, sn_soundtrack *sound, sn_container *container,
                         const AVFrame *frame)
{
    int status = avcodec_send_frame(sound->encoder, frame);
    while (status >= 0 && (status = avcodec_receive_packet(sound->encoder, sound->packet)) >= 0) {
        if (!sn_container_write_sound(cx, container, sound->packet)) {
            return false;
        }
    }
    return status == AVERROR(EAGAIN) || status == AVERROR_EOF ||
           sn_ffmpeg_ok(cx, sound->name, status);
}

bool sn_soundtrack_advance(sn_context *cx, sn_soundtrack *sound, sn_container *container,
                           double time)
{
    AVFrame *frame = sound->frame;
    while (sound->sent < sound->total && (double)sound->sent < time * SN_AUDIO_RATE + 1) {
        if (!sn_ffmpeg_ok(cx, sound->name, av_frame_make_writable(frame))) {
            return false;
        }
        frame->nb_samples = (int)FFMIN(sound->frame_size, sound->total - sound->sent);
        frame->pts = sound->sent;
        sound->sent += frame->nb_samples;
        if (!sn_mixer_read(cx, sound->mixer, sound->pairs, frame->nb_samples)) {
            return false;
        }
        store_samples(sound->pairs, frame);
        if (!encode_sound(cx, sound, container, frame) ||
            (sound->sent == sound->total && !encode_sound(cx, sound, container, NULL))) {
            return false;
        }
    }
    return true;
}
