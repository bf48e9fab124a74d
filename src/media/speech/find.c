/* Chooses how to find the speech, and gathers the pieces' results. */
#include <string.h>

#include "base/parallel.h"
#include "base/text.h"
#include "media/speech/espeak.h"
#include "media/speech/listener.h"
#include "media/speech/model.h"

enum {
    MOST_LISTENERS = 4, /* threads; each may hold a language model of about 50 MB */
    MOST_WARNINGS = 8
};

sn_listen_options sn_listen_defaults(void)
{
    return (sn_listen_options){0};
}

static bool is_english(const char *language)
{
    return sn_word_index("en eng english", language) >= 0 || sn_starts_with_word(language, "en-") ||
           sn_starts_with_word(language, "en_");
}

/* Gives the listener its lexicon and the text's words. */
static bool read_words(sn_context *cx, sn_listener *listener)
{
    const sn_listen_options *options = listener->options;
    const sn_transcript *text = listener->text;
    const char *language = options->language || !text ? options->language : text->language;
    const bool english = !language || is_english(language);
    const char *dictionary = english ? sn_model_dictionary(cx, options->model) : NULL;
    sn_lexicon *lexicon = sn_failed(cx) ? NULL : sn_lexicon_create(cx, dictionary);
    if (!lexicon) {
        return false;
    }
    listener->lexicon = lexicon;
    lexicon->language = english ? NULL : language;
    lexicon->phonemiser = options->without_espeak ? NULL : sn_espeak_phonemes;
    if (text && !english && lexicon->phonemiser && !lexicon->phonemiser(cx, language, "a")) {
        sn_warn(
            cx, text->file, NULL,
            "eSpeak NG is missing or does not know the language \"%.40s\", so words are read by "
            "their spelling; give --language a code such as de, or give --no-espeak",
            language);
    }
    if (!text || !sn_words_split(cx, lexicon, text, &listener->words)) {
        return !sn_failed(cx);
    }
    if (!language && sn_words_seem_foreign(cx, lexicon, &listener->words)) {
        sn_warn(cx, text->file, NULL,
                "this does not look like English, so it is read by its spelling; name the "
                "language with --language");
        lexicon->language = "";
        return sn_words_split(cx, lexicon, text, &listener->words);
    }
    return true;
}

typedef struct gathering {
    const sn_listener *listener;
    sn_context *keeper; /* holds the results; the pipeline uses only its errors */
    sn_hearing *all;
    int taken;
    struct {
        int piece;
        sn_hearing hearing;
    } slots[SN_MAX_THREADS];
} gathering;

static bool take_next(sn_context *cx, void *user, int slot)
{
    (void)cx;
    gathering *self = user;
    self->slots[slot].piece = self->taken;
    return self->taken++ < self->listener->pieces.count;
}

static bool hear_next(sn_context *cx, void *user, int slot)
{
    gathering *self = user;
    return sn_listener_hear(cx, self->listener, self->slots[slot].piece,
                            &self->slots[slot].hearing);
}

static bool gather_next(sn_context *cx, void *user, int slot)
{
    (void)cx;
    gathering *self = user;
    sn_context *keeper = self->keeper;
    const sn_hearing *piece = &self->slots[slot].hearing;
    for (int i = 0; i < piece->sounds.count; i++) {
        (void)SN_PUSH(keeper, &self->all->sounds, piece->sounds.items[i]);
    }
    for (int i = 0; i < piece->words.count; i++) {
        sn_passage word = piece->words.items[i];
        word.text = sn_copy_text(keeper, word.text);
        (void)SN_PUSH(keeper, &self->all->words, word);
    }
    for (int i = 0; i < piece->mismatches.count; i++) {
        sn_mismatch mismatch = piece->mismatches.items[i];
        mismatch.written = sn_copy_text(keeper, mismatch.written);
        mismatch.heard = sn_copy_text(keeper, mismatch.heard);
        (void)SN_PUSH(keeper, &self->all->mismatches, mismatch);
    }
    sn_listener_progress(self->listener, self->slots[slot].piece,
                         self->listener->words.count > 0 ? SN_PLACING_SHARE : 0, 1);
    return !sn_failed(keeper);
}

/* Lists the stretches of text that no piece of audio was offered. */
static bool note_unspoken(sn_context *cx, const sn_listener *listener, sn_hearing *all)
{
    SN_SCRATCH(scratch, cx);
    const sn_word_list *words = &listener->words;
    double *ends = SN_NEW(&scratch, double, words->count); /* of the piece; 0 for none */
    for (int i = 0; ends && i < listener->pieces.count; i++) {
        for (int word = listener->ranges[i].first; word < listener->ranges[i].end; word++) {
            ends[word] = (double)listener->pieces.items[i].end / SN_TICK_RATE;
        }
    }
    for (int first = 0, end = 0; ends && first < words->count; first = end + 1) {
        for (end = first; end < words->count && ends[end] == 0;) {
            end++;
        }
        if (end > first) {
            const double time = first > 0 ? ends[first - 1] : 0;
            const char *written = sn_words_join(cx, words->items + first, end - first);
            (void)SN_PUSH(cx, &all->mismatches, (sn_mismatch){time, time, written, ""});
        }
    }
    return !sn_failed(cx);
}

