/* A stand-in for a mask, for when what cannot be drawn is skipped. Editors write masks of flat
 * shapes for cropped groups and for inside and outside strokes, and a clip path draws those alike.
 */
#include <string.h>

#include "formats/svg/convert.h"
#include "geometry/box.h"

enum {
    MOST_HOLES = 8 /* each is one more link in a chain of clips */
};

typedef struct stencil {
    sn_context *cx;
    bool reads_alpha; /* rather than lightness */
    bool is_flat;     /* no shape so far has needed more than a hard edge */
    SN_LIST(sn_node) openings;
    SN_LIST(sn_node) holes; /* dark shapes over those */
} stencil;

static bool reads_alpha(const svg_element *mask)
{
    const char *type = sn_svg_attribute(mask, "mask-type");
    const char *style = sn_svg_attribute(mask, "style");
    const char *declared = style ? strstr(style, "mask-type") : NULL;
    const char *colon = declared ? strchr(declared, ':') : NULL;
    type = colon ? sn_svg_skip_separator(colon + 1) : type;
    return type && sn_starts_with_word(type, "alpha");
}

static void sort_shapes(stencil *self, const sn_node *node, double opacity)
{
    opacity *= node->look.opacity;
    for (int i = 0; i < node->child_count; i++) {
        sort_shapes(self, &node->children[i], opacity);
    }
    if (node->outline_count == 0) {
        return;
    }
    const sn_color fill = node->look.fill;
    const bool is_light = self->reads_alpha || fill.red + fill.green + fill.blue > 1.5;
    self->is_flat &= node->fill.kind == SN_PAINT_COLOR && opacity * fill.alpha > 0.5 &&
                     !(is_light && self->holes.count > 0);
    sn_node bare = sn_node_defaults();
    bare.outlines = node->outlines;
    bare.outline_count = node->outline_count;
    bare.even_odd = node->even_odd;
    if (is_light) {
        (void)SN_PUSH(self->cx, &self->openings, bare);
    } else if (self->openings.count > 0) {
        (void)SN_PUSH(self->cx, &self->holes, bare);
    }
}

/* Leaves all of `box` but the hole. */
static void cut_hole(svg_converter *self, const svg_scope *user, sn_box box, const sn_node *hole,
                     sn_node *node)
{
    svg_scope world = *user;
    world.to_world = SN_IDENTITY;
    sn_node clip;
    sn_outline *outlines = SN_NEW(user->cx, sn_outline, hole->outline_count + 1);
    if (!outlines || !sn_svg_box_node(self, &world, box, &clip)) {
        return;
    }
    memcpy(outlines, hole->outlines, (size_t)hole->outline_count * sizeof *outlines);
    outlines[hole->outline_count] = clip.outlines[0];
    clip.outlines = outlines;
    clip.outline_count = hole->outline_count + 1;
    clip.even_odd = true;
    sn_svg_add_clip(self, user, &clip, node);
}

/* The mask's children, painted. They are no layers, and what they lack is the mask's own lack. */
static bool convert_mask(svg_converter *self, const svg_scope *user, const svg_element *mask,
                         sn_node *content)
{
    svg_scope scope = sn_svg_scope_in_place(user, mask);
    scope.outer = user;
    scope.depth = user->depth + 1;
    scope.is_unseen = scope.is_draft = scope.is_wanted = true;
    if (sn_svg_uses_box_units(self, mask, "maskContentUnits", false)) {
        const sn_box box = sn_svg_measure(self, user);
        scope.to_world = sn_compose(scope.to_world,
                                    sn_box_has_area(box) ? sn_svg_box_space(box) : (sn_affine){0});
    }
    const sn_vocabulary *vocabulary = self->vocabulary;
    self->vocabulary = NULL;
    self->notes[mask->index].is_open = true;
    *content = sn_node_defaults();
    const bool has_content = sn_svg_convert_children(self, &scope, content);
    self->notes[mask->index].is_open = false;
    self->vocabulary = vocabulary;
    return has_content;
}

void sn_svg_clip_by_mask(svg_converter *self, const svg_scope *scope, const svg_element *mask,
                         sn_node *node)
{
    sn_node content;
    if (self->notes[mask->index].is_open || !sn_svg_visit(self, scope, mask) ||
        !convert_mask(self, scope, mask, &content)) {
        return;
    }
    stencil shapes = {.cx = scope->cx, .reads_alpha = reads_alpha(mask), .is_flat = true};
    sort_shapes(&shapes, &content, 1);
    if (!shapes.is_flat || shapes.openings.count == 0 || shapes.holes.count > MOST_HOLES ||
        sn_failed(self->cx)) {
        return;
    }
    sn_node clip = sn_node_defaults();
    clip.children = shapes.openings.items;
    clip.child_count = shapes.openings.count;
    sn_svg_add_clip(self, scope, &clip, node);
    const sn_box box = sn_svg_node_bounds(&content);
    for (int i = 0; i < shapes.holes.count; i++) {
        cut_hole(self, scope, box, &shapes.holes.items[i], node);
    }
    self->notes[scope->element->index].has_mask_as_clip = true;
}
