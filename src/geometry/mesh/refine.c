/* Ruppert's refinement. An outline edge is halved when a vertex lies in the circle that has it as
 * diameter. A face that is too large or too sharp gets a vertex at its circumcentre, unless that
 * vertex would lie in such a circle; then that edge is halved instead. */
#include "geometry/mesh/delaunay.h"

/* In grid steps. Nothing this small is divided, so refinement always ends. */
enum {
    SMALLEST_FEATURE = 16
};

/* The largest circumradius, as a share of the spacing, that gives edges that long on average. */
static const double radius_per_spacing = 0.75;

typedef struct refiner {
    sn_delaunay *mesh;
    const sn_triangulate_options *options;
    double min_sine;
    sn_int_list cavity;
    int search;
} refiner;

static sn_vec2 as_vector(sn_grid_point p)
{
    return (sn_vec2){p.x, p.y};
}

static sn_grid_point as_grid_point(sn_vec2 p)
{
    const double far = SN_MAX_GRID_COORDINATE;
    return (sn_grid_point){(int32_t)lrint(sn_clamp(p.x, -far, far)),
                           (int32_t)lrint(sn_clamp(p.y, -far, far))};
}

static double edge_length(const sn_delaunay *mesh, int edge)
{
    return sn_distance(as_vector(sn_edge_start(mesh, edge)), as_vector(sn_edge_end(mesh, edge)));
}

static bool encroaches(const sn_delaunay *mesh, int edge, sn_grid_point p)
{
    return sn_edge_twin(mesh, edge) < 0 &&
           sn_corner_dot(p, sn_edge_start(mesh, edge), sn_edge_end(mesh, edge)) < 0;
}

/* Leaves an edge alone if it is tiny, or if its snapped middle would turn a face over. */
static bool halve(sn_delaunay *mesh, int edge)
{
    const sn_grid_point start = sn_edge_start(mesh, edge);
    const sn_grid_point end = sn_edge_end(mesh, edge);
    const sn_grid_point apex = sn_edge_apex(mesh, edge);
    const sn_grid_point middle = {(start.x + end.x) / 2, (start.y + end.y) / 2};
    if (edge_length(mesh, edge) < SMALLEST_FEATURE || sn_orientation(start, middle, apex) <= 0 ||
        sn_orientation(middle, end, apex) <= 0) {
        return true;
    }
    return sn_delaunay_add_vertex(mesh, middle) &&
           sn_delaunay_split_edge(mesh, mesh->vertices.count - 1, edge);
}

static bool circle_holds(const sn_delaunay *mesh, int edge, sn_grid_point p)
{
    return sn_in_circle(sn_edge_start(mesh, edge), sn_edge_end(mesh, edge),
                        sn_edge_apex(mesh, edge), p);
}

/* Searches the faces whose circumcircles hold `centre` for the one that holds it, and for an
 * outline edge in its way. */
static bool insert_centre(refiner *self, int first_face, sn_grid_point centre)
{
    sn_delaunay *mesh = self->mesh;
    int host = -1;
    int barrier = -1;
    self->cavity.count = 0;
    mesh->faces.items[first_face].visit = ++self->search;
    if (!SN_PUSH(mesh->cx, &self->cavity, first_face)) {
        return false;
    }
    for (int i = 0; i < self->cavity.count; i++) {
        const int face = self->cavity.items[i];
        bool holds = true;
        for (int edge = 3 * face; edge < 3 * face + 3; edge++) {
            if (encroaches(mesh, edge, centre)) {
                return halve(mesh, edge);
            }
            const int twin = sn_edge_twin(mesh, edge);
            if (sn_orientation(sn_edge_start(mesh, edge), sn_edge_end(mesh, edge), centre) < 0) {
                holds = false;
                barrier = twin < 0 ? edge : barrier;
            }
            if (twin >= 0 && mesh->faces.items[twin / 3].visit != self->search &&
                circle_holds(mesh, twin, centre)) {
                mesh->faces.items[twin / 3].visit = self->search;
                if (!SN_PUSH(mesh->cx, &self->cavity, twin / 3)) {
                    return false;
                }
            }
        }
        host = holds ? face : host;
    }
    if (host < 0) {
        return barrier < 0 || halve(mesh, barrier);
    }
    return sn_delaunay_add_vertex(mesh, centre) &&
           sn_delaunay_insert(mesh, mesh->vertices.count - 1, host);
}

/* The sine of a face's smallest angle is its shortest edge over its circumdiameter. */
static bool needs_vertex(const refiner *self, int face, sn_vec2 middle, double radius)
{
    const sn_triangulate_options *options = self->options;
    double shortest = INFINITY;
    for (int edge = 3 * face; edge < 3 * face + 3; edge++) {
        shortest = sn_min(shortest, edge_length(self->mesh, edge));
    }
    if (radius < SMALLEST_FEATURE) {
        return false;
    }
    if (shortest >= SMALLEST_FEATURE && shortest < 2 * radius * self->min_sine) {
        return true;
    }
    return options->spacing &&
           radius * options->grid >
               radius_per_spacing *
                   options->spacing(options->user, sn_scale(middle, options->grid));
}

static bool improve(refiner *self, int face)
{
    sn_delaunay *mesh = self->mesh;
    for (int edge = 3 * face; edge < 3 * face + 3; edge++) {
        if (encroaches(mesh, edge, sn_edge_apex(mesh, edge))) {
            return halve(mesh, edge);
        }
    }
    const sn_grid_point a = sn_edge_start(mesh, 3 * face);
    const sn_grid_point b = sn_edge_end(mesh, 3 * face);
    const sn_grid_point c = sn_edge_apex(mesh, 3 * face);
    const sn_vec2 u = sn_sub(as_vector(b), as_vector(a));
    const sn_vec2 v = sn_sub(as_vector(c), as_vector(a));
    const sn_vec2 across = sn_sub(sn_scale(u, sn_dot(v, v)), sn_scale(v, sn_dot(u, u)));
    const sn_vec2 to_centre =
        sn_scale(sn_perpendicular(across), 0.5 / (double)sn_orientation(a, b, c));
    const sn_vec2 middle = sn_add(as_vector(a), sn_scale(sn_add(u, v), 1.0 / 3));
    return !needs_vertex(self, face, middle, sn_length(to_centre)) ||
           insert_centre(self, face, as_grid_point(sn_add(as_vector(a), to_centre)));
}

bool sn_delaunay_refine(sn_delaunay *mesh, const sn_triangulate_options *options)
{
    refiner self = {mesh, options, sn_direction(options->min_angle).y, {0}, 0};
    int vertices_before = 0;
    while (mesh->vertices.count > vertices_before) {
        vertices_before = mesh->vertices.count;
        const int face_count = mesh->faces.count;
        for (int face = 0; face < face_count; face++) {
            if (mesh->faces.items[face].outside || mesh->faces.items[face].settled) {
                continue;
            }
            const int vertex_count = mesh->vertices.count;
            if (vertex_count - SN_FRAME_VERTICES > options->max_points) {
                return true;
            }
            if (!improve(&self, face)) {
                return false;
            }
            mesh->faces.items[face].settled = mesh->vertices.count == vertex_count;
        }
    }
    return true;
}
