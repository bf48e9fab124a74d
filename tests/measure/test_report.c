#include "sinew/report.h"
#include "support/support.h"

static void add(sn_report *report, sn_gate gate)
{
    sn_report_add(report, &gate);
}

static void only_the_narrowest_pass_is_listed_until_a_failure(void **state)
{
    sn_report *report = sn_report_create(cx);
    add(report, sn_gate_at_most("gap", 1, 10));
    add(report, sn_gate_at_most("gap", 90, 100));
    add(report, sn_gate_at_most("gap", 5, 10));
    assert_int_equal(report->gate_count, 1);
    assert_near(report->gates[0].value, 90, 0);

    add(report, sn_gate_at_most("gap", 11, 10));
    add(report, sn_gate_at_most("gap", 10, 10));
    add(report, sn_gate_at_least("gap", 9, 10));
    assert_int_equal(report->gate_count, 2);
    assert_int_equal(report->failure_count, 2);
}

static void what_was_not_measured_never_passes(void **state)
{
    sn_report *report = sn_report_create(cx);
    add(report, sn_gate_at_most("most", NAN, 1));
    add(report, sn_gate_at_least("least", NAN, 1));
    add(report, (sn_gate){.name = "claimed", .passed = true, .value = NAN});
    assert_int_equal(report->failure_count, 3);
}

static void a_flood_of_failures_hides_no_other_gate(void **state)
{
    sn_report *report = sn_report_create(cx);
    for (int i = 0; i < 500; i++) {
        add(report, sn_gate_at_most("flood", 2, 1));
    }
    add(report, sn_gate_at_most("other", 2, 1));
    assert_int_equal(report->failure_count, 501);
    assert_int_equal(report->gate_count, SN_MAX_LISTED_FAILURES + 1);
    assert_false(sn_report_find(report, "other")->passed);
}

static void a_place_lists_what_is_known_and_is_cut_to_fit(void **state)
{
    sn_gate gate = {.part = "leg", .bone = "shin", .frame = 12, .detail = "3 triangles"};
    char text[64];
    sn_gate_where(&gate, text, sizeof text);
    assert_string_equal(text, "part leg, bone shin, frame 12: 3 triangles");
    sn_gate_where(&gate, text, 12);
    assert_string_equal(text, "part leg, b");
    gate = (sn_gate){.frame = SN_NO_FRAME, .detail = "alone"};
    sn_gate_where(&gate, text, sizeof text);
    assert_string_equal(text, "alone");
}

static void groups_are_found_by_name_and_lists_grow(void **state)
{
    sn_figure *measured = sn_report_create(cx)->measured;
    char name[] = "parts";
    sn_figure *parts = sn_figure_group(measured, name);
    name[0] = 'c';
    assert_ptr_equal(sn_figure_group(measured, "parts"), parts);
    sn_figure *list = sn_figure_list(measured, "list");
    assert_ptr_not_equal(sn_figure_group(list, NULL), sn_figure_group(list, NULL));
    assert_null(sn_figure_find(sn_figure_find(measured, "absent"), "child"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(only_the_narrowest_pass_is_listed_until_a_failure),
        TEST(what_was_not_measured_never_passes),
        TEST(a_flood_of_failures_hides_no_other_gate),
        TEST(a_place_lists_what_is_known_and_is_cut_to_fit),
        TEST(groups_are_found_by_name_and_lists_grow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
