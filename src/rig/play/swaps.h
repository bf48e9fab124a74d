/* A stepped key in a drawing swaps one shape for another, which is a jump that its author means. */
#ifndef SN_RIG_PLAY_SWAPS_H
#define SN_RIG_PLAY_SWAPS_H

#include "sinew/rig.h"

typedef void sn_channel_visitor(void *user, const sn_channel *channel);

/* Visits the channels of a part's outlines and targets. */
void sn_visit_shape_channels(const sn_part *part, sn_channel_visitor *visit, void *user);

/* The rig's constraints, with a step intent added for each swap in its outlines and targets. */
bool sn_rig_constraints_with_swaps(sn_context *cx, const sn_rig *rig, sn_constraints *constraints);

/* Weights and pins hold each vertex by where the first key has it. Warns of a part that has them
 * and swaps an outline for one whose vertices lie far from there. */
void sn_part_warn_of_far_swaps(sn_context *cx, const sn_rig *rig, const sn_part *part);

/* The time of the last key of a drawing's outlines and targets; 0 if it has none. */
double sn_part_last_key(const sn_part *part);

#endif
