#include "walk-bake/gait.h"

typedef struct settings {
    gait_settings gait;
    bool loop, in_place;
} settings;

static bool run(command *self)
{
    const settings *given = self->settings;
    return bake_gait(self, &given->gait, given->loop, given->in_place);
}

int main(int argc, char **argv)
{
    settings given = {.gait = gait_defaults()};
    const option options[] = {
        {"--loop", NULL, "make one cycle that repeats", .flag = &given.loop},
        {"--in-place", NULL, "stay on the spot, with the ground moving", .flag = &given.in_place},
        GAIT_OPTIONS(&given.gait),
    };
    command self = {
        .name = "walk-bake",
        .usage = "[RIG]",
        .summary = "Makes a walk, jog, run or trot with planted feet.",
        .example = "walk-bake stock:humanoid --steps 6 -o walk.json",
        .options = options,
        .option_count = SN_COUNT(options),
        .max_inputs = 1,
        .run = run,
        .settings = &given,
    };
    return command_main(&self, argc, argv);
}
