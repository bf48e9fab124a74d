/* Scripts, presets and drivers on figures that are only joints. */
#include <string.h>

#include "geometry/algebra.h"
#include "support/figure.h"

static sn_report *report;

static sn_motion *act_over(const sn_rig *rig, const char *text, const sn_motion *beneath)
{
    sn_script script;
    sn_idle *idle = NULL;
    write_text("script.txt", text);
    report = sn_report_create(cx);
    const sn_act_options options = {.motions = beneath, .motion_count = beneath != NULL};
    return sn_script_read(cx, "script.txt", rig, &script, &idle)
               ? sn_act(cx, rig, sn_repertoire_load(cx, rig), &script, &options, report)
               : NULL;
}

static sn_motion *act(const sn_rig *rig, const char *text)
{
    sn_motion *motion = act_over(rig, text, NULL);
    assert_no_error();
    return motion;
}

static const sn_pose *layered(const sn_rig *rig, const sn_motion *first, const sn_motion *second,
                              double time)
{
    const sn_motion motions[] = {*first, *second};
    sn_player *player =
        sn_player_create(cx, rig, &(sn_play_options){.motions = motions, .motion_count = 2});
    sn_pose *pose = sn_pose_create(cx, rig);
    assert_no_error();
    assert_true(sn_player_pose(cx, player, time, pose));
    return pose;
}

static double dial(const sn_rig *rig, const sn_pose *pose, const char *name)
{
    const int index = SN_FIND(rig->controls, rig->control_count, name);
    assert_true(index >= 0);
    return pose->controls[index];
}

static double value(const sn_rig *rig, const sn_motion *motion, const char *name, double time)
{
    return dial(rig, pose_at(rig, motion, time, NULL), name);
}

static sn_affine socket(const sn_rig *rig, const sn_motion *motion, const char *name, double time)
{
    return sn_socket_frame(&rig->sockets[SN_FIND(rig->sockets, rig->socket_count, name)],
                           pose_at(rig, motion, time, NULL)->bones);
}

static double timeline(int index, const char *key)
{
    const sn_figure *entry = sn_figure_find(report->measured, "timeline")->first;
    while (index-- > 0) {
        entry = entry->next;
    }
    return sn_figure_find(entry, key)->number;
}

static void every_gesture_leaves_rest_and_returns_to_it(void **state)
{
    static const char *const NAMES[] = {"wave",
                                        "talk_beat",
                                        "talk duration=2",
                                        "point",
                                        "shrug",
                                        "think",
                                        "nod",
                                        "jump",
                                        "sit duration=3",
                                        "sad duration=2",
                                        "look to=up duration=1"};
    for (sn_view_kind view = SN_VIEW_FRONT; view <= SN_VIEW_SIDE; view++) {
        const sn_rig *rig = standing(view, view == SN_VIEW_SIDE ? -1 : 1, random_between(0.2, 3));
        const sn_pose *rest = pose_at(rig, NULL, 0, NULL);
        for (int k = 0; k < SN_COUNT(NAMES); k++) {
            const sn_motion *motion = act(rig, NAMES[k]);
            const sn_pose *first = pose_at(rig, motion, 0, NULL);
            const sn_pose *middle = pose_at(rig, motion, 0.3 * motion->duration, NULL);
            const sn_pose *last = pose_at(rig, motion, motion->duration, NULL);
            double moved = 0;
            for (int i = 0; i < rig->control_count; i++) {
                assert_near(first->controls[i], rest->controls[i], 1e-4);
                assert_near(last->controls[i], rest->controls[i], 1e-4);
                moved += fabs(middle->controls[i] - rest->controls[i]);
            }
            assert_true(moved > 0.2);
        }
    }
}

static void a_wave_follows_the_rule_for_its_view(void **state)
{
    const sn_rig *front = standing(SN_VIEW_FRONT, 1, 1);
    assert_near(value(front, act(front, "wave"), "rightUpperArmOpen", 1.2), 0.72, 0.045);
    assert_near(value(front, act(front, "wave"), "rightLowerArmSwing", 1.2), -0.275, 0.08);
    const sn_rig *left_facing = standing(SN_VIEW_SIDE, -1, 1);
    assert_near(value(left_facing, act(left_facing, "wave"), "leftUpperArmRaise", 1.2), 0.55, 0.05);
    assert_near(
        value(left_facing, act(left_facing, "wave side=far amount=0.5"), "rightUpperArmRaise", 1.2),
        0.275, 0.03);

    const sn_motion *five = act(front, "wave count=5 duration=4");
    int peaks = 0;
    for (int i = 1; i < 120; i++) {
        const double now = value(front, five, "rightHandSwing", i / 30.0);
        peaks += now > 0.3 && value(front, five, "rightHandSwing", (i - 1) / 30.0) <= 0.3;
    }
    assert_int_equal(peaks, 5);
}

