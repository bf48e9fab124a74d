/* Symmetric, positive definite systems whose entries lie near the diagonal. */
#ifndef SN_GEOMETRY_BAND_H
#define SN_GEOMETRY_BAND_H

#include <stdbool.h>
#include <stddef.h>

typedef struct sn_band_matrix {
    int size;
    int width;      /* entries of a row left of the diagonal */
    double *values; /* size * (width + 1) */
} sn_band_matrix;

/* A row, to be indexed by a column from row - width to row. */
static inline double *sn_band_matrix_row(const sn_band_matrix *band, int row)
{
    return band->values + (size_t)(row + 1) * (size_t)band->width;
}

/* Replaces `right` by the solution, and the band by its Cholesky factor. False if the system is
 * not positive definite. */
bool sn_band_matrix_solve(const sn_band_matrix *band, double *right);

#endif
