/* A language model of one text, which expects its words in their order. */
#ifndef SN_MEDIA_SPEECH_TEXT_ODDS_H
#define SN_MEDIA_SPEECH_TEXT_ODDS_H

#include "animate/speech/words.h"
#include "media/speech/decoder.h"

/* Its words are named by their keys. `count` is at least 1. */
ngram_model_t *sn_text_odds(sn_context *cx, ps_decoder_t *decoder, const sn_word *words, int count);

#endif
