/* Visemes, moods and replacement drawings of the mouth. */
#include "build/face.h"

static const char *const MOUTHS[] = {
    SLIVER,
    /* The lens of a sheet, an oval, a slot, and a grin of many corners. */
    "<path d='M129,195 Q150,181 171,195 Q150,209 129,195Z' fill='#600020'/>",
    "<ellipse cx='150' cy='195' rx='22' ry='7' fill='#600020' stroke='#101010' stroke-width='1'/>",
    "<rect x='128' y='193' width='44' height='4' fill='#600020'/>",
    "<polygon points='120,185 135,187 150,188 165,187 180,185 174,197 164,204 150,207 136,204 "
    "126,197' fill='#600020'/>",
    /* With lips round it. */
    "<ellipse cx='150' cy='195' rx='27' ry='9' fill='#d04060'/><ellipse cx='150' cy='195' rx='21' "
    "ry='3' fill='#600020'/>",
};

static sn_rig *rig_with_mouth(const char *svg)
{
    face self = bald_face();
    draw(&self, SN_ROLE_MOUTH, SN_SIDE_NONE, NULL, svg);
    return rig_face(&self);
}

static sn_rig *rig_with_teeth(void)
{
    face self = bald_face();
    draw(&self, SN_ROLE_MOUTH, SN_SIDE_NONE, NULL, SLIVER);
    draw(&self, SN_ROLE_TEETH, SN_SIDE_NONE, NULL,
         "<rect x='110' y='180' width='80' height='22' fill='#ffffa0'/>");
    draw(&self, SN_ROLE_TONGUE, SN_SIDE_NONE, NULL,
         "<ellipse cx='150' cy='235' rx='18' ry='25' fill='#ff6080'/>");
    return rig_face(&self);
}

static void a_mouth_rests_as_it_was_drawn(void **state)
{
    for (int i = 0; i < SN_COUNT(MOUTHS); i++) {
        const shot drawn = as_drawn(sn_format(cx, SKULL "%s", MOUTHS[i]));
        assert_in_range(pixels_apart(AT_REST(rig_with_mouth(MOUTHS[i])), drawn), 0, 6);
    }
}

static void speech_shuts_every_mouth_under_every_mood(void **state)
{
    for (int i = 0; i < SN_COUNT(MOUTHS); i++) {
        sn_rig *rig = rig_with_mouth(MOUTHS[i]);
        for (int mood = 1; mood < SN_COUNT(MOODS); mood++) {
            const shot shut = SHOOT(rig, {"speech", 1}, {MOODS[mood], 1});
            assert_in_range(thickness_of(shut, THROAT), 0, 5);
            assert_near(value_of(shut, "mouthOpening"), 0, 0);
        }
        const shot open = SHOOT(rig, {"speech", 1}, {"aa", 1});
        assert_in_range(thickness_of(open, THROAT), 18, 40);
        assert_near(value_of(open, "mouthOpening"), 1, 1e-9);
    }
}

/* Every row and every column of it is one run, so it has no dent. */
static bool is_one_blob(shot self, int color)
{
    for (int line = 1; line < PAGE; line++) {
        int runs[2] = {0};
        for (int i = 2; i < PAGE - 1; i++) {
            runs[0] += is_color(&self, i, line, color) && !is_color(&self, i - 1, line, color);
            runs[1] += is_color(&self, line, i, color) && !is_color(&self, line, i - 1, color);
        }
        if (runs[0] > 1 || runs[1] > 1) {
            return false;
        }
    }
    return true;
}

