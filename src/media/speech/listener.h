/* Listening to a recording piece by piece: what the steps share. */
#ifndef SN_MEDIA_SPEECH_LISTENER_H
#define SN_MEDIA_SPEECH_LISTENER_H

#include "animate/speech/words.h"
#include "media/speech/voice.h"

/* Pieces that a thread may have done and waiting. One that is recognised takes five times as long
 * as one that is aligned. */
enum {
    SN_PIECES_AHEAD = 16
};

/* The words of the text that a piece may say. It starts at one from `first` to `latest_first`, and
 * ends before one from `earliest_end` to `end`. */
typedef struct sn_word_range {
    int first, latest_first, earliest_end, end;
} sn_word_range;

/* Read-only while pieces are heard. */
typedef struct sn_listener {
    const sn_voice *voice;
    const sn_transcript *text; /* or NULL */
    const sn_listen_options *options;
    const sn_lexicon *lexicon; /* NULL if no words are needed */
    sn_word_list words;
    sn_piece_list pieces;
    sn_word_range *ranges; /* one for each piece */
} sn_listener;

typedef SN_LIST(sn_mismatch) sn_mismatch_list;

typedef struct sn_hearing {
    sn_sound_list sounds;
    sn_passage_list words;
    sn_mismatch_list mismatches;
    double disputed_misfit; /* of the words chosen where recognition and a text were compared */
} sn_hearing;

/* Fills in the ranges: by the text's times if it has them, else by listening. */
bool sn_listener_place_words(sn_context *cx, sn_listener *listener);

/* Times are in the whole recording. */
bool sn_listener_hear(sn_context *cx, const sn_listener *listener, int piece, sn_hearing *hearing);

/* Reports that pieces up to this one are done, in a step that is this span of the whole work. */
static inline void sn_listener_progress(const sn_listener *listener, int piece, double from,
                                        double to)
{
    const sn_listen_options *options = listener->options;
    const double total = (double)listener->voice->sample_count / SN_VOICE_RATE;
    if (options->progress) {
        const double share = sn_mix(from, to, (piece + 1.0) / listener->pieces.count);
        options->progress(options->user, share * total, total);
    }
}

/* The share of the progress that placing words stands for. */
#define SN_PLACING_SHARE 0.25

#endif
