/* The points in exactly one core are the handles. */
#include "base/error.h"
#include "base/memory.h"
#include "weights/zone.h"

enum {
    FREE = -1,
    CONTESTED = -2
};

/* How far a corner of a core extends along each side, in median edges. */
static const double corner_edges = 1.5;

double sn_bone_distance(const sn_bone *bone, sn_vec2 place)
{
    const sn_vec2 tip = sn_apply(bone->setup, (sn_vec2){bone->length, 0});
    return sn_segment_distance(place, sn_origin(bone->setup), tip);
}

/* Whether a point of the core would go if its corners were cut off `size` along each side. The
 * axis always stays. */
static bool is_in_corner(const sn_zone *zone, double size, sn_vec2 place)
{
    const sn_vec2 p = sn_apply(zone->to_bone, place);
    const double from_end = sn_min(p.x - zone->head, zone->tail - p.x);
    return zone->length > 0 && zone->radius - fabs(p.y) + from_end < sn_min(size, zone->radius);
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
    bool *in_corner = SN_NEW(solver->cx, bool, part->point_count);
    if (!in_corner || !sn_choose_cores(solver)) {
        return false;
    }
    for (int index = 0; index < part->core_count; index++) {
        const sn_zone zone = sn_zone_of(solver, index);
        const sn_affine setup = solver->rig->bones[part->cores[index].bone].setup;
        const double edge = solver->graph.median_edge / sn_principal_scales(setup).x;
        for (int i = 0; i < part->point_count; i++) {
            if (sn_zone_holds(&zone, part->points[i])) {
                handles[i] = handles[i] == FREE ? index : CONTESTED;
                in_corner[i] = is_in_corner(&zone, corner_edges * edge, part->points[i]);
            }
        }
    }
    for (int i = 0; i < part->point_count; i++) {
        handles[i] = handles[i] == CONTESTED ? FREE : handles[i];
    }
    return free_crowded_corners(solver, in_corner);
}

static bool rescue(const sn_solver *solver, int index)
{
    const char *name = solver->rig->bones[solver->part->cores[index].bone].name;
    sn_zone axis = sn_zone_of(solver, index);
    axis.radius = 0;
    int nearest = -1;
    double least = INFINITY;
    for (int i = 0; i < solver->part->point_count; i++) {
        const double distance = sn_zone_distance(&axis, solver->part->points[i]);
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
    if (!has_handle) {
        return false;
    }
    for (int i = 0; i < part->point_count; i++) {
        if (solver->skin->handles[i] != FREE) {
            has_handle[solver->skin->handles[i]] = true;
        }
    }
    for (int index = 0; index < part->core_count; index++) {
        if (!has_handle[index] && !rescue(solver, index)) {
            return false;
        }
    }
    return true;
}
