/* A transcript as words that can be said. */
#ifndef SN_ANIMATE_SPEECH_WORDS_H
#define SN_ANIMATE_SPEECH_WORDS_H

#include "animate/speech/lexicon.h"

typedef struct sn_word {
    const char *text;     /* as written, without the punctuation round it */
    const char *key;      /* the same in lower-case Latin letters, for comparing */
    sn_readings readings; /* at least one */
    int passage;          /* of the transcript */
    bool ends_clause;
} sn_word;

typedef SN_LIST(sn_word) sn_word_list;

/* Leaves out punctuation and [directions in square brackets]. */
bool sn_words_split(sn_context *cx, const sn_lexicon *lexicon, const sn_transcript *text,
                    sn_word_list *words);

/* Whether most words of a text are strangers to the English dictionary. */
bool sn_words_seem_foreign(sn_context *cx, const sn_lexicon *lexicon, const sn_word_list *words);

/* The words' texts with spaces between. */
const char *sn_words_join(sn_context *cx, const sn_word *words, int count);

/* Shares out each passage's time among the sounds of its words, as a speaker would, and adds those
 * and the timed words to the lists. */
bool sn_words_time(sn_context *cx, const sn_transcript *text, const sn_word *words, int count,
                   sn_sound_list *sounds, sn_passage_list *timed);

/* The sounds that a mouth showing these cues might be making. */
bool sn_sounds_from_cues(sn_context *cx, const sn_mouth_cues *cues, sn_sound_list *sounds);

#endif
