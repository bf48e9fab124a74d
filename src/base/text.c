#include "base/text.h"

#include <stdio.h>
#include <string.h>

#include "base/c_locale.h"
#include "base/memory.h"

sn_phrase sn_phrase_of(const char *format, ...)
{
    SN_IN_C_LOCALE();
    sn_phrase phrase;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(phrase.text, sizeof phrase.text, format, arguments);
    va_end(arguments);
    return phrase;
}

char *sn_format(sn_context *cx, const char *format, ...)
{
    SN_IN_C_LOCALE();
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = SN_NEW(cx, char, size);
    if (text) {
        va_start(arguments, format);
        vsnprintf(text, size, format, arguments);
        va_end(arguments);
    }
    return text;
}

char *sn_copy_span(sn_context *cx, const char *text, size_t length)
{
    char *copy = SN_NEW(cx, char, length + 1);
    if (copy) {
        memcpy(copy, text, length);
    }
    return copy;
}

char *sn_copy_text(sn_context *cx, const char *text)
{
    return text ? sn_copy_span(cx, text, strlen(text)) : NULL;
}

const char *sn_skip_spaces(const char *text)
{
    while (sn_is_space(*text)) {
        text++;
    }
    return text;
}

bool sn_starts_with_word(const char *text, const char *prefix)
{
    for (; *prefix; text++, prefix++) {
        if (sn_lower(*text) != sn_lower(*prefix)) {
            return false;
        }
    }
    return true;
}

bool sn_same_word(const char *a, const char *b)
{
    return sn_starts_with_word(a, b) && a[strlen(b)] == '\0';
}

int sn_word_index(const char *words, const char *word)
{
    const size_t wanted = strlen(word);
    for (int index = 0; *words; index++) {
        const size_t length = strcspn(words, " ");
        if (length == wanted && sn_starts_with_word(words, word)) {
            return index;
        }
        words += length + (words[length] == ' ');
    }
    return -1;
}

/* Levenshtein distance between the first letters of two names, ignoring case. */
static int edit_distance(const char *a, const char *b)
{
    enum {
        COMPARED = 64
    };
    const int b_length = (int)strnlen(b, COMPARED);
    int row[COMPARED + 1];
    for (int j = 0; j <= b_length; j++) {
        row[j] = j;
    }
    for (int i = 0; i < COMPARED && a[i]; i++) {
        int diagonal = row[0];
        row[0] = i + 1;
        for (int j = 1; j <= b_length; j++) {
            const int replaced = diagonal + (sn_lower(a[i]) != sn_lower(b[j - 1]));
            const int skipped = (row[j] < row[j - 1] ? row[j] : row[j - 1]) + 1;
            diagonal = row[j];
            row[j] = replaced < skipped ? replaced : skipped;
        }
    }
    return row[b_length];
}

void sn_suggest(sn_suggestion *suggestion, const char *candidate)
{
    const int distance = edit_distance(suggestion->wanted, candidate);
    if (!suggestion->best.text[0] || distance < suggestion->distance) {
        suggestion->best = sn_phrase_of("%s", candidate);
        suggestion->distance = distance;
    }
}

sn_phrase sn_suggestion_hint(const sn_suggestion *suggestion)
{
    if (!suggestion->best.text[0]) {
        return sn_phrase_of("there are none, so add it or remove the reference");
    }
    return sn_phrase_of("did you mean \"%s\"?", suggestion->best.text);
}

sn_phrase sn_word_hint(const char *words, const char *wanted)
{
    sn_suggestion suggestion = {.wanted = wanted};
    while (*words) {
        const size_t length = strcspn(words, " ");
        sn_suggest(&suggestion, sn_phrase_of("%.*s", (int)length, words).text);
        words += length + (words[length] == ' ');
    }
    return sn_suggestion_hint(&suggestion);
}

static const char *name_at(const void *items, int index, size_t size)
{
    const char *name = NULL;
    memcpy(&name, (const char *)items + (size_t)index * size, sizeof name);
    return name ? name : "";
}

int sn_find_name(const void *items, int count, size_t size, const char *name)
{
    for (int i = 0; i < count; i++) {
        if (strcmp(name_at(items, i, size), name) == 0) {
            return i;
        }
    }
    return -1;
}

sn_phrase sn_name_hint(const void *items, int count, size_t size, const char *name)
{
    sn_suggestion suggestion = {.wanted = name};
    for (int i = 0; i < count; i++) {
        sn_suggest(&suggestion, name_at(items, i, size));
    }
    return sn_suggestion_hint(&suggestion);
}
