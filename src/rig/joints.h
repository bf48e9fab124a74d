/* The joints of a part. Each of its bones that lies below another of them makes one. */
#ifndef SN_RIG_JOINTS_H
#define SN_RIG_JOINTS_H

#include "sinew/rig.h"

/* The nearest of the part's bones above `bone`, or -1. */
int sn_joint_base(const sn_rig *rig, const sn_part *part, int bone);

/* Degrees by which `bone` has turned against `base` since the setup pose, within -180..180, as it
 * would be seen in that pose: a mirrored limb reads the same. `bones` is a pose's. */
double sn_joint_angle(const sn_rig *rig, const sn_affine *bones, int bone, int base);

/* The weight that `bone` and the bones below it have on a point of a solved part. */
double sn_joint_share(const sn_rig *rig, const sn_part *part, int point, int bone);

#endif
