/* Putting a script's commands on a timeline, and performing them in order. */
#include "sinew/act.h"

#include "animate/act/turn.h"
#include "rig/play/envelope.h"
#include "sinew/limits.h"

static bool is_driver(const sn_preset *preset)
{
    return preset->kind >= SN_PRESET_RANDOM_PULSE;
}

static double on_frame(const sn_show *show, double time)
{
    return round(time * show->options.rate) / show->options.rate;
}

/* Whether a later command ends an earlier one. */
static bool ends(const sn_turn *earlier, const sn_preset *later)
{
    const sn_preset *preset = earlier->preset;
    if (preset->lane == SN_LANE_NONE || preset->kind == SN_PRESET_JUMP ||
        preset->kind == SN_PRESET_REACH) {
        return false;
    }
    if (preset->lane == SN_LANE_BODY && later->lane == SN_LANE_LEGS) {
        return earlier->is_open || later->kind != SN_PRESET_GAIT;
    }
    const bool stops_walk =
        preset->kind == SN_PRESET_GAIT && earlier->is_open && later->lane == SN_LANE_BODY;
    return preset->lane == later->lane || stops_walk;
}

static bool prepare(sn_show *show, const sn_act_command *command, sn_turn *turn)
{
    *turn = (sn_turn){.show = show,
                      .command = command,
                      .release = INFINITY,
                      .preset = sn_repertoire_find(show->repertoire, command->name),
                      .asked = SN_NEW(show->cx, bool, command->option_count)};
    if (!turn->preset) {
        return sn_turn_fail(turn, "there is no command \"%s\"; %s", command->name,
                            sn_word_hint(show->repertoire->names, command->name).text);
    }
    if (!turn->asked) {
        return false;
    }
    const double duration =
        sn_ask_number(turn, "duration", NAN, 0.2, SN_MAX_FRAMES / show->options.rate);
    const bool is_counted =
        turn->preset->kind == SN_PRESET_GAIT &&
        (sn_ask_text(turn, "steps", NULL) || sn_ask_text(turn, "distance", NULL));
    turn->is_open = isnan(duration) && turn->preset->lasts && !is_counted &&
                    (is_driver(turn->preset) || !show->script->is_preset);
    turn->duration = isnan(duration) ? turn->preset->duration : duration;
    return !sn_failed(show->cx);
}

/* When a command stops holding up the one that follows it. */
static double finish_of(const sn_turn *turn)
{
    const bool is_background =
        turn->is_open && turn->preset->lane != SN_LANE_BODY && turn->preset->lane != SN_LANE_LEGS;
    return is_background || is_driver(turn->preset) ? turn->start : turn->start + turn->duration;
}

static bool cue_action(sn_turn *turn)
{
    sn_show *show = turn->show;
    const sn_rig *rig = show->rig;
    const char *name = sn_ask_text(turn, "name", "");
    const int index = SN_FIND(rig->actions, rig->action_count, name);
    if (index < 0) {
        return sn_turn_fail(turn, "%s has no action \"%s\"; give name=, and %s", rig->file, name,
                            SN_HINT(rig->actions, rig->action_count, name).text);
    }
    sn_cue cue = {.action = rig->actions[index].name, .start = turn->start, .end = INFINITY};
    cue.fade = sn_ask_number(turn, "fade", SN_USUAL_FADE, 0, 60);
    cue.speed = sn_ask_number(turn, "speed", 1, 0.01, 100);
    cue.mix = sn_constant_channel(show->cx, sn_ask_number(turn, "amount", 1, 0, 1));
    if (sn_ask_text(turn, "duration", NULL)) {
        cue.end = turn->start + turn->duration;
    } else {
        turn->duration = rig->actions[index].motion.duration / cue.speed;
    }
    return SN_PUSH(show->cx, &show->cues, cue) && sn_turn_begin(turn, turn->duration);
}

static bool perform(sn_turn *turn)
{
    static bool (*const PERFORMERS[])(sn_turn *) = {
        [SN_PRESET_GESTURE] = sn_perform_gesture, [SN_PRESET_POINT] = sn_perform_point,
        [SN_PRESET_LOOK] = sn_perform_look,       [SN_PRESET_SET] = sn_perform_set,
        [SN_PRESET_IDLE] = sn_perform_idle,       [SN_PRESET_GAIT] = sn_perform_gait,
        [SN_PRESET_JUMP] = sn_perform_jump,       [SN_PRESET_SIT] = sn_perform_sit,
        [SN_PRESET_REACH] = sn_perform_reach,     [SN_PRESET_ACTION] = cue_action,
    };
    return is_driver(turn->preset) ||
           (PERFORMERS[turn->preset->kind](turn) && !sn_failed(turn->show->cx));
}

