/* The shapes between two contours whose vertices are twins. */
#ifndef SN_GEOMETRY_MORPH_BLEND_H
#define SN_GEOMETRY_MORPH_BLEND_H

#include "geometry/contour.h"

typedef struct sn_blend {
    sn_contour ends[2];
    double turn; /* radians */
    sn_vec2 centres[2];
    double radii[2];
    struct sn_blend_joint *joints; /* private */
} sn_blend;

/* The rulers measure the shapes of `twins`, which are borrowed. */
bool sn_blend_make(sn_context *cx, const sn_ruler *from, const sn_ruler *to,
                   const sn_contour twins[2], double turn, sn_blend *blend);

/* Sets the points, not the handles, of the shape at `progress`: about the origin, with a radius
 * near 1, and turned as the first contour is. Features smaller than `reach` (in radii) swing
 * round; larger ones go straight. */
void sn_blend_points(sn_blend *blend, double progress, double reach, sn_vertex *vertices);

/* Gives handles to points that have been placed, so that smooth vertices stay smooth. */
void sn_blend_handles(const sn_blend *blend, double progress, sn_vertex *vertices);

#endif
