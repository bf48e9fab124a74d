/* Gates on captured motion; docs/mocap.md gives their methods. */
#ifndef SINEW_CAPTURE_METRICS_H
#define SINEW_CAPTURE_METRICS_H

#include "sinew/readings.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum sn_motion_state {
    SN_STATE_OTHER = -1,
    SN_STATE_WALK,
    SN_STATE_RUN,
    SN_STATE_IDLE,
} sn_motion_state;

/* Metres by which a pop must move a joint, in motion that was solved from video. */
#define SN_VIDEO_POP_MOVE 0.03

typedef struct sn_capture_metrics_options {
    int state;            /* an sn_motion_state */
    bool loop;            /* search for a cycle, and judge the best cut */
    bool cycle;           /* the whole clip is one cycle; judge its seam */
    bool in_place;        /* the hips must end where they began */
    bool allow_no_plants; /* leave out the gates that need a plant, if there is none */
    double pops_min_move; /* metres; NaN for SN_VIDEO_POP_MOVE with read points, and else 0 */
    /* Or NULL. What the clip was made from, frame for frame: see sn_performer_detect_pair(). */
    const sn_performer *source;
    const sn_readings *readings; /* or NULL */
} sn_capture_metrics_options;

sn_capture_metrics_options sn_capture_metrics_options_defaults(void);

/* Detects a clip and the one that it was made from, in which it begins at frame `start` (-1 if the
 * two are as long). Their paths then cover the same frames. Where they share a skeleton they share
 * the source's unit, axes and ground; where not, the options apply to the clip alone. */
bool sn_performer_detect_pair(sn_context *cx, const sn_capture *clip, const sn_capture *source,
                              int start, const sn_performer_options *options,
                              sn_performer **of_clip, sn_performer **of_source);

/* Adds gates to `report`, which may be NULL, and what was measured to `figures`. */
bool sn_capture_measure(sn_context *cx, const sn_performer *performer,
                        const sn_capture_metrics_options *options, sn_report *report,
                        sn_figure *figures);

#ifdef __cplusplus
}
#endif

#endif
