/* One pose, in order: controls, bone tracks, limits, FK, constraints, then each part's points:
 * keys and morph targets, deformers, skin. */

#include "rig/play/player.h"

#include <string.h>

#include "base/text.h"
#include "rig/deform/constraints.h"
#include "rig/enclosure.h"
#include "rig/implied.h"
#include "rig/play/controls.h"
#include "rig/play/expression.h"
#include "rig/play/layers.h"
#include "rig/play/swaps.h"
#include "rig/shape_memo.h"
#include "rig/sizes.h"
#include "rig/skeleton.h"
#include "rig/skinning.h"
#include "sinew/limits.h"

struct sn_player {
    const sn_rig *rig;
    sn_layers layers;
    double *held;          /* per control: the value that it is set to, or NaN */
    double *slots;         /* scratch: per slot of the layers */
    double *depths;        /* scratch: per part */
    sn_shape_memo *shapes; /* per part */
    sn_posing posing;
    int *order;             /* of the chains and links */
    sn_foothold *footholds; /* per link */
    sn_expressions *expressions;
    sn_strain strain;
    sn_enclosure *enclosures; /* per part */
    bool has_known;
    sn_box known;
    bool skips_implied;
};

static bool prepare_deformation(sn_context *cx, sn_player *player)
{
    const sn_rig *rig = player->rig;
    const sn_constraints *constraints = &player->layers.clip.constraints;
    player->posing.stacks = SN_NEW(cx, sn_stack, rig->part_count);
    player->shapes = SN_NEW(cx, sn_shape_memo, rig->part_count);
    player->footholds = SN_NEW(cx, sn_foothold, constraints->link_count);
    player->enclosures = SN_NEW(cx, sn_enclosure, rig->part_count);
    player->order = sn_constraints_order(cx, rig, constraints, rig->file);
    for (int i = 0; i < rig->part_count && !sn_failed(cx); i++) {
        sn_shape_memo_init(cx, &rig->parts[i], &player->shapes[i]);
        sn_stack_init(cx, rig, &rig->parts[i], &player->posing.stacks[i]);
        sn_enclosure_init(cx, &player->enclosures[i], &rig->parts[i]);
    }
    for (int i = 0; i < constraints->link_count && !sn_failed(cx); i++) {
        sn_foothold_find(cx, rig, &constraints->links[i], &player->footholds[i]);
    }
    return !sn_failed(cx);
}

sn_player *sn_player_create(sn_context *cx, const sn_rig *rig, const sn_play_options *options)
{
    const int most_points = sn_rig_most_points(rig);
    for (int i = 0; i < rig->part_count; i++) {

        if (!sn_part_check_posable(cx, rig, &rig->parts[i])) {
            return NULL;
        }
        sn_part_warn_of_far_swaps(cx, rig, &rig->parts[i]);
    }
    sn_player *player = SN_NEW(cx, sn_player, 1);
    double *held = sn_settings_bind(cx, rig, options->settings, options->setting_count);
    if (!player || !held || !sn_layers_build(cx, rig, options, held, &player->layers)) {
        return NULL;
    }
    player->rig = rig;
    player->held = held;
    player->slots = SN_NEW(cx, double, player->layers.slots.count);
    player->depths = SN_NEW(cx, double, rig->part_count);
    player->posing.skeleton.rig = rig;
    player->posing.skeleton.offsets = SN_NEW(cx, sn_offset, rig->bone_count);
    player->posing.skeleton.turns = SN_NEW(cx, double, rig->bone_count);
    player->posing.palette = SN_NEW(cx, sn_affine, rig->bone_count);
    player->posing.shaped = SN_NEW(cx, sn_vec2, most_points);
    player->posing.spare = SN_NEW(cx, sn_vec2, most_points);
    player->expressions = sn_expressions_create(cx);
    player->strain.shortfall = SN_NEW(cx, double, player->layers.clip.constraints.ik_count);
    player->strain.excess = SN_NEW(cx, double, rig->bone_count);
    const bool ready = !sn_failed(cx) && prepare_deformation(cx, player);
    return ready ? player : NULL;
}

const sn_clip *sn_player_clip(const sn_player *player)
{
    return &player->layers.clip;
}

const sn_skeleton *sn_player_skeleton(const sn_player *player)
{
    return &player->posing.skeleton;
}

void sn_player_skip_implied(sn_player *player)
{
    player->skips_implied = true;
}

