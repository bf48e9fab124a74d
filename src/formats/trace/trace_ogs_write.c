/* Writing `ogs.skin-trace/1`. It gains two members that other readers ignore: each mesh's
 * "imageData", so that the trace survives a pipe, and "intents" among the constraints. */
#include <string.h>

#include "base/file.h"
#include "formats/rig/constraints_json.h"
#include "formats/rig/rig_json.h"
#include "formats/sources.h"
#include "formats/trace/trace_json.h"

enum {
    BONE_DECIMALS = 9,
    VERTEX_DECIMALS = 7
};

static void write_tolerances(sn_writer *writer, const sn_trace *trace)
{
    const sn_rig *rig = trace->actors[0].rig;
    int threshold = 254;
    for (int i = 0; i < rig->part_count; i++) {
        const sn_mesh *mesh = rig->parts[i].mesh;
        threshold = mesh && mesh->alpha_threshold < threshold ? mesh->alpha_threshold : threshold;
    }
    sn_write_object(writer, "tolerances", SN_INLINE);
    sn_write_number(writer, "length", trace->tolerances.length);
    sn_write_number(writer, "scale", trace->tolerances.scale);
    sn_write_number(writer, "loop", trace->tolerances.loop);
    sn_write_number(writer, "weights", trace->tolerances.weights);
    sn_write_number(writer, "area", trace->tolerances.area);
    sn_write_number(writer, "alphaThreshold", threshold);
    sn_write_object_end(writer);
}

static void write_skeleton(sn_writer *writer, const sn_actor *actor)
{
    const sn_bone *bones = actor->rig->bones;
    sn_write_array(writer, "skeleton", SN_LINES);
    for (int i = 0; i < actor->rig->bone_count; i++) {
        sn_write_object(writer, NULL, SN_INLINE);
        sn_write_text(writer, "name", bones[i].name);
        if (bones[i].parent < 0) {
            sn_write_null(writer, "parent");
        } else {
            sn_write_text(writer, "parent", bones[bones[i].parent].name);
        }
        sn_write_number(writer, "length", bones[i].length);
        sn_write_object_end(writer);
    }
    sn_write_array_end(writer);

    sn_write_object(writer, "boneScales", SN_INLINE);
    for (int i = 0; i < actor->rig->bone_count; i++) {
        if (!isnan(actor->bone_scales[i].x)) {
            sn_write_points(writer, bones[i].name, &actor->bone_scales[i], 1, BONE_DECIMALS);
        }
    }
    sn_write_object_end(writer);

    sn_write_array(writer, "segments", SN_LINES);
    for (int i = 0; i < actor->segment_count; i++) {
        sn_write_object(writer, NULL, SN_INLINE);
        sn_write_text(writer, "a", bones[actor->segments[i].from].name);
        sn_write_text(writer, "b", bones[actor->segments[i].to].name);
        sn_write_rounded(writer, "length", actor->segments[i].length, BONE_DECIMALS);
        sn_write_object_end(writer);
    }
    sn_write_array_end(writer);
}

static void write_influence(sn_writer *writer, const sn_rig *rig, sn_influence influence,
                            sn_vec2 point)
{
    const sn_bone *bone = &rig->bones[influence.bone];
    const sn_vec2 local = sn_apply(sn_invert(bone->setup), point);
    sn_write_object(writer, NULL, SN_INLINE);
    sn_write_text(writer, "bone", bone->name);
    sn_write_number(writer, "weight", influence.weight);
    sn_write_rounded(writer, "x", local.x, BONE_DECIMALS);
    sn_write_rounded(writer, "y", local.y, BONE_DECIMALS);
    sn_write_object_end(writer);
}

static void write_weights(sn_writer *writer, const sn_rig *rig, const sn_part *part)
{
    sn_write_array(writer, "weights", SN_INLINE);
    for (int point = 0; point < part->point_count; point++) {
        sn_write_array(writer, NULL, SN_INLINE);
        if (part->skin) {
            const sn_weight_rows *rows = &part->skin->rows;
            for (int i = rows->starts[point]; i < rows->starts[point + 1]; i++) {
                write_influence(writer, rig, rows->influences[i], part->points[point]);
            }
        } else {
            write_influence(writer, rig, (sn_influence){part->cores[0].bone, 1},
                            part->points[point]);
        }
        sn_write_array_end(writer);
    }
    sn_write_array_end(writer);
}

