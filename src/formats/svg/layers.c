/* An SVG file as a tree of named layers, with the names and pivots that editors leave in it. */
#include <string.h>

#include "base/number.h"
#include "formats/svg/convert.h"
#include "formats/svg/import.h"
#include "geometry/box.h"

/* Where editors keep the name that they show, when the id cannot hold it. */
static const char *name_of(const svg_element *element)
{
    static const char *const ATTRIBUTES[] = {"inkscape:label", "data-name", "serif:id"};
    for (int i = 0; i < SN_COUNT(ATTRIBUTES); i++) {
        const char *name = sn_svg_attribute(element, ATTRIBUTES[i]);
        if (name && *name) {
            return name;
        }
    }
    return NULL;
}

static bool is_spare(const sn_meaning *meaning)
{
    return meaning->kind == SN_MEANS_PART &&
           (meaning->variant[0] || meaning->value == SN_ROLE_TEETH ||
            meaning->value == SN_ROLE_TONGUE);
}

bool sn_svg_reveal(const svg_converter *self, svg_scope *scope)
{
    svg_style *style = &scope->style;
    const bool is_undisplayed =
        sn_svg_style_is(style, SVG_DISPLAY, "none") && !sn_svg_is(scope->element, "symbol");
    const bool is_invisible = !sn_svg_style_is(style, SVG_VISIBILITY, "visible") &&
                              sn_svg_is(scope->element, SVG_SHAPE_TAGS);
    const char *name = name_of(scope->element);
    const sn_meaning meaning =
        sn_name_read(self->vocabulary, name ? name : scope->element->id, false);
    if (meaning.kind == SN_MEANS_BACKDROP || meaning.kind == SN_MEANS_PART) {
        scope->is_backdrop = meaning.kind == SN_MEANS_BACKDROP;
    }
    if (!is_undisplayed && !is_invisible && !scope->is_draft) {
        return false;
    }
    scope->is_draft = !is_spare(&meaning);
    scope->is_unseen = scope->is_draft;
    style->values[SVG_DISPLAY] = "inline";
    style->values[SVG_VISIBILITY] = is_invisible ? "visible" : style->values[SVG_VISIBILITY];
    return is_undisplayed || is_invisible;
}

void sn_svg_note_origin(svg_converter *self, const svg_scope *scope, bool is_hidden, sn_node *node)
{
    const svg_style *style = &scope->style;
    const sn_box box = sn_svg_transform_box(self, scope);
    sn_vec2 offset = {0, 0};
    sn_svg_parse_origin(style->values[SVG_TRANSFORM_ORIGIN], sn_box_size(box), style->units,
                        &offset);
    const svg_origin origin = {
        .element = scope->element,
        .is_hidden = is_hidden,
        .has_transform = !sn_svg_style_is(style, SVG_TRANSFORM, "none"),
        .has_transform_origin = offset.x != 0 || offset.y != 0,
        .pivot = sn_apply(scope->to_world, sn_add(box.min, offset)),
    };
    node->index = self->origins.count;
    (void)SN_PUSH(self->document->cx, &self->origins, origin);
}

static const char *copy_of(sn_context *cx, const char *text)
{
    return text && *text ? sn_copy_text(cx, text) : NULL;
}

/* Inkscape's rotation centre is an offset from the middle of the element's box, with y up. */
static bool read_rotation_centre(const svg_element *element, sn_vec2 *offset)
{
    const char *x = sn_svg_attribute(element, "inkscape:transform-center-x");
    const char *y = sn_svg_attribute(element, "inkscape:transform-center-y");
    *offset = (sn_vec2){0, 0};
    const bool has_x = x && sn_parse_number(x, &offset->x);
    const bool has_y = y && sn_parse_number(y, &offset->y);
    offset->y = -offset->y;
    return has_x || has_y;
}

static void read_pivot(const svg_origin *origin, sn_box box, sn_art_layer *layer)
{
    sn_vec2 offset;
    layer->pivot = origin->pivot;
    layer->pivot_kind = origin->has_transform_origin ? SN_PIVOT_PLACED
                        : origin->has_transform      ? SN_PIVOT_ORIGIN
                                                     : SN_PIVOT_NONE;
    if (read_rotation_centre(origin->element, &offset)) {
        layer->pivot = sn_add(sn_box_middle(box), offset);
        layer->pivot_kind = SN_PIVOT_PLACED;
    }
}

/* Returns the box round what shows of the node. */
static sn_box add_layer(const svg_converter *self, const sn_node *node, const svg_origin *origin,
                        int parent, sn_artwork *artwork)
{
    const svg_element *element = origin->element;
    const int index = artwork->layers.count;
    const sn_art_layer layer = {
        .name = copy_of(self->cx, name_of(element)),
        .id = copy_of(self->cx, element->id),
        .parent = parent,
        .is_hidden = origin->is_hidden,
        .view = copy_of(self->cx, sn_svg_attribute(element, "data-view")),
        .facing = copy_of(self->cx, sn_svg_attribute(element, "data-facing")),
        .node = node,
    };
    if (!SN_PUSH(self->cx, &artwork->layers, layer)) {
        return SN_EMPTY_BOX;
    }
    sn_box box = node->outline_count > 0 ? sn_artwork_leaf_box(artwork, index) : SN_EMPTY_BOX;
    for (int i = 0; i < node->child_count; i++) {
        const sn_node *child = &node->children[i];
        box = sn_box_union(
            box, add_layer(self, child, &self->origins.items[child->index], index, artwork));
    }
    artwork->layers.items[index].end = artwork->layers.count;
    read_pivot(origin, box, &artwork->layers.items[index]);
    return origin->is_hidden ? SN_EMPTY_BOX : box;
}

bool sn_svg_read_layers(sn_context *cx, const char *path, sn_bytes bytes,
                        const sn_vocabulary *vocabulary, sn_import_options options, sn_rig *rig,
                        sn_artwork *artwork)
{
    SN_SCRATCH(scratch, cx);
    svg_converter converter;
    sn_node *root = SN_NEW(cx, sn_node, 1);
    sn_svg_file file;
    if (!root || !sn_svg_open(cx, &scratch, path, rig->file, bytes, &rig->sources, &file) ||
        !sn_svg_converter_begin(&converter, cx, file.document, path, rig)) {
        return false;
    }
    converter.vocabulary = vocabulary;
    const sn_box canvas = sn_svg_convert_root(&converter, root);
    if (sn_failed(cx) || !sn_svg_report_lacks(&converter, options.skip_unsupported)) {
        return false;
    }
    if (converter.origins.count >= SN_MAX_ART_LAYERS) {
        return sn_fail(
            cx, rig->file, NULL,
            "a character may have %d shapes and groups, and this has %d; simplify it, or "
            "make it one rigid part with --static",
            SN_MAX_ART_LAYERS, converter.origins.count + 1);
    }
    const svg_origin origin = {.element = converter.document->root};
    *artwork =
        (sn_artwork){rig, .plan = copy_of(cx, sn_svg_attribute(origin.element, "data-plan"))};
    const sn_box content = add_layer(&converter, root, &origin, -1, artwork);
    return !sn_failed(cx) && sn_svg_settle_canvas(&converter, canvas, content);
}
