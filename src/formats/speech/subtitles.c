/* SRT and WebVTT, with their word times, voices and the repeats of rolling captions. */
#include <string.h>

#include "base/number.h"
#include "formats/speech/draft.h"

static const double FLASH = 0.05; /* seconds; a cue this short only scrolls the line before it */

static const char *const ENTITIES[][2] = {{"&amp;", "&"},  {"&lt;", " "},  {"&gt;", " "},
                                          {"&nbsp;", " "}, {"&#39;", "'"}, {"&apos;", "'"},
                                          {"&quot;", " "}, {"&lrm;", ""},  {"&rlm;", ""}};

typedef struct subtitle {
    double start, end;
    int line;               /* of its times, from 1 */
    int first_row, end_row; /* its lines of text, among the rows */
} subtitle;

typedef struct subtitle_file {
    sn_draft *draft;
    sn_context *cx;
    SN_LIST(subtitle) cues;
    sn_line_list rows;
    bool has_word_times;
    bool underlines_words; /* Whisper repeats a line for each word, which it underlines */
    sn_phrase speaker;
} subtitle_file;

/* Reads "[h:]m:s", with a point, a comma or a colon before the thousandths. */
static bool scan_clock(const char **cursor, double *time)
{
    const char *at = sn_skip_spaces(*cursor);
    int fields = 0;
    *time = 0;
    for (; fields < 3 && (fields == 0 || *at == ':') && sn_is_digit(at[fields > 0]); fields++) {
        double field = 0;
        for (at += fields > 0; sn_is_digit(*at); at++) {
            field = sn_min(10 * field + (*at - '0'), 1e9);
        }
        *time = 60 * *time + field;
    }
    if (*at && strchr(".,:", *at) && sn_is_digit(at[1])) {
        double unit = 1;
        for (at++; sn_is_digit(*at); at++) {
            unit /= 10;
            *time += unit * (*at - '0');
        }
    }
    *time = round(*time * 1000) / 1000;
    *cursor = sn_skip_spaces(at);
    return fields >= 2;
}

static bool is_time_line(const char *line)
{
    line = sn_skip_spaces(line);
    return strstr(line, "-->") && (sn_is_digit(line[line[0] == '[']) || line[0] == '-');
}

/* whisper.cpp prints "[start --> end] text" on one line. */
static bool begin_cue(subtitle_file *self, char *line, int number)
{
    const char *at = sn_skip_spaces(line);
    const bool is_bracketed = *at == '[';
    at += is_bracketed;
    subtitle cue = {.line = number, .first_row = self->rows.count};
    const bool has_start = scan_clock(&at, &cue.start) && strncmp(at, "-->", 3) == 0;
    at += has_start ? 3 : 0;
    if (!has_start || !scan_clock(&at, &cue.end)) {
        return sn_fail(self->cx, self->draft->file, sn_line_place(number).text,
                       "these times cannot be read; write them as 00:00:01,000 --> 00:00:02,500");
    }
    if (is_bracketed && *at == ']' && !SN_PUSH(self->cx, &self->rows, line + (at - line) + 1)) {
        return false;
    }
    cue.end_row = self->rows.count;
    return SN_PUSH(self->cx, &self->cues, cue);
}

/* Whether a line numbers or names the cue after it. */
static bool is_identifier(const sn_line_list *lines, int index, bool in_cue)
{
    int next = index + 1;
    while (next < lines->count && *sn_skip_spaces(lines->items[next]) == '\0') {
        next++;
    }
    if (next == lines->count || !is_time_line(lines->items[next])) {
        return false;
    }
    const char *line = lines->items[index];
    const bool is_number = line[strspn(line, "0123456789 \t")] == '\0';
    return next == index + 1 ? is_number || !in_cue : is_number && !in_cue;
}

