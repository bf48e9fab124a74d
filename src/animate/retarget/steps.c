/* Where the feet go, and the hips over them.
 * Lengths are in legs, unless they are the rig's. */
#include "animate/retarget/transfer.h"
#include "geometry/algebra.h"
#include "measure/capture/series.h"

static const double USUAL_STANCE = 0.09;  /* from the middle of the body to an ankle at ease */
static const sn_range PITCH = {-110, 80}; /* degrees */
static const double MOST_FALSE_PITCH = 12;
/* A longer foot rocks less, or it would lift its ankle to the hip. */
static const double LONGEST_FOOT = 0.36;
static const double DRIFT_CUTOFF = 1; /* Hz */

static const double DEEPEST_CROUCH = 0.7;

static double pitch_of(const sn_transfer *self, const sn_physique_limb *leg, int frame)
{
    const sn_vec3 *joints = sn_performed_leg(self->take, frame, leg->side);
    const sn_vec3 foot = sn_sub3(joints[SN_LIMB_TIP], joints[SN_LIMB_END]);
    if (!leg->rocks || sn_length3(foot) < 1e-6) {
        return 0;
    }
    const double ahead = foot.x > 0 ? hypot(foot.x, foot.y) : foot.x + fabs(foot.y);
    const double pitch = sn_degrees(atan2(foot.z, ahead)) - self->take->flat_foot;
    /* A foot that is kicked up behind points past straight back. */
    const double sole = sn_distance(leg->joints[SN_LIMB_END], leg->sole[SN_TOE]);
    const double share = sn_min(1, LONGEST_FOOT * self->physique->leg / sole);
    return share * self->vigour * sn_ease_into(pitch > 135 ? pitch - 360 : pitch, PITCH);
}

/* A foot that cannot rock rises with its heel once it is off the ground. */
static double lift_of(const sn_transfer *self, const sn_physique_limb *leg, int frame)
{
    const sn_vec3 sole = self->take->frames[frame].marks[SN_MARK_SOLES + leg->side];
    const double lowest = sn_min(sole.x, sole.y);
    return leg->rocks ? lowest : sn_mix(lowest, sole.x, 0.6 * sn_smooth_step(0, 0.1, lowest));
}

/* A foot that mostly stands at one slight pitch is flat there. */
static bool level_foot(sn_transfer *self, sn_footwork *foot)
{
    double *standing = sn_transfer_series(self);
    int count = 0;
    for (int i = 0; standing && i < self->count; i++) {
        if (foot->stands[i] && fabs(foot->pitch[i]) < MOST_FALSE_PITCH) {
            standing[count++] = foot->pitch[i];
        }
    }
    const double flat = count > 0 ? sn_series_mode(standing, count) : 0;
    for (int i = 0; i < self->count; i++) {
        foot->pitch[i] -= flat;
    }
    return standing != NULL;
}

/* The capture's own footwork, scaled to the rig. */
static bool copy_foot(sn_transfer *self, const sn_physique_limb *leg, sn_footwork *foot)
{
    const double size = self->physique->leg * self->vigour;
    *foot = (sn_footwork){.along = sn_transfer_series(self),
                          .lift = sn_transfer_series(self),
                          .pitch = sn_transfer_series(self),
                          .stands = SN_NEW(self->cx, bool, self->count)};
    if (sn_failed(self->cx)) {
        return false;
    }
    for (int i = 0; i < self->count; i++) {
        foot->pitch[i] = pitch_of(self, leg, i);
        foot->stands[i] = self->take->frames[i].stands[leg->side];
    }
    level_foot(self, foot);
    sn_transfer_smooth(self, foot->pitch, 0.8);
    for (int i = 0; i < self->count; i++) {
        sn_vec3 ankle = sn_performed_leg(self->take, i, leg->side)[SN_LIMB_END];
        ankle.y -= leg->side == SN_BODY_LEFT ? USUAL_STANCE : -USUAL_STANCE;
        foot->along[i] = self->hips_x[i] +
                         size * self->options->stride * sn_transfer_see(self, ankle).x -
                         sn_rocked_ankle(self, leg, foot->pitch[i]).x;
        foot->lift[i] = size * lift_of(self, leg, i);
    }
    return !sn_failed(self->cx);
}

/* The mean over the standing feet of their height, or of their move into each frame; smoothed. */
static double *follow_standing(sn_transfer *self, bool of_moves)
{
    const double unknown = 0.02; /* the weight of a frame in flight */
    double *means = sn_transfer_series(self);
    double *weights = sn_transfer_series(self);
    if (!means || !weights) {
        return NULL;
    }
    for (int i = 0; i < self->count; i++) {
        int standing = 0;
        for (int k = 0; k < self->physique->leg_count; k++) {
            const sn_footwork *foot = &self->feet[k];
            if (foot->stands[i] && (!of_moves || (i > 0 && foot->stands[i - 1]))) {
                means[i] += of_moves ? foot->along[i] - foot->along[i - 1] : foot->lift[i];
                standing++;
            }
        }
        means[i] /= sn_max(standing, 1);
        weights[i] = standing > 0 ? 1 : unknown;
    }
    return sn_fair(self->cx, means, weights, self->count, DRIFT_CUTOFF / self->take->rate) ? means
                                                                                           : NULL;
}

/* The body goes as far as its steps carry it, and stands on the ground that its feet are on. */
static bool follow_feet(sn_transfer *self)
{
    const sn_performance *take = self->take;
    double *drift = follow_standing(self, true);
    const double *hover = follow_standing(self, false);
    if (!drift || !hover) {
        return false;
    }
    drift[0] = 0;
    for (int i = 1; i < self->count; i++) {
        drift[i] += drift[i - 1];
    }
    const int end = take->kept + take->period;
    const double gone =
        self->hips_x[end] - drift[end] - self->hips_x[take->kept] + drift[take->kept];
    for (int i = 0; i < self->count; i++) {
        const double back = drift[i] + (take->stays ? gone * i / take->period : 0);
        self->hips_x[i] -= back;
        self->hips_y[i] += hover[i];
        for (int k = 0; k < self->physique->leg_count; k++) {
            self->feet[k].along[i] -= back;
        }
    }
    return true;
}

static void copy_hips(sn_transfer *self)
{
    const sn_physique *physique = self->physique;
    const double deepest = physique->view_angle == 0 ? 0.9 - SN_LEAST_FRONT_LEG : DEEPEST_CROUCH;
    for (int i = 0; i < self->count; i++) {
        const sn_vec3 path = self->take->frames[i].marks[SN_MARK_PATH];
        const double size = physique->leg * self->vigour * self->options->stride;
        self->hips_x[i] = size * sn_transfer_see(self, path).x;
        self->hips_y[i] =
            physique->stand * self->vigour * sn_ease_under(1 - path.z, deepest, deepest / 3);
    }
}

bool sn_transfer_steps(sn_transfer *self)
{
    const sn_physique *physique = self->physique;
    self->hips_x = sn_transfer_series(self);
    self->hips_y = sn_transfer_series(self);
    if (sn_failed(self->cx)) {
        return false;
    }
    copy_hips(self);
    for (int i = 0; i < physique->leg_count; i++) {
        if (!copy_foot(self, &physique->legs[i], &self->feet[i])) {
            return false;
        }
    }
    bool is_fine = follow_feet(self);
    for (int i = 0; is_fine && i < physique->leg_count; i++) {
        is_fine = sn_transfer_plant(self, i);
    }
    return is_fine;
}
