#include "formats/export/notes.h"

#include <string.h>

#include "base/file.h"

const char *sn_licence_notes(sn_context *cx, const sn_sources *sources)
{
    const char *notes = NULL;
    for (int i = 0; i < sources->count; i++) {
        const sn_source *source = &sources->items[i];
        if (!source->licence || !source->licence[0]) {
            continue;
        }
        const char *line = sn_format(cx, "%s: %s", sn_file_name(source->path), source->licence);
        if (line && !(notes && strstr(notes, line))) {
            notes = notes ? sn_format(cx, "%s\n%s", notes, line) : line;
        }
    }
    return notes;
}
