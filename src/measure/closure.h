/* The gate that a loop's last frame repeats its first, for one actor. */
#ifndef SN_MEASURE_CLOSURE_H
#define SN_MEASURE_CLOSURE_H

#include "measure/finding.h"
#include "measure/intents.h"

typedef struct sn_closure {
    const sn_rig *rig;
    int loop_count;
    const sn_loop *loops;
    sn_pose **starts; /* per loop */
    /* The largest difference in a coordinate, at the frame that ends its loop. */
    sn_worst *points;       /* per part, by point */
    sn_worst origins, axes; /* by bone */
} sn_closure;

bool sn_closure_init(sn_context *cx, sn_closure *closure, const sn_rig *rig, const sn_loop *loops,
                     int loop_count);
void sn_closure_add(sn_closure *closure, int frame, const sn_pose *pose, const sn_intents *intents);

/* `rounding` is how far storage may have moved a point. */
void sn_closure_finish(const sn_closure *closure, const sn_tolerances *tolerances, double rounding,
                       const sn_findings *findings);

#endif
