/* Props. Who holds one is known from the controls alone, so its journey is planned once, leg by
 * leg, each starting from where the one before has brought it. */
#include <string.h>

#include "animate/scene/set.h"
#include "base/text.h"
#include "geometry/algebra.h"
#include "rig/play/envelope.h"
#include "rig/sizes.h"

static const double GRAVITY = 9.81;      /* metres a second squared */
static const double FIGURE_HEIGHT = 1.7; /* metres */

const sn_prop_leg *sn_prop_leg_at(const sn_set *set, int prop, double time)
{
    const sn_member *member = &set->members[prop];
    int low = 0;
    int high = member->legs.count;
    while (low < high) {
        const int middle = (low + high) / 2;
        if (member->legs.items[middle].start <= time + SN_SAME_TIME) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low > 0 ? &member->legs.items[low - 1] : NULL;
}

static sn_affine with_origin(sn_affine frame, sn_vec2 origin)
{
    frame.x = origin.x;
    frame.y = origin.y;
    return frame;
}

static sn_affine turned(sn_affine frame, double degrees)
{
    const sn_affine turn = sn_affine_make((sn_vec2){0, 0}, degrees, (sn_vec2){1, 1});
    return with_origin(sn_compose(turn, frame), sn_origin(frame));
}

/* The leg's own carrier, even at a time when the holder's control names another. */
static sn_affine carrier_frame(sn_set *set, const sn_prop_leg *leg, double time)
{
    sn_member *holder = &set->members[leg->holder];
    const sn_hold *hold = leg->hold;
    const sn_step_result *posed = sn_set_posed_step(set, leg->holder, SN_STEP_REACHING, time);
    const sn_affine *bones = posed->pose.bones;
    if (hold->control >= 0 && posed->pose.controls[hold->control] != leg->carrier &&
        !sn_failed(set->cx)) {
        sn_handling handling = posed->handling;
        handling.forced = hold->control;
        handling.forced_value = leg->carrier;
        sn_player_pose_bones(set->cx, holder->player, posed->time, handling, &holder->spare);
        bones = holder->spare.bones;
    }
    return sn_compose(posed->placement,
                      sn_socket_frame(&holder->layer->rig->sockets[hold->socket], bones));
}

static sn_affine carried_frame(sn_set *set, int prop, const sn_prop_leg *leg, double time)
{
    const sn_time_span settling = {leg->start, INFINITY, leg->hold->settle, 0};
    const double settled = leg->start > 0 ? sn_span_weight(&settling, time) : 1;
    sn_affine relative =
        with_origin(leg->relative, sn_scale(sn_origin(leg->relative), 1 - settled));
    if (leg->hold->turn == SN_GRIP_ALIGN) {
        const double wanted = sn_set_number(set, &set->members[prop].layer->rotation, leg->start);
        const double taken = sn_affine_angle(relative);
        relative = turned(relative, settled * sn_wrap_degrees(wanted - taken));
    }
    const sn_affine frame = sn_compose(carrier_frame(set, leg, time), relative);
    return leg->hold->turn == SN_GRIP_NEVER ? with_origin(leg->start_frame, sn_origin(frame))
                                            : frame;
}

static sn_affine flying_frame(const sn_prop_leg *leg, double time)
{
    const double share = sn_clamp((time - leg->start) / (leg->end - leg->start), 0, 1);
    sn_vec2 at = sn_lerp(sn_origin(leg->start_frame), leg->landing, share);
    at.y -= 4 * leg->height * share * (1 - share);
    return with_origin(turned(leg->start_frame, share * leg->hold->toss_spin), at);
}

/* The prop's own keys go on turning and scaling it on every leg, and moving it where it lies. */
sn_affine sn_prop_frame(sn_set *set, int prop, double time)
{
    const sn_prop_leg *leg = sn_prop_leg_at(set, prop, time);
    const sn_affine own = sn_own_frame(set, prop, time);
    if (!leg) {
        return sn_compose(sn_surroundings(set, prop, time), own);
    }
    const sn_affine at_start = sn_own_frame(set, prop, leg->start);
    const sn_affine change = sn_determinant(at_start) != 0
                                 ? with_origin(sn_compose(sn_invert(at_start), own), (sn_vec2){0})
                                 : SN_IDENTITY;
    if (leg->kind == SN_LEG_CARRIED) {
        return sn_compose(carried_frame(set, prop, leg, time), change);
    }
    if (leg->kind == SN_LEG_FLYING) {
        return sn_compose(flying_frame(leg, time), change);
    }
    const sn_affine moved = sn_translation(sn_sub(sn_origin(own), sn_origin(at_start)));
    return sn_compose(sn_compose(sn_surroundings(set, prop, time), moved),
                      sn_compose(leg->relative, change));
}

static bool carrier_is(const sn_rig *rig, const sn_prop_leg *leg, const char *choice)
{
    const char *choices = leg->hold->control < 0 ? NULL : rig->controls[leg->hold->control].choices;
    return choices && sn_word_index(choices, choice) == leg->carrier;
}

static const char *limb_of(const sn_rig *rig, const sn_prop_leg *leg)
{
    int socket = leg->hold->socket;
    if (carrier_is(rig, leg, "left") || carrier_is(rig, leg, "right")) {
        const char *wrist = carrier_is(rig, leg, "left") ? "leftHand" : "rightHand";
        socket = SN_FIND(rig->sockets, rig->socket_count, wrist);
    }
    return socket < 0 ? NULL : rig->sockets[socket].via_target;
}

/* A holder's wish to carry a prop. */
typedef struct claim {
    int holder;
    const sn_hold *hold;
    int carrier; /* 0 while it has none */
    int since;   /* a frame */
} claim;

static int carrier_at(sn_set *set, const claim *wish, double time)
{
    const sn_hold *hold = wish->hold;
    if (time < hold->from - SN_SAME_TIME || time >= hold->to - SN_SAME_TIME) {
        return 0;
    }
    if (hold->carrier > 0 || hold->control < 0) {
        return hold->carrier > 0 ? hold->carrier : 1;
    }
    const sn_pose *pose = &sn_set_step(set, wish->holder, SN_STEP_CONTROLS, time)->pose;
    return (int)sn_clamp(round(pose->controls[hold->control]), 0, INT16_MAX);
}

/* A throw of T seconds rises by g T^2 / 8, with the catcher's height for a scale. */
static double usual_toss_height(sn_set *set, const sn_prop_leg *flight)
{
    const sn_rig *rig = set->members[flight->holder].layer->rig;
    const sn_affine placement = sn_final_placement(set, flight->holder, flight->end);
    const sn_box art = sn_rig_art_bounds(rig);
    const double height = sn_box_is_empty(art) ? 0 : sn_box_size(art).y;
    const double metre = height * sn_principal_scales(placement).x / FIGURE_HEIGHT;
    const double seconds = flight->end - flight->start;
    return GRAVITY * metre * seconds * seconds / 8;
}

/* Turns the leg on which the prop lay into a flight to the new carrier. */
static void plan_flight(sn_set *set, sn_prop_leg *flight, const sn_prop_leg *caught)
{
    flight->kind = SN_LEG_FLYING;
    flight->holder = caught->holder;
    flight->hold = caught->hold;
    flight->end = caught->start;
    flight->landing = sn_origin(flight->start_frame);
    sn_set_forget(set);
    flight->landing = sn_origin(carrier_frame(set, caught, caught->start));
    flight->height = isnan(caught->hold->toss_height) ? usual_toss_height(set, flight)
                                                      : caught->hold->toss_height;
    sn_set_forget(set);
}

/* `taker` is NULL when the prop is let go. */
static bool begin_leg(sn_set *set, int prop, const claim *taker, double time)
{
    sn_member *member = &set->members[prop];
    sn_prop_leg *before =
        member->legs.count > 0 ? &member->legs.items[member->legs.count - 1] : NULL;
    sn_prop_leg leg = {.kind = taker ? SN_LEG_CARRIED : SN_LEG_LYING, .start = time, .holder = -1};
    if (taker) {
        const bool is_caught = taker->hold->is_tossed && before && before->kind == SN_LEG_LYING;
        leg.holder = taker->holder;
        leg.hold = taker->hold;
        leg.carrier = taker->carrier;
        leg.limb = limb_of(set->members[taker->holder].layer->rig, &leg);
        leg.was_taken = time > 0 && !is_caught;
        if (is_caught) {
            plan_flight(set, before, &leg);
        }
    }
    leg.start_frame = sn_prop_frame(set, prop, time);
    if (!SN_PUSH(set->cx, &member->legs, leg)) {
        return false;
    }
    sn_set_forget(set);
    const sn_affine outer =
        taker ? carrier_frame(set, &leg, time) : sn_surroundings(set, prop, time);
    member->legs.items[member->legs.count - 1].relative =
        sn_compose(sn_invert(outer), leg.start_frame);
    sn_set_forget(set);
    return !sn_failed(set->cx);
}

/* The prop goes with whoever took it last. */
static bool settle_claims(sn_set *set, int prop, const claim *claims, int count, double time)
{
    const claim *winner = NULL;
    for (int i = 0; i < count; i++) {
        if (claims[i].hold->prop == prop && claims[i].carrier > 0 &&
            (!winner || claims[i].since >= winner->since)) {
            winner = &claims[i];
        }
    }
    const sn_prop_leg *leg = sn_prop_leg_at(set, prop, time);
    const bool is_carried = leg && leg->kind == SN_LEG_CARRIED;
    const bool goes_on =
        winner ? is_carried && leg->hold == winner->hold && leg->carrier == winner->carrier
               : !is_carried;
    return goes_on || begin_leg(set, prop, winner, time);
}

bool sn_plan_props(sn_set *set)
{
    SN_SCRATCH(scratch, set->cx);
    SN_LIST(claim) claims = {0};
    for (int layer = 0; layer < set->shot->layer_count; layer++) {
        for (int i = 0; i < set->shot->layers[layer].hold_count; i++) {
            (void)SN_PUSH(&scratch, &claims,
                          (claim){.holder = layer, .hold = &set->shot->layers[layer].holds[i]});
        }
    }
    for (int frame = 0; claims.count > 0 && frame <= set->last_frame && !sn_failed(set->cx);
         frame++) {
        const double time = frame / set->rate;
        bool changed = false;
        for (int i = 0; i < claims.count; i++) {
            claim *wish = &claims.items[i];
            const int carrier = carrier_at(set, wish, time);
            if (carrier != wish->carrier) {
                *wish = (claim){wish->holder, wish->hold, carrier, frame};
                changed = true;
            }
        }
        for (int i = 0; changed && i < claims.count && !sn_failed(set->cx); i++) {
            settle_claims(set, claims.items[i].hold->prop, claims.items, claims.count, time);
        }
    }
    return !sn_failed(set->cx);
}

static bool is_under(const sn_rig *rig, const sn_part *part, const char *bone_name)
{
    const int bone = SN_FIND(rig->bones, rig->bone_count, bone_name);
    for (int i = 0; i < part->core_count; i++) {
        if (!sn_bone_descends_from(rig, part->cores[i].bone, bone)) {
            return false;
        }
    }
    return true;
}

static bool is_on(const sn_rig *rig, const sn_part *part, const char *bone_name)
{
    return sn_part_core_of(part, SN_FIND(rig->bones, rig->bone_count, bone_name)) >= 0;
}

static bool is_arm(const sn_rig *rig, const sn_part *part)
{
    static const char *const BONES[] = {"leftUpperArm",  "leftLowerArm",  "leftHand",
                                        "rightUpperArm", "rightLowerArm", "rightHand"};
    const bool is_trunk = is_on(rig, part, "spine") || is_on(rig, part, "hips");
    for (int i = 0; i < SN_COUNT(BONES) && !is_trunk; i++) {
        if (is_under(rig, part, BONES[i]) || is_on(rig, part, BONES[i])) {
            return true;
        }
    }
    return false;
}

static int place_over_head(const sn_rig *rig, const sn_pose *pose)
{
    int place = rig->part_count;
    while (place > 0 && !is_under(rig, &rig->parts[pose->order[place - 1]], "head")) {
        place--;
    }
    return place > 0 ? place : rig->part_count;
}

static int place_under_near_arm(const sn_rig *rig, const sn_pose *pose)
{
    bool is_past_torso = false;
    for (int place = 0; place < rig->part_count; place++) {
        const sn_part *part = &rig->parts[pose->order[place]];
        if (!is_arm(rig, part)) {
            is_past_torso = is_past_torso || is_on(rig, part, "spine") || is_on(rig, part, "chest");
        } else if (is_past_torso) {
            return place;
        }
    }
    return rig->part_count;
}

int sn_prop_place(const sn_set *set, const sn_prop_leg *leg, const sn_pose *holder)
{
    const sn_rig *rig = set->members[leg->holder].layer->rig;
    if (carrier_is(rig, leg, "mouth") || carrier_is(rig, leg, "head")) {
        return place_over_head(rig, holder);
    }
    if (leg->hold->control >= 0) {
        return place_under_near_arm(rig, holder);
    }
    int place = 0;
    while (place < rig->part_count && sn_part_core_of(&rig->parts[holder->order[place]],
                                                      rig->sockets[leg->hold->socket].bone) < 0) {
        place++;
    }
    return place;
}
