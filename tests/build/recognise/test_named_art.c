/* Ordinary drawings: roles, sides, views, variants, and art with no names. */
#include "build/recognise/figure.h"

static recognised fixture(const char *name)
{
    return recognise(assert_exit(0, "cat \"$FIXTURES/characters/%s.svg\"", name).out);
}

/* Pairs of a layer and its role, ending with NULL. */
static void assert_roles(const recognised *result, const char *const *pairs)
{
    for (; *pairs; pairs += 2) {
        assert_string_equal(role_of(result, pairs[0]), pairs[1]);
    }
}

#define ROLES(...) ((const char *const[]){__VA_ARGS__, NULL})

static void figma_art_is_read(void **state)
{
    const recognised result = fixture("figma");
    assert_int_equal(result.puppet.view, SN_VIEW_FRONT);
    assert_roles(&result, ROLES("Arm / Left", "rightArm", "Leg_2", "leftLeg", "Shoe", "rightFoot",
                                "T-Shirt", "torso", "Logo", "torso", "Ellipse 9", "ground"));
    assert_joint(&result.puppet, SN_JOINT_ELBOW, SN_SIDE_LEFT, AT(322, 222), 8);
    assert_joint(&result.puppet, SN_JOINT_WRIST, SN_SIDE_LEFT, AT(354, 150), 6);
    for (sn_side side = SN_SIDE_LEFT; side < SN_SIDE_COUNT; side++) {
        const sn_art_piece *eye = sn_puppet_piece(&result.puppet, SN_ROLE_EYE, side);
        assert_near(sn_art_piece_bounds(NULL, eye).min.x, side == SN_SIDE_LEFT ? 214 : 172, 0.01);
        assert_null(eye->art.drawing->root.clip);
    }
}

static void illustrator_art_is_read(void **state)
{
    const recognised result = fixture("illustrator");
    assert_int_equal(result.puppet.view, SN_VIEW_SIDE);
    assert_int_equal(result.puppet.facing, -1);
    assert_roles(&result, ROLES("near_x5F_arm_x5F_lower", "leftLowerArm", "far_x5F_hand",
                                "rightHand", "Thigh", "leftUpperLeg", "mouth_x5F_aa", "mouth_aa",
                                "mouth_x5F_rest", "mouth", "head_x5F_old", "", "/12", "torso"));
    assert_joint(&result.puppet, SN_JOINT_KNEE, SN_SIDE_RIGHT, AT(222, 432), 3);
    assert_joint(&result.puppet, SN_JOINT_TOE, SN_SIDE_LEFT, AT(100, 570), 3);
    assert_joint(&result.puppet, SN_JOINT_HEEL, SN_SIDE_RIGHT, AT(304, 538), 6);
}

static void affinity_art_is_read(void **state)
{
    const recognised result = fixture("affinity");
    assert_int_equal(result.puppet.view, SN_VIEW_THREE_QUARTER);
    assert_int_equal(result.puppet.facing, 1);
    assert_roles(&result,
                 ROLES("L. Arm", "rightUpperArm", "R. ForeArm", "leftLowerArm", "Antenna", "head"));
    assert_int_equal(piece_from(&result.puppet, "Trousers")->role, SN_ROLE_FIGURE);
    assert_joint(&result.puppet, SN_JOINT_ELBOW, SN_SIDE_LEFT, AT(268, 268), 1e-6);
    assert_joint(&result.puppet, SN_JOINT_ANKLE, SN_SIDE_LEFT, AT(234, 530), 5);
}

static void inkscape_art_is_read(void **state)
{
    const recognised result = fixture("inkscape");
    assert_roles(&result, ROLES("arm.L", "rightArm", "rightleg", "leftLeg", "g40", "head", "TAIL",
                                "tail", "Background", ""));
    assert_joint(&result.puppet, SN_JOINT_SHOULDER, SN_SIDE_RIGHT, AT(36.5, 51), 0.2);
    assert_joint(&result.puppet, SN_JOINT_WRIST, SN_SIDE_RIGHT, AT(16, 51), 3);
    assert_joint(&result.puppet, SN_JOINT_TAIL_TIP, SN_SIDE_NONE, AT(90, 122), 2);
    const sn_node *torso = &piece_from(&result.puppet, "body")->art.drawing->root;
    assert_near(torso->look.opacity, 0.9, 1e-9);
    assert_non_null(torso->children[1].clip);
}

