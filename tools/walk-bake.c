#include "base/file.h"
#include "walk-bake/clip.h"
#include "walk-bake/gait.h"

typedef struct settings {
    gait_settings gait;
    clip_settings clip;
    bool loop, in_place;
} settings;

static bool run(command *self)
{
    const settings *given = self->settings;
    if (clip_input_is_bvh(self, 0)) {
        return command_refuse_scope(self, "rig", "a rig, and the input is a BVH clip") &&
               bake_clip(self, &given->clip, given->loop, given->in_place);
    }
    if (sn_same_word(self->format ? self->format : sn_extension(self->out ? self->out : ""),
                     "bvh")) {
        return command_refuse(self, "a rig's gait is a JSON motion; only a BVH clip bakes to BVH");
    }
    return command_refuse_scope(self, "BVH", "a BVH clip, and the input is not one") &&
           bake_gait(self, &given->gait, given->loop, given->in_place);
}

int main(int argc, char **argv)
{
    settings given = {.gait = gait_defaults(), .clip = clip_settings_defaults()};
    const option options[] = {
        {"--loop", NULL, "make one cycle that repeats", .flag = &given.loop},
        {"--in-place", NULL, "stay on the spot, with the ground moving", .flag = &given.in_place},
        GAIT_OPTIONS(&given.gait),
        CLIP_BAKE_OPTIONS(&given.clip),
    };
    command self = {
        .name = "walk-bake",
        .usage = "[RIG]\n"
                 "CLIP.bvh",
        .summary =
            "Makes a walk, jog, run or trot with planted feet.\n"
            "Given a captured clip, it locks the feet, and can loop the clip and smooth its pops.",
        .example = "walk-bake stock:humanoid --steps 6 -o walk.json\n"
                   "walk-bake take.bvh --loop -o walk.bvh --report report.json",
        .guides = "walking.md, mocap.md",
        .options = options,
        .option_count = SN_COUNT(options),
        .max_inputs = 1,
        .formats = "json|bvh",
        .run = run,
        .settings = &given,
    };
    return command_main(&self, argc, argv);
}
