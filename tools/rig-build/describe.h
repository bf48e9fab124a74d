/* A rig's bone map, controls and sockets, for people to read. */
#ifndef SN_TOOLS_RIG_BUILD_DESCRIBE_H
#define SN_TOOLS_RIG_BUILD_DESCRIBE_H

#include <stdio.h>

#include "sinew/rig.h"

void describe_rig(FILE *stream, const sn_rig *rig);

#endif
