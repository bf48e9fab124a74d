/* How a meshed rig knows the frame. Its control "bakedAnimation" numbers the animations from 1,
 * with 0 for rest, and the formula "bakedTime" lays them out one after another. */
#ifndef SN_BUILD_MESHED_CLOCK_H
#define SN_BUILD_MESHED_CLOCK_H

#include "sinew/reel.h"

typedef struct sn_baked_clock {
    const sn_reel *reel;
    int control; /* bakedTime */
    double span; /* seconds from the start of one animation to that of the next */
} sn_baked_clock;

/* Adds the controls to `rig`, a copy of the reel's, and makes the reel play on it. */
bool sn_baked_clock_add(sn_context *cx, sn_rig *rig, sn_reel *reel, sn_baked_clock *clock);

/* A channel with one value for each frame of the reel. A stepped one changes between frames. */
sn_channel *sn_baked_channel(sn_context *cx, const sn_baked_clock *clock, const double *values,
                             bool is_stepped);

#endif
