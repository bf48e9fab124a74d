/* The cells that a search has still to visit, cheapest first. */
#ifndef SN_BUILD_RECOGNISE_CELL_QUEUE_H
#define SN_BUILD_RECOGNISE_CELL_QUEUE_H

#include "base/memory.h"

typedef struct sn_visit {
    float cost;
    int cell;
} sn_visit;

typedef SN_LIST(sn_visit) sn_cell_queue;

void sn_cell_queue_push(sn_context *cx, sn_cell_queue *queue, sn_visit added);

/* The queue must not be empty. */
sn_visit sn_cell_queue_pop(sn_cell_queue *queue);

#endif
