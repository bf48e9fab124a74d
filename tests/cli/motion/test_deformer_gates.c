/* The gates on what deformers and their constraints do. */
#include "support/support.h"

static void edit_rig(const char *edit)
{
    assert_exit(0,
                "cp \"$PROJECT/examples/fox/brows.png\" patch.png; jq '%s' "
                "\"$FIXTURES/deformed.rig.json\" | rig-build | weights-solve > rig.json",
                edit);
}

static void a_missed_target_names_the_limb(void **state)
{
    edit_rig(".constraints[0].target = [90, 0]");
    assert_contains(assert_exit(2, "pose-trace rig.json").err,
                    "reach of the limb on bone \"shoulder\"");
}

static void a_fold_by_a_deformer_blames_the_deformer(void **state)
{
    edit_rig(".parts[2].deformers[0].offsets[1] = [-200, 0]");
    assert_contains(assert_exit(2, "pose-trace rig.json | motion-metrics").err,
                    "ease the part's deformers");
}

#define JUMP                                                                                       \
    ".duration = 1 | .parts[3].deformers[0].pins[1].target = {keys: [{t: 0, v: [28, 15], curve: "  \
    "\"step\"}, {t: 0.5, v: [24, 22]}]} | .constraints[1].target = {part: \"tail\", vertex: 2} | " \
    ".parts[3].bones = [\"base\"] | .bones += [{name: \"base\"}]"

static void an_attached_bone_may_jump_with_its_target(void **state)
{
    edit_rig(JUMP);
    assert_contains(assert_exit(2, "pose-trace rig.json | motion-metrics").err, "part patch");
    edit_rig(JUMP " | .intents = [{kind: \"step\", part: \"tail\", from: 0.5, to: 0.5}]");
    assert_exit(0, "pose-trace rig.json | motion-metrics");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_missed_target_names_the_limb),
        TEST(a_fold_by_a_deformer_blames_the_deformer),
        TEST(an_attached_bone_may_jump_with_its_target),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
