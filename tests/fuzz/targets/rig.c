/* What pose-trace plays: rigs, ours and ogs ones, and scenes. */
#include "fuzz/onward.h"

static bool play_scene(fuzz_trial *trial, const sn_scene *scene)
{
    sn_context *cx = trial->cx;
    const sn_stage_options options = {.rate = 4, .duration = scene->shot_count > 1 ? 0 : 1.5};
    sn_report *report = sn_report_create(cx);
    sn_stage *stage = report ? sn_stage_create(cx, scene, &options, report) : NULL;
    const sn_trace *trace = stage ? sn_stage_trace(stage) : NULL;
    sn_frame *frame = trace ? sn_frame_create(cx, trace) : NULL;
    if (!frame || !sn_stage_frame(cx, stage, trace->last / 2, frame)) {
        return false;
    }
    FILE *stream = fuzz_open_copy(trial);
    if (!stream) {
        return false;
    }
    sn_trace shard = *trace;
    shard.first = shard.last = frame->index;
    sn_trace_writer *writer = sn_trace_begin(cx, stream, FUZZ_COPY, &shard, SN_TRACE_SINEW);
    if (writer) {
        sn_trace_write_frame(writer, frame);
    }
    const bool written = writer && sn_trace_end(cx, writer);
    fclose(stream);
    if (!written) {
        return false;
    }
    sn_trace_reader *reader = sn_trace_open(cx, FUZZ_COPY, false);
    frame = reader ? sn_frame_create(cx, sn_trace_header(reader)) : NULL;
    return fuzz_promise(trial, frame && sn_trace_read_frame(cx, reader, frame),
                        "a trace that was written can be read") &&
           fuzz_draw(trial, sn_trace_header(reader), frame);
}

static bool run(fuzz_trial *trial)
{
    const sn_playable read = sn_playable_read(trial->cx, FUZZ_INPUT);
    return read.scene ? play_scene(trial, read.scene) : read.rig && fuzz_use_rig(trial, read.rig);
}

const fuzz_target FUZZ_RIG = {"rig", .run = run};
