#include "support/triangles.h"

#include <stdlib.h>

#include "support/support.h"

static int64_t edge_key(int from, int to)
{
    return (int64_t)from << 32 | to;
}

static int compare_keys(const void *a, const void *b)
{
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

double check_surface(const sn_triangulation *mesh)
{
    SN_SCRATCH(scratch, cx);
    int64_t *edges = SN_NEW(&scratch, int64_t, 3 * mesh->triangle_count + mesh->point_count);
    bool *used = SN_NEW(&scratch, bool, mesh->point_count);
    size_t count = 0;
    double area = 0;
    for (int i = 0; i < mesh->triangle_count; i++) {
        const int *corner = mesh->triangles[i].corner;
        const double doubled = sn_double_area(mesh->points[corner[0]], mesh->points[corner[1]],
                                              mesh->points[corner[2]]);
        assert_true(doubled > 0);
        area += doubled / 2;
        for (int side = 0; side < 3; side++) {
            edges[count++] = edge_key(corner[side], corner[(side + 1) % 3]);
            used[corner[side]] = true;
        }
    }
    /* With the outlines added backwards, every edge occurs once in each direction. */
    for (int loop = 0, first = 0; loop < mesh->loop_count; first += mesh->loops[loop++]) {
        for (int i = 0; i < mesh->loops[loop]; i++) {
            edges[count++] = edge_key(first + (i + 1) % mesh->loops[loop], first + i);
        }
    }
    qsort(edges, count, sizeof *edges, compare_keys);
    for (size_t i = 0; i < count; i++) {
        const int64_t reversed = edge_key((int)(edges[i] & INT32_MAX), (int)(edges[i] >> 32));
        assert_true(i == 0 || edges[i] != edges[i - 1]);
        assert_non_null(bsearch(&reversed, edges, count, sizeof *edges, compare_keys));
    }
    for (int i = 0; i < mesh->point_count; i++) {
        assert_true(used[i]);
    }
    return area;
}

double smallest_angle(const sn_triangulation *mesh)
{
    double largest_cosine = 0;
    for (int i = 0; i < 3 * mesh->triangle_count; i++) {
        const int *corner = mesh->triangles[i / 3].corner;
        const sn_vec2 apex = mesh->points[corner[i % 3]];
        const sn_vec2 u = sn_normalize(sn_sub(mesh->points[corner[(i + 1) % 3]], apex));
        const sn_vec2 v = sn_normalize(sn_sub(mesh->points[corner[(i + 2) % 3]], apex));
        largest_cosine = sn_max(largest_cosine, sn_dot(u, v));
    }
    return sn_degrees(acos(sn_min(largest_cosine, 1)));
}
