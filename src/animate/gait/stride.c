/* Puts feet and body together, and lowers the hips by what the legs need. */
#include "animate/gait/walker.h"

/* px of hipsRaise at 1. */
static const double HIPS_RANGE = 60;
/* The share of its length that a moving leg spans at most. It leaves the knee bent by 13 degrees;
 * nearer to straight, a small move of the hips would snap it. */
static const double LONGEST_SPAN = 0.9935;
/* The least share of its length to which a wholly stubby leg may squash before its art folds. */
static const double SHORTEST_SPAN = 0.69;
/* Beats over which the hips ease into a dip that a first or last step needs. */
static const double EASING = 0.45;

typedef struct stride {
    const sn_walker *walker;
    sn_pace pace;
    sn_samples *samples;
    sn_player *player;
    sn_pose *pose;
    bool *is_down[SN_MAX_LEGS];
} stride;

static bool pose_frame(stride *self, int frame)
{
    return sn_player_pose(self->samples->cx, self->player, frame / self->samples->rate, self->pose);
}

/* A figure that starts or stops may stand with straight legs. */
static double sinking_needed(const stride *self, double vigour)
{
    return sn_mannequin_sinking(self->walker->mannequin, self->pose,
                                sn_mix(1, LONGEST_SPAN, vigour));
}

/* A smooth curve that is nowhere under `needs`: their running maximum, blurred as widely. */
static double *cover(sn_context *cx, const double *needs, int count, int radius)
{
    double *widened = SN_NEW(cx, double, count);
    double *blurred = SN_NEW(cx, double, count);
    for (int i = 0; widened && blurred && i < count; i++) {
        for (int k = i > radius ? i - radius : 0; k <= i + radius && k < count; k++) {
            widened[i] = sn_max(widened[i], needs[k]);
        }
    }
    for (int i = 0; widened && blurred && i < count; i++) {
        for (int k = -radius; k <= radius; k++) {
            const double weight = (1 + cos(SN_PI * k / (radius + 1))) / (2 * (radius + 1));
            blurred[i] += weight * widened[(int)sn_clamp(i + k, 0, count - 1)];
        }
    }
    return widened ? blurred : NULL;
}

static double vigour_at(const stride *self, int frame)
{
    return sn_pace_vigour(&self->pace, sn_pace_beat(self->walker, &self->pace, frame), 0);
}

static bool begin(sn_context *cx, const sn_walker *walker, sn_samples *samples, stride *self)
{
    *self = (stride){.walker = walker, .pace = sn_pace_of(walker), .samples = samples};
    samples->rate = walker->rate;
    samples->frame_count = sn_pace_frame_count(walker, &self->pace);
    for (int i = 0; i < walker->gait->leg_count; i++) {
        self->is_down[i] = SN_NEW(cx, bool, samples->frame_count);
        if (!self->is_down[i] || !sn_walker_move_foot(walker, &self->pace, &walker->legs[i],
                                                      samples, self->is_down[i])) {
            return false;
        }
    }
    self->pose = sn_pose_create(cx, walker->mannequin->rig);
    self->player = sn_walker_carry_body(walker, &self->pace, samples)
                       ? sn_mannequin_player(cx, walker->mannequin, samples)
                       : NULL;
    return self->player && self->pose;
}

/* What one pair of steps at full speed needs, sampled finely enough to hold between frames. */
static double steady_sinking(sn_context *cx, const sn_walker *walker)
{
    const int samples_in_step = 32;
    SN_SCRATCH(scratch, cx);
    sn_walker steady = *walker;
    steady.steps = 0;
    steady.rate *= ceil(samples_in_step / (walker->numbers.step_duration * walker->rate));
    sn_samples samples = {.cx = &scratch};
    stride self;
    double most = 0;
    if (!begin(&scratch, &steady, &samples, &self)) {
        return 0;
    }
    for (int i = 0; i < samples.frame_count && pose_frame(&self, i); i++) {
        most = sn_max(most, sinking_needed(&self, 1));
    }
    return most + walker->gait->crouch;
}

