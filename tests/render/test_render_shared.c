#include "support/support.h"

static void make_pelican(void)
{
    require_shared();
    assert_exit(0, "P=$SHARED/data/skin/pelican; rig-build $P/rig.json | weights-solve |"
                   "pose-trace - $P/motion.json --frames 20:23 -o trace.json");
}

/* The painted area in square units, from a render at `scale` pixels to the unit. */
static double painted_area(double scale)
{
    const double alpha =
        shell_number("render-skin trace.json --frame 20 --view -80,-60,80,80 --scale %g -f rgba |"
                     "od -An -v -tu1 -w4 | awk '{sum += $4} END {print sum}'",
                     scale);
    return alpha / 255 / (scale * scale);
}

static void the_pelican_keeps_its_mass_as_it_shrinks(void **state)
{
    make_pelican();
    const double full = painted_area(4);
    assert_true(full > 1000);
    const double scales[] = {3, 1.5, 1, 0.5};
    for (int i = 0; i < SN_COUNT(scales); i++) {
        assert_near(painted_area(scales[i]) / full, 1, 0.02);
    }
}

static void the_pelican_has_the_same_bytes_without_simd(void **state)
{
    make_pelican();
    assert_exit(0, "set -e; for width in 170 700; do\n"
                   "  render-skin trace.json --width $width -f rgba -o fast\n"
                   "  SINEW_NO_SIMD=1 render-skin trace.json --width $width -f rgba -o portable\n"
                   "  cmp fast portable\n"
                   "done");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_pelican_keeps_its_mass_as_it_shrinks),
        TEST(the_pelican_has_the_same_bytes_without_simd),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
