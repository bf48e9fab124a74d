/* Hearing what is said. */
#ifndef SN_MEDIA_SPEECH_RECOGNISE_H
#define SN_MEDIA_SPEECH_RECOGNISE_H

#include "animate/speech/words.h"
#include "media/speech/voice.h"

/* English words. The `expected` ones, if there are any, are favoured in their order. Each word
 * heard gets a passage among the `times`, from the start of the samples. */
bool sn_recognise_words(sn_context *cx, const char *model, const sn_lexicon *lexicon,
                        sn_pcm samples, const sn_word *expected, int expected_count,
                        sn_word_list *heard, sn_passage_list *times);

/* A quick and rough hearing that knows only the words of a text: enough to find one's place. */
bool sn_recognise_roughly(sn_context *cx, const char *model, sn_pcm samples, const sn_word *text,
                          int count, sn_word_list *heard);

/* Sounds, without words. Times are from the start of the samples. */
bool sn_recognise_sounds(sn_context *cx, const char *model, sn_pcm samples, sn_sound_list *sounds);

#endif
