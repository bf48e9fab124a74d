/* Keeps the sides of moving closed contours from passing through each other. */
#ifndef SN_GEOMETRY_MORPH_UNTANGLE_H
#define SN_GEOMETRY_MORPH_UNTANGLE_H

#include "geometry/contour.h"

/* `poses` holds `steps` + 1 poses of the bundle, of which the first and last do not cross. Moves
 * the points, not the handles, of the others so that sides which would meet press on each other
 * instead. `size` is the shape's radius. Deep tangles may remain. Each test of a contact is taken
 * from `budget`, and when that runs out the later poses are left as they are. */
bool sn_untangle(sn_context *cx, const sn_bundle *bundle, double size, int steps, sn_vertex *poses,
                 long *budget);

#endif
