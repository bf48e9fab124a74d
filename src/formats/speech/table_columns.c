/* A table whose heading names its columns may have them in any order, and others beside them. */
#include <string.h>

#include "formats/speech/draft.h"

typedef enum column {
    START,
    END,
    WORDS,
    COLUMN_COUNT
} column;

static const char *const HEADINGS[COLUMN_COUNT] = {
    "start begin onset from xmin tmin start_time starttime",
    "end stop offset to xmax tmax end_time endtime",
    "word words text label phone phoneme token transcript",
};

typedef struct layout {
    char separator;
    int places[COLUMN_COUNT];
} layout;

/* The length of the cell at `at`. A separator within quotes is part of it. */
static size_t cell_length(const char *at, char separator)
{
    bool is_quoted = false;
    size_t length = 0;
    for (; at[length] && (is_quoted || at[length] != separator); length++) {
        is_quoted = is_quoted != (at[length] == '"');
    }
    return length;
}

static const char *next_cell(const char *at, char separator)
{
    at += cell_length(at, separator);
    return at + (*at != '\0');
}

/* By its first word, so that "Start (s)" is a start. */
static bool names_column(const char *cell, char separator, column which)
{
    cell += strspn(cell, " \"");
    const char ends[] = {separator, ' ', '"', '(', '\0'};
    const sn_phrase word = sn_phrase_of("%.*s", (int)strcspn(cell, ends), cell);
    return sn_word_index(HEADINGS[which], word.text) >= 0;
}

static bool read_heading(const char *line, layout *table)
{
    *table = (layout){line[strcspn(line, "\t;,")], {-1, -1, -1}};
    for (int place = 0; table->separator && *line; place++) {
        for (column which = START; which < COLUMN_COUNT; which++) {
            if (table->places[which] < 0 && names_column(line, table->separator, which)) {
                table->places[which] = place;
            }
        }
        line = next_cell(line, table->separator);
    }
    return table->places[START] >= 0 && table->places[END] >= 0 && table->places[WORDS] >= 0;
}

static char *ordered_row(sn_context *cx, const char *line, const layout *table)
{
    char *row = SN_NEW(cx, char, strlen(line) + COLUMN_COUNT);
    char *end = row;
    for (column which = START; row && which < COLUMN_COUNT; which++) {
        const char *cell = line;
        for (int i = 0; i < table->places[which]; i++) {
            cell = next_cell(cell, table->separator);
        }
        const size_t length = cell_length(cell, table->separator);
        for (size_t i = 0; i < length; i++) {
            *end = cell[i];
            end += cell[i] != '"';
        }
        *end++ = which == WORDS ? '\0' : '\t';
    }
    return row;
}

bool sn_table_order_columns(sn_context *cx, sn_line_list *lines)
{
    layout table = {0};
    int heading = 0;
    for (; heading < lines->count && !read_heading(lines->items[heading], &table); heading++) {
        if (heading == SN_TABLE_HEADER_ROWS) {
            return true;
        }
    }
    /* Prose may list those words too, but is not followed by a time. */
    const char *below = heading + 1 < lines->count ? lines->items[heading + 1] : "";
    if (!strpbrk(below, "0123456789") || !strchr(below, table.separator)) {
        return true;
    }
    for (int i = heading; i < lines->count && !sn_failed(cx); i++) {
        if (*sn_skip_spaces(lines->items[i]) != '#') {
            lines->items[i] = ordered_row(cx, lines->items[i], &table);
        }
    }
    return !sn_failed(cx);
}