void sn_player_skip_within(sn_player *player, sn_box known)
{
    player->has_known = !sn_box_is_empty(known);
    player->known = known;
}

const sn_strain *sn_player_strain(const sn_player *player)
{
    return &player->strain;
}

static sn_moment on_own_clock(const sn_player *player, const sn_moment *now)
{
    sn_moment own = *now;
    own.time = sn_motion_time(player->layers.own_clock, now->time);
    return own;
}

static void set_control(const sn_player *player, int index, double value, double *controls)
{
    const sn_control *control = &player->rig->controls[index];
    if (isnan(player->held[index])) {
        controls[index] = sn_clamp(value, control->min, control->max);
    }
}

static void rest_controls(const sn_player *player, double *controls)
{
    for (int i = 0; i < player->rig->control_count; i++) {
        controls[i] = isnan(player->held[i]) ? player->rig->controls[i].rest : player->held[i];
    }
}

/* The layers are weighed by the controls as they stand. */
static void key_controls(const sn_player *player, const sn_moment *now, double *controls)
{
    const sn_layers *layers = &player->layers;
    for (int i = 0; i < layers->layers.count; i++) {
        sn_layer_update(layers->layers.items[i], now);
    }
    rest_controls(player, controls);
    for (int i = 0; i < layers->tracks.count; i++) {
        const sn_layered_track *layered = &layers->tracks.items[i];
        const int target = layered->track->target;
        if (layered->track->property == SN_PROPERTY_CONTROL) {
            const double value = sn_layered_track_blend(layered, now, controls[target]);
            set_control(player, target, value, controls);
        }
    }
}

static void evaluate_controls(const sn_player *player, const sn_moment *now, sn_handling handling,
                              double *controls)
{
    const sn_rig *rig = player->rig;
    const sn_moment own = on_own_clock(player, now);
    if (player->layers.mixes_by_controls) {
        rest_controls(player, controls);
        key_controls(player, now, controls);
    }
    key_controls(player, now, controls);
    for (int i = 0; i < rig->driver_count; i++) {
        const sn_track *driver = &rig->drivers[i];
        if (driver->property == SN_PROPERTY_CONTROL) {
            set_control(player, driver->target, sn_channel_number(&own, &driver->value), controls);
        }
    }
    sn_handle_controls(handling, controls);
    sn_formulas_evaluate(&own, controls);
}

static void apply_track(sn_offset *offset, sn_property property, double value)
{
    switch (property) {
    case SN_PROPERTY_ROTATE:
        offset->rotation += value;
        break;
    case SN_PROPERTY_X:
        offset->shift.x += value;
        break;
    case SN_PROPERTY_Y:
        offset->shift.y += value;
        break;
    case SN_PROPERTY_SCALE:
        offset->scale = sn_scale(offset->scale, value);
        break;
    case SN_PROPERTY_SCALE_X:
        offset->scale.x *= value;
        break;
    case SN_PROPERTY_SCALE_Y:
        offset->scale.y *= value;
        break;
    case SN_PROPERTY_STRETCH:
        offset->stretch.x *= value;
        break;
    case SN_PROPERTY_WIDEN:
        offset->stretch.y *= value;
        break;
    case SN_PROPERTY_CONTROL:
        break;
    }
}

static void key_bones(const sn_player *player, const sn_moment *now, sn_offset *offsets)
{
    const sn_layers *layers = &player->layers;
    double *values = player->slots;
    for (int i = 0; i < layers->slots.count; i++) {
        values[i] = sn_property_multiplies(layers->slots.items[i].property) ? 1 : 0;
    }
    for (int i = 0; i < layers->tracks.count; i++) {
        const sn_layered_track *layered = &layers->tracks.items[i];
        if (layered->track->property != SN_PROPERTY_CONTROL) {
            values[layered->slot] = sn_layered_track_blend(layered, now, values[layered->slot]);
        }
    }
    for (int i = 0; i < layers->slots.count; i++) {
        const sn_slot slot = layers->slots.items[i];
        if (slot.property != SN_PROPERTY_CONTROL) {
            apply_track(&offsets[slot.target], slot.property, values[i]);
        }
    }
}

