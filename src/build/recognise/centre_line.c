/* The ends of a limb are the two cells furthest apart inside it. The cheapest way between them,
 * when a step costs 1 / depth^3, follows the medial axis. Its first and last stretches run into
 * corners, so they are cut off and replaced by straight lines. */
#include "build/recognise/centre_line.h"

#include "build/recognise/cell_queue.h"

/* A stretch on which the radius grows faster than this is in a corner or a round end. */
static const double CORNER_SLOPE = 0.45;
/* A limb whose medial axis is shorter than this many radii has no direction of its own. */
static const double STUBBY = 1.5;
/* What a step between separate pieces costs, against one along the edge. */
static const float LEAP_COST = 2;

typedef struct tracer {
    sn_context *cx;
    const sn_patch_grid *grid;
    sn_patch patch;
    sn_patch open; /* the cells that a way may use */
    const float *depths;
    float *costs; /* 0 outside `open` */
    int *previous;
    sn_cell_queue heap;
} tracer;

/* Finds the cheapest ways from a cell, and returns the cell of the patch that costs most. */
static int explore(tracer *self, int start, bool keeps_to_middle)
{
    const int width = self->grid->columns;
    const int steps[] = {-1, 1, -width, width, -width - 1, -width + 1, width - 1, width + 1};
    for (int i = 0; i < self->open.count; i++) {
        self->costs[self->open.items[i]] = INFINITY;
    }
    self->costs[start] = 0;
    sn_cell_queue_push(self->cx, &self->heap, (sn_visit){0, start});
    int furthest = start;
    while (self->heap.count > 0) {
        const sn_visit here = sn_cell_queue_pop(&self->heap);
        if (here.cost > self->costs[here.cell]) {
            continue;
        }
        const float depth = self->depths[here.cell];
        const float toll = depth == 0        ? LEAP_COST
                           : keeps_to_middle ? 1 / (depth * depth * depth)
                                             : 1;
        furthest = depth > 0 ? here.cell : furthest;
        for (int k = 0; k < SN_COUNT(steps); k++) {
            const sn_visit next = {here.cost + toll * (k < 4 ? 1 : 1.41421356F),
                                   here.cell + steps[k]};
            if (next.cost < self->costs[next.cell]) {
                self->costs[next.cell] = next.cost;
                self->previous[next.cell] = here.cell;
                sn_cell_queue_push(self->cx, &self->heap, next);
            }
        }
    }
    return furthest;
}

/* A limb in separate pieces is crossed through the box round them. */
static sn_patch open_cells(sn_context *cx, const sn_patch_grid *grid, sn_patch patch)
{
    sn_patch islands[2];
    if (sn_patch_islands(cx, grid, patch, islands, 2) < 2) {
        return patch;
    }
    const sn_box box = sn_patch_box(grid, patch);
    const int first = sn_cell_at(grid, box.min);
    const int last = sn_cell_at(grid, box.max);
    sn_patch open = {0};
    for (int cell = first; cell <= last; cell++) {
        const int column = cell % grid->columns;
        if (column >= first % grid->columns && column <= last % grid->columns) {
            (void)SN_PUSH(cx, &open, cell);
        }
    }
    return open;
}

static double remoteness(const tracer *self, sn_limb_lie lie, int cell)
{
    const sn_vec2 end = sn_cell_centre(self->grid, cell);
    const double off_body = lie.body.count > 0 ? sn_patch_distance(self->grid, lie.body, end) : 0;
    return sn_distance(end, lie.anchor) + 2 * off_body -
           (lie.has_goal ? 2 * sn_distance(end, lie.goal) : 0);
}

static sn_line_point point_at(const tracer *self, sn_vec2 place)
{
    const double depth = self->depths[sn_cell_at(self->grid, place)];
    return (sn_line_point){place, 0, sn_max(depth - 0.5, 0.5) * self->grid->step};
}

static sn_centre_line medial_way(tracer *self, sn_limb_lie lie)
{
    const int one_end = explore(self, self->patch.items[0], false);
    const int other_end = explore(self, one_end, false);
    const bool is_first = remoteness(self, lie, one_end) <= remoteness(self, lie, other_end);
    const int tip = is_first ? other_end : one_end;
    explore(self, tip, true);
    sn_centre_line way = {0};
    for (int cell = is_first ? one_end : other_end; !sn_failed(self->cx);
         cell = self->previous[cell]) {
        (void)SN_PUSH(self->cx, &way.points, point_at(self, sn_cell_centre(self->grid, cell)));
        if (cell == tip) {
            break;
        }
    }
    return way;
}

/* From one end of the way, the first point that is not in a corner. */
static int leave_corner(const sn_centre_line *way, int at, int direction)
{
    const sn_line_point *points = way->points.items;
    for (int ahead = at + direction; ahead >= 0 && ahead < way->points.count; ahead += direction) {
        const double run = sn_distance(points[at].point, points[ahead].point);
        if (points[ahead].radius - points[at].radius >= CORNER_SLOPE * run) {
            at = ahead;
        }
    }
    return at;
}

