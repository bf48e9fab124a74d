#include "render-skin/destination.h"

#include <string.h>
#include <unistd.h>

#include "base/file.h"

enum {
    MAX_DIGITS = 12
};

static const struct {
    const char *name;
    sn_video_format format;
    bool on_paper;
    int side_multiple;
} VIDEO_FORMATS[] = {
    {"gif", SN_VIDEO_GIF, true, 1},    {"apng", SN_VIDEO_APNG, false, 1},
    {"webp", SN_VIDEO_WEBP, false, 1}, {"mp4", SN_VIDEO_MP4, true, 2},
    {"webm", SN_VIDEO_WEBM, false, 1}, {"mov", SN_VIDEO_MOV, false, 1},
    {"rgba", SN_VIDEO_RAW, false, 1},
};

static destination still_at(const char *path)
{
    const bool standard = sn_is_standard_stream(path);
    return (destination){.kind = DESTINATION_STILL,
                         .side_multiple = 1,
                         .name = standard ? "<stdout>" : path,
                         .prefix = standard ? NULL : path};
}

/* The length of the "%d" or "%04d" that `text` starts with, or 0. */
static size_t number_field(const char *text, int *digits)
{
    size_t length = 1;
    *digits = 0;
    while (text[1] == '0' && sn_is_digit(text[length]) && *digits <= MAX_DIGITS) {
        *digits = *digits * 10 + (text[length++] - '0');
    }
    return text[length] == 'd' && *digits <= MAX_DIGITS ? length + 1 : 0;
}

/* Splits the name at its number field, if it has one, and turns each "%%" into "%". */
static bool read_pattern(command *self, destination *target)
{
    const char *pattern = target->prefix;
    char *written = sn_copy_text(self->cx, pattern);
    if (!written) {
        return false;
    }
    target->prefix = written;
    for (const char *at = pattern; *at;) {
        if (at[0] != '%' || at[1] == '%') {
            *written++ = *at;
            at += at[0] == '%' ? 2 : 1;
            continue;
        }
        const size_t length = number_field(at, &target->digits);
        if (length == 0 || target->suffix) {
            return sn_fail(self->cx, pattern, NULL,
                           "not a pattern for frame numbers; use one %%d or %%04d, and %%%% for a "
                           "per cent sign");
        }
        *written++ = '\0';
        target->suffix = written;
        target->kind = DESTINATION_SEQUENCE;
        at += length;
    }
    *written = '\0';
    return true;
}

static bool has_number_field(const char *path)
{
    int digits = 0;
    for (const char *at = strchr(path, '%'); at; at = strchr(at + 1, '%')) {
        if (number_field(at, &digits) > 0) {
            return true;
        }
    }
    return false;
}

static bool means_png(const char *format)
{
    return format[0] == '\0' || sn_same_word(format, "png");
}

static bool has_sprites_ending(const char *path)
{
    static const char ending[] = ".sprites.json";
    const size_t length = strlen(path);
    return length >= strlen(ending) && sn_same_word(path + length - strlen(ending), ending);
}

bool choose_destination(command *self, destination *chosen)
{
    *chosen = still_at(self->out);
    const char *path = chosen->prefix ? chosen->prefix : "";
    const char *format = self->format ? self->format : sn_extension(path);
    if (self->format ? sn_same_word(format, "sprites") : has_sprites_ending(path)) {
        chosen->kind = DESTINATION_SPRITES;
        return sn_same_word(sn_extension(path), "json") ||
               command_refuse(self, "a sprite sheet is a JSON file with pictures beside it; give "
                                    "-o NAME.sprites.json");
    }
    chosen->is_svg = sn_same_word(format, "svg");
    if (chosen->is_svg || means_png(format)) {
        return !chosen->prefix || read_pattern(self, chosen);
    }
    for (int i = 0; i < SN_COUNT(VIDEO_FORMATS); i++) {
        if (sn_same_word(format, VIDEO_FORMATS[i].name)) {
            chosen->kind = DESTINATION_VIDEO;
            chosen->video_format = VIDEO_FORMATS[i].format;
            chosen->on_paper = VIDEO_FORMATS[i].on_paper;
            chosen->side_multiple = VIDEO_FORMATS[i].side_multiple;
            return !has_number_field(sn_file_name(path)) ||
                   sn_fail(self->cx, path, NULL,
                           "only PNG and SVG files can be numbered; end the name in .png or .svg, "
                           "or remove the number");
        }
    }
    if (sn_same_word(format, "json")) {
        return sn_fail(self->cx, path, NULL,
                       "unknown format \"json\"; for a sprite sheet, end the name in .sprites.json "
                       "or give --format sprites");
    }
    return sn_fail(self->cx, path, NULL,
                   "unknown format \"%s\"; end the name in, or give --format, one of %s", format,
                   DESTINATION_FORMATS);
}

bool choose_sheet_destination(command *self, const char *path, destination *chosen)
{
    *chosen = still_at(path);
    chosen->on_paper = true;
    return means_png(sn_extension(path)) ||
           sn_fail(self->cx, path, NULL, "a contact sheet is a PNG; end its name in .png");
}

FILE *open_destination(sn_context *cx, sn_outputs *outputs, const destination *target, int frame)
{
    const char *path = target->prefix;
    if (target->kind == DESTINATION_SEQUENCE) {
        path = sn_format(cx, "%s%0*d%s", target->prefix, target->digits, frame, target->suffix);
    }
    FILE *stream = sn_failed(cx) ? NULL : sn_outputs_open(cx, outputs, path);
    if (stream && isatty(fileno(stream))) {
        sn_fail(cx, target->name, NULL,
                "will not write pictures to a terminal; give -o FILE, or a pipe");
        return NULL;
    }
    return stream;
}
