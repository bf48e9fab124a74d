#include "render/kernels.h"

#if defined(__x86_64__)

#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))
#define AVX2_INLINE static inline __attribute__((target("avx2"), always_inline))

/* A vector holds four pixels: either their four 16-bit channels, or their 32-bit u and v. */

typedef struct level_lanes {
    const uint32_t *upper, *lower; /* the texels, and the same from one row down */
    __m256i number;
    __m256i strides; /* 16-bit pairs: 1 for u, and the stride for v */
    __m256i last_block;
} level_lanes;

AVX2_INLINE __m256i splat(uint32_t value)
{
    return _mm256_set1_epi16((short)value);
}

AVX2_INLINE __m256i pixel_numbers(void)
{
    return _mm256_setr_epi16(0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3);
}

AVX2_INLINE __m256i splat_position(int32_t u, int32_t v)
{
    return _mm256_set1_epi64x((int64_t)((uint64_t)(uint32_t)v << 32 | (uint32_t)u));
}

/* Copies one of each pixel's 16-bit words into all four. */
AVX2_INLINE __m256i spread_word(__m256i pixels, int word)
{
    const int64_t first = 0x0100010001000100 + word * 0x0202020202020202;
    const int64_t second = first + 0x0808080808080808;
    return _mm256_shuffle_epi8(pixels, _mm256_setr_epi64x(first, second, first, second));
}

AVX2_INLINE level_lanes lanes_of(const sn_texture *texture, int number)
{
    const sn_texture_level *level = &texture->levels[number];
    return (level_lanes){
        .upper = level->texels,
        .lower = level->texels + level->stride,
        .number = _mm256_set1_epi32(number),
        .strides = _mm256_set1_epi32((int)level->stride << 16 | 1),
        .last_block = _mm256_set1_epi32((int)level->last_block),
    };
}

/* The index of each pixel's upper left texel. */
AVX2_INLINE void find_blocks(const level_lanes *level, __m256i positions, size_t blocks[4])
{
    const __m256i whole_parts = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(2, 3, 6, 7, 10, 11, 14, 15, -1, -1, -1, -1, -1, -1, -1, -1));
    __m256i indices =
        _mm256_madd_epi16(_mm256_shuffle_epi8(positions, whole_parts), level->strides);
    indices = _mm256_min_epu32(indices, level->last_block);
    const uint64_t low = (uint64_t)_mm256_extract_epi64(indices, 0);
    const uint64_t high = (uint64_t)_mm256_extract_epi64(indices, 2);
    blocks[0] = (uint32_t)low;
    blocks[1] = low >> 32;
    blocks[2] = (uint32_t)high;
    blocks[3] = high >> 32;
}

AVX2_INLINE __m256i splat_pair(const uint32_t *texels)
{
    return _mm256_broadcastq_epi64(_mm_loadl_epi64((const __m128i *)texels));
}

/* Mixes four pairs of neighbours. The multiply wants signed bytes, so channels are less 128. */
AVX2_INLINE __m256i mix_across(const uint32_t *row, const size_t blocks[4], __m256i weights)
{
    const __m256i by_channel = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(0, 4, 1, 5, 2, 6, 3, 7, 8, 12, 9, 13, 10, 14, 11, 15));
    const __m256i low =
        _mm256_blend_epi32(splat_pair(row + blocks[0]), splat_pair(row + blocks[1]), 0x0c);
    const __m256i high =
        _mm256_blend_epi32(splat_pair(row + blocks[2]), splat_pair(row + blocks[3]), 0xc0);
    const __m256i pairs = _mm256_shuffle_epi8(_mm256_blend_epi32(low, high, 0xf0), by_channel);
    return _mm256_maddubs_epi16(weights, _mm256_xor_si256(pairs, splat(0x8080)));
}

AVX2_INLINE __m256i mix(__m256i from, __m256i to, __m256i share)
{
    return _mm256_add_epi16(from, _mm256_mulhrs_epi16(_mm256_sub_epi16(to, from), share));
}

/* Four samples, as 128 (channel - 128). */
AVX2_INLINE __m256i bilinear(const level_lanes *level, __m256i full_positions)
{
    const __m256i positions = _mm256_add_epi32(_mm256_srav_epi32(full_positions, level->number),
                                               splat_position(SN_BIAS_U, SN_BIAS_V));
    size_t blocks[4];
    find_blocks(level, positions, blocks);
    /* 255 right + 128 has the bytes 128 - right and right. */
    const __m256i right = _mm256_srli_epi16(spread_word(positions, 0), 9);
    const __m256i weights = _mm256_add_epi16(_mm256_mullo_epi16(right, splat(255)), splat(128));
    const __m256i down = _mm256_srli_epi16(spread_word(positions, 2), 1);
    return mix(mix_across(level->upper, blocks, weights), mix_across(level->lower, blocks, weights),
               down);
}

AVX2_INLINE __m128i pack(__m256i channels)
{
    return _mm_packus_epi16(_mm256_castsi256_si128(channels),
                            _mm256_extracti128_si256(channels, 1));
}

/* Samples past the `remaining` ones become transparent, and leave their pixels as they were. */
AVX2_INLINE void lay_over(uint32_t *pixels, __m256i samples, int remaining)
{
    __m256i above = _mm256_srli_epi16(_mm256_add_epi16(samples, splat(128 * 128 + 64)), 7);
    above =
        _mm256_and_si256(above, _mm256_cmpgt_epi16(splat((uint32_t)remaining), pixel_numbers()));
    const __m256i through = _mm256_xor_si256(spread_word(above, 3), splat(255));
    __m256i below = _mm256_cvtepu8_epi16(_mm_loadu_si128((const __m128i *)pixels));
    below = _mm256_add_epi16(_mm256_mullo_epi16(below, through), splat(128));
    below = _mm256_mulhi_epu16(below, splat(257));
    _mm_storeu_si128((__m128i *)pixels, pack(_mm256_add_epi16(above, below)));
}

