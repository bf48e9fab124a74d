/* FFmpeg's demuxers and decoders, loaded when first needed. They bring over a hundred libraries
 * with them, which take longer to load than a line of speech takes to align. */
#ifndef SN_MEDIA_CODECS_H
#define SN_MEDIA_CODECS_H

#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>

#include "sinew/context.h"

/* clang-format off */
#define SN_CODEC_FUNCTIONS(X)                                                                      \
    X(av_find_best_stream)                                                                         \
    X(av_get_exact_bits_per_sample)                                                                \
    X(av_packet_alloc)                                                                             \
    X(av_packet_free)                                                                              \
    X(av_packet_unref)                                                                             \
    X(av_probe_input_buffer2)                                                                      \
    X(av_read_frame)                                                                               \
    X(avcodec_alloc_context3)                                                                      \
    X(avcodec_free_context)                                                                        \
    X(avcodec_open2)                                                                               \
    X(avcodec_parameters_to_context)                                                               \
    X(avcodec_receive_frame)                                                                       \
    X(avcodec_send_packet)                                                                         \
    X(avformat_alloc_context)                                                                      \
    X(avformat_close_input)                                                                        \
    X(avformat_find_stream_info)                                                                   \
    X(avformat_open_input)                                                                         \
    X(avio_alloc_context)                                                                          \
    X(avio_context_free)
/* clang-format on */

/* Each member is FFmpeg's function of that name. */
typedef struct sn_codecs {
#define SN_CODEC_MEMBER(name) __typeof__(name) *(name);
    SN_CODEC_FUNCTIONS(SN_CODEC_MEMBER)
#undef SN_CODEC_MEMBER
} sn_codecs;

/* NULL, with an error about `file`, if they are not installed. Any thread may call it. */
const sn_codecs *sn_codecs_load(sn_context *cx, const char *file);

#endif
