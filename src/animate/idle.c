/* A breathing loop for any rig. */
#include "animate/samples.h"
#include "sinew/act.h"

/* 0 to 1 and back, rising over the share `inhale`. */
static double breath_at(const sn_idle *idle, const sn_idle_channel *channel, double share)
{
    const double breaths = idle->breaths * share - channel->lag;
    const double phase = breaths - floor(breaths);
    return phase < idle->inhale ? sn_smoothstep(phase / idle->inhale)
                                : 1 - sn_smoothstep((phase - idle->inhale) / (1 - idle->inhale));
}

static void add_breath(sn_samples *samples, const sn_idle *idle, const sn_idle_channel *channel,
                       const char *bone, sn_property property, double amplitude)
{
    const int last = samples->frame_count - 1;
    double *values = fabs(amplitude) > 1e-12 ? sn_samples_bone_dial(samples, bone, property) : NULL;
    for (int i = 0; values && i <= last; i++) {
        values[i] += amplitude * breath_at(idle, channel, (double)(i % last) / last);
    }
}

sn_motion *sn_idle_bake(sn_context *cx, const sn_rig *rig, const sn_idle *idle)
{
    SN_SCRATCH(scratch, cx);
    sn_samples samples = {.cx = &scratch,
                          .rate = idle->rate,
                          .frame_count = (int)round(idle->duration * idle->rate) + 1};
    for (int i = 0; i < idle->channel_count; i++) {
        const sn_idle_channel *channel = &idle->channels[i];
        const sn_bone *bone = &rig->bones[channel->bone];
        if (channel->property != SN_PROPERTY_X && channel->property != SN_PROPERTY_Y) {
            add_breath(&samples, idle, channel, bone->name, channel->property, channel->amplitude);
            continue;
        }
        /* Tracks run along the parent's axes. */
        const sn_affine parent = bone->parent < 0 ? SN_IDENTITY : rig->bones[bone->parent].setup;
        const sn_vec2 axis = channel->property == SN_PROPERTY_X ? (sn_vec2){1, 0} : (sn_vec2){0, 1};
        const sn_vec2 shift =
            sn_apply_linear(sn_invert(parent), sn_scale(axis, channel->amplitude));
        add_breath(&samples, idle, channel, bone->name, SN_PROPERTY_X, shift.x);
        add_breath(&samples, idle, channel, bone->name, SN_PROPERTY_Y, shift.y);
    }
    sn_motion *motion = sn_failed(cx) ? NULL : sn_samples_bake(cx, &samples);
    if (motion) {
        motion->file = "idle";
        motion->loop = true;
        motion->constraints = idle->constraints;
    }
    return motion;
}
