#include "fuzz/mutate.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

static const char *const NUMBERS[] = {"0",          "-0",
                                      "1",          "-1",
                                      "2",          "3",
                                      "0.5",        "-0.5",
                                      "7",          "16",
                                      "90",         "180",
                                      "360",        "1000",
                                      "4097",       "65536",
                                      "0.001",      "1e-6",
                                      "1e-9",       "1e-30",
                                      "1e-300",     "5e-324",
                                      "1000000",    "999999999",
                                      "-1e9",       "1e18",
                                      "1e38",       "-1e300",
                                      "1.7e308",    "1e999",
                                      "2147483647", "-2147483648",
                                      "0.999",      "1.0001",
                                      "-1000",      "1e-160",
                                      "4294967296", "99999999999999999999"};

static const char *const VALUES[] = {
    "null", "true",    "false",    "\"\"",
    "[]",   "{}",      "[[]]",     "[0,0]",
    "[{}]", "[1e9,0]", "\"root\"", "{\"keys\":[{\"t\":0,\"v\":0},{\"t\":1,\"v\":1e9}]}"};

typedef struct span {
    size_t start, end;
} span;

/* Where a piece of one kind that starts `at` ends; or 0 if none starts there. */
typedef size_t piece_end(sn_bytes text, size_t at);

static size_t below(unsigned *seed, size_t limit)
{
    return (size_t)rand_r(seed) % limit;
}

static bool is_among(uint8_t letter, const char *letters)
{
    return letter != 0 && strchr(letters, letter);
}

/* The last letter before `at` that is not a space, or 0. */
static uint8_t letter_before(sn_bytes text, size_t at)
{
    while (at > 0 && isspace(text.data[at - 1])) {
        at--;
    }
    return at > 0 ? text.data[at - 1] : 0;
}

static size_t run_end(sn_bytes text, size_t at, const char *letters)
{
    size_t end = at;
    while (end < text.size && is_among(text.data[end], letters)) {
        end++;
    }
    return end > at && (at == 0 || !is_among(text.data[at - 1], letters)) ? end : 0;
}

/* Just past the next `letter` after `at`, or 0. */
static size_t past(sn_bytes text, size_t at, int letter)
{
    const uint8_t *found = memchr(text.data + at + 1, letter, text.size - at - 1);
    return found ? (size_t)(found - text.data) + 1 : 0;
}

static size_t number_end(sn_bytes text, size_t at)
{
    return run_end(text, at, "-.0123456789");
}

