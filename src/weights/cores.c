/* A core is a rectangle along a bone, or a disc around one with no length, in the bone's space.
 * The points in exactly one core are the handles. */
#include "base/error.h"
#include "base/memory.h"
#include "weights/solver.h"

enum {
    FREE = -1,
    CONTESTED = -2,
    RADIUS_SAMPLES = 9
};

/* A point on the rim of a core is in it, whatever the rounding. */
static const double rim_tolerance = 1e-9;

/* A disc as wide as the art would leave no room to blend. */
static const double disc_share = 0.5;

/* How far a corner of a core extends along each side, in median edges. */
static const double corner_edges = 1.5;

/* One core, with the part's points in its bone's space. */
typedef struct local_core {
    double length, head, tail; /* along the bone */
    const sn_vec2 *points;
} local_core;

static local_core localise(const sn_solver *solver, int index, sn_vec2 *points)
{
    const sn_core *core = &solver->part->cores[index];
    const sn_bone *bone = &solver->rig->bones[core->bone];
    const sn_affine to_bone = sn_invert(bone->setup);
    for (int i = 0; i < solver->part->point_count; i++) {
        points[i] = sn_apply(to_bone, solver->part->points[i]);
    }
    return (local_core){bone->length, core->head_inset * bone->length,
                        (1 - core->tail_inset) * bone->length, points};
}

double sn_bone_distance(const sn_bone *bone, sn_vec2 place)
{
    const sn_vec2 tip = sn_apply(bone->setup, (sn_vec2){bone->length, 0});
    return sn_segment_distance(place, sn_origin(bone->setup), tip);
}

static double distance_to_core(const local_core *core, double radius, sn_vec2 p)
{
    if (core->length == 0) {
        return sn_max(sn_length(p) - radius, 0);
    }
    const sn_vec2 inside = {sn_clamp(p.x, core->head, core->tail), sn_clamp(p.y, -radius, radius)};
    return sn_distance(p, inside);
}

/* Whether a point of the core would go if its corners were cut off `size` along each side. The
 * axis always stays. */
static bool is_in_corner(const local_core *core, double radius, double size, sn_vec2 p)
{
    const double from_end = sn_min(p.x - core->head, core->tail - p.x);
    return core->length > 0 && radius - fabs(p.y) + from_end < sn_min(size, radius);
}

/* The distance from a place to the outline, negative outside the mesh. */
static double depth_at(const sn_graph *graph, const local_core *core, sn_vec2 place)
{
    double nearest = INFINITY;
    bool inside = false;
    for (int i = 0; i < graph->edge_count; i++) {
        if (graph->edges[i].sides != 1) {
            continue;
        }
        const sn_vec2 a = core->points[graph->edges[i].from];
        const sn_vec2 b = core->points[graph->edges[i].to];
        nearest = sn_min(nearest, sn_segment_distance(place, a, b));
        if ((a.y > place.y) != (b.y > place.y) &&
            (sn_double_area(a, b, place) > 0) == (b.y > place.y)) {
            inside = !inside;
        }
    }
    return inside ? nearest : -nearest;
}

/* The median depth of the core's axis, where that is on the art; 0 if it nowhere is. */
static double measure_radius(const sn_graph *graph, const local_core *core)
{
    double depths[RADIUS_SAMPLES];
    int count = 0;
    for (int i = 0; i < RADIUS_SAMPLES; i++) {
        const sn_vec2 place = {sn_mix(core->head, core->tail, (i + 0.5) / RADIUS_SAMPLES), 0};
        depths[count] = depth_at(graph, core, place);
        count += depths[count] > 0;
    }
    return sn_median_of(depths, count) * (core->length == 0 ? disc_share : 1);
}

/* The corners of two cores come close on the inside of a bent joint, and whether vertices fall in
 * them is chance. Freeing those makes the blend as wide on any mesh; cores that meet end to end
 * still have handles side by side, and fail the lint. */
static bool free_crowded_corners(const sn_solver *solver, const bool *in_corner)
{
    const sn_part *part = solver->part;
    int *handles = solver->skin->handles;
    const sn_point_tree *trees = sn_gather_handles(solver->cx, part, handles);
    if (!trees) {
        return false;
    }
    for (int i = 0; i < part->point_count; i++) {
        if (handles[i] == FREE || !in_corner[i]) {
            continue;
        }
        sn_nearest rival = {-1, SN_BLEND_EDGES * solver->graph.median_edge};
        for (int other = 0; other < part->core_count; other++) {
            if (other != handles[i]) {
                sn_point_tree_search(&trees[other], part->points[i], &rival);
            }
        }
        handles[i] = rival.tag >= 0 ? FREE : handles[i];
    }
    return true;
}

