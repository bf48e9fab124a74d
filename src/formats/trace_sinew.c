/* `sinew.trace/1`. */
#include <endian.h>
#include <float.h>
#include <string.h>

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
    POINT_BYTES = 8
};

/* A rigid part is placed from its bone, so the bone's axes need more places than its origin. */
enum {
    AXIS_DECIMALS = 12,
    PLACE_DECIMALS = 9,
    LOOK_DECIMALS = 6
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
        sn_rig_to_json(writer, "rig", trace->actors[i].rig);
        sn_write_object_end(writer);
    }
    sn_write_array_end(writer);
}

sn_json sn_frame_member(sn_json object, sn_json *expected, const char *name)
{
    const bool in_order =
        expected->node && expected->node->string && strcmp(expected->node->string, name) == 0;
    const sn_json found = in_order ? *expected : sn_json_require(sn_json_named(object, name));
    *expected = sn_json_next(found);
    return found;
}

static double unpack_float(const uint8_t *bytes)
{
    uint32_t bits = 0;
    float value = 0;
    memcpy(&bits, bytes, sizeof bits);
    bits = le32toh(bits);
    memcpy(&value, &bits, sizeof value);
    return value;
}

static void pack_float(uint8_t *bytes, double number)
{
    const float value = (float)number;
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    bits = htole32(bits);
    memcpy(bytes, &bits, sizeof bits);
}

static void read_points(sn_json json, int count, sn_vec2 *points)
{
    SN_SCRATCH(scratch, sn_json_context(json));
    const sn_bytes bytes = sn_json_bytes(json, &scratch);
    if (!bytes.data || bytes.size != (size_t)count * POINT_BYTES) {
        sn_json_fail(json, "%zu bytes are not the part's %d points; make the trace again",
                     bytes.size, count);
        return;
    }
    for (int i = 0; i < count; i++) {
        const uint8_t *packed = bytes.data + (size_t)i * POINT_BYTES;
        points[i] = (sn_vec2){unpack_float(packed), unpack_float(packed + 4)};
        if (!(fabs(points[i].x) <= SN_MAX_MAGNITUDE && fabs(points[i].y) <= SN_MAX_MAGNITUDE)) {
            sn_json_fail(json,
                         "point %d is not finite, or past the limit of %g; make the trace again", i,
                         SN_MAX_MAGNITUDE);
            return;
        }
    }
}

/* A part's looks are the numbers of its tracked fields, node after node. */
static void read_looks(sn_json list, const sn_drawing *drawing, sn_look *looks)
{
    sn_json item = sn_json_first(list);
    for (int node = 0; node < drawing->node_count; node++) {
        for (sn_look_field field = 0; field < SN_LOOK_FIELD_COUNT; field++) {
            int count = 0;
            double *numbers = sn_look_numbers(&looks[node], field, &count);
            for (int i = 0; drawing->nodes[node]->look_tracks[field] && i < count; i++) {
                numbers[i] = sn_json_number(sn_json_require(item), 0);
                item = sn_json_next(item);
            }
        }
    }
}

static void write_looks(sn_writer *writer, const sn_part *part, const sn_look *looks)
{
    sn_write_array(writer, part->name, SN_INLINE);
    for (int node = 0; node < part->drawing->node_count; node++) {
        sn_look look = looks[node];
        for (sn_look_field field = 0; field < SN_LOOK_FIELD_COUNT; field++) {
            int count = 0;
            const double *numbers = sn_look_numbers(&look, field, &count);
            for (int i = 0; part->drawing->nodes[node]->look_tracks[field] && i < count; i++) {
                sn_write_rounded(writer, NULL, numbers[i], LOOK_DECIMALS);
            }
        }
    }
    sn_write_array_end(writer);
}

