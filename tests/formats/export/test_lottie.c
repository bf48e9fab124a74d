#include "support/support.h"

#include "formats/export/lottie/lottie.h"
#include "formats/export/lottie/reader.h"
#include "formats/export/lottie/track.h"
#include "sinew/formats.h"

#define MOTION "\"$FIXTURES/sampler.motion.json\""
#define assert_lottie(test) assert_exit(0, "jq -e '%s' s.lottie.json", test)

/* `edit` is a jq filter on the sampler, which has every kind of paint, ink and clip. */
static void build_sampler(const char *edit)
{
    assert_exit(
        0,
        "cp \"$FIXTURES/swatch.png\" . && jq '%s' \"$FIXTURES/sampler.rig.json\" > source.json"
        " && rig-build source.json | weights-solve -o rig.json",
        edit);
}

/* The track as the rotation of a layer, written and read back. */
static sn_lottie_property read_back(const sn_lottie_track *track)
{
    FILE *stream = fopen("track.json", "w");
    assert_non_null(stream);
    fputs("{\"layers\": [{\"ks\": {\"r\": ", stream);
    sn_lottie_track_write(&(sn_writer){.stream = stream}, NULL, track, SN_LOTTIE_NUMBERS);
    fputs("}}]}", stream);
    fclose(stream);
    int count = 0;
    const sn_lottie_layer *layers = sn_lottie_read(cx, read_text("track.json"), &count);
    assert_int_equal(count, 1);
    return layers[0].frame.rotation;
}

static sn_lottie_property keyed(const double *samples, int count, double tolerance)
{
    sn_lottie_track track = sn_lottie_track_make(1, tolerance);
    for (int i = 0; i < count; i++) {
        assert_true(sn_lottie_track_add(cx, &track, (sn_lottie_moment){i, i, false}, &samples[i]));
    }
    return read_back(&track);
}

static double value_at(sn_lottie_property property, double time)
{
    double value = NAN;
    sn_lottie_evaluate(&property, time, &value);
    return value;
}

static void thinned_keys_stay_within_the_tolerance(void **state)
{
    for (int round = 0; round < 100; round++) {
        double samples[80] = {random_between(-50, 50)};
        double speed = 0;
        for (int i = 1; i < SN_COUNT(samples); i++) {
            speed = random_below(12) == 0 ? 0 : speed + random_between(-0.1, 0.1);
            samples[i] = samples[i - 1] + speed + (random_below(30) == 0 ? 20 : 0);
        }
        const double tolerance = pow(10, random_between(-4, 0.5));
        const sn_lottie_property property = keyed(samples, SN_COUNT(samples), tolerance);
        for (int i = 0; i < SN_COUNT(samples); i++) {
            assert_near(value_at(property, i), samples[i], tolerance * (1 + 1e-9));
        }
    }
}

static void lines_take_two_keys_and_swaps_do_not_blend(void **state)
{
    assert_int_equal(keyed((const double[]){0, 1, 2, 3, 4, 5}, 6, 0.01).key_count, 2);
    assert_int_equal(keyed((const double[]){3, 3.001, 3, 3}, 4, 0.01).key_count, 1);
    const sn_lottie_property swap = keyed((const double[]){0, 0, 0, 9, 9, 9}, 6, 0.01);
    assert_near(value_at(swap, 2.9), 0, 0);
    assert_near(value_at(swap, 3), 9, 0);
}

static void the_sampler_verifies_at_any_tolerance_and_size(void **state)
{
    build_sampler(".");
    const char *const options[] = {"", "--tolerance 0.0001", "--tolerance 1", "--density 0.05"};
    double sizes[SN_COUNT(options)];
    for (int i = 0; i < SN_COUNT(options); i++) {
        assert_exit(0,
                    "rig-export rig.json " MOTION " --fps 50 %s --verify -o s.lottie.json --report "
                    "r.json && jq -e '.gates | length == 2 and .[0].value > 0' r.json",
                    options[i]);
        sizes[i] = shell_number("wc -c < s.lottie.json");
    }
    assert_true(sizes[2] < sizes[0] / 2 && sizes[0] < sizes[1]);
}

static void rigid_parts_ride_on_bones_without_path_keys(void **state)
{
    build_sampler(".");
    assert_exit(0, "rig-export rig.json " MOTION " -o s.lottie.json");
    assert_lottie("(.layers[] | select(.ty == 3 and .nm == \"root\")) as $root | .layers[] | "
                  "select(.nm == \"paints\") | .parent == $root.ind and .ks.r.a == 0 and "
                  "$root.ks.r.a == 1");
    assert_lottie("[.layers[] | select(.nm == \"card\") | .. | objects | select(.ty == \"sh\") | "
                  ".ks.a] == [0]");
    assert_lottie(".layers[] | select(.nm == \"badge\") | .ty == 2 and all(.ks.o.k[]; .h == 1)");
    assert_lottie("[.layers[] | select(.nm == \"arm\" or .nm == \"card\") | select(.ty != 3)] | "
                  "length == 3");
    assert_lottie(
        "[.. | objects | select(.ty == \"sh\" and .ks.a == 1) | [.ks.k[].s[0].v | length] "
        "| unique | length] | length > 0 and all(. == 1)");
    assert_lottie(
        "[.. | objects | select(has(\"t\") and (.s | type) == \"array\")] | all(.h == 1 or "
        "(has(\"i\") and has(\"o\")))");
    assert_lottie(".meta.d | contains(\"CC0\")");
}

