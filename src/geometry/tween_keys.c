/* Choosing breakdown keys, and playing them. */
#include <string.h>

#include "base/memory.h"
#include "geometry/tween.h"

static const double AREA_TOLERANCE = 0.005;
/* The sine of the kink that a smooth vertex may take on between keys. */
static const double KINK_TOLERANCE = 0.03;

typedef struct thinner {
    const sn_tween *tween;
    bool solid;
    double tolerance; /* a distance */
    sn_crossing_test test;
    sn_vertex *pose;
} thinner;

double sn_tween_area(double from, double to, double progress)
{
    const double area = sn_mix(from, to, progress);
    return copysign(sn_max(area * copysign(1, from), sn_min(fabs(from), fabs(to)) / 2), from);
}

static const sn_vertex *key_of(const sn_tween *tween, int key)
{
    return &tween->keys[key * tween->bundle.vertex_count];
}

static void mix_keys(const sn_tween *tween, int first, int last, double share, sn_vertex *vertices)
{
    const sn_vec2 *from = (const sn_vec2 *)key_of(tween, first);
    const sn_vec2 *to = (const sn_vec2 *)key_of(tween, last);
    sn_vec2 *points = (sn_vec2 *)vertices;
    for (int i = 0; i < 3 * tween->bundle.vertex_count; i++) {
        points[i] = share == 1 ? to[i] : sn_lerp(from[i], to[i], share);
    }
}

void sn_tween_pose(const sn_tween *tween, double progress, sn_vertex *vertices)
{
    int key = 0;
    while (key + 2 < tween->key_count && tween->progress[key + 1] <= progress) {
        key++;
    }
    const double *span = &tween->progress[key];
    mix_keys(tween, key, key + 1, sn_clamp((progress - span[0]) / (span[1] - span[0]), 0, 1),
             vertices);
}

/* The sine of the turn at a vertex; 1 for a right angle or more. */
static double kink_of(const sn_vertex *vertex)
{
    const sn_vec2 in = sn_sub(vertex->point, vertex->in);
    const sn_vec2 out = sn_sub(vertex->out, vertex->point);
    return sn_dot(in, out) > 0 ? fabs(sn_cross(in, out)) / sqrt(sn_dot(in, in) * sn_dot(out, out))
                               : 1;
}

static bool follows(const thinner *self, const sn_vertex *wanted)
{
    const sn_bundle *bundle = &self->tween->bundle;
    for (int i = 0; i < bundle->vertex_count; i++) {
        const sn_vertex *got = &self->pose[i];
        if (sn_distance(got->point, wanted[i].point) > self->tolerance ||
            sn_distance(got->in, wanted[i].in) > self->tolerance ||
            sn_distance(got->out, wanted[i].out) > self->tolerance ||
            (kink_of(&wanted[i]) < KINK_TOLERANCE && kink_of(got) > 2 * KINK_TOLERANCE)) {
            return false;
        }
    }
    return !self->solid ||
           fabs(sn_bundle_area(bundle, self->pose) / sn_bundle_area(bundle, wanted) - 1) <=
               AREA_TOLERANCE;
}

/* The straight way strays most about its middle, so that alone can rule a span out. */
static bool follows_at(thinner *self, int first, int last, int key)
{
    mix_keys(self->tween, first, last, 1.0 * (key - first) / (last - first), self->pose);
    return follows(self, key_of(self->tween, key));
}

static bool can_skip_between(thinner *self, int first, int last)
{
    for (int key = first + 1; key < last; key++) {
        if (!follows_at(self, first, last, key)) {
            return false;
        }
    }
    const int halves = 2 * (last - first);
    for (int half = 1; self->solid && half < halves; half++) {
        mix_keys(self->tween, first, last, 1.0 * half / halves, self->pose);
        if (sn_largest_loop(&self->test, self->pose) > self->tween->own_loop) {
            return false;
        }
    }
    return true;
}

/* The furthest key that can follow `first`, without passing either of the two shapes. */
static int next_key(thinner *self, int first)
{
    const double *progress = self->tween->progress;
    int last = first + 1;
    while (last + 1 < self->tween->key_count && progress[last] != 0 && progress[last] != 1) {
        last++;
    }
    while (last > first + 1 && !(follows_at(self, first, last, (first + last) / 2) &&
                                 can_skip_between(self, first, last))) {
        last--;
    }
    return last;
}

bool sn_tween_thin(sn_context *cx, const sn_tween_request *request, sn_tween *tween)
{
    SN_SCRATCH(scratch, cx);
    const int count = tween->bundle.vertex_count;
    thinner self = {
        .tween = tween, .solid = request->solid, .pose = SN_NEW(&scratch, sn_vertex, count)};
    int *kept = SN_NEW(&scratch, int, tween->key_count);
    if (!self.pose || !kept || !sn_crossing_test_make(&scratch, &tween->bundle, &self.test)) {
        return false;
    }
    for (int end = 0; end < 2; end++) {
        const sn_contour outer = end ? request->to[0] : request->from[0];
        const sn_box box = sn_outline_bounds(outer.vertices, outer.count, outer.closed);
        self.tolerance = sn_max(self.tolerance, request->tolerance * sn_length(sn_box_size(box)));
    }
    int kept_count = 1;
    for (; kept[kept_count - 1] + 1 < tween->key_count; kept_count++) {
        kept[kept_count] = next_key(&self, kept[kept_count - 1]);
    }
    double *progress = SN_NEW(cx, double, kept_count);
    sn_vertex *keys = SN_NEW(cx, sn_vertex, kept_count * count);
    if (!progress || !keys) {
        return false;
    }
    for (int i = 0; i < kept_count; i++) {
        progress[i] = tween->progress[kept[i]];
        memcpy(&keys[i * count], key_of(tween, kept[i]), (size_t)count * sizeof *keys);
    }
    tween->key_count = kept_count;
    tween->progress = progress;
    tween->keys = keys;
    return true;
}
