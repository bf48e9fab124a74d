#include "animate/scene/set.h"

#include <string.h>

#include "base/text.h"
#include "rig/play/expression.h"
#include "rig/sides.h"

static int control_named(const sn_rig *rig, const char *side, const char *name)
{
    return SN_FIND(rig->controls, rig->control_count, sn_phrase_of("%s%s", side, name).text);
}

static void find_controls(sn_member *member)
{
    const sn_rig *rig = member->layer->rig;
    member->ground = control_named(rig, "", "groundScroll");
    for (int i = 0; i < 2; i++) {
        const sn_phrase wrist = sn_phrase_of("%sHand", sn_side_word(i));
        const int socket = SN_FIND(rig->sockets, rig->socket_count, wrist.text);
        const int mix = control_named(rig, sn_side_word(i), "HandToHeld");
        const bool is_usable = socket >= 0 && mix >= 0 && member->layer->hold_count > 0;
        member->hands[i] = (sn_free_hand){is_usable ? socket : -1, mix,
                                          control_named(rig, sn_side_word(i), "HandHeldAtX"),
                                          control_named(rig, sn_side_word(i), "HandHeldAtY")};
    }
}

static int most_errands(const sn_member *member)
{
    return member->layer->reach_count + SN_COUNT(member->hands);
}

/* The control that a setting from outside names on a layer, or NULL. */
static const char *setting_for(const sn_scene_layer *layer, const char *name)
{
    const size_t length = strlen(layer->name);
    if (strncmp(name, layer->name, length) == 0 && name[length] == '.') {
        return name + length + 1;
    }
    return SN_FIND(layer->rig->controls, layer->rig->control_count, name) >= 0 ? name : NULL;
}

bool sn_shot_takes_setting(const sn_shot *shot, const sn_setting *setting)
{
    for (int i = 0; i < shot->layer_count; i++) {
        if (shot->layers[i].rig && setting_for(&shot->layers[i], setting->name)) {
            return true;
        }
    }
    return false;
}

static bool start_player(const sn_set *set, const sn_stage_options *options, sn_member *member)
{
    SN_SCRATCH(scratch, set->cx);
    const sn_scene_layer *layer = member->layer;
    SN_LIST(sn_setting) settings = {0};
    sn_int_list reaching = {0};
    for (int i = 0; i < layer->setting_count; i++) {
        (void)SN_PUSH(&scratch, &settings, layer->settings[i]);
    }
    for (int i = 0; i < options->setting_count; i++) {
        sn_setting setting = options->settings[i];
        setting.name = setting_for(layer, setting.name);
        (void)(setting.name && SN_PUSH(&scratch, &settings, setting));
    }
    for (int i = 0; i < layer->reach_count; i++) {
        const int socket = layer->reaches[i].socket;
        (void)(sn_socket_is_seat(&layer->rig->sockets[socket]) ||
               SN_PUSH(&scratch, &reaching, socket));
    }
    for (int i = 0; i < SN_COUNT(member->hands); i++) {
        (void)(member->hands[i].socket < 0 ||
               SN_PUSH(&scratch, &reaching, member->hands[i].socket));
    }
    const sn_play_options play = {.motion_count = layer->motion_count,
                                  .motions = layer->motions,
                                  .setting_count = settings.count,
                                  .settings = settings.items,
                                  .rate = set->rate,
                                  .duration = sn_max(set->last_frame, 1) / set->rate,
                                  .reaching_count = reaching.count,
                                  .reaching = reaching.items};
    member->player = sn_failed(set->cx) ? NULL : sn_player_create(set->cx, layer->rig, &play);
    return member->player ||
           sn_fail_within(set->cx, set->shot->file, sn_phrase_of("layer \"%s\"", layer->name).text);
}

static sn_pose bare_pose(sn_context *cx, const sn_rig *rig)
{
    return (sn_pose){.bones = SN_NEW(cx, sn_affine, rig ? rig->bone_count : 0),
                     .controls = SN_NEW(cx, double, rig ? rig->control_count : 0)};
}

