#include "formats/svg/values.h"

#include <string.h>

#include "base/number.h"
#include "base/text.h"
#include "formats/css_color.h"

enum {
    WORD_SIZE = 24,
    MOST_ARGUMENTS = 6
};

typedef struct word {
    char text[WORD_SIZE];
} word;

static word scan_word(const char **cursor)
{
    word result = {{0}};
    for (int i = 0; i < WORD_SIZE - 1; i++, ++*cursor) {
        const char c = sn_lower(**cursor);
        if (c < 'a' || c > 'z') {
            break;
        }
        result.text[i] = c;
    }
    return result;
}

const char *sn_svg_skip_separator(const char *text)
{
    text = sn_skip_spaces(text);
    return *text == ',' ? sn_skip_spaces(text + 1) : text;
}

bool sn_svg_scan_numbers(const char **cursor, double *numbers, int count)
{
    for (int i = 0; i < count; i++) {
        if (!sn_scan_number(cursor, &numbers[i])) {
            return false;
        }
        *cursor = sn_svg_skip_separator(*cursor);
    }
    return true;
}

/* Reads a number and its unit, which is one of `names` and worth the matching factor, or none. */
static bool scan_quantity(const char **cursor, const char *names, const double *factors,
                          double whole, double *value)
{
    if (!sn_scan_number(cursor, value)) {
        return false;
    }
    if (**cursor == '%') {
        ++*cursor;
        *value = *value * whole / 100;
        return true;
    }
    const word unit = scan_word(cursor);
    const int index = unit.text[0] ? sn_word_index(names, unit.text) : -1;
    *value *= index >= 0 ? factors[index] : 1;
    return index >= 0 || !unit.text[0];
}

static bool scan_length(const char **cursor, svg_basis basis, double *length)
{
    const double em = basis.units.em;
    const sn_vec2 view = sn_scale(basis.units.window, 0.01);
    const double pixels[] = {1,
                             96,
                             96 / 2.54,
                             96 / 25.4,
                             96 / 101.6,
                             96.0 / 72,
                             16,
                             em,
                             em / 2,
                             em / 2,
                             basis.units.rem,
                             view.x,
                             view.y,
                             sn_min(view.x, view.y),
                             sn_max(view.x, view.y)};
    return scan_quantity(cursor, "px in cm mm q pt pc em ex ch rem vw vh vmin vmax", pixels,
                         basis.whole, length);
}

bool sn_svg_parse_length(const char *text, svg_basis basis, double *length)
{
    double read = 0;
    if (!scan_length(&text, basis, &read) || *text) {
        return false;
    }
    *length = read;
    return true;
}

bool sn_svg_parse_share(const char *text, double *share)
{
    double read = 0;
    if (!sn_scan_number(&text, &read) || (*text && strcmp(text, "%") != 0)) {
        return false;
    }
    *share = sn_clamp(*text ? read / 100 : read, 0, 1);
    return true;
}

bool sn_svg_parse_font_size(const char *text, svg_units inherited, double *size)
{
    const double sizes[] = {9, 10, 13, 16, 18, 24, 32, inherited.em / 1.2, inherited.em * 1.2};
    const int index =
        sn_word_index("xx-small x-small small medium large x-large xx-large smaller larger", text);
    if (index >= 0) {
        *size = sizes[index];
        return true;
    }
    return sn_svg_parse_length(text, (svg_basis){inherited.em, inherited}, size) && *size >= 0;
}

int sn_svg_parse_dashes(const char *text, svg_basis basis, double dashes[SVG_MAX_DASHES])
{
    if (sn_same_word(text, "none")) {
        return 0;
    }
    int count = 0;
    for (; *text; text = sn_svg_skip_separator(text), count++) {
        if (count == SVG_MAX_DASHES || !scan_length(&text, basis, &dashes[count]) ||
            dashes[count] < 0) {
            return -1;
        }
    }
    return count;
}

typedef enum transform_kind {
    MATRIX,
    TRANSLATE,
    TRANSLATE_X,
    TRANSLATE_Y,
    SCALE,
    SCALE_X,
    SCALE_Y,
    ROTATE,
    SKEW,
    SKEW_X,
    SKEW_Y
} transform_kind;

static const char TRANSFORM_NAMES[] =
    "matrix translate translatex translatey scale scalex scaley rotate skew skewx skewy";

