/* Linear and radial gradients, which take what they lack from the gradient that they name. */
#include <string.h>

#include "formats/svg/convert.h"
#include "geometry/box.h"
#include "sinew/limits.h"

enum {
    LONGEST_CHAIN = 32
};

typedef struct gradient {
    svg_converter *converter;
    svg_scope scope; /* of the gradient, with percentages in its own units */
    int chain_length;
    const svg_element *chain[LONGEST_CHAIN];
} gradient;

static void follow_chain(gradient *self, const svg_element *element)
{
    while (element && sn_svg_visit(self->converter, &self->scope, element)) {
        bool is_endless = self->chain_length == LONGEST_CHAIN;
        for (int i = 0; i < self->chain_length; i++) {
            is_endless |= self->chain[i] == element;
        }
        if (is_endless) {
            sn_svg_warn(
                self->converter->document, element,
                "gradients name one another in a cycle, or more than %d deep; break the chain",
                LONGEST_CHAIN);
            return;
        }
        self->chain[self->chain_length++] = element;
        self->scope.element = element;
        if (self->converter->notes[element->index].is_animated) {
            sn_svg_note_lack(self->converter, &self->scope, SVG_LACK_ANIMATION);
        }
        const char *href = sn_svg_href(element);
        element =
            href ? sn_svg_follow(self->converter, &self->scope, (svg_address){href, strlen(href)},
                                 "linearGradient radialGradient")
                 : NULL;
    }
}

/* The first gradient with an attribute, or else the first of all. */
static const svg_element *holder_of(const gradient *self, const char *name, bool same_kind)
{
    for (int i = 0; i < self->chain_length; i++) {
        const svg_element *element = self->chain[i];
        if (sn_svg_attribute(element, name) &&
            (!same_kind || sn_svg_is(element, self->chain[0]->tag))) {
            return element;
        }
    }
    return self->chain[0];
}

static double coordinate(gradient *self, const char *name, svg_axis axis, double fallback)
{
    self->scope.element = holder_of(self, name, true);
    const double value = axis == SVG_DIAGONAL
                             ? sn_svg_size(self->converter, &self->scope, name, axis, fallback)
                             : sn_svg_length(self->converter, &self->scope, name, axis, fallback);
    return sn_clamp(value, -SN_MAX_MAGNITUDE, SN_MAX_MAGNITUDE);
}

static sn_vec2 point(gradient *self, const char *x, const char *y, sn_vec2 fallback)
{
    const double across = coordinate(self, x, SVG_ACROSS, fallback.x);
    return (sn_vec2){across, coordinate(self, y, SVG_DOWN, fallback.y)};
}

static sn_stop read_stop(const gradient *self, const svg_scope *scope)
{
    sn_stop stop = {.color.alpha = 1};
    const char *offset = sn_svg_attribute(scope->element, "offset");
    if (offset && !sn_svg_parse_share(offset, &stop.offset)) {
        sn_svg_warn_invalid(self->converter->document, scope->element, "offset", offset);
    }
    sn_svg_parse_color(scope->style.values[SVG_COLOR], stop.color, &stop.color);
    sn_svg_parse_color(scope->style.values[SVG_STOP_COLOR], stop.color, &stop.color);
    stop.color.alpha *= sn_svg_style_share(&scope->style, SVG_STOP_OPACITY);
    if (self->converter->notes[scope->element->index].is_animated) {
        sn_svg_note_lack(self->converter, scope, SVG_LACK_ANIMATION);
    }
    return stop;
}

