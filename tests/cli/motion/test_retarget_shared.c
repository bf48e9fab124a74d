/* Real captures on the stock rigs and on outside art. */
#include "support/support.h"

#define CLIPS "\"$SHARED\"/data/mocap"

static void every_clip_keeps_its_feet(void **state)
{
    require_shared();
    assert_exit(0,
                "rigs=(humanoid{,-front,-side}); for rig in ${rigs[@]}; do"
                " rig-build stock:$rig | jq -c '.parts = [] | del(.drawOrder)' > $rig.json; done;"
                " for clip in " CLIPS "/*.bvh; do"
                " motion-retarget $clip ${rigs[turn++ %% 3]}.json > /dev/null || exit; done");
}

static void walks_and_jumping_jacks_pass_every_gate(void **state)
{
    static const char *const RIGS[] = {"stock:humanoid-side",
                                       "\"$PROJECT\"/data/sheet.svg --view threeQuarter",
                                       "\"$SHARED\"/data/art/downfall-worker.svg"};
    require_shared();
    for (int i = 0; i < SN_COUNT(RIGS); i++) {
        assert_exit(0, "rig-build %s | weights-solve > rig.json", RIGS[i]);
        assert_exit(0, "motion-retarget " CLIPS "/cmu_02_01_walk.bvh rig.json |"
                       " pose-trace rig.json - | motion-metrics --state walk");
        assert_exit(0, "motion-retarget " CLIPS "/cmu_jumping_jacks.bvh rig.json |"
                       " pose-trace rig.json - | motion-metrics");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_clip_keeps_its_feet),
        TEST(walks_and_jumping_jacks_pass_every_gate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
