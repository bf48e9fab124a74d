/* Parts whose points follow from the bones alone, so that a trace need not hold them. */
#ifndef SN_RIG_IMPLIED_H
#define SN_RIG_IMPLIED_H

#include "sinew/pose.h"

/* Whether the part is a drawing that only its skin moves. */
bool sn_part_is_implied(const sn_part *part);

/* Places the points of such a part, or of a rigid one. `palette` has room for every bone. */
void sn_pose_place_implied(const sn_rig *rig, int part, sn_affine *palette, sn_pose *pose);

#endif
