#ifndef SN_RIG_CORRECTIVES_H
#define SN_RIG_CORRECTIVES_H

#include "rig/joints.h"

/* The angles that its shapes span, with 0. */
static inline sn_range sn_corrective_range(const sn_corrective *corrective)
{
    return (sn_range){sn_min(corrective->shapes[0].weight, 0),
                      sn_max(corrective->shapes[corrective->shape_count - 1].weight, 0)};
}

static inline bool sn_part_has_correctives(const sn_part *part)
{
    return part->skin && part->skin->corrective_count > 0;
}

/* Adds one corrective at an angle, times `scale`, whatever its partner. */
void sn_corrective_apply(const sn_corrective *corrective, double degrees, double scale,
                         sn_vec2 *points);

/* The factor that its partner puts on a corrective; 1 without one. */
double sn_corrective_scale(const sn_rig *rig, const sn_corrective *corrective,
                           const sn_affine *bones, double mix);

/* Adds the part's correctives to its points, which are still in the setup pose's space. `bones` is
 * a pose's, and `mix` the share of each bend that the skin takes. */
void sn_correctives_apply(const sn_rig *rig, const sn_part *part, const sn_affine *bones,
                          double mix, sn_vec2 *points);

#endif
