#include "build/morph/pieces.h"

#include "base/error.h"
#include "geometry/box.h"
#include "geometry/crossing.h"
#include "sinew/morph.h"

/* A loop below this share of the area is a slip of the pen, and leaves a shape solid. */
static const double SLIP = 0.001;

typedef struct splitter {
    sn_context *cx;
    sn_affine placement;
    int first_picture;
    bool in_clip;
} splitter;

/* How a contour lies among the others of its shape. */
typedef struct nesting {
    double area;
    sn_box box;
    int parent; /* the smallest contour round it, or -1 */
    bool filled;
} nesting;

static bool add_node(splitter *self, const sn_node *node, sn_pieces *pieces);

sn_box sn_pieces_box(sn_pieces pieces)
{
    sn_box box = SN_EMPTY_BOX;
    for (int i = 0; i < pieces.count; i++) {
        box = sn_box_union(box, pieces.items[i].box);
    }
    return box;
}

static sn_box contour_box(sn_contour contour)
{
    return sn_outline_bounds(contour.vertices, contour.count, contour.closed);
}

/* A round pen's size moves into the width, which can be keyed. */
static bool place_stroke(const splitter *self, sn_node *style)
{
    sn_stroke *stroke = &style->stroke;
    const double scale = self->placement.a;
    stroke->pen = sn_compose((sn_affine){scale, 0, 0, scale, 0, 0}, stroke->pen);
    const sn_vec2 scales = sn_principal_scales(stroke->pen);
    if (scales.x - scales.y > 1e-6 * scales.x || stroke->taper) {
        return true;
    }
    stroke->pen = SN_IDENTITY;
    style->look.stroke_width *= scales.x;
    stroke->dash_offset *= scales.x;
    if (stroke->dash_count > 0) {
        stroke->dashes = SN_COPY(self->cx, double, stroke->dashes, stroke->dash_count);
    }
    for (int i = 0; stroke->dashes && i < stroke->dash_count; i++) {
        stroke->dashes[i] *= scales.x;
    }
    return !sn_failed(self->cx);
}

static bool take_style(const splitter *self, const sn_node *node, sn_node *style)
{
    *style = (sn_node){.name = node->name,
                       .look = node->look,
                       .even_odd = node->even_odd,
                       .stroke_behind = node->stroke_behind,
                       .fill = node->fill,
                       .stroke = node->stroke};
    sn_paint *paints[] = {&style->fill, &style->stroke.paint};
    for (int i = 0; i < 2; i++) {
        paints[i]->space = sn_compose(self->placement, paints[i]->space);
        paints[i]->picture += self->first_picture;
    }
    return place_stroke(self, style);
}

static bool is_stroked(const sn_node *style)
{
    return style->stroke.paint.kind != SN_PAINT_NONE && style->look.stroke_width > 0;
}

/* An open outline that is only filled is closed, as it is when painted. */
static sn_contour take_contour(const splitter *self, const sn_outline *outline, bool stroked)
{
    SN_SCRATCH(scratch, self->cx);
    const int count = outline->vertex_count;
    sn_vertex *vertices = SN_COPY(&scratch, sn_vertex, outline->vertices, count);
    if (!vertices) {
        return (sn_contour){0};
    }
    sn_vec2 *points = (sn_vec2 *)vertices;
    for (int i = 0; i < 3 * count; i++) {
        points[i] = sn_apply(self->placement, points[i]);
    }
    if (!outline->closed) {
        vertices[0].in = vertices[0].point;
        vertices[count - 1].out = vertices[count - 1].point;
    }
    return sn_contour_tidy(self->cx, (sn_contour){count, vertices, outline->closed || !stroked});
}

static bool add_shape(const splitter *self, sn_piece shape, sn_pieces *pieces)
{
    shape.box = SN_EMPTY_BOX;
    for (int i = 0; i < shape.contour_count; i++) {
        shape.box = sn_box_union(shape.box, contour_box(shape.contours[i]));
    }
    if (is_stroked(&shape.style)) {
        const double pen = sn_principal_scales(shape.style.stroke.pen).x;
        shape.box = sn_box_grow(shape.box, shape.style.look.stroke_width * pen);
    }
    return SN_PUSH(self->cx, pieces, shape);
}

