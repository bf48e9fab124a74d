/* Each edge wants the blend of its two lengths and of its two directions, e(t), so that limbs
 * swing and keep their size. Such edges do not close up, and their errors add along the way, so
 * each point is also tied to its straight path s(t). The points x minimise
 *
 *     sum |x[i+1] - x[i] - e[i]|^2 / l[i]  +  sum l[i] |x[i] - s[i]|^2 / reach^2
 *
 * for edge lengths l. In the offsets x - s, that is a cyclic tridiagonal system. */
#include "geometry/morph/blend.h"

#include "base/memory.h"

static const double SMOOTH = 0.15;   /* radians */
static const double SHORTEST = 1e-7; /* radii */

/* A vertex and the edge that leaves it, at both ends. */
typedef struct sn_blend_joint {
    sn_vec2 place[2];
    double length[2], heading[2];
    sn_vec2 out[2], in[2]; /* the edge's handles, as complex multiples of the edge */
    double corner[2];

    /* The row of the system: its diagonal, its ties to the next and last rows, its right side. */
    double diagonal, to_next, to_last;
    sn_vec2 offset;
} joint;

static sn_vec2 ratio_of(sn_vec2 v, sn_vec2 edge)
{
    const double square = sn_dot(edge, edge);
    const sn_vec2 product = {sn_dot(edge, v), sn_cross(edge, v)};
    return square > 0 ? sn_scale(product, 1 / square) : product;
}

static void describe_end(sn_blend *blend, int end)
{
    const sn_contour contour = blend->ends[end];
    const sn_vec2 into_frame = sn_scale(sn_unit_at(end ? -blend->turn : 0), 1 / blend->radii[end]);
    sn_vec2 last_edge = {1, 0};
    double heading = 0;
    for (int i = 0; i < contour.count; i++) {
        joint *here = &blend->joints[i];
        const sn_cubic cubic = sn_segment_of(contour.vertices, contour.count, i);
        const sn_vec2 chord = sn_sub(cubic.p[3], cubic.p[0]);
        const sn_vec2 edge = sn_spin(chord, into_frame);
        here->place[end] = sn_spin(sn_sub(cubic.p[0], blend->centres[end]), into_frame);
        here->length[end] = sn_length(edge);
        if (here->length[end] > 0) {
            heading += sn_turn_between(last_edge, edge);
            last_edge = edge;
        }
        here->heading[end] = heading;
        here->out[end] = ratio_of(sn_sub(cubic.p[1], cubic.p[0]), chord);
        here->in[end] = ratio_of(sn_sub(cubic.p[2], cubic.p[3]), chord);
        here->corner[end] = sn_contour_turn(contour, i);
    }
}

/* Headings add up along each contour; this takes off the whole turns by which they differ. */
static void align_headings(sn_blend *blend)
{
    double swing = 0;
    double total = 0;
    for (int i = 0; i < sn_contour_segments(blend->ends[0]); i++) {
        const joint *here = &blend->joints[i];
        swing += (here->heading[1] - here->heading[0]) * (here->length[0] + here->length[1]);
        total += here->length[0] + here->length[1];
    }
    const double whole_turns = 2 * SN_PI * round(swing / total / (2 * SN_PI));
    for (int i = 0; i < blend->ends[0].count; i++) {
        blend->joints[i].heading[1] -= whole_turns;
    }
}

bool sn_blend_make(sn_context *cx, const sn_ruler *from, const sn_ruler *to,
                   const sn_contour twins[2], double turn, sn_blend *blend)
{
    *blend = (sn_blend){.ends = {twins[0], twins[1]},
                        .turn = turn,
                        .centres = {from->centre, to->centre},
                        .radii = {from->radius, to->radius},
                        .joints = SN_NEW(cx, joint, twins[0].count)};
    if (!blend->joints) {
        return false;
    }
    describe_end(blend, 0);
    describe_end(blend, 1);
    align_headings(blend);
    return true;
}

static void add_edge(sn_blend *blend, int index, double progress, double reach,
                     const sn_vertex *straight)
{
    const int last = blend->ends[0].count - 1;
    const int next = index < last ? index + 1 : 0;
    joint *a = &blend->joints[index];
    joint *b = &blend->joints[next];
    const double length = sn_max(sn_mix(a->length[0], a->length[1], progress), SHORTEST);
    const double heading = sn_mix(a->heading[0], a->heading[1], progress);
    const sn_vec2 edge = sn_sub(straight[next].point, straight[index].point);
    const sn_vec2 pull = sn_sub(sn_unit_at(heading), sn_scale(edge, 1 / length));
    const double diagonal = 1 / length + length / (2 * reach * reach);
    a->diagonal += diagonal;
    b->diagonal += diagonal;
    a->offset = sn_sub(a->offset, pull);
    b->offset = sn_add(b->offset, pull);
    if (index == last) {
        b->to_last -= 1 / length;
    } else if (next == last) {
        a->to_last -= 1 / length;
    } else {
        a->to_next -= 1 / length;
    }
}

