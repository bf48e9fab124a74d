/* Lines that start with times: "start end label", as Audacity and aligners write them, and
 * Rhubarb's "time shape" and "frame shape". */
#include <string.h>

#include "base/number.h"
#include "formats/speech/draft.h"

typedef struct table_row {
    int time_count;
    double times[2];
    bool is_precise; /* a fraction or a tab shows that it is no line of prose */
    const char *label;
} table_row;

/* Reads a number that fills a field, and the separator after it. A comma is the decimal sign
 * within quotes, and wherever it is not the separator. */
static bool scan_field(const char **cursor, const char *separators, double *value)
{
    const size_t quoted = **cursor == '"' ? 1 + strcspn(*cursor + 1, "\"") : 0;
    const size_t length = quoted + strcspn(*cursor + quoted, separators);
    sn_phrase field = sn_phrase_of("%.*s", (int)length, *cursor);
    for (char *at = field.text; *at; at++) {
        *at = (char)(*at == ',' ? '.' : *at == '"' ? ' ' : *at);
    }
    if (!sn_parse_number(sn_trim_in_place(field.text), value)) {
        return false;
    }
    *cursor += length + ((*cursor)[length] != '\0');
    *cursor += strspn(*cursor, " ");
    return true;
}

/* Whether the times, from `at` up to `end`, have a point, a decimal comma or an exponent. */
static bool has_fraction(const char *at, const char *end, char separator)
{
    bool is_quoted = false;
    for (; at < end; at++) {
        is_quoted = is_quoted != (*at == '"');
        if (strchr(".eE", *at) ||
            (*at == ',' && sn_is_digit(at[1]) && (is_quoted || separator != ','))) {
            return true;
        }
    }
    return false;
}

static table_row row_between(const char *line, const char *separator)
{
    table_row row = {.label = line};
    while (row.time_count < 2 && scan_field(&row.label, separator, &row.times[row.time_count])) {
        row.time_count++;
    }
    row.is_precise = *separator == '\t' || has_fraction(line, row.label, *separator) ||
                     (*separator == ';' && row.time_count == 2);
    return row;
}

static table_row row_of(const char *line)
{
    static const char *const SEPARATORS[] = {"\t", ";", " ", ","};
    line = sn_skip_spaces(line);
    table_row row = {.label = line};
    for (int i = 0; i < SN_COUNT(SEPARATORS) && row.time_count < 2; i++) {
        const table_row tried =
            strstr(line, SEPARATORS[i]) ? row_between(line, SEPARATORS[i]) : row;
        row = tried.time_count > row.time_count ? tried : row;
    }
    return row;
}

/* The label without its quotes and any further columns. */
static sn_phrase shape_of(const table_row *row)
{
    const char *label = row->label + strspn(row->label, "\" \t");
    return sn_phrase_of("%.*s", (int)strcspn(label, "\" \t,;"), label);
}

static bool is_empty_row(const char *line)
{
    return line[strspn(line, " \t,;\"")] == '\0' || *sn_skip_spaces(line) == '#';
}

static int first_timed_row(const sn_line_list *lines)
{
    for (int i = 0, seen = 0; i < lines->count && seen <= SN_TABLE_HEADER_ROWS; i++) {
        const table_row row = row_of(lines->items[i]);
        const bool is_cue = row.time_count == 1 && strlen(sn_skip_spaces(row.label)) < 8 &&
                            sn_mouth_named(shape_of(&row).text, false) >= 0;
        if (row.is_precise && (row.time_count == 2 || is_cue)) {
            return i;
        }
        seen += !is_empty_row(lines->items[i]);
    }
    return -1;
}

bool sn_is_timed_table(const sn_line_list *lines)
{
    return first_timed_row(lines) >= 0;
}

static bool refuse_row(sn_draft *draft, int index, const char *form)
{
    return sn_fail(draft->cx, draft->file, sn_line_place(index + 1).text,
                   "this line is unlike the others; write %s", form);
}

