#include "art.h"

#include "rig/stroke/stroker.h"

#define ACROSS LINE(10, 50, 90, 50)
#define POINTED "'taper':{'startLength':0.5,'endLength':0.5}"

static double area_of(const char *items)
{
    return alpha_mass(painted(items));
}

static double width_at(const sn_image *image, int x)
{
    double width = 0;
    for (int y = 0; y < image->height; y++) {
        width += alpha_at(image, x, y) / 255.0;
    }
    return width;
}

static void caps_and_joins_have_their_areas(void **state)
{
    assert_near(area_of(ACROSS STROKE("'width':10,'lineCap':'square'")), 900, 0);
    assert_near(area_of(ACROSS STROKE("'width':10,'lineCap':'round'")), 800 + SN_PI * 25, 2);
    assert_near(area_of(BOX(20, 20, 80, 80) STROKE("'width':10")), 2400, 0);
    assert_near(area_of(BOX(20, 20, 80, 80) STROKE("'width':10,'miterLimit':1.2")), 2350, 1);
    assert_near(area_of(BOX(20, 20, 80, 80) STROKE("'width':10,'lineJoin':'round'")),
                2300 + SN_PI * 25, 2);
}

static void a_line_of_no_length_is_its_caps(void **state)
{
    assert_near(area_of(LINE(50, 50, 50, 50) STROKE("'width':10")), 0, 0);
    assert_near(area_of(LINE(50, 50, 50, 50) STROKE("'width':10,'lineCap':'square'")), 100, 0);
    assert_near(area_of(CLOSED(CORNER(50, 50)) STROKE("'width':10,'lineCap':'round'")), SN_PI * 25,
                2);
    assert_near(area_of(OPEN(CORNER(50, 50)) STROKE("'width':10,'lineCap':'round'")), 0, 0);
}

static void repeated_vertices_do_not_show(void **state)
{
    const char *const styles[] = {"'lineCap':'square'", "'lineCap':'round'," POINTED};
    const char *format =
        OPEN(CORNER(10, 20) "," CORNER(80, 30) "," CORNER(40, 80) "%s") STROKE("'width':9,%s");
    for (int i = 0; i < SN_COUNT(styles); i++) {
        assert_true(same_image(
            painted(sn_format(cx, format, "", styles[i])),
            painted(sn_format(cx, format, "," CORNER(40, 80) "," CORNER(40, 80), styles[i]))));
    }
}

static void dashes_repeat_and_fine_ones_blend(void **state)
{
    const sn_image *image = painted(ACROSS STROKE("'width':10,'dashes':[10,30],'dashOffset':-45"));
    assert_near(alpha_mass(image), 200, 0);
    assert_true(alpha_at(image, 14, 50) == 0 && alpha_at(image, 15, 50) == 255);
    assert_near(area_of(ACROSS STROKE("'width':10,'dashes':[1e-9,3e-9]")), 200, 2);
    assert_near(area_of(ACROSS STROKE("'width':10,'dashes':[1e-9]")), 400, 2);
    assert_near(area_of(ACROSS STROKE("'width':10,'dashes':[5],'pen':[1e-3,0,0,1,0,0]")), 400, 2);
}

static void trim_goes_by_arc_length_and_wraps(void **state)
{
    /* The handles make the parameter a poor guide to the distance. */
    const sn_image *image = painted(OPEN("10,50,10,50,11,50, 12,50,90,50,90,50")
                                        STROKE("'width':10") TRIM("'start':0.25,'end':0.5"));
    assert_int_equal(count_unlike(image, painted(LINE(30, 50, 50, 50) STROKE("'width':10")), 2), 0);
    image = painted(ACROSS STROKE("'width':10") TRIM("'start':0.5,'end':0,'offset':-0.25"));
    assert_int_equal(
        count_unlike(image, painted(LINE(10, 50, 30, 50) LINE(70, 50, 90, 50) STROKE("'width':10")),
                     2),
        0);
    image = painted(BOX(20, 20, 80, 80) STROKE("'width':10") TRIM("'end':0.25,'offset':0.875"));
    assert_near(alpha_mass(image), 600, 1);
    assert_int_equal(alpha_at(image, 15, 15), 255);
    assert_near(area_of(BOX(20, 20, 80, 80) STROKE("'width':10") TRIM("'end':0.25")), 600, 1);
    assert_near(
        area_of(BOX(20, 20, 80, 80) STROKE("'width':9,'lineCap':'round'") "," RED TRIM("'end':0")),
        3600, 0);
}

