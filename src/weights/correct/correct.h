#ifndef SN_WEIGHTS_CORRECT_CORRECT_H
#define SN_WEIGHTS_CORRECT_CORRECT_H

#include "base/memory.h"
#include "sinew/rig.h"

/* Gives a corrective to each joint of a part that has just been solved. Errors name no part. */
bool sn_correct_part(sn_context *cx, const sn_rig *rig, const sn_part *part);

/* Puts a solved mesh's triangles in the order of the part's bones, but each bone's after those of
 * the bones above it, so that a child lies on top in a crease. Leaves the author's own mesh alone.
 * Returns whether the order changed. */
bool sn_draw_children_last(sn_context *cx, const sn_rig *rig, const sn_part *part);

typedef SN_LIST(sn_corrective) sn_corrective_list;

/* Adds what each two of a mesh's correctives need when their joints bend together. They must be
 * listed in the order of their bones. */
bool sn_correct_pairs(sn_context *cx, const sn_rig *rig, const sn_part *part,
                      sn_corrective_list *made);

/* Offsets are whole numbers over a power of ten, so that they are short as text. */
double sn_offset_grid(double precision);
sn_vec2 sn_snap_offset(sn_vec2 offset, double grid);

/* `whole` has an offset for every point of its part, and its shapes in any order. Adds a copy with
 * only the points that move, unless there are none. */
bool sn_keep_corrective(sn_context *cx, const sn_corrective *whole, sn_corrective_list *made);

#endif