static void hidden_art_is_read_only_as_a_variant(void **state)
{
    const recognised result = recognise(
        page("", "<g id='head'><circle cx='300' cy='300' r='200'/>"
                 "<g id='mouths'><path id='oh' d='M280 400h40v30z' style='display:none'/>"
                 "<path id='rest' d='M260 400h80v9z'/><path id='aa' d='M260 400h80v40z'/></g>"
                 "<path id='teeth' visibility='hidden' d='M270 395h60v9z'/>"
                 "<path id='hair_2' d='M200 100h200v60z'/><path id='hair_1' display='none' d='M200 "
                 "90h200v60z'/>"
                 "<path id='eye_closed' d='M220 250h40v9z'/>"
                 "<g id='draft' display='none'><path id='nose' d='M290 300h9v9z'/><path "
                 "id='tongue' d='M290 410h9v9z'/></g></g>"));
    assert_int_equal(result.puppet.plan, SN_PLAN_FACE);
    assert_roles(&result,
                 ROLES("oh", "mouth_oh", "aa", "mouth_aa", "rest", "mouth", "teeth", "teeth",
                       "hair_2", "hairFront", "hair_1", "hairFront_1", "nose", "", "tongue", ""));
    assert_null(piece_from(&result.puppet, "eye_closed")->variant);
}

static void art_with_only_markers_is_sorted_by_position(void **state)
{
    static const char *const JOINTS[] = {"Shoulder", "Elbow", "Wrist", "Hip", "Knee", "Ankle"};
    static const sn_vec2 PLACES[] = {{60, 300}, {150, 300}, {240, 300},
                                     {40, 540}, {45, 720},  {50, 900}};
    const char *markers = "<path d='M60 300H540' stroke='red'/>";
    for (int i = 0; i < 2 * SN_COUNT(JOINTS); i++) {
        const sn_vec2 at = {300 + (i % 2 ? 1 : -1) * PLACES[i / 2].x, PLACES[i / 2].y};
        markers =
            sn_format(cx, "%s%s", markers,
                      dot(sn_format(cx, "%s%s", i % 2 ? "right" : "left", JOINTS[i / 2]), at, 6));
    }
    const recognised result = recognise(
        page("", sn_format(cx,
                           "<g>%s%s<path id='path3' d='M230 520h140v390h-45l-25-320l-25 320h-45z'/>"
                           "<rect id='path4' x='235' y='270' width='130' height='270'/>%s%s</g><g "
                           "id='skeleton'>%s</g>",
                           bar("path1", AT(240, 300), AT(40, 300), 36),
                           bar("path2", AT(360, 300), AT(560, 300), 36),
                           bar("path5", AT(300, 280), AT(300, 220), 30),
                           dot("path6", AT(300, 160), 85), markers)));
    assert_roles(&result, ROLES("path1", "rightArm", "path2", "leftArm", "path3", "figure", "path4",
                                "torso", "path6", "head", "skeleton", ""));
    assert_joint(&result.puppet, SN_JOINT_WRIST, SN_SIDE_RIGHT, AT(60, 300), 1e-6);
    assert_joint(&result.puppet, SN_JOINT_NECK, SN_SIDE_NONE, AT(300, 255), 15);
}

static void strays_go_with_what_they_lie_on_or_touch(void **state)
{
    const recognised result = recognise(page(
        "", sn_format(cx, HEAD_AND_TORSO "%s%s%s%s%s", bar("arm", AT(240, 300), AT(130, 480), 40),
                      dot("hand", AT(120, 500), 30), bar("wand", AT(100, 520), AT(40, 700), 10),
                      dot("knee cap", AT(300, 500), 12), dot("moon", AT(540, 60), 30))));
    assert_roles(&result, ROLES("wand", "rightHand", "knee cap", "torso", "moon", "ground"));
    assert_joint(&result.puppet, SN_JOINT_FINGERTIP, SN_SIDE_RIGHT, AT(105, 525), 10);
    assert_int_equal(piece_from(&result.puppet, "torso")->art.drawing->root.child_count, 2);
}

static void a_quadruped_is_known_by_its_legs(void **state)
{
    const recognised result = recognise(
        page("", sn_format(cx, "%s%s%s%s%s%s", bar("foreLegR", AT(190, 520), AT(190, 700), 30),
                           bar("hindLegR", AT(440, 520), AT(440, 700), 30),
                           bar("body", AT(180, 480), AT(450, 480), 140),
                           bar("foreLegL", AT(170, 520), AT(170, 700), 30),
                           bar("hindLegL", AT(420, 520), AT(420, 700), 30),
                           dot("head", AT(120, 380), 80))));
    assert_int_equal(result.puppet.plan, SN_PLAN_QUADRUPED);
    assert_int_equal(result.puppet.facing, -1);
    assert_roles(&result, ROLES("foreLegL", "leftArm", "hindLegR", "rightLeg"));
}

static void eyes_side_by_side_are_told_apart_by_x_in_any_view(void **state)
{
    const recognised result =
        recognise(page("data-view='side' data-facing='right'",
                       sn_format(cx, HEAD_AND_TORSO "%s%s", dot("eyeL", AT(320, 180), 9),
                                 dot("eyeR", AT(360, 180), 9))));
    assert_roles(&result, ROLES("eyeL", "rightEye", "eyeR", "leftEye"));
}

