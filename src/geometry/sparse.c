#include "geometry/sparse.h"

#include <amd.h>
#include <ldl.h>
#include <limits.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "geometry/panels.h"

enum {
    LONG_COLUMN = 16 /* entries in the average column of L, from which panels are faster */
};

/* What elimination needs, apart from the factor itself. */
typedef struct workspace {
    sn_columns matrix;
    int entry_count;
    int *slots; /* per entry, two places in the matrix: its own and its mirror's */
    int *parents, *counts, *flags, *pivot_of, *pattern;
    double *sums;
} workspace;

struct sn_factorization {
    int size;
    int *order;       /* the row of the matrix that each pivot stands for */
    sn_columns lower; /* by pivot, without the unit diagonal; its rows are the matrix's own */
    double *diagonal;
    workspace work; /* kept only by sn_factorize_pattern() */
};

static int place_entry(const sn_columns *matrix, int row, int column)
{
    const int slot = --matrix->starts[column];
    matrix->rows[slot] = row;
    return slot;
}

/* Entries at one place come to share a slot. `latest` has room for a number per row. */
static void merge_repeats(int size, const sn_columns *matrix, int *latest, int *merged)
{
    int used = 0;
    for (int row = 0; row < size; row++) {
        latest[row] = -1;
    }
    for (int column = 0; column < size; column++) {
        const int first = matrix->starts[column];
        matrix->starts[column] = used;
        for (int slot = first; slot < matrix->starts[column + 1]; slot++) {
            const int row = matrix->rows[slot];
            if (latest[row] < matrix->starts[column]) {
                latest[row] = used;
                matrix->rows[used++] = row;
            }
            merged[slot] = latest[row];
        }
    }
    matrix->starts[size] = used;
}

static bool compress(sn_context *cx, int size, const sn_sparse_entry *entries, workspace *work)
{
    SN_SCRATCH(scratch, cx);
    const size_t count = (size_t)work->entry_count;
    const sn_columns matrix = {SN_NEW(cx, int, size + 1), SN_NEW(cx, int, 2 * count),
                               SN_NEW(cx, double, 2 * count)};
    int *slots = SN_NEW(cx, int, 2 * count);
    int *latest = SN_NEW(&scratch, int, size);
    int *merged = SN_NEW(&scratch, int, 2 * count);
    if (!matrix.starts || !matrix.rows || !matrix.values || !slots || !latest || !merged) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        matrix.starts[entries[i].column]++;
        matrix.starts[entries[i].row] += entries[i].row != entries[i].column;
    }
    for (int column = 0; column < size; column++) {
        matrix.starts[column + 1] += matrix.starts[column];
    }
    for (size_t i = 0; i < count; i++) {
        const sn_sparse_entry entry = entries[i];
        slots[2 * i] = place_entry(&matrix, entry.row, entry.column);
        slots[2 * i + 1] = entry.row == entry.column
                               ? slots[2 * i]
                               : place_entry(&matrix, entry.column, entry.row);
    }
    merge_repeats(size, &matrix, latest, merged);
    for (size_t i = 0; i < 2 * count; i++) {
        slots[i] = merged[slots[i]];
    }
    work->matrix = matrix;
    work->slots = slots;
    return true;
}

static bool choose_order(sn_context *cx, const sn_columns *matrix, sn_factorization *factor)
{
    double info[AMD_INFO];
    const int status =
        amd_order(factor->size, matrix->starts, matrix->rows, factor->order, NULL, info);
    return (status >= AMD_OK && info[AMD_LNZ] < INT_MAX) || sn_fail_memory(cx);
}

/* The factor is made in `cx`, and its workspace in `work_cx`. */
static sn_factorization *analyse(sn_context *cx, sn_context *work_cx, int size,
                                 const sn_sparse_entry *entries, int entry_count)
{
    sn_factorization factor = {.size = size,
                               .order = SN_NEW(cx, int, size),
                               .lower.starts = SN_NEW(cx, int, size + 1),
                               .diagonal = SN_NEW(cx, double, size),
                               .work = {.entry_count = entry_count,
                                        .parents = SN_NEW(work_cx, int, size),
                                        .counts = SN_NEW(work_cx, int, size),
                                        .flags = SN_NEW(work_cx, int, size),
                                        .pivot_of = SN_NEW(work_cx, int, size),
                                        .pattern = SN_NEW(work_cx, int, size),
                                        .sums = SN_NEW(work_cx, double, size)}};
    workspace *work = &factor.work;
    if (sn_failed(cx) || !compress(work_cx, size, entries, work) ||
        !choose_order(cx, &work->matrix, &factor)) {
        return NULL;
    }
    sn_columns *lower = &factor.lower;
    ldl_symbolic(size, work->matrix.starts, work->matrix.rows, lower->starts, work->parents,
                 work->counts, work->flags, factor.order, work->pivot_of);
    lower->rows = SN_NEW(cx, int, lower->starts[size]);
    lower->values = SN_NEW(cx, double, lower->starts[size]);
    return lower->rows && lower->values ? SN_COPY(cx, sn_factorization, &factor, 1) : NULL;
}

