#include <stdio.h>

#include "formats/svg/svg.h"

enum {
    LIME = 0x00FF00FF
};

static void the_cascade_picks_the_right_declaration(void **state)
{
    /* Each sheet must make the circle lime. */
    static const char *const SHEETS[] = {
        "circle{fill:lime}",
        "*{fill:red} circle{fill:lime} g{fill:red}",
        ".y{fill:lime} circle{fill:red}",
        "#a{fill:lime} g .x.y{fill:red}",
        ".y{fill:red} .x{fill:lime}",
        ".x{fill:lime !important} #a{fill:red}",
        ".x{fill:lime} #a{fill:nonsense}",
        "rect,#top circle{fill:lime} #top>circle{fill:red}",
        "rect+circle{fill:lime} circle+circle{fill:red}",
        "#first~.x{fill:lime} circle:first-child{fill:red}",
        "g>#first+circle:last-child{fill:lime} #a:hover{fill:red}",
        "[data-name='Left arm']{fill:lime} [data-name=Left]{fill:red}",
        "[data-name^=Le][data-name$=rm][data-name*='t a'][class~=y][r]{fill:lime}",
        "/* .x{} */ @font-face{src:url(a;b)} .x{/* } */ font-family:'}'; FILL : lime ;}",
        "<![CDATA[ @media screen{.x{fill:lime}} @media print{.x{fill:red}} ]]>",
        ":root{--skin:lime} .x{fill:var(--skin, red)}",
        ".x{fill:var(--none, lime)}",
        "#top{color:lime} .x{fill:currentColor}",
        "#top{fill:lime} .x{fill:inherit}",
    };
    for (int i = 0; i < SN_COUNT(SHEETS); i++) {
        const char *body =
            sn_format(cx,
                      "<g id='top'><g><rect id='first'/><circle id='a' class='x  y' r='1' "
                      "fill='blue' data-name='Left arm'/></g></g><style>%s</style>",
                      SHEETS[i]);
        assert_int_equal(packed(node_of(body)->look.fill), LIME);
    }
}

static void own_style_beats_sheets_and_clones_inherit_from_their_use(void **state)
{
    assert_int_equal(
        packed(node_of("<style>#a{fill:red}</style><circle id='a' r='1' style='fill:lime'/>")
                   ->look.fill),
        LIME);
    assert_int_equal(
        packed(node_of("<defs fill='red'><circle id='a' r='1'/></defs><use href='#a' fill='lime'/>")
                   ->look.fill),
        LIME);
    assert_int_equal(
        packed(node_of("<circle id='a' r='1' style='fill:#0f0;fill:color(display-p3 0 1 0)'/>")
                   ->look.fill),
        LIME);
    assert_non_null(
        node_of("<g visibility='hidden'><circle id='a' r='1' visibility='visible'/></g>"));
    assert_string_equal(warnings(), "");
}

static void invalid_values_are_ignored_with_a_few_warnings(void **state)
{
    const sn_node *node =
        node_of("<g fill='lime'><circle id='a' r='1' fill='#12' transform='spin(3)'/></g>");
    assert_int_equal(packed(node->look.fill), LIME);
    assert_contains(warnings(), "art.svg:#a: fill \"#12\" is not understood");
    assert_contains(warnings(), "transform \"spin(3)\"");

    const char *many = "";
    for (int i = 0; i < 30; i++) {
        many = sn_format(cx, "%s<g opacity='v%d'/>", many, i);
    }
    import_body(many);
    assert_contains(warnings(), "\"v19\"");
    assert_contains(warnings(), "more than 20 faults");
    assert_null(strstr(warnings(), "\"v20\""));
}

