/* Hand poses, and the order in which a puppet is drawn. */
#include <string.h>

#include "build/doll.h"

static const char *const POSES[] = {"spread", "point", "fist", "grip", "thumbsup"};

/* Pose i is 10 (i + 1) longer than the relaxed hand. */
static doll *doll_with_poses(int count, bool are_pictures)
{
    doll *self = new_doll(SN_VIEW_FRONT, false);
    draw_trunk(self);
    for (int i = -1; i < count; i++) {
        const char *name = i < 0 ? "hand" : POSES[i];
        const sn_box area = {{60, 60}, {100, 120 + 10 * i}};
        sn_art_piece *piece =
            are_pictures
                ? paint(self, SN_ROLE_HAND, SN_SIDE_LEFT, name, area, 0xffffff)
                : draw(self, SN_ROLE_HAND, SN_SIDE_LEFT, name, box(60, 60, 100, area.max.y, ""));
        piece->variant = i < 0 ? NULL : name;
    }
    return self;
}

static double growth(const sn_rig *rig, const char *settings)
{
    const sn_pose *pose = pose_puppet(rig, sn_format(cx, "svgRestPose=1 %s", settings));
    return carried(rig, pose, "hand", 100, 110).y - 110;
}

static void poses_blend_and_share_the_hand(void **state)
{
    const sn_rig *rig = assemble(doll_with_poses(5, false));
    assert_true(SN_FIND(rig->controls, rig->control_count, "rightHandFist") < 0);
    assert_near(growth(rig, "leftHandThumbsUp=1"), 50, 1e-9);
    assert_near(growth(rig, "leftHandFist=1 leftHandSpread=1"), 20, 1e-9);
    for (int i = 0; i < 20; i++) {
        const double point = random_between(0, 1);
        const double grip = random_between(0, 1);
        assert_near(growth(rig, sn_format(cx, "leftHandPoint=%.9f leftHandGrip=%.9f", point, grip)),
                    (20 * point + 40 * grip) / sn_max(point + grip, 1), 0.05);
    }
}

static const char *hand_shown(const sn_rig *rig, const char *settings)
{
    const sn_pose *pose = pose_puppet(rig, settings);
    const char *names = "";
    for (int i = 0; i < rig->part_count; i++) {
        if (rig->parts[i].shown && sn_pose_shows(pose, i)) {
            names = sn_format(cx, "%s%s", names, rig->parts[i].name);
        }
    }
    return names;
}

static void pictures_swap_and_one_always_shows(void **state)
{
    const sn_rig *rig = assemble(doll_with_poses(5, true));
    assert_string_equal(hand_shown(rig, ""), "hand");
    assert_string_equal(hand_shown(rig, "leftHandFist=0.4"), "hand");
    assert_string_equal(hand_shown(rig, "leftHandFist=0.6 leftHandPoint=0.4"), "fist");
    assert_string_equal(hand_shown(rig, "leftHandFist=0.5 leftHandPoint=0.5"), "point");
    assert_string_equal(hand_shown(rig, "leftHandFist=0.7 leftHandThumbsUp=1"), "thumbsup");
}

static void poses_with_other_points_swap_with_a_note(void **state)
{
    doll *self = doll_with_poses(4, false);
    draw(self, SN_ROLE_HAND, SN_SIDE_LEFT, "odd", "<path d='M60 60H100L80 130Z'/>")->variant =
        "thumbsup";
    assert_string_equal(hand_shown(assemble(self), "leftHandThumbsUp=1"), "odd");
    assert_contains(notes_of(self), "\"odd\" and the relaxed hand have different vertex counts");
}

static void some_poses_are_refused_on_a_sheet_and_left_out_elsewhere(void **state)
{
    assert_false(try_to_assemble(doll_with_poses(3, false)));
    assert_error("the left hand lacks some poses (grip, thumbsup)");
    doll *self = doll_with_poses(3, false);
    self->puppet.keeps_paint_order = true;
    const sn_rig *rig = assemble(self);
    assert_true(SN_FIND(rig->controls, rig->control_count, "leftHandFist") < 0);
    assert_contains(notes_of(self), "not drawn: grip, thumbsup");
}

