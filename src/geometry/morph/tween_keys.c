/* Choosing breakdown keys, and playing them. */
#include "base/memory.h"
#include "geometry/box.h"
#include "geometry/morph/tween.h"

static const double AREA_TOLERANCE = 0.005;
/* The sine of the kink that a smooth vertex may take on between keys. */
static const double KINK_TOLERANCE = 0.03;

enum {
    MAX_HALVINGS = 8
};

typedef struct thinner {
    sn_context *cx;
    const sn_tween *tween;
    bool solid;
    double tolerance; /* a distance */
    double areas[2];
    sn_crossing_test test;
    sn_vertex *pose;
    SN_LIST(double) progress; /* of the keys chosen so far */
    SN_LIST(sn_vertex) keys;
} thinner;

double sn_tween_area(double from, double to, double progress)
{
    const double area = sn_mix(from, to, progress);
    const double least = fabs(from) < fabs(to) ? from : to;
    const double shortfall = 1 - area / least;
    return shortfall > 0 ? least * (1 + 1 / (1 + 2 * shortfall)) / 2 : area;
}

static const sn_vertex *key_of(const sn_tween *tween, int key)
{
    return &tween->keys[key * tween->bundle.vertex_count];
}

static void mix_keys(const sn_tween *tween, int first, int last, double share, sn_vertex *vertices)
{
    sn_mix_poses(key_of(tween, first), key_of(tween, last), tween->bundle.vertex_count, share,
                 vertices);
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

static bool add_key(thinner *self, double progress, const sn_vertex *pose)
{
    bool added = SN_PUSH(self->cx, &self->progress, progress);
    for (int i = 0; added && i < self->tween->bundle.vertex_count; i++) {
        added = SN_PUSH(self->cx, &self->keys, pose[i]);
    }
    return added;
}

/* Adds a key, and before it any that the area needs: a speck that grows large gains most of its
 * size within one step. Those are the straight way, scaled, so they cross no more than it does. */
static bool go_on_to(thinner *self, double progress, const sn_vertex *pose, int halvings)
{
    SN_SCRATCH(scratch, self->cx);
    const sn_bundle *bundle = &self->tween->bundle;
    const int count = bundle->vertex_count;
    const sn_vertex *last = &self->keys.items[self->keys.count - count];
    sn_vertex *middle = SN_NEW(&scratch, sn_vertex, count);
    if (!middle) {
        return false;
    }
    sn_mix_poses(last, pose, count, 0.5, middle);
    const double halfway = (self->progress.items[self->progress.count - 1] + progress) / 2;
    const double wanted = sn_tween_area(self->areas[0], self->areas[1], halfway);
    const double ratio = wanted / sn_bundle_area(bundle, middle);
    if (!self->solid || halvings == MAX_HALVINGS || !(fabs(log(ratio)) > 2 * AREA_TOLERANCE)) {
        return add_key(self, progress, pose);
    }
    const sn_box box = sn_box_of((const sn_vec2 *)middle, 3 * count);
    const sn_vec2 centre = sn_box_middle(box);
    sn_move_vertices(middle, count, centre, (sn_vec2){sqrt(ratio), 0}, centre);
    return go_on_to(self, halfway, middle, halvings + 1) &&
           go_on_to(self, progress, pose, halvings + 1);
}

bool sn_tween_thin(sn_context *cx, const sn_tween_request *request, sn_tween *tween)
{
    SN_SCRATCH(scratch, cx);
    thinner self = {.cx = &scratch,
                    .tween = tween,
                    .solid = request->solid,
                    .pose = SN_NEW(&scratch, sn_vertex, tween->bundle.vertex_count)};
    for (int end = 0; end < 2; end++) {
        const sn_contour *shape = end ? request->to : request->from;
        for (int i = 0; i < request->contour_count; i++) {
            self.areas[end] += sn_outline_area(shape[i].vertices, shape[i].count);
        }
        const sn_box box = sn_outline_bounds(shape->vertices, shape->count, shape->closed);
        self.tolerance = sn_max(self.tolerance, request->tolerance * sn_length(sn_box_size(box)));
    }
    bool added = self.pose && sn_crossing_test_make(&scratch, &tween->bundle, &self.test) &&
                 add_key(&self, tween->progress[0], tween->keys);
    for (int key = 0; added && key + 1 < tween->key_count;) {
        key = next_key(&self, key);
        added = go_on_to(&self, tween->progress[key], key_of(tween, key), 0);
    }
    if (!added) {
        return false;
    }
    tween->key_count = self.progress.count;
    tween->progress = SN_COPY(cx, double, self.progress.items, self.progress.count);
    tween->keys = SN_COPY(cx, sn_vertex, self.keys.items, self.keys.count);
    return tween->progress && tween->keys;
}
