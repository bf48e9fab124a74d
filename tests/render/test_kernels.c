#include "drawing.h"
#include "render/kernels.h"

static void require_avx2(void)
{
    if (!sn_avx2_kernels()) {
        skip();
    }
}

static void the_environment_can_force_the_portable_kernels(void **state)
{
    require_avx2();
    setenv("SINEW_NO_SIMD", "1", 1);
    assert_ptr_equal(sn_choose_kernels(), &sn_portable_kernels);
    setenv("SINEW_NO_SIMD", "0", 1);
    assert_ptr_equal(sn_choose_kernels(), sn_avx2_kernels());
    unsetenv("SINEW_NO_SIMD");
    assert_ptr_equal(sn_choose_kernels(), sn_avx2_kernels());
}

static void both_kernels_draw_the_same_bytes(void **state)
{
    require_avx2();
    for (int i = 0; i < 150; i++) {
        const int width = 1 + random_below(90);
        const int height = 1 + random_below(90);
        scene *s = scene_create(cx, width, height);
        paint_noise(s, i % 5 == 0);
        scene_grid(cx, s, (sn_box){{0, 0}, {width, height}}, 1 + i % 4, 1 + i % 7);
        place(s, (sn_vec2){30, 30}, random_between(0, 360), exp(random_between(-2.5, 1.5)));
        for (int k = 0; k < s->part.point_count; k++) {
            s->posed[k] = sn_add(s->posed[k], random_offset(6));
        }
        sn_render_options options = scene_options(50 + random_below(17), 61);
        options.supersample = 1 + i % 3;
        options.background = (sn_color){0.2, 0.9, 0.5, i % 4 / 3.0};
        setenv("SINEW_NO_SIMD", "1", 1);
        const sn_image *portable = draw(s, options);
        unsetenv("SINEW_NO_SIMD");
        assert_true(same_image(draw(s, options), portable));
    }
}

static void straightening_rounds_every_colour_to_the_nearest(void **state)
{
    const sn_kernels *sets[] = {&sn_portable_kernels, sn_choose_kernels()};
    for (uint32_t alpha = 1; alpha < 256; alpha++) {
        uint32_t pixels[256];
        uint8_t rgba[256][4];
        for (uint32_t red = 0; red <= alpha; red++) {
            pixels[red] = alpha << 24 | red << 16 | (alpha - red);
        }
        for (int set = 0; set < 2; set++) {
            sets[set]->straighten(rgba[0], (int)alpha + 1, pixels);
            for (uint32_t red = 0; red <= alpha; red++) {
                assert_int_equal(rgba[red][0], lround(255.0 * red / alpha));
                assert_int_equal(sn_pixel_premultiply(rgba[red]), pixels[red]);
            }
        }
    }
}

static void mixing_a_pixel_with_itself_changes_nothing(void **state)
{
    for (uint32_t value = 0; value < 256; value++) {
        const uint32_t pixel = value * 0x01010101U;
        for (uint32_t share = 0; share < 256; share++) {
            assert_int_equal(sn_pixel_mix(pixel, pixel, share), pixel);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_environment_can_force_the_portable_kernels),
        TEST(both_kernels_draw_the_same_bytes),
        TEST(straightening_rounds_every_colour_to_the_nearest),
        TEST(mixing_a_pixel_with_itself_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
