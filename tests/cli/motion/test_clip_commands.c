#include "support/walker.h"

static void write_slider(void)
{
    walker how = walker_defaults();
    how.dialect = CMU;
    how.rate = 30;
    how.seconds = 3;
    how.lead_in = 1;
    how.slide = 0.05;
    walker_write("take.bvh", how);
}

static void a_clip_fails_is_baked_and_passes(void **state)
{
    write_slider();
    assert_contains(assert_exit(2, "motion-metrics take.bvh -o raw.json").err, "walk-bake");
    assert_string_equal(
        assert_exit(0, "jq -c '.measured.clip | [.unit_m, .up, .skip, .joints.leftFoot]' raw.json")
            .out,
        "[0.01,\"y\",1,\"LeftAnkle\"]\n");
    assert_exit(0, "walk-bake take.bvh -o baked.bvh --report report.json");
    assert_exit(
        0,
        "motion-metrics baked.bvh --source take.bvh --state walk --loop -o m.json --depfile m.d");
    assert_contains(read_text("m.d"), "take.bvh");
    assert_exit(0, "walk-bake take.bvh --loop --in-place | motion-metrics --cycle --in-place "
                   "--pops-min-move 0.2");
    assert_exit(0, "jq -e '.measured | .before.slide_m.max > 10 * .after.slide_m.max' report.json");
}

static void a_clip_is_known_by_its_content_on_any_stream(void **state)
{
    write_slider();
    assert_exit(0, "walk-bake take.bvh -o a.bvh && cp take.bvh take.json &&"
                   " walk-bake take.json --threads 1 | cmp - a.bvh &&"
                   " (printf '\\n\\n'; cat take.bvh) | iconv -t UTF-16 | walk-bake | cmp - a.bvh &&"
                   " walk-bake <(cat take.bvh) | cmp - a.bvh");
}

static void flags_reach_the_gates(void **state)
{
    write_slider();
    assert_exit(0, "yes 0,0 | head -91 > none.csv; true");
    assert_contains(assert_exit(2, "walk-bake take.bvh --contacts none.csv -o out.bvh").err,
                    "plants_found");
    assert_contains(assert_exit(2, "motion-metrics take.bvh --limit leftLowerLeg=0:20").err,
                    "joint_limit_frames");
    assert_near(
        shell_number(
            "{ motion-metrics take.bvh --unit-m 0.02 --up y || true; } | jq .measured.clip.leg_m"),
        1.7, 1e-4);
}

static void bad_input_exits_1_and_writes_nothing(void **state)
{
    static const char *const CASES[][2] = {
        {"head -c 20000 take.bvh > cut.bvh; walk-bake cut.bvh -o out.bvh", "was cut off"},
        {"walk-bake legless.bvh -o out.bvh", "--joint leftFoot="},
        {"walk-bake take.bvh --skip 90 -o out.bvh", "a smaller --skip"},
        {"walk-bake take.bvh --in-place --root-motion -o out.bvh", "opposites"},
        {"walk-bake take.bvh -o out.json", "a baked clip is BVH"},
        {"motion-metrics take.bvh --limit knee -o out.json", "BONE=MIN:MAX"},
        {"walk-bake take.bvh --loop | motion-metrics --source take.bvh -o out.json",
         "--source-start"},
        {"echo {} | motion-metrics --source take.bvh -o out.json", "the input is not one"},
        {"walk-bake take.bvh --steps 4 -o out.bvh", "--steps is for a rig"},
        {"walk-bake stock:humanoid --despike -o out.json", "--despike is for a BVH clip"},
        {"motion-metrics take.bvh --jitter 1 -o out.json", "--jitter is for a trace"},
        {"echo {} | motion-metrics --up z -o out.json", "--up is for a BVH clip"},
        {"echo {} | render-skin --skip 1 -o out.png", "--skip is for a BVH clip"},
        {"render-skin take.bvh --frame 91 -o out.png", "take.bvh: there is no frame 91"},
    };
    walker how = walker_defaults();
    how.dialect = LEGLESS;
    how.rate = 30;
    walker_write("legless.bvh", how);
    write_slider();
    for (int i = 0; i < SN_COUNT(CASES); i++) {
        assert_contains(assert_exit(1, "%s", CASES[i][0]).err, CASES[i][1]);
    }
    assert_exit(0, "! ls out.*");
}

/* The pixels in the colour of a slide, in the upper (0) or lower half of a picture. */
static double slide_pixels(int half)
{
    return shell_number(
        "ffmpeg -v error -i pair.png -vf crop=iw:ih/2:0:%d*ih/2 -f rawvideo -pix_fmt rgb24 - |"
        " od -v -An -tu1 -w3 | awk '$1 > 200 && $2 < 50 && $3 < 60 {n++} END {print n + 0}'",
        half);
}

static void a_clip_is_drawn_before_and_after(void **state)
{
    write_slider();
    assert_exit(0, "walk-bake take.bvh | render-skin --source take.bvh --frame 48 --width 400 "
                   "--background white -o pair.png");
    assert_true(slide_pixels(0) > 8);
    assert_near(slide_pixels(1), 0, 0);
    assert_exit(0, "render-skin take.bvh --frames 0:5 --width 120 -o a.gif --sheet sheet.png &&"
                   " render-skin take.bvh --frame 3 -o a.svg && grep -q '<path' a.svg");
    assert_near(
        shell_number(
            "ffprobe -v error -count_frames -show_entries stream=nb_read_frames -of csv=p=0 a.gif"),
        6, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_clip_fails_is_baked_and_passes),
        TEST(a_clip_is_known_by_its_content_on_any_stream),
        TEST(flags_reach_the_gates),
        TEST(bad_input_exits_1_and_writes_nothing),
        TEST(a_clip_is_drawn_before_and_after),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
