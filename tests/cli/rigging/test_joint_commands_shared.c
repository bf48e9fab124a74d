#include "support/support.h"

static void plain_limbs_bend_150_degrees_either_way(void **state)
{
    require_shared();
    const int widths[] = {4, 6, 8, 12};
    for (int i = 0; i < SN_COUNT(widths); i++) {
        assert_exit(0,
                    "limb=\"$SHARED/data/skin/limb\"; rig-build \"$limb/width-%d.json\" | "
                    "weights-solve --correct -o limb.json && weights-lint limb.json --range 150 && "
                    "pose-trace limb.json \"$limb/bend.json\" | motion-metrics --area-loss 0.2",
                    widths[i]);
    }
}

static void the_pelican_needs_no_settings_at_any_spacing(void **state)
{
    require_shared();
    assert_exit(0, "cp \"$SHARED\"/data/skin/pelican/* .");
    for (int spacing = 3; spacing <= 10; spacing++) {
        assert_exit(
            0,
            "jq 'del(.parts[].weights) | .parts[].mesh.spacing = %d' rig.json | rig-build | "
            "weights-solve -o bird.json && weights-lint bird.json && "
            "pose-trace bird.json motion.json | motion-metrics",
            spacing);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(plain_limbs_bend_150_degrees_either_way),
        TEST(the_pelican_needs_no_settings_at_any_spacing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