static void dashes_keep_their_place_under_a_trim(void **state)
{
    const sn_image *image =
        painted(ACROSS STROKE("'width':10,'dashes':[20]") TRIM("'start':0.125"));
    assert_int_equal(
        count_unlike(image, painted(LINE(20, 50, 30, 50) LINE(50, 50, 70, 50) STROKE("'width':10")),
                     2),
        0);
}

static void a_taper_sets_the_width_along_the_line(void **state)
{
    const sn_taper taper = {.absolute = true,
                            .start_length = 30,
                            .end_length = 4,
                            .end_width = 0.25,
                            .start_ease = 0.5,
                            .wave_amount = 0.5,
                            .wave_length = 40,
                            .wave_phase = 180};
    assert_near(sn_taper_share(&taper, 0, 80, false), 0, 0);
    assert_near(sn_taper_share(&taper, 20, 80, false), 8.0 / 9, 1e-9);
    assert_near(sn_taper_share(&taper, 40, 80, false), 0.5, 1e-9);
    assert_near(sn_taper_share(&taper, 80, 80, false), 0.125, 1e-9);
    art *a = art_of(ACROSS STROKE("'width':30," POINTED));
    assert_near(alpha_mass(art_draw(a)), 1200, 2);
    *a->part->drawing->root.stroke.taper = taper;
    const sn_image *image = art_draw(a);
    for (int x = 0; x < 100; x++) {
        const double share = x < 10 || x >= 90 ? 0 : sn_taper_share(&taper, x - 9.5, 80, false);
        assert_near(width_at(image, x), 30 * share, 0.25);
    }
}

static void a_taper_is_measured_on_the_trimmed_line(void **state)
{
    assert_int_equal(count_unlike(painted(ACROSS STROKE("'width':10," POINTED) TRIM("'end':0.5")),
                                  painted(LINE(10, 50, 50, 50) STROKE("'width':10," POINTED)), 8),
                     0);
}

static void a_wave_too_fine_to_see_leaves_its_mean(void **state)
{
    assert_near(area_of(ACROSS STROKE("'width':8,'taper':{'wave':{'amount':1,'length':0.002}}")),
                320, 0);
}

static void a_wave_meets_itself_on_a_closed_line(void **state)
{
    const sn_taper taper = {.wave_amount = 1, .wave_length = 0.37, .wave_phase = 70};
    assert_near(sn_taper_share(&taper, 37 * 110.0 / 360, 100, false), 0, 1e-9);
    assert_near(sn_taper_share(&taper, 0, 100, true), sn_taper_share(&taper, 100, 100, true), 1e-9);
}

/* A quarter circle of radius 3, stroked 80 wide, sweeps two opposite sectors. */
static void a_tight_curl_leaves_no_slits(void **state)
{
    assert_near(area_of(OPEN("50,47,50,47,51.657,47, 53,48.343,53,50,53,50")
                            STROKE("'width':80,'taper':{}")),
                SN_PI / 4 * (43 * 43 + 37 * 37), 20);
}

static const char *random_outline(bool curved)
{
    const char *numbers = "";
    for (int i = 0; i < 4; i++) {
        const sn_vec2 point = sn_add((sn_vec2){50, 50}, random_offset(35));
        for (int k = 0; k < 3; k++) {
            const sn_vec2 p = sn_add(point, random_offset(curved && k != 1 ? 30 : 0));
            numbers = sn_format(cx, "%s%s%.2f,%.2f", numbers, i + k ? "," : "", p.x, p.y);
        }
    }
    return sn_format(cx, random_below(2) ? OPEN("%s") : CLOSED("%s"), numbers);
}

/* Lowers each pixel's clearance to its distance from the disc. */
static void sweep_disc(double clearance[100][100], sn_vec2 centre, double radius)
{
    const sn_box box = sn_box_grow((sn_box){centre, centre}, radius + 2);
    for (int y = (int)sn_max(box.min.y, 0); y < sn_min(box.max.y, 100); y++) {
        for (int x = (int)sn_max(box.min.x, 0); x < sn_min(box.max.x, 100); x++) {
            const double distance = sn_distance(centre, (sn_vec2){x + 0.5, y + 0.5}) - radius;
            clearance[y][x] = sn_min(clearance[y][x], distance);
        }
    }
}

