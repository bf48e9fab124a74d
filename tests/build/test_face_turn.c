/* The head turn, hair, ears and swaps. */
#include "build/face.h"

#define EAR_SHAPE "<ellipse cx='48' cy='150' rx='14' ry='20' fill='#ff00ff'/>"
/* Covers the top of the skull by a few pixels, and has a tuft. */
#define CAP_OF_HAIR                                                                                \
    "<path d='M50,120 A104,104 0 0 1 130,48 L150,10 L170,48 A104,104 0 0 1 250,120 L200,85 "       \
    "L150,100 L100,85Z' fill='#008000'/>"

static face full_face(double eye_x, bool is_stock)
{
    face self = blank_face();
    self.puppet.is_stock = is_stock;
    draw_pair(&self, SN_ROLE_EAR, EAR_SHAPE);
    draw(&self, SN_ROLE_HEAD, SN_SIDE_NONE, NULL, SKULL);
    draw_pair(&self, SN_ROLE_EYE,
              sn_format(cx, "<circle cx='%g' cy='140' r='14' fill='#fff'/>", eye_x));
    draw_pair(
        &self, SN_ROLE_BROW,
        sn_format(cx, "<rect x='%g' y='114' width='28' height='5' fill='#503000'/>", eye_x - 14));
    draw(&self, SN_ROLE_NOSE, SN_SIDE_NONE, NULL,
         "<circle cx='150' cy='168' r='7' fill='#00ffff'/>");
    draw(&self, SN_ROLE_MOUTH, SN_SIDE_NONE, NULL, SLIVER);
    return self;
}

static void features_move_by_their_depths(void **state)
{
    face self = full_face(122, true);
    sn_rig *rig = rig_face(&self);
    const double angle = sn_radians(20);
    const shot turned = SHOOT(rig, {"headTurn", 0.5});
    assert_near(patch_of(turned, NOSE).centre.x, 150 + 100 * sin(angle), 1);
    assert_near(socket_of(turned, "mouth").x, 150 + 84 * sin(angle), 1);
    const double drawn = asin(28.0 / 76);
    const patch near = patch_within(turned, WHITE, 0, 175);
    const patch far = patch_within(turned, WHITE, 175, PAGE);
    const double lead = 1.2; /* of eyes with no pupils */
    assert_near(near.centre.x, 150 + 76 * sin(angle - drawn) + lead, 1);
    assert_near(far.centre.x, 150 + 76 * sin(angle + drawn) + lead, 1);
    assert_near(sn_box_size(far.box).x, 28 * cos(drawn + angle) / cos(drawn), 2);
    assert_true(socket_of(turned, "chin").x > 153);
}

static void features_never_leave_the_face(void **state)
{
    static const int COLORS[] = {WHITE, BROW, NOSE, THROAT};
    for (int trial = 0; trial < 6; trial++) {
        face self = full_face(random_between(76, 125), trial % 2);
        self.puppet.view = trial < 4 ? SN_VIEW_FRONT : SN_VIEW_THREE_QUARTER;
        sn_rig *rig = rig_face(&self);
        for (int turn = -2; turn <= 2; turn++) {
            const shot turned =
                SHOOT(rig, {"headTurn", turn / 2.0}, {"headNod", random_between(-1, 1)},
                      {VISEMES[random_below(5)], 1}, {MOODS[random_below(6)], 1});
            for (int i = 0; i < SN_COUNT(COLORS); i++) {
                assert_true(area_of(turned, COLORS[i]) > 20);
                assert_false(touches_paper(turned, COLORS[i]));
            }
        }
    }
}

static void a_turn_goes_the_way_the_body_faces(void **state)
{
    face self = full_face(115, false);
    self.puppet.view = SN_VIEW_THREE_QUARTER;
    self.puppet.facing = -1;
    sn_rig *rig = rig_face(&self);
    assert_true(patch_of(SHOOT(rig, {"headTurn", 1}), NOSE).centre.x < 140);
    assert_true(patch_of(SHOOT(rig, {"headTurn", -1}), NOSE).centre.x > 160);
}

static void the_near_ear_passes_in_front_and_the_far_one_behind(void **state)
{
    face self = full_face(115, true);
    sn_rig *rig = rig_face(&self);
    const int drawn = patch_within(AT_REST(rig), EAR, 0, 150).area;
    for (int turn = -1; turn <= 1; turn += 2) {
        const shot turned = SHOOT(rig, {"headTurn", turn});
        const patch sides[] = {patch_within(turned, EAR, 0, 150),
                               patch_within(turned, EAR, 150, PAGE)};
        assert_true(sides[turn < 0].area > 1.4 * drawn);
        assert_true(fabs(sides[turn < 0].centre.x - 150) < 92);
        assert_true(sides[turn > 0].area < 0.5 * drawn);
    }
    assert_true(pixels_apart(SHOOT(rig, {"earSway", 1}), AT_REST(rig)) > 30);
}

static void a_nose_stays_on_the_end_of_its_muzzle(void **state)
{
    face self = blank_face();
    self.puppet.view = SN_VIEW_THREE_QUARTER;
    draw(&self, SN_ROLE_HEAD, SN_SIDE_NONE, NULL,
         "<path d='M180,150 A70,70 0 1 0 130,240 H240 A30,40 0 0 0 240,160Z' fill='#e0a070'/>");
    draw(&self, SN_ROLE_NOSE, SN_SIDE_NONE, NULL,
         "<circle cx='255' cy='195' r='9' fill='#00ffff'/>");
    sn_rig *rig = rig_face(&self);
    for (int turn = -1; turn <= 1; turn++) {
        const shot turned = SHOOT(rig, {"headTurn", turn});
        assert_near(patch_of(turned, SKIN).box.max.x - patch_of(turned, NOSE).box.max.x, 6, 4);
    }
}

