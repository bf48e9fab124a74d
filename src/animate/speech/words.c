#include "animate/speech/words.h"

#include <string.h>

#include "base/text.h"

enum {
    LONGEST_TOKEN = 96, /* bytes; scripts without spaces are cut into pieces this long */
    LEAST_WORDS_TO_JUDGE = 5
};

static bool is_among(uint32_t code, const char *signs)
{
    while (*signs) {
        if (sn_next_code_point(&signs) == code) {
            return true;
        }
    }
    return false;
}

static bool is_figure(uint32_t code)
{
    return code >= '0' && code <= '9';
}

static bool is_spoken(uint32_t code)
{
    return sn_is_letter(code) || is_figure(code) || is_among(code, "&%+=@°$£€¥");
}

static bool is_clause_mark(uint32_t code)
{
    return is_among(code, ".,;:!?…—–、。，！？；：،؟।");
}

/* Whether a sign belongs inside a token when more of the token follows it. */
static bool joins(uint32_t before, uint32_t sign, uint32_t after)
{
    const bool in_figure = is_figure(before) && is_figure(after);
    return is_spoken(after) &&
           (is_among(sign, ".'’ʼ´") || (in_figure && (sign == ',' || sign == ':')));
}

/* The end of the token that starts at `text`. */
static const char *token_end(const char *text)
{
    const char *end = text;
    uint32_t before = sn_next_code_point(&end);
    while (*end && end - text < LONGEST_TOKEN) {
        const char *next = end;
        const uint32_t code = sn_next_code_point(&next);
        const char *beyond = next;
        if (!is_spoken(code) && !(*next && joins(before, code, sn_next_code_point(&beyond)))) {
            break;
        }
        before = code;
        end = next;
    }
    return end;
}

static bool add_word(sn_context *cx, const sn_lexicon *lexicon, const char *token, int passage,
                     sn_word_list *words)
{
    SN_SCRATCH(scratch, cx);
    const char *key = token ? sn_spell_in_latin(&scratch, &lexicon->spelling, token) : NULL;
    if (!key) {
        return false;
    }
    const sn_word word = {.text = token,
                          .key = !*key || strcmp(key, token) == 0 ? token : sn_copy_text(cx, key),
                          .readings = sn_lexicon_read(cx, lexicon, token),
                          .passage = passage};
    return !sn_failed(cx) && (word.readings.count == 0 || SN_PUSH(cx, words, word));
}

static bool split_passage(sn_context *cx, const sn_lexicon *lexicon, const char *text, int passage,
                          sn_word_list *words)
{
    for (const char *at = text; *at && words->count <= SN_MAX_WORDS;) {
        const char *next = at;
        const uint32_t code = sn_next_code_point(&next);
        const bool is_minus = code == '-' && sn_is_digit(*next) && (at == text || at[-1] == ' ');
        if (is_spoken(code) || is_minus) {
            next = token_end(at);
            if (!add_word(cx, lexicon, sn_copy_span(cx, at, (size_t)(next - at)), passage, words)) {
                return false;
            }
        } else if (code == '[' && next[strcspn(next, "[]")] == ']') {
            next = strchr(next, ']');
        } else if (is_clause_mark(code) && words->count > 0) {
            words->items[words->count - 1].ends_clause = true;
        }
        at = next;
    }
    return true;
}

/* Those between spaces, which is quick and at most as many as are split off. */
static int64_t count_spaced_words(const sn_transcript *text)
{
    int64_t count = 0;
    for (int i = 0; i < text->passage_count; i++) {
        bool is_counted = false;
        for (const char *at = text->passages[i].text; *at;) {
            const uint32_t code = sn_next_code_point(&at);
            count += !is_counted && is_spoken(code);
            is_counted = code != ' ' && (is_counted || is_spoken(code));
        }
    }
    return count;
}

static bool check_count(sn_context *cx, const sn_transcript *text, int64_t count)
{
    return count <= SN_MAX_WORDS ||
           sn_fail(cx, text->file, NULL, "more than the limit of %d words; split the recording",
                   SN_MAX_WORDS);
}

bool sn_words_split(sn_context *cx, const sn_lexicon *lexicon, const sn_transcript *text,
                    sn_word_list *words)
{
    *words = (sn_word_list){0};
    if (!check_count(cx, text, count_spaced_words(text))) {
        return false;
    }
    for (int i = 0; i < text->passage_count; i++) {
        if (!split_passage(cx, lexicon, text->passages[i].text, i, words)) {
            return false;
        }
    }
    return check_count(cx, text, words->count);
}

bool sn_words_seem_foreign(sn_context *cx, const sn_lexicon *lexicon, const sn_word_list *words)
{
    int judged = 0;
    int known = 0;
    int in_other_script = 0;
    for (int i = 0; i < words->count; i++) {
        SN_SCRATCH(scratch, cx);
        const sn_word *word = &words->items[i];
        const char *at = word->text;
        const uint32_t first = sn_next_code_point(&at);
        if (sn_is_letter(first)) {
            judged++;
            in_other_script += first >= 0x370;
            known += sn_lexicon_look_up(&scratch, lexicon, word->key).count > 0;
        }
    }
    return 2 * in_other_script > judged || (judged >= LEAST_WORDS_TO_JUDGE && 2 * known < judged);
}

const char *sn_words_join(sn_context *cx, const sn_word *words, int count)
{
    size_t size = 1;
    for (int i = 0; i < count; i++) {
        size += strlen(words[i].text) + 1;
    }
    char *text = SN_NEW(cx, char, size);
    char *end = text;
    for (int i = 0; text && i < count; i++) {
        end = stpcpy(stpcpy(end, i > 0 ? " " : ""), words[i].text);
    }
    return text;
}
