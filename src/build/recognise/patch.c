#include "build/recognise/patch.h"

#include <stdlib.h>
#include <string.h>

#include "base/integers.h"

enum {
    BORDER = 3
};

static const float DIAGONAL = 1.41421356F;

sn_patch_grid sn_patch_grid_over(sn_box box, int cells)
{
    const sn_vec2 size = sn_box_size(box);
    const double step = sn_max(sn_max(size.x, size.y), 1e-6) / cells;
    return (sn_patch_grid){
        .corner = sn_box_grow(box, BORDER * step).min,
        .step = step,
        .columns = (int)sn_clamp(ceil(size.x / step), 1, cells) + 2 * BORDER,
        .rows = (int)sn_clamp(ceil(size.y / step), 1, cells) + 2 * BORDER,
    };
}

int sn_cell_at(const sn_patch_grid *grid, sn_vec2 place)
{
    const sn_vec2 steps = sn_scale(sn_sub(place, grid->corner), 1 / grid->step);
    return (int)sn_clamp(steps.y, 1, grid->rows - 2) * grid->columns +
           (int)sn_clamp(steps.x, 1, grid->columns - 2);
}

static sn_patch patch_of_rows(sn_context *cx, const sn_patch_grid *grid, const bool *flags, int top,
                              int bottom)
{
    sn_patch patch = {0};
    for (int row = sn_max_int(top, 1); flags && row <= bottom && row < grid->rows - 1; row++) {
        for (int cell = row * grid->columns + 1; cell < (row + 1) * grid->columns - 1; cell++) {
            if (flags[cell] && !SN_PUSH(cx, &patch, cell)) {
                return (sn_patch){0};
            }
        }
    }
    return patch;
}

sn_patch sn_patch_of_flags(sn_context *cx, const sn_patch_grid *grid, const bool *flags)
{
    return patch_of_rows(cx, grid, flags, 0, grid->rows);
}

static void set_flags(sn_patch patch, bool *flags)
{
    for (int i = 0; flags && i < patch.count; i++) {
        flags[patch.items[i]] = true;
    }
}

sn_patch sn_patch_union(sn_context *cx, sn_patch a, sn_patch b)
{
    sn_patch both = {.items = SN_NEW(cx, int, a.count + b.count)};
    for (int i = 0, k = 0; both.items && (i < a.count || k < b.count);) {
        const bool takes_a = k == b.count || (i < a.count && a.items[i] <= b.items[k]);
        const int cell = takes_a ? a.items[i++] : b.items[k++];
        if (both.count == 0 || both.items[both.count - 1] != cell) {
            both.items[both.count++] = cell;
        }
    }
    return both;
}

/* Counts the cells that both have, and lists them if there is somewhere to. */
static int common_cells(sn_patch a, sn_patch b, int *cells)
{
    int count = 0;
    for (int i = 0, k = 0; i < a.count && k < b.count;) {
        const int ahead = a.items[i] - b.items[k];
        if (ahead == 0 && cells) {
            cells[count] = a.items[i];
        }
        count += ahead == 0;
        i += ahead <= 0;
        k += ahead >= 0;
    }
    return count;
}

sn_patch sn_patch_intersection(sn_context *cx, sn_patch a, sn_patch b)
{
    int *cells = SN_NEW(cx, int, a.count);
    return (sn_patch){.items = cells, .count = cells ? common_cells(a, b, cells) : 0};
}

int sn_patch_overlap(sn_patch a, sn_patch b)
{
    return common_cells(a, b, NULL);
}

sn_patch sn_patch_beyond(sn_context *cx, const sn_patch_grid *grid, sn_patch patch, sn_vec2 point,
                         sn_vec2 normal)
{
    sn_patch kept = {.items = SN_NEW(cx, int, patch.count)};
    for (int i = 0; kept.items && i < patch.count; i++) {
        if (sn_dot(sn_sub(sn_cell_centre(grid, patch.items[i]), point), normal) >= 0) {
            kept.items[kept.count++] = patch.items[i];
        }
    }
    return kept;
}

/* Grows outward from the cells that the round before added. */
sn_patch sn_patch_grown(sn_context *cx, const sn_patch_grid *grid, sn_patch patch, int cells)
{
    SN_SCRATCH(scratch, cx);
    const int size = sn_patch_grid_size(grid);
    const int steps[] = {-1, 1, -grid->columns, grid->columns};
    bool *flags = SN_NEW(&scratch, bool, size);
    if (!flags || patch.count == 0) {
        return (sn_patch){0};
    }
    set_flags(patch, flags);
    sn_int_list rim = patch;
    for (int round = 0; round < cells; round++) {
        sn_int_list added = {0};
        for (int i = 0; i < rim.count * SN_COUNT(steps); i++) {
            const int next = rim.items[i / SN_COUNT(steps)] + steps[i % SN_COUNT(steps)];
            if (next >= 0 && next < size && !flags[next] && next % grid->columns > 0) {
                flags[next] = SN_PUSH(&scratch, &added, next);
            }
        }
        rim = added;
    }
    return patch_of_rows(cx, grid, flags, patch.items[0] / grid->columns - cells,
                         patch.items[patch.count - 1] / grid->columns + cells);
}