static void check_against_swept_discs(const art *a)
{
    enum {
        STEPS = 400
    };
    const sn_node *node = &a->part->drawing->root;
    const sn_outline *outline = node->outlines;
    const int count = STEPS * sn_outline_segment_count(outline);
    sn_vec2 points[4 * STEPS + 1] = {outline->vertices[0].point};
    double distances[4 * STEPS + 1] = {0};
    for (int i = 0; i < count; i++) {
        const sn_cubic segment = sn_segment_of(outline->vertices, 4, i / STEPS);
        points[i + 1] = sn_cubic_point(segment, (i % STEPS + 1.0) / STEPS);
        distances[i + 1] = distances[i] + sn_distance(points[i], points[i + 1]);
    }
    double clearance[100][100];
    for (int i = 0; i < 100 * 100; i++) {
        clearance[i / 100][i % 100] = INFINITY;
    }
    for (int i = 0; i <= count; i++) {
        const double share =
            sn_taper_share(node->stroke.taper, distances[i], distances[count], outline->closed);
        sweep_disc(clearance, points[i], share * node->look.stroke_width / 2);
    }
    const sn_image *image = art_draw(a);
    for (int i = 0; i < 100 * 100; i++) {
        const double depth = -clearance[i / 100][i % 100];
        assert_in_range(alpha_at(image, i, 0), depth > 1.2 ? 0x88 : 0, depth < -1.2 ? 0 : 0x88);
    }
}

static void tapered_lines_have_no_cracks_or_overlaps(void **state)
{
    const char *const tapers[] = {"", "'startLength':0.5,'endLength':0.5",
                                  "'endLength':1,'endWidth':0.4,'endEase':1"};
    for (int i = 0; i < 90; i++) {
        const char *outline = random_outline(i % 2);
        check_against_swept_discs(art_of(
            sn_format(cx, "%s" STROKE("'color':'#0008','width':%d,'lineCap':'round','taper':{%s}"),
                      outline, 1 + random_below(20), tapers[i % 3])));
    }
}

/* A second outline far away sends the same stroke through our stroker in place of cairo's. */
static void outlined_strokes_match_the_pen(void **state)
{
    const char *const styles[] = {"'miterLimit':3", "'lineJoin':'bevel','lineCap':'square'",
                                  "'lineJoin':'round','dashes':[31,7,13],'dashOffset':9"};
    for (int i = 0; i < 90; i++) {
        const char *shape =
            sn_format(cx, "%s" STROKE("'width':7,%s"), random_outline(false), styles[i % 3]);
        assert_int_equal(count_unlike(painted(sn_format(cx, LINE(1e8, 0, 1e8, 1) "%s", shape)),
                                      painted(shape), 64),
                         0);
    }
}

static void stray_handles_leave_no_notch(void **state)
{
    const char *format =
        "{'type':'path','closed':true,'vertices':[{'point':[20,30],'outTangent':[%s]},"
        "{'point':[80,30],'inTangent':[-20,-20]}," CORNER(50, 80) "]}," STROKE("'width':16");
    assert_true(same_image(painted(sn_format(cx, format, "-0.05,0.08")),
                           painted(sn_format(cx, format, "0,0"))));
    assert_false(
        same_image(painted(sn_format(cx, format, "-2,3")), painted(sn_format(cx, format, "0,0"))));
}

static void dashes_of_no_length_are_their_caps(void **state)
{
    assert_near(area_of(BOX(20, 20, 80, 80) STROKE("'width':10,'dashes':[0,20]")), 0, 0);
    assert_near(area_of(ACROSS STROKE("'width':10,'dashes':[0,10,20,10]")), 400, 1);
    assert_near(area_of(ACROSS STROKE("'width':10,'dashes':[0,30],'lineCap':'square'")), 300, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(caps_and_joins_have_their_areas),
        TEST(a_line_of_no_length_is_its_caps),
        TEST(repeated_vertices_do_not_show),
        TEST(dashes_repeat_and_fine_ones_blend),
        TEST(trim_goes_by_arc_length_and_wraps),
        TEST(dashes_keep_their_place_under_a_trim),
        TEST(a_taper_sets_the_width_along_the_line),
        TEST(a_taper_is_measured_on_the_trimmed_line),
        TEST(a_wave_too_fine_to_see_leaves_its_mean),
        TEST(a_wave_meets_itself_on_a_closed_line),
        TEST(a_tight_curl_leaves_no_slits),
        TEST(tapered_lines_have_no_cracks_or_overlaps),
        TEST(outlined_strokes_match_the_pen),
        TEST(stray_handles_leave_no_notch),
        TEST(dashes_of_no_length_are_their_caps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
