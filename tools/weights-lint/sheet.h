#ifndef SN_TOOLS_WEIGHTS_LINT_SHEET_H
#define SN_TOOLS_WEIGHTS_LINT_SHEET_H

#include "common/command.h"
#include "sinew/rig.h"

/* A row for each joint that the lint sweeps, from one end of its range to the other. The rig's
 * pictures must be decoded. */
bool write_sweep_sheet(command *self, const sn_rig *rig, double range, const char *path);

#endif
