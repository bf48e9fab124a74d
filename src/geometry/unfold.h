/* Gives flipped and crushed triangles their area back, moving their corners as little as it can. */
#ifndef SN_GEOMETRY_UNFOLD_H
#define SN_GEOMETRY_UNFOLD_H

#include "sinew/context.h"
#include "sinew/vector.h"

typedef struct sn_unfolder sn_unfolder;

/* The triangles should have positive area. Only the first `movable_count` points may move. Borrows
 * the triangles. */
sn_unfolder *sn_unfolder_create(sn_context *cx, const sn_triangle *triangles, int triangle_count,
                                int point_count, int movable_count);

/* If any triangle has under half its `least` doubled area, works until each has nearly all of it,
 * or gives up after a bounded time. Returns whether it moved anything. */
bool sn_unfold(sn_unfolder *unfolder, const double *least, sn_vec2 *points);

#endif
