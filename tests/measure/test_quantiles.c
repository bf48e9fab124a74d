#include <stdlib.h>

#include "measure/quantiles.h"
#include "support/support.h"

enum {
    COUNT = 5000
};

static int by_value(const void *left, const void *right)
{
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

static void ranks_match_a_sorted_list_over_many_magnitudes(void **state)
{
    sn_quantiles histogram = {0};
    double *values = SN_NEW(cx, double, COUNT);
    for (int i = 0; i < COUNT; i++) {
        values[i] = i % 10 == 0 ? 0 : pow(10, random_between(-9, 9));
        assert_true(sn_quantiles_add(cx, &histogram, values[i], 1));
    }
    qsort(values, COUNT, sizeof *values, by_value);
    for (int rank = 0; rank < COUNT; rank += 49) {
        assert_near(sn_quantiles_at_rank(&histogram, rank), values[rank], 0.004 * values[rank]);
    }
}

static void quantiles_follow_weights(void **state)
{
    sn_quantiles histogram = {0};
    assert_true(isnan(sn_quantiles_at_share(&histogram, 0.5)));
    sn_quantiles_add(cx, &histogram, 1e30, 1);
    sn_quantiles_add(cx, &histogram, 2, 9);
    assert_near(sn_quantiles_at_share(&histogram, 0.9), 2, 0);
    assert_near(sn_quantiles_at_share(&histogram, 0.91), 1e30, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(ranks_match_a_sorted_list_over_many_magnitudes),
        TEST(quantiles_follow_weights),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
