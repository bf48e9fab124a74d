/* A sheet's markers and sides, and each gate of --check. */
#include "build/recognise/figure.h"

/* An arm and a leg with their markers: "L" is toward -x. */
static const char *limbs(const char *suffix, double sign)
{
    static const char *const PARTS[] = {"upperArm", "lowerArm", "hand", "",
                                        "upperLeg", "lowerLeg", "foot"};
    static const char *const JOINTS[] = {"Shoulder", "Elbow", "Wrist", "", "Hip", "Knee", "Ankle"};
    static const sn_vec2 PLACES[] = {{60, 300}, {120, 400}, {180, 500}, {200, 540},
                                     {40, 540}, {45, 720},  {50, 900},  {80, 930}};
    const char *art = "";
    for (int i = 0; i < SN_COUNT(PARTS); i++) {
        const sn_vec2 from = {300 + sign * PLACES[i].x, PLACES[i].y};
        const sn_vec2 to = {300 + sign * PLACES[i + 1].x, PLACES[i + 1].y};
        if (*PARTS[i]) {
            art = sn_format(cx, "%s%s<g id='q_joint%s%s'>%s</g>", art,
                            bar(sn_format(cx, "q_%s%s", PARTS[i], suffix), from, to, 40), JOINTS[i],
                            suffix, dot("", from, 5));
        }
    }
    return art;
}

#define HAIR "<path id='hairFront' d='M200 170C200 50 400 50 400 170Z'/>"

static const char *sheet(void)
{
    return page("",
                sn_format(cx,
                          "<rect width='600' height='1024' fill='white'/>"
                          "<g id='view_threeQuarter' data-facing='right'>%s%s" HEAD_AND_TORSO HAIR
                          "%s%s<!---->"
                          "</g>",
                          limbs("L", -1), limbs("R", 1), dot("q_jointNeck", AT(300, 275), 5),
                          dot("q_socket_leftGrip", AT(110, 520), 6)));
}

static void assert_only_failure(const char *svg, const char *gate, const char *place)
{
    const sn_report *report = recognise(svg).report;
    assert_true(report->failure_count > 0);
    for (int i = 0; i < report->gate_count; i++) {
        if (!report->gates[i].passed) {
            assert_string_equal(report->gates[i].name, gate);
        }
    }
    char where[SN_MESSAGE_SIZE];
    sn_gate_where(sn_report_find(report, gate), where, sizeof where);
    assert_contains(where, place);
}

static void a_sound_sheet_passes_and_draws_neither_markers_nor_page(void **state)
{
    const recognised result = recognise(sheet());
    assert_int_equal(result.report->failure_count, 0);
    assert_int_equal(result.report->gate_count, 9);
    assert_false(result.puppet.keeps_paint_order);
    assert_int_equal(result.puppet.pieces.count, 15);
    int shapes = 0;
    for (int i = 0; i < result.puppet.pieces.count; i++) {
        const sn_drawing *drawing = result.puppet.pieces.items[i].art.drawing;
        for (int k = 0; k < drawing->node_count; k++) {
            shapes += drawing->nodes[k]->outline_count > 0;
        }
    }
    assert_int_equal(shapes, 15);
    assert_joint(&result.puppet, SN_JOINT_ELBOW, SN_SIDE_RIGHT, AT(180, 400), 1e-6);
}

static const char *swapped(const char *svg, const char *a, const char *b)
{
    return replaced(replaced(replaced(svg, a, "@"), b, a), "@", b);
}

static void sides_come_from_geometry(void **state)
{
    const char *svg =
        swapped(swapped(sheet(), "q_handL", "q_handR"), "q_jointKneeL", "q_jointKneeR");
    recognised result = recognise(svg);
    assert_int_equal(result.report->failure_count, 0);
    assert_string_equal(role_of(&result, "q_upperArmL"), "rightUpperArm");
    assert_string_equal(role_of(&result, "q_handR"), "rightHand");
    assert_joint(&result.puppet, SN_JOINT_KNEE, SN_SIDE_RIGHT, AT(255, 720), 1e-6);
    assert_string_equal(result.puppet.sockets.items[0].name, "rightGrip");

    result = recognise(replaced(sheet(), "data-facing='right'", "data-facing='left'"));
    assert_string_equal(role_of(&result, "q_upperArmR"), "leftUpperArm");
    assert_true(sn_puppet_is_near(&result.puppet, SN_SIDE_LEFT));
}

