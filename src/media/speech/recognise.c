#include "media/speech/recognise.h"

#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "media/speech/model.h"
#include "media/speech/text_odds.h"

static const char WORD_SETTINGS[] =
    "-bestpath no -maxhmmpf 1400 -maxwpf 8 -pl_window 10 -topn 2 -beam 1e-46 -pbeam 1e-46 "
    "-fwdflatlw 6.5 -fwdflatbeam 1e-45 -fwdflatwbeam 1e-22";
static const char ROUGH_SETTINGS[] = "-fwdflat no -bestpath no -maxhmmpf 300 -maxwpf 3 "
                                     "-pl_window 0 -topn 1 -ds 3 -beam 1e-40 -pbeam 1e-40";
static const char SOUND_SETTINGS[] = "-allphone_ci yes -lw 2 -beam 1e-20 -pbeam 1e-20 -pl_window 0";

enum {
    WORD_ROOM = 40000
};

static const double RAREST_WORD = 1e-6; /* its chance */
static const float TEXT_SHARE = 0.5F;   /* of the odds, when there is a text */

static bool add_readings(sn_context *cx, ps_decoder_t *decoder, const char *word,
                         const sn_readings *readings)
{
    for (int i = 0; i < readings->count; i++) {
        const sn_phrase name = sn_phrase_of(i == 0 ? "%s" : "%s(%d)", word, i + 1);
        if (!sn_decoder_add_word(cx, decoder, name.text, readings->items[i])) {
            return false;
        }
    }
    return true;
}

static bool add_text_words(sn_context *cx, ps_decoder_t *decoder, const sn_word *words, int count)
{
    for (int i = 0; i < count; i++) {
        if (!add_readings(cx, decoder, words[i].key, &words[i].readings)) {
            return false;
        }
    }
    return true;
}

/* Rare words cost time and memory, and a like-sounding common one moves the mouth as well. */
static bool add_common_words(sn_context *cx, ps_decoder_t *decoder, const sn_lexicon *lexicon,
                             ngram_model_t *odds)
{
    const int32 least = logmath_log(ps_get_logmath(decoder), RAREST_WORD);
    const int32 count = (int32)ngram_model_get_counts(odds)[0];
    for (int32 id = 0; id < count && !sn_failed(cx); id++) {
        int32 used = 0;
        if (ngram_ng_prob(odds, id, NULL, 0, &used) >= least) {
            SN_SCRATCH(scratch, cx);
            const char *word = ngram_word(odds, id);
            const sn_readings readings = sn_lexicon_look_up(&scratch, lexicon, word);
            add_readings(cx, decoder, word, &readings);
        }
    }
    return !sn_failed(cx);
}

static ngram_model_t *favour(sn_context *cx, ps_decoder_t *decoder, ngram_model_t *general,
                             const sn_word *words, int count)
{
    ngram_model_t *both[] = {general, sn_text_odds(cx, decoder, words, count)};
    char *names[] = {"general", "text"};
    const float32 shares[] = {1 - TEXT_SHARE, TEXT_SHARE};
    if (!both[1]) {
        return NULL;
    }
    return sn_decoder_own_odds(
        cx, ngram_model_set_init(ps_get_config(decoder), both, names, shares, SN_COUNT(both)),
        NULL);
}

/* Gives each word its text and key, and no readings. `times` may be NULL. */
static bool hear_words(sn_context *cx, ps_decoder_t *decoder, ngram_model_t *odds, sn_pcm samples,
                       sn_word_list *heard, sn_segment_list *times)
{
    SN_SCRATCH(scratch, cx);
    sn_segment_list segments = {0};
    if (!odds || !sn_decoder_run(&scratch, decoder, ps_set_lm(decoder, SN_SEARCH, odds), samples,
                                 &segments)) {
        return false;
    }
    for (int i = 0; i < segments.count; i++) {
        const char *name = segments.items[i].name;
        const bool is_noise = name[0] == '<' || name[0] == '[';
        const char *key = is_noise ? NULL : sn_copy_span(cx, name, strcspn(name, "("));
        if (key) {
            (void)SN_PUSH(cx, heard, (sn_word){.text = key, .key = key, .passage = heard->count});
        }
        if (key && times) {
            segments.items[i].name = sn_copy_text(cx, name);
            (void)SN_PUSH(cx, times, segments.items[i]);
        }
    }
    return !sn_failed(cx);
}

