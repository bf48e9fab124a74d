/* `sinew.trace/1`. */
#include <float.h>

#include "base/memory.h"
#include "formats/constraints_json.h"
#include "formats/pictures.h"
#include "formats/rig_json.h"
#include "formats/sources.h"
#include "formats/trace_json.h"
#include "rig/bind.h"
#include "sinew/formats.h"
#include "sinew/limits.h"

enum {
    MOST_ACTORS = 1024,
    TIME_DECIMALS = 12
};

static void read_clip(sn_json clip, sn_trace *trace)
{
    sn_json_object(sn_json_require(clip), "sampleRate frameCount first last loop bounds canvas");
    trace->rate = sn_json_within(sn_json_require(sn_json_get(clip, "sampleRate")), 1, 1e-3,
                                 SN_MAX_FRAME_RATE);
    trace->clip_frame_count =
        sn_json_integer(sn_json_require(sn_json_get(clip, "frameCount")), 1, 1, SN_MAX_FRAMES + 1);
    const int final = trace->clip_frame_count - 1;
    trace->first = sn_json_integer(sn_json_get(clip, "first"), 0, 0, final);
    trace->last = sn_json_integer(sn_json_get(clip, "last"), final, trace->first, final);
    trace->canvas = sn_json_box(sn_json_require(sn_json_get(clip, "canvas")), SN_EMPTY_BOX);
    trace->bounds = sn_json_box(sn_json_get(clip, "bounds"), trace->canvas);
    if (sn_json_flag(sn_json_get(clip, "loop"), false)) {
        const sn_loop loop = {.first = 0, .last = final};
        trace->loops = SN_COPY(sn_json_context(clip), sn_loop, &loop, 1);
        trace->loop_count = 1;
    }
}

static bool read_actor(sn_json json, const char *file, sn_actor *actor)
{
    sn_context *cx = sn_json_context(json);
    sn_rig *rig = SN_NEW(cx, sn_rig, 1);
    if (!rig || !sn_json_object(json, "rig " SN_CONSTRAINT_KEYS)) {
        return false;
    }
    rig->file = file;
    if (!sn_rig_from_json(sn_json_require(sn_json_get(json, "rig")), sn_import_defaults(), rig)) {
        return false;
    }
    for (int i = 0; i < rig->part_count; i++) {
        const sn_part *part = &rig->parts[i];
        if ((part->mesh && part->point_count == 0) || (part->core_count > 1 && !part->skin)) {
            return sn_json_fail(
                json, "part \"%s\" has no mesh or no weights; make the trace again with pose-trace",
                part->name);
        }
    }
    sn_constraints constraints;
    return sn_constraints_read(json, sn_json_get(json, "fixedContacts"), (sn_frame_clock){0},
                               &constraints) &&
           sn_bind_constraints(cx, rig, &constraints, file) && sn_rig_decode_pictures(cx, rig) &&
           sn_actor_init(cx, actor, rig, &constraints);
}

bool sn_trace_header_read(sn_json root, sn_trace *trace)
{
    sn_json_object(root, "schema clip sources rigs frames");
    trace->tolerances = sn_tolerances_defaults();
    trace->precision = FLT_EPSILON;
    read_clip(sn_json_get(root, "clip"), trace);
    sn_sources_read(sn_json_get(root, "sources"), &trace->sources);
    const sn_json rigs = sn_json_require(sn_json_get(root, "rigs"));
    const int count = sn_json_array(rigs, MOST_ACTORS);
    if (count == 0) {
        return sn_json_fail(rigs, "the trace has no rig; make it again with pose-trace");
    }
    trace->actors = SN_NEW(sn_json_context(root), sn_actor, count);
    SN_JSON_EACH (item, rigs) {
        read_actor(item, trace->file, &trace->actors[trace->actor_count++]);
    }
    return !sn_json_failed(root);
}

void sn_trace_header_write(sn_writer *writer, const sn_trace *trace)
{
    sn_write_text(writer, "schema", "sinew.trace/1");
    sn_write_object(writer, "clip", SN_LINES);
    sn_write_number(writer, "sampleRate", trace->rate);
    sn_write_number(writer, "frameCount", trace->clip_frame_count);
    sn_write_number(writer, "first", trace->first);
    sn_write_number(writer, "last", trace->last);
    sn_write_flag(writer, "loop", sn_trace_loops(trace));
    if (!sn_box_is_empty(trace->bounds)) {
        sn_write_box(writer, "bounds", trace->bounds);
    }
    sn_write_box(writer, "canvas", trace->canvas);
    sn_write_object_end(writer);
    sn_sources_write(writer, &trace->sources);
    sn_write_array(writer, "rigs", SN_LINES);
    for (int i = 0; i < trace->actor_count; i++) {
        sn_write_object(writer, NULL, SN_LINES);
        sn_constraints_write(writer, &trace->actors[i].constraints);
        sn_rig played = *trace->actors[i].rig;
        played.action_count = 0;
        sn_rig_to_json(writer, "rig", &played);
        sn_write_object_end(writer);
    }
    sn_write_array_end(writer);
}

bool sn_frame_read(sn_json json, const sn_trace *trace, sn_frame *frame)
{
    const sn_json index = sn_json_require(sn_json_get(json, "index"));
    if (sn_json_number(index, 0) != frame->index) {
        return sn_json_fail(
            index,
            "expected frame %d here; take frames out with pose-trace --frames, not by editing",
            frame->index);
    }
    frame->time = sn_json_number(sn_json_require(sn_json_get(json, "t")), 0);
    const sn_json rigs = sn_json_get(json, "rigs");
    if (sn_json_array(rigs, MOST_ACTORS) != trace->actor_count) {
        return sn_json_fail(rigs, "expected a pose for each of the %d rigs; make the trace again",
                            trace->actor_count);
    }
    int actor = 0;
    SN_JSON_EACH (item, rigs) {
        sn_pose_read(item, trace->actors[actor].rig, &frame->poses[actor]);
        actor++;
    }
    return !sn_json_failed(json);
}

void sn_frame_write(sn_writer *writer, const sn_trace *trace, const sn_frame *frame,
                    uint8_t *packing)
{
    sn_write_object(writer, NULL, SN_INLINE);
    sn_write_number(writer, "index", frame->index);
    sn_write_rounded(writer, "t", frame->time, TIME_DECIMALS);
    sn_write_array(writer, "rigs", SN_INLINE);
    for (int i = 0; i < trace->actor_count; i++) {
        sn_write_object(writer, NULL, SN_INLINE);
        sn_pose_write(writer, trace->actors[i].rig, &frame->poses[i], SN_IDENTITY, packing);
        sn_write_object_end(writer);
    }
    sn_write_array_end(writer);
    sn_write_object_end(writer);
}