static void evaluate_bones(sn_player *player, const sn_moment *now, sn_pose *pose)
{
    const sn_rig *rig = player->rig;
    sn_offset *offsets = player->posing.skeleton.offsets;
    for (int i = 0; i < rig->bone_count; i++) {
        offsets[i] = SN_NO_OFFSET;
    }
    key_bones(player, now, offsets);
    const sn_moment own = on_own_clock(player, now);
    for (int i = 0; i < rig->driver_count; i++) {
        const sn_track *driver = &rig->drivers[i];
        if (driver->property != SN_PROPERTY_CONTROL) {
            apply_track(&offsets[driver->target], driver->property,
                        sn_channel_number(&own, &driver->value));
        }
    }
    for (int i = 0; i < rig->bone_count; i++) {
        const double allowed = sn_limit_rotation(&rig->bones[i], offsets[i].rotation);
        player->strain.excess[i] = fabs(sn_wrap_degrees(offsets[i].rotation - allowed));
        offsets[i].rotation = allowed;
    }
    player->posing.skeleton.world = pose->bones;
    sn_skeleton_update(&player->posing.skeleton, 0);
}

/* `own` is on the rig's clock. */
static double mix_of(const sn_moment *own, const sn_channel *mix, const sn_tenure *tenure)
{
    sn_moment moment = *own;
    if (tenure->layer) {
        moment.time = tenure->layer->time;
    }
    return sn_tenure_weight(tenure) * sn_clamp(sn_channel_number(&moment, mix), 0, 1);
}

static void solve_ik(sn_player *player, const sn_moment *own, sn_handling handling, int index)
{
    const sn_ik *iks = player->layers.clip.constraints.iks;
    const sn_ik *ik = &iks[index];
    for (int i = 0; i < handling.tug_count; i++) {
        if (handling.tugs[i].bone == ik->target.bone) {
            sn_tug_apply(&player->posing.skeleton, &handling.tugs[i]);
        }
    }
    const double mix = mix_of(own, &ik->mix, &player->layers.ik_tenures.items[index]);
    player->strain.shortfall[index] = ik->joint
                                          ? sn_limb_solve(&player->posing, ik, mix)
                                          : sn_skeleton_solve_ik(&player->posing.skeleton, ik, mix);
    /* A chain that another layer has taken over is not asked to reach. */
    for (int i = 0; i < index && mix >= 1; i++) {
        if (iks[i].lower == ik->lower && player->layers.ik_tenures.items[i].layer !=
                                             player->layers.ik_tenures.items[index].layer) {
            player->strain.shortfall[i] = 0;
        }
    }
}

static void solve_link(sn_player *player, const sn_moment *own, int index)
{
    const sn_link *link = &player->layers.clip.constraints.links[index];
    const double mix = mix_of(own, &link->mix, &player->layers.link_tenures.items[index]);
    sn_link_solve(&player->posing, link, &player->footholds[index], mix);
}

static void solve_constraints(sn_player *player, const sn_moment *now, sn_handling handling)
{
    const sn_constraints *constraints = &player->layers.clip.constraints;
    const sn_moment own = on_own_clock(player, now);
    player->posing.moment = &own;
    for (int i = 0; i < player->rig->part_count; i++) {
        player->posing.stacks[i].is_sampled = false;
    }
    for (int i = 0; i < constraints->ik_count + constraints->link_count; i++) {
        if (player->order[i] < constraints->ik_count) {
            solve_ik(player, &own, handling, player->order[i]);
        } else {
            solve_link(player, &own, player->order[i] - constraints->ik_count);
        }
    }
    sn_finish_tugs(&player->posing.skeleton, handling);
    player->posing.moment = NULL;
}

static void place_part(sn_player *player, const sn_moment *now, int index, sn_pose *pose)
{
    sn_posing *posing = &player->posing;
    sn_stack *stack = &posing->stacks[index];
    const sn_part *part = stack->part;
    sn_vec2 *points = pose->points[index];
    sn_shape_memo_apply(&player->shapes[index], now, part, posing->spare, points,
                        pose->looks[index]);
    if (sn_part_realigns(part)) {
        memcpy(posing->shaped, points, (size_t)part->point_count * sizeof *points);
    }
    sn_stack_sample(stack, now);
    sn_stack_apply(stack, points);
    sn_skin_palette(now->rig, part, pose->bones, stack->skin_mix, posing->palette);
    const sn_skin_pose skin = {pose->bones, stack->skin_mix, posing->palette, posing->shaped};
    sn_skin_place(now->rig, part, &skin, points);
}

