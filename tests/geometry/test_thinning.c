#include "geometry/basis.h"
#include "geometry/thinning.h"
#include "support/support.h"

enum {
    COUNT = 400,
    POINTS = 12
};

static void lines_between_keys_stay_within_the_tolerance(void **state)
{
    double values[COUNT];
    int kept[COUNT];
    for (int i = 0; i < COUNT; i++) {
        values[i] = 10 * sin(i / 30.0) + random_between(-0.01, 0.01) + (i > 250 ? 5 : 0);
    }
    const sn_thinning job = {COUNT, 1, values, (const double[]){2}, .tolerance = 0.2};
    const int count = sn_thin(&job, kept);
    assert_in_range(count, 4, COUNT / 6);
    assert_int_equal(kept[count - 1], COUNT - 1);
    for (int key = 0; key + 1 < count; key++) {
        for (int i = kept[key]; i < kept[key + 1]; i++) {
            const double share = (double)(i - kept[key]) / (kept[key + 1] - kept[key]);
            assert_near(sn_mix(values[kept[key]], values[kept[key + 1]], share), values[i], 0.1);
        }
    }
}

static void a_hold_is_one_key_and_a_ramp_two_unless_it_is_too_long(void **state)
{
    double values[COUNT] = {0};
    int kept[COUNT];
    sn_thinning job = {COUNT, 1, values, .tolerance = 1e-9};
    assert_int_equal(sn_thin(&job, kept), 1);
    for (int i = 0; i < COUNT; i++) {
        values[i] = i;
    }
    assert_int_equal(sn_thin(&job, kept), 2);
    job.longest = 100;
    assert_int_equal(sn_thin(&job, kept), 5);
}

static void a_basis_has_as_many_shapes_as_the_offsets_have_freedoms(void **state)
{
    sn_vec2 *sets = SN_NEW(cx, sn_vec2, COUNT * POINTS);
    for (int i = 0; i < COUNT; i++) {
        const sn_vec2 mix = {random_between(-3, 3), random_between(-3, 3)};
        for (int k = 0; k < POINTS; k++) {
            sets[i * POINTS + k] = (sn_vec2){mix.x * k + mix.y, mix.y * sin(k)};
        }
    }
    sn_basis basis = {0};
    assert_true(
        sn_basis_fit(cx, SN_COPY(cx, sn_vec2, sets, COUNT * POINTS), COUNT, POINTS, 1e-6, &basis));
    assert_int_equal(basis.count, 2);
    for (int i = 0; i < COUNT * POINTS; i++) {
        sn_vec2 sum = {0, 0};
        for (int k = 0; k < basis.count; k++) {
            const double weight = basis.items[k].weights[i / POINTS];
            assert_true(fabs(weight) <= 1);
            sum = sn_add(sum, sn_scale(basis.items[k].offsets[i % POINTS], weight));
        }
        assert_near(sn_distance(sum, sets[i]), 0, 1e-6);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(lines_between_keys_stay_within_the_tolerance),
        TEST(a_hold_is_one_key_and_a_ramp_two_unless_it_is_too_long),
        TEST(a_basis_has_as_many_shapes_as_the_offsets_have_freedoms),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