static void a_hand_may_be_paint_on_the_arm_or_all_of_it(void **state)
{
    const recognised result = recognise(page(
        "data-view='front'",
        sn_format(cx, HEAD_AND_TORSO "%s%s%s", bar("armL", AT(240, 300), AT(100, 500), 44),
                  dot("handL", AT(104, 494), 12), bar("handR", AT(360, 400), AT(420, 430), 24))));
    assert_roles(&result, ROLES("handL", "rightArm", "handR", "leftArm"));
    assert_joint(&result.puppet, SN_JOINT_WRIST, SN_SIDE_RIGHT, AT(122, 468), 12);
}

static void a_tapered_line_is_read(void **state)
{
    const recognised result =
        recognise(page("", "<g id='head'><path d='M0 0L99 99' stroke='red' data-taper='0.25, 0.5'/>"
                           "<path d='M0 9L9 99' stroke='red' data-taper='2'/></g>"));
    const sn_node *lines = result.puppet.pieces.items[0].art.drawing->root.children;
    assert_near(lines[0].stroke.taper->start_length, 0.25, 0);
    assert_near(lines[0].stroke.taper->end_length, 0.5, 0);
    assert_null(lines[1].stroke.taper);
    assert_contains(warnings(), "data-taper");
}

static void a_crowd_is_refused(void **state)
{
    const sn_readings readings =
        read_artwork(artwork_of(page("", HEAD_AND_TORSO
                                     "<g transform='translate(0 500)'>" HEAD_AND_TORSO "</g>")),
                     NULL);
    assert_false(sn_reading_has_figure(readings.items[0]));
    sn_reading_refuse(readings.items[0]);
    assert_error("several figures");
}

static const char *random_art(void)
{
    static const char NAMES[] =
        "head body hips neck arm armL armR upperArmL forearm hand hands legs "
        "thighR shin shoe tail eyes eyeL pupil mouth hair shadow skirt coat "
        "thing g1 jointElbowL jointShoulderL jointWristL jointHipR jointAnkleR";
    const char *art = "";
    for (int i = 2 + random_below(14); i > 0; i--) {
        const sn_vec2 from = {random_between(0, 600), random_between(0, 1000)};
        const double size = random_below(3) ? random_between(0, 300) : random_between(0, 2);
        const sn_vec2 to = sn_add(from, sn_scale(sn_direction(random_between(0, 360)), size));
        art = sn_format(cx, "%s%s", art,
                        bar(sn_nth_word(NAMES, random_below(31)).text, from, to, size / 3 + 0.01));
    }
    return art;
}

static void assert_sound(const sn_puppet *puppet)
{
    for (int i = 0; i < puppet->pieces.count; i++) {
        const sn_art_piece *piece = &puppet->pieces.items[i];
        if (piece->role >= SN_ROLE_ARM && piece->role <= SN_ROLE_FOOT) {
            assert_true(sn_puppet_has_joint(
                puppet, piece->role < SN_ROLE_LEG ? SN_JOINT_ELBOW : SN_JOINT_KNEE, piece->side));
        }
    }
    for (int kind = SN_JOINT_SHOULDER; kind < SN_JOINT_COUNT; kind++) {
        for (sn_side side = SN_SIDE_LEFT; side < SN_SIDE_COUNT; side++) {
            const sn_joint_kind root = kind < SN_JOINT_HIP ? SN_JOINT_SHOULDER : SN_JOINT_HIP;
            assert_int_equal(sn_puppet_has_joint(puppet, kind, side),
                             sn_puppet_has_joint(puppet, root, side));
            assert_true(isfinite(sn_length(puppet->joints[kind][side].point)));
        }
    }
    assert_true(sn_puppet_has_joint(puppet, SN_JOINT_NECK, SN_SIDE_NONE));
}

static void any_jumble_is_refused_or_gives_whole_limbs(void **state)
{
    int puppets = 0;
    for (int i = 0; i < 60; i++) {
        const sn_readings readings =
            read_artwork(artwork_of(page(i % 8 ? "" : "data-plan='face'", random_art())), NULL);
        sn_puppet puppet;
        assert_no_error();
        if (sn_reading_has_figure(readings.items[0])) {
            assert_true(sn_reading_puppet(cx, readings.items[0], &puppet));
            assert_sound(&puppet);
            puppets++;
        }
    }
    assert_in_range(puppets, 15, 59);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(figma_art_is_read),
        TEST(illustrator_art_is_read),
        TEST(affinity_art_is_read),
        TEST(inkscape_art_is_read),
        TEST(hidden_art_is_read_only_as_a_variant),
        TEST(art_with_only_markers_is_sorted_by_position),
        TEST(strays_go_with_what_they_lie_on_or_touch),
        TEST(a_quadruped_is_known_by_its_legs),
        TEST(eyes_side_by_side_are_told_apart_by_x_in_any_view),
        TEST(a_hand_may_be_paint_on_the_arm_or_all_of_it),
        TEST(a_tapered_line_is_read),
        TEST(a_crowd_is_refused),
        TEST(any_jumble_is_refused_or_gives_whole_limbs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