static void read_pose(sn_json json, const sn_rig *rig, sn_pose *pose)
{
    const sn_json bones = sn_json_get(json, "bones");
    sn_json expected = sn_json_first(bones);
    for (int i = 0; i < rig->bone_count; i++) {
        pose->bones[i] = sn_json_affine(sn_frame_member(bones, &expected, rig->bones[i].name));
    }
    const sn_json controls = sn_json_get(json, "controls");
    expected = sn_json_first(controls);
    for (int i = 0; i < rig->control_count; i++) {
        pose->controls[i] =
            sn_json_number(sn_frame_member(controls, &expected, rig->controls[i].name), 0);
    }
    const sn_json parts = sn_json_get(json, "parts");
    expected = sn_json_first(parts);
    for (int i = 0; i < rig->part_count && !sn_json_failed(json); i++) {
        const sn_part *part = &rig->parts[i];
        if (pose->looks[i]) {
            read_looks(sn_json_require(sn_json_named(sn_json_get(json, "looks"), part->name)),
                       part->drawing, pose->looks[i]);
        }
        if (sn_part_is_rigid(part)) {
            sn_pose_place_rigid(rig, i, pose);
        } else {
            read_points(sn_frame_member(parts, &expected, part->name), part->point_count,
                        pose->points[i]);
        }
    }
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
        read_pose(item, trace->actors[actor].rig, &frame->poses[actor]);
        actor++;
    }
    return !sn_json_failed(json);
}

static void write_bones(sn_writer *writer, const sn_rig *rig, const sn_pose *pose)
{
    sn_write_object(writer, "bones", SN_INLINE);
    for (int i = 0; i < rig->bone_count; i++) {
        const sn_affine m = pose->bones[i];
        const double numbers[] = {m.a, m.b, m.c, m.d, m.x, m.y};
        sn_write_array(writer, rig->bones[i].name, SN_INLINE);
        for (int k = 0; k < SN_COUNT(numbers); k++) {
            sn_write_rounded(writer, NULL, numbers[k], k < 4 ? AXIS_DECIMALS : PLACE_DECIMALS);
        }
        sn_write_array_end(writer);
    }
    sn_write_object_end(writer);
}

static void write_pose(sn_writer *writer, const sn_rig *rig, const sn_pose *pose, uint8_t *packing)
{
    sn_write_object(writer, NULL, SN_INLINE);
    write_bones(writer, rig, pose);
    if (rig->control_count > 0) {
        sn_write_object(writer, "controls", SN_INLINE);
        for (int i = 0; i < rig->control_count; i++) {
            sn_write_rounded(writer, rig->controls[i].name, pose->controls[i], PLACE_DECIMALS);
        }
        sn_write_object_end(writer);
    }
    bool has_looks = false;
    for (int i = 0; i < rig->part_count; i++) {
        if (!pose->looks[i]) {
            continue;
        }
        if (!has_looks) {
            sn_write_object(writer, "looks", SN_INLINE);
        }
        has_looks = true;
        write_looks(writer, &rig->parts[i], pose->looks[i]);
    }
    if (has_looks) {
        sn_write_object_end(writer);
    }
    sn_write_object(writer, "parts", SN_INLINE);
    for (int i = 0; i < rig->part_count; i++) {
        const sn_part *part = &rig->parts[i];
        if (sn_part_is_rigid(part)) {
            continue;
        }
        for (int point = 0; point < part->point_count; point++) {
            uint8_t *packed = packing + (size_t)point * POINT_BYTES;
            pack_float(packed, pose->points[i][point].x);
            pack_float(packed + 4, pose->points[i][point].y);
        }
        sn_write_base64(writer, part->name, packing, (size_t)part->point_count * POINT_BYTES);
    }
    sn_write_object_end(writer);
    sn_write_object_end(writer);
}

void sn_frame_write(sn_writer *writer, const sn_trace *trace, const sn_frame *frame,
                    uint8_t *packing)
{
    sn_write_object(writer, NULL, SN_INLINE);
    sn_write_number(writer, "index", frame->index);
    sn_write_rounded(writer, "t", frame->time, AXIS_DECIMALS);
    sn_write_array(writer, "rigs", SN_INLINE);
    for (int i = 0; i < trace->actor_count; i++) {
        write_pose(writer, trace->actors[i].rig, &frame->poses[i], packing);
    }
    sn_write_array_end(writer);
    sn_write_object_end(writer);
}
