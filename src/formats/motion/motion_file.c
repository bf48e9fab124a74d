/* `sinew.motion/1` and `ogs.skin-motion/1`, which it extends. */
#include "base/file.h"
#include "base/memory.h"
#include "formats/file_kind.h"
#include "formats/motion/motion_json.h"
#include "formats/motion/tracks_json.h"
#include "formats/picture/pictures.h"
#include "formats/rig/blending_json.h"
#include "formats/rig/constraints_json.h"
#include "formats/sources.h"
#include "rig/play/envelope.h"
#include "sinew/formats.h"
#include "sinew/limits.h"

enum {
    MOST_CUES = 4096
};

static sn_frame_clock read_timing(sn_json root, sn_motion *motion)
{
    const sn_json duration = sn_json_require(sn_json_get(root, "duration"));
    motion->rate = sn_json_within(sn_json_require(sn_json_get(root, "sampleRate")), 1, 1e-3,
                                  SN_MAX_FRAME_RATE);
    motion->duration = sn_json_positive(duration, 1);
    motion->loop = sn_json_flag(sn_json_get(root, "loop"), false);
    const double frames = rint(motion->duration * motion->rate);
    if (frames > SN_MAX_FRAMES) {
        sn_json_fail(
            duration,
            "%.0f frames are past the limit of %d; shorten the motion or lower its sampleRate",
            frames, SN_MAX_FRAMES);
        return (sn_frame_clock){0};
    }
    /* Loose enough for a third of a second typed to six places. */
    if (frames < 1 || fabs(frames / motion->rate - motion->duration) > 1e-6) {
        sn_json_fail(duration,
                     "%g s is not a whole number of frames at %g a second; the nearest is %.9g s",
                     motion->duration, motion->rate, sn_max(frames, 1) / motion->rate);
    }
    motion->duration = frames / motion->rate;
    return (sn_frame_clock){.rate = motion->rate, .last = (int)frames};
}

static void read_cue(sn_json json, double earliest, sn_cue *cue)
{
    sn_json_object(json, "action start fade end speed mix optional");
    cue->action = sn_json_name(sn_json_get(json, "action"));
    cue->start = sn_json_within(sn_json_get(json, "start"), 0, 0, SN_MAX_MAGNITUDE);
    cue->fade = sn_json_within(sn_json_get(json, "fade"), SN_USUAL_FADE, 0, SN_MAX_MAGNITUDE);
    cue->end = sn_json_within(sn_json_get(json, "end"), INFINITY, cue->start, SN_MAX_MAGNITUDE);
    cue->speed = sn_json_within(sn_json_get(json, "speed"), 1, 0.01, 100);
    cue->optional = sn_optional_read(json);
    sn_channel_read(sn_json_get(json, "mix"), 1, &cue->mix);
    if (cue->start < earliest) {
        sn_json_fail(json, "it starts before the action above it; list them in order of time");
    }
}

static void read_cues(sn_json list, sn_motion *motion)
{
    motion->cues = SN_NEW(sn_json_context(list), sn_cue, sn_json_array(list, MOST_CUES));
    double earliest = 0;
    SN_JSON_EACH (item, list) {
        sn_cue *cue = &motion->cues[motion->cue_count++];
        read_cue(item, earliest, cue);
        earliest = cue->start;
    }
}

static void read_closures(sn_json list, sn_motion *motion)
{
    motion->closures = SN_NEW(sn_json_context(list), sn_vec2, sn_json_array(list, SN_MAX_FRAMES));
    SN_JSON_EACH (item, list) {
        motion->closures[motion->closure_count++] = sn_json_point(item, (sn_vec2){0});
    }
}

static bool read_members(sn_json root, sn_motion *motion)
{
    sn_json_object(
        root, "closures schema sampleRate duration loop start tracks actions scope idle licence "
              "license provenance sources " SN_BLENDING_KEYS " " SN_CONSTRAINT_KEYS);
    const sn_frame_clock clock = read_timing(root, motion);
    motion->start = sn_json_number(sn_json_get(root, "start"), 0);
    sn_blending_read(root, &motion->blending);
    read_cues(sn_json_get(root, "actions"), motion);
    read_closures(sn_json_get(root, "closures"), motion);
    motion->tracks = sn_tracks_read(sn_json_get(root, "tracks"), &motion->track_count);
    sn_constraints_read(root, sn_json_get(root, "fixedContacts"), clock, &motion->constraints);
    return sn_sources_read(sn_json_get(root, "sources"), &motion->sources);
}

