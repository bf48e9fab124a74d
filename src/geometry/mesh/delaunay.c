/* Points go in by Lawson's flips, outline edges by Sloan's. */
#include "geometry/mesh/delaunay.h"

#include "base/error.h"
#include "base/integers.h"

typedef struct vertex_pair {
    int from, to;
} vertex_pair;

typedef SN_LIST(vertex_pair) pair_list;

static sn_grid_point place_of(const sn_delaunay *mesh, int vertex)
{
    return mesh->vertices.items[vertex].at;
}

static void join(sn_delaunay *mesh, int edge, int twin)
{
    mesh->edges.items[edge].twin = twin;
    if (twin >= 0) {
        mesh->edges.items[twin].twin = edge;
    }
}

/* Gives a face its corners, and the edge from `a` to `b` its twin. */
static void set_face(sn_delaunay *mesh, int face, int a, int b, int c, int twin)
{
    const int corners[3] = {a, b, c};
    for (int i = 0; i < 3; i++) {
        mesh->edges.items[3 * face + i] = (sn_delaunay_edge){corners[i], -1};
        mesh->vertices.items[corners[i]].edge = 3 * face + i;
    }
    mesh->faces.items[face] = (sn_delaunay_face){0};
    join(mesh, 3 * face, twin);
}

/* Returns the new face, to be filled in by set_face(), or -1. */
static int add_face(sn_delaunay *mesh)
{
    if (!SN_RESERVE(mesh->cx, &mesh->edges, mesh->edges.count + 3) ||
        !SN_PUSH(mesh->cx, &mesh->faces, (sn_delaunay_face){0})) {
        return -1;
    }
    mesh->edges.count += 3;
    return mesh->faces.count - 1;
}

bool sn_delaunay_add_vertex(sn_delaunay *mesh, sn_grid_point at)
{
    return SN_PUSH(mesh->cx, &mesh->vertices, (sn_delaunay_vertex){at, -1, -1});
}

bool sn_delaunay_begin(sn_context *cx, sn_delaunay *mesh)
{
    const int32_t far = SN_MAX_GRID_COORDINATE;
    *mesh = (sn_delaunay){.cx = cx};
    if (!sn_delaunay_add_vertex(mesh, (sn_grid_point){-far, -far}) ||
        !sn_delaunay_add_vertex(mesh, (sn_grid_point){far, -far}) ||
        !sn_delaunay_add_vertex(mesh, (sn_grid_point){0, far}) || add_face(mesh) < 0) {
        return false;
    }
    set_face(mesh, 0, 0, 1, 2, -1);
    return true;
}

static bool is_outline(const sn_delaunay *mesh, int edge)
{
    const int from = sn_edge_from(mesh, edge);
    const int to = sn_edge_to(mesh, edge);
    return mesh->vertices.items[from].successor == to || mesh->vertices.items[to].successor == from;
}

/* Swaps the diagonal of the two faces at an edge. In each, the new diagonal is the second edge. */
static void flip(sn_delaunay *mesh, int edge)
{
    const int twin = sn_edge_twin(mesh, edge);
    const int near = edge / 3;
    const int far = twin / 3;
    const int a = sn_edge_from(mesh, edge);
    const int b = sn_edge_from(mesh, twin);
    const int c = sn_edge_from(mesh, sn_previous_edge(edge));
    const int d = sn_edge_from(mesh, sn_previous_edge(twin));
    const int beyond_bc = sn_edge_twin(mesh, sn_next_edge(edge));
    const int beyond_ca = sn_edge_twin(mesh, sn_previous_edge(edge));
    const int beyond_ad = sn_edge_twin(mesh, sn_next_edge(twin));
    const int beyond_db = sn_edge_twin(mesh, sn_previous_edge(twin));
    set_face(mesh, near, a, d, c, beyond_ad);
    set_face(mesh, far, b, c, d, beyond_bc);
    join(mesh, 3 * near + 2, beyond_ca);
    join(mesh, 3 * far + 2, beyond_db);
    join(mesh, 3 * near + 1, 3 * far + 1);
}

/* Flips suspect edges, and those that this puts in doubt, until all are Delaunay. */
static bool restore_delaunay(sn_delaunay *mesh)
{
    sn_int_list *suspects = &mesh->suspects;
    while (suspects->count > 0) {
        const int edge = suspects->items[--suspects->count];
        const int twin = sn_edge_twin(mesh, edge);
        if (twin < 0 || is_outline(mesh, edge) ||
            !sn_in_circle(sn_edge_start(mesh, edge), sn_edge_end(mesh, edge),
                          sn_edge_apex(mesh, edge), sn_edge_apex(mesh, twin))) {
            continue;
        }
        flip(mesh, edge);
        const int sides[4] = {edge / 3 * 3, edge / 3 * 3 + 2, twin / 3 * 3, twin / 3 * 3 + 2};
        for (int i = 0; i < SN_COUNT(sides); i++) {
            if (!SN_PUSH(mesh->cx, suspects, sides[i])) {
                return false;
            }
        }
    }
    return true;
}

