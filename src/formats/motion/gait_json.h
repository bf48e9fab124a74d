#ifndef SN_FORMATS_GAIT_JSON_H
#define SN_FORMATS_GAIT_JSON_H

#include "sinew/gait.h"

/* The built-in gaits that suit the rig's number of legs. */
sn_gait *sn_gaits_load(sn_context *cx, const sn_rig *rig, int *count);

#endif
