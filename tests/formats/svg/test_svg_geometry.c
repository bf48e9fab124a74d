#include "formats/svg/svg.h"
#include "geometry/bezier.h"

static const sn_node *path_of(const char *data)
{
    return node_of(sn_format(cx, "<path id='a' d='%s'/>", data));
}

static void assert_same_outlines(const sn_node *a, const sn_node *b)
{
    assert_int_equal(a->outline_count, b->outline_count);
    for (int i = 0; i < a->outline_count; i++) {
        assert_int_equal(a->outlines[i].closed, b->outlines[i].closed);
        assert_int_equal(a->outlines[i].vertex_count, b->outlines[i].vertex_count);
        const sn_vec2 *left = (const sn_vec2 *)a->outlines[i].vertices;
        const sn_vec2 *right = (const sn_vec2 *)b->outlines[i].vertices;
        for (int k = 0; k < 3 * a->outlines[i].vertex_count; k++) {
            assert_near(sn_distance(left[k], right[k]), 0, 1e-9);
        }
    }
}

static void short_forms_of_path_data_mean_the_long_ones(void **state)
{
    static const char *const PAIRS[][2] = {
        {"m1 2 3 4h5v-6z", "M1 2 L4 6 L9 6 L9 0 Z"},
        {"M.5.5-1e1+2", "M0.5 0.5 L-10 2"},
        {"M0 0c1 1 2 1 3 0s2-1 3 0", "M0 0 C1 1 2 1 3 0 C4 -1 5 -1 6 0"},
        {"M0 0q3 3 6 0t6 0", "M0 0 C2 2 4 2 6 0 C8 -2 10 -2 12 0"},
        {"M0 0Q3 3 6 0S8 1 9 0", "M0 0 C2 2 4 2 6 0 C6 0 8 1 9 0"},
        {"M1 1h2v2zl5 0", "M1 1 H3 V3 Z M1 1 L6 1"},
        {"M0 0h4v4L0 0z", "M0 0 H4 V4 Z"},
        {"M9 9M0 0a5 5 0 0110 0", "M0 0 A5 5 0 0 1 10 0"},
        {"M0 0A1 -1 0 0 1 10 0", "M0 0 A5 5 0 0 1 10 0"},
        {"M0 0A0 5 0 0 1 10 0", "M0 0 L10 0"},
    };
    for (int i = 0; i < SN_COUNT(PAIRS); i++) {
        assert_same_outlines(path_of(PAIRS[i][0]), path_of(PAIRS[i][1]));
    }
    assert_string_equal(warnings(), "");
}

static void a_path_is_drawn_up_to_its_first_fault(void **state)
{
    assert_same_outlines(path_of("M0 0 L5 5 L7 x L9 9"), path_of("M0 0 L5 5"));
    assert_contains(warnings(), "art.svg:#a: d is invalid from \"L7 x");
    assert_null(node_named(import_body("<path id='a' d='L5 5 9 0'/>"), "a"));
}

static void arcs_keep_to_their_ellipses(void **state)
{
    for (int round = 0; round < 100; round++) {
        const sn_vec2 radii = {random_between(1, 50), random_between(1, 50)};
        const double tilt = random_between(-180, 180);
        const double start = random_between(0, 360);
        const double turn = random_between(-355, 355);
        const sn_affine ellipse = sn_affine_make((sn_vec2){7, -3}, tilt, radii);
        const sn_vec2 from = sn_apply(ellipse, sn_direction(start));
        const sn_vec2 to = sn_apply(ellipse, sn_direction(start + turn));
        const sn_outline *arc =
            path_of(sn_format(cx, "M%.17g %.17g A%.17g %.17g %.17g %d %d %.17g %.17g", from.x,
                              from.y, radii.x, radii.y, tilt, fabs(turn) > 180, turn > 0, to.x,
                              to.y))
                ->outlines;
        for (int i = 0; i < sn_outline_segment_count(arc); i++) {
            const sn_cubic piece = sn_segment_of(arc->vertices, arc->vertex_count, i);
            const sn_vec2 on_circle =
                sn_apply(sn_invert(ellipse), sn_cubic_point(piece, random_between(0, 1)));
            assert_near(sn_length(on_circle), 1, 3e-4);
        }
    }
}

static void shapes_units_and_transforms_land_in_the_world(void **state)
{
    static const struct {
        const char *body;
        double left, top, right, bottom;
    } CASES[] = {
        {"<rect x='10%' y='3pt' width='1in' height='2.54cm' rx='900'/>", 10, 4, 106, 100},
        {"<g font-size='5'><circle font-size='200%' r='1em' cx='1rem' cy='5vh'/></g>", 6, -5, 26,
         15},
        {"<ellipse ry='4'/>", -4, -4, 4, 4},
        {"<polygon points='1,2 5,2 5 8'/>", 1, 2, 5, 8},
        {"<path d='M0 0h2v1z' transform='translate(10),rotate(90 1 1) scale(2)'/>", 10, 0, 12, 4},
        {"<path d='M0 0h2v1z' transform='matrix(1 2 3 4 5 6)'/>", 5, 6, 10, 14},
        {"<rect width='2' height='2' transform='skewX(45)'/>", 0, 0, 4, 2},
        {"<rect width='2' height='2' style='transform:rotate(.5turn);transform-origin:top right'/>",
         198, -2, 200, 0},
        {"<rect x='4' width='2' height='2' "
         "style='transform:scale(3);transform-box:fill-box;transform-origin:center'/>",
         2, -2, 8, 4},
        {"<defs><rect id='r' width='2' height='2'/></defs><use href='#r' x='3' "
         "transform='scale(2)'/>",
         6, 0, 10, 4},
        {"<symbol id='s' viewBox='0 0 1 1'><rect width='9' height='1'/></symbol><use "
         "xlink:href='#s' width='20' height='10'/>",
         5, 0, 20, 10},
        {"<svg x='1' width='4' height='4' overflow='visible'><rect width='200%' height='1'/></svg>",
         1, 0, 9, 1},
        {"<switch><rect systemLanguage='fr' width='1' height='1'/><rect systemLanguage='de, en-GB' "
         "width='2' height='2'/><circle r='9'/></switch>",
         0, 0, 2, 2},
    };
    for (int i = 0; i < SN_COUNT(CASES); i++) {
        assert_box(bounds_of(import_body(CASES[i].body)), CASES[i].left, CASES[i].top,
                   CASES[i].right, CASES[i].bottom);
    }
    assert_string_equal(warnings(), "");
}

