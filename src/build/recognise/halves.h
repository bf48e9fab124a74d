/* Parting one shape that holds both of a pair, such as two shoes or a stick figure's legs. */
#ifndef SN_BUILD_RECOGNISE_HALVES_H
#define SN_BUILD_RECOGNISE_HALVES_H

#include "base/memory.h"
#include "sinew/drawing.h"

/* Whether each outline lies mostly to one side of x = `split`, or is a line that crosses it once.
 */
bool sn_shape_parts_at(const sn_node *shape, double split);

/* Leaves the shapes of a tree with their half toward -x, or toward +x. They must part there. */
bool sn_keep_half(sn_context *cx, sn_node *node, double split, bool toward_minus_x);

#endif
