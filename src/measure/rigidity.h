/* How far the flesh along each bone of a part strays from where that bone alone would put it. */
#ifndef SN_MEASURE_RIGIDITY_H
#define SN_MEASURE_RIGIDITY_H

#include "sinew/pose.h"
#include "sinew/report.h"

typedef struct sn_rigidity sn_rigidity;

sn_rigidity *sn_rigidity_create(sn_context *cx, const sn_rig *rig);
void sn_rigidity_add(sn_rigidity *rigidity, const sn_pose *pose);

/* Adds a group for each part with several bones, and in it one for each bone. */
void sn_rigidity_report(const sn_rigidity *rigidity, sn_figure *parts);

#endif