/* Gaussian elimination, which fills in only the last row and column. */
static void solve(joint *rows, int count)
{
    joint *last = &rows[count - 1];
    for (joint *row = rows; row < last; row++) {
        const double next_share = row->to_next / row->diagonal;
        const double last_share = row->to_last / row->diagonal;
        row[1].diagonal -= next_share * row->to_next;
        row[1].to_last -= next_share * row->to_last;
        row[1].offset = sn_sub(row[1].offset, sn_scale(row->offset, next_share));
        last->diagonal -= last_share * row->to_last;
        last->offset = sn_sub(last->offset, sn_scale(row->offset, last_share));
    }
    last->offset = sn_scale(last->offset, 1 / last->diagonal);
    for (int i = count - 2; i >= 0; i--) {
        const sn_vec2 known = sn_add(sn_scale(rows[i + 1].offset, rows[i].to_next),
                                     sn_scale(last->offset, rows[i].to_last));
        rows[i].offset = sn_scale(sn_sub(rows[i].offset, known), 1 / rows[i].diagonal);
    }
}

void sn_blend_points(sn_blend *blend, double progress, double reach, sn_vertex *vertices)
{
    const int count = blend->ends[0].count;
    for (int i = 0; i < count; i++) {
        joint *here = &blend->joints[i];
        vertices[i].point = sn_lerp(here->place[0], here->place[1], progress);
        here->diagonal = here->to_next = here->to_last = 0;
        here->offset = (sn_vec2){0, 0};
    }
    for (int i = 0; i < sn_contour_segments(blend->ends[0]); i++) {
        add_edge(blend, i, progress, reach, vertices);
    }
    solve(blend->joints, count);
    for (int i = 0; i < count; i++) {
        vertices[i].point = sn_add(vertices[i].point, blend->joints[i].offset);
    }
}

/* Whether a vertex is smooth, or nearly so, at both ends. */
static bool is_smooth_at_both_ends(const sn_blend *blend, int vertex)
{
    const double *corner = blend->joints[vertex].corner;
    return fabs(corner[0]) < SMOOTH && fabs(corner[1]) < SMOOTH;
}

/* Swings both handles, the shorter one further, until the vertex turns by `corner`. */
static void set_corner(sn_vertex *vertex, double corner)
{
    const sn_vec2 in = sn_sub(vertex->point, vertex->in);
    const sn_vec2 out = sn_sub(vertex->out, vertex->point);
    const double in_length = sn_length(in);
    const double out_length = sn_length(out);
    if (sn_min(in_length, out_length) <= 1e-9 * (in_length + out_length)) {
        return;
    }
    const sn_vec2 turn = sn_unit_at(corner);
    const sn_vec2 along = sn_normalize(sn_add(in, sn_spin(out, (sn_vec2){turn.x, -turn.y})));
    vertex->in = sn_sub(vertex->point, sn_scale(along, in_length));
    vertex->out = sn_add(vertex->point, sn_scale(sn_spin(along, turn), out_length));
}

void sn_blend_handles(const sn_blend *blend, double progress, sn_vertex *vertices)
{
    const int count = blend->ends[0].count;
    vertices[0].in = vertices[0].point;
    vertices[count - 1].out = vertices[count - 1].point;
    for (int i = 0; i < sn_contour_segments(blend->ends[0]); i++) {
        const joint *here = &blend->joints[i];
        sn_vertex *a = &vertices[i];
        sn_vertex *b = &vertices[i + 1 < count ? i + 1 : 0];
        const sn_vec2 edge = sn_sub(b->point, a->point);
        a->out = sn_add(a->point, sn_spin(edge, sn_lerp(here->out[0], here->out[1], progress)));
        b->in = sn_add(b->point, sn_spin(edge, sn_lerp(here->in[0], here->in[1], progress)));
    }
    for (int i = 0; i < count; i++) {
        const double *corner = blend->joints[i].corner;
        if (is_smooth_at_both_ends(blend, i)) {
            set_corner(&vertices[i], sn_mix(corner[0], corner[1], progress));
        }
    }
}
