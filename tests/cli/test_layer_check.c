/* scripts/check-layers, on a tree of a few files. */
#include "support/support.h"

#define CHECK "\"$PROJECT/scripts/check-layers\" ."

static void an_include_that_points_up_fails(void **state)
{
    static const char *const CASES[][3] = {
        {"src/rig/a.c", "#include \"formats/json.h\"\n", "rig cannot use formats/json.h"},
        {"src/base/a.c", "#include \"sinew/rig.h\"\n", "of the higher layer rig"},
        {"src/formats/a.c", "#include <libavutil/log.h>\n", "private files of: media"},
        {"include/sinew/rig.h", "#include \"base/text.h\"\n", "a public header cannot"},
    };
    assert_exit(0, "mkdir -p include/sinew tools src/{base,rig,formats}");
    write_text("src/rig/good.c", "#include \"base/text.h\"\n#include \"sinew/curve.h\"\n");
    assert_exit(0, CHECK);
    for (int i = 0; i < SN_COUNT(CASES); i++) {
        write_text(CASES[i][0], CASES[i][1]);
        assert_contains(assert_exit(2, CHECK).out, CASES[i][2]);
        write_text(CASES[i][0], "");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(an_include_that_points_up_fails)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
