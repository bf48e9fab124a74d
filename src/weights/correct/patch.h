/* The triangles of a mesh that two corrected joints both deform, with some room round them. */
#ifndef SN_WEIGHTS_CORRECT_PATCH_H
#define SN_WEIGHTS_CORRECT_PATCH_H

#include "base/memory.h"
#include "sinew/rig.h"

typedef struct sn_shared_patch {
    sn_int_list points; /* of the part: the movable ones, rising, and then those that rim them */
    int movable_count;  /* 0 when the joints do not meet */
    SN_LIST(sn_triangle) triangles; /* on `points`, with positive area */
} sn_shared_patch;

/* Per triangle of the part: whether the corrective's joint changes its shape. */
bool *sn_deformed_triangles(sn_context *cx, const sn_rig *rig, const sn_part *part,
                            const sn_corrective *corrective);

bool sn_find_shared_patch(sn_context *cx, const sn_part *part, const bool *first,
                          const bool *second, sn_shared_patch *patch);

#endif
