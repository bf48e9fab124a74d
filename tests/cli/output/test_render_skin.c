#include "support/support.h"

#include "base/file.h"
#include "sinew/formats.h"

/* t.json: a red square 10 units wide that slides from x = -10 to 10 and back, in a loop of 21
 * frames that lasts 1 s. */
static void make_trace(void)
{
    uint8_t rgba[20 * 20][4];
    for (int i = 0; i < SN_COUNT(rgba); i++) {
        rgba[i][0] = rgba[i][3] = 255;
        rgba[i][1] = rgba[i][2] = 0;
    }
    write_png("square.png", &(sn_image){20, 20, rgba[0]});
    write_json("source.json",
               "{'schema':'sinew.rig/1','canvas':[-20,-10,30,20],'bones':[{'name':'root',"
               "'length':8}],'parts':[{'name':'square','image':'square.png','origin':[0,0],"
               "'at':[0,0],'density':2,'bones':['root'],'mesh':{'mode':'quad'}}]}");
    write_json("slide.json", "{'schema':'sinew.motion/1','sampleRate':20,'duration':1,'loop':true,"
                             "'tracks':[{'bone':'root','property':'x','keys':[{'t':0,'v':-10},"
                             "{'t':0.5,'v':10},{'t':1,'v':-10}]}]}");
    assert_exit(0, "rig-build source.json -o rig.json && pose-trace rig.json slide.json -o t.json");
}

static sn_image read_png(const char *path)
{
    const sn_bytes png = sn_read_file(cx, path);
    assert_no_error();
    sn_image image = {0};
    assert_true(sn_png_decode(cx, png.data, png.size, path, &image));
    return image;
}

static sn_image render(const char *options)
{
    assert_exit(0, "render-skin t.json %s -o still.png", options);
    return read_png("still.png");
}

/* As 0xRRGGBBAA. */
static uint32_t pixel(sn_image image, int x, int y)
{
    const uint8_t *at = image.rgba + 4 * (y * image.width + x);
    return (uint32_t)at[0] << 24 | at[1] << 16 | at[2] << 8 | at[3];
}

static void check_size(const char *options, int width, int height)
{
    const sn_image image = render(options);
    assert_int_equal(image.width, width);
    assert_int_equal(image.height, height);
}

static void the_camera_follows_the_options(void **state)
{
    make_trace();
    check_size("--pad 0", 480, 160);
    check_size("--pad 5 --scale 3", 120, 60);
    check_size("--view canvas", 100, 60);
    check_size("--view canvas --width 25", 25, 15);
    check_size("--view -10,-5,10,5 --height 30", 60, 30);
    check_size("--view=-1e6,-1e6,1e6,1e6", 800, 800);

    const sn_image boxed = render("--view -10,0,20,10 --width 60 --height 60 --frame 10");
    assert_int_equal(pixel(boxed, 50, 30), 0xff0000ff);
    assert_int_equal(pixel(boxed, 50, 17) & 0xff, 0);
    assert_int_equal(pixel(boxed, 37, 30) & 0xff, 0);
}

static void backgrounds_are_read_in_every_notation(void **state)
{
    make_trace();
    assert_int_equal(pixel(render("--width 40"), 39, 0) & 0xff, 0);
    assert_int_equal(pixel(render("--width 40 --background '#1aF'"), 39, 0), 0x11aaffff);
    assert_int_equal(pixel(render("--width 40 --background '#102030'"), 39, 0), 0x102030ff);
    assert_int_equal(pixel(render("--width 40 --background '#ff00ff80'"), 39, 0), 0xff00ff80);
    assert_int_equal(pixel(render("--width 40 --background 1,2,3"), 39, 0), 0x010203ff);
    assert_int_equal(pixel(render("--width 40 --background Navy"), 39, 0), 0x000080ff);
    assert_exit(0, "render-skin t.json --width 40 -o a.gif && ffmpeg -i a.gif -vframes 1 a.png");
    assert_int_equal(pixel(read_png("a.png"), 39, 0), 0xeee8dcff);
}

static void a_gif_keeps_to_its_number_of_colors(void **state)
{
    make_trace();
    const char *count = "ffmpeg -v error -i - -f rawvideo -pix_fmt rgba - | od -An -v -w4 -tx4 | "
                        "sort -u | wc -l";
    assert_true(shell_number("render-skin t.json --width 37 -f gif | %s", count) > 4);
    assert_int_equal(shell_number("render-skin t.json --width 37 -f gif --colors 4 | %s", count),
                     4);
}

static void shards_equal_the_whole_run(void **state)
{
    make_trace();
    assert_exit(0, "mkdir all shard; render-skin t.json --width 64 -o 'all/%%%%-%%03d.PNG'");
    assert_int_equal(shell_number("ls all | wc -l"), 21);
    assert_exit(0, "pose-trace rig.json slide.json --frames 7:12 |"
                   "render-skin --width 64 --frames 8:12 --every 2 -o 'shard/%%%%-%%03d.PNG'");
    assert_string_equal(shell("ls shard").out, "%-008.PNG\n%-010.PNG\n%-012.PNG\n");
    assert_exit(0, "cd shard; for f in *; do cmp $f ../all/$f || exit 1; done");
    assert_exit(0, "render-skin t.json --width 64 | cmp - all/%%-000.PNG");
    assert_exit(0, "render-skin t.json --width 64 --frame 5 | cmp - all/%%-005.PNG");
}

