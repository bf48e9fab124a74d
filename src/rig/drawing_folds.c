/* Each outline is cut into chords, and each new crossing of two chords cuts off a loop. A loop that
 * runs the way its outline does is a fold. One that runs the other way is a twist if the outline's
 * winding is reversed inside it; otherwise it is the gap that an overlap encloses. */
#include "rig/drawing_folds.h"

#include "base/memory.h"
#include "geometry/bezier.h"
#include "geometry/box_sweep.h"
#include "rig/drawing.h"

enum {
    CHORDS_PER_PIECE = 2,
    MOST_LOOPS = 64 /* kept for one outline; more would tell nothing new */
};

/* Shares of the part's diagonal. */
static const double least_thickness = 0.0015; /* of a fold that can be seen */
static const double touching = 0.004;         /* between two places that already met at rest */
static const double longest_open_loop = 0.5;  /* beyond this, a line passes over itself */

typedef struct polyline {
    const sn_node *node;
    sn_outline outline;
    int chord_count;
    sn_vec2 *rest; /* one more than there are chords */
    double rest_area;
    sn_box_sweep sweep;
} polyline;

/* From within chord `first` on to within chord `first + span`, which may wrap round. */
typedef struct loop {
    int first, span;
    double area; /* signed; positive for the way that the outline runs */
} loop;

struct sn_fold_finder {
    const sn_part *part;
    double diagonal;
    SN_LIST(polyline) lines;
    int *parents; /* per node: the index of the group that holds it, or -1 */

    /* For the outline in hand. */
    const polyline *line;
    double sense; /* +1 if it should run clockwise, else -1 */
    sn_vec2 *posed;
    int loop_count;
    loop loops[MOST_LOOPS];
};

static void flatten(const polyline *line, const sn_vec2 *points, sn_vec2 *corners)
{
    const sn_vertex *vertices = sn_outline_posed(&line->outline, points);
    const int count = line->outline.posed_count;
    for (int i = 0; i <= line->chord_count; i++) {
        const int piece = i / CHORDS_PER_PIECE % count;
        const double t = (double)(i % CHORDS_PER_PIECE) / CHORDS_PER_PIECE;
        corners[i] = t == 0 ? vertices[piece].point
                            : sn_cubic_point(sn_segment_of(vertices, count, piece), t);
    }
}

static double enclosed_area(const sn_vec2 *corners, int chord_count)
{
    double doubled = 0;
    for (int i = 1; i < chord_count; i++) {
        doubled += sn_double_area(corners[0], corners[i], corners[i + 1]);
    }
    return doubled / 2;
}

static double run_length(const sn_vec2 *corners, int chord_count, int first, int span)
{
    double length = 0;
    for (int i = first; i < first + span; i++) {
        length += sn_distance(corners[i % chord_count], corners[i % chord_count + 1]);
    }
    return length;
}

static bool add_line(sn_context *cx, sn_fold_finder *self, const sn_node *node,
                     const sn_outline *outline)
{
    polyline line = {.node = node, .outline = sn_outline_as_filled(outline)};
    line.chord_count = CHORDS_PER_PIECE * (line.outline.posed_count - !line.outline.closed);
    const bool moves =
        node->pucker || outline->keys || outline->track_count > 0 || outline->morph_count > 0;
    if (moves || line.chord_count < 3) {
        return true;
    }
    line.rest = SN_NEW(cx, sn_vec2, line.chord_count + 1);
    if (!line.rest || !sn_box_sweep_make(cx, line.chord_count, &line.sweep)) {
        return false;
    }
    flatten(&line, self->part->points, line.rest);
    line.rest_area = line.outline.closed ? enclosed_area(line.rest, line.chord_count) : 0;
    return SN_PUSH(cx, &self->lines, line);
}

static bool add_node(sn_context *cx, sn_fold_finder *self, const sn_node *node, int parent)
{
    self->parents[node->index] = parent;
    bool added = true;
    for (int i = 0; added && i < node->outline_count; i++) {
        added = add_line(cx, self, node, &node->outlines[i]);
    }
    for (int i = 0; added && i < node->child_count; i++) {
        added = add_node(cx, self, &node->children[i], node->index);
    }
    return added;
}

