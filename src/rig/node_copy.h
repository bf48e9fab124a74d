#ifndef SN_RIG_NODE_COPY_H
#define SN_RIG_NODE_COPY_H

#include "sinew/drawing.h"

/* Gives `copy` children, clips, outlines and vertices of its own. Names, paints and channels are
 * shared. The two may be the same node. */
bool sn_node_copy(sn_context *cx, const sn_node *node, sn_node *copy);

#endif
