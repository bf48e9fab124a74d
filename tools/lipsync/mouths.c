#include "lipsync/mouths.h"

#include <string.h>

#include "base/number.h"
#include "base/text.h"

bool read_extended_shapes(command *self, const char *letters, sn_lipsync_options *options)
{
    options->mouths = SN_BASIC_MOUTHS;
    for (const char *at = letters; *at; at++) {
        const int mouth = sn_mouth_named((const char[]){*at, '\0'}, false);
        if (mouth < 0) {
            return command_refuse(
                self, "--extendedShapes takes some of the letters GHXT, not \"%s\"", letters);
        }
        options->mouths |= 1U << mouth;
    }
    return true;
}

static sn_phrase name_in(const char *shape)
{
    shape = sn_skip_spaces(shape);
    return sn_phrase_of("%.*s", (int)strcspn(shape, "= "), shape);
}

/* "E" is a letter of Rhubarb's unless some name is found on Preston Blair's chart alone. */
static bool uses_chart(const text_list *shapes)
{
    for (int i = 0; i < shapes->count; i++) {
        const sn_phrase name = name_in(shapes->items[i]);
        if (sn_mouth_named(name.text, false) < 0 && sn_mouth_named(name.text, true) >= 0) {
            return true;
        }
    }
    return false;
}

bool read_mouth_shapes(command *self, const text_list *shapes, sn_lipsync_options *options)
{
    const bool preston_blair = uses_chart(shapes);
    options->drawings = true;
    options->mouths = 0;
    for (int i = 0; i < shapes->count; i++) {
        const char *shape = shapes->items[i];
        const char *equals = strchr(shape, '=');
        const int mouth = sn_mouth_named(name_in(shape).text, preston_blair);
        double value = i;
        if (mouth < 0 || (equals && !sn_parse_number(sn_skip_spaces(equals + 1), &value))) {
            return command_refuse(self,
                                  "--mouth-shapes takes NAME=NUMBER with the names rest, aa, ih, "
                                  "ou, ee, oh, A to H, X, T or Preston Blair's, not \"%s\"",
                                  shape);
        }
        if (!(options->mouths >> mouth & 1)) {
            options->drawing_values[mouth] = value;
        }
        options->mouths |= 1U << mouth;
    }
    return true;
}