static doll *dressed_doll(sn_view_kind view)
{
    static const struct {
        sn_role role;
        const char *name;
    } WORN[] = {
        {SN_ROLE_CAP, "cap"},         {SN_ROLE_HAIR_FRONT, "fringe"}, {SN_ROLE_HAIR_BACK, "bun"},
        {SN_ROLE_OVER_ARM, "strap"},  {SN_ROLE_SCARF, "scarf"},       {SN_ROLE_COAT, "coat"},
        {SN_ROLE_COAT_BACK, "tails"}, {SN_ROLE_NECK, "neck"},         {SN_ROLE_BACKPACK, "pack"},
        {SN_ROLE_SKIRT, "skirt"},     {SN_ROLE_GROUND, "shadow"}};
    doll *self = new_doll(view, false);
    draw_cut_limbs(self, "");
    draw_trunk(self);
    for (int i = 0; i < SN_COUNT(WORN); i++) {
        draw(self, WORN[i].role, SN_SIDE_NONE, WORN[i].name, box(-20, -300, 20, -200, ""));
    }
    draw(self, SN_ROLE_BROW, SN_SIDE_LEFT, "brow", box(10, -380, 40, -372, ""));
    return self;
}

/* `names` are separated by spaces, back to front. */
static void assert_order(const sn_rig *rig, const char *settings, const char *names)
{
    const sn_pose *pose = pose_puppet(rig, settings);
    char *rest = sn_copy_text(cx, names);
    int last = -1;
    for (const char *name = strsep(&rest, " "); name; name = strsep(&rest, " ")) {
        const int place = place_of_part(rig, pose, part_named(rig, name));
        if (place < last) {
            fail_msg("%s is drawn too early for: %s", name, names);
        }
        last = place;
    }
}

static void a_sheet_is_ordered_by_role(void **state)
{
    doll *self = dressed_doll(SN_VIEW_THREE_QUARTER);
    assert_order(assemble(self), "",
                 "shadow leftMitt leftForearm leftSleeve tails leftThigh rightThigh pack bun skirt "
                 "neck torso coat scarf head fringe brow cap rightSleeve strap rightMitt "
                 "rightForearm");
    self = dressed_doll(SN_VIEW_SIDE);
    self->puppet.facing = -1;
    assert_order(assemble(self), "", "rightSleeve rightThigh leftThigh torso leftSleeve");
    assert_order(assemble(dressed_doll(SN_VIEW_FRONT)), "",
                 "leftThigh torso head leftSleeve rightSleeve leftForearm");
    self = dressed_doll(SN_VIEW_SIDE);
    self->puppet.plan = SN_PLAN_QUADRUPED;
    assert_order(assemble(self), "", "leftSleeve leftThigh torso rightThigh rightSleeve head");
}

static void other_art_keeps_the_artists_order(void **state)
{
    doll *self = dressed_doll(SN_VIEW_THREE_QUARTER);
    self->puppet.keeps_paint_order = true;
    assert_order(assemble(self), "", "leftThigh leftSleeve rightMitt torso head cap bun coat neck");
}

static void depth_takes_a_whole_limb_past_everything(void **state)
{
    const sn_rig *rig = assemble(dressed_doll(SN_VIEW_THREE_QUARTER));
    assert_order(rig, "leftArmDepth=1",
                 "rightForearm leftWristCover leftMitt leftForearm leftShoulderCover leftSleeve");
    assert_order(rig, "rightArmDepth=-1", "shadow rightSleeve rightForearm leftMitt bun");
    assert_order(rig, "leftLegDepth=0.6 leftArmDepth=0.9", "rightForearm leftThigh leftMitt");
    assert_order(rig, "rightArmDepth=-0.4", "cap rightSleeve");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(poses_blend_and_share_the_hand),
        TEST(pictures_swap_and_one_always_shows),
        TEST(poses_with_other_points_swap_with_a_note),
        TEST(some_poses_are_refused_on_a_sheet_and_left_out_elsewhere),
        TEST(a_sheet_is_ordered_by_role),
        TEST(other_art_keeps_the_artists_order),
        TEST(depth_takes_a_whole_limb_past_everything),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
