/* Quantiles of a stream in bounded memory, to within 0.4 % of the value. */
#ifndef SN_MEASURE_QUANTILES_H
#define SN_MEASURE_QUANTILES_H

#include <stdint.h>
#include <string.h>

#include "sinew/context.h"

enum {
    SN_QUANTILE_OCTAVES = 80 /* half of them below 1; values past the ends share the end bins */
};

/* Start it zeroed. */
typedef struct sn_quantiles {
    struct sn_quantile_octave *octaves[SN_QUANTILE_OCTAVES];
    double weight;
} sn_quantiles;

/* The bin of a value >= 0 on a near-logarithmic scale with 2^bits bins to the octave. */
static inline int sn_log_bin(double value, int bits)
{
    uint64_t pattern;
    memcpy(&pattern, &value, sizeof pattern);
    const uint64_t magnitude = pattern & (UINT64_MAX >> 1);
    return (int)(magnitude >> (52 - bits)) - (1023 << bits);
}

bool sn_quantiles_add(sn_context *cx, sn_quantiles *histogram, double value, double weight);

/* The first value at which the running weight reaches `share` of the whole; NaN when empty. */
double sn_quantiles_at_share(const sn_quantiles *histogram, double share);

/* For values of weight 1: the one at a rank from 0, interpolated between its neighbours. */
double sn_quantiles_at_rank(const sn_quantiles *histogram, double rank);

#endif
