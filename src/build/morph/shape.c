/* Two twin shapes as keyed outlines and paints. */
#include <string.h>

#include "base/text.h"
#include "build/morph/leg.h"
#include "geometry/box.h"
#include "geometry/morph/match.h"

enum {
    VERTEX_NUMBERS = sizeof(sn_vertex) / sizeof(double)
};

sn_channel *sn_leg_channel(const sn_leg *leg, int width, int key_count, const double *progress,
                           const double *values)
{
    const sn_channel channel = {
        .curve = {width, key_count, SN_COPY(leg->cx, double, progress, key_count),
                  SN_COPY(leg->cx, double, values, key_count *width),
                  SN_NEW(leg->cx, sn_easing, key_count)},
        .by_name = leg->control_name,
        .by = leg->control,
    };
    return sn_failed(leg->cx) ? NULL : SN_COPY(leg->cx, sn_channel, &channel, 1);
}

bool sn_leg_key_look(const sn_leg *leg, sn_look from, sn_look to, sn_node *node)
{
    const double ends[] = {0, 1};
    node->look = from;
    for (sn_look_field field = 0; field < SN_LOOK_FIELD_COUNT; field++) {
        int width = 0;
        const double *first = sn_look_numbers(&from, field, &width);
        const double *last = sn_look_numbers(&to, field, &width);
        double values[8];
        bool differs = false;
        for (int i = 0; i < width; i++) {
            values[i] = first[i];
            values[width + i] = last[i];
            differs = differs || first[i] != last[i];
        }
        node->look_tracks[field] = differs ? sn_leg_channel(leg, width, 2, ends, values) : NULL;
    }
    return !sn_failed(leg->cx);
}

const char *sn_piece_name(const sn_leg *leg, const sn_piece *piece)
{
    const sn_vec2 middle = sn_box_middle(piece->box);
    return piece->style.name
               ? piece->style.name
               : sn_format(leg->cx, "the shape at %.0f, %.0f", round(middle.x), round(middle.y));
}

static bool is_dot(sn_contour contour)
{
    return contour.count == 1 && sn_cubic_reach(sn_segment_of(contour.vertices, 1, 0)) == 0;
}

bool sn_shapes_can_morph(const sn_piece *from, const sn_piece *to)
{
    if (from->solid && to->solid) {
        return true;
    }
    bool alike = from->contour_count == to->contour_count;
    for (int i = 0; alike && i < from->contour_count; i++) {
        alike = from->contours[i].closed == to->contours[i].closed && !is_dot(from->contours[i]) &&
                !is_dot(to->contours[i]);
    }
    return alike;
}

static double cost_of_match(sn_context *cx, sn_contour from, sn_contour to)
{
    SN_SCRATCH(scratch, cx);
    sn_ruler rulers[2];
    sn_match matches[SN_MAX_MATCHES];
    const bool matched = sn_ruler_make(&scratch, from, &rulers[0]) &&
                         sn_ruler_make(&scratch, to, &rulers[1]) &&
                         sn_match_contours(&scratch, &rulers[0], &rulers[1], 0, matches) > 0;
    return matched ? matches[0].cost : INFINITY;
}

static void reverse_all(sn_piece *piece)
{
    for (int i = 0; i < piece->contour_count; i++) {
        sn_contour_reverse(piece->contours[i]);
    }
}

/* Solids have their winding already. Other shapes run whichever way matches better; reversing all
 * of a shape's outlines leaves its fill as it is. */
static void agree_on_direction(sn_context *cx, sn_piece *from, sn_piece *to)
{
    sn_piece *free = to->solid ? from : to;
    const double as_drawn = cost_of_match(cx, from->contours[0], to->contours[0]);
    reverse_all(free);
    if (as_drawn <= cost_of_match(cx, from->contours[0], to->contours[0])) {
        reverse_all(free);
    }
}

