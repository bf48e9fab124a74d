/* The inner loops, once in portable C and once for AVX2. Both give the same bytes.
 *
 * A pixel is a native 0xAARRGGBB word with premultiplied alpha, as in cairo's ARGB32. */
#ifndef SN_RENDER_KERNELS_H
#define SN_RENDER_KERNELS_H

#include "render/texture.h"

enum {
    SN_KERNEL_OVERRUN = 3, /* pixels past a run that `blend` may read and write back unchanged */
    SN_WHOLE_SHARE = 1 << 15,
};

/* Added to a position in a level: its frame is one texel, and centres lie half a texel in. The
 * bias of u also rounds its 7-bit weight. */
enum {
    SN_BIAS_U = 0x8100,
    SN_BIAS_V = 0x8000,
};

/* How to filter along a row of the canvas. Positions are 16.16 pixels of the picture. */
typedef struct sn_sampler {
    const sn_texture *texture;
    int level;
    int coarse_share; /* of the next level, under SN_WHOLE_SHARE; at 0 that is not read */
    int32_t step_u, step_v;
} sn_sampler;

/* A position off the picture gives a wrong colour, but never a read outside the texture. */
typedef struct sn_run {
    int32_t u, v;
    int start; /* index of the first pixel */
    int length;
} sn_run;

typedef struct sn_kernels {
    /* Lays filtered samples over the pixels of each run. */
    void (*blend)(uint32_t *pixels, const sn_sampler *sampler, const sn_run *runs, int count);
    /* Averages each 2 x 2 block of two rows into one of `count` pixels. */
    void (*halve)(uint32_t *pixels, int count, const uint32_t *upper, const uint32_t *lower);
    /* Converts to R, G, B, A bytes with straight alpha. */
    void (*straighten)(uint8_t *rgba, int count, const uint32_t *pixels);
} sn_kernels;

extern const sn_kernels sn_portable_kernels;

/* NULL unless this processor has AVX2. */
const sn_kernels *sn_avx2_kernels(void);

/* The fastest that the processor runs, or the portable ones if SINEW_NO_SIMD is set and not 0. */
const sn_kernels *sn_choose_kernels(void);

uint32_t sn_sample(const sn_sampler *sampler, int32_t u, int32_t v);

/* Multiplies every channel by factor / 255, rounding to the nearest. */
static inline uint32_t sn_pixel_scale(uint32_t pixel, uint32_t factor)
{
    uint32_t even = (pixel & 0x00ff00ffU) * factor + 0x00800080U;
    uint32_t odd = (pixel >> 8 & 0x00ff00ffU) * factor + 0x00800080U;
    even += even >> 8 & 0x00ff00ffU;
    odd += odd >> 8 & 0x00ff00ffU;
    return (even >> 8 & 0x00ff00ffU) | (odd & 0xff00ff00U);
}

static inline uint32_t sn_pixel_over(uint32_t above, uint32_t below)
{
    return above + sn_pixel_scale(below, 255 - (above >> 24));
}

/* `share` is 0..255. No channel overflows, as a product over 255 never rounds from a half. */
static inline uint32_t sn_pixel_mix(uint32_t from, uint32_t to, uint32_t share)
{
    return sn_pixel_scale(from, 255 - share) + sn_pixel_scale(to, share);
}

static inline uint32_t sn_pixel_premultiply(const uint8_t rgba[4])
{
    const uint32_t color = (uint32_t)rgba[0] << 16 | (uint32_t)rgba[1] << 8 | rgba[2];
    return sn_pixel_scale(0xff000000U | color, rgba[3]);
}

#endif
