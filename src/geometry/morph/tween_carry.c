/* A point inside a shape is a weighted mean of the shape's vertices. With mean value coordinates,
 * each edge that subtends the angle a gives tan(a / 2) / distance to both of its ends. */
#include "base/memory.h"
#include "geometry/morph/tween.h"

/* All zero for a point that is on the outline. */
static void weigh(const sn_bundle *bundle, const sn_vertex *pose, sn_vec2 point, double *weights)
{
    for (int i = 0; i < bundle->vertex_count; i++) {
        weights[i] = 0;
    }
    double total = 0;
    for (int i = 0; i < bundle->vertex_count; i++) {
        const int next = bundle->next[i];
        const sn_vec2 a = sn_sub(pose[i].point, point);
        const sn_vec2 b = sn_sub(pose[next].point, point);
        const double tangent = sn_cross(a, b) / (sn_length(a) * sn_length(b) + sn_dot(a, b));
        weights[i] += tangent / sn_length(a);
        weights[next] += tangent / sn_length(b);
        total += tangent / sn_length(a) + tangent / sn_length(b);
    }
    for (int i = 0; i < bundle->vertex_count; i++) {
        weights[i] = isnormal(total) ? weights[i] / total : 0;
    }
}

sn_vertex *sn_tween_carry(sn_context *cx, const sn_tween *tween, int end, sn_contour rider)
{
    SN_SCRATCH(scratch, cx);
    const int count = tween->bundle.vertex_count;
    sn_vertex *rest = SN_NEW(&scratch, sn_vertex, count);
    double *weights = SN_NEW(&scratch, double, count);
    sn_vertex *carried = SN_NEW(cx, sn_vertex, tween->key_count * rider.count);
    if (!rest || !weights || !carried) {
        return NULL;
    }
    sn_tween_pose(tween, end, rest);
    for (int i = 0; i < 3 * rider.count; i++) {
        const sn_vec2 point = ((const sn_vec2 *)rider.vertices)[i];
        weigh(&tween->bundle, rest, point, weights);
        for (int key = 0; key < tween->key_count; key++) {
            sn_vec2 moved = point;
            for (int k = 0; k < count; k++) {
                const sn_vec2 move = sn_sub(tween->keys[key * count + k].point, rest[k].point);
                moved = sn_add(moved, sn_scale(move, weights[k]));
            }
            ((sn_vec2 *)&carried[key * rider.count])[i] = moved;
        }
    }
    return carried;
}
