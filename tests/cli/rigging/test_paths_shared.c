/* The path examples of the character-rigging skill load as they are written. */
#include "support/support.h"

/* Saves the document's JSON blocks as 1.json (a stroke), 2.json (keys), 3.json (a mouth, after its
 * parameters) and 4.json (a blink). */
static void extract_examples(void)
{
    require_shared();
    assert_exit(0, "awk '/^```json/ {n++; on = 1; next} /^```/ {on = 0} on {print > (n "
                   "\".json\")}' \"$SHARED/seeds/character-rigging.txt\"");
}

#define RIG_START "{\"schema\":\"sinew.rig/1\",\"bones\":[{\"name\":\"root\"}],"
#define ITEMS_START "\"parts\":[{\"name\":\"art\",\"bones\":[\"root\"],\"items\":["
#define RIG_END "]}]}"

static void assert_box(const char *arguments, const char *expected)
{
    const shell_result result =
        assert_exit(0, "pose-trace %s | jq -c '.clip.bounds | map(round)'", arguments);
    assert_string_equal(result.err, "");
    assert_string_equal(result.out, expected);
}

static void the_keyed_outline_plays_through_its_overshoot(void **state)
{
    extract_examples();
    assert_exit(
        0,
        "rig-build 2.json | tee rig.json | weights-lint && pose-trace rig.json | motion-metrics");
    assert_near(shell_number("pose-trace rig.json | jq .clip.frameCount"), 37, 0);
    assert_box("rig.json", "[-80,-130,96,130]\n");
}

static void the_mouth_opens_and_its_targets_are_clean(void **state)
{
    extract_examples();
    assert_exit(0, "{ echo '" RIG_START "'; sed '/^\\.\\.\\.$/,$d' 3.json; echo '" ITEMS_START
                   "'; sed '1,/^\\.\\.\\.$/d' 3.json; echo '" RIG_END
                   "'; } > rig.json; weights-lint rig.json");
    assert_box("rig.json", "[-60,-9,60,9]\n");
    assert_box("rig.json --set jaw=1", "[-56,-18,56,50]\n");
}

static void the_blink_shuts_an_eye_and_the_ink_line_loads(void **state)
{
    extract_examples();
    assert_exit(0, "{ echo '" RIG_START ITEMS_START
                   "{\"type\":\"path\",\"closed\":true,\"vertices\":[{\"point\":[-20,0]},{"
                   "\"point\":[0,-14]},{\"point\":[20,0]},{\"point\":[0,14]}],';"
                   " cat 4.json; echo },; cat 1.json; echo '" RIG_END "'; } > rig.json");
    assert_exit(0, "pose-trace rig.json --duration 2 | tee trace.json | motion-metrics");
    assert_near(
        shell_number(
            "jq -r '.frames[45].rigs[0].parts.art' trace.json | base64 -d | od -An -f -j 36 -N 4"),
        0, 1e-6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_keyed_outline_plays_through_its_overshoot),
        TEST(the_mouth_opens_and_its_targets_are_clean),
        TEST(the_blink_shuts_an_eye_and_the_ink_line_loads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