static void write_meshes(sn_context *cx, sn_writer *writer, const char *path, const sn_rig *rig)
{
    sn_write_object(writer, "meshes", SN_LINES);
    for (int i = 0; i < rig->part_count; i++) {
        const sn_part *part = &rig->parts[i];
        if (!part->mesh) {
            sn_warn(cx, rig->file, sn_phrase_of("parts[%d]", i).text,
                    "the ogs format has no drawings, so part \"%s\" is left out; write our own "
                    "format to keep it",
                    part->name);
            continue;
        }
        const sn_picture *picture = &rig->pictures[part->mesh->picture];
        sn_write_object(writer, part->name, SN_LINES);
        sn_write_text(writer, "image",
                      picture->path ? sn_path_from(cx, path, picture->path) : picture->name);
        sn_write_text(writer, "sha256", picture->sha256);
        sn_mesh_write_surface(writer, rig, part);
        write_weights(writer, rig, part);
        sn_write_points(writer, "setupVertices", part->points, part->point_count, VERTEX_DECIMALS);
        sn_write_base64(writer, "imageData", picture->png, picture->png_size);
        sn_write_object_end(writer);
    }
    sn_write_object_end(writer);

    sn_write_array(writer, "drawOrder", SN_INLINE);
    for (int i = 0; i < rig->part_count; i++) {
        const sn_part *part = &rig->parts[rig->draw_order[i]];
        sn_write_text(writer, NULL, part->mesh ? part->name : NULL);
    }
    sn_write_array_end(writer);
}

/* The format numbers frames from the first one in the file. */
static void write_spans(sn_writer *writer, const sn_trace *trace)
{
    sn_write_array(writer, "loops", SN_INLINE);
    for (int i = 0; i < trace->loop_count; i++) {
        const sn_loop *loop = &trace->loops[i];
        if (loop->first >= trace->first && loop->last <= trace->last) {
            sn_write_object(writer, NULL, SN_INLINE);
            sn_write_number(writer, "first", loop->first - trace->first);
            sn_write_number(writer, "last", loop->last - trace->first);
            sn_write_object_end(writer);
        }
    }
    sn_write_array_end(writer);

    const sn_constraints *constraints = &trace->actors[0].constraints;
    const sn_frame_clock clock = {trace->rate, trace->last - trace->first,
                                  trace->first / trace->rate};
    sn_contacts_write(writer, "contacts", constraints, true, clock);
    sn_write_object(writer, "constraints", SN_LINES);
    sn_iks_write(writer, constraints);
    sn_contacts_write(writer, "contacts", constraints, false, clock);
    sn_intents_write(writer, constraints);
    sn_write_object_end(writer);
}

static void write_provenance(sn_writer *writer, const sn_sources *sources)
{
    sn_write_object(writer, "provenance", SN_LINES);
    sn_write_text(writer, "exporter", "Sinew " SN_VERSION);
    if (sources->count > 0 && strcmp(sources->items[0].role, "rig") == 0) {
        sn_write_text(writer, "rigSHA256", sources->items[0].sha256);
    }
    sn_write_flag(writer, "runtimeTrace", false);
    sn_sources_write(writer, sources);
    sn_write_object_end(writer);
}

bool sn_ogs_header_write(sn_context *cx, sn_writer *writer, const char *path, const sn_trace *trace)
{
    if (trace->shot_count > 0) {
        return sn_fail(cx, path, NULL, "the ogs format cannot hold a scene; write our own format");
    }
    if (trace->actor_count != 1) {
        return sn_fail(cx, path, NULL, "the ogs format holds one rig, not %d; write our own format",
                       trace->actor_count);
    }
    const sn_rig *rig = trace->actors[0].rig;
    for (int i = 0; i < rig->part_count; i++) {
        if (rig->parts[i].mesh && (rig->parts[i].shown || rig->parts[i].depth)) {
            sn_warn(cx, path, rig->parts[i].name,
                    "the ogs format cannot hide or reorder a part; write our own format");
        }
    }
    sn_write_text(writer, "schema", "ogs.skin-trace/1");
    sn_write_number(writer, "sampleRate", trace->rate);
    write_tolerances(writer, trace);
    write_provenance(writer, &trace->sources);
    write_skeleton(writer, &trace->actors[0]);
    write_spans(writer, trace);
    write_meshes(cx, writer, path, trace->actors[0].rig);
    return !sn_failed(cx);
}

void sn_ogs_frame_write(sn_writer *writer, const sn_trace *trace, const sn_frame *frame)
{
    static const char *const KEYS[] = {"a", "b", "c", "d", "x", "y"};
    const sn_rig *rig = trace->actors[0].rig;
    const sn_pose *pose = &frame->poses[0];
    sn_write_object(writer, NULL, SN_INLINE);
    sn_write_rounded(writer, "t", frame->time, BONE_DECIMALS);
    sn_write_object(writer, "bones", SN_INLINE);
    for (int i = 0; i < rig->bone_count; i++) {
        const sn_affine m = pose->bones[i];
        const double numbers[] = {m.a, m.b, m.c, m.d, m.x, m.y};
        sn_write_object(writer, rig->bones[i].name, SN_INLINE);
        for (int k = 0; k < 6; k++) {
            sn_write_rounded(writer, KEYS[k], numbers[k], BONE_DECIMALS);
        }
        sn_write_object_end(writer);
    }
    sn_write_object_end(writer);
    sn_write_object(writer, "meshes", SN_INLINE);
    for (int i = 0; i < rig->part_count; i++) {
        const sn_part *part = &rig->parts[i];
        if (part->mesh) {
            sn_write_points(writer, part->name, pose->points[i], part->point_count,
                            VERTEX_DECIMALS);
        }
    }
    sn_write_object_end(writer);
    sn_write_object_end(writer);
}