/* Whether the contours are closed, have an area and do not cross. */
static bool are_simple(sn_context *cx, const sn_piece *shape)
{
    SN_SCRATCH(scratch, cx);
    SN_LIST(sn_vertex) all = {0};
    double smallest = INFINITY;
    for (int i = 0; i < shape->contour_count; i++) {
        const sn_contour contour = shape->contours[i];
        const double area = fabs(sn_outline_area(contour.vertices, contour.count));
        if (!contour.closed ||
            area <= 1e-6 * pow(sn_length(sn_box_size(contour_box(contour))), 2)) {
            return false;
        }
        smallest = sn_min(smallest, area);
        for (int k = 0; k < contour.count; k++) {
            if (!SN_PUSH(&scratch, &all, contour.vertices[k])) {
                return false;
            }
        }
    }
    sn_bundle bundle;
    sn_crossing_test test;
    return sn_bundle_make(&scratch, shape->contours, shape->contour_count, &bundle) &&
           sn_crossing_test_make(&scratch, &bundle, &test) &&
           sn_largest_loop(&test, all.items) < SLIP * smallest;
}

/* Returns whether every contour parts paint from no paint. */
static bool find_nesting(const sn_piece *shape, nesting *nest)
{
    const int count = shape->contour_count;
    for (int i = 0; i < count; i++) {
        const sn_contour contour = shape->contours[i];
        nest[i] = (nesting){.area = sn_outline_area(contour.vertices, contour.count),
                            .box = contour_box(contour),
                            .parent = -1};
    }
    for (int i = 0; i < count; i++) {
        int winding = nest[i].area > 0 ? 1 : -1;
        for (int j = 0; j < count; j++) {
            if (fabs(nest[j].area) <= fabs(nest[i].area) ||
                !sn_box_contains(nest[j].box, nest[i].box) ||
                !sn_contour_contains(shape->contours[j], shape->contours[i].vertices[0].point)) {
                continue;
            }
            winding += nest[j].area > 0 ? 1 : -1;
            if (nest[i].parent < 0 || fabs(nest[j].area) < fabs(nest[nest[i].parent].area)) {
                nest[i].parent = j;
            }
        }
        nest[i].filled = shape->style.even_odd ? winding % 2 != 0 : winding != 0;
    }
    for (int i = 0; i < count; i++) {
        if (nest[i].parent >= 0 && nest[i].filled == nest[nest[i].parent].filled) {
            return false;
        }
    }
    return true;
}

/* The contour `outer` with the holes directly inside it. */
static bool add_solid(const splitter *self, const sn_piece *shape, const nesting *nest, int outer,
                      sn_pieces *pieces)
{
    SN_LIST(sn_contour) contours = {0};
    bool pushed = SN_PUSH(self->cx, &contours, shape->contours[outer]);
    for (int i = 0; pushed && i < shape->contour_count; i++) {
        pushed = nest[i].parent != outer || SN_PUSH(self->cx, &contours, shape->contours[i]);
    }
    sn_piece solid = *shape;
    solid.contour_count = contours.count;
    solid.contours = contours.items;
    solid.solid = true;
    solid.style.even_odd = false;
    return pushed && add_shape(self, solid, pieces);
}

/* Splits a shape into solids if that leaves its picture as it is. */
static bool add_solids(const splitter *self, const sn_piece *shape, sn_pieces *pieces)
{
    SN_SCRATCH(scratch, self->cx);
    nesting *nest = SN_NEW(&scratch, nesting, shape->contour_count);
    if (!nest) {
        return false;
    }
    if (!are_simple(self->cx, shape) || !find_nesting(shape, nest)) {
        return add_shape(self, *shape, pieces);
    }
    for (int i = 0; i < shape->contour_count; i++) {
        if ((nest[i].area > 0) != nest[i].filled) {
            sn_contour_reverse(shape->contours[i]);
        }
    }
    for (int i = 0; i < shape->contour_count; i++) {
        if (nest[i].filled && !add_solid(self, shape, nest, i, pieces)) {
            return false;
        }
    }
    return true;
}

static bool note_dash_starts(sn_context *cx, sn_piece *shape)
{
    shape->dash_start_count = shape->contour_count;
    shape->dash_starts = SN_NEW(cx, sn_vertex, shape->contour_count);
    for (int i = 0; shape->dash_starts && i < shape->contour_count; i++) {
        shape->dash_starts[i] = shape->contours[i].vertices[0];
    }
    return shape->dash_starts != NULL;
}

