/* Caps on flat-cut joints, the seat, and the measures of the sweep, each seen to fail. */
#include <string.h>

#include "build/doll.h"
#include "build/puppet/clearance.h"

static const char INKED[] = "fill='#c00' stroke='#000' stroke-width='6'";

static doll *cut_doll(sn_view_kind view, const char *paint)
{
    doll *self = new_doll(view, false);
    draw_trunk(self);
    draw_cut_limbs(self, paint);
    return self;
}

static bool has_part(const sn_rig *rig, const char *name)
{
    return SN_FIND(rig->parts, rig->part_count, name) >= 0;
}

static void hide(sn_part *part)
{
    part->drawing->root.look.opacity = 0;
}

static void flat_joints_stay_closed_in_every_view(void **state)
{
    for (sn_view_kind view = SN_VIEW_FRONT; view <= SN_VIEW_SIDE; view++) {
        const sn_rig *rig = assemble(cut_doll(view, view == SN_VIEW_SIDE ? INKED : "fill='#c00'"));
        assert_string_equal(sweep(rig, true).text, "");
    }
}

static void a_cap_has_the_limbs_colour_and_outline_at_any_angle(void **state)
{
    const sn_rig *rig = assemble(cut_doll(SN_VIEW_SIDE, INKED));
    for (int i = 0; i < 12; i++) {
        const sn_pose *pose =
            pose_puppet(rig, sn_format(cx, "rightFootY=%g", random_between(-150, -30)));
        const sn_affine thigh = pose->bones[bone_named(rig, "rightUpperLeg")];
        const sn_affine shin = pose->bones[bone_named(rig, "rightLowerLeg")];
        const sn_vec2 outward = sn_normalize((sn_vec2){thigh.a - shin.a, thigh.c - shin.c});
        const sn_vec2 knee = sn_origin(shin);
        assert_int_equal(color_of_puppet(rig, pose, sn_add(knee, sn_scale(outward, 19))),
                         0xcc0000ff);
        assert_int_equal(color_of_puppet(rig, pose, sn_add(knee, sn_scale(outward, 25))),
                         0x000000ff);
    }
}

static void caps_do_not_show_as_drawn(void **state)
{
    doll *self = cut_doll(SN_VIEW_THREE_QUARTER, INKED);
    self->puppet.keeps_paint_order = true;
    const sn_rig *rig = assemble(self);
    bool *is_art = SN_NEW(cx, bool, rig->part_count);
    int cap_count = 0;
    for (int i = 0; i < rig->part_count; i++) {
        is_art[i] = !strstr(rig->parts[i].name, "Cover");
        cap_count += !is_art[i];
    }
    assert_int_equal(cap_count, 13);
    const sn_pose *drawn = pose_puppet(rig, "svgRestPose=1");
    const sn_image with = paint_puppet(cx, rig, drawn, NULL, rig->canvas, 1);
    const sn_image without = paint_puppet(cx, rig, drawn, is_art, rig->canvas, 1);
    assert_memory_equal(with.rgba, without.rgba, (size_t)4 * with.width * with.height);
}

static void round_ends_and_bending_limbs_get_no_cap(void **state)
{
    doll *self = new_doll(SN_VIEW_SIDE, false);
    draw_trunk(self);
    draw(self, SN_ROLE_UPPER_ARM, SN_SIDE_LEFT, "sleeve", box(60, -240, 100, -60, "rx='20'"));
    draw(self, SN_ROLE_LOWER_ARM, SN_SIDE_LEFT, "forearm", box(60, -80, 100, 60, ""));
    draw(self, SN_ROLE_ARM, SN_SIDE_RIGHT, "arm", box(60, -220, 100, 110, ""));
    const sn_rig *rig = assemble(self);
    assert_false(has_part(rig, "leftShoulderCover") || has_part(rig, "leftElbowCover"));
    assert_false(has_part(rig, "rightElbowCover") || has_part(rig, "rightWristCover"));
    assert_contains(notes_of(self), "rightShoulderCover");
}

