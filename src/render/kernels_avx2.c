#include "render/kernels.h"

#if defined(__x86_64__)

#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))
#define AVX2_INLINE static inline __attribute__((target("avx2"), always_inline))

/* A cursor that takes four pixels a step. Vectors hold four pixels of four 16-bit channels. */
typedef struct walker {
    sn_cursor cursor;
    __m256i fraction_u, fraction_v; /* the low halves of u and v, which wrap by themselves */
    __m256i advance_u, advance_v;
} walker;

AVX2_INLINE __m256i splat(uint32_t value)
{
    return _mm256_set1_epi16((short)value);
}

AVX2_INLINE __m256i pixel_numbers(void)
{
    return _mm256_setr_epi16(0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3);
}

AVX2_INLINE __m256i first_fractions(uint32_t start, uint32_t step)
{
    return _mm256_add_epi16(splat(start), _mm256_mullo_epi16(splat(step), pixel_numbers()));
}

AVX2_INLINE walker start_walk(const sn_cursor *cursor)
{
    return (walker){
        .cursor = *cursor,
        .fraction_u = first_fractions(cursor->u, cursor->step_u),
        .fraction_v = first_fractions(cursor->v, cursor->step_v),
        .advance_u = _mm256_slli_epi16(splat(cursor->step_u), 2),
        .advance_v = _mm256_slli_epi16(splat(cursor->step_v), 2),
    };
}

/* Moves on only while `more` pixels follow, so that the end of a run stays in the texture. */
AVX2_INLINE const uint32_t *next_texel(sn_cursor *cursor, int more)
{
    const uint32_t *texel = cursor->texels + (cursor->v >> 16) * cursor->stride + (cursor->u >> 16);
    const uint32_t moves = more > 0 ? UINT32_MAX : 0;
    cursor->u += cursor->step_u & moves;
    cursor->v += cursor->step_v & moves;
    return texel;
}

AVX2_INLINE __m256i splat_pair(const uint32_t *texels)
{
    return _mm256_broadcastq_epi64(_mm_loadl_epi64((const __m128i *)texels));
}

/* Mixes four pairs of neighbours. The multiply wants signed bytes, so channels are less 128. */
AVX2_INLINE __m256i mix_across(const uint32_t *const at[4], size_t offset, __m256i weights)
{
    const __m256i by_channel = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(0, 4, 1, 5, 2, 6, 3, 7, 8, 12, 9, 13, 10, 14, 11, 15));
    const __m256i low =
        _mm256_blend_epi32(splat_pair(at[0] + offset), splat_pair(at[1] + offset), 0x0c);
    const __m256i high =
        _mm256_blend_epi32(splat_pair(at[2] + offset), splat_pair(at[3] + offset), 0xc0);
    const __m256i pairs = _mm256_shuffle_epi8(_mm256_blend_epi32(low, high, 0xf0), by_channel);
    return _mm256_maddubs_epi16(weights, _mm256_xor_si256(pairs, splat(0x8080)));
}

AVX2_INLINE __m256i mix(__m256i from, __m256i to, __m256i share)
{
    return _mm256_add_epi16(from, _mm256_mulhrs_epi16(_mm256_sub_epi16(to, from), share));
}

/* The next four samples, as 128 (channel - 128). */
AVX2_INLINE __m256i bilinear(walker *walk, int remaining)
{
    const uint32_t *at[4];
    at[0] = next_texel(&walk->cursor, remaining - 1);
    at[1] = next_texel(&walk->cursor, remaining - 2);
    at[2] = next_texel(&walk->cursor, remaining - 3);
    at[3] = next_texel(&walk->cursor, 1);
    /* 255 right + 128 has the bytes 128 - right and right. */
    const __m256i right = _mm256_srli_epi16(walk->fraction_u, 9);
    const __m256i weights = _mm256_add_epi16(_mm256_mullo_epi16(right, splat(255)), splat(128));
    const __m256i down = _mm256_srli_epi16(walk->fraction_v, 1);
    walk->fraction_u = _mm256_add_epi16(walk->fraction_u, walk->advance_u);
    walk->fraction_v = _mm256_add_epi16(walk->fraction_v, walk->advance_v);
    return mix(mix_across(at, 0, weights), mix_across(at, walk->cursor.stride, weights), down);
}

AVX2_INLINE __m128i pack(__m256i channels)
{
    return _mm_packus_epi16(_mm256_castsi256_si128(channels),
                            _mm256_extracti128_si256(channels, 1));
}

/* Samples past the `remaining` ones become transparent, and leave their pixels as they were. */
AVX2_INLINE void lay_over(uint32_t *pixels, __m256i samples, int remaining)
{
    const __m256i alphas = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(6, 7, 6, 7, 6, 7, 6, 7, 14, 15, 14, 15, 14, 15, 14, 15));
    __m256i above = _mm256_srli_epi16(_mm256_add_epi16(samples, splat(128 * 128 + 64)), 7);
    above =
        _mm256_and_si256(above, _mm256_cmpgt_epi16(splat((uint32_t)remaining), pixel_numbers()));
    const __m256i through = _mm256_xor_si256(_mm256_shuffle_epi8(above, alphas), splat(255));
    __m256i below = _mm256_cvtepu8_epi16(_mm_loadu_si128((const __m128i *)pixels));
    below = _mm256_add_epi16(_mm256_mullo_epi16(below, through), splat(128));
    below = _mm256_mulhi_epu16(below, splat(257));
    _mm_storeu_si128((__m128i *)pixels, pack(_mm256_add_epi16(above, below)));
}

AVX2_INLINE void blend_bilinear(uint32_t *pixels, int count, const sn_run *run)
{
    walker fine = start_walk(&run->fine);
    for (; count > 4; count -= 4, pixels += 4) {
        lay_over(pixels, bilinear(&fine, 4), 4);
    }
    lay_over(pixels, bilinear(&fine, count), count);
}

AVX2_INLINE void blend_trilinear(uint32_t *pixels, int count, const sn_run *run)
{
    walker fine = start_walk(&run->fine);
    walker coarse = start_walk(&run->coarse);
    const __m256i share = splat((uint32_t)run->coarse_share);
    for (; count > 4; count -= 4, pixels += 4) {
        lay_over(pixels, mix(bilinear(&fine, 4), bilinear(&coarse, 4), share), 4);
    }
    lay_over(pixels, mix(bilinear(&fine, count), bilinear(&coarse, count), share), count);
}

AVX2 static void blend(uint32_t *pixels, int count, const sn_run *run)
{
    if (run->coarse_share) {
        blend_trilinear(pixels, count, run);
    } else {
        blend_bilinear(pixels, count, run);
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
