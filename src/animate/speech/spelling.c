#include "animate/speech/spelling.h"

#include <string.h>

#include "base/text.h"

enum {
    FIRST_HANGUL = 0xAC00,
    HANGUL_VOWELS = 21,
    HANGUL_ENDINGS = 28,
    HANGUL_COUNT = 19 * HANGUL_VOWELS * HANGUL_ENDINGS
};

typedef SN_LIST(char) letter_list;

bool sn_spelling_load(sn_context *cx, sn_spelling *spelling)
{
    spelling->letters = sn_table_load(cx, "speech/letters.txt");
    spelling->rules = sn_table_load(cx, "speech/spelling.txt");
    return !sn_failed(cx);
}

uint32_t sn_next_code_point(const char **cursor)
{
    const uint8_t *bytes = (const uint8_t *)*cursor;
    const int length = sn_utf8_length(bytes, strnlen(*cursor, 4));
    *cursor += length > 0 ? length : 1;
    if (length <= 1) {
        return length == 1 ? bytes[0] : 0xFFFD;
    }
    uint32_t code = bytes[0] & (0x7FU >> length);
    for (int i = 1; i < length; i++) {
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    return code;
}

bool sn_is_letter(uint32_t code)
{
    static const uint32_t RANGES[][2] = {
        {'a', 'z'},     {'A', 'Z'},      {0xC0, 0xD6},     {0xD8, 0xF6},     {0xF8, 0x60B},
        {0x620, 0x963}, {0x966, 0x1FFF}, {0x3041, 0x30FA}, {0x30FC, 0xD7FF}, {0x20000, 0x2FFFF}};
    for (int i = 0; i < SN_COUNT(RANGES); i++) {
        if (code >= RANGES[i][0] && code <= RANGES[i][1]) {
            return true;
        }
    }
    return false;
}

static sn_phrase spell_hangul(uint32_t syllable)
{
    static const char *const STARTS[] = {"g", "k", "n",  "d",  "t",  "r", "m", "b", "p", "s",
                                         "s", "",  "ch", "ch", "ch", "k", "t", "p", "h"};
    static const char *const VOWELS[] = {"a",  "e",  "ya", "ye", "o",  "e",  "yo",
                                         "ye", "o",  "wa", "we", "we", "yo", "u",
                                         "wo", "we", "wi", "yu", "i",  "i",  "i"};
    static const char ENDINGS[] = " kkknnntlkmlllplmppttnttktpt";
    return sn_phrase_of("%s%s%.*s", STARTS[syllable / HANGUL_ENDINGS / HANGUL_VOWELS],
                        VOWELS[syllable / HANGUL_ENDINGS % HANGUL_VOWELS],
                        syllable % HANGUL_ENDINGS > 0, &ENDINGS[syllable % HANGUL_ENDINGS]);
}

static sn_phrase spell_letter(const sn_spelling *spelling, const char *letter, uint32_t code)
{
    /* Varied, so that a script without a table does not look like one sound over and over. */
    static const char *const SYLLABLES[] = {"da", "ne", "si", "lo", "ka", "tu", "ha"};
    for (int i = 0; i < spelling->letters.count; i++) {
        const sn_table_row *row = &spelling->letters.items[i];
        if (strstr(row->rest, letter)) {
            return sn_phrase_of("%s", strcmp(row->name, "-") == 0 ? "" : row->name);
        }
    }
    if (code >= FIRST_HANGUL && code < FIRST_HANGUL + HANGUL_COUNT) {
        return spell_hangul(code - FIRST_HANGUL);
    }
    const bool is_accent = code >= 0x300 && code < 0x370;
    if (is_accent || !sn_is_letter(code)) {
        return sn_phrase_of("%s", is_accent ? "" : letter);
    }
    return sn_phrase_of("%s", SYLLABLES[code % (uint32_t)SN_COUNT(SYLLABLES)]);
}

char *sn_spell_in_latin(sn_context *cx, const sn_spelling *spelling, const char *text)
{
    letter_list latin = {0};
    while (*text) {
        const char *start = text;
        const uint32_t code = sn_next_code_point(&text);
        if (code < 0x80) {
            (void)SN_PUSH(cx, &latin, sn_lower(*start));
            continue;
        }
        const sn_phrase letter = sn_phrase_of("%.*s", (int)(text - start), start);
        const sn_phrase spelt = spell_letter(spelling, letter.text, code);
        for (const char *at = spelt.text; *at; at++) {
            (void)SN_PUSH(cx, &latin, *at);
        }
    }
    return SN_PUSH(cx, &latin, '\0') && !sn_failed(cx) ? latin.items : NULL;
}

static bool fits_sign(char sign, char letter)
{
    const bool is_vowel = letter && strchr("aeiouy", letter);
    switch (sign) {
    case 'C':
        return letter && !is_vowel;
    case 'V':
        return is_vowel;
    case 'E':
        return letter && strchr("eiy", letter);
    default:
        return letter == sign;
    }
}

/* How many letters at `at` the pattern uses up; 0 if it does not fit. */
static int match_rule(const char *pattern, const char *word, const char *at)
{
    int used = 0;
    bool looking_ahead = false;
    for (; *pattern != ' ' && *pattern; pattern++) {
        if (*pattern == '/') {
            looking_ahead = true;
        } else if (*pattern == '^' || *pattern == '$') {
            if (*pattern == '^' ? at != word : *at != '\0') {
                return 0;
            }
        } else if (fits_sign(*pattern, *at++)) {
            used += !looking_ahead;
        } else {
            return 0;
        }
    }
    return used;
}

/* Adds the sounds of the first rule that fits, and returns how many letters it used. */
static int apply_rule(sn_context *cx, const sn_spelling *spelling, const char *word, const char *at,
                      bool english, sn_phone_list *phones)
{
    for (int i = 0; i < spelling->rules.count; i++) {
        const sn_table_row *rule = &spelling->rules.items[i];
        const int used = english || rule->name[0] == '*' ? match_rule(rule->rest, word, at) : 0;
        if (used > 0) {
            sn_phones_add_named(cx, phones, rule->rest + strcspn(rule->rest, " "));
            return used;
        }
    }
    return 1;
}

bool sn_sound_out(sn_context *cx, const sn_spelling *spelling, const char *word, bool english,
                  sn_phone_list *phones)
{
    const int first = phones->count;
    for (const char *at = word; *at && !sn_failed(cx);) {
        const int before = phones->count;
        at += apply_rule(cx, spelling, word, at, english, phones);
        if (before == first || phones->count != before + 1) {
            continue;
        }
        char *previous = &phones->items[before - 1];
        const char added = previous[1];
        if (added == *previous) {
            phones->count--;
        } else if (!english && sn_phone_is_vowel((sn_phone)added) &&
                   sn_phone_is_vowel((sn_phone)*previous)) {
            /* In a group of vowels, i and u glide into the next, and any other is the syllable. */
            const bool glides = *previous == SN_PHONE_IY || *previous == SN_PHONE_UW;
            phones->count -= !glides;
            if (glides) {
                *previous = *previous == SN_PHONE_IY ? SN_PHONE_Y : SN_PHONE_W;
            }
        }
    }
    return !sn_failed(cx);
}
