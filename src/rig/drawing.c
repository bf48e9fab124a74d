#include "rig/drawing.h"

#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "geometry/bezier.h"
#include "geometry/box.h"
#include "rig/stroke/path.h"
#include "sinew/limits.h"

sn_node sn_node_defaults(void)
{
    const sn_color black = {.alpha = 1};
    const sn_paint none = {.space = SN_IDENTITY, .picture = -1};
    return (sn_node){
        .look = {.opacity = 1, .fill = black, .stroke = black, .stroke_width = 1, .trim_end = 1},
        .fill = none,
        .stroke = {.paint = none, .pen = SN_IDENTITY, .miter_limit = 4},
    };
}

double *sn_look_numbers(sn_look *look, sn_look_field field, int *count)
{
    void *const fields[SN_LOOK_FIELD_COUNT] = {
        &look->opacity,    &look->fill,     &look->stroke,      &look->stroke_width,
        &look->trim_start, &look->trim_end, &look->trim_offset,
    };
    *count = field == SN_LOOK_FILL || field == SN_LOOK_STROKE ? 4 : 1;
    return fields[field];
}

typedef struct layout {
    sn_context *cx;
    const char *file;
    double spacing;
    sn_drawing *drawing;
    SN_LIST(sn_node *) nodes;
    int point_count;
} layout;

/* Past the last segment of an open outline comes the straight edge that closes its fill. */
static sn_cubic edge_of(const sn_outline *outline, const sn_vertex *vertices, int index)
{
    const sn_cubic edge = sn_segment_of(vertices, outline->vertex_count, index);
    return index < sn_outline_segment_count(outline) ? edge : sn_line_between(edge.p[0], edge.p[3]);
}

sn_outline sn_outline_as_filled(const sn_outline *outline)
{
    sn_outline filled = *outline;
    if (!outline->closed && outline->pieces && outline->pieces[outline->vertex_count - 1] > 0) {
        filled.closed = true;
        filled.posed_count += outline->pieces[outline->vertex_count - 1] - 1;
    }
    return filled;
}

/* The longest that a segment gets in any of the outline's keys. */
static double longest_reach(const sn_outline *outline, int segment)
{
    double reach = sn_cubic_reach(edge_of(outline, outline->vertices, segment));
    for (int key = 0; outline->keys && key < outline->keys->curve.key_count; key++) {
        const sn_vertex *keyed =
            (const sn_vertex *)outline->keys->curve.values + (ptrdiff_t)key * outline->vertex_count;
        reach = sn_max(reach, sn_cubic_reach(edge_of(outline, keyed, segment)));
    }
    return reach;
}

static bool place_outline(layout *self, sn_outline *outline, bool is_filled)
{
    enum {
        MOST_PIECES = 256
    };
    const int segments = sn_outline_segment_count(outline);
    const int edges = is_filled ? outline->vertex_count : segments;
    outline->first_point = self->point_count;
    outline->posed_count = outline->vertex_count;
    outline->pieces = self->spacing > 0 ? SN_NEW(self->cx, int, outline->vertex_count) : NULL;
    for (int i = 0; outline->pieces && i < edges && outline->posed_count <= SN_MAX_POINTS; i++) {
        outline->pieces[i] =
            (int)sn_clamp(ceil(longest_reach(outline, i) / self->spacing), 1, MOST_PIECES);
        outline->posed_count += i < segments ? outline->pieces[i] - 1 : 0;
    }
    const int count = sn_outline_as_filled(outline).posed_count;
    if (count > (SN_MAX_POINTS - self->point_count) / 3) {
        return sn_fail(self->cx, self->file, NULL,
                       "the drawing has more vertices than the limit of %d; simplify it or split "
                       "it into parts",
                       SN_MAX_POINTS / 3);
    }
    self->point_count += 3 * count;
    self->drawing->moves |= outline->keys || outline->track_count > 0 || outline->morph_count > 0;
    return !sn_failed(self->cx);
}

static bool place_node(layout *self, sn_node *node, int depth, bool is_clip)
{
    if (depth > SN_MAX_NODE_DEPTH || self->nodes.count == SN_MAX_NODES) {
        return sn_fail(
            self->cx, self->file, NULL,
            "the drawing is past the limits of %d shapes and %d nested groups; simplify it",
            SN_MAX_NODES, SN_MAX_NODE_DEPTH);
    }
    node->index = self->nodes.count;
    bool placed = SN_PUSH(self->cx, &self->nodes, node);
    self->drawing->moves |= node->pucker != NULL;
    for (int field = 0; field < SN_LOOK_FIELD_COUNT; field++) {
        self->drawing->look_varies |= node->look_tracks[field] != NULL;
    }
    for (int i = 0; i < node->outline_count && placed; i++) {
        placed =
            place_outline(self, &node->outlines[i], is_clip || node->fill.kind != SN_PAINT_NONE);
    }
    for (int i = 0; i < node->child_count && placed; i++) {
        placed = place_node(self, &node->children[i], depth + 1, is_clip);
    }
    return placed && (!node->clip || place_node(self, node->clip, depth + 1, true));
}

