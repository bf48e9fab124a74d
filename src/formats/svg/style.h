/* CSS properties: which declaration wins on each element, and what an element inherits. */
#ifndef SN_FORMATS_SVG_STYLE_H
#define SN_FORMATS_SVG_STYLE_H

#include "formats/svg/document.h"
#include "formats/svg/values.h"

typedef enum svg_property {
    SVG_COLOR,
    SVG_FILL,
    SVG_FILL_OPACITY,
    SVG_FILL_RULE,
    SVG_STROKE,
    SVG_STROKE_OPACITY,
    SVG_STROKE_WIDTH,
    SVG_STROKE_LINECAP,
    SVG_STROKE_LINEJOIN,
    SVG_STROKE_MITERLIMIT,
    SVG_STROKE_DASHARRAY,
    SVG_STROKE_DASHOFFSET,
    SVG_PAINT_ORDER,
    SVG_CLIP_RULE,
    SVG_VISIBILITY,
    SVG_FONT_SIZE,
    SVG_MARKER_START,
    SVG_MARKER_MID,
    SVG_MARKER_END,

    SVG_DISPLAY, /* from here on they are not inherited */
    SVG_OPACITY,
    SVG_OVERFLOW,
    SVG_CLIP_PATH,
    SVG_STOP_COLOR,
    SVG_STOP_OPACITY,
    SVG_TRANSFORM,
    SVG_TRANSFORM_ORIGIN,
    SVG_TRANSFORM_BOX,
    SVG_VECTOR_EFFECT,
    SVG_MASK,
    SVG_FILTER,
    SVG_BLEND_MODE,
    SVG_ANIMATION,
    SVG_BACKGROUND,
    SVG_GEOMETRY, /* any of the sizes and positions that SVG 2 lets CSS set */
    SVG_PROPERTY_COUNT,

    SVG_VARIABLE = SVG_PROPERTY_COUNT, /* a custom property, such as --skin */
    SVG_UNKNOWN,
} svg_property;

typedef struct svg_declaration {
    svg_property property;
    const char *name, *value;
    uint64_t priority; /* the greater wins, and of equals the later */
} svg_declaration;

/* Every value is valid for its property. They belong to the document. */
typedef struct svg_style {
    const char *values[SVG_PROPERTY_COUNT];
    svg_units units; /* conversion supplies the window */
} svg_style;

/* Gives every element its winning declarations, from attributes, style sheets and `style`. */
bool sn_svg_cascade(svg_document *document);

svg_property sn_svg_property_named(const char *name, bool is_attribute);
bool sn_svg_value_is_valid(svg_property property, const char *value);

/* An element's style under a parent, which after a <use> is not its own; NULL for no parent. */
svg_style sn_svg_style_under(const svg_element *element, const svg_style *parent);

/* An element's style where it stands in the file. */
svg_style sn_svg_style_in_place(const svg_element *element);

bool sn_svg_style_is(const svg_style *style, svg_property property, const char *keyword);

/* The position of the value among the property's keywords; caps and joins match their enums. */
int sn_svg_style_choice(const svg_style *style, svg_property property);
double sn_svg_style_share(const svg_style *style, svg_property property);

#endif
