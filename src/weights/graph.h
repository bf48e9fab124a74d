/* How a part's points are connected. */
#ifndef SN_WEIGHTS_GRAPH_H
#define SN_WEIGHTS_GRAPH_H

#include "geometry/point_tree.h"
#include "sinew/rig.h"

/* A weight above this is part of its bone's support. */
#define SN_SUPPORT_WEIGHT 1e-4

/* The least room for a blend between two cores, in median edges. */
#define SN_BLEND_EDGES 2.0

typedef struct sn_graph_edge {
    int from, to;     /* from < to */
    int sides;        /* the triangles that have it: 1 on the outline */
    double cotangent; /* half the sum of the cotangents of the angles that face it */
} sn_graph_edge;

typedef struct sn_graph {
    int edge_count;
    sn_graph_edge *edges;
    int *islands;       /* per point: the lowest point that it is connected to */
    double median_edge; /* in the world */
} sn_graph;

/* Refuses a part that has no mesh yet. */
bool sn_require_built(sn_context *cx, const sn_rig *rig, const sn_part *part);

/* Where a point is, for messages: its pixel in the picture, or its place in the drawing. */
sn_vec2 sn_point_pixel(const sn_part *part, int point);

/* A drawing's edges are the sides of its outlines' control polygons. */
bool sn_graph_make(sn_context *cx, const sn_part *part, sn_graph *graph);

/* Per point: whether its island has a handle. */
bool *sn_find_anchored(sn_context *cx, const sn_graph *graph, const int *handles, int point_count);

/* A tree for each core, of the points that `owners` gives it. */
sn_point_tree *sn_gather_handles(sn_context *cx, const sn_part *part, const int *owners);

/* Per influence: the lowest influence in the same connected piece of its bone's support. */
int *sn_support_pieces(sn_context *cx, const sn_graph *graph, const sn_weight_rows *rows,
                       int point_count);

#endif