/* Replaces the faces within a rim of at most four edges, given in order, by a fan around `hub`.
 * A rim that does not close leaves the hub on the outline. */
static bool make_fan(sn_delaunay *mesh, int hub, const int *rim, int count)
{
    vertex_pair ends[4];
    int twins[4];
    int faces[4];
    for (int i = 0; i < count; i++) {
        ends[i] = (vertex_pair){sn_edge_from(mesh, rim[i]), sn_edge_to(mesh, rim[i])};
        twins[i] = sn_edge_twin(mesh, rim[i]);
        const bool taken = i > 0 && rim[i] / 3 == rim[i - 1] / 3;
        faces[i] = taken ? add_face(mesh) : rim[i] / 3;
        if (faces[i] < 0 || !SN_PUSH(mesh->cx, &mesh->suspects, 3 * faces[i])) {
            return false;
        }
    }
    for (int i = 0; i < count; i++) {
        set_face(mesh, faces[i], ends[i].from, ends[i].to, hub, twins[i]);
    }
    for (int i = 0; i < count; i++) {
        const int next = (i + 1) % count;
        if (ends[i].to == ends[next].from) {
            join(mesh, 3 * faces[i] + 1, 3 * faces[next] + 2);
        }
    }
    mesh->last_face = rim[0] / 3;
    return restore_delaunay(mesh);
}

bool sn_delaunay_split_edge(sn_delaunay *mesh, int vertex, int edge)
{
    const int twin = sn_edge_twin(mesh, edge);
    const int rim[4] = {sn_next_edge(edge), sn_previous_edge(edge), sn_next_edge(twin),
                        sn_previous_edge(twin)};
    return make_fan(mesh, vertex, rim, twin < 0 ? 2 : 4);
}

bool sn_delaunay_insert(sn_delaunay *mesh, int vertex, int face)
{
    const int rim[3] = {3 * face, 3 * face + 1, 3 * face + 2};
    const sn_grid_point at = place_of(mesh, vertex);
    int touched = -1;
    for (int i = 0; i < 3; i++) {
        if (sn_orientation(sn_edge_start(mesh, rim[i]), sn_edge_end(mesh, rim[i]), at) != 0) {
            continue;
        }
        if (touched >= 0) {
            return true;
        }
        touched = rim[i];
    }
    return touched >= 0 ? sn_delaunay_split_edge(mesh, vertex, touched)
                        : make_fan(mesh, vertex, rim, 3);
}

/* A walk that crosses any edge with the point beyond it cannot cycle in a Delaunay mesh. */
int sn_delaunay_locate(const sn_delaunay *mesh, sn_grid_point at)
{
    int face = mesh->last_face;
    int side = 0;
    while (side < 3) {
        const int edge = 3 * face + side;
        side++;
        if (sn_orientation(sn_edge_start(mesh, edge), sn_edge_end(mesh, edge), at) < 0) {
            face = sn_edge_twin(mesh, edge) / 3;
            side = 0;
        }
    }
    return face;
}

bool sn_delaunay_fail_crossing(sn_delaunay *mesh)
{
    return sn_fail(mesh->cx, NULL, NULL, "outlines cross or touch; merge or separate them");
}

/* The next edge that leaves the same vertex, which must not be one of the frame's. */
static int turn(const sn_delaunay *mesh, int edge)
{
    return sn_edge_twin(mesh, sn_previous_edge(edge));
}

/* The edge between two vertices known to have one, in either direction. */
static int find_edge(const sn_delaunay *mesh, vertex_pair ends)
{
    const int hub = sn_max_int(ends.from, ends.to);
    const int other = ends.from + ends.to - hub;
    int edge = mesh->vertices.items[hub].edge;
    while (sn_edge_to(mesh, edge) != other) {
        edge = turn(mesh, edge);
    }
    return edge;
}

/* The edge leaving `line.from` whose face the line starts in, or along which it runs. */
static int departure(const sn_delaunay *mesh, vertex_pair line)
{
    const sn_grid_point start = place_of(mesh, line.from);
    const sn_grid_point end = place_of(mesh, line.to);
    int edge = mesh->vertices.items[line.from].edge;
    while (sn_orientation(start, sn_edge_end(mesh, edge), end) < 0 ||
           sn_orientation(start, sn_edge_apex(mesh, edge), end) >= 0) {
        edge = turn(mesh, edge);
    }
    return edge;
}

