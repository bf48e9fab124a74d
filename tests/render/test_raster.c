#include "drawing.h"
#include "render/scan.h"
#include "sinew/limits.h"

/* Around a random hub, a fan of triangles that covers the whole area. */
static void check_fan(double reach, double grid)
{
    enum {
        SIDE = 40,
        SPOKES = 12
    };
    int layers[SIDE][SIDE] = {0};
    sn_vec2 points[SPOKES + 1];
    for (int i = 0; i <= SPOKES; i++) {
        const sn_vec2 way = sn_direction(30 * i + random_between(-10, 10));
        const sn_vec2 p = i < SPOKES ? sn_scale(way, reach) : random_offset(15);
        points[i] = sn_scan_snap(
            (sn_vec2){round(p.x / grid) * grid + 20.5, round(p.y / grid) * grid + 20.5});
    }
    for (int i = 0; i < SPOKES; i++) {
        const int turn = random_below(2);
        const sn_vec2 corners[3] = {points[(i + turn) % SPOKES], points[SPOKES],
                                    points[(i + 1 - turn) % SPOKES]};
        const sn_scan scan = sn_scan_triangle(corners, SIDE, SIDE);
        for (int y = scan.rows.first; y < scan.rows.end; y++) {
            const sn_span span = sn_scan_row(&scan, y);
            for (int x = span.first; x < span.end; x++) {
                layers[y][x]++;
            }
        }
    }
    for (int i = 0; i < SIDE * SIDE; i++) {
        assert_int_equal(layers[i / SIDE][i % SIDE], 1);
    }
}

static void triangles_share_each_pixel_once(void **state)
{
    for (int i = 0; i < 200; i++) {
        check_fan(60, 1); /* corners on pixel centres, so edges run through many more */
        check_fan(60, 1e-6);
        check_fan(1e9, 1);
    }
}

static void a_translucent_mesh_shows_no_seams(void **state)
{
    scene *s = scene_create(cx, 64, 64);
    scene_paint(s, 0, 0, 64, 64, 0xff000080);
    scene_grid(cx, s, (sn_box){{0, 0}, {64, 64}}, 16, 16);
    for (int i = 0; i < 20; i++) {
        place(s, (sn_vec2){32, 32}, random_between(0, 360), 2);
        for (int k = 0; k < s->part.point_count; k++) {
            s->posed[k] = sn_add(s->posed[k], random_offset(1.3));
        }
        assert_int_equal(count_color(draw(s, scene_options(64, 64)), 0xff000080), 64 * 64);
    }
}

static void a_picture_at_its_own_size_is_exact(void **state)
{
    scene *s = scene_create(cx, 601, 37);
    paint_noise(s, true);
    sn_render_options options = scene_options(601, 37);
    options.supersample = 0;
    assert_true(same_image(draw(s, options), &s->picture.image));

    scene_grid(cx, s, (sn_box){{0, 0}, {601, 37}}, 47, 7);
    scene_move(s, (sn_affine){1 / 3.0, 0, 0, 1 / 3.0, 0.1, 0.7});
    options.view = (sn_box){{0.1, 0.7}, {0.1 + 601 / 3.0, 0.7 + 37 / 3.0}};
    options.supersample = 1;
    assert_true(same_image(draw(s, options), &s->picture.image));
}

static void the_longest_pictures_are_exact_and_can_shrink_to_a_dot(void **state)
{
    for (int i = 0; i < 2; i++) {
        const int width = i ? 2 : SN_MAX_PICTURE_SIDE;
        const int height = i ? SN_MAX_PICTURE_SIDE : 2;
        scene *s = scene_create(cx, width, height);
        paint_noise(s, true);
        sn_render_options options = scene_options(width, height);
        assert_true(same_image(draw(s, options), &s->picture.image));
        options.width = options.height = 1;
        const uint8_t *dot = draw(s, options)->rgba;
        assert_near(dot[0], 127.5, 4);
        assert_int_equal(dot[3], 255);
    }
}

