#include "geometry/contour.h"

#include "base/memory.h"

enum {
    STEPS = 8 /* chords to a segment */
};

static sn_cubic segment(sn_contour contour, int index)
{
    return sn_segment_of(contour.vertices, contour.count, index);
}

bool sn_cubic_is_straight(sn_cubic cubic)
{
    const double slack = 1e-9 * sn_distance(cubic.p[0], cubic.p[3]);
    return sn_segment_distance(cubic.p[1], cubic.p[0], cubic.p[3]) <= slack &&
           sn_segment_distance(cubic.p[2], cubic.p[0], cubic.p[3]) <= slack;
}

sn_contour sn_contour_tidy(sn_context *cx, sn_contour contour)
{
    sn_contour tidy = {1, SN_NEW(cx, sn_vertex, contour.count + 1), contour.closed};
    if (!tidy.vertices) {
        return tidy;
    }
    const sn_box box = sn_box_of((const sn_vec2 *)contour.vertices, 3 * contour.count);
    const double negligible = 1e-6 * sn_length(sn_box_size(box));
    const sn_vec2 start = contour.vertices[0].point;
    tidy.vertices[0] = (sn_vertex){start, start, start};
    for (int i = 0; i < sn_contour_segments(contour); i++) {
        sn_cubic cubic = segment(contour, i);
        if (sn_cubic_reach(cubic) <= negligible) {
            continue;
        }
        if (sn_cubic_is_straight(cubic)) {
            cubic.p[1] = sn_lerp(cubic.p[0], cubic.p[3], 1.0 / 3);
            cubic.p[2] = sn_lerp(cubic.p[0], cubic.p[3], 2.0 / 3);
        }
        tidy.vertices[tidy.count - 1].out = cubic.p[1];
        tidy.vertices[tidy.count++] = (sn_vertex){cubic.p[2], cubic.p[3], cubic.p[3]};
    }
    if (tidy.closed && tidy.count > 1) {
        tidy.vertices[0].in = tidy.vertices[--tidy.count].in;
    }
    return tidy;
}

void sn_contour_reverse(sn_contour contour)
{
    sn_vec2 *points = (sn_vec2 *)contour.vertices;
    for (int i = 0, j = 3 * contour.count - 1; i < j; i++, j--) {
        const sn_vec2 kept = points[i];
        points[i] = points[j];
        points[j] = kept;
    }
}

/* From one end (0 or 3) to the first control point that is not on it. */
static sn_vec2 heading_from(sn_cubic cubic, int end)
{
    const double negligible = 1e-7 * sn_cubic_reach(cubic);
    sn_vec2 heading = {0, 0};
    for (int i = 1; i < 4 && sn_length(heading) <= negligible; i++) {
        heading = sn_sub(cubic.p[end ? 3 - i : i], cubic.p[end]);
    }
    return heading;
}

double sn_contour_turn(sn_contour contour, int vertex)
{
    if (!contour.closed && (vertex == 0 || vertex == contour.count - 1)) {
        return 0;
    }
    const sn_cubic before = segment(contour, (vertex + contour.count - 1) % contour.count);
    return sn_turn_between(sn_scale(heading_from(before, 3), -1),
                           heading_from(segment(contour, vertex), 0));
}

bool sn_contour_contains(sn_contour contour, sn_vec2 point)
{
    bool inside = false;
    for (int i = 0; i < contour.count; i++) {
        const sn_cubic cubic = segment(contour, i);
        const sn_box box = sn_box_of(cubic.p, 4);
        const int steps = point.y < box.min.y || point.y > box.max.y ? 0 : 4 * STEPS;
        sn_vec2 a = cubic.p[0];
        for (int step = 1; step <= steps; step++) {
            const sn_vec2 b = step < steps ? sn_cubic_point(cubic, 1.0 * step / steps) : cubic.p[3];
            if ((a.y > point.y) != (b.y > point.y) &&
                point.x < sn_mix(a.x, b.x, (point.y - a.y) / (b.y - a.y))) {
                inside = !inside;
            }
            a = b;
        }
    }
    return inside;
}

void sn_move_vertices(sn_vertex *vertices, int count, sn_vec2 from, sn_vec2 factor, sn_vec2 to)
{
    sn_vec2 *points = (sn_vec2 *)vertices;
    for (int i = 0; i < 3 * count; i++) {
        points[i] = sn_add(to, sn_spin(sn_sub(points[i], from), factor));
    }
}

void sn_mix_poses(const sn_vertex *from, const sn_vertex *to, int count, double share,
                  sn_vertex *mixed)
{
    for (int i = 0; i < count; i++) {
        const sn_vertex between = {sn_lerp(from[i].in, to[i].in, share),
                                   sn_lerp(from[i].point, to[i].point, share),
                                   sn_lerp(from[i].out, to[i].out, share)};
        mixed[i] = share == 1 ? to[i] : between;
    }
}

