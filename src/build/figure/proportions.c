#include "build/figure/proportions.h"

#include "base/sorting.h"

/* Shares of the height, from the top. */
static const double BODY_FROM = 0.4;
static const double NECK_FROM = 0.12;
static const double NECK_TO = 0.62;
static const double FEET_FROM = 0.92;

/* A neck is narrower than head and body by this share of the widest row. */
static const double LEAST_BOTTLENECK = 0.06;
/* Of the way from the neck to the feet. */
static const double HIP_LEVEL = 0.72;
/* Of the torso's half-width. */
static const double APPENDAGE_REACH = 1.3;

enum {
    SMOOTHING = 2 /* rows on either side */
};

typedef struct run {
    int from, to; /* without the last; equal in an empty row */
} run;

typedef struct surveyor {
    sn_context *cx;
    const sn_image *picture;
    sn_proportions *result;
    int top, height;
    run *runs; /* per row of the box: the ink at the axis, or nearest to it */
} surveyor;

static bool is_ink(const surveyor *self, int x, int y)
{
    return x < self->picture->width && sn_image_pixel(self->picture, x, y)[3] > SN_INK_ALPHA;
}

static double find_axis(const surveyor *self)
{
    double sum = 0;
    double count = 0;
    for (int y = self->top + (int)(BODY_FROM * self->height); y < self->top + self->height; y++) {
        for (int x = 0; x < self->picture->width; x++) {
            sum += is_ink(self, x, y) ? x : 0;
            count += is_ink(self, x, y);
        }
    }
    return sum / count;
}

static run run_at_axis(const surveyor *self, int y)
{
    const double axis = self->result->axis;
    run best = {0, 0};
    double least = INFINITY;
    for (int x = 0; x < self->picture->width; x++) {
        const int from = x;
        while (is_ink(self, x, y)) {
            x++;
        }
        const double distance = sn_max(0, sn_max(from - axis, axis - x));
        if (x > from && distance < least) {
            best = (run){from, x};
            least = distance;
        }
    }
    return best;
}

/* From the first ink to the last, over some rows. */
static run extent(const surveyor *self, int first_row, int end_row)
{
    run all = {self->picture->width, 0};
    for (int y = first_row; y < end_row; y++) {
        for (int x = 0; x < self->picture->width; x++) {
            if (is_ink(self, x, y)) {
                all = (run){x < all.from ? x : all.from, x >= all.to ? x + 1 : all.to};
            }
        }
    }
    return all;
}

static void measure_rows(const surveyor *self)
{
    for (int row = 0; row < self->height; row++) {
        self->runs[row] = run_at_axis(self, self->top + row);
    }
    for (int row = 0; row < self->height; row++) {
        int sum = 0;
        for (int near = row - SMOOTHING; near <= row + SMOOTHING; near++) {
            const run each = self->runs[(int)sn_clamp(near, 0, self->height - 1)];
            sum += each.to - each.from;
        }
        self->result->half_widths[row] = sum / (2.0 * (2 * SMOOTHING + 1));
    }
}

static double widest(const surveyor *self, int first_row, int end_row)
{
    double most = 0;
    for (int row = first_row; row < end_row; row++) {
        most = sn_max(most, self->result->half_widths[row]);
    }
    return most;
}

static int find_neck(const surveyor *self)
{
    const double *widths = self->result->half_widths;
    double best = LEAST_BOTTLENECK * widest(self, 0, self->height);
    int neck = -1;
    for (int row = (int)(NECK_FROM * self->height) + 1; row < (int)(NECK_TO * self->height) - 1;
         row++) {
        if (widths[row] > widths[row - 1] || widths[row] > widths[row + 1]) {
            continue;
        }
        const double prominence =
            sn_min(widest(self, 0, row), widest(self, row + 1, self->height)) - widths[row];
        if (prominence > best) {
            best = prominence;
            neck = self->top + row;
        }
    }
    return neck;
}

static void find_appendages(const surveyor *self, bool is_left)
{
    sn_proportions *result = self->result;
    bool is_open = false;
    for (int y = result->neck_row; y < self->top + self->height; y++) {
        const run ink = extent(self, y, y + 1);
        const double reach = is_left ? result->axis - ink.from : ink.to - 1 - result->axis;
        const bool reaches =
            ink.to > ink.from && reach > APPENDAGE_REACH * result->torso_half_width;
        if (reaches && !is_open &&
            !SN_PUSH(self->cx, &result->appendages, (sn_appendage){y, y + 1, is_left, reach})) {
            return;
        }
        if (reaches) {
            sn_appendage *last = &result->appendages.items[result->appendages.count - 1];
            last->end_row = y + 1;
            last->reach = sn_max(last->reach, reach);
        }
        is_open = reaches;
    }
}

