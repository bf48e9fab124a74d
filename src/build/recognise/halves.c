#include "build/recognise/halves.h"

#include "geometry/bezier.h"
#include "geometry/box.h"

/* Shares of an outline's width: how far a toe may reach over, and how near a corner takes a cut. */
static const double MOST_OVERHANG = 0.25;
static const double CORNER_REACH = 0.03;

enum {
    MOST_OUTLINES = 256
};

static sn_box bounds_of(const sn_outline *outline)
{
    return sn_outline_bounds(outline->vertices, outline->vertex_count, outline->closed);
}

/* The box of the outermost outline round this one, so that a hole stays with its shape. */
static sn_box host_box(const sn_node *shape, const sn_outline *outline)
{
    sn_box host = bounds_of(outline);
    for (int i = 0; shape->fill.kind != SN_PAINT_NONE && i < shape->outline_count; i++) {
        const sn_box other = bounds_of(&shape->outlines[i]);
        host = sn_box_contains(other, host) ? other : host;
    }
    return host;
}

static bool straddles(sn_box box, double split)
{
    return sn_min(split - box.min.x, box.max.x - split) > MOST_OVERHANG * sn_box_size(box).x;
}

/* The only segment of an open line that crosses, or -1. */
static int crossing_segment(const sn_node *shape, const sn_outline *outline, double split)
{
    int found = -1;
    int count = 0;
    for (int i = 0; i + 1 < outline->vertex_count; i++) {
        if ((outline->vertices[i].point.x < split) != (outline->vertices[i + 1].point.x < split)) {
            found = i;
            count++;
        }
    }
    return count == 1 && !outline->closed && shape->fill.kind == SN_PAINT_NONE ? found : -1;
}

bool sn_shape_parts_at(const sn_node *shape, double split)
{
    if (!shape || shape->outline_count > MOST_OUTLINES) {
        return false;
    }
    for (int i = 0; i < shape->outline_count; i++) {
        const sn_outline *outline = &shape->outlines[i];
        if (straddles(host_box(shape, outline), split) &&
            crossing_segment(shape, outline, split) < 0) {
            return false;
        }
    }
    return true;
}

static double crossing_parameter(sn_cubic cubic, double split, double reach)
{
    if (fabs(cubic.p[0].x - split) <= reach || fabs(cubic.p[3].x - split) <= reach) {
        return fabs(cubic.p[0].x - split) <= reach ? 0 : 1;
    }
    double before = 0;
    double after = 1;
    for (int i = 0; i < 30; i++) {
        const double t = (before + after) / 2;
        const bool is_before = (sn_cubic_point(cubic, t).x < split) == (cubic.p[0].x < split);
        *(is_before ? &before : &after) = t;
    }
    return before;
}

/* The outline's own vertices are changed. */
static void cut_line(sn_outline *line, int segment, double split, bool toward_minus_x)
{
    sn_vertex *ends = &line->vertices[segment];
    const sn_cubic cubic = sn_segment_of(line->vertices, line->vertex_count, segment);
    const double t =
        crossing_parameter(cubic, split, CORNER_REACH * sn_box_size(bounds_of(line)).x);
    if ((cubic.p[0].x < split) == toward_minus_x) {
        const sn_cubic kept = sn_cubic_piece(cubic, 0, t);
        ends[0].out = kept.p[1];
        ends[1] = (sn_vertex){kept.p[2], kept.p[3], kept.p[3]};
        line->vertex_count = segment + 1 + (t > 0);
    } else {
        const sn_cubic kept = sn_cubic_piece(cubic, t, 1);
        ends[0] = (sn_vertex){kept.p[0], kept.p[0], kept.p[1]};
        ends[1].in = kept.p[2];
        line->vertices += segment + (t == 1);
        line->vertex_count -= segment + (t == 1);
    }
}

bool sn_keep_half(sn_context *cx, sn_node *node, double split, bool toward_minus_x)
{
    SN_LIST(sn_outline) kept = {0};
    for (int i = 0; i < node->outline_count; i++) {
        sn_outline outline = node->outlines[i];
        const sn_box host = host_box(node, &outline);
        const bool is_cut = straddles(host, split);
        if (is_cut) {
            cut_line(&outline, crossing_segment(node, &outline, split), split, toward_minus_x);
        }
        if (is_cut || (host.min.x + host.max.x < 2 * split) == toward_minus_x) {
            (void)SN_PUSH(cx, &kept, outline);
        }
    }
    node->outlines = kept.items;
    node->outline_count = kept.count;
    for (int i = 0; i < node->child_count; i++) {
        sn_keep_half(cx, &node->children[i], split, toward_minus_x);
    }
    return !sn_failed(cx);
}
