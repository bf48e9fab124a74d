/* What follows from the things that a clip keys: which lengths may change, which choices may jump,
 * and which chains must reach. */
#ifndef SN_RIG_PLAY_FREEDOMS_H
#define SN_RIG_PLAY_FREEDOMS_H

#include "rig/play/layers.h"

/* Completes the constraints of the layers' clip. Refuses a track that would break an IK chain. */
bool sn_freedoms_derive(sn_context *cx, const sn_rig *rig, const sn_play_options *options,
                        const double *held, sn_layers *layers);

#endif