static void a_gesture_borrows_an_arm_from_a_walk(void **state)
{
    const sn_rig *rig = standing(SN_VIEW_SIDE, 1, 1);
    const sn_motion *walk = act(rig, "walk steps=10");
    const sn_motion *wave = act(rig, "1 wave");
    const sn_motion *both = act(rig, "0 walk steps=10\n1 wave");
    static const char *const CONTROLS[] = {"rightUpperArmSwing", "rightUpperArmRaise",
                                           "leftUpperArmSwing", "leftFootX"};
    for (int i = 0; i < SN_COUNT(CONTROLS); i++) {
        const sn_motion *owner = i < 2 ? wave : walk;
        assert_near(dial(rig, layered(rig, walk, wave, 2.2), CONTROLS[i]),
                    value(rig, owner, CONTROLS[i], 2.2), 1e-4);
        assert_near(dial(rig, layered(rig, walk, wave, 4.2), CONTROLS[i]),
                    value(rig, walk, CONTROLS[i], 4.2), 1e-4);
        assert_near(value(rig, both, CONTROLS[i], 2.2), value(rig, owner, CONTROLS[i], 2.2), 1e-4);
    }
}

static void switches_crossfade_and_no_planted_foot_slides(void **state)
{
    static const char *const NAMES[] = {"wave", "walk",  "point", "idle",    "jump",
                                        "talk", "think", "sit",   "pick_up", "jog"};
    const sn_rig *rig = standing(SN_VIEW_THREE_QUARTER, 1, 1);
    const char *script = "";
    double at = 0;
    for (int i = 0; i < 24; i++) {
        at += random_between(0.5, 3);
        script = sn_format(cx, "%s%.2f %s\n", script, at, NAMES[random_below(SN_COUNT(NAMES))]);
    }
    write_text("random.txt", script);
    assert_exit(0, "rig-act figure.json random.txt -o m.json && pose-trace figure.json m.json -o "
                   "t.json && motion-metrics t.json -o r.json");
    assert_true(shell_number("jq '.gates[] | select(.name == \"foot_slide\") | .value' r.json") <
                3e-4);

    const sn_motion *motion = act(rig, "0 wave\n1 shrug");
    assert_true(value(rig, motion, "rightUpperArmRaise", 1.2) > 0.1 &&
                value(rig, motion, "rightShoulderRaise", 1.2) > 0.5);
    assert_near(value(rig, motion, "rightUpperArmRaise", 1.8), 0, 1e-4);
}

static void commands_for_the_legs_wait_their_turn(void **state)
{
    const sn_rig *rig = standing(SN_VIEW_SIDE, 1, 1);
    const sn_motion *motion = act(rig, "0 walk steps=4 stride=200\n1 jump\nthen walk steps=2 "
                                       "stride=200 direction=left\n+0.5 wave");
    assert_contains(warnings(), "script.txt:2: jump starts at");
    assert_near(timeline(1, "start"), timeline(0, "end"), 1e-9);
    assert_near(timeline(3, "start"), timeline(2, "end") + 0.5, 1e-9);
    assert_near(value(rig, motion, "travelX", motion->duration), 400, 1e-3);
    assert_near(socket(rig, motion, "chest", motion->duration).a, -1, 1e-9);

    act(rig, "0 walk\n3 point");
    assert_near(timeline(0, "end"), 3.5, 0.4);
}

static void pointing_and_picking_up_get_to_their_place(void **state)
{
    const sn_rig *rig = standing(SN_VIEW_SIDE, 1, 2);
    const sn_affine rest = socket(rig, NULL, "rightHand", 0);
    const sn_affine pointing =
        socket(rig, act(rig, "point targetX=150 targetY=-200"), "rightHand", 1);
    assert_near(pointing.x - rest.x, 300, 1e-3);
    assert_near(pointing.y - rest.y, -400, 1e-3);

    const double ground = socket(rig, NULL, "leftToe", 0).y;
    const sn_motion *motion = act(rig, "pick_up ahead=350 height=200\nput_down");
    const double contact = timeline(0, "contact");
    assert_near(contact, 1.1, 1e-9);
    assert_near(sn_distance(sn_origin(socket(rig, motion, "rightGrip", contact)),
                            (sn_vec2){350, ground - 200}),
                0, 4);
    assert_near(value(rig, motion, "heldBy", contact - 0.01), 0, 0);
    assert_near(value(rig, motion, "heldBy", contact), 1, 0);
    assert_near(value(rig, motion, "heldBy", motion->duration), 0, 0);
    assert_int_equal(report->failure_count, 0);

    act(rig, "pick_up ahead=3000");
    assert_false(sn_report_find(report, "socket_reach")->passed);
}