sn_factorization *sn_factorize_pattern(sn_context *cx, int size, const sn_sparse_entry *entries,
                                       int entry_count)
{
    return analyse(cx, cx, size, entries, entry_count);
}

static void fill_matrix(const sn_factorization *factor, const sn_sparse_entry *entries)
{
    const workspace *work = &factor->work;
    const sn_columns *matrix = &work->matrix;
    memset(matrix->values, 0, (size_t)matrix->starts[factor->size] * sizeof *matrix->values);
    for (size_t i = 0; i < (size_t)work->entry_count; i++) {
        const int *slots = work->slots + 2 * i;
        matrix->values[slots[0]] += entries[i].value;
        matrix->values[slots[1]] = matrix->values[slots[0]];
    }
}

/* Renumbers the rows of L as the matrix's own. False if the matrix was not positive definite. */
static bool accept_factor(const sn_factorization *factor)
{
    const sn_columns *lower = &factor->lower;
    for (int pivot = 0; pivot < factor->size; pivot++) {
        if (!(factor->diagonal[pivot] > 0)) {
            return false;
        }
    }
    for (int i = 0; i < lower->starts[factor->size]; i++) {
        lower->rows[i] = factor->order[lower->rows[i]];
    }
    return true;
}

bool sn_refactorize(sn_factorization *factor, const sn_sparse_entry *entries)
{
    const workspace *work = &factor->work;
    const sn_columns *matrix = &work->matrix;
    const sn_columns *lower = &factor->lower;
    fill_matrix(factor, entries);
    const int reached =
        ldl_numeric(factor->size, matrix->starts, matrix->rows, matrix->values, lower->starts,
                    work->parents, work->counts, lower->rows, lower->values, factor->diagonal,
                    work->sums, work->pattern, work->flags, factor->order, work->pivot_of);
    return reached == factor->size && accept_factor(factor);
}

static bool factorize_by_panels(sn_context *cx, const sn_factorization *factor,
                                const sn_sparse_entry *entries)
{
    const sn_elimination problem = {.size = factor->size,
                                    .matrix = factor->work.matrix,
                                    .order = factor->order,
                                    .pivot_of = factor->work.pivot_of,
                                    .parents = factor->work.parents,
                                    .lower = factor->lower,
                                    .diagonal = factor->diagonal};
    fill_matrix(factor, entries);
    return sn_eliminate_by_panels(cx, &problem) && accept_factor(factor);
}

sn_factorization *sn_factorize(sn_context *cx, int size, const sn_sparse_entry *entries,
                               int entry_count)
{
    SN_SCRATCH(scratch, cx);
    sn_factorization *factor = analyse(cx, &scratch, size, entries, entry_count);
    if (!factor) {
        return NULL;
    }
    const bool is_large = factor->lower.starts[size] / LONG_COLUMN > size;
    if (!(is_large ? factorize_by_panels(cx, factor, entries) : sn_refactorize(factor, entries))) {
        sn_fail(cx, NULL, NULL,
                "the equations have no single solution; remove degenerate triangles");
        return NULL;
    }
    factor->work = (workspace){0};
    return factor;
}

/* Blocks of a fixed length are what the compiler turns into vector instructions. */
static void subtract_scaled(double *restrict row, const double *restrict other, double scale,
                            int width)
{
    enum {
        BLOCK = 4
    };
    int done = 0;
    for (; done + BLOCK <= width; done += BLOCK) {
        row[done] -= scale * other[done];
        row[done + 1] -= scale * other[done + 1];
        row[done + 2] -= scale * other[done + 2];
        row[done + 3] -= scale * other[done + 3];
    }
    for (; done < width; done++) {
        row[done] -= scale * other[done];
    }
}

static bool is_zero(const double *row, int width)
{
    for (int i = 0; i < width; i++) {
        if (row[i] != 0) {
            return false;
        }
    }
    return true;
}

/* L y = b going forwards, then L' x = y / D going back. Where b is sparse, most of y stays 0. */
void sn_sparse_solve(const sn_factorization *factor, double *values, int width)
{
    const sn_columns *lower = &factor->lower;
    const size_t stride = (size_t)width;
    for (int pivot = 0; pivot < factor->size; pivot++) {
        const double *row = values + (size_t)factor->order[pivot] * stride;
        if (is_zero(row, width)) {
            continue;
        }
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
