/* Matching and in-betweens, on generated shapes. */
#include "support/support.h"

#include "geometry/morph/tween.h"

static sn_contour polygon(const sn_vec2 *points, int count, bool closed)
{
    sn_vertex *vertices = SN_NEW(cx, sn_vertex, count);
    for (int i = 0; i < count; i++) {
        vertices[i] = (sn_vertex){points[i], points[i], points[i]};
    }
    return sn_contour_tidy(cx, (sn_contour){count, vertices, closed});
}

/* Smooth if `rounded`, else a spiky polygon. Either way every point sees the centre. */
static sn_contour random_blob(double size, bool rounded)
{
    const int count = 5 + random_below(14);
    const double phase = random_between(0, 360);
    sn_vertex *vertices = SN_NEW(cx, sn_vertex, count);
    for (int i = 0; i < count; i++) {
        const sn_vec2 out = sn_direction(phase + 360.0 * i / count);
        const sn_vec2 point = sn_scale(out, size * random_between(rounded ? 0.6 : 0.25, 1));
        const sn_vec2 handle = sn_scale(sn_perpendicular(point), rounded ? 2.0 / count : 0);
        vertices[i] = (sn_vertex){sn_sub(point, handle), point, sn_add(point, handle)};
    }
    return sn_contour_tidy(cx, (sn_contour){count, vertices, true});
}

static sn_contour turned(sn_contour contour, double degrees)
{
    contour.vertices = SN_COPY(cx, sn_vertex, contour.vertices, contour.count);
    sn_move_vertices(contour.vertices, contour.count, (sn_vec2){0, 0}, sn_direction(degrees),
                     (sn_vec2){0, 0});
    return contour;
}

static sn_tween tween_of(const sn_contour *from, const sn_contour *to, int count, double past)
{
    const sn_tween_request request = {count, from, to, from->closed, past, past, 0.001};
    sn_tween tween;
    assert_true(sn_tween_make(cx, &request, &tween));
    return tween;
}

static sn_contour pose_of(const sn_tween *tween, double progress)
{
    sn_vertex *pose = SN_NEW(cx, sn_vertex, tween->bundle.vertex_count);
    sn_tween_pose(tween, progress, pose);
    return sn_bundle_contour(&tween->bundle, pose, 0);
}

static double loop_of(const sn_bundle *bundle, const sn_vertex *vertices)
{
    sn_crossing_test test;
    assert_true(sn_crossing_test_make(cx, bundle, &test));
    return sn_largest_loop(&test, vertices);
}

static void check_clean(const sn_tween *tween, double past)
{
    const sn_bundle *bundle = &tween->bundle;
    const double from = sn_bundle_area(bundle, pose_of(tween, 0).vertices);
    const double to = sn_bundle_area(bundle, pose_of(tween, 1).vertices);
    for (int i = 0; i <= 97; i++) {
        const double progress = sn_mix(-past, 1 + past, i / 97.0);
        const sn_vertex *pose = pose_of(tween, progress).vertices;
        assert_true(loop_of(bundle, pose) == 0);
        assert_near(sn_bundle_area(bundle, pose) / sn_tween_area(from, to, progress), 1, 0.02);
    }
}

static void check_same_shape(sn_contour cut, sn_contour drawn)
{
    const double area = sn_outline_area(drawn.vertices, drawn.count);
    assert_near(sn_outline_area(cut.vertices, cut.count), area, 1e-9 * area);
    for (int i = 0; i < drawn.count; i++) {
        double nearest = INFINITY;
        for (int k = 0; k < cut.count; k++) {
            nearest = sn_min(nearest, sn_distance(cut.vertices[k].point, drawn.vertices[i].point));
        }
        assert_near(nearest, 0, 1e-9);
    }
}

static void a_crossing_is_measured_by_its_smaller_side(void **state)
{
    const sn_vec2 bow[] = {{0, 0}, {9.5, 9.5}, {9.5, -3}, {0, 3}};
    const sn_contour contour = polygon(bow, 4, true);
    sn_bundle bundle;
    assert_true(sn_bundle_make(cx, &contour, 1, &bundle));
    assert_near(loop_of(&bundle, contour.vertices), 1.5 * 3 * 9.5 / 15.5, 1e-9);
}

static void random_shapes_keep_their_ends_and_area_and_never_cross(void **state)
{
    for (int i = 0; i < 40; i++) {
        const sn_contour from = random_blob(10, i % 2);
        const sn_contour to = random_blob(random_between(5, 20), i % 3 == 0);
        const double past = i % 4 == 0 ? 0.2 : 0;
        const sn_tween tween = tween_of(&from, &to, 1, past);
        check_same_shape(pose_of(&tween, 0), from);
        check_same_shape(pose_of(&tween, 1), to);
        check_clean(&tween, past);
    }
}

