/* The structure of a drawing: groups, <use>, <switch> and nested viewports. */
#include <string.h>

#include "formats/svg/convert.h"
#include "geometry/box.h"
#include "sinew/limits.h"

/* Work is counted in bytes of XML visited, so that references cannot make a small file slow. */
enum {
    WORK_PER_ELEMENT = 64,
    WORK_PER_FILE_BYTE = 16,
    WORK_FOR_ANY_FILE = 32 << 20,
};

bool sn_svg_converter_begin(svg_converter *self, sn_context *cx, svg_document *document,
                            const char *path, sn_rig *rig)
{
    *self = (svg_converter){
        .cx = cx,
        .rig = rig,
        .document = document,
        .path = path,
        .notes = SN_NEW(document->cx, svg_note, document->elements.count),
        .work_left = WORK_FOR_ANY_FILE + WORK_PER_FILE_BYTE * (int64_t)document->size,
        .node_room = SN_MAX_NODES,
        .vertex_room = SN_MAX_POINTS / 3,
    };
    for (int i = 0; self->notes && i < document->elements.count; i++) {
        const svg_element *element = document->elements.items[i];
        if (sn_svg_is(element, SVG_ANIMATION_TAGS)) {
            const svg_element *target =
                sn_svg_href(element) ? sn_svg_href_target(document, element) : element->parent;
            if (target) {
                self->notes[target->index].is_animated = true;
            }
        }
    }
    return self->notes != NULL;
}

/* The outermost <use> that led to a scope, or else `element`. */
static const svg_element *culprit(const svg_scope *scope, const svg_element *element)
{
    for (; scope; scope = scope->outer) {
        element = sn_svg_is(scope->element, "use") ? scope->element : element;
    }
    return element;
}

bool sn_svg_visit(svg_converter *self, const svg_scope *scope, const svg_element *element)
{
    /* A picture's data is read only once. */
    const char *exempt = sn_svg_is(element, "image") ? sn_svg_href(element) : NULL;
    self->work_left -= WORK_PER_ELEMENT;
    for (int i = 0; i < element->attribute_count; i++) {
        const char *value = element->attributes[i].value;
        self->work_left -= value == exempt ? 0 : 1 + (int64_t)strlen(value);
    }
    if (self->work_left < 0) {
        sn_svg_fail(self->document, culprit(scope, element),
                    "references expand the drawing past the limit of %d MB plus %d times the file; "
                    "use fewer clones of clones",
                    WORK_FOR_ANY_FILE >> 20, WORK_PER_FILE_BYTE);
    } else if (self->node_room < 0 || self->vertex_room < 0 ||
               scope->depth >= SN_MAX_NODE_DEPTH - 1) {
        sn_svg_fail(self->document, culprit(scope, element),
                    "the drawing expands past the limits of %d shapes, %d vertices and %d nested "
                    "groups; simplify it",
                    SN_MAX_NODES, SN_MAX_POINTS / 3, SN_MAX_NODE_DEPTH);
    }
    return !sn_failed(self->cx);
}

/* The language is always English, so that the result does not depend on the locale. */
static bool has_our_language(const char *list)
{
    for (; *list; list = sn_svg_skip_separator(list + strcspn(list, ","))) {
        if (sn_starts_with_word(list, "en") && strchr(",-" SVG_SPACES, list[2])) {
            return true;
        }
    }
    return false;
}

static bool meets_conditions(const svg_element *element)
{
    const char *languages = sn_svg_attribute(element, "systemLanguage");
    return element->is_svg && !sn_svg_attribute(element, "requiredExtensions") &&
           (!languages || has_our_language(languages));
}

static bool convert_only_child(svg_converter *self, const svg_scope *scope,
                               const svg_element *element, sn_node *node)
{
    sn_node child;
    if (!sn_svg_convert(self, scope, element, &child)) {
        return false;
    }
    node->children = SN_COPY(scope->cx, sn_node, &child, 1);
    node->child_count = 1;
    return node->children != NULL;
}

bool sn_svg_convert_children(svg_converter *self, const svg_scope *scope, sn_node *node)
{
    SN_LIST(sn_node) children = {0};
    for (const svg_element *element = scope->element->first_child; element && !sn_failed(self->cx);
         element = element->next) {
        sn_node child;
        if (sn_svg_convert(self, scope, element, &child)) {
            (void)SN_PUSH(scope->cx, &children, child);
        }
    }
    if (children.count == 0 || sn_failed(self->cx)) {
        return false;
    }
    node->children = sn_resize(scope->cx, children.items, (size_t)children.count * sizeof(sn_node));
    node->child_count = children.count;
    return node->children != NULL;
}