/* `rate` is 0 when the times are seconds, and else they are frames from 1. */
static bool read_cue_rows(sn_draft *draft, const sn_line_list *lines, int first, double rate,
                          bool preston_blair)
{
    for (int i = first; i < lines->count && !sn_failed(draft->cx); i++) {
        if (is_empty_row(lines->items[i])) {
            continue;
        }
        const table_row row = row_of(lines->items[i]);
        if (row.time_count != 1) {
            return refuse_row(draft, i, "a time and a mouth shape");
        }
        const double time = rate > 0 ? (row.times[0] - 1) / rate : row.times[0];
        sn_draft_add_cue(draft, sn_line_place(i + 1).text, time, time, shape_of(&row).text,
                         preston_blair);
    }
    return !sn_failed(draft->cx);
}

/* Whisper's own TSV has the header "start end text", and whole thousandths of a second. */
static bool counts_thousandths(const sn_line_list *lines, int first, const sn_label_list *labels)
{
    for (int i = 0; i < labels->count; i++) {
        if (labels->items[i].end != floor(labels->items[i].end)) {
            return false;
        }
    }
    return first > 0 && sn_starts_with_word(lines->items[0], "start") &&
           labels->items[labels->count - 1].end - labels->items[labels->count - 1].start >= 60;
}

/* Three columns with a time in one of the first two are a damaged row, not a heading. */
static bool is_damaged_row(const char *line)
{
    const char *mark = strpbrk(line, strchr(line, '\t') ? "\t" : strchr(line, ';') ? ";" : ",");
    if (is_empty_row(line) || !mark || !strchr(mark + 1, *mark)) {
        return false;
    }
    const char separator[] = {*mark, '\0'};
    const char *second = mark + 1;
    double time = 0;
    return scan_field(&line, separator, &time) || scan_field(&second, separator, &time);
}

bool sn_timed_table_read(sn_draft *draft, const sn_line_list *lines)
{
    const int first = first_timed_row(lines);
    if (row_of(lines->items[first]).time_count == 1) {
        return read_cue_rows(draft, lines, first, 0, false);
    }
    for (int i = 0; i < first; i++) {
        if (is_damaged_row(lines->items[i])) {
            return refuse_row(draft, i, "a start, an end and the words");
        }
    }
    SN_SCRATCH(scratch, draft->cx);
    sn_label_list labels = {0};
    for (int i = first; i < lines->count; i++) {
        /* Audacity puts a label's frequencies on a line that starts with a backslash. */
        if (is_empty_row(lines->items[i]) || lines->items[i][0] == '\\') {
            continue;
        }
        const table_row row = row_of(lines->items[i]);
        if (row.time_count != 2) {
            return refuse_row(draft, i, "a start, an end and the words");
        }
        const char *label = row.label + (row.label[0] == '"');
        char *text = sn_copy_span(&scratch, label, strcspn(label, label > row.label ? "\"" : "\t"));
        if (!text ||
            !SN_PUSH(&scratch, &labels,
                     (sn_label){row.times[0], row.times[1], sn_trim_in_place(text), i + 1})) {
            return false;
        }
    }
    const double unit = labels.count > 0 && counts_thousandths(lines, first, &labels) ? 1000 : 1;
    for (int i = 0; i < labels.count; i++) {
        labels.items[i].start /= unit;
        labels.items[i].end /= unit;
    }
    return sn_draft_add_labels(draft, NULL, &labels, sn_labels_are_phones(&labels));
}

bool sn_moho_read(sn_draft *draft, const sn_line_list *lines)
{
    int first = 0;
    while (!sn_starts_with_word(sn_skip_spaces(lines->items[first]), "Moho")) {
        first++;
    }
    bool preston_blair = false;
    for (int i = first + 1; i < lines->count; i++) {
        const table_row row = row_of(lines->items[i]);
        preston_blair = preston_blair || strlen(shape_of(&row).text) > 1;
    }
    return read_cue_rows(draft, lines, first + 1, draft->options->dat_rate, preston_blair);
}
