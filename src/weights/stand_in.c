/* Harmonic weights for a drawing, or for joined parts, are solved on a mesh over the paint, and
 * read from that. */
#include "base/memory.h"
#include "rig/deform/cage.h"
#include "rig/joins.h"
#include "weights/solver.h"

enum {
    LATTICE_CELLS = 6000,
    CORRECTED_CELLS = 400,
    CORRECTED_CELLS_PER_BONE = 120
};

/* Correctives decide the shape of a joint, so its weights need less care. */
static int lattice_cells(const sn_part *part, bool is_corrected)
{
    const int coarse = CORRECTED_CELLS + CORRECTED_CELLS_PER_BONE * part->core_count;
    return is_corrected && coarse < LATTICE_CELLS ? coarse : LATTICE_CELLS;
}

static bool make_stand_in(sn_context *cx, const sn_rig *rig, const sn_part *part, bool is_corrected,
                          sn_stand_in *made)
{
    made->part = *part;
    if ((part->join != 0 && !sn_unite_parts(cx, rig, part, &made->part)) ||
        !sn_cage_make(cx, &made->part, 0, lattice_cells(part, is_corrected), &made->cage)) {
        return false;
    }
    made->mesh = (sn_mesh){.texels = made->cage.nodes,
                           .triangle_count = made->cage.triangle_count,
                           .triangles = made->cage.triangles};
    made->part.drawing = NULL;
    made->part.mesh = &made->mesh;
    made->part.point_count = made->cage.node_count;
    made->part.points = made->cage.nodes;
    return true;
}

bool sn_stand_in_remake(sn_context *cx, const sn_rig *rig, const sn_part *part, sn_stand_in *made)
{
    const sn_solve_options options = {
        .method = SN_WEIGHTS_HARMONIC, .correct = part->skin->is_corrected, .attach = true};
    return make_stand_in(cx, rig, part, options.correct, made) &&
           sn_solve_again(cx, rig, &made->part, options);
}

/* A point is a handle when all that it is read from is. */
static void carry_to_point(const sn_solver *solver, const sn_stand_in *from, int point,
                           double *weights)
{
    const sn_part *part = solver->part;
    const sn_skin *skin = from->part.skin;
    const sn_blend blend = sn_cage_locate(&from->cage, part->points[point]);
    int handle = skin->handles[blend.nodes[0]];
    for (int k = 0; k < blend.count; k++) {
        const int node = blend.nodes[k];
        handle = skin->handles[node] == handle ? handle : -1;
        for (int i = skin->rows.starts[node]; i < skin->rows.starts[node + 1]; i++) {
            const sn_influence influence = skin->rows.influences[i];
            weights[sn_part_core_of(part, influence.bone)] += blend.weights[k] * influence.weight;
        }
    }
    solver->skin->handles[point] =
        handle < 0 ? -1 : sn_part_core_of(part, from->part.cores[handle].bone);
    for (int core = 0; core < part->core_count; core++) {
        sn_solver_offer(solver, point, part->cores[core].bone, weights[core]);
        weights[core] = 0;
    }
}

bool sn_take_from_stand_in(const sn_solver *solver)
{
    const sn_part *part = solver->part;
    double *weights = SN_NEW(solver->cx, double, part->core_count);
    const bool is_first = sn_join_leader(solver->rig, part) == part;
    sn_stand_in stand_in;
    if (!weights ||
        !make_stand_in(solver->cx, solver->rig, part, solver->options.correct, &stand_in) ||
        !(is_first ? sn_solve_part : sn_solve_again)(solver->cx, solver->rig, &stand_in.part,
                                                     solver->options)) {
        return false;
    }
    for (int core = 0; core < part->core_count; core++) {
        const int same = sn_part_core_of(&stand_in.part, part->cores[core].bone);
        solver->skin->radii[core] = stand_in.part.skin->radii[same];
        solver->skin->insets[core] = stand_in.part.skin->insets[same];
    }
    for (int point = 0; point < part->point_count; point++) {
        carry_to_point(solver, &stand_in, point, weights);
    }
    return true;
}
