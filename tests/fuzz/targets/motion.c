/* What moves a rig: motions with their expressions, acting scripts and idle configs. */
#include "base/number.h"
#include "fuzz/onward.h"

enum {
    MOST_IDLE_FRAMES = 300,
    MOST_ASKED = 200
};

typedef struct cast {
    sn_rig *puppet; /* has the standard controls, for scripts */
    const sn_repertoire *repertoire;
    sn_rig *porter; /* is quick to pose */
} cast;

static const void *prepare(sn_context *cx)
{
    const sn_import_options options = {.character = &(sn_character_options){0}};
    cast made = {.puppet = sn_rig_import(cx, FIXTURES "/characters/figma.svg", options),
                 .porter = sn_rig_read(cx, "porter.json")};
    made.repertoire = made.puppet ? sn_repertoire_load(cx, made.puppet) : NULL;
    return SN_COPY(cx, cast, &made, 1);
}

static const sn_motion *write_and_read(fuzz_trial *trial, const sn_motion *motion)
{
    FILE *stream = motion ? fuzz_open_copy(trial) : NULL;
    if (!stream) {
        return NULL;
    }
    const bool written = sn_motion_write(trial->cx, stream, motion);
    fclose(stream);
    if (!written) {
        return NULL;
    }
    const sn_motion *copy = sn_motion_read(trial->cx, FUZZ_COPY);
    fuzz_promise(trial, copy != NULL, "a motion that was written can be read");
    return copy;
}

/* Such as hours of walking, which would only look like a hang. */
static bool asks_for_long_work(const sn_script *script)
{
    for (int i = 0; i < script->command_count; i++) {
        const sn_act_command *command = &script->commands[i];
        if (command->at > MOST_ASKED) {
            return true;
        }
        for (int k = 0; k < command->option_count; k++) {
            double number = 0;
            if (sn_parse_number(command->options[k].value, &number) && number > MOST_ASKED) {
                return true;
            }
        }
    }
    return false;
}

static bool act(fuzz_trial *trial, const cast *rigs)
{
    sn_context *cx = trial->cx;
    const sn_act_options options = {.rate = 5, .duration = 3};
    sn_report *report = sn_report_create(cx);
    sn_script script;
    sn_idle *idle = NULL;
    if (!report || !sn_script_read(cx, FUZZ_INPUT, rigs->puppet, &script, &idle)) {
        return false;
    }
    if (idle) {
        return idle->duration * idle->rate > MOST_IDLE_FRAMES ||
               write_and_read(trial, sn_idle_bake(cx, rigs->puppet, idle));
    }
    return asks_for_long_work(&script) ||
           write_and_read(trial, sn_act(cx, rigs->puppet, rigs->repertoire, &script, &options,
                                        report)) != NULL;
}

static bool run(fuzz_trial *trial)
{
    const cast *rigs = trial->prepared;
    if (!fuzz_input_has(trial, "motion/")) {
        return act(trial, rigs);
    }
    const sn_motion *motion = write_and_read(trial, sn_motion_read(trial->cx, FUZZ_INPUT));
    return motion && fuzz_play(trial, rigs->porter, motion, false);
}

const fuzz_target FUZZ_MOTION = {"motion", .prepare = prepare, .run = run};
