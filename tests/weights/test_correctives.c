#include "geometry/bezier.h"
#include "rig/drawing_folds.h"
#include "rig/joints.h"
#include "weights/limbs.h"
#include "weights/solver.h"

static void assert_clean_all_the_way(const sn_rig *rig, int bone, double end)
{
    sn_rehearsal *rehearsal = sn_rehearsal_create(cx, rig, rig->parts);
    for (int i = 0; i <= 200; i++) {
        const sn_turn turn = {bone, end * (i / 100.0 - 1)};
        assert_true(sn_verdict_is_clean(sn_rehearse(rehearsal, &turn, 1)));
    }
}

static void painted_limbs_keep_their_area_and_never_fold(void **state)
{
    for (int trial = 0; trial < 6; trial++) {
        sn_rig *rig = painted_bar(2, 100, 14 + random_below(44));
        rig->parts->mesh->spacing = random_between(5, 10);
        assert_true(bent(solved_with(rig, false), 1, 150).is_folded);
        assert_clean_all_the_way(solved_with(rig, true), 1, 150);
        assert_near(bent(rig, 1, 120).area_loss, 0, 0.15);
    }
}

/* A line across the limb through the pivot ends up halving the bend. */
static void the_texture_does_not_swirl(void **state)
{
    const sn_rig *rig = solved_with(painted_bar(2, 100, 40), true);
    const sn_vec2 pivot = sn_origin(rig->bones[1].setup);
    const sn_cage cage = sn_mesh_cage(rig->parts);
    const sn_vec2 *points = bent(rig, 1, 120).points;
    for (int y = -18; y <= 18; y += 6) {
        const sn_blend blend = sn_cage_locate(&cage, sn_add(pivot, (sn_vec2){0, y}));
        assert_near(sn_dot(sn_sub(sn_blend_of(&blend, points), pivot), sn_direction(60)), 0, 3);
    }
}

static void the_child_is_drawn_on_top_however_the_bones_are_listed(void **state)
{
    sn_rig *rig = painted_bar(2, 100, 30);
    rig->parts->cores[0] = sn_core_defaults(1);
    rig->parts->cores[1] = sn_core_defaults(0);
    const sn_part *part = solved_with(rig, true)->parts;
    bool is_on_child = false;
    for (int i = 0; i < part->mesh->triangle_count; i++) {
        const double x = part->points[part->mesh->triangles[i].corner[0]].x;
        assert_false(is_on_child && x < 90);
        is_on_child |= x > 110;
    }
    assert_passes_lint(rig);
}

static void neighbouring_joints_stay_clean_together(void **state)
{
    sn_rig *rig = painted_bar(3, 50, 36);
    for (int bone = 1; bone < 3; bone++) {
        rig->bones[bone].min = -120;
        rig->bones[bone].max = 120;
    }
    sn_skin *skin = solved_with(rig, true)->parts->skin;
    sn_rehearsal *rehearsal = sn_rehearsal_create(cx, rig, rig->parts);
    for (int trial = 0; trial < 1000; trial++) {
        const sn_turn turns[] = {{1, random_between(-120, 120)}, {2, random_between(-120, 120)}};
        assert_false(sn_rehearse(rehearsal, turns, 2).is_folded);
    }
    skin->corrective_count = 2;
    assert_true(sn_rehearse(rehearsal, (sn_turn[]){{1, 120}, {2, 120}}, 2).is_folded);
}

static double distance_to_bones(const sn_rig *rig, const sn_affine *bones, sn_vec2 place)
{
    sn_bone lower = rig->bones[1];
    lower.setup = bones[1];
    return sn_min(sn_bone_distance(&rig->bones[0], place), sn_bone_distance(&lower, place));
}

/* The bar's first side is the outside of a positive bend, and its third the inside. */
static void a_drawn_limb_is_round_outside_and_creased_inside(void **state)
{
    const sn_rig *rig = solved_with(drawn_bar(16, "", ""), true);
    const sn_outline *outline =
        rig->parts->drawing->nodes[rig->parts->drawing->node_count - 1]->outlines;
    const sn_vertex *rest = sn_outline_posed(outline, rig->parts->points);
    assert_clean_all_the_way(rig, 1, 150);
    for (int degrees = 5; degrees <= 150; degrees += 5) {
        const sn_verdict verdict = bent(rig, 1, degrees);
        const sn_vertex *posed = sn_outline_posed(outline, verdict.points);
        for (int i = 0; i + 1 < outline->posed_count; i++) {
            const sn_vec2 was = sn_lerp(rest[i].point, rest[i + 1].point, 0.5);
            const sn_vec2 is = sn_cubic_point(sn_segment_of(posed, outline->posed_count, i), 0.5);
            const double side = sn_dot(sn_sub(is, (sn_vec2){100, 0}), sn_direction(degrees / 2.0));
            if (was.y == -16 || (was.y == 16 && degrees <= 60 && fabs(was.x - 100) > 4)) {
                assert_near(distance_to_bones(rig, verdict.bones, is), 16, 0.3);
            }
            assert_true(side * (was.x > 100 ? 1 : -1) > -0.3);
        }
    }
}

