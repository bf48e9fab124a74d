#include <limits.h>
#include <string.h>

#include "base/file.h"
#include "rig-export/animations.h"
#include "rig-export/formats.h"
#include "rig-export/settings.h"
#include "sinew/limits.h"

typedef struct format {
    const char *name;
    const char *endings; /* of the files that choose it, separated by spaces */
    bool (*write)(command *self, const sn_reel *reel);
} format;

/* The first ending that fits decides, so "json" comes last. */
static const format FORMATS[] = {
    {"json", ".json", export_rig},
};
static const char FORMAT_NAMES[] = "json";

static bool has_ending(const char *path, const char *endings)
{
    for (const char *dot = strchr(sn_file_name(path), '.'); dot; dot = strchr(dot + 1, '.')) {
        if (sn_word_index(endings, dot) >= 0) {
            return true;
        }
    }
    return false;
}

static const format *choose_format(command *self)
{
    for (int i = 0; i < SN_COUNT(FORMATS); i++) {
        if (self->format ? strcmp(self->format, FORMATS[i].name) == 0
                         : self->out && has_ending(self->out, FORMATS[i].endings)) {
            return &FORMATS[i];
        }
    }
    command_refuse(self, "%s does not tell the format; add -f %s",
                   self->out ? self->out : "standard output", FORMAT_NAMES);
    return NULL;
}

static bool run(command *self)
{
    const format *chosen = choose_format(self);
    sn_reel reel;
    return chosen && read_reel(self, &reel) && chosen->write(self, &reel);
}

int main(int argc, char **argv)
{
    settings given = {.tolerance = 0.01, .clip = clip_input_defaults()};
    const option options[] = {
        {"--layer", NULL, "layer all the motions into one animation", .flag = &given.layer},
        {"--set", "CONTROL=VALUE", "hold a control at a number or a choice; repeatable",
         .texts = &given.controls},
        {"--fps", "RATE", "frames a second (the highest of an animation's motions)",
         .number = &given.rate, .min = 0.001, .max = SN_MAX_FRAME_RATE},
        {"--duration", "SECONDS", "the length of each animation (that of its longest motion)",
         .number = &given.duration, .min = 0.001, .max = SN_MAX_FRAMES},
        {"--tolerance", "PERCENT", "of the figure's height, by which a vertex may miss (0.01)",
         .number = &given.tolerance, .min = 1e-9, .max = 10},
        {"--verify", NULL, "read the export back, pose it and gate on its error",
         .flag = &given.verify},
    };
    command self = {
        .name = "rig-export",
        .usage = "RIG [[NAME=]MOTION[+MOTION...]...] | CLIP.bvh...",
        .summary = "Write a rig and its animations, or captured clips, for other programs to play.",
        .example = "rig-export hero.json walk.json chat=walk.json+talk.json -o hero.glb --verify",
        .options = options,
        .option_count = SN_COUNT(options),
        .max_inputs = INT_MAX,
        .formats = FORMAT_NAMES,
        .run = run,
        .settings = &given,
    };
    return command_main(&self, argc, argv);
}
