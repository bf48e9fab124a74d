#include "measure/quantiles.h"

#include "base/memory.h"
#include "sinew/vector.h"

enum {
    BIN_BITS = 8,
    BINS_PER_OCTAVE = 1 << BIN_BITS,
    BIN_COUNT = SN_QUANTILE_OCTAVES * BINS_PER_OCTAVE,
    BINS_PER_PAGE = 16,
    PAGES_PER_OCTAVE = BINS_PER_OCTAVE / BINS_PER_PAGE,
};

/* A bin answers with the mean of its values, which is exact when they are all alike. */
typedef struct histogram_bin {
    double weight, sum;
} histogram_bin;

/* Most bins stay empty, and a rig has thousands of histograms, so pages are made as needed. */
typedef struct sn_quantile_octave {
    histogram_bin *pages[PAGES_PER_OCTAVE];
} octave;

static histogram_bin *make_bin(sn_context *cx, sn_quantiles *histogram, int index)
{
    octave **range = &histogram->octaves[index / BINS_PER_OCTAVE];
    if (!*range) {
        *range = SN_NEW(cx, octave, 1);
    }
    if (!*range) {
        return NULL;
    }
    histogram_bin **page = &(*range)->pages[index % BINS_PER_OCTAVE / BINS_PER_PAGE];
    if (!*page) {
        *page = SN_NEW(cx, histogram_bin, BINS_PER_PAGE);
    }
    return *page ? *page + index % BINS_PER_PAGE : NULL;
}

bool sn_quantiles_add(sn_context *cx, sn_quantiles *histogram, double value, double weight)
{
    const int wanted = sn_log_bin(value, BIN_BITS) + BIN_COUNT / 2;
    histogram_bin *bin = make_bin(cx, histogram, (int)sn_clamp(wanted, 0, BIN_COUNT - 1));
    if (!bin) {
        return false;
    }
    bin->weight += weight;
    bin->sum += weight * value;
    histogram->weight += weight;
    return true;
}

static double value_at_weight(const sn_quantiles *histogram, double wanted)
{
    double running = 0;
    double value = NAN;
    for (int page = 0; page < SN_QUANTILE_OCTAVES * PAGES_PER_OCTAVE; page++) {
        const octave *range = histogram->octaves[page / PAGES_PER_OCTAVE];
        const histogram_bin *bins = range ? range->pages[page % PAGES_PER_OCTAVE] : NULL;
        for (int i = 0; bins && i < BINS_PER_PAGE; i++) {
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
