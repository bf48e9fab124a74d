#include "build/recognise/names.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_WORDS = 24,
    WORD_SIZE = 32,
    SHORTEST_JOINED_WORD = 3
};

typedef struct word_list {
    int count;
    char items[MOST_WORDS][WORD_SIZE];
} word_list;

static const char DIGITS[] = "0123456789";

sn_phrase sn_nth_word(const char *words, int index)
{
    for (; index > 0; index--) {
        words += strcspn(words, " ") + 1;
    }
    return sn_phrase_of("%.*s", (int)strcspn(words, " "), words);
}

sn_phrase sn_sided_word(const char *words, int index, sn_side side)
{
    const sn_phrase word = sn_nth_word(words, index);
    if (side == SN_SIDE_NONE) {
        return word;
    }
    return sn_phrase_of("%s%c%s", sn_side_name(side), word.text[0] - 'a' + 'A', word.text + 1);
}

/* Illustrator writes "_x5F_" for "_". Returns the length of such an escape, or 0. */
static size_t read_escape(const char *text, char *decoded)
{
    if (text[0] != '_' || text[1] != 'x') {
        return 0;
    }
    const size_t digits = strspn(text + 2, "0123456789ABCDEF");
    if ((digits != 2 && digits != 4) || text[2 + digits] != '_') {
        return 0;
    }
    const long code = strtol(text + 2, NULL, 16);
    *decoded = (char)(code >= ' ' && code < 127 ? code : ' ');
    return digits + 3;
}

sn_phrase sn_name_clean(const char *name)
{
    sn_phrase clean = {{0}};
    size_t length = 0;
    while (*name && length + 1 < sizeof clean.text) {
        char next = *name;
        const size_t escape = read_escape(name, &next);
        const size_t digits = *name == '_' ? strspn(name + 1, DIGITS) : 0;
        if (digits > 0 && strcmp(name + 1 + digits, "_") == 0) {
            break;
        }
        clean.text[length++] = next;
        name += escape > 0 ? escape : 1;
    }
    return clean;
}

static bool is_upper(char c)
{
    return c >= 'A' && c <= 'Z';
}

static bool is_letter(char c)
{
    return (sn_lower(c) >= 'a' && sn_lower(c) <= 'z') || (c & 0x80);
}

static bool word_ends_before(const char *next)
{
    if (sn_is_digit(next[-1])) {
        return !sn_is_digit(*next);
    }
    const bool starts_word =
        !is_upper(next[-1]) || (*next && is_letter(next[1]) && !is_upper(next[1]));
    return !is_letter(*next) || (is_upper(*next) && starts_word);
}

static bool is_form_of(const char *word, const char *singular)
{
    if (word[0] != singular[0]) {
        return false;
    }
    const size_t length = strlen(singular);
    if (strncmp(word, singular, length) != 0) {
        return false;
    }
    const char *ending = word + length;
    return !*ending || (length >= SHORTEST_JOINED_WORD &&
                        (strcmp(ending, "s") == 0 ||
                         (strchr("hsx", singular[length - 1]) && strcmp(ending, "es") == 0)));
}

static bool is_known(const sn_vocabulary *vocabulary, const char *word)
{
    for (int i = 0; i < vocabulary->count; i++) {
        for (int k = 0; k < vocabulary->items[i].word_count; k++) {
            if (is_form_of(word, vocabulary->items[i].words[k])) {
                return true;
            }
        }
    }
    return false;
}

/* Cuts "righthand" into known words, the longest first. Adds none unless all of it is known. */
static bool add_joined(const sn_vocabulary *vocabulary, const char *text, bool is_start,
                       word_list *words)
{
    const size_t whole = strlen(text);
    for (size_t length = whole; length > 0 && words->count < MOST_WORDS; length--) {
        const bool is_side = length == 1 && strchr("lr", *text) && (is_start || whole == 1);
        if (length < SHORTEST_JOINED_WORD && !is_side) {
            continue;
        }
        char *word = words->items[words->count];
        memcpy(word, text, length);
        word[length] = '\0';
        if (is_known(vocabulary, word)) {
            words->count++;
            if (length == whole || add_joined(vocabulary, text + length, false, words)) {
                return true;
            }
            words->count--;
        }
    }
    return whole == 0;
}