static bool lower_hips(sn_context *cx, stride *self)
{
    const int count = self->samples->frame_count;
    const double steady = steady_sinking(cx, self->walker);
    double *hips = sn_samples_find(self->samples, "hipsRaise");
    double *needs = SN_NEW(cx, double, count);
    for (int i = 0; needs && i < count && !sn_failed(cx); i++) {
        hips[i] -= steady * vigour_at(self, i) / HIPS_RANGE;
        if (self->walker->steps > 0 && pose_frame(self, i)) {
            needs[i] = sinking_needed(self, vigour_at(self, i));
        }
    }
    const double frames_in_step = self->walker->numbers.step_duration * self->walker->rate;
    const double *more =
        sn_failed(cx) ? NULL : cover(cx, needs, count, (int)ceil(EASING * frames_in_step / 2));
    const bool starts_at_rest = isfinite(self->pace.start);
    for (int i = 0; more && i < count; i++) {
        /* The ends are the resting pose exactly. */
        const double from_end = starts_at_rest && i < count - 1 - i ? i : count - 1 - i;
        const double allowed = sn_smoothstep(from_end / (EASING * frames_in_step));
        hips[i] -= sn_max(more[i] * allowed, from_end > 0 ? needs[i] : 0) / HIPS_RANGE;
    }
    return more != NULL;
}

/* px between the sole and the ground. */
static double clearance(const stride *self, const sn_walker_leg *leg)
{
    const sn_mannequin *mannequin = self->walker->mannequin;
    const sn_affine rest = mannequin->rest->bones[leg->foot];
    const sn_affine moved = sn_compose(self->pose->bones[leg->foot], sn_invert(rest));
    const sn_vec2 sole[] = {leg->heel, leg->toe};
    double least = INFINITY;
    for (int i = 0; i < SN_COUNT(sole); i++) {
        const sn_vec2 offset = {sole[i].x * mannequin->anatomy.facing, sole[i].y};
        const sn_vec2 point =
            sn_add(sn_origin(rest), sn_scale(offset, mannequin->anatomy.leg_unit));
        least = sn_min(least, point.y - sn_apply(moved, point).y);
    }
    return least / mannequin->anatomy.leg_unit;
}

static bool is_crushed(const stride *self, const sn_walker_leg *leg)
{
    const sn_mannequin *mannequin = self->walker->mannequin;
    const sn_affine *bones = self->pose->bones;
    const double span = sn_distance(sn_origin(bones[leg->upper]), sn_origin(bones[leg->foot]));
    return span / mannequin->anatomy.leg_unit < SHORTEST_SPAN * mannequin->stubbiness * leg->length;
}

/* In the air a foot may hang at another angle than its target's, if it stays clear of the ground.
 */
static bool feet_are_in_place(const stride *self, int frame)
{
    const double least_clearance = 1.2;
    const sn_mannequin *mannequin = self->walker->mannequin;
    for (int i = 0; i < self->walker->gait->leg_count; i++) {
        const sn_walker_leg *leg = &self->walker->legs[i];
        const double height = clearance(self, leg);
        const bool must_be_level =
            self->is_down[i][frame] || (height < least_clearance && self->walker->gait->trail == 0);
        if (height < -3 * least_clearance || is_crushed(self, leg) ||
            !sn_mannequin_foot_holds(mannequin, self->pose, leg->foot, leg->goal, must_be_level)) {
            return false;
        }
    }
    return true;
}

bool sn_walker_perform(const sn_walker *walker, sn_samples *samples, bool *fits)
{
    SN_SCRATCH(scratch, samples->cx);
    stride self;
    if (!begin(&scratch, walker, samples, &self) || !lower_hips(&scratch, &self)) {
        return false;
    }
    const double *hips = sn_samples_find(samples, "hipsRaise");
    *fits = true;
    for (int i = 0; i < samples->frame_count && *fits; i++) {
        *fits = hips[i] >= -1 && pose_frame(&self, i) && feet_are_in_place(&self, i);
    }
    return !sn_failed(&scratch);
}
