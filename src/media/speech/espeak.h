/* eSpeak NG's phonemes. Its library is loaded when first needed, if it is installed. */
#ifndef SN_MEDIA_SPEECH_ESPEAK_H
#define SN_MEDIA_SPEECH_ESPEAK_H

#include "sinew/context.h"

/* An sn_phonemiser: NULL without the library, or without a voice for the language. */
const char *sn_espeak_phonemes(sn_context *cx, const char *language, const char *word);

#endif
