#include "rig/deform/vertices.h"

static void visit_node(const sn_node *node, sn_vertex_visitor *visit, void *user)
{
    for (int i = node->child_count - 1; i >= 0; i--) {
        visit_node(&node->children[i], visit, user);
    }
    for (int i = 0; i < node->outline_count; i++) {
        const sn_outline *outline = &node->outlines[i];
        int point = outline->first_point + SN_VERTEX_POINT;
        for (int vertex = 0; vertex < outline->vertex_count; vertex++) {
            if (vertex > 0) {
                point += 3 * (outline->pieces ? outline->pieces[vertex - 1] : 1);
            }
            visit(user, point);
        }
    }
    if (node->clip) {
        visit_node(node->clip, visit, user);
    }
}

void sn_part_visit_vertices(const sn_part *part, sn_vertex_visitor *visit, void *user)
{
    if (part->drawing) {
        visit_node(&part->drawing->root, visit, user);
    }
    for (int point = 0; !part->drawing && point < part->point_count; point++) {
        visit(user, point);
    }
}

static void append(void *user, int point)
{
    sn_int_list *points = user;
    points->items[points->count++] = point;
}

sn_int_list sn_part_vertices(sn_context *cx, const sn_part *part)
{
    sn_int_list points = {SN_NEW(cx, int, part->point_count), 0, part->point_count};
    if (points.items) {
        sn_part_visit_vertices(part, append, &points);
    }
    return points;
}
