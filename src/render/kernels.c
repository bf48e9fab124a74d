#include "render/kernels.h"

#include <stdlib.h>
#include <string.h>

/* Filtering keeps 7 bits below each channel's 8. Four channels fit in a word, 16 bits apart. */
typedef uint64_t wide_pixel;

static const uint64_t each_channel = 0x0001000100010001U;
static const uint64_t alternate_channels = 0x0000ffff0000ffffU;

static wide_pixel widen(uint32_t pixel)
{
    return (pixel & 0x00ff00ffU) | (uint64_t)(pixel & 0xff00ff00U) << 24;
}

/* Drops `bits` of fraction, rounding to the nearest. */
static uint32_t narrow(wide_pixel wide, int bits)
{
    const uint64_t bytes = (wide + (each_channel << (bits - 1))) >> bits & 255 * each_channel;
    return (uint32_t)(bytes | bytes >> 24);
}

static uint64_t mix_alternate(uint64_t from, uint64_t to, uint32_t share)
{
    const uint64_t sum =
        (from & alternate_channels) * (SN_WHOLE_SHARE - share) + (to & alternate_channels) * share;
    return (sum + 0x0000400000004000U) >> 15 & alternate_channels;
}

static inline wide_pixel mix(wide_pixel from, wide_pixel to, uint32_t share)
{
    return mix_alternate(from, to, share) | mix_alternate(from >> 16, to >> 16, share) << 16;
}

/* Weights have 7 bits across and 15 down, which is what the AVX2 multiplies take. */
static inline wide_pixel bilinear(const sn_texture *texture, int number, int32_t full_u,
                                  int32_t full_v)
{
    const sn_texture_level *level = &texture->levels[number];
    const uint32_t u = (uint32_t)(full_u >> number) + SN_BIAS_U;
    const uint32_t v = (uint32_t)(full_v >> number) + SN_BIAS_V;
    const uint32_t block = (uint32_t)((int16_t)(v >> 16) * (int)level->stride + (int16_t)(u >> 16));
    const uint32_t *upper = level->texels + (block < level->last_block ? block : level->last_block);
    const uint32_t *lower = upper + level->stride;
    const uint32_t right = (u & 0xffff) >> 9;
    const uint32_t left = 128 - right;
    return mix(widen(upper[0]) * left + widen(upper[1]) * right,
               widen(lower[0]) * left + widen(lower[1]) * right, (v & 0xffff) >> 1);
}

uint32_t sn_sample(const sn_sampler *sampler, int32_t u, int32_t v)
{
    wide_pixel sample = bilinear(sampler->texture, sampler->level, u, v);
    if (sampler->coarse_share) {
        const wide_pixel coarse = bilinear(sampler->texture, sampler->level + 1, u, v);
        sample = mix(sample, coarse, (uint32_t)sampler->coarse_share);
    }
    return narrow(sample, 7);
}

__attribute__((flatten)) static void blend(uint32_t *restrict pixels, const sn_sampler *sampler,
                                           const sn_run *runs, int count)
{
    for (const sn_run *run = runs; run < runs + count; run++) {
        uint32_t u = (uint32_t)run->u;
        uint32_t v = (uint32_t)run->v;
        for (int i = run->start; i < run->start + run->length; i++) {
            pixels[i] = sn_pixel_over(sn_sample(sampler, (int32_t)u, (int32_t)v), pixels[i]);
            u += (uint32_t)sampler->step_u;
            v += (uint32_t)sampler->step_v;
        }
    }
}

static void halve(uint32_t *pixels, int count, const uint32_t *upper, const uint32_t *lower)
{
    for (int i = 0; i < count; i++, upper += 2, lower += 2) {
        const wide_pixel sum =
            widen(upper[0]) + widen(upper[1]) + widen(lower[0]) + widen(lower[1]);
        pixels[i] = narrow(sum, 2);
    }
}

static void straighten(uint8_t *rgba, int count, const uint32_t *pixels)
{
    for (int i = 0; i < count; i++, rgba += 4) {
        const uint32_t pixel = pixels[i];
        const uint32_t alpha = pixel >> 24;
        uint32_t red = pixel >> 16 & 255;
        uint32_t green = pixel >> 8 & 255;
        uint32_t blue = pixel & 255;
        if (alpha != 0 && alpha != 255) {
            red = (red * 255 + alpha / 2) / alpha;
            green = (green * 255 + alpha / 2) / alpha;
            blue = (blue * 255 + alpha / 2) / alpha;
        }
        rgba[0] = (uint8_t)red;
        rgba[1] = (uint8_t)green;
        rgba[2] = (uint8_t)blue;
        rgba[3] = (uint8_t)alpha;
    }
}

const sn_kernels sn_portable_kernels = {blend, halve, straighten};

const sn_kernels *sn_choose_kernels(void)
{
    const char *setting = getenv("SINEW_NO_SIMD");
    const sn_kernels *avx2 = sn_avx2_kernels();
    if (!avx2 || (setting && setting[0] && strcmp(setting, "0") != 0)) {
        return &sn_portable_kernels;
    }
    return avx2;
}
