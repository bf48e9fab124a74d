#include "rig/ink.h"

#include "base/memory.h"

bool sn_ink_init(sn_context *cx, sn_ink *ink, const sn_rig *rig, const sn_mesh *mesh)
{
    const sn_image *image = &rig->pictures[mesh->picture].image;
    *ink = (sn_ink){mesh, image, SN_NEW(cx, bool, image->width * image->height)};
    return ink->counted != NULL;
}

static bool is_within(sn_vec2 p, const sn_vec2 corners[3], double reach)
{
    int left = 0;
    int right = 0;
    for (int i = 0; i < 3; i++) {
        const double side = sn_double_area(corners[i], corners[(i + 1) % 3], p);
        left += side > 0;
        right += side < 0;
    }
    if ((left == 0) != (right == 0)) {
        return true;
    }
    for (int i = 0; reach > 0 && i < 3; i++) {
        if (sn_segment_distance(p, corners[i], corners[(i + 1) % 3]) <= reach) {
            return true;
        }
    }
    return false;
}

/* With nowhere to mark what it has counted, it stops at the first pixel. */
int sn_ink_count(sn_ink *ink, int triangle, double reach)
{
    const sn_image *image = ink->image;
    sn_vec2 corners[3];
    for (int i = 0; i < 3; i++) {
        corners[i] = ink->mesh->texels[ink->mesh->triangles[triangle].corner[i]];
    }
    const sn_box box = sn_box_grow(sn_box_of(corners, 3), reach);
    const int left = (int)sn_clamp(ceil(box.min.x - 0.5), 0, image->width);
    const int right = (int)sn_clamp(floor(box.max.x + 0.5), 0, image->width);
    const int top = (int)sn_clamp(ceil(box.min.y - 0.5), 0, image->height);
    const int bottom = (int)sn_clamp(floor(box.max.y + 0.5), 0, image->height);
    int count = 0;
    for (int y = top; y < bottom; y++) {
        for (int x = left; x < right; x++) {
            const size_t pixel = (size_t)y * (size_t)image->width + (size_t)x;
            const bool is_new = !ink->counted || !ink->counted[pixel];
            if (image->rgba[4 * pixel + 3] > ink->mesh->alpha_threshold && is_new &&
                is_within((sn_vec2){x + 0.5, y + 0.5}, corners, reach)) {
                if (!ink->counted) {
                    return 1;
                }
                ink->counted[pixel] = true;
                count++;
            }
        }
    }
    return count;
}

bool sn_ink_is_near(const sn_rig *rig, const sn_mesh *mesh, int triangle, double reach)
{
    sn_ink ink = {.mesh = mesh, .image = &rig->pictures[mesh->picture].image};
    return sn_ink_count(&ink, triangle, reach) > 0;
}
