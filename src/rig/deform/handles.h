#ifndef SN_RIG_DEFORM_HANDLES_H
#define SN_RIG_DEFORM_HANDLES_H

#include "sinew/vector.h"

/* Turns the handles of a bent drawing so that each vertex that was smooth in `before` still is.
 * Both lists hold `point_count` points, three to a vertex. */
void sn_realign_handles(const sn_vec2 *before, sn_vec2 *after, int point_count);

#endif
