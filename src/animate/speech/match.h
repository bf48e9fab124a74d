/* Pairs the words that were heard with those that were written. */
#ifndef SN_ANIMATE_SPEECH_MATCH_H
#define SN_ANIMATE_SPEECH_MATCH_H

#include "animate/speech/words.h"

typedef struct sn_word_match {
    int *partners; /* for each heard word, the equal written one or -1; rising */
    int pair_count;
    int score;       /* 2 for each pair, less 1 for each word in between that has none */
    int first, last; /* the first and last heard word with a partner */
} sn_word_match;

/* With `local`, only the best stretch of each list counts, and the earliest wins a tie. */
sn_word_match sn_words_match(sn_context *cx, const sn_word *heard, int heard_count,
                             const sn_word *written, int written_count, bool local);

#endif
