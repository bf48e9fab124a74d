#include <string.h>

#include "geometry/bezier.h"
#include "support/play.h"

#define SQUARE "[{'point':[0,0]},{'point':[10,0]},{'point':[10,10]},{'point':[0,10]}]"
#define TRIANGLE                                                                                   \
    "[{'point':[0,0],'inTangent':[0,1]},{'point':[20,0]},{'point':[0,20],'outTangent':[0,-2]}]"
#define WIDE                                                                                       \
    "[{'point':[0,0]},{'point':[30,0],'outTangent':[4,0]},{'point':[30,10]},{'point':[0,10]}]"
#define PATH(members) "{'type':'path','closed':true," members "}"
#define RAMP(from, to) "{'keys':[{'t':0,'v':" from "},{'t':1,'v':" to "}]}"
#define PUSH_RIGHT(by) "[{},{'point':[" by ",0]},{},{}]"

static const sn_vertex *vertices_at(const sn_rig *rig, double time)
{
    const sn_pose *pose = pose_at(rig, NULL, time, NULL);
    assert_no_error();
    return (const sn_vertex *)pose->points[0];
}

static void keys_ease_points_and_handles(void **state)
{
    const sn_rig *rig =
        drawing_of(PATH("'vertices':{'keyframes':[{'time':0,'easing':'ease_in_quad','value':" SQUARE
                        "},{'time':1,'value':" WIDE "}]}"),
                   "");
    const sn_vertex corner = vertices_at(rig, 0.5)[1];
    assert_near(corner.point.x, 15, 1e-12);
    assert_near(corner.out.x, 16, 1e-12);
}

static void a_step_swaps_outlines_of_any_count_and_is_intended(void **state)
{
    const sn_rig *rig = drawing_of(PATH("'vertices':{'keys':[{'t':0,'curve':'step','v':" TRIANGLE
                                        "},{'t':0.5,'v':" SQUARE "}]}"),
                                   "");
    assert_near(sn_outline_area(vertices_at(rig, 0.49), 4), 200, 1e-9);
    assert_near(vertices_at(rig, 0.49)[3].out.y, 18, 0);
    assert_near(sn_outline_area(vertices_at(rig, 0.5), 4), 100, 1e-9);
    const sn_constraints *meant =
        &sn_player_clip(sn_player_create(cx, rig, &(sn_play_options){0}))->constraints;
    assert_int_equal(meant->intent_count, 1);
    assert_true(meant->intents[0].kind == SN_INTENT_STEP && meant->intents[0].from == 0.5 &&
                meant->intents[0].to == 0.5);
}

static void a_vertex_track_carries_its_handles(void **state)
{
    const sn_rig *rig = drawing_of(
        PATH("'vertices':[{'point':[0,0]},{'point':" RAMP(
            "[10,0]", "[20,4]") ",'inTangent':[-1,0],'outTangent':" RAMP("[0,0]", "[0,6]") "}]"),
        "");
    const sn_vertex vertex = vertices_at(rig, 0.5)[1];
    assert_near(vertex.point.x, 15, 1e-12);
    assert_near(vertex.in.x, 14, 1e-12);
    assert_near(vertex.out.y, 5, 1e-12);
}

static void targets_add_unclamped_and_correctives_multiply(void **state)
{
    const sn_rig *rig = drawing_of(
        PATH("'vertices':" SQUARE
             ",'morphs':{'a':{'offsets':" PUSH_RIGHT("10") "},'b':{'offsets':" PUSH_RIGHT(
                 "100") ",'weight':-0.5},"
                        "'ab':{'offsets':" PUSH_RIGHT("1000") ",'weight':{'product':['a','b']}}}"),
        ",'controls':{'a':{'default':1.5},'b':{'default':0.2}}");
    assert_near(vertices_at(rig, 0)[1].point.x, 10 + 15 - 50 + 300, 1e-9);
}

static void a_target_passes_through_its_inbetweens(void **state)
{
    const sn_rig *rig = drawing_of(
        PATH("'vertices':" SQUARE ",'morphs':{'open':{'offsets':" PUSH_RIGHT(
            "10") ",'inbetweens':[{'at':0.5,'offsets':" PUSH_RIGHT("8") "},{'at':-0.5,'offsets'"
                                                                        ":" PUSH_RIGHT("1") "}],'"
                                                                                            "weight"
                                                                                            "':{'"
                                                                                            "expres"
                                                                                            "sion':"
                                                                                            "'time'"
                                                                                            "}}}"),
        "");
    const double expected[][2] = {{-1, 2},  {-0.25, 0.5}, {0, 0},   {0.25, 4},
                                  {0.5, 8}, {0.75, 9},    {1.5, 12}};
    for (int i = 0; i < SN_COUNT(expected); i++) {
        assert_near(vertices_at(rig, expected[i][0])[1].point.x, 10 + expected[i][1], 1e-12);
    }
}

