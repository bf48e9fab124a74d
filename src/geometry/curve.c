#include "sinew/curve.h"

#include <stddef.h>

#include "sinew/vector.h"

/* A step typed as 0.066666667 still fires on the frame at 2/30 s. */
static const double KEY_TOLERANCE = 1e-9;

/* Baked tracks and sampled tables have evenly spaced keys, so the key is where it would be then. */
static void narrow_by_guess(const sn_curve *curve, double time, int *low, int *high)
{
    const int least_keys = 16;
    const int last = curve->key_count - 1;
    if (last < least_keys) {
        return;
    }
    const double share = (time - curve->times[0]) / (curve->times[last] - curve->times[0]);
    const int guess = (int)sn_clamp(share * last, 0, last - 1);
    if (curve->times[guess] > time) {
        *high = guess;
        return;
    }
    *low = guess;
    *high = curve->times[guess + 1] > time ? guess + 1 : *high;
}

int sn_curve_locate(const sn_curve *curve, double time, double *progress)
{
    int low = 0;
    int high = curve->key_count;
    narrow_by_guess(curve, time + KEY_TOLERANCE, &low, &high);
    while (high - low > 1) {
        const int middle = (low + high) / 2;
        if (curve->times[middle] <= time + KEY_TOLERANCE) {
            low = middle;
        } else {
            high = middle;
        }
    }
    *progress = 0;
    if (low + 1 < curve->key_count && time > curve->times[low]) {
        const double u = (time - curve->times[low]) / (curve->times[low + 1] - curve->times[low]);
        *progress = sn_ease(&curve->easings[low], u);
    }
    return low;
}

void sn_curve_sample(const sn_curve *curve, double time, double *value)
{
    double progress = 0;
    const int key = sn_curve_locate(curve, time, &progress);
    const double *from = curve->values + (ptrdiff_t)key * curve->width;
    const double *to = progress == 0 ? from : from + curve->width;
    for (int i = 0; i < curve->width; i++) {
        value[i] = sn_mix(from[i], to[i], progress);
    }
}
