/* Pops: a bone's direction jumps for a frame or two. */
#ifndef SN_MEASURE_CAPTURE_POPS_H
#define SN_MEASURE_CAPTURE_POPS_H

#include "base/memory.h"
#include "sinew/capture.h"

typedef struct sn_pop {
    int frame;      /* of the paths: the first one that the bone jumps into */
    int length;     /* 1 or 2 frames */
    int joint;      /* at the head of the bone */
    double degrees; /* of the jump */
    bool in_source; /* the reference has it too */
} sn_pop;

typedef SN_LIST(sn_pop) sn_pop_list;

/* Lists them by frame, once for each joint. `reference` may be NULL; a jump must move the end of
 * its bone by `min_move` metres. */
bool sn_pops_find(sn_context *cx, const sn_capture *capture, const sn_joint_paths *paths,
                  const sn_joint_paths *reference, double min_move, sn_pop_list *pops);

#endif
