/* A place on an outline is the index of a segment plus the parameter along it. Places wrap. */
#include "build/puppet/body/cut.h"

#include "geometry/contour.h"

enum {
    STEPS = 16 /* to a segment */
};

/* Of a limb's half-width. */
static const double OVERLAP = 0.7;

/* From one place forward to another, which is never less. */
typedef struct run {
    double from, to;
} run;

/* A copy with the handles of straight segments at their thirds, so that steps along it are even. */
static sn_contour contour_of(sn_context *cx, const sn_outline *outline)
{
    return sn_contour_tidy(cx, (sn_contour){outline->vertex_count, outline->vertices, true});
}

static sn_cubic segment_at(sn_contour contour, double place)
{
    const int index = (int)floor(place) % contour.count;
    return sn_segment_of(contour.vertices, contour.count, (index + contour.count) % contour.count);
}

static sn_vec2 point_at(sn_contour contour, double place)
{
    return sn_cubic_point(segment_at(contour, place), place - floor(place));
}

/* x along the bone from its joint, and y across it. */
static sn_vec2 in_bone(sn_axis bone, sn_vec2 point)
{
    const sn_vec2 offset = sn_sub(point, bone.from);
    return (sn_vec2){sn_dot(offset, sn_axis_way(bone)), sn_cross(sn_axis_way(bone), offset)};
}

typedef struct crossing {
    double place, aside;
    bool is_outbound; /* the outline goes on toward the limb's tip */
} crossing;

/* Where the outline passes the station, on one side of the bone. */
static crossing find_crossing(sn_contour contour, const sn_limb_cut *cut, double side)
{
    const double level = in_bone(cut->bone, cut->station).x;
    crossing nearest = {.aside = INFINITY};
    sn_vec2 last = in_bone(cut->bone, point_at(contour, 0));
    for (int i = 1; i <= contour.count * STEPS; i++) {
        const sn_vec2 next = in_bone(cut->bone, point_at(contour, (double)i / STEPS));
        if ((last.x < level) != (next.x < level)) {
            const double share = (level - last.x) / (next.x - last.x);
            const double aside = side * sn_mix(last.y, next.y, share);
            if (aside > 0 && aside < nearest.aside) {
                nearest = (crossing){(i - 1 + share) / STEPS, aside, next.x > last.x};
            }
        }
        last = next;
    }
    return nearest;
}

/* Follows the limb's edge toward the trunk, to the place nearest the joint. */
static double follow_to_root(sn_contour contour, sn_axis bone, crossing start)
{
    const double step = (start.is_outbound ? -1.0 : 1.0) / (4 * STEPS);
    double best = start.place;
    double least = sn_distance(point_at(contour, best), bone.from);
    for (int i = 1; i < 4 * STEPS * contour.count; i++) {
        const double place = rint(start.place * 4 * STEPS) / (4 * STEPS) + i * step;
        const sn_vec2 local = in_bone(bone, point_at(contour, place));
        if (local.x < 0 || sn_length(local) > 1.2 * least) {
            break;
        }
        best = sn_length(local) < least ? place : best;
        least = sn_min(sn_length(local), least);
    }
    return best;
}

static double wrapped(sn_contour contour, double place)
{
    return place - floor(place / contour.count) * contour.count;
}

static bool find_limb(sn_contour contour, const sn_limb_cut *cut, run *limb, double *radius)
{
    const crossing sides[2] = {find_crossing(contour, cut, 1), find_crossing(contour, cut, -1)};
    if (!isfinite(sides[0].aside + sides[1].aside) ||
        sides[0].is_outbound == sides[1].is_outbound) {
        return false;
    }
    const int out = sides[1].is_outbound;
    limb->from = wrapped(contour, follow_to_root(contour, cut->bone, sides[out]));
    limb->to = limb->from +
               wrapped(contour, follow_to_root(contour, cut->bone, sides[1 - out]) - limb->from);
    *radius = sn_min(sides[0].aside, sides[1].aside);
    return limb->to > limb->from;
}

/* The wedge that shows most is at the cut's upper end, opposite the armpit or the crotch. */
static sn_seam seam_of(sn_contour contour, sn_axis bone, run limb)
{
    const sn_vec2 first = point_at(contour, limb.from);
    const sn_vec2 last = point_at(contour, limb.to);
    return (sn_seam){sn_max(in_bone(bone, first).x, in_bone(bone, last).x),
                     sn_distance(first.y < last.y ? first : last, bone.from)};
}

static bool add_corner(sn_context *cx, sn_vertex_list *vertices, sn_vec2 point)
{
    return SN_PUSH(cx, vertices, (sn_vertex){point, point, point});
}

static bool add_run(sn_context *cx, sn_vertex_list *vertices, sn_contour contour, run stretch)
{
    bool added = add_corner(cx, vertices, point_at(contour, stretch.from));
    for (int index = (int)floor(stretch.from); index < stretch.to && added; index++) {
        const sn_cubic piece =
            sn_cubic_piece(segment_at(contour, index), sn_max(stretch.from - index, 0),
                           sn_min(stretch.to - index, 1));
        vertices->items[vertices->count - 1].out = piece.p[1];
        added = SN_PUSH(cx, vertices, (sn_vertex){piece.p[2], piece.p[3], piece.p[3]});
    }
    return added;
}

bool sn_add_outline(sn_context *cx, sn_outline_list *list, sn_vertex_list vertices, bool closed)
{
    return SN_PUSH(
        cx, list,
        (sn_outline){.closed = closed, .vertex_count = vertices.count, .vertices = vertices.items});
}

