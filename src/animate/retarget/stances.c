/* Making one foot still in each stance, and clear of the ground in between. Lengths are in legs,
 * unless they are the rig's; times are seconds. */
#include "animate/retarget/transfer.h"
#include "base/integers.h"
#include "geometry/algebra.h"
#include "measure/capture/series.h"
#include "measure/plants.h"

/* A step that is shorter and lower than these is noise. */
static const double LEAST_STEP = 0.04;
static const double LEAST_RISE = 0.03;
static const double MOST_CREEP = 0.2;     /* a foot that slides farther in a stance takes a step */
static const double QUICKEST_STEP = 0.24; /* a briefer one reads as a jump */
static const double CLEARANCE = 0.022;    /* of a swinging foot, at least */
static const double RISE_TIME = 0.1;      /* that it takes to get there */
static const double AIRBORNE = 0.003;     /* a lower foot does not move along the ground */
static const double LEAST_TURNED_LEG = 0.25; /* from a hip down to an ankle under it */
static const double FLAT_ENOUGH = 3;         /* degrees of pitch that are taken for noise */
static const double QUICKEST_ROCK = 0.2;     /* and so is a briefer rocking of a standing foot */
static const double SWING_SMOOTHING = 0.6;   /* as a share of the cutoff */
static const double HELD = 1e9;              /* as a weight */

/* The frames from `first` on in which the foot does as it does there. */
static sn_plant run_from(const sn_transfer *self, const sn_footwork *foot, int first)
{
    int last = first;
    while (last + 1 < self->count && foot->stands[last + 1] == foot->stands[first]) {
        last++;
    }
    return (sn_plant){first, last};
}

/* Each stance and each swing. */
#define EACH_RUN(run, self, foot)                                                                  \
    for (sn_plant run = run_from(self, foot, 0); (run).first < (self)->count;                      \
         (run) = run_from(self, foot, (run).last + 1))

static void set_stands(sn_footwork *foot, int first, int last, bool stands)
{
    for (int i = first; i <= last; i++) {
        foot->stands[i] = stands;
    }
}

static bool is_twitch(const sn_transfer *self, const sn_footwork *foot, sn_plant swing)
{
    const int before = sn_clamp_index(swing.first - 1, self->count);
    const int after = sn_clamp_index(swing.last + 1, self->count);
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
    const int shuffle = sn_frames_in(QUICKEST_STEP, self->take->rate);
    int since = stance.first;
    for (int i = stance.first; i < stance.last; i++) {
        if (i - since > shuffle &&
            fabs(foot->along[i] - foot->along[since]) > MOST_CREEP * self->physique->leg) {
            set_stands(foot, i - shuffle, i - 1, false);
            since = i;
        }
    }
}

/* Takes time from the stances on both sides, but never their middles. */
static void lengthen_swing(const sn_transfer *self, const sn_footwork *before, sn_footwork *foot,
                           sn_plant swing)
{
    const int lacking =
        sn_frames_in(QUICKEST_STEP, self->take->rate) - (swing.last - swing.first + 1);
    for (int way = -1; way <= 1; way += 2) {
        const int edge = way < 0 ? swing.first : swing.last;
        for (int step = 1; 2 * step <= lacking + 1; step++) {
            if (!before->stands[sn_clamp_index(edge + way * (2 * step + 1), self->count)]) {
                break;
            }
            foot->stands[sn_clamp_index(edge + way * step, self->count)] = false;
        }
    }
}

static bool tidy_stances(sn_transfer *self, sn_footwork *foot)
{
    EACH_RUN (run, self, foot) {
        if (!foot->stands[run.first] && is_twitch(self, foot, run)) {
            set_stands(foot, run.first, run.last, true);
        }
    }
    const sn_footwork before = {.stands = SN_COPY(self->cx, bool, foot->stands, self->count)};
    if (!before.stands) {
        return false;
    }
    EACH_RUN (run, self, &before) {
        /* In a loop, steps added to an endless stance would not repeat. */
        const int period = self->take->period;
        if (!before.stands[run.first]) {
            lengthen_swing(self, &before, foot, run);
        } else if (period == 0 || run.last - run.first < period) {
            break_creep(self, foot, run);
        }
    }
    return true;
}

/* Lays a foot exactly flat wherever it nearly is, with no corner on the way there. */
static void steady_pitch(const sn_transfer *self, sn_footwork *foot)
{
    double *pitch = foot->pitch;
    for (int i = 0; i < self->count; i++) {
        const double beyond = sn_max(fabs(pitch[i]) - FLAT_ENOUGH, 0);
        pitch[i] = copysign(beyond * tanh(beyond / (2 * FLAT_ENOUGH)), pitch[i]);
    }
    for (int first = 0, last = 0; first < self->count; first = last + 1) {
        bool stands = foot->stands[first];
        double most = fabs(pitch[first]);
        for (last = first; last + 1 < self->count && pitch[last + 1] * pitch[first] > 0; last++) {
            stands = stands && foot->stands[last + 1];
            most = sn_max(most, fabs(pitch[last + 1]));
        }
        const bool is_brief = last - first + 1 < QUICKEST_ROCK * self->take->rate;
        for (int i = first; i <= last && stands && (is_brief || most < FLAT_ENOUGH); i++) {
            pitch[i] = 0;
        }
    }
}

