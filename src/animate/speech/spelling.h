/* Sounds from letters alone. */
#ifndef SN_ANIMATE_SPEECH_SPELLING_H
#define SN_ANIMATE_SPEECH_SPELLING_H

#include "animate/speech/phones.h"

typedef struct sn_spelling {
    sn_table letters, rules;
} sn_spelling;

bool sn_spelling_load(sn_context *cx, sn_spelling *spelling);

/* UTF-8 text with its letters as lower-case ASCII. Signs and punctuation are kept. */
char *sn_spell_in_latin(sn_context *cx, const sn_spelling *spelling, const char *text);

/* Adds the sounds of a word in Latin letters. Outside English each group of vowels is a syllable.
 */
bool sn_sound_out(sn_context *cx, const sn_spelling *spelling, const char *word, bool english,
                  sn_phone_list *phones);

/* The code point at *cursor, which moves past it. A stray byte is U+FFFD. */
uint32_t sn_next_code_point(const char **cursor);

/* Whether a code point is a letter of some script, or a mark on one. */
bool sn_is_letter(uint32_t code);

#endif
