/* Posing in steps, and with a hand from outside, as scenes need. */
#ifndef SN_RIG_PLAY_PLAYER_H
#define SN_RIG_PLAY_PLAYER_H

#include "rig/play/handling.h"

/* Each of these also does what the one above it does, and leaves the rest of the pose alone. */
bool sn_player_pose_controls(sn_context *cx, sn_player *player, double time, sn_handling handling,
                             sn_pose *pose);
bool sn_player_pose_bones(sn_context *cx, sn_player *player, double time, sn_handling handling,
                          sn_pose *pose);
bool sn_player_pose_handled(sn_context *cx, sn_player *player, double time, sn_handling handling,
                            sn_pose *pose);

/* The skeleton as the last pose left it. */
const struct sn_skeleton *sn_player_skeleton(const sn_player *player);

#endif
