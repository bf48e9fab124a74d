/* Gates on poses and traces; docs/gates.md gives their methods. Both measurers take frames one at
 * a time, in order, in memory that does not grow with the clip. Pass the same context to every
 * call on one measurer. */
#ifndef SINEW_MEASURE_H
#define SINEW_MEASURE_H

#include "sinew/report.h"
#include "sinew/trace.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Watches a player for targets out of reach, open contacts and clamped joints. */
typedef struct sn_pose_audit sn_pose_audit;

/* The rig and the clip must outlive the audit. */
sn_pose_audit *sn_pose_audit_begin(sn_context *cx, const sn_rig *rig, const sn_clip *clip);
void sn_pose_audit_add(sn_pose_audit *audit, int frame, const sn_pose *pose,
                       const sn_strain *strain);
/* Call it after the clip's last frame. Warns of each bone that its limits held back. */
bool sn_pose_audit_finish(sn_context *cx, const sn_pose_audit *audit, sn_report *report);

/* Parts and bones by name. */
typedef struct sn_names {
    int count;
    const char *const *items;
} sn_names;

/* A bound on a control, or on "NAME.x" or "NAME.y" of a socket or bone. */
typedef struct sn_value_range {
    const char *name;
    double low, high;  /* either may be infinite */
    bool of_amplitude; /* bounds its highest less its lowest, rather than the value itself */
} sn_value_range;

typedef struct sn_metrics_options {
    bool loop; /* judge the clip as a loop even if the trace does not claim one */
    /* Intents for the whole clip, besides those that the trace carries. */
    sn_names still, allow_reset, allow_jitter;

    double seam;            /* acceleration at the loop's wrap over that of the other frames */
    double pop;             /* a step over the steps round it */
    double jitter;          /* share of steps that turn back */
    double shake;           /* amplitude of a fast shake over the figure's diagonal */
    double still_tolerance; /* world units */
    double min_motion;      /* world units; what moves no farther is static */
    double area_loss;       /* the share of its area that a joint may lose; 0 for a half */
    bool walks;             /* judge the whole clip as a gait */
    int range_count;
    const sn_value_range *ranges;
} sn_metrics_options;

sn_metrics_options sn_metrics_options_defaults(void);

/* Judges a trace: folds, the skeleton, contacts, loops, pops, jitter and stillness. */
typedef struct sn_metrics sn_metrics;

/* The trace must outlive the measurer, and its pictures must be decoded. Refuses unknown names
 * and a trace too short to measure. */
sn_metrics *sn_metrics_begin(sn_context *cx, const sn_trace *trace,
                             const sn_metrics_options *options);
bool sn_metrics_add(sn_context *cx, sn_metrics *metrics, const sn_frame *frame);
/* Call it once. Refuses to judge unless every frame of the trace was added. */
bool sn_metrics_finish(sn_context *cx, sn_metrics *metrics, sn_report *report);

#ifdef __cplusplus
}
#endif

#endif
