#include "art.h"

static const uint32_t red = 0xff0000ff;
static const uint32_t blue = 0x0000ffff;

static void fills_follow_their_rule_and_order(void **state)
{
    assert_int_equal(count_color(painted(BOX(10, 10, 90, 90) BOX(30, 30, 70, 70) RED), red), 6400);
    assert_near(
        alpha_mass(painted(BOX(10, 10, 90, 90) BOX(30, 30, 70, 70) FILL("'fillRule':'evenodd'"))),
        4800, 0);
    assert_near(alpha_mass(painted(CIRCLE RED)), SN_PI * 900, 10);
    assert_int_equal(color_at(painted(BOX(0, 0, 9, 9) RED "," BOX(0, 0, 9, 9) BLUE), 5, 5), red);
    const sn_image *over = painted(BOX(20, 20, 80, 80) STROKE("'color':'#00f','width':10") "," RED);
    const sn_image *under =
        painted(BOX(20, 20, 80, 80) RED "," STROKE("'color':'#00f','width':10"));
    assert_int_equal(count_color(over, red), 2500);
    assert_int_equal(count_color(under, red), 3600);
    assert_int_equal(count_color(under, blue), 4900 - 3600);
}

static void a_group_fades_as_one(void **state)
{
    const sn_image *image =
        painted(GROUP("'opacity':0.5,", BOX(10, 10, 60, 60) RED "," BOX(40, 40, 90, 90) BLUE));
    assert_int_equal(color_at(image, 50, 50), color_at(image, 20, 20));
    assert_near(alpha_at(image, 50, 50), 127.5, 1);
    image = painted(
        GROUP("'opacity':0.5,", GROUP("'opacity':0.5,", CIRCLE STROKE("'width':9") "," RED)));
    assert_near(alpha_at(image, 50, 22), 64, 1);
}

static void looks_come_from_the_pose(void **state)
{
    art *a = art_of(BOX(0, 0, 50, 50) RED);
    sn_look look = a->part->drawing->root.look;
    look.fill = (sn_color){0, 0, 1, 1};
    a->pose->looks[0] = &look;
    assert_int_equal(count_color(art_draw(a), blue), 2500);
    look.opacity = -0.2;
    assert_near(alpha_mass(art_draw(a)), 0, 0);
}

static double clipped_area(const char *fields)
{
    return alpha_mass(painted(sn_format(cx, GROUP("%s", BOX(0, 0, 100, 100) RED), fields)));
}

static void clips_unite_their_shapes_and_nest(void **state)
{
    assert_near(clipped_area(CLIP("", BOX(10, 10, 30, 30) FILL("'color':'none'"))), 400, 0);
    assert_near(clipped_area(CLIP("", "")), 0, 0);
    /* Wound opposite ways, and abutting in the middle of a pixel. */
    assert_near(clipped_area(CLIP("", BOX(0, 0, 20, 10) RED "," BOX(30, 0, 10, 10) RED)), 300, 0);
    assert_near(clipped_area(CLIP("", BOX(0, 0, 9.5, 10) RED "," BOX(9.5, 0, 20, 10) RED)), 200,
                0.1);
    assert_near(clipped_area(CLIP(CLIP("", CIRCLE RED), BOX(0, 0, 50, 50) RED)), SN_PI * 225, 3);
    assert_near(
        clipped_area("'opacity':0.5," CLIP(
            "", GROUP(CLIP("", CIRCLE RED), BOX(0, 0, 50, 50) RED) "," BOX(90, 90, 100, 100) RED)),
        (SN_PI * 225 + 100) / 2, 4);
}

static void hidden_colours_do_not_bleed_at_a_clip(void **state)
{
    const sn_image *image =
        painted(GROUP(CLIP("", CIRCLE RED), BOX(0, 0, 99, 99) RED "," BOX(0, 0, 99, 99) BLUE));
    for (int i = 0; i < 100 * 100; i++) {
        assert_int_equal(pixel_at(image, i, 0)[2], 0);
    }
}