static bool stays_still(const sn_vertex *vertices, int count, int key_count)
{
    const sn_vec2 *points = (const sn_vec2 *)vertices;
    const double negligible = 1e-9 * sn_length(sn_box_size(sn_box_of(points, 3 * count)));
    for (int i = 3 * count; i < 3 * count * key_count; i++) {
        if (sn_distance(points[i], points[i % (3 * count)]) > negligible) {
            return false;
        }
    }
    return true;
}

/* `vertices` holds the outline at each of the tween's keys. Its setup pose is the one at `end`,
 * since a gradient is carried along from there. */
static bool key_outline(const sn_leg *leg, const sn_tween *tween, sn_contour shape,
                        const sn_vertex *vertices, int end, sn_outline *outline)
{
    int rest = 0;
    while (tween->progress[rest] < end) {
        rest++;
    }
    *outline = (sn_outline){
        .closed = shape.closed,
        .vertex_count = shape.count,
        .vertices = SN_COPY(leg->cx, sn_vertex, &vertices[rest * shape.count], shape.count),
    };
    if (!stays_still(vertices, shape.count, tween->key_count)) {
        outline->keys = sn_leg_channel(leg, VERTEX_NUMBERS * shape.count, tween->key_count,
                                       tween->progress, (const double *)vertices);
    }
    return !sn_failed(leg->cx);
}

static bool key_twin_outline(const sn_leg *leg, const sn_tween *tween, int index, int end,
                             sn_outline *outline)
{
    SN_SCRATCH(scratch, leg->cx);
    const sn_contour first = sn_bundle_contour(&tween->bundle, tween->keys, index);
    sn_vertex *vertices = SN_NEW(&scratch, sn_vertex, tween->key_count * first.count);
    for (int key = 0; vertices && key < tween->key_count; key++) {
        memcpy(&vertices[key * first.count], &first.vertices[key * tween->bundle.vertex_count],
               (size_t)first.count * sizeof *vertices);
    }
    return vertices && key_outline(leg, tween, first, vertices, end, outline);
}

/* A hole with no twin is carried by the shape around it, from where it is at the end `end`. */
static bool key_spare_hole(const sn_leg *leg, const sn_tween *tween, sn_contour hole, int end,
                           sn_outline *outline)
{
    SN_SCRATCH(scratch, leg->cx);
    const sn_vertex *vertices = sn_tween_carry(&scratch, tween, end, hole);
    return vertices && key_outline(leg, tween, hole, vertices, end, outline);
}

/* In a file, an outline's setup pose is its first key. This puts it there, out of the control's
 * range. */
static bool lead_with_setup_pose(const sn_leg *leg, sn_outline *outline)
{
    SN_SCRATCH(scratch, leg->cx);
    const sn_curve *keys = &outline->keys->curve;
    const size_t key_size = (size_t)keys->width * sizeof(double);
    double *progress = SN_NEW(&scratch, double, keys->key_count + 1);
    double *values = SN_NEW(&scratch, double, (keys->key_count + 1) * keys->width);
    if (!progress || !values) {
        return false;
    }
    progress[0] = keys->times[0] - 1;
    memcpy(progress + 1, keys->times, (size_t)keys->key_count * sizeof *progress);
    memcpy(values, outline->vertices, key_size);
    memcpy(values + keys->width, keys->values, (size_t)keys->key_count * key_size);
    outline->keys = sn_leg_channel(leg, keys->width, keys->key_count + 1, progress, values);
    return outline->keys != NULL;
}

static bool has_flat_paint(const sn_node *node)
{
    return node->fill.kind <= SN_PAINT_COLOR && node->stroke.paint.kind <= SN_PAINT_COLOR;
}

