#include "formats/css_color.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"
#include "sinew/vector.h"

typedef struct named_color {
    const char *name;
    uint32_t rgb;
} named_color;

/* Sorted by name. */
static const named_color NAMED_COLORS[] = {
    {"aliceblue", 0xf0f8ff},
    {"antiquewhite", 0xfaebd7},
    {"aqua", 0x00ffff},
    {"aquamarine", 0x7fffd4},
    {"azure", 0xf0ffff},
    {"beige", 0xf5f5dc},
    {"bisque", 0xffe4c4},
    {"black", 0x000000},
    {"blanchedalmond", 0xffebcd},
    {"blue", 0x0000ff},
    {"blueviolet", 0x8a2be2},
    {"brown", 0xa52a2a},
    {"burlywood", 0xdeb887},
    {"cadetblue", 0x5f9ea0},
    {"chartreuse", 0x7fff00},
    {"chocolate", 0xd2691e},
    {"coral", 0xff7f50},
    {"cornflowerblue", 0x6495ed},
    {"cornsilk", 0xfff8dc},
    {"crimson", 0xdc143c},
    {"cyan", 0x00ffff},
    {"darkblue", 0x00008b},
    {"darkcyan", 0x008b8b},
    {"darkgoldenrod", 0xb8860b},
    {"darkgray", 0xa9a9a9},
    {"darkgreen", 0x006400},
    {"darkgrey", 0xa9a9a9},
    {"darkkhaki", 0xbdb76b},
    {"darkmagenta", 0x8b008b},
    {"darkolivegreen", 0x556b2f},
    {"darkorange", 0xff8c00},
    {"darkorchid", 0x9932cc},
    {"darkred", 0x8b0000},
    {"darksalmon", 0xe9967a},
    {"darkseagreen", 0x8fbc8f},
    {"darkslateblue", 0x483d8b},
    {"darkslategray", 0x2f4f4f},
    {"darkslategrey", 0x2f4f4f},
    {"darkturquoise", 0x00ced1},
    {"darkviolet", 0x9400d3},
    {"deeppink", 0xff1493},
    {"deepskyblue", 0x00bfff},
    {"dimgray", 0x696969},
    {"dimgrey", 0x696969},
    {"dodgerblue", 0x1e90ff},
    {"firebrick", 0xb22222},
    {"floralwhite", 0xfffaf0},
    {"forestgreen", 0x228b22},
    {"fuchsia", 0xff00ff},
    {"gainsboro", 0xdcdcdc},
    {"ghostwhite", 0xf8f8ff},
    {"gold", 0xffd700},
    {"goldenrod", 0xdaa520},
    {"gray", 0x808080},
    {"green", 0x008000},
    {"greenyellow", 0xadff2f},
    {"grey", 0x808080},
    {"honeydew", 0xf0fff0},
    {"hotpink", 0xff69b4},
    {"indianred", 0xcd5c5c},
    {"indigo", 0x4b0082},
    {"ivory", 0xfffff0},
    {"khaki", 0xf0e68c},
    {"lavender", 0xe6e6fa},
    {"lavenderblush", 0xfff0f5},
    {"lawngreen", 0x7cfc00},
    {"lemonchiffon", 0xfffacd},
    {"lightblue", 0xadd8e6},
    {"lightcoral", 0xf08080},
    {"lightcyan", 0xe0ffff},
    {"lightgoldenrodyellow", 0xfafad2},
    {"lightgray", 0xd3d3d3},
    {"lightgreen", 0x90ee90},
    {"lightgrey", 0xd3d3d3},
    {"lightpink", 0xffb6c1},
    {"lightsalmon", 0xffa07a},
    {"lightseagreen", 0x20b2aa},
    {"lightskyblue", 0x87cefa},
    {"lightslategray", 0x778899},
    {"lightslategrey", 0x778899},
    {"lightsteelblue", 0xb0c4de},
    {"lightyellow", 0xffffe0},
    {"lime", 0x00ff00},
    {"limegreen", 0x32cd32},
    {"linen", 0xfaf0e6},
    {"magenta", 0xff00ff},
    {"maroon", 0x800000},
    {"mediumaquamarine", 0x66cdaa},
    {"mediumblue", 0x0000cd},
    {"mediumorchid", 0xba55d3},
    {"mediumpurple", 0x9370db},
    {"mediumseagreen", 0x3cb371},
    {"mediumslateblue", 0x7b68ee},
    {"mediumspringgreen", 0x00fa9a},
    {"mediumturquoise", 0x48d1cc},
    {"mediumvioletred", 0xc71585},
    {"midnightblue", 0x191970},
    {"mintcream", 0xf5fffa},
    {"mistyrose", 0xffe4e1},
    {"moccasin", 0xffe4b5},
    {"navajowhite", 0xffdead},
    {"navy", 0x000080},
    {"oldlace", 0xfdf5e6},
    {"olive", 0x808000},
    {"olivedrab", 0x6b8e23},
    {"orange", 0xffa500},
    {"orangered", 0xff4500},
    {"orchid", 0xda70d6},
    {"palegoldenrod", 0xeee8aa},
    {"palegreen", 0x98fb98},
    {"paleturquoise", 0xafeeee},
    {"palevioletred", 0xdb7093},
    {"papayawhip", 0xffefd5},
    {"peachpuff", 0xffdab9},
    {"peru", 0xcd853f},
    {"pink", 0xffc0cb},
    {"plum", 0xdda0dd},
    {"powderblue", 0xb0e0e6},
    {"purple", 0x800080},
    {"rebeccapurple", 0x663399},
    {"red", 0xff0000},
    {"rosybrown", 0xbc8f8f},
    {"royalblue", 0x4169e1},
    {"saddlebrown", 0x8b4513},
    {"salmon", 0xfa8072},
    {"sandybrown", 0xf4a460},
    {"seagreen", 0x2e8b57},
    {"seashell", 0xfff5ee},
    {"sienna", 0xa0522d},
    {"silver", 0xc0c0c0},
    {"skyblue", 0x87ceeb},
    {"slateblue", 0x6a5acd},
    {"slategray", 0x708090},
    {"slategrey", 0x708090},
    {"snow", 0xfffafa},
    {"springgreen", 0x00ff7f},
    {"steelblue", 0x4682b4},
    {"tan", 0xd2b48c},
    {"teal", 0x008080},
    {"thistle", 0xd8bfd8},
    {"tomato", 0xff6347},
    {"turquoise", 0x40e0d0},
    {"violet", 0xee82ee},
    {"wheat", 0xf5deb3},
    {"white", 0xffffff},
    {"whitesmoke", 0xf5f5f5},
    {"yellow", 0xffff00},
    {"yellowgreen", 0x9acd32},
};