static void a_stoop_keeps_both_hands_above_the_ground_and_the_elbow_smooth(void **state)
{
    for (sn_view_kind view = SN_VIEW_FRONT; view <= SN_VIEW_SIDE; view++) {
        const sn_rig *rig = standing(view, 1, 1);
        const sn_motion *motion = act(rig, "pick_up");
        const double ground = socket(rig, NULL, "leftToe", 0).y;
        for (int i = 0; i <= 66; i++) {
            assert_true(socket(rig, motion, "leftGrip", i / 30.0).y < ground - 40);
            assert_true(socket(rig, motion, "rightGrip", i / 30.0).y < ground - 40);
        }
        assert_true((view == SN_VIEW_THREE_QUARTER) ==
                    (value(rig, motion, "heldBy", motion->duration) == 2));
    }
    standing(SN_VIEW_THREE_QUARTER, 1, 1);
    assert_exit(0, "for ahead in 170 210 250; do rig-act figure.json pick_up --ahead $ahead "
                   "--height 70 -o m.json && pose-trace figure.json m.json | motion-metrics || "
                   "exit; done");
}

static void a_prop_stays_with_its_hand_and_the_other_one_waves(void **state)
{
    const sn_rig *rig = standing(SN_VIEW_SIDE, 1, 1);
    const sn_motion *motion = act(rig, "0 pick_up side=left\n3 hold\n5 wave\n8 pass_prop");
    assert_true(value(rig, motion, "leftLowerArmSwing", 4) > 0.4);
    assert_true(value(rig, motion, "rightUpperArmRaise", 6) > 0.4);
    assert_near(value(rig, motion, "leftHandIk", timeline(3, "contact")), 1, 1e-4);
}

static void from_the_front_an_arm_reaches_out_without_raising_its_elbow(void **state)
{
    const sn_rig *rig = standing(SN_VIEW_FRONT, 1, 1);
    static const char *const SCRIPTS[] = {"pass_prop", "take_prop", "point amount=0.2"};
    for (int i = 0; i < SN_COUNT(SCRIPTS); i++) {
        const sn_affine *bones = pose_at(rig, act(rig, SCRIPTS[i]), 1, NULL)->bones;
        const int hand = SN_FIND(rig->bones, rig->bone_count, "rightHand");
        const int lower = rig->bones[hand].parent;
        assert_true(sn_segment_distance(sn_origin(bones[lower]),
                                        sn_origin(bones[rig->bones[lower].parent]),
                                        sn_origin(bones[hand])) < 15);
    }
}

static void a_toss_winds_up_and_lets_go_on_the_way(void **state)
{
    const sn_rig *rig = standing(SN_VIEW_SIDE, 1, 1);
    const sn_motion *motion = act(rig, "toss");
    const double contact = timeline(0, "contact");
    const sn_affine released = socket(rig, motion, "rightGrip", contact);
    assert_true(socket(rig, motion, "rightGrip", 0.35).x < -100);
    assert_true(released.x > 150);
    assert_true(socket(rig, motion, "rightGrip", contact + 0.15).y < released.y - 40);
}

static const char DIALS[] =
    "'bones':[{'name':'root'}],'parts':[],'controls':{'blink':{'min':0,'max':1},'breath':{},"
    "'lookLeft':{},'lookRight':{},'lookUp':{},'lookDown':{},'a':{},'b':{}}";

