/* How the parts of one actor deform: the gates on folds and area, and the figures of stretch. */
#ifndef SN_MEASURE_SURFACE_H
#define SN_MEASURE_SURFACE_H

#include "measure/finding.h"
#include "measure/intents.h"

typedef struct sn_surfaces sn_surfaces;

/* `rounding` is how far storage may have moved a point. */
sn_surfaces *sn_surfaces_create(sn_context *cx, const sn_trace *trace, const sn_rig *rig,
                                double rounding);
bool sn_surfaces_add(sn_context *cx, sn_surfaces *surfaces, int frame, const sn_pose *pose,
                     const sn_intents *intents);
/* `most_loss` is the share of its area that a joint may lose; 0 for the usual one. */
bool sn_surfaces_finish(sn_context *cx, sn_surfaces *surfaces, double most_loss,
                        const sn_findings *findings);

#endif
