#include "animate/speech/lexicon.h"

#include <string.h>

#include "animate/speech/numbers.h"
#include "base/text.h"

enum {
    LONGEST_ACRONYM = 5,
    SHORTEST_STEM = 3,
    SHORTEST_COMPOUND_PIECE = 4
};

static const char LETTERS[] = "abcdefghijklmnopqrstuvwxyz'";

static const char *const SUFFIXES[][2] = {
    {"'s", "Z"},        {"s", "Z"},   {"es", "IH Z"},   {"ed", "D"},           {"ing", "IH NG"},
    {"in'", "IH N"},    {"er", "ER"}, {"ers", "ER Z"},  {"ly", "L IY"},        {"ness", "N AH S"},
    {"less", "L AH S"}, {"y", "IY"},  {"ish", "IH SH"}, {"able", "AH B AH L"}, {"'ll", "AH L"},
    {"'d", "D"},        {"'", ""}};

static size_t hash_word(const char *word, size_t length)
{
    size_t hash = 5381;
    for (size_t i = 0; i < length; i++) {
        hash = hash * 131 + (uint8_t)word[i];
    }
    /* Words that differ in their last letter would otherwise crowd neighbouring slots. */
    return (size_t)(((uint64_t)hash * 0x9e3779b97f4a7c15U) >> 32);
}

static size_t head_length(const char *line)
{
    size_t length = 0;
    while (line[length] && line[length] != '(' && !sn_is_space(line[length])) {
        length++;
    }
    return length;
}

static const char *line_after(const char *line)
{
    const char *end = strchrnul(line, '\n');
    return *end ? end + 1 : end;
}

static bool index_dictionary(sn_context *cx, sn_lexicon *lexicon, const char *dictionary)
{
    size_t lines = 0;
    for (const char *line = dictionary; *line; line = line_after(line)) {
        lines++;
    }
    size_t size = 2;
    while (size < lines + lines / 2 + 1) {
        size *= 2;
    }
    lexicon->slots = SN_NEW(cx, const char *, size);
    lexicon->slot_mask = size - 1;
    for (const char *line = dictionary; lexicon->slots && *line; line = line_after(line)) {
        size_t slot = hash_word(line, head_length(line));
        while (lexicon->slots[slot & lexicon->slot_mask]) {
            slot++;
        }
        lexicon->slots[slot & lexicon->slot_mask] = line;
    }
    return lexicon->slots != NULL;
}

sn_lexicon *sn_lexicon_create(sn_context *cx, const char *dictionary)
{
    sn_lexicon *lexicon = SN_NEW(cx, sn_lexicon, 1);
    if (!lexicon || !sn_spelling_load(cx, &lexicon->spelling) ||
        !index_dictionary(cx, lexicon, dictionary ? dictionary : "")) {
        return NULL;
    }
    lexicon->abbreviations = sn_table_load(cx, "speech/abbreviations.txt");
    lexicon->ipa = sn_table_load(cx, "speech/ipa.txt");
    return sn_failed(cx) ? NULL : lexicon;
}

/* Adds a reading unless it is empty or known, and empties `phones`. */
static void offer(sn_context *cx, sn_readings *readings, sn_phone_list *phones)
{
    const bool has_room = phones->count > 0 && readings->count < SN_MAX_READINGS;
    const char *reading = has_room ? sn_copy_span(cx, phones->items, (size_t)phones->count) : NULL;
    *phones = (sn_phone_list){.items = phones->items, .capacity = phones->capacity};
    for (int i = 0; reading && i < readings->count; i++) {
        reading = strcmp(reading, readings->items[i]) == 0 ? NULL : reading;
    }
    if (reading) {
        readings->items[readings->count++] = reading;
    }
}

/* The phones of a word's nth entry, as text; or NULL. */
static const char *entry_of(const sn_lexicon *lexicon, const char *word, size_t length, int n)
{
    for (size_t slot = hash_word(word, length); length > 0; slot++) {
        const char *line = lexicon->slots[slot & lexicon->slot_mask];
        if (!line) {
            break;
        }
        if (strncmp(line, word, length) == 0 && head_length(line) == length && n-- == 0) {
            return line + strcspn(line, " \t\n");
        }
    }
    return NULL;
}

static void offer_entries(sn_context *cx, const sn_lexicon *lexicon, const char *word,
                          sn_readings *readings)
{
    SN_SCRATCH(scratch, cx);
    sn_phone_list phones = {0};
    const char *entry = NULL;
    for (int n = 0; (entry = entry_of(lexicon, word, strlen(word), n)); n++) {
        sn_phones_add_named(&scratch, &phones, entry);
        offer(cx, readings, &phones);
    }
}

sn_readings sn_lexicon_look_up(sn_context *cx, const sn_lexicon *lexicon, const char *word)
{
    sn_readings readings = {0};
    offer_entries(cx, lexicon, word, &readings);
    return readings;
}

/* What follows reads one token, into `phones`. */
typedef struct reciter {
    sn_context *cx;
    const sn_lexicon *lexicon;
    sn_phone_list phones;
} reciter;

static bool recite_entries(reciter *self, const char *first, const char *second)
{
    return first && second && sn_phones_add_named(self->cx, &self->phones, first) &&
           sn_phones_add_named(self->cx, &self->phones, second);
}

