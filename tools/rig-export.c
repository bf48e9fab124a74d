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
    {"glb", ".glb", export_gltf},   {"spine", ".spine.json .spine-json", export_spine},
    {"rigc", ".rigc", export_rigc}, {"lottie", ".lottie.json", export_lottie},
    {"json", ".json", export_rig},
};
static const char FORMAT_NAMES[] = "glb|spine|rigc|lottie|json";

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
    if (chosen && clip_input_is_bvh(self, 0)) {
        return chosen->write == export_gltf
                   ? export_clips(self)
                   : command_refuse(self,
                                    "a BVH clip exports only as glb; for %s, put it on a rig "
                                    "with motion-retarget",
                                    chosen->name);
    }
    sn_reel reel;
    return chosen && read_reel(self, &reel) && chosen->write(self, &reel);
}

int main(int argc, char **argv)
{
    settings given = {
        .tolerance = 0.01, .redraw = 0.1, .page_size = 2048, .clip = clip_input_defaults()};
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
        {"--density", "PIXELS", "to a unit, for vector art (1024 along the figure)",
         .number = &given.density, .min = 1e-4, .max = 1e5},
        {"--redraw", "PERCENT", "of the height, by which a bent picture may miss its drawing (0.1)",
         .number = &given.redraw, .min = 0.001, .max = 100},
        {"--origin", "X,Y", "the point of the rig that becomes the origin (0,0)",
         .text = &given.origin},
        {"--page-size", "PIXELS", "the longest side of an atlas page (2048)",
         .integer = &given.page_size, .min = 64, .max = SN_MAX_PICTURE_SIDE},
        {"--spine-version", "4.2|4.3", "of the runtime that will play it (4.2)",
         .choice = &given.spine_version},
        {"--verify", NULL, "read the export back, pose it and gate on its error",
         .flag = &given.verify},
        {"--unit-m", "METRES", "glTF: the length of a unit (0.01 for a rig, detected for BVH)",
         .number = &given.clip.detection.unit, .min = 1e-9, .max = 1e6},
        {"--up", "y|z|x|-y|-z|-x", "BVH: the file's up axis (detected)",
         .choice = &given.clip.detection.up},
        {"--skip", "N", "BVH: leading frames to leave out, such as a T-pose (0)",
         .integer = &given.clip.detection.skip, .max = 1e9},
        {"--joint", "BONE=JOINT", "BVH: the joint of a humanoid bone, or none (detected)",
         .texts = &given.clip.joints},
        {"--add-offsets", NULL, "BVH: position channels add to OFFSET, as in three.js",
         .flag = &given.clip.add_offsets},
    };
    command self = {
        .name = "rig-export",
        .usage = "RIG [[NAME=]MOTION[+MOTION...]...]\n"
                 "CLIP.bvh...",
        .summary =
            "Writes a rig and its animations, or captured clips, for other programs to play.",
        .example = "rig-export hero.json walk.json chat=walk.json+talk.json -o hero.glb --verify",
        .guides = "exports.md, lottie.md",
        .options = options,
        .option_count = SN_COUNT(options),
        .max_inputs = INT_MAX,
        .formats = FORMAT_NAMES,
        .run = run,
        .settings = &given,
    };
    return command_main(&self, argc, argv);
}
