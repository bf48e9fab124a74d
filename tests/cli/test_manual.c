/* The manual's commands run, and its links lead somewhere. */
#include "support/support.h"

static void the_tutorial_makes_a_talking_video(void **state)
{
    const shell_result result = assert_exit(
        0, "sed -n '/^```sh$/,/^```$/{/^```/!p}' \"$PROJECT/docs/tutorial.md\" > steps &&"
           " SINEW_DATA=\"$PROJECT/data\" bash -euo pipefail steps");
    assert_string_equal(result.err, "");
    const char *streams =
        assert_exit(0, "ffprobe -v error -show_entries stream=codec_type shot.mp4").out;
    assert_contains(streams, "codec_type=video");
    assert_contains(streams, "codec_type=audio");
    assert_exit(0, "test -s check.png -a -s sheet.png");
}

static void every_link_has_its_file_and_heading(void **state)
{
    write_text(
        "check",
        "for page in README.md docs/*.md docs/*/*.md examples/*/*.md; do\n"
        "  grep -oP '\\]\\(\\K(?!https?:)[^)]+' $page | while IFS='#' read -r file part; do\n"
        "    target=${file:+$(dirname $page)/$file}\n"
        "    test -e ${target:=$page} || echo $page: $file\n"
        "    test -z \"$part\" || sed -n 's/^#\\+ //p' $target | tr 'A-Z ' a-z- |\n"
        "      tr -cd 'a-z0-9_\\n-' | grep -qx -- $part || echo $page: $file#$part\n"
        "  done\n"
        "done\n");
    assert_string_equal(assert_exit(0, "cd \"$PROJECT\" && bash \"$OLDPWD/check\"").out, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_tutorial_makes_a_talking_video),
        TEST(every_link_has_its_file_and_heading),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
