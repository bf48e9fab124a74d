/* Corner 3t + k of triangle t also stands for the edge from there to the next corner. Corners that
 * meet across shared edges make one vertex, which takes a pinch apart. */
#include "formats/export/islands.h"

#include <stdlib.h>

#include "base/error.h"
#include "base/forest.h"
#include "base/integers.h"
#include "geometry/mesh/triangulate.h"

typedef struct edge {
    int low, high; /* points */
    int corner;
} edge;

typedef struct surface {
    const sn_vec2 *texels;
    int corner_count;
    int *points;     /* per corner, with every triangle clockwise */
    int *vertices;   /* a forest over the corners */
    int *pieces;     /* a forest over the triangles */
    bool *is_shared; /* per edge */
    int *leaving;    /* per vertex: its edge on an outline that is still to be walked, or -1 */
    int *numbers;    /* per vertex: its index in its island, or -1 */
} surface;

static int next_corner(int corner)
{
    return corner - corner % 3 + (corner + 1) % 3;
}

static int by_ends(const void *first, const void *second)
{
    const edge *a = first;
    const edge *b = second;
    if (a->low != b->low) {
        return a->low - b->low;
    }
    return a->high != b->high ? a->high - b->high : a->corner - b->corner;
}

static void join_triangles(surface *self, edge *edges)
{
    for (int i = 0; i < self->corner_count; i++) {
        const int from = self->points[i];
        const int to = self->points[next_corner(i)];
        edges[i] = (edge){sn_min_int(from, to), sn_max_int(from, to), i};
    }
    qsort(edges, (size_t)self->corner_count, sizeof *edges, by_ends);
    for (int i = 0; i + 1 < self->corner_count; i++) {
        const int a = edges[i].corner;
        const int b = edges[i + 1].corner;
        if (!self->is_shared[a] && self->points[a] == self->points[next_corner(b)] &&
            self->points[b] == self->points[next_corner(a)]) {
            self->is_shared[a] = self->is_shared[b] = true;
            sn_forest_join(self->vertices, a, next_corner(b));
            sn_forest_join(self->vertices, b, next_corner(a));
            sn_forest_join(self->pieces, a / 3, b / 3);
        }
    }
    for (int i = 0; i < self->corner_count; i++) {
        if (!self->is_shared[i]) {
            self->leaving[sn_forest_root(self->vertices, i)] = i;
        }
    }
}

static bool survey(sn_context *cx, const sn_mesh *mesh, surface *self)
{
    const int count = 3 * mesh->triangle_count;
    *self = (surface){.texels = mesh->texels,
                      .corner_count = count,
                      .points = SN_NEW(cx, int, count),
                      .vertices = SN_NEW(cx, int, count),
                      .pieces = SN_NEW(cx, int, count),
                      .is_shared = SN_NEW(cx, bool, count),
                      .leaving = SN_NEW(cx, int, count),
                      .numbers = SN_NEW(cx, int, count)};
    edge *edges = SN_NEW(cx, edge, count);
    if (!edges || sn_failed(cx)) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        const int *c = mesh->triangles[i / 3].corner;
        const double area =
            sn_double_area(mesh->texels[c[0]], mesh->texels[c[1]], mesh->texels[c[2]]);
        self->points[i] = c[area < 0 ? 2 - i % 3 : i % 3];
        self->vertices[i] = self->pieces[i] = i;
        self->leaving[i] = self->numbers[i] = -1;
    }
    join_triangles(self, edges);
    return true;
}

typedef struct outline {
    sn_int_list vertices;
    double area;
} outline;

typedef SN_LIST(outline) outline_list;

static outline walk_outline(sn_context *cx, surface *self, int vertex)
{
    outline walked = {0};
    while (self->leaving[vertex] >= 0 && SN_PUSH(cx, &walked.vertices, vertex)) {
        const int next = sn_forest_root(self->vertices, next_corner(self->leaving[vertex]));
        walked.area +=
            sn_cross(self->texels[self->points[vertex]], self->texels[self->points[next]]);
        self->leaving[vertex] = -1;
        vertex = next;
    }
    return walked;
}

static int number_vertex(sn_context *cx, surface *self, int corner, sn_island *island)
{
    const int vertex = sn_forest_root(self->vertices, corner);
    if (self->numbers[vertex] < 0) {
        self->numbers[vertex] = island->points.count;
        (void)SN_PUSH(cx, &island->points, self->points[vertex]);
    }
    return self->numbers[vertex];
}

/* A hole runs the other way, so backwards it is an outline whose points keep their order. */
static bool fill_lobe(sn_context *cx, surface *self, sn_int_list hole, sn_island *island)
{
    SN_SCRATCH(scratch, cx);
    const sn_outlines outlines = {hole.count, SN_NEW(&scratch, sn_vec2, hole.count), 1,
                                  &hole.count};
    const sn_triangulate_options options = sn_triangulate_defaults();
    for (int i = 0; outlines.points && i < hole.count; i++) {
        outlines.points[i] = self->texels[self->points[hole.items[hole.count - 1 - i]]];
    }
    sn_triangulation filled;
    if (!outlines.points || !sn_triangulate(&scratch, &outlines, &options, &filled)) {
        return false;
    }
    for (int i = 0; i < filled.triangle_count && filled.point_count == hole.count; i++) {
        sn_triangle triangle;
        for (int k = 0; k < 3; k++) {
            triangle.corner[k] =
                self->numbers[hole.items[hole.count - 1 - filled.triangles[i].corner[k]]];
        }
        (void)SN_PUSH(cx, &island->triangles, triangle);
    }
    return !sn_failed(cx);
}

