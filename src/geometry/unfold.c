/* Each triangle that is too small is pushed out along the gradient of its area, and its neighbours
 * are then looked at again. */
#include "geometry/unfold.h"

#include "base/memory.h"
#include "geometry/algebra.h"

enum {
    VISITS_PER_TRIANGLE = 60
};

/* Shares of the least area. Pushing past what is asked makes the work end. */
static const double alarming = 0.5;
static const double enough = 0.9;
static const double aim = 1.3;

struct sn_unfolder {
    const sn_triangle *triangles;
    int triangle_count, movable_count;
    int *starts, *fans; /* point i is a corner of fans[starts[i]] up to fans[starts[i + 1]] */
    int *queue;         /* a ring */
    bool *is_queued;
    int head, waiting;
};

sn_unfolder *sn_unfolder_create(sn_context *cx, const sn_triangle *triangles, int triangle_count,
                                int point_count, int movable_count)
{
    const sn_unfolder self = {.triangles = triangles,
                              .triangle_count = triangle_count,
                              .movable_count = movable_count,
                              .starts = SN_NEW(cx, int, point_count + 1),
                              .fans = SN_NEW(cx, int, 3 * triangle_count),
                              .queue = SN_NEW(cx, int, triangle_count),
                              .is_queued = SN_NEW(cx, bool, triangle_count)};
    if (!self.starts || !self.fans || !self.queue || !self.is_queued) {
        return NULL;
    }
    for (int i = 0; i < 3 * triangle_count; i++) {
        self.starts[triangles[i / 3].corner[i % 3]]++;
    }
    for (int point = 0; point < point_count; point++) {
        self.starts[point + 1] += self.starts[point];
    }
    for (int i = 0; i < 3 * triangle_count; i++) {
        self.fans[--self.starts[triangles[i / 3].corner[i % 3]]] = i / 3;
    }
    return SN_COPY(cx, sn_unfolder, &self, 1);
}

static void enqueue(sn_unfolder *self, int triangle)
{
    if (!self->is_queued[triangle]) {
        self->is_queued[triangle] = true;
        self->queue[(self->head + self->waiting++) % self->triangle_count] = triangle;
    }
}

static int dequeue(sn_unfolder *self)
{
    const int triangle = self->queue[self->head];
    self->head = (self->head + 1) % self->triangle_count;
    self->waiting--;
    self->is_queued[triangle] = false;
    return triangle;
}

/* A triangle shrunk to a point has no gradient to speak of, so the step is damped by its lack. */
static void push_out(sn_unfolder *self, int triangle, double lack, sn_vec2 *points)
{
    const int *corner = self->triangles[triangle].corner;
    sn_vec2 slopes[3];
    double steepness = lack;
    for (int k = 0; k < 3; k++) {
        slopes[k] =
            sn_perpendicular(sn_sub(points[corner[(k + 2) % 3]], points[corner[(k + 1) % 3]]));
        steepness += corner[k] < self->movable_count ? sn_dot(slopes[k], slopes[k]) : 0;
    }
    for (int k = 0; k < 3; k++) {
        const int point = corner[k];
        if (point >= self->movable_count) {
            continue;
        }
        points[point] = sn_add(points[point], sn_scale(slopes[k], lack / steepness));
        for (int i = self->starts[point]; i < self->starts[point + 1]; i++) {
            enqueue(self, self->fans[i]);
        }
    }
}

bool sn_unfold(sn_unfolder *unfolder, const double *least, sn_vec2 *points)
{
    for (int i = 0; i < unfolder->triangle_count; i++) {
        if (sn_triangle_double_area(points, unfolder->triangles[i]) < alarming * least[i]) {
            enqueue(unfolder, i);
        }
    }
    const bool moves = unfolder->waiting > 0;
    for (long visits = 0; unfolder->waiting > 0; visits++) {
        const int triangle = dequeue(unfolder);
        const double area = sn_triangle_double_area(points, unfolder->triangles[triangle]);
        const double wanted = least[triangle];
        if (area < enough * wanted &&
            visits < (long)VISITS_PER_TRIANGLE * unfolder->triangle_count) {
            push_out(unfolder, triangle, aim * wanted - area, points);
        }
    }
    return moves;
}
