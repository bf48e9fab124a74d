/* Tapered ink as filled ribbons whose vertices are the same in every frame. A ribbon follows one
 * smooth run of an outline, each side in cubics of equal length. Ribbons meet at corners with round
 * ends, and all wind the same way, so the non-zero rule fills their union. */
#include "formats/export/lottie/plan.h"
#include "rig/stroke/stroker.h"

enum {
    MARKS_PER_SEGMENT = 16,
    MOST_STEPS = 2000,
};

/* The share of its width by which ink may always be missed. */
static const double width_slack = 0.025;

/* All in the pen's space. */
typedef struct line {
    const sn_taper *taper; /* or NULL */
    sn_affine pen;         /* to the part's space */
    sn_cubic *segments;
    double *distances;         /* along the outline, at each mark */
    int first_mark, last_mark; /* of the run */
    double from, to;           /* the inked stretch of the run */
    double ink_start, ink_length;
    bool is_ring;
    double radius;
    sn_line_cap start_cap, end_cap;
} line;

typedef struct station {
    sn_vec2 centre, heading;
    double radius;
} station;

sn_vec2 sn_lottie_trim(const sn_look *look)
{
    if (!sn_look_is_trimmed(look)) {
        return (sn_vec2){0, 1};
    }
    const double start = sn_clamp(look->trim_start, 0, 1);
    const double end = sn_clamp(look->trim_end, 0, 1);
    const double moved = sn_min(start, end) + look->trim_offset;
    return (sn_vec2){moved - floor(moved), moved - floor(moved) + fabs(end - start)};
}

/* Returns the outline's length. */
static double measure(line *self, const sn_posed_drawing *posed, const sn_outline *outline,
                      int segment_count)
{
    const sn_affine to_pen = sn_compose(sn_invert(self->pen), posed->camera);
    const sn_vertex *vertices = sn_outline_posed(outline, posed->points);
    double length = 0;
    for (int i = 0; i < segment_count; i++) {
        const sn_cubic segment =
            sn_cubic_transformed(sn_segment_of(vertices, outline->posed_count, i), to_pen);
        sn_vec2 last = segment.p[0];
        self->segments[i] = segment;
        for (int k = 1; k <= MARKS_PER_SEGMENT; k++) {
            const sn_vec2 point = sn_cubic_point(segment, (double)k / MARKS_PER_SEGMENT);
            length += sn_distance(last, point);
            self->distances[i * MARKS_PER_SEGMENT + k] = length;
            last = point;
        }
    }
    return length;
}

static void find_ink(line *self, const sn_node *node, const sn_look *look,
                     const sn_lottie_path *path, double length)
{
    const sn_vec2 trim = sn_scale(sn_lottie_trim(look), length);
    double start = trim.x - (path->is_wrapped ? length : 0);
    double end = trim.y - (path->is_wrapped ? length : 0);
    if (!path->outline.closed) {
        start = sn_max(start, 0);
        end = sn_min(end, length);
    }
    const double run_start = self->distances[self->first_mark];
    const double run_end = self->distances[self->last_mark];
    self->ink_start = start;
    self->ink_length = sn_max(end - start, 0);
    self->from = sn_clamp(start, run_start, run_end);
    self->to = sn_clamp(end, self->from, run_end);
    self->is_ring = path->outline.closed && !sn_look_is_trimmed(look);
    self->start_cap = self->is_ring || start < run_start ? SN_CAP_ROUND : node->stroke.cap;
    self->end_cap = self->is_ring || end > run_end ? SN_CAP_ROUND : node->stroke.cap;
    const bool is_dot = length == 0 && !sn_look_is_trimmed(look);
    self->radius = self->to > self->from || is_dot ? look->stroke_width / 2 : 0;
}

static bool lay_line(sn_context *cx, line *self, const sn_posed_drawing *posed, const sn_node *node,
                     const sn_lottie_path *path)
{
    const int count = path->outline.posed_count - (path->outline.closed ? 0 : 1);
    *self = (line){
        .taper = node->stroke.taper,
        .pen = sn_compose(posed->camera, sn_compose(posed->ink_carry, node->stroke.pen)),
        .segments = SN_NEW(cx, sn_cubic, count),
        .distances = SN_NEW(cx, double, count *MARKS_PER_SEGMENT + 1),
        .first_mark = path->first_segment * MARKS_PER_SEGMENT,
        .last_mark = (path->first_segment + path->segment_count) * MARKS_PER_SEGMENT,
    };
    if (!self->segments || !self->distances) {
        return false;
    }
    const double length = measure(self, posed, &path->outline, count);
    find_ink(self, node, sn_posed_look(posed, node), path, length);
    return true;
}

/* `share` is of the inked stretch. */
static station station_at(const line *self, double share)
{
    const double distance = sn_mix(self->from, self->to, share);
    int low = self->first_mark;
    for (int high = self->last_mark - 1; low < high;) {
        const int middle = (low + high + 1) / 2;
        const bool is_passed = self->distances[middle] <= distance;
        low = is_passed ? middle : low;
        high = is_passed ? high : middle - 1;
    }
    const double span = self->distances[low + 1] - self->distances[low];
    const double within = sn_clamp((distance - self->distances[low]) / span, 0, 1);
    const double t = (low % MARKS_PER_SEGMENT + within) / MARKS_PER_SEGMENT;
    const sn_cubic segment = self->segments[low / MARKS_PER_SEGMENT];
    const sn_vec2 heading = sn_normalize(sn_cubic_velocity(segment, sn_clamp(t, 2e-3, 1 - 2e-3)));
    const double along = sn_clamp(distance - self->ink_start, 0, self->ink_length);
    return (station){
        .centre = sn_cubic_point(segment, t),
        .heading = sn_length(heading) > 0 ? heading : (sn_vec2){1, 0},
        .radius =
            self->radius *
            (self->taper ? sn_taper_share(self->taper, along, self->ink_length, self->is_ring) : 1),
    };
}

