/* Bringing a layer's sockets to places on the stage. */
#include <string.h>

#include "animate/scene/set.h"
#include "base/text.h"
#include "rig/play/envelope.h"

enum {
    MOST_ROUNDS = 40
};

/* Seconds in which a hand's pull toward its prop fades when it takes it, and returns when it lets
 * go. */
static const double LETTING_GO = 0.4;
static const double HAND_TOLERANCE = 0.5; /* stage units */
static const double SETTLED = 1e-7;       /* the rig's units */

bool sn_socket_is_seat(const sn_socket *socket)
{
    return !socket->via_target && strcmp(socket->name, "seat") == 0;
}

/* How a socket's errand to a layer depends on who carries that layer. */
typedef enum bond {
    BOND_NONE,
    BOND_CARRYING, /* the socket's own limb does, so the prop cannot lead it */
    BOND_SHARING,  /* the same layer does, in some other way */
} bond;

static bond bond_of(const sn_prop_leg *leg, int layer, const sn_socket *socket)
{
    if (!leg || leg->kind == SN_LEG_LYING || leg->holder != layer) {
        return BOND_NONE;
    }
    const bool is_other_limb =
        socket->via_target && !(leg->limb && strcmp(leg->limb, socket->via_target) == 0);
    return is_other_limb && leg->kind == SN_LEG_CARRIED ? BOND_SHARING : BOND_CARRYING;
}

static void add_errand(sn_step_result *result, sn_errand errand)
{
    if (errand.mix > 0) {
        result->errands[result->errand_count++] = errand;
    }
}

/* Where a place on a prop was when the prop was taken. */
static sn_vec2 place_when_taken(sn_set *set, const sn_place *place, const sn_prop_leg *leg,
                                double time)
{
    sn_vec2 point = place->spot.point;
    if (place->spot.bone >= 0) {
        const sn_step_result *prop = sn_set_posed_step(set, place->layer, SN_STEP_FREE, time);
        point = sn_apply(prop->pose.bones[place->spot.bone], point);
    }
    point = sn_sub(point, set->members[place->layer].layer->anchor);
    return sn_add(sn_apply(leg->start_frame, point), sn_set_point(set, &place->offset, time));
}

static void list_reach(sn_set *set, int layer, const sn_reach *reach, double time, bool sharing,
                       sn_step_result *result)
{
    const sn_place *target = &reach->target;
    const sn_prop_leg *leg = target->layer < 0 ? NULL : sn_prop_leg_at(set, target->layer, time);
    const bond tie = bond_of(leg, layer, &set->members[layer].layer->rig->sockets[reach->socket]);
    const double mix =
        sn_clamp(sn_set_number(set, &reach->mix, time), 0, 1) * sn_span_weight(&reach->span, time);
    if (mix <= 0 || (tie == BOND_SHARING) != sharing) {
        return;
    }
    if (!leg || tie != BOND_CARRYING) {
        add_errand(result, (sn_errand){reach->socket, sn_place_position(set, target, time), mix,
                                       reach->tolerance});
    } else if (leg->was_taken) {
        add_errand(result, (sn_errand){reach->socket, place_when_taken(set, target, leg, time), mix,
                                       INFINITY});
    }
}

/* The prop that the controls for held things mean, or -1. */
static int prop_meant(const sn_scene_layer *layer, double time)
{
    for (int i = layer->hold_count - 1; i >= 0; i--) {
        if (time >= layer->holds[i].from - SN_SAME_TIME &&
            time < layer->holds[i].to - SN_SAME_TIME) {
            return layer->holds[i].prop;
        }
    }
    return -1;
}

static void list_hand(sn_set *set, int layer, sn_free_hand hand, double time, bool sharing,
                      sn_step_result *result)
{
    const sn_scene_layer *own = set->members[layer].layer;
    const int prop = hand.socket < 0 ? -1 : prop_meant(own, time);
    const double *controls =
        prop < 0 ? NULL : sn_set_step(set, layer, SN_STEP_CONTROLS, time)->pose.controls;
    if (!controls || controls[hand.mix] <= 0) {
        return;
    }
    const sn_socket *socket = &own->rig->sockets[hand.socket];
    const sn_prop_leg *leg = sn_prop_leg_at(set, prop, time);
    const bond tie = bond_of(leg, layer, socket);
    if ((tie == BOND_SHARING) != sharing) {
        return;
    }
    const sn_vec2 at = {hand.x < 0 ? 0 : controls[hand.x], hand.y < 0 ? 0 : controls[hand.y]};
    const sn_time_span since = {leg ? leg->start : 0, INFINITY, LETTING_GO, 0};
    const double eased = sn_span_weight(&since, time);
    double mix = sn_min(controls[hand.mix], 1);
    if (leg && tie == BOND_CARRYING) {
        mix *= leg->was_taken ? 1 - eased : 0;
        add_errand(result, (sn_errand){hand.socket, sn_apply(leg->start_frame, at), mix, INFINITY});
        return;
    }
    if (leg && leg > set->members[prop].legs.items &&
        bond_of(leg - 1, layer, socket) == BOND_CARRYING) {
        mix *= eased;
    }
    const sn_vec2 point = sn_add(set->members[prop].layer->anchor, at);
    const sn_vec2 goal = sn_apply(sn_final_placement(set, prop, time), point);
    add_errand(result, (sn_errand){hand.socket, goal, mix, HAND_TOLERANCE});
}

