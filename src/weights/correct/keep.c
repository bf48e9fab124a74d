#include "weights/correct/correct.h"

double sn_offset_grid(double precision)
{
    const double most_decimals = 15;
    return pow(10, sn_clamp(ceil(-log10(precision)), 0, most_decimals));
}

sn_vec2 sn_snap_offset(sn_vec2 offset, double grid)
{
    return (sn_vec2){rint(offset.x * grid) / grid + 0.0, rint(offset.y * grid) / grid + 0.0};
}

static bool is_moved(const sn_corrective *whole, int point)
{
    for (int i = 0; i < whole->shape_count; i++) {
        if (sn_length(whole->shapes[i].offsets[point]) > 0) {
            return true;
        }
    }
    return false;
}

static int rank_of(const sn_corrective *whole, int shape)
{
    int rank = 0;
    for (int i = 0; i < whole->shape_count; i++) {
        rank += whole->shapes[i].weight < whole->shapes[shape].weight;
    }
    return rank;
}

bool sn_keep_corrective(sn_context *cx, const sn_corrective *whole, sn_corrective_list *made)
{
    sn_int_list points = {0};
    for (int i = 0; i < whole->point_count; i++) {
        if (is_moved(whole, i) && !SN_PUSH(cx, &points, i)) {
            return false;
        }
    }
    if (!points.items) {
        return true;
    }
    sn_corrective kept = *whole;
    kept.point_count = points.count;
    kept.points = points.items;
    kept.shapes = SN_NEW(cx, sn_target_shape, whole->shape_count);
    for (int i = 0; kept.shapes && i < whole->shape_count; i++) {
        sn_vec2 *offsets = SN_NEW(cx, sn_vec2, points.count);
        for (int k = 0; offsets && k < points.count; k++) {
            offsets[k] = whole->shapes[i].offsets[points.items[k]];
        }
        kept.shapes[rank_of(whole, i)] = (sn_target_shape){whole->shapes[i].weight, offsets};
    }
    return !sn_failed(cx) && SN_PUSH(cx, made, kept);
}
