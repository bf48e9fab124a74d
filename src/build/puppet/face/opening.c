/* The drawing is made anew, back to front: what was behind the aperture, its fill, one clipped
 * group of what is inside, its stroke, and what was in front. */
#include "build/puppet/face/opening.h"

#include "geometry/bezier.h"
#include "geometry/box.h"

typedef SN_LIST(sn_node) node_list;

typedef struct builder {
    sn_context *cx;
    const sn_opening_plan *plan;
    sn_opening *opening;
    const sn_face_shape *aperture;
    sn_box box; /* of the aperture */
    double size;
    bool is_eye;
    int vertex_count; /* of the aperture and its window */
} builder;

static void note_outline(builder *self, sn_opening_outline entry)
{
    (void)SN_PUSH(self->cx, &self->opening->outlines, entry);
}

static void trace_into(builder *self, sn_outline *outline, const sn_lens *lens, int count,
                       sn_opening_outline entry)
{
    *outline = (sn_outline){
        .closed = true, .vertex_count = count, .vertices = SN_NEW(self->cx, sn_vertex, count)};
    entry.outline = outline;
    entry.lens = SN_COPY(self->cx, sn_lens, lens, 1);
    if (outline->vertices) {
        sn_lens_trace(lens, entry.is_clockwise, count, outline->vertices);
        note_outline(self, entry);
    }
}

/* A node painted like `style`, whose one outline is a lens. */
static sn_node lens_node(builder *self, sn_node style, const sn_lens *lens, sn_trait trait)
{
    style.clip = NULL;
    style.stroke.join = SN_JOIN_ROUND;
    style.outlines = SN_NEW(self->cx, sn_outline, 1);
    style.outline_count = style.outlines ? 1 : 0;
    if (style.outlines) {
        trace_into(self, style.outlines, lens, self->vertex_count,
                   (sn_opening_outline){.trait = trait, .is_clockwise = true});
    }
    return style;
}

static void note_tree(builder *self, const sn_node *node, sn_opening_outline entry)
{
    for (int i = 0; i < node->outline_count; i++) {
        entry.outline = &node->outlines[i];
        note_outline(self, entry);
    }
    for (int i = 0; i < node->child_count; i++) {
        note_tree(self, &node->children[i], entry);
    }
    if (node->clip) {
        note_tree(self, node->clip, entry);
    }
}

/* The share of a shape's outline that lies within the aperture, and clear of its edge. */
static double share_inside(const builder *self, const sn_face_shape *shape)
{
    enum {
        STEPS = 6
    };
    const sn_outline *outline = sn_face_main_outline(&shape->node);
    const double margin = (shape->area > 0 ? -0.01 : 0.04) * self->size;
    double inside = 0;
    double total = 0;
    for (int i = 0; i < sn_outline_segment_count(outline); i++) {
        const sn_cubic segment = sn_segment_of(outline->vertices, outline->vertex_count, i);
        const double length = sn_cubic_reach(segment);
        for (int k = 0; k < STEPS; k++) {
            const sn_vec2 point = sn_cubic_point(segment, (k + 0.5) / STEPS);
            const sn_vec2 here = sn_lens_at(&self->opening->drawn, point.x);
            inside += here.y > 0 && fabs(point.y - here.x) < here.y - margin ? length : 0;
            total += length;
        }
    }
    return total > 0 ? inside / total : 0;
}

static bool is_inside(const builder *self, const sn_face_shape *shape)
{
    if (!self->plan->shapes->opens || shape == self->aperture) {
        return false;
    }
    if (shape->role == SN_ROLE_TEETH || shape->role == SN_ROLE_TONGUE ||
        shape->role == SN_ROLE_PUPIL) {
        return shape > self->aperture || shape->role != self->aperture->role;
    }
    const bool is_lash = self->is_eye && shape->lightness < SN_DARK &&
                         sn_box_size(shape->box).x > 0.9 * sn_box_size(self->box).x;
    const bool is_cut_to_fit = shape->node.clip && sn_box_contains(self->box, shape->box);
    return shape > self->aperture && !is_lash && (is_cut_to_fit || share_inside(self, shape) > 0.6);
}

static bool runs_round_aperture(const builder *self, const sn_outline *outline)
{
    const sn_box box = sn_outline_bounds(outline->vertices, outline->vertex_count, true);
    if (!outline->closed || !self->plan->shapes->opens || self->plan->frame ||
        !sn_box_contains(sn_box_grow(box, 0.08 * self->size), self->box)) {
        return false;
    }
    const sn_lens lens = sn_lens_of(outline, true);
    const sn_vec2 outer = sn_lens_at(&lens, self->opening->drawn.centre);
    const sn_vec2 inner = sn_lens_at(&self->opening->drawn, self->opening->drawn.centre);
    return fabs(outer.x - inner.x) + 0.7 * inner.y <= outer.y;
}

