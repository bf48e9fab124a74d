#include "animate/retarget/curves.h"
#include "support/support.h"

enum {
    COUNT = 300
};

static void smoothing_keeps_a_line_and_halves_a_wave_at_the_cutoff(void **state)
{
    double values[COUNT];
    for (int i = 0; i < COUNT; i++) {
        values[i] = 3 + 0.5 * i + cos(2 * SN_PI * i / 30);
    }
    assert_true(sn_fair(cx, values, NULL, COUNT, 1.0 / 30));
    assert_near(values[150], 3 + 75 + 0.5, 0.01);
}

static void an_envelope_covers_its_values_closely(void **state)
{
    double values[COUNT] = {0};
    double envelope[COUNT];
    for (int i = 20; i < COUNT; i += 40) {
        values[i] = random_between(1, 2);
    }
    for (int i = 0; i < COUNT; i++) {
        envelope[i] = values[i];
    }
    assert_true(sn_fair_over(cx, envelope, COUNT, 0.08));
    for (int i = 1; i < COUNT; i++) {
        assert_true(envelope[i] >= values[i] && envelope[i] < 2.01);
        assert_near(envelope[i], envelope[i - 1], 0.6);
    }
}

static void easing_rises_steadily_and_stays_in_range(void **state)
{
    const sn_range range = {-10, 140};
    double before = -INFINITY;
    for (int degrees = -200; degrees <= 400; degrees++) {
        const double eased = sn_ease_into(degrees, range);
        assert_true(eased >= before && eased >= range.min && eased <= range.max);
        before = eased;
    }
    assert_near(sn_ease_into(90, range), 90, 0);
}

static void a_direction_is_followed_round_and_round(void **state)
{
    sn_vec2 seen[COUNT];
    double degrees[COUNT];
    for (int i = 0; i < COUNT; i++) {
        seen[i] = sn_direction(11.0 * i);
    }
    assert_true(sn_follow_direction(cx, seen, COUNT, 30, (sn_range){-INFINITY, INFINITY}, degrees));
    for (int i = 1; i < COUNT; i++) {
        assert_near(degrees[i] - degrees[i - 1], 11, 0.5);
        assert_near(sn_wrap_degrees(degrees[i] - 11.0 * i), 0, 0.5);
    }
}

static void a_vector_through_zero_turns_the_way_that_is_allowed(void **state)
{
    for (int trial = 0; trial < 20; trial++) {
        const double way = trial % 2 ? 1 : -1;
        const sn_range range = {way > 0 ? -20 : -190, way > 0 ? 190 : 20};
        sn_vec2 seen[COUNT];
        double degrees[COUNT];
        for (int i = 0; i < COUNT; i++) {
            seen[i] = (sn_vec2){cos(i * SN_PI / 40), random_between(-0.03, 0.03)};
        }
        assert_true(sn_follow_direction(cx, seen, COUNT, 30, range, degrees));
        assert_near(degrees[120], way * 180, 3);
        for (int i = 1; i < COUNT; i++) {
            assert_near(degrees[i], degrees[i - 1], 40);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(smoothing_keeps_a_line_and_halves_a_wave_at_the_cutoff),
        TEST(an_envelope_covers_its_values_closely),
        TEST(easing_rises_steadily_and_stays_in_range),
        TEST(a_direction_is_followed_round_and_round),
        TEST(a_vector_through_zero_turns_the_way_that_is_allowed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
