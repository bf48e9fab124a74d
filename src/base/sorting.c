#include "base/sorting.h"

#include <math.h>
#include <stdlib.h>

static int by_value(const void *left, const void *right)
{
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

void sn_sort_numbers(double *values, int count)
{
    if (count > 1) {
        qsort(values, (size_t)count, sizeof *values, by_value);
    }
}

double sn_quantile_of(double *values, int count, double share)
{
    if (!values || count == 0) {
        return 0;
    }
    sn_sort_numbers(values, count);
    const double at = share * (count - 1);
    const double beyond = at - floor(at);
    return (1 - beyond) * values[(int)at] + beyond * values[(int)ceil(at)];
}