static bool list_crossings(sn_delaunay *mesh, vertex_pair line, pair_list *crossings)
{
    const sn_grid_point start = place_of(mesh, line.from);
    const sn_grid_point end = place_of(mesh, line.to);
    int edge = sn_next_edge(departure(mesh, line));
    crossings->count = 0;
    while (sn_edge_from(mesh, edge) != line.to && sn_edge_to(mesh, edge) != line.to) {
        if (is_outline(mesh, edge) ||
            !sn_straddles(start, end, sn_edge_start(mesh, edge), sn_edge_end(mesh, edge))) {
            return sn_delaunay_fail_crossing(mesh);
        }
        const vertex_pair ends = {sn_edge_from(mesh, edge), sn_edge_to(mesh, edge)};
        if (!SN_PUSH(mesh->cx, crossings, ends)) {
            return false;
        }
        const int twin = sn_edge_twin(mesh, edge);
        const bool apex_is_positive = sn_orientation(start, end, sn_edge_apex(mesh, twin)) > 0;
        edge = apex_is_positive ? sn_next_edge(twin) : sn_previous_edge(twin);
    }
    return true;
}

/* Flips the edges across a line until none is left. One of them can always be flipped. */
static void clear_crossings(sn_delaunay *mesh, vertex_pair line, pair_list *crossings)
{
    const sn_grid_point start = place_of(mesh, line.from);
    const sn_grid_point end = place_of(mesh, line.to);
    while (crossings->count > 0) {
        int kept = 0;
        for (int i = 0; i < crossings->count; i++) {
            vertex_pair ends = crossings->items[i];
            const int edge = find_edge(mesh, ends);
            const vertex_pair flipped = {
                sn_edge_from(mesh, sn_previous_edge(edge)),
                sn_edge_from(mesh, sn_previous_edge(sn_edge_twin(mesh, edge)))};
            if (sn_straddles(place_of(mesh, flipped.from), place_of(mesh, flipped.to),
                             place_of(mesh, ends.from), place_of(mesh, ends.to))) {
                flip(mesh, edge);
                ends = flipped;
            }
            if (sn_straddles(start, end, place_of(mesh, ends.from), place_of(mesh, ends.to))) {
                crossings->items[kept++] = ends;
            }
        }
        crossings->count = kept;
    }
}

static bool force_outlines(sn_delaunay *mesh)
{
    pair_list crossings = {0};
    for (int vertex = SN_FRAME_VERTICES; vertex < mesh->vertices.count; vertex++) {
        const vertex_pair line = {vertex, mesh->vertices.items[vertex].successor};
        if (line.to < 0) {
            continue;
        }
        if (!list_crossings(mesh, line, &crossings)) {
            return false;
        }
        clear_crossings(mesh, line, &crossings);
    }
    for (int edge = 0; edge < mesh->edges.count; edge++) {
        if (edge < sn_edge_twin(mesh, edge) &&
            (!SN_PUSH(mesh->cx, &mesh->suspects, edge) || !restore_delaunay(mesh))) {
            return false;
        }
    }
    return true;
}

/* Floods from the frame, changing side at each outline. */
static bool mark_outside(sn_delaunay *mesh)
{
    sn_delaunay_face *faces = mesh->faces.items;
    int *queue = SN_NEW(mesh->cx, int, mesh->faces.count);
    if (!queue) {
        return false;
    }
    queue[0] = mesh->vertices.items[0].edge / 3;
    faces[queue[0]] = (sn_delaunay_face){.outside = true, .visit = -1};
    for (int done = 0, count = 1; done < count; done++) {
        const int face = queue[done];
        for (int edge = 3 * face; edge < 3 * face + 3; edge++) {
            const int twin = sn_edge_twin(mesh, edge);
            if (twin >= 0 && faces[twin / 3].visit == 0) {
                const bool outside = faces[face].outside != is_outline(mesh, edge);
                faces[twin / 3] = (sn_delaunay_face){.outside = outside, .visit = -1};
                queue[count++] = twin / 3;
            }
        }
    }
    return true;
}

bool sn_delaunay_cut_out(sn_delaunay *mesh)
{
    if (!force_outlines(mesh) || !mark_outside(mesh)) {
        return false;
    }
    for (int edge = 0; edge < mesh->edges.count; edge++) {
        if (is_outline(mesh, edge)) {
            mesh->edges.items[edge].twin = -1;
        }
    }
    return true;
}