/* An insertion sort, since few parts leave their places. Equals keep the rig's order. */
static void order_parts(const sn_moment *now, double *depths, int *order)
{
    const sn_rig *rig = now->rig;
    for (int i = 0; i < rig->part_count; i++) {
        const int part = rig->draw_order[i];
        const sn_channel *depth = rig->parts[part].depth;
        depths[part] = i + (depth ? sn_channel_number(now, depth) : 0);
        int place = i;
        for (; place > 0 && depths[order[place - 1]] > depths[part]; place--) {
            order[place] = order[place - 1];
        }
        order[place] = part;
    }
}

static bool is_usable(sn_vec2 point)
{
    return fabs(point.x) <= SN_MAX_MAGNITUDE && fabs(point.y) <= SN_MAX_MAGNITUDE;
}

static bool refuse_pose(sn_context *cx, const sn_rig *rig, const char *kind, const char *name,
                        double time)
{
    return sn_fail(
        cx, rig->file, NULL,
        "at %g s %s \"%s\" lies beyond %g; look for a runaway scale or offset in its tracks", time,
        kind, name, SN_MAX_MAGNITUDE);
}

static sn_moment moment_at(sn_context *cx, const sn_player *player, double time,
                           const sn_pose *pose)
{
    return (sn_moment){.cx = cx,
                       .rig = player->rig,
                       .time = time,
                       .pose = pose,
                       .expressions = player->expressions};
}

bool sn_player_pose_controls(sn_context *cx, sn_player *player, double time, sn_handling handling,
                             sn_pose *pose)
{
    const sn_moment now = moment_at(cx, player, time, pose);
    evaluate_controls(player, &now, handling, pose->controls);
    return !sn_failed(cx);
}

bool sn_player_pose_bones(sn_context *cx, sn_player *player, double time, sn_handling handling,
                          sn_pose *pose)
{
    const sn_rig *rig = player->rig;
    const sn_moment now = moment_at(cx, player, time, pose);
    evaluate_controls(player, &now, handling, pose->controls);
    evaluate_bones(player, &now, pose);
    solve_constraints(player, &now, handling);
    for (int i = 0; i < rig->bone_count; i++) {
        const sn_affine m = pose->bones[i];
        if (!is_usable(sn_origin(m)) || !is_usable((sn_vec2){m.a, m.c}) ||
            !is_usable((sn_vec2){m.b, m.d})) {
            return refuse_pose(cx, rig, "bone", rig->bones[i].name, time);
        }
    }
    return !sn_failed(cx);
}

bool sn_player_pose_handled(sn_context *cx, sn_player *player, double time, sn_handling handling,
                            sn_pose *pose)
{
    const sn_rig *rig = player->rig;
    if (!sn_player_pose_bones(cx, player, time, handling, pose)) {
        return false;
    }
    sn_moment now = moment_at(cx, player, sn_motion_time(player->layers.own_clock, time), pose);
    now.bones_placed = true;
    for (int i = 0; i < rig->part_count; i++) {
        const sn_part *part = &rig->parts[i];
        const sn_vec2 *points = pose->points[i];
        const bool follows_bones =
            (player->skips_implied || player->has_known) && !pose->looks[i] &&
            (sn_part_is_implied(part) || (part->drawing && sn_part_is_rigid(part)));
        const bool is_watched = follows_bones && player->has_known;
        const bool is_within =
            is_watched && sn_enclosure_holds(&player->enclosures[i], rig, i, pose, player->known);
        sn_pose_set_hidden(
            rig, i, is_within || (part->shown && sn_channel_number(&now, part->shown) < 0.5), pose);
        if (pose->hidden[i] || (follows_bones && player->skips_implied)) {
            continue;
        }
        place_part(player, &now, i, pose);
        if (is_watched) {
            sn_enclosure_note(&player->enclosures[i], rig, i, pose);
        }
        for (int point = 0; point < part->point_count; point++) {
            if (!is_usable(points[point])) {
                return refuse_pose(cx, rig, "part", part->name, time);
            }
        }
    }
    order_parts(&now, player->depths, pose->order);
    return !sn_failed(cx);
}

bool sn_player_pose(sn_context *cx, sn_player *player, double time, sn_pose *pose)
{
    return sn_player_pose_handled(cx, player, time, SN_NO_HANDLING, pose);
}
