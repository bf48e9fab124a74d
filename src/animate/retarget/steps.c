/* Where the feet go, and the hips over them: still in each stance, and clear of the ground between.
 * Lengths are in legs, unless they are the rig's. */
#include "animate/retarget/transfer.h"
#include "geometry/algebra.h"
#include "measure/capture/series.h"
#include "measure/plants.h"

static const double USUAL_STANCE = 0.09; /* from the middle of the body to an ankle at ease */
static const double FLAT_ENOUGH = 5;     /* degrees of pitch that are taken for noise */
/* A step that is shorter and lower than these is noise too. */
static const double LEAST_STEP = 0.04;
static const double LEAST_RISE = 0.03;
static const double MOST_CREEP = 0.2;    /* a foot that slides farther in a stance takes a step */
static const double SHUFFLE_TIME = 0.24; /* seconds that such a step takes */
static const double CLEARANCE = 0.022;   /* of a swinging foot, at least */
static const double RISE_TIME = 0.1;     /* seconds that it takes to get there */
static const double AIRBORNE = 0.003;    /* a lower foot does not move along the ground */
static const double DRIFT_CUTOFF = 1;    /* Hz */
static const double HELD = 1e9;          /* as a weight */

static const double DEEPEST_CROUCH = 0.7;
/* From the front, a leg keeps this much of its height. */
static const double LEAST_FRONT_LEG = 0.4;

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
    const double tipped = pitch > 135 ? pitch - 360 : pitch;
    return self->vigour * (tipped - FLAT_ENOUGH * tanh(tipped / FLAT_ENOUGH));
}

