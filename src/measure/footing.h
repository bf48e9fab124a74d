/* Gates on the feet of a rig with the standard controls: they hold still on the ground, stay out of
 * it, and in a gait step in turn and clear it. */
#ifndef SN_MEASURE_FOOTING_H
#define SN_MEASURE_FOOTING_H

#include "measure/finding.h"
#include "measure/intents.h"

typedef struct sn_footing sn_footing;

/* With `walks`, the whole clip is a gait. */
sn_footing *sn_footing_create(sn_context *cx, const sn_trace *trace, const sn_actor *actor,
                              bool walks);
void sn_footing_add(sn_footing *footing, const sn_frame *frame, const sn_pose *pose,
                    const sn_intents *intents);
void sn_footing_finish(sn_footing *footing, const sn_findings *findings);

#endif
