#include "build/grid_mesh.h"

#include "base/memory.h"

bool sn_grid_mesh(sn_context *cx, const sn_image *image, sn_part *part)
{
    sn_mesh *mesh = part->mesh;
    const sn_affine placement = sn_mesh_placement(mesh);
    const int stride = mesh->columns + 1;
    const int count = stride * (mesh->rows + 1);
    part->points = SN_NEW(cx, sn_vec2, count);
    mesh->texels = SN_NEW(cx, sn_vec2, count);
    mesh->triangles = SN_NEW(cx, sn_triangle, 2 * mesh->columns * mesh->rows);
    if (!part->points || !mesh->texels || !mesh->triangles) {
        return false;
    }
    part->point_count = count;
    mesh->triangle_count = 0;
    for (int point = 0; point < count; point++) {
        const int row = point / stride;
        const int column = point % stride;
        mesh->texels[point] = (sn_vec2){(double)image->width * column / mesh->columns,
                                        (double)image->height * row / mesh->rows};
        part->points[point] = sn_apply(placement, mesh->texels[point]);
        if (row < mesh->rows && column < mesh->columns) {
            const int below = point + stride;
            mesh->triangles[mesh->triangle_count++] = (sn_triangle){{point, point + 1, below + 1}};
            mesh->triangles[mesh->triangle_count++] = (sn_triangle){{point, below + 1, below}};
        }
    }
    return true;
}
