/* Files as each format version wrote them. Every later build must open them whole. */
#include "formats/character/joints_file.h"
#include "sinew/readings.h"
#include "sinew/take.h"
#include "support/support.h"

static void copy_version_one(void)
{
    assert_exit(0, "cp \"$FIXTURES\"/versions/1/* .");
}

/* With no warning, so that no key has been forgotten. */
static void run_quietly(const char *line)
{
    assert_string_equal(assert_exit(0, "%s", line).err, "");
}

/* The largest difference between the numbers in the frames of two traces. */
static double frames_apart(const char *a, const char *b)
{
    return shell_number("jq -s 'map([.frames | .. | numbers]) | transpose"
                        " | map(.[0] - .[1] | fabs) | max' %s %s",
                        a, b);
}

static void assert_drawn_alike(const char *a, const char *b)
{
    const char *draw = "render-skin %s --view canvas --width 64 -f rgba -o %s";
    run_quietly(sn_format(cx, draw, a, "a.rgba"));
    run_quietly(sn_format(cx, draw, b, "b.rgba"));
    assert_exit(0, "cmp a.rgba b.rgba && tr -d '\\0' < a.rgba | grep -ca .");
}

static void rigs_motions_and_scenes_play_as_they_did(void **state)
{
    static const char *const CASES[][2] = {
        {"pose-trace solved.rig.json motion.json", "trace.json"},
        {"pose-trace scene.json", "scene.trace.json"},
    };
    copy_version_one();
    for (int i = 0; i < SN_COUNT(CASES); i++) {
        run_quietly(sn_format(cx, "%s -o now.json", CASES[i][0]));
        assert_near(frames_apart("now.json", CASES[i][1]), 0, 1e-6);
        assert_drawn_alike("now.json", CASES[i][1]);
    }
}

static void unsolved_rigs_go_on_to_the_same_bones(void **state)
{
    static const char *const STARTS[] = {"rig-build authored.rig.json", "cat built.rig.json"};
    copy_version_one();
    for (int i = 0; i < SN_COUNT(STARTS); i++) {
        run_quietly(
            sn_format(cx, "%s | weights-solve | pose-trace - motion.json -o now.json", STARTS[i]));
        assert_near(frames_apart("now.json", "trace.json"), 0, 1e-6);
    }
}

static void ogs_files_are_read(void **state)
{
    copy_version_one();
    run_quietly(
        "rig-build ogs.rig.json | weights-solve | pose-trace - ogs.motion.json -o now.json");
    assert_near(shell_number("jq '.frames[1].rigs[0].bones.lower[2]' now.json"), 0.5, 1e-9);
    run_quietly("render-skin ogs.trace.json --frame 1 -o frame.png");
    run_quietly("rig-act solved.rig.json idle.json -o breath.json");
    assert_near(shell_number("jq '[.tracks[0].keys[].v | fabs] | max' breath.json"), 2.5, 1.3);
}

static void a_character_keeps_its_controls_and_its_map(void **state)
{
    copy_version_one();
    run_quietly("pose-trace character.rig.json --set leftUpperArmOpen=0.5 -o now.json");
    assert_near(shell_number("jq '.frames[0].rigs[0].bones.leftHand[4]' now.json"), 88.090688,
                1e-5);
    run_quietly("rig-act character.rig.json wave -o wave.json");
    assert_exit(0, "rig-build character.svg --map map.json --describe | grep leftLowerLeg");
}

static void joints_cameras_and_readings_keep_their_values(void **state)
{
    copy_version_one();
    sn_sources sources = {0};
    sn_given_joints given;
    assert_true(sn_joints_read(cx, "joints.json", &sources, &given));
    assert_near(given.joints.at[SN_JOINT_ELBOW][SN_SIDE_LEFT].point.x, 75.25, 0);

    sn_calibration calibration;
    assert_true(sn_calibration_read(cx, "cameras.json", &calibration));
    assert_near(calibration.cameras[0].distortions[0], -0.125, 0);
    assert_string_equal(calibration.cameras[1].name, "süd");
    assert_true(calibration.cameras[1].fisheye);

    const sn_readings *readings = sn_readings_read(cx, "readings.json");
    assert_no_error();
    assert_near(readings->limits[0].max, 150.5, 0);
    assert_near(readings->points[readings->point_count].x, 0.125, 0);
    assert_string_equal(warnings(), "");
}

static void each_file_fits_its_published_schema(void **state)
{
    write_text("check.py", "import glob, json, pathlib, sys, jsonschema\n"
                           "folder = pathlib.Path(sys.argv[1])\n"
                           "for name in glob.glob('*.json'):\n"
                           "    document = json.load(open(name, encoding='utf-8'))\n"
                           "    kind = document.get('schema', 'sinew.idle/1')\n"
                           "    if kind.startswith('sinew.'):\n"
                           "        path = folder / (kind[6:-2] + '.schema.json')\n"
                           "        schema = json.load(open(path, encoding='utf-8'))\n"
                           "        resolver = jsonschema.RefResolver(path.as_uri(), schema)\n"
                           "        jsonschema.validate(document, schema, resolver=resolver)\n"
                           "        print(name)\n");
    copy_version_one();
    assert_int_equal(shell_number("/usr/bin/python3 check.py \"$PROJECT/data/schemas\" | wc -l"),
                     14);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(rigs_motions_and_scenes_play_as_they_did),
        TEST(unsolved_rigs_go_on_to_the_same_bones),
        TEST(ogs_files_are_read),
        TEST(a_character_keeps_its_controls_and_its_map),
        TEST(joints_cameras_and_readings_keep_their_values),
        TEST(each_file_fits_its_published_schema),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
