/* The gates on an actor's structure: bone lengths, bone scale and shear, and weight sums. */
#ifndef SN_MEASURE_SKELETON_H
#define SN_MEASURE_SKELETON_H

#include "measure/finding.h"
#include "sinew/trace.h"

typedef struct sn_skeleton_watch {
    const sn_actor *actor;
    sn_worst length; /* by segment */
    sn_worst scale;  /* by bone */
} sn_skeleton_watch;

void sn_skeleton_watch_add(sn_skeleton_watch *watch, int frame, const sn_affine *bones);
void sn_skeleton_watch_finish(const sn_skeleton_watch *watch, const sn_tolerances *tolerances,
                              const sn_findings *findings);

#endif
