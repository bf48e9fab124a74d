/* path-morph as it is used: drawings in, a rig or paths out. */
#include "support/support.h"

#include "base/file.h"
#include "sinew/formats.h"

#define DISC "<circle cx='50' cy='50' r='40'"
#define WEDGE "<path d='M10 90L50 10L90 90Z'"
#define RING "<path fill-rule='evenodd' d='M10 10H90V90H10Z M30 30H70V70H30Z'"
#define RENDER "pose-trace | render-skin --view canvas --width 100"
#define CHANGES "jq -r '.measured.legs[].topologyChanges[] | .reason + \": \" + .becomes' r.json"

static void draw(const char *path, const char *shapes)
{
    write_text(path, sn_format(cx,
                               "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100'>"
                               "%s</svg>",
                               shapes));
}

static void draw_pair(const char *from, const char *to)
{
    draw("a.svg", from);
    draw("b.svg", to);
}

static sn_image picture(const char *path)
{
    sn_image image = {0};
    const sn_bytes bytes = sn_read_file(cx, path);
    assert_true(sn_png_decode(cx, bytes.data, bytes.size, path, &image));
    return image;
}

static const uint8_t *pixel(const char *path, int x, int y)
{
    const sn_image image = picture(path);
    return &image.rgba[4 * (y * image.width + x)];
}

static void check_frame_shows(const char *frame, const char *drawing)
{
    assert_exit(0, "rig-build --static %s | " RENDER " --background white -o drawn.png", drawing);
    const sn_image got = picture(frame);
    const sn_image drawn = picture("drawn.png");
    assert_int_equal(got.height, drawn.height);
    for (int i = 0; i < 4 * got.width * got.height; i++) {
        assert_near(got.rgba[i], drawn.rgba[i], 40); /* cut curves are flattened differently */
    }
}

static void the_ends_are_the_drawings_and_changes_are_reported(void **state)
{
    const char *const cases[][3] = {
        {DISC " fill='red'/>", WEDGE " fill='blue' stroke='green' stroke-width='4'/>", ""},
        {RING "/>", "<path d='M10 90L50 10L90 90Z M40 80H60L50 55Z'/>", ""},
        {DISC "/>", RING "/>", "a hole appears: dissolve\n"},
        {WEDGE "/><circle cx='9' cy='9' r='6'/>", DISC "/>", "a shape disappears: dissolve\n"},
        {"<path d='M10 10L50 90L90 10' fill='none' stroke='red'/>",
         "<path d='M90 50Q50 0 10 50' fill='none' stroke='blue' stroke-width='5'/>", ""},
        {"<path d='M10 10L50 90L90 10' fill='none' stroke='red'/>", DISC "/>",
         "an outline opens or closes: dissolve\n"},
        {WEDGE " id='x' fill='red'/>" DISC " id='y'/>",
         DISC " id='y'/>" WEDGE " id='x' fill='red'/>", "its paint order changes: dissolve\n"},
        {"<path d='M5 5H25L95 95H75Z'/>",
         "<linearGradient id='g'><stop stop-color='red'/><stop offset='1' stop-color='blue'/>"
         "</linearGradient>" DISC " fill='url(#g)'/>",
         "its paint cannot be keyed: dissolve\n"},
        {"<path d='M90 90L50 10L10 90Z' fill='none' stroke='red' stroke-dasharray='9 4 2'/>",
         "<path d='M80 20V80H20V20Z' fill='none' stroke='red' stroke-dasharray='11 6'/>",
         "its paint cannot be keyed: dissolve\n"},
        {"<g opacity='0.5'>" DISC "/>" WEDGE " fill='red'/></g>", RING "/>" DISC " fill='red'/>",
         "a hole appears: dissolve\n"},
        {"<clipPath id='c'>" DISC "/></clipPath>" RING " clip-path='url(#c)'/>",
         "<clipPath id='c'>" WEDGE "/></clipPath>" RING " clip-path='url(#c)'/>", ""},
        {"<clipPath id='c'>" DISC "/></clipPath>" WEDGE " clip-path='url(#c)'/>", WEDGE "/>",
         "its clip changes: dissolve\n"},
        {"<path d='M10 10L90 90V10L10 90Z'/>", DISC "/>", ""},
    };
    for (int i = 0; i < SN_COUNT(cases); i++) {
        draw_pair(cases[i][0], cases[i][1]);
        assert_exit(0, "path-morph a.svg b.svg --frames 2 --report r.json | " RENDER
                       " --background white -o f%%d.png");
        assert_string_equal(assert_exit(0, CHANGES).out, cases[i][2]);
        check_frame_shows("f0.png", "a.svg");
        check_frame_shows("f1.png", "b.svg");
    }
}

