/* One joint of one solved part, being corrected. All is in the world, in the setup pose. */
#ifndef SN_WEIGHTS_CORRECT_JOINT_H
#define SN_WEIGHTS_CORRECT_JOINT_H

#include "sinew/rig.h"

typedef struct sn_bent_joint {
    const sn_rig *rig;
    const sn_part *part;
    int bone, base;
    sn_vec2 pivot;
    double half_width; /* of the art there */
    double *shares;    /* per point: sn_joint_share() */
} sn_bent_joint;

/* `bone` must have a base in the part. */
bool sn_bent_joint_init(sn_context *cx, const sn_rig *rig, const sn_part *part, int bone,
                        sn_bent_joint *joint);

/* The weight that the joint's two sides have on a point, leaving out bones above its base and
 * beside it. */
double sn_bent_joint_hold(const sn_bent_joint *joint, int point);

/* What skinning alone does to a point when only this joint turns, by `turn`. */
sn_affine sn_bent_joint_blend(const sn_bent_joint *joint, int point, sn_affine turn);

#endif
