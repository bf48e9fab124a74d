#ifndef SN_MEASURE_CAPTURE_BENDS_H
#define SN_MEASURE_CAPTURE_BENDS_H

#include "measure/capture/survey.h"

/* One joint's rotation in the world, in a frame of the paths. */
sn_quat sn_world_rotation(const sn_performer *performer, int frame, int joint);

/* The axis about which a limb mostly bends, in its root joint's space. Its length is the mean sine
 * of the bend, so near 0 for a limb that stays straight. */
sn_vec3 sn_hinge_axis(const sn_performer *performer, sn_limb_joints limb);

#endif