static bool convert_switch(svg_converter *self, const svg_scope *scope, sn_node *node)
{
    const svg_element *chosen = NULL;
    for (const svg_element *child = scope->element->first_child;
         child && sn_svg_visit(self, scope, child); child = child->next) {
        if (meets_conditions(child) &&
            sn_svg_is(child,
                      SVG_SHAPE_TAGS " g a svg use switch image text flowRoot foreignObject")) {
            chosen = child;
            if (!sn_svg_is(child, "foreignObject")) {
                break;
            }
        }
    }
    return chosen && convert_only_child(self, scope, chosen, node);
}

static bool convert_use(svg_converter *self, const svg_scope *scope, sn_node *node)
{
    const char *href = sn_svg_href(scope->element);
    if (!href || (href[0] != '#' && !sn_svg_style_is(&scope->style, SVG_VISIBILITY, "visible"))) {
        return false;
    }
    const char *tags = scope->purpose == SVG_TO_CLIP ? SVG_SHAPE_TAGS " text" : NULL;
    const svg_element *target = sn_svg_follow(self, scope, (svg_address){href, strlen(href)}, tags);
    if (!target) {
        return false;
    }
    svg_note *note = &self->notes[scope->element->index];
    if (note->is_open) {
        return sn_svg_fail(self->document, scope->element,
                           "this <use> of \"%.80s\" leads back to itself; break the cycle", href);
    }
    /* A clip's <use> names only shapes. It may be met again, while measuring one of them. */
    note->is_open = scope->purpose != SVG_TO_CLIP;
    const bool has_content = convert_only_child(self, scope, target, node);
    note->is_open = false;
    return has_content;
}

static bool is_target_of_use(const svg_scope *scope)
{
    return scope->outer && sn_svg_is(scope->outer->element, "use");
}

static sn_box viewport_of(svg_converter *self, const svg_scope *scope)
{
    const sn_vec2 corner = sn_svg_point(self, scope, "x", "y");
    sn_vec2 size = scope->viewport;
    const svg_scope *sizers[] = {scope, is_target_of_use(scope) ? scope->outer : NULL};
    for (int i = 0; i < SN_COUNT(sizers) && sizers[i]; i++) {
        size.x = sn_svg_size(self, sizers[i], "width", SVG_ACROSS, size.x);
        size.y = sn_svg_size(self, sizers[i], "height", SVG_DOWN, size.y);
    }
    return (sn_box){corner, sn_add(corner, size)};
}

/* A <symbol> or an inner <svg>. */
static bool convert_viewport(svg_converter *self, const svg_scope *scope, sn_node *node)
{
    const sn_box viewport = viewport_of(self, scope);
    if (!sn_box_has_area(viewport)) {
        return false;
    }
    sn_box shown = sn_svg_view_box(self, scope->element);
    shown = sn_box_is_empty(shown) ? (sn_box){.max = sn_box_size(viewport)} : shown;
    svg_scope inside = *scope;
    inside.viewport = sn_box_size(shown);
    inside.to_world = sn_compose(scope->to_world,
                                 sn_svg_fit(shown, viewport, sn_svg_aspect(self, scope->element)));
    if (!sn_svg_convert_children(self, &inside, node)) {
        return false;
    }
    if (scope->purpose == SVG_TO_DRAW && !sn_svg_style_is(&scope->style, SVG_OVERFLOW, "visible") &&
        !sn_svg_style_is(&scope->style, SVG_OVERFLOW, "auto")) {
        sn_svg_clip_to_box(self, scope, viewport, node);
    }
    return true;
}

static bool convert_content(svg_converter *self, const svg_scope *scope, sn_node *node)
{
    const svg_element *element = scope->element;
    *node = sn_node_defaults();
    if (sn_svg_is(element, SVG_SHAPE_TAGS)) {
        return sn_svg_convert_shape(self, scope, node);
    }
    if (sn_svg_is(element, "use")) {
        return convert_use(self, scope, node);
    }
    if (scope->purpose == SVG_TO_CLIP && sn_svg_is(element, "g a svg switch image")) {
        sn_svg_warn(self->document, element,
                    "<%s> has no effect in a clip path; put plain shapes there", element->tag);
        return false;
    }
    if (sn_svg_is(element, "g a") || !scope->outer) {
        return sn_svg_convert_children(self, scope, node);
    }
    if (sn_svg_is(element, "switch")) {
        return convert_switch(self, scope, node);
    }
    if (sn_svg_is(element, "svg") || (sn_svg_is(element, "symbol") && is_target_of_use(scope))) {
        return convert_viewport(self, scope, node);
    }
    if (sn_svg_is(element, "image")) {
        return !scope->is_draft && sn_svg_convert_picture(self, scope, node);
    }
    sn_svg_note_other(self, scope);
    return false;
}

