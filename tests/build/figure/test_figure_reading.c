#include "base/file.h"
#include "build/figure/matte.h"
#include "build/figure/parting.h"
#include "formats/picture/photo_file.h"
#include "support/sketch.h"

static const sn_color WHITE = {1, 1, 1, 1};

/* The pixels in which two shapes differ, as a share of the first. */
static double shape_error(const sn_image *truth, const sn_image *found)
{
    double area = 0;
    double wrong = 0;
    for (int i = 0; i < truth->width * truth->height; i++) {
        area += truth->rgba[4 * i + 3] > 127;
        wrong += (truth->rgba[4 * i + 3] > 127) != (found->rgba[4 * i + 3] > 127);
    }
    return wrong / area;
}

static sn_figure_joints guess(const sn_image *image)
{
    SN_SCRATCH(scratch, cx);
    sn_figure_shape shape;
    sn_figure_joints joints;
    assert_true(sn_figure_shape_measure(&scratch, image, &shape));
    assert_true(sn_joints_guess(&scratch, &shape, &joints));
    return joints;
}

/* As a share of the figure's height. */
static double mean_error(const sketch *drawn, const sn_figure_joints *found)
{
    double sum = 0;
    int count = 0;
    for (int kind = 0; kind < SN_JOINT_COUNT; kind++) {
        for (int side = 0; side < SN_SIDE_COUNT; side++) {
            if (sn_joint_is_known(drawn->joints.at[kind][side])) {
                assert_true(sn_joint_is_known(found->at[kind][side]));
                sum += sn_distance(drawn->joints.at[kind][side].point, found->at[kind][side].point);
                count++;
            }
        }
    }
    return sum / count / sn_box_size(sn_image_ink_box(&drawn->image, SN_INK_ALPHA)).y;
}

static void random_drawings_are_cut_out_and_jointed(void **state)
{
    for (int i = 0; i < 10; i++) {
        const sketch drawn = draw_sketch(random_style());
        const sn_image photo = photograph(&drawn.image);
        assert_true(sn_cut_from_paper(cx, &photo));
        assert_near(shape_error(&drawn.image, &photo), 0, 0.06);
        const sn_figure_joints found = guess(&photo);
        assert_near(mean_error(&drawn, &found), 0, 0.04);
    }
}

static void an_open_outline_keeps_its_inside_and_the_edge_has_no_halo(void **state)
{
    sketch_style style = plain_style();
    style.is_hollow = true;
    const sketch drawn = draw_sketch(style);
    draw_stroke(&drawn.image, (sn_vec2){205, 180}, (sn_vec2){213, 180}, 3, WHITE);
    draw_stroke(&drawn.image, (sn_vec2){20, 20}, (sn_vec2){40, 25}, 2, SKETCH_INK);
    const sn_image photo = photograph(&drawn.image);
    assert_true(sn_cut_from_paper(cx, &photo));
    assert_near(sn_image_color(&photo, (sn_vec2){180, 180}).alpha, 1, 0);
    assert_near(sn_image_color(&photo, (sn_vec2){180, 290}).alpha, 0, 0);
    assert_near(sn_image_color(&photo, (sn_vec2){30, 22}).alpha, 0, 0);
    for (int x = 160; x < 200; x++) {
        int y = 0;
        while (sn_image_pixel(&photo, x, y)[3] < SN_INK_ALPHA) {
            y++;
        }
        assert_true(sn_color_brightness(sn_image_color(&photo, (sn_vec2){x, y})) < 0.35);
    }
}

static void hands_on_hips_are_found(void **state)
{
    sketch_style style = plain_style();
    style.arms[0] = style.arms[1] = 50;
    style.elbows[0] = style.elbows[1] = -92;
    const sketch drawn = draw_sketch(style);
    const sn_figure_joints found = guess(&drawn.image);
    assert_near(mean_error(&drawn, &found), 0, 0.05);
}

static void a_bird_has_no_arms(void **state)
{
    const sn_image bird = sn_image_blank(cx, 200, 200);
    const sn_vec2 body = {100, 120};
    const sn_vec2 head = {130, 35};
    draw_stroke(&bird, body, body, 40, SKETCH_INK);
    draw_stroke(&bird, head, head, 20, SKETCH_INK);
    const sn_vec2 strokes[][2] = {
        {body, head},           {head, {180, 40}},        {body, {20, 90}},
        {{85, 150}, {85, 190}}, {{115, 150}, {115, 190}}, {{72, 190}, {95, 190}}};
    for (int i = 0; i < SN_COUNT(strokes); i++) {
        draw_stroke(&bird, strokes[i][0], strokes[i][1], 4, SKETCH_INK);
    }
    const sn_figure_joints found = guess(&bird);
    assert_false(sn_joints_have_limbs(&found));
}

static sn_image trunk_of(sketch *drawn)
{
    sn_figure_shape shape;
    sn_parting parting;
    const sn_image trunk = sn_image_blank(cx, SKETCH_SIDE, SKETCH_SIDE);
    assert_true(sn_figure_shape_measure(cx, &drawn->image, &shape));
    sn_joints_complete(&shape, &drawn->joints);
    assert_true(sn_parting_make(cx, &shape, &drawn->joints, &parting));
    assert_true(sn_parting_paint(cx, &parting, SN_TRUNK, &trunk));
    return trunk;
}