static void translucent_paint_keeps_its_alpha_and_what_shows_of_its_colour(void **state)
{
    scene *s = scene_create(cx, 50, 50);
    paint_noise(s, false);
    const sn_image *image = draw(s, scene_options(50, 50));
    for (int i = 0; i < 50 * 50; i++) {
        const uint8_t *drawn = pixel_at(image, i, 0);
        const uint8_t *painted = pixel_at(&s->picture.image, i, 0);
        assert_int_equal(drawn[3], painted[3]);
        for (int k = 0; k < 3; k++) {
            assert_int_equal(lround(drawn[k] * drawn[3] / 255.0),
                             lround(painted[k] * painted[3] / 255.0));
        }
    }
}

static void paint_lies_over_the_background(void **state)
{
    scene *s = scene_create(cx, 8, 8);
    scene_paint(s, 0, 0, 8, 8, 0xff000080);
    sn_render_options options = scene_options(16, 8);
    options.background = (sn_color){0, 0, 1, 1};
    const sn_image *image = draw(s, options);
    assert_int_equal(count_color(image, 0x80007fff), 64);
    assert_int_equal(count_color(image, 0x0000ffff), 64);
}

static void hidden_colour_does_not_bleed(void **state)
{
    scene *s = scene_create(cx, 16, 16);
    scene_paint(s, 0, 0, 16, 16, 0x00ff0000);
    scene_paint(s, 4, 4, 8, 8, 0xff0000ff);
    place(s, (sn_vec2){32, 32}, 20, 3);
    const sn_image *image = draw(s, scene_options(64, 64));
    assert_near(alpha_mass(image), 24 * 24, 2);
    for (int i = 0; i < 64 * 64; i++) {
        assert_int_equal(pixel_at(image, i, 0)[1], 0);
    }
}

static void a_backdrop_is_opaque_to_its_edge_at_any_scale(void **state)
{
    const int sides[] = {3, 7, 50, 100, 333, 1500};
    for (int i = 0; i < SN_COUNT(sides); i++) {
        scene *s = scene_create(cx, sides[i], sides[i]);
        scene_paint(s, 0, 0, sides[i], sides[i], 0x336699ff);
        sn_render_options options = scene_options(100, 100);
        options.view.max = (sn_vec2){sides[i], sides[i]};
        options.supersample = i % 4;
        assert_int_equal(count_color(draw(s, options), 0x336699ff), 100 * 100);
    }
}

static void a_shrunken_checkerboard_is_an_even_grey(void **state)
{
    scene *s = scene_create(cx, 301, 301);
    for (int i = 0; i < 301 * 301; i++) {
        scene_paint(s, i % 301, i / 301, 1, 1, i % 2 ? 0xffffffff : 0x000000ff);
    }
    for (int i = 0; i < 10; i++) {
        place(s, (sn_vec2){8, 8}, random_between(0, 360), random_between(0.1, 0.5));
        const sn_image *image = draw(s, scene_options(16, 16));
        for (int k = 0; k < 16 * 16; k++) {
            assert_near(pixel_at(image, k, 0)[0], 127.5, 1);
        }
    }
}

/* The mesh is a margin of two pixels round a line one pixel wide. */
static void a_thin_spoke_keeps_its_mass(void **state)
{
    for (int i = 0; i < 60; i++) {
        scene *s = scene_create(cx, 400, 120);
        const int row = 50 + random_below(20);
        scene_paint(s, 40, row, 320, 1, 0xffffffff);
        scene_grid(cx, s, (sn_box){{38, row - 2}, {362, row + 3}}, 1 + i % 9, 1);
        const double scale = random_between(0.08, 1.2);
        place(s, sn_add((sn_vec2){200, 200}, random_offset(1)), random_between(0, 360), scale);
        assert_near(alpha_mass(draw(s, scene_options(400, 400))) / (320 * scale * scale), 1, 0.06);
    }
}

static void trimmed_art_keeps_its_mass(void **state)
{
    for (int i = 0; i < 60; i++) {
        const int height = 1 + i % 7;
        scene *s = scene_create(cx, 150, height);
        scene_paint(s, 0, 0, 150, height, 0xffffffff);
        const double scale = random_between(0.15, 1.2);
        place(s, sn_add((sn_vec2){100, 100}, random_offset(1)), random_between(5, 85), scale);
        const double area = 150 * height * scale * scale;
        assert_near(alpha_mass(draw(s, scene_options(200, 200))) / area, 1, 0.03);
    }
}

