#ifndef SN_WEIGHTS_LIMITS_H
#define SN_WEIGHTS_LIMITS_H

#include "sinew/rig.h"

/* Sets the limits of each bone that has a wanted range to the part of that range in which every
 * solved part stays clean, with the joint bent alone or together with one next to it. */
bool sn_fit_limits(sn_context *cx, sn_rig *rig);

#endif