static const sn_image *gradient(const char *fields)
{
    return painted(
        sn_format(cx, BOX(0, 0, 100, 100) FILL("'gradient':{%s," RED_TO_BLUE "}"), fields));
}

static double offset_at(const sn_image *image, int x, int y)
{
    return pixel_at(image, x, y)[2] / 255.0;
}

static void gradients_spread_and_focus(void **state)
{
    assert_near(offset_at(gradient("'start':[0.5,0],'end':[40.5,0]"), 10, 7), 0.25, 0.01);
    assert_near(offset_at(gradient("'start':[0.5,0],'end':[40.5,0]"), 50, 7), 1, 0);
    assert_near(offset_at(gradient("'start':[0.5,0],'end':[40.5,0],'spread':'repeat'"), 50, 7),
                0.25, 0.01);
    assert_near(offset_at(gradient("'start':[0.5,0],'end':[40.5,0],'spread':'reflect'"), 50, 7),
                0.75, 0.01);
    assert_near(offset_at(gradient("'start':[0.5,9e8],'end':[40.5,9e8]"), 10, 7), 0.25, 0.01);
    assert_near(
        offset_at(gradient("'start':[8e8,0],'end':[800000040,0],'spread':'reflect'"), 10, 7),
        0.2625, 0.01);
    assert_int_equal(count_color(gradient("'start':[8e8,0],'end':[800000001,0]"), red), 10000);
    assert_int_equal(count_color(gradient("'start':[5,5],'end':[5,5]"), blue), 10000);
    const sn_image *image =
        gradient("'type':'radial','start':[30.5,50.5],'end':[50.5,50.5],'endRadius':40");
    assert_near(offset_at(image, 20, 50), 0.5, 0.01);
    assert_near(offset_at(image, 60, 50), 0.5, 0.01);
    assert_int_equal(count_color(gradient("'type':'radial','start':[5,5],'endRadius':0"), blue),
                     10000);
}

#define SHADED "'gradient':{'type':'radial','start':[40,50],'endRadius':40," RED_TO_BLUE "}"

/* Moves the points as a morph or a deformer would, leaving the bone at rest. */
static void deform(art *a, sn_affine transform)
{
    art_carry(a, transform);
    a->pose->bones[0] = SN_IDENTITY;
    a->part->drawing->moves = true;
}

static void paint_moves_with_its_shape(void **state)
{
    const sn_affine shear = {0.8, 0.3, -0.2, 0.6, 0, 30};
    art *a = art_of(CIRCLE FILL(SHADED));
    art_carry(a, shear);
    const sn_image *carried = art_draw(a);
    assert_near(offset_at(carried, 47, 52), 0, 0.04);
    deform(a, shear);
    assert_int_equal(count_unlike(art_draw(a), carried, 1), 0);

    const sn_affine turn = sn_affine_make((sn_vec2){100, 0}, 90, (sn_vec2){1, 1});
    a = art_of(LINE(10, 50, 90, 50) STROKE("'width':20," SHADED));
    art_carry(a, turn);
    carried = art_draw(a);
    deform(a, turn);
    assert_int_equal(count_unlike(art_draw(a), carried, 1), 0);
}

static void strokes_scale_with_the_bone_alone(void **state)
{
    const sn_affine twice = {.a = 2, .d = 2};
    art *a = art_of(LINE(5, 20, 45, 20) STROKE("'width':4"));
    art_carry(a, twice);
    assert_near(alpha_mass(art_draw(a)), 80 * 8, 0);
    deform(a, twice);
    assert_near(alpha_mass(art_draw(a)), 80 * 4, 0);
    assert_near(alpha_mass(painted(LINE(0, 50, 80, 50) STROKE("'width':4,'pen':[1,0,0,3,0,0]"))),
                80 * 12, 0);
}

