#include "render/art.h"

#include "base/file.h"

#define LOOK "--view 0,0,100,100 --width 300"
#define GRADIENT(fields) "'gradient':{" fields "," RED_TO_BLUE "}"

static void require_rsvg(void)
{
    if (shell("command -v rsvg-convert").status != 0) {
        print_message("rsvg-convert is not installed\n");
        skip();
    }
}

/* t.json: three frames, in which the root turns and is squashed. */
static void trace_parts(bool bends, const char *parts)
{
    write_checks("checks.png", 80, 20);
    write_json("rig.json",
               sn_format(cx,
                         "{'schema':'sinew.rig/"
                         "1','canvas':[0,0,100,100],'bones':[{'name':'root','length':40},{'name':'"
                         "tip','parent':'root','x':40,'length':40}],'parts':[%s]}",
                         parts));
    write_json("move.json",
               "{'schema':'sinew.motion/1','sampleRate':2,'duration':1,'tracks':["
               "{'bone':'root','property':'rotate','keys':[{'t':0,'v':0},{'t':1,'v':9}]},"
               "{'bone':'root','property':'scaleY','keys':[{'t':0,'v':1},{'t':1,'v':0.7}]},"
               "{'bone':'tip','property':'rotate','keys':[{'t':0,'v':0},{'t':1,'v':30}]}]}");
    assert_exit(0, "rig-build rig.json | %s | pose-trace - move.json -o t.json",
                bends ? "weights-solve" : "cat");
}

static void trace_items(const char *items)
{
    trace_parts(false, sn_format(cx, "{'name':'art','bones':['root'],'items':[%s]}", items));
}

static sn_image read_png(const char *path)
{
    const sn_bytes png = sn_read_file(cx, path);
    sn_image image = {0};
    assert_true(png.data && sn_png_decode(cx, png.data, png.size, path, &image));
    return image;
}

/* Returns the SVG. The two painters may smooth an edge differently, but not move it. */
static const char *check_alike(const char *options)
{
    assert_exit(0,
                "render-skin t.json %s -o ours.png && render-skin t.json %s -o frame.svg && "
                "rsvg-convert frame.svg -o theirs.png",
                options, options);
    const sn_image ours = read_png("ours.png");
    const sn_image theirs = read_png("theirs.png");
    assert_true(alpha_mass(&ours) > 500);
    assert_int_equal(count_unlike(&ours, &theirs, 72), 0);
    assert_in_range(count_unlike(&ours, &theirs, 6), 0, ours.width * ours.height / 50);
    return read_text("frame.svg");
}

static void drawings_stay_vectors_and_look_the_same(void **state)
{
    require_rsvg();
    const char *const cases[] = {
        CIRCLE BOX(40, 40, 60, 60)
            STROKE("'width':3,'color':'#0a08'") "," FILL("'color':'red','fillRule':'evenodd'"),
        BOX(20, 20, 80, 80) RED "," STROKE("'width':9,'lineJoin':'bevel','lineCap':'square'"
                                           ",'dashes':[17,14,3],'dashOffset':-4"),
        CIRCLE STROKE(
            "'width':9," GRADIENT("'start':[20,0],'end':[40,9],'spread':'"
                                  "reflect'")) "," FILL(GRADIENT("'type':'radial','start':[40,40],'"
                                                                 "end':[50,50],'startRadius':3,'"
                                                                 "endRadius':25")),
        CIRCLE STROKE("'width':9,'taper':{'endLength':0.5}") "," BLUE TRIM(
            "'end':0.8,'offset':0.4"),
        GROUP("'opacity':0.6," CLIP("", CIRCLE RED),
              BOX(0, 0, 60, 60) RED "," BOX(40, 40, 99, 99) BLUE),
        GROUP(CLIP(CLIP("", CIRCLE RED), BOX(0, 0, 45, 45) RED "," BOX(40, 40, 99, 99) RED),
              BOX(0, 0, 99, 99) BLUE),
        GROUP(CLIP("",
                   GROUP(CLIP("", CIRCLE RED), BOX(0, 0, 50, 50) RED) "," BOX(70, 70, 90, 90) RED),
              BOX(0, 0, 99, 99) BLUE),
        LINE(-1e6, 40, 1e6, 40) STROKE("'width':9,'dashes':[7]"),
    };
    for (int i = 0; i < SN_COUNT(cases); i++) {
        trace_items(cases[i]);
        assert_null(strstr(check_alike(LOOK " --frame 2"), "<image"));
    }
    trace_items(cases[1]);
    check_alike(LOOK " --background '#fe98'");
}

static void pictures_are_embedded(void **state)
{
    require_rsvg();
    trace_parts(false,
                "{'name':'still','image':'checks.png','origin':[0,0],'at':[10,50],'density':2,'"
                "bones':['root'],'mesh':{'mode':'quad'}},"
                "{'name':'art','bones':['root'],'items':[" CIRCLE FILL(
                    "'image':'checks.png','color':'#000c','space':[1,0,0,1,10,10]") "]}");
    assert_contains(check_alike(LOOK " --frame 2"), "data-name=\"still\"");
    assert_near(shell_number("grep -c '<use' frame.svg"), 2, 0);
    assert_near(shell_number("grep -c \"$(base64 -w0 checks.png)\" frame.svg"), 1, 0);

    trace_items(CIRCLE STROKE("'width':9,'image':'checks.png'"));
    assert_null(strstr(check_alike(LOOK " --frame 2"), "<use"));
    trace_parts(
        true,
        "{'name':'bent','image':'checks.png','origin':[0,40],'at':[0,0],'bones':['root','tip']}");
    assert_null(strstr(check_alike(LOOK " --frame 2"), "<use"));
    check_alike(LOOK " --frame 2 --weights --wire --bones --fade 0.5 --background white");
}

static void names_are_escaped(void **state)
{
    trace_items(GROUP("'name':'<a & \\u0022b\\u0022>\\u0001\\u00e9',", CIRCLE RED) "," CIRCLE BLUE);
    assert_contains(assert_exit(0, "render-skin t.json -f svg").out,
                    "data-name=\"&#60;a &#38; &#34;b&#34;&#62;&#xfffd;\xc3\xa9\"");
}

static void a_plain_shape_is_one_short_path(void **state)
{
    trace_items(BOX(10, 10, 60.5, 40) STROKE("'width':2") "," RED);
    assert_contains(
        assert_exit(0, "render-skin t.json -f svg " LOOK).out,
        ">\n<path data-name=\"art\" fill=\"#ff0000\" stroke=\"#000000\" stroke-width=\"6\" "
        "d=\"M30 30L181.5 30L181.5 120L30 120Z\"/>\n</svg>\n");
}

static void numbered_frames_equal_single_ones(void **state)
{
    trace_items(CIRCLE FILL(GRADIENT("'start':[20,0],'end':[80,0]")));
    assert_exit(0, "render-skin t.json --threads 3 -o f-%%04d.svg && ! cmp -s f-0000.svg f-0002.svg"
                   " && render-skin t.json --threads 1 --frame 2 -f svg | cmp - f-0002.svg");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(drawings_stay_vectors_and_look_the_same),
        TEST(pictures_are_embedded),
        TEST(names_are_escaped),
        TEST(a_plain_shape_is_one_short_path),
        TEST(numbered_frames_equal_single_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
