#include <string.h>

#include "base/error.h"
#include "common/command.h"
#include "path-morph/paths.h"
#include "sinew/formats.h"
#include "sinew/limits.h"
#include "sinew/morph.h"

typedef struct settings {
    sn_morph_options morph;
    sn_import_options import;
    const char *ease;
    int topology; /* an sn_topology_change */
} settings;

static bool wants_paths(const command *self)
{
    const char *extension = self->out ? strrchr(self->out, '.') : NULL;
    return self->format ? strcmp(self->format, "paths") == 0
                        : extension && strcmp(extension, ".paths") == 0;
}

static bool read_drawings(command *self, const sn_rig **drawings)
{
    const settings *chosen = self->settings;
    for (int i = 0; i < self->inputs.count; i++) {
        drawings[i] = sn_rig_import(self->cx, command_input(self, i), chosen->import);
        if (!drawings[i]) {
            return false;
        }
        const sn_vec2 first = sn_box_size(drawings[0]->canvas);
        const sn_vec2 size = sn_box_size(drawings[i]->canvas);
        if (!chosen->morph.fit && sn_distance(first, size) > 0.25 * sn_length(first)) {
            sn_warn(self->cx, drawings[i]->file, NULL,
                    "its canvas is not the size of %s's; add --fit to scale it to that",
                    drawings[0]->file);
        }
    }
    return true;
}

/* A morph that rests or turns back needs to slow down first. */
static const char *usual_easing(const sn_morph_options *morph)
{
    const bool rests = morph->hold > 0 || morph->anticipation > 0 || morph->overshoot > 0;
    return rests || morph->loop ? "easeInOutSine" : "linear";
}

static bool run(command *self)
{
    settings *chosen = self->settings;
    if (self->inputs.count < 2) {
        return command_refuse(self, "a morph needs two or more drawings");
    }
    const char *ease = chosen->ease ? chosen->ease : usual_easing(&chosen->morph);
    if (!sn_easing_from_name(ease, &chosen->morph.easing)) {
        return command_refuse(self, "there is no easing \"%s\"; the nearest is \"%s\"", ease,
                              sn_nearest_easing_name(ease));
    }
    /* Path data has no opacity to dissolve with. */
    chosen->morph.topology =
        wants_paths(self) ? SN_TOPOLOGY_SWAP : (sn_topology_change)chosen->topology;
    const sn_rig *drawings[SN_MAX_MORPH_DRAWINGS];
    if (!read_drawings(self, drawings)) {
        return false;
    }
    const sn_rig *rig =
        sn_morph_drawings(self->cx, drawings, self->inputs.count, &chosen->morph, self->report);
    FILE *stream = rig ? command_open_output(self) : NULL;
    if (!stream) {
        return false;
    }
    self->sources = rig->sources;
    if (wants_paths(self)) {
        return write_paths(self->cx, stream, rig);
    }
    return sn_rig_write(self->cx, stream, rig);
}

int main(int argc, char **argv)
{
    settings chosen = {.morph = sn_morph_defaults(), .import = sn_import_defaults()};
    chosen.import.as_static = true;
    sn_morph_options *morph = &chosen.morph;
    const option options[] = {
        {"--duration", "SECONDS", "from one drawing to the next (default 1)",
         .number = &morph->duration, .min = 0.001, .max = 3600},
        {"--fps", "RATE", "frames a second (default 30)", .number = &morph->rate, .min = 1,
         .max = SN_MAX_FRAME_RATE},
        {"--frames", "N", "stretch the times to give N frames, both ends included",
         .integer = &morph->frame_count, .min = 2, .max = SN_MAX_FRAMES},
        {"--ease", "NAME", "default linear, or easeInOutSine with any of the next four",
         .text = &chosen.ease},
        {"--hold", "SECONDS", "of rest on each drawing", .number = &morph->hold, .max = 3600},
        {"--anticipation", "SHARE", "first go back by this share of the way",
         .number = &morph->anticipation, .max = 1},
        {"--overshoot", "SHARE", "go this share of the way too far, then settle",
         .number = &morph->overshoot, .max = 1},
        {"--loop", NULL, "go on from the last drawing to the first", .flag = &morph->loop},
        {"--topology", "dissolve|swap", "for shapes and holes with no twin (default dissolve)",
         .choice = &chosen.topology},
        {"--fit", NULL, "scale each drawing's canvas to the first one's", .flag = &morph->fit},
        {"--tolerance", "SHARE", "of a shape's diagonal that its keys may stray (default 0.0002)",
         .number = &morph->tolerance, .max = 1},
        {"--max-loop", "SHARE", "of a shape's area that a crossing may cut off (default 0.00001)",
         .number = &morph->max_loop, .max = 1},
        {"--max-area-error", "SHARE", "of its area that a shape may lose or gain (default 0.05)",
         .number = &morph->max_area_error, .max = 1},
        {"--skip-unsupported", NULL, "warn of what cannot be drawn, and leave it out",
         .flag = &chosen.import.skip_unsupported},
    };
    command self = {
        .name = "path-morph",
        .usage = "A.svg B.svg [C.svg ...]",
        .summary = "Turns each drawing into the next, as a rig that plays by itself or as paths.",
        .example = "path-morph heart.svg star.svg --hold 0.3 --overshoot 0.1 -o morph.json",
        .guides = "morphing.md",
        .options = options,
        .option_count = SN_COUNT(options),
        .max_inputs = SN_MAX_MORPH_DRAWINGS,
        .formats = "json|paths",
        .run = run,
        .settings = &chosen,
    };
    return command_main(&self, argc, argv);
}