sn_fold_finder *sn_fold_finder_create(sn_context *cx, const sn_part *part)
{
    sn_fold_finder *self = SN_NEW(cx, sn_fold_finder, 1);
    if (!self) {
        return NULL;
    }
    self->part = part;
    if (!part->drawing || part->point_count == 0 || !sn_part_bends(part)) {
        return self;
    }
    self->diagonal = sn_length(sn_box_size(sn_box_of(part->points, part->point_count)));
    self->parents = SN_NEW(cx, int, part->drawing->node_count);
    self->posed = SN_NEW(cx, sn_vec2, CHORDS_PER_PIECE * (part->point_count / 3) + 1);
    const bool made = self->parents && self->posed && add_node(cx, self, &part->drawing->root, -1);
    return made ? self : NULL;
}

/* How a chord changes the winding number at a place. */
static int winding_step(sn_vec2 from, sn_vec2 to, sn_vec2 place)
{
    if ((from.y <= place.y) == (to.y <= place.y)) {
        return 0;
    }
    const bool descends = to.y > from.y;
    if ((sn_double_area(from, to, place) > 0) != descends) {
        return 0;
    }
    return descends ? 1 : -1;
}

static bool clip_admits(const sn_node *clip, const sn_vec2 *points, sn_vec2 place)
{
    int winding = 0;
    for (int i = 0; i < clip->outline_count; i++) {
        const int count = sn_outline_as_filled(&clip->outlines[i]).posed_count;
        const sn_vertex *vertices = sn_outline_posed(&clip->outlines[i], points);
        for (int k = 0; k < count; k++) {
            winding += winding_step(vertices[k].point, vertices[(k + 1) % count].point, place);
        }
    }
    bool admits = (clip->even_odd ? winding % 2 : winding) != 0;
    for (int i = 0; !admits && i < clip->child_count; i++) {
        admits = clip_admits(&clip->children[i], points, place);
    }
    return admits && (!clip->clip || clip_admits(clip->clip, points, place));
}

static bool is_painted(const sn_node *node, const sn_look *look)
{
    return (node->fill.kind != SN_PAINT_NONE && look->fill.alpha > 0) ||
           (node->stroke.paint.kind != SN_PAINT_NONE && look->stroke.alpha > 0 &&
            look->stroke_width > 0);
}

/* Whether the outline in hand shows at a corner: not faded out, nor clipped away at rest. */
static bool shows_at(const sn_fold_finder *self, const sn_look *looks, int corner)
{
    const sn_node *shape = self->line->node;
    bool shows = is_painted(shape, looks ? &looks[shape->index] : &shape->look);
    for (int index = shape->index; shows && index >= 0; index = self->parents[index]) {
        const sn_node *node = self->part->drawing->nodes[index];
        shows =
            (looks ? looks[index] : node->look).opacity > 0 &&
            (!node->clip || clip_admits(node->clip, self->part->points, self->line->rest[corner]));
    }
    return shows;
}

static bool is_thick(const sn_fold_finder *self, double area, double perimeter)
{
    return 2 * fabs(area) > least_thickness * self->diagonal * perimeter;
}

/* Keeps the shorter side of a crossing, if it is thick enough to be seen. */
static void add_loop(sn_fold_finder *self, int first, int second, sn_vec2 crossing)
{
    const polyline *line = self->line;
    const int count = line->chord_count;
    loop found = {first, second - first, 0};
    if (line->outline.closed && 2 * found.span > count) {
        found = (loop){second, count - found.span, 0};
    }
    double perimeter = 0;
    sn_vec2 last = crossing;
    for (int i = 1; i <= found.span; i++) {
        const sn_vec2 next = self->posed[(found.first + i) % count];
        found.area += self->sense * sn_double_area(crossing, last, next) / 2;
        perimeter += sn_distance(last, next);
        last = next;
    }
    if (is_thick(self, found.area, perimeter + sn_distance(last, crossing))) {
        self->loops[self->loop_count++] = found;
    }
}

static bool cross_chords(void *user, int first, int second)
{
    sn_fold_finder *self = user;
    const sn_vec2 *a = self->posed + first;
    const sn_vec2 *b = self->posed + second;
    const double a_sides[] = {sn_double_area(b[0], b[1], a[0]), sn_double_area(b[0], b[1], a[1])};
    const double b_sides[] = {sn_double_area(a[0], a[1], b[0]), sn_double_area(a[0], a[1], b[1])};
    if (second == first + 1 || (a_sides[0] > 0) == (a_sides[1] > 0) ||
        (b_sides[0] > 0) == (b_sides[1] > 0)) {
        return true;
    }
    const double along_a = a_sides[0] / (a_sides[0] - a_sides[1]);
    const double along_b = b_sides[0] / (b_sides[0] - b_sides[1]);
    const sn_vec2 *rest = self->line->rest;
    const double apart = sn_distance(sn_lerp(rest[first], rest[first + 1], along_a),
                                     sn_lerp(rest[second], rest[second + 1], along_b));
    if (apart > touching * self->diagonal) {
        add_loop(self, first, second, sn_lerp(a[0], a[1], along_a));
    }
    return self->loop_count < MOST_LOOPS;
}

