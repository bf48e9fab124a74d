#include "media/speech/decoder.h"

#include <pthread.h>
#include <string.h>

#include <sphinxbase/err.h>

#include "base/text.h"
#include "media/speech/model.h"

/* Silence must stay in, or the times would be wrong. */
static const char COMMON_SETTINGS[] = "-remove_silence no -dither no";

/* A high voice comes from a short throat, whose resonances are higher than the model's. Claiming a
 * lower rate moves them down by 8 %; a tick is as many samples as before. */
static const char HIGH_VOICE_SETTINGS[] = " -samprate 14720 -frate 92 -wlen 0.02785";

static const char REINSTALL[] = "install pocketsphinx-en-us again";

/* PocketSphinx sets a few globals while it starts. */
static pthread_mutex_t starting = PTHREAD_MUTEX_INITIALIZER;

static void free_settings(void *settings)
{
    cmd_ln_free_r(settings);
}

static void free_decoder(void *decoder)
{
    ps_free(decoder);
}

static void free_odds(void *odds)
{
    ngram_model_free(odds);
}

static ps_decoder_t *start_decoder(sn_context *cx, char **arguments, int count)
{
    pthread_mutex_lock(&starting);
    if (err_get_logfp()) {
        err_set_logfp(NULL);
    }
    cmd_ln_t *settings = cmd_ln_parse_r(NULL, ps_args(), count, arguments, TRUE);
    ps_decoder_t *decoder =
        settings && sn_defer(cx, free_settings, settings) ? ps_init(settings) : NULL;
    pthread_mutex_unlock(&starting);
    return decoder;
}

ps_decoder_t *sn_decoder_create(sn_context *cx, const char *model, sn_pcm samples,
                                const char *settings)
{
    const char *sounds = sn_model_path(cx, model, SN_MODEL_SOUNDS);
    char *words = sn_format(cx, "%s %s%s -hmm", COMMON_SETTINGS, settings,
                            samples.is_high ? HIGH_VOICE_SETTINGS : "");
    SN_LIST(char *) arguments = {0};
    for (char *word = strsep(&words, " "); word; word = strsep(&words, " ")) {
        (void)SN_PUSH(cx, &arguments, word);
    }
    if (sn_failed(cx) || !SN_PUSH(cx, &arguments, (char *)sounds)) {
        return NULL;
    }
    ps_decoder_t *decoder = start_decoder(cx, arguments.items, arguments.count);
    if (!decoder) {
        sn_fail(cx, sounds, NULL, "PocketSphinx cannot load this speech model; %s", REINSTALL);
        return NULL;
    }
    return sn_defer(cx, free_decoder, decoder) ? decoder : NULL;
}

bool sn_decoder_add_word(sn_context *cx, ps_decoder_t *decoder, const char *name,
                         const char *phones)
{
    SN_SCRATCH(scratch, cx);
    char *names = SN_NEW(&scratch, char, 3 * strlen(phones) + 1);
    if (!names) {
        return false;
    }
    for (char *end = names; *phones; phones++) {
        end = stpcpy(stpcpy(end, end == names ? "" : " "), sn_phone_name((sn_phone)*phones));
    }
    ps_add_word(decoder, name, names, FALSE);
    return true;
}

ngram_model_t *sn_decoder_own_odds(sn_context *cx, ngram_model_t *odds, const char *path)
{
    if (!odds) {
        sn_fail(cx, path, NULL, "PocketSphinx cannot load this language model; %s", REINSTALL);
        return NULL;
    }
    return sn_defer(cx, free_odds, odds) ? odds : NULL;
}

ngram_model_t *sn_decoder_read_odds(sn_context *cx, ps_decoder_t *decoder, const char *path)
{
    if (!path) {
        return NULL;
    }
    return sn_decoder_own_odds(
        cx, ngram_model_read(ps_get_config(decoder), path, NGRAM_AUTO, ps_get_logmath(decoder)),
        path);
}

bool sn_decoder_run(sn_context *cx, ps_decoder_t *decoder, int status, sn_pcm samples,
                    sn_segment_list *segments)
{
    const size_t count = (size_t)samples.tick_count * SN_TICK_SAMPLES;
    if (status < 0 || ps_set_search(decoder, SN_SEARCH) < 0 || ps_start_utt(decoder) < 0 ||
        ps_process_raw(decoder, samples.items, count, FALSE, TRUE) < 0 || ps_end_utt(decoder) < 0) {
        return sn_fail(cx, NULL, NULL, "PocketSphinx cannot search with this speech model; %s",
                       REINSTALL);
    }
    /* The iterator frees itself at its end, so it is always run to there. */
    for (ps_seg_t *at = ps_seg_iter(decoder); at; at = ps_seg_next(at)) {
        sn_segment segment = {.name = sn_copy_text(cx, ps_seg_word(at))};
        int32 language_score = 0;
        int32 backoff = 0;
        ps_seg_frames(at, &segment.first, &segment.end);
        ps_seg_prob(at, &segment.score, &language_score, &backoff);
        segment.end++;
        if (segment.name && strcmp(segment.name, "(NULL)") != 0) {
            (void)SN_PUSH(cx, segments, segment);
        }
    }
    return !sn_failed(cx);
}