static bool scan_argument(const char **cursor, transform_kind kind, int index, sn_vec2 size,
                          svg_units units, double *value)
{
    static const double DEGREES[] = {1, 0.9, 180 / SN_PI, 360};
    if (kind >= SKEW || (kind == ROTATE && index == 0)) {
        return scan_quantity(cursor, "deg grad rad turn", DEGREES, 1, value);
    }
    const bool is_shift = kind >= TRANSLATE && kind <= TRANSLATE_Y;
    const double side = kind == TRANSLATE_Y || index == 1 ? size.y : size.x;
    return scan_length(cursor, (svg_basis){is_shift ? side : 1, units}, value);
}

static sn_affine skew(double x_degrees, double y_degrees)
{
    return (sn_affine){1, tan(sn_radians(x_degrees)), tan(sn_radians(y_degrees)), 1, 0, 0};
}

/* Arguments that were not given are 0. */
static bool make_transform(transform_kind kind, const double *v, int count, sn_affine *made)
{
    switch (kind) {
    case MATRIX:
        *made = (sn_affine){v[0], v[2], v[1], v[3], v[4], v[5]};
        return count == 6;
    case TRANSLATE:
    case TRANSLATE_X:
        *made = (sn_affine){1, 0, 0, 1, v[0], v[1]};
        break;
    case TRANSLATE_Y:
        *made = (sn_affine){1, 0, 0, 1, 0, v[0]};
        break;
    case SCALE:
        *made = (sn_affine){v[0], 0, 0, count == 2 ? v[1] : v[0], 0, 0};
        break;
    case SCALE_X:
        *made = (sn_affine){v[0], 0, 0, 1, 0, 0};
        break;
    case SCALE_Y:
        *made = (sn_affine){1, 0, 0, v[0], 0, 0};
        break;
    case ROTATE:
        *made = sn_compose(sn_affine_make((sn_vec2){v[1], v[2]}, v[0], (sn_vec2){1, 1}),
                           (sn_affine){1, 0, 0, 1, -v[1], -v[2]});
        return count == 1 || count == 3;
    case SKEW:
    case SKEW_X:
        *made = skew(v[0], v[1]);
        break;
    case SKEW_Y:
        *made = skew(0, v[0]);
        break;
    }
    return count == 1 || (count == 2 && (kind == TRANSLATE || kind == SCALE || kind == SKEW));
}

static bool scan_transform(const char **cursor, sn_vec2 size, svg_units units, sn_affine *made)
{
    const int kind = sn_word_index(TRANSFORM_NAMES, scan_word(cursor).text);
    const char *at = sn_skip_spaces(*cursor);
    if (kind < 0 || *at != '(') {
        return false;
    }
    double arguments[MOST_ARGUMENTS] = {0};
    int count = 0;
    for (at = sn_skip_spaces(at + 1); *at != ')'; at = sn_svg_skip_separator(at), count++) {
        if (count == MOST_ARGUMENTS ||
            !scan_argument(&at, (transform_kind)kind, count, size, units, &arguments[count])) {
            return false;
        }
    }
    *cursor = at + 1;
    return make_transform((transform_kind)kind, arguments, count, made);
}

bool sn_svg_parse_transform(const char *text, sn_vec2 size, svg_units units, sn_affine *transform)
{
    *transform = SN_IDENTITY;
    if (sn_same_word(text, "none")) {
        return true;
    }
    for (; *text; text = sn_svg_skip_separator(text)) {
        sn_affine next = SN_IDENTITY;
        if (!scan_transform(&text, size, units, &next)) {
            return false;
        }
        *transform = sn_compose(*transform, next);
    }
    return true;
}

bool sn_svg_parse_origin(const char *text, sn_vec2 size, svg_units units, sn_vec2 *origin)
{
    enum {
        LEFT,
        RIGHT,
        TOP,
        BOTTOM
    };
    *origin = sn_scale(size, 0.5);
    double depth = 0;
    double *const in_order[] = {&origin->x, &origin->y, &depth};
    for (int i = 0; *text && i < 3; i++, text = sn_skip_spaces(text)) {
        const word name = scan_word(&text);
        const int side =
            name.text[0] ? sn_word_index("left right top bottom center", name.text) : -1;
        if (side == LEFT || side == RIGHT) {
            origin->x = side == RIGHT ? size.x : 0;
        } else if (side == TOP || side == BOTTOM) {
            origin->y = side == BOTTOM ? size.y : 0;
        } else if (side < 0 && (name.text[0] ||
                                !scan_length(&text, (svg_basis){i == 0 ? size.x : size.y, units},
                                             in_order[i]))) {
            return false;
        }
    }
    return !*text;
}

