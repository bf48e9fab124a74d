#include "bar.h"
#include "geometry/bezier.h"

#define BEND "{'type':'bend','from':[50,0],'to':[150,0],"

/* The radius of the bar's middle line when 100 of it makes a quarter turn. */
static const double RADIUS = 200 / SN_PI;

static void a_bend_is_fixed_then_an_arc_then_rigid(void **state)
{
    for (int art = 0; art < 2; art++) {
        assert_at(deformed(BOTH_ARTS[art], BEND "'angle':90}", 0, 20), 0, 20, 0);
        assert_at(deformed(BOTH_ARTS[art], BEND "'angle':90}", 200, 20), 30 + RADIUS, 50 + RADIUS,
                  1e-9);
    }
    const sn_vec2 middle = deformed(GRID, BEND "'angle':90}", 100, -20);
    assert_near(sn_distance(middle, (sn_vec2){50, RADIUS}), RADIUS + 20, 1e-9);
}

static void an_eased_bend_keeps_its_length_and_its_angle(void **state)
{
    const sn_rig *rig = bar_rig(GRID, BEND "'angle':-140,'falloff':1}", "");
    const sn_pose *pose = pose_at(rig, NULL, 0, NULL);
    double length = 0;
    for (int x = 0; x < 200; x += 5) {
        length += sn_distance(posed_at(rig, pose, x, 0), posed_at(rig, pose, x + 5, 0));
    }
    assert_near(length, 200, 0.1);
    assert_near(sn_angle_of(sn_sub(posed_at(rig, pose, 200, 0), posed_at(rig, pose, 150, 0))), -140,
                1e-9);
    assert_at(posed_at(rig, pose, 55, 0), 55, 0, 0.05);
}

static void limits_and_mix_act_on_the_angle(void **state)
{
    const sn_vec2 wanted = deformed(GRID, BEND "'angle':40}", 200, 0);
    assert_at(deformed(GRID, BEND "'angle':170,'max':40}", 200, 0), wanted.x, wanted.y, 1e-9);
    assert_at(deformed(GRID, BEND "'angle':80,'mix':0.5}", 200, 0), wanted.x, wanted.y, 1e-9);
}

static void earlier_deformers_carry_later_ones(void **state)
{
    const char *stretch = "{'type':'stretch','from':[160,0],'to':[180,0],'factor':2}";
    const char *push = "{'type':'push','center':[200,0],'radius':10,'offset':[7,0]}";
    assert_at(deformed(GRID, sn_format(cx, BEND "'angle':90},%s,%s", stretch, push), 200, 0),
              50 + RADIUS, 77 + RADIUS, 1e-9);
    assert_at(deformed(GRID, sn_format(cx, "%s," BEND "'angle':90}", stretch), 200, 0), 50 + RADIUS,
              70 + RADIUS, 1e-9);
}

static void what_is_folded_back_is_not_bent_again(void **state)
{
    const char *hairpin = "{'type':'bend','from':[0,0],'to':[100,0],'angle':180},"
                          "{'type':'bend','from':[120,0],'to':[180,0],'angle':60}";
    assert_at(deformed(GRID, hairpin, 0, 20), 0, 20, 0);
    assert_at(deformed(GRID, hairpin, 110, 0), -10, RADIUS, 1e-9);
}

static void a_push_fades_to_its_radius(void **state)
{
    const char *push = "{'type':'push','center':[100,0],'radius':20,'offset':[0,16]}";
    assert_at(deformed(GRID, push, 100, 0), 100, 16, 1e-12);
    assert_at(deformed(GRID, push, 110, 0), 110, 9, 1e-12);
    assert_at(deformed(GRID, push, 120, 0), 120, 0, 0);
}

static void a_warp_meets_its_corners_and_keeps_a_shear_straight(void **state)
{
    const char *shear = "{'type':'warp','grid':[2,1],'region':[0,-20,200,40],"
                        "'offsets':[[0,0],[0,10],[0,20],[4,0],[4,10],[4,20]]}";
    assert_at(deformed(GRID, shear, 35, 0), 37, 3.5, 1e-9);
    assert_at(deformed(DRAWN, shear, 200, 20), 204, 40, 1e-9);
    const char *keyed = "{'type':'warp','grid':[2,1],'offsets':{'keys':["
                        "{'t':-1,'v':[[0,0],[0,0],[0,0],[0,0],[0,0],[0,0]]},"
                        "{'t':1,'v':[[0,0],[6,8],[0,0],[0,0],[0,0],[0,0]]}]}}";
    assert_at(deformed(GRID, keyed, 100, -20), 103, -16, 1e-9);
}

static double area_of(const sn_rig *rig, const sn_pose *pose)
{
    const sn_outline *outline = rig->parts->drawing->root.outlines;
    return sn_outline_area(sn_outline_posed(outline, pose->points[0]), outline->posed_count);
}

static void a_squash_keeps_its_area_at_any_axis_and_mix(void **state)
{
    for (int i = 0; i < 20; i++) {
        const sn_rig *rig =
            bar_rig(DRAWN,
                    sn_format(cx, "{'type':'squash','axis':%f,'factor':%f,'mix':%f}",
                              random_between(0, 360), random_between(0.2, 3), random_between(0, 1)),
                    "");
        assert_near(area_of(rig, pose_at(rig, NULL, 0, NULL)), 8000, 1e-7);
        assert_int_equal(rig->parts->point_count, 12);
    }
    assert_at(deformed(DRAWN, "{'type':'squash','factor':0.8}", 200, -20), 225, -12, 1e-9);
}

