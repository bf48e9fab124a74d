#include <stdlib.h>

#include "formats/layered/painting.h"

enum {
    STRIP_COUNT = 48, /* single rows, evenly spread */
    LEAST_TELLING_GAP = 6
};

/* Summed over the channels in which the two ways of mixing disagree. */
typedef struct misses {
    double as_values, as_light;
} misses;

static void set_light(const sn_painting *painting, bool is_linear)
{
    for (int i = 0; i < painting->layers.count; i++) {
        painting->layers.items[i].laying.is_linear = is_linear;
    }
}

/* Only opaque pixels count, since a PSD's merged picture lies on white. */
static bool compare_row(const sn_painting *painting, int y, misses *sums)
{
    SN_SCRATCH(scratch, painting->cx);
    const sn_area row = {0, y, painting->canvas.right, y + 1};
    sn_cel ways[2];
    for (int i = 0; i < SN_COUNT(ways); i++) {
        set_light(painting, i == 1);
        if (!sn_painting_flatten(&scratch, painting, 0, row, &ways[i])) {
            return false;
        }
    }
    for (int x = 0; x < row.right; x++) {
        const uint8_t *values = sn_cel_pixel(&ways[0], x, y);
        const uint8_t *light = sn_cel_pixel(&ways[1], x, y);
        const uint8_t *shown = sn_cel_pixel(&painting->merged, x, y);
        for (int i = 0; values[3] == 255 && i < 3; i++) {
            if (abs(values[i] - light[i]) >= LEAST_TELLING_GAP) {
                sums->as_values += abs(values[i] - shown[i]);
                sums->as_light += abs(light[i] - shown[i]);
            }
        }
    }
    return true;
}

bool sn_painting_settle_light(sn_painting *painting)
{
    const int height = painting->canvas.bottom;
    const int step = (height + STRIP_COUNT - 1) / STRIP_COUNT;
    misses sums = {0};
    for (int y = step / 2; painting->merged.rgba && y < height; y += step) {
        if (!compare_row(painting, y, &sums)) {
            return false;
        }
    }
    set_light(painting, 3 * sums.as_light < sums.as_values);
    return true;
}
