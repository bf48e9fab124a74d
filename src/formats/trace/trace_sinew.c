/* `sinew.trace/1`. */
#include <float.h>

#include "base/memory.h"
#include "formats/picture/pictures.h"
#include "formats/rig/constraints_json.h"
#include "formats/rig/rig_json.h"
#include "formats/sources.h"
#include "formats/trace/trace_json.h"
#include "rig/play/bind.h"
#include "sinew/formats.h"
#include "sinew/limits.h"

enum {
    TIME_DECIMALS = 12
};

static void read_clip(sn_json clip, sn_trace *trace)
{
    sn_json_object(sn_json_require(clip),
                   "sampleRate frameCount first last loop bounds canvas " SN_SCENE_CLIP_KEYS);
    trace->rate = sn_json_within(sn_json_require(sn_json_get(clip, "sampleRate")), 1, 1e-3,
                                 SN_MAX_FRAME_RATE);
    trace->clip_frame_count =
        sn_json_integer(sn_json_require(sn_json_get(clip, "frameCount")), 1, 1, SN_MAX_FRAMES + 1);
    const int final = trace->clip_frame_count - 1;
    trace->first = sn_json_integer(sn_json_get(clip, "first"), 0, 0, final);
    trace->last = sn_json_integer(sn_json_get(clip, "last"), final, trace->first, final);
    trace->canvas = sn_json_box(sn_json_require(sn_json_get(clip, "canvas")), SN_EMPTY_BOX);
    trace->bounds = sn_json_box(sn_json_get(clip, "bounds"), trace->canvas);
    sn_scene_clip_read(clip, trace);
    if (sn_json_flag(sn_json_get(clip, "loop"), false)) {
        const sn_loop loop = {.first = 0, .last = final};
        trace->loops = SN_COPY(sn_json_context(clip), sn_loop, &loop, 1);
        trace->loop_count = 1;
    }
}

/* The rig itself, or the index of an earlier actor that has the same one. */
static sn_rig *read_rig(sn_json json, const sn_trace *trace)
{
    sn_context *cx = sn_json_context(json);
    if (cJSON_IsNumber(json.node) && trace->actor_count > 0) {
        return trace->actors[sn_json_integer(json, 0, 0, trace->actor_count - 1)].rig;
    }
    sn_rig *rig = SN_COPY(cx, sn_rig, &(sn_rig){.file = trace->file}, 1);
    if (!rig || !sn_rig_from_json(sn_json_require(json), sn_import_defaults(), rig)) {
        return NULL;
    }
    for (int i = 0; i < rig->part_count; i++) {
        const sn_part *part = &rig->parts[i];
        if ((part->mesh && part->point_count == 0) || (part->core_count > 1 && !part->skin)) {
            sn_json_fail(
                json, "part \"%s\" has no mesh or no weights; make the trace again with pose-trace",
                part->name);
            return NULL;
        }
    }
    return sn_rig_decode_pictures(cx, rig) ? rig : NULL;
}

static bool read_actor(sn_json json, const sn_trace *trace, sn_actor *actor)
{
    sn_context *cx = sn_json_context(json);
    sn_rig *rig = sn_json_object(json, "name layer rig " SN_CONSTRAINT_KEYS)
                      ? read_rig(sn_json_get(json, "rig"), trace)
                      : NULL;
    sn_constraints constraints;
    const bool read = rig &&
                      sn_constraints_read(json, sn_json_get(json, "fixedContacts"),
                                          (sn_frame_clock){0}, &constraints) &&
                      sn_bind_constraints(cx, rig, &constraints, trace->file) &&
                      sn_actor_init(cx, actor, rig, &constraints);
    if (read && trace->shot_count > 0) {
        actor->casting = sn_casting_read(json, trace);
    }
    return read;
}

bool sn_trace_header_read(sn_json root, sn_trace *trace)
{
    sn_json_object(root, "schema clip sources rigs frames");
    trace->tolerances = sn_tolerances_defaults();
    trace->precision = FLT_EPSILON;
    read_clip(sn_json_get(root, "clip"), trace);
    sn_sources_read(sn_json_get(root, "sources"), &trace->sources);
    const sn_json rigs = sn_json_require(sn_json_get(root, "rigs"));
    const int count = sn_json_array(rigs, SN_MAX_LAYERS);
    if (count == 0) {
        return sn_json_fail(rigs, "the trace has no rig; make it again with pose-trace");
    }
    trace->actors = SN_NEW(sn_json_context(root), sn_actor, count);
    SN_JSON_EACH (item, rigs) {
        read_actor(item, trace, &trace->actors[trace->actor_count]);
        trace->actor_count++;
    }
    return !sn_json_failed(root);
}

