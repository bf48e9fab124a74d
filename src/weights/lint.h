/* The lint's checks on one solved part. */
#ifndef SN_WEIGHTS_LINT_H
#define SN_WEIGHTS_LINT_H

#include "sinew/report.h"
#include "weights/graph.h"

typedef struct sn_lint {
    sn_context *cx; /* lasts for this part */
    const sn_rig *rig;
    const sn_part *part;
    sn_graph graph;
    int *core_of; /* per bone of the rig: its core in the part, or -1 */
    sn_report *report;
    sn_figure *figures; /* the part's */
} sn_lint;

/* The largest of some measure, and where it was first found. */
typedef struct sn_lint_worst {
    double value;
    int point, bone; /* or -1 */
} sn_lint_worst;

#define SN_LINT_NO_WORST ((sn_lint_worst){0, -1, -1})

/* NaN is worse than any number. */
static inline void sn_lint_note(sn_lint_worst *worst, double value, int point, int bone)
{
    if (value > worst->value || (isnan(value) && !isnan(worst->value))) {
        *worst = (sn_lint_worst){value, point, bone};
    }
}

/* Adds the gate `worst.value <= limit`, naming the part, the bone and the point's pixel. */
void sn_lint_gate(const sn_lint *lint, const char *name, sn_lint_worst worst, double limit,
                  const char *fix);

/* Each row on its own. */
bool sn_lint_rows(const sn_lint *lint);

/* How the weights spread over the mesh. */
bool sn_lint_seams(const sn_lint *lint);
bool sn_lint_leaks(const sn_lint *lint);
bool sn_lint_reach(const sn_lint *lint);
void sn_lint_gradient(const sn_lint *lint);

/* The morph targets and keys of a drawing. */
bool sn_lint_targets(sn_context *cx, const sn_part *part, sn_report *report);

#endif
