#ifndef SN_BUILD_PUPPET_CLEARANCE_H
#define SN_BUILD_PUPPET_CLEARANCE_H

#include "build/puppet/puppet.h"

enum {
    /* Degrees out from hanging, past which a resting arm may as well touch the body. */
    SN_WIDEST_ARM_REST = 50
};

/* Sets `arm_clearance` for each arm of a front view that the trunk would hide at rest. `rig` holds
 * the pictures. */
bool sn_puppet_clear_arms(sn_context *cx, const sn_rig *rig, sn_puppet *puppet);

#endif