/* A foot that cannot rock rises with its heel once it is off the ground. */
static double lift_of(const sn_transfer *self, const sn_physique_limb *leg, int frame)
{
    const sn_vec3 sole = self->take->frames[frame].marks[SN_MARK_SOLES + leg->side];
    const double lowest = sn_min(sole.x, sole.y);
    return leg->rocks ? lowest : sn_mix(lowest, sole.x, 0.6 * sn_smooth_step(0, 0.1, lowest));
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
    }
    sn_transfer_smooth(self, foot->pitch, 0.8);
    for (int i = 0; i < self->count; i++) {
        sn_vec3 ankle = sn_performed_leg(self->take, i, leg->side)[SN_LIMB_END];
        ankle.y -= leg->side == SN_BODY_LEFT ? USUAL_STANCE : -USUAL_STANCE;
        foot->along[i] = self->hips_x[i] +
                         size * self->options->stride * sn_transfer_see(self, ankle).x -
                         sn_rocked_ankle(self, leg, foot->pitch[i]).x;
        foot->lift[i] = size * lift_of(self, leg, i);
        foot->stands[i] = self->take->frames[i].stands[leg->side];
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

/* The frames from `first` on in which the foot does as it does there. */
static sn_plant run_from(const sn_transfer *self, const sn_footwork *foot, int first)
{
    int last = first;
    while (last + 1 < self->count && foot->stands[last + 1] == foot->stands[first]) {
        last++;
    }
    return (sn_plant){first, last};
}

static void set_stands(sn_footwork *foot, int first, int last, bool stands)
{
    for (int i = first; i <= last; i++) {
        foot->stands[i] = stands;
    }
}

static bool is_twitch(const sn_transfer *self, const sn_footwork *foot, sn_plant swing)
{
    const int before = sn_series_clamp(swing.first - 1, self->count);
    const int after = sn_series_clamp(swing.last + 1, self->count);
    const double leg = self->physique->leg * self->vigour;
    const double ground = sn_max(foot->stands[before] ? foot->lift[before] : 0,
                                 foot->stands[after] ? foot->lift[after] : 0);
    for (int i = swing.first; i <= after; i++) {
        if (fabs(foot->along[i] - foot->along[before]) > LEAST_STEP * leg ||
            foot->lift[i] - ground > LEAST_RISE * leg) {
            return false;
        }
    }
    return true;
}

static void break_creep(const sn_transfer *self, sn_footwork *foot, sn_plant stance)
{
    const int shuffle = sn_frames_in(SHUFFLE_TIME, self->take->rate);
    int since = stance.first;
    for (int i = stance.first; i < stance.last; i++) {
        if (i - since > shuffle &&
            fabs(foot->along[i] - foot->along[since]) > MOST_CREEP * self->physique->leg) {
            set_stands(foot, i - shuffle, i - 1, false);
            since = i;
        }
    }
}

static void tidy_stances(const sn_transfer *self, sn_footwork *foot)
{
    for (sn_plant run = {0, -1}; run.last + 1 < self->count;) {
        run = run_from(self, foot, run.last + 1);
        if (!foot->stands[run.first] && is_twitch(self, foot, run)) {
            set_stands(foot, run.first, run.last, true);
        }
    }
    for (sn_plant run = {0, -1}; run.last + 1 < self->count;) {
        run = run_from(self, foot, run.last + 1);
        /* In a loop, steps added to an endless stance would not repeat. */
        const bool is_endless =
            self->take->period > 0 && run.last - run.first >= self->take->period;
        if (foot->stands[run.first] && !is_endless) {
            break_creep(self, foot, run);
        }
    }
}

/* Sets each stance to its mean, or to 0, and carries the changes smoothly through the swings. */
static bool hold_stances(sn_transfer *self, const sn_footwork *foot, double *values, bool at_zero)
{
    double *changes = sn_transfer_series(self);
    double *weights = sn_transfer_series(self);
    double *held = sn_transfer_series(self);
    if (sn_failed(self->cx)) {
        return false;
    }
    for (sn_plant run = {0, -1}; run.last + 1 < self->count;) {
        run = run_from(self, foot, run.last + 1);
        double mean = 0;
        for (int i = run.first; i <= run.last && !at_zero; i++) {
            mean += values[i] / (run.last - run.first + 1);
        }
        for (int i = run.first; i <= run.last; i++) {
            held[i] = mean;
            changes[i] = foot->stands[i] ? mean - values[i] : 0;
            weights[i] = foot->stands[i] ? HELD : 1;
        }
    }
    for (sn_plant run = {0, -1}; run.last + 1 < self->count;) {
        run = run_from(self, foot, run.last + 1);
        const double from =
            changes[run.first > 0 ? run.first - 1 : sn_series_clamp(run.last + 1, self->count)];
        const double to = run.last + 1 < self->count ? changes[run.last + 1] : from;
        for (int i = run.first; i <= run.last; i++) {
            const double share = (i - run.first + 1.0) / (run.last - run.first + 2);
            values[i] += foot->stands[i] ? changes[i] : sn_mix(from, to, sn_smoothstep(share));
        }
    }
    sn_fair(self->cx, values, weights, self->count, 0.7 * self->options->cutoff / self->take->rate);
    for (int i = 0; i < self->count; i++) {
        values[i] = foot->stands[i] ? held[i] : values[i];
    }
    return !sn_failed(self->cx);
}

static void clear_ground(const sn_transfer *self, sn_footwork *foot, sn_plant swing)
{
    const double leg = self->physique->leg;
    const double rise = RISE_TIME * self->take->rate;
    for (int i = swing.first; i <= swing.last; i++) {
        const double left = swing.first > 0 ? sn_smoothstep((i - swing.first + 1) / rise) : 1;
        const double lands =
            swing.last + 1 < self->count ? sn_smoothstep((swing.last - i + 1) / rise) : 1;
        const double least = CLEARANCE * leg * left * lands;
        foot->lift[i] = sn_ease_over(foot->lift[i], least, least);
        if (self->physique->view_angle == 0) {
            const double room = self->physique->stand - self->hips_y[i] - LEAST_FRONT_LEG * leg;
            const double most = sn_max(room, 2 * CLEARANCE * leg);
            foot->lift[i] = sn_ease_under(foot->lift[i], most, most / 2);
        }
    }
}

static bool plant_foot(sn_transfer *self, sn_footwork *foot)
{
    tidy_stances(self, foot);
    if (!hold_stances(self, foot, foot->lift, true)) {
        return false;
    }
    for (sn_plant run = {0, -1}; run.last + 1 < self->count;) {
        run = run_from(self, foot, run.last + 1);
        if (!foot->stands[run.first]) {
            clear_ground(self, foot, run);
        }
    }
    for (int i = 0; i < self->count; i++) {
        foot->stands[i] = foot->lift[i] < AIRBORNE * self->physique->leg;
    }
    return hold_stances(self, foot, foot->along, false);
}

static void copy_hips(sn_transfer *self)
{
    const sn_physique *physique = self->physique;
    const double deepest = physique->view_angle == 0 ? 0.9 - LEAST_FRONT_LEG : DEEPEST_CROUCH;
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
        is_fine = plant_foot(self, &self->feet[i]);
    }
    return is_fine;
}
