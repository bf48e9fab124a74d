#include <string.h>

#include "base/number.h"
#include "base/text.h"
#include "common/command.h"
#include "motion-metrics/clip.h"
#include "sinew/formats.h"
#include "sinew/limits.h"
#include "sinew/measure.h"

typedef struct settings {
    sn_metrics_options metrics;
    text_list still, allow_reset, allow_jitter;
    text_list ranges, amplitudes;
    int state; /* an sn_motion_state */
    clip_settings clip;
} settings;

static sn_names names_of(text_list list)
{
    return (sn_names){list.count, list.items};
}

/* "LOW:HIGH", where either may be left out. */
static bool scan_bounds(const char *text, sn_value_range *range)
{
    const bool has_low = *text == ':' || sn_scan_number(&text, &range->low);
    return has_low && *text++ == ':' && (!*text || sn_parse_number(text, &range->high)) &&
           range->low <= range->high && (isfinite(range->low) || isfinite(range->high));
}

static bool read_ranges(command *self, sn_metrics_options *options)
{
    const settings *given = self->settings;
    const int count = given->ranges.count + given->amplitudes.count;
    sn_value_range *ranges = SN_NEW(self->cx, sn_value_range, count);
    for (int i = 0; ranges && i < count; i++) {
        const bool of_amplitude = i >= given->ranges.count;
        const char *text = of_amplitude ? given->amplitudes.items[i - given->ranges.count]
                                        : given->ranges.items[i];
        const char *sign = strrchr(text, '=');
        ranges[i] =
            (sn_value_range){.low = -INFINITY, .high = INFINITY, .of_amplitude = of_amplitude};
        if (!sign || !scan_bounds(sign + 1, &ranges[i])) {
            return command_refuse(
                self, "\"%s\" is not NAME=LOW:HIGH, as in leftFoot.y=30: or blink=0:0.5", text);
        }
        ranges[i].name = sn_copy_span(self->cx, text, (size_t)(sign - text));
    }
    options->ranges = ranges;
    options->range_count = count;
    return !sn_failed(self->cx);
}

static bool measure_trace(command *self)
{
    sn_context *cx = self->cx;
    const settings *given = self->settings;
    sn_metrics_options options = given->metrics;
    options.still = names_of(given->still);
    options.allow_reset = names_of(given->allow_reset);
    options.allow_jitter = names_of(given->allow_jitter);
    options.walks = given->state == SN_STATE_WALK || given->state == SN_STATE_RUN;
    if (!read_ranges(self, &options)) {
        return false;
    }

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
        return command_refuse_scope(self, "trace", "a trace, and the input is a BVH clip") &&
               measure_clip(self, &given->clip, given->state, given->metrics.loop);
    }
    if (given->clip.source.path) {
        return command_refuse(self, "--source compares BVH clips, and the input is not one");
    }
    return command_refuse_scope(self, "BVH", "a BVH clip, and the input is not one") &&
           measure_trace(self);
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
        {"--still", "NAMES", "trace: parts or bones that must not move", .texts = &given.still},
        {"--allow-reset", "NAMES", "trace: parts or bones that may snap back",
         .texts = &given.allow_reset},
        {"--allow-jitter", "NAMES", "trace: parts or bones that may shake",
         .texts = &given.allow_jitter},
        {"--range", "NAME=LOW:HIGH", "trace: bounds on a control, or a socket's or bone's .x or .y",
         .texts = &given.ranges},
        {"--amplitude", "NAME=LOW:HIGH", "trace: the same, on its highest value less its lowest",
         .texts = &given.amplitudes},
        {"--seam", "RATIO", "trace: limit of the acceleration at the loop's wrap (3)",
         .number = &metrics->seam, .max = SN_MAX_MAGNITUDE},
        {"--pop", "RATIO", "trace: limit of a step over the steps round it (6)",
         .number = &metrics->pop, .max = SN_MAX_MAGNITUDE},
        {"--jitter", "SHARE", "trace: limit of the share of steps that turn back (0.25)",
         .number = &metrics->jitter, .max = 1},
        {"--shake", "SHARE", "trace: limit of a fast shake, over the figure's diagonal (0.0003)",
         .number = &metrics->shake, .max = SN_MAX_MAGNITUDE},
        {"--still-tolerance", "UNITS", "trace: how far a still part may move (1e-6)",
         .number = &metrics->still_tolerance, .max = SN_MAX_MAGNITUDE},
        {"--min-motion", "UNITS", "trace: what moves no farther is static (1e-6)",
         .number = &metrics->min_motion, .max = SN_MAX_MAGNITUDE},
        {"--area-loss", "SHARE", "trace: the share of its area that a joint may lose (0.5)",
         .number = &metrics->area_loss, .min = 0.001, .max = SN_MAX_MAGNITUDE},
        CLIP_METRICS_OPTIONS(&given.clip),
    };
    command self = {
        .name = "motion-metrics",
        .usage = "[TRACE]\n"
                 "CLIP.bvh",
        .summary = "Judges a trace or a captured clip.\n"
                   "A trace is checked for folds, bone lengths, contacts, the loop, pops and "
                   "jitter; a clip for foot slide and skating, the loop, pops and jitter.",
        .example = "motion-metrics shot.json --still ground -o metrics.json",
        .guides = "gates.md, mocap.md, gate-failed.md",
        .options = options,
        .option_count = SN_COUNT(options),
        .max_inputs = 1,
        .output_is_report = true,
        .run = run,
        .settings = &given,
    };
    return command_main(&self, argc, argv);
}
