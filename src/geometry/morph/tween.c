/* Matches are tried from the cheapest on, each with a few stiffnesses and then with contacts,
 * until one plays without crossing and no later one could look better. */
#include "geometry/morph/tween.h"

#include <string.h>

#include "base/memory.h"
#include "geometry/morph/blend.h"
#include "geometry/morph/match.h"
#include "geometry/morph/untangle.h"

enum {
    STEPS = SN_TWEEN_STEPS,
    SEARCH_BUDGET = 12000, /* vertices, summed over the matches tried */
    CONTACT_BUDGET = 40000000,
};

static const double REACHES[] = {0.6, 0.2, 2.5, 0.05};
static const double OPEN_REACH = 2.5; /* a line has no second side to stay level with */
/* Diagonals in a whole morph: a point that is faster than this, within its shape, is a jerk. */
static const double TOP_SPEED = 1.55;
/* Added to the cost of a match. */
static const double PRICE_OF_CONTACTS = 0.02;
static const double PRICE_OF_CROSSING = 100;

/* One match, played in one way. */
typedef struct attempt {
    sn_blend *blends; /* per contour */
    sn_bundle bundle;
    sn_crossing_test test;
    double cost; /* of the match */
    double own_loop;
    sn_vertex *poses; /* STEPS + 1, and one to work in */
    double reach;
} attempt;

typedef struct search {
    sn_context *cx;
    const sn_tween_request *request;
    sn_ruler (*rulers)[2];
    double (*areas)[2];
    attempt best;
    double best_cost;
    long contact_budget;
} search;

static sn_vertex *pose_at(const attempt *way, int step)
{
    return &way->poses[step * way->bundle.vertex_count];
}

/* Scales so that areas, not lengths, change evenly. */
static double radius_at(const sn_blend *blend, double progress)
{
    return sqrt(sn_tween_area(pow(blend->radii[0], 2), pow(blend->radii[1], 2), progress));
}

/* Each contour rides in the frame of the first. */
static sn_vec2 centre_at(const attempt *way, int contour, double progress)
{
    const sn_blend *outer = &way->blends[0];
    sn_vec2 within[2];
    for (int end = 0; end < 2; end++) {
        const sn_vec2 offset = sn_sub(way->blends[contour].centres[end], outer->centres[end]);
        const sn_vec2 turn = sn_unit_at(outer->turn * (progress - end));
        within[end] = sn_scale(sn_spin(offset, turn), 1 / outer->radii[end]);
    }
    return sn_add(sn_lerp(outer->centres[0], outer->centres[1], progress),
                  sn_scale(sn_lerp(within[0], within[1], progress), radius_at(outer, progress)));
}

static double scale_for_area(double area, double wanted)
{
    return sqrt(sn_clamp(wanted / area, 0.25, 4));
}

static double wanted_area(const search *self, double progress)
{
    double ends[2] = {0, 0};
    for (int i = 0; i < self->request->contour_count; i++) {
        ends[0] += self->areas[i][0];
        ends[1] += self->areas[i][1];
    }
    return sn_tween_area(ends[0], ends[1], progress);
}

static void restore_area(const search *self, const attempt *way, double progress, sn_vertex *pose)
{
    const double scale =
        scale_for_area(sn_bundle_area(&way->bundle, pose), wanted_area(self, progress));
    const sn_vec2 centre = centre_at(way, 0, progress);
    sn_move_vertices(pose, way->bundle.vertex_count, centre, (sn_vec2){scale, 0}, centre);
}

