#include "rig/correctives.h"

#include "rig/shape.h"

void sn_corrective_apply(const sn_corrective *corrective, double degrees, double scale,
                         sn_vec2 *points)
{
    const sn_morph target = {.shape_count = corrective->shape_count, .shapes = corrective->shapes};
    const sn_range range = sn_corrective_range(corrective);
    sn_shape_share shares[2];
    sn_morph_shares(&target, sn_clamp(degrees, range.min, range.max), shares);
    for (int end = 0; end < 2; end++) {
        const sn_shape_share share = shares[end];
        for (int i = 0; share.offsets && share.share != 0 && i < corrective->point_count; i++) {
            sn_vec2 *point = &points[corrective->points[i]];
            *point = sn_add(*point, sn_scale(share.offsets[i], scale * share.share));
        }
    }
}

static double partner_scale(const sn_corrective_partner *partner, double degrees)
{
    const double end = degrees < partner->peak ? partner->from : partner->to;
    return end == partner->peak ? 1 : sn_max((degrees - end) / (partner->peak - end), 0);
}

double sn_corrective_scale(const sn_rig *rig, const sn_corrective *corrective,
                           const sn_affine *bones, double mix)
{
    const sn_corrective_partner *partner = corrective->partner;
    return partner ? partner_scale(partner,
                                   mix * sn_joint_angle(rig, bones, partner->bone, partner->base))
                   : 1;
}

void sn_correctives_apply(const sn_rig *rig, const sn_part *part, const sn_affine *bones,
                          double mix, sn_vec2 *points)
{
    for (int i = 0; part->skin && i < part->skin->corrective_count; i++) {
        const sn_corrective *corrective = &part->skin->correctives[i];
        const double scale = sn_corrective_scale(rig, corrective, bones, mix);
        if (scale > 0) {
            const double degrees = sn_joint_angle(rig, bones, corrective->bone, corrective->base);
            sn_corrective_apply(corrective, mix * degrees, scale, points);
        }
    }
}
