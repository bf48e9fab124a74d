/* Which bones each kind of art gets, and how it then moves. */
#include <string.h>

#include "build/doll.h"

static const char SKIN[] = "fill='#fc9'";
static const char CLOTH[] = "fill='#c00'";

static double distance_moved(const sn_rig *rig, const char *settings, const char *part, double x,
                             double y)
{
    return sn_distance(carried(rig, pose_puppet(rig, settings), part, x, y),
                       carried(rig, pose_puppet(rig, ""), part, x, y));
}

static void a_limb_in_one_piece_gets_the_bones_that_it_spans(void **state)
{
    doll *self = new_doll(SN_VIEW_SIDE, false);
    draw_trunk(self);
    draw(self, SN_ROLE_ARM, SN_SIDE_LEFT, "*Whole", box(60, -240, 100, 110, SKIN));
    draw(self, SN_ROLE_ARM, SN_SIDE_RIGHT, "*Sleeve", box(60, -240, 100, 110, SKIN));
    draw(self, SN_ROLE_HAND, SN_SIDE_RIGHT, "*Mitt", box(55, 60, 105, 110, SKIN));
    draw(self, SN_ROLE_LEG, SN_SIDE_LEFT, "*Shorts", box(10, -20, 60, 210, CLOTH));
    paint(self, SN_ROLE_LEG, SN_SIDE_RIGHT, "*Photo", (sn_box){{-60, -20}, {-10, 380}}, 0xff0000);
    const sn_rig *rig = assemble(self);
    assert_string_equal(bones_of(rig, "leftWhole"), "leftUpperArm leftLowerArm leftHand ");
    assert_string_equal(bones_of(rig, "rightSleeve"), "rightUpperArm rightLowerArm ");
    assert_string_equal(bones_of(rig, "rightMitt"), "rightHand ");
    assert_string_equal(bones_of(rig, "leftShorts"), "leftUpperLeg ");
    assert_string_equal(bones_of(rig, "rightPhoto"), "rightUpperLeg rightLowerLeg ");
    assert_true(rig->parts[part_named(rig, "leftWhole")].even_ink);
    assert_near(rig->bones[bone_named(rig, "rightLowerLeg")].wanted_max, 110, 1e-9);
    assert_near(rig->bones[bone_named(rig, "leftLowerLeg")].wanted_max, 0, 0);
}

static void a_sleeve_bends_with_the_arm_in_it(void **state)
{
    doll *self = new_doll(SN_VIEW_SIDE, false);
    draw_trunk(self);
    draw(self, SN_ROLE_ARM, SN_SIDE_LEFT, "arm", box(65, -240, 95, 60, SKIN));
    draw(self, SN_ROLE_ARM, SN_SIDE_LEFT, "sleeve", box(60, -240, 100, -70, CLOTH));
    const sn_rig *rig = assemble(self);
    assert_true(SN_FIND(rig->parts, rig->part_count, "sleeve") < 0);
    assert_int_equal(color_of_puppet(rig, pose_puppet(rig, "svgRestPose=1"), (sn_vec2){90, -150}),
                     0xcc0000ff);
    assert_true(distance_moved(rig, "leftLowerArmSwing=0.5", "arm", 100, -70) > 5);
}

static void a_bone_that_misses_its_art_still_bends_it(void **state)
{
    doll *self = new_doll(SN_VIEW_SIDE, false);
    draw_trunk(self);
    draw(self, SN_ROLE_ARM, SN_SIDE_LEFT, "arm", box(90, -220, 110, 60, SKIN));
    const sn_rig *rig = assemble(self);
    assert_true(distance_moved(rig, "leftLowerArmSwing=0.5", "arm", 110, 60) > 100);
    assert_true(distance_moved(rig, "leftLowerArmSwing=0.5", "arm", 110, -220) < 1);
}

static void what_the_trunk_wears_never_slides_on_it(void **state)
{
    doll *self = new_doll(SN_VIEW_SIDE, false);
    draw_trunk(self);
    draw(self, SN_ROLE_OVER_ARM, SN_SIDE_NONE, "strap", box(60, -260, 80, -60, CLOTH));
    draw(self, SN_ROLE_HIPS, SN_SIDE_NONE, "belt", box(-80, -60, 80, 20, CLOTH));
    const sn_rig *rig = assemble(self);
    const sn_pose *pose = pose_puppet(rig, "spineLean=3.5 breath=1");
    assert_true(sn_distance(carried(rig, pose, "strap", 80, -260),
                            carried(rig, pose, "torso", 80, -260)) < 1e-6);
    assert_true(sn_distance(carried(rig, pose, "belt", 80, -60),
                            carried(rig, pose, "strap", 80, -60)) < 1e-6);
    assert_true(distance_moved(rig, "spineLean=1", "torso", 80, 0) < 2);
    assert_true(distance_moved(rig, "spineLean=1", "torso", 80, -260) > 40);
}

