#include "common/command.h"
#include "motion-metrics/clip.h"
#include "sinew/formats.h"
#include "sinew/limits.h"
#include "sinew/measure.h"

typedef struct settings {
    sn_metrics_options metrics;
    text_list still, allow_reset, allow_jitter;
    int state; /* an sn_motion_state */
    clip_settings clip;
} settings;

static sn_names names_of(text_list list)
{
    return (sn_names){list.count, list.items};
}

static bool measure_trace(command *self)
{
    sn_context *cx = self->cx;
    const settings *given = self->settings;
    sn_metrics_options options = given->metrics;
    options.still = names_of(given->still);
    options.allow_reset = names_of(given->allow_reset);
    options.allow_jitter = names_of(given->allow_jitter);

    sn_trace_reader *reader = sn_trace_open(cx, command_input(self, 0), false);
    if (!reader) {
        return false;
    }
    const sn_trace *trace = sn_trace_header(reader);
    sn_metrics *metrics = sn_metrics_begin(cx, trace, &options);
    sn_frame *frame = sn_frame_create(cx, trace);
    if (!metrics || !frame) {
        return false;
    }
    self->sources = trace->sources;
    while (sn_trace_read_frame(cx, reader, frame) && sn_metrics_add(cx, metrics, frame)) {
        command_progress(self, frame->index - trace->first + 1, trace->last - trace->first + 1);
    }
    return !sn_failed(cx) && sn_metrics_finish(cx, metrics, self->report);
}

static bool run(command *self)
{
    const settings *given = self->settings;
    if (clip_input_is_bvh(self, 0)) {
        return measure_clip(self, &given->clip, given->state, given->metrics.loop);
    }
    if (given->clip.source.path) {
        return command_refuse(self, "--source compares BVH clips, and the input is not one");
    }
    return measure_trace(self);
}

int main(int argc, char **argv)
{
    settings given = {.metrics = sn_metrics_options_defaults(),
                      .state = SN_STATE_OTHER,
                      .clip = clip_settings_defaults()};
    sn_metrics_options *metrics = &given.metrics;
    const option options[] = {
        {"--state", "walk|run|idle", "what the clip shows, for the gates on feet and loops",
         .choice = &given.state},
        {"--loop", NULL, "judge a trace as a loop; search a BVH clip for its cycle",
         .flag = &metrics->loop},
        {"--still", "NAMES", "parts or bones that must not move", .texts = &given.still},
        {"--allow-reset", "NAMES", "parts or bones that may snap back",
         .texts = &given.allow_reset},
        {"--allow-jitter", "NAMES", "parts or bones that may shake", .texts = &given.allow_jitter},
        {"--seam", "RATIO", "limit of the acceleration at the loop's wrap (3)",
         .number = &metrics->seam, .max = SN_MAX_MAGNITUDE},
        {"--pop", "RATIO", "limit of a step over the steps round it (6)", .number = &metrics->pop,
         .max = SN_MAX_MAGNITUDE},
        {"--jitter", "SHARE", "limit of the share of steps that turn back (0.25)",
         .number = &metrics->jitter, .max = 1},
        {"--shake", "SHARE", "limit of a fast shake, over the figure's diagonal (0.0003)",
         .number = &metrics->shake, .max = SN_MAX_MAGNITUDE},
        {"--still-tolerance", "UNITS", "how far a still part may move (1e-6)",
         .number = &metrics->still_tolerance, .max = SN_MAX_MAGNITUDE},
        {"--min-motion", "UNITS", "what moves no farther is static (1e-6)",
         .number = &metrics->min_motion, .max = SN_MAX_MAGNITUDE},
        {"--area-loss", "SHARE", "the share of its area that a joint may lose (0.5)",
         .number = &metrics->area_loss, .min = 0.001, .max = SN_MAX_MAGNITUDE},
        CLIP_METRICS_OPTIONS(&given.clip),
    };
    command self = {
        .name = "motion-metrics",
        .usage = "[TRACE|CLIP.bvh]",
        .summary = "Judge a trace: folds, bone lengths, contacts, the loop, pops and jitter.\n"
                   "Judge a captured clip: foot slide and skating, the loop, pops and jitter.",
        .example = "motion-metrics shot.json --still ground -o metrics.json",
        .options = options,
        .option_count = SN_COUNT(options),
        .max_inputs = 1,
        .output_is_report = true,
        .run = run,
        .settings = &given,
    };
    return command_main(&self, argc, argv);
}
