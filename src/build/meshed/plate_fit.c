/* With r the misses of the probes once bones have moved the mesh, and B their shares of its
 * vertices, the vertices' further moves e minimise
 *     |B e - r|^2 + stiffness * sum over edges |e_i - e_j|^2 + anchoring * |e|^2.
 * The matrix depends only on the plate, so it is factorised once. */
#include <string.h>

#include "build/meshed/plate.h"
#include "rig/deform/cage.h"
#include "rig/skinning.h"
#include "rig/unskinning.h"

static const double stiffness = 0.01;
static const double anchoring = 1e-6;

typedef SN_LIST(sn_sparse_entry) entry_list;

static bool is_on_mesh(const sn_plate_grip *grip)
{
    return grip->beyond.x == 0 && grip->beyond.y == 0;
}

static sn_vec2 gripped(const sn_plate_grip *grip, const sn_vec2 *values)
{
    sn_vec2 sum = {0, 0};
    for (int k = 0; k < 3; k++) {
        sum = sn_add(sum, sn_scale(values[grip->corners[k]], grip->shares[k]));
    }
    return sum;
}

static bool find_grips(sn_context *cx, const sn_probes *probes, sn_plate *plate)
{
    const sn_cage cage = sn_mesh_cage(&plate->part);
    for (int i = 0; i < probes->list.count; i++) {
        if (!sn_probe_shows(probes, i)) {
            continue;
        }
        const sn_blend blend = sn_cage_locate(&cage, plate->seen[i]);
        sn_plate_grip grip = {.probe = i};
        memcpy(grip.corners, blend.nodes, sizeof grip.corners);
        memcpy(grip.shares, blend.weights, sizeof grip.shares);
        if (!blend.inside) {
            grip.beyond = sn_sub(plate->seen[i], gripped(&grip, plate->part.points));
        }
        if (!SN_PUSH(cx, &plate->grips, grip)) {
            return false;
        }
    }
    return true;
}

static void add_entry(sn_context *cx, entry_list *entries, int row, int column, double value)
{
    (void)SN_PUSH(cx, entries, (sn_sparse_entry){row, column, value});
}

bool sn_plate_prepare_fit(sn_context *cx, const sn_probes *probes, sn_plate *plate)
{
    SN_SCRATCH(scratch, cx);
    const sn_mesh *mesh = plate->part.mesh;
    entry_list entries = {0};
    if (!find_grips(cx, probes, plate)) {
        return false;
    }
    for (int i = 0; i < plate->part.point_count; i++) {
        add_entry(&scratch, &entries, i, i, anchoring);
    }
    for (int i = 0; i < 3 * mesh->triangle_count; i++) {
        const int from = mesh->triangles[i / 3].corner[i % 3];
        const int to = mesh->triangles[i / 3].corner[(i + 1) % 3];
        add_entry(&scratch, &entries, from, from, stiffness);
        add_entry(&scratch, &entries, to, to, stiffness);
        add_entry(&scratch, &entries, from, to, -stiffness);
    }
    for (int i = 0; i < plate->grips.count; i++) {
        const sn_plate_grip *grip = &plate->grips.items[i];
        for (int a = 0; a < 3 && is_on_mesh(grip); a++) {
            for (int b = a; b < 3; b++) {
                add_entry(&scratch, &entries, grip->corners[a], grip->corners[b],
                          grip->shares[a] * grip->shares[b]);
            }
        }
    }
    plate->springs = sn_failed(cx)
                         ? NULL
                         : sn_factorize(cx, plate->part.point_count, entries.items, entries.count);
    return plate->springs != NULL;
}

/* A probe that was clipped away may stray as far as it lay from the paint. */
static double largest_miss(const sn_plate *plate, const sn_probes *probes, const sn_vec2 *posed)
{
    double largest = 0;
    for (int i = 0; i < plate->grips.count; i++) {
        const sn_plate_grip *grip = &plate->grips.items[i];
        const sn_vec2 beyond = sn_apply_linear(probes->carry, grip->beyond);
        const sn_vec2 place = sn_add(gripped(grip, posed), beyond);
        const double miss = sn_distance(place, probes->places[grip->probe]);
        largest = sn_max(largest, miss - sn_length(beyond));
    }
    return largest;
}

static double miss_of_blank(const sn_plate *plate, const sn_probes *probes)
{
    double largest = 0;
    for (int i = 0; i < probes->list.count; i++) {
        const double miss = sn_distance(sn_apply(probes->carry, plate->seen[i]), probes->places[i]);
        largest = sn_probe_shows(probes, i) ? sn_max(largest, miss) : largest;
    }
    return largest;
}

static void solve_moves(const sn_plate *plate, const sn_probes *probes, const sn_vec2 *posed,
                        sn_vec2 *moves)
{
    for (int i = 0; i < plate->grips.count; i++) {
        const sn_plate_grip *grip = &plate->grips.items[i];
        const sn_vec2 miss = sn_sub(probes->places[grip->probe], gripped(grip, posed));
        for (int k = 0; k < 3 && is_on_mesh(grip); k++) {
            sn_vec2 *move = &moves[grip->corners[k]];
            *move = sn_add(*move, sn_scale(miss, grip->shares[k]));
        }
    }
    sn_sparse_solve(plate->springs, (double *)moves, 2);
}

double sn_plate_fit(sn_context *cx, const sn_plate *plate, const sn_probes *probes,
                    double negligible, sn_vec2 *offsets)
{
    const sn_part *part = &plate->part;
    if (!plate->image.rgba) {
        return miss_of_blank(plate, probes);
    }
    SN_SCRATCH(scratch, cx);
    sn_affine *palette = SN_NEW(&scratch, sn_affine, probes->rig->bone_count);
    sn_vec2 *posed = SN_COPY(&scratch, sn_vec2, part->points, part->point_count);
    if (!palette || !posed) {
        return INFINITY;
    }
    memset(offsets, 0, (size_t)part->point_count * sizeof *offsets);
    sn_skin_palette(probes->rig, part, probes->pose->bones, 1, palette);
    sn_skin_points(part, palette, posed);
    const double plain_miss = largest_miss(plate, probes, posed);
    if (plain_miss <= negligible) {
        return plain_miss;
    }
    solve_moves(plate, probes, posed, offsets);
    for (int i = 0; i < part->point_count; i++) {
        const sn_affine blend = sn_point_blend(part, i, palette);
        offsets[i] = sn_unskin_move(blend, offsets[i]);
        posed[i] = sn_add(posed[i], sn_apply_linear(blend, offsets[i]));
    }
    return largest_miss(plate, probes, posed);
}
