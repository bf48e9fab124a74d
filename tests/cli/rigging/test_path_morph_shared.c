/* path-morph on pairs of Material Design icons. */
#include "support/support.h"

#define ICONS "cd \"$SHARED/data/morph\" && "

static void no_pair_crosses_or_loses_area(void **state)
{
    require_shared();
    assert_near(shell_number(ICONS "tail -n +2 pairs.tsv | while read -r a b _; do"
                                   " path-morph $a.svg $b.svg --frames 21 --format paths"
                                   " --max-loop 0 --max-area-error 0.011 || exit; done |"
                                   " grep -c '^M[-0-9. LC]*Z$'"),
                30 * 21, 0);
}

static double turn_between(const char *from, const char *to)
{
    assert_exit(0, "path-morph \"$SHARED\"/data/morph/{%s,%s}.svg --report r.json", from, to);
    return shell_number("jq '.measured.legs[0].shapes[0].turn' r.json");
}

static void turned_icons_turn_and_others_stay_upright(void **state)
{
    require_shared();
    assert_near(turn_between("arrow-right-bold", "arrow-up-bold"), -90, 0.5);
    assert_near(turn_between("chevron-right", "chevron-up"), -90, 0.5);
    assert_near(turn_between("horse", "elephant"), 0, 0);
    assert_near(turn_between("heart", "star"), 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(no_pair_crosses_or_loses_area),
        TEST(turned_icons_turn_and_others_stay_upright),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
