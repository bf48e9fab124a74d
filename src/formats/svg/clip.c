/* Clip paths and viewports. A clip's own clip narrows it, so several make a chain. */
#include "formats/svg/convert.h"
#include "geometry/box.h"

void sn_svg_add_clip(svg_converter *self, const svg_scope *scope, const sn_node *clip,
                     sn_node *node)
{
    while (node->clip) {
        node = node->clip;
    }
    node->clip = SN_COPY(scope->cx, sn_node, clip, 1);
    self->node_room--;
}

void sn_svg_clip_to_box(svg_converter *self, const svg_scope *scope, sn_box box, sn_node *node)
{
    sn_node clip;
    if (sn_svg_box_node(self, scope, box, &clip)) {
        sn_svg_add_clip(self, scope, &clip, node);
    }
}

/* Clips what `user` draws by the clip-path of `asker`, which is the user or one of its clips. */
static void apply(svg_converter *self, const svg_scope *user, const svg_scope *asker, sn_node *node)
{
    const char *value = asker->style.values[SVG_CLIP_PATH];
    if (!sn_same_word(value, "none") && !sn_starts_with_word(value, "url(")) {
        sn_svg_note_lack(self, asker, SVG_LACK_CLIP_SHAPE);
    }
    const svg_element *element = sn_svg_follow_property(self, asker, SVG_CLIP_PATH, "clipPath");
    if (!element || !sn_svg_visit(self, asker, element)) {
        return;
    }
    svg_note *note = &self->notes[element->index];
    if (note->is_open) {
        sn_svg_warn(self->document, asker->element,
                    "the clip path #%.80s depends on itself, and is applied once; break the cycle",
                    element->id);
        return;
    }
    svg_scope scope = sn_svg_scope_in_place(user, element);
    scope.outer = asker;
    scope.purpose = SVG_TO_CLIP;
    scope.depth = asker->depth + 1;
    scope.to_world =
        sn_compose(user->to_world, sn_svg_transform(&scope.style, (sn_box){.max = user->viewport}));
    if (sn_svg_uses_box_units(self, element, "clipPathUnits", false)) {
        const sn_box box = sn_svg_measure(self, user);
        scope.to_world = sn_compose(scope.to_world,
                                    sn_box_has_area(box) ? sn_svg_box_space(box) : (sn_affine){0});
    }

    sn_node clip = sn_node_defaults();
    const int lacks_before = self->lacks_met;
    note->is_open = true;
    /* A clip made only of what we cannot draw is skipped, rather than hiding the art. */
    if (sn_svg_convert_children(self, &scope, &clip) || self->lacks_met == lacks_before) {
        sn_svg_add_clip(self, user, &clip, node);
    }
    apply(self, user, &scope, node);
    note->is_open = false;
}

void sn_svg_apply_clip_path(svg_converter *self, const svg_scope *scope, sn_node *node)
{
    apply(self, scope, scope, node);
}
