#include "formats/capture/contact_table.h"

#include <string.h>

#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"

enum {
    MOST_CELLS = 64
};

typedef struct row {
    int count;
    const char *cells[MOST_CELLS];
} row;

typedef struct layout {
    int width;
    int columns[2]; /* by sn_body_side */
} layout;

/* A comma between digits is a decimal point within quotes, and where anything else parts the
 * cells: semicolons, tabs, or spaces between digits. */
static void mend_decimal_commas(char *line)
{
    bool has_separators = strpbrk(line, ";\t") != NULL;
    for (const char *at = strchr(line, ' '); at; at = strchr(at + 1, ' ')) {
        has_separators |= at > line && sn_is_digit(at[-1]) && sn_is_digit(*sn_skip_spaces(at));
    }
    bool is_quoted = false;
    for (char *at = line; *at; at++) {
        is_quoted = is_quoted != (*at == '"');
        if (*at == ',' && sn_is_digit(at[1]) && (is_quoted || has_separators)) {
            *at = '.';
        }
    }
}

static row split(char *line)
{
    line[strcspn(line, "\r#")] = '\0';
    mend_decimal_commas(line);
    const char *separators = strpbrk(line, ";\t") ? ";\t" : strchr(line, ',') ? "," : " ";
    row found = {0};
    for (char *cell; found.count < MOST_CELLS && (cell = strsep(&line, separators));) {
        cell += strspn(cell, " \"");
        cell[strcspn(cell, "\"")] = '\0';
        found.cells[found.count] = cell;
        found.count += *cell != '\0';
    }
    return found;
}

static bool names_side(const char *cell, const char *side)
{
    const size_t length = strlen(cell);
    const bool leads = sn_lower(cell[0]) == side[0] && (length == 1 || strchr("_ .", cell[1]));
    const bool trails =
        length > 2 && sn_lower(cell[length - 1]) == side[0] && strchr("_ .", cell[length - 2]);
    return leads || trails || strcasestr(cell, side);
}

static bool is_heading(const row *cells)
{
    double number = 0;
    return !sn_parse_number(cells->cells[0], &number) &&
           !(cells->count == 2 && sn_parse_number(cells->cells[1], &number));
}

/* A line that names no two sides is a title. */
static void read_heading(const row *heading, layout *table)
{
    layout named = {heading->count, {-1, -1}};
    for (int i = 0; i < heading->count; i++) {
        named.columns[0] = names_side(heading->cells[i], "left") ? i : named.columns[0];
        named.columns[1] = names_side(heading->cells[i], "right") ? i : named.columns[1];
    }
    if (named.columns[0] >= 0 && named.columns[1] >= 0 && named.columns[0] != named.columns[1]) {
        *table = named;
    }
}

static bool read_probabilities(const row *cells, const layout *table, double values[2])
{
    for (int side = 0; side < 2; side++) {
        if (cells->count != table->width ||
            !sn_parse_number(cells->cells[table->columns[side]], &values[side]) ||
            values[side] < 0 || values[side] > 1) {
            return false;
        }
    }
    return true;
}

void sn_contact_table_read(sn_context *cx, char *text, sn_readings *readings)
{
    SN_LIST(double) feet[2] = {{0}};
    layout table = {2, {0, 1}};
    const char *breaks = strchr(text, '\n') ? "\n" : "\r";
    int number = 1;
    for (char *line; !sn_failed(cx) && (line = strsep(&text, breaks)); number++) {
        const row cells = split(line);
        double values[2];
        if (cells.count == 0) {
            continue;
        }
        if (feet[0].count == 0 && is_heading(&cells)) {
            read_heading(&cells, &table);
        } else if (!read_probabilities(&cells, &table, values)) {
            sn_fail(cx, readings->file, sn_phrase_of("%d", number).text,
                    "not two probabilities from 0 to 1; give the left foot's and the right's, or "
                    "head their columns \"left\" and \"right\"");
        } else if (SN_PUSH(cx, &feet[0], values[0])) {
            (void)SN_PUSH(cx, &feet[1], values[1]);
        }
    }
    if (feet[0].count == 0) {
        sn_fail(cx, readings->file, NULL, "no contacts; give a line for each frame of the clip");
    }
    readings->frame_count = feet[0].count;
    readings->contacts[0] = feet[0].items;
    readings->contacts[1] = feet[1].items;
}
