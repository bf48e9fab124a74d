#include "animate/take/filter.h"

#include "base/integers.h"
#include "base/memory.h"
#include "measure/capture/series.h"

static const double MEDIAN_SECONDS = 0.04;

enum {
    WIDEST = 3,
    WINDOW = 2 * WIDEST + 1
};

void sn_median_filter(double *values, int count, double rate)
{
    const int radius = (int)sn_min(sn_frames_in(MEDIAN_SECONDS, rate), WIDEST);
    double replaced[WINDOW] = {0};
    for (int i = 0; i < count; i++) {
        const int first = sn_clamp_index(i - radius, count);
        const int last = sn_clamp_index(i + radius, count);
        double window[WINDOW];
        for (int j = first; j <= last; j++) {
            window[j - first] = j < i ? replaced[j % WINDOW] : values[j];
        }
        replaced[i % WINDOW] = values[i];
        values[i] = sn_series_quantile(window, last - first + 1, 0.5);
    }
}

bool sn_smooth_path(sn_context *cx, sn_vec3 *path, int count, double rate, double seconds)
{
    SN_SCRATCH(scratch, cx);
    double *x = SN_NEW(&scratch, double, count);
    double *y = SN_NEW(&scratch, double, count);
    double *z = SN_NEW(&scratch, double, count);
    if (!x || !y || !z) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        x[i] = path[i].x;
        y[i] = path[i].y;
        z[i] = path[i].z;
    }
    double *const axes[] = {x, y, z};
    for (int axis = 0; axis < 3; axis++) {
        sn_median_filter(axes[axis], count, rate);
        sn_series_smooth(cx, axes[axis], count, sn_frames_in(seconds, rate));
    }
    for (int i = 0; i < count; i++) {
        path[i] = (sn_vec3){x[i], y[i], z[i]};
    }
    return !sn_failed(cx);
}