static void write_actor(sn_writer *writer, const sn_trace *trace, int index)
{
    const sn_actor *actor = &trace->actors[index];
    int first_with_rig = 0;
    while (trace->actors[first_with_rig].rig != actor->rig) {
        first_with_rig++;
    }
    sn_write_object(writer, NULL, SN_LINES);
    if (actor->casting) {
        sn_casting_write(writer, actor->casting);
    }
    sn_constraints_write(writer, &actor->constraints);
    if (first_with_rig < index) {
        sn_write_number(writer, "rig", first_with_rig);
    } else {
        sn_rig played = *actor->rig;
        played.action_count = 0;
        sn_rig_to_json(writer, "rig", &played);
    }
    sn_write_object_end(writer);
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
    if (trace->shot_count > 0) {
        sn_scene_clip_write(writer, trace);
    }
    sn_write_object_end(writer);
    sn_sources_write(writer, &trace->sources);
    sn_write_array(writer, "rigs", SN_LINES);
    for (int i = 0; i < trace->actor_count; i++) {
        write_actor(writer, trace, i);
    }
    sn_write_array_end(writer);
}

/* `whole` is the frame that a sample belongs to, or NULL. */
static bool read_moment(sn_json json, const sn_trace *trace, const sn_frame *whole, sn_frame *frame)
{
    frame->time = sn_json_number(sn_json_require(sn_json_get(json, "t")), 0);
    const sn_json rigs = sn_json_get(json, "rigs");
    if (sn_json_array(rigs, SN_MAX_LAYERS) != trace->actor_count) {
        return sn_json_fail(rigs, "expected a pose for each of the %d rigs; make the trace again",
                            trace->actor_count);
    }
    if (frame->stagings) {
        sn_cameras_read(json, trace, frame);
    }
    sn_json item = sn_json_first(rigs);
    for (int i = 0; i < trace->actor_count && !sn_json_failed(json); i++) {
        const sn_actor *actor = &trace->actors[i];
        const bool is_there = sn_actor_is_on_stage(actor, frame->index);
        if (is_there && frame->stagings) {
            frame->stagings[i] = sn_staging_read(item, trace);
        }
        if (is_there && whole && sn_json_flag(sn_json_get(item, "same"), false)) {
            sn_pose_copy(actor->rig, &whole->poses[i], &frame->poses[i]);
        } else if (is_there) {
            sn_pose_read(item, actor->rig, &frame->poses[i]);
        }
        item = sn_json_next(item);
    }
    return !sn_json_failed(json);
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
    const sn_json samples = sn_json_get(json, "samples");
    read_moment(json, trace, NULL, frame);
    sn_json_array(samples, trace->most_samples);
    frame->sample_count = 0;
    SN_JSON_EACH (item, samples) {
        sn_frame *sample = &frame->samples[frame->sample_count++];
        sample->index = frame->index;
        read_moment(item, trace, frame, sample);
    }
    return !sn_json_failed(json);
}

static void write_moment(sn_writer *writer, const sn_trace *trace, const sn_frame *whole,
                         const sn_frame *frame, uint8_t *packing)
{
    sn_write_rounded(writer, "t", frame->time, TIME_DECIMALS);
    if (frame->stagings) {
        sn_cameras_write(writer, frame);
    }
    sn_write_array(writer, "rigs", SN_INLINE);
    for (int i = 0; i < trace->actor_count; i++) {
        const sn_actor *actor = &trace->actors[i];
        const bool is_there = sn_actor_is_on_stage(actor, frame->index);
        sn_write_object(writer, NULL, SN_INLINE);
        if (is_there && frame->stagings) {
            sn_staging_write(writer, &frame->stagings[i]);
        }
        if (is_there && whole && sn_pose_equal(actor->rig, &whole->poses[i], &frame->poses[i])) {
            sn_write_flag(writer, "same", true);
        } else if (is_there) {
            sn_pose_write(writer, actor->rig, &frame->poses[i],
                          frame->stagings ? frame->stagings[i].placement : SN_IDENTITY,
                          (sn_packing){packing, trace->spares_points});
        }
        sn_write_object_end(writer);
    }
    sn_write_array_end(writer);
}

void sn_frame_write(sn_writer *writer, const sn_trace *trace, const sn_frame *frame,
                    uint8_t *packing)
{
    sn_write_object(writer, NULL, SN_INLINE);
    sn_write_number(writer, "index", frame->index);
    write_moment(writer, trace, NULL, frame, packing);
    if (frame->sample_count > 0) {
        sn_write_array(writer, "samples", SN_INLINE);
        for (int i = 0; i < frame->sample_count; i++) {
            sn_write_object(writer, NULL, SN_INLINE);
            write_moment(writer, trace, frame, &frame->samples[i], packing);
            sn_write_object_end(writer);
        }
        sn_write_array_end(writer);
    }
    sn_write_object_end(writer);
}