static void random_drivers_follow_their_seed_and_intervals(void **state)
{
    const sn_rig *rig = rig_of(DIALS);
    const sn_motion *motion =
        act(rig, "0 random_pulse seed=4 burstChance=0 duration=60\n0 random_hold seed=4");
    double last = -10;
    int blinks = 0;
    for (int i = 1; i < 1800; i++) {
        const sn_pose *pose = pose_at(rig, motion, i / 30.0, NULL);
        assert_true(dial(rig, pose, "lookLeft") * dial(rig, pose, "lookRight") == 0);
        if (dial(rig, pose, "blink") > 0.99 && i / 30.0 > last + 0.2) {
            assert_true(blinks++ == 0 || fabs(i / 30.0 - last - 3.76) < 1.6);
            last = i / 30.0;
        }
    }
    assert_true(blinks > 10);
    assert_exit(0, "rig-act rig.json random_pulse --seed 1 > a && rig-act rig.json random_pulse "
                   "--seed 1 | cmp - a && "
                   "! rig-act rig.json random_pulse --seed 2 | cmp -s - a");
}

static void a_cycle_has_its_waveform_and_closes_a_loop(void **state)
{
    const sn_rig *rig = rig_of(DIALS);
    assert_near(value(rig, act(rig, "cycle period=4"), "breath", 2), 0.6, 1e-4);
    assert_near(value(rig, act(rig, "cycle control=a waveform=triangle period=4 to=2"), "a", 0.5),
                0.5, 1e-4);
    assert_near(value(rig, act(rig, "cycle control=a waveform=saw period=4"), "a", 3), 0.75, 1e-4);
    assert_near(value(rig, act(rig, "cycle control=a waveform=square period=4"), "a", 2.5), 1,
                1e-4);
    const sn_motion *closed = act_over(rig, "cycle period=0.45", motion_of("'loop':true"));
    assert_true(closed->loop);
    assert_near(value(rig, closed, "breath", 1), 0, 1e-9);
}

static const char CHAIN[] =
    "'bones':[{'name':'root'},{'name':'rope','parent':'root','rotation':90,'length':50},"
    "{'name':'rope2','parent':'rope','x':50,'length':50}],'parts':[]";

static double swing_of(const sn_rig *rig, const sn_motion *beneath, const sn_motion *spring,
                       int bone, double time)
{
    const sn_affine m = layered(rig, beneath, spring, time)->bones[bone];
    return sn_affine_angle(m) - 90;
}

static void a_spring_trails_overshoots_by_its_damping_and_rests(void **state)
{
    const sn_rig *rig = rig_of(CHAIN);
    write_json("move.json",
               "{'schema':'sinew.motion/1','sampleRate':30,'duration':6,'tracks':[{'bone':'root',"
               "'property':'rotate','keys':[{'t':0.2,'v':0,'curve':'smooth'},{'t':0.6,'v':30}]}]}");
    const sn_motion *move = sn_motion_read(cx, "move.json");
    const sn_motion *loose = act_over(rig, "follow_through bone=rope damping=0.2", move);
    assert_true(swing_of(rig, move, loose, 1, 0.4) < 12);
    assert_true(swing_of(rig, move, loose, 2, 0.4) < swing_of(rig, move, loose, 1, 0.4));
    assert_true(swing_of(rig, move, loose, 1, 0.8) > 35);
    assert_near(swing_of(rig, move, loose, 2, 6), 30, 0.1);
    assert_int_equal(act_over(rig, "follow_through bone=rope segments=1", move)->track_count, 1);
}

static void a_spring_on_a_loop_has_no_seam(void **state)
{
    rig_of(CHAIN);
    write_json("sway.json", "{'schema':'sinew.motion/"
                            "1','sampleRate':30,'duration':1,'loop':true,'tracks':[{'bone':'root',"
                            "'property':'x','expression':'oscillate(time + 0.2, -20, 20, 1)'}]}");
    assert_exit(
        0, "rig-act rig.json follow_through sway.json --bone rope --damping 0.1 -o spring.json && "
           "pose-trace rig.json sway.json spring.json | motion-metrics -o r.json --amplitude "
           "rope2.x=45:");
    assert_exit(0, "jq -e '[.gates[].name] | index(\"loop_seam\")' r.json");
}

static void springs_that_follow_each_other_are_refused(void **state)
{
    const sn_rig *rig = rig_of(DIALS);
    const sn_motion *lag = act(rig, "0 set a=1 duration=2\n0 follow_through control=b follow=a:2");
    assert_true(value(rig, lag, "b", 0.2) < -0.3);
    assert_null(act_over(
        rig, "0 follow_through control=a follow=b\n0 follow_through control=b follow=a", NULL));
    assert_error("script.txt:1: the spring on a follows itself in a circle");
}

