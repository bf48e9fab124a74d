/* pose-trace and motion-metrics on the pelican and the duck, against the original's results. */
#include "support/support.h"

static void solve(const char *figure, const char *method)
{
    require_shared();
    assert_exit(0, "ln -s $SHARED/data/skin/%s source", figure);
    assert_exit(0, "rig-build source/rig.json | weights-solve --method %s -o rig.json", method);
}

/* The largest relative difference between a figure of each member of two groups. */
static double difference(const char *group, const char *oracle_group, const char *figure)
{
    return shell_number("jq --slurpfile oracle source/oracle.json '.measured.%s as $ours | "
                        "[$oracle[0].%s | to_entries[] | select(.value.%s > 0) | "
                        "$ours[.key].%s / .value.%s - 1 | fabs] | max' report.json",
                        group, oracle_group, figure, figure, figure);
}

static void assert_like_the_oracle(const char *figure)
{
    solve(figure, "harmonic");
    assert_exit(0, "pose-trace rig.json source/motion.json -f ogs | motion-metrics");
    assert_exit(0, "pose-trace rig.json source/motion.json | motion-metrics -o report.json");
    assert_near(difference("bones", "boneMotion", "maxDisplacement"), 0, 1e-4);
    assert_near(difference("bones", "boneMotion", "maxStep"), 0, 1e-4);
    assert_near(difference("bones", "boneMotion", "medianStep"), 0, 0.004);
    assert_near(difference("parts", "parts", "surface.visiblePixelWeightedP95Stretch"), 0, 0.1);
    assert_near(difference("parts", "parts", "surface.visiblePixelWeightedP05Compression"), 0, 0.1);
}

static void the_pelican_passes(void **state)
{
    assert_like_the_oracle("pelican");
}

static void the_duck_passes(void **state)
{
    assert_like_the_oracle("duck");
}

static void assert_fails_in_both_formats(const char *motion, const char *gate, const char *part,
                                         const char *bone)
{
    for (int ogs = 0; ogs < 2; ogs++) {
        assert_exit(2, "pose-trace rig.json source/%s -f %s | motion-metrics -o report.json",
                    motion, ogs ? "ogs" : "json");
        assert_exit(0,
                    "jq -e 'any(.gates[]; .name == \"%s\" and .part == \"%s\" and .bone == \"%s\" "
                    "and .frame > 0 and .fix != \"\")' report.json",
                    gate, part, bone);
    }
}

static void the_pelican_folds_with_nearest_weights(void **state)
{
    solve("pelican", "nearest");
    assert_fails_in_both_formats("motion.json", "folds", "leg_n", "shin_n");
}

static void the_jittered_duck_fails_until_its_head_may_shake(void **state)
{
    solve("duck", "harmonic");
    assert_fails_in_both_formats("motion-jitter.json", "jitter", "figure", "head");
    assert_exit(0, "jq -e '.gates[] | select(.name == \"pop\") | .passed' report.json");
    assert_near(shell_number("jq .measured.parts.figure.motion.jitter report.json"),
                shell_number("jq .controls[].jitter source/oracle.json"), 0.02);
    assert_exit(
        0, "pose-trace rig.json source/motion-jitter.json | motion-metrics --allow-jitter head");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_pelican_passes),
        TEST(the_duck_passes),
        TEST(the_pelican_folds_with_nearest_weights),
        TEST(the_jittered_duck_fails_until_its_head_may_shake),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
