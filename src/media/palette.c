/* Colours are counted in small cells, which are grouped by splitting the group with the largest
 * squared error, again and again. A few rounds of k-means then settle the groups. */
#include "media/palette.h"

#include <math.h>

#include "base/memory.h"

enum {
    CELL_BITS = 6, /* a channel */
    CELL_COUNT = 1 << (3 * CELL_BITS),
    LEAST_VISIBLE_ALPHA = 128,
    SETTLING_ROUNDS = 6,
};

/* How much the eye minds a squared error in red, green and blue. */
static const double CHANNEL_WEIGHTS[3] = {3, 4, 2};

typedef struct tally {
    double pixels;
    double sum[3];
} tally;

struct sn_color_counts {
    tally cells[CELL_COUNT];
};

typedef struct shade {
    double pixels;
    double rgb[3];
} shade;

/* A run of shades that one entry stands for. */
typedef struct group {
    shade *shades;
    int count;
    int widest_channel;
    double mean[3];
    double error;
} group;

sn_color_counts *sn_color_counts_create(sn_context *cx)
{
    return SN_NEW(cx, sn_color_counts, 1);
}

static int color_key(const uint8_t *rgb, int bits)
{
    const int dropped = 8 - bits;
    return (rgb[0] >> dropped) << (2 * bits) | (rgb[1] >> dropped) << bits | rgb[2] >> dropped;
}

void sn_color_counts_add(sn_color_counts *counts, const sn_image *image)
{
    const uint8_t *end = image->rgba + (size_t)image->width * (size_t)image->height * 4;
    for (const uint8_t *pixel = image->rgba; pixel < end; pixel += 4) {
        if (pixel[3] >= LEAST_VISIBLE_ALPHA) {
            tally *cell = &counts->cells[color_key(pixel, CELL_BITS)];
            cell->pixels++;
            for (int c = 0; c < 3; c++) {
                cell->sum[c] += pixel[c];
            }
        }
    }
}

static void add_shade(tally *total, const shade *added)
{
    total->pixels += added->pixels;
    for (int c = 0; c < 3; c++) {
        total->sum[c] += added->pixels * added->rgb[c];
    }
}

static group group_of(shade *shades, int count)
{
    tally total = {0};
    for (int i = 0; i < count; i++) {
        add_shade(&total, &shades[i]);
    }
    group made = {.shades = shades, .count = count};
    double widest = 0;
    for (int c = 0; c < 3 && count > 0; c++) {
        made.mean[c] = total.sum[c] / total.pixels;
        double error = 0;
        for (int i = 0; i < count; i++) {
            const double offset = shades[i].rgb[c] - made.mean[c];
            error += CHANNEL_WEIGHTS[c] * shades[i].pixels * offset * offset;
        }
        made.error += count > 1 ? error : 0;
        if (error > widest) {
            widest = error;
            made.widest_channel = c;
        }
    }
    return made;
}

/* Keeps the shades below the mean in `whole` and returns the others. */
static group split_group(group *whole)
{
    const int channel = whole->widest_channel;
    int below = 0;
    for (int i = 0; i < whole->count; i++) {
        const shade moved = whole->shades[i];
        if (moved.rgb[channel] < whole->mean[channel]) {
            whole->shades[i] = whole->shades[below];
            whole->shades[below++] = moved;
        }
    }
    const group above = group_of(whole->shades + below, whole->count - below);
    *whole = group_of(whole->shades, below);
    return above;
}

static void set_entry(sn_palette *palette, int entry, const double rgb[3])
{
    for (int c = 0; c < 3; c++) {
        palette->rgb[entry][c] = (uint8_t)lround(rgb[c]);
    }
}

static void seed_entries(sn_palette *palette, shade *shades, int shade_count, int max_colors)
{
    group groups[SN_PALETTE_SIZE - 1] = {group_of(shades, shade_count)};
    int count = 1;
    while (count < max_colors && count < SN_COUNT(groups)) {
        group *worst = &groups[0];
        for (int i = 1; i < count; i++) {
            worst = groups[i].error > worst->error ? &groups[i] : worst;
        }
        if (worst->error <= 0) {
            break;
        }
        groups[count++] = split_group(worst);
    }
    palette->count = count + 1;
    for (int i = 0; i < count; i++) {
        set_entry(palette, i + 1, groups[i].mean);
    }
}

static int nearest_entry(const sn_palette *palette, const double rgb[3])
{
    int nearest = 1;
    double least = INFINITY;
    for (int entry = 1; entry < palette->count; entry++) {
        double error = 0;
        for (int c = 0; c < 3; c++) {
            const double offset = rgb[c] - palette->rgb[entry][c];
            error += CHANNEL_WEIGHTS[c] * offset * offset;
        }
        if (error < least) {
            least = error;
            nearest = entry;
        }
    }
    return nearest;
}

/* Moves each entry to the mean of the shades nearest to it. An entry that one shade dominates
 * takes that shade, so that a flat fill keeps its colour whatever blends border on it. */
static void settle_entries(sn_palette *palette, const shade *shades, int shade_count)
{
    tally totals[SN_PALETTE_SIZE] = {{0}};
    shade commonest[SN_PALETTE_SIZE] = {{0}};
    for (int i = 0; i < shade_count; i++) {
        const int entry = nearest_entry(palette, shades[i].rgb);
        add_shade(&totals[entry], &shades[i]);
        if (shades[i].pixels > commonest[entry].pixels) {
            commonest[entry] = shades[i];
        }
    }
    for (int entry = 1; entry < palette->count; entry++) {
        const tally *total = &totals[entry];
        if (2 * commonest[entry].pixels > total->pixels) {
            set_entry(palette, entry, commonest[entry].rgb);
        } else if (total->pixels > 0) {
            const double mean[3] = {total->sum[0] / total->pixels, total->sum[1] / total->pixels,
                                    total->sum[2] / total->pixels};
            set_entry(palette, entry, mean);
        }
    }
}

sn_palette *sn_palette_choose(sn_context *cx, const sn_color_counts *counts, int max_colors)
{
    SN_SCRATCH(scratch, cx);
    SN_LIST(shade) shades = {0};
    for (int i = 0; i < CELL_COUNT; i++) {
        const tally *cell = &counts->cells[i];
        const double n = cell->pixels;
        if (n > 0 && !SN_PUSH(&scratch, &shades,
                              (shade){n, {cell->sum[0] / n, cell->sum[1] / n, cell->sum[2] / n}})) {
            return NULL;
        }
    }
    sn_palette *palette = SN_NEW(cx, sn_palette, 1);
    uint8_t *nearest = SN_NEW(cx, uint8_t, 1 << 24);
    if (!palette || !nearest) {
        return NULL;
    }
    palette->nearest = nearest;
    seed_entries(palette, shades.items, shades.count, max_colors);
    for (int round = 0; round < SETTLING_ROUNDS; round++) {
        settle_entries(palette, shades.items, shades.count);
    }
    return palette;
}

void sn_palette_map(sn_palette *palette, const uint8_t *rgba, int count, uint8_t *entries)
{
    for (int i = 0; i < count; i++, rgba += 4) {
        if (rgba[3] < LEAST_VISIBLE_ALPHA) {
            entries[i] = SN_PALETTE_CLEAR;
            continue;
        }
        uint8_t *nearest = &palette->nearest[color_key(rgba, 8)];
        if (*nearest == SN_PALETTE_CLEAR) {
            *nearest = (uint8_t)nearest_entry(palette, (double[]){rgba[0], rgba[1], rgba[2]});
        }
        entries[i] = *nearest;
    }
}
