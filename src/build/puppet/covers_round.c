#include "build/puppet/covers_round.h"

#include "geometry/bezier.h"

enum {
    PIECES_PER_RADIUS = 5,
    MOST_PIECES = 64
};

/* In radii. An outline that stays within this is round already. */
static const double SLACK = 0.15;

typedef SN_LIST(sn_vertex) vertex_list;

static sn_vec2 drawn_in(const sn_rounding *self, sn_vec2 point)
{
    const sn_vec2 inward = sn_sub(self->centre, point);
    const double excess = sn_length(inward) - self->radius;
    if (excess <= 0 || sn_dot(inward, self->way) <= 0) {
        return point;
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
                        vertex_list *vertices)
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
    vertex_list vertices = {0};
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

static bool sticks_out(const sn_rounding *self, const sn_node *node)
{
    for (int i = 0; i < node->outline_count; i++) {
        for (int k = 0; k < sn_outline_segment_count(&node->outlines[i]); k++) {
            if (farthest_move(self, segment_of(&node->outlines[i], k)) > SLACK * self->radius) {
                return true;
            }
        }
    }
    for (int i = 0; i < node->child_count; i++) {
        if (sticks_out(self, &node->children[i])) {
            return true;
        }
    }
    return false;
}

static bool round_node(sn_context *cx, const sn_rounding *self, sn_node *node)
{
    bool rounded = !node->clip || round_node(cx, self, node->clip);
    for (int i = 0; i < node->outline_count && rounded; i++) {
        rounded = round_outline(cx, self, &node->outlines[i]);
    }
    for (int i = 0; i < node->child_count && rounded; i++) {
        rounded = round_node(cx, self, &node->children[i]);
    }
    return rounded;
}

bool sn_round_off(sn_context *cx, sn_node *node, const sn_rounding *rounding)
{
    return !sticks_out(rounding, node) || round_node(cx, rounding, node);
}
