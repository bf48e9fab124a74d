#include "support/support.h"

#include "media/palette.h"

enum {
    SIDE = 128,
    PIXELS = SIDE * SIDE
};

static uint8_t rgba[PIXELS][4];
static uint8_t entries[PIXELS];

static sn_palette *reduce_colors(void)
{
    sn_color_counts *counts = sn_color_counts_create(cx);
    sn_color_counts_add(counts, &(sn_image){SIDE, SIDE, rgba[0]});
    sn_palette *palette = sn_palette_choose(cx, counts, SN_MAX_GIF_COLORS);
    sn_palette_map(palette, rgba[0], PIXELS, entries);
    return palette;
}

static void paint(int pixel, int red, int green, int blue, int alpha)
{
    rgba[pixel][0] = red;
    rgba[pixel][1] = green;
    rgba[pixel][2] = blue;
    rgba[pixel][3] = alpha;
}

static void a_few_colors_are_kept_exactly(void **state)
{
    for (int i = 0; i < PIXELS; i++) {
        const int color = random_below(216);
        paint(i, color % 6 * 47 + 3, color / 6 % 6 * 50, color / 36 * 41 + 9, 255);
    }
    const sn_palette *palette = reduce_colors();
    for (int i = 0; i < PIXELS; i++) {
        assert_memory_equal(palette->rgb[entries[i]], rgba[i], 3);
    }
}

static void gradients_stay_close_and_the_flat_fill_exact(void **state)
{
    for (int i = 0; i < PIXELS; i++) {
        const int x = i % SIDE;
        const int y = i / SIDE;
        if (y < SIDE / 2) {
            paint(i, 238, 232, 220, 255);
        } else {
            paint(i, 2 * x, 2 * y, x + y, 255);
        }
    }
    const sn_palette *palette = reduce_colors();
    assert_memory_equal(palette->rgb[entries[0]], rgba[0], 3);
    for (int i = 0; i < PIXELS; i++) {
        for (int c = 0; c < 3; c++) {
            assert_near(palette->rgb[entries[i]][c], rgba[i][c], 14);
        }
    }
}

static void only_faint_pixels_are_clear(void **state)
{
    for (int i = 0; i < PIXELS; i++) {
        paint(i, 0, 0, 0, i % 256);
    }
    reduce_colors();
    for (int i = 0; i < PIXELS; i++) {
        assert_int_equal(entries[i] == SN_PALETTE_CLEAR, i % 256 < 128);
    }
}

static void empty_samples_still_give_a_color(void **state)
{
    sn_palette *palette = sn_palette_choose(cx, sn_color_counts_create(cx), SN_MAX_GIF_COLORS);
    sn_palette_map(palette, (uint8_t[]){9, 9, 9, 255}, 1, entries);
    assert_int_equal(entries[0], 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_few_colors_are_kept_exactly),
        TEST(gradients_stay_close_and_the_flat_fill_exact),
        TEST(only_faint_pixels_are_clear),
        TEST(empty_samples_still_give_a_color),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