static void the_body_is_whole_under_an_arm_that_crosses_it(void **state)
{
    sketch_style style = plain_style();
    style.arms[0] = 25;
    style.elbows[0] = -115;
    sketch drawn = draw_sketch(style);
    const sn_vec2 elbow = drawn.joints.at[SN_JOINT_ELBOW][SN_SIDE_LEFT].point;
    const sn_vec2 wrist = drawn.joints.at[SN_JOINT_WRIST][SN_SIDE_LEFT].point;
    draw_stroke(&drawn.image, elbow, sn_lerp(elbow, wrist, 1.2), 10.5, SKETCH_INK);
    draw_stroke(&drawn.image, elbow, sn_lerp(elbow, wrist, 1.2), 8, SKETCH_SKIN);
    const sn_image trunk = trunk_of(&drawn);
    const sn_color under = sn_image_color(&trunk, sn_lerp(elbow, wrist, 0.85));
    assert_near(under.alpha, 1, 0);
    assert_near(sn_color_gap(under, SKETCH_SHIRT), 0, 0.05);
    assert_near(sn_image_color(&trunk, elbow).alpha, 0, 0);
}

static void an_arm_beside_the_body_parts_along_the_drawn_line(void **state)
{
    sketch_style style = plain_style();
    style.trunk = 36;
    sketch drawn = draw_sketch(style);
    const sn_vec2 arm[] = {{224, 145}, {224, 185}, {226, 225}};
    draw_stroke(&drawn.image, (sn_vec2){240, 150}, (sn_vec2){330, 180}, 22, (sn_color){0});
    draw_stroke(&drawn.image, arm[0], arm[2], 10.5, SKETCH_INK);
    draw_stroke(&drawn.image, arm[0], arm[2], 8, SKETCH_SKIN);
    for (int i = 0; i < SN_COUNT(arm); i++) {
        drawn.joints.at[SN_JOINT_SHOULDER + i][SN_SIDE_LEFT].point = arm[i];
    }
    const sn_image trunk = trunk_of(&drawn);
    for (int y = 165; y < 190; y++) {
        assert_near(sn_image_color(&trunk, (sn_vec2){211, y}).alpha, 1, 0);
        assert_near(sn_image_color(&trunk, (sn_vec2){220, y}).alpha, 0, 0);
    }
}

static void every_exif_orientation_is_honoured(void **state)
{
    /* Where a mark a quarter of the way along the stored picture's top ends up. */
    static const sn_vec2 SHOWN[] = {{16, 4}, {48, 4},  {48, 28}, {16, 28},
                                    {4, 16}, {28, 16}, {28, 48}, {4, 48}};
    const sn_image stored = sn_image_blank(cx, 64, 32);
    draw_stroke(&stored, SHOWN[0], SHOWN[0], 4, WHITE);
    for (int i = 0; i < SN_COUNT(SHOWN); i++) {
        sn_image image;
        write_jpeg("turned.jpg", &stored, i + 1);
        assert_true(sn_photo_decode(cx, sn_read_file(cx, "turned.jpg"), "turned.jpg", &image));
        assert_int_equal(image.width, i < 4 ? 64 : 32);
        assert_near(sn_image_color(&image, SHOWN[i]).green, 1, 0.1);
    }
}

static void a_damaged_jpeg_is_refused_or_read(void **state)
{
    const sn_image stored = sn_image_blank(cx, 48, 48);
    sn_image image;
    draw_stroke(&stored, (sn_vec2){5, 5}, (sn_vec2){40, 30}, 6, SKETCH_SKIN);
    write_jpeg("small.jpg", &stored, 6);
    const sn_bytes whole = sn_read_file(cx, "small.jpg");
    assert_false(sn_photo_decode(cx, (sn_bytes){whole.data, whole.size - 60}, "cut.jpg", &image));
    assert_error("cut.jpg: the JPEG is damaged");
    for (int round = 0; round < 200; round++) {
        SN_SCRATCH(scratch, cx);
        const sn_bytes copy = {SN_COPY(&scratch, uint8_t, whole.data, whole.size), whole.size};
        copy.data[3 + random_below(round % 2 ? 60 : (int)whole.size - 3)] ^=
            (uint8_t)(1 << random_below(8));
        if (!sn_photo_decode(&scratch, copy, "bad.jpg", &image)) {
            assert_error("bad.jpg");
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(random_drawings_are_cut_out_and_jointed),
        TEST(an_open_outline_keeps_its_inside_and_the_edge_has_no_halo),
        TEST(hands_on_hips_are_found),
        TEST(a_bird_has_no_arms),
        TEST(the_body_is_whole_under_an_arm_that_crosses_it),
        TEST(an_arm_beside_the_body_parts_along_the_drawn_line),
        TEST(every_exif_orientation_is_honoured),
        TEST(a_damaged_jpeg_is_refused_or_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
