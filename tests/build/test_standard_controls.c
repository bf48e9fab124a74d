/* The standard skeleton and controls, on puppets that are only joints. */
#include <string.h>

#include "formats/character/standard_json.h"
#include "geometry/algebra.h"
#include "support/figure.h"

#define POSE(rig, ...)                                                                             \
    pose_with(rig, (const sn_setting[]){__VA_ARGS__},                                              \
              (int)(sizeof((const sn_setting[]){__VA_ARGS__}) / sizeof(sn_setting)))
#define RESTING_KNEE 6.28 /* degrees */
#define REST(rig) pose_with(rig, NULL, 0)

static const sn_pose *pose_with(const sn_rig *rig, const sn_setting *settings, int count)
{
    const sn_play_options options = {.settings = settings, .setting_count = count};
    sn_player *player = sn_player_create(cx, rig, &options);
    sn_pose *pose = sn_pose_create(cx, rig);
    assert_no_error();
    assert_true(sn_player_pose(cx, player, 0, pose));
    return pose;
}

static sn_affine bone(const sn_rig *rig, const sn_pose *pose, const char *name)
{
    const int index = SN_FIND(rig->bones, rig->bone_count, name);
    assert_true(index >= 0);
    return pose->bones[index];
}

static double turn_of(const sn_rig *rig, const sn_pose *pose, const char *name)
{
    const sn_affine now = bone(rig, pose, name);
    const sn_affine rest = bone(rig, REST(rig), name);
    return sn_wrap_degrees(sn_affine_angle(now) - sn_affine_angle(rest));
}

static sn_vec2 socket(const sn_rig *rig, const sn_pose *pose, const char *name)
{
    const int index = SN_FIND(rig->sockets, rig->socket_count, name);
    assert_true(index >= 0);
    return sn_apply(pose->bones[rig->sockets[index].bone], rig->sockets[index].point);
}

static sn_vec2 moved(const sn_rig *rig, const sn_pose *pose, const char *name)
{
    return sn_sub(socket(rig, pose, name), socket(rig, REST(rig), name));
}

static bool has_control(const sn_rig *rig, const char *name)
{
    return SN_FIND(rig->controls, rig->control_count, name) >= 0;
}

static void swings_turn_by_their_stated_degrees_toward_the_front(void **state)
{
    static const struct {
        const char *control, *bone;
        double clockwise;
    } SWINGS[] = {
        {"rightUpperArmSwing", "rightUpperArm", -80},
        {"leftUpperArmRaise", "leftUpperArm", -160},
        {"leftLowerArmSwing", "leftLowerArm", -150},
        {"rightHandSwing", "rightHand", -40},
        {"leftUpperLegSwing", "leftUpperLeg", -70},
        {"leftLowerLegSwing", "leftLowerLeg", 140 - RESTING_KNEE},
        {"leftFootSwing", "leftFoot", -35},
        {"spineLean", "chest", 20},
    };
    for (int facing = -1; facing <= 1; facing += 2) {
        const sn_rig *rig = standing(SN_VIEW_SIDE, facing, 1);
        for (int i = 0; i < SN_COUNT(SWINGS); i++) {
            const sn_pose *pose = POSE(rig, {"leftFootIk", 0}, {SWINGS[i].control, 1});
            assert_near(turn_of(rig, pose, SWINGS[i].bone), facing * SWINGS[i].clockwise, 0.01);
        }
    }
}

static void cut_outs_have_their_own_ranges(void **state)
{
    sn_puppet puppet = figure(SN_VIEW_THREE_QUARTER, 1, 1, false);
    puppet.is_stock = false;
    const sn_rig *rig = rig_from(&puppet);
    assert_near(
        turn_of(rig, POSE(rig, {"leftFootIk", 0}, {"leftLowerLegSwing", 1}), "leftLowerLeg"),
        110 - RESTING_KNEE, 0.01);
    assert_near(turn_of(rig, POSE(rig, {"spineLean", 3.5}), "chest"), 70, 1e-6);
    assert_near(moved(rig, POSE(rig, {"hipsRaise", -3}), "seat").y, 180, 1e-6);
}

static void px_follow_the_length_of_the_limbs(void **state)
{
    const sn_rig *rig = standing(SN_VIEW_SIDE, -1, 0.25);
    const sn_vec2 step =
        moved(rig, POSE(rig, {"hipsRaise", -1}, {"leftFootX", 80}, {"leftFootY", -20}), "leftFoot");
    assert_near(step.x, -20, 1e-6);
    assert_near(step.y, -5, 1e-6);
    const sn_vec2 reach = moved(
        rig, POSE(rig, {"rightHandIk", 1}, {"rightHandX", 100}, {"rightHandY", -120}), "rightHand");
    assert_near(reach.x, -25, 1e-6);
    assert_near(reach.y, -30, 1e-6);
}

