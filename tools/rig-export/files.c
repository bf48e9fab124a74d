#include "files.h"

#include <string.h>
#include <sys/stat.h>

#include "animations.h"
#include "base/file.h"
#include "base/number.h"
#include "settings.h"
#include "sinew/limits.h"

static bool parse_origin(command *self, const char *text, sn_vec2 *origin)
{
    const char *cursor = text;
    const bool is_pair = sn_scan_number(&cursor, &origin->x) && *cursor == ',' &&
                         sn_parse_number(cursor + 1, &origin->y);
    return (is_pair && sn_length(*origin) <= SN_MAX_MAGNITUDE) ||
           command_refuse(self, "--origin takes X,Y in the rig's units, not \"%s\"", text);
}

bool read_export_options(command *self, sn_export_options *options)
{
    const settings *given = self->settings;
    const char *name = self->out ? name_of_input(self->cx, self->out) : NULL;
    *options = sn_export_options_defaults();
    options->name = name && name[0] ? name : options->name;
    options->tolerance = given->tolerance / 100;
    options->unit = isnan(given->clip.detection.unit) ? options->unit : given->clip.detection.unit;
    options->page_size = given->page_size;
    options->spine_version = given->spine_version == 0 ? "4.2" : "4.3";
    options->figures = self->report->measured;
    options->verify = given->verify ? self->report : NULL;
    return !given->origin || parse_origin(self, given->origin, &options->origin);
}

static bool is_same_file(const char *path, const char *other)
{
    struct stat a;
    struct stat b;
    return stat(path, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

static bool is_source(const command *self, const char *path)
{
    bool is_read = false;
    for (int i = 0; i < self->sources.count; i++) {
        is_read |= is_same_file(path, self->sources.items[i].path);
    }
    for (int i = 0; i < self->inputs.count; i++) {
        is_read |= is_same_file(path, self->inputs.items[i]);
    }
    return is_read;
}

static bool store(command *self, const char *path, sn_export_file file)
{
    if (path && sn_is_regular_file(path) && is_source(self, path)) {
        return sn_fail(self->cx, path, NULL,
                       "the export would replace one of its own sources; give --out another name");
    }
    FILE *stream = sn_failed(self->cx) ? NULL : sn_outputs_open(self->cx, self->outputs, path);
    if (!stream) {
        return false;
    }
    fwrite(file.data, 1, file.size, stream);
    return !path || sn_outputs_close(self->cx, self->outputs, stream);
}

bool store_beside(command *self, sn_export made)
{
    bool stored = made.file_count > 0 && store(self, self->out, made.files[0]);
    for (int i = 1; i < made.file_count && stored; i++) {
        stored =
            store(self, sn_path_beside(self->cx, self->out, made.files[i].name), made.files[i]);
    }
    return stored;
}

static bool make_folder_of(command *self, const char *path)
{
    const char *folder = sn_copy_span(self->cx, path, (size_t)(sn_file_name(path) - path));
    return folder && sn_outputs_make_folder(self->cx, self->outputs, folder);
}

bool store_in_folder(command *self, sn_export made)
{
    bool stored = made.file_count > 0;
    for (int i = 0; i < made.file_count && stored; i++) {
        const char *path = sn_format(self->cx, "%s/%s", self->out, made.files[i].name);
        stored = path && make_folder_of(self, path) && store(self, path, made.files[i]);
    }
    return stored;
}
