#include "rig/node_copy.h"

#include "base/memory.h"

bool sn_node_copy(sn_context *cx, const sn_node *node, sn_node *copy)
{
    const sn_node from = *node;
    *copy = from;
    copy->outlines =
        from.outline_count > 0 ? SN_COPY(cx, sn_outline, from.outlines, from.outline_count) : NULL;
    for (int i = 0; copy->outlines && i < from.outline_count; i++) {
        sn_outline *outline = &copy->outlines[i];
        outline->vertices = SN_COPY(cx, sn_vertex, outline->vertices, outline->vertex_count);
    }
    copy->children = from.child_count > 0 ? SN_NEW(cx, sn_node, from.child_count) : NULL;
    for (int i = 0; copy->children && i < from.child_count; i++) {
        sn_node_copy(cx, &from.children[i], &copy->children[i]);
    }
    copy->clip = from.clip ? SN_NEW(cx, sn_node, 1) : NULL;
    return (!copy->clip || sn_node_copy(cx, from.clip, copy->clip)) && !sn_failed(cx);
}
