/* Options, overlays and contact sheets. */
#include "drawing.h"
#include "render/tint.h"

static const uint32_t grey = 0x808080ff;
static const uint32_t red = 0xff0000ff;

static scene *grey_scene(void)
{
    scene *s = scene_create(cx, 100, 100);
    scene_paint(s, 0, 0, 100, 100, grey);
    scene_grid(cx, s, (sn_box){{0, 0}, {100, 100}}, 4, 4);
    return s;
}

static const sn_image *draw_with(const scene *s, sn_overlays overlays)
{
    sn_render_options options = scene_options(500, 500);
    options.view.max = (sn_vec2){100, 100};
    options.overlays = overlays;
    return draw(s, options);
}

static void assert_refused(sn_render_options options, const char *message)
{
    assert_null(sn_renderer_create(cx, &grey_scene()->trace, &options));
    assert_error(message);
}

static void bad_options_are_refused(void **state)
{
    assert_refused(sn_render_options_defaults(), "the view is empty");
    assert_refused(scene_options(20000, 10), "cannot render 20000 x 10");
    assert_refused(scene_options(16000, 16000), "cannot render");
    sn_render_options options = scene_options(8000, 8000);
    options.supersample = 4;
    assert_refused(options, "too many to supersample");
    options.supersample = 9;
    assert_refused(options, "use 1 to 8");

    options = scene_options(10, 10);
    options.overlays = (sn_overlays){.fade = 2};
    assert_refused(options, "fade");
    options.overlays = (sn_overlays){.heat_bone = "rot"};
    assert_refused(options, "did you mean \"root\"");
    options.overlays = (sn_overlays){.named_bone_count = 1, .named_bones = (const char *[]){"x"}};
    assert_refused(options, "no bone \"x\"");
}

static void only_a_shrunken_picture_is_supersampled(void **state)
{
    const scene *s = grey_scene();
    const int sides[] = {90, 100, 300};
    for (int i = 0; i < SN_COUNT(sides); i++) {
        sn_render_options options = scene_options(sides[i], sides[i]);
        options.view.max = (sn_vec2){100, 100};
        options.supersample = 0;
        const sn_renderer *renderer = sn_renderer_create(cx, &s->trace, &options);
        assert_int_equal(sn_renderer_supersample(renderer), sides[i] < 100 ? 2 : 1);
    }
}

static void a_frame_does_not_depend_on_those_before_it(void **state)
{
    scene *s = grey_scene();
    paint_noise(s, false);
    scene_grid(cx, s, (sn_box){{0, 10}, {90, 90}}, 5, 5);
    sn_render_target *target = scene_target(cx, s, scene_options(64, 64));
    for (int i = 0; i < 20; i++) {
        place(s, (sn_vec2){32, 32}, 7 * i, 0.5);
        const sn_image *reused = sn_render_frame(cx, target, &s->frame);
        assert_true(same_image(reused, draw(s, scene_options(64, 64))));
    }
}

static void parts_are_drawn_in_the_draw_order(void **state)
{
    scene *s = grey_scene();
    scene *other = scene_create(cx, 100, 100);
    scene_paint(other, 0, 0, 100, 100, red);
    other->mesh.picture = 1;
    s->rig.part_count = s->rig.picture_count = 2;
    s->rig.parts = (sn_part[]){s->part, other->part};
    s->rig.pictures = (sn_picture[]){s->picture, other->picture};
    s->pose.points = (sn_vec2 *[]){s->posed, other->posed};
    s->rig.draw_order = (int[]){0, 1};
    assert_int_equal(count_color(draw(s, scene_options(9, 9)), red), 81);
    s->rig.draw_order = (int[]){1, 0};
    assert_int_equal(count_color(draw(s, scene_options(9, 9)), grey), 81);
}

static void fading_moves_the_art_towards_the_background(void **state)
{
    sn_render_options options = scene_options(10, 10);
    options.background = (sn_color){0, 0, 0, 1};
    options.overlays.fade = 0.5;
    assert_int_equal(count_color(draw(grey_scene(), options), 0x404040ff), 100);
}

static void tints_follow_the_weights(void **state)
{
    scene *s = grey_scene();
    sn_skin skin = {.rows = {(int[26]){0}, (sn_influence[25]){{0}}}};
    for (int i = 0; i < 25; i++) {
        skin.rows.starts[i + 1] = i + 1;
        skin.rows.influences[i] = (sn_influence){i % 5 > 1, 1};
    }
    s->part.skin = &skin;

    const sn_image *heat = draw_with(s, (sn_overlays){.heat_bone = "other"});
    assert_true(pixel_at(heat, 50, 250)[2] > 200 && pixel_at(heat, 50, 250)[0] < 60);
    assert_true(pixel_at(heat, 450, 250)[0] > 200 && pixel_at(heat, 450, 250)[2] < 60);
    /* Half way along an edge from 0 to 1 is the middle of the scale, not a mix of its ends. */
    assert_true(pixel_at(heat, 187, 250)[1] > 170);

    const sn_image *weights = draw_with(s, (sn_overlays){.weights = true});
    assert_near(pixel_at(weights, 50, 250)[0], 0.35 * 128 + 0.65 * 255 * sn_bone_color(0).red, 1.5);
    assert_near(pixel_at(weights, 450, 9)[0], 0.35 * 128 + 0.65 * 255 * sn_bone_color(1).red, 1.5);
    assert_near(alpha_mass(weights), 500 * 500, 0);
}

