#include "rig/drawing_folds.h"
#include "support/play.h"

#define BENT "'deformers':[{'type':'bend','from':[90,0],'to':[110,0],'angle':%g}]"
#define BAR                                                                                        \
    "{'type':'path','closed':true,'vertices':[{'point':[0,-20]},{'point':[200,-20]},"              \
    "{'point':[200,20]},{'point':[0,20]}]}"
#define LINE "{'type':'path','vertices':[{'point':[0,20]},{'point':[200,20]}]},{'type':'stroke'}"

static sn_rig *bent(const char *items, double degrees)
{
    sn_rig *rig = rig_of("'bones':[{'name':'root'}],'parts':[{'name':'art','bones':['root'],"
                         "'items':[%s]," BENT "}]",
                         items, degrees);
    assert_no_error();
    return rig;
}

static sn_drawing_fold fold_of(const sn_rig *rig, const sn_vec2 *points, const sn_facing *facings)
{
    return sn_find_drawing_fold(sn_fold_finder_create(cx, rig->parts), points, NULL, facings);
}

static double folded_area(const char *items, double degrees)
{
    const sn_rig *rig = bent(items, degrees);
    return fold_of(rig, pose_at(rig, NULL, 0, NULL)->points[0], NULL).area;
}

/* A band of 20 holds a half-width of 20 up to one radian. */
static void a_bend_past_its_band_throws_a_loop(void **state)
{
    assert_near(folded_area(BAR, 55), 0, 0);
    assert_near(folded_area(LINE, 55), 0, 0);
    assert_true(folded_area(BAR, 120) > 50);
    assert_true(folded_area(BAR, -120) > 50);
    assert_true(folded_area(LINE, 120) > 50);
    const sn_rig *rig = bent(BAR, 120);
    const int point = fold_of(rig, pose_at(rig, NULL, 0, NULL)->points[0], NULL).point;
    assert_near(sn_distance(rig->parts->points[point], (sn_vec2){100, 20}), 0, 8);
}

static void a_small_shape_turns_inside_out(void **state)
{
    const char *spot = "{'type':'path','closed':true,'vertices':[{'point':[96,16]},"
                       "{'point':[104,16]},{'point':[104,20]},{'point':[96,20]}]}";
    assert_near(folded_area(spot, 40), 0, 0);
    assert_true(folded_area(spot, 120) > 0);
}

static void what_does_not_show_does_not_fold(void **state)
{
    assert_near(folded_area("{'type':'group','opacity':0,'items':[" BAR "]}", 120), 0, 0);
    const char *clipped =
        "{'type':'group','items':[" BAR "],'clip':{'type':'group','items':[{'type':"
        "'path','closed':true,'vertices':[{'point':[0,-30]},{'point':[200,-30]},"
        "{'point':[200,0]},{'point':[0,0]}]}]}}";
    assert_near(folded_area(clipped, 120), 0, 0);
    assert_true(folded_area(clipped, -120) > 0);
}

static void a_crossing_that_was_drawn_is_no_fold(void **state)
{
    const char *bow = "{'type':'path','closed':true,'vertices':[{'point':[0,-10]},"
                      "{'point':[200,15]},{'point':[200,-15]},{'point':[0,10]}]}";
    assert_near(folded_area(bow, 30), 0, 0);
}

/* The bar is wound more than once round a circle, drifting outward, so that its ends overlap. */
static void an_overlap_is_no_fold(void **state)
{
    const sn_rig *rig = bent(BAR, 0);
    sn_vec2 *points = SN_COPY(cx, sn_vec2, rig->parts->points, rig->parts->point_count);
    for (int i = 0; i < rig->parts->point_count; i++) {
        points[i] = sn_scale(sn_direction(2 * points[i].x), 50 - points[i].y + points[i].x / 20);
    }
    assert_near(fold_of(rig, points, NULL).area, 0, 0);
}

static void a_mirror_is_a_fold_unless_it_is_meant(void **state)
{
    const sn_rig *rig = bent(BAR, 0);
    sn_vec2 *points = SN_COPY(cx, sn_vec2, rig->parts->points, rig->parts->point_count);
    for (int i = 0; i < rig->parts->point_count; i++) {
        points[i].x = -points[i].x;
    }
    assert_near(fold_of(rig, points, NULL).area, 8000, 1e-6);
    assert_near(fold_of(rig, points, &(sn_facing){SN_FACING_MIRRORED}).area, 0, 0);
}

static void the_gate_names_the_first_frame(void **state)
{
    write_json("rig.json", "{'schema':'sinew.rig/1','duration':1,'sampleRate':10,'bones':[{'name':"
                           "'root'}],'parts':[{'name':'art','bones':['root'],'items':[" BAR "],"
                           "'deformers':[{'type':'bend','from':[90,0],'to':[110,0],'angle':{'keys':"
                           "[{'t':0,'v':0},{'t':1,'v':150}]}}]}]}");
    assert_contains(assert_exit(2, "pose-trace rig.json | motion-metrics").err,
                    "part art, bone root, frame 5");
    assert_exit(0, "pose-trace rig.json --frames 0:3 | motion-metrics");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_bend_past_its_band_throws_a_loop),
        TEST(a_small_shape_turns_inside_out),
        TEST(what_does_not_show_does_not_fold),
        TEST(a_crossing_that_was_drawn_is_no_fold),
        TEST(an_overlap_is_no_fold),
        TEST(a_mirror_is_a_fold_unless_it_is_meant),
        TEST(the_gate_names_the_first_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
