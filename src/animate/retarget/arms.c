/* Arms follow the directions of the performer's, whatever their lengths. */
#include "animate/retarget/transfer.h"
#include "geometry/algebra.h"

static const double USUAL_SPREAD = 0.15; /* how far out a real arm hangs, in its lengths */
static const double HANGING = 35;        /* degrees from straight down, of an arm at ease */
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

static bool key_segment(sn_transfer *self, const sn_physique_limb *arm, int joint, int bone)
{
    const double rest = sn_angle_of(sn_sub(arm->joints[joint + 1], arm->joints[joint]));
    const double spread = spread_of(self, arm);
    sn_vec2 *seen = SN_NEW(self->cx, sn_vec2, self->count);
    double *turns = sn_transfer_series(self);
    double *lengths = sn_transfer_series(self);
    if (sn_failed(self->cx)) {
        return false;
    }
    for (int i = 0; i < self->count; i++) {
        const sn_vec3 direction = seen_segment(self, arm, i, joint);
        const double hanging = sn_smoothstep(direction.y);
        const double zero = rest + sn_transfer_inherited(self, bone, i) - hanging * spread;
        seen[i] = sn_spin(sn_horizontal(direction), sn_direction(-zero));
        lengths[i] = sn_seen_length(direction.z);
    }
    if (!sn_follow_direction(self->cx, seen, self->count, self->take->rate,
                             sn_physique_freedom(self->physique, bone), turns)) {
        return false;
    }
    for (int i = 0; i < self->count; i++) {
        turns[i] += sn_transfer_inherited(self, bone, i);
    }
    return sn_transfer_smooth(self, turns, 0.7) && sn_transfer_smooth(self, lengths, 0.5) &&
           sn_transfer_turn(self, bone, turns, true) &&
           (!arm->shortens || sn_transfer_shorten(self, bone, lengths));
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

bool sn_transfer_arms(sn_transfer *self)
{
    for (int i = 0; i < self->physique->arm_count; i++) {
        const sn_physique_limb *arm = &self->physique->arms[i];
        if (!self->take->has_arm[arm->side]) {
            continue;
        }
        if (!key_segment(self, arm, SN_LIMB_ROOT, arm->upper) ||
            (arm->lower >= 0 && !key_segment(self, arm, SN_LIMB_MIDDLE, arm->lower)) ||
            (arm->end >= 0 && !key_hand(self, arm))) {
            return false;
        }
    }
    return true;
}
