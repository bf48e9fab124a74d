/* The gate on the values that controls and sockets take. */
#ifndef SN_MEASURE_RANGES_H
#define SN_MEASURE_RANGES_H

#include "measure/finding.h"
#include "sinew/measure.h"

typedef struct sn_range_watch {
    const sn_rig *rig;
    int count;
    struct sn_watched_value *values;
} sn_range_watch;

/* Refuses a name that no actor of the trace has. */
bool sn_ranges_check_names(sn_context *cx, const sn_trace *trace,
                           const sn_metrics_options *options);

/* Watches the ranges whose names the rig has. The options' ranges must outlive the watch. */
bool sn_range_watch_init(sn_context *cx, sn_range_watch *watch, const sn_rig *rig,
                         const sn_metrics_options *options);
void sn_range_watch_add(sn_range_watch *watch, int frame, const sn_pose *pose);
void sn_range_watch_finish(const sn_range_watch *watch, const sn_findings *findings);

#endif
