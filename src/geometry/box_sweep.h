/* Finds the boxes that overlap, quickly when they have moved little since the last call. */
#ifndef SN_GEOMETRY_BOX_SWEEP_H
#define SN_GEOMETRY_BOX_SWEEP_H

#include "sinew/context.h"
#include "sinew/vector.h"

typedef struct sn_box_sweep {
    int count;
    sn_box *boxes;               /* the caller fills these in; empty ones overlap nothing */
    struct sn_swept_box *sorted; /* private */
} sn_box_sweep;

bool sn_box_sweep_make(sn_context *cx, int count, sn_box_sweep *sweep);

/* Visits each overlapping pair once, the lower index first, until `visit` returns false. */
void sn_box_sweep_run(sn_box_sweep *sweep, bool (*visit)(void *user, int first, int second),
                      void *user);

#endif
