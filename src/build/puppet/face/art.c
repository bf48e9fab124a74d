#include "build/puppet/face/art.h"

#include "base/memory.h"
#include "geometry/contour.h"
#include "rig/stroke/path.h"

enum {
    MOST_PIECES = 8 /* of one segment */
};

static const double SMOOTH_DEGREES = 6;

static bool is_smooth(sn_vertex vertex)
{
    const sn_vec2 in = sn_sub(vertex.point, vertex.in);
    const sn_vec2 out = sn_sub(vertex.out, vertex.point);
    return sn_dot(in, out) > 0 && fabs(sn_degrees(sn_turn_between(in, out))) < SMOOTH_DEGREES;
}

/* Flattening a shape would magnify the slightest angle between two handles. */
static sn_vertex aligned(sn_vertex vertex)
{
    if (!is_smooth(vertex)) {
        return vertex;
    }
    const sn_vec2 heading = sn_normalize(sn_sub(vertex.out, vertex.in));
    vertex.in = sn_sub(vertex.point, sn_scale(heading, sn_distance(vertex.point, vertex.in)));
    vertex.out = sn_add(vertex.point, sn_scale(heading, sn_distance(vertex.point, vertex.out)));
    return vertex;
}

/* The same curve in segments no longer than `spacing`, so that a field can bend it. */
static sn_outline cut_outline(sn_context *cx, const sn_outline *outline, double spacing)
{
    SN_SCRATCH(scratch, cx);
    const sn_contour tidy = sn_contour_tidy(
        &scratch, (sn_contour){outline->vertex_count, outline->vertices, outline->closed});
    sn_vertex *cut = SN_NEW(&scratch, sn_vertex, tidy.count * MOST_PIECES + 1);
    if (!tidy.vertices || !cut) {
        return (sn_outline){0};
    }
    int count = 1;
    cut[0] = tidy.vertices[0];
    for (int i = 0; i < sn_contour_segments(tidy); i++) {
        const sn_cubic segment = sn_segment_of(tidy.vertices, tidy.count, i);
        const int pieces = (int)sn_clamp(ceil(sn_cubic_reach(segment) / spacing), 1, MOST_PIECES);
        for (int k = 0; k < pieces; k++) {
            const sn_cubic piece = sn_cubic_piece(segment, (double)k / pieces, (k + 1.0) / pieces);
            cut[count - 1].out = piece.p[1];
            cut[count++] = (sn_vertex){piece.p[2], piece.p[3], piece.p[3]};
        }
    }
    if (tidy.closed) {
        cut[0].in = cut[--count].in;
    }
    for (int i = 0; i < count; i++) {
        cut[i] = aligned(cut[i]);
    }
    return (sn_outline){.closed = tidy.closed,
                        .vertex_count = count,
                        .vertices = SN_COPY(cx, sn_vertex, cut, count)};
}

sn_node sn_face_copy_node(sn_context *cx, const sn_node *node, double spacing)
{
    sn_node copy = *node;
    copy.outlines = SN_NEW(cx, sn_outline, node->outline_count);
    copy.children = SN_NEW(cx, sn_node, node->child_count);
    copy.clip = node->clip ? SN_NEW(cx, sn_node, 1) : NULL;
    if (sn_failed(cx)) {
        return sn_node_defaults();
    }
    for (int i = 0; i < node->outline_count; i++) {
        copy.outlines[i] = cut_outline(cx, &node->outlines[i], spacing);
    }
    for (int i = 0; i < node->child_count; i++) {
        copy.children[i] = sn_face_copy_node(cx, &node->children[i], spacing);
    }
    if (copy.clip) {
        *copy.clip = sn_face_copy_node(cx, node->clip, spacing);
    }
    return copy;
}

bool sn_face_art_make(sn_context *cx, sn_node root, const char *file, sn_part *art)
{
    *art = sn_part_defaults();
    art->drawing = SN_NEW(cx, sn_drawing, 1);
    if (!art->drawing || sn_failed(cx)) {
        return false;
    }
    art->drawing->root = root;
    art->points = sn_drawing_lay_out(cx, art->drawing, 0, file, &art->point_count);
    return art->points != NULL;
}

/* What the field makes of a short vector at a point. */
static sn_vec2 carried(sn_field field, sn_vec2 point, sn_vec2 vector)
{
    const sn_vec2 step = sn_scale(sn_normalize(vector), field.step);
    const sn_vec2 change = sn_sub(field.move(field.user, sn_add(point, step)),
                                  field.move(field.user, sn_sub(point, step)));
    return sn_scale(change, sn_length(vector) / (2 * field.step));
}

void sn_field_move_outline(sn_field field, const sn_outline *outline, sn_vec2 *pose)
{
    sn_vertex *posed = (sn_vertex *)(pose + outline->first_point);
    for (int i = 0; i < outline->vertex_count; i++) {
        const sn_vertex vertex = outline->vertices[i];
        const sn_vec2 point = field.move(field.user, vertex.point);
        posed[i] = (sn_vertex){
            sn_add(point, carried(field, vertex.point, sn_sub(vertex.in, vertex.point))),
            point,
            sn_add(point, carried(field, vertex.point, sn_sub(vertex.out, vertex.point))),
        };
    }
}