static void add_seam(sn_context *cx, const surface *self, const int vertices[3], sn_island *island)
{
    const sn_triangle flat = {
        {self->numbers[vertices[2]], self->numbers[vertices[1]], self->numbers[vertices[0]]}};
    (void)SN_PUSH(cx, &island->triangles, flat);
}

/* Holes that touch at a pinch have one outline, which passes that point twice. Each lobe is filled
 * as the outline closes it, and two triangles of no area sew up the pinch. Uses up `hole`. */
static bool fill_hole(sn_context *cx, surface *self, sn_int_list hole, sn_island *island)
{
    int kept = 0;
    for (int i = 0; i < hole.count && !sn_failed(cx); i++) {
        const int vertex = hole.items[i];
        int twin = 0;
        while (twin < kept && self->points[hole.items[twin]] != self->points[vertex]) {
            twin++;
        }
        if (twin == kept) {
            hole.items[kept++] = vertex;
            continue;
        }
        const int first = hole.items[twin];
        fill_lobe(cx, self, (sn_int_list){.items = hole.items + twin, .count = kept - twin},
                  island);
        add_seam(cx, self, (const int[]){first, hole.items[kept - 1], vertex}, island);
        add_seam(cx, self, (const int[]){first, vertex, hole.items[(i + 1) % hole.count]}, island);
        kept = twin + 1;
    }
    hole.count = kept;
    return !sn_failed(cx) && fill_lobe(cx, self, hole, island);
}

static bool make_island(sn_context *cx, surface *self, int piece, sn_island *island)
{
    SN_SCRATCH(scratch, cx);
    outline_list outlines = {0};
    int outer = 0;
    for (int i = 3 * piece; i < self->corner_count; i++) {
        if (self->leaving[i] >= 0 && sn_forest_root(self->pieces, i / 3) == piece &&
            SN_PUSH(&scratch, &outlines, walk_outline(&scratch, self, i)) &&
            outlines.items[outlines.count - 1].area > outlines.items[outer].area) {
            outer = outlines.count - 1;
        }
    }
    for (int i = 0; outlines.count > 0 && i < outlines.items[outer].vertices.count; i++) {
        number_vertex(cx, self, outlines.items[outer].vertices.items[i], island);
    }
    island->hull = island->points.count;
    for (int i = piece; i < self->corner_count / 3; i++) {
        sn_triangle triangle;
        if (sn_forest_root(self->pieces, i) != piece) {
            continue;
        }
        for (int k = 0; k < 3; k++) {
            triangle.corner[k] = number_vertex(cx, self, 3 * i + k, island);
        }
        (void)SN_PUSH(cx, &island->triangles, triangle);
    }
    island->own_triangle_count = island->triangles.count;
    for (int i = 0; i < outlines.count && !sn_failed(cx); i++) {
        if (i != outer) {
            fill_hole(cx, self, outlines.items[i].vertices, island);
        }
    }
    return !sn_failed(cx) &&
           (island->triangles.count == 2 * island->points.count - island->hull - 2 ||
            sn_fail(cx, NULL, NULL,
                    "its triangles do not lie flat on the picture, as Spine needs; mend its UVs, "
                    "or export glb"));
}

bool sn_split_islands(sn_context *cx, const sn_part *part, sn_islands *islands)
{
    SN_SCRATCH(scratch, cx);
    surface self;
    if (!survey(&scratch, part->mesh, &self)) {
        return false;
    }
    for (int piece = 0; piece < part->mesh->triangle_count; piece++) {
        sn_island island = {0};
        if (sn_forest_root(self.pieces, piece) == piece &&
            !(make_island(cx, &self, piece, &island) && SN_PUSH(cx, islands, island))) {
            return false;
        }
    }
    return true;
}

static bool holds(const sn_vec2 corners[3], sn_vec2 place)
{
    return sn_double_area(corners[0], corners[1], corners[2]) > 0 &&
           sn_double_area(corners[0], corners[1], place) >= 0 &&
           sn_double_area(corners[1], corners[2], place) >= 0 &&
           sn_double_area(corners[2], corners[0], place) >= 0;
}

sn_image sn_island_picture(sn_context *cx, const sn_part *part, const sn_island *island,
                           sn_image picture)
{
    const size_t width = (size_t)picture.width;
    sn_image own = picture;
    for (int i = island->own_triangle_count; i < island->triangles.count && own.rgba; i++) {
        sn_vec2 corners[3];
        for (int k = 0; k < 3; k++) {
            corners[k] =
                part->mesh->texels[island->points.items[island->triangles.items[i].corner[k]]];
        }
        const sn_box box = sn_box_of(corners, 3);
        for (int y = (int)box.min.y; y < sn_min(box.max.y, picture.height) && own.rgba; y++) {
            for (int x = (int)box.min.x; x < sn_min(box.max.x, picture.width) && own.rgba; x++) {
                const size_t alpha = 4 * ((size_t)y * width + (size_t)x) + 3;
                if (own.rgba[alpha] == 0 || !holds(corners, (sn_vec2){x + 0.5, y + 0.5})) {
                    continue;
                }
                if (own.rgba == picture.rgba) {
                    own.rgba = sn_copy(cx, picture.rgba, width * (size_t)picture.height, 4);
                }
                if (own.rgba) {
                    own.rgba[alpha] = 0;
                }
            }
        }
    }
    return own;
}
