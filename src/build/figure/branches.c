/* Each round joins the tree to the cell that lies furthest beyond the circles along it. */
#include "build/figure/branches.h"

/* The share of the height by which a branch must stick out. */
static const double LEAST_BRANCH = 0.035;

enum {
    SMOOTHING = 3 /* twigs on either side */
};

typedef struct grower {
    sn_context *cx; /* for what is thrown away */
    const sn_figure_shape *shape;
    sn_ways middle; /* from the root */
    float *even_tolls;
    int *twig_at; /* per cell, or -1 */
    bool *is_covered;
    sn_int_list covered;
} grower;

static void cover(grower *self, int centre)
{
    const sn_patch_grid *grid = &self->shape->grid;
    const int radius = (int)self->shape->depths[centre] - 1;
    for (int down = -radius; down <= radius; down++) {
        const int half = (int)sqrt(radius * radius - down * down);
        for (int cell = centre + down * grid->columns - half;
             cell <= centre + down * grid->columns + half; cell++) {
            if (!self->is_covered[cell] && self->even_tolls[cell] > 0) {
                self->is_covered[cell] = SN_PUSH(self->cx, &self->covered, cell);
            }
        }
    }
}

/* Down a broad ridge two ways may run side by side, and must still count as one. */
static int twig_beside(const grower *self, int cell)
{
    const int reach = 1 + (int)(self->shape->depths[cell] / 10);
    for (int down = -reach; down <= reach; down++) {
        for (int across = -reach; across <= reach; across++) {
            const int near = cell + down * self->shape->grid.columns + across;
            if (self->even_tolls[near] > 0 && self->twig_at[near] >= 0) {
                return self->twig_at[near];
            }
        }
    }
    return -1;
}

static bool add_branch(sn_context *cx, grower *self, int tip, sn_branches *tree)
{
    const sn_figure_shape *shape = self->shape;
    sn_int_list cells = {0};
    int parent = -1;
    for (int cell = tip; cell >= 0 && parent < 0; cell = self->middle.previous[cell]) {
        (void)SN_PUSH(self->cx, &cells, cell);
        parent = twig_beside(self, cell);
    }
    for (int i = cells.count - 1; i >= 0; i--) {
        const sn_vec2 point = sn_cell_centre(&shape->grid, cells.items[i]);
        const sn_twig twig = {point, sn_figure_shape_radius(shape, point), parent,
                              parent < 0 ? 0 : tree->twigs.items[parent].level + 1};
        if (!SN_PUSH(cx, &tree->twigs, twig)) {
            return false;
        }
        parent = self->twig_at[cells.items[i]] = tree->twigs.count - 1;
        cover(self, cells.items[i]);
    }
    tree->tips[tree->tip_count++] = parent;
    return !sn_failed(cx);
}

/* Or -1, if nothing sticks out far enough. */
static int furthest_cell(const grower *self)
{
    SN_SCRATCH(scratch, self->cx);
    const sn_figure_shape *shape = self->shape;
    const sn_ways ways = sn_ways_from(&scratch, &shape->grid, self->even_tolls, self->covered);
    double most = sn_max(LEAST_BRANCH * shape->height / shape->grid.step, 2);
    int furthest = -1;
    for (int i = 0; ways.costs && i < shape->patch.count; i++) {
        const int cell = shape->patch.items[i];
        if (ways.costs[cell] > most && isfinite(ways.costs[cell])) {
            most = ways.costs[cell];
            furthest = cell;
        }
    }
    return furthest;
}

bool sn_branches_grow(sn_context *cx, const sn_figure_shape *shape, sn_branches *branches)
{
    SN_SCRATCH(scratch, cx);
    const int size = sn_patch_grid_size(&shape->grid);
    grower self = {&scratch, shape, .even_tolls = SN_NEW(&scratch, float, size),
                   .twig_at = SN_NEW(&scratch, int, size),
                   .is_covered = SN_NEW(&scratch, bool, size)};
    float *tolls = SN_NEW(&scratch, float, size);
    *branches = (sn_branches){0};
    if (sn_failed(cx) || shape->patch.count == 0) {
        return !sn_failed(cx);
    }
    int tip = shape->patch.items[0];
    for (int i = 0; i < shape->patch.count; i++) {
        const int cell = shape->patch.items[i];
        const float depth = shape->depths[cell];
        tolls[cell] = 1 / (depth * depth * depth);
        self.even_tolls[cell] = 1;
        self.twig_at[cell] = -1;
        tip = depth > shape->depths[tip] ? cell : tip;
    }
    self.middle = sn_ways_from(&scratch, &shape->grid, tolls, (sn_int_list){&tip, 1, 1});
    while (self.middle.costs && tip >= 0 && branches->tip_count < SN_MOST_TIPS &&
           add_branch(cx, &self, tip, branches)) {
        tip = furthest_cell(&self);
    }
    return !sn_failed(cx);
}

static int common_ancestor(const sn_branches *self, int a, int b)
{
    const sn_twig *twigs = self->twigs.items;
    while (a != b) {
        if (twigs[a].level >= twigs[b].level) {
            a = twigs[a].parent;
        } else {
            b = twigs[b].parent;
        }
    }
    return a;
}

/* Two of the three pairs have the same ancestor, and the fork is the other. */
int sn_branches_fork(const sn_branches *branches, int a, int b, int c)
{
    return common_ancestor(branches, a, b) ^ common_ancestor(branches, b, c) ^
           common_ancestor(branches, a, c);
}

sn_centre_line sn_branches_way(sn_context *cx, const sn_branches *branches, int from, int to)
{
    SN_SCRATCH(scratch, cx);
    const sn_twig *twigs = branches->twigs.items;
    const int top = common_ancestor(branches, from, to);
    const int rising = twigs[from].level - twigs[top].level;
    const int count = rising + twigs[to].level - twigs[top].level + 1;
    int *order = SN_NEW(&scratch, int, count);
    sn_centre_line way = {0};
    if (!order || !SN_RESERVE(cx, &way.points, count + 1)) {
        return way;
    }
    for (int i = 0; i <= rising; i++, from = twigs[from].parent) {
        order[i] = from;
    }
    for (int i = count - 1; i > rising; i--, to = twigs[to].parent) {
        order[i] = to;
    }
    for (int i = 0; i < count; i++) {
        const int reach = (int)sn_min(SMOOTHING, sn_min(i, count - 1 - i));
        sn_vec2 point = {0, 0};
        for (int k = i - reach; k <= i + reach; k++) {
            point = sn_add(point, sn_scale(twigs[order[k]].point, 1.0 / (2 * reach + 1)));
        }
        way.length += i > 0 ? sn_distance(point, way.points.items[i - 1].point) : 0;
        way.points.items[i] = (sn_line_point){point, way.length, twigs[order[i]].radius};
    }
    way.points.items[count] = way.points.items[count - 1];
    way.points.count = count > 1 ? count : 2;
    return way;
}
