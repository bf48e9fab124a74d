#include "formats/svg/style.h"

#include <string.h>

#include "base/number.h"

static const svg_units ANY_UNITS = {1, 1, {1, 1}};
static const svg_units INITIAL_UNITS = {.em = 16, .rem = 16};

static bool is_color(const char *value)
{
    sn_color color = {0};
    return sn_svg_parse_color(value, color, &color);
}

static bool is_paint(const char *value)
{
    svg_paint paint;
    return sn_svg_parse_paint(value, (sn_color){0}, &paint);
}

static bool is_share(const char *value)
{
    double share = 0;
    return sn_svg_parse_share(value, &share);
}

static bool is_length(const char *value)
{
    double length = 0;
    return sn_svg_parse_length(value, (svg_basis){1, ANY_UNITS}, &length);
}

static bool is_width(const char *value)
{
    return is_length(value) && value[0] != '-';
}

static bool is_miter_limit(const char *value)
{
    double limit = 0;
    return sn_parse_number(value, &limit) && limit >= 1;
}

static bool is_dashes(const char *value)
{
    double dashes[SVG_MAX_DASHES];
    return sn_svg_parse_dashes(value, (svg_basis){1, ANY_UNITS}, dashes) >= 0;
}

static bool is_paint_order(const char *value)
{
    bool stroke_behind = false;
    return sn_svg_parse_paint_order(value, &stroke_behind);
}

static bool is_font_size(const char *value)
{
    double size = 0;
    return sn_svg_parse_font_size(value, ANY_UNITS, &size);
}

static bool is_transform(const char *value)
{
    sn_affine transform;
    return sn_svg_parse_transform(value, (sn_vec2){1, 1}, ANY_UNITS, &transform);
}

static bool is_origin(const char *value)
{
    sn_vec2 origin;
    return sn_svg_parse_origin(value, (sn_vec2){1, 1}, ANY_UNITS, &origin);
}

/* A url() or another function, such as blur(). */
static bool is_effect(const char *value)
{
    return sn_same_word(value, "none") || strchr(value, '(');
}

typedef struct property_rule {
    const char *names; /* separated by spaces */
    const char *initial;
    bool (*is_valid)(const char *value);
    const char *keywords; /* with neither this nor a check, any value is valid */
    bool css_only;        /* an attribute of that name is something else, or nothing */
} property_rule;

static const property_rule RULES[SVG_PROPERTY_COUNT] = {
    [SVG_COLOR] = {"color", "black", .is_valid = is_color},
    [SVG_FILL] = {"fill", "black", .is_valid = is_paint},
    [SVG_FILL_OPACITY] = {"fill-opacity", "1", .is_valid = is_share},
    [SVG_FILL_RULE] = {"fill-rule", "nonzero", .keywords = "nonzero evenodd"},
    [SVG_STROKE] = {"stroke", "none", .is_valid = is_paint},
    [SVG_STROKE_OPACITY] = {"stroke-opacity", "1", .is_valid = is_share},
    [SVG_STROKE_WIDTH] = {"stroke-width", "1", .is_valid = is_width},
    [SVG_STROKE_LINECAP] = {"stroke-linecap", "butt", .keywords = "butt round square"},
    [SVG_STROKE_LINEJOIN] = {"stroke-linejoin", "miter", .keywords = "miter round bevel"},
    [SVG_STROKE_MITERLIMIT] = {"stroke-miterlimit", "4", .is_valid = is_miter_limit},
    [SVG_STROKE_DASHARRAY] = {"stroke-dasharray", "none", .is_valid = is_dashes},
    [SVG_STROKE_DASHOFFSET] = {"stroke-dashoffset", "0", .is_valid = is_length},
    [SVG_PAINT_ORDER] = {"paint-order", "normal", .is_valid = is_paint_order},
    [SVG_CLIP_RULE] = {"clip-rule", "nonzero", .keywords = "nonzero evenodd"},
    [SVG_VISIBILITY] = {"visibility", "visible", .keywords = "visible hidden collapse"},
    [SVG_FONT_SIZE] = {"font-size", "medium", .is_valid = is_font_size},
    [SVG_MARKER_START] = {"marker-start", "none", .is_valid = is_effect},
    [SVG_MARKER_MID] = {"marker-mid", "none", .is_valid = is_effect},
    [SVG_MARKER_END] = {"marker-end", "none", .is_valid = is_effect},
    [SVG_DISPLAY] = {"display", .initial = "inline"},
    [SVG_OPACITY] = {"opacity", "1", .is_valid = is_share},
    /* CSS starts it as visible, but hides it on every element that it applies to here. */
    [SVG_OVERFLOW] = {"overflow", "hidden", .keywords = "visible auto hidden scroll clip"},
    [SVG_CLIP_PATH] = {"clip-path", "none", .is_valid = is_effect},
    [SVG_STOP_COLOR] = {"stop-color", "black", .is_valid = is_color},
    [SVG_STOP_OPACITY] = {"stop-opacity", "1", .is_valid = is_share},
    [SVG_TRANSFORM] = {"transform", "none", .is_valid = is_transform},
    [SVG_TRANSFORM_ORIGIN] = {"transform-origin", "0 0", .is_valid = is_origin},
    [SVG_TRANSFORM_BOX] = {"transform-box", "view-box",
                           .keywords = "view-box fill-box content-box stroke-box border-box"},
    [SVG_VECTOR_EFFECT] = {"vector-effect", "none", .keywords = "none non-scaling-stroke"},
    [SVG_MASK] = {"mask mask-image", "none", .is_valid = is_effect},
    [SVG_FILTER] = {"filter", "none", .is_valid = is_effect},
    [SVG_BLEND_MODE] = {"mix-blend-mode", "normal", .css_only = true},
    [SVG_ANIMATION] = {"animation animation-name", "none", .css_only = true},
    [SVG_BACKGROUND] = {"background background-color", "none", .css_only = true},
    [SVG_GEOMETRY] = {"x y width height cx cy r rx ry d", "auto", .css_only = true},
};