/* Clears the flags that are joined to `start` and lists them in `found`. Returns how many. */
static int flood(const sn_patch_grid *grid, bool *flags, int start, int *found)
{
    const int steps[] = {-1, 1, -grid->columns, grid->columns};
    int count = 0;
    flags[start] = false;
    found[count++] = start;
    for (int i = 0; i < count; i++) {
        for (int k = 0; k < SN_COUNT(steps); k++) {
            const int next = found[i] + steps[k];
            if (next >= 0 && next < sn_patch_grid_size(grid) && flags[next]) {
                flags[next] = false;
                found[count++] = next;
            }
        }
    }
    return count;
}

sn_patch sn_patch_without_holes(sn_context *cx, const sn_patch_grid *grid, sn_patch patch)
{
    SN_SCRATCH(scratch, cx);
    const int size = sn_patch_grid_size(grid);
    bool *flags = SN_NEW(&scratch, bool, size);
    int *found = SN_NEW(&scratch, int, size);
    if (!flags || !found) {
        return (sn_patch){0};
    }
    memset(flags, true, (size_t)size);
    for (int i = 0; i < patch.count; i++) {
        flags[patch.items[i]] = false;
    }
    flood(grid, flags, 0, found);
    set_flags(patch, flags);
    return sn_patch_of_flags(cx, grid, flags);
}

