#include "animate/act/spring.h"

#include "geometry/algebra.h"

/* Steps of the integration in each cycle of the spring, at least. */
static const double STEPS_IN_CYCLE = 200;

bool sn_rehearsal_begin(sn_context *cx, sn_rehearsal *self)
{
    const sn_show *show = self->show;
    const int count = show->options.motion_count;
    sn_motion *motions = SN_NEW(cx, sn_motion, count + 1);
    const sn_motion *own = sn_show_bake(cx, show, self->samples, self->loop);
    if (!motions || !own) {
        return false;
    }
    for (int i = 0; i <= count; i++) {
        motions[i] = i < count ? show->options.motions[i] : *own;
        motions[i].constraints.intent_count = 0; /* they may name parts, which a mannequin lacks */
    }
    const sn_play_options options = {.motion_count = count + 1,
                                     .motions = motions,
                                     .rate = self->samples->rate,
                                     .duration = self->samples->frame_count / self->samples->rate};
    /* The notes on what the rig lacks are for whoever plays the motions. */
    void (*warn)(void *, const char *) = cx->diagnostics->warn;
    cx->diagnostics->warn = NULL;
    self->player = sn_player_create(cx, show->mannequin->rig, &options);
    cx->diagnostics->warn = warn;
    self->pose = sn_pose_create(cx, show->mannequin->rig);
    return self->player && self->pose;
}

bool sn_rehearsal_pose(sn_context *cx, const sn_rehearsal *self, int frame)
{
    return sn_player_pose(cx, self->player, frame / self->samples->rate, self->pose);
}

double sn_rehearsal_kick(const sn_rehearsal *self, const double *steps, int frame)
{
    const int last = self->samples->frame_count - 1;
    if (frame > 0 && frame < last) {
        return steps[frame] - steps[frame - 1];
    }
    return self->loop ? steps[0] - steps[last - 1] : 0;
}

void sn_spring_trail(const sn_rehearsal *self, const sn_spring *feel, const double *kicks,
                     double *lags)
{
    const double rate = self->samples->rate;
    const int last = self->samples->frame_count - 1;
    const double w = 2 * SN_PI * feel->frequency;
    const int substeps =
        (int)ceil(STEPS_IN_CYCLE * feel->frequency * sn_max(1, feel->damping) / rate);
    const double dt = 1 / (rate * substeps);
    const double forgetting =
        12 / (w * sn_min(feel->damping, 1 / (2 * feel->damping))); /* seconds */
    const int passes = self->loop ? 1 + (int)sn_min(ceil(forgetting * rate / last), 2000) : 1;
    double lag = 0;
    double speed = 0;
    for (int pass = 0; pass < passes; pass++) {
        for (int i = 0; i < last; i++) {
            lags[i] = lag;
            speed -= kicks[i] * rate;
            for (int k = 0; k < substeps; k++) {
                speed -= (2 * feel->damping * w * speed + w * w * lag) * dt;
                lag += speed * dt;
            }
        }
        lags[last] = lag;
    }
    const double gap = self->loop ? lags[last] - lags[0] : 0;
    for (int i = 0; i <= last; i++) {
        lags[i] = feel->amount * (lags[i] - gap * i / last);
    }
}

double sn_spring_soften(double value, double low, double high)
{
    const double bound = value > 0 ? high : low;
    if (isinf(bound)) {
        return value;
    }
    return bound == 0 ? 0 : bound * tanh(value / bound);
}

bool sn_is_cut(const sn_affine *before, const sn_affine *after)
{
    return sn_determinant(*before) * sn_determinant(*after) <= 0;
}