bool sn_find_handles(const sn_solver *solver)
{
    const sn_part *part = solver->part;
    int *handles = solver->skin->handles;
    sn_vec2 *points = SN_NEW(solver->cx, sn_vec2, part->point_count);
    bool *in_corner = SN_NEW(solver->cx, bool, part->point_count);
    if (!points || !in_corner) {
        return false;
    }
    for (int index = 0; index < part->core_count; index++) {
        const local_core core = localise(solver, index, points);
        const double declared = part->cores[index].radius;
        const double radius = declared > 0 ? declared : measure_radius(&solver->graph, &core);
        solver->skin->radii[index] = radius;
        const sn_affine setup = solver->rig->bones[part->cores[index].bone].setup;
        const double edge = solver->graph.median_edge / sn_principal_scales(setup).x;
        for (int i = 0; i < part->point_count; i++) {
            if (distance_to_core(&core, radius, points[i]) <= rim_tolerance) {
                handles[i] = handles[i] == FREE ? index : CONTESTED;
                in_corner[i] = is_in_corner(&core, radius, corner_edges * edge, points[i]);
            }
        }
    }
    for (int i = 0; i < part->point_count; i++) {
        handles[i] = handles[i] == CONTESTED ? FREE : handles[i];
    }
    return free_crowded_corners(solver, in_corner);
}

/* Whether a segment touches the bone, or comes within `radius` of its core. */
static bool reaches(const local_core *core, double radius, sn_vec2 a, sn_vec2 b)
{
    if (a.y * b.y <= 0 && a.y != b.y) {
        const double crossing = sn_mix(a.x, b.x, a.y / (a.y - b.y));
        if (crossing >= 0 && crossing <= core->length) {
            return true;
        }
    }
    return distance_to_core(core, radius, a) == 0 || distance_to_core(core, radius, b) == 0 ||
           sn_segment_distance((sn_vec2){core->head, 0}, a, b) <= radius ||
           sn_segment_distance((sn_vec2){core->tail, 0}, a, b) <= radius;
}

static bool is_on_art(const sn_graph *graph, const local_core *core, double radius)
{
    for (int i = 0; i < graph->edge_count; i++) {
        const sn_graph_edge *edge = &graph->edges[i];
        if (reaches(core, radius, core->points[edge->from], core->points[edge->to])) {
            return true;
        }
    }
    return depth_at(graph, core, (sn_vec2){0, 0}) >= 0;
}

static bool rescue(const sn_solver *solver, int index, sn_vec2 *points)
{
    const local_core core = localise(solver, index, points);
    const char *name = solver->rig->bones[solver->part->cores[index].bone].name;
    if (!is_on_art(&solver->graph, &core, solver->skin->radii[index])) {
        return sn_fail(solver->cx, NULL, NULL,
                       "bone \"%s\" does not lie on its art; move the bone, raise its "
                       "handleRadius or take it out of the part's bones",
                       name);
    }
    int nearest = -1;
    double least = INFINITY;
    for (int i = 0; i < solver->part->point_count; i++) {
        const double distance = distance_to_core(&core, 0, points[i]);
        if (solver->skin->handles[i] == FREE && distance < least) {
            least = distance;
            nearest = i;
        }
    }
    if (nearest < 0) {
        return sn_fail(solver->cx, NULL, NULL,
                       "the other bones' cores leave no vertex for bone \"%s\"; lower their "
                       "handleRadius or the mesh's spacing",
                       name);
    }
    solver->skin->handles[nearest] = index;
    return true;
}

bool sn_rescue_cores(const sn_solver *solver)
{
    const sn_part *part = solver->part;
    bool *has_handle = SN_NEW(solver->cx, bool, part->core_count);
    sn_vec2 *points = SN_NEW(solver->cx, sn_vec2, part->point_count);
    if (!has_handle || !points) {
        return false;
    }
    for (int i = 0; i < part->point_count; i++) {
        if (solver->skin->handles[i] != FREE) {
            has_handle[solver->skin->handles[i]] = true;
        }
    }
    for (int index = 0; index < part->core_count; index++) {
        if (!has_handle[index] && !rescue(solver, index, points)) {
            return false;
        }
    }
    return true;
}
