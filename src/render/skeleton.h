/* Drawing bones, their names and the constraints between them. */
#ifndef SN_RENDER_SKELETON_H
#define SN_RENDER_SKELETON_H

#include "base/memory.h"
#include "render/pen.h"
#include "sinew/trace.h"

/* Where bones and labels already are, so that later labels keep clear. */
typedef SN_LIST(sn_box) sn_label_boxes;

void sn_draw_bones(const sn_pen *pen, const sn_rig *rig, const sn_pose *pose);

/* `labelled` says for each bone whether it is named. */
bool sn_draw_bone_names(sn_context *cx, const sn_pen *pen, const sn_rig *rig, const sn_pose *pose,
                        const bool *labelled, sn_label_boxes *taken);

/* IK chains, which go under the bones. */
void sn_draw_chains(const sn_pen *pen, const sn_actor *actor, const sn_pose *pose);

/* IK targets, and the contacts in force at `time`: green when they hold, red when they do not. */
void sn_draw_targets(const sn_pen *pen, const sn_actor *actor, const sn_pose *pose, double time);

#endif