sn_motion *sn_motion_read(sn_context *cx, const char *path)
{
    SN_SCRATCH(scratch, cx);
    sn_motion *motion = SN_NEW(cx, sn_motion, 1);
    const char *file = sn_copy_text(cx, sn_input_name(path));
    if (!motion || !file) {
        return NULL;
    }
    motion->file = file;
    const sn_bytes bytes = sn_read_file_of_kind(&scratch, path, "a motion", SN_FILE_ANY_JSON);
    const sn_json root = sn_json_parse_file(cx, &scratch, bytes, file);
    if (!root.node || sn_json_schema(root, "sinew.motion/1 ogs.skin-motion/1") < 0) {
        return NULL;
    }
    read_members(root, motion);
    sn_sources_add(cx, &motion->sources, path, "motion", bytes, sn_licence_read(root));
    return sn_failed(cx) ? NULL : motion;
}

bool sn_motion_from_json(sn_json json, const char *name, sn_motion *motion)
{
    sn_context *cx = sn_json_context(json);
    if (!cJSON_IsString(json.node)) {
        *motion = (sn_motion){.file = name};
        return read_members(sn_json_require(json), motion) && !sn_failed(cx);
    }
    const char *path = sn_picture_locate(cx, json.document->file, sn_json_name(json));
    if (sn_failed(cx)) {
        return false;
    }
    const sn_motion *read = sn_motion_read(cx, path);
    if (read) {
        *motion = *read;
    }
    return read || sn_fail_within(cx, json.document->file, sn_json_place(json).text);
}

static void write_cues(sn_writer *writer, const sn_motion *motion)
{
    if (motion->cue_count == 0) {
        return;
    }
    sn_write_array(writer, "actions", SN_LINES);
    for (int i = 0; i < motion->cue_count; i++) {
        const sn_cue *cue = &motion->cues[i];
        sn_write_object(writer, NULL, SN_INLINE);
        sn_write_text(writer, "action", cue->action);
        sn_write_number(writer, "start", cue->start);
        sn_write_number(writer, "fade", cue->fade);
        sn_write_unless(writer, "end", cue->end, INFINITY);
        sn_write_unless(writer, "speed", cue->speed, 1);
        sn_channel_write(writer, "mix", &cue->mix);
        sn_optional_write(writer, cue->optional);
        sn_write_object_end(writer);
    }
    sn_write_array_end(writer);
}

static void write_closures(sn_writer *writer, const sn_motion *motion)
{
    if (motion->closure_count == 0) {
        return;
    }
    sn_write_array(writer, "closures", SN_INLINE);
    for (int i = 0; i < motion->closure_count; i++) {
        sn_write_point(writer, NULL, motion->closures[i]);
    }
    sn_write_array_end(writer);
}

void sn_motion_to_json(sn_writer *writer, const char *key, const sn_motion *motion)
{
    sn_write_object(writer, key, SN_LINES);
    sn_write_text(writer, "schema", "sinew.motion/1");
    sn_write_number(writer, "sampleRate", motion->rate);
    sn_write_number(writer, "duration", motion->duration);
    sn_write_flag(writer, "loop", motion->loop);
    sn_write_unless(writer, "start", motion->start, 0);
    sn_blending_write(writer, &motion->blending);
    sn_sources_write(writer, &motion->sources);
    write_cues(writer, motion);
    write_closures(writer, motion);
    sn_tracks_write(writer, "tracks", motion->tracks, motion->track_count);
    sn_constraints_write(writer, &motion->constraints);
    sn_write_object_end(writer);
}

bool sn_motion_write(sn_context *cx, FILE *stream, const sn_motion *motion)
{
    sn_writer writer = {.stream = stream};
    sn_motion_to_json(&writer, NULL, motion);
    return sn_writer_check(cx, &writer, motion->file);
}