static void colours_blend_and_a_new_hole_dissolves_or_swaps(void **state)
{
    draw_pair(DISC " fill='#f00'/>", RING " fill='#00f'/>");
    const char *play = "path-morph a.svg b.svg --frames 5 --topology %s --report r.json | " RENDER
                       " --background transparent -o f%%d.png";
    assert_exit(0, play, "dissolve");
    assert_near(pixel("f2.png", 20, 50)[0], 128, 3);
    assert_in_range(pixel("f3.png", 50, 50)[3], 30, 225);
    assert_exit(0, play, "swap");
    assert_string_equal(assert_exit(0, CHANGES).out, "a hole appears: swap\n");
    assert_int_equal(pixel("f1.png", 50, 50)[3], 255);
    assert_int_equal(pixel("f2.png", 50, 50)[3], 0);
}

static void names_outrank_places_in_pairing(void **state)
{
    draw_pair("<circle id='x' cx='20' cy='50' r='9'/><circle id='y' cx='80' cy='50' r='9'/>",
              "<circle id='y' cx='20' cy='50' r='9'/><circle id='x' cx='80' cy='50' r='9'/>");
    const char *play =
        "path-morph a.svg b.svg --frames 3 | " RENDER " --background transparent -o f%%d.png";
    assert_exit(0, play, "");
    assert_int_equal(pixel("f1.png", 50, 50)[3], 255);
    assert_exit(0, "sed -i \"s/id='.'//g\" a.svg b.svg");
    assert_exit(0, play, "");
    assert_int_equal(pixel("f1.png", 50, 50)[3], 0);
}

/* The left edge of a 10-wide square that goes from x = 10 to x = 60, at a frame. */
static double left_edge(const char *flags, int frame)
{
    draw_pair("<rect x='10' width='10' height='10'/>", "<rect x='60' width='10' height='10'/>");
    return shell_number("path-morph a.svg b.svg --fps 20 -f paths %s | sed -n %dp | "
                        "grep -o '[ML] [-0-9.]*' | cut -c3- | sort -g | sed -n 1p",
                        flags, frame + 1);
}

static void timing_flags_shape_the_progress(void **state)
{
    assert_near(left_edge("", 5), 22.5, 1e-6);
    assert_near(left_edge("--frames 3", 1), 35, 1e-6);
    assert_near(left_edge("--duration 2", 20), 35, 1e-6);
    assert_near(left_edge("--ease easeInQuad", 10), 22.5, 1e-6);
    assert_near(left_edge("--hold 0.5", 10), 10, 1e-6);
    assert_near(left_edge("--hold 0.5", 40), 60, 1e-6);
    assert_near(left_edge("--anticipation 0.1", 4), 5, 1e-6);
    assert_near(left_edge("--overshoot 0.2", 15), 70, 1e-6);
    assert_true(left_edge("--ease easeOutBack", 12) > 64);
    assert_near(left_edge("--loop", 20), 60, 1e-6);
    assert_near(left_edge("--loop", 40), 10, 1e-6);
}

