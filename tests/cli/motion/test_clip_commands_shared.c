/* Real captures, judged by the outside checker. */
#include "support/support.h"

#define CLIPS "\"$SHARED\"/data/mocap"
#define CHECK "/usr/bin/python3 -B \"$SHARED\"/checks/check_bvh.py"

static void detection_agrees_with_the_collection(void **state)
{
    require_shared();
    assert_exit(0, "cd " CLIPS "; for file in $(jq -r '.[].file' clips.json); do"
                   " motion-metrics $file 2>/dev/null; done | cat > \"$OLDPWD/all.json\"; true");
    assert_exit(0,
                "jq -se --slurpfile known " CLIPS "/clips.json '[map(.measured.clip), $known[0]] |"
                " transpose | length == 16 and all(.[0].up == .[1].up and .[0].skip == .[1].skip"
                " and (.[0].unit_m / .[1].unit_m - 1 | fabs) < 0.06)' all.json");
}

static void baked_walks_meet_the_checker(void **state)
{
    static const struct {
        const char *name, *space;
        double knee_step, skate_left;
    } WALKS[] = {
        {"cmu_12_01_walk", "--unit-m 0.056444 --skip 1", 2, 0.4},
        {"cmu_02_01_walk", "--unit-m 0.056444", 2, 0.4},
        {"pymo_figure8_walk", "--unit-m 0.0254", 2, 0.4},
        {"mass_walk_humanik", "--unit-m 0.01", 2, 0.4},
        {"fair_zombie_walk_zup", "--unit-m 0.04 --up z", 5, 1},
        {"cmu_13_12_jump_6ch", "--unit-m 0.01 --skip 1", 5, 1},
    };
    require_shared();
    for (int i = 0; i < SN_COUNT(WALKS); i++) {
        assert_exit(
            0,
            "clip=" CLIPS
            "/%s.bvh; walk-bake $clip -o baked.bvh && motion-metrics baked.bvh --source $clip &&"
            " " CHECK " $clip baked.bvh %s | jq -e '.baked.bridged_slide_m.p95 <= 0.015 and"
            " .baked.bridged_slide_m.max <= 0.03 and .moved.other_joints_m.max <= 0.04 and"
            " .moved.added_knee_step_max_deg <= %g and .baked.skate_mps.mean <= %g * "
            ".source.skate_mps.mean'",
            WALKS[i].name, WALKS[i].space, WALKS[i].knee_step, WALKS[i].skate_left);
    }
}

static void runs_get_plants_and_walks_loop(void **state)
{
    require_shared();
    assert_exit(0, "walk-bake " CLIPS "/cmu_run.bvh --state run -o run.bvh &&"
                   " walk-bake " CLIPS "/mass_run_humanik.bvh --state run -o run.bvh");
    assert_exit(0, "for walk in cmu_12_01_walk cmu_02_01_walk pymo_figure8_walk; do"
                   " walk-bake " CLIPS "/$walk.bvh --loop |"
                   " motion-metrics --cycle --state walk --pops-min-move 0.03 || exit; done");
}

static void a_scaled_path_fails_and_passes_once_baked(void **state)
{
    require_shared();
    assert_exit(0,
                "awk 'NF > 90 {$1 *= 1.2; $3 *= 1.2} 1' " CLIPS "/cmu_12_01_walk.bvh > fast.bvh");
    assert_contains(assert_exit(2, "motion-metrics fast.bvh").err, "foot_skate_mps");
    assert_exit(0, "walk-bake fast.bvh -o baked.bvh && motion-metrics baked.bvh --source fast.bvh "
                   "--state walk &&"
                   " motion-metrics baked.bvh --state walk --pops-min-move 0.03");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(detection_agrees_with_the_collection),
        TEST(baked_walks_meet_the_checker),
        TEST(runs_get_plants_and_walks_loop),
        TEST(a_scaled_path_fails_and_passes_once_baked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