static void animations_follow_one_another_under_markers(void **state)
{
    build_sampler(".");
    write_json("spin.json", "{'schema':'sinew.motion/1','sampleRate':30,'duration':1,'loop':true,"
                            "'tracks':[{'bone':'card','property':'rotate','keys':[{'t':0,'v':0},"
                            "{'t':0.5,'v':500},{'t':1,'v':0}]},{'bone':'upper','property':'scaleY',"
                            "'keys':[{'t':0,'v':1},{'t':0.5,'v':-1},{'t':1,'v':1}]}]}");
    assert_exit(0, "rig-export rig.json all=" MOTION " spin.json --verify -o s.lottie.json");
    assert_lottie(".fr == 30 and .op == 61 and .markers == [{cm: \"all\", tm: 0, dr: 31}, "
                  "{cm: \"spin\", tm: 31, dr: 30}]");
    assert_exit(0, "rig-export rig.json --verify -o s.lottie.json");
    assert_lottie(".op == 1 and ([.. | objects | select(.a == 1)] | length) == 0");
}

static void what_lottie_cannot_carry_is_refused_by_name(void **state)
{
    const char *const cases[][2] = {
        {".parts[1].items[0].items[1].dashes = [4, 4]",
         "part ink, taper: Lottie cannot carry a line"},
        {".parts[0].items[2].items[2].gradient.start = [0, 0]", "part paints, oval"},
        {".parts[0].items[1].items[1].gradient.end = [100.01, 0]", "repeats so many times"},
        {".parts[0].items[5].items[2].space = [1, 0, 0, 1, 400, 0]", "past its own edge"},
        {".parts[5] += {bones: [\"upper\", \"lower\"], at: [260, 170], density: 0.15, mesh: {mode: "
         "\"grid\", columns: 8, rows: 4}}",
         "part badge: this picture bends in frame 4"},
    };
    for (int i = 0; i < SN_COUNT(cases); i++) {
        build_sampler(cases[i][0]);
        assert_contains(assert_exit(1, "rig-export rig.json " MOTION " -o s.lottie.json").err,
                        cases[i][1]);
        assert_exit(1, "test -e s.lottie.json");
    }
}

/* Whether a gate passes once a jq filter has changed the file. */
static bool passes_after(const sn_lottie *lottie, const char *edit, const char *gate)
{
    sn_report *report = sn_report_create(cx);
    assert_true(
        sn_lottie_verify(lottie, assert_exit(0, "jq '%s' s.lottie.json", edit).out, report));
    return sn_report_find(report, gate)->passed;
}

static void the_gates_find_a_file_that_is_wrong(void **state)
{
    build_sampler(".");
    sn_reel reel = {.rig = sn_rig_read(cx, "rig.json")};
    assert_true(reel.rig && sn_reel_lay_out(cx, &reel));
    const sn_lottie *lottie = sn_lottie_bake(cx, &reel, 0.02, 0);
    FILE *stream = fopen("s.lottie.json", "w");
    assert_true(lottie && stream &&
                sn_lottie_write(stream, lottie, sn_report_create(cx)->measured));
    fclose(stream);

    assert_true(passes_after(lottie, ".", "vertex_error"));
    assert_true(passes_after(lottie, ".", "wrong_order"));
    assert_false(passes_after(lottie, ".layers[1].ks.r.k += 0.1", "vertex_error"));
    assert_false(passes_after(lottie, "(.. | objects | select(.ix == 3) | .ks.k.o[0][0]) += 0.1",
                              "vertex_error"));
    assert_false(passes_after(lottie, ".assets = []", "vertex_error"));
    assert_false(passes_after(lottie, ".layers |= .[:-2] + [.[-1], .[-2]]", "wrong_order"));
    assert_false(passes_after(lottie, ".layers[-1].ks.o.k = 0", "wrong_order"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(thinned_keys_stay_within_the_tolerance),
        TEST(lines_take_two_keys_and_swaps_do_not_blend),
        TEST(the_sampler_verifies_at_any_tolerance_and_size),
        TEST(rigid_parts_ride_on_bones_without_path_keys),
        TEST(animations_follow_one_another_under_markers),
        TEST(what_lottie_cannot_carry_is_refused_by_name),
        TEST(the_gates_find_a_file_that_is_wrong),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
