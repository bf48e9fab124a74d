#include "build/figure/mouth.h"

#include "base/sorting.h"

enum {
    STATIONS = SN_MOUTH_STATIONS,
    /* The chart, in cells. */
    BESIDE = 32,
    ABOVE = 48,
    BELOW = 104,
    ROWS = ABOVE + BELOW,
    STEEPEST = 9, /* rows that a line may rise or fall from one station to the next */
    MOST_BLOBS = 32
};

static const double FAINTEST_INK = 0.08;
/* What a step of one row costs the line, squared, where a station without ink costs 1. */
static const double STIFFNESS = 0.01;

double sn_paint_gap(sn_color a, sn_color b)
{
    return sn_max(sn_color_gap(a, b) * sn_min(a.alpha, b.alpha), fabs(a.alpha - b.alpha));
}

sn_color sn_mouth_commonest(const sn_mouth_chart *chart, sn_patch cells)
{
    const int stride = 1 + cells.count / 199;
    sn_color best = {0};
    double most = 0;
    for (int i = 0; i < cells.count; i += stride) {
        const sn_color tried = chart->colors[cells.items[i]];
        double votes = 0;
        for (int k = 0; k < cells.count; k += stride) {
            votes +=
                sn_max(0, 2 * FAINTEST_INK - sn_paint_gap(tried, chart->colors[cells.items[k]]));
        }
        best = votes > most ? tried : best;
        most = sn_max(most, votes);
    }
    return best;
}

static int cell_of(const sn_mouth_chart *chart, int station, int row)
{
    return sn_cell_at(&chart->grid, (sn_vec2){station * SN_MOUTH_STRIDE + 0.5, row - ABOVE + 0.5});
}

/* The skin is judged close to the mouth, since a wide one is not far from the face's edge. */
static bool sample(sn_context *cx, const sn_image *picture, sn_mouth_chart *chart)
{
    SN_SCRATCH(scratch, cx);
    const int size = sn_patch_grid_size(&chart->grid);
    chart->colors = SN_NEW(cx, sn_color, size);
    chart->gaps = SN_NEW(cx, double, size);
    sn_patch near = {0};
    for (int cell = 0; !sn_failed(cx) && cell < size; cell++) {
        const sn_vec2 place = sn_cell_centre(&chart->grid, cell);
        chart->colors[cell] = sn_image_color(picture, sn_apply(chart->to_picture, place));
        if (sn_segment_distance(place, (sn_vec2){0, 0}, (sn_vec2){SN_MOUTH_WIDTH, 0}) < ABOVE) {
            (void)SN_PUSH(&scratch, &near, cell);
        }
    }
    if (sn_failed(cx)) {
        return false;
    }
    chart->skin = sn_mouth_commonest(chart, near);
    for (int cell = 0; cell < size; cell++) {
        chart->gaps[cell] = sn_paint_gap(chart->colors[cell], chart->skin);
    }
    return true;
}

/* The smooth way from corner to corner that keeps most to the ink, as a row for each station. */
static void follow_ink(const sn_mouth_chart *chart, int rows[STATIONS])
{
    double totals[STATIONS][ROWS];
    uint8_t before[STATIONS][ROWS] = {{0}};
    for (int station = 0; station < STATIONS; station++) {
        for (int row = 0; row < ROWS; row++) {
            double least = station == 0 && row == ABOVE ? 0 : INFINITY;
            for (int from = row - STEEPEST; station > 0 && from <= row + STEEPEST; from++) {
                const double bend = STIFFNESS * (from - row) * (from - row);
                if (from >= 0 && from < ROWS && totals[station - 1][from] + bend < least) {
                    least = totals[station - 1][from] + bend;
                    before[station][row] = (uint8_t)from;
                }
            }
            totals[station][row] = least + 1 - sqrt(chart->gaps[cell_of(chart, station, row)]);
        }
    }
    rows[STATIONS - 1] = ABOVE;
    for (int station = STATIONS - 1; station > 0; station--) {
        rows[station - 1] = before[station][rows[station]];
    }
}

static sn_patch all_ink(sn_context *cx, const sn_mouth_chart *chart)
{
    const int size = sn_patch_grid_size(&chart->grid);
    bool *flags = SN_NEW(cx, bool, size);
    for (int cell = 0; flags && cell < size; cell++) {
        flags[cell] = chart->gaps[cell] > chart->least_gap;
    }
    return flags ? sn_patch_of_flags(cx, &chart->grid, flags) : (sn_patch){0};
}