/* The share of a pixel that a turned square covers, from 64 x 64 points. */
static double sampled_area(sn_affine to_square, double half_side, sn_vec2 corner)
{
    int inside = 0;
    for (int y = 0; y < 64; y++) {
        for (int x = 0; x < 64; x++) {
            const sn_vec2 offset = {(x + 0.5) / 64, (y + 0.5) / 64};
            const sn_vec2 p = sn_apply(to_square, sn_add(corner, offset));
            inside += fabs(p.x) < half_side && fabs(p.y) < half_side;
        }
    }
    return inside / 4096.0;
}

static void check_square_edges(const scene *s, double half_side)
{
    const sn_image *image = draw(s, scene_options(100, 100));
    const double middle = s->picture.image.width / 2.0;
    const sn_affine to_square =
        sn_compose((sn_affine){1, 0, 0, 1, -middle, -middle}, sn_invert(s->posed_bones[0]));
    const double scale = sqrt(sn_determinant(s->posed_bones[0]));
    for (int y = 0; y < 100; y++) {
        for (int x = 0; x < 100; x++) {
            const sn_vec2 p = sn_apply(to_square, (sn_vec2){x + 0.5, y + 0.5});
            const double depth = (half_side - sn_max(fabs(p.x), fabs(p.y))) * scale;
            const bool at_corner = fabs(depth) < 1 && fabs(fabs(p.x) - fabs(p.y)) * scale < 2;
            const double area =
                fabs(depth) < 1 ? sampled_area(to_square, half_side, (sn_vec2){x, y}) : depth > 0;
            assert_near(pixel_at(image, x, y)[3] / 255.0, area, at_corner ? 0.5 : 0.015);
        }
    }
}

static void borders_and_cuts_are_antialiased(void **state)
{
    for (int i = 0; i < 40; i++) {
        const int side = i % 4 < 2 ? 12 : 200;
        const double inset = i % 2 * side / 6.0;
        scene *s = scene_create(cx, side, side);
        scene_paint(s, 0, 0, side, side, 0xffffffff);
        scene_grid(cx, s, (sn_box){{inset, inset}, {side - inset, side - inset}}, 1 + i % 5, 3);
        const double degrees = i < 8 ? 0 : random_between(0, 360);
        place(s, (sn_vec2){50.5, 50.5}, degrees, 60.0 / side);
        check_square_edges(s, side / 2.0 - inset);
    }
}

/* Two quads with no shared points, each cut from the middle of an opaque picture. */
static scene *two_quads(sn_vec2 first, sn_vec2 second)
{
    scene *s = scene_create(cx, 40, 40);
    scene_paint(s, 0, 0, 40, 40, 0xffffffff);
    scene_resize(cx, s, 8, 4);
    const sn_affine turn =
        sn_affine_make((sn_vec2){20, 20}, random_between(0, 360), (sn_vec2){2, 2});
    for (int i = 0; i < 8; i++) {
        const sn_vec2 corner = {i & 1 ? 15 : -15, i & 2 ? 15 : -15};
        s->part.points[i] = sn_add(corner, (sn_vec2){20, 20});
        s->posed[i] = sn_apply(turn, sn_add(corner, i < 4 ? first : second));
    }
    const sn_triangle triangles[] = {{{0, 1, 2}}, {{1, 3, 2}}, {{4, 5, 6}}, {{5, 7, 6}}};
    memcpy(s->mesh.triangles, triangles, sizeof triangles);
    return s;
}

static void a_mesh_that_overlaps_or_abuts_itself_has_no_lines(void **state)
{
    for (int i = 0; i < 30; i++) {
        const scene *overlapping = two_quads((sn_vec2){0, 0}, random_offset(20));
        assert_int_equal(count_color(draw(overlapping, scene_options(40, 40)), 0xffffffff), 1600);
        const scene *abutting = two_quads((sn_vec2){-15, 0}, (sn_vec2){15, 0});
        assert_int_equal(count_color(draw(abutting, scene_options(40, 40)), 0xffffffff), 1600);
    }
}