static void a_shrunken_picture_is_smooth(void **state)
{
    write_checks("fine.png", 701, 1);
    const sn_image *image = painted(
        BOX(0, 0, 90, 90) FILL("'image':'fine.png','color':'#0008','space':[0.13,0,0,0.13,0,0]"));
    for (int i = 0; i < 90; i++) {
        assert_near(pixel_at(image, i, 89 - i)[0], 128, 4);
        assert_near(alpha_at(image, i, 89 - i), 0x88, 1);
    }
    write_checks("coarse.png", 20, 10);
    image = painted(BOX(20, 0, 100, 80) FILL("'image':'coarse.png','space':[4,0,0,4,20,0]"));
    assert_int_equal(color_at(image, 20, 0), 0x000000ff);
    assert_int_equal(color_at(image, 99, 30), 0xffffffff);
}

static void far_off_shapes_cross_the_view_where_they_should(void **state)
{
    assert_near(alpha_mass(painted(
                    CLOSED(CORNER(-1e9, -1e9) "," CORNER(1e9, 1e9) "," CORNER(1e9, -1e9)) RED)),
                5000, 5);
    assert_near(alpha_mass(painted(BOX(16777216, 0, 16777266, 50) RED)), 0, 0);
    assert_near(alpha_mass(painted(LINE(50, 0, 50, 30) STROKE("'width':1e9"))), 3000, 1);
    const sn_image *image = painted(LINE(-1e9, 50, 1e9, 50) STROKE("'width':10,'dashes':[10]"));
    assert_int_equal(
        count_unlike(image, painted(LINE(0, 50, 100, 50) STROKE("'width':10,'dashes':[10]")), 2),
        0);
}

static double wild_number(void)
{
    const double usual = random_between(0, 100);
    return random_below(3) ? usual : (random_below(2) ? 1 : -1) * pow(10, random_between(-12, 9));
}

static const char *wild_numbers(int count, bool positive)
{
    const char *text = "";
    for (int i = 0; i < count; i++) {
        const double value = random_below(12) ? wild_number() : 0;
        text = sn_format(cx, "%s%s%g", text, i ? "," : "", positive ? fabs(value) + 2e-9 : value);
    }
    return text;
}

static const char *wild_paint(void)
{
    const char *start = wild_numbers(2, false);
    const char *end = wild_numbers(2, false);
    const char *const kinds[] = {
        "'color':'red'", "'image':'checks.png'",
        sn_format(cx, "'gradient':{'start':[%s],'end':[%s],'spread':'repeat'," RED_TO_BLUE "}",
                  start, end),
        sn_format(cx,
                  "'gradient':{'type':'radial','start':[%s],'end':[%s],'spread':'reflect','"
                  "endRadius':%s," RED_TO_BLUE "}",
                  start, end, wild_numbers(1, true))};
    const char *kind = kinds[random_below(SN_COUNT(kinds))];
    return sn_format(cx, "%s,'space':[%s]", kind, wild_numbers(6, false));
}

static const char *maybe(const char *format, int count, bool positive)
{
    return random_below(2) ? sn_format(cx, format, wild_numbers(count, positive)) : "";
}

static const char *wild_shape(void)
{
    const char *pieces[9];
    pieces[0] = wild_numbers(18, false);
    pieces[1] = wild_paint();
    pieces[2] = wild_numbers(1, true);
    pieces[3] = random_below(2) ? "round" : "square";
    pieces[4] = maybe(",'dashes':[%s]", 3, true);
    pieces[5] = maybe(",'pen':[%s]", 6, false);
    pieces[6] =
        maybe(",'taper':{'lengthUnits':'pixels','endLength':50,'wave':{'amount':1,'length':%s}}", 1,
              true);
    pieces[7] = wild_paint();
    pieces[8] = maybe(TRIM("'end':0.7,'offset':%s"), 1, false);
    return sn_format(cx,
                     CLOSED("%s") STROKE("%s,'width':%s,'lineCap':'%s'%s%s%s") "," FILL("%s") "%s",
                     pieces[0], pieces[1], pieces[2], pieces[3], pieces[4], pieces[5], pieces[6],
                     pieces[7], pieces[8]);
}

