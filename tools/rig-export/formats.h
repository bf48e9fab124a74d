/* One function for each format. It writes the reel to the command's output, adds its figures to
 * the report, and with --verify its gates. */
#ifndef SN_TOOLS_RIG_EXPORT_FORMATS_H
#define SN_TOOLS_RIG_EXPORT_FORMATS_H

#include "common/command.h"
#include "sinew/reel.h"

bool export_gltf(command *self, const sn_reel *reel);
bool export_spine(command *self, const sn_reel *reel);
bool export_lottie(command *self, const sn_reel *reel);
bool export_rigc(command *self, const sn_reel *reel);
bool export_rig(command *self, const sn_reel *reel);

/* The inputs are BVH clips, and the format is glTF. */
bool export_clips(command *self);

#endif