static void the_wire_follows_the_edges(void **state)
{
    const sn_image *image = draw_with(grey_scene(), (sn_overlays){.wire = true});
    assert_int_not_equal(color_at(image, 125, 60), grey);
    assert_int_not_equal(color_at(image, 60, 60), grey);
    assert_int_equal(color_at(image, 90, 30), grey);
}

static void only_flipped_ink_is_red(void **state)
{
    scene *s = grey_scene();
    const sn_overlays folds = {.folds = true};
    assert_int_equal(count_color(draw_with(s, folds), red), 0);
    scene_move(s, (sn_affine){-1, 0, 0, 1, 100, 0});
    assert_int_equal(count_color(draw_with(s, folds), red), 0);

    s->posed[12].x += 35;
    const int painted = count_color(draw_with(s, folds), red);
    assert_true(painted > 1000);
    assert_true(count_color(draw_with(s, (sn_overlays){.rings = true}), red) > painted + 100);

    scene_paint(s, 0, 0, 100, 100, 0x80808020);
    assert_int_equal(count_color(draw_with(s, folds), red), 0);
}

static void what_the_gate_counts_as_a_fold_is_shown(void **state)
{
    scene *s = grey_scene();
    s->bone_scales[0] = (sn_vec2){1, 1};
    scene_move(s, (sn_affine){-1, 0, 0, 1, 100, 0});
    assert_true(count_color(draw_with(s, (sn_overlays){.folds = true}), red) > 1000);
    scene_move(s, (sn_affine){1, 0, 0, 0, 0, 50});
    assert_true(count_color(draw_with(s, (sn_overlays){.rings = true}), red) > 100);
}

static void bones_and_their_names_are_drawn(void **state)
{
    scene *s = grey_scene();
    s->bones[1].length = 40;
    s->posed_bones[1] = (sn_affine){1, 0, 0, 1, 20, 50};
    const sn_image *bones = draw_with(s, (sn_overlays){.bones = true});
    assert_int_not_equal(color_at(bones, 200, 250), grey);
    assert_int_equal(color_at(bones, 320, 250), grey);

    sn_overlays names = {.bone_names = true};
    const int with_all = count_color(draw_with(s, names), grey);
    names.named_bone_count = 1;
    names.named_bones = (const char *[]){"other"};
    const int with_one = count_color(draw_with(s, names), grey);
    assert_true(with_all < with_one && with_one < count_color(bones, grey));
}

static void constraints_show_whether_they_hold(void **state)
{
    scene *s = grey_scene();
    const sn_overlays overlays = {.constraints = true};
    const sn_anchor target = {.bone = -1, .point = {50, 50}};
    sn_contact contact = {.effector = {"other", 1}, .target = target, .to = 1, .tolerance = 0.1};
    s->actor.constraints = (sn_constraints){.contact_count = 1, .contacts = &contact};
    assert_int_equal(color_at(draw_with(s, overlays), 250, 250), red);
    s->posed_bones[1] = (sn_affine){1, 0, 0, 1, 50, 50};
    assert_int_equal(pixel_at(draw_with(s, overlays), 250, 250)[0], 0);
    s->frame.time = 2;
    assert_int_equal(count_color(draw_with(s, overlays), grey), 500 * 500);

    sn_ik ik = {.upper = 0, .lower = 1, .target = target};
    s->actor.constraints = (sn_constraints){.ik_count = 1, .iks = &ik};
    assert_int_not_equal(color_at(draw_with(s, overlays), 100, 100), grey);
}

static void a_sheet_holds_frames_over_their_captions(void **state)
{
    scene *s = grey_scene();
    const sn_image *image = draw(s, scene_options(80, 50));
    sn_sheet *sheet = sn_sheet_create(cx, 5, 4, 80, 50);
    for (int i = 0; i < 5; i++) {
        assert_true(sn_sheet_place(cx, sheet, i, image, &s->frame));
    }
    const sn_image *whole = sn_sheet_image(sheet);
    assert_int_equal(whole->width / 80, 4);
    assert_int_equal(whole->height / 50, 2);
    assert_int_equal(count_color(whole, grey), 5 * 80 * 50);

    const int one_digit = count_color(whole, 0xffffffff);
    s->frame.index = 1000;
    assert_true(sn_sheet_place(cx, sheet, 4, image, &s->frame));
    assert_true(count_color(whole, 0xffffffff) > one_digit);

    assert_false(sn_sheet_place(cx, sheet, 5, image, &s->frame));
    assert_error("no cell 5");
    assert_null(sn_sheet_create(cx, 2000000, 4, 1000, 1000));
    assert_error("too large");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(bad_options_are_refused),
        TEST(only_a_shrunken_picture_is_supersampled),
        TEST(a_frame_does_not_depend_on_those_before_it),
        TEST(parts_are_drawn_in_the_draw_order),
        TEST(fading_moves_the_art_towards_the_background),
        TEST(tints_follow_the_weights),
        TEST(the_wire_follows_the_edges),
        TEST(only_flipped_ink_is_red),
        TEST(what_the_gate_counts_as_a_fold_is_shown),
        TEST(bones_and_their_names_are_drawn),
        TEST(constraints_show_whether_they_hold),
        TEST(a_sheet_holds_frames_over_their_captions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
