/* Shadows change slowly and ink changes fast. So the paper is the large, bright stretch of tiles
 * that are plain within, and its colour is carried on under the drawing from there. */
#include "build/figure/paper.h"

#include "base/sorting.h"

enum {
    TILES = 160, /* along the longer side */
    LEAST_TILE = 3,
    SMOOTHING_ROUNDS = 12
};

/* Contrasts are shares of the light, which counts as at least this. */
static const double DIMMEST = 0.25;
/* How far a shadow or a lamp may shift the shares of red and blue. */
static const double MOST_TINT = 0.045;

typedef struct survey {
    sn_context *cx;
    sn_paper *paper;
    int size;
    double *contrasts; /* per tile; infinite on the border */
    bool *is_paper;
} survey;

static sn_image softened(sn_context *cx, const sn_image *image)
{
    const sn_image soft = sn_image_blank(cx, image->width, image->height);
    for (int y = 0; soft.rgba && y < image->height; y++) {
        const int rows[] = {y - (y > 0), y, y + (y + 1 < image->height)};
        for (int x = 0; x < image->width; x++) {
            const int columns[] = {x - (x > 0), x, x + (x + 1 < image->width)};
            int sums[4] = {0};
            for (int i = 0; i < 9; i++) {
                const uint8_t *pixel = sn_image_pixel(image, columns[i % 3], rows[i / 3]);
                for (int channel = 0; channel < 4; channel++) {
                    sums[channel] += pixel[channel];
                }
            }
            for (int channel = 0; channel < 4; channel++) {
                sn_image_pixel(&soft, x, y)[channel] = (uint8_t)((sums[channel] + 4) / 9);
            }
        }
    }
    return soft;
}

static void measure_tile(const survey *self, int tile)
{
    const sn_image *soft = &self->paper->soft;
    const int side = (int)self->paper->tiles.step;
    const sn_vec2 centre = sn_cell_centre(&self->paper->tiles, tile);
    const int left = (int)floor(centre.x - side / 2.0);
    const int top = (int)floor(centre.y - side / 2.0);
    double sums[3] = {0};
    double lows[3] = {1, 1, 1};
    double highs[3] = {0};
    int count = 0;
    for (int y = top; y >= 0 && y < top + side && y < soft->height; y++) {
        for (int x = left; x >= 0 && x < left + side && x < soft->width; x++, count++) {
            for (int channel = 0; channel < 3; channel++) {
                const double value = sn_image_pixel(soft, x, y)[channel] / 255.0;
                sums[channel] += value;
                lows[channel] = sn_min(lows[channel], value);
                highs[channel] = sn_max(highs[channel], value);
            }
        }
    }
    self->contrasts[tile] = INFINITY;
    if (count > 0) {
        const sn_color mean = {sums[0] / count, sums[1] / count, sums[2] / count, 1};
        const double range = sn_color_gap((sn_color){lows[0], lows[1], lows[2], 1},
                                          (sn_color){highs[0], highs[1], highs[2], 1});
        self->paper->colors[tile] = mean;
        self->contrasts[tile] = range / sn_max(sn_color_brightness(mean), DIMMEST);
    }
}

static double tint_gap(sn_color a, sn_color b)
{
    const double sum_a = 3 * sn_max(sn_color_brightness(a), DIMMEST);
    const double sum_b = 3 * sn_max(sn_color_brightness(b), DIMMEST);
    return sn_max(fabs((a.red - a.green) / sum_a - (b.red - b.green) / sum_b),
                  fabs((a.blue - a.green) / sum_a - (b.blue - b.green) / sum_b));
}

static bool reaches_edge(const sn_paper *paper, sn_blob blob)
{
    const double step = paper->tiles.step;
    return blob.box.min.x < step || blob.box.min.y < step ||
           blob.box.max.x > paper->soft.width - step || blob.box.max.y > paper->soft.height - step;
}

/* A desk round the sheet is darker, and a flat body does not reach the edge. */
static int likeliest_stretch(const sn_paper *paper, const sn_blobs *plain, const sn_color *means)
{
    int best = -1;
    double best_score = -1;
    for (int i = 0; i < plain->list.count; i++) {
        const sn_blob blob = plain->list.items[i];
        const sn_vec2 span = sn_box_size(blob.box);
        const double light = 0.3 + sn_color_brightness(means[i]);
        const double score =
            (blob.area + span.x * span.y / (paper->tiles.step * paper->tiles.step)) * light *
            light * (reaches_edge(paper, blob) ? 2 : 1);
        if (score > best_score) {
            best = i;
            best_score = score;
        }
    }
    return best;
}