static void list_errands(sn_set *set, int layer, double time, bool sharing, sn_step_result *result)
{
    const sn_member *member = &set->members[layer];
    for (int i = 0; i < SN_COUNT(member->hands) && member->player; i++) {
        list_hand(set, layer, member->hands[i], time, sharing, result);
    }
    for (int i = 0; i < member->layer->reach_count; i++) {
        list_reach(set, layer, &member->layer->reaches[i], time, sharing, result);
    }
}

/* The two-bone chain that aims for a bone, or NULL. */
static const sn_ik *chain_for(const sn_player *player, int target)
{
    const sn_constraints *constraints = &sn_player_clip(player)->constraints;
    for (int i = constraints->ik_count - 1; i >= 0; i--) {
        if (constraints->iks[i].target.bone == target && !constraints->iks[i].joint) {
            return &constraints->iks[i];
        }
    }
    return NULL;
}

/* A chain places the wrist, and the socket lies off it by a way that turns with the hand. So the
 * wrist's goal is the socket's less that way, which is found again from each new pose:
 *     wrist goal = goal - (socket - wrist) */
static sn_tug aim_limb(sn_set *set, sn_member *member, const sn_socket *socket, sn_vec2 goal,
                       double time)
{
    const sn_rig *rig = member->layer->rig;
    sn_tug tug = {.bone = SN_FIND(rig->bones, rig->bone_count, socket->via_target),
                  .goal = goal,
                  .mix = 1,
                  .dial = SN_FIND(rig->controls, rig->control_count, socket->via_control)};
    const sn_ik *chain = chain_for(member->player, tug.bone);
    const sn_handling alone = {.tug_count = 1, .tugs = &tug, .forced = -1};
    const sn_affine *bones = member->spare.bones;
    tug.point = chain ? chain->target.point : tug.point;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        if (!sn_player_pose_bones(set->cx, member->player, time, alone, &member->spare)) {
            break;
        }
        const sn_vec2 wrist =
            chain ? sn_apply(bones[chain->lower], (sn_vec2){rig->bones[chain->lower].length, 0})
                  : tug.goal;
        const sn_vec2 way = sn_sub(sn_apply(bones[socket->bone], socket->point), wrist);
        const sn_vec2 better = sn_sub(goal, way);
        if (sn_distance(better, tug.goal) < SETTLED) {
            break;
        }
        /* Near a straight limb the hand swings so fast that whole corrections would overshoot. */
        tug.goal = sn_lerp(tug.goal, better, round < 1 ? 1 : 0.7);
    }
    return tug;
}

static void add_tugs(sn_set *set, int layer, double time, int first, sn_step_result *result)
{
    sn_member *member = &set->members[layer];
    const sn_affine to_rig = sn_invert(result->placement);
    for (int i = first; i < result->errand_count && !sn_failed(set->cx); i++) {
        const sn_errand *errand = &result->errands[i];
        const sn_socket *socket = &member->layer->rig->sockets[errand->socket];
        if (sn_socket_is_seat(socket)) {
            continue;
        }
        const sn_vec2 goal = sn_apply(to_rig, errand->goal);
        sn_tug tug = {.bone = socket->bone, .point = socket->point, .goal = goal, .dial = -1};
        if (socket->via_target) {
            tug = aim_limb(set, member, socket, goal, time);
        }
        tug.mix = errand->mix;
        result->handling.tugs[result->handling.tug_count++] = tug;
    }
}

static void take_seats(sn_set *set, int layer, double time, sn_step_result *result)
{
    for (int i = 0; i < result->errand_count; i++) {
        const sn_errand *errand = &result->errands[i];
        const sn_socket *socket = &set->members[layer].layer->rig->sockets[errand->socket];
        if (sn_socket_is_seat(socket)) {
            const sn_affine *bones = sn_set_posed_step(set, layer, SN_STEP_FREE, time)->pose.bones;
            const sn_vec2 seat =
                sn_apply(result->placement, sn_apply(bones[socket->bone], socket->point));
            const sn_vec2 shift = sn_scale(sn_sub(errand->goal, seat), errand->mix);
            result->placement = sn_compose(sn_translation(shift), result->placement);
        }
    }
}

void sn_reach_for_others(sn_set *set, int layer, double time, sn_step_result *result)
{
    result->errand_count = result->handling.tug_count = 0;
    result->placement = sn_set_step(set, layer, SN_STEP_PLACED, time)->placement;
    list_errands(set, layer, time, false, result);
    take_seats(set, layer, time, result);
    add_tugs(set, layer, time, 0, result);
}

void sn_reach_for_own_props(sn_set *set, int layer, double time, sn_step_result *result)
{
    const sn_step_result *before = sn_set_step(set, layer, SN_STEP_REACHING, time);
    const int first = before->errand_count;
    result->placement = before->placement;
    result->errand_count = first;
    result->handling.tug_count = before->handling.tug_count;
    memcpy(result->errands, before->errands, (size_t)first * sizeof(sn_errand));
    memcpy(result->handling.tugs, before->handling.tugs,
           (size_t)before->handling.tug_count * sizeof(sn_tug));
    list_errands(set, layer, time, true, result);
    add_tugs(set, layer, time, first, result);
}
