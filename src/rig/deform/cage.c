#include "rig/deform/cage.h"

#include "base/error.h"
#include "base/memory.h"

/* Cells along the drawing's diagonal: to measure its area, and at the most. */
static const double SURVEY_CELLS = 64;
static const double MOST_CELLS = 512;

static const double ON_TRIANGLE = 1e-6; /* world units */

static bool cover(sn_context *cx, const sn_part *part, double spacing, int cell_count,
                  sn_coverage *coverage)
{
    SN_SCRATCH(scratch, cx);
    const double diagonal =
        part->point_count > 0 ? sn_length(sn_box_size(sn_coverage_box(part))) : 0;
    sn_coverage survey = {0};
    if (diagonal > 0 && !sn_coverage_make(&scratch, part, diagonal / SURVEY_CELLS, &survey)) {
        return false;
    }
    if (survey.covered_count == 0) {
        return sn_fail(cx, NULL, NULL, "the drawing has no extent to bend; give it an outline");
    }
    const double fitted = survey.step * sqrt((double)survey.covered_count / cell_count);
    const double step = sn_clamp(spacing > 0 ? spacing : fitted, diagonal / MOST_CELLS, diagonal);
    return sn_coverage_make(cx, part, step, coverage);
}

/* One of the nine cells round `cell`, row by row. */
static int neighbour(const sn_coverage *grid, int cell, int which)
{
    return cell + (which / 3 - 1) * grid->columns + which % 3 - 1;
}

static bool place_nodes(sn_context *cx, sn_cage *cage)
{
    const sn_coverage *grid = &cage->coverage;
    const int cells = grid->columns * grid->rows;
    sn_tagged_point *centres = SN_NEW(cx, sn_tagged_point, grid->covered_count);
    cage->node_of = SN_NEW(cx, int, cells);
    if (!centres || !cage->node_of) {
        return false;
    }
    for (int cell = 0; cell < cells; cell++) {
        cage->node_of[cell] = -1;
    }
    SN_LIST(sn_vec2) nodes = {0};
    int centre_count = 0;
    for (int cell = 0; cell < cells; cell++) {
        if (!grid->covered[cell]) {
            continue;
        }
        centres[centre_count++] = (sn_tagged_point){sn_coverage_centre(grid, cell), cell};
        for (int i = 0; i < SN_MOST_BLENDED_NODES; i++) {
            const int near = neighbour(grid, cell, i);
            if (cage->node_of[near] < 0) {
                cage->node_of[near] = nodes.count;
                (void)SN_PUSH(cx, &nodes, sn_coverage_centre(grid, near));
            }
        }
    }
    cage->painted = sn_point_tree_make(centres, centre_count);
    cage->nodes = nodes.items;
    cage->node_count = nodes.count;
    return !sn_failed(cx);
}

/* Only squares with a covered corner are kept, so that limbs that pass close stay apart. Their
 * diagonals alternate, so that the lattice has no grain. */
static bool join_nodes(sn_context *cx, sn_cage *cage)
{
    const sn_coverage *grid = &cage->coverage;
    cage->triangles = SN_NEW(cx, sn_triangle, 2 * cage->node_count);
    for (int row = 0; cage->triangles && row + 1 < grid->rows; row++) {
        for (int column = 0; column + 1 < grid->columns; column++) {
            const int cell = row * grid->columns + column;
            const int ring[] = {cell, cell + 1, cell + grid->columns + 1, cell + grid->columns};
            bool wanted = false;
            int nodes[4];
            for (int i = 0; i < 4; i++) {
                wanted |= grid->covered[ring[i]];
                nodes[(i + row % 2 + column % 2) % 4] = cage->node_of[ring[i]];
            }
            if (wanted) {
                sn_triangle *pair = cage->triangles + cage->triangle_count;
                pair[0] = (sn_triangle){{nodes[0], nodes[1], nodes[2]}};
                pair[1] = (sn_triangle){{nodes[0], nodes[2], nodes[3]}};
                cage->triangle_count += 2;
            }
        }
    }
    return cage->triangles != NULL;
}

