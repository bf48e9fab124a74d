#include "weights/graph.h"

#include <stdlib.h>

#include "base/forest.h"
#include "base/memory.h"
#include "base/sorting.h"
#include "base/text.h"
#include "rig/drawing.h"
#include "rig/skinning.h"

bool sn_require_built(sn_context *cx, const sn_rig *rig, const sn_part *part)
{
    return part->drawing || (part->point_count > 0 && part->mesh) ||
           sn_fail(cx, rig->file, sn_phrase_of("part \"%s\"", part->name).text,
                   "it has no mesh yet; run rig-build first");
}

sn_vec2 sn_point_pixel(const sn_part *part, int point)
{
    return part->mesh ? part->mesh->texels[point] : part->points[point];
}

/* Disjoint sets in which every item points to a lower one, or to itself. */
static int *make_sets(sn_context *cx, int count)
{
    int *parents = SN_NEW(cx, int, count);
    for (int i = 0; parents && i < count; i++) {
        parents[i] = i;
    }
    return parents;
}

static void point_to_roots(int *parents, int count)
{
    for (int i = 0; i < count; i++) {
        parents[i] = parents[parents[i]];
    }
}

/* A triangle too flat to have angles adds nothing. */
static sn_graph_edge side_of(const sn_part *part, const sn_triangle *triangle, int side)
{
    const int a = triangle->corner[side];
    const int b = triangle->corner[(side + 1) % 3];
    const sn_vec2 apex = part->points[triangle->corner[(side + 2) % 3]];
    const sn_vec2 u = sn_sub(part->points[a], apex);
    const sn_vec2 v = sn_sub(part->points[b], apex);
    const double sine = fabs(sn_cross(u, v));
    const double cosine = sn_dot(u, v);
    const double half_cotangent = sine > 1e-9 * fabs(cosine) ? cosine / sine / 2 : 0;
    return (sn_graph_edge){a < b ? a : b, a < b ? b : a, 1, half_cotangent};
}

/* Lists every triangle's sides in the order of their `from`. */
static sn_graph_edge *list_sides(sn_context *cx, const sn_part *part)
{
    SN_SCRATCH(scratch, cx);
    const int count = 3 * part->mesh->triangle_count;
    sn_graph_edge *sides = SN_NEW(cx, sn_graph_edge, count);
    int *starts = SN_NEW(&scratch, int, part->point_count + 1);
    if (!sides || !starts) {
        return NULL;
    }
    for (int i = 0; i < count; i++) {
        starts[side_of(part, &part->mesh->triangles[i / 3], i % 3).from + 1]++;
    }
    for (int point = 0; point < part->point_count; point++) {
        starts[point + 1] += starts[point];
    }
    for (int i = 0; i < count; i++) {
        const sn_graph_edge side = side_of(part, &part->mesh->triangles[i / 3], i % 3);
        sides[starts[side.from]++] = side;
    }
    return sides;
}

static bool measure_edges(sn_context *cx, const sn_part *part, sn_graph *graph)
{
    double *lengths = SN_NEW(cx, double, graph->edge_count);
    if (!lengths) {
        return false;
    }
    for (int i = 0; i < graph->edge_count; i++) {
        const sn_graph_edge *edge = &graph->edges[i];
        lengths[i] = sn_distance(part->points[edge->from], part->points[edge->to]);
    }
    graph->median_edge = sn_median_of(lengths, graph->edge_count);
    return true;
}

static void link_outline(const sn_outline *outline, sn_graph *graph)
{
    const int first = outline->first_point;
    const int last = first + 3 * outline->posed_count - 1;
    for (int point = first + 1; point <= last; point++) {
        graph->edges[graph->edge_count++] = (sn_graph_edge){point - 1, point, 1, 0};
        graph->islands[point] = first;
    }
    if (outline->closed) {
        graph->edges[graph->edge_count++] = (sn_graph_edge){first, last, 1, 0};
    }
}

