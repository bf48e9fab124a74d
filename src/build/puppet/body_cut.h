/* Cutting the limbs from a shape that also holds the trunk, such as a shirt drawn in one path. */
#ifndef SN_BUILD_PUPPET_BODY_CUT_H
#define SN_BUILD_PUPPET_BODY_CUT_H

#include "build/puppet/body.h"

enum {
    SN_MOST_CUTS = 4
};

typedef struct sn_limb_cut {
    sn_axis bone;    /* the limb's first */
    sn_vec2 station; /* on it, where the paint across it belongs to the limb alone */
    sn_node limb;    /* the result */
} sn_limb_cut;

/* Each limb is cut at its armpit or crotch, and reaches a little into the trunk so that no seam
 * shows. The cut edges have no stroke. False, with no error, if the shape cannot be cut. The new
 * nodes share the rest of their data with `shape`. */
bool sn_cut_limbs(sn_context *cx, const sn_node *shape, sn_limb_cut *cuts, int count,
                  sn_node *trunk);

#endif
