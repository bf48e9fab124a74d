/* Where each bone's weight gets to, and how fast it changes. */
#include <stdlib.h>

#include "base/memory.h"
#include "rig/skinning.h"
#include "weights/lint.h"
#include "weights/solver.h"

/* One connected piece of a bone's support. */
typedef struct piece {
    int core, island;
    int point; /* its lowest */
} piece;

typedef SN_LIST(piece) piece_list;

static int compare_pieces(const void *a, const void *b)
{
    const piece *p = a;
    const piece *q = b;
    if (p->core != q->core) {
        return p->core - q->core;
    }
    return p->island != q->island ? p->island - q->island : p->point - q->point;
}

static bool list_pieces(const sn_lint *lint, piece_list *pieces)
{
    const sn_weight_rows *rows = &lint->part->skin->rows;
    const int *roots = sn_support_pieces(lint->cx, &lint->graph, rows, lint->part->point_count);
    if (!roots) {
        return false;
    }
    for (int point = 0; point < lint->part->point_count; point++) {
        for (int i = rows->starts[point]; i < rows->starts[point + 1]; i++) {
            const sn_influence *influence = &rows->influences[i];
            const piece found = {lint->core_of[influence->bone], lint->graph.islands[point], point};
            const bool starts_piece = roots[i] == i && influence->weight > SN_SUPPORT_WEIGHT &&
                                      sn_find_influence(rows, point, influence->bone) == i;
            if (starts_piece && found.core >= 0 && !SN_PUSH(lint->cx, pieces, found)) {
                return false;
            }
        }
    }
    if (pieces->count > 0) {
        qsort(pieces->items, (size_t)pieces->count, sizeof(piece), compare_pieces);
    }
    return true;
}

bool sn_lint_leaks(const sn_lint *lint)
{
    piece_list pieces = {0};
    if (!list_pieces(lint, &pieces)) {
        return false;
    }
    const char *fix = lint->part->skin->method == SN_WEIGHTS_PAINTED
                          ? "erase the bone's stray patch of weight, or join it to the rest"
                          : "lower the bone's handleRadius so that its core stays on one limb, or "
                            "split the part";
    if (lint->part->skin->method == SN_WEIGHTS_FALLOFF) {
        fix = "lower the bone's radius, or have the weights solved, which keeps them on one limb";
    }
    sn_figure *figures = sn_figure_group(lint->figures, "influenceIslands");
    int next = 0;
    for (int core = 0; core < lint->part->core_count; core++) {
        const int bone = lint->part->cores[core].bone;
        sn_lint_worst worst = {0, -1, bone};
        int on_island = 0;
        for (; next < pieces.count && pieces.items[next].core == core; next++) {
            const piece *here = &pieces.items[next];
            on_island = on_island > 0 && here[-1].island == here->island ? on_island + 1 : 1;
            sn_lint_note(&worst, on_island, here->point, bone);
        }
        sn_lint_gate(lint, "leak", worst, 1, fix);
        sn_figure_number(figures, lint->rig->bones[bone].name, worst.value);
    }
    return true;
}

static void note_reach(const sn_lint *lint, int point, int core, sn_lint_worst *reaches)
{
    const int bone = lint->part->cores[core].bone;
    const double reach = sn_bone_distance(&lint->rig->bones[bone], lint->part->points[point]);
    sn_lint_note(&reaches[core], reach, point, bone);
}

/* No weight spread to an island without handles: the solver attached it, and said so. */
static bool note_support_reach(const sn_lint *lint, sn_lint_worst *reaches)
{
    const sn_skin *skin = lint->part->skin;
    const int point_count = lint->part->point_count;
    const bool *anchored = sn_find_anchored(lint->cx, &lint->graph, skin->handles, point_count);
    if (!anchored) {
        return false;
    }
    for (int point = 0; point < point_count; point++) {
        if (skin->method == SN_WEIGHTS_HARMONIC && lint->part->mesh && !anchored[point]) {
            continue;
        }
        for (int i = skin->rows.starts[point]; i < skin->rows.starts[point + 1]; i++) {
            const sn_influence *influence = &skin->rows.influences[i];
            const int core = lint->core_of[influence->bone];
            if (core >= 0 && influence->weight > SN_SUPPORT_WEIGHT) {
                note_reach(lint, point, core, reaches);
            }
        }
    }
    return true;
}

bool sn_lint_reach(const sn_lint *lint)
{
    const sn_part *part = lint->part;
    sn_lint_worst *reaches = SN_NEW(lint->cx, sn_lint_worst, part->core_count);
    if (!reaches) {
        return false;
    }
    for (int core = 0; core < part->core_count; core++) {
        reaches[core] = (sn_lint_worst){0, -1, part->cores[core].bone};
    }
    if (part->skin && !note_support_reach(lint, reaches)) {
        return false;
    }
    for (int point = 0; !part->skin && point < part->point_count; point++) {
        note_reach(lint, point, 0, reaches);
    }
    sn_figure *figures = sn_figure_group(lint->figures, "maxReach");
    for (int core = 0; core < part->core_count; core++) {
        sn_figure_number(figures, lint->rig->bones[reaches[core].bone].name, reaches[core].value);
        if (part->lint.max_reach > 0) {
            sn_lint_gate(lint, "reach", reaches[core], part->lint.max_reach,
                         "give the art there a nearer bone, or a part of its own");
        }
    }
    return true;
}

/* The change, along an edge, in each weight that the edge's first point has. */
static void note_gradients(const sn_lint *lint, int point, int neighbour, sn_lint_worst *worst)
{
    const sn_weight_rows *rows = &lint->part->skin->rows;
    const double length = sn_distance(lint->part->points[point], lint->part->points[neighbour]);
    for (int i = rows->starts[point]; length > 0 && i < rows->starts[point + 1]; i++) {
        const sn_influence *here = &rows->influences[i];
        const int there = sn_find_influence(rows, neighbour, here->bone);
        const double change = here->weight - (there < 0 ? 0 : rows->influences[there].weight);
        sn_lint_note(worst, fabs(change) / length, point, here->bone);
    }
}

void sn_lint_gradient(const sn_lint *lint)
{
    sn_lint_worst worst = SN_LINT_NO_WORST;
    for (int i = 0; i < lint->graph.edge_count; i++) {
        const sn_graph_edge *edge = &lint->graph.edges[i];
        note_gradients(lint, edge->from, edge->to, &worst);
        note_gradients(lint, edge->to, edge->from, &worst);
    }
    sn_figure_number(lint->figures, "maxWeightGradientPerUnit", worst.value);
    if (lint->part->lint.max_gradient > 0) {
        sn_lint_gate(lint, "gradient", worst, lint->part->lint.max_gradient,
                     "widen the blend there: raise coreInset, or soften the painted weights");
    }
}