static bool add_outlines(const splitter *self, const sn_node *node, sn_pieces *pieces)
{
    const bool stroked = is_stroked(node) && !self->in_clip;
    const bool filled = node->fill.kind != SN_PAINT_NONE || self->in_clip;
    sn_piece shape = {.contours = SN_NEW(self->cx, sn_contour, node->outline_count)};
    if (!shape.contours || !take_style(self, node, &shape.style)) {
        return false;
    }
    for (int i = 0; (stroked || filled) && i < node->outline_count; i++) {
        const sn_contour contour = take_contour(self, &node->outlines[i], stroked);
        if (!contour.vertices) {
            return false;
        }
        if (stroked || sn_length(sn_box_size(contour_box(contour))) > 0) {
            shape.contours[shape.contour_count++] = contour;
        }
    }
    if (stroked && node->stroke.dash_count > 0 && !note_dash_starts(self->cx, &shape)) {
        return false;
    }
    const bool lines_apart = !filled && node->stroke.paint.kind == SN_PAINT_COLOR &&
                             node->look.opacity * node->look.stroke.alpha == 1;
    const int count = shape.contour_count;
    shape.contour_count = lines_apart ? 1 : count;
    for (int i = 0; i < count; i += shape.contour_count) {
        if (!add_solids(self, &shape, pieces)) {
            return false;
        }
        shape.contours++;
    }
    return true;
}

/* Whether a clip is a box round everything that it clips, as a page's frame is. */
static bool cuts_nothing(const sn_pieces *clip, sn_box content)
{
    if (clip->count != 1 || clip->items[0].contour_count != 1) {
        return false;
    }
    const sn_contour contour = clip->items[0].contours[0];
    const sn_box box = contour_box(contour);
    const sn_vec2 size = sn_box_size(box);
    return sn_box_contains(sn_box_grow(box, 1e-6 * size.x), content) &&
           sn_outline_area(contour.vertices, contour.count) >= (1 - 1e-9) * size.x * size.y;
}

static bool add_clip(const splitter *self, const sn_node *clip, sn_piece *group)
{
    splitter within = *self;
    within.in_clip = true;
    group->clip = SN_NEW(self->cx, sn_pieces, 1);
    if (!group->clip || !add_node(&within, clip, group->clip)) {
        return false;
    }
    group->clip = cuts_nothing(group->clip, group->box) ? NULL : group->clip;
    return true;
}

static bool add_node(splitter *self, const sn_node *node, sn_pieces *pieces)
{
    sn_piece group = {.style = sn_node_defaults()};
    group.style.name = node->name;
    group.style.look.opacity = node->outline_count > 0 ? 1 : node->look.opacity;
    if (node->outline_count > 0 && !add_outlines(self, node, &group.children)) {
        return false;
    }
    for (int i = 0; i < node->child_count; i++) {
        if (!add_node(self, &node->children[i], &group.children)) {
            return false;
        }
    }
    group.box = sn_pieces_box(group.children);
    if (node->clip && !add_clip(self, node->clip, &group)) {
        return false;
    }
    if (group.children.count > !group.clip && (group.clip || group.style.look.opacity < 1)) {
        return SN_PUSH(self->cx, pieces, group);
    }
    for (int i = 0; i < group.children.count; i++) {
        sn_node *style = &group.children.items[i].style;
        style->look.opacity *= group.style.look.opacity;
        style->name = style->name ? style->name : node->name;
        if (!SN_PUSH(self->cx, pieces, group.children.items[i])) {
            return false;
        }
    }
    return true;
}

bool sn_pieces_of(sn_context *cx, const sn_rig *drawing, sn_affine placement, int first_picture,
                  sn_pieces *pieces)
{
    const sn_drawing *art = drawing->part_count > 0 ? drawing->parts[0].drawing : NULL;
    if (!art) {
        return sn_fail(cx, drawing->file, NULL, "only outlines can morph; give an SVG drawing");
    }
    int outlines = 0;
    int vertices = 0;
    for (int i = 0; i < art->node_count; i++) {
        outlines += art->nodes[i]->outline_count;
        for (int k = 0; k < art->nodes[i]->outline_count; k++) {
            vertices += art->nodes[i]->outlines[k].vertex_count;
        }
    }
    if (outlines > SN_MAX_MORPH_OUTLINES || vertices > SN_MAX_MORPH_VERTICES) {
        return sn_fail(cx, drawing->file, NULL,
                       "%d outlines with %d vertices are past a morph's limits of %d and %d; "
                       "simplify the drawing",
                       outlines, vertices, SN_MAX_MORPH_OUTLINES, SN_MAX_MORPH_VERTICES);
    }
    splitter self = {.cx = cx, .placement = placement, .first_picture = first_picture};
    *pieces = (sn_pieces){0};
    if (!add_node(&self, &art->root, pieces) || sn_failed(cx)) {
        return false;
    }
    return pieces->count > 0 ||
           sn_fail(cx, drawing->file, NULL, "nothing is painted; give a shape a fill or a stroke");
}