svg_property sn_svg_property_named(const char *name, bool is_attribute)
{
    if (name[0] == '-' && name[1] == '-') {
        return SVG_VARIABLE;
    }
    for (int i = 0; i < SVG_PROPERTY_COUNT; i++) {
        const property_rule *rule = &RULES[i];
        const bool may_match = rule->css_only ? !is_attribute : rule->names[0] == sn_lower(name[0]);
        if (may_match && sn_word_index(rule->names, name) >= 0) {
            return (svg_property)i;
        }
    }
    return SVG_UNKNOWN;
}

bool sn_svg_value_is_valid(svg_property property, const char *value)
{
    if (property == SVG_VARIABLE || sn_word_index("inherit initial unset", value) >= 0) {
        return true;
    }
    const property_rule *rule = &RULES[property];
    if (rule->keywords) {
        return sn_word_index(rule->keywords, value) >= 0;
    }
    return !rule->is_valid || rule->is_valid(value);
}

static const char *computed_value(const svg_declaration *declared, const svg_style *parent)
{
    const svg_property property = declared->property;
    const bool is_unset = sn_same_word(declared->value, "unset");
    if (sn_same_word(declared->value, "inherit") || (is_unset && property < SVG_DISPLAY) ||
        (property == SVG_COLOR && sn_same_word(declared->value, "currentColor"))) {
        return parent ? parent->values[property] : RULES[property].initial;
    }
    return is_unset || sn_same_word(declared->value, "initial") ? RULES[property].initial
                                                                : declared->value;
}

svg_style sn_svg_style_under(const svg_element *element, const svg_style *parent)
{
    svg_style style = {.units = parent ? parent->units : INITIAL_UNITS};
    for (int i = 0; i < SVG_PROPERTY_COUNT; i++) {
        style.values[i] = parent && i < SVG_DISPLAY ? parent->values[i] : RULES[i].initial;
    }
    style.values[SVG_FONT_SIZE] = "1em";
    for (int i = 0; i < element->declarations.count; i++) {
        const svg_declaration *declared = &element->declarations.items[i];
        if (declared->property < SVG_PROPERTY_COUNT) {
            style.values[declared->property] = computed_value(declared, parent);
        }
    }
    sn_svg_parse_font_size(style.values[SVG_FONT_SIZE], style.units, &style.units.em);
    style.units.rem = parent ? style.units.rem : style.units.em;
    style.values[SVG_FONT_SIZE] = "1em"; /* so that inheriting a relative size does not repeat it */
    return style;
}

svg_style sn_svg_style_in_place(const svg_element *element)
{
    if (!element->parent) {
        return sn_svg_style_under(element, NULL);
    }
    const svg_style parent = sn_svg_style_in_place(element->parent);
    return sn_svg_style_under(element, &parent);
}

bool sn_svg_style_is(const svg_style *style, svg_property property, const char *keyword)
{
    return sn_same_word(style->values[property], keyword);
}

int sn_svg_style_choice(const svg_style *style, svg_property property)
{
    return sn_word_index(RULES[property].keywords, style->values[property]);
}

double sn_svg_style_share(const svg_style *style, svg_property property)
{
    double share = 1;
    sn_svg_parse_share(style->values[property], &share);
    return share;
}