/* The shapes are blended to `shaping`, then turned, moved and sized to `progress`. */
static void make_pose(const search *self, const attempt *way, double shaping, double progress,
                      sn_vertex *pose)
{
    for (int i = 0; i < way->bundle.contour_count; i++) {
        sn_blend *blend = &way->blends[i];
        const sn_contour contour = sn_bundle_contour(&way->bundle, pose, i);
        sn_blend_points(blend, shaping, way->reach, contour.vertices);
        sn_blend_handles(blend, shaping, contour.vertices);
        const double turn = blend->turn * shaping + way->blends[0].turn * (progress - shaping);
        double scale = radius_at(blend, shaping);
        if (self->request->solid) {
            const double area = sn_outline_area(contour.vertices, contour.count) * scale * scale;
            scale *=
                scale_for_area(area, sn_tween_area(self->areas[i][0], self->areas[i][1], shaping));
        }
        const sn_vec2 centre = centre_at(way, 0, progress);
        const sn_vec2 offset = sn_sub(centre_at(way, i, shaping), centre_at(way, 0, shaping));
        const sn_vec2 carry = sn_unit_at(way->blends[0].turn * (progress - shaping));
        sn_move_vertices(contour.vertices, contour.count, (sn_vec2){0, 0},
                         sn_scale(sn_unit_at(turn), scale), sn_add(centre, sn_spin(offset, carry)));
    }
    if (self->request->solid && (way->bundle.contour_count > 1 || shaping != progress)) {
        restore_area(self, way, progress, pose);
    }
}

static void make_poses(const search *self, const attempt *way)
{
    for (int step = 1; step < STEPS; step++) {
        make_pose(self, way, 1.0 * step / STEPS, 1.0 * step / STEPS, pose_at(way, step));
    }
}

static bool add_contacts(search *self, const attempt *way)
{
    const double size = sn_min(way->blends[0].radii[0], way->blends[0].radii[1]);
    if (!sn_untangle(self->cx, &way->bundle, size, STEPS, way->poses, &self->contact_budget)) {
        return false;
    }
    for (int step = 1; step < STEPS; step++) {
        sn_vertex *pose = pose_at(way, step);
        for (int i = 0; i < way->bundle.contour_count; i++) {
            sn_blend_handles(&way->blends[i], 1.0 * step / STEPS, pose + way->bundle.starts[i]);
        }
        restore_area(self, way, 1.0 * step / STEPS, pose);
    }
    return true;
}

/* The loop of a pose as a share of the area; 0 if it is no worse than the shapes' own. */
static double new_loop(const search *self, attempt *way, const sn_vertex *pose)
{
    const double loop = self->request->solid ? sn_largest_loop(&way->test, pose) : 0;
    return loop > way->own_loop ? 1e-9 + loop / wanted_area(self, 0.5) : 0;
}

/* The sum of the loops in every pose and halfway between them. */
static double tangle_of(const search *self, attempt *way)
{
    sn_vertex *between = pose_at(way, STEPS + 1);
    double sum = 0;
    for (int step = 1; step < STEPS; step++) {
        sum += new_loop(self, way, pose_at(way, step));
    }
    for (int step = 0; step < STEPS && sum == 0; step++) {
        sn_mix_poses(pose_at(way, step), pose_at(way, step + 1), way->bundle.vertex_count, 0.5,
                     between);
        sum += new_loop(self, way, between);
    }
    return sum;
}

/* By how much the fastest point passes the top speed, apart from the shape's own travel. */
static double haste_of(const attempt *way)
{
    const sn_blend *outer = &way->blends[0];
    const sn_vec2 travel = sn_scale(sn_sub(outer->centres[1], outer->centres[0]), 1.0 / STEPS);
    const int count = way->bundle.vertex_count;
    double longest = 0;
    for (int i = 0; i < STEPS * count; i++) {
        const sn_vec2 expected = sn_add(way->poses[i].point, travel);
        longest = sn_max(longest, sn_distance(way->poses[i + count].point, expected));
    }
    const sn_box box = sn_outline_bounds(outer->ends[0].vertices, outer->ends[0].count, false);
    const double growth = sn_max(1, outer->radii[1] / outer->radii[0] - 1);
    return sn_max(0, longest * STEPS / (sn_length(sn_box_size(box)) * growth) - TOP_SPEED);
}

