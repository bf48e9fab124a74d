/* Blinks, gaze, lids and brows. */
#include "build/face.h"

#define OVAL "<ellipse cx='112' cy='140' rx='20' ry='18' fill='#fff'/>"
#define PUPIL "<circle cx='112' cy='140' r='9' fill='#0040c0'/>"

typedef struct eye_art {
    const char *eye, *pupil;
    int line; /* the colour of the shut line */
} eye_art;

static const eye_art EYES[] = {
    {"<ellipse cx='112' cy='140' rx='20' ry='18' fill='#fff' stroke='#101010' stroke-width='3'/>",
     PUPIL, INK},
    /* With no ink; with an outline that is a fill; with a ring; and with a lash and no named pupil.
     */
    {OVAL, PUPIL, IRIS},
    {"<ellipse cx='112' cy='140' rx='23' ry='21' fill='#101010'/>" OVAL, PUPIL, INK},
    {OVAL "<path d='M89,140a23,21 0 0 1 46,0a23,21 0 0 1 -46,0zM92,140a20,18 0 0 0 40,0a20,18 0 0 "
          "0 -40,0z' fill='#101010'/>",
     PUPIL, INK},
    {"<path d='M90,142 Q110,112 134,142 Q112,168 90,142Z' fill='#fff'/>" PUPIL
     "<path d='M86,140 Q110,103 134,142 Q110,114 90,143Z' fill='#101010'/>",
     NULL, INK},
};

static sn_rig *rig_with_eyes(eye_art art)
{
    face self = bald_face();
    draw_pair(&self, SN_ROLE_EYE, art.eye);
    if (art.pupil) {
        draw_pair(&self, SN_ROLE_PUPIL, art.pupil);
    }
    return rig_face(&self);
}

static void eyes_rest_as_they_were_drawn(void **state)
{
    for (int i = 0; i < SN_COUNT(EYES); i++) {
        const char *eye = sn_format(cx, "%s%s", EYES[i].eye, EYES[i].pupil ? EYES[i].pupil : "");
        const shot drawn = as_drawn(
            sn_format(cx, SKULL "%s<g transform='matrix(-1 0 0 1 300 0)'>%s</g>", eye, eye));
        assert_in_range(pixels_apart(AT_REST(rig_with_eyes(EYES[i])), drawn), 0, 10);
    }
}

static void a_blink_ends_on_a_line_whatever_else_is_on(void **state)
{
    for (int i = 0; i < SN_COUNT(EYES); i++) {
        sn_rig *rig = rig_with_eyes(EYES[i]);
        for (int mood = 1; mood < SN_COUNT(MOODS); mood++) {
            const shot shut = SHOOT(rig, {"blink", 1}, {"blinkLeft", mood % 2}, {MOODS[mood], 1},
                                    {"eyeWideLeft", 1}, {"eyeWideRight", 1}, {"lookDown", 1});
            assert_int_equal(area_of(shut, WHITE), 0);
            assert_in_range(thickness_of(shut, EYES[i].line), 1, 8);
            assert_true(sn_box_size(patch_within(shut, EYES[i].line, 0, 150).box).x > 25);
            assert_true(EYES[i].line == IRIS || area_of(shut, IRIS) == 0);
        }
    }
}

static void the_left_eye_is_on_plus_x(void **state)
{
    sn_rig *rig = rig_with_eyes(EYES[0]);
    const int open = patch_within(AT_REST(rig), WHITE, 0, 150).area;
    const shot wink = SHOOT(rig, {"blinkLeft", 1});
    assert_int_equal(patch_within(wink, WHITE, 0, 150).area, open);
    assert_int_equal(patch_within(wink, WHITE, 150, PAGE).area, 0);
    assert_true(patch_within(SHOOT(rig, {"eyeWideRight", 1}), WHITE, 0, 150).area > 1.2 * open);
}

static void lids_cut_the_pupil_and_do_not_squash_it(void **state)
{
    sn_rig *rig = rig_with_eyes(EYES[0]);
    const patch whole = patch_within(AT_REST(rig), IRIS, 0, 150);
    const patch cut = patch_within(SHOOT(rig, {"relaxed", 1}), IRIS, 0, 150);
    assert_true(cut.box.min.y > whole.box.min.y + 4);
    assert_near(cut.box.max.y, whole.box.max.y, 0);
    assert_near(sn_box_size(cut.box).x, sn_box_size(whole.box).x, 1);
}

static void pupils_stay_in_the_eye(void **state)
{
    for (int i = 0; i < SN_COUNT(EYES); i++) {
        sn_rig *rig = rig_with_eyes(EYES[i]);
        const shot rest = AT_REST(rig);
        const patch before = patch_of(rest, IRIS);
        for (int corner = 0; corner < 4; corner++) {
            const sn_vec2 heading = {corner % 2 ? 1 : -1, corner / 2 ? 1 : -1};
            const shot look = SHOOT(rig, {heading.x > 0 ? "lookLeft" : "lookRight", 1},
                                    {heading.y > 0 ? "lookDown" : "lookUp", 1});
            const sn_vec2 move = sn_sub(patch_of(look, IRIS).centre, before.centre);
            assert_true(move.x * heading.x > 5 && move.y * heading.y > 1.5);
            assert_true(area_of(look, IRIS) > 0.4 * before.area);
            assert_true(area_of(look, SKIN) >= area_of(rest, SKIN) - 6);
        }
    }
}