static void visemes_differ_under_every_mood(void **state)
{
    for (int i = 0; i < 2; i++) {
        sn_rig *rig = rig_with_mouth(MOUTHS[i]);
        for (int mood = 0; mood < SN_COUNT(MOODS); mood++) {
            shot shots[SN_COUNT(VISEMES) + 1] = {SHOOT(rig, {"speech", 1}, {MOODS[mood], 1})};
            for (int k = 1; k < SN_COUNT(shots); k++) {
                shots[k] = SHOOT(rig, {"speech", 1}, {MOODS[mood], 1}, {VISEMES[k - 1], 1});
                for (int other = 0; other < k; other++) {
                    assert_true(pixels_apart(shots[k], shots[other]) > 80);
                }
            }
            const sn_vec2 ou = sn_box_size(patch_of(shots[3], THROAT).box);
            const sn_vec2 ee = sn_box_size(patch_of(shots[4], THROAT).box);
            const sn_vec2 oh = sn_box_size(patch_of(shots[5], THROAT).box);
            assert_near(ou.x / ou.y, 1, 0.3);
            assert_near(oh.x / oh.y, 1, 0.3);
            assert_true(oh.y > 1.4 * ou.y && ee.x > 2.5 * ee.y);
            assert_true(is_one_blob(shots[3], THROAT) && is_one_blob(shots[5], THROAT));
        }
    }
}

static double corner_lift(shot self)
{
    const sn_box box = patch_of(self, THROAT).box;
    const patch corner = patch_within(self, THROAT, (int)box.min.x, (int)box.min.x + 4);
    return patch_within(self, THROAT, 148, 152).centre.y - corner.centre.y;
}

static void moods_own_the_corners_even_of_a_drawn_smile(void **state)
{
    sn_rig *rig = rig_with_mouth(MOUTHS[4]);
    for (int i = 0; i < 2; i++) {
        assert_true(corner_lift(SHOOT(rig, {"speech", 1}, {"ee", i}, {"happy", 1})) > 5);
        assert_true(corner_lift(SHOOT(rig, {"speech", 1}, {"ee", i}, {"sad", 1})) < -2);
    }
}

static void outside_speech_a_mood_has_its_own_mouth(void **state)
{
    sn_rig *rig = rig_with_mouth(SLIVER);
    assert_near(value_of(SHOOT(rig, {"happy", 0.6}), "mouthOpening"), 0, 0);
    assert_in_range(thickness_of(SHOOT(rig, {"happy", 0.6}), THROAT), 1, 5);
    assert_true(thickness_of(SHOOT(rig, {"happy", 1}), THROAT) > 14);
    const sn_vec2 gasp = sn_box_size(patch_of(SHOOT(rig, {"surprised", 1}), THROAT).box);
    assert_near(gasp.x / gasp.y, 1, 0.25);
}

static void teeth_and_tongue_show_only_through_the_opening(void **state)
{
    sn_rig *rig = rig_with_teeth();
    sn_rig *plain = rig_with_mouth(SLIVER);
    for (int mood = 0; mood < SN_COUNT(MOODS); mood++) {
        const shot shut = SHOOT(rig, {"speech", 1}, {MOODS[mood], 1});
        assert_int_equal(area_of(shut, TEETH) + area_of(shut, TONGUE), 0);
        const shot open = SHOOT(rig, {"aa", 1}, {MOODS[mood], 1});
        assert_true(area_of(open, TEETH) > 40 && area_of(open, TONGUE) > 40);
        assert_true(patch_of(open, TEETH).box.max.y < patch_of(open, TONGUE).box.min.y);
        assert_near(area_of(open, SKIN), area_of(SHOOT(plain, {"aa", 1}, {MOODS[mood], 1}), SKIN),
                    4);
    }
    assert_int_equal(area_of(AT_REST(rig), TEETH) + area_of(AT_REST(rig), TONGUE), 0);
}

static void any_weights_keep_the_mouth_in_bounds(void **state)
{
    sn_rig *rig = rig_with_mouth(SLIVER);
    const int widest = area_of(SHOOT(rig, {"aa", 1}, {"happy", 1}), THROAT);
    for (int trial = 0; trial < 30; trial++) {
        sn_setting settings[SN_COUNT(MOODS) + SN_COUNT(VISEMES)];
        for (int i = 0; i < SN_COUNT(settings); i++) {
            const char *name = i < SN_COUNT(MOODS) ? MOODS[i] : VISEMES[i - SN_COUNT(MOODS)];
            settings[i] =
                (sn_setting){name, trial == 0 ? 1 : sn_clamp(random_between(-1, 1.5), 0, 1)};
        }
        const shot mixed = shoot(rig, settings, SN_COUNT(settings));
        assert_in_range(area_of(mixed, THROAT), 20, 1.15 * widest);
        assert_false(touches_paper(mixed, THROAT));
    }
}

