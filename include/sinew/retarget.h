/* Playing a captured clip on a 2D rig. docs/retarget.md gives the method. */
#ifndef SINEW_RETARGET_H
#define SINEW_RETARGET_H

#include "sinew/performer.h"
#include "sinew/rig.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum sn_retarget_facing {
    SN_FACING_DETECT,
    SN_FACING_RIGHT,
    SN_FACING_LEFT
} sn_retarget_facing;

typedef struct sn_retarget_options {
    double rate;       /* frames a second */
    double view_angle; /* degrees from the performer's front, 90 in profile; NaN to choose it */
    double heading;    /* degrees from +x to +y that count as forward; NaN to follow the body */
    int facing;        /* an sn_retarget_facing, for a rig without anatomy */
    double cutoff;     /* Hz: faster movement is smoothed away */
    double stride;     /* a factor on steps and travel */
    int first, last;   /* the frames of the file to use, ends included */
    bool in_place;     /* the ground scrolls, and the figure stays */
    bool loop;         /* cuts the best cycle and closes it */
    bool is_cycle;     /* with `loop`: the whole clip is that cycle */
} sn_retarget_options;

sn_retarget_options sn_retarget_defaults(void);

/* A motion made for this rig, or NULL. Adds its gates and figures to the report. */
sn_motion *sn_retarget(sn_context *cx, const sn_performer *performer, const sn_rig *rig,
                       const sn_retarget_options *options, sn_report *report);

#ifdef __cplusplus
}
#endif

#endif
