#include "build/puppet/face/lens.h"

#include "base/memory.h"
#include "build/puppet/face/art.h"
#include "geometry/bezier.h"

enum {
    ROUND_STEPS = 2 * SN_LENS_STEPS /* along the upper edge, and back along the lower */
};

double sn_lens_across(int step)
{
    return -cos(SN_PI * step / SN_LENS_STEPS);
}

static double x_at(const sn_lens *lens, int step)
{
    return lens->centre + lens->half_width * sn_lens_across(step);
}

bool sn_outline_runs_across(const sn_outline *outline)
{
    const sn_box box = sn_outline_bounds(outline->vertices, outline->vertex_count, false);
    const double run =
        outline->vertices[outline->vertex_count - 1].point.x - outline->vertices[0].point.x;
    double travelled = 0;
    for (int i = 1; i < outline->vertex_count; i++) {
        travelled += fabs(outline->vertices[i].point.x - outline->vertices[i - 1].point.x);
    }
    return !outline->closed && fabs(run) > 0.97 * sn_max(sn_box_size(box).x, travelled);
}

sn_lens sn_lens_of(const sn_outline *outline, bool is_filled)
{
    const sn_box box = sn_outline_bounds(outline->vertices, outline->vertex_count, outline->closed);
    sn_lens lens = {.centre = (box.min.x + box.max.x) / 2,
                    .half_width = (box.max.x - box.min.x) / 2};
    const sn_vec2 first = outline->vertices[0].point;
    const sn_vec2 last = outline->vertices[outline->vertex_count - 1].point;
    for (int i = 1; i < SN_LENS_STEPS; i++) {
        const double x = x_at(&lens, i);
        double span[2];
        if (!sn_face_outline_span(outline, false, x, span)) {
            span[0] = span[1] = (box.min.y + box.max.y) / 2;
        }
        if (!is_filled && !outline->closed && (x - first.x) * (x - last.x) < 0) {
            /* One of the crossings is that of the chord between the line's ends. */
            const double chord = sn_mix(first.y, last.y, (x - first.x) / (last.x - first.x));
            span[0] = span[1] = fabs(span[0] - chord) > fabs(span[1] - chord) ? span[0] : span[1];
        }
        lens.middle[i] = (span[0] + span[1]) / 2;
        lens.half[i] = is_filled ? (span[1] - span[0]) / 2 : 0;
    }
    lens.middle[0] = lens.middle[1];
    lens.middle[SN_LENS_STEPS] = lens.middle[SN_LENS_STEPS - 1];
    if (!is_filled && sn_outline_runs_across(outline)) {
        lens.middle[0] = first.x < last.x ? first.y : last.y;
        lens.middle[SN_LENS_STEPS] = first.x < last.x ? last.y : first.y;
    }
    return lens;
}

sn_vec2 sn_lens_at(const sn_lens *lens, double x)
{
    const double across = sn_clamp((x - lens->centre) / lens->half_width, -1, 1);
    const double place = acos(-across) / SN_PI * SN_LENS_STEPS;
    const int step = (int)sn_min(place, SN_LENS_STEPS - 1);
    return (sn_vec2){sn_mix(lens->middle[step], lens->middle[step + 1], place - step),
                     sn_mix(lens->half[step], lens->half[step + 1], place - step)};
}

/* Steps go clockwise from the left corner, and wrap round. */
static sn_vec2 edge_point(const sn_lens *lens, int step)
{
    const int round = (step + ROUND_STEPS) % ROUND_STEPS;
    const bool is_upper = round <= SN_LENS_STEPS;
    const int i = is_upper ? round : ROUND_STEPS - round;
    return (sn_vec2){x_at(lens, i), lens->middle[i] + (is_upper ? -lens->half[i] : lens->half[i])};
}

sn_box sn_lens_box(const sn_lens *lens)
{
    sn_box box = SN_EMPTY_BOX;
    for (int i = 0; i < ROUND_STEPS; i++) {
        box = sn_box_with(box, edge_point(lens, i));
    }
    return box;
}

double sn_lens_thickest(const sn_lens *lens)
{
    double thickest = 0;
    for (int i = 0; i <= SN_LENS_STEPS; i++) {
        thickest = sn_max(thickest, lens->half[i]);
    }
    return thickest;
}

sn_lens sn_lens_sum(const sn_lens *base, const sn_lens *to, const sn_lens *from)
{
    sn_lens sum = {.centre = base->centre + to->centre - from->centre,
                   .half_width = base->half_width + to->half_width - from->half_width};
    for (int i = 0; i <= SN_LENS_STEPS; i++) {
        sum.middle[i] = base->middle[i] + to->middle[i] - from->middle[i];
        sum.half[i] = sn_max(base->half[i] + to->half[i] - from->half[i], 0);
    }
    return sum;
}

/* The rise of an edge for each step away from a corner. A pointed one has none, though its first
 * step does: that part grows with the square of the steps, and is taken out. */
static double corner_slope(const sn_lens *lens, int corner)
{
    const int inward = corner == 0 ? 1 : -1;
    const double first = lens->half[corner + inward];
    const double slope = 2 * first - lens->half[corner + 2 * inward] / 2;
    return slope > 0.25 * first ? sn_min(slope, first) : 0;
}

