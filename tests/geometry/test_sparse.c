#include "geometry/sparse.h"
#include "support/support.h"

enum {
    WIDTH = 5
};

typedef struct network {
    SN_LIST(sn_sparse_entry) entries;
    double *unknowns, *values;
} network;

static void add_spring(network *net, int a, int b)
{
    const double stiffness = random_between(0.1, 10);
    assert_true(SN_PUSH(cx, &net->entries, (sn_sparse_entry){a, a, stiffness}));
    assert_true(SN_PUSH(cx, &net->entries, (sn_sparse_entry){b, b, stiffness}));
    assert_true(SN_PUSH(cx, &net->entries, (sn_sparse_entry){a, b, -stiffness}));
    for (int i = 0; i < WIDTH; i++) {
        const double stretch = net->unknowns[a * WIDTH + i] - net->unknowns[b * WIDTH + i];
        net->values[a * WIDTH + i] += stiffness * stretch;
        net->values[b * WIDTH + i] -= stiffness * stretch;
    }
}

static network random_network(int size, int springs)
{
    network net = {.unknowns = SN_NEW(cx, double, (size_t)size *WIDTH),
                   .values = SN_NEW(cx, double, (size_t)size *WIDTH)};
    for (int i = 0; i < size * WIDTH; i++) {
        net.values[i] = net.unknowns[i] = random_between(-1, 1);
    }
    for (int row = 0; row < size; row++) {
        assert_true(SN_PUSH(cx, &net.entries, (sn_sparse_entry){row, row, 1}));
    }
    for (int spring = 0; spring < springs; spring++) {
        const int a = random_below(size);
        add_spring(&net, a, (a + 1 + random_below(size - 1)) % size);
    }
    return net;
}

/* The larger networks fill in enough to be factorised by panels, and have loose points too. */
static void solutions_reproduce_the_unknowns(void **state)
{
    for (int size = 2; size < 1200; size += 1 + size / 3) {
        const network net = random_network(size, (2 + size % 4) * size);
        const sn_factorization *factor =
            sn_factorize(cx, size, net.entries.items, net.entries.count);
        assert_non_null(factor);
        sn_sparse_solve(factor, net.values, WIDTH);
        for (int i = 0; i < size * WIDTH; i++) {
            assert_near(net.values[i], net.unknowns[i], 1e-11);
        }
    }
}

static void only_positive_definite_matrices_are_taken(void **state)
{
    const sn_sparse_entry entries[] = {{0, 0, 1}, {1, 1, 1}, {0, 1, 2}};
    assert_null(sn_factorize(cx, 2, entries, SN_COUNT(entries)));
    assert_error("no single solution");
    assert_non_null(sn_factorize(cx, 0, NULL, 0));

    const network large = random_network(600, 3000);
    large.entries.items[300].value = -1000;
    assert_null(sn_factorize(cx, 600, large.entries.items, large.entries.count));
    assert_error("no single solution");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(solutions_reproduce_the_unknowns),
        TEST(only_positive_definite_matrices_are_taken),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
