/* What a scene does to a pose, beyond its motions. */
#ifndef SN_RIG_PLAY_HANDLING_H
#define SN_RIG_PLAY_HANDLING_H

#include "rig/skeleton.h"

/* Brings a point of a bone toward a goal: just before a chain that aims for the bone is solved,
 * or else after all the constraints. */
typedef struct sn_tug {
    int bone;
    sn_vec2 point; /* in the bone's space */
    sn_vec2 goal;  /* in the rig's */
    double mix;    /* 0..1 */
    int dial;      /* a control that is raised by the mix, or -1 */
    /* Set while posing. */
    double share; /* of the way that the bone goes */
    bool is_done;
    sn_vec2 shift; /* that it gave the bone */
} sn_tug;

typedef struct sn_handling {
    int tug_count;
    sn_tug *tugs;
    int forced; /* a control that takes `forced_value` whatever is keyed or set, or -1 */
    double forced_value;
} sn_handling;

#define SN_NO_HANDLING ((sn_handling){.forced = -1})

/* In the order in which a pose calls them. */
void sn_handle_controls(sn_handling handling, double *controls);
void sn_tug_apply(sn_skeleton *skeleton, sn_tug *tug);
void sn_finish_tugs(sn_skeleton *skeleton, sn_handling handling);

#endif