/* Both handles are a third of the way along the tangent, as in a Hermite curve. */
static sn_vertex vertex_at(const sn_lens *lens, int step, int stride)
{
    const sn_vec2 point = edge_point(lens, step);
    const int round = step % ROUND_STEPS;
    sn_vec2 chord = sn_sub(edge_point(lens, step + 1), edge_point(lens, step - 1));
    if (round % SN_LENS_STEPS == 0) {
        chord = (sn_vec2){0, (round == 0 ? -2 : 2) * corner_slope(lens, round)};
    }
    const sn_vec2 handle = sn_scale(chord, stride / 6.0);
    return (sn_vertex){sn_sub(point, handle), point, sn_add(point, handle)};
}

static double fit_error(const sn_lens *lens, int stride)
{
    double error = 0;
    for (int step = 0; step < ROUND_STEPS; step += stride) {
        const sn_vertex ends[] = {vertex_at(lens, step, stride),
                                  vertex_at(lens, step + stride, stride)};
        for (int i = 1; i < stride; i++) {
            const sn_vec2 point = sn_cubic_point(sn_segment_of(ends, 2, 0), (double)i / stride);
            error = sn_max(error, sn_distance(point, edge_point(lens, step + i)));
        }
    }
    return error;
}

int sn_lens_vertex_count(const sn_lens *lens)
{
    static const int STRIDES[] = {8, 6, 4, 3};
    const double tolerance = 0.012 * sn_length(sn_box_size(sn_lens_box(lens)));
    int choice = 0;
    while (choice + 1 < SN_COUNT(STRIDES) && fit_error(lens, STRIDES[choice]) > tolerance) {
        choice++;
    }
    return ROUND_STEPS / STRIDES[choice];
}

void sn_lens_trace(const sn_lens *lens, bool is_clockwise, int count, sn_vertex *vertices)
{
    const int stride = (is_clockwise ? 1 : -1) * (ROUND_STEPS / count);
    for (int i = 0; i < count; i++) {
        vertices[i] = vertex_at(lens, (i * stride + ROUND_STEPS) % ROUND_STEPS, stride);
    }
}

void sn_lens_trace_middle(const sn_lens *lens, bool from_left, sn_vertex *vertices)
{
    const int stride = SN_LENS_STEPS / (SN_LINE_VERTICES - 1);
    for (int i = 0; i < SN_LINE_VERTICES; i++) {
        const int step = from_left ? i * stride : SN_LENS_STEPS - i * stride;
        const int before = step > 0 ? step - 1 : step;
        const int after = step < SN_LENS_STEPS ? step + 1 : step;
        const sn_vec2 point = {x_at(lens, step), lens->middle[step]};
        const sn_vec2 chord = {x_at(lens, after) - x_at(lens, before),
                               lens->middle[after] - lens->middle[before]};
        const sn_vec2 handle =
            sn_scale(chord, (from_left ? stride : -stride) / (3.0 * (after - before)));
        vertices[i] = (sn_vertex){sn_sub(point, handle), point, sn_add(point, handle)};
    }
}

/* The move of one edge, upper (-1) or lower (1), averaged with weights that fall off steeply with
 * distance: unlike that of the very nearest place, it changes smoothly from point to point. */
static sn_vec2 edge_move(const sn_lens *from, const sn_lens *to, int edge, sn_vec2 point)
{
    const double blur = 0.1 * from->half_width;
    sn_vec2 sum = {0, 0};
    double total = 0;
    for (int i = 0; i <= SN_LENS_STEPS; i++) {
        const double across = sn_lens_across(i);
        const sn_vec2 before = {from->centre + from->half_width * across,
                                from->middle[i] + edge * from->half[i]};
        const sn_vec2 after = {to->centre + to->half_width * across,
                               to->middle[i] + edge * to->half[i]};
        const sn_vec2 offset = sn_scale(sn_sub(point, before), 1 / blur);
        const double square = 1 + sn_dot(offset, offset);
        const double weight = 1 / (square * square * square);
        sum = sn_add(sum, sn_scale(sn_sub(after, before), weight));
        total += weight;
    }
    return sn_scale(sum, 1 / total);
}

/* The middle's height at a place across the lens, carried straight on past the corners. */
static double middle_at(const sn_lens *lens, double across)
{
    const double inner = sn_clamp(across, -0.85, 0.85);
    const double edge = sn_clamp(across, -0.99, 0.99);
    const double y = sn_lens_at(lens, lens->centre + edge * lens->half_width).x;
    if (across == edge) {
        return y;
    }
    const double inner_y = sn_lens_at(lens, lens->centre + inner * lens->half_width).x;
    return sn_mix(inner_y, y, (across - inner) / (edge - inner));
}

/* From one line to another, exactly. */
static sn_vec2 carry_by_column(const sn_lens *from, const sn_lens *to, sn_vec2 point)
{
    const double across = (point.x - from->centre) / from->half_width;
    const double near = sn_clamp(across, -1.2, 1.2);
    return (sn_vec2){to->centre + near * to->half_width + (across - near) * from->half_width,
                     point.y + middle_at(to, near) - middle_at(from, near)};
}

sn_vec2 sn_lens_carry(const sn_lens *from, const sn_lens *to, sn_vec2 point)
{
    if (from->half[SN_LENS_STEPS / 2] == 0 && to->half[SN_LENS_STEPS / 2] == 0) {
        return carry_by_column(from, to, point);
    }
    const sn_vec2 here = sn_lens_at(from, point.x);
    const double beyond = sn_max(fabs(point.x - from->centre) - from->half_width, 0);
    const double reach = sn_max(here.y, 0.02 * from->half_width) + beyond;
    const double lower = (1 + sn_clamp((point.y - here.x) / reach, -1, 1)) / 2;
    return sn_add(point,
                  sn_lerp(edge_move(from, to, -1, point), edge_move(from, to, 1, point), lower));
}