enum {
    WORD_SIZE = 24
};

typedef struct component {
    double value;
    bool is_percent;
} component;

static sn_color from_rgba(uint32_t rgba)
{
    return (sn_color){(rgba >> 24) / 255.0, (rgba >> 16 & 255) / 255.0, (rgba >> 8 & 255) / 255.0,
                      (rgba & 255) / 255.0};
}

/* Copies the letters and digits at *cursor in lower case, as many as fit. */
static void scan_word(const char **cursor, char word[WORD_SIZE])
{
    int length = 0;
    for (; length < WORD_SIZE - 1; length++, ++*cursor) {
        const char c = sn_lower(**cursor);
        if (!sn_is_digit(c) && (c < 'a' || c > 'z')) {
            break;
        }
        word[length] = c;
    }
    word[length] = '\0';
}

static bool parse_hex(const char *word, sn_color *color)
{
    static const char DIGITS[] = "0123456789abcdef";
    const size_t length = strlen(word);
    if ((length != 3 && length != 4 && length != 6 && length != 8) ||
        strspn(word, DIGITS) != length) {
        return false;
    }
    uint32_t bits = 0;
    for (size_t i = 0; i < length; i++) {
        const uint32_t digit = (uint32_t)(strchr(DIGITS, word[i]) - DIGITS);
        bits = length > 4 ? bits << 4 | digit : bits << 8 | digit * 17;
    }
    *color = from_rgba(length % 3 == 0 ? bits << 8 | 255 : bits);
    return true;
}