/* Smooths the swings of a series, up to the stances that they join. */
static bool smooth_swings(sn_transfer *self, const sn_footwork *foot, double *values)
{
    double *smooth = SN_COPY(self->cx, double, values, self->count);
    double *weights = sn_transfer_series(self);
    if (!smooth || !weights) {
        return false;
    }
    for (int i = 0; i < self->count; i++) {
        weights[i] = foot->stands[i] ? HELD : 1;
    }
    const double cutoff = SWING_SMOOTHING * self->options->cutoff / self->take->rate;
    const bool is_fine = sn_fair(self->cx, smooth, weights, self->count, cutoff);
    for (int i = 0; i < self->count; i++) {
        values[i] = foot->stands[i] ? values[i] : smooth[i];
    }
    return is_fine;
}

/* Sets each stance to its mean, or to 0, and carries the changes smoothly through the swings. */
static bool hold_stances(sn_transfer *self, const sn_footwork *foot, double *values, bool at_zero)
{
    double *changes = sn_transfer_series(self);
    if (!changes) {
        return false;
    }
    EACH_RUN (run, self, foot) {
        double mean = 0;
        for (int i = run.first; i <= run.last && !at_zero; i++) {
            mean += values[i] / (run.last - run.first + 1);
        }
        for (int i = run.first; i <= run.last && foot->stands[i]; i++) {
            changes[i] = mean - values[i];
            values[i] = mean;
        }
    }
    EACH_RUN (run, self, foot) {
        const int after = sn_clamp_index(run.last + 1, self->count);
        const double from = changes[run.first > 0 ? run.first - 1 : after];
        const double to = run.last < after ? changes[after] : from;
        for (int i = run.first; i <= run.last && !foot->stands[i]; i++) {
            const double share = (i - run.first + 1.0) / (run.last - run.first + 2);
            values[i] += sn_mix(from, to, sn_smoothstep(share));
        }
    }
    return true;
}

/* Keeps a swinging foot `share` of the clearance over the ground. */
static void clear_ground(const sn_transfer *self, sn_footwork *foot, double share)
{
    const double leg = self->physique->leg;
    const double rise = RISE_TIME * self->take->rate;
    EACH_RUN (swing, self, foot) {
        for (int i = swing.first; i <= swing.last && !foot->stands[i]; i++) {
            const double left = swing.first > 0 ? sn_smoothstep((i - swing.first + 1) / rise) : 1;
            const double lands =
                swing.last + 1 < self->count ? sn_smoothstep((swing.last - i + 1) / rise) : 1;
            const double least = share * CLEARANCE * leg * left * lands;
            foot->lift[i] = sn_ease_over(foot->lift[i], least, least);
        }
    }
}

/* A leg that points at the camera would flip as its foot passed the hip, so the foot goes round
 * below it. From the front it may come up only on the outside. */
static void keep_under_hip(const sn_transfer *self, const sn_physique_limb *limb, sn_footwork *foot)
{
    const double leg = self->physique->leg;
    const bool is_front = self->physique->view_angle == 0;
    for (int i = 0; i < self->count; i++) {
        const sn_vec2 rocked = sn_rocked_ankle(self, limb, foot->pitch[i]);
        const double aside = (foot->along[i] + rocked.x - self->hips_x[i]) / leg;
        const double out = is_front ? limb->bend * aside : fabs(aside);
        const double height = is_front ? SN_LEAST_FRONT_LEG : LEAST_TURNED_LEG;
        const double kept = height * leg * (1 - sn_smooth_step(0.2, 0.9, out));
        const double room = self->physique->stand - self->hips_y[i] + rocked.y - kept;
        const double most = sn_max(room, 2 * CLEARANCE * leg);
        foot->lift[i] = sn_ease_under(foot->lift[i], most, most / 3);
    }
}

/* A foot that rocks from toe to heel in the air would put a corner in the path of its ankle. */
static bool smooth_ankle(sn_transfer *self, const sn_physique_limb *leg, sn_footwork *foot,
                         bool of_lift)
{
    double *values = of_lift ? foot->lift : foot->along;
    double *rocked = sn_transfer_series(self);
    double *ankle = sn_transfer_series(self);
    if (!rocked || !ankle) {
        return false;
    }
    for (int i = 0; i < self->count; i++) {
        const sn_vec2 shift = sn_rocked_ankle(self, leg, foot->pitch[i]);
        rocked[i] = of_lift ? -shift.y : shift.x;
        ankle[i] = values[i] + rocked[i];
    }
    const bool is_fine = smooth_swings(self, foot, ankle);
    for (int i = 0; i < self->count; i++) {
        values[i] = foot->stands[i] ? values[i] : ankle[i] - rocked[i];
    }
    return is_fine;
}

bool sn_transfer_plant(sn_transfer *self, int index)
{
    const sn_physique_limb *leg = &self->physique->legs[index];
    sn_footwork *foot = &self->feet[index];
    if (!tidy_stances(self, foot) || !hold_stances(self, foot, foot->lift, true)) {
        return false;
    }
    clear_ground(self, foot, 1);
    keep_under_hip(self, leg, foot);
    steady_pitch(self, foot);
    if (!smooth_swings(self, foot, foot->pitch) || !smooth_ankle(self, leg, foot, true)) {
        return false;
    }
    clear_ground(self, foot, 0.6);
    for (int i = 0; i < self->count; i++) {
        foot->stands[i] = foot->lift[i] < AIRBORNE * self->physique->leg;
    }
    return hold_stances(self, foot, foot->along, false) && smooth_ankle(self, leg, foot, false);
}
