/* The joints of a part. Each of its bones that lies below another of them makes one. */
#ifndef SN_RIG_JOINTS_H
#define SN_RIG_JOINTS_H

#include "sinew/rig.h"

/* Degrees either way, for a joint without limits. */
#define SN_FREE_RANGE 150.0

/* Degrees from the setup pose. */
typedef struct sn_range {
    double min, max;
} sn_range;

static inline bool sn_bone_wants_range(const sn_bone *bone)
{
    return bone->wanted_min != 0 || bone->wanted_max != 0;
}

/* The range that a joint is solved for: the wanted one, else its limits, else 150 degrees either
 * way. It holds 0, and stops short of a half turn, at which a blend of two bones is singular. */
sn_range sn_joint_range(const sn_bone *bone);

/* The nearest of the part's bones above `bone`, or -1. */
int sn_joint_base(const sn_rig *rig, const sn_part *part, int bone);

/* Degrees by which `bone` has turned against `base` since the setup pose, within -180..180, in the
 * sense of its tracks and limits: a mirrored limb reads the same. `bones` is a pose's. */
double sn_joint_angle(const sn_rig *rig, const sn_affine *bones, int bone, int base);

/* What turning a bone by this angle does, in the setup pose, to all that it carries. */
sn_affine sn_joint_turn(const sn_rig *rig, int bone, double degrees);

/* The weight that `bone` and the bones below it have on a point of a solved part. */
double sn_joint_share(const sn_rig *rig, const sn_part *part, int point, int bone);

#endif
