/* Each bone's weight w is 1 on its own handles, 0 on the others', and between them satisfies
 *
 *     sum over the neighbours j of i:  c_ij (w_i - w_j) = 0,
 *
 * where c_ij is the edge's cotangent weight. Every c_ij is kept positive, so w stays within 0..1
 * and has no peak away from its handles. The matrix is the same for all bones. */
#include <string.h>

#include "base/memory.h"
#include "base/sorting.h"
#include "geometry/sparse.h"
#include "weights/solver.h"

enum {
    BONES_PER_PASS = 16
};

/* The least c_ij, as a share of the median positive one. */
static const double conductance_floor = 1e-3;

/* The term c_ij w_j of a free point's equation whose neighbour j is a handle. */
typedef struct pull {
    int unknown, core;
    double conductance;
} pull;

typedef struct laplace {
    int size;
    int *unknowns; /* per point: its equation, or -1 for a handle and on an island without any */
    int entry_count, pull_count;
    sn_sparse_entry *entries;
    pull *pulls;
} laplace;

static bool number_unknowns(const sn_solver *solver, laplace *system)
{
    const int point_count = solver->part->point_count;
    const int *handles = solver->skin->handles;
    const bool *anchored = sn_find_anchored(solver->cx, &solver->graph, handles, point_count);
    system->unknowns = SN_NEW(solver->cx, int, point_count);
    if (!anchored || !system->unknowns) {
        return false;
    }
    for (int i = 0; i < point_count; i++) {
        system->unknowns[i] = handles[i] < 0 && anchored[i] ? system->size++ : -1;
    }
    return true;
}

static bool find_least_conductance(const sn_solver *solver, double *least)
{
    SN_SCRATCH(scratch, solver->cx);
    double *positive = SN_NEW(&scratch, double, solver->graph.edge_count);
    if (!positive) {
        return false;
    }
    int count = 0;
    for (int i = 0; i < solver->graph.edge_count; i++) {
        positive[count] = solver->graph.edges[i].cotangent;
        count += positive[count] > 0;
    }
    *least = conductance_floor * (count > 0 ? sn_median_of(positive, count) : 1);
    return true;
}

/* Adds an edge to the equation of `point`, if it has one. Entry i is the diagonal of row i. */
static void couple(const sn_solver *solver, laplace *system, int point, int neighbour,
                   double conductance)
{
    const int row = system->unknowns[point];
    const int column = system->unknowns[neighbour];
    if (row < 0) {
        return;
    }
    system->entries[row].value += conductance;
    if (column < 0) {
        system->pulls[system->pull_count++] =
            (pull){row, solver->skin->handles[neighbour], conductance};
    } else if (column > row) {
        system->entries[system->entry_count++] = (sn_sparse_entry){row, column, -conductance};
    }
}

static bool assemble(const sn_solver *solver, laplace *system)
{
    double least = 0;
    if (!number_unknowns(solver, system) || !find_least_conductance(solver, &least)) {
        return false;
    }
    system->entries = SN_NEW(solver->cx, sn_sparse_entry, system->size + solver->graph.edge_count);
    system->pulls = SN_NEW(solver->cx, pull, solver->graph.edge_count);
    if (!system->entries || !system->pulls) {
        return false;
    }
    for (int row = 0; row < system->size; row++) {
        system->entries[system->entry_count++] = (sn_sparse_entry){row, row, 0};
    }
    for (int i = 0; i < solver->graph.edge_count; i++) {
        const sn_graph_edge *edge = &solver->graph.edges[i];
        const double conductance = sn_max(edge->cotangent, least);
        couple(solver, system, edge->from, edge->to, conductance);
        couple(solver, system, edge->to, edge->from, conductance);
    }
    return true;
}

static void solve_pass(const sn_solver *solver, const laplace *system,
                       const sn_factorization *factor, int first_core, double *values)
{
    const sn_part *part = solver->part;
    const int left = part->core_count - first_core;
    const int width = left < BONES_PER_PASS ? left : BONES_PER_PASS;
    memset(values, 0, (size_t)system->size * (size_t)width * sizeof *values);
    for (int i = 0; i < system->pull_count; i++) {
        const pull *term = &system->pulls[i];
        const int column = term->core - first_core;
        if (column >= 0 && column < width) {
            values[term->unknown * width + column] += term->conductance;
        }
    }
    sn_sparse_solve(factor, values, width);
    for (int point = 0; point < part->point_count; point++) {
        const int row = system->unknowns[point];
        for (int column = 0; row >= 0 && column < width; column++) {
            sn_solver_offer(solver, point, part->cores[first_core + column].bone,
                            sn_min(values[row * width + column], 1));
        }
    }
}

bool sn_solve_harmonic(const sn_solver *solver)
{
    const sn_part *part = solver->part;
    laplace system = {0};
    if (!assemble(solver, &system)) {
        return false;
    }
    const sn_factorization *factor =
        sn_factorize(solver->cx, system.size, system.entries, system.entry_count);
    double *values = SN_NEW(solver->cx, double, system.size *BONES_PER_PASS);
    if (!factor || !values) {
        return false;
    }
    for (int core = 0; core < part->core_count; core += BONES_PER_PASS) {
        solve_pass(solver, &system, factor, core, values);
    }
    for (int point = 0; point < part->point_count; point++) {
        const int core = solver->skin->handles[point];
        if (core >= 0) {
            sn_solver_offer(solver, point, part->cores[core].bone, 1);
        }
    }
    return true;
}
