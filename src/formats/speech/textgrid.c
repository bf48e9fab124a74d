/* Praat's TextGrid. Its long form is its short form with comments: only numbers, quoted texts and
 * <flags> count. */
#include <string.h>

#include "base/number.h"
#include "formats/speech/draft.h"

static const char WORD_TIERS[] = "words word wrd ort ort-mau";
static const char PHONE_TIERS[] = "phones phone phonemes phoneme phn segments segment";
static const char PROSE_TIERS[] =
    "utterances utterance sentences sentence phrases phrase text transcript transcription speech";

typedef struct grid_scanner {
    sn_context *cx;
    const char *file;
    const char *at;
    int line;
} grid_scanner;

typedef enum tier_kind {
    TIER_WORDS,
    TIER_PHONES,
    TIER_PROSE /* used only when its speaker has no tier of words */
} tier_kind;

typedef struct tier {
    const char *speaker; /* may be empty */
    tier_kind kind;
    sn_label_list labels;
} tier;

static void advance(grid_scanner *self, const char *to)
{
    for (; self->at < to; self->at++) {
        self->line += self->at[0] == '\n' || (self->at[0] == '\r' && self->at[1] != '\n');
    }
}

/* Moves to the next number or quoted text. */
static void skip_comments(grid_scanner *self)
{
    for (;;) {
        advance(self, sn_skip_spaces(self->at));
        const char *at = self->at;
        if (*at == '\0' || *at == '"' || sn_is_digit(*at) ||
            (strchr("-.", *at) && sn_is_digit(at[1]))) {
            return;
        }
        const char *stops = *at == '!' ? "\r\n" : *at == '[' ? "]\r\n" : " \t\r\n=\"";
        advance(self, at + (*at == '=' ? 1 : strcspn(at + 1, stops) + 1));
    }
}

static void expected(grid_scanner *self, const char *what)
{
    sn_fail(self->cx, self->file, sn_line_place(self->line).text,
            "%s %s should be; save the TextGrid from Praat again",
            *self->at ? "something else stands where" : "the file ends where", what);
}

static double take_number(grid_scanner *self)
{
    double number = 0;
    skip_comments(self);
    if (!sn_scan_number(&self->at, &number) || (*self->at && !sn_is_space(*self->at))) {
        expected(self, "a number");
    }
    return number;
}

/* Never NULL. A quote inside it is written twice. */
static char *take_text(grid_scanner *self)
{
    static char nothing[] = "";
    skip_comments(self);
    const char *end = *self->at == '"' ? strchr(self->at + 1, '"') : NULL;
    while (end && end[1] == '"') {
        end = strchr(end + 2, '"');
    }
    char *text = end ? sn_copy_span(self->cx, self->at + 1, (size_t)(end - self->at - 1)) : NULL;
    if (!text) {
        expected(self, "a quoted text");
        return nothing;
    }
    advance(self, end + 1);
    return sn_trim_in_place(text);
}

/* The Montreal Forced Aligner names tiers "speaker - words" when there are several speakers. */
static void classify(char *name, tier *self)
{
    char *dash = strstr(name, " - ");
    const char *role = dash ? dash + 3 : name;
    self->kind = TIER_PROSE;
    if (sn_word_index(WORD_TIERS, role) >= 0) {
        self->kind = TIER_WORDS;
    } else if (sn_word_index(PHONE_TIERS, role) >= 0 || sn_labels_are_phones(&self->labels)) {
        self->kind = TIER_PHONES;
    }
    const bool names_role = self->kind != TIER_PROSE || sn_word_index(PROSE_TIERS, role) >= 0;
    if (dash && names_role) {
        *dash = '\0';
    }
    self->speaker = dash || !names_role ? name : "";
}

static tier take_tier(grid_scanner *self)
{
    tier taken = {0};
    const bool has_intervals = sn_same_word(take_text(self), "IntervalTier");
    char *name = take_text(self);
    take_number(self);
    take_number(self);
    const double count = take_number(self);
    for (long i = 0; (double)i < count && !sn_failed(self->cx); i++) {
        sn_label label = {.start = take_number(self)};
        label.line = self->line;
        label.end = has_intervals ? take_number(self) : label.start;
        label.text = take_text(self);
        if (has_intervals) {
            (void)SN_PUSH(self->cx, &taken.labels, label);
        }
    }
    classify(name, &taken);
    return taken;
}

/* Of a speaker's tiers, the first of phones counts, and the first of words or else of prose. */
static bool is_outdone(const tier *tiers, int count, int index)
{
    const tier *self = &tiers[index];
    for (int i = 0; i < count; i++) {
        const bool is_rival =
            tiers[i].labels.count > 0 && strcmp(tiers[i].speaker, self->speaker) == 0;
        if ((is_rival && i < index && tiers[i].kind == self->kind) ||
            (self->kind == TIER_PROSE && tiers[i].kind == TIER_WORDS)) {
            return true;
        }
    }
    return self->labels.count == 0;
}

bool sn_textgrid_read(sn_draft *draft, const char *text)
{
    enum {
        MOST_TIERS = 4096
    };
    SN_SCRATCH(scratch, draft->cx);
    grid_scanner self = {&scratch, draft->file, text, 1};
    take_text(&self);
    const char *kind = take_text(&self);
    if (!sn_same_word(kind, "TextGrid")) {
        return sn_fail(draft->cx, draft->file, NULL,
                       "this Praat file holds a \"%.40s\"; give a TextGrid", kind);
    }
    take_number(&self);
    take_number(&self);
    const double count = take_number(&self);
    if (count > MOST_TIERS) {
        return sn_fail(draft->cx, draft->file, NULL, "more than the limit of %d tiers; split it",
                       MOST_TIERS);
    }
    SN_LIST(tier) tiers = {0};
    while (tiers.count < count && !sn_failed(&scratch)) {
        const tier next = take_tier(&self);
        (void)SN_PUSH(&scratch, &tiers, next);
    }
    for (int i = 0; i < tiers.count && !sn_failed(&scratch); i++) {
        const tier *next = &tiers.items[i];
        if (!is_outdone(tiers.items, tiers.count, i)) {
            sn_draft_add_labels(draft, next->speaker, &next->labels, next->kind == TIER_PHONES);
        }
    }
    return !sn_failed(&scratch);
}