static bool link_outlines(sn_context *cx, const sn_part *part, sn_graph *graph)
{
    *graph = (sn_graph){.edges = SN_NEW(cx, sn_graph_edge, part->point_count),
                        .islands = make_sets(cx, part->point_count)};
    if (!graph->edges || !graph->islands) {
        return false;
    }
    for (int i = 0; i < part->drawing->node_count; i++) {
        const sn_node *node = part->drawing->nodes[i];
        for (int k = 0; k < node->outline_count; k++) {
            const sn_outline filled = sn_outline_as_filled(&node->outlines[k]);
            link_outline(&filled, graph);
        }
    }
    return true;
}

bool sn_graph_make(sn_context *cx, const sn_part *part, sn_graph *graph)
{
    SN_SCRATCH(scratch, cx);
    if (part->drawing) {
        return link_outlines(cx, part, graph) && measure_edges(&scratch, part, graph);
    }
    *graph = (sn_graph){0, list_sides(cx, part), make_sets(cx, part->point_count), 0};
    int *latest = SN_NEW(&scratch, int, part->point_count); /* the last edge to each point */
    if (!graph->edges || !graph->islands || !latest) {
        return false;
    }
    for (int i = 0; i < 3 * part->mesh->triangle_count; i++) {
        const sn_graph_edge side = graph->edges[i];
        sn_graph_edge *known = &graph->edges[latest[side.to]];
        if (graph->edge_count > 0 && known->from == side.from && known->to == side.to) {
            known->sides++;
            known->cotangent += side.cotangent;
        } else if (side.from != side.to) {
            latest[side.to] = graph->edge_count;
            graph->edges[graph->edge_count++] = side;
            sn_forest_join(graph->islands, side.from, side.to);
        }
    }
    point_to_roots(graph->islands, part->point_count);
    return measure_edges(&scratch, part, graph);
}

bool *sn_find_anchored(sn_context *cx, const sn_graph *graph, const int *handles, int point_count)
{
    bool *anchored = SN_NEW(cx, bool, point_count);
    if (!anchored) {
        return NULL;
    }
    for (int i = 0; i < point_count; i++) {
        anchored[graph->islands[i]] |= handles[i] >= 0;
    }
    for (int i = 0; i < point_count; i++) {
        anchored[i] = anchored[graph->islands[i]];
    }
    return anchored;
}

sn_point_tree *sn_gather_handles(sn_context *cx, const sn_part *part, const int *owners)
{
    sn_point_tree *trees = SN_NEW(cx, sn_point_tree, part->core_count);
    sn_tagged_point *handles = SN_NEW(cx, sn_tagged_point, part->point_count);
    if (!trees || !handles) {
        return NULL;
    }
    for (int core = 0; core < part->core_count; core++) {
        int count = 0;
        for (int point = 0; point < part->point_count; point++) {
            if (owners[point] == core) {
                handles[count++] = (sn_tagged_point){part->points[point], point};
            }
        }
        trees[core] = sn_point_tree_make(handles, count);
        handles += count;
    }
    return trees;
}

int *sn_support_pieces(sn_context *cx, const sn_graph *graph, const sn_weight_rows *rows,
                       int point_count)
{
    int *pieces = make_sets(cx, rows->starts[point_count]);
    if (!pieces) {
        return NULL;
    }
    for (int i = 0; i < graph->edge_count; i++) {
        const sn_graph_edge *edge = &graph->edges[i];
        for (int here = rows->starts[edge->from]; here < rows->starts[edge->from + 1]; here++) {
            const int there = sn_find_influence(rows, edge->to, rows->influences[here].bone);
            if (there >= 0 && rows->influences[here].weight > SN_SUPPORT_WEIGHT &&
                rows->influences[there].weight > SN_SUPPORT_WEIGHT) {
                sn_forest_join(pieces, here, there);
            }
        }
    }
    point_to_roots(pieces, rows->starts[point_count]);
    return pieces;
}
