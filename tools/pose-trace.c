#include <float.h>
#include <limits.h>
#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "common/command.h"
#include "common/held_controls.h"
#include "formats/sources.h"
#include "sinew/formats.h"
#include "sinew/limits.h"
#include "sinew/measure.h"

enum {
    WHOLE_POSE_EVERY = 10 /* frames: how often a character's parts are all measured for rigidity */
};

typedef struct settings {
    text_list controls;
    frame_range frames;
    double rate, duration;
    bool all_points;
} settings;

/* Reads the motions, and lists their sources after the rig's. */
static bool read_motions(command *self, const sn_rig *rig, sn_play_options *play)
{
    const int count = self->inputs.count > 1 ? self->inputs.count - 1 : 0;
    sn_motion *motions = SN_NEW(self->cx, sn_motion, count);

    if (!motions || !sn_sources_merge(self->cx, &self->sources, &rig->sources)) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        const sn_motion *motion = sn_motion_open(self->cx, rig, command_input(self, i + 1));
        if (!motion || !sn_sources_merge(self->cx, &self->sources, &motion->sources)) {
            return false;
        }
        motions[i] = *motion;
    }
    play->motions = motions;
    play->motion_count = count;

    return true;
}

static bool choose_frames(command *self, frame_range range, sn_trace *trace)
{
    const int last = trace->clip_frame_count - 1;
    trace->first = range.given ? range.first : 0;
    trace->last = range.given && range.last != INT_MAX ? range.last : last;
    if (trace->first > last || trace->last > last) {
        return command_refuse(self, "--frames goes past the clip, which has frames 0 to %d", last);
    }
    return true;
}

/* Everything but the bounds. */
static sn_trace *make_header(command *self, sn_rig *rig, const sn_clip *clip)
{
    const settings *given = self->settings;
    sn_trace *trace = sn_trace_of_clip(self->cx, rig, clip);
    if (!trace || !choose_frames(self, given->frames, trace)) {
        return NULL;
    }
    trace->sources = self->sources;
    trace->spares_points = rig->anatomy && !given->all_points;
    return trace;
}

/* Plays the whole clip, whatever --frames says, so that every shard has the same bounds and the
 * same report. */
static bool survey(command *self, sn_player *player, sn_trace *trace, sn_frame *frame)
{
    const sn_rig *rig = trace->actors->rig;
    sn_pose_audit *audit = sn_pose_audit_begin(self->cx, rig, sn_player_clip(player));
    if (!audit) {
        return false;
    }
    for (int i = 0; i < trace->clip_frame_count; i++) {
        const bool may_skip = trace->spares_points && i % WHOLE_POSE_EVERY != 0;
        sn_player_skip_within(player, may_skip ? trace->bounds : SN_EMPTY_BOX);
        if (!sn_player_frame(self->cx, player, i, frame)) {
            return false;
        }
        sn_pose_audit_add(audit, i, frame->poses, sn_player_strain(player));
        trace->bounds = sn_box_union(trace->bounds, sn_pose_bounds(rig, frame->poses));
    }
    sn_player_skip_within(player, SN_EMPTY_BOX);
    return sn_pose_audit_finish(self->cx, audit, self->report);
}

/* Our traces keep points as float32, whose steps grow with the distance from the origin. */
static void warn_of_rounding(command *self, const sn_trace *trace)
{
    static const double VISIBLE_PIXELS = 0.05;
    const sn_rig *rig = trace->actors->rig;
    const sn_box box = trace->bounds;
    const double farthest = sn_max(sn_max(-box.min.x, box.max.x), sn_max(-box.min.y, box.max.y));
    for (int i = 0; i < rig->part_count; i++) {
        const sn_part *part = &rig->parts[i];
        const double pixels = part->mesh ? farthest * FLT_EPSILON / 2 * part->mesh->density : 0;
        if (part->core_count > 1 && pixels > VISIBLE_PIXELS) {
            sn_warn(self->cx, rig->file, part->name,
                    "%.3g units from the origin its vertices are rounded by up to %.2g pixels, "
                    "which can show as folds or hide a shake; keep the clip nearer the origin",
                    farthest, pixels);
            return;
        }
    }
}

/* One of these is set. */
typedef struct performer {
    sn_player *player;
    sn_stage *stage;
} performer;