static sn_rig *page_of(const char *attributes)
{
    sn_rig *rig = import_text(
        sn_format(cx, "<svg %s><rect x='2' y='4' width='6' height='8'/></svg>", attributes));
    assert_no_error();
    return rig;
}

static void the_canvas_is_what_the_viewport_shows(void **state)
{
    assert_box(page_of("viewBox='-5 10 20 30' width='100%' height='100%'")->canvas, -5, 10, 15, 40);
    assert_box(page_of("viewBox='0 0 20 30' width='5mm'")->canvas, 0, 0, 20, 30);
    assert_box(page_of("width='1in' height='50'")->canvas, 0, 0, 96, 50);
    assert_box(page_of("viewBox='0 0 10 10' width='200' height='100'")->canvas, -5, 0, 15, 10);
    assert_box(
        page_of("viewBox='0 0 10 10' width='200' height='100' preserveAspectRatio='xMinYMax slice'")
            ->canvas,
        0, 5, 10, 10);
    assert_box(page_of("")->canvas, 2, 4, 8, 12);
    assert_box(bounds_of(page_of("viewBox='-5 10 20 30' width='2' height='3'")), 2, 4, 8, 12);

    const sn_rig *stretched =
        page_of("viewBox='0 2 10 10' width='200' height='100' preserveAspectRatio='none'");
    assert_box(stretched->canvas, 0, 1, 10, 6);
    assert_box(bounds_of(stretched), 2, 2, 8, 6);
}

static double painted_area(const char *body)
{
    const sn_image *image = render_canvas(cx, import_body(body), 100, 100);
    double area = 0;
    for (int i = 0; i < 100 * 100; i++) {
        area += image->rgba[4 * i + 3] / 255.0;
    }
    return area;
}

static void clips_leave_the_right_area(void **state)
{
    static const struct {
        const char *clips;
        double area;
    } CASES[] = {
        {"<clipPath id='c'><rect width='10' height='10'/><rect x='5' width='10' height='10' "
         "fill='none'/></clipPath>",
         150},
        {"<clipPath id='c' clip-rule='evenodd'><path d='M0 0h10v10h-10zM0 0h5v5h-5z'/></clipPath>",
         75},
        {"<clipPath id='c' clipPathUnits='objectBoundingBox'><rect width='.5' "
         "height='.25'/></clipPath>",
         200},
        {"<clipPath id='c' clip-path='url(#d)' transform='scale(2)'><rect width='10' "
         "height='10'/></clipPath><clipPath id='d'><rect width='5' height='90'/></clipPath>",
         100},
        {"<clipPath id='c'><rect width='10' height='10' clip-path='url(#d)'/></clipPath><clipPath "
         "id='d'><rect width='5' height='90'/></clipPath>",
         50},
        {"<clipPath id='c'><use href='#shape' x='30'/></clipPath>", 400},
        {"<clipPath id='c'/>", 0},
        {"", 1600},
    };
    for (int i = 0; i < SN_COUNT(CASES); i++) {
        const char *body =
            sn_format(cx, "%s<g clip-path='url(#c)'><rect id='shape' width='40' height='40'/></g>",
                      CASES[i].clips);
        assert_near(painted_area(body), CASES[i].area, 0.5);
    }
    assert_near(
        painted_area("<clipPath id='c'><use href='#a'/></clipPath><rect id='a' x='9' y='9' "
                     "width='10' height='10' stroke='red' stroke-width='4' clip-path='url(#c)'/>"),
        100, 0.5);
}

static void groups_keep_their_names_and_order(void **state)
{
    const sn_node *group = node_of("<g id='a' opacity='.5'><circle id='back' r='1'/><g/><circle "
                                   "r='1' display='none'/><g id='front'><circle r='2'/></g></g>");
    assert_near(group->look.opacity, 0.5, 0);
    assert_int_equal(group->child_count, 2);
    assert_string_equal(group->children[0].name, "back");
    assert_int_equal(group->children[0].outlines[0].vertex_count, 4);
    assert_string_equal(group->children[1].name, "front");
    assert_near(group->children[1].look.opacity, 1, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(short_forms_of_path_data_mean_the_long_ones),
        TEST(a_path_is_drawn_up_to_its_first_fault),
        TEST(arcs_keep_to_their_ellipses),
        TEST(shapes_units_and_transforms_land_in_the_world),
        TEST(the_canvas_is_what_the_viewport_shows),
        TEST(clips_leave_the_right_area),
        TEST(groups_keep_their_names_and_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