static void a_chain_passes_through_each_drawing_and_its_loop_closes(void **state)
{
    draw_pair(DISC " fill='red'/>", WEDGE " fill='blue'/>");
    draw("c.svg", RING " fill='green'/>");
    assert_exit(0, "path-morph a.svg b.svg c.svg --loop --hold 0.4 -o m.json --depfile m.d && "
                   "grep c.svg m.d && weights-lint m.json && pose-trace m.json | motion-metrics");
    assert_exit(0, "path-morph a.svg b.svg c.svg --loop --frames 4 | " RENDER
                   " --background white -o f%%d.png");
    check_frame_shows("f1.png", "b.svg");
    check_frame_shows("f2.png", "c.svg");
    check_frame_shows("f3.png", "a.svg");
}

static void canvases_of_different_sizes_can_be_fitted(void **state)
{
    draw("a.svg", DISC "/>");
    write_text("b.svg", "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 10 10'>"
                        "<path d='M1 9L5 1L9 9Z' stroke='red' stroke-width='.4'/></svg>");
    draw("large.svg", WEDGE " stroke='red' stroke-width='4'/>");
    assert_contains(assert_exit(0, "path-morph a.svg b.svg").err, "add --fit");
    assert_exit(0, "path-morph a.svg b.svg --fit --frames 2 | " RENDER
                   " --background white -o f%%d.png");
    check_frame_shows("f1.png", "large.svg");
}

/* A band that coils three times, one way or the other. */
static void draw_coil(const char *path, double direction)
{
    const char *points = "";
    for (int i = 0; i < 62; i++) {
        const int step = i < 31 ? i : 61 - i;
        const double radius = 6 + 1.3 * step + (i < 31 ? 0 : 3);
        const sn_vec2 p = sn_scale(sn_direction(direction * 36 * step), radius);
        points = sn_format(cx, "%s %.2f %.2f", points, 50 + p.x, 50 + p.y);
    }
    draw(path, sn_format(cx, "<polygon id='coil' points='%s'/>", points));
}

static void each_gate_can_fail(void **state)
{
    draw_coil("a.svg", 1);
    draw_coil("b.svg", -1);
    const shell_result result = assert_exit(2, "path-morph a.svg b.svg -o m.json");
    assert_contains(result.err, "gate crossing failed");
    assert_contains(result.err, "coil, from a.svg to b.svg");
    assert_exit(0, "test -s m.json");

    draw_pair(DISC "/>", WEDGE "/>");
    assert_contains(
        assert_exit(2, "path-morph a.svg b.svg --tolerance 1 --max-area-error 0.0001").err,
        "gate area failed");
}

static void what_cannot_morph_is_refused(void **state)
{
    draw_pair(DISC "/>", DISC " fill='none'/>");
    assert_contains(assert_exit(1, "path-morph a.svg").err, "two or more drawings");
    assert_contains(assert_exit(1, "path-morph a.svg b.svg").err, "b.svg: nothing is painted");
    assert_contains(assert_exit(1, "path-morph a.svg a.svg --ease linaer").err, "\"linear\"");
    assert_contains(assert_exit(1, "path-morph a.svg \"$PROJECT/examples/fox/tail.png\"").err,
                    "only outlines can morph");
    assert_contains(assert_exit(1, "path-morph a.svg a.svg --duration 3600 --fps 1000").err,
                    "frames");
    draw("b.svg", assert_exit(0, "for i in {0..2000}; do echo \"" WEDGE "/>\"; done").out);
    assert_contains(assert_exit(1, "path-morph a.svg b.svg").err, "simplify the drawing");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_ends_are_the_drawings_and_changes_are_reported),
        TEST(colours_blend_and_a_new_hole_dissolves_or_swaps),
        TEST(names_outrank_places_in_pairing),
        TEST(timing_flags_shape_the_progress),
        TEST(a_chain_passes_through_each_drawing_and_its_loop_closes),
        TEST(canvases_of_different_sizes_can_be_fitted),
        TEST(each_gate_can_fail),
        TEST(what_cannot_morph_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