/* The fill goes from run to run, and then by way of `apex` if there is one. */
static bool add_runs(sn_context *cx, sn_portion *own, sn_contour contour, const run *runs,
                     int count, const sn_vec2 *apex)
{
    sn_vertex_list filled = {0};
    for (int i = 0; i < count; i++) {
        sn_vertex_list stroked = {0};
        if (!add_run(cx, &filled, contour, runs[i]) || !add_run(cx, &stroked, contour, runs[i]) ||
            !sn_add_outline(cx, &own->stroked, stroked, false)) {
            return false;
        }
    }
    return (!apex || add_corner(cx, &filled, *apex)) &&
           sn_add_outline(cx, &own->filled, filled, true);
}

/* What the limbs leave. False if two of them overlap. */
static bool list_remains(sn_contour contour, const run *limbs, int count, run *remains)
{
    int at = 0;
    double total = 0;
    for (int i = 0; i < count; i++) {
        int next = at;
        double gap = INFINITY;
        for (int k = 0; k < count; k++) {
            const double distance = wrapped(contour, limbs[k].from - limbs[at].to);
            next = distance < gap ? k : next;
            gap = sn_min(distance, gap);
        }
        remains[i] = (run){limbs[at].to, limbs[at].to + gap};
        total += limbs[at].to - limbs[at].from + gap;
        at = next;
    }
    return at == 0 && fabs(total - contour.count) < 1e-6;
}

bool sn_paint_portion(sn_context *cx, const sn_node *shape, const sn_portion *own, sn_node *node)
{
    sn_node layers[2] = {*shape, *shape};
    sn_node *clip = shape->clip;
    layers[0].clip = layers[1].clip = NULL;
    const bool is_stroked = shape->stroke.paint.kind != SN_PAINT_NONE && own->stroked.count > 0;
    sn_node *fill = &layers[is_stroked && shape->stroke_behind];
    sn_node *stroke = &layers[fill == layers];
    fill->stroke.paint.kind = stroke->fill.kind = SN_PAINT_NONE;
    fill->outlines = own->filled.items;
    fill->outline_count = own->filled.count;
    stroke->outlines = own->stroked.items;
    stroke->outline_count = own->stroked.count;
    *node = sn_node_defaults();
    node->clip = clip;
    node->child_count = 1 + is_stroked;
    node->children = SN_COPY(cx, sn_node, layers, node->child_count);
    return node->children != NULL;
}

/* Holes and islands go with the limb that holds them, or else with the trunk, which is last. */
static bool share_out(sn_context *cx, const sn_node *shape, int cut_outline, sn_portion *portions,
                      int count)
{
    for (int i = 0; i < shape->outline_count; i++) {
        int owner = 0;
        for (; owner < count; owner++) {
            const sn_outline *edge = portions[owner].filled.items;
            if (sn_contour_contains((sn_contour){edge->vertex_count, edge->vertices, true},
                                    shape->outlines[i].vertices[0].point)) {
                break;
            }
        }
        if (i != cut_outline && (!SN_PUSH(cx, &portions[owner].filled, shape->outlines[i]) ||
                                 !SN_PUSH(cx, &portions[owner].stroked, shape->outlines[i]))) {
            return false;
        }
    }
    return true;
}

static bool cut_outline(sn_context *cx, const sn_node *shape, int index, sn_limb_cut *cuts,
                        int count, sn_node *trunk)
{
    const sn_contour contour = contour_of(cx, &shape->outlines[index]);
    const bool is_opaque = shape->look.opacity * shape->look.fill.alpha == 1;
    sn_portion portions[SN_MOST_CUTS + 1] = {0};
    run limbs[SN_MOST_CUTS];
    run remains[SN_MOST_CUTS];
    for (int i = 0; i < count; i++) {
        double radius = 0;
        if (!contour.vertices || !sn_contour_contains(contour, cuts[i].station) ||
            !find_limb(contour, &cuts[i], &limbs[i], &radius)) {
            return false;
        }
        cuts[i].seam = seam_of(contour, cuts[i].bone, limbs[i]);
        const sn_vec2 way = sn_axis_way(cuts[i].bone);
        const sn_vec2 apex = sn_sub(cuts[i].bone.from, sn_scale(way, OVERLAP * radius));
        const sn_vec2 *inside = sn_contour_contains(contour, apex) ? &apex : &cuts[i].bone.from;
        const bool overlaps = is_opaque && sn_contour_contains(contour, *inside);
        if (!add_runs(cx, &portions[i], contour, &limbs[i], 1, overlaps ? inside : NULL)) {
            return false;
        }
    }
    bool made = list_remains(contour, limbs, count, remains) &&
                add_runs(cx, &portions[count], contour, remains, count, NULL) &&
                share_out(cx, shape, index, portions, count);
    for (int i = 0; i <= count && made; i++) {
        made = sn_paint_portion(cx, shape, &portions[i], i < count ? &cuts[i].limb : trunk);
    }
    return made;
}

static sn_node wrap(sn_context *cx, const sn_node *wrapper, const sn_node *child)
{
    sn_node made = *wrapper;
    made.children = SN_COPY(cx, sn_node, child, 1);
    return made;
}

bool sn_cut_limbs(sn_context *cx, const sn_node *shape, sn_limb_cut *cuts, int count,
                  sn_node *trunk)
{
    if (shape->child_count == 1 && sn_cut_limbs(cx, shape->children, cuts, count, trunk)) {
        for (int i = 0; i < count; i++) {
            cuts[i].limb = wrap(cx, shape, &cuts[i].limb);
        }
        *trunk = wrap(cx, shape, trunk);
        return !sn_failed(cx);
    }
    for (int i = 0; shape->fill.kind != SN_PAINT_NONE && i < shape->outline_count; i++) {
        if (cut_outline(cx, shape, i, cuts, count, trunk)) {
            return true;
        }
    }
    return false;
}
