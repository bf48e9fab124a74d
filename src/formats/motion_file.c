/* `sinew.motion/1` and `ogs.skin-motion/1`, which it extends. */
#include "base/file.h"
#include "base/memory.h"
#include "formats/constraints_json.h"
#include "formats/sources.h"
#include "formats/tracks_json.h"
#include "sinew/formats.h"
#include "sinew/limits.h"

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

sn_motion *sn_motion_read(sn_context *cx, const char *path)
{
    SN_SCRATCH(scratch, cx);
    sn_motion *motion = SN_NEW(cx, sn_motion, 1);
    const char *file = sn_copy_text(cx, sn_input_name(path));
    if (!motion || !file) {
        return NULL;
    }
    motion->file = file;
    const sn_bytes bytes = sn_read_file(&scratch, path);
    const sn_json root = sn_json_parse_file(cx, &scratch, bytes, file);
    if (!root.node || sn_json_schema(root, "sinew.motion/1 ogs.skin-motion/1") < 0) {
        return NULL;
    }
    sn_json_object(root, "schema sampleRate duration loop tracks scope idle licence license "
                         "provenance sources " SN_CONSTRAINT_KEYS);
    const sn_frame_clock clock = read_timing(root, motion);
    motion->tracks = sn_tracks_read(sn_json_get(root, "tracks"), &motion->track_count);
    sn_constraints_read(root, sn_json_get(root, "fixedContacts"), clock, &motion->constraints);
    sn_sources_read(sn_json_get(root, "sources"), &motion->sources);
    sn_sources_add(cx, &motion->sources, path, "motion", bytes, sn_licence_read(root));
    return sn_failed(cx) ? NULL : motion;
}
