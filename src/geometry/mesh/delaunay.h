/* A triangulation that is edited in place and stays constrained Delaunay.
 *
 * Triangle t has the directed edges 3t, 3t + 1 and 3t + 2, and positive orientation. */
#ifndef SN_GEOMETRY_MESH_DELAUNAY_H
#define SN_GEOMETRY_MESH_DELAUNAY_H

#include "base/memory.h"
#include "geometry/mesh/predicates.h"
#include "geometry/mesh/triangulate.h"

enum {
    SN_FRAME_VERTICES = 3, /* the corners of a triangle around everything come first */
    SN_MAX_INPUT_COORDINATE = SN_MAX_GRID_COORDINATE / 4
};

typedef struct sn_delaunay_vertex {
    sn_grid_point at;
    int edge;      /* one that leaves it; -1 until it is inserted */
    int successor; /* the next vertex of its input outline, or -1; such edges never flip */
} sn_delaunay_vertex;

typedef struct sn_delaunay_edge {
    int from;
    int twin; /* the same edge in the neighbouring triangle, or -1 */
} sn_delaunay_edge;

typedef struct sn_delaunay_face {
    bool outside;
    bool settled; /* refinement has nothing to do here; cleared by any change */
    int visit;    /* the last search that reached it */
} sn_delaunay_face;

typedef struct sn_delaunay {
    sn_context *cx;
    SN_LIST(sn_delaunay_vertex) vertices;
    SN_LIST(sn_delaunay_edge) edges;
    SN_LIST(sn_delaunay_face) faces;
    sn_int_list suspects; /* edges that may have to flip */
    int last_face;        /* where the search for the next point starts */
} sn_delaunay;

static inline int sn_next_edge(int edge)
{
    return edge % 3 == 2 ? edge - 2 : edge + 1;
}

static inline int sn_previous_edge(int edge)
{
    return edge % 3 == 0 ? edge + 2 : edge - 1;
}

static inline int sn_edge_from(const sn_delaunay *mesh, int edge)
{
    return mesh->edges.items[edge].from;
}

static inline int sn_edge_to(const sn_delaunay *mesh, int edge)
{
    return sn_edge_from(mesh, sn_next_edge(edge));
}

static inline int sn_edge_twin(const sn_delaunay *mesh, int edge)
{
    return mesh->edges.items[edge].twin;
}

static inline sn_grid_point sn_edge_start(const sn_delaunay *mesh, int edge)
{
    return mesh->vertices.items[sn_edge_from(mesh, edge)].at;
}

static inline sn_grid_point sn_edge_end(const sn_delaunay *mesh, int edge)
{
    return sn_edge_start(mesh, sn_next_edge(edge));
}

/* The corner that faces the edge. */
static inline sn_grid_point sn_edge_apex(const sn_delaunay *mesh, int edge)
{
    return sn_edge_start(mesh, sn_previous_edge(edge));
}

/* Starts with the frame alone. */
bool sn_delaunay_begin(sn_context *cx, sn_delaunay *mesh);

/* Adds a vertex that no triangle uses yet, as the last one. */
bool sn_delaunay_add_vertex(sn_delaunay *mesh, sn_grid_point at);

/* The face that holds a point, border included. Only before edges are forced. */
int sn_delaunay_locate(const sn_delaunay *mesh, sn_grid_point at);

/* Joins a vertex to the face that holds it. On top of another vertex it stays unused. */
bool sn_delaunay_insert(sn_delaunay *mesh, int vertex, int face);

/* Puts a vertex on an edge, or so near it that no face turns over. */
bool sn_delaunay_split_edge(sn_delaunay *mesh, int vertex, int edge);

/* Makes an edge from each vertex to its successor, marks the faces that these leave outside and
 * cuts them loose, so that an edge of an inside face has no twin just where it is outline. */
bool sn_delaunay_cut_out(sn_delaunay *mesh);

/* Adds vertices to a mesh that is cut out until it has the angles and spacing asked for, or more
 * than the points allowed. */
bool sn_delaunay_refine(sn_delaunay *mesh, const sn_triangulate_options *options);

/* Refuses outlines that cross or touch. Returns false. */
bool sn_delaunay_fail_crossing(sn_delaunay *mesh);

#endif
