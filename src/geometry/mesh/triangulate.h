/* Outlines in, triangles out: constrained Delaunay triangulation with optional refinement. */
#ifndef SN_GEOMETRY_MESH_TRIANGULATE_H
#define SN_GEOMETRY_MESH_TRIANGULATE_H

#include "sinew/context.h"
#include "sinew/vector.h"

/* Closed loops, one after another. What an odd number of them enclose is inside. */
typedef struct sn_outlines {
    int point_count;
    sn_vec2 *points;
    int loop_count;
    int *loops; /* each loop's length */
} sn_outlines;

typedef struct sn_triangulate_options {
    double grid; /* points snap to multiples of this, and lie within 2^26 of them from zero */
    int seed_count;
    const sn_vec2 *seeds; /* further vertices, off the outlines; those outside are dropped */
    /* Degrees, at most 30; 0 for any. It is met where the outlines' inner corners are 60 degrees
     * or more and no feature is under 16 grid steps. */
    double min_angle;
    double (*spacing)(const void *user, sn_vec2 place); /* the edge length wanted, or NULL */
    const void *user;
    int max_points;
} sn_triangulate_options;

typedef struct sn_triangulation {
    /* The outlines' vertices come first, with the inside on the side of positive area. */
    int point_count;
    sn_vec2 *points;
    int loop_count;
    int *loops;
    int triangle_count;
    sn_triangle *triangles; /* of positive area */
} sn_triangulation;

/* A grid of 1/256 and no refinement. */
sn_triangulate_options sn_triangulate_defaults(void);

/* Refuses outlines that cross or touch. Errors name no file; see sn_fail_within(). */
bool sn_triangulate(sn_context *cx, const sn_outlines *outlines,
                    const sn_triangulate_options *options, sn_triangulation *result);

#endif
