/* With r the misses of the probes once bones have moved the mesh, and B their shares of its
 * vertices, the vertices' further moves e minimise
 *     |B e - r|^2 + stiffness * sum over edges |e_i - e_j|^2 + anchoring * |e|^2.
 * The matrix depends only on the plate, so it is factorised once. */
#include <string.h>

#include "build/meshed/plate.h"
#include "rig/skinning.h"
#include "rig/unskinning.h"

static const double stiffness = 0.01;
static const double anchoring = 1e-6;

typedef SN_LIST(sn_sparse_entry) entry_list;

static bool is_on_mesh(const sn_plate_grip *grip)
{
    return grip->corners[1] != grip->corners[2];
}

static sn_vec2 gripped(const sn_plate_grip *grip, const sn_vec2 *values)
{
    sn_vec2 sum = {0, 0};
    for (int k = 0; k < 3; k++) {
        sum = sn_add(sum, sn_scale(values[grip->corners[k]], grip->shares[k]));
    }
    return sum;
}

/* Probes come in order along their lines, so the search starts at the triangle of the last. */
static bool grip_inside(const sn_part *part, sn_vec2 place, int *latest, sn_plate_grip *grip)
{
    const int count = part->mesh->triangle_count;
    for (int tried = 0, i = *latest; tried < count; tried++, i = i + 1 < count ? i + 1 : 0) {
        const int *corners = part->mesh->triangles[i].corner;
        const sn_vec2 a = part->points[corners[0]];
        const sn_vec2 b = part->points[corners[1]];
        const sn_vec2 c = part->points[corners[2]];
        const double areas[] = {sn_double_area(place, b, c), sn_double_area(place, c, a),
                                sn_double_area(place, a, b)};
        if (sn_min(areas[0], sn_min(areas[1], areas[2])) < 0) {
            continue;
        }
        for (int k = 0; k < 3; k++) {
            grip->corners[k] = corners[k];
            grip->shares[k] = areas[k] / (areas[0] + areas[1] + areas[2]);
        }
        *latest = i;
        return true;
    }
    return false;
}

static void grip_outline(const sn_part *part, sn_vec2 place, sn_plate_grip *grip)
{
    double least = INFINITY;
    for (int loop = 0, first = 0; loop < part->mesh->outline_count; loop++) {
        const int end = first + part->mesh->outlines[loop];
        for (int from = end - 1, to = first; to < end; from = to++) {
            const sn_vec2 edge = sn_sub(part->points[to], part->points[from]);
            const sn_vec2 way = sn_sub(place, part->points[from]);
            const double share = sn_clamp(sn_dot(way, edge) / sn_dot(edge, edge), 0, 1);
            const sn_vec2 beyond = sn_sub(way, sn_scale(edge, share));
            if (sn_dot(beyond, beyond) < least) {
                least = sn_dot(beyond, beyond);
                *grip = (sn_plate_grip){grip->probe, {from, to, to}, {1 - share, share, 0}, beyond};
            }
        }
        first = end;
    }
}

static bool find_grips(sn_context *cx, const sn_probes *probes, sn_plate *plate)
{
    int latest = 0;
    for (int i = 0; i < probes->list.count; i++) {
        if (!sn_probe_shows(probes, i)) {
            continue;
        }
        sn_plate_grip grip = {.probe = i};
        if (!grip_inside(&plate->part, plate->seen[i], &latest, &grip)) {
            grip_outline(&plate->part, plate->seen[i], &grip);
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