static int compare_cells(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

int sn_patch_islands(sn_context *cx, const sn_patch_grid *grid, sn_patch patch, sn_patch *islands,
                     int room)
{
    SN_SCRATCH(scratch, cx);
    bool *flags = SN_NEW(&scratch, bool, sn_patch_grid_size(grid));
    int *cells = SN_NEW(cx, int, patch.count);
    set_flags(patch, flags);
    int count = 0;
    for (int i = 0; flags && cells && i < patch.count; i++) {
        if (!flags[patch.items[i]]) {
            continue;
        }
        sn_patch island = {.items = cells, .count = flood(grid, flags, patch.items[i], cells)};
        qsort(cells, (size_t)island.count, sizeof *cells, compare_cells);
        cells += island.count;
        for (int k = 0; k < count; k++) {
            if (island.count > islands[k].count) {
                const sn_patch smaller = islands[k];
                islands[k] = island;
                island = smaller;
            }
        }
        if (count < room) {
            islands[count++] = island;
        }
    }
    return count;
}

bool sn_patch_has(sn_patch patch, int cell)
{
    return patch.count > 0 &&
           bsearch(&cell, patch.items, (size_t)patch.count, sizeof cell, compare_cells);
}

sn_box sn_patch_box(const sn_patch_grid *grid, sn_patch patch)
{
    sn_box box = SN_EMPTY_BOX;
    for (int i = 0; i < patch.count; i++) {
        box = sn_box_with(box, sn_cell_centre(grid, patch.items[i]));
    }
    return box;
}

sn_vec2 sn_patch_centre(const sn_patch_grid *grid, sn_patch patch)
{
    sn_vec2 sum = {0, 0};
    for (int i = 0; i < patch.count; i++) {
        sum = sn_add(sum, sn_cell_centre(grid, patch.items[i]));
    }
    return sn_scale(sum, 1 / sn_max(patch.count, 1));
}

sn_vec2 sn_patch_nearest(const sn_patch_grid *grid, sn_patch patch, sn_vec2 place)
{
    sn_vec2 nearest = place;
    double least = INFINITY;
    for (int i = 0; i < patch.count; i++) {
        const sn_vec2 centre = sn_cell_centre(grid, patch.items[i]);
        const sn_vec2 away = sn_sub(centre, place);
        if (sn_dot(away, away) < least) {
            least = sn_dot(away, away);
            nearest = centre;
        }
    }
    return nearest;
}

double sn_patch_reach(const sn_patch_grid *grid, sn_patch patch, sn_vec2 direction)
{
    double reach = -INFINITY;
    for (int i = 0; i < patch.count; i++) {
        reach = sn_max(reach, sn_dot(sn_cell_centre(grid, patch.items[i]), direction));
    }
    return reach;
}

double sn_patch_distance(const sn_patch_grid *grid, sn_patch patch, sn_vec2 place)
{
    if (patch.count == 0) {
        return INFINITY;
    }
    return sn_max(0, sn_distance(place, sn_patch_nearest(grid, patch, place)) - grid->step / 2);
}

typedef struct run {
    int row, first, last;
} run;

static run *runs_of(sn_context *cx, const sn_patch_grid *grid, sn_patch patch, int *count)
{
    run *runs = SN_NEW(cx, run, patch.count);
    *count = 0;
    for (int i = 0; runs && i < patch.count; i++) {
        const int cell = patch.items[i];
        if (i > 0 && patch.items[i - 1] == cell - 1) {
            runs[*count - 1].last++;
        } else {
            runs[(*count)++] =
                (run){cell / grid->columns, cell % grid->columns, cell % grid->columns};
        }
    }
    return runs;
}

double sn_patch_gap(sn_context *cx, const sn_patch_grid *grid, sn_patch a, sn_patch b)
{
    SN_SCRATCH(scratch, cx);
    int a_count, b_count;
    const run *a_runs = runs_of(&scratch, grid, a, &a_count);
    const run *b_runs = runs_of(&scratch, grid, b, &b_count);
    double least = INFINITY;
    for (int i = 0; i < a_count && least > 0; i++) {
        for (int k = 0; k < b_count; k++) {
            const double down = a_runs[i].row - b_runs[k].row;
            const double across = sn_max(
                0, sn_max(a_runs[i].first - b_runs[k].last, b_runs[k].first - a_runs[i].last));
            least = sn_min(least, down * down + across * across);
        }
    }
    return sqrt(least) * grid->step;
}

/* One cell's turn in a chamfer sweep, which runs forward (+1) and then backward (-1). */
static void relax(const sn_patch_grid *grid, int cell, int direction, float *distances, int *labels)
{
    const int steps[] = {1, grid->columns, grid->columns - 1, grid->columns + 1};
    for (int k = 0; k < SN_COUNT(steps); k++) {
        const int from = cell - direction * steps[k];
        const float distance = distances[from] + (k < 2 ? 1 : DIAGONAL);
        if (distance < distances[cell]) {
            distances[cell] = distance;
            if (labels) {
                labels[cell] = labels[from];
            }
        }
    }
}

static void sweep(const sn_patch_grid *grid, sn_patch cells, float *distances, int *labels)
{
    for (int i = 0; i < cells.count; i++) {
        relax(grid, cells.items[i], 1, distances, labels);
    }
    for (int i = cells.count - 1; i >= 0; i--) {
        relax(grid, cells.items[i], -1, distances, labels);
    }
}

float *sn_patch_depths(sn_context *cx, const sn_patch_grid *grid, sn_patch patch)
{
    float *depths = SN_NEW(cx, float, sn_patch_grid_size(grid));
    if (!depths) {
        return NULL;
    }
    for (int i = 0; i < patch.count; i++) {
        depths[patch.items[i]] = INFINITY;
    }
    sweep(grid, patch, depths, NULL);
    return depths;
}

double sn_patch_deepest(sn_patch patch, const float *depths)
{
    double most = 0;
    for (int i = 0; depths && i < patch.count; i++) {
        most = sn_max(most, depths[patch.items[i]]);
    }
    return most;
}

float *sn_patch_distances(sn_context *cx, const sn_patch_grid *grid, sn_patch patch, sn_patch seed)
{
    const int size = sn_patch_grid_size(grid);
    float *distances = SN_NEW(cx, float, size);
    if (!distances) {
        return NULL;
    }
    for (int cell = 0; cell < size; cell++) {
        distances[cell] = INFINITY;
    }
    for (int i = 0; i < seed.count; i++) {
        distances[seed.items[i]] = 0;
    }
    sweep(grid, patch, distances, NULL);
    return distances;
}

bool sn_spread_labels(sn_context *cx, const sn_patch_grid *grid, int *labels)
{
    SN_SCRATCH(scratch, cx);
    const int size = sn_patch_grid_size(grid);
    float *distances = SN_NEW(&scratch, float, size);
    bool *is_bare = SN_NEW(&scratch, bool, size);
    if (!distances || !is_bare) {
        return false;
    }
    for (int cell = 0; cell < size; cell++) {
        is_bare[cell] = labels[cell] < 0;
        distances[cell] = is_bare[cell] ? INFINITY : 0;
    }
    sweep(grid, sn_patch_of_flags(&scratch, grid, is_bare), distances, labels);
    return !sn_failed(cx);
}
