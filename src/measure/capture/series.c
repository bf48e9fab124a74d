#include "measure/capture/series.h"

#include <stdlib.h>
#include <string.h>

#include "base/integers.h"
#include "base/memory.h"
#include "base/sorting.h"
#include "sinew/vector.h"

enum {
    BOX_PASSES = 3
};

double sn_series_quantile(double *values, int count, double share)
{
    return count == 0 ? NAN : sn_quantile_of(values, count, share);
}

double sn_series_mode(double *values, int count)
{
    if (count == 0) {
        return NAN;
    }
    sn_sort_numbers(values, count);
    const int span = count / 3;
    int best = 0;
    for (int i = 1; i + span < count; i++) {
        if (values[i + span] - values[i] < values[best + span] - values[best]) {
            best = i;
        }
    }
    return values[best + span / 2];
}

static void box_average(const double *from, double *to, int count, int radius)
{
    double sum = 0;
    for (int i = -radius; i <= radius; i++) {
        sum += from[sn_clamp_index(i, count)];
    }
    for (int i = 0; i < count; i++) {
        to[i] = sum / (2 * radius + 1);
        sum += from[sn_clamp_index(i + radius + 1, count)];
        sum -= from[sn_clamp_index(i - radius, count)];
    }
}

bool sn_series_blur(sn_context *cx, double *values, int count, int radius)
{
    SN_SCRATCH(scratch, cx);
    double *before = SN_NEW(&scratch, double, count);
    for (int pass = 0; before && count > 0 && pass < BOX_PASSES; pass++) {
        memcpy(before, values, (size_t)count * sizeof *values);
        box_average(before, values, count, (radius + pass) / BOX_PASSES);
    }
    return before != NULL;
}

bool sn_series_smooth(sn_context *cx, double *values, int count, int radius)
{
    SN_SCRATCH(scratch, cx);
    const double first = values[0];
    const double slope = (values[count - 1] - first) / (count - 1);
    radius = (int)sn_min(radius, count - 1);
    double *padded = SN_NEW(&scratch, double, count + 2 * radius);
    for (int i = -radius; padded && i < count + radius; i++) {
        const int mirrored = i < 0 ? -i : i >= count ? 2 * (count - 1) - i : i;
        padded[radius + i] =
            (mirrored == i ? 1 : -1) * (values[mirrored] - first - slope * mirrored);
    }
    if (!padded || !sn_series_blur(cx, padded, count + 2 * radius, radius)) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        values[i] = first + slope * i + padded[radius + i];
    }
    return true;
}

bool sn_series_cover(sn_context *cx, double *values, int count, int radius)
{
    SN_SCRATCH(scratch, cx);
    const double *before = SN_COPY(&scratch, double, values, count);
    if (!before) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        const int last = sn_clamp_index(i + radius, count);
        for (int near = sn_clamp_index(i - radius, count); near <= last; near++) {
            values[i] = sn_max(values[i], before[near]);
        }
    }
    return sn_series_blur(cx, values, count, radius);
}

int sn_frames_in(double seconds, double rate)
{
    return (int)sn_max(seconds * rate + 0.5, 1);
}
