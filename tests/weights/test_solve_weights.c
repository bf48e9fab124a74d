#include "rig/skinning.h"
#include "sinew/build.h"
#include "sinew/weights.h"
#include "support/limb.h"
#include "support/support.h"
#include "weights/graph.h"

static double weight_of(const sn_part *part, int point, int bone)
{
    const int found = sn_find_influence(&part->skin->rows, point, bone);
    return found < 0 ? 0 : part->skin->rows.influences[found].weight;
}

static void assert_sound_rows(const sn_part *part)
{
    const sn_weight_rows *rows = &part->skin->rows;
    for (int point = 0; point < part->point_count; point++) {
        const int first = rows->starts[point];
        assert_in_range(rows->starts[point + 1] - first, 1, part->max_influences);
        double sum = 0;
        for (int i = first; i < rows->starts[point + 1]; i++) {
            const double weight = rows->influences[i].weight;
            assert_true(weight >= part->prune_below - 1e-8 && weight > 0);
            assert_true(i == first || weight <= rows->influences[i - 1].weight);
            assert_near(weight, rint(weight * 1e9) / 1e9, 0);
            sum += weight;
        }
        assert_near(sum, 1, 1e-14);
    }
}

/* Between cores that span a straight strip, the harmonic function is a ramp. Twenty bones take
 * two passes of the solver. */
static void weights_ramp_between_the_cores_of_a_strip(void **state)
{
    sn_rig *rig = make_painted_limb(20);
    sn_part *part = rig->parts;
    part->mesh->spacing = 2;
    for (int i = 0; i < part->core_count; i++) {
        part->cores[i].radius = 30;
    }
    assert_true(solve_limb(rig));
    assert_sound_rows(part);
    for (int point = 0; point < part->point_count; point++) {
        const double x = part->points[point].x;
        const int joint = (int)sn_clamp(rint(x / 60), 1, 19);
        assert_near(weight_of(part, point, joint), sn_clamp((x - 60 * joint + 12) / 24, 0, 1),
                    0.06);
    }
}

static void scattered_bones_give_limited_rows_that_do_not_leak(void **state)
{
    for (int trial = 0; trial < 30; trial++) {
        sn_rig *rig = make_limb(120, 120, 9);
        paint_box(&rig->pictures[0].image, 0, 0, 120, 120, 255);
        for (int i = 0; i < rig->bone_count; i++) {
            rig->bones[i].parent = -1;
            rig->bones[i].length = 0;
            rig->bones[i].position = (sn_vec2){10 + 40 * (i % 3) + random_between(0, 20),
                                               10 + 40 * (i - i % 3) / 3.0 + random_between(0, 20)};
            rig->parts->cores[i].radius = random_between(0.01, 6);
        }
        sn_rig_update_setup(rig);
        rig->parts->max_influences = 2 + trial % 4;
        rig->parts->prune_below = trial % 2 ? 0.05 : 0;
        assert_true(solve_limb(rig));
        assert_sound_rows(rig->parts);
        sn_report *report = sn_report_create(cx);
        assert_true(sn_weights_lint(cx, rig, report));
        assert_true(sn_report_find(report, "leak")->passed);
    }
}

static void nearest_gives_each_point_one_bone(void **state)
{
    sn_rig *rig = make_painted_limb(2);
    assert_true(sn_rig_build(cx, rig));
    assert_true(sn_weights_solve(cx, rig, &(sn_solve_options){SN_WEIGHTS_NEAREST}));
    for (int point = 0; point < rig->parts->point_count; point++) {
        assert_near(weight_of(rig->parts, point, rig->parts->points[point].x > 60), 1, 0);
    }
}

static void a_missing_radius_is_measured_in_the_bones_space(void **state)
{
    sn_rig *rig = make_painted_limb(2);
    rig->bones[1].scale.y = 0.5;
    sn_rig_update_setup(rig);
    assert_true(solve_limb(rig));
    assert_near(rig->parts->skin->radii[0], 13.5, 1);
    assert_near(rig->parts->skin->radii[1], 27, 2);
}