sn_box sn_svg_measure(svg_converter *self, const svg_scope *scope)
{
    SN_SCRATCH(scratch, self->cx);
    svg_scope bare = *scope;
    bare.cx = &scratch;
    bare.purpose = SVG_TO_MEASURE;
    bare.to_world = SN_IDENTITY;
    const int node_room = self->node_room;
    const int vertex_room = self->vertex_room;
    sn_node node;
    const sn_box box =
        convert_content(self, &bare, &node) ? sn_svg_node_bounds(&node) : SN_EMPTY_BOX;
    self->node_room = node_room;
    self->vertex_room = vertex_room;
    return box;
}

static sn_vec2 shift_of(svg_converter *self, const svg_scope *scope)
{
    return sn_svg_is(scope->element, "use") ? sn_svg_point(self, scope, "x", "y") : (sn_vec2){0, 0};
}

sn_box sn_svg_transform_box(svg_converter *self, const svg_scope *scope)
{
    const sn_box box = sn_svg_style_is(&scope->style, SVG_TRANSFORM_BOX, "view-box")
                           ? SN_EMPTY_BOX
                           : sn_svg_measure(self, scope);
    if (sn_box_is_empty(box)) {
        return (sn_box){.max = scope->viewport};
    }
    const sn_vec2 shift = shift_of(self, scope);
    return (sn_box){sn_add(box.min, shift), sn_add(box.max, shift)};
}

/* From the element's user space to its parent's. */
static sn_affine placement_of(svg_converter *self, const svg_scope *scope)
{
    const sn_vec2 shift = shift_of(self, scope);
    const sn_affine shifted = {1, 0, 0, 1, shift.x, shift.y};
    if (sn_svg_style_is(&scope->style, SVG_TRANSFORM, "none") ||
        sn_svg_is(scope->element, "symbol")) {
        return shifted;
    }
    return sn_compose(sn_svg_transform(&scope->style, sn_svg_transform_box(self, scope)), shifted);
}

void sn_svg_finish_node(svg_converter *self, const svg_scope *scope, sn_node *node)
{
    self->node_room--;
    if (scope->purpose == SVG_TO_MEASURE) {
        return;
    }
    if (scope->purpose == SVG_TO_DRAW) {
        node->name = scope->element->id ? sn_copy_text(scope->cx, scope->element->id) : NULL;
        node->look.opacity = sn_svg_style_share(&scope->style, SVG_OPACITY);
        const svg_element *mask = sn_svg_note_effects(self, scope);
        if (mask) {
            sn_svg_clip_by_mask(self, scope, mask, node);
        }
    }
    sn_svg_apply_clip_path(self, scope, node);
}

/* Whether an element is beside the wanted one, so that nothing of it would be kept. */
static bool is_unwanted(const svg_converter *self, const svg_scope *outer,
                        const svg_element *element)
{
    if (!self->wanted || outer->is_wanted || outer->purpose != SVG_TO_DRAW) {
        return false;
    }
    for (int i = element->index; i < element->end; i++) {
        const svg_element *inner = self->document->elements.items[i];
        if ((inner->id && strcmp(inner->id, self->wanted) == 0) || strcmp(inner->tag, "use") == 0) {
            return false;
        }
    }
    return true;
}

bool sn_svg_convert(svg_converter *self, const svg_scope *outer, const svg_element *element,
                    sn_node *node)
{
    if (!sn_svg_visit(self, outer, element) || is_unwanted(self, outer, element) ||
        !meets_conditions(element)) {
        return false;
    }
    svg_scope scope = sn_svg_scope_of(outer, element);
    const bool is_layer = self->vocabulary && scope.purpose == SVG_TO_DRAW;
    const bool is_hidden = is_layer && sn_svg_reveal(self, &scope);
    if (sn_svg_style_is(&scope.style, SVG_DISPLAY, "none") && !sn_svg_is(element, "symbol")) {
        return false;
    }
    scope.to_world = sn_compose(outer->to_world, placement_of(self, &scope));
    if (sn_determinant(scope.to_world) == 0) {
        return false;
    }
    if (self->wanted && scope.purpose == SVG_TO_DRAW) {
        scope.wanted_before = self->wanted_met;
        if (element->id && strcmp(element->id, self->wanted) == 0) {
            scope.is_wanted = true;
            self->wanted_met++;
        }
    }
    const int lacks_before = self->lacks_met;
    if (!convert_content(self, &scope, node)) {
        if (self->lacks_met > lacks_before) {
            sn_svg_note_effects(self, &scope);
        }
        return false;
    }
    sn_svg_finish_node(self, &scope, node);
    if (is_layer) {
        sn_svg_note_origin(self, &scope, is_hidden, node);
    }
    return !sn_failed(self->cx);
}
