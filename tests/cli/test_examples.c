/* The examples' Makefile, run on a copy. */
#include "support/support.h"

#include <string.h>

/* Small frames keep the tests quick. The scenes have a test of their own. */
#define MAKE                                                                                       \
    "MAKEFLAGS= make -C examples SINEW_BIN=\"$(dirname \"$(command -v rig-build)\")\" "            \
    "SINEW_DATA=\"$PROJECT/data\" RENDER_SKIN='--width 48' SCENES="

/* Builds a copy and dates it all to one moment, so that any later edit is newer. */
static void build_copy(const char *target)
{
    assert_exit(
        0,
        "tar -c -C \"$PROJECT\" --exclude out --exclude node_modules examples | tar -x && " MAKE
        " %s && find examples -exec touch -d 2001-01-01 {} +",
        target);
}

static void only_what_changed_is_rebuilt(void **state)
{
    build_copy("all");
    assert_exit(0, "test -s examples/out/fox.gif -a -s examples/out/fox.sheet.png");
    assert_exit(0, MAKE " -q");

    const char *log = assert_exit(0, "touch examples/fox/dance.json && " MAKE " -n").out;
    assert_contains(log, "pose-trace");
    assert_contains(log, "fox.gif");
    assert_null(strstr(log, "/rig-build"));
    assert_null(strstr(log, "/weights-solve"));

    log = assert_exit(0, "touch examples/fox/tail.png && " MAKE " -n").out;
    assert_contains(log, "/rig-build fox/rig.json");
}

static void check_gate_stops_make(const char *edit, const char *report)
{
    assert_exit(0, "jq '%s' \"$PROJECT/examples/fox/dance.json\" > examples/fox/dance.json", edit);
    for (int run = 0; run < 2; run++) {
        assert_contains(assert_exit(2, MAKE " out/fox.gif").err, "Error 2");
        assert_exit(0, "jq -e '.status == \"fail\"' examples/out/%s", report);
        assert_exit(1, "test examples/out/fox.gif -nt examples/fox/rig.json");
    }
}

static void a_failed_gate_stops_every_run(void **state)
{
    build_copy("out/fox.gif");
    check_gate_stops_make(".ik[0].target.fixed[1] += 100", "fox.pose.report.json");
    check_gate_stops_make(".tracks += [{bone: \"head\", property: \"x\", "
                          "keys: [{t: 0, v: 0}, {t: 2, v: 30}]}]",
                          "fox.motion.report.json");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(only_what_changed_is_rebuilt),
        TEST(a_failed_gate_stops_every_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