static void a_bent_drawing_has_true_arcs_and_no_facets(void **state)
{
    const sn_rig *rig = bar_rig(DRAWN, BEND "'angle':90}", "");
    const sn_outline *outline = rig->parts->drawing->root.outlines;
    const sn_vertex *rest = sn_outline_posed(outline, rig->parts->points);
    const sn_vertex *bent = sn_outline_posed(outline, pose_at(rig, NULL, 0, NULL)->points[0]);
    int corners = 0;
    for (int i = 0; i < outline->posed_count; i++) {
        const sn_vec2 in = sn_normalize(sn_sub(bent[i].point, bent[i].in));
        corners += fabs(sn_cross(in, sn_normalize(sn_sub(bent[i].out, bent[i].point)))) > 1e-9;
        if (rest[i].point.x > 60 && rest[i].point.x < 140) {
            const sn_vec2 between =
                sn_cubic_point(sn_segment_of(bent, outline->posed_count, i), 0.5);
            assert_near(sn_distance(between, (sn_vec2){50, RADIUS}), RADIUS - rest[i].point.y,
                        1e-3);
        }
    }
    assert_int_equal(corners, 4);
}

static void a_deformer_that_bends_gets_a_fine_mesh(void **state)
{
    const sn_rig *squashed = bar_rig(PICTURE, "{'type':'squash','factor':2}", "");
    assert_false(sn_part_is_rigid(squashed->parts));
    assert_in_range(squashed->parts->point_count, 4, 20);
    assert_in_range(bar_rig(PICTURE, BEND "'angle':10}", "")->parts->point_count, 120, 600);
}

static void listed_vertices_take_pixel_uvs(void **state)
{
    const sn_rig *rig = bar_rig(PICTURE ",'mesh':{'vertices':[{'point':[0,-20]},{'point':[90,0]},"
                                        "{'point':[0,70],'uv':[5,40]}],'triangles':[[0,1,2]]}",
                                "", "");
    assert_at(rig->parts->mesh->texels[1], 90, 20, 0);
    assert_at(rig->parts->mesh->texels[2], 5, 40, 0);
    assert_at(rig->parts->points[2], 0, 70, 0);
}

static void faults_are_refused_by_place(void **state)
{
    static const char *const CASES[][3] = {
        {DRAWN, "{'type':'bent'}", "deformers[0].type"},
        {DRAWN, "7", "deformers[0]"},
        {DRAWN, "{'type':'bend','from':[1,1],'to':[1,1]}", "the band has no length"},
        {DRAWN, BEND "'mix':2}", "deformers[0].mix"},
        {DRAWN, BEND "'min':5,'max':0}", "deformers[0].max"},
        {DRAWN, BEND "'id':'a'}," BEND "'id':'a'}", "two deformers have the id \"a\""},
        {DRAWN, BEND "'angle':{'by':'elbow','keys':[{'at':0,'v':0}]}}", "no control \"elbow\""},
        {DRAWN, "{'type':'squash','factor':0}", "deformers[0].factor"},
        {DRAWN, "{'type':'push','center':[0,0],'radius':-1,'offset':[0,0]}", "deformers[0].radius"},
        {DRAWN, "{'type':'warp','grid':[1,1],'offsets':[[0,0]]}", "1 offsets for 4 corners"},
        {DRAWN, "{'type':'warp','grid':[1,1],'offsets':{'value':[[0,0],[0,0],[0,0],[0,0],[0,0]]}}",
         "5 offsets for 4 corners"},
        {DRAWN, "{'type':'warp','grid':[0,1],'offsets':[]}", "grid[0]"},
        {DRAWN, "{'type':'warp','grid':[1,1],'region':[0,0,0,5],'offsets':[]}", "has no area"},
        {DRAWN, "{'type':'skin'}," BEND "'angle':1}", "make the skin the last"},
        {PICTURE ",'mesh':{'mode':'quad'}", BEND "'angle':1}", "a quad cannot bend"},
        {PICTURE ",'mesh':{'grid':[4]}", "", "give [columns, rows]"},
        {PICTURE ",'mesh':{'grid':[4,4],'vertices':[0,0]}", "", "given twice"},
        {PICTURE ",'mesh':{'vertices':[{'point':[0,99]}],'triangles':[]}", "",
         "outside the picture"},
        {PICTURE ",'mesh':{'vertices':[{'point':[0,0]}],'triangles':[[0,0]]}", "",
         "not a triangle"},
    };
    for (int i = 0; i < SN_COUNT(CASES); i++) {
        assert_null(bar_rig(CASES[i][0], CASES[i][1], ""));
        assert_error(CASES[i][2]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_bend_is_fixed_then_an_arc_then_rigid),
        TEST(an_eased_bend_keeps_its_length_and_its_angle),
        TEST(limits_and_mix_act_on_the_angle),
        TEST(earlier_deformers_carry_later_ones),
        TEST(what_is_folded_back_is_not_bent_again),
        TEST(a_push_fades_to_its_radius),
        TEST(a_warp_meets_its_corners_and_keeps_a_shear_straight),
        TEST(a_squash_keeps_its_area_at_any_axis_and_mix),
        TEST(a_bent_drawing_has_true_arcs_and_no_facets),
        TEST(a_deformer_that_bends_gets_a_fine_mesh),
        TEST(listed_vertices_take_pixel_uvs),
        TEST(faults_are_refused_by_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