static bool listen_to_voice(sn_context *cx, sn_context *scratch, sn_listener *listener,
                            sn_hearing *all)
{
    const sn_transcript *text = listener->text;
    const bool is_bounded = text && text->timed && (text->partial || listener->options->trust_text);
    if (!sn_model_path(scratch, listener->options->model, SN_MODEL_SOUNDS) ||
        !SN_RESERVE(scratch, &listener->words, 1) ||
        !sn_voice_split(scratch, listener->voice, is_bounded ? text : NULL, &listener->pieces) ||
        (listener->words.count == 0 &&
         !sn_voice_taper(scratch, listener->voice, &listener->pieces)) ||
        !sn_listener_place_words(scratch, listener)) {
        return false;
    }
    const bool loads_words = listener->lexicon && !listener->lexicon->language &&
                             !(listener->options->trust_text && listener->words.count > 0);
    if (loads_words && scratch->threads > MOST_LISTENERS) {
        scratch->threads = MOST_LISTENERS;
    }
    gathering self = {.listener = listener, .keeper = cx, .all = all};
    return sn_run_pipeline_ahead(scratch, &(sn_pipeline){take_next, hear_next, gather_next, &self},
                                 SN_PIECES_AHEAD) &&
           (all->sounds.count == 0 || note_unspoken(cx, listener, all));
}

static bool follow_transcript(sn_context *cx, const sn_listener *listener, sn_hearing *all)
{
    sn_words_time(cx, listener->text, listener->words.items, listener->words.count, &all->sounds,
                  &all->words);
    for (int i = 0; i < all->words.count; i++) {
        all->words.items[i].text = sn_copy_text(cx, all->words.items[i].text);
    }
    return !sn_failed(cx);
}

/* Returns the name of the method, or NULL. */
static const char *find_sounds(sn_context *cx, sn_listener *listener, sn_hearing *all)
{
    SN_SCRATCH(scratch, cx);
    const sn_transcript *text = listener->text;
    if (text && text->cues.count > 0) {
        return sn_sounds_from_cues(cx, &text->cues, &all->sounds) ? "cues" : NULL;
    }
    if (text && text->sound_count > 0) {
        all->sounds.items = SN_COPY(cx, sn_phone_span, text->sounds, text->sound_count);
        all->sounds.count = text->sound_count;
        all->words = (sn_passage_list){.items = text->passages, .count = text->passage_count};
        return all->sounds.items ? "phones" : NULL;
    }
    const bool phonetic = listener->options->phonetic;
    if (!listener->voice && !(text && text->timed)) {
        sn_fail(cx, text ? text->file : NULL, NULL,
                "this is text without times; give the recording as the input, and this with -d");
        return NULL;
    }
    if (!listener->voice || (phonetic && text && text->timed)) {
        return read_words(&scratch, listener) && follow_transcript(cx, listener, all) ? "timed"
                                                                                      : NULL;
    }
    if (phonetic && text) {
        sn_warn(cx, text->file, NULL,
                "the phonetic recogniser does not use a text; leave out -r phonetic to align it");
    }
    if ((!phonetic && !read_words(&scratch, listener)) ||
        !listen_to_voice(cx, &scratch, listener, all)) {
        return NULL;
    }
    if (listener->words.count > 0) {
        return "aligned";
    }
    return phonetic || listener->lexicon->language ? "phonetic" : "recognised";
}

static void warn_of(sn_context *cx, const sn_speech *speech, const sn_listener *listener)
{
    const sn_transcript *text = listener->text;
    if (speech->sound_count == 0) {
        sn_warn(cx, listener->voice ? listener->voice->file : text->file, NULL,
                "no speech was found, only silence or noise, so the mouth stays closed; check that "
                "this is the right file");
    }
    for (int i = 0; i < speech->mismatch_count && i < MOST_WARNINGS; i++) {
        const sn_mismatch *mismatch = &speech->mismatches[i];
        sn_warn(cx, text->file, NULL,
                "text and audio disagree at %.2f-%.2f s: written \"%.60s\", heard \"%.60s\"; "
                "recognition is used there, so correct the text or give --trust-text",
                mismatch->start, mismatch->end, mismatch->written, mismatch->heard);
    }
    if (speech->mismatch_count > MOST_WARNINGS) {
        sn_warn(cx, text->file, NULL, "they disagree in %d more places; --report lists them",
                speech->mismatch_count - MOST_WARNINGS);
    }
}

sn_speech *sn_speech_find(sn_context *cx, const sn_voice *voice, const sn_transcript *text,
                          const sn_listen_options *options)
{
    sn_listener listener = {.voice = voice, .text = text, .options = options};
    sn_hearing all = {0};
    sn_speech *speech = SN_NEW(cx, sn_speech, 1);
    sn_source *sources = SN_NEW(cx, sn_source, 2);
    const char *method = speech && sources ? find_sounds(cx, &listener, &all) : NULL;
    if (!method || (voice && !sn_voice_weigh(cx, voice, all.sounds.items, all.sounds.count))) {
        return NULL;
    }
    const double last_end = all.sounds.count > 0 ? all.sounds.items[all.sounds.count - 1].end : 0;
    *speech = (sn_speech){
        .method = method,
        .duration =
            voice ? (double)voice->sample_count / SN_VOICE_RATE : sn_max(text->duration, last_end),
        .sound_count = all.sounds.count,
        .sounds = all.sounds.items,
        .word_count = all.words.count,
        .words = all.words.items,
        .mismatch_count = all.mismatches.count,
        .mismatches = all.mismatches.items,
        .cues = text ? text->cues : (sn_mouth_cues){0},
        .sources.items = sources,
    };
    if (voice && voice->source.path) {
        sources[speech->sources.count++] = voice->source;
    }
    if (text && text->source.path) {
        sources[speech->sources.count++] = text->source;
    }
    warn_of(cx, speech, &listener);
    return speech;
}
