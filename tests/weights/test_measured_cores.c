#include "rig/joints.h"
#include "weights/limbs.h"

static double band_of(const sn_rig *rig)
{
    const sn_insets *insets = rig->parts->skin->insets;
    return insets[0].tail * rig->bones[0].length + insets[1].head * rig->bones[1].length;
}

/* Art before `from` follows the upper bone, and art past `to` the lower. */
static void assert_blends_between(const sn_rig *rig, double from, double to)
{
    const sn_part *part = rig->parts;
    for (int i = 0; i < part->point_count; i++) {
        const double x = part->points[i].x;
        if (x < from || x > to) {
            assert_near(sn_joint_share(rig, part, i, 1), x > to, 0.03);
        }
    }
}

static void a_band_suits_its_joints_width_and_range(void **state)
{
    const double thin = band_of(solved_with(drawn_bar(8, "", ""), false));
    const double wide = band_of(solved_with(drawn_bar(24, "", ""), false));
    const double stiff = band_of(solved_with(drawn_bar(24, ",'min':-30,'max':30", ""), false));
    assert_near(wide / thin, 3, 0.3);
    assert_near(stiff / wide, 0.6, 0.1);
}

static void any_limb_bends_a_right_angle_with_no_settings(void **state)
{
    for (int trial = 0; trial < 16; trial++) {
        sn_rig *rig = painted_bar(2, 100, 8 + random_below(56));
        rig->parts->mesh->spacing = random_between(3, 12);
        assert_passes_lint(solved_with(rig, false));
        assert_true(sn_verdict_is_clean(bent(rig, 1, trial % 2 ? 90 : -90)));
    }
}

static void declared_values_win(void **state)
{
    const char *both = ",'weights':{'handleRadius':{'upper':5},'coreInset':{'lower':[0.1,0.3]}}";
    const sn_skin *skin = solved_with(drawn_bar(20, "", both), false)->parts->skin;
    assert_near(skin->radii[0], 5, 0);
    assert_near(skin->insets[0].tail, 0.2, 0);
    assert_near(skin->radii[1], 21, 2);
    assert_near(skin->insets[1].head, 0.1, 0);
    assert_near(skin->insets[1].tail, 0.3, 0);
}

static void hollow_line_art_is_measured_to_its_lines(void **state)
{
    const char *lines = "{'type':'path','vertices':[{'point':[0,-15]},{'point':[200,-15]}]},"
                        "{'type':'path','vertices':[{'point':[0,15]},{'point':[200,15]}]},"
                        "{'type':'stroke','width':2}";
    const char *seamed =
        sn_format(cx, "{'type':'path','vertices':[{'point':[0,0]},{'point':[200,0]}]},%s", lines);
    sn_rig *painted = painted_bar(2, 100, 32);
    paint_box(&painted->pictures[0].image, 2, 12, 198, 40, 0);
    sn_rig *rigs[] = {drawn_limb(lines, "", ""), drawn_limb(seamed, "", ""), painted};
    for (int i = 0; i < SN_COUNT(rigs); i++) {
        assert_near(solved_with(rigs[i], false)->parts->skin->radii[0], 17.5, 1.5);
        assert_blends_between(rigs[i], 70, 130);
    }
    assert_string_equal(warnings(), "");
}

static void a_limb_of_several_shapes_is_one_limb(void **state)
{
    const char *items = sn_format(cx, "%s,%s,%s", box_item(0, -20, 90, 20),
                                  box_item(80, -12, 190, 12), box_item(185, -18, 220, 18));
    const sn_rig *rig = solved_with(drawn_limb(items, "", ""), false);
    assert_near(rig->parts->skin->radii[0], 21.5, 1.5);
    assert_near(rig->parts->skin->radii[1], 13.5, 1.5);
    assert_blends_between(rig, 70, 130);
}

static void a_limb_drawn_bent_straightens_at_any_spacing(void **state)
{
    for (int spacing = 3; spacing <= 10; spacing++) {
        sn_rig *rig = without_settings(make_limb(160, 160, 2));
        paint_box(&rig->pictures[0].image, 0, 68, 92, 92, 255);
        paint_box(&rig->pictures[0].image, 68, 68, 92, 160, 255);
        rig->bones[1].rotation = 90;
        sn_rig_update_setup(rig);
        rig->parts->mesh->spacing = spacing;
        assert_passes_lint(solved_with(rig, false));
        assert_false(bent(rig, 1, -80).is_folded || bent(rig, 1, 25).is_folded);
    }
}

