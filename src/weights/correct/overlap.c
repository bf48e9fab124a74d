#include <string.h>

#include "base/memory.h"
#include "rig/joints.h"
#include "weights/correct/correct.h"

/* Per core: its place in the drawing order. */
static void rank_cores(const sn_rig *rig, const sn_part *part, int *ranks)
{
    for (int core = 0; core < part->core_count; core++) {
        ranks[core] = -1;
    }
    for (int rank = 0; rank < part->core_count; rank++) {
        for (int core = 0; core < part->core_count; core++) {
            const int base =
                ranks[core] < 0 ? sn_joint_base(rig, part, part->cores[core].bone) : -1;
            if (ranks[core] < 0 && (base < 0 || ranks[sn_part_core_of(part, base)] >= 0)) {
                ranks[core] = rank;
                break;
            }
        }
    }
}

/* That of most of its corners, or the middle one of three. */
static int rank_of(const int *point_ranks, const sn_triangle *triangle)
{
    const int a = point_ranks[triangle->corner[0]];
    const int b = point_ranks[triangle->corner[1]];
    const int c = point_ranks[triangle->corner[2]];
    return (int)sn_clamp(c, sn_min(a, b), sn_max(a, b));
}

bool sn_draw_children_last(sn_context *cx, const sn_rig *rig, const sn_part *part)
{
    SN_SCRATCH(scratch, cx);
    const sn_mesh *mesh = part->mesh;
    if (!mesh || mesh->mode != SN_MESH_CONTOUR) {
        return false;
    }
    int *ranks = SN_NEW(&scratch, int, part->core_count);
    int *starts = SN_NEW(&scratch, int, part->core_count + 1);
    int *point_ranks = SN_NEW(&scratch, int, part->point_count);
    const sn_triangle *unsorted =
        SN_COPY(&scratch, sn_triangle, mesh->triangles, mesh->triangle_count);
    if (!ranks || !starts || !point_ranks || !unsorted) {
        return false;
    }
    rank_cores(rig, part, ranks);
    for (int i = 0; i < part->point_count; i++) {
        point_ranks[i] = ranks[sn_part_core_of(part, sn_part_main_bone(part, i))];
    }
    for (int i = 0; i < mesh->triangle_count; i++) {
        starts[rank_of(point_ranks, &unsorted[i]) + 1]++;
    }
    for (int rank = 0; rank < part->core_count; rank++) {
        starts[rank + 1] += starts[rank];
    }
    for (int i = 0; i < mesh->triangle_count; i++) {
        mesh->triangles[starts[rank_of(point_ranks, &unsorted[i])]++] = unsorted[i];
    }
    return memcmp(unsorted, mesh->triangles, (size_t)mesh->triangle_count * sizeof *unsorted) != 0;
}
