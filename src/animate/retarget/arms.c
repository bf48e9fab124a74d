/* Arms follow the directions of the performer's, whatever their lengths. */
#include "animate/retarget/transfer.h"
#include "geometry/algebra.h"

static const double USUAL_SPREAD = 0.15; /* how far out a real arm hangs, in its lengths */
static const double HANGING = 35;        /* degrees from straight down, of an arm at ease */
/* An arm that points at the camera is drawn this far out, so that it sweeps round the side. */
static const double SWEEP = 0.15;
static const double WRIST_SHARE = 0.5;
static const sn_range WRIST_BEND = {-30, 30};

static sn_vec3 seen_segment(const sn_transfer *self, const sn_physique_limb *arm, int frame,
                            int joint)
{
    const sn_vec3 *joints = sn_performed_arm(self->take, frame, arm->side);
    return sn_transfer_see(self, sn_normalize3(sn_sub3(joints[joint + 1], joints[joint])));
}

/* Degrees by which the rig's arm hangs farther out than a real one, to clear a wider body. */
static double spread_of(const sn_transfer *self, const sn_physique_limb *arm)
{
    const sn_vec2 whole = sn_sub(arm->joints[SN_LIMB_END], arm->joints[SN_LIMB_ROOT]);
    const sn_vec3 usual = {0, arm->side == SN_BODY_LEFT ? USUAL_SPREAD : -USUAL_SPREAD, -1};
    const double spread =
        sn_degrees(sn_turn_between(sn_horizontal(sn_transfer_see(self, usual)), whole));
    const bool hangs = fabs(sn_wrap_degrees(sn_angle_of(whole) - 90)) < HANGING;
    return hangs ? spread * sn_direction(self->physique->view_angle).x : 0;
}

static bool key_segment(sn_transfer *self, const sn_physique_limb *arm, int joint, int bone,
                        double *lengths)
{
    const double rest = sn_angle_of(sn_sub(arm->joints[joint + 1], arm->joints[joint]));
    const double spread = spread_of(self, arm);
    const double sweep =
        SWEEP * sn_physique_outward(self->physique, arm) * sn_direction(self->view_angle).x;
    sn_vec2 *seen = SN_NEW(self->cx, sn_vec2, self->count);
    double *turns = sn_transfer_series(self);
    if (sn_failed(self->cx)) {
        return false;
    }
    for (int i = 0; i < self->count; i++) {
        const sn_vec3 direction = seen_segment(self, arm, i, joint);
        const double hanging = sn_smoothstep(direction.y);
        const double zero = rest + sn_transfer_inherited(self, bone, i) - hanging * spread;
        const sn_vec2 swept = {direction.x + sweep * direction.z * direction.z, direction.y};
        seen[i] = sn_spin(swept, sn_direction(-zero));
        lengths[i] = sn_seen_length(direction.z);
    }
    if (!sn_follow_direction(self->cx, seen, self->count, self->take->rate,
                             sn_physique_freedom(self->physique, bone), turns)) {
        return false;
    }
    for (int i = 0; i < self->count; i++) {
        turns[i] += sn_transfer_inherited(self, bone, i);
    }
    sn_transfer_smooth(self, lengths, 0.7);
    for (int i = 0; i < self->count; i++) {
        lengths[i] = sn_min(lengths[i], 1);
    }
    return sn_transfer_smooth(self, turns, 0.7) && sn_transfer_turn(self, bone, turns, true) &&
           (!arm->shortens || sn_transfer_shorten(self, bone, arm->lengthwise, lengths));
}

/* From the shoulder to the wrist, as keyed. */
static sn_vec2 keyed_reach(const sn_transfer *self, const sn_physique_limb *arm, int frame,
                           double *const lengths[2])
{
    const int bones[] = {arm->upper, arm->lower};
    sn_vec2 reach = {0, 0};
    for (int joint = 0; joint < 2; joint++) {
        const sn_vec2 turn = sn_direction(self->turns[bones[joint]][frame]);
        const sn_vec2 segment = sn_spin(sn_sub(arm->joints[joint + 1], arm->joints[joint]), turn);
        reach = sn_add(reach, sn_scale(segment, arm->shortens ? lengths[joint][frame] : 1));
    }
    return reach;
}