/* Keeps the attempt if it is the best so far. Sets `tangle`. */
static bool judge(search *self, attempt *way, double price, double *tangle)
{
    *tangle = tangle_of(self, way);
    const double cost =
        way->cost + price + haste_of(way) + (*tangle > 0) * PRICE_OF_CROSSING * (1 + *tangle);
    if (self->best.poses && !(cost < self->best_cost)) {
        return true;
    }
    self->best = *way;
    self->best_cost = cost;
    way->poses = SN_COPY(self->cx, sn_vertex, way->poses, (STEPS + 2) * way->bundle.vertex_count);
    return way->poses != NULL;
}

static bool play_match(search *self, attempt *way)
{
    double tangles[SN_COUNT(REACHES)];
    for (int i = 0; i < SN_COUNT(REACHES); i++) {
        way->reach = self->request->from->closed ? REACHES[i] : OPEN_REACH;
        make_poses(self, way);
        if (!judge(self, way, 0, &tangles[i])) {
            return false;
        }
        if (tangles[i] == 0) {
            return true;
        }
    }
    double tangle = 1;
    for (int tries = 0; tries < 2 && tangle > 0 && self->contact_budget > 0; tries++) {
        int least = 0;
        for (int i = 1; i < SN_COUNT(REACHES); i++) {
            least = tangles[i] < tangles[least] ? i : least;
        }
        tangles[least] = INFINITY;
        way->reach = REACHES[least];
        make_poses(self, way);
        if (!add_contacts(self, way) || !judge(self, way, PRICE_OF_CONTACTS, &tangle)) {
            return false;
        }
    }
    return true;
}

static bool blend_contour(search *self, int index, const sn_match *match, sn_blend *blend)
{
    const sn_ruler *rulers = self->rulers[index];
    sn_contour twins[2];
    return sn_match_cut(self->cx, &rulers[0], &rulers[1], match, twins) &&
           sn_blend_make(self->cx, &rulers[0], &rulers[1], twins, match->turn, blend);
}

/* Matches the other contours to go with the first. Only with `free` may they turn within it. */
static bool blend_others(search *self, attempt *way, bool free)
{
    const double turn = way->blends[0].turn;
    for (int i = 1; i < self->request->contour_count; i++) {
        sn_match matches[SN_MAX_MATCHES];
        const sn_ruler *rulers = self->rulers[i];
        const int count = sn_match_contours(self->cx, &rulers[0], &rulers[1], turn, matches);
        int chosen = 0;
        while (!free && chosen < count && matches[chosen].turn != turn) {
            chosen++;
        }
        if (count == 0 || !blend_contour(self, i, &matches[chosen % count], &way->blends[i])) {
            return false;
        }
    }
    return true;
}

static bool lay_ends(search *self, attempt *way)
{
    const int count = self->request->contour_count;
    sn_contour *contours = SN_NEW(self->cx, sn_contour, count);
    for (int i = 0; contours && i < count; i++) {
        contours[i] = way->blends[i].ends[0];
    }
    if (!contours || !sn_bundle_make(self->cx, contours, count, &way->bundle) ||
        !sn_crossing_test_make(self->cx, &way->bundle, &way->test)) {
        return false;
    }
    way->poses = SN_NEW(self->cx, sn_vertex, (STEPS + 2) * way->bundle.vertex_count);
    for (int end = 0; way->poses && end < 2; end++) {
        sn_vertex *pose = pose_at(way, end * STEPS);
        for (int i = 0; i < count; i++) {
            const sn_contour twin = way->blends[i].ends[end];
            memcpy(pose + way->bundle.starts[i], twin.vertices, (size_t)twin.count * sizeof *pose);
        }
        /* Doubled, since a flaw in the drawing grows and shrinks with the shape around it. */
        way->own_loop = sn_max(way->own_loop, 2 * sn_largest_loop(&way->test, pose));
    }
    return way->poses != NULL;
}

