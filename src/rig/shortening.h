#ifndef SN_RIG_SHORTENING_H
#define SN_RIG_SHORTENING_H

#include "rig/skinning.h"

/* A corrective is made for bones of their own length. Where one of a joint's two is stretched, this
 * moves the points, corrected and not yet skinned, so that the joint keeps its shape and the
 * straight of the limb takes up the change. Otherwise it does nothing. */
void sn_shorten_joint(const sn_rig *rig, const sn_part *part, const sn_corrective *corrective,
                      const sn_skin_pose *pose, sn_vec2 *points);

#endif
