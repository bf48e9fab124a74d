/* Dependencies in Make's syntax. */
#include <string.h>

#include "base/file.h"
#include "formats/character/puppet_file.h"
#include "sinew/formats.h"

/* Make has no way to quote these in a rule. */
static bool check_name(sn_context *cx, const char *path)
{
    const size_t length = strlen(path);
    if (strpbrk(path, "\n\r\t;=|\\") || path[length - 1] == ')') {
        return sn_fail(cx, path, NULL,
                       "Make cannot name a file with ; = | \\, a tab or a line break in its name, "
                       "or ) at its end; rename it or leave out --depfile");
    }
    return true;
}

static void write_name(FILE *stream, const char *path, bool is_target)
{
    if (path[0] == '~') {
        fputs("./", stream);
    }
    for (; *path; path++) {
        if (*path == '$') {
            putc('$', stream);
        } else if (strchr(" #:*?[]", *path) || (is_target && *path == '%')) {
            putc('\\', stream);
        }
        putc(*path, stream);
    }
}

static bool is_listed(const sn_sources *sources, int index, const char *target)
{
    const char *path = sources->items[index].path;
    for (int i = 0; i < index; i++) {
        if (strcmp(sources->items[i].path, path) == 0) {
            return false;
        }
    }
    return strcmp(path, target) != 0 && !sn_is_standard_stream(path) &&
           !sn_is_descriptor_path(path) && !sn_is_stock_path(path) &&
           (sn_is_regular_file(path) || sn_is_folder(path));
}

bool sn_depfile_write(sn_context *cx, FILE *stream, const char *target, const sn_sources *sources)
{
    if (!check_name(cx, target)) {
        return false;
    }
    write_name(stream, target, true);
    putc(':', stream);
    for (int i = 0; i < sources->count; i++) {
        if (is_listed(sources, i, target) && check_name(cx, sources->items[i].path)) {
            fputs(" \\\n  ", stream);
            write_name(stream, sources->items[i].path, false);
        }
    }
    putc('\n', stream);
    /* With a rule of its own, a file that has been removed does not stop Make. */
    for (int i = 0; i < sources->count; i++) {
        if (is_listed(sources, i, target)) {
            write_name(stream, sources->items[i].path, true);
            fputs(" :\n", stream);
        }
    }
    return !sn_failed(cx);
}