static void an_eye_that_is_turned_away_looks_less_far(void **state)
{
    sn_rig *rig = rig_with_eyes(EYES[0]);
    const shot ahead = SHOOT(rig, {"headTurn", 1});
    const shot back = SHOOT(rig, {"headTurn", 1}, {"lookRight", 1});
    const int between = (int)patch_of(ahead, IRIS).centre.x;
    const double near = patch_within(ahead, IRIS, 0, between).centre.x -
                        patch_within(back, IRIS, 0, between).centre.x;
    const double far = patch_within(ahead, IRIS, between, PAGE).centre.x -
                       patch_within(back, IRIS, between, PAGE).centre.x;
    assert_true(far > 2 && far < 0.8 * near);
}

static void a_dot_shuts_to_a_line_and_slides(void **state)
{
    const eye_art dot = {"<ellipse cx='112' cy='140' rx='7' ry='10' fill='#101010'/>"
                         "<circle cx='114' cy='140' r='3' fill='#fff'/>"
                         "<circle cx='110' cy='172' r='13' fill='#ff6080'/>"};
    sn_rig *rig = rig_with_eyes(dot);
    const shot shut = SHOOT(rig, {"blink", 1});
    assert_int_equal(area_of(shut, WHITE), 0);
    assert_in_range(thickness_of(shut, INK), 2, 5);
    assert_near(area_of(shut, TONGUE), area_of(AT_REST(rig), TONGUE), 0);
    assert_true(sn_box_size(patch_within(shut, INK, 0, 150).box).x > 16);
    assert_true(patch_of(SHOOT(rig, {"lookLeft", 1}), INK).centre.x > 153);
}

/* How much lower the inner end of the right one is than its outer end. */
static double slant_of(shot self, int color)
{
    return patch_within(self, color, 120, 126).box.min.y -
           patch_within(self, color, 98, 104).box.min.y;
}

static void moods_slant_the_lids_and_brows(void **state)
{
    face self = bald_face();
    draw_pair(&self, SN_ROLE_EYE, OVAL);
    draw_pair(&self, SN_ROLE_BROW, "<rect x='92' y='100' width='40' height='6' fill='#503000'/>");
    sn_rig *rig = rig_face(&self);
    assert_true(slant_of(SHOOT(rig, {"angry", 1}), WHITE) > 5 &&
                slant_of(SHOOT(rig, {"angry", 1}), BROW) > 5);
    assert_true(slant_of(SHOOT(rig, {"sad", 1}), WHITE) < -4 &&
                slant_of(SHOOT(rig, {"sad", 1}), BROW) < -4);
    assert_true(slant_of(SHOOT(rig, {"browInnerUp", 1}), BROW) < -4);
    assert_true(slant_of(SHOOT(rig, {"browOuterUpRight", 1}), BROW) > 3);
    assert_near(slant_of(SHOOT(rig, {"browOuterUpLeft", 1}), BROW), 0, 0);
    assert_true(patch_of(SHOOT(rig, {"surprised", 1}), BROW).centre.y < 95);
    assert_true(area_of(SHOOT(rig, {"happy", 1}), WHITE) < 0.9 * area_of(AT_REST(rig), WHITE));
}

static void a_profile_hides_the_far_eye_and_brow(void **state)
{
    face self = bald_face();
    self.puppet.view = SN_VIEW_SIDE;
    draw_pair(&self, SN_ROLE_EYE, OVAL);
    draw_pair(&self, SN_ROLE_BROW, "<rect x='92' y='100' width='40' height='6' fill='#503000'/>");
    /* Outside a sheet, two eyes side by side mean that the head is turned to the camera. */
    assert_true(patch_of(AT_REST(rig_face(&self)), WHITE).box.max.x > 200);

    self.puppet.keeps_paint_order = false;
    const shot rest = AT_REST(rig_face(&self));
    assert_true(area_of(rest, WHITE) > 0 && patch_of(rest, WHITE).box.max.x < 150);
    assert_true(area_of(rest, BROW) > 0 && patch_of(rest, BROW).box.max.x < 150);
}

static void replacement_eyes_follow_the_blink(void **state)
{
    face self = bald_face();
    paint(&self, SN_ROLE_EYE, SN_SIDE_RIGHT, NULL, OVAL);
    paint(&self, SN_ROLE_PUPIL, SN_SIDE_RIGHT, NULL, PUPIL);
    draw(&self, SN_ROLE_EYE, SN_SIDE_RIGHT, "half",
         "<rect x='92' y='138' width='40' height='12' fill='#008000'/>");
    draw(&self, SN_ROLE_EYE, SN_SIDE_RIGHT, "closed",
         "<rect x='92' y='144' width='40' height='4' fill='#101010'/>");
    draw(&self, SN_ROLE_EYE, SN_SIDE_RIGHT, "happy",
         "<rect x='92' y='130' width='40' height='4' fill='#ff00ff'/>");
    sn_rig *rig = rig_face(&self);
    const shot shots[] = {SHOOT(rig, {"blink", 0.1}), SHOOT(rig, {"blink", 0.5}),
                          SHOOT(rig, {"blinkRight", 1}, {"happy", 1}), SHOOT(rig, {"happy", 1})};
    const int colors[] = {IRIS, HAIR, INK, EAR};
    for (int i = 0; i < SN_COUNT(shots); i++) {
        for (int k = 0; k < SN_COUNT(colors); k++) {
            assert_int_equal(area_of(shots[i], colors[k]) > 0, i == k);
        }
    }
}

