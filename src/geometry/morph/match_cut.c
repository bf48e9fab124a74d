/* Turning a match into two contours with the same number of vertices. */
#include <stdlib.h>

#include "base/memory.h"
#include "geometry/morph/match.h"

/* Vertices of the two contours that are this close, in shares of both lengths, become twins. */
static const double SNAP = 0.02;
/* The most that a handle may lean from its segment's chord, as the tangent of the angle. */
static const double MAX_LEAN = 0.25;

enum {
    MAX_HALVINGS = 5
};

/* A vertex of one contour, or of both, with its place on each. */
typedef struct mark {
    double share[2];
    bool is_vertex[2];
} mark;

typedef struct cutter {
    sn_context *cx;
    const sn_ruler *rulers[2];
    SN_LIST(sn_vertex) vertices[2];
} cutter;

static double share_on(sn_knot knot, int side)
{
    return side ? knot.to : knot.from;
}

static mark mark_vertex(const sn_ruler *ruler, const sn_match *match, int side, int vertex)
{
    double share = sn_ruler_share_of(ruler, vertex);
    if (ruler->contour.closed) {
        share -= floor(share - share_on(match->knots[0], side));
    }
    const sn_knot *knot = match->knots;
    while (knot + 2 < match->knots + match->knot_count && share_on(knot[1], side) <= share) {
        knot++;
    }
    const double along =
        (share - share_on(knot[0], side)) / (share_on(knot[1], side) - share_on(knot[0], side));
    mark made = {0};
    made.is_vertex[side] = true;
    made.share[side] = share;
    made.share[!side] = sn_mix(share_on(knot[0], !side), share_on(knot[1], !side), along);
    return made;
}

static double gap_between(const mark *a, const mark *b)
{
    return (b->share[0] + b->share[1]) - (a->share[0] + a->share[1]);
}

static int earlier_mark(const void *left, const void *right)
{
    const mark *a = left;
    const mark *b = right;
    const double gap = gap_between(a, b);
    return gap != 0 ? (gap < 0) - (gap > 0) : a->is_vertex[1] - b->is_vertex[1];
}

static mark a_lap_on(mark original)
{
    original.share[0] += 1;
    original.share[1] += 1;
    return original;
}

/* Adds a second lap, and returns the mark after the widest gap, where no twins can be parted. */
static mark *start_after_widest_gap(mark *marks, int count)
{
    int widest = 0;
    for (int i = 0; i < count; i++) {
        marks[count + i] = a_lap_on(marks[i]);
    }
    for (int i = 1; i < count; i++) {
        if (gap_between(&marks[i], &marks[i + 1]) >
            gap_between(&marks[widest], &marks[widest + 1])) {
            widest = i;
        }
    }
    return &marks[widest + 1];
}

static double snap_gap(const mark *marks, int count, int index)
{
    const bool can =
        index + 1 < count && marks[index].is_vertex[0] != marks[index + 1].is_vertex[0];
    return can ? gap_between(&marks[index], &marks[index + 1]) : INFINITY;
}

static int snap_neighbours(mark *marks, int count)
{
    int kept = 0;
    for (int i = 0; i < count; i++) {
        mark made = marks[i];
        const double gap = snap_gap(marks, count, i);
        if (gap < SNAP && gap <= snap_gap(marks, count, i + 1)) {
            const int side = marks[++i].is_vertex[1];
            made.share[side] = marks[i].share[side];
        }
        marks[kept++] = made;
    }
    return kept;
}

static bool is_gentle(sn_cubic cubic)
{
    const sn_vec2 chord = sn_sub(cubic.p[3], cubic.p[0]);
    const sn_vec2 handles[] = {sn_sub(cubic.p[1], cubic.p[0]), sn_sub(cubic.p[3], cubic.p[2])};
    const double slack = 0.01 * sn_dot(chord, chord);
    for (int i = 0; i < 2; i++) {
        if (fabs(sn_cross(chord, handles[i])) >= MAX_LEAN * sn_dot(chord, handles[i]) + slack) {
            return false;
        }
    }
    return true;
}

static bool add_segments(cutter *self, mark from, mark to, int halvings)
{
    sn_cubic pieces[2];
    mark middle = {0};
    for (int side = 0; side < 2; side++) {
        pieces[side] = sn_ruler_piece(self->rulers[side], from.share[side], to.share[side]);
        middle.share[side] = (from.share[side] + to.share[side]) / 2;
    }
    if (halvings < MAX_HALVINGS && !(is_gentle(pieces[0]) && is_gentle(pieces[1]))) {
        return add_segments(self, from, middle, halvings + 1) &&
               add_segments(self, middle, to, halvings + 1);
    }
    for (int side = 0; side < 2; side++) {
        const sn_vec2 *p = pieces[side].p;
        if (self->vertices[side].count == 0 &&
            !SN_PUSH(self->cx, &self->vertices[side], (sn_vertex){p[0], p[0], p[0]})) {
            return false;
        }
        self->vertices[side].items[self->vertices[side].count - 1].out = p[1];
        if (!SN_PUSH(self->cx, &self->vertices[side], (sn_vertex){p[2], p[3], p[3]})) {
            return false;
        }
    }
    return true;
}

bool sn_match_cut(sn_context *cx, const sn_ruler *from, const sn_ruler *to, const sn_match *match,
                  sn_contour twins[2])
{
    SN_SCRATCH(scratch, cx);
    cutter self = {.cx = cx, .rulers = {from, to}};
    const bool closed = from->contour.closed;
    mark *marks = SN_NEW(&scratch, mark, 2 * (from->contour.count + to->contour.count) + 1);
    if (!marks) {
        return false;
    }
    int count = 0;
    for (int side = 0; side < 2; side++) {
        for (int i = 0; i < self.rulers[side]->contour.count; i++) {
            marks[count++] = mark_vertex(self.rulers[side], match, side, i);
        }
    }
    qsort(marks, (size_t)count, sizeof *marks, earlier_mark);
    marks = closed ? start_after_widest_gap(marks, count) : marks;
    count = snap_neighbours(marks, count);
    marks[count] = a_lap_on(marks[0]);
    for (int i = 0; i < count - !closed; i++) {
        if (!add_segments(&self, marks[i], marks[i + 1], 0)) {
            return false;
        }
    }
    for (int side = 0; side < 2; side++) {
        twins[side] = (sn_contour){self.vertices[side].count, self.vertices[side].items, closed};
        if (closed && twins[side].vertices) {
            twins[side].vertices[0].in = twins[side].vertices[--twins[side].count].in;
        }
    }
    return true;
}