/* Handles that a target leaves as they were would no longer suit a curve that it has resized. */
static void refit_idle_handles(const sn_outline *outline, double negligible, sn_vertex *offsets)
{
    const double tolerated = 1.3;
    const int count = outline->vertex_count;
    const int end = outline->closed ? 0 : 1;
    for (int i = end; i < count - end; i++) {
        const sn_vertex *vertex = &outline->vertices[i];
        const sn_vec2 move = offsets[i].point;
        if (sn_distance(offsets[i].in, move) + sn_distance(offsets[i].out, move) > negligible) {
            continue;
        }
        for (int side = 0; side < 2; side++) {
            const int next = (i + (side ? 1 : count - 1)) % count;
            const sn_vec2 chord = sn_sub(outline->vertices[next].point, vertex->point);
            const double posed = sn_length(sn_add(chord, sn_sub(offsets[next].point, move)));
            const double factor = posed / sn_max(sn_length(chord), negligible);
            const double excess = factor / sn_clamp(factor, 1 / tolerated, tolerated);
            const sn_vec2 handle = sn_sub(side ? vertex->out : vertex->in, vertex->point);
            *(side ? &offsets[i].out : &offsets[i].in) =
                sn_add(move, sn_scale(handle, sn_clamp(excess, 0.5, 2) - 1));
        }
    }
}

static void add_outline_target(sn_context *cx, sn_outline *outline, sn_morph morph,
                               const sn_vec2 *to, const sn_vec2 *from)
{
    const int count = 3 * outline->vertex_count;
    const double negligible = 1e-4 * sn_length(sn_box_size(sn_box_of(from, count)));
    bool moves = false;
    for (int i = 0; i < count && !moves; i++) {
        moves = sn_distance(to[i], from[i]) > negligible;
    }
    if (!moves) {
        return;
    }
    sn_vec2 *offsets = SN_NEW(cx, sn_vec2, count);
    morph.shapes = SN_NEW(cx, sn_target_shape, 1);
    sn_morph *morphs =
        sn_resize(cx, outline->morphs, (size_t)(outline->morph_count + 1) * sizeof *morphs);
    if (!offsets || !morph.shapes || !morphs) {
        return;
    }
    for (int i = 0; i < count; i++) {
        offsets[i] = sn_sub(to[i], from[i]);
    }
    refit_idle_handles(outline, negligible, (sn_vertex *)offsets);
    morph.shapes[0] = (sn_target_shape){1, offsets};
    morphs[outline->morph_count++] = morph;
    outline->morphs = morphs;
}

void sn_face_add_target(sn_context *cx, const sn_part *art, const char *name, sn_channel weight,
                        const sn_vec2 *to, const sn_vec2 *from)
{
    const sn_morph morph = {.name = name, .weight = weight, .shape_count = 1};
    for (int i = 0; !sn_failed(cx) && i < art->drawing->node_count; i++) {
        const sn_node *node = art->drawing->nodes[i];
        for (int k = 0; k < node->outline_count; k++) {
            sn_outline *outline = &node->outlines[k];
            add_outline_target(cx, outline, morph, to + outline->first_point,
                               from + outline->first_point);
        }
    }
}

void sn_face_add_field(sn_context *cx, const sn_part *art, const char *name, sn_channel weight,
                       sn_field field)
{
    SN_SCRATCH(scratch, cx);
    sn_vec2 *pose = SN_NEW(&scratch, sn_vec2, art->point_count);
    for (int i = 0; pose && i < art->drawing->node_count; i++) {
        const sn_node *node = art->drawing->nodes[i];
        for (int k = 0; k < node->outline_count; k++) {
            sn_field_move_outline(field, &node->outlines[k], pose);
        }
    }
    sn_face_add_target(cx, art, name, weight, pose, art->points);
}

sn_vec2 *sn_face_pose_sum(sn_context *cx, const sn_part *art, const sn_vec2 *base,
                          const sn_vec2 *to, const sn_vec2 *from)
{
    sn_vec2 *sum = sn_failed(cx) ? NULL : SN_NEW(cx, sn_vec2, art->point_count);
    for (int i = 0; sum && i < art->point_count; i++) {
        sum[i] = sn_add(base[i], sn_sub(to[i], from[i]));
    }
    return sum;
}

static void note_crossing(sn_vec2 from, sn_vec2 to, double at, double span[2])
{
    if (from.x != to.x && (from.x - at) * (to.x - at) <= 0) {
        const double y = sn_mix(from.y, to.y, (at - from.x) / (to.x - from.x));
        span[0] = sn_min(span[0], y);
        span[1] = sn_max(span[1], y);
    }
}

bool sn_face_outline_span(const sn_outline *outline, bool is_row, double at, double span[2])
{
    enum {
        STEPS = 32
    };
    const sn_affine axes = is_row ? (sn_affine){0, 1, 1, 0, 0, 0} : SN_IDENTITY;
    span[0] = INFINITY;
    span[1] = -INFINITY;
    for (int i = 0; i < outline->vertex_count; i++) {
        const sn_cubic segment =
            sn_cubic_transformed(sn_segment_of(outline->vertices, outline->vertex_count, i), axes);
        const sn_box hull = sn_box_of(segment.p, 4);
        if (i == sn_outline_segment_count(outline)) {
            note_crossing(segment.p[0], segment.p[3], at, span);
            continue;
        }
        sn_vec2 from = segment.p[0];
        for (int k = 1; hull.min.x <= at && at <= hull.max.x && k <= STEPS; k++) {
            const sn_vec2 to = sn_cubic_point(segment, (double)k / STEPS);
            note_crossing(from, to, at, span);
            from = to;
        }
    }
    return span[0] <= span[1];
}
