/* Pronunciations for whatever a text holds. */
#ifndef SN_ANIMATE_SPEECH_LEXICON_H
#define SN_ANIMATE_SPEECH_LEXICON_H

#include "animate/speech/spelling.h"

enum {
    SN_MAX_READINGS = 6
};

/* The ways to say a word, the likeliest first. Each is a string of sn_phone values. */
typedef struct sn_readings {
    int count;
    const char *items[SN_MAX_READINGS];
} sn_readings;

/* Gives a word's sounds in IPA, or NULL if it cannot. */
typedef const char *sn_phonemiser(sn_context *cx, const char *language, const char *word);

typedef struct sn_lexicon {
    const char *language;      /* NULL for English; empty for one that is not known */
    sn_phonemiser *phonemiser; /* or NULL */

    /* Private. */
    sn_spelling spelling;
    sn_table abbreviations, ipa;
    const char **slots; /* a hash table of the dictionary's lines */
    size_t slot_mask;
} sn_lexicon;

/* `dictionary` is borrowed and may be NULL. Its lines read "word PHONE ...", each followed by any
 * "word(2) PHONE ...". Several threads may use the lexicon at once. */
sn_lexicon *sn_lexicon_create(sn_context *cx, const char *dictionary);

/* The dictionary's own entries for a lower-case word; none if it has none. */
sn_readings sn_lexicon_look_up(sn_context *cx, const sn_lexicon *lexicon, const char *word);

/* For a token as written: a word, a figure, an abbreviation or a name. None for mere punctuation.
 */
sn_readings sn_lexicon_read(sn_context *cx, const sn_lexicon *lexicon, const char *token);

#endif