static void the_jaw_drops_with_the_chin_socket(void **state)
{
    sn_rig *rig = rig_with_mouth("<ellipse cx='150' cy='222' rx='40' ry='2' fill='#600020'/>");
    const shot open = SHOOT(rig, {"aa", 1});
    assert_near(socket_of(AT_REST(rig), "chin").y, 250, 0.5);
    assert_near(socket_of(AT_REST(rig), "mouth").y, 222, 0.5);
    assert_true(socket_of(open, "chin").y > 253);
    assert_near(socket_of(open, "chin").y, patch_of(open, SKIN).box.max.y, 1.5);
    assert_false(touches_paper(open, THROAT));
}

static void a_line_has_moods_and_opens_unless_it_turns_back(void **state)
{
    face self = bald_face();
    draw(&self, SN_ROLE_MOUTH, SN_SIDE_NONE, NULL,
         "<path d='M125,195 Q150,201 175,195' fill='none' stroke='#600020' stroke-width='4'/>");
    sn_rig *rig = rig_face(&self);
    assert_in_range(thickness_of(SHOOT(rig, {"speech", 1}), THROAT), 3, 6);
    assert_in_range(thickness_of(SHOOT(rig, {"speech", 1}, {"aa", 1}), THROAT), 14, 40);
    assert_true(corner_lift(SHOOT(rig, {"speech", 1}, {"happy", 1})) > 4);
    assert_true(corner_lift(SHOOT(rig, {"sad", 1})) < -4);

    self = bald_face();
    draw(&self, SN_ROLE_MOUTH, SN_SIDE_NONE, NULL,
         "<path d='M125,190 H175 L135,200 H170' fill='none' stroke='#600020' stroke-width='4'/>");
    assert_false(has_control(rig_face(&self), "aa"));
    assert_contains(notes_of(&self), "cannot open");
}

static void lips_part_at_the_line_between_them(void **state)
{
    sn_rig *pair = rig_with_mouth("<path d='M125,195 Q150,177 175,195Z' fill='#ff6080'/>"
                                  "<path d='M125,195 Q150,215 175,195Z' fill='#ff6080'/>");
    assert_near(area_of(SHOOT(pair, {"speech", 1}), TONGUE), area_of(AT_REST(pair), TONGUE), 5);
    const sn_vec2 pursed = sn_box_size(patch_of(SHOOT(pair, {"ou", 1}), TONGUE).box);
    assert_near(pursed.x / pursed.y, 1, 0.25);
    const shot parted = SHOOT(pair, {"aa", 1});
    assert_false(is_color(&parted, 150, 203, TONGUE) || is_color(&parted, 150, 203, SKIN));

    sn_rig *rig =
        rig_with_mouth("<ellipse cx='150' cy='195' rx='25' ry='9' fill='#ff6080'/>"
                       "<path d='M127,195 H173' fill='none' stroke='#600020' stroke-width='2'/>");
    const shot open = SHOOT(rig, {"aa", 1});
    assert_true(thickness_of(open, THROAT) > 18);
    assert_true(patch_of(open, TONGUE).box.min.y < patch_of(open, THROAT).box.min.y - 5);
    assert_true(patch_of(open, TONGUE).box.max.y > patch_of(open, THROAT).box.max.y + 5);
}

static void a_mouth_in_profile_opens_to_the_edge_and_no_farther(void **state)
{
    for (int facing = -1; facing <= 1; facing += 2) {
        face self = bald_face();
        self.puppet.view = SN_VIEW_SIDE;
        self.puppet.facing = facing;
        draw(&self, SN_ROLE_MOUTH, facing > 0 ? SN_SIDE_NONE : SN_SIDE_LEFT, NULL,
             "<path d='M212,185 Q228,186 242,185 Q228,191 212,185Z' fill='#600020'/>");
        sn_rig *rig = rig_face(&self);
        for (int i = 0; i < SN_COUNT(VISEMES); i++) {
            const shot open = SHOOT(rig, {VISEMES[i], 1}, {"happy", i % 2});
            assert_true(touches_paper(open, THROAT));
            assert_true(area_of(open, THROAT) > 40);
            const int part = SN_FIND(rig->parts, rig->part_count, "mouth");
            sn_channel never = {.curve = {1, 1, &(double){0}, &(double){0}, &(sn_easing){0}},
                                .by = -1};
            rig->parts[part].shown = &never;
            const shot skull = SHOOT(rig, {VISEMES[i], 1}, {"happy", i % 2});
            rig->parts[part].shown = NULL;
            assert_near(area_of(open, PAPER), area_of(skull, PAPER), 12);
        }
    }
}