/* A rehearsal tells how long a command takes that nothing cuts short. It leaves no trace. */
static bool measure_length(sn_show *show, sn_turn *turn)
{
    if (turn->preset->lane != SN_LANE_LEGS && turn->preset->kind != SN_PRESET_ACTION) {
        return true;
    }
    SN_SCRATCH(scratch, show->cx);
    sn_show rehearsal = *show;
    rehearsal.cx = &scratch;
    rehearsal.is_rehearsal = true;
    rehearsal.report = sn_report_create(&scratch);
    rehearsal.intents = (sn_intent_list){0};
    rehearsal.cues = (sn_cue_list){0};
    sn_turn trial = *turn;
    trial.show = &rehearsal;
    trial.release = turn->is_open && isinf(turn->release) ? turn->duration : turn->release;
    const bool performed = rehearsal.report && perform(&trial);
    turn->length = trial.duration;
    if (!turn->is_open && turn->preset->kind != SN_PRESET_SIT) {
        turn->duration = turn->preset->kind == SN_PRESET_GAIT && sn_ask_text(turn, "duration", NULL)
                             ? turn->duration
                             : trial.duration;
    }
    return performed;
}

/* Feet cannot be crossfaded without sliding, so a command for the legs waits for the one before. */
static void wait_for_legs(sn_turn *turn, const sn_turn *legs)
{
    const double free_at =
        on_frame(turn->show, legs->start + legs->length + 0.49 / turn->show->options.rate);
    if (turn->start < free_at - SN_SAME_TIME) {
        if (!legs->is_open && !turn->command->follows) {
            sn_turn_warn(turn,
                         "%s starts at %g s, not %g, when the legs have finished with %s; start it "
                         "then, or with \"then\"",
                         turn->preset->name, free_at, turn->start, legs->preset->name);
        }
        turn->start = free_at;
    }
}

static bool schedule(sn_show *show, sn_turn *turns, int count)
{
    sn_turn *current[SN_LANE_GAZE + 1] = {0};
    sn_turn *legs = NULL;
    for (int i = 0; i < count; i++) {
        sn_turn *turn = &turns[i];
        const double after = turn->command->follows && i > 0 ? finish_of(&turns[i - 1]) : 0;
        turn->start = on_frame(show, after + turn->command->at);
        for (sn_lane lane = SN_LANE_BODY; lane <= SN_LANE_GAZE; lane++) {
            sn_turn *earlier = current[lane];
            if (earlier && ends(earlier, turn->preset) && turn->start >= earlier->start) {
                earlier->release = turn->start - earlier->start;
                current[lane] = NULL;
                measure_length(show, earlier);
            }
        }
        if (turn->preset->lane == SN_LANE_LEGS && legs) {
            wait_for_legs(turn, legs);
        }
        if (sn_failed(show->cx) || !measure_length(show, turn)) {
            return false;
        }
        current[turn->preset->lane] = turn;
        legs = turn->preset->lane == SN_LANE_LEGS ? turn : legs;
    }
    return true;
}

static double longest_motion(const sn_act_options *options)
{
    double longest = 0;
    for (int i = 0; i < options->motion_count; i++) {
        longest = sn_max(longest, options->motions[i].start + options->motions[i].duration);
    }
    return longest;
}

/* What has no length of its own gets its usual one, unless something else runs longer. */
static double settle_length(const sn_show *show, const sn_turn *turns, int count)
{
    double commands = 0;
    double drivers = 0;
    for (int i = 0; i < count; i++) {
        const sn_turn *turn = &turns[i];
        const double own = turn->preset->lane == SN_LANE_LEGS ? turn->length : turn->duration;
        const double end = turn->start + (turn->is_open ? sn_min(own, turn->release) : own);
        if (is_driver(turn->preset) && turn->is_open) {
            drivers = sn_max(drivers, end);
        } else {
            commands = sn_max(commands, end);
        }
    }
    const double longest = sn_max(commands, longest_motion(&show->options));
    if (show->options.duration > 0) {
        return show->options.duration;
    }
    return longest > 0 ? longest : drivers;
}

/* What is still going at the end: arms and legs come to rest by then, and moods and looks stay. */
static void close_open(sn_turn *turn, double end)
{
    const sn_lane lane = turn->preset->lane;
    if (!turn->is_open || isfinite(turn->release)) {
        return;
    }
    const double left = sn_max(end - turn->start, 0.2);
    if (lane == SN_LANE_BODY || turn->preset->kind == SN_PRESET_GAIT) {
        turn->duration = turn->preset->kind == SN_PRESET_GAIT ? sn_max(left - 0.5, 0.2) : left;
        turn->is_open = false;
    } else {
        turn->release = left + 1;
    }
}

static bool should_loop(const sn_show *show, const sn_turn *turns, int count, double end)
{
    const sn_act_options *options = &show->options;
    bool all_loop = options->motion_count > 0;
    for (int i = 0; i < options->motion_count; i++) {
        const double repeats = end / options->motions[i].duration;
        all_loop = all_loop && options->motions[i].loop && fabs(repeats - round(repeats)) < 1e-6;
    }
    for (int i = 0; i < count; i++) {
        all_loop = all_loop && is_driver(turns[i].preset);
    }
    return options->loop || all_loop ||
           (show->script->is_preset && turns[0].preset->kind == SN_PRESET_IDLE);
}

