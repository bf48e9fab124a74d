#include "geometry/mesh/triangulate.h"

#include "base/error.h"
#include "geometry/mesh/delaunay.h"
#include "sinew/limits.h"

sn_triangulate_options sn_triangulate_defaults(void)
{
    return (sn_triangulate_options){.grid = 1.0 / 256, .max_points = SN_MAX_POINTS};
}

static bool check_size(sn_context *cx, int points, const sn_triangulate_options *options)
{
    return points <= options->max_points ||
           sn_fail(cx, NULL, NULL,
                   "the mesh needs more than %d vertices; raise its spacing or simplify the art",
                   options->max_points);
}

static bool add_snapped(sn_delaunay *mesh, sn_vec2 p, double grid)
{
    const double x = rint(p.x / grid);
    const double y = rint(p.y / grid);
    if (!(fabs(x) <= SN_MAX_INPUT_COORDINATE && fabs(y) <= SN_MAX_INPUT_COORDINATE)) {
        return sn_fail(mesh->cx, NULL, NULL,
                       "a point is too far from the origin to be meshed; scale the art down");
    }
    return sn_delaunay_add_vertex(mesh, (sn_grid_point){(int32_t)x, (int32_t)y});
}

static bool coincide(const sn_delaunay *mesh, int a, int b)
{
    const sn_delaunay_vertex *vertices = mesh->vertices.items;
    return vertices[a].at.x == vertices[b].at.x && vertices[a].at.y == vertices[b].at.y;
}

/* Repeated points count once, and a loop of fewer than three is dropped. */
static bool add_loop(sn_delaunay *mesh, const sn_vec2 *points, int count, double grid)
{
    const int first = mesh->vertices.count;
    for (int i = 0; i < count; i++) {
        if (!add_snapped(mesh, points[i], grid)) {
            return false;
        }
        const int added = mesh->vertices.count - 1;
        if (added > first && coincide(mesh, added, added - 1)) {
            mesh->vertices.count--;
        }
    }
    int end = mesh->vertices.count;
    if (end > first && coincide(mesh, first, end - 1)) {
        end--;
    }
    mesh->vertices.count = end - first < 3 ? first : end;
    for (int vertex = first; vertex < mesh->vertices.count; vertex++) {
        mesh->vertices.items[vertex].successor = vertex + 1 < end ? vertex + 1 : first;
    }
    return true;
}

static bool insert_vertex(sn_delaunay *mesh, int vertex)
{
    const int face = sn_delaunay_locate(mesh, mesh->vertices.items[vertex].at);
    return sn_delaunay_insert(mesh, vertex, face);
}

/* Coarse to fine along the outlines, which keeps both the flips and the searches short. */
static bool insert_outlines(sn_delaunay *mesh)
{
    const int count = mesh->vertices.count - SN_FRAME_VERTICES;
    for (int stride = 1 << 24; stride > 0; stride /= 2) {
        for (int i = stride - 1; i < count; i += 2 * stride) {
            if (!insert_vertex(mesh, SN_FRAME_VERTICES + i)) {
                return false;
            }
            if (mesh->vertices.items[SN_FRAME_VERTICES + i].edge < 0) {
                return sn_delaunay_fail_crossing(mesh);
            }
        }
    }
    return true;
}

static bool add_input(sn_delaunay *mesh, const sn_outlines *outlines,
                      const sn_triangulate_options *options)
{
    const sn_vec2 *points = outlines->points;
    for (int loop = 0; loop < outlines->loop_count; loop++) {
        if (!add_loop(mesh, points, outlines->loops[loop], options->grid)) {
            return false;
        }
        points += outlines->loops[loop];
    }
    if (!insert_outlines(mesh)) {
        return false;
    }
    for (int i = 0; i < options->seed_count; i++) {
        if (!add_snapped(mesh, options->seeds[i], options->grid) ||
            !insert_vertex(mesh, mesh->vertices.count - 1)) {
            return false;
        }
    }
    return true;
}

typedef struct numbering {
    const sn_delaunay *mesh;
    double grid;
    int *numbers; /* per vertex: its index in the result plus one, or 0 */
    sn_triangulation *result;
} numbering;

static int number_of(numbering *self, int vertex)
{
    if (self->numbers[vertex] == 0) {
        const sn_grid_point at = self->mesh->vertices.items[vertex].at;
        sn_triangulation *result = self->result;
        result->points[result->point_count++] = (sn_vec2){at.x * self->grid, at.y * self->grid};
        self->numbers[vertex] = result->point_count;
    }
    return self->numbers[vertex] - 1;
}

static bool number_outlines(sn_context *cx, numbering *self)
{
    const sn_delaunay *mesh = self->mesh;
    sn_triangulation *result = self->result;
    int *following = SN_NEW(mesh->cx, int, mesh->vertices.count);
    if (!following) {
        return false;
    }
    for (int edge = 0; edge < mesh->edges.count; edge++) {
        if (!mesh->faces.items[edge / 3].outside && sn_edge_twin(mesh, edge) < 0) {
            following[sn_edge_from(mesh, edge)] = sn_edge_to(mesh, edge);
        }
    }
    sn_int_list loops = {0};
    for (int first = SN_FRAME_VERTICES; first < mesh->vertices.count; first++) {
        const int before = result->point_count;
        for (int vertex = first; following[vertex] != 0 && self->numbers[vertex] == 0;
             vertex = following[vertex]) {
            number_of(self, vertex);
        }
        if (result->point_count > before && !SN_PUSH(cx, &loops, result->point_count - before)) {
            return false;
        }
    }
    result->loop_count = loops.count;
    result->loops = loops.items;
    return true;
}

static bool collect(sn_context *cx, const sn_delaunay *mesh, double grid, sn_triangulation *result)
{
    *result = (sn_triangulation){.points = SN_NEW(cx, sn_vec2, mesh->vertices.count),
                                 .triangles = SN_NEW(cx, sn_triangle, mesh->faces.count)};
    numbering self = {mesh, grid, SN_NEW(mesh->cx, int, mesh->vertices.count), result};
    if (!result->points || !result->triangles || !self.numbers || !number_outlines(cx, &self)) {
        return false;
    }
    for (int face = 0; face < mesh->faces.count; face++) {
        if (mesh->faces.items[face].outside) {
            continue;
        }
        sn_triangle *triangle = &result->triangles[result->triangle_count++];
        for (int i = 0; i < 3; i++) {
            triangle->corner[i] = number_of(&self, sn_edge_from(mesh, 3 * face + i));
        }
    }
    return true;
}

bool sn_triangulate(sn_context *cx, const sn_outlines *outlines,
                    const sn_triangulate_options *options, sn_triangulation *result)
{
    SN_SCRATCH(scratch, cx);
    sn_delaunay mesh;
    const bool refined = options->min_angle > 0 || options->spacing;
    return check_size(cx, outlines->point_count + options->seed_count, options) &&
           sn_delaunay_begin(&scratch, &mesh) && add_input(&mesh, outlines, options) &&
           sn_delaunay_cut_out(&mesh) && (!refined || sn_delaunay_refine(&mesh, options)) &&
           check_size(cx, mesh.vertices.count - SN_FRAME_VERTICES, options) &&
           collect(cx, &mesh, options->grid, result);
}
