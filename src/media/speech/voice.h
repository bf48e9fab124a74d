/* A recording on disk, its loudness, and the pieces in which it is listened to. */
#ifndef SN_MEDIA_SPEECH_VOICE_H
#define SN_MEDIA_SPEECH_VOICE_H

#include "base/memory.h"
#include "sinew/speech.h"

/* The recogniser's frames, called ticks here to tell them from a video's. */
enum {
    SN_TICK_RATE = 100,
    SN_TICK_SAMPLES = SN_VOICE_RATE / SN_TICK_RATE
};

struct sn_voice {
    const char *file; /* for messages; NULL if it was made from samples */
    FILE *samples;    /* 16-bit */
    int64_t sample_count;
    SN_LIST(float) levels; /* of each whole tick, in dB below full scale */
    sn_source source;
};

/* Ticks from `first` up to, and without, `end`. */
typedef struct sn_piece {
    int first, end;
} sn_piece;

typedef SN_LIST(sn_piece) sn_piece_list;

typedef struct sn_pcm {
    int16_t *items;
    int tick_count;
    bool is_high; /* in pitch */
} sn_pcm;

/* A piece at an even level, over a faint hiss. No items on failure. Any thread may call it. */
sn_pcm sn_voice_samples(sn_context *cx, const sn_voice *voice, sn_piece piece);

/* Cuts the recording at pauses and leaves out long silences; and, if `only` is not NULL, whatever
 * lies outside its passages. */
bool sn_voice_split(sn_context *cx, const sn_voice *voice, const sn_transcript *only,
                    sn_piece_list *pieces);

/* Cuts the last pieces of a long recording shorter, so that threads finish together. It is not for
 * aligning a text, whose words each cut may misplace. */
bool sn_voice_taper(sn_context *cx, const sn_voice *voice, sn_piece_list *pieces);

/* Whether, between the sounds found in a piece, something is as loud as speech. Their times are
 * from its start. */
bool sn_voice_has_more(const sn_voice *voice, sn_piece piece, const sn_phone_span *sounds,
                       int count);

/* Sets each sound's loudness. */
bool sn_voice_weigh(sn_context *cx, const sn_voice *voice, sn_phone_span *sounds, int count);

#endif
