#include "support/repertoire.h"
#include "support/support.h"

static void outside_characters_walk_and_act_within_every_gate(void **state)
{
    require_shared();
    assert_walks_and_acts("$SHARED/data/art/downfall-worker.svg");
    assert_walks_and_acts("$SHARED/data/art/kenney-adventurer.svg");
}

static void stubby_legs_take_long_steps_in_every_gait_without_folding(void **state)
{
    require_shared();
    assert_exit(0, "rig-build $SHARED/data/art/kenney-adventurer.svg | weights-solve -o k.json");
    const double leg = 380 * shell_number("jq .anatomy.legUnit k.json");
    assert_exit(0, "walk-bake k.json --steps 6 --report r.json -o m.json");
    assert_true(shell_number("jq .measured.stride r.json") > 0.6 * leg);
    assert_exit(0, "for act in jog run pick_up; do rig-act k.json $act | pose-trace k.json - | "
                   "motion-metrics || exit; done");
}

static void a_head_in_one_piece_has_its_chin_at_the_bottom(void **state)
{
    require_shared();
    assert_exit(0,
                "rig-build $SHARED/data/art/kenney-adventurer.svg | weights-solve | pose-trace | "
                "jq -e '.frames[0].rigs[0].sockets | .chin[1] > .head[1]'");
}

static void the_ducks_idle_config_passes(void **state)
{
    require_shared();
    assert_exit(0, "rig-build $SHARED/data/skin/duck/rig.json | weights-solve -o duck.json && "
                   "rig-act duck.json $SHARED/data/skin/duck/idle.json | pose-trace duck.json - -o "
                   "t.json && motion-metrics t.json");
    assert_exit(0, "jq -e '[.frames[0, 24].rigs[0].bones.chest] | .[1][5] < .[0][5] - 0.5' t.json");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(outside_characters_walk_and_act_within_every_gate),
        TEST(stubby_legs_take_long_steps_in_every_gait_without_folding),
        TEST(a_head_in_one_piece_has_its_chin_at_the_bottom),
        TEST(the_ducks_idle_config_passes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