static void a_corner_that_the_body_hides_never_swings_into_view(void **state)
{
    doll *self = new_doll(SN_VIEW_SIDE, false);
    draw_trunk(self);
    draw(self, SN_ROLE_HIPS, SN_SIDE_NONE, "hips", box(-60, -70, 60, 0, "fill='#00f'"));
    draw(self, SN_ROLE_UPPER_LEG, SN_SIDE_LEFT, "thigh", box(10, -70, 60, 190, "fill='#c00'"));
    const sn_rig *rig = assemble(self);
    const sn_pose *pose = pose_puppet(rig, "svgRestPose=1 leftUpperLegSwing=-1");
    assert_int_equal(color_of_puppet(rig, pose, (sn_vec2){95, -10}), 0);
    assert_int_equal(color_of_puppet(rig, pose, (sn_vec2){50, 10}), 0xcc0000ff);
}

static void a_square_top_painted_over_the_body_stays_there(void **state)
{
    doll *self = new_doll(SN_VIEW_SIDE, false);
    self->puppet.keeps_paint_order = true;
    draw_trunk(self);
    draw(self, SN_ROLE_LEG, SN_SIDE_LEFT, "leg", box(10, -70, 60, 380, INKED));
    const sn_rig *rig = assemble(self);
    const sn_pose *drawn = pose_puppet(rig, "svgRestPose=1");
    for (int y = -65; y < 30; y += 3) {
        assert_int_equal(color_of_puppet(rig, drawn, (sn_vec2){60, y}), 0x000000ff);
        assert_int_equal(color_of_puppet(rig, drawn, (sn_vec2){35, y}), 0xcc0000ff);
    }
    const sn_pose *pose = pose_puppet(rig, "svgRestPose=1 leftUpperLegSwing=-1");
    assert_int_equal(color_of_puppet(rig, pose, (sn_vec2){95, -10}), 0);
    assert_int_equal(color_of_puppet(rig, pose, (sn_vec2){35, -60}), 0xcc0000ff);
}

static void no_cap_is_put_behind_art_that_it_would_show_through(void **state)
{
    doll *self = cut_doll(SN_VIEW_SIDE, "fill='#c00' opacity='0.8'");
    assert_false(has_part(assemble(self), "leftKneeCover"));
    assert_contains(notes_of(self), "left out \"leftKneeCover\"");
}

static void pictures_get_caps_in_their_own_colour(void **state)
{
    doll *self = new_doll(SN_VIEW_SIDE, false);
    draw_trunk(self);
    paint(self, SN_ROLE_UPPER_LEG, SN_SIDE_LEFT, "thigh", (sn_box){{10, 0}, {60, 190}}, 0x123456);
    paint(self, SN_ROLE_LOWER_LEG, SN_SIDE_LEFT, "shin", (sn_box){{10, 190}, {60, 380}}, 0x123456);
    const sn_rig *rig = assemble(self);
    const sn_pose *pose = pose_puppet(rig, "svgRestPose=1 leftLowerLegSwing=1");
    assert_int_equal(color_of_puppet(rig, pose, (sn_vec2){50, 205}), 0x123456ff);
    assert_int_equal(color_of_puppet(rig, pose, (sn_vec2){58, 213}), 0);
}

static void a_sheet_gets_a_seat_unless_it_has_hips(void **state)
{
    const sn_rig *rig = assemble(cut_doll(SN_VIEW_FRONT, "fill='#c00'"));
    assert_int_equal(color_of_puppet(rig, pose_puppet(rig, ""), (sn_vec2){0, 12}), 0xcc0000ff);
    assert_int_equal(color_of_puppet(rig, pose_puppet(rig, ""), (sn_vec2){0, 40}), 0);
    doll *with_hips = cut_doll(SN_VIEW_FRONT, INKED);
    draw(with_hips, SN_ROLE_HIPS, SN_SIDE_NONE, "hips", box(-60, -30, 60, 30, INKED));
    assert_false(has_part(assemble(with_hips), "seat"));
}

static void the_sweep_finds_an_open_joint(void **state)
{
    sn_rig *rig = assemble(cut_doll(SN_VIEW_SIDE, "fill='#c00'"));
    hide(&rig->parts[part_named(rig, "rightElbowCover")]);
    assert_contains(sweep(rig, true).text, "rightLowerArmSwing=1: a gap opens at rightLowerArm");
}

