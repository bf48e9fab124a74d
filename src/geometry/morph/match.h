/* Which place on one contour becomes which place on another. */
#ifndef SN_GEOMETRY_MORPH_MATCH_H
#define SN_GEOMETRY_MORPH_MATCH_H

#include "geometry/contour.h"

enum {
    SN_MAX_MATCHES = 8
};

/* Twin places, as shares of each contour's length. */
typedef struct sn_knot {
    double from, to;
} sn_knot;

typedef struct sn_match {
    double turn; /* radians by which the first contour turns as a whole */
    double cost; /* 0 for the same shape, unturned; about 0.5 for unrelated ones */
    int knot_count;
    sn_knot *knots; /* rising on both sides; the last is a whole length past the first */
} sn_match;

/* Fills in distinct matches, the cheapest first, and returns how many; 0 on failure. Turning is
 * reckoned from `given_turn`, which costs nothing. Both contours are closed, or both open. */
int sn_match_contours(sn_context *cx, const sn_ruler *from, const sn_ruler *to, double given_turn,
                      sn_match matches[SN_MAX_MATCHES]);

/* Cuts both contours into the same number of gently curved segments, so that vertices of the same
 * index are twins. Neither shape changes. */
bool sn_match_cut(sn_context *cx, const sn_ruler *from, const sn_ruler *to, const sn_match *match,
                  sn_contour twins[2]);

#endif
