#ifndef SN_RIG_DEFORM_VERTICES_H
#define SN_RIG_DEFORM_VERTICES_H

#include "base/memory.h"
#include "sinew/rig.h"

typedef void sn_vertex_visitor(void *user, int point);

/* The point of each vertex that the author wrote, in the order written: for a drawing, from the top
 * item down, with a group's clip after its items. Its handles are the points on either side. */
void sn_part_visit_vertices(const sn_part *part, sn_vertex_visitor *visit, void *user);
sn_int_list sn_part_vertices(sn_context *cx, const sn_part *part);

#endif
