/* Weights that fall off with distance from each bone, whatever lies between.
 *
 * With a point `beyond` past the nearer end of a bone and `aside` from its line, and radius r,
 *     weight ~ exp(-STEEPNESS (beyond / r + (aside / r)^2) / width).
 * Across a straight joint that is the same logistic curve on the axis and on the outline, so the
 * blend is one clean S about two radii long. No point is ever out of every bone's reach. */
#include "base/memory.h"
#include "weights/solver.h"

static const double STEEPNESS = 4;
static const double LEAST_WIDTH = 0.01;

/* Taken off every weight, the heaviest being 1, so that it ends without a step. */
static const double FLOOR = 1e-3;

/* Of the bones' mean length, for a bone that has no radius. */
static const double RADIUS_SHARE = 1.0 / 3;

typedef struct reach {
    sn_vec2 pivot, way;
    double length; /* infinite for a last pivot, which takes all that lies beyond it */
} reach;

static sn_vec2 pivot_of(const sn_solver *solver, int core)
{
    return sn_origin(solver->rig->bones[solver->part->cores[core].bone].setup);
}

static reach reach_of(const sn_solver *solver, const sn_falloff *falloff, int core)
{
    const sn_bone *bone = &solver->rig->bones[solver->part->cores[core].bone];
    const sn_vec2 pivot = pivot_of(solver, core);
    sn_vec2 end = sn_apply(bone->setup, (sn_vec2){bone->length, 0});
    if (falloff->has_end) {
        end = falloff->end;
    } else if (bone->length == 0 && core + 1 < solver->part->core_count) {
        end = pivot_of(solver, core + 1);
    } else if (bone->length == 0) {
        return (reach){pivot, sn_normalize(sn_sub(pivot, pivot_of(solver, core - 1))), INFINITY};
    }
    return (reach){pivot, sn_normalize(sn_sub(end, pivot)), sn_distance(pivot, end)};
}

static double remoteness(const reach *bone, double radius, sn_vec2 place)
{
    const sn_vec2 offset = sn_sub(place, bone->pivot);
    const double along = sn_dot(offset, bone->way);
    const double beyond = sn_max(sn_max(-along, along - bone->length), 0);
    return beyond / radius + (sn_dot(offset, offset) - along * along) / (radius * radius);
}

static void choose_radii(const sn_solver *solver, const sn_falloff *falloffs, const reach *reaches)
{
    double total = 0;
    int count = 0;
    for (int core = 0; core < solver->part->core_count; core++) {
        if (reaches[core].length > 0 && isfinite(reaches[core].length)) {
            total += reaches[core].length;
            count++;
        }
    }
    const double usual = count > 0 ? RADIUS_SHARE * total / count : 1;
    for (int core = 0; core < solver->part->core_count; core++) {
        solver->skin->radii[core] = falloffs[core].radius > 0 ? falloffs[core].radius : usual;
    }
}

bool sn_take_falloff(const sn_solver *solver)
{
    const sn_part *part = solver->part;
    const sn_falloff *falloffs = sn_part_skinning(part)->falloffs;
    reach *reaches = SN_NEW(solver->cx, reach, part->core_count);
    double *exponents = SN_NEW(solver->cx, double, part->core_count);
    if (!reaches || !exponents) {
        return false;
    }
    for (int core = 0; core < part->core_count; core++) {
        reaches[core] = reach_of(solver, &falloffs[core], core);
    }
    choose_radii(solver, falloffs, reaches);
    for (int point = 0; point < part->point_count; point++) {
        double least = INFINITY;
        for (int core = 0; core < part->core_count; core++) {
            exponents[core] =
                STEEPNESS / sn_max(falloffs[core].width, LEAST_WIDTH) *
                remoteness(&reaches[core], solver->skin->radii[core], part->points[point]);
            least = sn_min(least, exponents[core]);
        }
        for (int core = 0; core < part->core_count; core++) {
            sn_solver_offer(solver, point, part->cores[core].bone,
                            exp(least - exponents[core]) - FLOOR);
        }
    }
    return true;
}
