/* Figures that are drawn unlike a cut-out puppet. */
#include "support/puppet.h"

static const char *const FIGURES[] = {
    "stick-figure",         "robot",     "round-body", "shoes-in-one-path", "arms-in-one-bar",
    "sleeves-in-the-shirt", "long-coat", "four-legs",  "minified-mouth",    "triangular-eyes",
    "jumper-and-shorts",    "t-shirt"};

static const sn_rig *build_figure(const char *name)
{
    return build_puppet("\"$FIXTURES/odd-figures/%s.svg\"", name);
}

static sn_vec2 joint_of(const sn_rig *rig, const char *bone)
{
    return sn_origin(rig->bones[bone_named(rig, bone)].setup);
}

static void assert_joint_near(const sn_rig *rig, const char *bone, sn_vec2 place, double tolerance)
{
    assert_near(sn_distance(joint_of(rig, bone), place), 0, tolerance);
}

static bool shares_a_part(const sn_rig *rig, const char *a, const char *b)
{
    for (int i = 0; i < rig->part_count; i++) {
        if (sn_part_core_of(&rig->parts[i], bone_named(rig, a)) >= 0 &&
            sn_part_core_of(&rig->parts[i], bone_named(rig, b)) >= 0) {
            return true;
        }
    }
    return false;
}

static void every_figure_passes_the_lint(void **state)
{
    for (int i = 0; i < SN_COUNT(FIGURES); i++) {
        build_figure(FIGURES[i]);
        assert_exit(0, "weights-lint rig.json");
    }
}

static void a_line_for_both_limbs_is_cut_in_two(void **state)
{
    const sn_rig *rig = build_figure("stick-figure");
    assert_joint_near(rig, "leftUpperArm", (sn_vec2){200, 170}, 8);
    assert_joint_near(rig, "rightUpperArm", (sn_vec2){200, 170}, 8);
    assert_false(shares_a_part(rig, "leftUpperArm", "rightUpperArm"));
    assert_false(shares_a_part(rig, "leftUpperLeg", "rightUpperLeg"));
    const sn_pose *drawn = pose_puppet(rig, "svgRestPose=1");
    assert_int_equal(color_of_puppet(rig, drawn, (sn_vec2){155, 230}), 0x222222ff);
    assert_int_equal(color_of_puppet(rig, drawn, (sn_vec2){245, 230}), 0x222222ff);
    assert_true(sn_origin(pose_puppet(rig, "")->bones[bone_named(rig, "leftHand")]).x > 225);
}

static void shoes_that_overlap_in_one_path_walk_apart(void **state)
{
    const sn_rig *rig = build_figure("shoes-in-one-path");
    assert_false(shares_a_part(rig, "leftFoot", "rightFoot"));
    assert_exit(0, "walk-bake rig.json --steps 2 -o walk.json");
}

static void a_bar_through_the_torso_has_its_shoulders_at_the_edges(void **state)
{
    const sn_rig *rig = build_figure("arms-in-one-bar");
    assert_joint_near(rig, "rightUpperArm", (sn_vec2){160, 189}, 10);
    assert_joint_near(rig, "leftUpperArm", (sn_vec2){242, 189}, 10);
}

static void a_round_body_keeps_its_flank_and_its_raised_arm(void **state)
{
    const sn_rig *rig = build_figure("round-body");
    assert_joint_near(rig, "rightUpperArm", (sn_vec2){90, 290}, 12);
    assert_int_equal(color_of_puppet(rig, pose_puppet(rig, ""), (sn_vec2){110, 200}), 0x66cc66ff);
}

static void a_sleeve_stays_behind_the_shirt_with_its_arm(void **state)
{
    const sn_rig *rig = build_figure("sleeves-in-the-shirt");
    const sn_pose *rest = pose_puppet(rig, "");
    const int shirt = place_of_part(rig, rest, part_named(rig, "shirt"));
    for (int i = 0; i < rig->part_count; i++) {
        if (sn_part_core_of(&rig->parts[i], bone_named(rig, "leftUpperArm")) >= 0) {
            assert_true(place_of_part(rig, rest, i) < shirt);
        }
    }
    assert_int_equal(SN_FIND(rig->parts, rig->part_count, "neckCover"), -1);
}

static void sleeves_of_the_shirts_shape_are_the_arms(void **state)
{
    const sn_rig *rig = build_figure("jumper-and-shorts");
    assert_joint_near(rig, "leftUpperArm", (sn_vec2){300, 174}, 8);
    assert_joint_near(rig, "rightUpperArm", (sn_vec2){200, 174}, 8);
    assert_joint_near(rig, "leftLowerArm", (sn_vec2){368, 186}, 12);
    assert_int_equal(color_of_puppet(rig, pose_puppet(rig, ""), (sn_vec2){400, 192}), 0);

    rig = build_figure("t-shirt");
    assert_joint_near(rig, "leftUpperArm", (sn_vec2){305, 178}, 8);
    assert_joint_near(rig, "rightUpperArm", (sn_vec2){195, 178}, 8);
    assert_int_equal(color_of_puppet(rig, pose_puppet(rig, ""), (sn_vec2){358, 188}), 0);
}