static bool gather_cues(subtitle_file *self, const sn_line_list *lines)
{
    bool in_cue = false; /* no blank line has followed its text yet */
    bool in_note = false;
    for (int i = 0; i < lines->count && !sn_failed(self->cx); i++) {
        char *line = lines->items[i];
        subtitle *cue = self->cues.count > 0 ? &self->cues.items[self->cues.count - 1] : NULL;
        const sn_phrase head = sn_phrase_of("%.*s", (int)strcspn(line, " \t"), line);
        if (is_time_line(line)) {
            in_cue = begin_cue(self, line, i + 1);
            in_note = false;
        } else if (*sn_skip_spaces(line) == '\0') {
            in_cue = in_cue && cue && cue->end_row == cue->first_row;
            in_note = false;
        } else if (!cue && sn_starts_with_word(line, "Language:")) {
            self->draft->transcript->language =
                sn_copy_text(self->draft->cx, sn_trim_in_place(strchr(line, ':') + 1));
        } else if (!in_cue && (strcmp(head.text, "NOTE") == 0 || strcmp(line, "STYLE") == 0 ||
                               strcmp(line, "REGION") == 0)) {
            in_note = true;
        } else if (cue && !in_note && !is_identifier(lines, i, in_cue) &&
                   SN_PUSH(self->cx, &self->rows, line)) {
            cue->end_row = self->rows.count;
        }
    }
    return !sn_failed(self->cx);
}

/* Where the markup or the (description of a sound) at `at` ends; NULL if none starts there. */
static const char *skip_markup(const char *at)
{
    const char *close = NULL;
    if (at[0] == '<' && !sn_is_space(at[1])) {
        close = strchr(at, '>');
    } else if (at[0] == '{' && at[1] == '\\') {
        close = strchr(at, '}');
    } else if (at[0] == '(') {
        close = strchr(at, ')');
    }
    return close ? close + 1 : NULL;
}

/* The spoken text from `at` up to `end`. */
static char *plain_text(sn_context *cx, const char *at, const char *end)
{
    char *text = SN_NEW(cx, char, end - at + 1);
    char *out = text;
    while (text && at < end) {
        const char *next = skip_markup(at);
        for (int i = 0; !next && *at == '&' && i < SN_COUNT(ENTITIES); i++) {
            if (sn_starts_with_word(at, ENTITIES[i][0])) {
                out = stpcpy(out, ENTITIES[i][1]);
                next = at + strlen(ENTITIES[i][0]);
            }
        }
        if (!next) {
            *out++ = *at;
        }
        at = next ? next : at + 1;
    }
    return text ? sn_trim_in_place(text) : NULL;
}

static bool say_the_same(const subtitle_file *self, int row, int other_row)
{
    SN_SCRATCH(scratch, self->cx);
    const char *a = self->rows.items[row];
    const char *b = self->rows.items[other_row];
    a = plain_text(&scratch, a, a + strlen(a));
    b = plain_text(&scratch, b, b + strlen(b));
    return a && b && strcmp(a, b) == 0;
}

/* The next "<00:00:01.000>", or NULL. */
static const char *find_word_time(const char *text)
{
    const char *tag = strchr(text, '<');
    while (tag && !sn_is_digit(tag[1])) {
        tag = strchr(tag + 1, '<');
    }
    return tag;
}

static void find_habits(subtitle_file *self)
{
    for (int i = 0; i < self->cues.count; i++) {
        const subtitle *cue = &self->cues.items[i];
        for (int row = cue->first_row; row < cue->end_row; row++) {
            const char *text = self->rows.items[row];
            const int before = i > 0 ? cue[-1].first_row + (row - cue->first_row) : -1;
            self->has_word_times = self->has_word_times || find_word_time(text);
            self->underlines_words = self->underlines_words ||
                                     (before >= 0 && strcasestr(text, "<u>") &&
                                      before < cue->first_row && say_the_same(self, row, before));
        }
    }
}

/* Whether a cue's first line is the line before it, moved up. */
static bool starts_with_repeat(const subtitle_file *self, const subtitle *cue)
{
    const int row = cue->first_row;
    if (row == 0 || row == cue->end_row || find_word_time(self->rows.items[row]) ||
        self->underlines_words) {
        return false;
    }
    const bool touches = cue->start - cue[-1].end < FLASH;
    const bool rolls = cue->end_row - row > 1 || cue->end - cue->start < FLASH;
    return (self->has_word_times || (touches && rolls)) && say_the_same(self, row, row - 1);
}

