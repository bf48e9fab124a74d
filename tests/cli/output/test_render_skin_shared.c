#include "support/support.h"

static void the_pelican_lasts_two_seconds(void **state)
{
    require_shared();
    assert_exit(0, "pelican=\"$SHARED/data/skin/pelican\";"
                   "rig-build \"$pelican\"/rig.json | weights-solve |"
                   "pose-trace - \"$pelican\"/motion.json -o t.json");
    const char *const files[] = {"a.gif", "a.mp4", "a.webm", "a.mov"};
    for (int i = 0; i < SN_COUNT(files); i++) {
        assert_exit(0, "render-skin t.json --width 64 -o %s", files[i]);
        assert_near(
            shell_number("ffprobe -v error -show_entries format=duration -of csv=p=0 %s", files[i]),
            2, 1e-6);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_pelican_lasts_two_seconds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