static void scripts_read_as_people_save_them(void **state)
{
    standing(SN_VIEW_SIDE, 1, 1);
    write_text("clean.txt", "0 wave count=2\n62.5 talk_beat side=left\n");
    write_text("messy.txt", "\xef\xbb\xbf# scene 1\r\n\r\n0s\tWave  --count 2 # "
                            "hello\r\n1:02.5\xc2\xa0talk-beat SIDE = \"Left\"");
    assert_exit(
        0,
        "iconv -f utf-8 -t utf-16 clean.txt > wide.txt; for f in clean messy wide; do "
        "rig-act figure.json $f.txt | jq -c .tracks > $f; done; cmp clean messy && cmp clean wide");
}

static void bad_scripts_are_refused_with_their_line(void **state)
{
    static const char *const CASES[][2] = {
        {"0 idle\n1 wav", "script.txt:2: there is no command \"wav\"; did you mean \"wave\""},
        {"1,5 wave", "script.txt:1: a time is seconds"},
        {"2 wave\n1 point", "script.txt:2: 1 s is before"},
        {"0 wave count=2.5", "give a whole number"},
        {"0 wave side=up", "give one of: left right"},
        {"0 wave amount", "a name or a value is missing"},
        {"\n0 walk stride=9000", "script.txt:2: "},
        {"0 random_pulse", "has no control \"blink\""},
        {"0 trot", "wrong number of legs"},
        {"# nothing", "has no commands"},
    };
    const sn_rig *rig = standing(SN_VIEW_SIDE, 1, 1);
    for (int i = 0; i < SN_COUNT(CASES); i++) {
        assert_null(act_over(rig, CASES[i][0], NULL));
        assert_error(CASES[i][1]);
    }
    act(rig, "wave cuont=2");
    assert_contains(warnings(), "did you mean \"count\"");
    assert_null(act_over(rig_of(DIALS), "wave", NULL));
    assert_error("needs the controls rightUpperArmRaise, rightLowerArmSwing, rightHandIk");
}

static void an_idle_config_breathes_along_the_worlds_axes(void **state)
{
    rig_of(CHAIN);
    write_json("idle.json", "{'duration':2,'sampleRate':10,'channels':[{'bone':'rope2','property':'"
                            "y','amplitude':-3}]}");
    assert_exit(0, "rig-act rig.json idle.json -o m.json && pose-trace rig.json m.json -o t.json");
    assert_exit(0, "jq -e '.clip.loop and .frames[8].rigs[0].bones.rope2[4:] == [0, 47]' t.json");

    static const char *const REFUSED[][2] = {
        {".breaths = 1.5", "whole number"},
        {".inhale = 0.9", "inhale"},
        {".duration = 2.05", "whole number of frames"},
        {".channels[0].amplitude = 0", "does not move"},
        {".channels[0] += {property: \"rotate\", amplitude: 16}", "not an idle"},
        {".channels[0].lag = 0.6", "lag"},
        {".channels += .channels", "keep one"},
        {".channels[0].bone = \"rop\"", "no bone"},
    };
    for (int i = 0; i < SN_COUNT(REFUSED); i++) {
        assert_contains(assert_exit(1, "jq '%s' idle.json > bad.json && rig-act rig.json bad.json",
                                    REFUSED[i][0])
                            .err,
                        REFUSED[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_gesture_leaves_rest_and_returns_to_it),
        TEST(a_wave_follows_the_rule_for_its_view),
        TEST(a_gesture_borrows_an_arm_from_a_walk),
        TEST(switches_crossfade_and_no_planted_foot_slides),
        TEST(commands_for_the_legs_wait_their_turn),
        TEST(pointing_and_picking_up_get_to_their_place),
        TEST(a_stoop_keeps_both_hands_above_the_ground_and_the_elbow_smooth),
        TEST(a_prop_stays_with_its_hand_and_the_other_one_waves),
        TEST(from_the_front_an_arm_reaches_out_without_raising_its_elbow),
        TEST(a_toss_winds_up_and_lets_go_on_the_way),
        TEST(random_drivers_follow_their_seed_and_intervals),
        TEST(a_cycle_has_its_waveform_and_closes_a_loop),
        TEST(a_spring_trails_overshoots_by_its_damping_and_rests),
        TEST(a_spring_on_a_loop_has_no_seam),
        TEST(springs_that_follow_each_other_are_refused),
        TEST(scripts_read_as_people_save_them),
        TEST(bad_scripts_are_refused_with_their_line),
        TEST(an_idle_config_breathes_along_the_worlds_axes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