/* Handles on their points make a straight line that is slow at its ends. This one is even. */
static sn_cubic evenly_paced(sn_cubic cubic)
{
    if (sn_distance(cubic.p[0], cubic.p[1]) + sn_distance(cubic.p[2], cubic.p[3]) == 0) {
        cubic.p[1] = sn_lerp(cubic.p[0], cubic.p[3], 1.0 / 3);
        cubic.p[2] = sn_lerp(cubic.p[0], cubic.p[3], 2.0 / 3);
    }
    return cubic;
}

void sn_outline_subdivide(const sn_node *node, const sn_outline *outline, const sn_vertex *vertices,
                          sn_vec2 *points)
{
    sn_vertex *posed = (sn_vertex *)(points + outline->first_point);
    if (!outline->pieces) {
        memcpy(posed, vertices, (size_t)outline->vertex_count * sizeof *posed);
        return;
    }
    /* A straight segment of an outline that moves may gain handles, and must not jump when it does.
     */
    const bool is_static =
        !node->pucker && !outline->keys && outline->track_count == 0 && outline->morph_count == 0;
    posed[0] = vertices[0];
    posed[outline->posed_count - 1] = vertices[outline->vertex_count - 1];
    const sn_outline filled = sn_outline_as_filled(outline);
    int at = 0;
    for (int i = 0; i < sn_outline_segment_count(&filled); i++) {
        const sn_cubic segment = edge_of(outline, vertices, i);
        const sn_cubic whole = is_static ? evenly_paced(segment) : segment;
        const double pieces = outline->pieces[i];
        for (int k = 0; k < outline->pieces[i]; k++) {
            const sn_cubic piece = sn_cubic_piece(whole, k / pieces, (k + 1) / pieces);
            posed[at].point = piece.p[0];
            posed[at].out = piece.p[1];
            at = (at + 1) % filled.posed_count;
            posed[at].in = piece.p[2];
        }
    }
}

sn_vec2 *sn_drawing_lay_out(sn_context *cx, sn_drawing *drawing, double spacing, const char *file,
                            int *point_count)
{
    layout self = {.cx = cx, .file = file, .spacing = spacing, .drawing = drawing};
    drawing->moves = drawing->look_varies = false;
    sn_vec2 *points =
        place_node(&self, &drawing->root, 0, false) ? SN_NEW(cx, sn_vec2, self.point_count) : NULL;
    if (!points) {
        return NULL;
    }
    drawing->nodes = self.nodes.items;
    drawing->node_count = self.nodes.count;
    for (int i = 0; i < drawing->node_count; i++) {
        const sn_node *node = drawing->nodes[i];
        for (int k = 0; k < node->outline_count; k++) {
            sn_outline_subdivide(node, &node->outlines[k], node->outlines[k].vertices, points);
        }
    }
    *point_count = self.point_count;
    return points;
}

/* How many half-widths the stroke of an outline sticks out, at its sharpest mitre or its caps. */
static double overhang(const sn_stroke *stroke, const sn_vertex *vertices, int count)
{
    double farthest = stroke->cap == SN_CAP_SQUARE ? sqrt(2) : 1;
    for (int i = 0; stroke->join == SN_JOIN_MITER && i < count; i++) {
        /* Just inside each end, since a segment without handles has no speed at the very end. */
        const sn_vec2 in = sn_cubic_velocity(sn_segment_of(vertices, count, i), 1 - 1e-3);
        const sn_vec2 out =
            sn_cubic_velocity(sn_segment_of(vertices, count, (i + 1) % count), 1e-3);
        const double mitre = 2 / sn_length(sn_add(sn_normalize(in), sn_normalize(out)));
        farthest = mitre <= stroke->miter_limit ? sn_max(farthest, mitre) : farthest;
    }
    return farthest;
}

static sn_box node_bounds(const sn_node *node, const sn_vec2 *points, const sn_look *looks,
                          sn_affine carry)
{
    const double width = looks ? looks[node->index].stroke_width : node->look.stroke_width;
    sn_box box = SN_EMPTY_BOX;
    for (int i = 0; i < node->outline_count; i++) {
        const sn_outline *outline = &node->outlines[i];
        const sn_vertex *vertices = sn_outline_posed(outline, points);
        const sn_outline filled = sn_outline_as_filled(outline);
        sn_box painted = sn_outline_bounds(vertices, filled.posed_count, filled.closed);
        if (node->stroke.paint.kind != SN_PAINT_NONE) {
            const double nib = sn_principal_scales(sn_compose(carry, node->stroke.pen)).x;
            painted = sn_box_grow(
                painted, nib * width / 2 * overhang(&node->stroke, vertices, outline->posed_count));
        }
        box = sn_box_union(box, painted);
    }
    for (int i = 0; i < node->child_count; i++) {
        box = sn_box_union(box, node_bounds(&node->children[i], points, looks, carry));
    }
    if (node->clip) {
        box = sn_box_intersection(box, node_bounds(node->clip, points, looks, carry));
    }
    return sn_box_is_empty(box) ? SN_EMPTY_BOX : box;
}

sn_box sn_drawing_bounds(const sn_drawing *drawing, const sn_vec2 *points, const sn_look *looks,
                         sn_affine carry)
{
    return node_bounds(&drawing->root, points, looks, carry);
}
