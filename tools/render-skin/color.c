#include "render-skin/color.h"

#include <string.h>

#include "base/text.h"
#include "render-skin/numbers.h"

/* All but "paper" have their CSS values. */
static const struct {
    const char *name;
    const char *hex;
} NAMED_COLORS[] = {
    {"transparent", "0000"}, {"none", "0000"},    {"paper", "eee8dc"},   {"white", "fff"},
    {"black", "000"},        {"gray", "808080"},  {"grey", "808080"},    {"silver", "c0c0c0"},
    {"red", "f00"},          {"lime", "0f0"},     {"blue", "00f"},       {"green", "008000"},
    {"yellow", "ff0"},       {"cyan", "0ff"},     {"magenta", "f0f"},    {"orange", "ffa500"},
    {"purple", "800080"},    {"pink", "ffc0cb"},  {"brown", "a52a2a"},   {"navy", "000080"},
    {"teal", "008080"},      {"beige", "f5f5dc"}, {"skyblue", "87ceeb"}, {"ivory", "fffff0"},
};

static bool parse_hex(const char *text, double channels[4])
{
    static const char DIGITS[] = "0123456789abcdef";
    const size_t length = strlen(text);
    if (length != 3 && length != 4 && length != 6 && length != 8) {
        return false;
    }
    const size_t width = length > 4 ? 2 : 1;
    for (size_t at = 0; at < length; at += width) {
        const char *high = strchr(DIGITS, sn_lower(text[at]));
        const char *low = strchr(DIGITS, sn_lower(text[at + width - 1]));
        if (!high || !low) {
            return false;
        }
        channels[at / width] = (double)((high - DIGITS) * 16 + (low - DIGITS));
    }
    return true;
}

/* Channels run from 0 to 255. Alpha is left as it was unless the text gives it. */
static bool parse_channels(const char *text, double channels[4])
{
    if (text[0] == '#') {
        return parse_hex(text + 1, channels);
    }
    for (int i = 0; i < SN_COUNT(NAMED_COLORS); i++) {
        if (sn_same_word(text, NAMED_COLORS[i].name)) {
            return parse_hex(NAMED_COLORS[i].hex, channels);
        }
    }
    bool valid = parse_numbers(text, channels, 4) >= 3;
    for (int c = 0; c < 4; c++) {
        valid = valid && channels[c] >= 0 && channels[c] <= 255;
    }
    return valid;
}

bool read_background(command *self, const char *text, sn_color *color)
{
    double channels[4] = {0, 0, 0, 255};
    if (!parse_channels(text, channels)) {
        return command_refuse(self,
                              "--background \"%s\" is not a colour; give transparent, a name such "
                              "as white, #rrggbb, #rrggbbaa or r,g,b from 0 to 255",
                              text);
    }
    *color = (sn_color){channels[0] / 255, channels[1] / 255, channels[2] / 255, channels[3] / 255};
    return true;
}
