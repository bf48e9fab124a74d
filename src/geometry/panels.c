/* A panel (a supernode) is a run of columns of L that have the same rows below the run. Column j is
 *
 *     D_j L_ij = A_ij - sum over k < j:  L_ik D_k L_jk,
 *
 * and a panel's share of that sum is dense, so it is added up in plain loops and scattered once.
 * LDL scatters every term, which takes three times as long on a mesh of 100,000 vertices.
 * CHOLMOD's supernodal solver is no faster than LDL without a tuned BLAS, and is under the GPL. */
#include "geometry/panels.h"

#include <string.h>

#include "base/memory.h"

enum {
    WIDEST_PANEL = 32, /* so that a panel stays in the cache while it is used */
    NONE = -1
};

typedef struct panel {
    int first, width; /* its columns */
    int *rows;        /* of its first column, rising; a "place" is an index into these */
    int row_count;
    int next_place; /* the first whose column it has not yet been taken from */
    int waiting;    /* heads the list of earlier panels whose next row is a column of this one */
    int next;       /* in the list that it waits in */
} panel;

typedef struct eliminator {
    sn_elimination problem;
    int panel_count;
    panel *panels;
    int *panel_of; /* per column */
    int *place_of; /* per row, in the panel being finished */
    double *sums;
} eliminator;

static int length_of(const sn_columns *lower, int column)
{
    return lower->starts[column + 1] - lower->starts[column];
}

static void find_panels(eliminator *self)
{
    const sn_columns *lower = &self->problem.lower;
    panel *open = NULL;
    for (int column = 0; column < self->problem.size; column++) {
        const bool continues = open && open->width < WIDEST_PANEL &&
                               self->problem.parents[column - 1] == column &&
                               length_of(lower, column - 1) == length_of(lower, column) + 1;
        if (continues) {
            open->rows[open->row_count++] = column;
        } else {
            open = &self->panels[self->panel_count++];
            *open = (panel){
                .first = column, .rows = lower->rows + lower->starts[column], .waiting = NONE};
        }
        open->width++;
        self->panel_of[column] = self->panel_count - 1;
    }
}

/* Row r of L has entries on the tree's paths from the entries of row r of A up to r. */
static void find_rows(const eliminator *self)
{
    const sn_elimination *problem = &self->problem;
    for (int row = 0; row < problem->size; row++) {
        const int *starts = problem->matrix.starts + problem->order[row];
        for (int entry = starts[0]; entry < starts[1]; entry++) {
            int index = self->panel_of[problem->pivot_of[problem->matrix.rows[entry]]];
            while (index < self->panel_of[row]) {
                panel *on_path = &self->panels[index];
                if (on_path->row_count > 0 && on_path->rows[on_path->row_count - 1] == row) {
                    break;
                }
                on_path->rows[on_path->row_count++] = row;
                index = self->panel_of[problem->parents[on_path->first + on_path->width - 1]];
            }
        }
    }
}

/* Where in `lower` a panel's column would have the entry of place 0. It has those from `offset`. */
static int origin_of(const eliminator *self, const panel *of, int offset)
{
    return self->problem.lower.starts[of->first + offset] - offset;
}

/* Two rows a turn are what the compiler makes one vector of. */
static void add_four(double *restrict sums, const double *const columns[4], const double scales[4],
                     int count)
{
    const double *restrict a = columns[0];
    const double *restrict b = columns[1];
    const double *restrict c = columns[2];
    const double *restrict d = columns[3];
    const int even_count = count & ~1;
    for (int i = 0; i < even_count; i++) {
        sums[i] += (scales[0] * a[i] + scales[1] * b[i]) + (scales[2] * c[i] + scales[3] * d[i]);
    }
    for (int i = even_count; i < count; i++) {
        sums[i] += (scales[0] * a[i] + scales[1] * b[i]) + (scales[2] * c[i] + scales[3] * d[i]);
    }
}

/* The share of the source's first `width` columns in the sum for the column at one of its places:
 * sums[0] for the diagonal, then one for each later place. */
