#ifndef SN_RIG_DRAWING_H
#define SN_RIG_DRAWING_H

#include "sinew/drawing.h"

/* Writes an outline's `posed_count` vertices among the part's points, from `vertex_count` ones. */
void sn_outline_subdivide(const sn_node *node, const sn_outline *outline, const sn_vertex *vertices,
                          sn_vec2 *points);

/* The outline as a fill sees it. The edge that closes an open one is cut into pieces like any
 * other, so that it bends; its vertices follow the outline's own among the part's points. */
sn_outline sn_outline_as_filled(const sn_outline *outline);

#endif
