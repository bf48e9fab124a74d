#include "geometry/crossing.h"

#include <float.h>

enum {
    STEPS = 8,          /* chords to a segment */
    MAX_CROSSINGS = 64, /* measured in one pose; more would tell nothing new */
};

typedef struct search {
    const sn_bundle *bundle;
    const sn_vertex *vertices;
    int crossings;
    double largest;
} search;

typedef struct chord {
    int segment, step;
} chord;

bool sn_crossing_test_make(sn_context *cx, const sn_bundle *bundle, sn_crossing_test *test)
{
    test->bundle = *bundle;
    return sn_box_sweep_make(cx, bundle->vertex_count, &test->sweep);
}

static sn_cubic segment(const search *self, int index)
{
    const sn_vertex *from = &self->vertices[index];
    const sn_vertex *to = &self->vertices[self->bundle->next[index]];
    return (sn_cubic){{from->point, from->out, to->in, to->point}};
}

static void flatten(sn_cubic cubic, sn_vec2 points[STEPS + 1])
{
    points[0] = cubic.p[0];
    for (int i = 1; i < STEPS; i++) {
        points[i] = sn_cubic_point(cubic, 1.0 * i / STEPS);
    }
    points[STEPS] = cubic.p[3];
}

/* Whether a line across the joint has each segment's control points on a side of its own. */
static bool part_at_joint(sn_cubic before, sn_cubic after)
{
    const sn_vec2 joint = after.p[0];
    const sn_vec2 back = sn_sub(joint, before.p[0]);
    const sn_vec2 on = sn_sub(after.p[3], joint);
    const sn_vec2 along = sn_add(sn_scale(back, sn_length(on)), sn_scale(on, sn_length(back)));
    for (int i = 0; i < 3; i++) {
        if (sn_dot(sn_sub(before.p[i], joint), along) > 0 ||
            sn_dot(sn_sub(after.p[i + 1], joint), along) < 0) {
            return false;
        }
    }
    return true;
}

/* Whether `other` lies wholly to one side of the strip that holds `cubic`. */
static bool clear_of_strip(sn_cubic cubic, sn_cubic other)
{
    const double first = sn_double_area(cubic.p[0], cubic.p[3], cubic.p[1]);
    const double second = sn_double_area(cubic.p[0], cubic.p[3], cubic.p[2]);
    int above = 0;
    int below = 0;
    for (int i = 0; i < 4; i++) {
        const double side = sn_double_area(cubic.p[0], cubic.p[3], other.p[i]);
        above += side > sn_max(0, sn_max(first, second));
        below += side < sn_min(0, sn_min(first, second));
    }
    return above == 4 || below == 4;
}

static double contour_area(const search *self, int vertex)
{
    const int *start = &self->bundle->starts[self->bundle->owner[vertex]];
    return sn_outline_area(self->vertices + start[0], start[1] - start[0]);
}

/* The signed area that the contour encloses from the crossing `at` round to it again. */
static double loop_area(const search *self, sn_vec2 at, chord first, chord last)
{
    double doubled = 0;
    for (int i = first.segment; i <= last.segment; i++) {
        sn_vec2 points[STEPS + 1];
        flatten(segment(self, i), points);
        const int end = i == last.segment ? last.step : STEPS;
        for (int step = i == first.segment ? first.step + 1 : 0; step < end; step++) {
            doubled += sn_double_area(at, points[step], points[step + 1]);
        }
    }
    return doubled / 2;
}

static void record(search *self, sn_vec2 at, chord first, chord last)
{
    const double whole = contour_area(self, first.segment);
    const bool same = self->bundle->owner[first.segment] == self->bundle->owner[last.segment];
    const double one = same ? loop_area(self, at, first, last) : contour_area(self, last.segment);
    const double smaller = sn_min(fabs(one), fabs(same ? whole - one : whole));
    self->largest = sn_max(self->largest, sn_max(smaller, DBL_MIN));
    self->crossings++;
}

static void cross_chords(search *self, int first, int second)
{
    sn_vec2 a[STEPS + 1];
    sn_vec2 b[STEPS + 1];
    flatten(segment(self, first), a);
    flatten(segment(self, second), b);
    const int *next = self->bundle->next;
    for (int i = 0; i < STEPS; i++) {
        for (int j = 0; j < STEPS; j++) {
            const double from = sn_double_area(a[i], a[i + 1], b[j]);
            const double to = sn_double_area(a[i], a[i + 1], b[j + 1]);
            if ((from > 0) == (to > 0) || (sn_double_area(b[j], b[j + 1], a[i]) > 0) ==
                                              (sn_double_area(b[j], b[j + 1], a[i + 1]) > 0)) {
                continue;
            }
            const bool joined = (next[first] == second && i == STEPS - 1 && j == 0) ||
                                (next[second] == first && j == STEPS - 1 && i == 0);
            if (!joined) {
                const sn_vec2 at = sn_lerp(b[j], b[j + 1], from / (from - to));
                record(self, at, (chord){first, i}, (chord){second, j});
            }
        }
    }
}

static bool visit(void *user, int first, int second)
{
    search *self = user;
    const sn_cubic a = segment(self, first);
    const sn_cubic b = segment(self, second);
    const bool apart = (self->bundle->next[first] == second && part_at_joint(a, b)) ||
                       (self->bundle->next[second] == first && part_at_joint(b, a)) ||
                       clear_of_strip(a, b) || clear_of_strip(b, a);
    if (!apart) {
        cross_chords(self, first, second);
    }
    return self->crossings < MAX_CROSSINGS;
}

double sn_largest_loop(sn_crossing_test *test, const sn_vertex *vertices)
{
    search self = {.bundle = &test->bundle, .vertices = vertices};
    for (int i = 0; i < test->bundle.vertex_count; i++) {
        test->sweep.boxes[i] =
            test->bundle.next[i] < 0 ? SN_EMPTY_BOX : sn_box_of(segment(&self, i).p, 4);
    }
    sn_box_sweep_run(&test->sweep, visit, &self);
    return self.largest;
}
