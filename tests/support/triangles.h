#ifndef TESTS_TRIANGLES_H
#define TESTS_TRIANGLES_H

#include "geometry/mesh/triangulate.h"

/* Asserts that the triangles are positive, use every point and form a surface whose border is
 * just the listed outlines. Returns their area. */
double check_surface(const sn_triangulation *mesh);

/* In degrees. */
double smallest_angle(const sn_triangulation *mesh);

#endif
