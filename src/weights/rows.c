/* From raw weights to rows that are pruned, limited and sum to 1. */
#include "base/memory.h"
#include "weights/solver.h"

/* Weights are whole multiples of one over this, so that they survive being written as text. */
static const double weight_steps = 1e9;

void sn_solver_offer(const sn_solver *solver, int point, int bone, double weight)
{
    sn_influence *row = sn_solver_row(solver, point);
    int slot = solver->width - 1;
    if (!(weight > row[slot].weight)) {
        return;
    }
    for (; slot > 0 && weight > row[slot - 1].weight; slot--) {
        row[slot] = row[slot - 1];
    }
    row[slot] = (sn_influence){bone, weight};
}

/* Drops empty influences and scales the others to sum to 1. Returns how many are left. The
 * lighter ones are rounded down, so the heaviest, which takes up the rest, stays first. */
static int normalise(sn_influence *row, int count)
{
    double sum = 0;
    for (int i = 0; i < count; i++) {
        sum += row[i].weight;
    }
    double steps_left = weight_steps;
    int kept = 1;
    for (int i = 1; i < count; i++) {
        const double steps = floor(row[i].weight / sum * weight_steps);
        if (steps > 0) {
            row[kept++] = (sn_influence){row[i].bone, steps / weight_steps};
            steps_left -= steps;
        }
    }
    row[0].weight = steps_left / weight_steps;
    return kept;
}

/* The heaviest influence stays however light it is. */
static void pack(const sn_solver *solver, const sn_weight_rows *rows)
{
    /* Two parts would be pruned at different places, and so would part. */
    const double least = solver->part->join != 0 ? 0 : solver->part->prune_below;
    int used = 0;
    for (int point = 0; point < solver->part->point_count; point++) {
        const sn_influence *slots = sn_solver_row(solver, point);
        sn_influence *row = rows->influences + used;
        int count = 0;
        do {
            row[count] = slots[count];
            count++;
        } while (count < solver->width && slots[count].weight >= least);
        used += normalise(row, count);
        rows->starts[point + 1] = used;
    }
}

/* A harmonic weight falls all the way from its core, but the influence limit can cut its support
 * and strand a patch of it. Drops each patch in which its bone is nowhere the heaviest. */
static bool drop_stranded(const sn_solver *solver, const sn_weight_rows *rows)
{
    const int point_count = solver->part->point_count;
    const int *pieces = sn_support_pieces(solver->cx, &solver->graph, rows, point_count);
    bool *leads = SN_NEW(solver->cx, bool, rows->starts[point_count]);
    const bool *anchored =
        sn_find_anchored(solver->cx, &solver->graph, solver->skin->handles, point_count);
    if (!pieces || !leads || !anchored) {
        return false;
    }
    for (int point = 0; point < point_count; point++) {
        leads[pieces[rows->starts[point]]] = true;
    }
    for (int point = 0; point < point_count; point++) {
        if (!anchored[point]) {
            continue;
        }
        sn_influence *slots = sn_solver_row(solver, point);
        int kept = 0;
        for (int i = rows->starts[point]; i < rows->starts[point + 1]; i++) {
            if (leads[pieces[i]]) {
                slots[kept++] = rows->influences[i];
            }
        }
        for (; kept < solver->width; kept++) {
            slots[kept].weight = 0;
        }
    }
    return true;
}

bool sn_solver_finish(sn_context *cx, const sn_solver *solver)
{
    const size_t point_count = (size_t)solver->part->point_count;
    sn_weight_rows *rows = &solver->skin->rows;
    rows->starts = SN_NEW(cx, int, point_count + 1);
    rows->influences = SN_NEW(cx, sn_influence, point_count * (size_t)solver->width);
    if (!rows->starts || !rows->influences) {
        return false;
    }
    pack(solver, rows);
    if (solver->skin->method == SN_WEIGHTS_HARMONIC && !sn_needs_stand_in(solver->part)) {
        if (!drop_stranded(solver, rows)) {
            return false;
        }
        pack(solver, rows);
    }
    return true;
}
