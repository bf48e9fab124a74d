/* Cubic Bezier segments, and outlines made of them. */
#ifndef SN_GEOMETRY_BEZIER_H
#define SN_GEOMETRY_BEZIER_H

#include "sinew/vector.h"

typedef struct sn_cubic {
    sn_vec2 p[4];
} sn_cubic;

/* The segment that leaves vertex `index`; from the last vertex it returns to the first. */
sn_cubic sn_segment_of(const sn_vertex *vertices, int count, int index);

sn_vec2 sn_cubic_point(sn_cubic cubic, double t);
sn_vec2 sn_cubic_velocity(sn_cubic cubic, double t);

/* The part between two parameters, which is the same curve. */
sn_cubic sn_cubic_piece(sn_cubic cubic, double from, double to);

/* The length of the control polygon, which is never less than the curve's. */
double sn_cubic_reach(sn_cubic cubic);

/* The tight box, not that of the handles. */
sn_box sn_cubic_bounds(sn_cubic cubic);

/* How many even steps of the parameter keep chords within `tolerance` of the curve. */
int sn_cubic_steps(sn_cubic cubic, double tolerance);

sn_box sn_outline_bounds(const sn_vertex *vertices, int count, bool closed);

/* The exact area inside a closed outline, positive when it runs clockwise on the screen. */
double sn_outline_area(const sn_vertex *vertices, int count);

#endif
