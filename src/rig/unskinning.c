#include "rig/unskinning.h"

#include "rig/skinning.h"

static const double damping = 1e-10;

sn_affine sn_blend_influences(const sn_influence *row, int count, const sn_affine *palette)
{
    sn_affine sum = {0};
    for (int i = 0; i < count; i++) {
        sum = sn_affine_add(sum, palette[row[i].bone], row[i].weight);
    }
    return sum;
}

sn_affine sn_point_blend(const sn_part *part, int point, const sn_affine *palette)
{
    if (!part->skin) {
        return palette[part->cores[0].bone];
    }
    const int *starts = part->skin->rows.starts;
    return sn_blend_influences(&part->skin->rows.influences[starts[point]],
                               starts[point + 1] - starts[point], palette);
}

/* offset = (M^T M + damping I)^-1 M^T move */
sn_vec2 sn_unskin_move(sn_affine blend, sn_vec2 move)
{
    const sn_affine transposed = {blend.a, blend.c, blend.b, blend.d, 0, 0};
    sn_affine normal = sn_compose(transposed, blend);
    normal.a += damping;
    normal.d += damping;
    return sn_apply_linear(sn_invert(normal), sn_apply_linear(transposed, move));
}