/* The blobs of ink that the way runs through. */
static sn_patch blobs_on(sn_context *cx, const sn_mouth_chart *chart, const int rows[STATIONS])
{
    sn_patch blobs[MOST_BLOBS];
    sn_patch met = {0};
    const int count = sn_patch_islands(cx, &chart->grid, all_ink(cx, chart), blobs, MOST_BLOBS);
    for (int i = 0; i < count; i++) {
        int station = 0;
        while (station < STATIONS &&
               !sn_patch_has(blobs[i], cell_of(chart, station, rows[station]))) {
            station++;
        }
        met = station < STATIONS ? sn_patch_union(cx, met, blobs[i]) : met;
    }
    return met;
}

static bool runs_off_chart(const sn_mouth_chart *chart, sn_patch ink)
{
    const sn_box box = sn_patch_box(&chart->grid, ink);
    return box.min.x < 2 - BESIDE || box.max.x > SN_MOUTH_WIDTH + BESIDE - 2 ||
           box.min.y < 2 - ABOVE || box.max.y > BELOW - 2;
}

/* How many rows past its own the ink goes on, upward at -1 or downward at 1. */
static int ink_run(const sn_mouth_chart *chart, sn_patch ink, int station, int row, int way)
{
    int count = 0;
    for (row += way; row >= 0 && row < ROWS && sn_patch_has(ink, cell_of(chart, station, row));
         row += way) {
        count++;
    }
    return count;
}

/* A mouth that is joined to other lines, as to a nose, is its usual thickness about the way. */
static sn_patch band_along(sn_context *cx, const sn_mouth_chart *chart, sn_patch ink,
                           const int rows[STATIONS])
{
    double runs[2][STATIONS];
    for (int i = 0; i < STATIONS; i++) {
        runs[0][i] = ink_run(chart, ink, i, rows[i], -1);
        runs[1][i] = ink_run(chart, ink, i, rows[i], 1);
    }
    const double up = sn_quantile_of(runs[0], STATIONS, 0.7) + 2;
    const double down = sn_quantile_of(runs[1], STATIONS, 0.7) + 2;
    sn_patch band = {0};
    for (int i = 0; i < ink.count; i++) {
        const sn_vec2 place = sn_cell_centre(&chart->grid, ink.items[i]);
        const int station = (int)sn_clamp(round(place.x / SN_MOUTH_STRIDE), 0, STATIONS - 1);
        const sn_vec2 offset =
            sn_sub(place, (sn_vec2){station * SN_MOUTH_STRIDE, rows[station] - ABOVE});
        if (offset.y >= -up && offset.y <= down && fabs(offset.x) <= up + down) {
            (void)SN_PUSH(cx, &band, ink.items[i]);
        }
    }
    return band;
}

static void find_edges(sn_mouth_chart *chart, const int rows[STATIONS])
{
    for (int station = 0; station < STATIONS; station++) {
        int top = rows[station];
        int bottom = rows[station];
        for (int row = 0; row < ROWS; row++) {
            if (sn_patch_has(chart->ink, cell_of(chart, station, row))) {
                top = row < top ? row : top;
                bottom = row > bottom ? row : bottom;
            }
        }
        chart->tops[station] = top - ABOVE;
        chart->bottoms[station] = bottom + 1 - ABOVE;
    }
}

bool sn_mouth_trace(sn_context *cx, const sn_image *picture, const sn_vec2 corners[2],
                    sn_mouth_chart *chart)
{
    const int first = corners[1].x < corners[0].x;
    const sn_vec2 step = sn_scale(sn_sub(corners[1 - first], corners[first]), 1.0 / SN_MOUTH_WIDTH);
    *chart = (sn_mouth_chart){
        .to_picture = {step.x, -step.y, step.y, step.x, corners[first].x, corners[first].y},
        .grid = {{-BESIDE - 1, -ABOVE - 1}, 1, SN_MOUTH_WIDTH + 2 * BESIDE + 2, ROWS + 2}};
    if (!sample(cx, picture, chart)) {
        return false;
    }
    int rows[STATIONS];
    double gaps[STATIONS];
    follow_ink(chart, rows);
    for (int i = 0; i < STATIONS; i++) {
        gaps[i] = chart->gaps[cell_of(chart, i, rows[i])];
    }
    const double contrast = sn_quantile_of(gaps, STATIONS, 0.5);
    if (contrast <= FAINTEST_INK) {
        return true;
    }
    chart->least_gap = sn_max(FAINTEST_INK, 0.4 * contrast);
    const sn_patch met = blobs_on(cx, chart, rows);
    chart->ink = runs_off_chart(chart, met) ? band_along(cx, chart, met, rows)
                                            : sn_patch_without_holes(cx, &chart->grid, met);
    find_edges(chart, rows);
    return !sn_failed(cx);
}