static bool add_outlines(const sn_leg *leg, const sn_tween *tween, const sn_piece *piece, int end,
                         sn_node *node)
{
    node->outline_count = piece->contour_count;
    node->outlines = SN_NEW(leg->cx, sn_outline, piece->contour_count);
    bool keyed = node->outlines != NULL;
    for (int i = 0; keyed && i < piece->contour_count; i++) {
        keyed = i < tween->bundle.contour_count
                    ? key_twin_outline(leg, tween, i, end, &node->outlines[i])
                    : key_spare_hole(leg, tween, piece->contours[i], end, &node->outlines[i]);
        keyed = keyed && sn_restore_dash_start(leg->cx, piece, end, &node->outlines[i]);
        if (keyed && node->outlines[i].keys && !has_flat_paint(node)) {
            keyed = lead_with_setup_pose(leg, &node->outlines[i]);
        }
    }
    return keyed;
}

static bool same_pen(const sn_stroke *a, const sn_stroke *b)
{
    return a->cap == b->cap && a->join == b->join && a->miter_limit == b->miter_limit &&
           a->pen.a == b->pen.a && a->pen.b == b->pen.b && a->pen.c == b->pen.c &&
           a->pen.d == b->pen.d && a->taper == b->taper;
}

/* Gives each style the paints that only the other has, at no strength. Returns false, and leaves
 * them as they are, if they differ in more than keys can change. */
static bool share_paints(sn_node styles[2])
{
    const bool both_stroked = styles[0].stroke.paint.kind != SN_PAINT_NONE &&
                              styles[1].stroke.paint.kind != SN_PAINT_NONE;
    if (styles[0].even_odd != styles[1].even_odd || styles[0].stroke.dash_count > 0 ||
        styles[1].stroke.dash_count > 0 ||
        (both_stroked && (!same_pen(&styles[0].stroke, &styles[1].stroke) ||
                          styles[0].stroke_behind != styles[1].stroke_behind))) {
        return false;
    }
    if (!has_flat_paint(&styles[0]) || !has_flat_paint(&styles[1])) {
        return false;
    }
    for (int i = 0; i < 2; i++) {
        sn_node *bare = &styles[i];
        const sn_node *other = &styles[!i];
        if (bare->fill.kind == SN_PAINT_NONE && other->fill.kind != SN_PAINT_NONE) {
            bare->fill = other->fill;
            bare->look.fill = other->look.fill;
            bare->look.fill.alpha = 0;
        }
        if (bare->stroke.paint.kind == SN_PAINT_NONE && other->stroke.paint.kind != SN_PAINT_NONE) {
            bare->stroke = other->stroke;
            bare->stroke_behind = other->stroke_behind;
            bare->look.stroke = other->look.stroke;
            bare->look.stroke_width = 0;
        }
    }
    return true;
}

bool sn_morph_shapes(sn_leg *leg, sn_piece *from, sn_piece *to, sn_twin_nodes *twins)
{
    sn_morphed_shape shape = {.name = sn_piece_name(leg, from), .solid = from->solid && to->solid};
    if (!shape.solid) {
        agree_on_direction(leg->cx, from, to);
    } else if (!sn_pair_holes(leg->cx, from, to)) {
        return false;
    }
    const sn_tween_request request = {
        .contour_count = (int)sn_min(from->contour_count, to->contour_count),
        .from = from->contours,
        .to = to->contours,
        .solid = shape.solid,
        .before = leg->before,
        .beyond = leg->beyond,
        .tolerance = leg->options->tolerance,
    };
    if (!sn_tween_make(leg->cx, &request, &shape.tween) || !SN_PUSH(leg->cx, &leg->shapes, shape)) {
        return false;
    }
    sn_node *nodes = twins->nodes;
    nodes[0] = from->style;
    nodes[1] = to->style;
    twins->difference = NULL;
    if (share_paints(nodes)) {
        if (!sn_leg_key_look(leg, nodes[0].look, nodes[1].look, &nodes[0])) {
            return false;
        }
        nodes[1] = nodes[0];
    } else {
        twins->difference = "its paint cannot be keyed";
    }
    if (from->contour_count != to->contour_count) {
        twins->difference =
            from->contour_count < to->contour_count ? "a hole appears" : "a hole disappears";
    }
    return add_outlines(leg, &shape.tween, from, 0, &nodes[0]) &&
           add_outlines(leg, &shape.tween, to, 1, &nodes[1]);
}
