/* Gates on the poses of a rig with the standard controls: joints within their limits, and hands
 * off the face. */
#ifndef SN_MEASURE_POSTURE_H
#define SN_MEASURE_POSTURE_H

#include "measure/finding.h"
#include "sinew/trace.h"

typedef struct sn_posture sn_posture;

sn_posture *sn_posture_create(sn_context *cx, const sn_actor *actor);
void sn_posture_add(sn_posture *posture, const sn_frame *frame, const sn_pose *pose);
void sn_posture_finish(const sn_posture *posture, const sn_findings *findings);

#endif
