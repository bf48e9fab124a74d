#include "media/speech/espeak.h"

#include <dlfcn.h>
#include <pthread.h>
#include <string.h>

#include "base/text.h"

/* From eSpeak NG's headers, which need not be installed. */
enum {
    TEXT_IS_UTF8 = 1,
    PHONEMES_AS_IPA = 2
};

typedef struct voice_wish {
    const char *name, *languages, *identifier;
    unsigned char gender, age, variant, unused;
    int score;
    void *spare;
} voice_wish;

/* The library has one state for the whole process. */
static struct {
    pthread_mutex_t lock;
    bool tried;
    const voice_wish **(*list_voices)(voice_wish *wish);
    int (*set_voice)(voice_wish *wish);
    const char *(*to_phonemes)(const void **text, int encoding, int mode); /* NULL if not loaded */
    sn_phrase language;
    bool has_voice;
} espeak = {.lock = PTHREAD_MUTEX_INITIALIZER};

static void load_espeak(void)
{
    espeak.tried = true;
    void *library = dlopen("libespeak-ng.so.1", RTLD_LAZY | RTLD_LOCAL);
    if (!library) {
        return;
    }
    void (*find_data)(const char *) = dlsym(library, "espeak_ng_InitializePath");
    int (*initialise)(void *) = dlsym(library, "espeak_ng_Initialize");
    espeak.set_voice = dlsym(library, "espeak_ng_SetVoiceByProperties");
    espeak.list_voices = dlsym(library, "espeak_ListVoices");
    if (find_data && initialise && espeak.set_voice && espeak.list_voices) {
        find_data(NULL);
        espeak.to_phonemes = initialise(NULL) == 0 ? dlsym(library, "espeak_TextToPhonemes") : NULL;
    }
}

/* By a code such as "de", or by a name such as "german", which some Whisper services write. */
static bool choose_voice(const char *language)
{
    if (espeak.set_voice(&(voice_wish){.languages = language}) == 0) {
        return true;
    }
    const sn_phrase regional = sn_phrase_of("%s (", language);
    for (const voice_wish **voice = espeak.list_voices(NULL); voice && *voice; voice++) {
        const char *name = (*voice)->name;
        if (sn_same_word(name, language) || sn_starts_with_word(name, regional.text)) {
            /* A listed language starts with a byte for its priority. */
            const sn_phrase code = sn_phrase_of("%s", (*voice)->languages + 1);
            return espeak.set_voice(&(voice_wish){.languages = code.text}) == 0;
        }
    }
    return false;
}

/* Leaves out notes such as "(en)", which mark a change of language. */
static void drop_notes(char *ipa)
{
    for (char *open = strchr(ipa, '('); open; open = strchr(open, '(')) {
        const char *close = strchrnul(open, ')');
        close += *close != '\0';
        memmove(open, close, strlen(close) + 1);
    }
}

const char *sn_espeak_phonemes(sn_context *cx, const char *language, const char *word)
{
    pthread_mutex_lock(&espeak.lock);
    if (!espeak.tried) {
        load_espeak();
    }
    if (espeak.to_phonemes && strcmp(language, espeak.language.text) != 0) {
        espeak.language = sn_phrase_of("%s", language);
        espeak.has_voice = choose_voice(language);
    }
    char *ipa = NULL;
    const bool speaks = espeak.to_phonemes && espeak.has_voice;
    for (const void *rest = word; speaks && rest && !sn_failed(cx);) {
        const char *clause = espeak.to_phonemes(&rest, TEXT_IS_UTF8, PHONEMES_AS_IPA);
        ipa = sn_format(cx, "%s%s", ipa ? ipa : "", clause ? clause : "");
    }
    pthread_mutex_unlock(&espeak.lock);
    if (ipa) {
        drop_notes(ipa);
    }
    return ipa;
}