static bool write_trace(command *self, performer source, const sn_trace *trace, sn_frame *frame)
{
    const bool ogs = self->format && strcmp(self->format, "ogs") == 0;
    if (!ogs && source.player) {
        warn_of_rounding(self, trace);
    }
    FILE *stream = command_open_output(self);
    if (!stream) {
        return false;
    }
    static char buffer[1 << 18]; /* the usual 4 kB would take several writes a frame */
    setvbuf(stream, buffer, _IOFBF, sizeof buffer);
    if (trace->spares_points && source.stage) {
        sn_stage_skip_implied(source.stage);
    } else if (trace->spares_points) {
        sn_player_skip_implied(source.player);
    }
    sn_trace_writer *writer =
        sn_trace_begin(self->cx, stream, self->out, trace, ogs ? SN_TRACE_OGS : SN_TRACE_SINEW);
    if (!writer) {
        return false;
    }
    /* A stream that has failed is reported when it is closed. */
    for (int i = trace->first; i <= trace->last && !ferror(stream); i++) {
        if (!(source.stage ? sn_stage_frame(self->cx, source.stage, i, frame)
                           : sn_player_frame(self->cx, source.player, i, frame))) {
            return false;
        }
        sn_trace_write_frame(writer, frame);
        command_progress(self, i - trace->first + 1, trace->last - trace->first + 1);
    }
    return sn_trace_end(self->cx, writer);
}

static bool play_rig(command *self, sn_rig *rig, sn_play_options *play)
{
    sn_player *player =
        read_motions(self, rig, play) ? sn_player_create(self->cx, rig, play) : NULL;
    sn_trace *trace = player ? make_header(self, rig, sn_player_clip(player)) : NULL;
    sn_frame *frame = trace ? sn_frame_create(self->cx, trace) : NULL;
    return frame && survey(self, player, trace, frame) &&
           write_trace(self, (performer){.player = player}, trace, frame);
}

static bool play_scene(command *self, const sn_scene *scene, const sn_play_options *play)
{
    const settings *given = self->settings;
    if (self->inputs.count > 1) {
        return command_refuse(self, "a scene names its own motions; add \"%s\" to a layer's",
                              self->inputs.items[1]);
    }
    const sn_stage_options options = {play->rate, play->duration, play->setting_count,
                                      play->settings};
    sn_stage *stage = sn_stage_create(self->cx, scene, &options, self->report);
    if (!stage) {
        return false;
    }
    sn_trace trace = *sn_stage_trace(stage);
    sn_frame *frame = sn_frame_create(self->cx, &trace);
    trace.spares_points = !given->all_points;
    self->sources = scene->sources;
    return frame && choose_frames(self, given->frames, &trace) &&
           write_trace(self, (performer){.stage = stage}, &trace, frame);
}

static bool run(command *self)
{
    const settings *given = self->settings;
    sn_play_options play = {.rate = given->rate, .duration = given->duration};
    if (!parse_held_controls(self, given->controls, &play)) {
        return false;
    }
    const sn_playable input = sn_playable_read(self->cx, command_input(self, 0));
    return input.scene ? play_scene(self, input.scene, &play)
                       : input.rig && play_rig(self, input.rig, &play);
}

int main(int argc, char **argv)
{
    settings given = {0};
    const option options[] = {
        {"--set", "CONTROL=VALUE", "hold a control at a number or a choice; repeatable",
         .texts = &given.controls},
        {"--frames", "A:B", "write only these frames, both ends included", .range = &given.frames},
        {"--fps", "RATE", "frames a second (the highest of the motions)", .number = &given.rate,
         .min = 0.001, .max = SN_MAX_FRAME_RATE},
        {"--duration", "SECONDS", "the length of the clip (that of the longest motion)",
         .number = &given.duration, .min = 0.001, .max = SN_MAX_FRAMES},
        {"--all-points", NULL, "write even the points that a character's bones imply",
         .flag = &given.all_points},
    };
    command self = {
        .name = "pose-trace",
        .usage = "[RIG [MOTION...]]\n"
                 "SCENE",
        .summary = "Plays motions on a rig, or a scene, and writes the pose of every frame.\n"
                   "Motions are layered in the order given.",
        .example = "pose-trace hero.json walk.json talk.json -o shot.json --report pose.json",
        .guides = "gates.md, scenes.md",
        .options = options,
        .option_count = SN_COUNT(options),
        .max_inputs = INT_MAX,
        .formats = "json|ogs",
        .run = run,
        .settings = &given,
    };
    return command_main(&self, argc, argv);
}
