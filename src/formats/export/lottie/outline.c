/* A drawing that bends has its segments cut into even pieces. Wherever a run of them stays one
 * cubic in every frame, the file has that cubic, which spares most vertices of a limb. */
#include "formats/export/lottie/plan.h"

static const double sharpest_bend = 5; /* degrees; more makes a corner */

/* From one vertex to another `count` pieces on. */
static sn_cubic merged(sn_vertex from, sn_vertex to, int count)
{
    return (sn_cubic){{from.point, sn_lerp(from.point, from.out, count),
                       sn_lerp(to.point, to.in, count), to.point}};
}

static double miss_along(sn_cubic whole, const sn_vertex *posed, int posed_count, int from, int to)
{
    const double count = to - from;
    double miss = 0;
    for (int i = from; i < to; i++) {
        const sn_cubic wanted = sn_segment_of(posed, posed_count, i);
        const sn_cubic piece = sn_cubic_piece(whole, (i - from) / count, (i + 1 - from) / count);
        for (int k = 0; k < 4; k++) {
            miss = sn_max(miss, sn_distance(piece.p[k], wanted.p[k]));
        }
    }
    return miss;
}

typedef struct halving {
    const sn_vertex *posed;
    int posed_count;
    double tolerance;
    uint8_t *flags;
} halving;

static void flag_needed(const halving *self, int from, int to)
{
    if (to - from < 2) {
        return;
    }
    const int middle = (from + to) / 2;
    if (!(self->flags[middle] & SN_LOTTIE_NEEDED)) {
        const sn_cubic whole =
            merged(self->posed[from], self->posed[to % self->posed_count], to - from);
        if (miss_along(whole, self->posed, self->posed_count, from, to) > self->tolerance) {
            self->flags[middle] |= SN_LOTTIE_NEEDED;
        }
    }
    flag_needed(self, from, middle);
    flag_needed(self, middle, to);
}

static bool is_corner(const sn_vertex *posed, int count, int vertex)
{
    const double nudge = 1e-3;
    const sn_cubic before = sn_segment_of(posed, count, (vertex + count - 1) % count);
    const sn_vec2 in = sn_normalize(sn_cubic_velocity(before, 1 - nudge));
    const sn_vec2 out = sn_normalize(sn_cubic_velocity(sn_segment_of(posed, count, vertex), nudge));
    return sn_dot(in, out) < cos(sn_radians(sharpest_bend));
}

static int pieces_of(const sn_outline *outline, int segment)
{
    return outline->pieces ? outline->pieces[segment] : 1;
}

void sn_lottie_survey_outline(const sn_outline *outline, const sn_vec2 *points, double tolerance,
                              uint8_t *flags)
{
    uint8_t *own_flags = flags + outline->first_point / 3;
    const halving self = {sn_outline_posed(outline, points), outline->posed_count, tolerance,
                          own_flags};
    for (int segment = 0, at = 0; segment < sn_outline_segment_count(outline); segment++) {
        if (is_corner(self.posed, self.posed_count, at)) {
            own_flags[at] |= SN_LOTTIE_CORNER;
        }
        flag_needed(&self, at, at + pieces_of(outline, segment));
        at += pieces_of(outline, segment);
    }
}

/* Keeps `to`, after whatever is needed on the way there. */
static bool keep_up_to(sn_context *cx, sn_int_list *kept, const uint8_t *flags, int from, int to)
{
    const int middle = (from + to) / 2;
    if (to - from < 2 || !(flags[middle] & SN_LOTTIE_NEEDED)) {
        return SN_PUSH(cx, kept, to);
    }
    return keep_up_to(cx, kept, flags, from, middle) && keep_up_to(cx, kept, flags, middle, to);
}

bool sn_lottie_keep_vertices(sn_context *cx, sn_lottie_path *path, const uint8_t *flags)
{
    const sn_outline *outline = &path->outline;
    bool kept = SN_PUSH(cx, &path->kept, 0);
    for (int segment = 0, at = 0; segment < sn_outline_segment_count(outline) && kept; segment++) {
        const int end = at + pieces_of(outline, segment);
        kept = keep_up_to(cx, &path->kept, flags + outline->first_point / 3, at, end);
        at = end;
    }
    return kept;
}

int sn_lottie_vertex_count(const sn_lottie_path *path)
{
    const int cap_vertices = 2;
    return path->steps > 0 ? 2 * (path->steps + 1 + cap_vertices)
                           : path->kept.count - (path->outline.closed ? 1 : 0);
}

void sn_lottie_trace_outline(const sn_lottie_path *path, const sn_vec2 *points, sn_affine map,
                             sn_vertex *vertices)
{
    const sn_vertex *posed = sn_outline_posed(&path->outline, points);
    const int *kept = path->kept.items;
    const int count = sn_lottie_vertex_count(path);
    for (int i = 0; i < count; i++) {
        const sn_vec2 point = sn_apply(map, posed[kept[i]].point);
        vertices[i] = (sn_vertex){point, point, point};
    }
    for (int i = 0; i + 1 < path->kept.count; i++) {
        const sn_cubic whole = merged(
            posed[kept[i]], posed[kept[i + 1] % path->outline.posed_count], kept[i + 1] - kept[i]);
        vertices[i].out = sn_apply(map, whole.p[1]);
        vertices[i + 1 < count ? i + 1 : 0].in = sn_apply(map, whole.p[2]);
    }
}

double sn_lottie_outline_miss(const sn_lottie_path *path, const sn_vertex *vertices,
                              const sn_vec2 *points)
{
    const sn_vertex *posed = sn_outline_posed(&path->outline, points);
    const int *kept = path->kept.items;
    double miss = sn_distance(vertices[0].point, posed[0].point);
    for (int i = 0; i + 1 < path->kept.count; i++) {
        const sn_cubic whole = sn_segment_of(vertices, sn_lottie_vertex_count(path), i);
        miss =
            sn_max(miss, miss_along(whole, posed, path->outline.posed_count, kept[i], kept[i + 1]));
    }
    return miss;
}
