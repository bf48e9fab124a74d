/* Skinning taken backwards: from where a point is posed to the offset that puts it there. */
#ifndef SN_RIG_UNSKINNING_H
#define SN_RIG_UNSKINNING_H

#include "sinew/rig.h"

/* The transform that a row of weights makes of a palette. */
sn_affine sn_blend_influences(const sn_influence *row, int count, const sn_affine *palette);

/* The same for a point of a part. */
sn_affine sn_point_blend(const sn_part *part, int point, const sn_affine *palette);

/* The offset before skinning that gives `move` after it. Whatever a blend has flattened away is
 * left out, so the offset stays bounded. */
sn_vec2 sn_unskin_move(sn_affine blend, sn_vec2 move);

#endif
