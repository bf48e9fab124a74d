#include "build/figure/gaps.h"

enum {
    OUTSIDE,
    INSIDE
};

typedef struct outline {
    sn_context *cx;
    const sn_patch_grid *grid;
    int size;
    const bool *ink;
    sn_box box;
} outline;

/* Labels the pools of paper that a disc of this radius cannot leave, and that are much wider than
 * the way out. What it can reach from outside is labelled too, if `marks_outside`. */
static void label_pools(const outline *self, const float *clearances, double radius,
                        bool marks_outside, int *labels)
{
    SN_SCRATCH(scratch, self->cx);
    const sn_box inner = sn_box_grow(self->box, radius + 1);
    bool *fits = SN_NEW(&scratch, bool, self->size);
    for (int cell = 0; fits && cell < self->size; cell++) {
        const sn_vec2 at = sn_cell_centre(self->grid, cell);
        fits[cell] = cell == 0 || clearances[cell] > radius || at.x < inner.min.x ||
                     at.y < inner.min.y || at.x > inner.max.x || at.y > inner.max.y;
    }
    const sn_blobs pools = sn_blobs_of(&scratch, self->grid, fits, true);
    bool *is_wide = SN_NEW(&scratch, bool, pools.list.count);
    if (sn_failed(&scratch)) {
        return;
    }
    for (int cell = 0; cell < self->size; cell++) {
        if (pools.labels[cell] > 0 && clearances[cell] > 1.7 * radius) {
            is_wide[pools.labels[cell]] = true;
        }
    }
    for (int cell = 0; cell < self->size; cell++) {
        const int pool = pools.labels[cell];
        if (pool > 0 && is_wide[pool]) {
            labels[cell] = INSIDE;
        } else if (pool == 0 && marks_outside) {
            labels[cell] = OUTSIDE;
        }
    }
}

/* Inside and outside grow toward each other, so they meet in the gaps and no corner is filled. */
static bool *enclose(const outline *self)
{
    SN_SCRATCH(scratch, self->cx);
    const float *clearances = sn_flag_depths(&scratch, self->grid, self->ink, false);
    int *labels = SN_NEW(&scratch, int, self->size);
    bool *flags = SN_NEW(self->cx, bool, self->size);
    if (sn_failed(&scratch)) {
        return NULL;
    }
    for (int cell = 0; cell < self->size; cell++) {
        labels[cell] = -1;
        flags[cell] = !self->ink[cell];
    }
    const double widest =
        SN_WIDEST_GAP * sn_max(sn_box_size(self->box).x, sn_box_size(self->box).y) / 2;
    for (int round = 0; round < 4; round++) {
        label_pools(self, clearances, widest * pow(0.6, round), round == 0, labels);
    }
    sn_flood_labels(&scratch, self->grid, flags, labels);
    for (int cell = 0; cell < self->size; cell++) {
        flags[cell] = labels[cell] != OUTSIDE;
    }
    return flags;
}

bool *sn_enclose_despite_gaps(sn_context *cx, const sn_patch_grid *grid, const bool *ink,
                              sn_box box)
{
    return enclose(&(outline){cx, grid, sn_patch_grid_size(grid), ink, box});
}