static void a_squash_keeps_its_area_and_stays_on_the_ground(void **state)
{
    const sn_rig *rig = drawing_of(
        PATH(
            "'keepArea':true,'vertices':" SQUARE
            ",'morphs':{'squash':{'offsets':[{'point':[0,5]},{'point':[0,5]},{},{}],'weight':" RAMP(
                "-1", "1") "}}"),
        "");
    for (int step = 0; step <= 10; step++) {
        const sn_vertex *vertices = vertices_at(rig, step / 10.0);
        assert_near(sn_outline_area(vertices, 4), 100, 1e-9);
        assert_near(vertices[0].point.y, step - 5, 1e-9);
        assert_near(vertices[3].point.y, 10, 1e-9);
    }
}

static void bloat_puffs_and_pucker_pinches(void **state)
{
    const sn_rig *rig = drawing_of(
        PATH("'vertices':" SQUARE) ",{'type':'puckerBloat','amount':" RAMP("-0.2", "0.2") "}", "");
    assert_near(vertices_at(rig, 0)[0].point.x, -1, 1e-12);
    assert_near(vertices_at(rig, 0)[0].out.x, 1, 1e-12);
    assert_near(vertices_at(rig, 1)[0].point.x, 1, 1e-12);
    assert_near(vertices_at(rig, 1)[0].out.x, -1, 1e-12);
}

static void looks_are_keyed_and_kept_in_range(void **state)
{
    const sn_rig *rig = drawing_of(
        PATH("'vertices':" SQUARE) ",{'type':'trim','end':" RAMP(
            "0",
            "3") "},{'type':'stroke','color':" RAMP("'red'",
                                                    "'#0000ff00'") ",'width':" RAMP("2",
                                                                                    "4") "},{'type'"
                                                                                         ":'fill','"
                                                                                         "color':'"
                                                                                         "lime'}",
        "");
    const sn_look look = pose_at(rig, NULL, 0.5, NULL)->looks[0][0];
    assert_near(look.stroke.red + look.stroke.blue + look.stroke.alpha, 1.5, 1e-12);
    assert_near(look.stroke_width, 3, 1e-12);
    assert_near(look.trim_end, 1, 0);
    assert_near(look.fill.green, 1, 0);
    assert_true(sn_part_is_rigid(&rig->parts[0]));
}

static void subdivision_keeps_the_shape(void **state)
{
    sn_rig *rig = drawing_of(PATH("'vertices':" WIDE), "");
    const double area = sn_outline_area((const sn_vertex *)rig->parts[0].points, 4);
    int count = 0;
    const sn_vec2 *points = sn_drawing_lay_out(cx, rig->parts[0].drawing, 1, "test", &count);
    assert_true(count > 3 * 80);
    assert_near(sn_outline_area((const sn_vertex *)points, count / 3), area, 1e-9);
}

static void a_looping_rig_repeats_under_a_longer_clip(void **state)
{
    const sn_rig *rig =
        drawing_of(PATH("'vertices':" RAMP(SQUARE, WIDE)), ",'duration':1,'loop':true");
    assert_near(vertices_at(rig, 2.5)[1].point.x, 20, 1e-6);
    assert_int_equal(sn_player_clip(sn_player_create(cx, rig, &(sn_play_options){0}))->frame_count,
                     31);
}

static void bounds_hold_a_long_mitre_but_not_one_past_its_limit(void **state)
{
    const char *items =
        PATH("'vertices':[{'point':[0,-5]},{'point':[12,0]},{'point':[0,5]}]") ",{'type':'stroke','"
                                                                               "width':10,'"
                                                                               "miterLimit':%d}";
    const sn_rig *rig = drawing_of(sn_format(cx, items, 4), "");
    assert_near(sn_pose_bounds(rig, pose_at(rig, NULL, 0, NULL)).max.x, 12 + 13, 1e-6);
    rig = drawing_of(sn_format(cx, items, 1), "");
    assert_near(sn_pose_bounds(rig, pose_at(rig, NULL, 0, NULL)).max.x, 12 + 5, 1e-6);
}

