#include <limits.h>
#include <string.h>

#include "base/file.h"
#include "base/number.h"
#include "common/command.h"
#include "formats/sources.h"
#include "sinew/formats.h"
#include "sinew/limits.h"

/* The options of presets, which a script writes as name=value. */
static const option PRESET_OPTIONS[] = {
    {"--start", "SECONDS", "when the preset starts (0)", .text = NULL},
    {"--duration", "SECONDS", "the preset's length; for a script, that of the whole", .text = NULL},
    {"--fade", "SECONDS", "the time taken to get into a pose and out of it", .text = NULL},
    {"--amount", "SHARE", "how strongly", .text = NULL},
    {"--side", "SIDE", "the arm: left, right, near or far (near)", .text = NULL},
    {"--count", "N", "swings or beats", .text = NULL},
    {"--at", "X,Y", "point, look: a place in the drawing's units", .text = NULL},
    {"--target-x", "PX", "point: the wrist, forward of where it rests", .text = NULL},
    {"--target-y", "PX", "point: the wrist, below where it rests", .text = NULL},
    {"--to", "WHERE", "look: left, right, up, down, forward or camera; drivers: the top value",
     .text = NULL},
    {"--from", "WHERE", "gaits: rest or walking; cycle: the bottom value", .text = NULL},
    {"--period", "SECONDS", "idle, cycle", .text = NULL},
    {"--height", "HEIGHT", "jump: px; sit and reaches: the drawing's units over the ground",
     .text = NULL},
    {"--ahead", "UNITS", "reaches: how far in front of the figure", .text = NULL},
    {"--crouch", "FACTOR", "jump", .text = NULL},
    {"--tuck", "FACTOR", "jump", .text = NULL},
    {"--onto", "UNITS", "jump: how much higher it lands", .text = NULL},
    {"--distance", "UNITS", "jump, gaits", .text = NULL},
    {"--steps", "N", "gaits; these and the next as for walk-bake", .text = NULL},
    {"--travel", "HOW", "gaits: forward or in_place", .text = NULL},
    {"--direction", "WAY", "gaits", .text = NULL},
    {"--step-duration", "SECONDS", "gaits", .text = NULL},
    {"--stride", "UNITS", "gaits", .text = NULL},
    {"--lift", "UNITS", "gaits", .text = NULL},
    {"--arm-swing", "SHARE", "gaits", .text = NULL},
    {"--elbow", "SHARE", "gaits", .text = NULL},
    {"--bob", "SHARE", "gaits", .text = NULL},
    {"--lean", "SHARE", "gaits", .text = NULL},
    {"--name", "ACTION", "action: one that the rig stores", .text = NULL},
    {"--speed", "FACTOR", "action", .text = NULL},
    {"--seed", "N", "talk and the random drivers (1)", .text = NULL},
    {"--control", "NAME", "drivers: what they move", .text = NULL},
    {"--min-interval", "SECONDS", "random_pulse, random_hold", .text = NULL},
    {"--interval-spread", "SECONDS", "random_pulse, random_hold", .text = NULL},
    {"--attack", "SECONDS", "random_pulse", .text = NULL},
    {"--hold", "SECONDS", "random_pulse", .text = NULL},
    {"--release", "SECONDS", "random_pulse", .text = NULL},
    {"--burst-chance", "SHARE", "random_pulse", .text = NULL},
    {"--transition", "SECONDS", "random_hold", .text = NULL},
    {"--center-bias", "SHARE", "random_hold", .text = NULL},
    {"--channel", "N", "random_hold: 0 across, 1 up and down", .text = NULL},
    {"--half", "HALF", "random_hold: positive, negative or both", .text = NULL},
    {"--waveform", "SHAPE", "cycle: sine, triangle, saw or square", .text = NULL},
    {"--bone", "NAMES", "follow_through: the first bone of each chain", .text = NULL},
    {"--segments", "N", "follow_through: the most bones of a chain", .text = NULL},
    {"--follow", "NAME:WEIGHT", "follow_through: what a control trails", .text = NULL},
    {"--frequency", "HZ", "follow_through (1.5)", .text = NULL},
    {"--damping", "SHARE", "follow_through: 0.2 rings, 0.4 overshoots once, 1 never (0.4)",
     .text = NULL},
};

enum {
    PRESET_OPTION_COUNT = SN_COUNT(PRESET_OPTIONS),
    START = 0,
    DURATION = 1
};

typedef struct settings {
    sn_act_options options;
    const char *values[PRESET_OPTION_COUNT];
    text_list controls;
} settings;

static bool read_seconds(command *self, int index, double *seconds)
{
    const settings *given = self->settings;
    const char *text = given->values[index];
    return !text ||
           (sn_parse_number(text, seconds) && *seconds >= 0 && *seconds <= SN_MAX_FRAMES) ||
           command_refuse(self, "%s takes seconds from 0, not \"%s\"", PRESET_OPTIONS[index].name,
                          text);
}

