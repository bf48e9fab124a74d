/* Triangles that stand for a part in a solver. A mesh is its own cage. A drawing's is a square
 * lattice over its paint, from which values are carried by quadratic B-splines: whatever the
 * outlines do, it is well shaped, and what is read from it has no creases. */
#ifndef SN_RIG_DEFORM_CAGE_H
#define SN_RIG_DEFORM_CAGE_H

#include "geometry/point_tree.h"
#include "rig/deform/coverage.h"

typedef struct sn_cage {
    int node_count;
    sn_vec2 *nodes;
    int triangle_count;
    sn_triangle *triangles;

    /* For a drawing. */
    sn_coverage coverage;
    int *node_of;          /* per cell: the node at its centre, or -1 */
    sn_point_tree painted; /* the centres of the covered cells, tagged with their index */
} sn_cage;

enum {
    SN_MOST_BLENDED_NODES = 9
};

/* A place as a mean of nodes; off the cage, the nearest place that is on it. */
typedef struct sn_blend {
    bool inside;
    int count;
    int nodes[SN_MOST_BLENDED_NODES];
    double weights[SN_MOST_BLENDED_NODES];
} sn_blend;

sn_cage sn_mesh_cage(const sn_part *part);

/* A drawing's lattice has this spacing, or with 0 about `cell_count` cells on the paint. The cage
 * borrows from the part. Errors name no file. */
bool sn_cage_make(sn_context *cx, const sn_part *part, double spacing, int cell_count,
                  sn_cage *cage);

sn_blend sn_cage_locate(const sn_cage *cage, sn_vec2 place);

/* The blend of one value per node. */
sn_vec2 sn_blend_of(const sn_blend *blend, const sn_vec2 *values);

#endif