static word_list split(const sn_vocabulary *vocabulary, const char *name)
{
    const sn_phrase clean = sn_name_clean(name);
    word_list words = {0};
    for (const char *at = clean.text; *at && words.count < MOST_WORDS;) {
        if (!is_letter(*at) && !sn_is_digit(*at)) {
            at++;
            continue;
        }
        char word[WORD_SIZE] = {0};
        size_t length = 0;
        do {
            if (length + 1 < WORD_SIZE) {
                word[length++] = sn_lower(*at);
            }
        } while (!word_ends_before(++at));
        if (sn_is_digit(word[0]) || !add_joined(vocabulary, word, true, &words)) {
            memcpy(words.items[words.count++], word, WORD_SIZE);
        }
    }
    return words;
}

static int find_word(const word_list *words, const char *singular)
{
    for (int i = words->count - 1; i >= 0; i--) {
        if (is_form_of(words->items[i], singular)) {
            return i;
        }
    }
    return -1;
}

static bool has_term(const word_list *words, const sn_term *term)
{
    for (int i = 0; i < term->word_count; i++) {
        if (find_word(words, term->words[i]) < 0) {
            return false;
        }
    }
    return true;
}

/* More words win, and then the smaller part: "coat sleeve" is an arm, and "head hair" is hair. */
static int rank_of(const sn_term *term)
{
    const bool is_garment = term->value >= SN_ROLE_SKIRT && term->value <= SN_ROLE_OVER_ARM;
    const int role = term->kind > SN_TERM_QUADRUPED ? 0
                     : is_garment                   ? 2 * SN_ROLE_NECK + 1
                                                    : 2 * term->value;
    return 1000 * term->word_count + 2 * role + (term->kind != SN_TERM_CLOTHES);
}

static const sn_term *best_term(const sn_vocabulary *vocabulary, const word_list *words,
                                sn_term_kind first, sn_term_kind last)
{
    const sn_term *best = NULL;
    for (int i = 0; i < vocabulary->count; i++) {
        const sn_term *term = &vocabulary->items[i];
        if (term->kind >= first && term->kind <= last && has_term(words, term) &&
            (!best || rank_of(term) > rank_of(best))) {
            best = term;
        }
    }
    return best;
}

static const sn_term *term_of(const sn_vocabulary *vocabulary, const word_list *words,
                              sn_term_kind kind)
{
    return best_term(vocabulary, words, kind, kind);
}

static bool is_filler(const sn_vocabulary *vocabulary, const char *word)
{
    word_list alone = {.count = 1};
    memcpy(alone.items[0], word, WORD_SIZE);
    return sn_is_digit(word[0]) || !word[1] || term_of(vocabulary, &alone, SN_TERM_FILLER);
}

/* A single letter names a mouth only at the end, since a sheet's names start with one. */
static void read_variant(const sn_vocabulary *vocabulary, const word_list *words,
                         sn_meaning *meaning)
{
    for (int i = 0; i < vocabulary->count; i++) {
        const sn_term *term = &vocabulary->items[i];
        const bool is_variant = term->kind == SN_TERM_VARIANT || term->kind == SN_TERM_REST;
        if (!is_variant || term->value != meaning->value || !has_term(words, term) ||
            (!term->words[0][1] && find_word(words, term->words[0]) != words->count - 1)) {
            continue;
        }
        meaning->is_rest = term->kind == SN_TERM_REST;
        if (!meaning->is_rest) {
            snprintf(meaning->variant, sizeof meaning->variant, "%s%s", term->words[0],
                     term->word_count > 1 ? term->words[1] : "");
        }
        return;
    }
}

static void read_unsure_variant(const sn_vocabulary *vocabulary, const word_list *words,
                                sn_meaning *meaning)
{
    const char *last = words->items[words->count - 1];
    const int role = meaning->value;
    const bool has_styles = role == SN_ROLE_HAIR_BACK || role == SN_ROLE_HAIR_FRONT ||
                            (role == SN_ROLE_HEAD && find_word(words, "skull") >= 0);
    const bool is_style = has_styles && last[0] >= '1' && last[0] <= '9' && !last[1];
    const bool is_shape =
        role == SN_ROLE_MOUTH && !sn_is_digit(*last) && !is_known(vocabulary, last);
    if (is_style || is_shape) {
        snprintf(meaning->variant, sizeof meaning->variant, "%.20s", last);
        meaning->variant_is_unsure = true;
    }
}

static sn_meaning with_term(sn_meaning meaning, sn_meaning_kind kind, const sn_term *term)
{
    meaning.kind = term ? kind : SN_MEANS_UNKNOWN;
    meaning.term = term;
    meaning.value = term ? term->value : 0;
    return meaning;
}

