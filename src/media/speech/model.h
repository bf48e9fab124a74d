/* The files of PocketSphinx's English model. */
#ifndef SN_MEDIA_SPEECH_MODEL_H
#define SN_MEDIA_SPEECH_MODEL_H

#include "sinew/context.h"

typedef enum sn_model_file {
    SN_MODEL_SOUNDS, /* the acoustic model's folder */
    SN_MODEL_DICTIONARY,
    SN_MODEL_WORD_ODDS,
    SN_MODEL_PHONE_ODDS,
} sn_model_file;

/* NULL, with an error that says what to install, if the file is missing. A NULL `folder` is the
 * one in $SINEW_SPEECH_MODEL, or else the system's. */
const char *sn_model_path(sn_context *cx, const char *folder, sn_model_file file);

const char *sn_model_dictionary(sn_context *cx, const char *folder);

#endif