static void pictures_blink_and_look_by_their_bones(void **state)
{
    face self = bald_face();
    paint(&self, SN_ROLE_EYE, SN_SIDE_RIGHT, NULL, OVAL);
    paint(&self, SN_ROLE_PUPIL, SN_SIDE_RIGHT, NULL, PUPIL);
    paint(&self, SN_ROLE_BROW, SN_SIDE_RIGHT, NULL,
          "<rect x='92' y='100' width='40' height='6' fill='#503000'/>");
    sn_rig *rig = rig_face(&self);
    assert_in_range(thickness_of(SHOOT(rig, {"blink", 1}, {"eyeWideRight", 1}), WHITE), 0, 5);
    const shot look = SHOOT(rig, {"lookLeft", 1}, {"lookUp", 1});
    assert_true(patch_of(look, IRIS).centre.x > 116);
    assert_near(area_of(look, SKIN), area_of(AT_REST(rig), SKIN), 6);
    assert_true(slant_of(SHOOT(rig, {"angry", 1}), BROW) > 5);
}

static void a_missing_feature_only_removes_its_controls(void **state)
{
    face self = bald_face();
    draw(&self, SN_ROLE_MOUTH, SN_SIDE_NONE, NULL, SLIVER);
    draw(&self, SN_ROLE_NOSE, SN_SIDE_NONE, "long", PUPIL);
    const sn_rig *rig = rig_face(&self);
    assert_true(has_control(rig, "aa") && has_control(rig, "happy") &&
                has_control(rig, "headTurn"));
    assert_false(has_control(rig, "blink") || has_control(rig, "lookUp") ||
                 has_control(rig, "browInnerUp") || has_control(rig, "hairSway") ||
                 has_control(rig, "earSway") || has_control(rig, "mouth"));
    assert_contains(notes_of(&self), "No eyes");
    assert_contains(notes_of(&self), "No brows");
    assert_contains(notes_of(&self), "is left out");
}

static void odd_art_in_any_role_still_poses(void **state)
{
    static const char *const ODD[] = {
        "<path d='M120,150 H180' stroke='#101010'/>",
        "<path d='M150,120 V180' stroke='#101010'/>",
        "<path d='M150,150 z' stroke='#101010' stroke-width='9' stroke-linecap='round'/>",
        "<path d='M150,150 C250,80 50,80 150,150 z'/>",
        "<path d='M100,120 L200,180 V120 L100,180 z' fill='#fff'/>",
        "<circle cx='150' cy='150' r='0.001'/>",
        "<circle cx='150' cy='150' r='140' fill='none' stroke='#101010'/>",
        "<circle cx='110' cy='150' r='9'/><circle cx='190' cy='150' r='9'/>",
    };
    for (int trial = 0; trial < 16; trial++) {
        face self = trial % 2 ? bald_face() : blank_face();
        self.puppet.view = (sn_view_kind)random_below(3);
        for (sn_role role = SN_ROLE_HEAD + trial % 2; role < SN_ROLE_COUNT; role++) {
            if (random_below(4) > 0) {
                draw(&self, role, (sn_side)random_below(3), NULL, ODD[random_below(SN_COUNT(ODD))]);
            }
        }
        sn_rig *rig = assemble_face(&self);
        sn_setting settings[64];
        int count = 0;
        for (; count < rig->control_count && rig->controls[count].term_count == 0; count++) {
            settings[count] = (sn_setting){rig->controls[count].name, rig->controls[count].max};
        }
        const sn_box bounds = sn_pose_bounds(rig, shoot(rig, settings, count).pose);
        assert_true(sn_length(sn_box_size(bounds)) < 3 * PAGE);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(eyes_rest_as_they_were_drawn),
        TEST(a_blink_ends_on_a_line_whatever_else_is_on),
        TEST(the_left_eye_is_on_plus_x),
        TEST(lids_cut_the_pupil_and_do_not_squash_it),
        TEST(pupils_stay_in_the_eye),
        TEST(an_eye_that_is_turned_away_looks_less_far),
        TEST(a_dot_shuts_to_a_line_and_slides),
        TEST(moods_slant_the_lids_and_brows),
        TEST(a_profile_hides_the_far_eye_and_brow),
        TEST(replacement_eyes_follow_the_blink),
        TEST(pictures_blink_and_look_by_their_bones),
        TEST(a_missing_feature_only_removes_its_controls),
        TEST(odd_art_in_any_role_still_poses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
