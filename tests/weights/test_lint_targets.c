#include "sinew/weights.h"
#include "support/play.h"

#define CIRCLE                                                                                     \
    "[{'point':[0,-10],'inTangent':[-5.5,0],'outTangent':[5.5,0]},{'point':[10,0],'inTangent':[0," \
    "-5.5],'outTangent':[0,5.5]},"                                                                 \
    "{'point':[0,10],'inTangent':[5.5,0],'outTangent':[-5.5,0]},{'point':[-10,0],'inTangent':[0,"  \
    "5.5],'outTangent':[0,-5.5]}]"

static const sn_report *lint_of(const char *members)
{
    const sn_rig *rig =
        drawing_of(sn_format(cx, "{'type':'path','name':'lip','closed':true,%s}", members), "");
    sn_report *report = sn_report_create(cx);
    assert_no_error();
    assert_true(sn_weights_lint(cx, rig, report));
    return report;
}

static const sn_report *lint_target(const char *offsets)
{
    return lint_of(sn_format(
        cx, "'vertices':" CIRCLE ",'morphs':{'open':{'weight':0,'offsets':%s}}", offsets));
}

static void a_target_that_moves_its_handles_passes(void **state)
{
    const sn_report *report = lint_target("[{'point':[0,-20],'inTangent':[-1,0],'outTangent':[1,0]}"
                                          ",{'inTangent':[0,-11]},{},{'outTangent':[0,-11]}]");
    assert_int_equal(report->failure_count, 0);
    assert_non_null(sn_report_find(report, "target_kink"));
}

static void handles_out_of_line_are_a_kink(void **state)
{
    const sn_gate *gate =
        sn_report_find(lint_target("[{},{},{'inTangent':[0,5.5]},{}]"), "target_kink");
    assert_false(gate->passed);
    assert_near(gate->value, 45, 1e-9);
    assert_string_equal(gate->detail, "target \"open\" at weight 1, vertex 2 of path 0 in \"lip\"");
}

static void handles_left_behind_by_a_turn_are_stale(void **state)
{
    const sn_report *report = lint_target(
        "[{'point':[10,10]},{'point':[-10,10]},{'point':[-10,-10]},{'point':[10,-10]}]");
    assert_int_equal(report->failure_count, 1);
    assert_near(sn_report_find(report, "target_handle_turn")->value, 90, 1e-9);
}

static void handles_left_behind_by_growth_are_stale(void **state)
{
    const sn_report *report =
        lint_target("[{'point':[0,-10]},{'point':[10,0]},{'point':[0,10]},{'point':[-10,0]}]");
    assert_int_equal(report->failure_count, 1);
    assert_near(sn_report_find(report, "target_handle_size")->value, 2, 1e-9);
}

static void keys_must_wind_alike_unless_they_swap(void **state)
{
    const char *keys =
        "'vertices':{'keys':[{'t':0,'curve':'%s','v':" CIRCLE
        "},{'t':1,'v':[{'point':[0,-9]},{'point':[-9,0]},{'point':[0,9]},{'point':[9,0]}]}]}";
    assert_false(sn_report_find(lint_of(sn_format(cx, keys, "linear")), "key_winding")->passed);
    assert_true(sn_report_find(lint_of(sn_format(cx, keys, "step")), "key_winding")->passed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_target_that_moves_its_handles_passes),
        TEST(handles_out_of_line_are_a_kink),
        TEST(handles_left_behind_by_a_turn_are_stale),
        TEST(handles_left_behind_by_growth_are_stale),
        TEST(keys_must_wind_alike_unless_they_swap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
