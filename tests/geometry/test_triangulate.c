#include "geometry/mesh/predicates.h"
#include "support/support.h"
#include "support/triangles.h"

static double constant_spacing(const void *user, sn_vec2 place)
{
    return *(const double *)user;
}

static void in_circle_is_exact_at_the_largest_coordinates(void **state)
{
    const int32_t far = SN_MAX_GRID_COORDINATE;
    const sn_grid_point a = {-far, -far};
    const sn_grid_point b = {far, -far};
    const sn_grid_point c = {far, far};
    assert_false(sn_in_circle(a, b, c, (sn_grid_point){-far, far}));
    assert_true(sn_in_circle(a, b, c, (sn_grid_point){-far + 1, far}));
}

static void holes_and_islands_in_holes_are_kept_whatever_their_direction(void **state)
{
    sn_vec2 points[] = {{0, 0}, {0, 9}, {9, 9}, {9, 0}, {2, 2}, {2, 7}, {7, 7},
                        {7, 2}, {4, 4}, {5, 4}, {5, 4}, {5, 5}, {4, 5}, {4, 4}};
    int loops[] = {4, 4, 6};
    const sn_outlines outlines = {SN_COUNT(points), points, SN_COUNT(loops), loops};
    const sn_vec2 seeds[] = {{1, 1}, {1, 1}, {3, 3}, {20, 20}};
    sn_triangulate_options options = sn_triangulate_defaults();
    options.seeds = seeds;
    options.seed_count = SN_COUNT(seeds);
    sn_triangulation mesh;
    assert_true(sn_triangulate(cx, &outlines, &options, &mesh));
    assert_near(check_surface(&mesh), 81 - 25 + 1, 0);
    assert_int_equal(mesh.loop_count, 3);
    assert_int_equal(mesh.point_count, 13);
    assert_near(sn_distance(mesh.points[12], seeds[0]), 0, 0);
}

static void spiky_stars_keep_their_area_and_refinement_ends(void **state)
{
    for (int trial = 0; trial < 60; trial++) {
        int count = 4 + random_below(80);
        sn_vec2 *points = SN_NEW(cx, sn_vec2, count);
        for (int i = 0; i < count; i++) {
            points[i] = sn_scale(sn_direction(360.0 * i / count), random_between(5, 100));
        }
        double area = 0;
        for (int i = 0; i < count; i++) {
            area += sn_cross(points[i], points[(i + 1) % count]) / 2;
        }
        sn_triangulate_options options = sn_triangulate_defaults();
        options.min_angle = trial % 2 ? 25 : 0;
        sn_triangulation mesh;
        assert_true(sn_triangulate(cx, &(sn_outlines){count, points, 1, &count}, &options, &mesh));
        assert_near(check_surface(&mesh) / area, 1, 2e-3);
    }
}

static void refinement_meets_angle_and_spacing_or_refuses(void **state)
{
    sn_vec2 points[] = {{0, 0}, {200, 0}, {200, 1}, {100, 1}, {100, 100}, {0, 100}};
    int count = SN_COUNT(points);
    const sn_outlines outlines = {count, points, 1, &count};
    const double spacing = 5;
    sn_triangulate_options options = sn_triangulate_defaults();
    options.min_angle = 28;
    options.spacing = constant_spacing;
    options.user = &spacing;
    sn_triangulation mesh;
    assert_true(sn_triangulate(cx, &outlines, &options, &mesh));
    assert_near(check_surface(&mesh), 10100, 1e-6);
    assert_true(smallest_angle(&mesh) >= 28);
    assert_in_range(mesh.point_count, 400, 900);
    options.max_points = 100;
    assert_false(sn_triangulate(cx, &outlines, &options, &mesh));
    assert_error("more than 100 vertices");
}

static void tangled_outlines_are_refused_or_meshed_soundly(void **state)
{
    const sn_triangulate_options options = sn_triangulate_defaults();
    int refused = 0;
    for (int trial = 0; trial < 2000; trial++) {
        sn_vec2 points[7];
        int loops[] = {4, 3};
        for (int i = 0; i < SN_COUNT(points); i++) {
            points[i] = (sn_vec2){random_below(6) + (i < 4 ? 0 : 3), random_below(6)};
        }
        sn_triangulation mesh;
        if (sn_triangulate(cx, &(sn_outlines){7, points, 2, loops}, &options, &mesh)) {
            check_surface(&mesh);
        } else {
            assert_error("cross or touch");
            refused++;
        }
    }
    assert_in_range(refused, 200, 1900);
}

static void far_points_are_refused(void **state)
{
    sn_vec2 points[] = {{0, 0}, {1e9, 0}, {0, 1}};
    int count = 3;
    const sn_triangulate_options options = sn_triangulate_defaults();
    sn_triangulation mesh;
    assert_false(sn_triangulate(cx, &(sn_outlines){count, points, 1, &count}, &options, &mesh));
    assert_error("too far");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(in_circle_is_exact_at_the_largest_coordinates),
        TEST(holes_and_islands_in_holes_are_kept_whatever_their_direction),
        TEST(spiky_stars_keep_their_area_and_refinement_ends),
        TEST(refinement_meets_angle_and_spacing_or_refuses),
        TEST(tangled_outlines_are_refused_or_meshed_soundly),
        TEST(far_points_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