static void the_head_of_a_cut_out_narrows(void **state)
{
    face self = blank_face();
    paint(&self, SN_ROLE_HEAD, SN_SIDE_NONE, NULL, SKULL);
    paint(&self, SN_ROLE_NOSE, SN_SIDE_NONE, NULL,
          "<circle cx='150' cy='168' r='7' fill='#00ffff'/>");
    sn_rig *rig = rig_face(&self);
    const shot turned = SHOOT(rig, {"headTurn", 1});
    assert_in_range(sn_box_size(patch_of(turned, SKIN).box).x, 170, 188);
    assert_true(patch_of(turned, NOSE).centre.x > 180);
}

static void a_nod_slides_the_face_down_the_skull(void **state)
{
    face self = full_face(115, true);
    sn_rig *rig = rig_face(&self);
    const shot nod = SHOOT(rig, {"headNod", 1});
    assert_true(patch_of(nod, NOSE).centre.y - patch_of(nod, EAR).centre.y > 18 + 6);
}

static void hair_swings_and_keeps_the_skull_covered(void **state)
{
    face self = bald_face();
    draw(&self, SN_ROLE_HAIR_FRONT, SN_SIDE_NONE, NULL, CAP_OF_HAIR);
    sn_rig *rig = rig_face(&self);
    for (int trial = 0; trial < 8; trial++) {
        const shot swung =
            SHOOT(rig, {"hairSway", trial & 1 ? 1 : -1}, {"hairRaise", trial & 2 ? 1 : -1},
                  {"headTurn", trial & 4 ? 1 : -1});
        assert_true(patch_of(swung, SKIN).box.min.y > 70);
    }
    assert_true(patch_of(SHOOT(rig, {"hairRaise", 1}), HAIR).box.min.y <
                patch_of(AT_REST(rig), HAIR).box.min.y - 5);
    assert_true(patch_within(SHOOT(rig, {"hairSway", 1}), HAIR, 158, PAGE).box.min.y < 16);
}

static int pixels_changed(shot a, shot b, int color)
{
    int count = 0;
    for (int i = 0; i < PAGE * PAGE; i++) {
        count += is_color(&a, i % PAGE, i / PAGE, color) != is_color(&b, i % PAGE, i / PAGE, color);
    }
    return count;
}

static void styles_swap_and_every_control_moves_each(void **state)
{
    face self = full_face(115, true);
    draw(&self, SN_ROLE_HAIR_FRONT, SN_SIDE_NONE, NULL, CAP_OF_HAIR);
    draw(&self, SN_ROLE_HAIR_FRONT, SN_SIDE_NONE, "1",
         "<rect x='110' y='20' width='80' height='75' fill='#0040c0'/>");
    draw(&self, SN_ROLE_HEAD, SN_SIDE_NONE, "1",
         "<ellipse cx='150' cy='157' rx='100' ry='107' fill='#e0a070'/>");
    sn_rig *rig = rig_face(&self);
    static const char *const MOVES[] = {"hairSway", "hairRaise", "headTurn"};
    for (int style = 0; style < 2; style++) {
        const int color = style ? IRIS : HAIR;
        const shot still = SHOOT(rig, {"hairStyle", style});
        assert_int_equal(area_of(still, style ? HAIR : IRIS), 0);
        for (int i = 0; i < SN_COUNT(MOVES); i++) {
            const shot moved = SHOOT(rig, {"hairStyle", style}, {MOVES[i], 1});
            assert_true(pixels_changed(moved, still, color) > 200);
        }
        const shot skull = SHOOT(rig, {"faceShape", style}, {"aa", 1});
        assert_near(socket_of(skull, "chin").y, patch_of(skull, SKIN).box.max.y, 1.5);
    }
    assert_near(socket_of(SHOOT(rig, {"faceShape", 1}), "chin").y, 264, 0.5);
    assert_near(rig->controls[SN_FIND(rig->controls, rig->control_count, "hairStyle")].max, 1, 0);
}

static void swaps_pass_the_gates_and_a_jump_of_the_face_does_not(void **state)
{
    face self = full_face(115, true);
    draw(&self, SN_ROLE_HEAD, SN_SIDE_NONE, "1",
         "<ellipse cx='150' cy='157' rx='100' ry='107' fill='#e0a070'/>");
    rig_face(&self);
    static const char *const CONTROLS[] = {"faceShape", "headTurn"};
    for (int i = 0; i < SN_COUNT(CONTROLS); i++) {
        write_json(
            "move.json",
            sn_format(
                cx,
                "{'schema':'sinew.motion/1','sampleRate':24,'duration':2,'tracks':["
                "{'control':'headTilt','keys':[{'t':0,'v':0,'curve':'smooth'},{'t':2,'v':0.3}]},"
                "{'control':'%s','keys':[{'t':0,'v':0,'curve':'step'},{'t':1,'v':1}]}]}",
                CONTROLS[i]));
        assert_exit(2 * i, "pose-trace face.json move.json | motion-metrics");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(features_move_by_their_depths),
        TEST(features_never_leave_the_face),
        TEST(a_turn_goes_the_way_the_body_faces),
        TEST(the_near_ear_passes_in_front_and_the_far_one_behind),
        TEST(a_nose_stays_on_the_end_of_its_muzzle),
        TEST(the_head_of_a_cut_out_narrows),
        TEST(a_nod_slides_the_face_down_the_skull),
        TEST(hair_swings_and_keeps_the_skull_covered),
        TEST(styles_swap_and_every_control_moves_each),
        TEST(swaps_pass_the_gates_and_a_jump_of_the_face_does_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
