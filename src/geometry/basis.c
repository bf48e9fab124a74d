/* Gram-Schmidt with pivoting: the set that is missed worst becomes the next shape, and is taken
 * out of all the others. That set is then met exactly, so it ends within `set_count` steps. */
#include "geometry/basis.h"

static sn_vec2 *set_at(sn_vec2 *sets, int index, int point_count)
{
    return sets + (size_t)index * (size_t)point_count;
}

/* Of the sets with a point beyond the tolerance, the one with the largest sum of squares; or -1. */
static int worst_set(sn_vec2 *sets, int set_count, int point_count, double tolerance)
{
    int worst = -1;
    double most = 0;
    for (int i = 0; i < set_count; i++) {
        const sn_vec2 *set = set_at(sets, i, point_count);
        double sum = 0;
        double largest = 0;
        for (int point = 0; point < point_count; point++) {
            const double square = sn_dot(set[point], set[point]);
            sum += square;
            largest = sn_max(largest, square);
        }
        if (largest > tolerance * tolerance && sum > most) {
            most = sum;
            worst = i;
        }
    }
    return worst;
}

static double inner_product(const sn_vec2 *a, const sn_vec2 *b, int count)
{
    double sum = 0;
    for (int i = 0; i < count; i++) {
        sum += sn_dot(a[i], b[i]);
    }
    return sum;
}

static void take_out(sn_basis_shape shape, sn_vec2 *sets, int set_count, int point_count)
{
    const double size = inner_product(shape.offsets, shape.offsets, point_count);
    double heaviest = 1;
    for (int i = 0; i < set_count; i++) {
        sn_vec2 *set = set_at(sets, i, point_count);
        shape.weights[i] = inner_product(set, shape.offsets, point_count) / size;
        heaviest = sn_max(heaviest, fabs(shape.weights[i]));
        for (int point = 0; point < point_count; point++) {
            set[point] = sn_sub(set[point], sn_scale(shape.offsets[point], shape.weights[i]));
        }
    }
    for (int i = 0; i < set_count; i++) {
        shape.weights[i] /= heaviest;
    }
    for (int point = 0; point < point_count; point++) {
        shape.offsets[point] = sn_scale(shape.offsets[point], heaviest);
    }
}

bool sn_basis_fit(sn_context *cx, sn_vec2 *sets, int set_count, int point_count, double tolerance,
                  sn_basis *basis)
{
    for (int count = 0; count < 2 * point_count; count++) {
        const int worst = worst_set(sets, set_count, point_count, tolerance);
        if (worst < 0) {
            break;
        }
        const sn_basis_shape shape = {
            SN_COPY(cx, sn_vec2, set_at(sets, worst, point_count), point_count),
            SN_NEW(cx, double, set_count)};
        if (!shape.offsets || !shape.weights || !SN_PUSH(cx, basis, shape)) {
            return false;
        }
        take_out(shape, sets, set_count, point_count);
    }
    return true;
}