static void nearly_equal_links_are_made_equal(void **state)
{
    const recognised result =
        recognise(replaced(sheet(), "cx='255' cy='720'", "cx='255' cy='730'"));
    assert_int_equal(result.report->failure_count, 0);
    for (int kind = SN_JOINT_HIP; kind < SN_JOINT_ANKLE; kind++) {
        const sn_joint(*joints)[SN_SIDE_COUNT] = result.puppet.joints + kind;
        assert_near(sn_distance(joints[0][SN_SIDE_LEFT].point, joints[1][SN_SIDE_LEFT].point),
                    sn_distance(joints[0][SN_SIDE_RIGHT].point, joints[1][SN_SIDE_RIGHT].point),
                    1e-9);
    }
    assert_only_failure(replaced(sheet(), "cx='255' cy='720'", "cx='255' cy='745'"), "paired_links",
                        "upperLeg");
}

static void a_marker_may_be_four_pixels_off_or_twelve_on_the_far_side(void **state)
{
    assert_int_equal(recognise(replaced(sheet(), "cx='255' cy='720'", "cx='232' cy='720'"))
                         .report->failure_count,
                     0);
    assert_int_equal(recognise(replaced(sheet(), "cx='345' cy='720'", "cx='375' cy='720'"))
                         .report->failure_count,
                     0);
    assert_only_failure(replaced(sheet(), "cx='255' cy='720'", "cx='229' cy='720'"), "joint_union",
                        "q_jointKneeL");
    assert_only_failure(replaced(sheet(), "cx='345' cy='720'", "cx='380' cy='720'"), "joint_union",
                        "q_jointKneeR");
}

static void missing_and_unknown_names_fail(void **state)
{
    assert_only_failure(replaced(sheet(), "id='q_footR'", "display='none'"), "parts", "leftFoot");
    assert_only_failure(replaced(sheet(), "q_jointWristL", "q_jointFingertipL"), "markers",
                        "rightWrist");
    assert_only_failure(replaced(sheet(), "<!---->", dot("q_skrit", AT(300, 540), 40)),
                        "unknown_part", "did you mean \"skirt\"");
}

static void a_thin_far_arm_fails(void **state)
{
    const char *svg = replaced(sheet(), "420 400' stroke='#246' stroke-width='40'",
                               "420 400' stroke='#246' stroke-width='14'");
    assert_only_failure(svg, "far_arm_width", "leftArm");
}

static void open_hair_fails(void **state)
{
    assert_only_failure(
        replaced(sheet(), "400 170Z'", "400 170' fill='none' stroke='black' stroke-width='5'"),
        "hair_closure", "no fill");
    assert_only_failure(
        replaced(sheet(), HAIR,
                 "<path id='hairFront' d='M200 100h60v70h-60zM340 100h60v70h-60z'/>"),
        "hair_closure", "separate pieces");
    assert_only_failure(
        replaced(sheet(), HAIR, "<path id='hairFront' d='M200 170V20H400V170H370V50H230V170Z'/>"),
        "hair_closure", "background shows");
}

static void one_unnamed_group_is_the_head(void **state)
{
    const char *svg = replaced(sheet(), "<g id='head'>", "<g id='g12'>");
    const recognised result = recognise(svg);
    assert_int_equal(result.report->failure_count, 0);
    assert_string_equal(role_of(&result, "g12"), "head");

    assert_only_failure(
        replaced(sheet(), "<g id='head'>", "<g id='head'><circle cx='90' cy='90' r='20'/>"),
        "head_group", "does not touch");
    const char *two =
        replaced(replaced(svg, HAIR, ""), "<!---->", "<g><circle cx='300' cy='400' r='9'/></g>");
    assert_false(sn_report_find(recognise(two).report, "head_group")->passed);
}

static void an_unnamed_group_round_the_face_is_the_head(void **state)
{
    const char *svg = replaced(sheet(), "<g id='head'>",
                               "<g id='g12'><circle cx='300' cy='190' r='40'/>"
                               "<circle id='nose' cx='300' cy='200' r='6' fill='#a33'/>");
    const recognised result = recognise(svg);
    assert_int_equal(result.report->failure_count, 0);
    assert_string_equal(role_of(&result, "g12"), "head");
}

static void parts_laid_out_apart_fail(void **state)
{
    assert_only_failure(
        page("", sn_format(cx, HEAD_AND_TORSO "%s", bar("arm", AT(80, 300), AT(80, 560), 40))),
        "assembled", "away from the rest");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_sound_sheet_passes_and_draws_neither_markers_nor_page),
        TEST(sides_come_from_geometry),
        TEST(nearly_equal_links_are_made_equal),
        TEST(a_marker_may_be_four_pixels_off_or_twelve_on_the_far_side),
        TEST(missing_and_unknown_names_fail),
        TEST(a_thin_far_arm_fails),
        TEST(open_hair_fails),
        TEST(one_unnamed_group_is_the_head),
        TEST(an_unnamed_group_round_the_face_is_the_head),
        TEST(parts_laid_out_apart_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
