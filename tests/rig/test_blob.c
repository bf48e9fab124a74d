#include "geometry/bezier.h"
#include "support/play.h"

static void the_example_blob_keeps_its_area_and_stays_above_the_ground(void **state)
{
    assert_exit(0, "cp \"$PROJECT\"/examples/blob/*.json .");
    const sn_rig *rig = sn_rig_read(cx, "rig.json");
    const sn_motion *bounce = sn_motion_read(cx, "bounce.json");
    const int body = SN_FIND(rig->parts, rig->part_count, "body");
    const int count = rig->parts[body].point_count / 3;
    const double area = sn_outline_area((const sn_vertex *)rig->parts[body].points, count);
    sn_box sizes = SN_EMPTY_BOX;
    for (int frame = 0; frame <= bounce->duration * bounce->rate; frame++) {
        const sn_vertex *posed =
            (const sn_vertex *)pose_at(rig, bounce, frame / bounce->rate, NULL)->points[body];
        const sn_box box = sn_outline_bounds(posed, count, true);
        assert_near(sn_outline_area(posed, count) / area, 1, 0.01);
        assert_true(box.max.y < 0.5);
        sizes = sn_box_with(sizes, sn_box_size(box));
    }
    assert_true(sizes.max.y > 1.5 * sizes.min.y);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_example_blob_keeps_its_area_and_stays_above_the_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
