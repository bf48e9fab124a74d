/* Giving a rig's parts their meshes. */
#ifndef SINEW_BUILD_H
#define SINEW_BUILD_H

#include "sinew/rig.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Meshes each part that has no mesh yet or whose inputs have changed, and drops that part's
 * weights. Explicit meshes are left alone. The pictures must be decoded. */
bool sn_rig_build(sn_context *cx, sn_rig *rig);

#ifdef __cplusplus
}
#endif

#endif
