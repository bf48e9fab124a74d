/* Where contours cross themselves or each other. */
#ifndef SN_GEOMETRY_CROSSING_H
#define SN_GEOMETRY_CROSSING_H

#include "geometry/box_sweep.h"
#include "geometry/contour.h"

/* Room to test one bundle in many poses. */
typedef struct sn_crossing_test {
    sn_bundle bundle;
    sn_box_sweep sweep;
} sn_crossing_test;

bool sn_crossing_test_make(sn_context *cx, const sn_bundle *bundle, sn_crossing_test *test);

/* The area of the largest loop that a crossing cuts off, counting its smaller side; 0 when
 * nothing crosses. Where two contours cross, it is the area of the smaller one. */
double sn_largest_loop(sn_crossing_test *test, const sn_vertex *vertices);

#endif
