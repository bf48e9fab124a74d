#include "base/file.h"
#include "formats/picture/photo_file.h"
#include "support/sketch.h"

#define RENDER "render-skin --view canvas --scale 1 --background transparent"

static sketch write_sketch(void)
{
    const sketch drawn = draw_sketch(plain_style());
    write_png("kid.png", &drawn.image);
    return drawn;
}

static sn_image read_picture(const char *path)
{
    sn_image image;
    assert_true(sn_photo_decode(cx, sn_read_file(cx, path), path, &image));
    return image;
}

static double joint_at(const char *arguments, const char *joint, int axis)
{
    return shell_number("rig-build kid.png %s --starter-joints | jq '.joints.%s[%d]'", arguments,
                        joint, axis);
}

static void a_photographed_drawing_waves(void **state)
{
    const sketch drawn = write_sketch();
    const sn_image photo = photograph(&drawn.image);
    write_jpeg("kid.jpg", &photo, 1);
    assert_exit(0, "rig-build kid.jpg --check check.png --report report.json | "
                   "weights-solve -o rig.json && weights-lint rig.json");
    assert_exit(0, "jq -e '.measured | .rig == \"humanoid\" and .mask == \"paper\"' report.json");
    assert_true(read_picture("check.png").width > 1000);
    assert_exit(0, "rig-act rig.json wave | pose-trace rig.json - | motion-metrics");
    assert_exit(0, "rig-build --static kid.jpg | weights-lint");
    assert_contains(assert_exit(2, "cp kid.png kid.jpg && weights-lint rig.json").err,
                    "stale_source");
}

static void the_pieces_give_the_picture_back_and_leave_no_hole(void **state)
{
    const sketch drawn = write_sketch();
    assert_exit(0, "rig-build kid.png | weights-solve -o rig.json");
    assert_exit(0, "pose-trace rig.json --set svgRestPose=1 | " RENDER " -o drawn.png");
    const sn_image again = read_picture("drawn.png");
    int wrong = 0;
    for (int i = 0; i < SKETCH_SIDE * SKETCH_SIDE; i++) {
        const int row = i / SKETCH_SIDE;
        const sn_vec2 at = {i % SKETCH_SIDE, row};
        const sn_color before = sn_image_color(&drawn.image, at);
        const sn_color after = sn_image_color(&again, at);
        wrong += fabs(before.alpha - after.alpha) > 0.4 ||
                 (before.alpha == 1 && sn_color_gap(before, after) > 0.3);
    }
    assert_in_range(wrong, 0, 20);

    assert_exit(0, "pose-trace rig.json --set leftUpperArmOpen=0.8 | " RENDER " -o raised.png");
    const sn_image raised = read_picture("raised.png");
    const sn_vec2 shoulder = {joint_at("", "leftShoulder", 0), joint_at("", "leftShoulder", 1)};
    for (int degrees = 0; degrees < 360; degrees += 10) {
        const sn_vec2 at = sn_add(shoulder, sn_scale(sn_direction(degrees), 7));
        assert_near(sn_image_color(&raised, at).alpha, 1, 0.05);
    }
    assert_near(sn_color_gap(sn_image_color(&raised, (sn_vec2){206, 175}), SKETCH_SHIRT), 0, 0.02);
}

static void a_figure_with_no_arms_idles_and_breathes_upward(void **state)
{
    const sn_image image = sn_image_blank(cx, 160, 240);
    draw_stroke(&image, (sn_vec2){80, 140}, (sn_vec2){80, 180}, 50, SKETCH_SHIRT);
    write_png("egg.png", &image);
    assert_contains(assert_exit(1, "rig-build egg.png").err, "--neck-row");
    assert_contains(assert_exit(1, "rig-build egg.png --neck-row 5").err, "from 92 to");
    assert_exit(0, "rig-build egg.png --neck-row 130 | weights-solve | weights-lint");

    draw_stroke(&image, (sn_vec2){80, 65}, (sn_vec2){80, 65}, 30, SKETCH_SKIN);
    write_png("snowman.png", &image);
    assert_exit(0, "rig-build snowman.png --density 2 --report report.json --check check.png | "
                   "weights-solve -o rig.json && weights-lint rig.json");
    assert_near(shell_number("jq .measured.anatomy.neckRow report.json"), 92, 2);
    assert_near(shell_number("jq '.bones[0].y' rig.json"), 115, 0.5);
    assert_exit(0, "rig-act rig.json idle | pose-trace rig.json - | motion-metrics --loop");
    const char *chest =
        "pose-trace rig.json --set breath=%d | jq '.frames[0].rigs[0].bones.chest[%d]'";
    assert_true(shell_number(chest, 1, 5) < shell_number(chest, 0, 5) - 1);
    assert_near(shell_number(chest, 1, 4), shell_number(chest, 0, 4), 1e-6);
    write_sketch();
    assert_near(shell_number("rig-build kid.png --whole | jq '.parts | length'"), 1, 0);
}

