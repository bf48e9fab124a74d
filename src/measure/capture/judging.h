/* What the groups of gates on a captured clip share. */
#ifndef SN_MEASURE_CAPTURE_JUDGING_H
#define SN_MEASURE_CAPTURE_JUDGING_H

#include "measure/capture/footing.h"
#include "measure/finding.h"
#include "sinew/capture_metrics.h"

/* Degrees in 1/30 s by which an edit may change a knee's bend. */
#define SN_KNEE_STEP_LIMIT 3.0

typedef struct sn_judging {
    const sn_performer *performer;
    const sn_capture_metrics_options *options;
    sn_joint_paths reference; /* readings or the source, by the clip's joints; or no points */
    sn_report *report;        /* or NULL */
    sn_figure *figures;
} sn_judging;

/* Adds a gate at a joint and a frame of the paths; either may be -1. */
void sn_judge(const sn_judging *judging, sn_gate gate, int joint, int frame, const char *fix);

/* The same for a gate on the worst value, whose index is a joint. */
void sn_judge_worst(const sn_judging *judging, const char *name, const sn_worst *worst,
                    double limit, const char *fix);

/* Whether two clips have the same joints with the same offsets. */
bool sn_same_skeleton(const sn_capture *a, const sn_capture *b);

bool sn_judge_feet(sn_context *cx, const sn_judging *judging);
bool sn_judge_jitter(sn_context *cx, const sn_judging *judging);
bool sn_judge_pops(sn_context *cx, const sn_judging *judging);
bool sn_judge_joints(sn_context *cx, const sn_judging *judging);
bool sn_judge_loop(sn_context *cx, const sn_judging *judging);

#endif
