/* An elastic sheet of triangles, none of which can flip, held by springs. */
#ifndef SN_GEOMETRY_ELASTIC_H
#define SN_GEOMETRY_ELASTIC_H

#include "sinew/context.h"
#include "sinew/vector.h"

typedef struct sn_elastic_mesh {
    int node_count;
    const sn_vec2 *rest;
    int triangle_count;
    const sn_triangle *triangles; /* wound either way; those without area are left out */
    /* Per node: the spring to its anchor. The sheet's own resistance to shear is 1. */
    const double *stiffness;
    double bulk; /* its resistance to losing area */
} sn_elastic_mesh;

typedef struct sn_elastic_load {
    const sn_vec2 *anchors;
    /* A change of shape from that of `expected` is resisted too, which slows a buckling edge. */
    const sn_vec2 *expected;
    double viscosity;
} sn_elastic_load;

typedef struct sn_elastic sn_elastic;

/* Borrows the mesh's arrays. */
sn_elastic *sn_elastic_create(sn_context *cx, const sn_elastic_mesh *mesh);

/* Infinite if a triangle has flipped. */
double sn_elastic_energy(const sn_elastic *sheet, const sn_elastic_load *load,
                         const sn_vec2 *nodes);

/* Moves `nodes`, which must have a finite energy, downhill until no step is over `tolerance`. */
void sn_elastic_relax(sn_elastic *sheet, const sn_elastic_load *load, double tolerance,
                      sn_vec2 *nodes);

#endif
