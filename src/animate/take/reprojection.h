#ifndef SN_ANIMATE_TAKE_REPROJECTION_H
#define SN_ANIMATE_TAKE_REPROJECTION_H

#include "animate/take/doll.h"

/* Adds the gate `two_view_reprojection_p95_px`, and the figures of each view. */
bool sn_take_judge_reprojection(sn_context *cx, const sn_take *take, const sn_doll *doll,
                                const sn_poses *poses, sn_report *report);

#endif