static void wild_numbers_spoil_nothing_else(void **state)
{
    write_checks("checks.png", 50, 5);
    for (int i = 0; i < 120; i++) {
        art *a = art_of(sn_format(cx, BOX(0, 0, 10, 10) BLUE ",%s", wild_shape()));
        assert_int_equal(color_at(art_draw(a), 5, 5), blue);
        const sn_render_options options = scene_options(100, 100);
        size_t size = 0;
        const char *svg =
            sn_svg_encode(cx, sn_renderer_create(cx, &a->trace, &options), &a->frame, &size);
        assert_no_error();
        assert_contains(svg, "</svg>");
        art_carry(a, (sn_affine){1, 1, 1, 1, 0, 0});
        assert_near(alpha_at(art_draw(a), 90, 5), 0, 0);
    }
}

static void overlays_show_on_drawings(void **state)
{
    art *a = art_of(BOX(10, 40, 90, 60) FILL("'color':'#888'"));
    sn_core cores[] = {sn_core_defaults(0), sn_core_defaults(1)};
    int starts[13];
    sn_influence influences[12];
    for (int i = 0; i < 12; i++) {
        starts[i] = i;
        influences[i] = (sn_influence){a->part->points[i].x > 50, 1};
    }
    starts[12] = 12;
    a->part->cores = cores;
    a->part->core_count = 2;
    a->part->painted = (sn_weight_rows){starts, influences};

    sn_render_options options = scene_options(100, 100);
    options.overlays = (sn_overlays){.heat_bone = "tip", .folds = true};
    const sn_image *image = art_draw_with(a, options);
    assert_true(pixel_at(image, 15, 50)[2] > 200 && pixel_at(image, 50, 50)[1] > 150 &&
                pixel_at(image, 85, 50)[0] > 200);
    assert_near(alpha_mass(image), 1600, 0);
    options.overlays = (sn_overlays){.wire = true, .fade = 1};
    image = art_draw_with(a, options);
    assert_true(alpha_at(image, 50, 40) > 30 && alpha_at(image, 9, 39) > 150);
    assert_int_equal(alpha_at(image, 50, 50), 0);
}

static void the_edge_that_closes_an_open_fill_bends_with_it(void **state)
{
    const char *format =
        "{'schema':'sinew.rig/1','bones':[{'name':'r'}],'parts':[{'name':'p','bones':['r'],"
        "'deformers':[{'type':'bend','from':[30,20],'to':[70,20],'angle':90}],'items':["
        "{'type':'path','closed':%s,'vertices':[" CORNER(10, 25) "," CORNER(10, 15) "," CORNER(
            90, 15) "," CORNER(90, 25) "]}]}]}";
    write_json("open.json", sn_format(cx, format, "false"));
    write_json("closed.json", sn_format(cx, format, "true"));
    assert_exit(0, "for name in open closed; do rig-build $name.json | pose-trace | "
                   "render-skin -o $name.png; done; cmp open.png closed.png");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(fills_follow_their_rule_and_order),
        TEST(a_group_fades_as_one),
        TEST(looks_come_from_the_pose),
        TEST(clips_unite_their_shapes_and_nest),
        TEST(hidden_colours_do_not_bleed_at_a_clip),
        TEST(gradients_spread_and_focus),
        TEST(paint_moves_with_its_shape),
        TEST(strokes_scale_with_the_bone_alone),
        TEST(a_shrunken_picture_is_smooth),
        TEST(far_off_shapes_cross_the_view_where_they_should),
        TEST(wild_numbers_spoil_nothing_else),
        TEST(overlays_show_on_drawings),
        TEST(the_edge_that_closes_an_open_fill_bends_with_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
