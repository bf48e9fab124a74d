/* Reading an element's attributes and references in the place where it is used. */
#include <string.h>

#include "formats/svg/convert.h"
#include "sinew/limits.h"

svg_scope sn_svg_scope_of(const svg_scope *outer, const svg_element *element)
{
    svg_scope scope = *outer;
    scope.outer = outer;
    scope.element = element;
    scope.style = sn_svg_style_under(element, &outer->style);
    scope.is_unseen |=
        scope.purpose == SVG_TO_DRAW && sn_svg_style_share(&scope.style, SVG_OPACITY) == 0;
    scope.depth++;
    return scope;
}

svg_scope sn_svg_scope_in_place(const svg_scope *user, const svg_element *element)
{
    svg_scope scope = *user;
    scope.element = element;
    scope.style = sn_svg_style_in_place(element);
    scope.style.units.window = user->style.units.window;
    return scope;
}

svg_basis sn_svg_basis(const svg_scope *scope, svg_axis axis)
{
    const double wholes[] = {scope->viewport.x, scope->viewport.y,
                             sn_length(scope->viewport) / sqrt(2)};
    return (svg_basis){wholes[axis], scope->style.units};
}

double sn_svg_length(svg_converter *self, const svg_scope *scope, const char *name, svg_axis axis,
                     double fallback)
{
    const char *text = sn_svg_attribute(scope->element, name);
    double length = fallback;
    if (text && !sn_same_word(text, "auto") &&
        !sn_svg_parse_length(text, sn_svg_basis(scope, axis), &length)) {
        sn_svg_warn_invalid(self->document, scope->element, name, text);
    }
    return length;
}

double sn_svg_size(svg_converter *self, const svg_scope *scope, const char *name, svg_axis axis,
                   double fallback)
{
    const double size = sn_svg_length(self, scope, name, axis, NAN);
    if (size < 0) {
        sn_svg_warn(self->document, scope->element,
                    "%s is negative, and is ignored; correct or remove it", name);
    }
    return size >= 0 ? size : fallback;
}

sn_vec2 sn_svg_point(svg_converter *self, const svg_scope *scope, const char *x, const char *y)
{
    const double across = sn_svg_length(self, scope, x, SVG_ACROSS, 0);
    return (sn_vec2){across, sn_svg_length(self, scope, y, SVG_DOWN, 0)};
}

sn_box sn_svg_view_box(svg_converter *self, const svg_element *element)
{
    const char *text = sn_svg_attribute(element, "viewBox");
    const char *at = text;
    double v[4];
    if (!text) {
        return SN_EMPTY_BOX;
    }
    if (!sn_svg_scan_numbers(&at, v, 4) || *at || v[2] <= 0 || v[3] <= 0) {
        sn_svg_warn_invalid(self->document, element, "viewBox", text);
        return SN_EMPTY_BOX;
    }
    return (sn_box){{v[0], v[1]}, {v[0] + v[2], v[1] + v[3]}};
}

svg_aspect sn_svg_aspect(svg_converter *self, const svg_element *element)
{
    const char *text = sn_svg_attribute(element, "preserveAspectRatio");
    svg_aspect aspect = {.align = {0.5, 0.5}};
    if (text && !sn_svg_parse_aspect(text, &aspect)) {
        sn_svg_warn_invalid(self->document, element, "preserveAspectRatio", text);
    }
    return aspect;
}

bool sn_svg_uses_box_units(svg_converter *self, const svg_element *element, const char *name,
                           bool fallback)
{
    const char *text = sn_svg_attribute(element, name);
    const int units = text ? sn_word_index("userSpaceOnUse objectBoundingBox", text) : -1;
    if (text && units < 0) {
        sn_svg_warn_invalid(self->document, element, name, text);
    }
    return units < 0 ? fallback : units == 1;
}

sn_affine sn_svg_transform(const svg_style *style, sn_box reference)
{
    const sn_vec2 size = sn_box_size(reference);
    sn_affine transform = SN_IDENTITY;
    sn_vec2 origin = {0, 0};
    sn_svg_parse_transform(style->values[SVG_TRANSFORM], size, style->units, &transform);
    sn_svg_parse_origin(style->values[SVG_TRANSFORM_ORIGIN], size, style->units, &origin);
    origin = sn_add(origin, reference.min);
    const sn_vec2 shift = sn_sub(origin, sn_apply_linear(transform, origin));
    transform.x += shift.x;
    transform.y += shift.y;
    return transform;
}

sn_affine sn_svg_box_space(sn_box box)
{
    return sn_affine_make(box.min, 0, sn_box_size(box));
}

bool sn_svg_is_moderate(sn_affine m)
{
    return fabs(m.a) + fabs(m.b) + fabs(m.c) + fabs(m.d) + fabs(m.x) + fabs(m.y) <=
           SN_MAX_MAGNITUDE;
}

const svg_element *sn_svg_follow(svg_converter *self, const svg_scope *scope, svg_address address,
                                 const char *tags)
{
    if (address.length > 0 && address.text[0] != '#') {
        sn_svg_note_lack(self, scope, SVG_LACK_OTHER_FILE);
        return NULL;
    }
    const svg_element *target = sn_svg_resolve(self->document, address.text, address.length);
    if (target && (!tags || sn_svg_is(target, tags))) {
        return target;
    }
    const int shown = address.length < 80 ? (int)address.length : 80;
    sn_svg_warn(self->document, scope->element,
                "\"%.*s\" names %s; correct or remove the reference", shown, address.text,
                target ? "the wrong kind of element" : "nothing in the file");
    return NULL;
}

const svg_element *sn_svg_follow_property(svg_converter *self, const svg_scope *scope,
                                          svg_property property, const char *tags)
{
    const char *value = scope->style.values[property];
    const svg_address address = sn_svg_scan_address(&value);
    return address.text ? sn_svg_follow(self, scope, address, tags) : NULL;
}
