/* The poses are played in order. Each point carries an offset from where it should be, which
 * contacts push on, and which spreads along the contour and fades when they let go. The pose
 * before says on which side of an edge a point belongs. */
#include "geometry/morph/untangle.h"

#include "base/memory.h"
#include "geometry/box_sweep.h"

enum {
    ROUNDS = 10, /* of spreading, in each pose */
    PUSHES = 4,  /* passes over the contacts in each round */
    MAX_CONTACTS_A_POINT = 64,
};

/* As shares of the shape's size. */
static const double CLEARANCE = 0.05;
static const double SPREAD = 0.25;

/* A point that is near an edge. */
typedef struct contact {
    int point, edge;
    double clearance;
    sn_vec2 away; /* from the edge to the point, in the pose before */
    double side;  /* +1 or -1 if the point was beside the edge, 0 if it was past an end */
} contact;

typedef struct untangler {
    sn_context *cx;
    const sn_bundle *bundle;
    double size;
    const sn_vertex *first, *last, *before, *wanted;
    sn_vec2 *offsets;
    struct pull {
        sn_vec2 sum;
        double weight;
    } * pulls;
    sn_box_sweep sweep;
    SN_LIST(contact) contacts;
} untangler;

static sn_vec2 place_of(const untangler *self, int point)
{
    return sn_add(self->wanted[point].point, self->offsets[point]);
}

static double share_along(sn_vec2 p, sn_vec2 from, sn_vec2 to)
{
    const sn_vec2 edge = sn_sub(to, from);
    return sn_clamp(sn_dot(sn_sub(p, from), edge) / sn_dot(edge, edge), 0, 1);
}

static double gap_in(const untangler *self, const sn_vertex *pose, int point, int edge)
{
    return sn_segment_distance(pose[point].point, pose[edge].point,
                               pose[self->bundle->next[edge]].point);
}

static bool add_contact(untangler *self, int point, int edge)
{
    if (point == self->bundle->next[edge]) {
        return true;
    }
    const sn_vec2 p = self->before[point].point;
    const sn_vec2 from = self->before[edge].point;
    const sn_vec2 to = self->before[self->bundle->next[edge]].point;
    const double along = share_along(p, from, to);
    /* Less than either end leaves, so that the ends themselves are at rest. */
    const double room =
        sn_min(gap_in(self, self->first, point, edge), gap_in(self, self->last, point, edge));
    const contact made = {
        .point = point,
        .edge = edge,
        .clearance = sn_min(CLEARANCE * self->size, room / 2),
        .away = sn_normalize(sn_sub(p, sn_lerp(from, to, along))),
        .side = along > 0 && along < 1 ? copysign(1, sn_double_area(from, to, p)) : 0,
    };
    return SN_PUSH(self->cx, &self->contacts, made);
}

static bool visit(void *user, int first, int second)
{
    untangler *self = user;
    return add_contact(self, first, second) && add_contact(self, second, first) &&
           self->contacts.count / MAX_CONTACTS_A_POINT < self->bundle->vertex_count;
}

static void find_contacts(untangler *self)
{
    for (int i = 0; i < self->bundle->vertex_count; i++) {
        const int next = self->bundle->next[i];
        const sn_vec2 reach[] = {place_of(self, i), place_of(self, next), self->wanted[i].point,
                                 self->wanted[next].point};
        self->sweep.boxes[i] = sn_box_grow(sn_box_of(reach, 4), CLEARANCE * self->size);
    }
    self->contacts.count = 0;
    sn_box_sweep_run(&self->sweep, visit, self);
}

static bool push_apart(untangler *self, const contact *touch)
{
    const int ends[] = {touch->edge, self->bundle->next[touch->edge]};
    const sn_vec2 p = place_of(self, touch->point);
    const sn_vec2 from = place_of(self, ends[0]);
    const sn_vec2 to = place_of(self, ends[1]);
    const double along = share_along(p, from, to);
    sn_vec2 away = touch->away;
    if (touch->side != 0 && along > 0 && along < 1) {
        away = sn_scale(sn_normalize(sn_perpendicular(sn_sub(to, from))), touch->side);
    }
    const double depth = touch->clearance - sn_dot(away, sn_sub(p, sn_lerp(from, to, along)));
    if (depth <= 0) {
        return false;
    }
    const sn_vec2 push = sn_scale(away, depth / (1 + along * along + (1 - along) * (1 - along)));
    sn_vec2 *offsets = self->offsets;
    offsets[touch->point] = sn_add(offsets[touch->point], push);
    offsets[ends[0]] = sn_sub(offsets[ends[0]], sn_scale(push, 1 - along));
    offsets[ends[1]] = sn_sub(offsets[ends[1]], sn_scale(push, along));
    return true;
}

/* One damped Jacobi step toward offsets that are smooth along the contour, and small. */
static void spread_offsets(untangler *self)
{
    const int count = self->bundle->vertex_count;
    const double reach = SPREAD * self->size;
    for (int i = 0; i < count; i++) {
        self->pulls[i] = (struct pull){0};
    }
    for (int i = 0; i < count; i++) {
        const int ends[] = {i, self->bundle->next[i]};
        const double length =
            sn_distance(self->wanted[i].point, self->wanted[ends[1]].point) + 1e-4 * reach;
        for (int end = 0; end < 2; end++) {
            struct pull *pull = &self->pulls[ends[end]];
            pull->sum = sn_add(pull->sum, sn_scale(self->offsets[ends[!end]], 1 / length));
            pull->weight += 1 / length + length / (2 * reach * reach);
        }
    }
    for (int i = 0; i < count; i++) {
        const sn_vec2 settled = sn_scale(self->pulls[i].sum, 0.9 / self->pulls[i].weight);
        self->offsets[i] = sn_lerp(self->offsets[i], settled, 0.5);
    }
}

static void settle(untangler *self, long *budget)
{
    find_contacts(self);
    for (int round = 0; round < ROUNDS; round++) {
        spread_offsets(self);
        const int passes = round + 1 < ROUNDS ? PUSHES : PUSHES * ROUNDS;
        bool pushed = true;
        for (int pass = 0; pushed && pass<passes && * budget> 0; pass++) {
            *budget -= self->contacts.count;
            pushed = false;
            for (int i = 0; i < self->contacts.count; i++) {
                pushed |= push_apart(self, &self->contacts.items[i]);
            }
        }
    }
}

bool sn_untangle(sn_context *cx, const sn_bundle *bundle, double size, int steps, sn_vertex *poses,
                 long *budget)
{
    SN_SCRATCH(scratch, cx);
    const int count = bundle->vertex_count;
    untangler self = {.cx = &scratch,
                      .bundle = bundle,
                      .size = size,
                      .first = poses,
                      .last = &poses[steps * count],
                      .offsets = SN_NEW(&scratch, sn_vec2, count),
                      .pulls = SN_NEW(&scratch, struct pull, count)};
    if (!self.offsets || !self.pulls || !sn_box_sweep_make(&scratch, count, &self.sweep)) {
        return false;
    }
    for (int step = 1; step<steps && * budget> 0 && !sn_failed(cx); step++) {
        sn_vertex *pose = &poses[step * count];
        self.before = pose - count;
        self.wanted = pose;
        settle(&self, budget);
        for (int i = 0; i < count; i++) {
            pose[i].point = place_of(&self, i);
        }
    }
    return !sn_failed(cx);
}
