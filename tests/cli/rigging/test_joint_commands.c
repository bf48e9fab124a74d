/* Correctives and the sweep, through the commands. */
#include "support/limb.h"
#include "support/support.h"

static void write_limb(const char *limits)
{
    const sn_image image = {180, 40, SN_NEW(cx, uint8_t, 4 * 180 * 40)};
    paint_box(&image, 0, 4, 180, 36, 255);
    write_png("limb.png", &image);
    write_json("rig.json",
               sn_format(cx,
                         "{'schema':'sinew.rig/1','bones':[{'name':'a','y':20,'length':65},{'name':"
                         "'b','parent':'a','x':65,'length':50%s},{'name':'c','parent':'b','x':50,"
                         "'length':65,'min':-120,'max':0}],'parts':[{'name':'limb','image':"
                         "'limb.png','bones':['a','b','c']}]}",
                         limits));
    write_json("bend.json",
               "{'schema':'sinew.motion/1','sampleRate':60,'duration':2.5,'tracks':[{"
               "'bone':'b','property':'rotate','keys':[{'t':0,'v':0},{'t':2.5,'v':150}]}]}");
    assert_exit(0, "rig-build rig.json -o built.json");
}

static void the_lint_predicts_the_first_fold(void **state)
{
    write_limb("");
    assert_exit(2, "weights-solve built.json -o hero.json && weights-lint hero.json -o lint.json");
    assert_exit(2, "pose-trace hero.json bend.json | motion-metrics -o metrics.json");
    assert_near(shell_number("jq '.measured.parts.limb.joints.b.firstFold[1]' lint.json"),
                shell_number("jq '.gates[] | select(.name == \"folds\").frame' metrics.json"), 0);
    assert_true(shell_number("jq '.measured.parts.limb.joints.b.areaLoss[1]' lint.json") > 0.5);
}

static void a_declared_range_is_a_gate_that_names_its_fix(void **state)
{
    write_limb("");
    assert_exit(0, "jq '.bones[2].min = -40' built.json | weights-solve -o hero.json");
    assert_exit(0, "weights-lint hero.json --range 60 --sheet sweep.png && test -s sweep.png");
    const char *message = assert_exit(2, "weights-lint hero.json --range 130").err;
    assert_contains(message, "joint_range failed");
    assert_contains(message, "run weights-solve --correct, or set \"max\" of bone \"b\" to");
    assert_exit(0, "weights-solve --correct hero.json | weights-lint --range 130");
    assert_contains(assert_exit(1, "weights-lint hero.json --sheet sweep.gif").err,
                    "end its name in .png");
}

static void correctives_pass_every_gate_and_are_kept(void **state)
{
    write_limb(",'wantedRange':[-150,150]");
    assert_exit(0, "weights-solve --correct built.json -o hero.json --report report.json");
    assert_exit(0, "pose-trace hero.json bend.json --frames 0:110 | motion-metrics");
    assert_exit(0, "weights-solve hero.json -o again.json && jq -es '.[0].parts == .[1].parts and "
                   ".[0].bones == .[1].bones' hero.json again.json");
    assert_exit(0, "jq -e '.measured | .limits.b.max == .correctives.limb.b.range[1]' report.json");
    assert_exit(0, "jq -e 'any(.parts[0].skin.correctives[]; .partner)' hero.json");
}

static void the_limit_on_area_can_be_set(void **state)
{
    write_limb("");
    assert_exit(0, "weights-solve built.json -o hero.json && pose-trace hero.json bend.json "
                   "--frames 0:70 -o shot.json && motion-metrics shot.json");
    assert_contains(assert_exit(2, "motion-metrics shot.json --area-loss 0.15").err,
                    "area_collapse failed");
}

static void damaged_correctives_are_refused(void **state)
{
    write_limb(",'min':0,'max':30");
    assert_exit(0, "weights-solve --correct built.json -o hero.json");
    const char *edits[][2] = {
        {".points[1] = 99999", "correctives[0].points[1]"},
        {".points[1] = .points[0]", "correctives[0].points[1]"},
        {".shapes[0].offsets |= .[2:]", "offsets for"},
        {".shapes[1].at = .shapes[0].at", "the angles must rise"},
        {".shapes = []", "has no shapes"},
        {".base = \"z\"", "correctives[0].base"},
        {".partner = {bone: \"c\", base: \"b\", angles: [3, 2, 1]}", "the angles fall"},
    };
    for (int i = 0; i < SN_COUNT(edits); i++) {
        assert_contains(
            assert_exit(1, "jq '.parts[0].skin.correctives[0] |= (%s)' hero.json | pose-trace",
                        edits[i][0])
                .err,
            edits[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_lint_predicts_the_first_fold),
        TEST(a_declared_range_is_a_gate_that_names_its_fix),
        TEST(correctives_pass_every_gate_and_are_kept),
        TEST(the_limit_on_area_can_be_set),
        TEST(damaged_correctives_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
