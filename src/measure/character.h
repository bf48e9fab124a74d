/* The gates that know about bodies, and those on chosen values, for one actor. */
#ifndef SN_MEASURE_CHARACTER_H
#define SN_MEASURE_CHARACTER_H

#include "measure/footing.h"
#include "measure/posture.h"
#include "measure/ranges.h"

typedef struct sn_character_gates {
    sn_footing *footing;
    sn_posture *posture;
    sn_range_watch ranges;
} sn_character_gates;

bool sn_character_gates_init(sn_context *cx, sn_character_gates *gates, const sn_trace *trace,
                             const sn_actor *actor, const sn_metrics_options *options);
void sn_character_gates_add(sn_character_gates *gates, const sn_frame *frame, const sn_pose *pose,
                            const sn_intents *intents);
void sn_character_gates_finish(const sn_character_gates *gates, const sn_findings *findings);

#endif
