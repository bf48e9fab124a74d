/* How long a clip is, and whether it loops. */
#include "base/error.h"
#include "rig/play/layers.h"
#include "sinew/limits.h"

static bool is_whole(double count)
{
    return fabs(count - rint(count)) < 1e-6;
}

static bool loops_in(const sn_motion *motion, double duration)
{
    const bool has_spans = motion->blending.span_count > 0;
    const double repeats = duration / motion->duration;
    return motion->loop && motion->start <= 0 && is_whole(repeats) && !(has_spans && repeats > 1.5);
}

bool sn_clip_set_times(sn_context *cx, const sn_rig *rig, const sn_play_options *options,
                       sn_clip *clip)
{
    const sn_motion own = {.duration = rig->duration, .rate = rig->rate, .loop = rig->loop};
    const sn_motion *motions = options->motion_count > 0 ? options->motions : &own;
    const int count = options->motion_count > 0 ? options->motion_count : 1;
    double longest = 0;
    double highest_rate = 0;
    for (int i = 0; i < count; i++) {
        longest = sn_max(longest, motions[i].start + motions[i].duration);
        highest_rate = sn_max(highest_rate, motions[i].rate);
    }
    const double duration = options->duration > 0 ? options->duration : longest;
    clip->rate = options->rate > 0 ? options->rate : highest_rate;
    clip->rate = clip->rate > 0 ? clip->rate : 30;
    const double frames = duration * clip->rate;
    if (frames > SN_MAX_FRAMES) {
        return sn_fail(cx, options->motion_count > 0 ? motions[0].file : rig->file, "duration",
                       "the clip would have %.0f frames, past the limit of %d; lower the frame "
                       "rate or split the motion",
                       frames, SN_MAX_FRAMES);
    }
    clip->frame_count = (int)ceil(frames - 1e-6) + 1;
    clip->loop = is_whole(frames);
    for (int i = 0; i < count; i++) {
        clip->loop = clip->loop && loops_in(&motions[i], duration);
    }
    return true;
}
