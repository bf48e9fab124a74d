/* BVH clips: read, written and read again, and measured. */
#include "fuzz/onward.h"
#include "sinew/capture_metrics.h"

static bool has_same_values(const sn_capture *a, const sn_capture *b)
{
    if (a->frame_count != b->frame_count || a->column_count != b->column_count) {
        return false;
    }
    for (int i = 0; i < a->frame_count * a->column_count; i++) {
        if (a->values[i] != b->values[i]) {
            return false;
        }
    }
    return true;
}

static bool measure(sn_context *cx, const sn_capture *clip)
{
    const sn_performer_options detection = sn_performer_options_defaults();
    const sn_capture_metrics_options gates = sn_capture_metrics_options_defaults();
    const sn_performer *performer = sn_performer_detect(cx, clip, &detection);
    sn_report *report = performer ? sn_report_create(cx) : NULL;
    return report && sn_capture_measure(cx, performer, &gates, report, report->measured);
}

static bool run(fuzz_trial *trial)
{
    const sn_capture *clip = sn_bvh_read(trial->cx, FUZZ_INPUT);
    FILE *stream = clip ? fuzz_open_copy(trial) : NULL;
    if (!stream) {
        return false;
    }
    sn_bvh_write(stream, clip);
    fclose(stream);
    const sn_capture *copy = sn_bvh_read(trial->cx, FUZZ_COPY);
    return fuzz_promise(trial, copy && has_same_values(clip, copy),
                        "a clip that was written reads back the same") &&
           measure(trial->cx, clip);
}

const fuzz_target FUZZ_BVH = {"bvh", .run = run};
