/* Telling, without posing it, that a part which only its bones move is still inside a box. */
#ifndef SN_RIG_ENCLOSURE_H
#define SN_RIG_ENCLOSURE_H

#include "sinew/pose.h"

/* Where a part was when it was last posed. */
typedef struct sn_enclosure {
    sn_box setup, posed; /* the second is empty until it is noted */
    sn_affine *bones;    /* per core */
} sn_enclosure;

bool sn_enclosure_init(sn_context *cx, sn_enclosure *enclosure, const sn_part *part);
void sn_enclosure_note(sn_enclosure *enclosure, const sn_rig *rig, int index, const sn_pose *pose);

/* Whether the part's paint must lie inside `box` with its bones as they are in the pose. */
bool sn_enclosure_holds(const sn_enclosure *enclosure, const sn_rig *rig, int index,
                        const sn_pose *pose, sn_box box);

#endif