bool sn_ruler_make(sn_context *cx, sn_contour contour, sn_ruler *ruler)
{
    const int chords = STEPS * sn_contour_segments(contour);
    *ruler = (sn_ruler){.contour = contour, .shares = SN_NEW(cx, double, chords + 1)};
    if (!ruler->shares) {
        return false;
    }
    const sn_vec2 origin = contour.vertices[0].point;
    sn_vec2 a = {0, 0};
    sn_vec2 moment = {0, 0};
    double inertia = 0;
    for (int i = 0; i < chords; i++) {
        const double t = (i % STEPS + 1.0) / STEPS;
        const sn_vec2 b = sn_sub(sn_cubic_point(segment(contour, i / STEPS), t), origin);
        const double length = sn_distance(a, b);
        moment = sn_add(moment, sn_scale(sn_add(a, b), length / 2));
        inertia += length * (sn_dot(a, a) + sn_dot(a, b) + sn_dot(b, b)) / 3;
        ruler->length += length;
        ruler->shares[i + 1] = ruler->length;
        a = b;
    }
    for (int i = 1; i <= chords; i++) {
        ruler->shares[i] /= ruler->length;
    }
    const sn_vec2 mean = sn_scale(moment, 1 / ruler->length);
    ruler->centre = sn_add(origin, mean);
    ruler->radius = sqrt(inertia / ruler->length - sn_dot(mean, mean));
    return true;
}

double sn_ruler_share_of(const sn_ruler *ruler, int vertex)
{
    return ruler->shares[STEPS * vertex];
}

/* The last of `count` entries, `stride` apart, that is not past `share`. */
static int locate(const double *shares, int count, int stride, double share)
{
    int low = 0;
    while (count - low > 1) {
        const int middle = (low + count) / 2;
        if (shares[middle * stride] <= share) {
            low = middle;
        } else {
            count = middle;
        }
    }
    return low;
}

static int segment_at(const sn_ruler *ruler, double share)
{
    return locate(ruler->shares, sn_contour_segments(ruler->contour), STEPS, share);
}

static double parameter_at(const sn_ruler *ruler, int index, double share)
{
    const double rounding = 1e-12;
    const double *shares = &ruler->shares[STEPS * index];
    if (share <= shares[0] + rounding || share >= shares[STEPS] - rounding) {
        return share <= shares[0] + rounding ? 0 : 1;
    }
    const int step = locate(shares, STEPS, 1, share);
    return (step + (share - shares[step]) / (shares[step + 1] - shares[step])) / STEPS;
}

static double laps_before(const sn_ruler *ruler, double share)
{
    return ruler->contour.closed ? floor(share) : 0;
}

sn_vec2 sn_ruler_point(const sn_ruler *ruler, double share)
{
    share -= laps_before(ruler, share);
    const int index = segment_at(ruler, share);
    return sn_cubic_point(segment(ruler->contour, index), parameter_at(ruler, index, share));
}

sn_cubic sn_ruler_piece(const sn_ruler *ruler, double from, double to)
{
    const double laps = laps_before(ruler, (from + to) / 2);
    const int index = segment_at(ruler, (from + to) / 2 - laps);
    return sn_cubic_piece(segment(ruler->contour, index), parameter_at(ruler, index, from - laps),
                          parameter_at(ruler, index, to - laps));
}

bool sn_bundle_make(sn_context *cx, const sn_contour *contours, int count, sn_bundle *bundle)
{
    *bundle = (sn_bundle){.contour_count = count, .starts = SN_NEW(cx, int, count + 1)};
    for (int i = 0; i < count; i++) {
        bundle->vertex_count += contours[i].count;
    }
    bundle->next = SN_NEW(cx, int, bundle->vertex_count);
    bundle->owner = SN_NEW(cx, int, bundle->vertex_count);
    if (!bundle->starts || !bundle->next || !bundle->owner) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        const int start = bundle->starts[i];
        const int end = start + contours[i].count;
        for (int vertex = start; vertex < end; vertex++) {
            bundle->next[vertex] = vertex + 1;
            bundle->owner[vertex] = i;
        }
        bundle->next[end - 1] = contours[i].closed ? start : -1;
        bundle->starts[i + 1] = end;
    }
    return true;
}

sn_contour sn_bundle_contour(const sn_bundle *bundle, sn_vertex *vertices, int index)
{
    const int start = bundle->starts[index];
    const int end = bundle->starts[index + 1];
    return (sn_contour){end - start, vertices + start, bundle->next[end - 1] >= 0};
}

double sn_bundle_area(const sn_bundle *bundle, const sn_vertex *vertices)
{
    double area = 0;
    for (int i = 0; i < bundle->contour_count; i++) {
        const int start = bundle->starts[i];
        area += sn_outline_area(vertices + start, bundle->starts[i + 1] - start);
    }
    return area;
}
