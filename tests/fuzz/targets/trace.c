/* Traces, ours and ogs ones: the first frame is drawn, and all are judged. */
#include "fuzz/onward.h"
#include "sinew/measure.h"

static bool run(fuzz_trial *trial)
{
    sn_context *cx = trial->cx;
    sn_trace_reader *reader = sn_trace_open(cx, FUZZ_INPUT, false);
    const sn_trace *trace = reader ? sn_trace_header(reader) : NULL;
    sn_frame *frame = trace ? sn_frame_create(cx, trace) : NULL;
    if (!frame || !sn_trace_read_frame(cx, reader, frame) || !fuzz_draw(trial, trace, frame)) {
        return false;
    }
    const sn_metrics_options options = sn_metrics_options_defaults();
    sn_metrics *metrics = sn_metrics_begin(cx, trace, &options);
    sn_report *report = sn_report_create(cx);
    if (!metrics || !report) {
        return false;
    }
    while (sn_metrics_add(cx, metrics, frame) && sn_trace_read_frame(cx, reader, frame)) {
    }
    return !sn_failed(cx) && sn_metrics_finish(cx, metrics, report);
}

const fuzz_target FUZZ_TRACE = {"trace", .run = run};