static sn_box measure_head(const sn_rig *rig)
{
    const int head = SN_FIND(rig->bones, rig->bone_count, "head");
    sn_box box = SN_EMPTY_BOX;
    for (int i = 0; head >= 0 && i < rig->part_count; i++) {
        const sn_part *part = &rig->parts[i];
        for (int k = part->drawing ? 1 : 0; k < part->point_count; k += part->drawing ? 3 : 1) {
            if (sn_bone_descends_from(rig, sn_part_main_bone(part, k), head)) {
                box = sn_box_with(box, part->points[k]);
            }
        }
    }
    return box;
}

static void report_timeline(const sn_show *show, const sn_turn *turns, int count,
                            const sn_motion *motion)
{
    sn_figure_number(show->report->measured, "duration", motion->duration);
    sn_figure_flag(show->report->measured, "loop", motion->loop);
    sn_figure *timeline = sn_figure_list(show->report->measured, "timeline");
    for (int i = 0; i < count; i++) {
        const sn_turn *turn = &turns[i];
        const double length = is_driver(turn->preset)
                                  ? (turn->is_open ? INFINITY : turn->duration)
                                  : (turn->samples.frame_count - 1) / motion->rate;
        sn_figure *entry = sn_figure_group(timeline, NULL);
        sn_figure_text(entry, "command", turn->preset->name);
        sn_figure_number(entry, "start", turn->start);
        sn_figure_number(entry, "end", sn_min(turn->start + length, motion->duration));
        if (turn->preset->kind == SN_PRESET_REACH) {
            sn_figure_number(entry, "contact", turn->start + turn->contact);
        }
    }
}

static double choose_rate(const sn_act_options *options)
{
    double rate = options->rate;
    for (int i = 0; options->rate <= 0 && i < options->motion_count; i++) {
        rate = sn_max(rate, options->motions[i].rate);
    }
    return rate > 0 ? rate : 30;
}

static sn_motion *perform_all(sn_context *cx, sn_show *show, sn_turn *turns, int count)
{
    double end = settle_length(show, turns, count);
    double reached = 0;
    for (int i = 0; i < count; i++) {
        close_open(&turns[i], end);
        if (!perform(&turns[i])) {
            return NULL;
        }
        const bool stays = turns[i].is_open && turns[i].start + turns[i].release > end;
        const int frames =
            stays || is_driver(turns[i].preset) ? 0 : turns[i].samples.frame_count - 1;
        reached = sn_max(reached, frames > 0 ? turns[i].start + frames / show->options.rate : 0);
    }
    if (show->options.duration <= 0) {
        end = reached > 0 && show->script->is_preset
                  ? sn_max(reached, longest_motion(&show->options))
                  : sn_max(end, reached);
    }
    if (end * show->options.rate > SN_MAX_FRAMES) {
        sn_fail(cx, show->script->file, NULL,
                "%g s is past the limit of %d frames; split the script", end, SN_MAX_FRAMES);
        return NULL;
    }
    sn_samples samples = {.cx = show->cx,
                          .rate = show->options.rate,
                          .frame_count = (int)sn_max(ceil(end * show->options.rate - 1e-6), 1) + 1};
    const bool loop = should_loop(show, turns, count, end);
    bool sound = sn_show_mix(show, turns, count, &samples);
    for (int i = 0; i < count && sound; i++) {
        sound = !is_driver(turns[i].preset) || sn_drive(&turns[i], &samples, loop);
    }
    return sound ? sn_show_bake(cx, show, &samples, loop) : NULL;
}

sn_motion *sn_act(sn_context *cx, const sn_rig *rig, const sn_repertoire *repertoire,
                  const sn_script *script, const sn_act_options *options, sn_report *report)
{
    sn_show show = {.cx = cx,
                    .rig = rig,
                    .repertoire = repertoire,
                    .script = script,
                    .options = *options,
                    .report = report,
                    .head = measure_head(rig),
                    .mannequin = sn_mannequin_create(cx, rig)};
    show.options.rate = choose_rate(options);
    const int count = script->command_count;
    sn_turn *turns = SN_NEW(cx, sn_turn, count);
    if (count == 0) {
        sn_fail(cx, script->file, NULL,
                "the script has no commands; write a line such as \"0 wave\"");
    }
    for (int i = 0; i < count && !sn_failed(cx); i++) {
        prepare(&show, &script->commands[i], &turns[i]);
    }
    if (sn_failed(cx) || !sn_springs_check(turns, count) || !schedule(&show, turns, count)) {
        return NULL;
    }
    sn_motion *motion = perform_all(cx, &show, turns, count);
    if (!motion) {
        return NULL;
    }
    for (int i = 0; i < count; i++) {
        sn_turn_warn_of_unasked(&turns[i]);
    }
    report_timeline(&show, turns, count, motion);
    return motion;
}
