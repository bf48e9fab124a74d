/* Posing in steps, and with a hand from outside, as scenes need. */
#ifndef SN_RIG_PLAYER_H
#define SN_RIG_PLAYER_H

#include "sinew/pose.h"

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

/* Each of these also does what the one above it does, and leaves the rest of the pose alone. */
bool sn_player_pose_controls(sn_context *cx, sn_player *player, double time, sn_handling handling,
                             sn_pose *pose);
bool sn_player_pose_bones(sn_context *cx, sn_player *player, double time, sn_handling handling,
                          sn_pose *pose);
bool sn_player_pose_handled(sn_context *cx, sn_player *player, double time, sn_handling handling,
                            sn_pose *pose);

#endif