static void a_drawn_joint_that_is_no_hinge_is_corrected_too(void **state)
{
    const char *items = sn_format(cx, "%s,%s", box_item(0, -30, 100, 30), box_item(38, 0, 62, 130));
    sn_rig *rig = drawn_limb(items, ",'min':-80,'max':80", "");
    rig->bones[1].position = (sn_vec2){50, 30};
    rig->bones[1].rotation = 90;
    sn_rig_update_setup(rig);
    const double plain = bent(solved_with(rig, false), 1, 80).area_loss;
    assert_clean_all_the_way(solved_with(rig, true), 1, 80);
    assert_true(bent(rig, 1, 80).area_loss < plain / 2);
}

static void assert_posed_as(const sn_rig *rig, const char *motion, sn_affine back,
                            const sn_vec2 *expected)
{
    const sn_pose *pose = pose_at(rig, motion_of("%s", motion), 0, NULL);
    assert_no_error();
    for (int i = 0; i < rig->parts->point_count; i++) {
        assert_near(sn_distance(sn_apply(back, pose->points[0][i]), expected[i]), 0, 1e-5);
    }
}

static void the_angle_is_read_after_ik_and_in_a_mirror(void **state)
{
    const sn_rig *rig = solved_with(drawn_bar(16, "", ""), true);
    const sn_vec2 *expected = bent(rig, 1, 120).points;
    assert_posed_as(rig,
                    "'ik':[{'name':'arm','bones':['upper','lower'],'target':{'fixed':[100,0]}}]",
                    sn_affine_make((sn_vec2){0, 0}, 60, (sn_vec2){1, 1}), expected);
    assert_posed_as(rig,
                    "'tracks':[{'bone':'upper','property':'scaleY','value':-1},"
                    "{'bone':'lower','property':'rotate','value':120}]",
                    (sn_affine){1, 0, 0, -1, 0, 0}, expected);
}

static void a_limb_that_is_drawn_mirrored_is_corrected(void **state)
{
    sn_rig *rig = drawn_bar(16, ",'min':0,'max':150", "");
    rig->bones[0].scale.y = -1;
    sn_rig_update_setup(rig);
    assert_passes_lint(solved_with(rig, true));
    const sn_motion *motion =
        motion_of("'tracks':[{'bone':'lower','property':'rotate','value':140}]");
    assert_near(
        sn_distance(pose_at(rig, motion, 0, NULL)->points[0][70], bent(rig, 1, 140).points[70]), 0,
        1e-9);
}

static void a_foreshortened_limb_keeps_its_joint(void **state)
{
    const sn_rig *rig = solved_with(drawn_bar(12, "", ""), true);
    sn_fold_finder *finder = sn_fold_finder_create(cx, rig->parts);
    for (int trial = 0; trial < 100; trial++) {
        const double lower = random_between(0.45, 1.3);
        const sn_motion *motion = motion_of(
            "'tracks':[{'bone':'upper','property':'stretch','value':%g},{'bone':'lower',"
            "'property':'stretch','value':%.17g},{'bone':'lower','property':'rotate','value':%g}]",
            random_between(0.45, 1.3), lower, random_between(-140, 140));
        const sn_pose *pose = pose_at(rig, motion, 0, NULL);
        const sn_affine to_lower = sn_invert(pose->bones[1]);
        assert_near(sn_find_drawing_fold(finder, pose->points[0], NULL, NULL).area, 0, 0);
        for (int i = 0; i < rig->parts->point_count; i++) {
            if (rig->parts->points[i].x == 200) {
                assert_near(sn_apply(to_lower, pose->points[0][i]).x, 100, 0.5);
            }
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(painted_limbs_keep_their_area_and_never_fold),
        TEST(the_texture_does_not_swirl),
        TEST(the_child_is_drawn_on_top_however_the_bones_are_listed),
        TEST(neighbouring_joints_stay_clean_together),
        TEST(a_drawn_limb_is_round_outside_and_creased_inside),
        TEST(a_drawn_joint_that_is_no_hinge_is_corrected_too),
        TEST(the_angle_is_read_after_ik_and_in_a_mirror),
        TEST(a_limb_that_is_drawn_mirrored_is_corrected),
        TEST(a_foreshortened_limb_keeps_its_joint),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
