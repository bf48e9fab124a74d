#include "render-skin/color.h"

#include "base/text.h"
#include "formats/css_color.h"
#include "render-skin/numbers.h"

/* "r,g,b" or "r,g,b,a", each from 0 to 255. */
static bool parse_channels(const char *text, sn_color *color)
{
    double channels[4] = {0, 0, 0, 255};
    bool valid = parse_numbers(text, channels, 4) >= 3;
    for (int c = 0; c < 4; c++) {
        valid = valid && channels[c] >= 0 && channels[c] <= 255;
    }
    *color = (sn_color){channels[0] / 255, channels[1] / 255, channels[2] / 255, channels[3] / 255};
    return valid;
}

static const char *css_name_of(const char *text)
{
    if (sn_same_word(text, "paper")) {
        return "#eee8dc";
    }
    return sn_same_word(text, "none") ? "transparent" : text;
}

bool read_background(command *self, const char *text, sn_color *color)
{
    if (!sn_css_color(css_name_of(text), color) && !parse_channels(text, color)) {
        return command_refuse(self,
                              "--background \"%s\" is not a colour; give transparent, a name such "
                              "as white, #rrggbb, #rrggbbaa or r,g,b from 0 to 255",
                              text);
    }
    return true;
}
