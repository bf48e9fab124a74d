/* Finding the cycle in a clip that repeats. Frames are those of the paths. */
#ifndef SN_MEASURE_CAPTURE_CYCLE_H
#define SN_MEASURE_CAPTURE_CYCLE_H

#include "sinew/capture_metrics.h"

typedef struct sn_cycle {
    sn_motion_state state; /* whose range of periods was searched */
    int period;            /* 0 when there is none, and then the rest means nothing */
    double periodicity;
    int start, length; /* the best cut; frame start + length repeats frame start */
    double seam_ratio;
} sn_cycle;

/* With SN_STATE_OTHER, a performer who travels is first taken to walk or run. `to_cut`
 * wants a true repeat, and prefers a cut in which the performer hardly turns. */
bool sn_cycle_find(sn_context *cx, const sn_performer *performer, sn_motion_state state,
                   bool to_cut, sn_cycle *cycle);

/* The step from the clip's last frame back to its first, over its mean step. */
double sn_cycle_seam_ratio(sn_context *cx, const sn_performer *performer);

/* The whole clip as one cycle, less a last frame that repeats the first. */
sn_cycle sn_cycle_of_whole(sn_context *cx, const sn_performer *performer);

/* Adds the gates on the period, and the figures of the cut. */
void sn_cycle_judge_period(const sn_cycle *cycle, const sn_performer *performer, sn_report *report,
                           sn_figure *figures);

#endif
