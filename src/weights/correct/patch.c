#include "weights/correct/patch.h"

#include <string.h>

#include "geometry/algebra.h"
#include "rig/joints.h"

enum {
    SPARE_RINGS = 3
};

/* Shares that differ by less across a triangle carry it as one piece. */
static const double least_difference = 1e-3;

bool *sn_deformed_triangles(sn_context *cx, const sn_rig *rig, const sn_part *part,
                            const sn_corrective *corrective)
{
    SN_SCRATCH(scratch, cx);
    bool *deformed = SN_NEW(cx, bool, part->mesh->triangle_count);
    bool *is_moved = SN_NEW(&scratch, bool, part->point_count);
    if (!deformed || !is_moved) {
        return NULL;
    }
    for (int i = 0; i < corrective->point_count; i++) {
        is_moved[corrective->points[i]] = true;
    }
    for (int i = 0; i < part->mesh->triangle_count; i++) {
        const int *corner = part->mesh->triangles[i].corner;
        const double first = sn_joint_share(rig, part, corner[0], corrective->bone);
        for (int k = 0; k < 3; k++) {
            const double share = sn_joint_share(rig, part, corner[k], corrective->bone);
            deformed[i] |= is_moved[corner[k]] || fabs(share - first) > least_difference;
        }
    }
    return deformed;
}

static bool touches(const bool *marked, sn_triangle triangle)
{
    return marked[triangle.corner[0]] || marked[triangle.corner[1]] || marked[triangle.corner[2]];
}

static void mark(bool *marked, sn_triangle triangle)
{
    marked[triangle.corner[0]] = marked[triangle.corner[1]] = marked[triangle.corner[2]] = true;
}

static bool *find_movable(sn_context *cx, const sn_part *part, const bool *first,
                          const bool *second)
{
    const sn_mesh *mesh = part->mesh;
    bool *movable = SN_NEW(cx, bool, part->point_count);
    bool *before = SN_NEW(cx, bool, part->point_count);
    for (int ring = 0; movable && before && ring <= SPARE_RINGS; ring++) {
        memcpy(before, movable, (size_t)part->point_count * sizeof *before);
        for (int i = 0; i < mesh->triangle_count; i++) {
            if (ring == 0 ? first[i] && second[i] : touches(before, mesh->triangles[i])) {
                mark(movable, mesh->triangles[i]);
            }
        }
    }
    return before ? movable : NULL;
}

bool sn_find_shared_patch(sn_context *cx, const sn_part *part, const bool *first,
                          const bool *second, sn_shared_patch *patch)
{
    SN_SCRATCH(scratch, cx);
    const bool *movable = find_movable(&scratch, part, first, second);
    int *numbers = SN_NEW(&scratch, int, part->point_count); /* in the patch, from 1 */
    *patch = (sn_shared_patch){0};
    if (!movable || !numbers) {
        return false;
    }
    for (int i = 0; i < part->point_count; i++) {
        numbers[i] = movable[i] && SN_PUSH(cx, &patch->points, i) ? patch->points.count : 0;
    }
    patch->movable_count = patch->points.count;
    for (int i = 0; i < part->mesh->triangle_count; i++) {
        const sn_triangle whole = part->mesh->triangles[i];
        const double area = sn_triangle_double_area(part->points, whole);
        if (!touches(movable, whole) || area == 0) {
            continue;
        }
        sn_triangle own;
        for (int k = 0; k < 3; k++) {
            const int point = whole.corner[area > 0 ? k : 2 - k];
            if (numbers[point] == 0 && SN_PUSH(cx, &patch->points, point)) {
                numbers[point] = patch->points.count;
            }
            own.corner[k] = numbers[point] - 1;
        }
        (void)SN_PUSH(cx, &patch->triangles, own);
    }
    return !sn_failed(cx);
}