static void measure_from_neck(const surveyor *self)
{
    sn_proportions *result = self->result;
    const int neck = result->neck_row - self->top;
    const int gap = result->foot_row - result->neck_row;
    const int first = (int)(0.1 * gap);
    const int count = (int)(0.6 * gap) - first;
    double *torso = SN_COPY(self->cx, double, result->half_widths + neck + first, count);
    result->hip_row = result->neck_row + (int)rint(HIP_LEVEL * gap);
    result->torso_half_width = sn_max(sn_quantile_of(torso, count, 0.5), 1);
    result->head_half_width = widest(self, 0, neck);
    int rows = 0;
    for (int row = 0; row < neck; row++) {
        const run each = self->runs[row];
        if (each.to > each.from) {
            result->head_centre += ((each.from + each.to - 1) / 2.0 - result->head_centre) / ++rows;
        }
    }
    find_appendages(self, true);
    find_appendages(self, false);
}

sn_vec2 sn_neck_rows(sn_box ink)
{
    return (sn_vec2){ink.min.y + 2, ink.min.y + floor(0.75 * sn_box_size(ink).y)};
}

bool sn_proportions_measure(sn_context *cx, const sn_image *picture, int neck_row,
                            sn_proportions *proportions)
{
    const sn_box box = sn_image_ink_box(picture, SN_INK_ALPHA);
    const int height = (int)sn_box_size(box).y;
    *proportions = (sn_proportions){.box = box, .half_widths = SN_NEW(cx, double, height)};
    const surveyor self = {
        cx, picture, proportions, (int)box.min.y, height, SN_NEW(cx, run, height)};
    if (sn_failed(cx)) {
        return false;
    }
    proportions->axis = find_axis(&self);
    measure_rows(&self);
    proportions->foot_row = self.top + (int)rint(FEET_FROM * height);
    const run feet = extent(&self, proportions->foot_row, self.top + height);
    proportions->feet_from = feet.from;
    proportions->feet_to = feet.to;
    proportions->is_neck_given = neck_row >= 0;
    proportions->neck_row = neck_row >= 0 ? neck_row : find_neck(&self);
    if (proportions->neck_row >= 0) {
        measure_from_neck(&self);
    }
    return !sn_failed(cx);
}

static void describe_length(sn_figure *figures, const char *name, double pixels)
{
    sn_figure_number(figures, name, round(1000 * pixels) / 1000);
}

static void describe_pair(sn_figure *list, sn_vec2 pair, double scale)
{
    describe_length(list, NULL, pair.x * scale);
    describe_length(list, NULL, pair.y * scale);
}

static void describe_from_neck(const sn_proportions *self, double scale, sn_figure *figures)
{
    describe_length(figures, "neckRow", self->neck_row * scale);
    sn_figure_text(figures, "neckSource", self->is_neck_given ? "manual" : "bottleneck");
    describe_length(figures, "neckHalfWidth",
                    self->half_widths[self->neck_row - (int)self->box.min.y] * scale);
    describe_length(figures, "headCentreX", self->head_centre * scale);
    describe_length(figures, "headHalfWidth", self->head_half_width * scale);
    describe_length(figures, "torsoHalfWidth", self->torso_half_width * scale);
    describe_length(figures, "hipRow", self->hip_row * scale);
    sn_figure *list = sn_figure_list(figures, "appendages");
    for (int i = 0; i < self->appendages.count; i++) {
        const sn_appendage *each = &self->appendages.items[i];
        sn_figure *entry = sn_figure_group(list, NULL);
        describe_pair(sn_figure_list(entry, "rows"), (sn_vec2){each->first_row, each->end_row},
                      scale);
        sn_figure_text(entry, "side", each->is_left ? "left" : "right");
        describe_length(entry, "reachPx", each->reach * scale);
    }
}

void sn_proportions_describe(const sn_proportions *proportions, double scale, sn_figure *figures)
{
    describe_pair(sn_figure_list(figures, "box"), proportions->box.min, scale);
    describe_pair(sn_figure_list(figures, "box"), proportions->box.max, scale);
    describe_length(figures, "axisX", proportions->axis * scale);
    describe_length(figures, "footRow", proportions->foot_row * scale);
    describe_pair(sn_figure_list(figures, "feetSpan"),
                  (sn_vec2){proportions->feet_from, proportions->feet_to}, scale);
    if (proportions->neck_row >= 0) {
        describe_from_neck(proportions, scale, figures);
    }
    sn_figure *profile = sn_figure_list(figures, "halfWidthProfile");
    for (int row = 0; row < (int)sn_box_size(proportions->box).y; row++) {
        describe_length(profile, NULL, proportions->half_widths[row] * scale);
    }
}
