#include "geometry/two_bone.h"

#include "sinew/vector.h"

/* Keeps the triangle from collapsing, so that the bend always has a side. */
static const double SLACK = 1e-9;

/* With lengths p and q and span D, the law of cosines gives
 *     flexion = 180 - acos((p^2 + q^2 - D^2) / 2pq).
 * Softness s replaces a span beyond p + q - s by p + q - s exp(-(excess) / s), which joins with
 * the same slope and only approaches full reach. */
double sn_two_bone_flexion(sn_two_bone limb, double distance, double softness)
{
    const double p = limb.upper;
    const double q = limb.lower;
    const double soft = sn_min(softness, p + q - fabs(p - q));
    const double excess = distance - (p + q - soft);
    if (soft > 0 && excess > 0) {
        distance = p + q - soft * exp(-excess / soft);
    }
    const double span = sn_clamp(distance, fabs(p - q) + SLACK, p + q - SLACK);
    const double cosine = (p * p + q * q - span * span) / (2 * p * q);
    return 180 - sn_degrees(acos(sn_clamp(cosine, -1, 1)));
}

double sn_two_bone_lead(sn_two_bone limb, double flexion)
{
    const sn_vec2 lower = sn_scale(sn_direction(flexion), limb.lower);
    return sn_angle_of((sn_vec2){limb.upper + lower.x, lower.y});
}
