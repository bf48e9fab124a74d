/* From the command's arguments to a rig with named animations. */
#ifndef SN_TOOLS_RIG_EXPORT_ANIMATIONS_H
#define SN_TOOLS_RIG_EXPORT_ANIMATIONS_H

#include "common/command.h"
#include "sinew/reel.h"

/* Reads the rig, with its pictures decoded, and the motions; and lays the reel out. */
bool read_reel(command *self, sn_reel *reel);

/* A file's name without its folder and extension, or an action's name. */
const char *name_of_input(sn_context *cx, const char *path);

#endif
