/* The frames of a rig as SVG path data. */
#ifndef SN_TOOLS_PATH_MORPH_PATHS_H
#define SN_TOOLS_PATH_MORPH_PATHS_H

#include <stdio.h>

#include "sinew/rig.h"

/* Plays a rig whose first part is a drawing, and writes the outlines that show, a frame a line. */
bool write_paths(sn_context *cx, FILE *stream, const sn_rig *rig);

#endif
