/* From the front, an arm that is painted behind the trunk would be lost if it hung straight down.
 */
#include "build/puppet/clearance.h"

#include "build/puppet/body/body.h"
#include "build/puppet/skeleton.h"

enum {
    SWATCH_SIDE = 128,
    STATIONS = 8
};

typedef SN_LIST(sn_swatch) swatch_list;

static bool is_trunk(sn_role role)
{
    return role == SN_ROLE_TORSO || role == SN_ROLE_HIPS || role == SN_ROLE_SKIRT ||
           role == SN_ROLE_COAT;
}

/* The trunk's pieces that are painted over all of an arm. */
static swatch_list hiders_of(sn_context *cx, const sn_rig *rig, const sn_puppet *puppet,
                             sn_side side)
{
    swatch_list hiders = {0};
    for (int i = puppet->pieces.count - 1; i >= 0; i--) {
        const sn_art_piece *piece = &puppet->pieces.items[i];
        if (sn_role_is_arm(piece->role) && piece->side == side) {
            return hiders;
        }
        sn_swatch swatch;
        if (is_trunk(piece->role) && sn_swatch_make(cx, rig, &piece->art, SWATCH_SIDE, &swatch)) {
            (void)SN_PUSH(cx, &hiders, swatch);
        }
    }
    return (swatch_list){0};
}

/* Whether the outer half of the arm would show, with some room between it and the trunk. */
static bool hangs_clear(const sn_puppet *puppet, swatch_list hiders, sn_side side, int degrees)
{
    const int outward = side == SN_SIDE_LEFT ? 1 : -1;
    const double length = sn_puppet_limb_length(puppet, SN_JOINT_SHOULDER, side);
    const sn_vec2 shoulder = puppet->joints[SN_JOINT_SHOULDER][side].point;
    const sn_vec2 way = sn_direction(90 - outward * degrees);
    for (int i = 0; i <= STATIONS; i++) {
        sn_vec2 place =
            sn_add(shoulder, sn_scale(way, length * sn_mix(0.5, 1.1, 1.0 * i / STATIONS)));
        place.x -= outward * 0.05 * length;
        for (int k = 0; k < hiders.count; k++) {
            if (sn_swatch_has(&hiders.items[k], place)) {
                return false;
            }
        }
    }
    return true;
}

bool sn_puppet_clear_arms(sn_context *cx, const sn_rig *rig, sn_puppet *puppet)
{
    if (puppet->view != SN_VIEW_FRONT || puppet->plan != SN_PLAN_BIPED ||
        !puppet->keeps_paint_order) {
        return true;
    }
    SN_SCRATCH(scratch, cx);
    SN_EACH_SIDE (side) {
        const swatch_list hiders = hiders_of(&scratch, rig, puppet, side);
        int degrees = 0;
        while (degrees < SN_WIDEST_ARM_REST && !hangs_clear(puppet, hiders, side, degrees)) {
            degrees++;
        }
        puppet->arm_clearance[side] = degrees;
    }
    return !sn_failed(cx);
}