/* Hips without a length, a spine, a chest, and an arm that hangs against the side. */
static void the_cores_of_a_torso_make_room_for_each_other(void **state)
{
    for (int spacing = 3; spacing <= 9; spacing += 2) {
        sn_rig *rig = without_settings(make_limb(200, 120, 4));
        paint_box(&rig->pictures[0].image, 0, 20, 160, 120, 255);
        const double lengths[] = {0, 60, 60, 90};
        const sn_vec2 places[] = {{25, 60}, {0, 0}, {60, 0}, {50, 48}};
        for (int i = 0; i < 4; i++) {
            rig->bones[i].length = lengths[i];
            rig->bones[i].position = places[i];
        }
        rig->bones[3].rotation = 180;
        sn_rig_update_setup(rig);
        rig->parts->mesh->spacing = spacing;
        assert_passes_lint(solved_with(rig, false));
        for (int bone = 1; bone < 4; bone++) {
            assert_false(bent(rig, bone, 6).is_folded || bent(rig, bone, -6).is_folded);
        }
    }
}

static void a_bone_off_its_art_is_refused_or_attached(void **state)
{
    sn_rig *rig = drawn_limb(box_item(0, -10, 200, 10), ",'y':30", "");
    assert_false(sn_weights_solve(cx, rig, &(sn_solve_options){0}));
    assert_error("bone \"lower\" does not lie on its art");
    assert_true(sn_weights_solve(cx, rig, &(sn_solve_options){.attach = true}));
    assert_contains(warnings(), "bone \"lower\" does not lie on its art, and will move");
    assert_blends_between(rig, 60, 170);
    assert_passes_lint(rig);
}

static sn_rig *wanting(double half_width, bool correct)
{
    return solved_with(drawn_bar(half_width, ",'wantedRange':[-10,150]", ""), correct);
}

static void limits_are_the_clean_part_of_the_wanted_range(void **state)
{
    sn_rig *slim = wanting(15, false);
    const sn_rig *stubby = wanting(70, false);
    const double most = slim->bones[1].max;
    assert_near(slim->bones[1].min, -10, 0);
    assert_in_range(most, 90, 105);
    assert_true(sn_verdict_is_clean(bent(slim, 1, most)));
    assert_false(sn_verdict_is_clean(bent(slim, 1, most + 3)));
    assert_true(stubby->bones[1].max < most - 10);
    assert_passes_lint(stubby);
    assert_near(solved_with(slim, false)->bones[1].max, most, 0);
    assert_near(solved_with(slim, true)->bones[1].max, 150, 0);
    assert_in_range(wanting(70, true)->bones[1].max, stubby->bones[1].max + 5, 125);
}

static void the_reported_cores_can_be_pasted_in(void **state)
{
    write_json("rig.json",
               sn_format(cx,
                         "{'schema':'sinew.rig/1','bones':[{'name':'a','length':100},{'name':'b',"
                         "'parent':'a','x':100,'length':90}],'parts':[{'name':'limb','bones':['a',"
                         "'b'],'items':[%s]}]}",
                         box_item(0, -17, 200, 13)));
    assert_exit(0, "rig-build rig.json | weights-solve --report report.json -o free.json");
    assert_exit(0, "jq -e '.parts[0].weights.coreInset == {}' free.json");
    assert_exit(0, "jq --slurpfile r report.json '.parts[0].weights = $r[0].measured.parts.limb' "
                   "rig.json | rig-build | weights-solve -o pinned.json");
    assert_exit(
        0, "jq -es '.[0].parts[0].skin.rows == .[1].parts[0].skin.rows' free.json pinned.json");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_band_suits_its_joints_width_and_range),
        TEST(any_limb_bends_a_right_angle_with_no_settings),
        TEST(declared_values_win),
        TEST(hollow_line_art_is_measured_to_its_lines),
        TEST(a_limb_of_several_shapes_is_one_limb),
        TEST(a_limb_drawn_bent_straightens_at_any_spacing),
        TEST(the_cores_of_a_torso_make_room_for_each_other),
        TEST(a_bone_off_its_art_is_refused_or_attached),
        TEST(limits_are_the_clean_part_of_the_wanted_range),
        TEST(the_reported_cores_can_be_pasted_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
