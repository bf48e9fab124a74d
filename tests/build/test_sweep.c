/* Every control at both extremes, on every stock rig and each view of the sheet. */
#include <stdio.h>
#include <string.h>

#include "sinew/formats.h"
#include "support/sweep.h"

static int count_flaws(const sn_rig *rig, const char *name, int least_poses)
{
    assert_no_error();
    const sweep_result result = sweep(rig, true);
    assert_true(result.pose_count >= least_poses);
    if (result.text[0]) {
        fprintf(stderr, "%s:\n%s", name, result.text);
    }
    return result.text[0] != '\0';
}

static void stock_rigs_have_no_gap_fold_or_wrong_overlap(void **state)
{
    char *names = sn_copy_text(
        cx, assert_exit(0, "cd \"$PROJECT/data/stock\" && basename -s .svg *.svg").out);
    int rigs = 0;
    int flawed = 0;
    for (const char *name = strsep(&names, "\n"); name[0]; name = strsep(&names, "\n")) {
        flawed += count_flaws(sn_rig_read(cx, sn_format(cx, "stock:%s", name)), name, 20);
        rigs++;
    }
    assert_true(rigs >= 5);
    assert_int_equal(flawed, 0);
}

static void the_sheet_has_none_in_any_view(void **state)
{
    static const char *const VIEWS[] = {"front", "threeQuarter", "side"};
    int flawed = 0;
    for (int i = 0; i < SN_COUNT(VIEWS); i++) {
        flawed += count_flaws(build_puppet("\"$PROJECT/data/sheet.svg\" --view %s", VIEWS[i]),
                              VIEWS[i], 100);
    }
    assert_int_equal(flawed, 0);
}

static void the_sweep_finds_an_eye_that_leaves_the_head(void **state)
{
    sn_rig *rig = sn_rig_read(cx, "stock:face");
    const int eye = bone_named(rig, "leftEye");
    for (int i = 0; i < rig->driver_count; i++) {
        const sn_track *driver = &rig->drivers[i];
        const bool slides_eye = driver->target == eye && (driver->property == SN_PROPERTY_X ||
                                                          driver->property == SN_PROPERTY_Y);
        for (int k = 0; slides_eye && k < driver->value.curve.key_count; k++) {
            driver->value.curve.values[k] *= 4;
        }
    }
    assert_contains(sweep(rig, true).text, "headTurn=1: a feature leaves the head");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(stock_rigs_have_no_gap_fold_or_wrong_overlap),
        TEST(the_sheet_has_none_in_any_view),
        TEST(the_sweep_finds_an_eye_that_leaves_the_head),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