static void crushed_triangles_leave_no_pinholes(void **state)
{
    scene *s = scene_create(cx, 100, 100);
    scene_paint(s, 10, 10, 80, 80, 0xffffffff);
    scene_grid(cx, s, (sn_box){{0, 0}, {100, 100}}, 10, 10);
    for (int i = 0; i < s->part.point_count; i++) {
        const sn_vec2 p = s->part.points[i];
        s->posed[i] = (sn_vec2){p.x <= 50 ? p.x - 29.51 : p.x - 39.49, p.y - 30};
    }
    assert_int_equal(count_color(draw(s, scene_options(40, 40)), 0xffffffff), 1600);
}

static void a_fringe_does_not_show_a_neighbour_in_the_picture(void **state)
{
    scene *s = scene_create(cx, 200, 200);
    scene_paint(s, 20, 60, 160, 30, 0xff0000ff);
    scene_paint(s, 20, 100, 160, 30, 0x00ff00ff);
    scene_grid(cx, s, (sn_box){{18, 58}, {182, 92}}, 1, 1);
    place(s, (sn_vec2){30, 30}, 10, 0.25);
    const sn_image *image = draw(s, scene_options(60, 60));
    double green = 0;
    for (int i = 0; i < 60 * 60; i++) {
        green += pixel_at(image, i, 0)[1] * pixel_at(image, i, 0)[3] / (255.0 * 255.0);
    }
    assert_near(green, 0, 0.5); /* of the neighbour's 300 pixels */
}

static void wild_coordinates_are_safe(void **state)
{
    const double wild[] = {0, 0.5, 17, 1e-300, 1e-4, -1e5, 1e9, -1e18, 1e300, INFINITY, NAN};
    for (int i = 0; i < 300; i++) {
        scene *s = scene_create(cx, 1 + random_below(20), 1 + random_below(20));
        paint_noise(s, false);
        scene_grid(cx, s, (sn_box){{0, 0}, {12, 12}}, 2, 2);
        for (int k = 0; k < 4; k++) {
            s->posed[random_below(9)].x = wild[random_below(SN_COUNT(wild))];
            s->posed[random_below(9)].y = wild[random_below(SN_COUNT(wild))];
        }
        s->mesh.texels[random_below(9)] = i % 2 ? s->mesh.texels[0] : random_offset(1e4);
        sn_render_options options = scene_options(33, 31);
        options.overlays = (sn_overlays){.wire = i % 3 == 0, .rings = true, .weights = i % 5 == 0};
        assert_int_equal(draw(s, options)->width, 33);
    }
}

static void a_huge_quad_still_fills_the_view(void **state)
{
    scene *s = scene_create(cx, 4, 4);
    scene_paint(s, 0, 0, 4, 4, 0xff000080);
    place(s, (sn_vec2){10, 10}, 33, 1e8);
    assert_int_equal(count_color(draw(s, scene_options(20, 20)), 0xff000080), 400);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(triangles_share_each_pixel_once),
        TEST(a_translucent_mesh_shows_no_seams),
        TEST(a_picture_at_its_own_size_is_exact),
        TEST(the_longest_pictures_are_exact_and_can_shrink_to_a_dot),
        TEST(translucent_paint_keeps_its_alpha_and_what_shows_of_its_colour),
        TEST(paint_lies_over_the_background),
        TEST(hidden_colour_does_not_bleed),
        TEST(a_backdrop_is_opaque_to_its_edge_at_any_scale),
        TEST(a_shrunken_checkerboard_is_an_even_grey),
        TEST(a_thin_spoke_keeps_its_mass),
        TEST(trimmed_art_keeps_its_mass),
        TEST(borders_and_cuts_are_antialiased),
        TEST(a_mesh_that_overlaps_or_abuts_itself_has_no_lines),
        TEST(crushed_triangles_leave_no_pinholes),
        TEST(a_fringe_does_not_show_a_neighbour_in_the_picture),
        TEST(wild_coordinates_are_safe),
        TEST(a_huge_quad_still_fills_the_view),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
