/* Rigs and motions typed as JSON with ' for ", read and played in the test's own process. */
#ifndef TESTS_SUPPORT_PLAY_H
#define TESTS_SUPPORT_PLAY_H

#include "sinew/formats.h"
#include "support/support.h"

/* The members of a rig, without its schema. NULL, with the error in `cx`, when refused. */
sn_rig *rig_of(const char *members, ...) SN_PRINTF(1, 2);

/* A rig with one bone, "root", and one part with these items. `more` is "" or ",'key':...". */
sn_rig *drawing_of(const char *items, const char *more);

/* The members of a motion that lasts 1 s at 10 frames a second. */
sn_motion *motion_of(const char *members, ...) SN_PRINTF(1, 2);

/* The pose at a time, or NULL. `motion` may be NULL, and `strain` too. */
const sn_pose *pose_at(const sn_rig *rig, const sn_motion *motion, double time, sn_strain *strain);

#endif
