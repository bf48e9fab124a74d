#include "render/texture.h"

#include <string.h>

#include "base/memory.h"
#include "render/kernels.h"

static sn_texture_level *add_level(sn_context *cx, sn_texture *texture, int width, int height)
{
    sn_texture_level *level = &texture->levels[texture->level_count++];
    *level = (sn_texture_level){
        .width = width,
        .height = height,
        .stride = (size_t)width + 2,
        .last_block = (uint32_t)(height * (width + 2) + width),
        .texels = SN_NEW(cx, uint32_t, (width + 2) * (height + 2)),
    };
    return level->texels ? level : NULL;
}

static void fill_frame(sn_texture_level *level)
{
    for (int y = 0; y < level->height; y++) {
        uint32_t *row = sn_texture_row(level, y);
        row[-1] = row[0];
        row[level->width] = row[level->width - 1];
    }
    const size_t bytes = level->stride * sizeof *level->texels;
    uint32_t *last = level->texels + (size_t)level->height * level->stride;
    memcpy(level->texels, level->texels + level->stride, bytes);
    memcpy(last + level->stride, last, bytes);
}

/* The share, 0..255, that the second half of the last block has in a side of `length` pixels. */
static uint32_t last_share(int length, int block)
{
    const int extent = (length - 1) % block + 1;
    const int second = extent - block / 2;
    return second > 0 ? (uint32_t)((255 * second + extent / 2) / extent) : 0;
}

/* The texel at (x, y) of the level after `fine`, where a cut-off block has unequal halves. */
static uint32_t uneven_mean(const sn_texture_level *fine, int x, int y, uint32_t right,
                            uint32_t down)
{
    const uint32_t *upper = sn_texture_row(fine, 2 * y) + 2 * x;
    const uint32_t *lower = upper + fine->stride;
    return sn_pixel_mix(sn_pixel_mix(upper[0], upper[1], right),
                        sn_pixel_mix(lower[0], lower[1], right), down);
}

static void fill_by_halving(sn_texture *texture, int number)
{
    const sn_kernels *kernels = sn_choose_kernels();
    const sn_texture_level *fine = &texture->levels[number - 1];
    sn_texture_level *level = &texture->levels[number];
    const uint32_t half = 128;
    const uint32_t right = last_share(texture->levels[0].width, 1 << number);
    const uint32_t down = last_share(texture->levels[0].height, 1 << number);
    const int last_x = level->width - 1;
    for (int y = 0; y < level->height; y++) {
        uint32_t *row = sn_texture_row(level, y);
        const uint32_t *upper = sn_texture_row(fine, 2 * y);
        kernels->halve(row, level->width, upper, upper + fine->stride);
        if (y == level->height - 1 && down != half) {
            for (int x = 0; x <= last_x; x++) {
                row[x] = uneven_mean(fine, x, y, x == last_x ? right : half, down);
            }
        } else if (right != half) {
            row[last_x] = uneven_mean(fine, last_x, y, right, half);
        }
    }
    fill_frame(level);
}

bool sn_texture_init(sn_context *cx, sn_texture *texture, const sn_image *image)
{
    texture->level_count = 0;
    sn_texture_level *level = add_level(cx, texture, image->width, image->height);
    if (!level) {
        return false;
    }
    const uint8_t *rgba = image->rgba;
    for (int y = 0; y < image->height; y++) {
        uint32_t *row = sn_texture_row(level, y);
        for (int x = 0; x < image->width; x++, rgba += 4) {
            row[x] = sn_pixel_premultiply(rgba);
        }
    }
    fill_frame(level);

    while ((level->width > 1 || level->height > 1) &&
           texture->level_count < SN_MAX_TEXTURE_LEVELS) {
        level = add_level(cx, texture, (level->width + 1) / 2, (level->height + 1) / 2);
        if (!level) {
            return false;
        }
        fill_by_halving(texture, texture->level_count - 1);
    }
    return true;
}