/* A figure that touches the edges parts the paper into several stretches. */
static bool keep_paper(const survey *self)
{
    const sn_paper *paper = self->paper;
    const sn_blobs plain = sn_blobs_of(self->cx, &paper->tiles, self->is_paper, true);
    sn_color *means = SN_NEW(self->cx, sn_color, plain.list.count);
    int *counts = SN_NEW(self->cx, int, plain.list.count);
    if (sn_failed(self->cx) || plain.list.count == 0) {
        return false;
    }
    for (int tile = 0; tile < self->size; tile++) {
        const int blob = plain.labels[tile];
        if (blob >= 0) {
            means[blob] = sn_color_between(means[blob], paper->colors[tile], 1.0 / ++counts[blob]);
        }
    }
    const int best = likeliest_stretch(paper, &plain, means);
    const double light = sn_max(sn_color_brightness(means[best]), DIMMEST);
    bool has_paper = false;
    for (int tile = 0; tile < self->size; tile++) {
        const int blob = plain.labels[tile];
        const bool is_alike = blob >= 0 && reaches_edge(paper, plain.list.items[blob]) &&
                              sn_color_gap(means[blob], means[best]) < 0.45 * light;
        self->is_paper[tile] =
            (blob == best || is_alike) && tint_gap(paper->colors[tile], means[best]) < MOST_TINT;
        has_paper |= self->is_paper[tile];
    }
    return has_paper;
}

static bool carry_under_drawing(const survey *self)
{
    const sn_patch_grid *tiles = &self->paper->tiles;
    sn_color *colors = self->paper->colors;
    int *nearest = SN_NEW(self->cx, int, self->size);
    for (int tile = 0; nearest && tile < self->size; tile++) {
        nearest[tile] = self->is_paper[tile] ? tile : -1;
    }
    if (!nearest || !sn_spread_labels(self->cx, tiles, nearest)) {
        return false;
    }
    for (int tile = 0; tile < self->size; tile++) {
        colors[tile] = colors[nearest[sn_cell_at(tiles, sn_cell_centre(tiles, tile))]];
    }
    const int width = tiles->columns;
    for (int round = 0; round < SMOOTHING_ROUNDS; round++) {
        for (int tile = width; tile < self->size - width; tile++) {
            if (!self->is_paper[tile] && isfinite(self->contrasts[tile])) {
                colors[tile] = sn_color_between(
                    sn_color_between(colors[tile - 1], colors[tile + 1], 0.5),
                    sn_color_between(colors[tile - width], colors[tile + width], 0.5), 0.5);
            }
        }
    }
    return true;
}

bool sn_paper_measure(sn_context *cx, const sn_image *picture, sn_paper *paper)
{
    SN_SCRATCH(scratch, cx);
    const double side = sn_max(LEAST_TILE, round(sn_max(picture->width, picture->height) / TILES));
    paper->tiles = (sn_patch_grid){{-side, -side},
                                   side,
                                   (int)ceil(picture->width / side) + 2,
                                   (int)ceil(picture->height / side) + 2};
    const int size = sn_patch_grid_size(&paper->tiles);
    paper->colors = SN_NEW(cx, sn_color, size);
    paper->soft = softened(cx, picture);
    const survey self = {&scratch, paper, size, SN_NEW(&scratch, double, size),
                         SN_NEW(&scratch, bool, size)};
    double *sorted = SN_NEW(&scratch, double, size);
    if (sn_failed(cx)) {
        return false;
    }
    for (int tile = 0; tile < size; tile++) {
        measure_tile(&self, tile);
        sorted[tile] = sn_min(self.contrasts[tile], 1);
    }
    const double grain = sn_min(sn_quantile_of(sorted, size, 0.25), 0.05);
    paper->threshold = 0.045 + 2.5 * grain;
    for (int tile = 0; tile < size; tile++) {
        self.is_paper[tile] = self.contrasts[tile] < 0.03 + 2.5 * grain;
    }
    return keep_paper(&self) && carry_under_drawing(&self);
}

double sn_paper_contrast(const sn_paper *paper, sn_vec2 place, sn_color color)
{
    const sn_patch_grid *tiles = &paper->tiles;
    const sn_vec2 steps = sn_scale(sn_sub(place, tiles->corner), 1 / tiles->step);
    const double x = sn_clamp(steps.x - 0.5, 0, tiles->columns - 1.001);
    const double y = sn_clamp(steps.y - 0.5, 0, tiles->rows - 1.001);
    const sn_color *above = &paper->colors[(int)y * tiles->columns + (int)x];
    const sn_color *below = above + tiles->columns;
    const sn_color plain =
        sn_color_between(sn_color_between(above[0], above[1], x - floor(x)),
                         sn_color_between(below[0], below[1], x - floor(x)), y - floor(y));
    return sn_color_gap(color, plain) / sn_max(sn_color_brightness(plain), DIMMEST);
}
