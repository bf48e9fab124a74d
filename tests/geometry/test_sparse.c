#include "geometry/sparse.h"
#include "support/support.h"

enum {
    SIZE = 200,
    SPRINGS = 600,
    WIDTH = 5
};

static void solutions_reproduce_the_unknowns(void **state)
{
    SN_LIST(sn_sparse_entry) entries = {0};
    double *unknowns = SN_NEW(cx, double, SIZE *WIDTH);
    double *values = SN_NEW(cx, double, SIZE *WIDTH);
    for (int i = 0; i < SIZE * WIDTH; i++) {
        values[i] = unknowns[i] = random_between(-1, 1);
    }
    for (int row = 0; row < SIZE; row++) {
        assert_true(SN_PUSH(cx, &entries, (sn_sparse_entry){row, row, 1}));
    }
    for (int spring = 0; spring < SPRINGS; spring++) {
        const int a = random_below(SIZE);
        const int b = (a + 1 + random_below(SIZE - 1)) % SIZE;
        const double stiffness = random_between(0.1, 10);
        assert_true(SN_PUSH(cx, &entries, (sn_sparse_entry){a, a, stiffness}));
        assert_true(SN_PUSH(cx, &entries, (sn_sparse_entry){b, b, stiffness}));
        assert_true(SN_PUSH(cx, &entries, (sn_sparse_entry){a, b, -stiffness}));
        for (int i = 0; i < WIDTH; i++) {
            const double force = stiffness * (unknowns[a * WIDTH + i] - unknowns[b * WIDTH + i]);
            values[a * WIDTH + i] += force;
            values[b * WIDTH + i] -= force;
        }
    }
    const sn_factorization *factor = sn_factorize(cx, SIZE, entries.items, entries.count);
    assert_non_null(factor);
    sn_sparse_solve(factor, values, WIDTH);
    for (int i = 0; i < SIZE * WIDTH; i++) {
        assert_near(values[i], unknowns[i], 1e-11);
    }
}

static void only_positive_definite_matrices_are_taken(void **state)
{
    const sn_sparse_entry entries[] = {{0, 0, 1}, {1, 1, 1}, {0, 1, 2}};
    assert_null(sn_factorize(cx, 2, entries, SN_COUNT(entries)));
    assert_error("no single solution");
    assert_non_null(sn_factorize(cx, 0, NULL, 0));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(solutions_reproduce_the_unknowns),
        TEST(only_positive_definite_matrices_are_taken),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
