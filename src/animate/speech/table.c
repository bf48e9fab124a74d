#include "animate/speech/table.h"

#include <string.h>

#include "base/builtin.h"

sn_table sn_table_load(sn_context *cx, const char *name)
{
    sn_table table = {0};
    char *text = sn_copy_text(cx, (const char *)sn_builtin_bytes(name).data);
    for (char *line = strsep(&text, "\n"); line; line = strsep(&text, "\n")) {
        if (*line == '#' || *line == '\0') {
            continue;
        }
        const char *first = strsep(&line, " ");
        if (!SN_PUSH(cx, &table, (sn_table_row){first, line ? sn_skip_spaces(line) : ""})) {
            return (sn_table){0};
        }
    }
    return table;
}