static void the_outline_goes_on_round_the_shoulder_of_a_cut_sleeve(void **state)
{
    const sn_rig *rig = build_figure("t-shirt");
    const sn_pose *rest = pose_puppet(rig, "");
    const sn_vec2 shoulder = sn_origin(rest->bones[bone_named(rig, "leftUpperArm")]);
    for (int degrees = -55; degrees <= -15; degrees += 10) {
        bool is_inked = false;
        for (int out = 16; out <= 28; out++) {
            const sn_vec2 place = sn_add(shoulder, sn_scale(sn_direction(degrees), out));
            is_inked |= color_of_puppet(rig, rest, place) == 0x113322ff;
        }
        assert_true(is_inked);
    }
}

static void a_leg_that_starts_above_the_knee_bends_with_its_shorts(void **state)
{
    const sn_rig *rig = build_figure("jumper-and-shorts");
    assert_true(shares_a_part(rig, "leftUpperLeg", "leftLowerLeg"));
    assert_true(shares_a_part(rig, "rightUpperLeg", "rightLowerLeg"));
}

static void the_starter_map_lists_a_face_until_it_has_a_mouth(void **state)
{
    assert_exit(
        0, "cp \"$FIXTURES/odd-figures/jumper-and-shorts.svg\" art.svg &&"
           " rig-build art.svg --starter-map |"
           " jq '(.parts[] | select(.looks | test(\"#662222\")).role) = \"mouth\"' > map.json &&"
           " rig-build art.svg --map map.json | jq -e '.controls | has(\"aa\")'");
}

static void front_and_back_legs_under_a_long_body_are_four(void **state)
{
    const sn_rig *rig = build_figure("four-legs");
    assert_joint_near(rig, "rightUpperArm", (sn_vec2){270, 350}, 6);
    assert_joint_near(rig, "leftUpperArm", (sn_vec2){290, 350}, 6);
    assert_joint_near(rig, "rightUpperLeg", (sn_vec2){105, 350}, 6);
    assert_exit(0, "walk-bake rig.json --steps 4 | pose-trace rig.json - | motion-metrics");
}

static void shapes_named_by_a_minifier_are_no_mouth_chart(void **state)
{
    const sn_rig *rig = build_figure("minified-mouth");
    assert_int_equal(color_of_puppet(rig, pose_puppet(rig, ""), (sn_vec2){200, 206}), 0xffffffff);
}

static void the_check_of_a_whole_sheet_refuses_what_its_views_would(void **state)
{
    assert_exit(0, "sed 's/q_handL_fist/ignore/' \"$FIXTURES/../../data/sheet.svg\" > sheet.svg");
    assert_exit(1, "rig-build sheet.svg --check check.png 2> error.txt");
    assert_contains(read_text("error.txt"), "lacks some poses");
}

static void limbs_with_unknown_names_draw_a_warning(void **state)
{
    assert_exit(0, "sed 's/Arm_/Brazo_/' \"$FIXTURES/odd-figures/robot.svg\" > robot.svg");
    assert_exit(0, "rig-build robot.svg -o rig.json 2> warning.txt");
    assert_contains(read_text("warning.txt"), "Brazo_Upper_L: this name has a side");
    assert_exit(0, "rig-build \"$FIXTURES/odd-figures/robot.svg\" -o rig.json 2> warning.txt");
    assert_string_equal(read_text("warning.txt"), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_figure_passes_the_lint),
        TEST(a_line_for_both_limbs_is_cut_in_two),
        TEST(shoes_that_overlap_in_one_path_walk_apart),
        TEST(a_bar_through_the_torso_has_its_shoulders_at_the_edges),
        TEST(a_round_body_keeps_its_flank_and_its_raised_arm),
        TEST(a_sleeve_stays_behind_the_shirt_with_its_arm),
        TEST(sleeves_of_the_shirts_shape_are_the_arms),
        TEST(the_outline_goes_on_round_the_shoulder_of_a_cut_sleeve),
        TEST(a_leg_that_starts_above_the_knee_bends_with_its_shorts),
        TEST(the_starter_map_lists_a_face_until_it_has_a_mouth),
        TEST(front_and_back_legs_under_a_long_body_are_four),
        TEST(shapes_named_by_a_minifier_are_no_mouth_chart),
        TEST(the_check_of_a_whole_sheet_refuses_what_its_views_would),
        TEST(limbs_with_unknown_names_draw_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