AVX2_INLINE void blend_runs(uint32_t *pixels, const sn_sampler *sampler, const sn_run *runs,
                            int count, bool trilinear)
{
    const level_lanes fine = lanes_of(sampler->texture, sampler->level);
    const level_lanes coarse = lanes_of(sampler->texture, sampler->level + trilinear);
    const __m256i coarse_share = splat((uint32_t)sampler->coarse_share);
    const __m256i step = splat_position(sampler->step_u, sampler->step_v);
    const __m256i offsets = _mm256_mullo_epi32(step, _mm256_setr_epi32(0, 0, 1, 1, 2, 2, 3, 3));
    const __m256i advance = _mm256_slli_epi32(step, 2);
    for (const sn_run *run = runs; run < runs + count; run++) {
        __m256i positions = _mm256_add_epi32(splat_position(run->u, run->v), offsets);
        uint32_t *four = pixels + run->start;
        for (int remaining = run->length; remaining > 0; remaining -= 4, four += 4) {
            __m256i samples = bilinear(&fine, positions);
            if (trilinear) {
                samples = mix(samples, bilinear(&coarse, positions), coarse_share);
            }
            lay_over(four, samples, remaining);
            positions = _mm256_add_epi32(positions, advance);
        }
    }
}

AVX2 static void blend(uint32_t *pixels, const sn_sampler *sampler, const sn_run *runs, int count)
{
    if (sampler->coarse_share) {
        blend_runs(pixels, sampler, runs, count, true);
    } else {
        blend_runs(pixels, sampler, runs, count, false);
    }
}

AVX2_INLINE __m256i sum_neighbours(const uint32_t *pixels)
{
    const __m256i by_channel = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(0, 4, 1, 5, 2, 6, 3, 7, 8, 12, 9, 13, 10, 14, 11, 15));
    const __m256i eight = _mm256_loadu_si256((const __m256i *)pixels);
    return _mm256_maddubs_epi16(_mm256_shuffle_epi8(eight, by_channel), splat(0x0101));
}

AVX2 static void halve(uint32_t *pixels, int count, const uint32_t *upper, const uint32_t *lower)
{
    for (; count >= 4; count -= 4, pixels += 4, upper += 8, lower += 8) {
        const __m256i sum = _mm256_add_epi16(sum_neighbours(upper), sum_neighbours(lower));
        const __m256i mean = _mm256_srli_epi16(_mm256_add_epi16(sum, splat(2)), 2);
        _mm_storeu_si128((__m128i *)pixels, pack(mean));
    }
    sn_portable_kernels.halve(pixels, count, upper, lower);
}

/* (255 channel + alpha / 2) / alpha, rounded down; floats hold these numbers exactly. */
AVX2_INLINE __m256i divide_channel(__m256i pixels, int shift, __m256i alpha)
{
    const __m256i byte = _mm256_set1_epi32(255);
    const __m256i channel = _mm256_and_si256(_mm256_srli_epi32(pixels, shift), byte);
    const __m256i dividend =
        _mm256_add_epi32(_mm256_mullo_epi16(channel, byte), _mm256_srli_epi32(alpha, 1));
    const __m256i divisor = _mm256_max_epi32(alpha, _mm256_set1_epi32(1));
    const __m256 quotient =
        _mm256_div_ps(_mm256_cvtepi32_ps(dividend), _mm256_cvtepi32_ps(divisor));
    return _mm256_slli_epi32(_mm256_and_si256(_mm256_cvttps_epi32(quotient), byte), shift);
}

AVX2 static void straighten(uint8_t *rgba, int count, const uint32_t *pixels)
{
    const __m256i to_rgba = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(2, 1, 0, 3, 6, 5, 4, 7, 10, 9, 8, 11, 14, 13, 12, 15));
    for (; count >= 8; count -= 8, pixels += 8, rgba += 32) {
        __m256i eight = _mm256_loadu_si256((const __m256i *)pixels);
        const __m256i alpha = _mm256_srli_epi32(eight, 24);
        /* Only 0 and 255 become 0 or 1 when 1 is added to the byte. */
        const __m256i wrapped = _mm256_add_epi32(alpha, _mm256_set1_epi32(1));
        if (!_mm256_testz_si256(wrapped, _mm256_set1_epi32(0xfe))) {
            const __m256i blue = divide_channel(eight, 0, alpha);
            const __m256i green = divide_channel(eight, 8, alpha);
            const __m256i red = divide_channel(eight, 16, alpha);
            eight = _mm256_or_si256(_mm256_or_si256(blue, green),
                                    _mm256_or_si256(red, _mm256_slli_epi32(alpha, 24)));
        }
        _mm256_storeu_si256((__m256i *)rgba, _mm256_shuffle_epi8(eight, to_rgba));
    }
    sn_portable_kernels.straighten(rgba, count, pixels);
}

const sn_kernels *sn_avx2_kernels(void)
{
    static const sn_kernels kernels = {blend, halve, straighten};
    return __builtin_cpu_supports("avx2") ? &kernels : NULL;
}

#else

const sn_kernels *sn_avx2_kernels(void)
{
    return NULL;
}

#endif