/* A fold above an eye, or a bag below it, hardly moves with the lids. */
static double following_share(const builder *self, const sn_face_shape *shape)
{
    const sn_box near = sn_box_grow(self->box, -0.04 * self->size);
    const bool is_apart = shape->box.max.y < near.min.y || shape->box.min.y > near.max.y;
    if (!self->is_eye || !self->plan->shapes->opens || !is_apart) {
        return 1;
    }
    const bool is_ink = shape->lightness < SN_DARK;
    if (is_ink && self->aperture->lightness < SN_DARK) {
        return 1; /* the lash of a dot */
    }
    return is_ink || shape->area == 0 ? 0.25 : 0;
}

static void trace_line(builder *self, sn_outline *outline)
{
    const bool from_left = outline->vertices[0].point.x < self->opening->drawn.centre;
    *outline = (sn_outline){.vertex_count = SN_LINE_VERTICES,
                            .vertices = SN_NEW(self->cx, sn_vertex, SN_LINE_VERTICES)};
    if (outline->vertices) {
        sn_lens_trace_middle(&self->opening->drawn, from_left, outline->vertices);
        note_outline(self, (sn_opening_outline){.trait = SN_TRAIT_LINE,
                                                .outline = outline,
                                                .is_clockwise = from_left});
    }
}

static void add_around(builder *self, node_list *nodes, const sn_face_shape *shape)
{
    const double spacing = 0.4 * sn_box_size(self->box).x;
    const sn_opening_outline follower = {.trait = SN_TRAIT_FOLLOWER,
                                         .share = following_share(self, shape)};
    sn_node node = sn_face_copy_node(self->cx, &shape->node, spacing);
    node.stroke.join = SN_JOIN_ROUND;
    for (int i = 0; !sn_failed(self->cx) && i < node.outline_count; i++) {
        sn_outline *outline = &node.outlines[i];
        if (shape == self->aperture && node.outline_count == 1 && sn_outline_runs_across(outline)) {
            trace_line(self, outline);
        } else if (shape->is_lip || runs_round_aperture(self, outline)) {
            const sn_trait trait = shape->is_lip ? SN_TRAIT_LIP : SN_TRAIT_EDGE;
            const sn_lens lens = sn_lens_of(outline, true);
            const bool is_clockwise = sn_outline_area(outline->vertices, outline->vertex_count) > 0;
            trace_into(self, outline, &lens, sn_lens_vertex_count(&lens),
                       (sn_opening_outline){.trait = trait, .is_clockwise = is_clockwise});
        } else {
            sn_opening_outline entry = follower;
            entry.outline = outline;
            note_outline(self, entry);
        }
    }
    if (node.clip) {
        note_tree(self, node.clip, follower);
    }
    self->opening->is_inked |= follower.share == 1 && shape->lightness < SN_DARK &&
                               sn_box_size(shape->box).x > 0.7 * sn_box_size(self->box).x;
    (void)SN_PUSH(self->cx, nodes, node);
}

static sn_node group_of(node_list nodes)
{
    sn_node group = sn_node_defaults();
    group.children = nodes.items;
    group.child_count = nodes.count;
    return group;
}

static void add_inside(builder *self, node_list *nodes)
{
    const sn_face_shapes *shapes = self->plan->shapes;
    node_list inside = {0};
    for (const sn_face_shape *shape = shapes->items; shape < shapes->items + shapes->count;
         shape++) {
        if (!is_inside(self, shape)) {
            continue;
        }
        sn_node bare = shape->node;
        bare.clip = NULL; /* the window stands in for it */
        const double spacing = self->is_eye ? INFINITY : 0.4 * self->size;
        const sn_node node = sn_face_copy_node(self->cx, &bare, spacing);
        note_tree(
            self, &node,
            (sn_opening_outline){.trait = SN_TRAIT_INSIDE, .role = shape->role, .box = shape->box});
        (void)SN_PUSH(self->cx, &inside, node);
    }
    if (inside.count > 0) {
        const sn_node window =
            lens_node(self, sn_node_defaults(), &self->plan->drawn.window, SN_TRAIT_WINDOW);
        sn_node group = group_of(inside);
        group.clip = SN_COPY(self->cx, sn_node, &window, 1);
        (void)SN_PUSH(self->cx, nodes, group);
    }
}