static int middle_of(const sn_fold_finder *self, const loop *found)
{
    return (found->first + (found->span + 1) / 2) % self->line->chord_count;
}

/* For a loop that runs against its outline. */
static bool is_twist(const sn_fold_finder *self, const loop *found)
{
    const sn_vec2 *chord = self->posed + middle_of(self, found);
    const sn_vec2 inward = sn_scale(sn_perpendicular(sn_sub(chord[1], chord[0])), -self->sense);
    const sn_vec2 place = sn_add(sn_lerp(chord[0], chord[1], 0.5), sn_scale(inward, 1e-3));
    int winding = 0;
    for (int i = 0; i < self->line->chord_count; i++) {
        winding += winding_step(self->posed[i], self->posed[i + 1], place);
    }
    return winding * self->sense < 0;
}

/* A loop that takes much of the outline may be the far side of the gap's own crossing. */
static bool encloses_gap(const sn_fold_finder *self, const loop *outer)
{
    const int count = self->line->chord_count;
    for (int i = 0; i < self->loop_count; i++) {
        const loop *inner = &self->loops[i];
        const int start = (inner->first - outer->first + count) % count;
        if (inner->area < 0 && (start + inner->span <= outer->span || 4 * outer->span > count)) {
            return true;
        }
    }
    return false;
}

static bool is_fold(const sn_fold_finder *self, const loop *found)
{
    const polyline *line = self->line;
    if (!line->outline.closed) {
        return run_length(line->rest, line->chord_count, found->first, found->span) <
               longest_open_loop * self->diagonal;
    }
    return found->area < 0 ? is_twist(self, found) : !encloses_gap(self, found);
}

static bool is_inside_out(const sn_fold_finder *self, double area)
{
    const int count = self->line->chord_count;
    return area * self->sense < 0 &&
           is_thick(self, area, run_length(self->posed, count, 0, count)) &&
           is_thick(self, self->line->rest_area, run_length(self->line->rest, count, 0, count));
}

static void note_fold(const sn_fold_finder *self, const sn_look *looks, double area, int corner,
                      sn_drawing_fold *worst)
{
    if (fabs(area) > worst->area && shows_at(self, looks, corner)) {
        const int vertex = corner / CHORDS_PER_PIECE;
        *worst = (sn_drawing_fold){fabs(area),
                                   self->line->outline.first_point + 3 * vertex + SN_VERTEX_POINT};
    }
}

static sn_facing facing_of(const sn_part *part, const sn_outline *outline, const sn_facing *facings)
{
    if (!facings) {
        return SN_FACING_FRONT;
    }
    const sn_facing first = facings[sn_part_main_bone(part, outline->first_point)];
    for (int i = 1; i < outline->posed_count; i++) {
        if (facings[sn_part_main_bone(part, outline->first_point + 3 * i)] != first) {
            return SN_FACING_ANY;
        }
    }
    return first;
}

static void find_loops(sn_fold_finder *self, polyline *line)
{
    for (int i = 0; i < line->chord_count; i++) {
        line->sweep.boxes[i] = sn_box_of(self->posed + i, 2);
    }
    self->loop_count = 0;
    sn_box_sweep_run(&line->sweep, cross_chords, self);
}

sn_drawing_fold sn_find_drawing_fold(sn_fold_finder *finder, const sn_vec2 *points,
                                     const sn_look *looks, const sn_facing *facings)
{
    sn_drawing_fold worst = {0};
    for (int i = 0; i < finder->lines.count; i++) {
        polyline *line = &finder->lines.items[i];
        const sn_facing facing = facing_of(finder->part, &line->outline, facings);
        if (facing == SN_FACING_ANY) {
            continue;
        }
        finder->line = line;
        finder->sense = (line->rest_area >= 0) == (facing == SN_FACING_FRONT) ? 1 : -1;
        flatten(line, points, finder->posed);
        const double area = enclosed_area(finder->posed, line->chord_count);
        if (is_inside_out(finder, area)) {
            note_fold(finder, looks, area, 0, &worst);
        }
        find_loops(finder, line);
        for (int k = 0; k < finder->loop_count; k++) {
            const loop *found = &finder->loops[k];
            if (is_fold(finder, found)) {
                note_fold(finder, looks, found->area, middle_of(finder, found), &worst);
            }
        }
    }
    return worst;
}