/* Puts first the reading that was heard, which a name such as "the(2)" tells. */
static void put_first(sn_readings *readings, const char *name)
{
    const char *mark = strchr(name, '(');
    const int index = mark ? mark[1] - '1' : 0;
    if (index > 0 && index < readings->count) {
        const char *heard = readings->items[index];
        readings->items[index] = readings->items[0];
        readings->items[0] = heard;
    }
}

/* PocketSphinx sizes its table of words by the lines of its dictionary file, and never grows it. */
static ps_decoder_t *create_word_decoder(sn_context *cx, const char *model, sn_pcm samples)
{
    FILE *blank = sn_open_temporary(cx);
    if (!blank) {
        return NULL;
    }
    for (int i = 0; i < WORD_ROOM; i++) {
        putc_unlocked('\n', blank);
    }
    if (fflush(blank) != 0) {
        sn_fail_system(cx, NULL, "write a temporary file", "set TMPDIR to a folder with space");
        return NULL;
    }
    const char *settings = sn_format(cx, "%s -dict /dev/fd/%d", WORD_SETTINGS, fileno(blank));
    return settings ? sn_decoder_create(cx, model, samples, settings) : NULL;
}

bool sn_recognise_words(sn_context *cx, const char *model, const sn_lexicon *lexicon,
                        sn_pcm samples, const sn_word *expected, int expected_count,
                        sn_word_list *heard, sn_passage_list *times)
{
    SN_SCRATCH(scratch, cx);
    ps_decoder_t *decoder = create_word_decoder(&scratch, model, samples);
    const char *path = sn_model_path(&scratch, model, SN_MODEL_WORD_ODDS);
    ngram_model_t *odds = decoder ? sn_decoder_read_odds(&scratch, decoder, path) : NULL;
    if (!odds || !add_text_words(&scratch, decoder, expected, expected_count) ||
        !add_common_words(&scratch, decoder, lexicon, odds)) {
        return false;
    }
    if (expected_count > 0) {
        odds = favour(&scratch, decoder, odds, expected, expected_count);
    }
    sn_segment_list segments = {0};
    if (!hear_words(cx, decoder, odds, samples, heard, &segments)) {
        return false;
    }
    for (int i = 0; i < heard->count; i++) {
        sn_word *word = &heard->items[i];
        const sn_word *known = NULL;
        for (int j = 0; j < expected_count && !known; j++) {
            known = strcmp(expected[j].key, word->key) == 0 ? &expected[j] : NULL;
        }
        word->readings = known ? known->readings : sn_lexicon_look_up(cx, lexicon, word->key);
        const sn_segment *segment = &segments.items[i];
        put_first(&word->readings, segment->name);
        (void)SN_PUSH(cx, times,
                      (sn_passage){word->text, sn_tick_time(segment->first),
                                   sn_tick_time(segment->end), .tight = true});
    }
    return !sn_failed(cx);
}

bool sn_recognise_roughly(sn_context *cx, const char *model, sn_pcm samples, const sn_word *text,
                          int count, sn_word_list *heard)
{
    SN_SCRATCH(scratch, cx);
    ps_decoder_t *decoder = sn_decoder_create(&scratch, model, samples, ROUGH_SETTINGS);
    return decoder && add_text_words(&scratch, decoder, text, count) &&
           hear_words(cx, decoder, sn_text_odds(&scratch, decoder, text, count), samples, heard,
                      NULL);
}

bool sn_recognise_sounds(sn_context *cx, const char *model, sn_pcm samples, sn_sound_list *sounds)
{
    SN_SCRATCH(scratch, cx);
    ps_decoder_t *decoder = sn_decoder_create(&scratch, model, samples, SOUND_SETTINGS);
    const char *path = sn_model_path(&scratch, model, SN_MODEL_PHONE_ODDS);
    ngram_model_t *odds = decoder ? sn_decoder_read_odds(&scratch, decoder, path) : NULL;
    sn_segment_list segments = {0};
    if (!odds || !sn_decoder_run(&scratch, decoder, ps_set_allphone(decoder, SN_SEARCH, odds),
                                 samples, &segments)) {
        return false;
    }
    /* This search frees its list of phones only when it makes another, so it is given nothing. */
    ps_start_utt(decoder);
    ps_end_utt(decoder);
    for (int i = 0; i < segments.count; i++) {
        const sn_segment *segment = &segments.items[i];
        const int phone = sn_phone_named(segment->name, strlen(segment->name));
        if (phone > SN_PHONE_REST) {
            (void)SN_PUSH(cx, sounds,
                          (sn_phone_span){sn_tick_time(segment->first), sn_tick_time(segment->end),
                                          (sn_phone)phone, 0});
        }
    }
    return !sn_failed(cx);
}
