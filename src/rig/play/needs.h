/* What a motion needs of a rig. */
#ifndef SN_RIG_PLAY_NEEDS_H
#define SN_RIG_PLAY_NEEDS_H

#include "base/memory.h"
#include "sinew/rig.h"

typedef SN_LIST(const char *) sn_note_list;

/* Makes `bound` a copy of the motion that is bound to the rig. Whatever is optional and needs a
 * name that the rig lacks is left out, with a note for each name. Refuses the other missing names
 * all at once. */
bool sn_motion_bind(sn_context *cx, const sn_rig *rig, const sn_motion *motion, sn_motion *bound,
                    sn_note_list *notes);

#endif