static void read_stops(const gradient *self, sn_paint *paint)
{
    SN_LIST(sn_stop) stops = {0};
    double reached = 0;
    for (int i = 0; i < self->chain_length && stops.count == 0; i++) {
        const svg_scope holder = sn_svg_scope_in_place(&self->scope, self->chain[i]);
        for (const svg_element *child = self->chain[i]->first_child;
             child && sn_svg_visit(self->converter, &holder, child); child = child->next) {
            if (sn_svg_is(child, "stop")) {
                const svg_scope scope = sn_svg_scope_of(&holder, child);
                sn_stop stop = read_stop(self, &scope);
                stop.offset = reached = sn_max(stop.offset, reached);
                (void)SN_PUSH(scope.cx, &stops, stop);
            }
        }
    }
    paint->stops = stops.items;
    paint->stop_count = stops.count;
}

static sn_spread spread_of(const gradient *self)
{
    const svg_element *holder = holder_of(self, "spreadMethod", false);
    const char *text = sn_svg_attribute(holder, "spreadMethod");
    const int spread = text ? sn_word_index("pad reflect repeat", text) : SN_SPREAD_PAD;
    if (spread < 0) {
        sn_svg_warn_invalid(self->converter->document, holder, "spreadMethod", text);
    }
    return spread < 0 ? SN_SPREAD_PAD : (sn_spread)spread;
}

/* Returns whether the gradient has any extent. */
static bool read_geometry(gradient *self, sn_paint *paint)
{
    const sn_vec2 size = self->scope.viewport;
    if (sn_svg_is(self->chain[0], "linearGradient")) {
        paint->kind = SN_PAINT_LINEAR;
        paint->start = point(self, "x1", "y1", (sn_vec2){0, 0});
        paint->end = point(self, "x2", "y2", (sn_vec2){size.x, 0});
        return sn_distance(paint->start, paint->end) > 0;
    }
    paint->kind = SN_PAINT_RADIAL;
    paint->end = point(self, "cx", "cy", sn_scale(size, 0.5));
    paint->start = point(self, "fx", "fy", paint->end);
    paint->start_radius = coordinate(self, "fr", SVG_DIAGONAL, 0);
    paint->end_radius =
        coordinate(self, "r", SVG_DIAGONAL, sn_svg_basis(&self->scope, SVG_DIAGONAL).whole / 2);
    return paint->end_radius > 0;
}

static sn_affine transform_of(const gradient *self, sn_vec2 viewport)
{
    const bool has_own = !sn_svg_style_is(&self->scope.style, SVG_TRANSFORM, "none");
    const svg_style style =
        has_own ? self->scope.style
                : sn_svg_style_in_place(holder_of(self, "gradientTransform", false));
    return sn_svg_transform(&style, (sn_box){.max = viewport});
}

bool sn_svg_convert_gradient(svg_converter *self, const svg_scope *scope,
                             const svg_element *element, sn_box box, sn_paint *paint,
                             sn_color *color)
{
    gradient source = {.converter = self, .scope = sn_svg_scope_in_place(scope, element)};
    follow_chain(&source, element);
    sn_paint made = *paint;
    read_stops(&source, &made);
    if (made.stop_count == 0) {
        return false;
    }
    const bool fits_box = sn_svg_uses_box_units(self, holder_of(&source, "gradientUnits", false),
                                                "gradientUnits", true);
    if (fits_box && !sn_box_has_area(box) && made.stop_count > 1) {
        return false;
    }
    source.scope.viewport = fits_box ? (sn_vec2){1, 1} : scope->viewport;
    const sn_affine units = fits_box ? sn_svg_box_space(box) : SN_IDENTITY;
    made.space =
        sn_compose(sn_compose(scope->to_world, units), transform_of(&source, scope->viewport));
    made.spread = spread_of(&source);
    if (!read_geometry(&source, &made) || made.stop_count == 1) {
        paint->kind = SN_PAINT_COLOR;
        *color = made.stops[made.stop_count - 1].color;
        return true;
    }
    if (sn_determinant(made.space) == 0 || !sn_svg_is_moderate(made.space)) {
        sn_svg_warn(self->document, element,
                    "the gradient's transform is flat or huge, so it paints nothing; correct it");
        return false;
    }
    *paint = made;
    return true;
}
