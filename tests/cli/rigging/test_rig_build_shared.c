/* Characters from outside the project. The expected joints are model-labelled. */
#include "cli/rigging/drawn_pose.h"

static const char *art(const char *name)
{
    require_shared();
    return sn_format(cx, "\"$SHARED/data/art/%s.svg\"", name);
}

static void assert_figure(const char *view, const char *facing, int limb_bones)
{
    assert_exit(0, "jq -e '.measured | .view == \"%s\" and .facing == \"%s\"' report.json", view,
                facing);
    assert_int_equal(
        shell_number("jq '[.bones[].name | "
                     "select(test(\"^(left|right)((Upper|Lower)(Arm|Leg)|Hand|Foot)$\"))]"
                     " | length' rig.json"),
        limb_bones);
}

static void assert_joint(const char *name, double x, double y, double tolerance)
{
    assert_near(
        shell_number("jq '.measured.joints.%s | hypot(.x - %g; .y - %g)' report.json", name, x, y),
        0, tolerance);
}

static void the_worker_needs_no_map(void **state)
{
    assert_drawn_pose(art("downfall-worker"), art("downfall-worker"));
    assert_figure("threeQuarter", "right", 12);
    assert_joint("rightElbow", 26, 109, 4);
    assert_joint("rightKnee", 46, 161, 4);
    assert_joint("rightAnkle", 46, 174, 4);
}

static void the_adventurer_needs_no_map(void **state)
{
    assert_drawn_pose(art("kenney-adventurer"), art("kenney-adventurer"));
    assert_figure("threeQuarter", "right", 12);
    assert_joint("rightShoulder", 10.9, 290.25, 0.01);
    assert_joint("rightKnee", 21, 319, 2);
}

static void the_girl_needs_no_map(void **state)
{
    const char *girl = art("poseanimator-girl");
    assert_exit(0, "sed -e 's/<g id=\"skeleton_1_\"/& display=\"none\"/' %s > plain.svg", girl);
    assert_drawn_pose(girl, "plain.svg");
    assert_figure("front", "right", 12);
    assert_joint("leftKnee", 685.6, 725.2, 1);
    assert_joint("neck", 625, 290, 10);
    assert_int_equal(shell_number("jq '.measured.roles.faceMark | length' report.json"), 2);
}

static const char *mapped(const char *name)
{
    return sn_format(cx, "%s --map \"$FIXTURES/maps/%s.json\"", art(name), name);
}

static void short_maps_finish_two_more(void **state)
{
    assert_drawn_pose(mapped("noto-walking-man"), art("noto-walking-man"));
    assert_figure("side", "left", 9);
    assert_drawn_pose(mapped("curvedlines-creature"), art("curvedlines-creature"));
    assert_figure("threeQuarter", "left", 12);
}

static void harder_art_loses_nothing(void **state)
{
    assert_drawn_pose(art("noto-handball"), art("noto-handball"));
    assert_figure("side", "left", 12);
    assert_drawn_pose(art("humaaans-standing-4"), art("humaaans-standing-4"));
    assert_figure("side", "right", 9);
    assert_drawn_pose(art("gopher-ballet"), art("gopher-ballet"));
}

static void the_crab_is_refused_with_advice(void **state)
{
    assert_contains(assert_exit(1, "rig-build %s", art("affinity-ferris")).err, "--map");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_worker_needs_no_map),  TEST(the_adventurer_needs_no_map),
        TEST(the_girl_needs_no_map),    TEST(short_maps_finish_two_more),
        TEST(harder_art_loses_nothing), TEST(the_crab_is_refused_with_advice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
