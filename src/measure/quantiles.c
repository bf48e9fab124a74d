#include "measure/quantiles.h"

#include "base/memory.h"
#include "sinew/vector.h"

enum {
    BIN_BITS = 8,
    BINS_PER_OCTAVE = 1 << BIN_BITS,
    BIN_COUNT = SN_QUANTILE_OCTAVES * BINS_PER_OCTAVE,
};

/* A bin answers with the mean of its values, which is exact when they are all alike. */
typedef struct sn_quantile_bin {
    double weight, sum;
} histogram_bin;

bool sn_quantiles_add(sn_context *cx, sn_quantiles *histogram, double value, double weight)
{
    const int wanted = sn_log_bin(value, BIN_BITS) + BIN_COUNT / 2;
    const int index = (int)sn_clamp(wanted, 0, BIN_COUNT - 1);
    histogram_bin **octave = &histogram->octaves[index / BINS_PER_OCTAVE];
    if (!*octave) {
        *octave = SN_NEW(cx, histogram_bin, BINS_PER_OCTAVE);
        if (!*octave) {
            return false;
        }
    }
    histogram_bin *bin = &(*octave)[index % BINS_PER_OCTAVE];
    bin->weight += weight;
    bin->sum += weight * value;
    histogram->weight += weight;
    return true;
}

static double value_at_weight(const sn_quantiles *histogram, double wanted)
{
    double running = 0;
    double value = NAN;
    for (int octave = 0; octave < SN_QUANTILE_OCTAVES; octave++) {
        const histogram_bin *bins = histogram->octaves[octave];
        for (int i = 0; bins && i < BINS_PER_OCTAVE; i++) {
            if (bins[i].weight > 0) {
                value = bins[i].sum / bins[i].weight;
                running += bins[i].weight;
                if (running >= wanted) {
                    return value;
                }
            }
        }
    }
    return value;
}

double sn_quantiles_at_share(const sn_quantiles *histogram, double share)
{
    return value_at_weight(histogram, share * histogram->weight);
}

double sn_quantiles_at_rank(const sn_quantiles *histogram, double rank)
{
    const double below = floor(rank);
    return sn_mix(value_at_weight(histogram, below + 1), value_at_weight(histogram, below + 2),
                  rank - below);
}