static void bytes_do_not_depend_on_threads(void **state)
{
    make_trace();
    assert_exit(0, "for f in gif apng webp mp4 webm mov rgba; do for n in 1 5; do "
                   "cat t.json | render-skin --width 65 --threads $n -f $f | cat > $n || exit 1;"
                   "done; test -s 1 && cmp 1 5 || exit 1; done");
}

static void a_loop_leaves_out_its_repeated_frame(void **state)
{
    make_trace();
    const char *const files[] = {"a.GIF", "a.mp4", "a.webm", "a.mov"};
    for (int i = 0; i < SN_COUNT(files); i++) {
        assert_string_equal(assert_exit(0, "render-skin t.json --width 33 -o %s", files[i]).err,
                            "");
        assert_near(
            shell_number("ffprobe -v error -show_entries format=duration -of csv=p=0 %s", files[i]),
            1, 1e-6);
    }
    assert_exit(0, "raw() { render-skin t.json --width 32 -f rgba \"$@\"; };"
                   "cmp <(raw) <(raw --frames 0:9; raw --frames 10:20)");
    assert_int_equal(shell_number("render-skin t.json --width 8 --height 4 -f rgba | wc -c"),
                     20 * 8 * 4 * 4);
}

static void a_sheet_stands_alone_or_beside_the_output(void **state)
{
    make_trace();
    assert_string_equal(assert_exit(0, "render-skin t.json --width 100 --sheet a.png").out, "");
    assert_exit(0, "cat t.json | render-skin --width 100 --sheet b.png -o b.gif && cmp a.png b.png"
                   "&& render-skin t.json --width 100 -f gif > a.gif && cmp a.gif b.gif");
    assert_exit(0, "render-skin t.json --width 100 --sheet c.png --sheet-frames 99 --columns 2");
    assert_int_equal(read_png("a.png").width / 100, 4);
    assert_int_equal(read_png("c.png").width / 100, 2);
    assert_true(read_png("c.png").height > 4 * read_png("a.png").height);
}

static void every_overlay_changes_the_picture(void **state)
{
    make_trace();
    assert_exit(0, "render-skin t.json -o plain.png; for overlay in --wire --weights '--heat root' "
                   "--bones '--bone-names root' '--bone-names all' '--fade 0.5'; do "
                   "render-skin t.json $overlay -o a.png && ! cmp a.png plain.png || exit 1; done");
}

static void a_cut_off_trace_leaves_no_file(void **state)
{
    make_trace();
    assert_exit(0, "head -n -3 t.json > cut.json; mkdir out; echo old > out/a.gif");
    const char *const outputs[] = {"-o out/a.gif", "-o out/a.png",      "-o out/%d.png",
                                   "-o out/a.mp4", "--sheet out/a.png", "-f png",
                                   "-f apng | cat"};
    for (int i = 0; i < SN_COUNT(outputs); i++) {
        const shell_result run = assert_exit(1, "render-skin cut.json --width 32 %s", outputs[i]);
        assert_contains(run.err, "cut.json");
        assert_string_equal(run.out, "");
        assert_string_equal(shell("ls -A out; cat out/a.gif").out, "a.gif\nold\n");
    }
}

static void bad_requests_are_refused_by_name(void **state)
{
    static const char *const CASES[][2] = {
        {"--frame 21", "no frame 21; choose from 0 to 20"},
        {"--frames 5:30", "no frame 30"},
        {"--frame 1 --frames 1:2", "give one of them"},
        {"--scale 1e6", "past the limit"},
        {"--width 16000 --height 16000", "past the limit"},
        {"--view 0,0,0,5", "not a region"},
        {"--view 1,2,3", "not a region"},
        {"--background '#12345'", "not a colour"},
        {"--background 0,0,256", "not a colour"},
        {"--background transparent -o a.mp4", "cannot be transparent"},
        {"--heat rot", "root"},
        {"-o a-%s.png", "not a pattern"},
        {"-o a-%d-%d.png", "not a pattern"},
        {"-o a-%099999999999d.png", "not a pattern"},
        {"-o a-%04d.gif", "only PNG and SVG files can be numbered"},
        {"-o a.avi", "avi"},
        {"--sheet a.gif", "a contact sheet is a PNG"},
        {"--sheet a.png -o a.png", "named for two outputs"},
    };
    make_trace();
    for (int i = 0; i < SN_COUNT(CASES); i++) {
        assert_contains(assert_exit(1, "render-skin t.json %s", CASES[i][0]).err, CASES[i][1]);
    }
    assert_string_equal(shell("ls -A | grep -e '^a' -e sinew-").out, "");
    assert_contains(assert_exit(1, "script -qec 'render-skin t.json' /dev/null < /dev/null").out,
                    "to a terminal");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_camera_follows_the_options),
        TEST(backgrounds_are_read_in_every_notation),
        TEST(a_gif_keeps_to_its_number_of_colors),
        TEST(shards_equal_the_whole_run),
        TEST(bytes_do_not_depend_on_threads),
        TEST(a_loop_leaves_out_its_repeated_frame),
        TEST(a_sheet_stands_alone_or_beside_the_output),
        TEST(every_overlay_changes_the_picture),
        TEST(a_cut_off_trace_leaves_no_file),
        TEST(bad_requests_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
