#include "media/speech/model.h"

#include <stdlib.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/memory.h"

static const char *const MODEL_FILES[] = {
    [SN_MODEL_SOUNDS] = "en-us",
    [SN_MODEL_DICTIONARY] = "cmudict-en-us.dict",
    [SN_MODEL_WORD_ODDS] = "en-us.lm.bin",
    [SN_MODEL_PHONE_ODDS] = "en-us-phone.lm.bin",
};

/* PocketSphinx ends the process if it misses one of these. */
static const char *const SOUND_FILES[] = {"feat.params", "mdef",      "means",
                                          "variances",   "noisedict", "transition_matrices"};

static bool require_file(sn_context *cx, const char *path)
{
    struct stat status;
    return path && ((stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0) ||
                    sn_fail(cx, path, NULL,
                            "this file of the speech model is missing; install pocketsphinx-en-us, "
                            "or name its folder with --model"));
}

const char *sn_model_path(sn_context *cx, const char *folder, sn_model_file file)
{
    folder = folder ? folder : getenv("SINEW_SPEECH_MODEL");
    const char *path =
        sn_format(cx, "%s/%s", folder && *folder ? folder : SN_SPEECH_MODEL, MODEL_FILES[file]);
    if (file != SN_MODEL_SOUNDS) {
        return require_file(cx, path) ? path : NULL;
    }
    for (int i = 0; path && i < SN_COUNT(SOUND_FILES); i++) {
        if (!require_file(cx, sn_format(cx, "%s/%s", path, SOUND_FILES[i]))) {
            return NULL;
        }
    }
    return path;
}

const char *sn_model_dictionary(sn_context *cx, const char *folder)
{
    SN_SCRATCH(scratch, cx);
    const char *path = sn_model_path(&scratch, folder, SN_MODEL_DICTIONARY);
    const sn_bytes bytes = path ? sn_read_file(cx, path) : (sn_bytes){0};
    char *text = bytes.data ? sn_resize(cx, bytes.data, bytes.size + 1) : NULL;
    if (text) {
        text[bytes.size] = '\0';
    }
    return text;
}