/* As a known word with an ending, or as two known words. */
static bool recite_derived(reciter *self, const char *word)
{
    const sn_lexicon *lexicon = self->lexicon;
    const size_t length = strlen(word);
    for (int i = 0; i < SN_COUNT(SUFFIXES); i++) {
        const size_t stem = length - strlen(SUFFIXES[i][0]);
        if (stem < SHORTEST_STEM || stem > length || strcmp(word + stem, SUFFIXES[i][0]) != 0) {
            continue;
        }
        const sn_phrase with_e = sn_phrase_of("%.*se", (int)stem, word);
        const char *entry = entry_of(lexicon, word, stem, 0);
        entry = entry ? entry : entry_of(lexicon, with_e.text, strlen(with_e.text), 0);
        if (recite_entries(self, entry, SUFFIXES[i][1])) {
            return true;
        }
    }
    for (size_t cut = SHORTEST_COMPOUND_PIECE; cut + SHORTEST_COMPOUND_PIECE <= length; cut++) {
        if (recite_entries(self, entry_of(lexicon, word, cut, 0),
                           entry_of(lexicon, word + cut, length - cut, 0))) {
            return true;
        }
    }
    return false;
}

static bool recite_phonemised(reciter *self, const char *language, const char *word)
{
    const sn_lexicon *lexicon = self->lexicon;
    const int before = self->phones.count;
    const char *ipa = lexicon->phonemiser ? lexicon->phonemiser(self->cx, language, word) : NULL;
    return ipa && sn_phones_add_ipa(self->cx, &self->phones, &lexicon->ipa, ipa) &&
           self->phones.count > before;
}

static void recite_letters(reciter *self, const char *word)
{
    for (; *word; word++) {
        const char letter[] = {*word, '.'};
        recite_entries(self, entry_of(self->lexicon, letter, sizeof letter, 0), "");
    }
}

static void recite_word(reciter *self, const char *word)
{
    if (recite_entries(self, entry_of(self->lexicon, word, strlen(word), 0), "") ||
        recite_derived(self, word)) {
        return;
    }
    if (!strpbrk(word, "aeiouy") && strlen(word) <= LONGEST_ACRONYM) {
        recite_letters(self, word);
    } else if (!recite_phonemised(self, "en-us", word)) {
        sn_sound_out(self->cx, &self->lexicon->spelling, word, true, &self->phones);
    }
}

/* The first reading of the abbreviation or sign that is these bytes, or NULL. */
static const char *expansion_of(const sn_lexicon *lexicon, const char *text, size_t length)
{
    for (int i = 0; i < lexicon->abbreviations.count; i++) {
        const sn_table_row *row = &lexicon->abbreviations.items[i];
        if (strlen(row->name) == length && strncmp(row->name, text, length) == 0) {
            return row->rest;
        }
    }
    return NULL;
}

/* Words and signs with no figures among them. */
static void recite_phrase(reciter *self, const char *text, bool expands)
{
    while (text && *text && !sn_failed(self->cx)) {
        const size_t letters = strspn(text, LETTERS);
        const char *next = text + letters;
        if (letters == 0) {
            sn_next_code_point(&next);
        }
        const char *expansion =
            expands ? expansion_of(self->lexicon, text, (size_t)(next - text)) : NULL;
        const bool is_initial = letters == 1 && (text[1] == '.' || expands);
        const char *word = sn_copy_span(self->cx, text, letters);
        if (expansion) {
            recite_phrase(self, expansion, false);
        } else if (word && is_initial) {
            recite_letters(self, word);
        } else if (word && letters > 0) {
            recite_word(self, word);
        } else if (expands && *text == '.' && strspn(next, LETTERS) > 1) {
            recite_word(self, "dot");
        }
        text = next;
    }
}

static bool is_acronym(const char *token)
{
    const size_t length = strlen(token);
    return length >= 2 && length <= LONGEST_ACRONYM &&
           strspn(token, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") == length;
}

static void read_english(sn_context *cx, reciter *self, const char *token, const char *latin,
                         sn_readings *readings)
{
    const sn_lexicon *lexicon = self->lexicon;
    for (int i = 0; i < lexicon->abbreviations.count; i++) {
        if (strcmp(lexicon->abbreviations.items[i].name, latin) == 0) {
            recite_phrase(self, lexicon->abbreviations.items[i].rest, false);
            offer(cx, readings, &self->phones);
        }
    }
    offer_entries(cx, lexicon, latin, readings);
    if (is_acronym(token)) {
        recite_letters(self, latin);
        offer(cx, readings, &self->phones);
    }
    const bool is_word = latin[strspn(latin, LETTERS)] == '\0';
    if (is_word && (readings->count == 0 || is_acronym(token))) {
        recite_word(self, latin);
        offer(cx, readings, &self->phones);
    }
    const int styles = strpbrk(latin, "0123456789") ? SN_NUMBER_STYLE_COUNT : 1;
    for (int style = 0; !is_word && style < styles; style++) {
        recite_phrase(self, sn_say_numbers(self->cx, latin, (sn_number_style)style), true);
        offer(cx, readings, &self->phones);
    }
}

static void read_foreign(reciter *self, const char *token, const char *latin)
{
    const sn_lexicon *lexicon = self->lexicon;
    if (lexicon->language[0] && recite_phonemised(self, lexicon->language, token)) {
        return;
    }
    sn_sound_out(self->cx, &lexicon->spelling, latin, false, &self->phones);
    for (const char *at = latin; *at; at++) {
        if (sn_is_digit(*at)) {
            sn_sound_out(self->cx, &lexicon->spelling, *at % 2 ? "tena" : "so", false,
                         &self->phones);
        }
    }
}

sn_readings sn_lexicon_read(sn_context *cx, const sn_lexicon *lexicon, const char *token)
{
    SN_SCRATCH(scratch, cx);
    reciter self = {.cx = &scratch, .lexicon = lexicon};
    sn_readings readings = {0};
    const char *latin = sn_spell_in_latin(&scratch, &lexicon->spelling, token);
    if (latin && lexicon->language) {
        read_foreign(&self, token, latin);
        offer(cx, &readings, &self.phones);
    } else if (latin) {
        read_english(cx, &self, token, latin, &readings);
    }
    return readings;
}
