/* An actor as the movement gates see it. In a scene that is on the stage, in the rig's own units,
 * over its own frames and at its own rate. */
#ifndef SN_MEASURE_PLACED_H
#define SN_MEASURE_PLACED_H

#include "sinew/trace.h"

typedef struct sn_placed_actor {
    const sn_actor *actor;
    int stride;
    sn_trace clip; /* its rate, `first` and `last` count in strides */
    sn_pose *pose; /* NULL outside a scene */
} sn_placed_actor;

bool sn_placed_actor_init(sn_context *cx, sn_placed_actor *placed, const sn_trace *trace,
                          int actor);

/* It lasts until the next call. */
const sn_pose *sn_placed_actor_pose(const sn_placed_actor *placed, const sn_frame *frame,
                                    int actor);

#endif
