/* Puppets built by the commands, then posed and painted in the test's own process. */
#ifndef TESTS_SUPPORT_PUPPET_H
#define TESTS_SUPPORT_PUPPET_H

#include "sinew/pose.h"
#include "support/support.h"

/* The solved rig of `rig-build ARGUMENTS`, which is also left in rig.json. */
sn_rig *build_puppet(const char *arguments, ...) SN_PRINTF(1, 2);

/* `settings` reads like "leftFootIk=0 leftLowerLegSwing=1". */
sn_pose *pose_puppet(const sn_rig *rig, const char *settings);

/* These fail the test if there is no such thing. */
int bone_named(const sn_rig *rig, const char *name);
int part_named(const sn_rig *rig, const char *name);

/* Counted from the back. */
int place_of_part(const sn_rig *rig, const sn_pose *pose, int part);

/* The drawings that show, and that `chosen` flags unless it is NULL, through a view. */
sn_image paint_puppet(sn_context *in, const sn_rig *rig, const sn_pose *pose, const bool *chosen,
                      sn_box view, double pixel);

/* 0xRRGGBBAA at a place in the world. */
uint32_t color_of_puppet(const sn_rig *rig, const sn_pose *pose, sn_vec2 place);

#endif
