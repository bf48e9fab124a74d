/* A k-d tree for finding the nearest of many points. */
#ifndef SN_GEOMETRY_POINT_TREE_H
#define SN_GEOMETRY_POINT_TREE_H

#include "sinew/vector.h"

typedef struct sn_tagged_point {
    sn_vec2 at;
    int tag; /* the caller's own; distinct */
} sn_tagged_point;

typedef struct sn_point_tree {
    int count;
    const sn_tagged_point *points;
    sn_box bounds;
} sn_point_tree;

typedef struct sn_nearest {
    int tag; /* -1 while nothing is found */
    double distance;
} sn_nearest;

#define SN_NOTHING_NEAR ((sn_nearest){-1, INFINITY})

/* Reorders the points, which the tree borrows. */
sn_point_tree sn_point_tree_make(sn_tagged_point *points, int count);

/* Replaces `best` if a point is nearer to `place` than it is. */
void sn_point_tree_search(const sn_point_tree *tree, sn_vec2 place, sn_nearest *best);

#endif
