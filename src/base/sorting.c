#include "base/sorting.h"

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

static void swap(double *a, double *b)
{
    const double kept = *a;
    *a = *b;
    *b = kept;
}

/* Hoare's selection: leaves the value of this rank in its sorted place, with none greater before it
 * and none less after. If the pivots keep being poor, what is left is sorted instead. */
static void put_in_place(double *values, int count, int rank)
{
    enum {
        MOST_ROUNDS = 64
    };
    int low = 0;
    int high = count - 1;
    for (int round = 0; round < MOST_ROUNDS && low < high; round++) {
        const double pivot = values[rank];
        int left = low;
        int right = high;
        while (left <= right) {
            while (values[left] < pivot) {
                left++;
            }
            while (values[right] > pivot) {
                right--;
            }
            if (left <= right) {
                swap(&values[left++], &values[right--]);
            }
        }
        low = right < rank ? left : low;
        high = left > rank ? right : high;
    }
    if (low < high) {
        sn_sort_numbers(values + low, high - low + 1);
    }
}

double sn_quantile_of(double *values, int count, double share)
{
    if (!values || count == 0) {
        return 0;
    }
    const double at = share * (count - 1);
    const int rank = (int)at;
    put_in_place(values, count, rank);
    if (at == rank) {
        return values[rank];
    }
    double next = values[rank + 1];
    for (int i = rank + 2; i < count; i++) {
        next = values[i] < next ? values[i] : next;
    }
    const double beyond = at - rank;
    return (1 - beyond) * values[rank] + beyond * next;
}
