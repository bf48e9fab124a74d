#include "geometry/box_sweep.h"

#include "base/memory.h"

typedef struct sn_swept_box {
    sn_box box;
    int index;
} swept_box;

bool sn_box_sweep_make(sn_context *cx, int count, sn_box_sweep *sweep)
{
    *sweep = (sn_box_sweep){count, SN_NEW(cx, sn_box, count), SN_NEW(cx, swept_box, count)};
    for (int i = 0; sweep->sorted && i < count; i++) {
        sweep->sorted[i].index = i;
    }
    return sweep->boxes && sweep->sorted;
}

/* By insertion, since the last order is nearly right. */
static void sort_by_left_side(sn_box_sweep *sweep)
{
    swept_box *sorted = sweep->sorted;
    for (int i = 0; i < sweep->count; i++) {
        const swept_box moved = {sweep->boxes[sorted[i].index], sorted[i].index};
        int place = i;
        for (; place > 0 && sorted[place - 1].box.min.x > moved.box.min.x; place--) {
            sorted[place] = sorted[place - 1];
        }
        sorted[place] = moved;
    }
}

void sn_box_sweep_run(sn_box_sweep *sweep, bool (*visit)(void *user, int first, int second),
                      void *user)
{
    sort_by_left_side(sweep);
    const swept_box *end = sweep->sorted + sweep->count;
    for (const swept_box *a = sweep->sorted; a < end; a++) {
        for (const swept_box *b = a + 1; b < end && b->box.min.x <= a->box.max.x; b++) {
            if (b->box.min.y > a->box.max.y || a->box.min.y > b->box.max.y) {
                continue;
            }
            const bool rising = a->index < b->index;
            if (!visit(user, rising ? a->index : b->index, rising ? b->index : a->index)) {
                return;
            }
        }
    }
}
