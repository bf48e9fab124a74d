/* Traces a fault seen on a point back to the bone that causes it. */
#ifndef SN_MEASURE_BLAME_H
#define SN_MEASURE_BLAME_H

#include "sinew/trace.h"

enum {
    SN_OWN_MOTION_POINTS = 3
};

/* Three points that show what a bone does by itself, with its parent's motion taken away: its
 * origin and one at `lever` along each axis. */
void sn_own_motion(const sn_rig *rig, const sn_affine *bones, int bone, double lever,
                   sn_vec2 points[SN_OWN_MOTION_POINTS]);

/* `guilty` says for each bone whether its own motion shows the fault. These give the guilty bone
 * nearest the root among those that move a point or a bone's origin, looking through IK chains to
 * their targets. With none guilty, they give the point's main bone or the bone itself. */
int sn_blame_for_point(const sn_actor *actor, const bool *guilty, const sn_part *part, int point);
int sn_blame_for_bone(const sn_actor *actor, const bool *guilty, int bone);

#endif
