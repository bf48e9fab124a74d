/* One pose, in order: controls, bone tracks, limits, FK, constraints, then each part's points:
 * keys and morph targets, deformers, skin. */

#include <string.h>

#include "base/text.h"
#include "rig/controls.h"
#include "rig/deform/constraints.h"
#include "rig/deform/handles.h"
#include "rig/expression.h"
#include "rig/layers.h"
#include "rig/shape.h"
#include "rig/sizes.h"
#include "rig/skeleton.h"
#include "rig/skinning.h"
#include "rig/swaps.h"
#include "sinew/limits.h"

struct sn_player {
    const sn_rig *rig;
    sn_layers layers;
    double *held;   /* per control: the value that it is set to, or NaN */
    double *depths; /* scratch: per part */
    sn_posing posing;
    int *order;             /* of the chains and links */
    sn_foothold *footholds; /* per link */
    sn_expressions *expressions;
    sn_strain strain;
};

static bool prepare_deformation(sn_context *cx, sn_player *player)
{
    const sn_rig *rig = player->rig;
    const sn_constraints *constraints = &player->layers.clip.constraints;
    player->posing.stacks = SN_NEW(cx, sn_stack, rig->part_count);
    player->footholds = SN_NEW(cx, sn_foothold, constraints->link_count);
    player->order = sn_constraints_order(cx, rig, constraints, rig->file);
    for (int i = 0; i < rig->part_count && !sn_failed(cx); i++) {
        sn_stack_init(cx, rig, &rig->parts[i], &player->posing.stacks[i]);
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
    if (!player || !sn_layers_build(cx, rig, options, &player->layers)) {
        return NULL;
    }
    player->rig = rig;
    player->held = sn_settings_bind(cx, rig, options->settings, options->setting_count);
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

const sn_strain *sn_player_strain(const sn_player *player)
{
    return &player->strain;
}

/* Samples a channel on the clock of the motion that it belongs to. */
static double sample(const sn_moment *now, const sn_channel *channel, const sn_motion *motion)
{
    sn_moment moment = *now;
    moment.time = sn_motion_time(motion, now->time);
    return sn_channel_number(&moment, channel);
}

static void evaluate_controls(const sn_player *player, const sn_moment *now, double *controls)
{
    const sn_rig *rig = player->rig;
    for (int i = 0; i < rig->control_count; i++) {
        controls[i] = isnan(player->held[i]) ? rig->controls[i].rest : player->held[i];
    }
    for (int i = 0; i < player->layers.tracks.count; i++) {
        const sn_layered_track *layered = &player->layers.tracks.items[i];
        const int target = layered->track.target;
        if (layered->track.property == SN_PROPERTY_CONTROL && isnan(player->held[target])) {
            const double value = sample(now, &layered->track.value, layered->motion);
            controls[target] =
                sn_clamp(value, rig->controls[target].min, rig->controls[target].max);
        }
    }
    sn_moment own = *now;
    own.time = sn_motion_time(player->layers.own_clock, now->time);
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

static void evaluate_bones(sn_player *player, const sn_moment *now, sn_pose *pose)
{
    const sn_rig *rig = player->rig;
    sn_offset *offsets = player->posing.skeleton.offsets;
    for (int i = 0; i < rig->bone_count; i++) {
        offsets[i] = SN_NO_OFFSET;
    }
    for (int i = 0; i < player->layers.tracks.count; i++) {
        const sn_layered_track *layered = &player->layers.tracks.items[i];
        const sn_track *track = &layered->track;
        if (track->property != SN_PROPERTY_CONTROL) {
            apply_track(&offsets[track->target], track->property,
                        sample(now, &track->value, layered->motion));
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

static void solve_ik(sn_player *player, const sn_moment *now, int index)
{
    const sn_ik *ik = &player->layers.clip.constraints.iks[index];
    const double mix =
        sn_clamp(sample(now, &ik->mix, player->layers.ik_motions.items[index]), 0, 1);
    player->strain.shortfall[index] = ik->joint
                                          ? sn_limb_solve(&player->posing, ik, mix)
                                          : sn_skeleton_solve_ik(&player->posing.skeleton, ik, mix);
}

static void solve_link(sn_player *player, const sn_moment *now, int index)
{
    const sn_link *link = &player->layers.clip.constraints.links[index];
    const double mix = sample(now, &link->mix, player->layers.link_motions.items[index]);
    sn_link_solve(&player->posing, link, &player->footholds[index], sn_clamp(mix, 0, 1));
}

static void solve_constraints(sn_player *player, const sn_moment *now)
{
    const sn_constraints *constraints = &player->layers.clip.constraints;
    sn_moment own = *now;
    own.time = sn_motion_time(player->layers.own_clock, now->time);
    player->posing.moment = &own;
    for (int i = 0; i < player->rig->part_count; i++) {
        player->posing.stacks[i].is_sampled = false;
    }
    for (int i = 0; i < constraints->ik_count + constraints->link_count; i++) {
        if (player->order[i] < constraints->ik_count) {
            solve_ik(player, now, player->order[i]);
        } else {
            solve_link(player, now, player->order[i] - constraints->ik_count);
        }
    }
    player->posing.moment = NULL;
}

static void place_part(sn_posing *posing, const sn_moment *now, int index, sn_pose *pose)
{
    sn_stack *stack = &posing->stacks[index];
    const sn_part *part = stack->part;
    sn_vec2 *points = pose->points[index];
    const bool realigns = part->drawing && sn_part_bends(part) && !part->painted.starts;
    sn_part_shape(now, part, posing->spare, points, pose->looks[index]);
    if (realigns) {
        memcpy(posing->shaped, points, (size_t)part->point_count * sizeof *points);
    }
    sn_stack_sample(stack, now);
    sn_stack_apply(stack, points);
    sn_skin_palette(now->rig, part, pose->bones, stack->skin_mix, posing->palette);
    sn_skin_points(part, posing->palette, points);
    if (realigns) {
        sn_realign_handles(posing->shaped, points, part->point_count);
    }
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

bool sn_player_pose(sn_context *cx, sn_player *player, double time, sn_pose *pose)
{
    const sn_rig *rig = player->rig;
    sn_moment now = {
        .cx = cx, .rig = rig, .time = time, .pose = pose, .expressions = player->expressions};
    evaluate_controls(player, &now, pose->controls);
    evaluate_bones(player, &now, pose);
    solve_constraints(player, &now);
    now.bones_placed = true;
    now.time = sn_motion_time(player->layers.own_clock, time);
    for (int i = 0; i < rig->bone_count; i++) {
        const sn_affine m = pose->bones[i];
        if (!is_usable(sn_origin(m)) || !is_usable((sn_vec2){m.a, m.c}) ||
            !is_usable((sn_vec2){m.b, m.d})) {
            return refuse_pose(cx, rig, "bone", rig->bones[i].name, time);
        }
    }
    for (int i = 0; i < rig->part_count; i++) {
        const sn_part *part = &rig->parts[i];
        const sn_vec2 *points = pose->points[i];
        sn_pose_set_hidden(rig, i, part->shown && sn_channel_number(&now, part->shown) < 0.5, pose);
        if (pose->hidden[i]) {
            continue;
        }
        place_part(&player->posing, &now, i, pose);
        for (int point = 0; point < part->point_count; point++) {
            if (!is_usable(points[point])) {
                return refuse_pose(cx, rig, "part", part->name, time);
            }
        }
    }
    order_parts(&now, player->depths, pose->order);
    return !sn_failed(cx);
}
