/* Parts that are joined are weighted as if they were one picture. */
#ifndef SN_RIG_JOINS_H
#define SN_RIG_JOINS_H

#include "sinew/rig.h"

static inline bool sn_parts_are_joined(const sn_part *a, const sn_part *b)
{
    return a->join != 0 && a->join == b->join;
}

/* Joins two parts, and with them all that either is joined to. Call sn_rig_share_bones() next. */
void sn_rig_join(sn_rig *rig, int first, int second);

/* Gives each joined part the bones of the others, and lays out again the drawings that this makes
 * bend. A part that gains a bone loses its skin. */
bool sn_rig_share_bones(sn_context *cx, sn_rig *rig);

/* The first of the parts that this one is joined to, itself included. */
const sn_part *sn_join_leader(const sn_rig *rig, const sn_part *part);

#endif
