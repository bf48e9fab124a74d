/* Limbs to solve, drawn and painted, and ways to bend them. */
#ifndef TESTS_WEIGHTS_LIMBS_H
#define TESTS_WEIGHTS_LIMBS_H

#include "sinew/build.h"
#include "sinew/weights.h"
#include "support/limb.h"
#include "support/play.h"
#include "weights/sweep.h"

/* Bones "upper" and "lower", each 100 long, from (0, 0) along +x. `lower` is more members of that
 * bone, and `more` of the part; each is "" or starts with a comma. */
static inline sn_rig *drawn_limb(const char *items, const char *lower, const char *more)
{
    sn_rig *rig =
        rig_of("'bones':[{'name':'upper','length':100},{'name':'lower','parent':'upper',"
               "'x':100,'length':100%s}],'parts':[{'name':'limb','bones':['upper','lower'],"
               "'items':[%s]%s}]",
               lower, items, more);
    assert_no_error();
    return rig;
}

static inline const char *box_item(double left, double top, double right, double bottom)
{
    return sn_format(cx,
                     "{'type':'path','closed':true,'vertices':[{'point':[%g,%g]},{'point':[%g,%g]},"
                     "{'point':[%g,%g]},{'point':[%g,%g]}]},{'type':'fill'}",
                     left, top, right, top, right, bottom, left, bottom);
}

static inline sn_rig *drawn_bar(double half_width, const char *lower, const char *more)
{
    return drawn_limb(box_item(0, -half_width, 200, half_width), lower, more);
}

/* Takes away the insets that make_limb() declares. */
static inline sn_rig *without_settings(sn_rig *rig)
{
    for (int i = 0; i < rig->parts->core_count; i++) {
        rig->parts->cores[i] = sn_core_defaults(i);
    }
    return rig;
}

static inline sn_rig *painted_bar(int bone_count, int bone_length, int width)
{
    sn_rig *rig = without_settings(make_limb(bone_count * bone_length, width + 20, bone_count));
    paint_box(&rig->pictures[0].image, 0, 10, bone_count * bone_length, 10 + width, 255);
    return rig;
}

static inline sn_rig *solved_with(sn_rig *rig, bool correct)
{
    const sn_solve_options options = {.correct = correct};
    const bool solved = sn_rig_build(cx, rig) && sn_weights_solve(cx, rig, &options);
    assert_no_error();
    assert_true(solved);
    return rig;
}

/* The first part, with one bone turned. */
static inline sn_verdict bent(const sn_rig *rig, int bone, double degrees)
{
    return sn_rehearse(sn_rehearsal_create(cx, rig, rig->parts), &(sn_turn){bone, degrees}, 1);
}

static inline void assert_passes_lint(const sn_rig *rig)
{
    sn_report *report = sn_report_create(cx);
    assert_true(sn_weights_lint(cx, rig, report) && sn_weights_sweep(cx, rig, 0, report));
    for (int i = 0; i < report->gate_count; i++) {
        assert_string_equal(report->gates[i].passed ? "" : report->gates[i].name, "");
    }
}

#endif
