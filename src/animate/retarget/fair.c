#include "animate/retarget/fair.h"

#include "base/error.h"
#include "base/memory.h"
#include "geometry/band.h"
#include "sinew/vector.h"

enum {
    ENVELOPE_PASSES = 24
};

/* Minimises  sum w (x - v)^2 + s sum (x[i-1] - 2 x[i] + x[i+1])^2,  whose gain at f cycles a frame
 * is 1 / (1 + s (2 sin(pi f))^4). */
bool sn_fair(sn_context *cx, double *values, const double *weights, int count, double cutoff)
{
    static const double BEND[] = {1, -2, 1};
    SN_SCRATCH(scratch, cx);
    const double stiffness = pow(2 * SN_PI * cutoff, -4);
    const sn_band_matrix band = {count, 2, SN_NEW(&scratch, double, (size_t)count * 3)};
    if (!band.values) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        const double weight = weights ? weights[i] : 1;
        sn_band_matrix_row(&band, i)[i] += weight;
        values[i] *= weight;
        for (int row = 0; row < 3 && i + 2 < count; row++) {
            for (int column = 0; column <= row; column++) {
                sn_band_matrix_row(&band, i + row)[i + column] +=
                    stiffness * BEND[row] * BEND[column];
            }
        }
    }
    return sn_band_matrix_solve(&band, values) ||
           sn_fail(cx, NULL, NULL, "the clip cannot be smoothed that much; raise --smooth");
}

/* Each pass pulls harder at the values that still stand over the curve. */
bool sn_fair_over(sn_context *cx, double *values, int count, double cutoff)
{
    SN_SCRATCH(scratch, cx);
    double *curve = SN_NEW(&scratch, double, count);
    double *weights = SN_NEW(&scratch, double, count);
    double highest = 0;
    for (int i = 0; i < count; i++) {
        values[i] = sn_max(values[i], 0);
        highest = sn_max(highest, values[i]);
    }
    for (int pass = 0; curve && weights && highest > 0 && pass < ENVELOPE_PASSES; pass++) {
        for (int i = 0; i < count; i++) {
            weights[i] = pass == 0 ? 1 : weights[i] * (curve[i] < values[i] ? 1.6 : 1);
            curve[i] = values[i];
        }
        sn_fair(cx, curve, weights, count, cutoff);
    }
    for (int i = 0; curve && i < count; i++) {
        values[i] = sn_max(values[i], curve[i]);
    }
    return !sn_failed(cx);
}