static void a_stroke_keeps_its_own_space(void **state)
{
    const sn_node *node =
        node_of("<path id='a' d='M0 0h10' pathLength='5' transform='translate(4) scale(2 3)' "
                "style='stroke:lime;stroke-opacity:20%;stroke-width:1.5;stroke-linecap:square;"
                "stroke-linejoin:bevel;stroke-miterlimit:7;stroke-dasharray:1,2 "
                "3;stroke-dashoffset:-1;paint-order:markers stroke'/>");
    const sn_affine pen = {2, 0, 0, 3, 0, 0};
    assert_memory_equal(&node->stroke.pen, &pen, sizeof pen);
    assert_int_equal(packed(node->look.stroke), 0x00FF0033);
    assert_near(node->look.stroke_width, 1.5, 0);
    assert_int_equal(node->stroke.cap, SN_CAP_SQUARE);
    assert_int_equal(node->stroke.join, SN_JOIN_BEVEL);
    assert_near(node->stroke.miter_limit, 7, 0);
    assert_int_equal(node->stroke.dash_count, 3);
    assert_near(node->stroke.dashes[2], 6, 1e-9);
    assert_near(node->stroke.dash_offset, -2, 1e-9);
    assert_true(node->stroke_behind);

    assert_near(node_of("<path id='a' d='M0 0h1' stroke='red' transform='scale(9)' "
                        "vector-effect='non-scaling-stroke'/>")
                    ->stroke.pen.a,
                1, 0);
}

static const sn_node *filled_with(const char *gradients)
{
    return node_of(sn_format(
        cx,
        "<linearGradient id='stops' spreadMethod='reflect'><stop offset='60%%' "
        "stop-color='red'/><stop offset='.2' style='stop-color:lime'/></linearGradient>%s<rect "
        "id='a' x='10' width='20' height='40' transform='scale(2)' fill='url(#g) blue'/>",
        gradients));
}

static void gradients_inherit_and_follow_the_shape(void **state)
{
    const sn_paint linear = filled_with("<linearGradient id='g' href='#stops' y2='50%'/>")->fill;
    assert_int_equal(linear.kind, SN_PAINT_LINEAR);
    assert_int_equal(linear.spread, SN_SPREAD_REFLECT);
    assert_near(linear.stops[1].offset, 0.6, 0);
    assert_box(((sn_box){sn_apply(linear.space, linear.start), sn_apply(linear.space, linear.end)}),
               20, 0, 60, 40);

    const sn_paint radial =
        filled_with("<radialGradient id='g' href='#stops' gradientUnits='userSpaceOnUse' cx='5' "
                    "fy='1' gradientTransform='translate(1)'/>")
            ->fill;
    assert_int_equal(radial.kind, SN_PAINT_RADIAL);
    assert_near(radial.end_radius, 50, 1e-9);
    assert_box(((sn_box){sn_apply(radial.space, radial.start), sn_apply(radial.space, radial.end)}),
               12, 2, 12, 100);
}

static void degenerate_gradients_become_colours(void **state)
{
    assert_int_equal(packed(filled_with("<radialGradient id='g' href='#stops' r='0'/>")->look.fill),
                     LIME);
    assert_int_equal(
        packed(filled_with("<linearGradient id='g'><stop stop-color='lime'/></linearGradient>")
                   ->look.fill),
        LIME);
    assert_int_equal(packed(filled_with("<linearGradient id='g' href='#g'/>")->look.fill),
                     0x0000FFFF);
    assert_contains(warnings(), "cycle");
    assert_int_equal(packed(filled_with("")->look.fill), 0x0000FFFF);
    assert_contains(warnings(), "\"#g\" names nothing");
}

/* Trying every rule on every element would pass the limit on steps many times over. */
static void a_rule_for_each_group_stays_within_the_limit(void **state)
{
    enum {
        GROUPS = 15000
    };
    FILE *file = fopen("art.svg", "w");
    fputs("<svg><style>", file);
    for (int i = 0; i < GROUPS; i++) {
        fprintf(file, "#g%d path{fill:#%06x}", i, i);
    }
    fputs("</style>", file);
    for (int i = 0; i < GROUPS; i++) {
        fprintf(file, "<g id='g%d'><path d='M0 0h1v1'/></g>", i);
    }
    fputs("</svg>", file);
    fclose(file);
    assert_int_equal(packed(node_named(import_file("art.svg"), "g12345")->children[0].look.fill),
                     12345 << 8 | 255);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_cascade_picks_the_right_declaration),
        TEST(own_style_beats_sheets_and_clones_inherit_from_their_use),
        TEST(invalid_values_are_ignored_with_a_few_warnings),
        TEST(a_stroke_keeps_its_own_space),
        TEST(gradients_inherit_and_follow_the_shape),
        TEST(degenerate_gradients_become_colours),
        TEST(a_rule_for_each_group_stays_within_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
