/* Motions laid over one another and bound to a rig. */
#ifndef SN_RIG_LAYERS_H
#define SN_RIG_LAYERS_H

#include "base/memory.h"
#include "sinew/pose.h"

/* A track with the motion whose clock it runs on; NULL for the clip's. */
typedef struct sn_layered_track {
    sn_track track;
    const sn_motion *motion;
} sn_layered_track;

typedef struct sn_layers {
    sn_clip clip;
    const sn_motion *own_clock;            /* that of the rig's own keys if they loop; else NULL */
    SN_LIST(sn_layered_track) tracks;      /* the motions' in order, then the rig's */
    SN_LIST(const sn_motion *) ik_motions; /* per IK chain of the clip */
    SN_LIST(const sn_motion *) link_motions; /* per link */
} sn_layers;

bool sn_layers_build(sn_context *cx, const sn_rig *rig, const sn_play_options *options,
                     sn_layers *layers);

/* A motion's own time. Past its end a loop repeats, and any other motion holds. */
double sn_motion_time(const sn_motion *motion, double clip_time);

#endif
