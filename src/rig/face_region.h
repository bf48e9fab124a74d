/* The part of a standard head that hands should not cover. */
#ifndef SN_RIG_FACE_REGION_H
#define SN_RIG_FACE_REGION_H

#include "sinew/pose.h"

/* A disc over the eyes, nose and mouth. */
typedef struct sn_face_region {
    int bone;       /* -1 when the rig has no head */
    sn_vec2 center; /* in its space */
    double radius;
} sn_face_region;

sn_face_region sn_face_region_of(const sn_rig *rig);

/* How far the palm and the fingers of a hand's bone stay outside the disc, in its radii. Below 0
 * they are over the face, if they are drawn in front of it. */
double sn_face_clearance(const sn_rig *rig, const sn_face_region *face, const sn_affine *bones,
                         int hand);

#endif
