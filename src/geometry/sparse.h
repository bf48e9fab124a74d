/* Sparse symmetric positive definite systems, by LDL' factorisation in a minimum degree order. */
#ifndef SN_GEOMETRY_SPARSE_H
#define SN_GEOMETRY_SPARSE_H

#include "sinew/context.h"

/* Stands for both (row, column) and (column, row). Entries at one place add up. */
typedef struct sn_sparse_entry {
    int row, column;
    double value;
} sn_sparse_entry;

typedef struct sn_factorization sn_factorization;

/* Refuses a matrix that is not positive definite. Errors name no file. */
sn_factorization *sn_factorize(sn_context *cx, int size, const sn_sparse_entry *entries,
                               int entry_count);

/* Room to factorise many matrices whose entries lie, in this order, where these do. */
sn_factorization *sn_factorize_pattern(sn_context *cx, int size, const sn_sparse_entry *entries,
                                       int entry_count);

/* For a factor from sn_factorize_pattern(). False if the matrix is not positive definite. */
bool sn_refactorize(sn_factorization *factor, const sn_sparse_entry *entries);

/* Solves for `width` right-hand sides in one pass over the factor. Row i of them all is at
 * values[i * width], and is replaced by row i of the solutions. */
void sn_sparse_solve(const sn_factorization *factor, double *values, int width);

#endif
