/* The points of the largest part, for buffers that serve every part in turn. */
#ifndef SN_RIG_SIZES_H
#define SN_RIG_SIZES_H

#include "sinew/trace.h"

int sn_rig_most_points(const sn_rig *rig);
int sn_trace_most_points(const sn_trace *trace);

/* A box that holds all the art in the setup pose. */
sn_box sn_rig_art_bounds(const sn_rig *rig);

#endif
