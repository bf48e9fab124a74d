/* Forward and inverse kinematics. */
#ifndef SN_RIG_SKELETON_H
#define SN_RIG_SKELETON_H

#include "sinew/pose.h"

/* What tracks and IK add to a bone's setup values; `scale` multiplies. */
typedef struct sn_offset {
    sn_vec2 shift;
    double rotation;
    sn_vec2 scale;
    sn_vec2
        stretch; /* factors along and across the bone, which move children but do not scale them */
} sn_offset;

typedef struct sn_placement {
    sn_affine transform; /* bone to world */
    double turn;         /* the sum of the rotations from the root down */
} sn_placement;

#define SN_NO_OFFSET ((sn_offset){.scale = {1, 1}, .stretch = {1, 1}})
#define SN_WORLD_PLACEMENT ((sn_placement){SN_IDENTITY, 0})

/* A skeleton being posed. The arrays are per bone and belong to the caller. */
typedef struct sn_skeleton {
    const sn_rig *rig;
    sn_offset *offsets;
    double *turns;
    sn_affine *world;
} sn_skeleton;

sn_placement sn_place_bone(const sn_bone *bone, sn_offset offset, sn_placement parent);

/* The nearest rotation offset that the bone's limits allow. */
double sn_limit_rotation(const sn_bone *bone, double offset);

/* Between two rotation offsets. A free joint takes the short way round; a limited one stays within
 * its range. */
double sn_mix_rotation(const sn_bone *bone, double from, double to, double mix);

sn_placement sn_skeleton_parent(const sn_skeleton *skeleton, int bone);

/* A posed bone as plain transforms: it is scaled, turned and placed in its parent's unstretched
 * space, and `stretch` then scales its own art alone. */
typedef struct sn_local_bone {
    sn_vec2 position;
    double rotation;
    sn_vec2 scale, stretch;
} sn_local_bone;

sn_local_bone sn_skeleton_local(const sn_skeleton *skeleton, int bone);

/* Recomputes the world transforms from bone `first` on. */
void sn_skeleton_update(sn_skeleton *skeleton, int first);

/* Turns the chain's two bones toward its target. Returns the world distance by which the target
 * is out of reach or kept away by limits; softness and mix do not count. */
double sn_skeleton_solve_ik(sn_skeleton *skeleton, const sn_ik *ik, double mix);

#endif
