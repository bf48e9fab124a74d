#include "geometry/bezier.h"
#include "sinew/curve.h"
#include "support/support.h"

static double eased(const char *name, double u)
{
    sn_easing easing;
    assert_true(sn_easing_from_name(name, &easing));
    return sn_ease(&easing, u);
}

static void named_easings_have_their_known_values(void **state)
{
    assert_near(eased("smooth", 0.25), 0.15625, 1e-12);
    assert_near(eased("ease", 0.5), 0.8024034, 1e-6);
    assert_near(eased("Ease-In-Out", 0.5), 0.5, 1e-9);
    assert_near(eased("easeInCubic", 0.5), 0.125, 1e-12);
    assert_near(eased("ease_out_quint", 0.5), 0.96875, 1e-12);
    assert_near(eased("ease_out_back", 0.58), 1.1, 1e-3);
    assert_near(eased("ease_out_bounce", 1.5 / 2.75), 0.75, 1e-12);
    assert_near(eased("step", 0.999), 0, 0);
}

static void every_family_runs_from_0_to_1_without_a_jump(void **state)
{
    for (sn_ease_shape shape = SN_EASE_SINE; shape <= SN_EASE_BOUNCE; shape++) {
        for (sn_ease_side side = SN_EASE_IN; side <= SN_EASE_IN_OUT; side++) {
            const sn_easing easing = {.shape = shape, .side = side};
            assert_non_null(sn_easing_name(&easing));
            for (int i = 0; i < 10000; i++) {
                assert_near(sn_ease(&easing, (i + 1) / 1e4), sn_ease(&easing, i / 1e4), 0.02);
            }
        }
    }
}

static void curves_hold_their_ends_and_step_on_the_frame(void **state)
{
    double times[] = {0, 0.066666667, 1};
    double values[] = {1, 5, 7};
    sn_easing easings[3] = {{.shape = SN_EASE_STEPPED}};
    const sn_curve curve = {1, 3, times, values, easings};
    const double expected[][2] = {{-1, 1}, {1.0 / 30, 1}, {2.0 / 30, 5}, {1, 7}, {9, 7}};
    for (int i = 0; i < SN_COUNT(expected); i++) {
        double value = 0;
        sn_curve_sample(&curve, expected[i][0], &value);
        assert_near(value, expected[i][1], 0);
    }
}

static sn_vec2 random_point(void)
{
    return (sn_vec2){random_between(-9, 9), random_between(-9, 9)};
}

static void area_bounds_and_pieces_agree_with_dense_samples(void **state)
{
    enum {
        STEPS = 2000
    };
    for (int trial = 0; trial < 50; trial++) {
        sn_vertex vertices[3];
        for (int i = 0; i < 3; i++) {
            vertices[i] = (sn_vertex){random_point(), random_point(), random_point()};
        }
        double area = 0;
        sn_box box = SN_EMPTY_BOX;
        for (int i = 0; i < 3; i++) {
            const sn_cubic cubic = sn_segment_of(vertices, 3, i);
            for (int k = 0; k < STEPS; k++) {
                const sn_vec2 point = sn_cubic_point(cubic, (double)k / STEPS);
                area += sn_cross(point, sn_cubic_point(cubic, (k + 1.0) / STEPS)) / 2;
                box = sn_box_with(box, point);
            }
            const sn_vec2 middle = sn_cubic_point(sn_cubic_piece(cubic, 0.2, 0.6), 0.5);
            assert_near(sn_distance(middle, sn_cubic_point(cubic, 0.4)), 0, 1e-12);
        }
        const sn_box exact = sn_outline_bounds(vertices, 3, true);
        assert_near(sn_outline_area(vertices, 3), area, 1e-3);
        assert_near(sn_distance(exact.min, box.min) + sn_distance(exact.max, box.max), 0, 1e-4);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(named_easings_have_their_known_values),
        TEST(every_family_runs_from_0_to_1_without_a_jump),
        TEST(curves_hold_their_ends_and_step_on_the_frame),
        TEST(area_bounds_and_pieces_agree_with_dense_samples),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
