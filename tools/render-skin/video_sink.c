#include "render-skin/sinks.h"

enum {
    PALETTE_SAMPLES = 16 /* frames */
};

static bool count_colors(sn_context *cx, void *counts, const drawing *drawn)
{
    (void)cx;
    sn_color_counts_add(counts, drawn->image);
    return true;
}

/* The colours of frames spread evenly over those shown, both ends included. */
static const sn_color_counts *sample_colors(sn_context *cx, playback *source, const order *wanted,
                                            sn_video_schedule shown)
{
    sn_color_counts *counts = sn_color_counts_create(cx);
    const int count = shown.count < PALETTE_SAMPLES ? shown.count : PALETTE_SAMPLES;
    const sink receiver = {
        .frames = {wanted->first, count, (shown.count - 1) * shown.stride,
                   count > 1 ? count - 1 : 1},
        .accept = count_colors,
        .state = counts,
    };
    return counts && run_pass(source, &wanted->render, &receiver) ? counts : NULL;
}

static bool encode_frame(sn_context *cx, void *video, const drawing *drawn)
{
    return sn_video_write(cx, video, drawn->image);
}

bool write_video(playback *source, const order *wanted, int max_colors)
{
    SN_SCRATCH(cx, source->command->cx);
    const destination *target = &wanted->target;
    sn_video_options options = sn_video_options_defaults(target->video_format);
    options.width = wanted->render.width;
    options.height = wanted->render.height;
    options.alpha = wanted->render.background.alpha < 1;
    options.rate = source->trace->rate;
    options.frame_count = timed_frame_count(wanted, source->trace);
    options.every = wanted->every;
    options.max_colors = max_colors;
    options.clip_count = wanted->clip_count;
    options.clips = wanted->clips;
    options.clip_time = wanted->first / options.rate;
    FILE *stream = open_destination(&cx, source->command->outputs, target, 0);
    if (!stream || !sn_video_check(&cx, target->name, &options)) {
        return false;
    }
    const sn_video_schedule shown = sn_video_schedule_of(&options);
    if (options.format == SN_VIDEO_GIF) {
        options.colors = sample_colors(&cx, source, wanted, shown);
    }
    sn_video *video = sn_failed(&cx) ? NULL : sn_video_begin(&cx, stream, target->name, &options);
    const sink receiver = {.frames = {wanted->first, shown.count, shown.stride, 1},
                           .accept = encode_frame,
                           .state = video};
    return video && run_pass(source, &wanted->render, &receiver) && sn_video_end(&cx, video);
}
