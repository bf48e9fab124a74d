/* A core as it is solved with: a rectangle along its bone, or a disc round a bone with no length.
 * Lengths are in the bone's space. */
#ifndef SN_WEIGHTS_ZONE_H
#define SN_WEIGHTS_ZONE_H

#include "weights/solver.h"

/* A point on the rim of a core is in it, whatever the rounding. */
#define SN_RIM_TOLERANCE 1e-9

typedef struct sn_zone {
    sn_affine to_bone;
    double length;
    double head, tail; /* where it starts and ends along the bone */
    double radius;
} sn_zone;

/* From the skin's radii and insets. */
static inline sn_zone sn_zone_of(const sn_solver *solver, int core)
{
    const sn_bone *bone = &solver->rig->bones[solver->part->cores[core].bone];
    const sn_insets insets = solver->skin->insets[core];
    return (sn_zone){sn_invert(bone->setup), bone->length, insets.head * bone->length,
                     (1 - insets.tail) * bone->length, solver->skin->radii[core]};
}

/* From a place in the world; 0 inside. */
static inline double sn_zone_distance(const sn_zone *zone, sn_vec2 place)
{
    const sn_vec2 p = sn_apply(zone->to_bone, place);
    if (zone->length == 0) {
        return sn_max(sn_length(p) - zone->radius, 0);
    }
    const sn_vec2 inside = {sn_clamp(p.x, zone->head, zone->tail),
                            sn_clamp(p.y, -zone->radius, zone->radius)};
    return sn_distance(p, inside);
}

static inline bool sn_zone_holds(const sn_zone *zone, sn_vec2 place)
{
    return sn_zone_distance(zone, place) <= SN_RIM_TOLERANCE;
}

#endif
