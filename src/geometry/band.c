#include "geometry/band.h"

#include <math.h>

/* Four sums that do not wait for each other, in an order that is the same on every machine. */
static inline double dot_between(const double *a, const double *b, int from, int to)
{
    double sums[4] = {0};
    int i = from;
    for (; i + 4 <= to; i += 4) {
        sums[0] += a[i] * b[i];
        sums[1] += a[i + 1] * b[i + 1];
        sums[2] += a[i + 2] * b[i + 2];
        sums[3] += a[i + 3] * b[i + 3];
    }
    double rest = 0;
    for (; i < to; i++) {
        rest += a[i] * b[i];
    }
    return (sums[0] + sums[2]) + (sums[1] + sums[3]) + rest;
}

static int first_column(const sn_band_matrix *band, int row)
{
    return row > band->width ? row - band->width : 0;
}

/* The factor keeps the reciprocals of its diagonal. */
static bool factor_row(const sn_band_matrix *band, int index)
{
    double *row = sn_band_matrix_row(band, index);
    const int first = first_column(band, index);
    for (int column = first; column < index; column++) {
        const double *above = sn_band_matrix_row(band, column);
        row[column] = (row[column] - dot_between(row, above, first, column)) * above[column];
    }
    const double pivot = row[index] - dot_between(row, row, first, index);
    if (!(pivot > 0)) {
        return false;
    }
    row[index] = 1 / sqrt(pivot);
    return true;
}

bool sn_band_matrix_solve(const sn_band_matrix *band, double *right)
{
    for (int i = 0; i < band->size; i++) {
        if (!factor_row(band, i)) {
            return false;
        }
        const double *row = sn_band_matrix_row(band, i);
        right[i] = (right[i] - dot_between(row, right, first_column(band, i), i)) * row[i];
    }
    for (int i = band->size - 1; i >= 0; i--) {
        const double *row = sn_band_matrix_row(band, i);
        right[i] *= row[i];
        for (int column = first_column(band, i); column < i; column++) {
            right[column] -= row[column] * right[i];
        }
    }
    return true;
}
