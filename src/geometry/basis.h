/* A few shapes whose weighted sums come close to many sets of offsets: morph targets for a baked
 * deformation. */
#ifndef SN_GEOMETRY_BASIS_H
#define SN_GEOMETRY_BASIS_H

#include "base/memory.h"
#include "sinew/vector.h"

typedef struct sn_basis_shape {
    sn_vec2 *offsets; /* per point */
    double *weights;  /* per set, within -1..1 */
} sn_basis_shape;

typedef SN_LIST(sn_basis_shape) sn_basis;

/* Adds shapes until no point of any set is missed by more than `tolerance`. `sets` holds
 * `set_count` x `point_count` offsets, and is left with what the shapes miss. */
bool sn_basis_fit(sn_context *cx, sn_vec2 *sets, int set_count, int point_count, double tolerance,
                  sn_basis *basis);

#endif
