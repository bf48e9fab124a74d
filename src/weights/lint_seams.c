/* A seam: the handles of two bones so close that the weights have no room to blend. */
#include "base/memory.h"
#include "base/text.h"
#include "geometry/point_tree.h"
#include "weights/lint.h"

/* With more bones than this, only the gaps that are near the limit are listed. */
enum {
    MAX_BONES_FULLY_LISTED = 32
};

static const double gap_tolerance = 1e-9;

static bool find_min_transition(const sn_lint *lint, double *min_transition)
{
    const sn_graph *graph = &lint->graph;
    const sn_vec2 *points = lint->part->points;
    *min_transition = lint->part->lint.min_transition;
    if (*min_transition > 0) {
        return true;
    }
    double *lengths = SN_NEW(lint->cx, double, graph->edge_count);
    if (!lengths) {
        return false;
    }
    for (int i = 0; i < graph->edge_count; i++) {
        lengths[i] = sn_distance(points[graph->edges[i].from], points[graph->edges[i].to]);
    }
    *min_transition = 2 * sn_median_of(lengths, graph->edge_count);
    return true;
}

/* A tree of each core's handles. */
static sn_point_tree *gather_handles(const sn_lint *lint)
{
    const sn_part *part = lint->part;
    sn_point_tree *trees = SN_NEW(lint->cx, sn_point_tree, part->core_count);
    sn_tagged_point *handles = SN_NEW(lint->cx, sn_tagged_point, part->point_count);
    if (!trees || !handles) {
        return NULL;
    }
    for (int core = 0; core < part->core_count; core++) {
        int count = 0;
        for (int point = 0; point < part->point_count; point++) {
            if (part->skin->handles[point] == core) {
                handles[count++] = (sn_tagged_point){part->points[point], point};
            }
        }
        trees[core] = sn_point_tree_make(handles, count);
        handles += count;
    }
    return trees;
}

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
    const sn_point_tree *trees = gather_handles(lint);
    double min_transition = 0;
    if (!trees || !find_min_transition(lint, &min_transition)) {
        return false;
    }
    sn_figure_number(lint->figures, "minTransition", min_transition);
    for (int first = 0; first < lint->part->core_count; first++) {
        for (int second = first + 1; second < lint->part->core_count; second++) {
            check_pair(lint, trees, first, second, min_transition);
        }
    }
    return true;
}