static int compare_names(const void *name, const void *entry)
{
    return strcmp(name, ((const named_color *)entry)->name);
}

static bool parse_name(const char *word, sn_color *color)
{
    const named_color *found =
        bsearch(word, NAMED_COLORS, SN_COUNT(NAMED_COLORS), sizeof(named_color), compare_names);
    *color = from_rgba(found ? found->rgb << 8 | 255 : 0);
    return found || strcmp(word, "transparent") == 0;
}

/* A number, a percentage or an angle, which is given in degrees. */
static bool scan_component(const char **cursor, component *part)
{
    static const double DEGREES[] = {1, 0.9, 180 / SN_PI, 360};
    if (!sn_scan_number(cursor, &part->value)) {
        return false;
    }
    part->is_percent = **cursor == '%';
    *cursor += part->is_percent;
    char unit[WORD_SIZE];
    scan_word(cursor, unit);
    const int index = unit[0] ? sn_word_index("deg grad rad turn", unit) : 0;
    part->value *= index > 0 ? DEGREES[index] : 1;
    return index >= 0;
}

/* Three components and perhaps an alpha, with commas or as "r g b / a", up to the bracket. */
static bool scan_components(const char **cursor, component parts[4])
{
    parts[3] = (component){.value = 1};
    for (int i = 0; i < 4; i++) {
        *cursor = sn_skip_spaces(*cursor);
        if (!scan_component(cursor, &parts[i])) {
            return false;
        }
        *cursor = sn_skip_spaces(*cursor);
        if (**cursor == ')') {
            ++*cursor;
            return i >= 2;
        }
        *cursor += **cursor == ',' || (**cursor == '/' && i == 2);
    }
    return false;
}

static double share_of(component part, double whole)
{
    return sn_clamp(part.value / (part.is_percent ? 100 : whole), 0, 1);
}

/* `phase` is 0 for red, 8 for green and 4 for blue, in twelfths of a turn. */
static double hsl_channel(const component parts[3], double phase)
{
    const double lightness = share_of(parts[2], 100);
    const double swing = share_of(parts[1], 100) * sn_min(lightness, 1 - lightness);
    const double twelfths = fmod(phase + 12 + fmod(parts[0].value, 360) / 30, 12);
    return lightness - swing * sn_clamp(sn_min(twelfths - 3, 9 - twelfths), -1, 1);
}

static bool scan_function(const char *name, const char **cursor, sn_color *color)
{
    const int kind = sn_word_index("rgb rgba hsl hsla", name);
    component parts[4] = {0};
    if (kind < 0 || !scan_components(cursor, parts)) {
        return false;
    }
    const double alpha = share_of(parts[3], 1);
    if (kind < 2) {
        *color = (sn_color){share_of(parts[0], 255), share_of(parts[1], 255),
                            share_of(parts[2], 255), alpha};
    } else {
        *color =
            (sn_color){hsl_channel(parts, 0), hsl_channel(parts, 8), hsl_channel(parts, 4), alpha};
    }
    return true;
}

bool sn_scan_css_color(const char **cursor, sn_color *color)
{
    const char *at = sn_skip_spaces(*cursor);
    const bool is_hex = *at == '#';
    at += is_hex;
    char word[WORD_SIZE] = "";
    scan_word(&at, word);
    sn_color read;
    bool valid = false;
    if (is_hex) {
        valid = parse_hex(word, &read);
    } else if (*at == '(') {
        at++;
        valid = scan_function(word, &at, &read);
    } else {
        valid = parse_name(word, &read);
    }
    if (valid) {
        *color = read;
        *cursor = at;
    }
    return valid;
}

bool sn_css_color(const char *text, sn_color *color)
{
    sn_color read;
    if (!sn_scan_css_color(&text, &read) || *sn_skip_spaces(text)) {
        return false;
    }
    *color = read;
    return true;
}