static void given_joints_override_the_guesses(void **state)
{
    write_sketch();
    assert_exit(0, "rig-build kid.png --starter-joints | jq '.joints.leftElbow = [262, 159]' > "
                   "joints.json && rig-build kid.png --joints joints.json -o rig.json --depfile d");
    assert_contains(read_text("d"), "joints.json");
    assert_exit(0, "/usr/bin/python3 -m jsonschema -i joints.json "
                   "\"$PROJECT/data/schemas/joints.schema.json\"");
    assert_near(joint_at("--joints joints.json", "leftElbow", 0), 262, 0);

    write_json("half.json", "{'size':[180,180],'joints':{'left_elbow':[131,79.5]}}");
    assert_near(joint_at("--joints half.json", "leftElbow", 1), 159, 0);
    write_text("char_cfg.yaml", "\xef\xbb\xbfwidth: 360\r\nheight: 360\r\nskeleton:\r\n"
                                "- {loc: [100, 158.5], name: left_elbow}\r\n"
                                "- {loc: [150, 140], name: left_shoulder}\r\n"
                                "- {loc: [210, 140], name: right_shoulder}\r\n");
    assert_near(joint_at("--joints char_cfg.yaml", "rightElbow", 1), 158.5, 0);

    write_json("near.json", "{'joints':{'leftElbow':[262,140]}}");
    assert_contains(assert_exit(0, "rig-build kid.png --joints near.json -o rig.json").err,
                    "joints.leftElbow: this joint is just off the figure");
    assert_in_range(joint_at("--joints near.json", "leftElbow", 1), 149, 165);
}

static sn_color color_in_pose(const char *settings, sn_vec2 place)
{
    assert_exit(0, "pose-trace rig.json %s | " RENDER " -o pose.png", settings);
    const sn_image image = read_picture("pose.png");
    return sn_image_color(&image, place);
}

static void assert_pose_has(const char *settings, sn_vec2 place, sn_color color)
{
    assert_near(sn_color_gap(color_in_pose(settings, place), color), 0, 0.06);
}

static void a_marked_mouth_talks(void **state)
{
    const sketch drawn = draw_sketch(plain_style());
    const sn_vec2 corner = {167, 86};
    draw_stroke(&drawn.image, corner, (sn_vec2){180, 90}, 1.2, SKETCH_INK);
    draw_stroke(&drawn.image, (sn_vec2){180, 90}, (sn_vec2){193, 86}, 1.2, SKETCH_INK);
    write_png("kid.png", &drawn.image);
    write_json("joints.json", "{'mouth':[[193,86],[167,86]]}");
    assert_exit(0, "rig-build kid.png --joints joints.json | weights-solve -o rig.json &&"
                   " weights-lint rig.json && /usr/bin/python3 -m jsonschema -i joints.json"
                   " \"$PROJECT/data/schemas/joints.schema.json\"");
    assert_pose_has("", (sn_vec2){180, 89}, SKETCH_INK);
    assert_pose_has("", (sn_vec2){180, 94}, SKETCH_SKIN);
    assert_true(sn_color_gap(color_in_pose("--set aa=1", (sn_vec2){180, 94}), SKETCH_SKIN) > 0.3);
    assert_pose_has("--set speech=1 --set ou=1", corner, SKETCH_SKIN);
    assert_exit(0, "rig-build kid.png --joints joints.json --starter-joints |"
                   " jq -e '.mouth == [[193, 86], [167, 86]]'");
}

static void a_portrait_with_no_limbs_or_drawn_mouth_talks(void **state)
{
    const sn_image face = sn_image_blank(cx, 200, 200);
    draw_stroke(&face, (sn_vec2){100, 90}, (sn_vec2){100, 110}, 70, SKETCH_SKIN);
    write_png("face.png", &face);
    write_json("joints.json", "{'mouth':[[80,135],[120,135]]}");
    write_text("words.tsv", "0.1\t0.9\tmy puppy\n");
    assert_exit(0, "rig-build face.png --joints joints.json | weights-solve -o rig.json &&"
                   " weights-lint rig.json && lipsync words.tsv --nods 0.5 |"
                   " pose-trace rig.json - | motion-metrics");
    assert_pose_has("", (sn_vec2){100, 142}, SKETCH_SKIN);
    assert_true(sn_color_gap(color_in_pose("--set aa=1", (sn_vec2){100, 142}), SKETCH_SKIN) > 0.3);
}