static void smooth_shapes_stay_smooth(void **state)
{
    for (int i = 0; i < 8; i++) {
        const sn_contour from = random_blob(10, true);
        const sn_contour to = random_blob(10, true);
        const sn_tween tween = tween_of(&from, &to, 1, 0);
        const sn_contour pose = pose_of(&tween, random_between(0, 1));
        for (int k = 0; k < pose.count; k++) {
            assert_near(sn_degrees(sn_contour_turn(pose, k)), 0, 4);
        }
    }
}

static void a_turned_copy_turns_rigidly(void **state)
{
    const sn_vec2 arrow[] = {{-8, -3}, {0, -3}, {0, -8}, {8, 0}, {0, 8}, {0, 3}, {-8, 3}};
    const sn_contour from = polygon(arrow, 7, true);
    for (int degrees = -135; degrees <= 180; degrees += 45) {
        const sn_contour to = turned(from, degrees);
        const sn_tween tween = tween_of(&from, &to, 1, 0);
        assert_near(tween.turn, degrees, 0.01);
        assert_int_equal(tween.bundle.vertex_count, 7);
        sn_ruler rulers[2];
        assert_true(sn_ruler_make(cx, from, &rulers[0]));
        assert_true(sn_ruler_make(cx, pose_of(&tween, 0.5), &rulers[1]));
        assert_near(rulers[1].length, rulers[0].length, 0.005 * rulers[0].length);
    }
}

static void a_plain_move_needs_no_breakdown(void **state)
{
    const sn_contour from = random_blob(10, true);
    const sn_contour to = turned(from, 0);
    sn_move_vertices(to.vertices, to.count, (sn_vec2){0, 0}, (sn_vec2){1, 0}, (sn_vec2){300, 40});
    const sn_tween tween = tween_of(&from, &to, 1, 0);
    assert_int_equal(tween.key_count, 2);
    assert_near(tween.turn, 0, 0);
}

static void a_shared_mirror_line_is_kept(void **state)
{
    const sn_vec2 house[] = {{0, -9}, {9, 0},  {7, 8},  {2, 8}, {2, 2},
                             {-2, 2}, {-2, 8}, {-7, 8}, {-9, 0}};
    const sn_vec2 shield[] = {{0, -9}, {8, -6}, {7, 4}, {0, 10}, {-7, 4}, {-8, -6}};
    const sn_contour from = polygon(house, 9, true);
    const sn_contour to = polygon(shield, 6, true);
    const sn_tween tween = tween_of(&from, &to, 1, 0);
    const sn_contour pose = pose_of(&tween, 0.5);
    for (int i = 0; i < 500; i++) {
        const sn_vec2 p = {random_between(0, 10), random_between(-10, 10)};
        assert_true(sn_contour_contains(pose, p) ==
                    sn_contour_contains(pose, (sn_vec2){-p.x, p.y}));
    }
}

static void a_speck_keeps_its_area_as_it_grows(void **state)
{
    const sn_contour from = random_blob(0.1, true);
    const sn_contour to = random_blob(50, false);
    const sn_tween tween = tween_of(&from, &to, 1, 0);
    check_clean(&tween, 0);
}

static void holes_stay_inside_thin_rings(void **state)
{
    for (int i = 0; i < 6; i++) {
        sn_contour rings[2][2];
        for (int end = 0; end < 2; end++) {
            rings[end][0] = random_blob(10, end);
            const sn_contour hole = turned(rings[end][0], 0);
            sn_move_vertices(hole.vertices, hole.count, (sn_vec2){0, 0}, (sn_vec2){0.8, 0},
                             (sn_vec2){0, 0});
            sn_contour_reverse(hole);
            rings[end][1] = hole;
        }
        const sn_tween tween = tween_of(rings[0], rings[1], 2, 0);
        check_clean(&tween, 0);
    }
}

static void an_open_line_bends_without_shrinking(void **state)
{
    const sn_contour from = polygon((sn_vec2[]){{0, 0}, {10, 0}, {10, 10}}, 3, false);
    const sn_contour to = polygon((sn_vec2[]){{0, 0}, {10, 0}, {20, 0}}, 3, false);
    const sn_tween tween = tween_of(&from, &to, 1, 0);
    sn_ruler ruler;
    assert_true(sn_ruler_make(cx, pose_of(&tween, 0.5), &ruler));
    assert_false(ruler.contour.closed);
    assert_near(ruler.length, 20, 0.6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_crossing_is_measured_by_its_smaller_side),
        TEST(random_shapes_keep_their_ends_and_area_and_never_cross),
        TEST(smooth_shapes_stay_smooth),
        TEST(a_turned_copy_turns_rigidly),
        TEST(a_plain_move_needs_no_breakdown),
        TEST(a_shared_mirror_line_is_kept),
        TEST(a_speck_keeps_its_area_as_it_grows),
        TEST(holes_stay_inside_thin_rings),
        TEST(an_open_line_bends_without_shrinking),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
