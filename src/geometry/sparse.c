#include "geometry/sparse.h"

#include <amd.h>
#include <ldl.h>
#include <limits.h>

#include "base/error.h"
#include "base/memory.h"

/* Compressed columns: column j is at starts[j] up to starts[j + 1]. */
typedef struct columns {
    int *starts;
    int *rows;
    double *values;
} columns;

struct sn_factorization {
    int size;
    int *order;    /* the row of the matrix that each pivot stands for */
    columns lower; /* by pivot, without the unit diagonal; its rows are the matrix's own */
    double *diagonal;
};

static void place_entry(const columns *matrix, int row, int column, double value)
{
    const int slot = --matrix->starts[column];
    matrix->rows[slot] = row;
    matrix->values[slot] = value;
}

/* Both AMD and LDL accept repeated entries in any order. */
static bool compress(sn_context *cx, int size, const sn_sparse_entry *entries, int count,
                     columns *matrix)
{
    *matrix = (columns){SN_NEW(cx, int, size + 1), SN_NEW(cx, int, 2 * (size_t)count),
                        SN_NEW(cx, double, 2 * (size_t)count)};
    if (!matrix->starts || !matrix->rows || !matrix->values) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        matrix->starts[entries[i].column]++;
        matrix->starts[entries[i].row] += entries[i].row != entries[i].column;
    }
    for (int column = 0; column < size; column++) {
        matrix->starts[column + 1] += matrix->starts[column];
    }
    for (int i = 0; i < count; i++) {
        place_entry(matrix, entries[i].row, entries[i].column, entries[i].value);
        if (entries[i].row != entries[i].column) {
            place_entry(matrix, entries[i].column, entries[i].row, entries[i].value);
        }
    }
    return true;
}

static bool choose_order(sn_context *cx, const columns *matrix, sn_factorization *factor)
{
    double info[AMD_INFO];
    const int status =
        amd_order(factor->size, matrix->starts, matrix->rows, factor->order, NULL, info);
    return (status >= AMD_OK && info[AMD_LNZ] < INT_MAX) || sn_fail_memory(cx);
}

static bool eliminate(sn_context *cx, const columns *matrix, sn_factorization *factor)
{
    SN_SCRATCH(scratch, cx);
    const int size = factor->size;
    columns *lower = &factor->lower;
    int *parents = SN_NEW(&scratch, int, size);
    int *counts = SN_NEW(&scratch, int, size);
    int *flags = SN_NEW(&scratch, int, size);
    int *pivot_of = SN_NEW(&scratch, int, size);
    int *pattern = SN_NEW(&scratch, int, size);
    double *work = SN_NEW(&scratch, double, size);
    if (!parents || !counts || !flags || !pivot_of || !pattern || !work) {
        return false;
    }
    ldl_symbolic(size, matrix->starts, matrix->rows, lower->starts, parents, counts, flags,
                 factor->order, pivot_of);
    lower->rows = SN_NEW(cx, int, lower->starts[size]);
    lower->values = SN_NEW(cx, double, lower->starts[size]);
    if (!lower->rows || !lower->values) {
        return false;
    }
    const int reached =
        ldl_numeric(size, matrix->starts, matrix->rows, matrix->values, lower->starts, parents,
                    counts, lower->rows, lower->values, factor->diagonal, work, pattern, flags,
                    factor->order, pivot_of);
    for (int pivot = 0; pivot < size; pivot++) {
        if (reached < size || !(factor->diagonal[pivot] > 0)) {
            return sn_fail(cx, NULL, NULL,
                           "the equations have no single solution; remove degenerate triangles");
        }
    }
    for (int i = 0; i < lower->starts[size]; i++) {
        lower->rows[i] = factor->order[lower->rows[i]];
    }
    return true;
}

sn_factorization *sn_factorize(sn_context *cx, int size, const sn_sparse_entry *entries,
                               int entry_count)
{
    SN_SCRATCH(scratch, cx);
    sn_factorization *factor = SN_NEW(cx, sn_factorization, 1);
    if (!factor) {
        return NULL;
    }
    *factor = (sn_factorization){.size = size,
                                 .order = SN_NEW(cx, int, size),
                                 .lower.starts = SN_NEW(cx, int, size + 1),
                                 .diagonal = SN_NEW(cx, double, size)};
    columns matrix;
    const bool done = factor->order && factor->lower.starts && factor->diagonal &&
                      compress(&scratch, size, entries, entry_count, &matrix) &&
                      choose_order(cx, &matrix, factor) && eliminate(cx, &matrix, factor);
    return done ? factor : NULL;
}

static void subtract_scaled(double *restrict row, const double *restrict other, double scale,
                            int width)
{
    for (int i = 0; i < width; i++) {
        row[i] -= scale * other[i];
    }
}

/* L y = b going forwards, then L' x = y / D going back. */
void sn_sparse_solve(const sn_factorization *factor, double *values, int width)
{
    const columns *lower = &factor->lower;
    const size_t stride = (size_t)width;
    for (int pivot = 0; pivot < factor->size; pivot++) {
        const double *row = values + (size_t)factor->order[pivot] * stride;
        for (int i = lower->starts[pivot]; i < lower->starts[pivot + 1]; i++) {
            subtract_scaled(values + (size_t)lower->rows[i] * stride, row, lower->values[i], width);
        }
    }
    for (int pivot = factor->size - 1; pivot >= 0; pivot--) {
        double *row = values + (size_t)factor->order[pivot] * stride;
        for (int i = 0; i < width; i++) {
            row[i] /= factor->diagonal[pivot];
        }
        for (int i = lower->starts[pivot]; i < lower->starts[pivot + 1]; i++) {
            subtract_scaled(row, values + (size_t)lower->rows[i] * stride, lower->values[i], width);
        }
    }
}
