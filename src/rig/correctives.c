#include "rig/correctives.h"

#include "rig/joints.h"
#include "rig/shape.h"

static void apply_corrective(const sn_corrective *corrective, double degrees, sn_vec2 *points)
{
    const sn_morph target = {.shape_count = corrective->shape_count, .shapes = corrective->shapes};
    const double first = sn_min(target.shapes[0].weight, 0);
    const double last = sn_max(target.shapes[target.shape_count - 1].weight, 0);
    sn_shape_share shares[2];
    sn_morph_shares(&target, sn_clamp(degrees, first, last), shares);
    for (int end = 0; end < 2; end++) {
        const sn_shape_share share = shares[end];
        for (int i = 0; share.offsets && share.share != 0 && i < corrective->point_count; i++) {
            sn_vec2 *point = &points[corrective->points[i]];
            *point = sn_add(*point, sn_scale(share.offsets[i], share.share));
        }
    }
}

void sn_correctives_apply(const sn_rig *rig, const sn_part *part, const sn_affine *bones,
                          double mix, sn_vec2 *points)
{
    for (int i = 0; part->skin && i < part->skin->corrective_count; i++) {
        const sn_corrective *corrective = &part->skin->correctives[i];
        const double degrees = sn_joint_angle(rig, bones, corrective->bone, corrective->base);
        apply_corrective(corrective, mix * degrees, points);
    }
}
