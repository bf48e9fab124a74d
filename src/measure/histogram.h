/* Quantiles of a stream in bounded memory, to within 0.4 % of the value. */
#ifndef SN_MEASURE_HISTOGRAM_H
#define SN_MEASURE_HISTOGRAM_H

#include <stdint.h>
#include <string.h>

#include "sinew/context.h"

enum {
    SN_HISTOGRAM_OCTAVES = 80 /* half of them below 1; values past the ends share the end bins */
};

/* Start it zeroed. An octave's bins are allocated when a value first falls in it. */
typedef struct sn_histogram {
    struct sn_histogram_bin *octaves[SN_HISTOGRAM_OCTAVES];
    double weight;
} sn_histogram;

/* The bin of a value >= 0 on a near-logarithmic scale with 2^bits bins to the octave. */
static inline int sn_log_bin(double value, int bits)
{
    uint64_t pattern;
    memcpy(&pattern, &value, sizeof pattern);
    const uint64_t magnitude = pattern & (UINT64_MAX >> 1);
    return (int)(magnitude >> (52 - bits)) - (1023 << bits);
}

bool sn_histogram_add(sn_context *cx, sn_histogram *histogram, double value, double weight);

/* The first value at which the running weight reaches `share` of the whole; NaN when empty. */
double sn_histogram_quantile(const sn_histogram *histogram, double share);

/* For values of weight 1: the one at a rank from 0, interpolated between its neighbours. */
double sn_histogram_rank(const sn_histogram *histogram, double rank);

#endif
