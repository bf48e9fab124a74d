/* A seam: the handles of two bones so close that the weights have no room to blend. */
#include "base/text.h"
#include "geometry/point_tree.h"
#include "weights/lint.h"

/* With more bones than this, only the gaps that are near the limit are listed. */
enum {
    MAX_BONES_FULLY_LISTED = 32
};

static const double gap_tolerance = 1e-9;

static void check_pair(const sn_lint *lint, const sn_point_tree *trees, int first, int second,
                       double min_transition)
{
    const sn_part *part = lint->part;
    const bool lists_all = part->core_count <= MAX_BONES_FULLY_LISTED;
    sn_nearest gap = {-1, lists_all ? INFINITY : 2 * min_transition};
    for (int i = 0; i < trees[first].count; i++) {
        sn_point_tree_search(&trees[second], trees[first].points[i].at, &gap);
    }
    if (gap.tag < 0) {
        return;
    }
    const char *bone = lint->rig->bones[part->cores[first].bone].name;
    const char *other = lint->rig->bones[part->cores[second].bone].name;
    const sn_vec2 pixel = part->mesh->texels[gap.tag];
    const sn_phrase detail =
        sn_phrase_of("gap to the core of %s at pixel %d,%d", other, (int)pixel.x, (int)pixel.y);
    const sn_phrase fix = sn_phrase_of(
        "raise coreInset or lower handleRadius of %s or %s, to widen the gap", bone, other);
    sn_gate gate = sn_gate_at_least("seam", gap.distance, min_transition - gap_tolerance);
    gate.part = part->name;
    gate.bone = bone;
    gate.detail = detail.text;
    gate.fix = fix.text;
    sn_report_add(lint->report, &gate);
    sn_figure_number(sn_figure_group(lint->figures, "handleGaps"),
                     sn_phrase_of("%s|%s", bone, other).text, gap.distance);
}

bool sn_lint_seams(const sn_lint *lint)
{
    const sn_point_tree *trees = sn_gather_handles(lint->cx, lint->part, lint->part->skin->handles);
    if (!trees) {
        return false;
    }
    const double declared = lint->part->lint.min_transition;
    const double min_transition =
        declared > 0 ? declared : SN_BLEND_EDGES * lint->graph.median_edge;
    sn_figure_number(lint->figures, "minTransition", min_transition);
    for (int first = 0; first < lint->part->core_count; first++) {
        for (int second = first + 1; second < lint->part->core_count; second++) {
            check_pair(lint, trees, first, second, min_transition);
        }
    }
    return true;
}