static bool try_matches(search *self)
{
    const int contours = self->request->contour_count;
    sn_match matches[SN_MAX_MATCHES];
    const int count =
        sn_match_contours(self->cx, &self->rulers[0][0], &self->rulers[0][1], 0, matches);
    int spent = 0;
    for (int i = 0; i < count && matches[i].cost < self->best_cost && spent < SEARCH_BUDGET; i++) {
        for (int pass = 0; pass <= (contours > 1) && matches[i].cost < self->best_cost; pass++) {
            attempt way = {.blends = SN_NEW(self->cx, sn_blend, contours), .cost = matches[i].cost};
            if (!way.blends || !blend_contour(self, 0, &matches[i], &way.blends[0]) ||
                !blend_others(self, &way, pass == 0) || !lay_ends(self, &way) ||
                !play_match(self, &way)) {
                return false;
            }
            spent += way.bundle.vertex_count;
        }
    }
    return self->best.poses != NULL;
}

/* Fills `steps` poses past one end. The shape carries on changing as far as it can without
 * crossing; its turn, place and size always do. */
static void extend(search *self, int end, int steps, sn_vertex *end_pose)
{
    const int direction = end ? 1 : -1;
    const double shares[] = {1, 0.5, 0.25, 0.1, 0};
    bool crosses = true;
    for (int i = 0; i < SN_COUNT(shares) && crosses; i++) {
        crosses = false;
        for (int step = 1; step <= steps; step++) {
            const double past = 1.0 * direction * step / STEPS;
            sn_vertex *pose = &end_pose[direction * step * self->best.bundle.vertex_count];
            make_pose(self, &self->best, end + shares[i] * past, end + past, pose);
            crosses = crosses || new_loop(self, &self->best, pose) > 0;
        }
    }
}

/* The best attempt, with a key at every step. */
static bool key_every_step(search *self, sn_tween *tween)
{
    const attempt *way = &self->best;
    const int count = way->bundle.vertex_count;
    const int before = (int)ceil(self->request->before * STEPS);
    const int beyond = (int)ceil(self->request->beyond * STEPS);
    const int keys = before + STEPS + 1 + beyond;
    *tween = (sn_tween){.bundle = way->bundle,
                        .key_count = keys,
                        .progress = SN_NEW(self->cx, double, keys),
                        .keys = SN_NEW(self->cx, sn_vertex, keys * count),
                        .turn = sn_degrees(way->blends[0].turn),
                        .own_loop = way->own_loop};
    if (!tween->progress || !tween->keys) {
        return false;
    }
    for (int i = 0; i < keys; i++) {
        tween->progress[i] = 1.0 * (i - before) / STEPS;
    }
    sn_vertex *start = &tween->keys[before * count];
    memcpy(start, way->poses, (size_t)(STEPS + 1) * (size_t)count * sizeof *start);
    extend(self, 0, before, start);
    extend(self, 1, beyond, &start[STEPS * count]);
    return true;
}

static bool measure_contours(search *self)
{
    const int count = self->request->contour_count;
    self->rulers = sn_alloc(self->cx, (size_t)count, sizeof *self->rulers);
    self->areas = sn_alloc(self->cx, (size_t)count, sizeof *self->areas);
    if (!self->rulers || !self->areas) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        for (int end = 0; end < 2; end++) {
            const sn_contour contour = end ? self->request->to[i] : self->request->from[i];
            self->areas[i][end] = sn_outline_area(contour.vertices, contour.count);
            if (!sn_ruler_make(self->cx, contour, &self->rulers[i][end])) {
                return false;
            }
        }
    }
    return true;
}

static bool keep_bundle(sn_context *cx, sn_bundle *bundle)
{
    bundle->starts = SN_COPY(cx, int, bundle->starts, bundle->contour_count + 1);
    bundle->next = SN_COPY(cx, int, bundle->next, bundle->vertex_count);
    bundle->owner = SN_COPY(cx, int, bundle->owner, bundle->vertex_count);
    return bundle->starts && bundle->next && bundle->owner;
}

bool sn_tween_make(sn_context *cx, const sn_tween_request *request, sn_tween *tween)
{
    SN_SCRATCH(scratch, cx);
    search self = {.cx = &scratch,
                   .request = request,
                   .best_cost = INFINITY,
                   .contact_budget = CONTACT_BUDGET};
    return measure_contours(&self) && try_matches(&self) && key_every_step(&self, tween) &&
           sn_tween_thin(cx, request, tween) && keep_bundle(cx, &tween->bundle);
}
