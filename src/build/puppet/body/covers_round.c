#include "build/puppet/body/covers_round.h"

#include "build/puppet/body/cut.h"
#include "geometry/bezier.h"

enum {
    PIECES_PER_RADIUS = 5,
    MOST_PIECES = 64
};

/* In radii. An outline that stays within this is round already. */
static const double SLACK = 0.15;

static sn_vec2 drawn_in(const sn_rounding *self, sn_vec2 point)
{
    const sn_vec2 inward = sn_sub(self->centre, point);
    const double excess = sn_length(inward) - self->radius;
    if (excess <= 0 || sn_dot(inward, self->way) <= 0) {
        return point;
    }
    if (!self->hiding) {
        return sn_add(point, sn_scale(sn_normalize(inward), excess));
    }
    const double margin = SLACK * self->radius;
    const double hidden = sn_pile_reach(self->hiding, point, sn_normalize(inward), excess + margin);
    return sn_add(point, sn_scale(sn_normalize(inward), sn_max(hidden - margin, 0)));
}

static int count_pieces(const sn_rounding *self, sn_cubic segment)
{
    const double pieces = PIECES_PER_RADIUS * sn_cubic_reach(segment) / self->radius;
    return (int)sn_clamp(ceil(pieces), 1, MOST_PIECES);
}

static double farthest_move(const sn_rounding *self, sn_cubic segment)
{
    const int pieces = count_pieces(self, segment);
    double farthest = 0;
    for (int i = 0; i <= pieces; i++) {
        const sn_vec2 point = sn_cubic_point(segment, (double)i / pieces);
        farthest = sn_max(farthest, sn_distance(point, drawn_in(self, point)));
    }
    return farthest;
}

/* Pieces that move become straight; the rest keep their curve. */
static bool add_segment(sn_context *cx, const sn_rounding *self, sn_cubic segment,
                        sn_vertex_list *vertices)
{
    const int pieces = farthest_move(self, segment) > 0 ? count_pieces(self, segment) : 1;
    for (int i = 0; i < pieces; i++) {
        const sn_cubic piece = sn_cubic_piece(segment, (double)i / pieces, (i + 1.0) / pieces);
        const sn_vec2 end = drawn_in(self, piece.p[3]);
        sn_vertex *last = &vertices->items[vertices->count - 1];
        const bool stays = sn_distance(last->point, piece.p[0]) + sn_distance(end, piece.p[3]) <
                           1e-9 * self->radius;
        last->out = stays ? piece.p[1] : last->point;
        if (!SN_PUSH(cx, vertices, (sn_vertex){stays ? piece.p[2] : end, end, end})) {
            return false;
        }
    }
    return true;
}

static sn_cubic segment_of(const sn_outline *outline, int index)
{
    return sn_segment_of(outline->vertices, outline->vertex_count, index);
}

static bool round_outline(sn_context *cx, const sn_rounding *self, sn_outline *outline)
{
    const sn_vec2 start = drawn_in(self, outline->vertices[0].point);
    sn_vertex_list vertices = {0};
    bool added = SN_PUSH(cx, &vertices, (sn_vertex){start, start, start});
    for (int i = 0; i < sn_outline_segment_count(outline) && added; i++) {
        added = add_segment(cx, self, segment_of(outline, i), &vertices);
    }
    if (added && outline->closed) {
        vertices.items[0].in = vertices.items[--vertices.count].in;
    }
    if (added) {
        outline->vertices = vertices.items;
        outline->vertex_count = vertices.count;
    }
    return added;
}

bool sn_sticks_out(const sn_node *node, const sn_rounding *self)
{
    for (int i = 0; i < node->outline_count; i++) {
        for (int k = 0; k < sn_outline_segment_count(&node->outlines[i]); k++) {
            if (farthest_move(self, segment_of(&node->outlines[i], k)) > SLACK * self->radius) {
                return true;
            }
        }
    }
    for (int i = 0; i < node->child_count; i++) {
        if (sn_sticks_out(&node->children[i], self)) {
            return true;
        }
    }
    return false;
}

/* The stretches of an outline that stay where they are. */
static bool list_kept(sn_context *cx, const sn_rounding *self, const sn_outline *outline,
                      sn_outline_list *kept)
{
    sn_vertex_list run = {0};
    for (int i = 0; i < sn_outline_segment_count(outline); i++) {
        const sn_cubic segment = segment_of(outline, i);
        const int pieces = farthest_move(self, segment) > 0 ? count_pieces(self, segment) : 1;
        for (int k = 0; k < pieces; k++) {
            const sn_cubic piece = sn_cubic_piece(segment, (double)k / pieces, (k + 1.0) / pieces);
            if (farthest_move(self, piece) > 0) {
                (void)(run.count == 0 || sn_add_outline(cx, kept, run, false));
                run = (sn_vertex_list){0};
            } else if (run.count > 0 ||
                       SN_PUSH(cx, &run, (sn_vertex){piece.p[0], piece.p[0], piece.p[0]})) {
                run.items[run.count - 1].out = piece.p[1];
                (void)SN_PUSH(cx, &run, (sn_vertex){piece.p[2], piece.p[3], piece.p[3]});
            }
        }
    }
    return (run.count == 0 || sn_add_outline(cx, kept, run, false)) && !sn_failed(cx);
}

static bool moves(const sn_rounding *self, const sn_outline *outline)
{
    for (int i = 0; i < sn_outline_segment_count(outline); i++) {
        if (farthest_move(self, segment_of(outline, i)) > 0) {
            return true;
        }
    }
    return false;
}

static bool round_shape(sn_context *cx, const sn_rounding *self, sn_node *shape)
{
    sn_portion left = {.filled = {shape->outlines, shape->outline_count, shape->outline_count}};
    bool has_moved = false;
    for (int i = 0; i < shape->outline_count && !sn_failed(cx); i++) {
        sn_outline *outline = &shape->outlines[i];
        if (moves(self, outline)) {
            has_moved =
                list_kept(cx, self, outline, &left.stroked) && round_outline(cx, self, outline);
        } else {
            (void)SN_PUSH(cx, &left.stroked, *outline);
        }
    }
    return !sn_failed(cx) &&
           (self->hiding || !has_moved || sn_paint_portion(cx, shape, &left, shape));
}

bool sn_round_off(sn_context *cx, sn_node *node, const sn_rounding *self)
{
    bool rounded = true;
    for (int i = 0; i < node->child_count && rounded; i++) {
        rounded = sn_round_off(cx, &node->children[i], self);
    }
    return rounded && round_shape(cx, self, node);
}