/* Drawing n is a bar that is 10 + 4 n wide. */
static sn_rig *rig_with_chart(const char *const *names, int count)
{
    face self = bald_face();
    for (int i = 0; i < count; i++) {
        draw(&self, SN_ROLE_MOUTH, SN_SIDE_NONE, names[i],
             sn_format(cx, "<rect x='130' y='190' width='%d' height='10' fill='#600020'/>",
                       10 + 4 * i));
    }
    return rig_face(&self);
}

static int drawing_in(shot self)
{
    int shown = 0;
    for (int i = 0; i < self.rig->part_count; i++) {
        shown += sn_pose_shows(self.pose, i);
    }
    assert_int_equal(shown, 2);
    return (int)lround((sn_box_size(patch_of(self, THROAT).box).x - 10) / 4);
}

static void the_strongest_viseme_picks_the_drawing(void **state)
{
    static const char *const NAMES[] = {NULL, "aa", "ih", "ou", "ee", "oh"};
    sn_rig *rig = rig_with_chart(NAMES, SN_COUNT(NAMES));
    assert_string_equal(rig->controls[SN_FIND(rig->controls, rig->control_count, "mouth")].choices,
                        "rest aa ih ou ee oh");
    for (int trial = 0; trial < 25; trial++) {
        sn_setting settings[SN_COUNT(VISEMES)];
        for (int i = 0; i < SN_COUNT(VISEMES); i++) {
            settings[i] = (sn_setting){VISEMES[i], i == trial % 5 ? random_between(0.5, 1)
                                                                  : random_between(0, 0.5)};
        }
        assert_int_equal(drawing_in(shoot(rig, settings, SN_COUNT(settings))), 1 + trial % 5);
    }
    assert_int_equal(drawing_in(SHOOT(rig, {"speech", 1}, {"aa", 0.05})), 0);
    assert_near(value_of(SHOOT(rig, {"speech", 1}), "mouthOpening"), 0, 0);
    assert_int_equal(drawing_in(SHOOT(rig, {"aa", 1}, {"mouth", 0, "ou"})), 3);
    assert_int_equal(drawing_in(SHOOT(rig, {"mouth", 2.5})), 3);
}

static void a_viseme_with_no_drawing_takes_the_nearest(void **state)
{
    static const char *const FEW[] = {NULL, "aa", "oh", "happy"};
    static const char *const RHUBARB[] = {"a", "b", "c", "d", "e", "f", "x"};
    static const char *const BLAIR[] = {NULL, "mbp", "ai", "e", "o", "u", "etc", "fv"};
    static const int EXPECTED[][SN_COUNT(VISEMES) + 2] = {
        {1, 1, 2, 1, 2, 0, 0}, {3, 1, 5, 1, 4, 0, 6}, {2, 6, 5, 6, 4, 1, 0}};
    sn_rig *rigs[] = {rig_with_chart(FEW, SN_COUNT(FEW)),
                      rig_with_chart(RHUBARB, SN_COUNT(RHUBARB)),
                      rig_with_chart(BLAIR, SN_COUNT(BLAIR))};
    for (int i = 0; i < SN_COUNT(rigs); i++) {
        for (int k = 0; k < SN_COUNT(VISEMES); k++) {
            assert_int_equal(drawing_in(SHOOT(rigs[i], {VISEMES[k], 1})), EXPECTED[i][k]);
        }
        assert_int_equal(drawing_in(SHOOT(rigs[i], {"speech", 1})), EXPECTED[i][5]);
        assert_int_equal(drawing_in(AT_REST(rigs[i])), EXPECTED[i][6]);
    }
    assert_int_equal(drawing_in(SHOOT(rigs[1], {"aa", 0.5})), 2);
    assert_int_equal(drawing_in(SHOOT(rigs[2], {"ih", 0.15})), 7);
    assert_int_equal(drawing_in(SHOOT(rigs[0], {"happy", 1})), 3);
}

