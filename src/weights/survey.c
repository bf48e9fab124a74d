/* The art is cut at right angles to the bone in several places. Each cut is a row of strips. */
#include "weights/survey.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/sorting.h"
#include "geometry/box.h"

enum {
    CUTS = 9,
    DIRECTIONS = 12,
    MOST_STRIDES = 24
};

/* Takes in the outline's own vertices, which lie a little either side of the median. */
static const double allowance = 1.03;
/* How far from the axis lines are sought that enclose it, as a share of the bone's length. */
static const double hollow_reach = 1;
/* The share of the way to another bone, or to its art, that a core may take. */
static const double share_to_bone = 0.6;
static const double share_to_art = 0.9;

/* A disc is sought in growing strides, and may fall a little short of the origin. */
static const double stride_growth = 1.5;
static const double disc_slack = 0.85;

typedef struct side {
    sn_vec2 from, to;
    int island;
} side;

typedef struct crossing {
    double y;
    int island;
} crossing;

struct sn_survey {
    const sn_solver *solver;
    SN_LIST(side) outline;
    bool *has_bone; /* per island */
    int count;      /* of crossings in the cut in hand; each pair is a strip */
    crossing *crossings;
};

static const sn_bone *bone_of(const sn_survey *self, int core)
{
    return &self->solver->rig->bones[self->solver->part->cores[core].bone];
}

static side localised(side edge, sn_affine to_bone)
{
    return (side){sn_apply(to_bone, edge.from), sn_apply(to_bone, edge.to), edge.island};
}

static bool crosses(side edge, double x, double *y)
{
    if ((edge.from.x <= x) == (edge.to.x <= x)) {
        return false;
    }
    *y = sn_mix(edge.from.y, edge.to.y, (x - edge.from.x) / (edge.to.x - edge.from.x));
    return true;
}

static int by_y(const void *a, const void *b)
{
    const crossing *first = a;
    const crossing *second = b;
    const int order = (first->y > second->y) - (first->y < second->y);
    return order != 0 ? order : first->island - second->island;
}

/* Returns how many crossings lie before the axis, which is odd when the axis is on a strip. */
static int cut(sn_survey *self, int core, double x)
{
    const sn_affine to_bone = sn_invert(bone_of(self, core)->setup);
    int before = 0;
    self->count = 0;
    for (int i = 0; i < self->outline.count; i++) {
        const side edge = localised(self->outline.items[i], to_bone);
        double y = 0;
        if (crosses(edge, x, &y)) {
            self->crossings[self->count++] = (crossing){y, edge.island};
            before += y < 0;
        }
    }
    qsort(self->crossings, (size_t)self->count, sizeof(crossing), by_y);
    self->count -= self->count % 2; /* only a mesh that is no surface leaves one over */
    return before < self->count ? before : self->count;
}

static double cut_place(const sn_survey *self, int core, int index)
{
    return bone_of(self, core)->length * (index + 1) / (CUTS + 1);
}

sn_survey *sn_survey_create(const sn_solver *solver)
{
    sn_context *cx = solver->cx;
    const sn_part *part = solver->part;
    sn_survey self = {.solver = solver, .has_bone = SN_NEW(cx, bool, part->point_count)};
    for (int i = 0; i < solver->graph.edge_count; i++) {
        const sn_graph_edge *edge = &solver->graph.edges[i];
        const side found = {part->points[edge->from], part->points[edge->to],
                            solver->graph.islands[edge->from]};
        if (edge->sides == 1 && !SN_PUSH(cx, &self.outline, found)) {
            return NULL;
        }
    }
    self.crossings = SN_NEW(cx, crossing, self.outline.count);
    if (!self.has_bone || !self.crossings) {
        return NULL;
    }
    for (int core = 0; core < part->core_count; core++) {
        for (int i = 0; i < CUTS; i++) {
            const int before = cut(&self, core, cut_place(&self, core, i));
            if (before % 2 == 1) {
                self.has_bone[self.crossings[before].island] = true;
            }
        }
    }
    return SN_COPY(cx, sn_survey, &self, 1);
}

double sn_survey_depth(const sn_survey *survey, int core, sn_vec2 place)
{
    const sn_affine to_bone = sn_invert(bone_of(survey, core)->setup);
    double nearest = INFINITY;
    bool inside = false;
    for (int i = 0; i < survey->outline.count; i++) {
        const side edge = localised(survey->outline.items[i], to_bone);
        double y = 0;
        nearest = sn_min(nearest, sn_segment_distance(place, edge.from, edge.to));
        inside ^= crosses(edge, place.x, &y) && y < place.y;
    }
    return inside ? nearest : -nearest;
}

