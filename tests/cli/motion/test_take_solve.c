#include "support/filming.h"

static void write_pair(void)
{
    walker how = walker_defaults();
    how.rate = 30;
    const sn_performer *performer = walker_performer(how);
    const sn_footage views[] = {film(performer, front_camera(), 1, 0.05),
                                film(performer, side_camera(), 1, 0.05)};
    write_footage("front.json", &views[0]);
    write_footage("side.json", &views[1]);
    walker_write("walker.bvh", how);
}

static void a_take_goes_through_the_other_commands(void **state)
{
    write_pair();
    const shell_result result =
        assert_exit(0, "take-solve front.json side.json -o take.bvh --readings seen.json");
    assert_contains(result.err, "give --fps");
    assert_exit(0, "walk-bake take.bvh | motion-metrics --state walk --source take.bvh");
    assert_exit(0, "{ motion-metrics take.bvh --readings seen.json || true; } | jq -e "
                   "'.measured.pops_in_source > 0 and"
                   " any(.gates[]; .name == \"jitter_over_source_mps2\" and .passed)'");
    assert_exit(0, "walk-bake take.bvh --hands relaxed | render-skin --frame 9 -o frame.png");
    assert_exit(0, "take-solve - side.json --threads 1 < front.json | cmp - take.bvh");
}

static void a_skeleton_needs_no_motion(void **state)
{
    write_pair();
    assert_exit(0, "sed '/MOTION/,$d' walker.bvh > bare.bvh && take-solve front.json side.json "
                   "--skeleton bare.bvh -o take.bvh");
    assert_contains(read_text("take.bvh"), "Frames: 120");
    assert_contains(assert_exit(1, "walk-bake bare.bvh").err, "where MOTION should be");
}

static void mediapipe_needs_the_pictures_size(void **state)
{
    write_pair();
    assert_exit(0, "for view in front side; do jq 'map(.people[0].pose_keypoints_2d as $p | "
                   "{landmarks: [[0,16,16,16,15,15,15,18,17,0,0,"
                   "5,2,6,3,7,4,1,1,1,1,1,1,12,9,13,10,14,11,21,24,19,22] | map(3 * . | {x: ($p[.] "
                   "/ 1376), y: ($p[. + 1] / 768), visibility: $p[. + 2]})]})'"
                   " $view.json > mp-$view.json; done");
    assert_contains(assert_exit(1, "take-solve mp-front.json mp-side.json").err, "--size");
    assert_exit(
        0,
        "take-solve mp-front.json mp-side.json --size 1376x768 --skeleton walker.bvh -o shares.bvh;"
        " take-solve front.json side.json --skeleton walker.bvh -o pixels.bvh");
    assert_near(limb_error(performer_of(sn_bvh_read(cx, "shares.bvh")),
                           performer_of(sn_bvh_read(cx, "pixels.bvh")), false),
                0, 0.001);
}

static void feet_without_keypoints_stay_out_of_the_floor(void **state)
{
    write_pair();
    assert_exit(0, "for view in front side; do jq 'map(.people[0].pose_keypoints_2d |= .[:24] + "
                   ".[27:57])' $view.json > coco-$view.json; done;"
                   " take-solve coco-front.json coco-side.json -o take.bvh");
    const sn_performer *result = performer_of(sn_bvh_read(cx, "take.bvh"));
    for (int frame = 0; frame < result->paths.frame_count; frame++) {
        assert_true(sn_performer_point(result, frame, SN_HUMAN_TOES).z > 0);
    }
    assert_exit(0, "walk-bake take.bvh -o baked.bvh");
}

static void views_that_disagree_exit_2_and_are_written(void **state)
{
    write_pair();
    assert_exit(0, "jq '[.[range(0; length; 2)]]' side.json > quick.json");
    const shell_result result =
        assert_exit(2, "take-solve front.json quick.json -o take.bvh --report report.json");
    assert_contains(result.err, "two_view_agreement");
    assert_contains(result.err, "only 60 of its 120 frames");
    assert_contains(read_text("take.bvh"), "Frames: 60");
}

static void bad_usage_exits_1_and_writes_nothing(void **state)
{
    static const char *const CASES[][2] = {
        {"front.json", "one view cannot be solved"},
        {"front.json side.json ./side.json", "--cameras"},
        {"front.json front.json", "given twice"},
        {"front.json absent", "absent"},
        {"front.json side.json --size 5", "--size"},
        {"front.json side.json --layout coco17", "body25 (25)"},
        {"front.json side.json --person 2", "no person 2"},
        {"front.json side.json --up z", "--up is for the file of --skeleton"},
        {"front.json side.json --cameras c.toml --height 2", "--height is for views without"},
        {"front.json side.json --use a,b", "--use needs --cameras"},
        {"front.json side.json --skeleton legless.bvh", "--joint"},
    };
    write_pair();
    walker how = walker_defaults();
    how.dialect = LEGLESS;
    walker_write("legless.bvh", how);
    for (int i = 0; i < SN_COUNT(CASES); i++) {
        assert_contains(assert_exit(1, "take-solve %s -o take.bvh", CASES[i][0]).err, CASES[i][1]);
    }
    assert_exit(1, "test -e take.bvh");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_take_goes_through_the_other_commands),
        TEST(a_skeleton_needs_no_motion),
        TEST(mediapipe_needs_the_pictures_size),
        TEST(feet_without_keypoints_stay_out_of_the_floor),
        TEST(views_that_disagree_exit_2_and_are_written),
        TEST(bad_usage_exits_1_and_writes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
