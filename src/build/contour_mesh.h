#ifndef SN_BUILD_CONTOUR_MESH_H
#define SN_BUILD_CONTOUR_MESH_H

#include "geometry/mesh/triangulate.h"
#include "sinew/rig.h"

/* Triangles, in pixels, over all that is visible in a part's picture, which must not be blank.
 * Errors name no file. */
bool sn_contour_mesh(sn_context *cx, const sn_rig *rig, const sn_part *part,
                     sn_triangulation *result);

#endif
