/* Cutting the limbs from a shape that also holds the trunk, such as a shirt drawn in one path. */
#ifndef SN_BUILD_PUPPET_BODY_CUT_H
#define SN_BUILD_PUPPET_BODY_CUT_H

#include "build/puppet/body/body.h"

enum {
    SN_MOST_CUTS = 4
};

typedef SN_LIST(sn_vertex) sn_vertex_list;
typedef SN_LIST(sn_outline) sn_outline_list;

/* The outlines of a shape that has been cut, and is not stroked along the cut. */
typedef struct sn_portion {
    sn_outline_list filled, stroked;
} sn_portion;

bool sn_add_outline(sn_context *cx, sn_outline_list *list, sn_vertex_list vertices, bool closed);

/* A group that paints the portion in the style of `shape`, which may be the same node. */
bool sn_paint_portion(sn_context *cx, const sn_node *shape, const sn_portion *own, sn_node *node);

typedef struct sn_limb_cut {
    sn_axis bone;    /* the limb's first */
    sn_vec2 station; /* on it, where the paint across it belongs to the limb alone */
    /* The results. */
    sn_node limb;
    sn_seam seam;
} sn_limb_cut;

/* Each limb is cut at its armpit or crotch, and reaches a little into the trunk so that no seam
 * shows. The cut edges have no stroke. False, with no error, if the shape cannot be cut. The new
 * nodes share the rest of their data with `shape`. */
bool sn_cut_limbs(sn_context *cx, const sn_node *shape, sn_limb_cut *cuts, int count,
                  sn_node *trunk);

#endif