static void the_sweep_finds_a_parting_and_a_hole(void **state)
{
    doll *self = new_doll(SN_VIEW_FRONT, false);
    draw(self, SN_ROLE_TORSO, SN_SIDE_NONE, "torso",
         "<path fill-rule='evenodd' d='M-99-420H99V0H-99ZM-48-400H48V-265H-48Z'/>");
    draw(self, SN_ROLE_HEAD, SN_SIDE_NONE, "head", box(-50, -420, 50, -260, ""));
    draw(self, SN_ROLE_HAND, SN_SIDE_LEFT, "hand", box(60, -5, 100, 110, ""));
    const sweep_result result = sweep(assemble(self), false);
    assert_contains(result.text, "headSize=0.8: the background shows through");
    assert_contains(result.text, "leftUpperArmOpen=1: the silhouette parts");
}

static void the_sweep_finds_a_fold_and_a_wrong_overlap(void **state)
{
    doll *self = new_doll(SN_VIEW_SIDE, false);
    self->puppet.keeps_paint_order = true;
    draw_trunk(self);
    draw(self, SN_ROLE_ARM, SN_SIDE_LEFT, "farArm", box(30, -240, 130, 60, INKED));
    sn_rig *rig = &self->rig;
    assert_true(try_to_assemble(self));
    sn_bone *elbow = &rig->bones[bone_named(rig, "leftLowerArm")];
    elbow->wanted_min = elbow->wanted_max = 0;
    const sn_solve_options nearest = {.method = SN_WEIGHTS_NEAREST};
    assert_true(sn_weights_solve(cx, rig, &nearest));
    const sweep_result result = sweep(rig, true);
    assert_contains(result.text, "leftLowerArmSwing=1: a fold in farArm");
    assert_contains(result.text, "the torso is on the wrong side of farArm");
}

static void a_head_drawn_afloat_gets_no_cap(void **state)
{
    doll *self = new_doll(SN_VIEW_FRONT, false);
    draw(self, SN_ROLE_TORSO, SN_SIDE_NONE, "torso", box(-80, -250, 80, 0, "fill='#00f'"));
    draw(self, SN_ROLE_HEAD, SN_SIDE_NONE, "head", box(-50, -420, 50, -270, "fill='#fc9'"));
    assert_false(has_part(assemble(self), "neckCover"));
    assert_true(has_part(assemble(cut_doll(SN_VIEW_FRONT, INKED)), "neckCover"));
}

static void an_arm_painted_behind_a_wide_trunk_rests_clear_of_it(void **state)
{
    doll *self = new_doll(SN_VIEW_FRONT, true);
    self->puppet.keeps_paint_order = true;
    draw(self, SN_ROLE_ARM, SN_SIDE_LEFT, "arm", box(80, -240, 410, -200, "fill='#c00'"));
    draw(self, SN_ROLE_TORSO, SN_SIDE_NONE, "torso", box(-150, -260, 150, 150, "fill='#00f'"));
    draw(self, SN_ROLE_HEAD, SN_SIDE_NONE, "head", box(-50, -420, 50, -260, "fill='#fc9'"));
    assert_true(sn_puppet_clear_arms(cx, &self->rig, &self->puppet));
    const sn_rig *rig = assemble(self);
    const sn_pose *pose = pose_puppet(rig, "");
    const sn_vec2 elbow = sn_origin(pose->bones[bone_named(rig, "leftLowerArm")]);
    const sn_vec2 wrist = sn_origin(pose->bones[bone_named(rig, "leftHand")]);
    assert_int_equal(color_of_puppet(rig, pose, sn_lerp(elbow, wrist, 0.5)), 0xcc0000ff);
    assert_true(wrist.y > -100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(flat_joints_stay_closed_in_every_view),
        TEST(a_cap_has_the_limbs_colour_and_outline_at_any_angle),
        TEST(caps_do_not_show_as_drawn),
        TEST(round_ends_and_bending_limbs_get_no_cap),
        TEST(a_corner_that_the_body_hides_never_swings_into_view),
        TEST(a_square_top_painted_over_the_body_stays_there),
        TEST(no_cap_is_put_behind_art_that_it_would_show_through),
        TEST(pictures_get_caps_in_their_own_colour),
        TEST(a_sheet_gets_a_seat_unless_it_has_hips),
        TEST(the_sweep_finds_an_open_joint),
        TEST(the_sweep_finds_a_parting_and_a_hole),
        TEST(the_sweep_finds_a_fold_and_a_wrong_overlap),
        TEST(a_head_drawn_afloat_gets_no_cap),
        TEST(an_arm_painted_behind_a_wide_trunk_rests_clear_of_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
