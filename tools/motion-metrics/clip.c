#include "motion-metrics/clip.h"

clip_settings clip_settings_defaults(void)
{
    return (clip_settings){
        .input = clip_input_defaults(), .source.start = -1, .gates = clip_gates_defaults()};
}

bool measure_clip(command *self, const clip_settings *given, int state, bool loop)
{
    clip_gates gates = given->gates;
    sn_performer *clip = NULL;
    sn_performer *source = NULL;
    if (!clip_gates_load(self, &gates) ||
        !clip_input_load_pair(self, &given->input, &given->source, &clip, &source)) {
        return false;
    }
    gates.metrics.state = state;
    gates.metrics.loop = loop;
    gates.metrics.source = source;
    sn_performer_describe(clip, sn_figure_group(self->report->measured, "clip"));
    return sn_capture_measure(self->cx, clip, &gates.metrics, self->report, self->report->measured);
}
