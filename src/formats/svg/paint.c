/* A shape's fill and stroke. */
#include "base/number.h"
#include "formats/svg/convert.h"
#include "sinew/limits.h"

static void convert_paint(svg_converter *self, const svg_scope *scope, svg_property property,
                          sn_box box, sn_paint *paint, sn_color *color)
{
    const double opacity = sn_svg_style_share(
        &scope->style, property == SVG_FILL ? SVG_FILL_OPACITY : SVG_STROKE_OPACITY);
    sn_color current = {.alpha = 1};
    sn_svg_parse_color(scope->style.values[SVG_COLOR], current, &current);
    svg_paint wanted;
    sn_svg_parse_paint(scope->style.values[property], current, &wanted);

    const svg_element *server = NULL;
    if (wanted.server.text) {
        server =
            sn_svg_follow(self, scope, wanted.server,
                          "linearGradient radialGradient pattern meshgradient meshGradient hatch");
    }
    const bool is_gradient = sn_svg_is(server, "linearGradient radialGradient");
    if (server && !is_gradient && opacity > 0) {
        sn_svg_note_lack(self, scope, SVG_LACK_PATTERN);
    }
    const bool is_served =
        is_gradient && sn_svg_convert_gradient(self, scope, server, box, paint, color);
    if (!is_served && wanted.has_color) {
        paint->kind = SN_PAINT_COLOR;
        *color = wanted.color;
    }
    color->alpha *= opacity;
}

static double length_of(const svg_scope *scope, svg_property property)
{
    double length = 0;
    sn_svg_parse_length(scope->style.values[property], sn_svg_basis(scope, SVG_DIAGONAL), &length);
    return length;
}

static double within_limits(double value)
{
    return sn_clamp(value, -SN_MAX_MAGNITUDE, SN_MAX_MAGNITUDE);
}

static void convert_dashes(svg_converter *self, const svg_scope *scope, double scale,
                           sn_stroke *stroke)
{
    double dashes[SVG_MAX_DASHES];
    const int count = sn_svg_parse_dashes(scope->style.values[SVG_STROKE_DASHARRAY],
                                          sn_svg_basis(scope, SVG_DIAGONAL), dashes);
    double total = 0;
    for (int i = 0; i < count; i++) {
        dashes[i] = within_limits(dashes[i] * scale);
        total += dashes[i];
    }
    if (total > 0) {
        stroke->dashes = SN_COPY(scope->cx, double, dashes, count);
        stroke->dash_count = count;
        stroke->dash_offset = within_limits(length_of(scope, SVG_STROKE_DASHOFFSET) * scale);
        self->work_left -= count * (int64_t)sizeof(double);
    }
}

/* data-taper="START END": the shares of its length over which each end comes to a point. */
static void convert_taper(svg_converter *self, const svg_scope *scope, sn_stroke *stroke)
{
    const char *text = sn_svg_attribute(scope->element, "data-taper");
    const char *cursor = text;
    double shares[2];
    if (!text) {
        return;
    }
    if (!sn_svg_scan_numbers(&cursor, shares, 2) || *cursor || sn_min(shares[0], shares[1]) < 0 ||
        sn_max(shares[0], shares[1]) > 1) {
        sn_svg_warn_invalid(self->document, scope->element, "data-taper", text);
        return;
    }
    const sn_taper taper = {.start_length = shares[0], .end_length = shares[1]};
    stroke->taper = SN_COPY(scope->cx, sn_taper, &taper, 1);
}

static void convert_stroke(svg_converter *self, const svg_scope *scope, sn_box box,
                           double dash_scale, sn_node *node)
{
    const svg_style *style = &scope->style;
    sn_stroke *stroke = &node->stroke;
    const double width = length_of(scope, SVG_STROKE_WIDTH);
    if (width > 0) {
        convert_paint(self, scope, SVG_STROKE, box, &stroke->paint, &node->look.stroke);
    }
    if (stroke->paint.kind == SN_PAINT_NONE) {
        return;
    }
    node->look.stroke_width = within_limits(width);
    const bool scales = sn_svg_style_is(style, SVG_VECTOR_EFFECT, "none");
    stroke->pen = scales ? scope->to_world : (sn_affine){.a = self->pixel, .d = self->pixel};
    stroke->pen.x = stroke->pen.y = 0;
    if (!sn_svg_is_moderate(stroke->pen)) {
        sn_svg_fail(self->document, scope->element,
                    "the stroke is scaled past the limit of %g; apply the transform to the shape",
                    SN_MAX_MAGNITUDE);
    }
    stroke->cap = (sn_line_cap)sn_svg_style_choice(style, SVG_STROKE_LINECAP);
    stroke->join = (sn_line_join)sn_svg_style_choice(style, SVG_STROKE_LINEJOIN);
    sn_parse_number(style->values[SVG_STROKE_MITERLIMIT], &stroke->miter_limit);
    stroke->miter_limit = within_limits(stroke->miter_limit);
    sn_svg_parse_paint_order(style->values[SVG_PAINT_ORDER], &node->stroke_behind);
    convert_dashes(self, scope, dash_scale, stroke);
    convert_taper(self, scope, stroke);
}

void sn_svg_paint_shape(svg_converter *self, const svg_scope *scope, sn_box box, double dash_scale,
                        sn_node *node)
{
    convert_paint(self, scope, SVG_FILL, box, &node->fill, &node->look.fill);
    convert_stroke(self, scope, box, dash_scale, node);
    if (!sn_svg_is(scope->element, "path line polyline polygon")) {
        return;
    }
    for (int marker = SVG_MARKER_START; marker <= SVG_MARKER_END; marker++) {
        if (sn_svg_follow_property(self, scope, (svg_property)marker, "marker")) {
            sn_svg_note_lack(self, scope, SVG_LACK_MARKER);
        }
    }
}