static void a_skirt_is_rigid_and_a_coat_follows_each_thigh(void **state)
{
    doll *self = new_doll(SN_VIEW_FRONT, false);
    draw_trunk(self);
    draw_cut_limbs(self, SKIN);
    draw(self, SN_ROLE_SKIRT, SN_SIDE_NONE, "skirt", box(-90, -40, 90, 120, CLOTH));
    draw(self, SN_ROLE_COAT, SN_SIDE_NONE, "coat", box(-90, -250, 90, 170, CLOTH));
    draw(self, SN_ROLE_GROUND, SN_SIDE_NONE, "shadow", box(-90, 410, 90, 430, CLOTH));
    const sn_rig *rig = assemble(self);
    static const char KICK[] = "leftFootIk=0 leftUpperLegOpen=0.5";
    assert_string_equal(bones_of(rig, "skirt"), "hips ");
    assert_string_equal(bones_of(rig, "shadow"), "root ");
    assert_true(distance_moved(rig, KICK, "coat", 90, 170) > 60);
    assert_true(distance_moved(rig, KICK, "coat", -90, 170) < 20);
    assert_true(distance_moved(rig, KICK, "coat", 90, -120) < 1);
    assert_true(distance_moved(rig, "spineSway=1", "coat", 90, -250) > 50);
    assert_true(distance_moved(rig, "spineSway=1", "coat", 90, 170) < 1);
}

static void a_limb_with_no_joints_follows_the_body(void **state)
{
    doll *self = new_doll(SN_VIEW_FRONT, false);
    draw_trunk(self);
    draw(self, SN_ROLE_HAND, SN_SIDE_NONE, "stray", box(55, 60, 105, 110, SKIN));
    assert_string_equal(bones_of(assemble(self), "stray"),
                        "hips spine chest leftShoulder rightShoulder ");
    assert_contains(notes_of(self), "\"stray\" is on no arm");
}

static const char *on_both_sides(const char *shapes)
{
    return sn_format(cx, "%s<g transform='scale(-1 1)'>%s</g>", shapes, shapes);
}

static const char TROUSERS[] = "<path fill='#080' d='M-65-20H65V380H8V50H-8V380H-65Z'/>";

static doll *figure_of(bool in_t_pose, const char *shapes)
{
    doll *self = new_doll(SN_VIEW_FRONT, in_t_pose);
    self->puppet.keeps_paint_order = true;
    draw(self, SN_ROLE_FIGURE, SN_SIDE_NONE, "figure",
         sn_format(cx, "%s%s%s%s", on_both_sides(box(10, 380, 60, 420, "fill='#333'")), TROUSERS,
                   shapes, box(-50, -420, 50, -255, SKIN)));
    return self;
}

static void shapes_of_a_figure_go_to_the_limb_that_they_lie_along(void **state)
{
    /* The arms touch the torso all the way down, and a pocket is nearer to one than to the spine.
     */
    const char *arms = on_both_sides(box(60, -240, 100, 110, SKIN));
    const sn_rig *rig =
        assemble(figure_of(false, sn_format(cx, "%s%s%s", box(-62, -260, 62, 0, CLOTH),
                                            box(42, -150, 58, -120, "fill='#fff'"), arms)));
    assert_string_equal(bones_of(rig, "leftArm"), "leftUpperArm leftLowerArm leftHand ");
    assert_string_equal(bones_of(rig, "torso"), "hips spine chest leftShoulder rightShoulder ");
    assert_string_equal(bones_of(rig, "rightLeg"), "rightFoot ");
    assert_string_equal(bones_of(rig, "onHead"), "head ");
    const sn_pose *raised = pose_puppet(rig, "leftUpperArmOpen=0.7");
    assert_int_equal(color_of_puppet(rig, raised, (sn_vec2){50, -135}), 0xffffffff);
    static const char KICK[] = "leftFootIk=0 leftUpperLegOpen=1";
    assert_true(distance_moved(rig, KICK, "leftLeg2", 8, 300) > 200);
    assert_true(distance_moved(rig, KICK, "rightLeg2", -8, 300) < 0.01);
    assert_true(distance_moved(rig, KICK, "rightLeg2", -8, 150) < 0.01);
}