static void a_lone_picture_stretches(void **state)
{
    face self = bald_face();
    paint(&self, SN_ROLE_MOUTH, SN_SIDE_NONE, NULL, MOUTHS[1]);
    sn_rig *rig = rig_face(&self);
    const sn_vec2 rest = sn_box_size(patch_of(AT_REST(rig), THROAT).box);
    assert_true(sn_box_size(patch_of(SHOOT(rig, {"aa", 1}), THROAT).box).y > 1.3 * rest.y);
    assert_true(sn_box_size(patch_of(SHOOT(rig, {"ou", 1}), THROAT).box).x < 0.7 * rest.x);
    assert_contains(notes_of(&self), "replacement drawings");
}

static void a_traced_mouth_costs_no_more_than_a_plain_one(void **state)
{
    static char points[2000 * 16];
    for (int i = 0, at = 0; i < 2000; i++) {
        const sn_vec2 heading = sn_direction(i * 0.18);
        at += snprintf(points + at, sizeof points - at, "%.2f,%.2f ", 150 + 24 * heading.x,
                       195 + 7 * heading.y);
    }
    sn_rig *rig = rig_with_mouth(sn_format(cx, "<polygon points='%s' fill='#600020'/>", points));
    assert_in_range(rig->parts[SN_FIND(rig->parts, rig->part_count, "mouth")].point_count, 36, 96);
    assert_true(thickness_of(SHOOT(rig, {"aa", 1}), THROAT) > 20);
}

/* Each is checked by the lint as it is rigged. */
static void targets_of_random_mouths_pass_the_lint(void **state)
{
    for (int trial = 0; trial < 12; trial++) {
        const double half = random_between(8, 45);
        const double bend = random_between(-0.5, 0.8) * half;
        const double thickness = random_between(0.05, 0.8) * half;
        const double blunt = random_below(2) ? half : half / 3;
        const char *lips =
            sn_format(cx, "d='M%g,190 C%g,%g %g,%g %g,190 C%g,%g %g,%g %g,190Z'", -half, -blunt,
                      190 + bend - thickness, blunt, 190 + bend - thickness, half, blunt,
                      190 + bend + thickness, -blunt, 190 + bend + thickness, -half);
        sn_rig *rig = rig_with_mouth(sn_format(
            cx,
            "<g transform='translate(150 0) rotate(%g 0 190)'><path %s fill='#600020'/>"
            "<path d='M-8,218 Q0,223 8,218 M%g,186 q4,3 3,8' fill='none' stroke='#101010'/></g>",
            random_between(-12, 12), lips, half));
        assert_true(value_of(SHOOT(rig, {"oh", 1}), "mouthOpening") > 0.5);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_mouth_rests_as_it_was_drawn),
        TEST(speech_shuts_every_mouth_under_every_mood),
        TEST(visemes_differ_under_every_mood),
        TEST(moods_own_the_corners_even_of_a_drawn_smile),
        TEST(outside_speech_a_mood_has_its_own_mouth),
        TEST(teeth_and_tongue_show_only_through_the_opening),
        TEST(any_weights_keep_the_mouth_in_bounds),
        TEST(the_jaw_drops_with_the_chin_socket),
        TEST(a_line_has_moods_and_opens_unless_it_turns_back),
        TEST(lips_part_at_the_line_between_them),
        TEST(a_mouth_in_profile_opens_to_the_edge_and_no_farther),
        TEST(the_strongest_viseme_picks_the_drawing),
        TEST(a_viseme_with_no_drawing_takes_the_nearest),
        TEST(a_lone_picture_stretches),
        TEST(a_traced_mouth_costs_no_more_than_a_plain_one),
        TEST(targets_of_random_mouths_pass_the_lint),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