/* Drawn shoulders are often narrow for their arms, and a hand on the hip would reach the middle of
 * the body. The arm is swung out until its wrist is as far across the body as the performer's. */
static bool keep_across(sn_transfer *self, const sn_physique_limb *arm, double *const lengths[2])
{
    const sn_physique *physique = self->physique;
    const int outward = sn_physique_outward(physique, arm);
    const sn_vec2 *other = physique->arms[arm == &physique->arms[0]].joints;
    const double width = fabs(arm->joints[SN_LIMB_ROOT].x - other[SN_LIMB_ROOT].x);
    const double length = sn_distance(arm->joints[SN_LIMB_ROOT], arm->joints[SN_LIMB_END]);
    double *swings = sn_transfer_series(self);
    for (int i = 0; swings && i < self->count; i++) {
        const sn_vec3 *own = sn_performed_arm(self->take, i, arm->side);
        const sn_vec3 *mate = sn_performed_arm(self->take, i, 1 - arm->side);
        const double real_width = sn_max(sn_distance3(*own, *mate), 1e-6);
        const sn_vec3 wrist = sn_transfer_see(self, sn_sub3(own[SN_LIMB_END], *own));
        const double across = sn_min(outward * wrist.x, 0) / real_width * width;
        const sn_vec2 reach = keyed_reach(self, arm, i, lengths);
        const double hanging = sn_smooth_step(0.2, 0.6, reach.y / length);
        const double excess = sn_max(across - outward * reach.x, 0);
        swings[i] = hanging * sn_degrees(atan2(excess, length));
    }
    if (!swings || !sn_transfer_smooth(self, swings, 0.4)) {
        return false;
    }
    const double facing_us = sn_max(sn_direction(self->view_angle).x, 0);
    for (int i = 0; i < self->count; i++) {
        self->turns[arm->upper][i] -= outward * facing_us * swings[i];
        self->turns[arm->lower][i] -= outward * facing_us * swings[i];
    }
    return sn_transfer_turn(self, arm->upper, self->turns[arm->upper], true);
}

/* Captured hands are noisy, so a wrist takes only a part of their bend, and slowly. */
static bool key_hand(sn_transfer *self, const sn_physique_limb *arm)
{
    double *turns = sn_transfer_series(self);
    for (int i = 0; turns && i < self->count; i++) {
        const sn_vec2 forearm = sn_horizontal(seen_segment(self, arm, i, SN_LIMB_MIDDLE));
        const sn_vec2 hand = sn_horizontal(seen_segment(self, arm, i, SN_LIMB_END));
        turns[i] = sn_ease_into(WRIST_SHARE * sn_degrees(sn_cross(forearm, hand)), WRIST_BEND);
    }
    if (!turns || !sn_transfer_smooth(self, turns, 0.4)) {
        return false;
    }
    for (int i = 0; i < self->count; i++) {
        turns[i] += sn_transfer_inherited(self, arm->end, i);
    }
    return sn_transfer_turn(self, arm->end, turns, true);
}

static bool key_arm(sn_transfer *self, const sn_physique_limb *arm)
{
    double *const lengths[] = {sn_transfer_series(self), sn_transfer_series(self)};
    if (!lengths[0] || !lengths[1] ||
        !key_segment(self, arm, SN_LIMB_ROOT, arm->upper, lengths[0])) {
        return false;
    }
    const bool has_mate = self->physique->arm_count == 2 && self->take->has_arm[1 - arm->side];
    if (arm->lower >= 0 && (!key_segment(self, arm, SN_LIMB_MIDDLE, arm->lower, lengths[1]) ||
                            (has_mate && !keep_across(self, arm, lengths)))) {
        return false;
    }
    return arm->end < 0 || key_hand(self, arm);
}

bool sn_transfer_arms(sn_transfer *self)
{
    for (int i = 0; i < self->physique->arm_count; i++) {
        const sn_physique_limb *arm = &self->physique->arms[i];
        if (self->take->has_arm[arm->side] && !key_arm(self, arm)) {
            return false;
        }
    }
    return true;
}
