#include "build/recognise/cell_queue.h"

void sn_cell_queue_push(sn_context *cx, sn_cell_queue *queue, sn_visit added)
{
    if (!SN_PUSH(cx, queue, added)) {
        return;
    }
    sn_visit *items = queue->items;
    int at = queue->count - 1;
    for (; at > 0 && items[(at - 1) / 2].cost > added.cost; at = (at - 1) / 2) {
        items[at] = items[(at - 1) / 2];
    }
    items[at] = added;
}

sn_visit sn_cell_queue_pop(sn_cell_queue *queue)
{
    sn_visit *items = queue->items;
    const sn_visit cheapest = items[0];
    const sn_visit moved = items[--queue->count];
    int at = 0;
    for (int child = 1; child < queue->count; child = 2 * at + 1) {
        child += child + 1 < queue->count && items[child + 1].cost < items[child].cost;
        if (items[child].cost >= moved.cost) {
            break;
        }
        items[at] = items[child];
        at = child;
    }
    items[at] = moved;
    return cheapest;
}
