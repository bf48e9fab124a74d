/* The examples that are scenes, built small. */
#include "support/support.h"

#define MAKE                                                                                       \
    "MAKEFLAGS= make -C \"$PROJECT/examples\" OUT=\"$PWD/out\" "                                   \
    "SINEW_BIN=\"$(dirname \"$(command -v rig-build)\")\" VIDEO='--height 40 --every 30'"

static void hello_passes_its_gates_and_has_sound(void **state)
{
    assert_string_equal(assert_exit(0, MAKE " \"$PWD/out/hello.mp4\"").err, "");
    assert_contains(
        assert_exit(0, "ffprobe -v error -show_entries stream=codec_type out/hello.mp4").out,
        "codec_type=audio");
}

/* How far the ball is from the palm of a layer, in the frame of that layer's first contact. */
static double miss_of(const char *who)
{
    const double contact = shell_number("jq 'first(.measured.timeline[].contact | numbers) * 30 | "
                                        "round' out/film/park-%s.motion.report.json",
                                        who);
    return shell_number(
        "pose-trace out/film/park.json --frames %g:%g | jq '(.rigs | map(.name)) as $names | "
        ".frames[0].rigs | .[$names | index(\"ball\")].placement[4:] as [$x, $y] | "
        ".[$names | index(\"%s\")].sockets.leftGrip | hypot(.[0] - $x; .[1] - $y)'",
        contact, contact, who);
}

static void the_film_passes_its_gates_and_hands_meet_the_ball(void **state)
{
    const double radius = 30;
    assert_string_equal(assert_exit(0, MAKE " \"$PWD/out/film.motion.ok\"").err, "");
    assert_true(miss_of("boy") < 3);
    assert_true(miss_of("girl") < radius);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(hello_passes_its_gates_and_has_sound),
        TEST(the_film_passes_its_gates_and_hands_meet_the_ball),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
