#include "base/file.h"
#include "common/clip_input.h"
#include "formats/sources.h"
#include "sinew/formats.h"
#include "sinew/retarget.h"

typedef struct settings {
    sn_retarget_options options;
    frame_range frames;
    clip_input clip;
} settings;

static bool check_inputs(command *self)
{
    if (sn_is_standard_stream(command_input(self, 0)) &&
        sn_is_standard_stream(command_input(self, 1))) {
        return command_refuse(self, "name a clip and a rig; only one can be standard input");
    }
    const char *rig = command_input(self, 1);
    if (rig && sn_same_word(sn_extension(rig), "bvh")) {
        return command_refuse(self, "%s is a clip; name the clip first, and then the rig", rig);
    }
    return true;
}

/* A clip that came through a pipe cannot be read again for its hash. */
static bool note_source(sn_context *cx, sn_motion *motion, const char *path)
{
    if (sn_is_standard_stream(path) || sn_is_descriptor_path(path) || !sn_is_regular_file(path)) {
        return true;
    }
    SN_SCRATCH(scratch, cx);
    const sn_bytes bytes = sn_read_file(&scratch, path);
    return !sn_failed(cx) && sn_sources_add(cx, &motion->sources, path, "motion", bytes, NULL);
}

static bool run(command *self)
{
    const settings *given = self->settings;
    sn_retarget_options options = given->options;
    options.loop = options.loop || options.is_cycle;
    if (given->frames.given) {
        options.first = given->frames.first;
        options.last = given->frames.last;
    }
    const sn_performer *performer =
        check_inputs(self) ? clip_input_load(self, &given->clip, command_input(self, 0)) : NULL;
    const sn_rig *rig = performer ? sn_rig_read(self->cx, command_input(self, 1)) : NULL;
    if (!rig) {
        return false;
    }
    sn_performer_describe(performer, sn_figure_group(self->report->measured, "clip"));
    sn_motion *motion = sn_retarget(self->cx, performer, rig, &options, self->report);
    const bool is_made = motion && note_source(self->cx, motion, command_input(self, 0));
    FILE *stream = is_made ? command_open_output(self) : NULL;
    return stream && sn_motion_write(self->cx, stream, motion) &&
           sn_sources_merge(self->cx, &self->sources, &rig->sources);
}

int main(int argc, char **argv)
{
    settings given = {.options = sn_retarget_defaults(), .clip = clip_input_defaults()};
    sn_retarget_options *how = &given.options;
    const option options[] = {
        {"--fps", "RATE", "keys a second (30)", .number = &how->rate, .min = 1, .max = 240},
        {"--frames", "A:B", "use these frames of the clip, both ends included",
         .range = &given.frames},
        {"--in-place", NULL, "stay on the spot, with the ground moving", .flag = &how->in_place},
        {"--loop", NULL, "cut the best cycle and close it", .flag = &how->loop},
        {"--cycle", NULL, "loop the whole clip, which is one cycle", .flag = &how->is_cycle},
        {"--view-angle", "DEGREES", "see the performer from here: 0 front, 90 side (chosen)",
         .number = &how->view_angle, .min = -180, .max = 180},
        {"--heading", "DEGREES", "take this way as forward, and do not follow turns",
         .number = &how->heading, .min = -360, .max = 360},
        {"--facing", "auto|right|left", "the way that a rig without anatomy is turned (auto)",
         .choice = &how->facing},
        {"--stride", "FACTOR", "scale the steps and the travel (1)", .number = &how->stride,
         .min = 0.05, .max = 2},
        {"--smooth", "HZ", "smooth away faster movement (6)", .number = &how->cutoff, .min = 0.5,
         .max = 100},
        CLIP_INPUT_OPTIONS(&given.clip),
    };
    command self = {
        .name = "motion-retarget",
        .usage = "CLIP.bvh RIG",
        .summary = "Turns a captured clip into a motion for a 2D rig with the standard bones.",
        .example = "motion-retarget take.bvh stock:humanoid -o dance.json",
        .guides = "retarget.md",
        .options = options,
        .option_count = SN_COUNT(options),
        .max_inputs = 2,
        .run = run,
        .settings = &given,
    };
    return command_main(&self, argc, argv);
}
