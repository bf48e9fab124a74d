/* One shape becoming another: the search for a clean way, and the keys that play it. */
#ifndef SN_GEOMETRY_MORPH_TWEEN_H
#define SN_GEOMETRY_MORPH_TWEEN_H

#include "geometry/crossing.h"

enum {
    SN_TWEEN_STEPS = 40 /* poses worked out from one end to the other; most keys are among them */
};

typedef struct sn_tween_request {
    int contour_count;
    const sn_contour *from, *to; /* tidy, none a dot; twins are both open or both closed */
    /* The first contour has a positive area and the others are holes in it, of negative area.
     * Only then is the area kept, and are crossings avoided. */
    bool solid;
    double before, beyond; /* how far progress may go below 0 and above 1; at most 1 */
    double tolerance;      /* how far the keys may stray, as a share of the shape's diagonal */
} sn_tween_request;

/* Poses between which vertices go straight. Those at 0 and 1 are the two shapes exactly. */
typedef struct sn_tween {
    sn_bundle bundle;
    int key_count;
    double *progress;
    sn_vertex *keys; /* key_count x bundle.vertex_count */
    double turn;     /* degrees */
    double own_loop; /* the largest loop that the two shapes have themselves, as an area */
} sn_tween;

/* When every way crosses, this gives the one that crosses least. */
bool sn_tween_make(sn_context *cx, const sn_tween_request *request, sn_tween *tween);

void sn_tween_pose(const sn_tween *tween, double progress, sn_vertex *vertices);

/* A contour that lies inside a solid shape at one end (0 or 1), as the shape carries it along: its
 * vertices at each key. */
sn_vertex *sn_tween_carry(sn_context *cx, const sn_tween *tween, int end, sn_contour rider);

/* The area that a solid shape should have. It changes evenly, but past the smaller end it levels
 * off toward half of that. */
double sn_tween_area(double from, double to, double progress);

/* Replaces keys at every step by as few of them as keep within the request's tolerance, and keep
 * a solid shape's area and keep it from crossing. */
bool sn_tween_thin(sn_context *cx, const sn_tween_request *request, sn_tween *tween);

#endif
