#include "base/memory.h"
#include "rig/skinning.h"
#include "weights/lint.h"

static const double sum_tolerance = 1e-6;
static const double drift_tolerance = 1e-4; /* world units */

/* Counts of faults, with the first of each; and the worst of each measure. */
typedef struct findings {
    sn_lint_worst empty, foreign, repeated, negative;
    sn_lint_worst influences, sum_error, drift, handle_shortfall;
} findings;

static void count_fault(sn_lint_worst *faults, int point, int bone)
{
    if (faults->value == 0) {
        *faults = (sn_lint_worst){0, point, bone};
    }
    faults->value++;
}

/* `rebind` carries a point from where each core's bone was when solved to where it is now. */
static void inspect_row(const sn_lint *lint, int point, const sn_affine *rebind, findings *found)
{
    const sn_skin *skin = lint->part->skin;
    const sn_vec2 place = lint->part->points[point];
    const int first = skin->rows.starts[point];
    const int end = skin->rows.starts[point + 1];
    if (first == end) {
        count_fault(&found->empty, point, -1);
        return;
    }
    double sum = 0;
    double top = 0;
    for (int i = first; i < end; i++) {
        const sn_influence *influence = &skin->rows.influences[i];
        const int bone = influence->bone;
        if (lint->core_of[bone] < 0) {
            count_fault(&found->foreign, point, bone);
        } else {
            const sn_vec2 landing = sn_apply(rebind[lint->core_of[bone]], place);
            sn_lint_note(&found->drift, sn_distance(landing, place), point, bone);
        }
        if (sn_find_influence(&skin->rows, point, bone) != i) {
            count_fault(&found->repeated, point, bone);
        }
        if (!(influence->weight >= 0 && isfinite(influence->weight))) {
            count_fault(&found->negative, point, bone);
        }
        sum += influence->weight;
        top = sn_max(top, influence->weight);
    }
    const int main_bone = skin->rows.influences[first].bone;
    sn_lint_note(&found->influences, end - first, point, main_bone);
    sn_lint_note(&found->sum_error, fabs(sum - 1), point, main_bone);
    if (skin->handles[point] >= 0) {
        const int owner = lint->part->cores[skin->handles[point]].bone;
        sn_lint_note(&found->handle_shortfall, 1 - top, point, owner);
    }
}

static void add_gates(const sn_lint *lint, const findings *found)
{
    const char *solve = "run weights-solve again; to set weights by hand, paint them in the source";
    sn_lint_gate(lint, "empty_row", found->empty, 0, solve);
    sn_lint_gate(lint, "foreign_bone", found->foreign, 0,
                 "add the bone to the part's bones, then run weights-solve again");
    sn_lint_gate(lint, "repeated_bone", found->repeated, 0, solve);
    sn_lint_gate(lint, "negative_weight", found->negative, 0, solve);
    sn_lint_gate(lint, "influences", found->influences, lint->part->max_influences,
                 "raise maxInfluences, or run weights-solve again");
    sn_lint_gate(lint, "weight_sum", found->sum_error, sum_tolerance, solve);
    sn_lint_gate(lint, "bind_drift", found->drift, drift_tolerance,
                 "the setup pose changed after solving; run weights-solve again");
    sn_lint_gate(lint, "handle_weight", found->handle_shortfall, sum_tolerance, solve);
    sn_figure_number(lint->figures, "maxInfluences", found->influences.value);
    sn_figure_number(lint->figures, "maxBindDrift", found->drift.value);
}

bool sn_lint_rows(const sn_lint *lint)
{
    const sn_part *part = lint->part;
    sn_affine *rebind = SN_NEW(lint->cx, sn_affine, part->core_count);
    if (!rebind) {
        return false;
    }
    for (int core = 0; core < part->core_count; core++) {
        rebind[core] = sn_compose(lint->rig->bones[part->cores[core].bone].setup,
                                  sn_invert(part->skin->bind[core]));
    }
    const sn_lint_worst none = SN_LINT_NO_WORST;
    findings found = {none, none, none, none, none, none, none, none};
    for (int point = 0; point < part->point_count; point++) {
        inspect_row(lint, point, rebind, &found);
    }
    add_gates(lint, &found);
    return true;
}
