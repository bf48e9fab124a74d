/* Sums timed clips. A clip is decoded from its beginning whatever time the mix starts at, so that
 * shards join sample for sample, and is open only while it sounds. */
#include <math.h>
#include <string.h>

#include "base/file.h"
#include "base/memory.h"
#include "media/audio_reader.h"
#include "sinew/limits.h"
#include "sinew/media.h"
#include "sinew/vector.h"

enum {
    BLOCK = 4096 /* pairs */
};

/* Places are in samples of the mix's timeline. */
typedef struct channel {
    const char *path;
    float gain;
    int64_t first, end; /* it sounds from `first`, up to and without `end` */
    int64_t position;   /* of the reader's next sample */
    sn_context cx;      /* holds the reader */
    sn_audio_reader *reader;
} channel;

struct sn_mixer {
    int64_t position;
    int channel_count;
    channel *channels;
    float block[2 * BLOCK];
};

static int64_t sample_at(double time)
{
    return llround(sn_clamp(time, -SN_MAX_MAGNITUDE, SN_MAX_MAGNITUDE) * SN_AUDIO_RATE);
}

static void close_channel(void *resource)
{
    channel *self = resource;
    sn_context_release(&self->cx);
    self->reader = NULL;
}

static bool open_channel(channel *self)
{
    FILE *stream = sn_open_seekable(&self->cx, self->path);
    self->reader =
        stream ? sn_audio_open(&self->cx, stream, sn_input_name(self->path), SN_AUDIO_RATE) : NULL;
    return self->reader != NULL;
}

static bool add_channel(sn_context *cx, channel *self, const sn_audio_clip *clip)
{
    *self = (channel){
        .path = sn_copy_text(cx, clip->path ? clip->path : "-"),
        .gain = (float)clip->gain,
        .first = sample_at(clip->start),
        .end = clip->duration > 0 ? sample_at(clip->start + clip->duration) : INT64_MAX,
        .position = sample_at(clip->start) - sample_at(sn_max(clip->skip, 0)),
        .cx = sn_context_child(cx),
    };
    if (!self->path || !sn_defer(cx, close_channel, self) || !open_channel(self)) {
        return false;
    }
    /* A pipe cannot be opened again. */
    if (sn_is_regular_file(self->path) && !sn_is_standard_stream(self->path)) {
        close_channel(self);
    }
    return true;
}

sn_mixer *sn_mixer_create(sn_context *cx, const sn_audio_clip *clips, int count, double time)
{
    sn_mixer *mixer = SN_NEW(cx, sn_mixer, 1);
    channel *channels = SN_NEW(cx, channel, count);
    if (!mixer || !channels) {
        return NULL;
    }
    mixer->position = sample_at(time);
    mixer->channels = channels;
    mixer->channel_count = count;
    for (int i = 0; i < count; i++) {
        if (!add_channel(cx, &channels[i], &clips[i])) {
            return NULL;
        }
    }
    return mixer;
}

/* Adds what the channel has for `count` pairs from the mixer's position. */
static bool mix_channel(sn_context *cx, sn_mixer *mixer, channel *self, float *pairs, int count)
{
    const int64_t from = self->first > mixer->position ? self->first : mixer->position;
    const int64_t to = self->end < mixer->position + count ? self->end : mixer->position + count;
    if (from >= to) {
        return true;
    }
    self->cx.diagnostics = cx->diagnostics; /* those of the calling thread */
    if (!self->reader && !open_channel(self)) {
        return false;
    }
    while (self->position < to && self->position < self->end) {
        const bool skipping = self->position < from;
        const int64_t left = (skipping ? from : to) - self->position;
        const int wanted = left < BLOCK ? (int)left : BLOCK;
        const int got = sn_audio_read(cx, self->reader, mixer->block, wanted);
        if (got < 0) {
            return false;
        }
        for (int i = 0; !skipping && i < 2 * got; i++) {
            pairs[2 * (self->position - mixer->position) + i] += self->gain * mixer->block[i];
        }
        self->position += got;
        self->end = got < wanted ? self->position : self->end;
    }
    if (self->position >= self->end) {
        close_channel(self);
    }
    return true;
}

bool sn_mixer_read(sn_context *cx, sn_mixer *mixer, float *pairs, int count)
{
    memset(pairs, 0, 2 * (size_t)count * sizeof *pairs);
    for (int i = 0; i < mixer->channel_count; i++) {
        if (!mix_channel(cx, mixer, &mixer->channels[i], pairs, count)) {
            return false;
        }
    }
    for (int i = 0; i < 2 * count; i++) {
        pairs[i] = (float)sn_clamp(pairs[i], -1, 1);
    }
    mixer->position += count;
    return true;
}
