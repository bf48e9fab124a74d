/* rig-build on characters: sheets, maps, refusals and stock rigs. */
#include "cli/rigging/drawn_pose.h"

#define SHEET "\"$PROJECT/data/sheet.svg\""
#define NAMELESS                                                                                   \
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 200 300'><g data-name='Layer \"1\"'>"    \
    "<rect x='80' y='180' width='20' height='100' fill='#0000ff'/>"                                \
    "<rect id='blob' x='70' y='90' width='60' height='100' fill='#ff0000'/>"                       \
    "<circle cx='100' cy='60' r='35' fill='#00ff00'/></g></svg>"

static void a_rig_in_its_drawn_pose_looks_like_its_drawing(void **state)
{
    static const char *const NAMES[] = {"figma", "illustrator", "affinity", "inkscape"};
    for (int i = 0; i < SN_COUNT(NAMES); i++) {
        const char *path = sn_format(cx, "\"$FIXTURES/characters/%s.svg\"", NAMES[i]);
        assert_drawn_pose(path, path);
    }
}

static void a_sheet_needs_a_view_unless_it_is_checked_whole(void **state)
{
    assert_contains(assert_exit(1, "rig-build " SHEET).err, "--view front|threeQuarter|side");
    const shell_result whole =
        assert_exit(0, "rig-build " SHEET " --check all.png --report all.json");
    assert_string_equal(whole.out, "");
    assert_int_equal(shell_number("jq '.measured.views | length' all.json"), 3);

    assert_exit(0, "rig-build " SHEET " --view side --check one.png -o side.json");
    assert_in_range(load_picture("all.png").height / 2, load_picture("one.png").height, 2000);
    assert_exit(0, "jq -e '.canvas | .[0] > 768 and .[2] - .[0] < 700 and .[3] == 1024' side.json");
}

static void a_failed_check_exits_2_and_is_otherwise_a_warning(void **state)
{
    assert_exit(0, "sed 's/\"f_skirt\"/\"f_skrit\"/' " SHEET " > typo.svg");
    assert_contains(
        assert_exit(2, "rig-build typo.svg --view front --check check.png -o rig.json").err,
        "gate unknown_part failed");
    assert_exit(0, "test -s check.png -a -s rig.json");
    assert_contains(assert_exit(0, "rig-build typo.svg --view front -o rig.json").err,
                    "warning: typo.svg:f_skrit: unknown_part");
}

static void a_refusal_prints_a_map_that_can_be_filled_in(void **state)
{
    write_text("art.svg", NAMELESS);
    const char *advice = assert_exit(1, "rig-build art.svg --check check.png -o rig.json").err;
    assert_contains(advice, "\"blob\"; missing: head, torso, arms, legs");
    assert_contains(advice, "--map");
    assert_contains(
        advice, "\"/1/3\": {\"role\":\"\",\"looks\":\"#00ff00, top centre, 70 by 70 at 100, 60\"}");
    assert_string_equal(assert_exit(0, "ls").out, "art.svg\n");

    assert_exit(
        0, "rig-build art.svg --starter-map | jq '.parts[\"/1/3\"].role = \"head\" |"
           " .parts[\"#blob\"].role = \"torso\" | .parts[\"/1/1\"] = \"nearLeg\" |"
           " .view = \"side\" | .facing = \"left\" | .joints.nearKnee = [92, 240]' > map.json");
    assert_exit(
        0, "/usr/bin/python3 -m jsonschema -i map.json \"$PROJECT/data/schemas/map.schema.json\"");
    assert_exit(
        0, "rig-build art.svg --map map.json -o rig.json --depfile rig.d --report report.json");
    assert_exit(0,
                "jq -e '.measured.joints.leftKnee == {x: 92, y: 240, from: \"map\"}' report.json");
    assert_exit(0, "jq -e '[.sources[].role] == [\"drawing\", \"map\"]' rig.json");
    assert_contains(read_text("rig.d"), "map.json");
}

static void an_unedited_starter_map_changes_nothing(void **state)
{
    assert_exit(
        0, "for art in \"$FIXTURES\"/characters/*.svg; do"
           " rig-build \"$art\" --starter-map -o map.json &&"
           " cmp <(rig-build \"$art\" | jq .bones) <(rig-build \"$art\" --map map.json | jq .bones)"
           " || exit 1; done");
}

static void a_wrong_map_is_refused_with_the_nearest_name(void **state)
{
    static const char *const CASES[][2] = {
        {"{'parts': {'blub': 'torso'}}",
         "map.json:parts.blub: art.svg has no such element; did you mean \"blob\"?"},
        {"{'parts': {'/1/9': 'torso'}}", "no such element"},
        {"{'parts': {'blob': 'torzo'}}", "is not a role; did you mean \"torso\"?"},
        {"{'joints': {'leftKne': [1, 2]}}", "did you mean \"leftKnee\"?"},
        {"{'joints': {'neck': [1]}}", "joints.neck"},
        {"{'view': 'back'}", "map.json:view"},
    };
    write_text("art.svg", NAMELESS);
    for (int i = 0; i < SN_COUNT(CASES); i++) {
        write_json("map.json", CASES[i][0]);
        assert_contains(assert_exit(1, "rig-build art.svg --map map.json").err, CASES[i][1]);
    }
}

static void flags_that_cannot_apply_are_refused(void **state)
{
    write_text("art.svg", NAMELESS);
    assert_contains(assert_exit(1, "rig-build art.svg --static --view side").err, "--static");
    assert_contains(assert_exit(1, "rig-build art.svg --check check.jpg").err, ".png");
    assert_contains(assert_exit(1, "rig-build stock:face --view side").err, "--view");
    assert_contains(assert_exit(1, "rig-build \"$FIXTURES/everything.rig.json\" --check a.png").err,
                    "--check");
}

static void a_stock_rig_is_ready_for_any_command(void **state)
{
    assert_exit(0, "touch stock:dog; pose-trace stock:dog -o trace.json --depfile trace.d");
    assert_string_equal(read_text("trace.d"), "trace.json:\n");
    assert_exit(0, "rig-build stock:dog -o dog.json && weights-solve dog.json | cmp - dog.json");
    assert_contains(assert_exit(0, "rig-build stock:face --describe").out, "blinkLeft");
    assert_contains(assert_exit(1, "pose-trace stock:cat").err, "stock:humanoid-side");
}

static void a_motion_is_stored_as_an_action(void **state)
{
    write_json("wink.json",
               "{'schema': 'sinew.motion/1', 'duration': 1, 'sampleRate': 4, 'tracks': []}");
    assert_exit(0, "rig-build stock:face --action wink=wink.json -o face.json &&"
                   " pose-trace face.json action:wink | jq -e '.frames | length == 5'");
    assert_contains(assert_exit(1, "rig-build stock:face --action wink").err, "NAME=MOTION");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_rig_in_its_drawn_pose_looks_like_its_drawing),
        TEST(a_sheet_needs_a_view_unless_it_is_checked_whole),
        TEST(a_failed_check_exits_2_and_is_otherwise_a_warning),
        TEST(a_refusal_prints_a_map_that_can_be_filled_in),
        TEST(an_unedited_starter_map_changes_nothing),
        TEST(a_wrong_map_is_refused_with_the_nearest_name),
        TEST(flags_that_cannot_apply_are_refused),
        TEST(a_stock_rig_is_ready_for_any_command),
        TEST(a_motion_is_stored_as_an_action),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