bool sn_svg_parse_aspect(const char *text, svg_aspect *aspect)
{
    static const char ALIGNMENTS[] =
        "xMinYMin xMidYMin xMaxYMin xMinYMid xMidYMid xMaxYMid xMinYMax xMidYMax xMaxYMax none";
    if (sn_starts_with_word(text, "defer")) {
        text = sn_skip_spaces(text + strlen("defer"));
    }
    const int alignment = sn_word_index(ALIGNMENTS, scan_word(&text).text);
    text = sn_skip_spaces(text);
    const bool slice = sn_same_word(text, "slice");
    if (alignment < 0 || (*text && !slice && !sn_same_word(text, "meet"))) {
        return false;
    }
    const int row = alignment / 3;
    *aspect = (svg_aspect){
        .stretch = row == 3, .slice = slice, .align = {alignment % 3 * 0.5, row % 3 * 0.5}};
    return true;
}

sn_affine sn_svg_fit(sn_box content, sn_box viewport, svg_aspect aspect)
{
    const sn_vec2 from = sn_box_size(content);
    const sn_vec2 to = sn_box_size(viewport);
    sn_vec2 scale = {to.x / from.x, to.y / from.y};
    if (!aspect.stretch) {
        scale.x = scale.y = aspect.slice ? sn_max(scale.x, scale.y) : sn_min(scale.x, scale.y);
    }
    const double x = viewport.min.x + (to.x - from.x * scale.x) * aspect.align.x;
    const double y = viewport.min.y + (to.y - from.y * scale.y) * aspect.align.y;
    return (sn_affine){
        scale.x, 0, 0, scale.y, x - content.min.x * scale.x, y - content.min.y * scale.y};
}

svg_address sn_svg_scan_address(const char **cursor)
{
    if (!sn_starts_with_word(*cursor, "url(")) {
        return (svg_address){0};
    }
    const char *start = sn_skip_spaces(*cursor + strlen("url("));
    const bool is_quoted = *start == '"' || *start == '\'';
    const char *end = is_quoted ? strchr(start + 1, *start) : strchr(start, ')');
    const char *bracket = end ? sn_skip_spaces(end + is_quoted) : "";
    if (!end || *bracket != ')') {
        return (svg_address){0};
    }
    start = sn_skip_spaces(start + is_quoted);
    while (end > start && sn_is_space(end[-1])) {
        end--;
    }
    *cursor = sn_skip_spaces(bracket + 1);
    return (svg_address){start, (size_t)(end - start)};
}

bool sn_svg_parse_color(const char *text, sn_color current, sn_color *color)
{
    if (sn_same_word(text, "currentColor")) {
        *color = current;
        return true;
    }
    if (!sn_scan_css_color(&text, color)) {
        return false;
    }
    /* A colour for print follows the sRGB colour that stands for it. */
    text = sn_skip_spaces(text);
    return !*text || sn_starts_with_word(text, "icc-color(") ||
           sn_starts_with_word(text, "device-cmyk(");
}

bool sn_svg_parse_paint(const char *text, sn_color current, svg_paint *paint)
{
    *paint = (svg_paint){.server = sn_svg_scan_address(&text)};
    if (sn_same_word(text, "none") || (paint->server.text && !*text)) {
        return true;
    }
    paint->has_color = sn_svg_parse_color(text, current, &paint->color);
    return paint->has_color;
}

bool sn_svg_parse_paint_order(const char *text, bool *stroke_behind)
{
    bool fill_seen = false;
    *stroke_behind = false;
    for (; *text; text = sn_skip_spaces(text)) {
        const word name = scan_word(&text);
        if (!name.text[0] || sn_word_index("normal fill stroke markers", name.text) < 0) {
            return false;
        }
        fill_seen |= strcmp(name.text, "fill") == 0;
        *stroke_behind |= strcmp(name.text, "stroke") == 0 && !fill_seen;
    }
    return true;
}
