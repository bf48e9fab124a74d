/* One joint of one solved part, being corrected. All is in the world, in the setup pose. */
#ifndef SN_WEIGHTS_CORRECT_JOINT_H
#define SN_WEIGHTS_CORRECT_JOINT_H

#include "rig/joints.h"

typedef struct sn_bent_joint {
    const sn_rig *rig;
    const sn_part *part;
    int bone, base;
    sn_vec2 pivot;
    double half_width; /* of the art there */
    double *shares;    /* per point: sn_joint_share() */
    bool is_roomy;     /* it may reshape art that is nearer to another joint */
    bool is_stand_in;  /* the part is a lattice, from which shapes are read smoothly */
} sn_bent_joint;

/* `bone` must have a base in the part. */
bool sn_bent_joint_init(sn_context *cx, const sn_rig *rig, const sn_part *part, int bone,
                        sn_bent_joint *joint);

/* The range to correct. Of a wanted range it leaves out what the limb is too stubby to show. */
sn_range sn_bent_joint_range(const sn_bent_joint *joint);

double sn_bent_joint_weight(const sn_bent_joint *joint, int point, int bone);

/* The weight that the joint's own two bones have on a point. */
double sn_bent_joint_hold(const sn_bent_joint *joint, int point);

/* What skinning alone does to a point when only this joint turns, by `turn`. */
sn_affine sn_bent_joint_blend(const sn_bent_joint *joint, int point, sn_affine turn);

#endif