/* On four legs, "front" and "back" say which pair a leg is of, and not which side it is on. */
static sn_side_label label_of_leg(const sn_vocabulary *vocabulary, word_list words)
{
    int kept = 0;
    for (int i = 0; i < words.count; i++) {
        if (sn_word_index("front back rear", words.items[i]) < 0) {
            memmove(words.items[kept++], words.items[i], WORD_SIZE);
        }
    }
    words.count = kept;
    const sn_term *label = term_of(vocabulary, &words, SN_TERM_LABEL);
    return label ? (sn_side_label)label->value : SN_LABEL_NONE;
}

static sn_meaning as_part(const sn_vocabulary *vocabulary, const word_list *words,
                          const sn_term *term, sn_meaning meaning)
{
    meaning = with_term(meaning, SN_MEANS_PART, term);
    const char *noun = words->items[find_word(words, term->words[term->word_count - 1])];
    meaning.is_plural = noun[strlen(noun) - 1] == 's' || strcmp(noun, "feet") == 0;
    meaning.is_clothes = term->kind == SN_TERM_CLOTHES;
    meaning.is_detail = term->value != SN_ROLE_GROUND && term_of(vocabulary, words, SN_TERM_DETAIL);
    read_variant(vocabulary, words, &meaning);
    if (!meaning.variant[0] && !meaning.is_rest) {
        read_unsure_variant(vocabulary, words, &meaning);
    }
    return meaning;
}

bool sn_term_says_fore_or_hind(const sn_term *term)
{
    for (int i = 0; i + 1 < term->word_count; i++) {
        if (sn_word_index("fore hind", term->words[i]) >= 0 &&
            strcmp(term->words[i + 1], "arm") != 0) {
            return true;
        }
    }
    return false;
}

sn_meaning sn_name_read(const sn_vocabulary *vocabulary, const char *name, bool is_quadruped)
{
    const word_list words = split(vocabulary, name ? name : "");
    sn_meaning meaning = {.joint = -1, .view = -1, .is_exact = true};
    bool says_something = false;
    for (int i = 0; i < words.count; i++) {
        const bool is_idle = is_filler(vocabulary, words.items[i]);
        says_something |= !is_idle;
        meaning.is_exact &= is_idle || is_known(vocabulary, words.items[i]);
    }
    const sn_term *label = term_of(vocabulary, &words, SN_TERM_LABEL);
    meaning.label = label ? (sn_side_label)label->value : SN_LABEL_NONE;
    const sn_term *view = term_of(vocabulary, &words, SN_TERM_VIEW);
    meaning.view = view ? view->value : -1;
    if (!says_something) {
        return meaning;
    }
    const sn_term *joint = term_of(vocabulary, &words, SN_TERM_JOINT);
    const sn_term *part = best_term(vocabulary, &words, SN_TERM_PART,
                                    is_quadruped ? SN_TERM_QUADRUPED : SN_TERM_CLOTHES);
    const sn_term *guides = term_of(vocabulary, &words, SN_TERM_GUIDES);
    const bool is_marker = term_of(vocabulary, &words, SN_TERM_MARKER) != NULL;
    meaning.joint = joint ? joint->value : -1;
    if (find_word(&words, "socket") >= 0 && term_of(vocabulary, &words, SN_TERM_SOCKET)) {
        return with_term(meaning, SN_MEANS_SOCKET, term_of(vocabulary, &words, SN_TERM_SOCKET));
    }
    if (is_marker && joint) {
        return with_term(meaning, SN_MEANS_JOINT, joint);
    }
    if (part) {
        const bool is_limb = part->value >= SN_ROLE_ARM && part->value <= SN_ROLE_FOOT;
        if (is_quadruped && is_limb && !sn_term_says_fore_or_hind(part)) {
            meaning.label = label_of_leg(vocabulary, words);
        }
        return as_part(vocabulary, &words, part, meaning);
    }
    if (view && find_word(&words, "view") >= 0) {
        meaning.label = SN_LABEL_NONE;
        return with_term(meaning, SN_MEANS_VIEW, view);
    }
    return guides ? with_term(meaning, SN_MEANS_GUIDES, guides)
                  : with_term(meaning, SN_MEANS_BACKDROP,
                              term_of(vocabulary, &words, SN_TERM_BACKDROP));
}

sn_meaning sn_name_read_variant(const sn_vocabulary *vocabulary, const char *name, sn_role role)
{
    const word_list words = split(vocabulary, name ? name : "");
    sn_meaning meaning = {.value = (int)role, .joint = -1, .view = -1};
    read_variant(vocabulary, &words, &meaning);
    meaning.kind = meaning.variant[0] || meaning.is_rest ? SN_MEANS_PART : SN_MEANS_NOTHING;
    return meaning;
}
