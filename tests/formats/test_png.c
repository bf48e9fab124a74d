#include <png.h>
#include <string.h>

#include "base/file.h"
#include "sinew/formats.h"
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
        TEST(damage_and_absurd_sizes_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
