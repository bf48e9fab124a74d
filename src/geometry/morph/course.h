/* A contour sampled for matching: centred, and scaled to a radius of 1. */
#ifndef SN_GEOMETRY_MORPH_COURSE_H
#define SN_GEOMETRY_MORPH_COURSE_H

#include "geometry/contour.h"

enum {
    SN_MAX_STATIONS = 160,
    SN_MAX_STRIDE = 5
};

typedef struct sn_station {
    double share;
    double corner; /* radians */
    sn_vec2 place;
    /* Of the stretch that ends here and began so many stations before: */
    double length[SN_MAX_STRIDE + 1];
    sn_vec2 velocity[SN_MAX_STRIDE + 1]; /* its chord over the root of its length */
} sn_station;

/* Two laps and a station, so that a lap from any start is in one run. */
typedef struct sn_course {
    int lap;
    sn_station stations[2 * SN_MAX_STATIONS + 1];
} sn_course;

void sn_course_evenly(const sn_ruler *ruler, int count, sn_course *course);

/* A station on each corner, or on the sharpest if there are many, and others evenly between. */
void sn_course_round_corners(const sn_ruler *ruler, sn_course *course);

/* Likewise for half of a contour, on one side of a mirror line through its centre along the
 * unit vector `axis`. Returns false if there is no such line. */
bool sn_course_of_half(const sn_ruler *ruler, sn_vec2 axis, sn_course *course);

int sn_nearest_station(const sn_course *course, double share);

#endif
