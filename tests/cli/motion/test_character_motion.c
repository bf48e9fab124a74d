/* Gaits and gestures on drawn characters, and the gates that judge them. */
#include "support/figure.h"
#include "support/repertoire.h"

static void stock_rigs_and_the_sheet_walk_and_act_within_every_gate(void **state)
{
    assert_walks_and_acts("stock:humanoid");
    assert_walks_and_acts("stock:humanoid-side");
    assert_walks_and_acts("$PROJECT/data/sheet.svg --view threeQuarter");
}

static void a_characters_bounds_are_those_of_all_its_points(void **state)
{
    write_text("script.txt", "wave\njump\nshrug\n");
    assert_exit(
        0, "rig-build stock:humanoid-front -o r.json && rig-act r.json script.txt -o m.json && "
           "for flag in --all-points ''; do pose-trace r.json m.json $flag --frames 0:0 | "
           "jq -c .clip.bounds; done > bounds && test $(uniq bounds | wc -l) = 1 -a -s bounds");
}

static void the_dog_walks_and_trots(void **state)
{
    assert_exit(0, "rig-build stock:dog -o dog.json && for gait in walk trot; do walk-bake "
                   "dog.json --gait $gait --steps 4 -o m.json && "
                   "pose-trace dog.json m.json | motion-metrics -o r.json || exit; done");
    assert_exit(0, "jq -e '[.measured.feet[].steps] | length == 4 and min >= 2' r.json");
    write_text("moods.txt", "0 walk steps=8\n0 happy\n1 surprised\n2 scared\n");
    assert_exit(0, "rig-act dog.json moods.txt | pose-trace dog.json - -o t.json");
    assert_contains(assert_exit(1, "rig-act dog.json wave").err, "needs the controls");
}

/* Edits a walk's motion with jq, and expects one gate to fail on it. */
static void assert_fails(const char *gate, const char *edit, const char *flags)
{
    assert_exit(2,
                "jq 'def keys_of(c): .tracks[] | select(.control == c) | .keys[].v; %s' walk.json "
                "> m.json; "
                "pose-trace figure.json m.json > t.json; motion-metrics t.json %s -o r.json",
                edit, flags);
    assert_contains(assert_exit(0, "jq -c '[.gates[] | select(.passed | not) | .name]' r.json").out,
                    sn_format(cx, "\"%s\"", gate));
}

static void bad_footwork_fails_its_gate(void **state)
{
    standing(SN_VIEW_SIDE, 1, 1);
    assert_exit(
        0, "walk-bake figure.json --steps 6 --stride 200 -o walk.json && pose-trace figure.json "
           "walk.json | motion-metrics");
    assert_fails("foot_slide", "keys_of(\"travelX\") *= 1.1", "");
    assert_fails("foot_slide_max_m", "keys_of(\"travelX\") *= 1.1", "");
    assert_fails("penetration_max_m",
                 "keys_of(\"leftFootY\") += 12 | keys_of(\"hipsRaise\") -= 0.3", "");
    assert_fails("foot_lift", ".intents[0].lift *= 4", "");
    assert_fails("foot_clearance",
                 "keys_of(\"leftFootY\") |= ([., -2.5] | max) | keys_of(\"leftFootRoll\") = 0 | "
                 "keys_of(\"hipsRaise\") = -1",
                 "");
    assert_fails("alternating_contacts", "keys_of(\"leftFootY\") = -40", "");
    assert_fails("foot_clearance", ".tracks = [] | .intents = []", "--state walk");
    assert_exit(0, "jq '(.tracks[] | select(.control == \"travelX\") | .keys[].v) *= 1.1 | "
                   ".intents += [{kind: \"slide\", bone: \"hips\"}]' "
                   "walk.json > m.json && pose-trace figure.json m.json | motion-metrics");

    assert_exit(0, "walk-bake figure.json --gait run --steps 8 --in-place -o walk.json && "
                   "pose-trace figure.json walk.json | motion-metrics");
    assert_fails("foot_slide", "keys_of(\"groundScroll\") *= 1.1", "");
}

static void a_joint_past_its_limit_fails(void **state)
{
    standing(SN_VIEW_SIDE, 1, 1);
    assert_exit(2, "walk-bake figure.json | pose-trace figure.json - | "
                   "jq '(.rigs[0].rig.bones[] | select(.name == \"leftLowerLeg\") | .max) = 30' | "
                   "motion-metrics -o r.json");
    assert_exit(0, "jq -e '.gates[] | select(.name == \"joint_limit_frames\") | .value > 0 and "
                   ".bone == \"leftLowerLeg\"' r.json");
}

static void a_hand_over_the_face_fails_unless_it_is_meant(void **state)
{
    write_json("m.json", "{'schema':'sinew.motion/1','sampleRate':10,'duration':1,'tracks':["
                         "{'control':'rightUpperArmRaise','value':0.5},{'control':'"
                         "rightLowerArmSwing','value':0.8}]}");
    assert_exit(2, "rig-build stock:humanoid -o r.json && pose-trace r.json m.json | "
                   "motion-metrics -o g.json");
    assert_exit(0, "jq -e '.gates[] | select(.name == \"hand_over_face\") | .passed == false and "
                   ".bone == \"rightHand\"' g.json");
    assert_exit(0, "jq '.intents = [{kind: \"touch\", bone: \"rightHand\"}]' m.json | pose-trace "
                   "r.json - | motion-metrics");
}

static void ranges_bound_controls_and_sockets(void **state)
{
    standing(SN_VIEW_SIDE, 1, 1);
    assert_exit(0, "walk-bake figure.json --lift 40 | pose-trace figure.json - -o t.json");
    assert_exit(0, "motion-metrics t.json --amplitude leftFoot.y=32: --range hipsRaise=-1:0");
    assert_contains(assert_exit(2, "motion-metrics t.json --amplitude leftFoot.y=:10").err,
                    "value_range");
    assert_contains(assert_exit(2, "motion-metrics t.json --range hipsRaise=0:").err,
                    "value_range");
    assert_contains(assert_exit(1, "motion-metrics t.json --range hipRaise=0:").err,
                    "did you mean \"hipsRaise\"");
    assert_contains(assert_exit(1, "motion-metrics t.json --range hipsRaise=1").err,
                    "NAME=LOW:HIGH");
}

static void the_ground_scrolls_with_a_walk_in_place(void **state)
{
    standing(SN_VIEW_SIDE, -1, 2);
    assert_exit(0, "walk-bake figure.json --steps 3 --stride 300 --scroll ground.json "
                   "--walker-scale 0.5 -o walk.json");
    assert_near(shell_number("jq '.tracks[0].keys[-1].v' ground.json"), 450, 1e-3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(stock_rigs_and_the_sheet_walk_and_act_within_every_gate),
        TEST(a_characters_bounds_are_those_of_all_its_points),
        TEST(the_dog_walks_and_trots),
        TEST(bad_footwork_fails_its_gate),
        TEST(a_joint_past_its_limit_fails),
        TEST(a_hand_over_the_face_fails_unless_it_is_meant),
        TEST(ranges_bound_controls_and_sockets),
        TEST(the_ground_scrolls_with_a_walk_in_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
