/* Real clips projected into two views, and a real take from four cameras. */
#include "measure/capture/series.h"
#include "support/filming.h"

#define CLIPS "\"$SHARED\"/data/mocap"
#define TAKE CLIPS "/keypoints_pose2sim"

static const sn_performer *load(const char *path)
{
    const sn_capture *clip = sn_bvh_read(cx, path);
    assert_no_error();
    return performer_of(clip);
}

static const sn_performer *project(const char *name, const char *front, const char *side)
{
    assert_exit(0, "ln -sf " CLIPS "/%s.bvh source.bvh", name);
    const sn_performer *truth = load("source.bvh");
    const sn_footage views[] = {film(truth, front_camera(), 2, 0.05),
                                film(truth, side_camera(), 2, 0.05)};
    write_footage(front, &views[0]);
    write_footage(side, &views[1]);
    return truth;
}

static void projected_clips_solve_to_a_centimetre(void **state)
{
    static const char *const NAMES[] = {"cmu_12_01_walk", "cmu_jumping_jacks", "cmu_10_03_kick_daz",
                                        "mass_run_humanik", "cmu_run"};
    require_shared();
    for (int i = 0; i < SN_COUNT(NAMES); i++) {
        const sn_performer *truth = project(NAMES[i], "front.json", "side.json");
        assert_exit(0, "take-solve front.json side.json --fps %g --skeleton source.bvh -o own.bvh",
                    truth->paths.rate);
        assert_exit(
            0, "take-solve front.json side.json --fps %g --metres-per-pixel 0.004 -o standard.bvh",
            truth->paths.rate);
        const double errors[] = {limb_error(load("own.bvh"), truth, true),
                                 limb_error(load("standard.bvh"), truth, false)};
        print_message("%s: %.2f cm, and %.2f cm on the standard skeleton\n", NAMES[i],
                      100 * errors[0], 100 * errors[1]);
        assert_near(errors[0], 0, 0.01);
        assert_near(errors[1], 0, 0.015);
    }
}

static void two_different_walks_exit_2(void **state)
{
    require_shared();
    project("cmu_12_01_walk", "front.json", "unused.json");
    project("cmu_02_01_walk", "unused.json", "side.json");
    assert_contains(assert_exit(2, "take-solve front.json side.json --fps 120 -o take.bvh").err,
                    "two_view_agreement");
}

static void two_cameras_come_within_4_cm_of_four(void **state)
{
    enum {
        FRAMES = 100,
        JOINTS = 12
    };
    static const int BONES[] = {SN_HUMAN_UPPER_ARM, SN_HUMAN_LOWER_ARM, SN_HUMAN_HAND,
                                SN_HUMAN_UPPER_LEG, SN_HUMAN_LOWER_LEG, SN_HUMAN_FOOT};
    require_shared();
    assert_exit(0, "take-solve " TAKE "/cam?_json --cameras " TAKE "/*.toml --fps 60 -o four.bvh");
    assert_exit(0,
                "take-solve " TAKE "/cam[34]_json --cameras " TAKE "/*.toml --fps 60 -o two.bvh");
    const sn_performer *four = load("four.bvh");
    const sn_performer *two = load("two.bvh");
    assert_int_equal(two->paths.frame_count, FRAMES);
    double distances[FRAMES * JOINTS];
    for (int i = 0; i < SN_COUNT(distances); i++) {
        const int bone = sn_human_sided(BONES[i % JOINTS / 2], i % 2);
        distances[i] = sn_distance3(sn_performer_point(two, i / JOINTS, bone),
                                    sn_performer_point(four, i / JOINTS, bone));
    }
    const double median = sn_series_quantile(distances, SN_COUNT(distances), 0.5);
    print_message("cameras 3 and 4: a median of %.2f cm\n", 100 * median);
    assert_near(median, 0, 0.04);
    assert_exit(0, "walk-bake four.bvh -o baked.bvh");
    assert_exit(2, "take-solve " TAKE "/cam[34]_json --cameras " TAKE
                   "/*.toml --use 1,2 -o wrong.bvh");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(projected_clips_solve_to_a_centimetre),
        TEST(two_different_walks_exit_2),
        TEST(two_cameras_come_within_4_cm_of_four),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