/* Side 1 is on the left going forward, and side -1 on the left coming back. */
static station station_on(const line *self, int side, double share)
{
    station at = station_at(self, side > 0 ? share : 1 - share);
    at.heading = sn_scale(at.heading, side);
    return at;
}

/* A point so many radii ahead of a station and to its left. */
static sn_vec2 beside(station at, double ahead, double left)
{
    const sn_vec2 way =
        sn_sub(sn_scale(at.heading, ahead), sn_scale(sn_perpendicular(at.heading), left));
    return sn_add(at.centre, sn_scale(way, at.radius));
}

static sn_vec2 edge_at(const line *self, int side, double share)
{
    return beside(station_on(self, side, share), 0, 1);
}

/* The cubic through four evenly spaced points of an edge. */
static sn_cubic edge_step(const line *self, int side, int step, int steps)
{
    static const double weights[4] = {-5.0 / 6, 3, -1.5, 1.0 / 3};
    sn_cubic cubic = {0};
    for (int i = 0; i < 4; i++) {
        const sn_vec2 point = edge_at(self, side, (step + i / 3.0) / steps);
        cubic.p[0] = i == 0 ? point : cubic.p[0];
        cubic.p[1] = sn_add(cubic.p[1], sn_scale(point, weights[i]));
        cubic.p[2] = sn_add(cubic.p[2], sn_scale(point, weights[3 - i]));
        cubic.p[3] = point;
    }
    return cubic;
}

static bool follows_ink(const line *self, int steps, double tolerance)
{
    static const double probes[] = {0.13, 0.5, 0.87};
    for (int side = -1; side <= 1; side += 2) {
        for (int step = 0; step < steps; step++) {
            const sn_cubic cubic = edge_step(self, side, step, steps);
            for (int i = 0; i < SN_COUNT(probes); i++) {
                const sn_vec2 wanted = edge_at(self, side, (step + probes[i]) / steps);
                if (sn_distance(sn_cubic_point(cubic, probes[i]), wanted) > tolerance) {
                    return false;
                }
            }
        }
    }
    return true;
}

bool sn_lottie_fit_ribbon(const sn_posed_drawing *posed, const sn_node *node, sn_lottie_path *path,
                          double tolerance)
{
    SN_SCRATCH(scratch, posed->cx);
    line self;
    if (!lay_line(&scratch, &self, posed, node, path)) {
        return false;
    }
    const double slack =
        sn_max(tolerance / sn_principal_scales(self.pen).x, width_slack * 2 * self.radius);
    /* The edge leaps at a cusp, and no number of steps would follow it. */
    const double most = sn_min((self.to - self.from) / (8 * slack), MOST_STEPS);
    while (path->steps < most && !follows_ink(&self, path->steps, slack)) {
        path->steps += 1 + path->steps / 4;
    }
    return true;
}

/* Three cubics, from the left edge to the right. */
static sn_cubic cap_step(station at, sn_line_cap cap, int step)
{
    if (cap != SN_CAP_ROUND) {
        const double ahead = cap == SN_CAP_SQUARE ? 1 : 0;
        const sn_vec2 corners[] = {beside(at, 0, 1), beside(at, ahead, 1), beside(at, ahead, -1),
                                   beside(at, 0, -1)};
        return sn_line_between(corners[step], corners[step + 1]);
    }
    const double handle = 4.0 / 3 * tan(SN_PI / 12);
    const sn_vec2 from = sn_direction(60.0 * step);
    const sn_vec2 to = sn_direction(60.0 * (step + 1));
    return (sn_cubic){{
        beside(at, from.y, from.x),
        beside(at, from.y + handle * from.x, from.x - handle * from.y),
        beside(at, to.y - handle * to.x, to.x + handle * to.y),
        beside(at, to.y, to.x),
    }};
}

bool sn_lottie_trace_ribbon(const sn_posed_drawing *posed, const sn_node *node,
                            const sn_lottie_path *path, sn_vertex *vertices)
{
    SN_SCRATCH(scratch, posed->cx);
    line self;
    if (!lay_line(&scratch, &self, posed, node, path)) {
        return false;
    }
    const int count = sn_lottie_vertex_count(path);
    for (int i = 0; i < count; i++) {
        const int side = i < count / 2 ? 1 : -1;
        const int step = side > 0 ? i : i - count / 2;
        const sn_line_cap cap = side > 0 ? self.end_cap : self.start_cap;
        const sn_cubic cubic = step < path->steps
                                   ? edge_step(&self, side, step, path->steps)
                                   : cap_step(station_on(&self, side, 1), cap, step - path->steps);
        vertices[i].point = sn_apply(self.pen, cubic.p[0]);
        vertices[i].out = sn_apply(self.pen, cubic.p[1]);
        vertices[i + 1 < count ? i + 1 : 0].in = sn_apply(self.pen, cubic.p[2]);
    }
    return true;
}
