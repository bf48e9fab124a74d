#ifndef SN_RIG_DRAWING_H
#define SN_RIG_DRAWING_H

#include "sinew/drawing.h"

/* Writes an outline's `posed_count` vertices among the part's points, from `vertex_count` ones. */
void sn_outline_subdivide(const sn_outline *outline, const sn_vertex *vertices, sn_vec2 *points);

#endif
