/* Putting numbers in order, and reading shares of them. */
#ifndef SN_BASE_SORTING_H
#define SN_BASE_SORTING_H

void sn_sort_numbers(double *values, int count);

/* The value that a share of them lie below, between neighbours if need be. Reorders them. 0 when
 * there are none, or `values` is NULL. */
double sn_quantile_of(double *values, int count, double share);

static inline double sn_median_of(double *values, int count)
{
    return sn_quantile_of(values, count, 0.5);
}

#endif
