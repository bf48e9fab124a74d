#ifndef SN_ANIMATE_CAPTURE_LEGS_H
#define SN_ANIMATE_CAPTURE_LEGS_H

#include "animate/capture/locks.h"
#include "measure/finding.h"

typedef struct sn_leg_outcome {
    sn_performer *performer; /* of the edited clip */
    sn_worst reach;          /* the gap between a standing ankle and its lock */
    double *gaps[2];         /* the same for each side in each frame */
    double hips_moved;       /* the most, in metres */
} sn_leg_outcome;

/* A copy of the clip in which hips and legs bring both feet to their locks; or NULL. */
sn_capture *sn_solve_legs(sn_context *cx, const sn_performer *performer,
                          const sn_foot_lock locks[2], sn_leg_outcome *outcome);

#endif
