/* Linear blend skinning. */
#ifndef SN_RIG_SKINNING_H
#define SN_RIG_SKINNING_H

#include "sinew/pose.h"

/* Refuses a part that is not built, not solved, stale, or whose weights are broken. */
bool sn_part_check_posable(sn_context *cx, const sn_rig *rig, const sn_part *part);

/* Carries `points`, which start in the setup pose's space, with the bones. `palette` is scratch
 * space for one transform per bone of the rig. */
void sn_skin_points(const sn_rig *rig, const sn_part *part, const sn_affine *bones,
                    sn_affine *palette, sn_vec2 *points);

#endif