sn_vec2 sn_patch_exit(const sn_patch_grid *grid, sn_patch patch, sn_vec2 from, sn_vec2 direction)
{
    const sn_vec2 stride = sn_scale(direction, grid->step / 2);
    for (int i = 0; i < 2 * (grid->columns + grid->rows); i++) {
        if (!sn_patch_has(patch, sn_cell_at(grid, sn_add(from, stride)))) {
            break;
        }
        from = sn_add(from, stride);
    }
    return from;
}

/* Continues the line in a straight line, a point for each cell. */
static void extend(const tracer *self, sn_centre_line *line, sn_vec2 from, sn_vec2 to)
{
    const int steps = (int)sn_max(1, ceil(sn_distance(from, to) / self->grid->step));
    for (int i = 0; i <= steps; i++) {
        (void)SN_PUSH(self->cx, &line->points,
                      point_at(self, sn_lerp(from, to, (double)i / steps)));
    }
}

static sn_vec2 smoothed(const sn_centre_line *way, int at, int first, int last)
{
    const int reach = (int)sn_min(3, sn_min(at - first, last - at));
    sn_vec2 sum = {0, 0};
    for (int i = at - reach; i <= at + reach; i++) {
        sum = sn_add(sum, way->points.items[i].point);
    }
    return sn_scale(sum, 1.0 / (2 * reach + 1));
}

/* Where the way would leave the art if it ran straight on from `end`, away from `other`. */
static sn_vec2 straight_on(const tracer *self, const sn_centre_line *way, int end, int other)
{
    const sn_line_point *points = way->points.items;
    const double span = sn_max(4, 1.5 * points[end].radius / self->grid->step);
    const int behind = end + (int)sn_clamp(other - end, -span, span);
    const sn_vec2 direction = sn_normalize(sn_sub(points[end].point, points[behind].point));
    return sn_patch_exit(self->grid, self->patch, points[end].point, direction);
}

static void follow_way(const tracer *self, const sn_centre_line *way, int first, int last,
                       sn_centre_line *line)
{
    const sn_line_point *points = way->points.items;
    extend(self, line, straight_on(self, way, first, last), points[first].point);
    for (int i = first + 1; i < last; i++) {
        const sn_line_point next = {smoothed(way, i, first, last), 0, points[i].radius};
        (void)SN_PUSH(self->cx, &line->points, next);
    }
    extend(self, line, points[last].point, straight_on(self, way, last, first));
}

static void run_straight(const tracer *self, sn_vec2 middle, sn_vec2 direction,
                         sn_centre_line *line)
{
    const sn_vec2 back = sn_scale(direction, -1);
    extend(self, line, sn_patch_exit(self->grid, self->patch, middle, back),
           sn_patch_exit(self->grid, self->patch, middle, direction));
}

bool sn_centre_line_trace(sn_context *cx, const sn_patch_grid *grid, sn_patch patch,
                          sn_limb_lie lie, sn_centre_line *line)
{
    tracer self = {.cx = cx, .grid = grid, .patch = sn_patch_without_holes(cx, grid, patch)};
    self.open = open_cells(cx, grid, self.patch);
    self.depths = sn_patch_depths(cx, grid, self.patch);
    self.costs = SN_NEW(cx, float, sn_patch_grid_size(grid));
    self.previous = SN_NEW(cx, int, sn_patch_grid_size(grid));
    const sn_centre_line way = sn_failed(cx) ? (sn_centre_line){0} : medial_way(&self, lie);
    if (way.points.count == 0 || sn_failed(cx)) {
        return false;
    }
    const int first = leave_corner(&way, 0, 1);
    const int last = leave_corner(&way, way.points.count - 1, -1);
    const sn_line_point root = way.points.items[first];
    const sn_line_point tip = way.points.items[last];
    *line = (sn_centre_line){.root_radius = root.radius};
    if (last > first &&
        sn_distance(root.point, tip.point) >= STUBBY * sn_max(root.radius, tip.radius)) {
        follow_way(&self, &way, first, last, line);
    } else {
        run_straight(&self, sn_lerp(root.point, tip.point, 0.5), lie.direction, line);
    }
    sn_line_point *points = line->points.items;
    for (int i = 1; i < line->points.count; i++) {
        line->length += sn_distance(points[i - 1].point, points[i].point);
        points[i].along = line->length;
    }
    return !sn_failed(cx);
}

sn_line_point sn_centre_line_at(const sn_centre_line *line, double along)
{
    const sn_line_point *points = line->points.items;
    int next = 1;
    while (next < line->points.count - 1 && points[next].along < along) {
        next++;
    }
    const sn_line_point from = points[next - 1];
    const sn_line_point to = points[next];
    const double share = sn_clamp((along - from.along) / (to.along - from.along), 0, 1);
    return (sn_line_point){sn_lerp(from.point, to.point, share),
                           sn_mix(from.along, to.along, share),
                           sn_mix(from.radius, to.radius, share)};
}

double sn_centre_line_along(const sn_centre_line *line, sn_vec2 place)
{
    const sn_line_point *nearest = line->points.items;
    for (int i = 1; i < line->points.count; i++) {
        const sn_line_point *point = &line->points.items[i];
        if (sn_distance(point->point, place) < sn_distance(nearest->point, place)) {
            nearest = point;
        }
    }
    return nearest->along;
}