static void a_doll_with_its_legs_flung_wide_stands_on_its_soles(void **state)
{
    sketch_style style = plain_style();
    style.legs[0] = style.legs[1] = 58;
    style.arms[0] = style.arms[1] = 100;
    style.limb = 14;
    const sketch drawn = draw_sketch(style);
    write_png("doll.png", &drawn.image);
    const char *warnings =
        assert_exit(0, "rig-build doll.png | weights-solve -o rig.json &&"
                       " jq -e '.controls.leftFootIk' rig.json &&"
                       " rig-act rig.json idle | pose-trace rig.json - | motion-metrics")
            .err;
    assert_string_equal(warnings, "");
}

static void bad_joints_are_refused_by_name(void **state)
{
    static const char *const CASES[][2] = {
        {"{'joints':{'leftKnee':[10,10]}}", "joints.leftKnee: this joint is off the figure"},
        {"{'joints':{'leftElbo':[10,10]}}", "did you mean \"leftElbow\""},
        {"{'joints':{'leftKnee':[200,250],'leftHip':[200,250]}}", "in one place"},
        {"{'mouth':[[170,80]]}", "mouth: a mouth is its two corners"},
        {"{'mouth':[[170,80],[900,80]]}", "mouth: a corner is off the figure"},
        {"{'mouth':[[180,80],[180,90]]}", "not side by side"},
        {"{'size':[100,300],'joints':{}}", "the picture is 360 x 360"},
        {"skeleton:\n- name: left_knee\n  loc: [1]\n", "joints:2: the loc of left_knee"},
        {"skeleton: [\n", "not valid YAML"},
        {"height: 3\n", "no \"skeleton\""},
        {"", "this is empty"},
    };
    write_sketch();
    for (int i = 0; i < SN_COUNT(CASES); i++) {
        write_json("joints", CASES[i][0]);
        assert_contains(assert_exit(1, "rig-build kid.png --joints joints").err, CASES[i][1]);
    }
    assert_contains(assert_exit(1, "rig-build stock:dog --joints joints").err, "not a PNG or JPEG");
    assert_contains(assert_exit(1, "rig-build kid.png --static --whole").err, "--static");
    assert_contains(assert_exit(1, "rig-build kid.png --starter-map").err, "--starter-joints");
}

static void a_mask_overrides_the_paper(void **state)
{
    const sketch drawn = write_sketch();
    const sn_image blank = sn_image_blank(cx, SKETCH_SIDE, SKETCH_SIDE);
    const sn_image paper = photograph(&blank);
    const sn_image small = sn_image_blank(cx, 30, 30);
    write_png("paper.png", &paper);
    write_png("small.png", &small);
    assert_contains(assert_exit(1, "rig-build paper.png").err, "no figure shows");
    assert_contains(assert_exit(1, "rig-build paper.png --mask small.png").err, "30 x 30");
    const double expected = joint_at("", "leftKnee", 0);
    for (int inverted = 0; inverted < 2; inverted++) {
        for (int i = 0; i < 4 * SKETCH_SIDE * SKETCH_SIDE; i++) {
            blank.rgba[i] = i % 4 == 3 ? 255 : drawn.image.rgba[i | 3] ^ (inverted ? 255 : 0);
        }
        write_png("mask.png", &blank);
        assert_near(shell_number("rig-build paper.png --mask mask.png --starter-joints | "
                                 "jq '.joints.leftKnee[0]'"),
                    expected, 3);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_photographed_drawing_waves),
        TEST(the_pieces_give_the_picture_back_and_leave_no_hole),
        TEST(a_figure_with_no_arms_idles_and_breathes_upward),
        TEST(given_joints_override_the_guesses),
        TEST(a_marked_mouth_talks),
        TEST(a_portrait_with_no_limbs_or_drawn_mouth_talks),
        TEST(a_doll_with_its_legs_flung_wide_stands_on_its_soles),
        TEST(bad_joints_are_refused_by_name),
        TEST(a_mask_overrides_the_paper),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
