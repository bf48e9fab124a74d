#include "rig/shape.h"

#include <string.h>

#include "geometry/bezier.h"
#include "geometry/box.h"
#include "rig/drawing.h"

/* The shapes with the base, which has no offsets, put in its place among them at weight 0. */
static sn_target_shape shape_at(const sn_morph *morph, int index)
{
    int negative = 0;
    while (negative < morph->shape_count && morph->shapes[negative].weight < 0) {
        negative++;
    }
    return index == negative ? (sn_target_shape){0} : morph->shapes[index - (index > negative)];
}

/* Straight from shape to shape, and straight on beyond the first and the last. */
void sn_morph_shares(const sn_morph *morph, double weight, sn_shape_share shares[2])
{
    int upper = 1;
    while (upper < morph->shape_count && shape_at(morph, upper).weight < weight) {
        upper++;
    }
    const sn_target_shape ends[] = {shape_at(morph, upper - 1), shape_at(morph, upper)};
    const double progress = (weight - ends[0].weight) / (ends[1].weight - ends[0].weight);
    shares[0] = (sn_shape_share){ends[0].offsets, 1 - progress};
    shares[1] = (sn_shape_share){ends[1].offsets, progress};
}

/* Adds a target's offsets at a weight to `count` points. */
static void apply_morph(const sn_morph *morph, double weight, sn_vec2 *points, int count)
{
    sn_shape_share ends[2];
    sn_morph_shares(morph, weight, ends);
    for (int end = 0; end < 2; end++) {
        const double share = ends[end].share;
        for (int i = 0; ends[end].offsets && share != 0 && i < count; i++) {
            points[i] = sn_add(points[i], sn_scale(ends[end].offsets[i], share));
        }
    }
}

static void apply_morphs(const sn_moment *moment, const sn_morph *morphs, int morph_count,
                         sn_vec2 *points, int count)
{
    for (int i = 0; i < morph_count; i++) {
        apply_morph(&morphs[i], sn_channel_number(moment, &morphs[i].weight), points, count);
    }
}

static void apply_vertex_track(const sn_moment *moment, const sn_vertex_track *track,
                               sn_vertex *vertex)
{
    const sn_vec2 value = sn_channel_point(moment, &track->value);
    if (track->field == SN_VERTEX_POINT) {
        const sn_vec2 move = sn_sub(value, vertex->point);
        *vertex = (sn_vertex){sn_add(vertex->in, move), value, sn_add(vertex->out, move)};
    } else if (track->field == SN_VERTEX_IN) {
        vertex->in = sn_add(vertex->point, value);
    } else {
        vertex->out = sn_add(vertex->point, value);
    }
}

/* The axis that was squashed or stretched most keeps its new size, and the other makes up the
 * area, about its middle; so a shape squashed onto the ground stays on it. */
static void restore_area(const sn_outline *outline, sn_vertex *vertices)
{
    const int count = outline->vertex_count;
    const double factor =
        sn_outline_area(outline->vertices, count) / sn_outline_area(vertices, count);
    if (!(factor > 0 && isfinite(factor))) {
        return;
    }
    const sn_box box = sn_outline_bounds(vertices, count, true);
    const sn_vec2 rest = sn_box_size(sn_outline_bounds(outline->vertices, count, true));
    const sn_vec2 size = sn_box_size(box);
    /* Squared, so that the choice of axis is smooth where both change. */
    const double across = pow(log(size.x / rest.x), 2);
    const double down = pow(log(size.y / rest.y), 2);
    const double share_across = across + down > 0 ? down / (across + down) : 0.5;
    const sn_vec2 scale = {pow(factor, share_across), pow(factor, 1 - share_across)};
    const sn_vec2 middle = sn_box_middle(box);
    sn_vec2 *points = (sn_vec2 *)vertices;
    for (int i = 0; i < 3 * count; i++) {
        const sn_vec2 offset = sn_sub(points[i], middle);
        points[i] = (sn_vec2){middle.x + offset.x * scale.x, middle.y + offset.y * scale.y};
    }
}

/* Puffing draws the points toward their centre and pushes the handles away from it. */
static void pucker(sn_vertex *vertices, int count, double amount)
{
    sn_vec2 centre = {0, 0};
    for (int i = 0; i < count; i++) {
        centre = sn_add(centre, sn_scale(vertices[i].point, 1.0 / count));
    }
    for (int i = 0; i < count; i++) {
        vertices[i].in = sn_lerp(vertices[i].in, centre, -amount);
        vertices[i].point = sn_lerp(vertices[i].point, centre, amount);
        vertices[i].out = sn_lerp(vertices[i].out, centre, -amount);
    }
}

static void shape_outline(const sn_moment *moment, const sn_outline *outline, sn_vertex *vertices)
{
    if (outline->keys) {
        sn_channel_sample(moment, outline->keys, (double *)vertices);
    } else {
        memcpy(vertices, outline->vertices, (size_t)outline->vertex_count * sizeof *vertices);
    }
    for (int i = 0; i < outline->track_count; i++) {
        apply_vertex_track(moment, &outline->tracks[i], &vertices[outline->tracks[i].vertex]);
    }
    apply_morphs(moment, outline->morphs, outline->morph_count, (sn_vec2 *)vertices,
                 3 * outline->vertex_count);
    if (outline->keep_area) {
        restore_area(outline, vertices);
    }
}

static void shape_node(const sn_moment *moment, const sn_node *node, sn_vertex *vertices,
                       sn_vec2 *points)
{
    const double amount = node->pucker ? sn_channel_number(moment, node->pucker) : 0;
    for (int i = 0; i < node->outline_count; i++) {
        const sn_outline *outline = &node->outlines[i];
        shape_outline(moment, outline, vertices);
        if (amount != 0) {
            pucker(vertices, outline->vertex_count, amount);
        }
        sn_outline_subdivide(node, outline, vertices, points);
    }
}

/* Easings overshoot, so each value is brought back into its range. */
static void evaluate_look(const sn_moment *moment, const sn_node *node, sn_look *look)
{
    for (sn_look_field field = 0; field < SN_LOOK_FIELD_COUNT; field++) {
        if (!node->look_tracks[field]) {
            continue;
        }
        int count = 0;
        double *numbers = sn_look_numbers(look, field, &count);
        sn_channel_sample(moment, node->look_tracks[field], numbers);
        for (int i = 0; i < count && field != SN_LOOK_TRIM_OFFSET; i++) {
            numbers[i] = sn_clamp(numbers[i], 0, field == SN_LOOK_STROKE_WIDTH ? INFINITY : 1);
        }
    }
}

void sn_part_shape(const sn_moment *moment, const sn_part *part, sn_vec2 *scratch, sn_vec2 *points,
                   sn_look *looks)
{
    const sn_drawing *drawing = part->drawing;
    memcpy(points, part->points, (size_t)part->point_count * sizeof *points);
    for (int i = 0; drawing && drawing->moves && i < drawing->node_count; i++) {
        shape_node(moment, drawing->nodes[i], (sn_vertex *)scratch, points);
    }
    for (int i = 0; drawing && looks && i < drawing->node_count; i++) {
        evaluate_look(moment, drawing->nodes[i], &looks[i]);
    }
    apply_morphs(moment, part->morphs, part->morph_count, points, part->point_count);
}