static void contradictory_paths_are_refused(void **state)
{
    const char *const cases[][2] = {
        {PATH("'vertices':" RAMP(SQUARE, TRIANGLE)),
         "parts[0].items[0].vertices.keys[1].v: shape_path_vertex_count_mismatch"},
        {PATH("'vertices':{'keys':[{'t':0,'v':[{'point':" RAMP("[0,0]", "[1,1]") "}]}]}"),
         "shape_path_driven_twice"},
        {PATH("'vertices':" RAMP(SQUARE, WIDE) ",'vertexTracks':[{'vertex':0,'value':[1,1]}]"),
         "shape_path_driven_twice"},
        {PATH("'vertices':" SQUARE ",'morphs':{'a':{'offsets':[{},{}],'weight':1}}"),
         "morphs.a.offsets: shape_path_morph_vertex_count_mismatch: 2 offsets for 4"},
        {PATH("'vertices':" SQUARE ",'morphs':{'a':{'offsets':[{},{},{},{}]}}"),
         "nothing drives the target"},
        {PATH("'vertices':" SQUARE) ",{'type':'stroke','taper':{'wave':{'length':40}}}",
         "wave.length: 40 is more than the whole outline"},
        {PATH("'vertices':[]"), "not whole vertices"},
        {"{'type':'fill','color':'red'}", "this style has no path"},
        {PATH("'vertices':" SQUARE) ",{'type':'fill','color':'redd'}",
         "items[1].color: \"redd\" is not a colour"},
    };
    for (int i = 0; i < SN_COUNT(cases); i++) {
        assert_null(drawing_of(cases[i][0], ""));
        assert_error(cases[i][1]);
    }
}

static void a_far_swap_under_pins_draws_a_warning(void **state)
{
    const char *format =
        "'bones':[{'name':'root'}],'parts':[{'name':'tail','bones':['root'],'deformers':[{'type':"
        "'pins','pins':[{'id':'base','rest':[9,1]}]}],'items':[{'type':'path','closed':true,"
        "'vertices':{'keys':[{'t':0,'easing':'step','v':[{'point':[0,0]},{'point':[90,0]},"
        "{'point':[0,20]}]},{'t':1,'v':[{'point':[%d,0]},{'point':[90,0]},{'point':[0,20]}]}]}}]}]";
    assert_non_null(pose_at(rig_of("%s", sn_format(cx, format, 5)), NULL, 0, NULL));
    assert_string_equal(warnings(), "");
    assert_non_null(pose_at(rig_of("%s", sn_format(cx, format, 60)), NULL, 0, NULL));
    assert_non_null(strstr(warnings(), "part \"tail\": a swapped outline"));
}

static void a_bending_outline_does_not_jump_when_it_starts_to_pucker(void **state)
{
    const sn_rig *rig = rig_of(
        "'bones':[{'name':'root'}],'parts':[{'name':'p','bones':['root'],'deformers':[{'type':"
        "'bend','from':[2,5],'to':[8,5],'angle':20}],'items':[{'type':'path','closed':true,"
        "'vertices':" SQUARE "},{'type':'puckerBloat','amount':{'keys':[{'t':0,'v':0},"
        "{'t':1,'v':1}]}}]}]");
    const sn_vec2 *before = pose_at(rig, NULL, 0, NULL)->points[0];
    const sn_vec2 *after = pose_at(rig, NULL, 1e-6, NULL)->points[0];
    assert_true(rig->parts[0].point_count > 12);
    for (int i = 0; i < rig->parts[0].point_count; i++) {
        assert_near(sn_distance(before[i], after[i]), 0, 1e-3);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(keys_ease_points_and_handles),
        TEST(a_step_swaps_outlines_of_any_count_and_is_intended),
        TEST(a_vertex_track_carries_its_handles),
        TEST(targets_add_unclamped_and_correctives_multiply),
        TEST(a_target_passes_through_its_inbetweens),
        TEST(a_squash_keeps_its_area_and_stays_on_the_ground),
        TEST(bloat_puffs_and_pucker_pinches),
        TEST(looks_are_keyed_and_kept_in_range),
        TEST(subdivision_keeps_the_shape),
        TEST(a_looping_rig_repeats_under_a_longer_clip),
        TEST(bounds_hold_a_long_mitre_but_not_one_past_its_limit),
        TEST(contradictory_paths_are_refused),
        TEST(a_far_swap_under_pins_draws_a_warning),
        TEST(a_bending_outline_does_not_jump_when_it_starts_to_pucker),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
