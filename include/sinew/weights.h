/* Solving skin weights, and checking them before anything moves. */
#ifndef SINEW_WEIGHTS_H
#define SINEW_WEIGHTS_H

#include "sinew/report.h"
#include "sinew/rig.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sn_solve_options {
    sn_weight_method method; /* harmonic or nearest, for parts whose weights are not painted */
    bool correct; /* gives every joint correctives; a part that has them keeps them anyway */
    bool attach;  /* a bone that is off its art takes the nearest, where it would be refused */
} sn_solve_options;

sn_solve_options sn_solve_defaults(void);

/* Gives a new skin to each part with two or more bones. The parts must be built, and their
 * weight maps decoded. */
bool sn_weights_solve(sn_context *cx, sn_rig *rig, const sn_solve_options *options);

/* Adds gates and figures for every part. Refuses a part that is not built or not solved. */
bool sn_weights_lint(sn_context *cx, const sn_rig *rig, sn_report *report);

/* Turns each joint of each weighted part through its range, and adds the angles at which it first
 * folds and the area that it loses. The range is a gate where the bone's limits declare it. `range`
 * declares so many degrees either way for the other joints; 0 only measures them. Parts that cannot
 * be posed are left to sn_weights_lint(). Until its picture is decoded, all of a mesh is ink. */
bool sn_weights_sweep(sn_context *cx, const sn_rig *rig, double range, sn_report *report);

/* Adds a gate for each part of `rig` that fails if `source`, the authored rig as it is today, no
 * longer says the same about it; and one for parts that only the source has. */
void sn_weights_lint_source(const sn_rig *rig, const sn_rig *source, sn_report *report);

#ifdef __cplusplus
}
#endif

#endif
