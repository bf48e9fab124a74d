/* The gates on how one actor moves: pop, jitter, shake, loop seam and stillness. */
#ifndef SN_MEASURE_MOVEMENT_H
#define SN_MEASURE_MOVEMENT_H

#include "measure/finding.h"
#include "measure/intents.h"

typedef struct sn_movement sn_movement;

/* `rounding` is how far storage may have moved a point. `options->loop` turns the seam gate on. */
sn_movement *sn_movement_create(sn_context *cx, const sn_trace *trace, const sn_actor *actor,
                                const sn_metrics_options *options, double rounding);
bool sn_movement_add(sn_context *cx, sn_movement *movement, const sn_pose *pose,
                     const sn_intents *intents);
bool sn_movement_finish(sn_context *cx, sn_movement *movement, const sn_findings *findings);

#endif