sn_cage sn_mesh_cage(const sn_part *part)
{
    return (sn_cage){.node_count = part->point_count,
                     .nodes = part->points,
                     .triangle_count = part->mesh->triangle_count,
                     .triangles = part->mesh->triangles};
}

bool sn_cage_make(sn_context *cx, const sn_part *part, double spacing, int cell_count,
                  sn_cage *cage)
{
    if (part->mesh) {
        *cage = sn_mesh_cage(part);
        return true;
    }
    *cage = (sn_cage){0};
    return cover(cx, part, spacing, cell_count, &cage->coverage) && place_nodes(cx, cage) &&
           join_nodes(cx, cage);
}

/* For an offset from the middle node, in steps. */
static double spline_weight(double offset, int which)
{
    const double t = sn_clamp(offset, -0.5, 0.5);
    return which == 1 ? 0.75 - t * t : pow(0.5 + (which - 1) * t, 2) / 2;
}

static sn_blend locate_on_lattice(const sn_cage *cage, sn_vec2 place)
{
    const sn_coverage *grid = &cage->coverage;
    sn_nearest cell = {sn_coverage_cell(grid, place), 0};
    if (!grid->covered[cell.tag]) {
        cell = (sn_nearest){cage->painted.points[0].tag, INFINITY};
        sn_point_tree_search(&cage->painted, place, &cell);
    }
    const sn_vec2 offset =
        sn_scale(sn_sub(place, sn_coverage_centre(grid, cell.tag)), 1 / grid->step);
    sn_blend blend = {.inside = sn_max(fabs(offset.x), fabs(offset.y)) <= 1,
                      .count = SN_MOST_BLENDED_NODES};
    for (int i = 0; i < blend.count; i++) {
        blend.nodes[i] = cage->node_of[neighbour(grid, cell.tag, i)];
        blend.weights[i] = spline_weight(offset.x, i % 3) * spline_weight(offset.y, i / 3);
    }
    return blend;
}

static sn_blend clamp_to_triangle(const sn_cage *cage, const int corner[3], sn_vec2 place)
{
    sn_blend blend = {.count = 3};
    double sum = 0;
    for (int k = 0; k < 3; k++) {
        const sn_vec2 next = cage->nodes[corner[(k + 1) % 3]];
        const sn_vec2 last = cage->nodes[corner[(k + 2) % 3]];
        const double whole = sn_double_area(cage->nodes[corner[k]], next, last);
        blend.nodes[k] = corner[k];
        blend.weights[k] = sn_max(sn_double_area(place, next, last) / whole, 0);
        sum += blend.weights[k];
    }
    for (int k = 0; k < 3; k++) {
        blend.weights[k] /= sum;
    }
    return blend;
}

/* Later triangles cover earlier ones. */
static sn_blend locate_on_mesh(const sn_cage *cage, sn_vec2 place)
{
    sn_blend best = {0};
    double least = INFINITY;
    for (int i = cage->triangle_count - 1; i >= 0 && least > ON_TRIANGLE; i--) {
        const sn_blend blend = clamp_to_triangle(cage, cage->triangles[i].corner, place);
        const double distance = sn_distance(sn_blend_of(&blend, cage->nodes), place);
        if (distance < least) {
            least = distance;
            best = blend;
        }
    }
    best.inside = least <= ON_TRIANGLE;
    return best;
}

sn_blend sn_cage_locate(const sn_cage *cage, sn_vec2 place)
{
    return cage->node_of ? locate_on_lattice(cage, place) : locate_on_mesh(cage, place);
}

sn_vec2 sn_blend_of(const sn_blend *blend, const sn_vec2 *values)
{
    sn_vec2 sum = {0, 0};
    for (int i = 0; i < blend->count; i++) {
        sum = sn_add(sum, sn_scale(values[blend->nodes[i]], blend->weights[i]));
    }
    return sum;
}
