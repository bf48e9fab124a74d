/* The numeric step of a large LDL' factorisation, taken a panel of columns at a time. */
#ifndef SN_GEOMETRY_PANELS_H
#define SN_GEOMETRY_PANELS_H

#include "sinew/context.h"

/* Compressed columns: column j is at starts[j] up to starts[j + 1]. */
typedef struct sn_columns {
    int *starts;
    int *rows;
    double *values;
} sn_columns;

/* A symmetric matrix, and what ldl_symbolic() found of it. */
typedef struct sn_elimination {
    int size;
    sn_columns matrix;           /* both triangles, in its own order */
    const int *order, *pivot_of; /* from pivots to the matrix's rows, and back */
    const int *parents;          /* per pivot: the elimination tree */
    sn_columns lower;            /* by pivot; only `starts` is filled in, and `values` are 0 */
    double *diagonal;
} sn_elimination;

/* Fills in `lower` and `diagonal` as ldl_numeric() would. A matrix that is not positive definite
 * leaves a diagonal entry that is not positive. False if memory ran out. */
bool sn_eliminate_by_panels(sn_context *cx, const sn_elimination *problem);

#endif
