#include "rig/stroke/path.h"

bool sn_cubic_is_line(sn_cubic cubic, double tolerance)
{
    const sn_vec2 *p = cubic.p;
    const double limit = sn_min(tolerance, 1e-3 * sn_distance(p[0], p[3]));
    return sn_segment_distance(p[1], p[0], p[3]) <= limit &&
           sn_segment_distance(p[2], p[0], p[3]) <= limit;
}

/* Three-point Gauss-Legendre quadrature of the speed, on each of a few spans. */
double sn_cubic_arc_length(sn_cubic cubic)
{
    const int spans = 8;
    const double nodes[] = {0.5 - sqrt(0.15), 0.5, 0.5 + sqrt(0.15)};
    const double weights[] = {5.0 / 18, 8.0 / 18, 5.0 / 18};
    double sum = 0;
    for (int span = 0; span < spans; span++) {
        for (int i = 0; i < SN_COUNT(nodes); i++) {
            sum += weights[i] * sn_length(sn_cubic_velocity(cubic, (span + nodes[i]) / spans));
        }
    }
    return sum / spans;
}

/* The parameter at which the curve has run for `distance` of its `length`. */
static double parameter_at(sn_cubic cubic, double distance, double length)
{
    if (distance <= 0 || distance >= length) {
        return distance <= 0 ? 0 : 1;
    }
    double low = 0;
    double high = 1;
    for (int i = 0; i < 24; i++) {
        const double middle = (low + high) / 2;
        if (sn_cubic_arc_length(sn_cubic_piece(cubic, 0, middle)) < distance) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return (low + high) / 2;
}

typedef struct splitter {
    sn_box view, surroundings;
    sn_piece_visitor *visit;
    void *user;
} splitter;

static sn_box surroundings_of(sn_box view)
{
    const sn_vec2 size = sn_box_size(view);
    return sn_box_grow(view, sn_max(size.x, size.y));
}

static bool split(const splitter *self, sn_cubic cubic, int halvings_left)
{
    const sn_box hull = sn_box_of(cubic.p, 4);
    if (!isfinite(sn_cubic_reach(cubic)) || halvings_left == 0 ||
        sn_box_is_empty(sn_box_intersection(hull, self->view))) {
        return self->visit(self->user, cubic, true);
    }
    if (sn_box_contains(self->surroundings, hull)) {
        return self->visit(self->user, cubic, false);
    }
    return split(self, sn_cubic_piece(cubic, 0, 0.5), halvings_left - 1) &&
           split(self, sn_cubic_piece(cubic, 0.5, 1), halvings_left - 1);
}

bool sn_cubic_split_by_view(sn_cubic cubic, sn_box view, sn_piece_visitor *visit, void *user)
{
    const int most_halvings = 52; /* the bits of a double */
    const splitter self = {view, surroundings_of(view), visit, user};
    return split(&self, cubic, most_halvings);
}

void sn_path_clear(sn_path *path)
{
    path->segments.count = 0;
    path->subpaths.count = 0;
}

bool sn_path_begin(sn_context *cx, sn_path *path, bool closed)
{
    return SN_PUSH(cx, &path->subpaths,
                   (sn_subpath){.first = path->segments.count, .closed = closed});
}

static sn_subpath *last_subpath(const sn_path *path)
{
    return &path->subpaths.items[path->subpaths.count - 1];
}

bool sn_path_add(sn_context *cx, sn_path *path, sn_cubic segment)
{
    last_subpath(path)->count++;
    return SN_PUSH(cx, &path->segments, segment);
}

sn_cubic sn_cubic_transformed(sn_cubic cubic, sn_affine transform)
{
    for (int i = 0; i < 4; i++) {
        cubic.p[i] = sn_apply(transform, cubic.p[i]);
    }
    return cubic;
}

/* Zero but for the rounding of sums of doubles. */
static bool has_no_length(sn_cubic cubic)
{
    return sn_cubic_reach(cubic) <= 1e-12 * sn_length(cubic.p[0]);
}

bool sn_path_add_outline(sn_context *cx, sn_path *path, const sn_outline *outline,
                         const sn_vec2 *points, sn_affine transform)
{
    const sn_vertex *vertices = sn_outline_posed(outline, points);
    const int count = outline->closed ? outline->posed_count : outline->posed_count - 1;
    if (count == 0) {
        return true;
    }
    bool added = sn_path_begin(cx, path, outline->closed);
    for (int i = 0; i < count && added; i++) {
        const sn_cubic segment = sn_segment_of(vertices, outline->posed_count, i);
        added = has_no_length(segment) ||
                sn_path_add(cx, path, sn_cubic_transformed(segment, transform));
    }
    if (added && last_subpath(path)->count == 0) {
        const sn_vec2 dot = sn_apply(transform, vertices[0].point);
        return sn_path_add(cx, path, sn_line_between(dot, dot));
    }
    return added;
}

void sn_path_transform(sn_path *path, sn_affine transform)
{
    for (int i = 0; i < path->segments.count; i++) {
        path->segments.items[i] = sn_cubic_transformed(path->segments.items[i], transform);
    }
}

sn_box sn_path_hull(const sn_path *path)
{
    return sn_box_of((const sn_vec2 *)path->segments.items, 4 * path->segments.count);
}

static double subpath_length(const sn_path *path, sn_subpath subpath)
{
    double length = 0;
    for (int i = 0; i < subpath.count; i++) {
        length += sn_cubic_arc_length(path->segments.items[subpath.first + i]);
    }
    return length;
}

static double trimmed_share(const sn_look *look)
{
    return fabs(sn_clamp(look->trim_end, 0, 1) - sn_clamp(look->trim_start, 0, 1));
}

bool sn_look_is_trimmed(const sn_look *look)
{
    return trimmed_share(look) < 1;
}

/* Adds what lies between two distances along a subpath. With `joined`, it continues the last. */
static bool add_stretch(sn_context *cx, sn_path *path, const sn_path *whole, sn_subpath subpath,
                        double from, double to, bool joined)
{
    double at = 0;
    for (int i = 0; i < subpath.count && at < to; i++) {
        const sn_cubic segment = whole->segments.items[subpath.first + i];
        const double length = sn_cubic_arc_length(segment);
        const sn_cubic piece = sn_cubic_piece(segment, parameter_at(segment, from - at, length),
                                              parameter_at(segment, to - at, length));
        /* A sliver left by rounding would turn a corner, or show as a dot. */
        const bool is_kept = sn_min(to, at + length) - sn_max(from, at) > 1e-6 * length;
        at += length;
        if (is_kept && !joined) {
            if (!sn_path_begin(cx, path, false)) {
                return false;
            }
            last_subpath(path)->start = from;
            joined = true;
        }
        if (is_kept && !sn_path_add(cx, path, piece)) {
            return false;
        }
    }
    return true;
}

bool sn_path_add_trimmed(sn_context *cx, sn_path *path, const sn_path *whole, const sn_look *look)
{
    const double moved =
        sn_clamp(sn_min(look->trim_start, look->trim_end), 0, 1) + look->trim_offset;
    const double from = moved - floor(moved);
    const double to = from + trimmed_share(look);
    for (int i = 0; i < whole->subpaths.count; i++) {
        const sn_subpath subpath = whole->subpaths.items[i];
        const double length = subpath_length(whole, subpath);
        const int before = path->subpaths.count;
        if (!add_stretch(cx, path, whole, subpath, from * length, to * length, false) ||
            !add_stretch(cx, path, whole, subpath, 0, (to - 1) * length,
                         subpath.closed && path->subpaths.count > before)) {
            return false;
        }
    }
    return true;
}

typedef struct confiner {
    sn_context *cx;
    sn_path *path;
    sn_box bounds;
} confiner;

static sn_vec2 nearest_within(sn_box box, sn_vec2 p)
{
    return (sn_vec2){sn_clamp(p.x, box.min.x, box.max.x), sn_clamp(p.y, box.min.y, box.max.y)};
}

/* A hidden piece stays beyond its side of the view, so no winding number in the view changes. */
static bool add_confined_piece(void *user, sn_cubic piece, bool hidden)
{
    const confiner *self = user;
    if (hidden) {
        piece = sn_line_between(nearest_within(self->bounds, piece.p[0]),
                                nearest_within(self->bounds, piece.p[3]));
    }
    return sn_path_add(self->cx, self->path, piece);
}

bool sn_path_add_confined(sn_context *cx, sn_path *path, const sn_path *whole, sn_box view)
{
    confiner self = {cx, path, surroundings_of(view)};
    bool added = true;
    for (int i = 0; i < whole->subpaths.count && added; i++) {
        const int count = whole->subpaths.items[i].count;
        const sn_cubic *segments = whole->segments.items + whole->subpaths.items[i].first;
        const sn_cubic closing = sn_line_between(segments[count - 1].p[3], segments[0].p[0]);
        added = sn_path_begin(cx, path, true);
        for (int k = 0; k <= count && added; k++) {
            added = sn_cubic_split_by_view(k < count ? segments[k] : closing, view,
                                           add_confined_piece, &self);
        }
    }
    return added;
}
