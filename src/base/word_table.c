#include "base/word_table.h"

#include <string.h>

#include "base/builtin.h"
#include "base/number.h"

sn_word_table sn_word_table_load(sn_context *cx, const char *name)
{
    char *text = sn_copy_text(cx, (const char *)sn_builtin_bytes(name).data);
    sn_word_table table = {0};
    for (char *line = strsep(&text, "\n"); line; line = strsep(&text, "\n")) {
        sn_word_row row = {0};
        char *rest = line[0] == '#' ? NULL : line;
        for (const char *word = strsep(&rest, " \r"); word; word = strsep(&rest, " \r")) {
            if (word[0] != '\0' && !SN_PUSH(cx, &row, word)) {
                return (sn_word_table){0};
            }
        }
        if (row.count > 0 && !SN_PUSH(cx, &table, row)) {
            return (sn_word_table){0};
        }
    }
    return table;
}

double sn_word_number(sn_word_row row, int column)
{
    double value = 0;
    return column < row.count && sn_parse_number(row.items[column], &value) ? value : 0;
}
