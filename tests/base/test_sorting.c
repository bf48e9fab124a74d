#include "base/memory.h"
#include "base/sorting.h"
#include "support/support.h"

static void quantiles_are_those_of_the_sorted_values(void **state)
{
    for (int trial = 0; trial < 3000; trial++) {
        const int count = 1 + trial % 60;
        const double kinds = trial % 3 == 0 ? 4 : 1e6; /* few kinds give many ties */
        double *values = SN_NEW(cx, double, count);
        for (int i = 0; i < count; i++) {
            values[i] = floor(random_between(0, kinds));
        }
        double *sorted = SN_COPY(cx, double, values, count);
        sn_sort_numbers(sorted, count);
        const double share = trial % 7 < 3 ? trial % 7 / 2.0 : random_between(0, 1);
        const double at = share * (count - 1);
        const double beyond = at - floor(at);
        const double expected = (1 - beyond) * sorted[(int)at] + beyond * sorted[(int)ceil(at)];
        assert_true(sn_quantile_of(values, count, share) == expected);
    }
}

static void values_that_rise_and_fall_have_their_median(void **state)
{
    enum {
        HALF = 5000
    };
    double *values = SN_NEW(cx, double, 2 * HALF);
    for (int i = 0; i < HALF; i++) {
        values[i] = values[2 * HALF - 1 - i] = i;
    }
    assert_true(sn_median_of(values, 2 * HALF) == (HALF - 1) / 2.0);
    assert_true(sn_median_of(NULL, 0) == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(quantiles_are_those_of_the_sorted_values),
        TEST(values_that_rise_and_fall_have_their_median),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
