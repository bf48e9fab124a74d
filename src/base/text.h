/* Strings: formatting, encodings and names. Nothing here depends on the locale. */
#ifndef SN_BASE_TEXT_H
#define SN_BASE_TEXT_H

#include <stdint.h>

#include "base/error.h"

typedef struct sn_bytes {
    uint8_t *data;
    size_t size;
} sn_bytes;

/* A short text returned by value, for places and hints in messages. Longer text is cut. */
typedef struct sn_phrase {
    char text[320];
} sn_phrase;

sn_phrase sn_phrase_of(const char *format, ...) SN_PRINTF(1, 2);

char *sn_format(sn_context *cx, const char *format, ...) SN_PRINTF(2, 3);
/* NULL gives NULL, so a failure to make the text needs no check of its own. */
char *sn_copy_text(sn_context *cx, const char *text);
char *sn_copy_span(sn_context *cx, const char *text, size_t length);

static inline bool sn_is_space(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline bool sn_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline char sn_lower(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

const char *sn_skip_spaces(const char *text);

/* Equal but for the case of ASCII letters. */
bool sn_same_word(const char *a, const char *b);
bool sn_starts_with_word(const char *text, const char *prefix);

/* The index of `word` in a list separated by single spaces, ignoring case; or -1. */
int sn_word_index(const char *words, const char *word);

/* The length of the valid UTF-8 character at `text`, or 0. */
int sn_utf8_length(const uint8_t *text, size_t available);

/* Whether a file that starts with these bytes is UTF-16 text. */
bool sn_looks_like_utf16(const uint8_t *data, size_t size);

/* A text file as terminated UTF-8, from UTF-8 or UTF-16 with or without a byte-order mark. */
char *sn_decode_text(sn_context *cx, sn_bytes bytes, const char *file);

/* As sn_decode_text(), but prose saved as Windows-1252 or Latin-1 is read too, with a warning. */
char *sn_decode_prose(sn_context *cx, sn_bytes bytes, const char *file);

/* Finds the known name nearest to one that is not known. Start it as {.wanted = name}. */
typedef struct sn_suggestion {
    const char *wanted;
    sn_phrase best;
    int distance;
} sn_suggestion;

void sn_suggest(sn_suggestion *suggestion, const char *candidate);

/* `did you mean "..."?`, or advice to remove the name when there was no candidate. */
sn_phrase sn_suggestion_hint(const sn_suggestion *suggestion);

/* The hint for a list of words separated by single spaces. */
sn_phrase sn_word_hint(const char *words, const char *wanted);

/* Lookups in an array of structs whose first member is `const char *name`. */
int sn_find_name(const void *items, int count, size_t size, const char *name);
sn_phrase sn_name_hint(const void *items, int count, size_t size, const char *name);
#define SN_FIND(items, count, name) sn_find_name(items, count, sizeof(*(items)), name)
#define SN_HINT(items, count, name) sn_name_hint(items, count, sizeof(*(items)), name)

#endif
