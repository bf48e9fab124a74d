#include "support/support.h"

static void a_drawing_goes_down_the_pipeline(void **state)
{
    assert_exit(0, "gzip < $PROJECT/examples/fox/svg/head.svg | rig-build --static | pose-trace | "
                   "render-skin --view canvas --width 64 --background rebeccapurple -o head.png");
    assert_contains(assert_exit(1, "rig-build $PROJECT/examples/fox/svg/head.svg").err,
                    "rig-build --static");
}

static void text_is_refused_or_skipped(void **state)
{
    write_text("sign.svg", "<svg><circle r='9'/><text id='label'>Open</text></svg>");
    assert_contains(assert_exit(1, "rig-build --static sign.svg -o sign.json").err,
                    "rig-build: sign.svg:#label: cannot draw text");
    assert_exit(1, "test -e sign.json");
    assert_contains(assert_exit(0, "rig-build --static --skip-unsupported sign.svg").err,
                    "warning: sign.svg:#label: skipped text");
}

static void a_gzip_bomb_is_refused(void **state)
{
    assert_exit(0, "(echo '<svg>'; head -c 270M /dev/zero) | gzip -1 > bomb.svgz");
    assert_contains(assert_exit(1, "rig-build --static bomb.svgz").err, "past the limit of 256 MB");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_drawing_goes_down_the_pipeline),
        TEST(text_is_refused_or_skipped),
        TEST(a_gzip_bomb_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
