#include "bar.h"

#define PINS "{'type':'pins','pins':["
#define HELD "{'id':'a','rest':[0,-20]},{'id':'b','rest':[0,20]},"

/* The far end curls down and back over a second. */
#define CURL                                                                                       \
    PINS HELD "{'id':'c','rest':[200,20],'target':{'keys':[{'t':0,'v':[200,20]},"                  \
              "{'t':1,'v':[110,130]}]}}]"

static void pins_at_rest_change_nothing_and_moved_ones_land(void **state)
{
    for (int art = 0; art < 2; art++) {
        const sn_rig *rig = bar_rig(BOTH_ARTS[art], CURL "}", "");
        const sn_part *part = rig->parts;
        assert_near(
            farthest_apart(pose_at(rig, NULL, 0, NULL)->points[0], part->points, part->point_count),
            0, 1e-9);
        const sn_pose *pose = pose_at(rig, NULL, 1, NULL);
        assert_at(posed_at(rig, pose, 200, 20), 110, 130, 1e-4);
        assert_at(posed_at(rig, pose, 0, -20), 0, -20, 1e-4);
    }
}

static void pins_that_move_rigidly_move_the_part_rigidly(void **state)
{
    for (int i = 0; i < 6; i++) {
        const sn_vec2 shift = {random_between(-300, 300), random_between(-300, 300)};
        const sn_affine move = sn_affine_make(shift, random_between(-180, 180), (sn_vec2){1, 1});
        const sn_vec2 a = sn_apply(move, (sn_vec2){31, 3});
        const sn_vec2 b = sn_apply(move, (sn_vec2){122, -7});
        const sn_rig *rig =
            bar_rig(BOTH_ARTS[i % 2],
                    sn_format(cx,
                              PINS "{'id':'a','rest':[31,3],'target':[%.9f,%.9f]},"
                                   "{'id':'b','rest':[122,-7],'target':[%.9f,%.9f]}]}",
                              a.x, a.y, b.x, b.y),
                    "");
        const sn_vec2 *points = pose_at(rig, NULL, 0, NULL)->points[0];
        for (int k = 0; k < rig->parts->point_count; k++) {
            assert_near(sn_distance(points[k], sn_apply(move, rig->parts->points[k])), 0, 0.01);
        }
    }
}

static void a_frame_does_not_depend_on_those_before(void **state)
{
    const sn_rig *rig = bar_rig(GRID, CURL "}", "");
    sn_player *player = sn_player_create(cx, rig, &(sn_play_options){0});
    sn_pose *pose = sn_pose_create(cx, rig);
    for (int i = 0; i < 4; i++) {
        const double time = random_between(0, 1);
        assert_true(sn_player_pose(cx, player, time, pose));
        assert_memory_equal(pose->points[0], pose_at(rig, NULL, time, NULL)->points[0],
                            (size_t)rig->parts->point_count * sizeof(sn_vec2));
    }
}

static void a_curl_neither_folds_nor_jumps(void **state)
{
    const sn_rig *rig = bar_rig(GRID, CURL "}", "");
    const sn_part *part = rig->parts;
    const sn_vec2 *earlier = part->points;
    for (int frame = 1; frame <= 30; frame++) {
        const sn_vec2 *points = pose_at(rig, NULL, frame / 30.0, NULL)->points[0];
        assert_near(farthest_apart(points, earlier, part->point_count), 5.5, 1.5);
        for (int i = 0; i < part->mesh->triangle_count; i++) {
            const int *corner = part->mesh->triangles[i].corner;
            assert_true(sn_double_area(points[corner[0]], points[corner[1]], points[corner[2]]) >
                        0);
        }
        earlier = points;
    }
}

static double strain_of_middle(const char *regions)
{
    const sn_rig *rig = bar_rig(
        GRID, sn_format(cx, PINS HELD "{'id':'c','rest':[200,0],'target':[260,0]}]%s}", regions),
        "");
    const sn_pose *pose = pose_at(rig, NULL, 0, NULL);
    return sn_distance(posed_at(rig, pose, 90, 0), posed_at(rig, pose, 110, 0)) / 20 - 1;
}

static void a_stiff_region_keeps_its_shape(void **state)
{
    assert_true(strain_of_middle("") > 0.25);
    assert_near(strain_of_middle(",'stiffnessRegions':[{'id':'r','center':[100,0],'radius':40,"
                                 "'stiffness':1,'falloff':0.2}]"),
                0, 0.005);
}

static void islands_are_solved_apart(void **state)
{
    const char *const arts[] = {
        PICTURE, "'items':[{'type':'path','vertices':[{'point':[10,0]},{'point':[70,0]}]},"
                 "{'type':'path','vertices':[{'point':[130,0]},{'point':[190,0]}]},"
                 "{'type':'stroke','width':20}]"};
    write_bar_picture(80, 120);
    for (int art = 0; art < 2; art++) {
        const sn_rig *rig =
            finished(rig_of(BONES ",'parts':[{'name':'bar','bones':['upper'],%s,'deformers':[" PINS
                                  "{'id':'a','rest':[40,5],'target':[50,35]}]}]}]",
                            arts[art]));
        const sn_vec2 *points = pose_at(rig, NULL, 0, NULL)->points[0];
        for (int i = 0; i < rig->parts->point_count; i++) {
            const sn_vec2 rest = rig->parts->points[i];
            assert_at(sn_sub(points[i], rest), rest.x < 100 ? 10 : 0, rest.x < 100 ? 30 : 0, 1e-3);
        }
    }
}

static void faults_are_refused_by_name(void **state)
{
    static const char *const CASES[][2] = {
        {PINS "]}", "there are no pins"},
        {PINS HELD "{'id':'a','rest':[9,9]}]}", "two pins have the id \"a\""},
        {PINS HELD "{'id':'c','rest':[0,20]}]}", "\"b\" and \"c\" rest on the same point"},
        {PINS HELD "{'id':'c','rest':[90,40]}]}", "pin \"c\" rests at 90,40, off the art"},
        {CURL ",'stiffnessRegions':[{'id':'r','center':[0,90],'radius':9}]}",
         "region \"r\" reaches the middle of no edge"},
        {CURL ",'stiffnessRegions':[{'id':'r','center':[0,0],'radius':9,'stiffness':2}]}",
         "stiffnessRegions[0].stiffness"},
    };
    for (int i = 0; i < 2 * SN_COUNT(CASES); i++) {
        assert_null(bar_rig(BOTH_ARTS[i % 2], CASES[i / 2][0], ""));
        assert_error(CASES[i / 2][1]);
    }
    assert_null(bar_rig("'items':[]", CURL "}", ""));
    assert_error("no extent to bend");

    write_bar_picture(80, 120);
    assert_null(finished(rig_of(BONES ",'parts':[{'name':'bar','bones':['upper']," GRID
                                      ",'deformers':[" PINS "{'id':'a','rest':[100,0]}]}]}]")));
    assert_error("pin \"a\" rests on a clear pixel");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(pins_at_rest_change_nothing_and_moved_ones_land),
        TEST(pins_that_move_rigidly_move_the_part_rigidly),
        TEST(a_frame_does_not_depend_on_those_before),
        TEST(a_curl_neither_folds_nor_jumps),
        TEST(a_stiff_region_keeps_its_shape),
        TEST(islands_are_solved_apart),
        TEST(faults_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
