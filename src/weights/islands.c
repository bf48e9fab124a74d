/* Loose pieces of art that no core touches, such as a stray pixel or a floating eyebrow. */
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "geometry/point_tree.h"
#include "weights/solver.h"

static bool is_loose(const sn_solver *solver, int point)
{
    return sn_solver_row(solver, point)->weight == 0;
}

static void warn_of(const sn_solver *solver, int island_count, int first_point)
{
    const sn_vec2 pixel = solver->part->mesh->texels[first_point];
    sn_warn(solver->cx, solver->rig->file, sn_phrase_of("part \"%s\"", solver->part->name).text,
            "%d %s no bone, %s pixel %d,%d, and will follow the nearest part of the figure; erase "
            "stray paint, or give a loose piece a bone",
            island_count, island_count == 1 ? "island has" : "islands have",
            island_count == 1 ? "near" : "the first near", (int)pixel.x, (int)pixel.y);
}

bool sn_attach_islands(const sn_solver *solver)
{
    const sn_part *part = solver->part;
    const int *islands = solver->graph.islands;
    sn_tagged_point *figure = SN_NEW(solver->cx, sn_tagged_point, part->point_count);
    sn_nearest *leaders = SN_NEW(solver->cx, sn_nearest, part->point_count); /* per island */
    if (!figure || !leaders) {
        return false;
    }
    int figure_count = 0;
    int island_count = 0;
    int first_loose = 0;
    for (int i = part->point_count - 1; i >= 0; i--) {
        if (!is_loose(solver, i)) {
            figure[figure_count++] = (sn_tagged_point){part->points[i], i};
        } else if (islands[i] == i) {
            leaders[i] = SN_NOTHING_NEAR;
            island_count++;
            first_loose = i;
        }
    }
    if (island_count == 0) {
        return true;
    }
    warn_of(solver, island_count, first_loose);
    const sn_point_tree tree = sn_point_tree_make(figure, figure_count);
    for (int i = 0; i < part->point_count; i++) {
        if (is_loose(solver, i)) {
            sn_point_tree_search(&tree, part->points[i], &leaders[islands[i]]);
        }
    }
    for (int i = 0; i < part->point_count; i++) {
        if (is_loose(solver, i)) {
            memcpy(sn_solver_row(solver, i), sn_solver_row(solver, leaders[islands[i]].tag),
                   (size_t)solver->width * sizeof(sn_influence));
        }
    }
    return true;
}
