#include "geometry/point_tree.h"
#include "support/support.h"

static void the_tree_agrees_with_trying_every_point(void **state)
{
    for (int count = 1; count < 400; count += 13) {
        sn_tagged_point *points = SN_NEW(cx, sn_tagged_point, count);
        for (int i = 0; i < count; i++) {
            points[i] = (sn_tagged_point){{random_below(30), random_below(10)}, i};
        }
        const sn_point_tree tree = sn_point_tree_make(points, count);
        for (int trial = 0; trial < 50; trial++) {
            const sn_vec2 place = {random_between(-20, 50), random_between(-20, 30)};
            double least = INFINITY;
            for (int i = 0; i < count; i++) {
                least = sn_min(least, sn_distance(points[i].at, place));
            }
            sn_nearest found = SN_NOTHING_NEAR;
            sn_point_tree_search(&tree, place, &found);
            assert_near(found.distance, least, 0);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(the_tree_agrees_with_trying_every_point)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