static void a_stray_pixel_follows_the_nearest_part_of_the_figure(void **state)
{
    sn_rig *rig = make_painted_limb(2);
    paint_box(&rig->pictures[0].image, 100, 3, 101, 4, 255);
    assert_true(solve_limb(rig));
    assert_contains(warnings(), "part \"limb\": 1 island has no bone");
    assert_int_equal(rig->parts->mesh->outline_count, 2);
    for (int point = 0; point < rig->parts->mesh->outlines[0]; point++) {
        assert_near(weight_of(rig->parts, point, 1), 1, 0.05);
    }
}

static void a_core_without_vertices_takes_one_unless_its_bone_is_off_the_art(void **state)
{
    sn_rig *rig = make_painted_limb(2);
    assert_true(sn_rig_build(cx, rig));
    rig->parts->mesh->mode = SN_MESH_EXPLICIT;
    rig->parts->cores[1].radius = 1e-6;
    rig->bones[1].position.y = 0.123;
    sn_rig_update_setup(rig);
    assert_true(solve_limb(rig));
    int handles = 0;
    for (int point = 0; point < rig->parts->point_count; point++) {
        handles += rig->parts->skin->handles[point] == 1;
    }
    assert_int_equal(handles, 1);
    rig->bones[1].position.y = 25;
    sn_rig_update_setup(rig);
    assert_false(solve_limb(rig));
    assert_error("part \"limb\": bone \"bone1\" does not lie on its art");
}

static void painted_rows_are_normalised_pruned_and_checked(void **state)
{
    sn_rig *rig = make_painted_limb(3);
    sn_part *part = rig->parts;
    assert_true(sn_rig_build(cx, rig));
    part->mesh->mode = SN_MESH_EXPLICIT;
    const double weights[3] = {1, 3, 0.001};
    sn_influence *influences = SN_NEW(cx, sn_influence, 3 * part->point_count);
    part->painted = (sn_weight_rows){SN_NEW(cx, int, part->point_count + 1), influences};
    for (int i = 0; i < 3 * part->point_count; i++) {
        influences[i] = (sn_influence){i % 3, weights[i % 3]};
        part->painted.starts[i / 3 + 1] = i + 1;
    }
    assert_true(solve_limb(rig));
    assert_sound_rows(part);
    assert_near(weight_of(part, 5, 1), 0.75, 1e-8);
    influences[0].weight = -1;
    assert_false(solve_limb(rig));
    assert_error("row 0 gives bone \"bone0\" a negative weight");
    part->painted.starts[1] = 0;
    assert_false(solve_limb(rig));
    assert_error("painted row 0 is empty");
}

static void weight_maps_need_only_cover_the_art(void **state)
{
    sn_rig *rig = make_painted_limb(2);
    sn_part *part = rig->parts;
    part->cores[0].painted_map = add_limb_picture(rig, 120, 60);
    assert_false(solve_limb(rig));
    assert_error("bone \"bone1\" has no weight map");
    part->cores[1].painted_map = add_limb_picture(rig, 12, 6);
    assert_false(solve_limb(rig));
    assert_error("is 12 x 6; make it 120 x 60");
    part->cores[1].painted_map = add_limb_picture(rig, 120, 60);
    assert_false(solve_limb(rig));
    assert_error("no weight map has paint near pixel");
    paint_box(&rig->pictures[1].image, 0, 18, 120, 42, 200);
    paint_box(&rig->pictures[3].image, 0, 18, 120, 42, 50);
    assert_true(solve_limb(rig));
    for (int point = 0; point < part->point_count; point++) {
        assert_near(weight_of(part, point, 1), 0.2, 1e-8);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(weights_ramp_between_the_cores_of_a_strip),
        TEST(scattered_bones_give_limited_rows_that_do_not_leak),
        TEST(nearest_gives_each_point_one_bone),
        TEST(a_missing_radius_is_measured_in_the_bones_space),
        TEST(a_stray_pixel_follows_the_nearest_part_of_the_figure),
        TEST(a_core_without_vertices_takes_one_unless_its_bone_is_off_the_art),
        TEST(painted_rows_are_normalised_pruned_and_checked),
        TEST(weight_maps_need_only_cover_the_art),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