static bool script_of_preset(command *self, const char *name, sn_script *script)
{
    const settings *given = self->settings;
    sn_act_option *options =
        SN_NEW(self->cx, sn_act_option, PRESET_OPTION_COUNT + given->controls.count);
    sn_act_command preset = {.name = name, .options = options};
    for (int i = DURATION; options && i < PRESET_OPTION_COUNT; i++) {
        if (given->values[i]) {
            options[preset.option_count++] =
                (sn_act_option){PRESET_OPTIONS[i].name + 2, given->values[i]};
        }
    }
    for (int i = 0; options && i < given->controls.count; i++) {
        const char *text = given->controls.items[i];
        const size_t length = strcspn(text, "=");
        options[preset.option_count++] = (sn_act_option){sn_copy_span(self->cx, text, length),
                                                         text + length + (text[length] != '\0')};
    }
    if (!read_seconds(self, START, &preset.at)) {
        return false;
    }
    *script = (sn_script){.file = name,
                          .command_count = 1,
                          .commands = SN_COPY(self->cx, sn_act_command, &preset, 1),
                          .is_preset = true};
    return !sn_failed(self->cx);
}

static bool check_file_options(command *self, const char *path)
{
    const settings *given = self->settings;
    for (int i = 0; i < PRESET_OPTION_COUNT; i++) {
        if (given->values[i] && i != DURATION) {
            return command_refuse(self, "%s is for a preset; in %s, write it on its command's line",
                                  PRESET_OPTIONS[i].name, path);
        }
    }
    return given->controls.count == 0 || command_refuse(self, "--set is for the preset \"set\"");
}

static bool read_motions(command *self, sn_act_options *options)
{
    sn_motion *motions = SN_NEW(self->cx, sn_motion, self->inputs.count);
    for (int i = 2; motions && i < self->inputs.count; i++) {
        const sn_motion *motion = sn_motion_read(self->cx, self->inputs.items[i]);
        if (!motion || !sn_sources_merge(self->cx, &self->sources, &motion->sources)) {
            return false;
        }
        motions[options->motion_count++] = *motion;
    }
    options->motions = motions;
    return motions != NULL;
}

static sn_motion *act(command *self, const sn_rig *rig, const char *name)
{
    sn_context *cx = self->cx;
    sn_act_options options = ((const settings *)self->settings)->options;
    const sn_repertoire *repertoire = sn_repertoire_load(cx, rig);
    if (!repertoire || !read_motions(self, &options)) {
        return NULL;
    }
    sn_script script;
    sn_idle *idle = NULL;
    /* A file of that name is read as ./wave. */
    const bool is_preset =
        sn_repertoire_has(repertoire, name) ||
        (!strpbrk(name, "./") && strcmp(name, "-") != 0 && !sn_is_regular_file(name));
    if (is_preset
            ? !script_of_preset(self, name, &script)
            : !check_file_options(self, name) || !read_seconds(self, DURATION, &options.duration) ||
                  !sn_script_read(cx, name, rig, &script, &idle) ||
                  !sn_sources_merge(cx, &self->sources, &script.sources)) {
        return NULL;
    }
    sn_motion *motion = idle ? sn_idle_bake(cx, rig, idle)
                             : sn_act(cx, rig, repertoire, &script, &options, self->report);
    if (motion) {
        motion->sources = script.sources;
    }
    return motion;
}

static bool run(command *self)
{
    if (self->inputs.count < 2) {
        return command_refuse(self, "name a rig, and then a script or a preset such as wave");
    }
    const sn_rig *rig = sn_rig_read(self->cx, self->inputs.items[0]);
    if (!rig || !sn_sources_merge(self->cx, &self->sources, &rig->sources)) {
        return false;
    }
    const sn_motion *motion = act(self, rig, self->inputs.items[1]);
    FILE *stream = motion ? command_open_output(self) : NULL;
    return stream && sn_motion_write(self->cx, stream, motion);
}

int main(int argc, char **argv)
{
    settings given = {0};
    const option own[] = {
        {"--fps", "RATE", "frames a second (the motions', or 30)", .number = &given.options.rate,
         .min = 1, .max = SN_MAX_FRAME_RATE},
        {"--loop", NULL, "make the drivers close their cycle", .flag = &given.options.loop},
        {"--set", "CONTROL=VALUE", "set: the controls to ease to", .texts = &given.controls},
    };
    option options[SN_COUNT(own) + PRESET_OPTION_COUNT];
    memcpy(options, own, sizeof own);
    for (int i = 0; i < PRESET_OPTION_COUNT; i++) {
        options[SN_COUNT(own) + i] = PRESET_OPTIONS[i];
        options[SN_COUNT(own) + i].text = &given.values[i];
    }
    command self = {
        .name = "rig-act",
        .usage = "RIG SCRIPT [MOTION...]",
        .summary = "Bakes a script of timed commands, an idle config or one preset into a motion.\n"
                   "Gestures: wave, point, shrug, think, talk, talk_beat, nod, shake, lean, hold, "
                   "idle, look, set, action.\n"
                   "Moods: happy, sad, angry, surprised, scared, sleepy, neutral.\n"
                   "Legs: walk, jog, run, trot, jump, sit, stand.\n"
                   "Props: pick_up, put_down, pass_prop, take_prop, toss, catch.\n"
                   "Drivers: random_pulse, random_hold, cycle, follow_through, alive.",
        .example = "rig-act stock:humanoid wave --count 2 -o wave.json",
        .guides = "acting.md",
        .options = options,
        .option_count = SN_COUNT(options),
        .max_inputs = INT_MAX,
        .run = run,
        .settings = &given,
    };
    return command_main(&self, argc, argv);
}