double sn_survey_girth(const sn_survey *survey, int core)
{
    const double depth = sn_survey_depth(survey, core, (sn_vec2){0, 0});
    double girth = sn_max(depth, 0);
    for (int i = 0; depth > 0 && i < DIRECTIONS; i++) {
        const sn_vec2 way = sn_direction(360.0 * i / DIRECTIONS);
        for (int stride = 0; stride < MOST_STRIDES; stride++) {
            const double distance = depth * pow(stride_growth, stride);
            const double reached = sn_survey_depth(survey, core, sn_scale(way, distance));
            if (reached < disc_slack * distance) {
                break;
            }
            girth = sn_max(girth, reached);
        }
    }
    return girth;
}

/* Along a cut, in one direction from the axis. */
typedef struct reach {
    double own;     /* to the far edge of the bone's art; 0 if it has none on this side */
    double foreign; /* to the near edge of the next art */
    bool has_gap;
} reach;

/* `next` is the first crossing that way. Strips on which no bone lies go with this one. */
static reach reach_along(const sn_survey *self, int next, int step, bool is_on_strip, double limit)
{
    reach found = {.foreign = INFINITY};
    if (is_on_strip) {
        found.own = fabs(self->crossings[next].y);
        next += step;
    }
    for (; next >= 0 && next < self->count; next += 2 * step) {
        const crossing near = self->crossings[next];
        if (fabs(near.y) > limit || (found.own > 0 && self->has_bone[near.island])) {
            found.foreign = fabs(near.y);
            break;
        }
        found.own = fabs(self->crossings[next + step].y);
        found.has_gap = true;
    }
    return found;
}

static double distance_to_other_bones(const sn_survey *self, int core, double x)
{
    const sn_affine to_bone = sn_invert(bone_of(self, core)->setup);
    double nearest = INFINITY;
    for (int other = 0; other < self->solver->part->core_count; other++) {
        const sn_bone *bone = bone_of(self, other);
        const side axis = {sn_origin(bone->setup),
                           sn_apply(bone->setup, (sn_vec2){bone->length, 0}), 0};
        double y = 0;
        if (other != core && crosses(localised(axis, to_bone), x, &y)) {
            nearest = sn_min(nearest, fabs(y));
        }
    }
    return nearest;
}

/* Solid art that lies mostly to one side is left partly out, so that its far edge stays soft. */
static double half_width_at(sn_survey *self, int core, double x)
{
    const int before = cut(self, core, x);
    const double limit = hollow_reach * bone_of(self, core)->length;
    const reach left = reach_along(self, before - 1, -1, before % 2 == 1, limit);
    const reach right = reach_along(self, before, 1, before % 2 == 1, limit);
    const double narrow = sn_min(left.own, right.own);
    const double wide = sn_max(left.own, right.own);
    if (narrow == 0) {
        return 0;
    }
    const double wanted = left.has_gap || right.has_gap
                              ? wide
                              : sn_min(wide, sn_max(2 * narrow, (wide + narrow) / 2));
    const double other = distance_to_other_bones(self, core, x);
    const double room = other < wide ? sn_min(share_to_bone * other, narrow) : INFINITY;
    const double clear = sn_mix(narrow, sn_min(left.foreign, right.foreign), share_to_art);
    return sn_min(allowance * wanted, sn_min(room, clear));
}

double sn_survey_half_width(sn_survey *survey, int core)
{
    double widths[CUTS];
    int count = 0;
    for (int i = 0; i < CUTS; i++) {
        widths[count] = half_width_at(survey, core, cut_place(survey, core, i));
        count += widths[count] > 0;
    }
    return sn_median_of(widths, count);
}

static bool reaches(side edge, double length, sn_box core)
{
    const sn_vec2 a = edge.from;
    const sn_vec2 b = edge.to;
    if (a.y * b.y <= 0 && a.y != b.y) {
        const double x = sn_mix(a.x, b.x, a.y / (a.y - b.y));
        if (x >= 0 && x <= length) {
            return true;
        }
    }
    return sn_box_contains(core, (sn_box){a, a}) || sn_box_contains(core, (sn_box){b, b}) ||
           sn_segment_distance((sn_vec2){core.min.x, 0}, a, b) <= core.max.y ||
           sn_segment_distance((sn_vec2){core.max.x, 0}, a, b) <= core.max.y;
}

bool sn_survey_touches(const sn_survey *survey, int core, double head, double tail, double radius)
{
    const sn_bone *bone = bone_of(survey, core);
    const sn_affine to_bone = sn_invert(bone->setup);
    for (int i = 0; i < survey->outline.count; i++) {
        if (reaches(localised(survey->outline.items[i], to_bone), bone->length,
                    (sn_box){{head, -radius}, {tail, radius}})) {
            return true;
        }
    }
    return sn_survey_depth(survey, core, (sn_vec2){0, 0}) >= 0;
}