static void feet_stay_planted_and_level_while_the_body_moves(void **state)
{
    for (int i = 0; i < 30; i++) {
        const sn_puppet puppet =
            figure(i % 3, i % 3 == 0 || i % 2 ? 1 : -1, random_between(0.1, 3), i > 14 && i % 3);
        const sn_rig *rig = rig_from(&puppet);
        const sn_pose *pose =
            POSE(rig, {"hipsRaise", random_between(-1, -0.2)}, {"hipsTilt", random_between(-1, 1)},
                 {"hipsX", random_between(-30, 30)}, {"spineLean", 1}, {"headSize", 1.2});
        assert_near(sn_length(moved(rig, pose, "leftHeel")), 0, 1e-6);
        assert_near(sn_length(moved(rig, pose, "rightToe")), 0, 1e-6);
        assert_near(sn_length(moved(rig, POSE(rig, {"hipsTilt", -1}), "leftToe")), 0, 1e-6);
    }
}

static void a_foot_rocks_on_a_point_that_stays(void **state)
{
    for (int facing = -1; facing <= 1; facing += 2) {
        const sn_puppet puppet = figure(SN_VIEW_SIDE, facing, 1, true);
        const sn_rig *rig = rig_from(&puppet);
        const sn_pose *strike = POSE(rig, {"hipsRaise", -0.4}, {"leftFootRoll", 0.7});
        assert_near(sn_length(moved(rig, strike, "leftHeel")), 0, 1e-6);
        assert_true(moved(rig, strike, "leftToe").y < -20);
        const sn_pose *push = POSE(rig, {"leftFootRoll", -0.7});
        assert_near(sn_length(moved(rig, push, "leftToe")), 0, 1e-6);
        assert_true(moved(rig, push, "leftHeel").y < -20);
    }
}

static void a_figure_drawn_in_action_rests_standing_and_can_show_its_drawing(void **state)
{
    for (int i = 0; i < 10; i++) {
        const sn_puppet puppet = figure(SN_VIEW_SIDE, i % 2 ? 1 : -1, 1, true);
        const sn_rig *rig = rig_from(&puppet);
        const sn_pose *rest = REST(rig);
        assert_true(socket(rig, rest, "leftHand").y - sn_origin(bone(rig, rest, "leftUpperArm")).y >
                    275);
        assert_near(socket(rig, rest, "leftHeel").y, socket(rig, rest, "rightToe").y, 1e-6);
        assert_near(socket(rig, rest, "rightHeel").y, sn_origin(bone(rig, rest, "root")).y, 1e-6);
        const sn_pose *swapped = POSE(rig, {"leftFootIk", 0}, {"rightHandIk", 1});
        assert_near(sn_length(moved(rig, swapped, "leftToe")), 0, 1e-4);
        assert_near(sn_length(moved(rig, swapped, "rightGrip")), 0, 1e-4);
        const sn_pose *drawn = POSE(rig, {"svgRestPose", 1});
        for (int k = 0; k < rig->bone_count; k++) {
            assert_near(sn_distance(sn_origin(drawn->bones[k]), sn_origin(rig->bones[k].setup)), 0,
                        1e-9);
        }
    }
}

static double length_seen(const sn_rig *rig, const sn_pose *pose, const char *name)
{
    const sn_affine m = bone(rig, pose, name);
    return sn_length((sn_vec2){m.a, m.c});
}

static void what_points_at_the_camera_is_drawn_shorter(void **state)
{
    const sn_rig *front = standing(SN_VIEW_FRONT, 1, 1);
    const sn_pose *crouch = POSE(front, {"hipsRaise", -1});
    assert_true(length_seen(front, crouch, "leftUpperLeg") < 0.9);
    assert_near(length_seen(front, crouch, "leftFoot"), 1, 1e-9);
    const sn_pose *raised = POSE(front, {"leftUpperArmRaise", 0.5});
    assert_true(length_seen(front, raised, "leftUpperArm") < 0.6);
    assert_near(length_seen(front, raised, "leftHand"), 1, 1e-9);
    assert_near(length_seen(front, POSE(front, {"leftUpperArmRaise", 0.5}, {"leftHandIk", 1}),
                            "leftUpperArm"),
                1, 1e-9);
    /* A thigh that is lifted with the knee bent leaves the shin upright. */
    const sn_pose *lifted =
        POSE(front, {"leftFootIk", 0}, {"leftUpperLegSwing", 0.9}, {"leftLowerLegSwing", 0.7});
    assert_true(length_seen(front, lifted, "leftUpperLeg") < 0.65);
    assert_near(length_seen(front, lifted, "leftLowerLeg"), 1, 1e-6);

    const sn_rig *side = standing(SN_VIEW_SIDE, 1, 1);
    assert_true(length_seen(side, POSE(side, {"rightUpperArmOpen", 0.5}), "rightUpperArm") < 0.6);
}

