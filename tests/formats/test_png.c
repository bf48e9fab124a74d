#include <png.h>
#include <string.h>

#include "base/file.h"
#include "formats/picture/huffman.h"
#include "formats/picture/png_encode.h"
#include "support/support.h"

enum {
    SIDE = 9
};

/* A picture whose every sample is all ones, but for a first pixel that is all zeros. Where the
 * type has no alpha, that pixel's colour is marked transparent. */
static sn_bytes make_png(int type, int depth, int interlace)
{
    FILE *stream = fopen("in.png", "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, stream);
    png_set_IHDR(png, info, SIDE, SIDE, depth, type, interlace, 0, 0);
    png_color palette[256];
    memset(palette, 0xFF, sizeof palette);
    if (type == PNG_COLOR_TYPE_PALETTE) {
        png_set_PLTE(png, info, palette, 1 << depth);
    }
    if (!(type & PNG_COLOR_MASK_ALPHA)) {
        png_set_tRNS(png, info, (const png_byte[]){0}, 1, &(png_color_16){0});
    }
    png_write_info(png, info);
    uint8_t samples[SIDE][SIDE * 8];
    memset(samples, 0xFF, sizeof samples);
    const int bits = depth * png_get_channels(png, info);
    memset(samples[0], 0, (size_t)(bits + 7) / 8);
    samples[0][0] = bits < 8 ? 0xFF >> bits : 0;
    png_bytep rows[SIDE];
    for (int y = 0; y < SIDE; y++) {
        rows[y] = samples[y];
    }
    png_write_image(png, rows);
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    fclose(stream);
    return sn_read_file(cx, "in.png");
}

static void every_kind_of_png_reads_alike(void **state)
{
    const int kinds[][2] = {{0, 1}, {0, 2}, {0, 4}, {0, 8}, {0, 16}, {2, 8}, {2, 16}, {3, 1},
                            {3, 2}, {3, 4}, {3, 8}, {4, 8}, {4, 16}, {6, 8}, {6, 16}};
    for (int i = 0; i < 2 * SN_COUNT(kinds); i++) {
        const sn_bytes png = make_png(kinds[i / 2][0], kinds[i / 2][1], i % 2);
        sn_image image;
        assert_true(sn_png_decode(cx, png.data, png.size, "in.png", &image));
        assert_int_equal(image.rgba[3], 0);
        for (int k = 4; k < SIDE * SIDE * 4; k++) {
            assert_int_equal(image.rgba[k], 255);
        }
    }
}

static void pixels_survive_a_round_trip(void **state)
{
    for (int trial = 0; trial < 20; trial++) {
        sn_image image = {1 + random_below(40), 1 + random_below(40), NULL};
        const int bytes = image.width * image.height * 4;
        image.rgba = SN_NEW(cx, uint8_t, bytes);
        for (int i = 0; i < bytes; i++) {
            image.rgba[i] = trial % 2 && i % 4 == 3 ? 255 : random_below(256);
        }
        size_t size = 0;
        const uint8_t *png = sn_png_encode(cx, &image, &size);
        sn_image read;
        assert_true(sn_png_decode(cx, png, size, "out.png", &read));
        assert_int_equal(read.width, image.width);
        assert_memory_equal(read.rgba, image.rgba, bytes);
    }
}

static void assert_survives(const sn_image *image, sn_area painted)
{
    size_t size = 0;
    size_t whole_size = 0;
    const uint8_t *png = sn_png_encode_painted(cx, image, painted, &size);
    const uint8_t *whole = sn_png_encode(cx, image, &whole_size);
    assert_int_equal(size, whole_size);
    assert_int_equal(memcmp(png, whole, size), 0);
    sn_image read;
    assert_true(sn_png_decode(cx, png, size, "out.png", &read));
    assert_int_equal(memcmp(read.rgba, image->rgba, image->width * image->height * 4), 0);
}

static void fill(const sn_image *image, sn_area area, bool opaque)
{
    const uint8_t color[4] = {random_below(256), random_below(3), 200,
                              opaque ? 255 : random_below(256)};
    for (int y = area.top; y < area.bottom; y++) {
        for (int x = area.left; x < area.right; x++) {
            memcpy(image->rgba + 4 * (y * image->width + x), color, 4);
        }
    }
}

static sn_area area_within(sn_area outer)
{
    const int left = outer.left + random_below(outer.right - outer.left);
    const int top = outer.top + random_below(outer.bottom - outer.top);
    return (sn_area){left, top, left + 1 + random_below(outer.right - left),
                     top + 1 + random_below(outer.bottom - top)};
}

static void flat_art_gives_the_same_bytes_whether_or_not_its_area_is_known(void **state)
{
    for (int trial = 0; trial < 400; trial++) {
        sn_image image = {1 + random_below(trial % 2 ? 300 : 20), 1 + random_below(12), NULL};
        image.rgba = SN_NEW(cx, uint8_t, image.width * image.height * 4);
        const sn_area all = {0, 0, image.width, image.height};
        if (trial % 7 > 0) {
            fill(&image, all, trial % 3 > 0);
        }
        const sn_area painted = trial % 10 > 0 ? area_within(all) : (sn_area){0};
        for (int i = 0; i < 5 && !sn_area_is_empty(painted); i++) {
            fill(&image, i == 0 ? painted : area_within(painted), trial % 5 > 0);
        }
        assert_survives(&image, painted);
    }
}

static void noise_fills_many_blocks_and_chunks(void **state)
{
    const sn_image image = {601, 500, SN_NEW(cx, uint8_t, 601 * 500 * 4)};
    for (int i = 0; i < 601 * 500 * 4; i++) {
        image.rgba[i] = random_below(256);
    }
    assert_survives(&image, (sn_area){0, 0, 601, 500});
}

/* Fibonacci's numbers make the deepest tree. */
static void codes_are_complete_and_within_their_limit(void **state)
{
    uint32_t occurrences[30] = {1, 1};
    for (int i = 2; i < 29; i++) {
        occurrences[i] = occurrences[i - 1] + occurrences[i - 2];
    }
    for (int longest = 5; longest <= SN_MAX_CODE_LENGTH; longest++) {
        sn_code codes[30];
        sn_choose_codes(occurrences, 30, longest, codes);
        int share = 0;
        for (int i = 0; i < 29; i++) {
            assert_in_range(codes[i].length, 1, longest);
            share += 1 << (longest - codes[i].length);
        }
        assert_int_equal(share, 1 << longest);
        assert_int_equal(codes[29].length, 0);
    }
}

static void damage_and_absurd_sizes_are_refused(void **state)
{
    const sn_bytes png = make_png(PNG_COLOR_TYPE_RGBA, 8, 0);
    sn_image image;
    for (size_t size = 0; size < png.size; size++) {
        assert_false(sn_png_decode(cx, png.data, size, "in.png", &image));
        assert_error("in.png: ");
    }
    png.data[png.size - 20] ^= 1;
    assert_false(sn_png_decode(cx, png.data, png.size, "in.png", &image));
    assert_error("the PNG is damaged");
    png.data[16] = 1;
    assert_false(sn_png_decode(cx, png.data, png.size, "in.png", &image));
    assert_error("16777225 x 9 pixels is outside the limits");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_kind_of_png_reads_alike),
        TEST(pixels_survive_a_round_trip),
        TEST(flat_art_gives_the_same_bytes_whether_or_not_its_area_is_known),
        TEST(noise_fills_many_blocks_and_chunks),
        TEST(codes_are_complete_and_within_their_limit),
        TEST(damage_and_absurd_sizes_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
