#include "sinew/build.h"
#include "sinew/weights.h"
#include "support/limb.h"
#include "support/support.h"

static sn_report *lint(const sn_rig *rig)
{
    sn_report *report = sn_report_create(cx);
    assert_true(sn_weights_lint(cx, rig, report));
    return report;
}

/* Of three bones, the part uses two. */
static sn_rig *solved_limb(void)
{
    sn_rig *rig = make_painted_limb(3);
    rig->parts->core_count = 2;
    assert_true(solve_limb(rig));
    assert_int_equal(lint(rig)->failure_count, 0);
    return rig;
}

/* `bone` is NULL where any or none will do. */
static void assert_fails(const sn_rig *rig, const char *name, const char *bone)
{
    const sn_gate *gate = sn_report_find(lint(rig), name);
    assert_non_null(gate);
    assert_false(gate->passed);
    assert_string_equal(gate->part, "limb");
    assert_non_null(gate->fix);
    if (bone) {
        assert_string_equal(gate->bone, bone);
    }
}

static sn_influence *blended_row(const sn_rig *rig)
{
    const sn_weight_rows *rows = &rig->parts->skin->rows;
    int point = 0;
    while (rows->starts[point + 1] - rows->starts[point] < 2) {
        point++;
    }
    return rows->influences + rows->starts[point];
}

/* Of the first bone's points, one far from the joint. */
static sn_influence *handle_row(const sn_rig *rig)
{
    const sn_part *part = rig->parts;
    int point = 0;
    while (part->skin->handles[point] != 0 || part->points[point].x > 31) {
        point++;
    }
    return part->skin->rows.influences + part->skin->rows.starts[point];
}

static void broken_rows_fail(void **state)
{
    sn_rig *rig = solved_limb();
    sn_influence *row = blended_row(rig);
    row[1].weight += 2e-6;
    assert_fails(rig, "weight_sum", NULL);
    row[1] = (sn_influence){2, 0.1};
    assert_fails(rig, "foreign_bone", "bone2");
    row[0].bone = row[1].bone = 1;
    assert_fails(rig, "repeated_bone", "bone1");
    row[1].weight = -0.1;
    assert_fails(rig, "negative_weight", "bone1");
    row[1].weight = NAN;
    assert_fails(rig, "negative_weight", "bone1");
    rig->parts->max_influences = 1;
    assert_fails(rig, "influences", NULL);
    handle_row(rig)->weight = 0.99;
    assert_fails(rig, "handle_weight", "bone0");
    rig->parts->skin->rows.starts[1] = 0;
    assert_fails(rig, "empty_row", NULL);
}

static void edits_after_solving_are_stale(void **state)
{
    sn_rig *rig = solved_limb();
    rig->bones[2].rotation = 30;
    sn_rig_update_setup(rig);
    assert_int_equal(lint(rig)->failure_count, 0);
    rig->bones[1].position.x += 0.001;
    sn_rig_update_setup(rig);
    assert_fails(rig, "bind_drift", "bone1");
    assert_fails(rig, "stale_weights", NULL);
    rig = solved_limb();
    rig->parts->mesh->margin++;
    assert_fails(rig, "stale_mesh", NULL);
}

static void cores_that_nearly_meet_are_a_seam(void **state)
{
    for (int hundredths = 0; hundredths <= 5; hundredths++) {
        sn_rig *rig = solved_limb();
        rig->parts->cores[0].tail_inset = rig->parts->cores[1].head_inset = hundredths / 100.0;
        assert_true(solve_limb(rig));
        assert_fails(rig, "seam", "bone0");
        assert_contains(sn_report_find(lint(rig), "seam")->fix, "bone1");
    }
}

/* The corners of these cores come within 6 pixels, on the inside of the bend. */
static void a_bent_joint_is_no_seam_wherever_the_vertices_fall(void **state)
{
    for (int tenths = 40; tenths <= 60; tenths++) {
        sn_rig *rig = make_limb(120, 120, 2);
        paint_box(&rig->pictures[0].image, 0, 48, 72, 72, 255);
        paint_box(&rig->pictures[0].image, 48, 48, 72, 120, 255);
        rig->bones[1].rotation = 90;
        sn_rig_update_setup(rig);
        rig->parts->mesh->spacing = tenths / 10.0;
        rig->parts->cores[0].radius = rig->parts->cores[1].radius = 8;
        assert_true(solve_limb(rig));
        assert_int_equal(lint(rig)->failure_count, 0);
    }
}

static void a_stray_pixel_is_not_out_of_reach(void **state)
{
    sn_rig *rig = make_painted_limb(2);
    paint_box(&rig->pictures[0].image, 60, 0, 61, 1, 255);
    rig->parts->lint.max_reach = 26;
    assert_true(solve_limb(rig));
    assert_int_equal(lint(rig)->failure_count, 0);
}

static void a_detached_patch_is_a_leak(void **state)
{
    sn_rig *rig = solved_limb();
    handle_row(rig)->bone = 1;
    assert_fails(rig, "leak", "bone1");
}

static void declared_bounds_are_gates(void **state)
{
    sn_rig *rig = solved_limb();
    assert_null(sn_report_find(lint(rig), "reach"));
    rig->parts->lint = (sn_lint_bounds){.max_reach = 70, .max_gradient = 0.2};
    assert_int_equal(lint(rig)->failure_count, 0);
    rig->parts->lint =
        (sn_lint_bounds){.min_transition = 40, .max_reach = 50, .max_gradient = 0.01};
    assert_fails(rig, "seam", "bone0");
    assert_fails(rig, "reach", "bone1");
    assert_fails(rig, "gradient", NULL);
}

static void unbuilt_and_unsolved_parts_are_errors(void **state)
{
    sn_rig *rig = make_painted_limb(2);
    assert_false(sn_weights_lint(cx, rig, sn_report_create(cx)));
    assert_error("run rig-build first");
    assert_true(sn_rig_build(cx, rig));
    assert_false(sn_weights_lint(cx, rig, sn_report_create(cx)));
    assert_error("run weights-solve first");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(broken_rows_fail),
        TEST(edits_after_solving_are_stale),
        TEST(cores_that_nearly_meet_are_a_seam),
        TEST(a_bent_joint_is_no_seam_wherever_the_vertices_fall),
        TEST(a_stray_pixel_is_not_out_of_reach),
        TEST(a_detached_patch_is_a_leak),
        TEST(declared_bounds_are_gates),
        TEST(unbuilt_and_unsolved_parts_are_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