/* Black ink opens on a dark red, so that the line still reads as its edge. An outline that was
 * drawn hollow stays so. */
static void paint_throat(const sn_face_shape *line, sn_node *fill)
{
    const double black = 0.25;
    if (line->node.outlines->closed) {
        fill->fill.kind = SN_PAINT_NONE;
    } else if (line->lightness < black && fill->fill.kind == SN_PAINT_COLOR) {
        fill->look.fill = (sn_color){0.42, 0.1, 0.14, fill->look.fill.alpha};
    }
}

static void add_aperture(builder *self, node_list *nodes)
{
    const sn_node *drawn = &self->aperture->node;
    const bool is_stroked = drawn->stroke.paint.kind != SN_PAINT_NONE;
    sn_node fill = *drawn;
    sn_node stroke = *drawn;
    if (self->aperture->area == 0) { /* a line between lips opens in its own colour */
        fill.fill = drawn->stroke.paint;
        fill.look.fill = drawn->look.stroke;
        stroke.stroke.taper = NULL;
    }
    if (self->plan->shapes->is_bare_line) {
        paint_throat(self->aperture, &fill);
    }
    if (!drawn->stroke_behind) {
        fill.stroke.paint.kind = SN_PAINT_NONE;
    }
    stroke.fill.kind = SN_PAINT_NONE;
    const sn_node back = lens_node(self, fill, &self->opening->drawn, SN_TRAIT_EDGE);
    (void)SN_PUSH(self->cx, nodes, back);
    add_inside(self, nodes);
    if (is_stroked && !drawn->stroke_behind) {
        const sn_node front = lens_node(self, stroke, &self->opening->drawn, SN_TRAIT_EDGE);
        (void)SN_PUSH(self->cx, nodes, front);
    }
    self->opening->is_inked |= is_stroked || (self->is_eye && self->aperture->lightness < SN_DARK);
}

/* In the darkest colour of the eye. */
static void add_lid(builder *self, node_list *nodes)
{
    const sn_face_shapes *shapes = self->plan->shapes;
    sn_node style = sn_node_defaults();
    style.fill.kind = SN_PAINT_COLOR;
    double darkest = 0.5;
    for (const sn_face_shape *shape = shapes->items; shape < shapes->items + shapes->count;
         shape++) {
        if (shape->node.fill.kind == SN_PAINT_COLOR && shape->lightness < darkest) {
            darkest = shape->lightness;
            style.look.fill = shape->node.look.fill;
        }
    }
    const sn_lens line = sn_opening_lid(&self->plan->drawn);
    const sn_node lid = lens_node(self, style, &line, SN_TRAIT_LID);
    (void)SN_PUSH(self->cx, nodes, lid);
}

static sn_node *frame_node(builder *self)
{
    sn_node style = sn_node_defaults();
    sn_outline outline = *self->plan->frame;
    style.outlines = &outline;
    style.outline_count = 1;
    const sn_node frame = sn_face_copy_node(self->cx, &style, self->size);
    note_tree(self, &frame, (sn_opening_outline){.trait = SN_TRAIT_FRAME});
    return SN_COPY(self->cx, sn_node, &frame, 1);
}

bool sn_opening_make(sn_context *cx, const sn_opening_plan *plan, sn_opening *opening)
{
    const sn_face_shapes *shapes = plan->shapes;
    *opening = (sn_opening){.drawn = plan->drawn.edge};
    builder self = {.cx = cx,
                    .plan = plan,
                    .opening = opening,
                    .aperture = &shapes->items[shapes->aperture],
                    .box = sn_lens_box(&opening->drawn),
                    .vertex_count = sn_lens_vertex_count(&opening->drawn)};
    self.size = sn_max(sn_box_size(self.box).x, sn_box_size(self.box).y);
    self.is_eye = self.aperture->role != SN_ROLE_MOUTH;
    node_list nodes = {0};
    for (const sn_face_shape *shape = shapes->items; shape < shapes->items + shapes->count;
         shape++) {
        const bool needs_opening = shape->role == SN_ROLE_TEETH || shape->role == SN_ROLE_TONGUE;
        if (shape == self.aperture && shapes->opens) {
            add_aperture(&self, &nodes);
        } else if (!is_inside(&self, shape) && !needs_opening) {
            add_around(&self, &nodes, shape);
        }
    }
    if (self.is_eye && shapes->opens && !opening->is_inked) {
        add_lid(&self, &nodes);
    }
    sn_node root = group_of(nodes);
    root.clip = plan->frame ? frame_node(&self) : NULL;
    return sn_face_art_make(cx, root, plan->file, &opening->art);
}