static void no_control_makes_a_joint_jump(void **state)
{
    for (sn_view_kind view = SN_VIEW_FRONT; view <= SN_VIEW_SIDE; view++) {
        const sn_rig *rig = standing(view, 1, 1);
        static const char *const DIALS[] = {"leftUpperArmRaise", "leftUpperArmOpen",
                                            "rightUpperArmOpen"};
        for (int i = 0; i < SN_COUNT(DIALS); i++) {
            const char *hand = DIALS[i][0] == 'l' ? "leftGrip" : "rightGrip";
            sn_vec2 last = socket(rig, REST(rig), hand);
            for (int k = 1; k <= 40; k++) {
                const sn_vec2 now = socket(rig, POSE(rig, {DIALS[i], k / 40.0}), hand);
                assert_true(sn_distance(now, last) < 30);
                last = now;
            }
            assert_true(last.y < -480);
        }
    }
}

static void the_hand_goes_to_the_chin_and_the_prop_to_its_carrier(void **state)
{
    const sn_rig *rig = standing(SN_VIEW_THREE_QUARTER, 1, 1);
    const sn_pose *thinking =
        POSE(rig, {"rightHandIk", 1}, {"rightHandToChin", 1}, {"spineLean", 1});
    assert_true(sn_distance(socket(rig, thinking, "rightHand"), socket(rig, thinking, "chin")) <
                80);
    static const char *const CARRIERS[] = {"rightGrip", "leftGrip", "chest", "mouth", "crown"};
    for (int i = 0; i < SN_COUNT(CARRIERS); i++) {
        const sn_pose *pose =
            POSE(rig, {"heldBy", i + 1}, {"rightUpperArmSwing", 1}, {"spineLean", 1});
        assert_near(sn_distance(socket(rig, pose, "held"), socket(rig, pose, CARRIERS[i])), 0,
                    1e-6);
    }
}

static void a_missing_limb_only_removes_its_controls(void **state)
{
    sn_puppet puppet = figure(SN_VIEW_SIDE, 1, 1, false);
    for (sn_joint_kind kind = SN_JOINT_SHOULDER; kind <= SN_JOINT_FINGERTIP; kind++) {
        puppet.joints[kind][SN_SIDE_LEFT].evidence = SN_EVIDENCE_NONE;
    }
    const sn_rig *rig = rig_from(&puppet);
    assert_false(has_control(rig, "leftUpperArmSwing") || has_control(rig, "leftHandIk"));
    assert_true(has_control(rig, "rightUpperArmSwing") && has_control(rig, "leftFootIk"));
}

static void joints_in_one_place_are_refused(void **state)
{
    sn_puppet puppet = figure(SN_VIEW_SIDE, 1, 1, false);
    puppet.joints[SN_JOINT_KNEE][SN_SIDE_LEFT] = puppet.joints[SN_JOINT_HIP][SN_SIDE_LEFT];
    sn_rig rig = {.file = "figure"};
    assert_false(sn_puppet_assemble(cx, &puppet, sn_standard_load(cx), &rig, NULL));
    assert_error("two joints of leftUpperLeg are in one place");
}

static void the_manual_lists_every_control(void **state)
{
    const char *manual = assert_exit(0, "cat $PROJECT/docs/controls.md").out;
    const sn_standard *standard = sn_standard_load(cx);
    for (int i = 0; i < standard->control_count; i++) {
        assert_contains(manual, sn_format(cx, "`%s`", standard->controls[i].control.name));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(swings_turn_by_their_stated_degrees_toward_the_front),
        TEST(cut_outs_have_their_own_ranges),
        TEST(px_follow_the_length_of_the_limbs),
        TEST(feet_stay_planted_and_level_while_the_body_moves),
        TEST(a_foot_rocks_on_a_point_that_stays),
        TEST(a_figure_drawn_in_action_rests_standing_and_can_show_its_drawing),
        TEST(what_points_at_the_camera_is_drawn_shorter),
        TEST(no_control_makes_a_joint_jump),
        TEST(the_hand_goes_to_the_chin_and_the_prop_to_its_carrier),
        TEST(a_missing_limb_only_removes_its_controls),
        TEST(joints_in_one_place_are_refused),
        TEST(the_manual_lists_every_control),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