static size_t word_end(sn_bytes text, size_t at)
{
    return run_end(text, at, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_");
}

static size_t line_end(sn_bytes text, size_t at)
{
    return at == 0 || text.data[at - 1] == '\n' ? past(text, at, '\n') : 0;
}

/* A JSON value that follows a colon or stands in a list. */
static size_t value_end(sn_bytes text, size_t at)
{
    if (isspace(text.data[at]) || !is_among(letter_before(text, at), ":[,")) {
        return 0;
    }
    int depth = 0;
    for (size_t i = at; i < text.size; i++) {
        if (depth == 0 && is_among(text.data[i], ",]}:")) {
            return i > at && text.data[i] != ':' ? i : 0;
        }
        depth += is_among(text.data[i], "[{") - is_among(text.data[i], "]}");
    }
    return 0;
}

/* A JSON object or list in a list, with the comma after it. */
static size_t item_end(sn_bytes text, size_t at)
{
    const bool starts = is_among(text.data[at], "[{") && letter_before(text, at) != ':';
    const size_t end = starts ? value_end(text, at) : 0;
    return end > 0 && text.data[end] == ',' ? end + 1 : 0;
}

/* A member of a JSON object, with the comma after it. */
static size_t member_end(sn_bytes text, size_t at)
{
    size_t value =
        text.data[at] == '"' && is_among(letter_before(text, at), "{,") ? past(text, at, '"') : 0;
    if (value == 0 || value == text.size || text.data[value] != ':') {
        return 0;
    }
    do {
        value++;
    } while (value < text.size && isspace(text.data[value]));
    const size_t end = value < text.size ? value_end(text, value) : 0;
    return end > 0 && text.data[end] == ',' ? end + 1 : 0;
}

/* An XML attribute, with the space before it. */
static size_t attribute_end(sn_bytes text, size_t at)
{
    size_t sign = at + 1;
    while (text.data[at] == ' ' && sign < text.size &&
           (isalnum(text.data[sign]) || is_among(text.data[sign], "-:"))) {
        sign++;
    }
    const bool starts = sign > at + 1 && sign + 1 < text.size && text.data[sign] == '=';
    return starts ? past(text, sign + 1, '"') : 0;
}

/* An XML element with no content. */
static size_t element_end(sn_bytes text, size_t at)
{
    const size_t end = text.data[at] == '<' ? past(text, at, '>') : 0;
    return end > 0 && text.data[end - 2] == '/' ? end : 0;
}

/* Those before `word_end` can be dropped or added without harm to the syntax. */
static piece_end *const KINDS[] = {line_end,    item_end, member_end, attribute_end,
                                   element_end, word_end, value_end,  number_end};
enum {
    LOOSE_KIND_COUNT = 5
};

/* The first piece from a random place on, going round; empty if there is none. */
static span find_piece(sn_bytes text, piece_end *end_of, unsigned *seed)
{
    const size_t first = text.size > 0 ? below(seed, text.size) : 0;
    for (size_t i = 0; i < text.size; i++) {
        const size_t at = (first + i) % text.size;
        const size_t end = end_of(text, at);
        if (end > 0) {
            return (span){at, end};
        }
    }
    return (span){0, 0};
}

/* `piece` may lie in the text. */
static size_t replace(sn_bytes text, size_t room, span old, const void *piece, size_t size)
{
    const size_t new_size = text.size - (old.end - old.start) + size;
    uint8_t *copy = new_size <= room ? malloc(size + 1) : NULL;
    if (!copy) {
        return 0;
    }
    memcpy(copy, piece, size);
    memmove(text.data + old.start + size, text.data + old.end, text.size - old.end);
    memcpy(text.data + old.start, copy, size);
    free(copy);
    return new_size;
}

static size_t replace_piece(sn_bytes text, size_t room, piece_end *kind, const char *piece,
                            unsigned *seed)
{
    const span old = find_piece(text, kind, seed);
    return old.end > 0 ? replace(text, room, old, piece, strlen(piece)) : 0;
}

size_t graft_text(sn_bytes text, size_t room, sn_bytes donor, unsigned seed)
{
    const size_t first = below(&seed, SN_COUNT(KINDS));
    for (size_t i = 0; i < SN_COUNT(KINDS); i++) {
        const size_t kind = (first + i) % SN_COUNT(KINDS);
        span old = find_piece(text, KINDS[kind], &seed);
        const span piece = old.end > 0 ? find_piece(donor, KINDS[kind], &seed) : old;
        if (piece.end > 0) {
            old.end = kind < LOOSE_KIND_COUNT && below(&seed, 4) > 0 ? old.start : old.end;
            return replace(text, room, old, donor.data + piece.start, piece.end - piece.start);
        }
    }
    return 0;
}

size_t mutate_text(sn_bytes text, size_t room, unsigned seed)
{
    switch (below(&seed, 8)) {
    case 0:
        return replace_piece(text, room, value_end, VALUES[below(&seed, SN_COUNT(VALUES))], &seed);
    case 1:
        return replace_piece(text, room, KINDS[below(&seed, LOOSE_KIND_COUNT)], "", &seed);
    case 2:
    case 3:
        return graft_text(text, room, text, seed);
    default:
        return replace_piece(text, room, number_end, NUMBERS[below(&seed, SN_COUNT(NUMBERS))],
                             &seed);
    }
}