static void a_dress_hangs_from_the_hips_and_both_thighs(void **state)
{
    const sn_rig *rig =
        assemble(figure_of(true, "<path fill='#c00' d='M-60-260H60L110 170H-110Z'/>"));
    assert_string_equal(bones_of(rig, "coat"),
                        "hips spine chest leftShoulder rightShoulder leftUpperLeg rightUpperLeg ");
}

static void arms_come_down_from_a_shirt_drawn_in_one_path(void **state)
{
    const sn_rig *rig = assemble(figure_of(
        true, sn_format(cx,
                        "%s<path fill='#c00' stroke='#000' stroke-width='4' d='M-30-260H30L80-245"
                        "L340-240V-200L75-190L68 0H-68L-75-190L-340-200V-240L-80-245Z'/>",
                        on_both_sides(box(330, -235, 410, -205, SKIN)))));
    assert_sweeps_whole(rig);
    const sn_pose *rest = pose_puppet(rig, "");
    const sn_vec2 elbow = sn_origin(rest->bones[bone_named(rig, "leftLowerArm")]);
    assert_true(elbow.y > -100);
    assert_int_equal(color_of_puppet(rig, rest, elbow), 0xcc0000ff);
    assert_int_equal(color_of_puppet(rig, rest, (sn_vec2){90, -230}), 0xcc0000ff);
    assert_int_equal(color_of_puppet(rig, rest, (sn_vec2){140, -220}), 0);
}

static void sleeves_drawn_into_a_named_torso_go_with_the_arms(void **state)
{
    doll *self = new_doll(SN_VIEW_FRONT, true);
    self->puppet.keeps_paint_order = true;
    EACH_SIDE(side)
    {
        draw(self, SN_ROLE_ARM, side, "*Skin", box(70, -235, 410, -205, SKIN));
    }
    draw(self, SN_ROLE_TORSO, SN_SIDE_NONE, "shirt",
         "<path fill='#c00' d='M-80-245H160V-195H70V0H-70V-195H-160V-245Z'/>"
         "<circle cx='60' cy='-150' r='6' fill='#fff'/>");
    const sn_rig *rig = assemble(self);
    const sn_pose *rest = pose_puppet(rig, "");
    assert_contains(bones_of(rig, "shirt"), "hips spine chest");
    assert_int_equal(color_of_puppet(rig, rest, (sn_vec2){150, -220}), 0);
    assert_int_equal(color_of_puppet(rig, rest, (sn_vec2){105, -160}), 0xcc0000ff);
    assert_int_equal(color_of_puppet(rig, rest, (sn_vec2){60, -150}), 0xffffffff);
}

static void a_figure_in_one_picture_gets_every_bone_that_it_covers(void **state)
{
    doll *self = new_doll(SN_VIEW_FRONT, true);
    const sn_part art =
        paint(self, SN_ROLE_FIGURE, SN_SIDE_NONE, "cross", (sn_box){{-410, -420}, {410, 0}}, 0)
            ->art;
    const sn_image *image = &self->rig.pictures[art.mesh->picture].image;
    for (int pixel = 0; pixel < image->width * image->height; pixel++) {
        const int row = pixel / image->width;
        const sn_vec2 place = sn_add(art.mesh->at, (sn_vec2){pixel % image->width, row});
        image->rgba[4 * pixel + 3] *= fabs(place.x) < 60 || fabs(place.y + 220) < 20;
    }
    const sn_rig *rig = assemble(self);
    assert_contains(bones_of(rig, "cross"), "head neck hips spine chest");
    assert_contains(bones_of(rig, "cross"), "leftUpperArm leftLowerArm leftHand");
    assert_null(strstr(bones_of(rig, "cross"), "Leg"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_limb_in_one_piece_gets_the_bones_that_it_spans),
        TEST(a_sleeve_bends_with_the_arm_in_it),
        TEST(a_bone_that_misses_its_art_still_bends_it),
        TEST(what_the_trunk_wears_never_slides_on_it),
        TEST(a_skirt_is_rigid_and_a_coat_follows_each_thigh),
        TEST(a_limb_with_no_joints_follows_the_body),
        TEST(shapes_of_a_figure_go_to_the_limb_that_they_lie_along),
        TEST(a_dress_hangs_from_the_hips_and_both_thighs),
        TEST(arms_come_down_from_a_shirt_drawn_in_one_path),
        TEST(sleeves_drawn_into_a_named_torso_go_with_the_arms),
        TEST(a_figure_in_one_picture_gets_every_bone_that_it_covers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