/* Takes "<v Ann>", "[SPEAKER_00]:" or "ANN:" off the start of a line. */
static const char *take_speaker(subtitle_file *self, const char *line)
{
    const char *at = line + strspn(line, " \t-");
    if (at[0] == '<' && sn_lower(at[1]) == 'v' && (at[2] == ' ' || at[2] == '.') &&
        strchr(at, '>')) {
        const char *name = sn_skip_spaces(at + strcspn(at, " >"));
        self->speaker = sn_phrase_of("%.*s", (int)strcspn(name, ">"), name);
        return strchr(at, '>') + 1;
    }
    const bool is_bracketed = at[0] == '[';
    const size_t length =
        is_bracketed ? strcspn(at + 1, "]") : strspn(at, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_ 0123456789");
    const char *after = at + is_bracketed + length;
    after += is_bracketed && *after == ']';
    if (length < 2 || sn_is_digit(at[0]) || after[0] != ':' || sn_is_digit(after[1])) {
        return line;
    }
    self->speaker = sn_phrase_of("%.*s", (int)length, at + is_bracketed);
    return after + 1;
}

static bool add_text(subtitle_file *self, const char *at, const char *end, sn_passage passage)
{
    SN_SCRATCH(scratch, self->cx);
    passage.text = plain_text(&scratch, at, end);
    return passage.text && sn_draft_add_passage(self->draft, sn_line_place(passage.line).text,
                                                self->speaker.text, passage);
}

/* Adds one speaker's text, cut at its word times. */
static bool add_turn(subtitle_file *self, const subtitle *cue, const char *text)
{
    sn_passage passage = {.start = cue->start, .end = cue->end, .line = cue->line};
    if (self->underlines_words) {
        const char *open = strcasestr(text, "<u>");
        const char *close = open ? strcasestr(open, "</u>") : NULL;
        passage.tight = true;
        return !close || add_text(self, open, close, passage);
    }
    for (const char *tag = find_word_time(text); tag; tag = find_word_time(tag + 1)) {
        const char *clock = tag + 1;
        if (!scan_clock(&clock, &passage.end)) {
            continue;
        }
        if (!add_text(self, text, tag, passage)) {
            return false;
        }
        text = tag;
        passage.start = passage.end;
    }
    passage.end = passage.start > cue->start ? sn_max(cue->end, passage.start) : cue->end;
    return add_text(self, text, text + strlen(text), passage);
}

static bool add_subtitle(subtitle_file *self, const subtitle *cue)
{
    SN_SCRATCH(scratch, self->cx);
    sn_passage_list *passages = &self->draft->passages;
    const int first = cue->first_row + starts_with_repeat(self, cue);
    if (first > cue->first_row && first == cue->end_row && passages->count > 0) {
        sn_passage *last = &passages->items[passages->count - 1];
        last->end = last->end == cue->start ? sn_max(cue->end, last->end) : last->end;
    }
    size_t size = 1;
    for (int row = first; row < cue->end_row; row++) {
        size += strlen(self->rows.items[row]) + 1;
    }
    char *turn = SN_NEW(&scratch, char, size);
    char *end = turn;
    for (int row = first; turn && row < cue->end_row; row++) {
        const sn_phrase before = self->speaker;
        const char *text = take_speaker(self, self->rows.items[row]);
        if (end > turn && strcmp(before.text, self->speaker.text) != 0) {
            const sn_phrase after = self->speaker;
            self->speaker = before;
            add_turn(self, cue, turn);
            self->speaker = after;
            end = turn;
        }
        end = stpcpy(stpcpy(end, " "), text);
    }
    return !sn_failed(self->cx) && add_turn(self, cue, turn);
}

bool sn_subtitles_read(sn_draft *draft, const sn_line_list *lines)
{
    SN_SCRATCH(scratch, draft->cx);
    subtitle_file self = {.draft = draft, .cx = &scratch};
    if (!gather_cues(&self, lines)) {
        return false;
    }
    find_habits(&self);
    for (int i = 0; i < self.cues.count; i++) {
        if (!add_subtitle(&self, &self.cues.items[i])) {
            return false;
        }
    }
    return true;
}