static void add_up(const eliminator *self, const panel *source, int width, int place)
{
    const int count = source->row_count - place;
    const double *columns[WIDEST_PANEL];
    double scales[WIDEST_PANEL];
    for (int k = 0; k < width; k++) {
        columns[k] = self->problem.lower.values + (origin_of(self, source, k) + place);
        scales[k] = columns[k][0] * self->problem.diagonal[source->first + k];
    }
    memset(self->sums, 0, (size_t)count * sizeof *self->sums);
    int k = 0;
    for (; k + 4 <= width; k += 4) {
        add_four(self->sums, columns + k, scales + k, count);
    }
    for (; k < width; k++) {
        for (int i = 0; i < count; i++) {
            self->sums[i] += scales[k] * columns[k][i];
        }
    }
}

static void subtract_share(const eliminator *self, const panel *target, const panel *source,
                           int width, int place)
{
    const int *rows = source->rows + place;
    const int origin = origin_of(self, target, rows[0] - target->first);
    add_up(self, source, width, place);
    self->problem.diagonal[rows[0]] -= self->sums[0];
    for (int i = 1; i < source->row_count - place; i++) {
        self->problem.lower.values[origin + self->place_of[rows[i]]] -= self->sums[i];
    }
}

static void copy_from_matrix(const eliminator *self, const panel *target, int offset)
{
    const sn_elimination *problem = &self->problem;
    const int column = target->first + offset;
    const int origin = origin_of(self, target, offset);
    const int *starts = problem->matrix.starts + problem->order[column];
    problem->diagonal[column] = 0;
    for (int entry = starts[0]; entry < starts[1]; entry++) {
        const int row = problem->pivot_of[problem->matrix.rows[entry]];
        if (row == column) {
            problem->diagonal[column] = problem->matrix.values[entry];
        } else if (row > column) {
            problem->lower.values[origin + self->place_of[row]] = problem->matrix.values[entry];
        }
    }
}

static void wait_for_next_row(const eliminator *self, int index)
{
    panel *source = &self->panels[index];
    if (source->next_place < source->row_count) {
        panel *target = &self->panels[self->panel_of[source->rows[source->next_place]]];
        source->next = target->waiting;
        target->waiting = index;
    }
}

static void subtract_earlier_panels(const eliminator *self, const panel *target)
{
    const int end = target->first + target->width;
    for (int index = target->waiting; index != NONE;) {
        panel *source = &self->panels[index];
        const int following = source->next;
        while (source->next_place < source->row_count && source->rows[source->next_place] < end) {
            subtract_share(self, target, source, source->width, source->next_place++);
        }
        wait_for_next_row(self, index);
        index = following;
    }
}

static void finish_column(const eliminator *self, const panel *target, int offset)
{
    const sn_columns *lower = &self->problem.lower;
    const int origin = origin_of(self, target, offset);
    if (offset > 0) {
        subtract_share(self, target, target, offset, offset - 1);
    }
    const double reciprocal = 1 / self->problem.diagonal[target->first + offset];
    for (int place = offset; place < target->row_count; place++) {
        lower->values[origin + place] *= reciprocal;
        lower->rows[origin + place] = target->rows[place];
    }
}

static void finish_panel(const eliminator *self, int index)
{
    panel *target = &self->panels[index];
    for (int place = 0; place < target->row_count; place++) {
        self->place_of[target->rows[place]] = place;
    }
    for (int offset = 0; offset < target->width; offset++) {
        copy_from_matrix(self, target, offset);
    }
    subtract_earlier_panels(self, target);
    for (int offset = 0; offset < target->width; offset++) {
        finish_column(self, target, offset);
    }
    target->next_place = target->width - 1;
    wait_for_next_row(self, index);
}

bool sn_eliminate_by_panels(sn_context *cx, const sn_elimination *problem)
{
    SN_SCRATCH(scratch, cx);
    eliminator self = {.problem = *problem,
                       .panels = SN_NEW(&scratch, panel, problem->size),
                       .panel_of = SN_NEW(&scratch, int, problem->size),
                       .place_of = SN_NEW(&scratch, int, problem->size),
                       .sums = SN_NEW(&scratch, double, problem->size)};
    if (!self.panels || !self.panel_of || !self.place_of || !self.sums) {
        return false;
    }
    find_panels(&self);
    find_rows(&self);
    for (int index = 0; index < self.panel_count; index++) {
        finish_panel(&self, index);
    }
    return true;
}
