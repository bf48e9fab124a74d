/* Bare outlines: measuring along one, and several laid end to end in one array. */
#ifndef SN_GEOMETRY_CONTOUR_H
#define SN_GEOMETRY_CONTOUR_H

#include "geometry/algebra.h"
#include "geometry/bezier.h"
#include "sinew/context.h"

typedef struct sn_contour {
    int count;
    sn_vertex *vertices;
    bool closed;
} sn_contour;

static inline int sn_contour_segments(sn_contour contour)
{
    return contour.closed ? contour.count : contour.count - 1;
}

/* The same curve without segments of no length, and with the handles of straight segments at
 * their thirds. A dot is left with one vertex. `vertices` is NULL on failure. */
sn_contour sn_contour_tidy(sn_context *cx, sn_contour contour);

void sn_contour_reverse(sn_contour contour);

/* Radians by which the direction changes at a vertex; 0 at the ends of an open contour. */
double sn_contour_turn(sn_contour contour, int vertex);

/* By the even-odd rule, as if the contour were closed. */
bool sn_contour_contains(sn_contour contour, sn_vec2 point);

bool sn_cubic_is_straight(sn_cubic cubic);

static inline sn_vec2 sn_unit_at(double radians)
{
    return (sn_vec2){cos(radians), sin(radians)};
}

/* Carries vertices from one place to another, turning and scaling them there as sn_spin() does. */
void sn_move_vertices(sn_vertex *vertices, int count, sn_vec2 from, sn_vec2 factor, sn_vec2 to);

void sn_mix_poses(const sn_vertex *from, const sn_vertex *to, int count, double share,
                  sn_vertex *mixed);

/* Finds places on a tidy contour by their share of its length. Shares wrap round a closed one. */
typedef struct sn_ruler {
    sn_contour contour;
    double length;
    sn_vec2 centre; /* of the line, not of the area */
    double radius;  /* the line's root mean square distance from the centre */
    double *shares; /* private */
} sn_ruler;

bool sn_ruler_make(sn_context *cx, sn_contour contour, sn_ruler *ruler);
double sn_ruler_share_of(const sn_ruler *ruler, int vertex);
sn_vec2 sn_ruler_point(const sn_ruler *ruler, double share);
/* The curve between two shares that have no vertex between them. */
sn_cubic sn_ruler_piece(const sn_ruler *ruler, double from, double to);

/* How contours lie end to end in an array of vertices. */
typedef struct sn_bundle {
    int contour_count;
    int *starts; /* and one more, which is `vertex_count` */
    int vertex_count;
    int *next;  /* per vertex; -1 at the end of an open contour */
    int *owner; /* per vertex, its contour */
} sn_bundle;

bool sn_bundle_make(sn_context *cx, const sn_contour *contours, int count, sn_bundle *bundle);
sn_contour sn_bundle_contour(const sn_bundle *bundle, sn_vertex *vertices, int index);
/* The sum of the signed areas. */
double sn_bundle_area(const sn_bundle *bundle, const sn_vertex *vertices);

#endif
