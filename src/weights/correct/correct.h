#ifndef SN_WEIGHTS_CORRECT_CORRECT_H
#define SN_WEIGHTS_CORRECT_CORRECT_H

#include "sinew/rig.h"

/* Gives a corrective to each joint of a part that has just been solved. Errors name no part. */
bool sn_correct_part(sn_context *cx, const sn_rig *rig, const sn_part *part);

/* Puts a solved mesh's triangles in the order of the part's bones, but each bone's after those of
 * the bones above it, so that a child lies on top in a crease. Leaves the author's own mesh alone.
 * Returns whether the order changed. */
bool sn_draw_children_last(sn_context *cx, const sn_rig *rig, const sn_part *part);

#endif