static bool init_member(sn_set *set, const sn_stage_options *options, int index)
{
    sn_context *cx = set->cx;
    const sn_scene_layer *layer = &set->shot->layers[index];
    sn_member *member = &set->members[index];
    *member = (sn_member){
        .layer = layer,
        .frames_held = layer->frames_held > 0 ? layer->frames_held : set->shot->frames_held,
        .ground = -1,
        .hands = {{.socket = -1}, {.socket = -1}},
        .spare = bare_pose(cx, layer->rig),
    };
    for (int step = 0; step < SN_STEP_COUNT; step++) {
        member->steps[step] = (sn_step_result){
            .time = NAN,
            .pose = bare_pose(cx, layer->rig),
            .placement = SN_IDENTITY,
            .errands = SN_NEW(cx, sn_errand, most_errands(member)),
            .handling = {.tugs = SN_NEW(cx, sn_tug, most_errands(member)), .forced = -1},
        };
    }
    if (!layer->rig || sn_failed(cx)) {
        return !sn_failed(cx);
    }
    find_controls(member);
    return start_player(set, options, member);
}

bool sn_set_init(sn_set *set, const sn_stage_options *options)
{
    const sn_shot *shot = set->shot;
    set->members = SN_NEW(set->cx, sn_member, shot->layer_count);
    set->expressions = sn_expressions_create(set->cx);
    for (int i = 0; i < shot->layer_count && !sn_failed(set->cx); i++) {
        init_member(set, options, i);
    }
    if (!sn_failed(set->cx) && shot->camera.followed.layer >= 0) {
        set->follow_start = sn_place_position(set, &shot->camera.followed, 0);
        sn_set_forget(set);
    }
    return !sn_failed(set->cx) && sn_plan_props(set);
}

void sn_set_forget(sn_set *set)
{
    for (int i = 0; i < set->shot->layer_count; i++) {
        for (int step = 0; step < SN_STEP_COUNT; step++) {
            set->members[i].steps[step].time = NAN;
        }
    }
}

static sn_moment moment_of(const sn_set *set, double time)
{
    static const sn_rig NO_RIG = {0};
    static const sn_pose NO_POSE = {0};
    return (sn_moment){.cx = set->cx,
                       .rig = &NO_RIG,
                       .time = time,
                       .pose = &NO_POSE,
                       .expressions = set->expressions};
}

double sn_set_number(const sn_set *set, const sn_channel *channel, double time)
{
    const sn_moment moment = moment_of(set, time);
    return sn_channel_number(&moment, channel);
}

sn_vec2 sn_set_point(const sn_set *set, const sn_channel *channel, double time)
{
    const sn_moment moment = moment_of(set, time);
    return sn_channel_point(&moment, channel);
}

double sn_set_shown_time(const sn_set *set, int layer, double time)
{
    const sn_member *member = &set->members[layer];
    if (member->frames_held == 1 && member->layer->blurs) {
        return time;
    }
    const double in_film = round(time * set->rate) + set->offset;
    const double held = floor(in_film / member->frames_held) * member->frames_held;
    return sn_max(held - set->offset, 0) / set->rate;
}

static void take_step(sn_set *set, int layer, sn_step step, double time, sn_step_result *result)
{
    sn_player *player = set->members[layer].player;
    if (step == SN_STEP_CONTROLS && player) {
        sn_player_pose_controls(set->cx, player, time, SN_NO_HANDLING, &result->pose);
    } else if (step == SN_STEP_PLACED) {
        result->placement = sn_base_placement(set, layer, time);
    } else if (step == SN_STEP_REACHING) {
        sn_reach_for_others(set, layer, time, result);
    } else if (step == SN_STEP_HOLDING) {
        sn_reach_for_own_props(set, layer, time, result);
    }
}

const sn_step_result *sn_set_step(sn_set *set, int layer, sn_step step, double time)
{
    sn_step_result *result = &set->members[layer].steps[step];
    const double shown = sn_set_shown_time(set, layer, time);
    if (result->is_busy) {
        sn_fail(set->cx, set->shot->file,
                sn_phrase_of("layer \"%s\"", set->members[layer].layer->name).text,
                "at %g s it follows something that follows it in turn; among its parent, scroll, "
                "reach and props, replace one layer with a point",
                shown);
    } else if (result->time != shown && !sn_failed(set->cx)) {
        result->is_busy = true;
        result->has_bones = false;
        take_step(set, layer, step, shown, result);
        result->time = shown;
        result->is_busy = false;
    }
    return result;
}

const sn_step_result *sn_set_posed_step(sn_set *set, int layer, sn_step step, double time)
{
    sn_member *member = &set->members[layer];
    sn_step_result *result = &member->steps[step];
    sn_set_step(set, layer, step, time);
    if (member->player && !result->has_bones && !sn_failed(set->cx)) {
        result->has_bones = sn_player_pose_bones(set->cx, member->player, result->time,
                                                 result->handling, &result->pose);
    }
    return result;
}
