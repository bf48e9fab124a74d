#include "rig/play/bind.h"

#include "base/memory.h"
#include "base/text.h"
#include "rig/deform/constraints.h"
#include "rig/play/controls.h"

int sn_bind_bone(sn_context *cx, const sn_rig *rig, const char *name, const char *file,
                 const char *place)
{
    const int index = SN_FIND(rig->bones, rig->bone_count, name);
    if (index < 0) {
        sn_fail(cx, file, place, "the rig has no bone \"%s\"; %s", name,
                SN_HINT(rig->bones, rig->bone_count, name).text);
    }
    return index;
}

int sn_bind_control(sn_context *cx, const sn_rig *rig, const char *name, const char *file,
                    const char *place)
{
    const int index = SN_FIND(rig->controls, rig->control_count, name);
    if (index < 0) {
        sn_fail(cx, file, place, "the rig has no control \"%s\"; %s", name,
                SN_HINT(rig->controls, rig->control_count, name).text);
    }
    return index;
}

int sn_bind_part(sn_context *cx, const sn_rig *rig, const char *name, const char *file,
                 const char *place)
{
    const int index = SN_FIND(rig->parts, rig->part_count, name);
    if (index < 0) {
        sn_fail(cx, file, place, "the rig has no part \"%s\"; %s", name,
                SN_HINT(rig->parts, rig->part_count, name).text);
    }
    return index;
}

int sn_bind_socket(sn_context *cx, const sn_rig *rig, const char *name, const char *file,
                   const char *place)
{
    const int index = SN_FIND(rig->sockets, rig->socket_count, name);
    if (index < 0) {
        sn_fail(cx, file, place, "the rig has no socket \"%s\"; %s", name,
                SN_HINT(rig->sockets, rig->socket_count, name).text);
    }
    return index;
}

int sn_bind_action(sn_context *cx, const sn_rig *rig, const char *name, const char *file,
                   const char *place)
{
    const int index = SN_FIND(rig->actions, rig->action_count, name);
    if (index < 0) {
        sn_fail(cx, file, place, "the rig has no action \"%s\"; %s", name,
                rig->action_count > 0 ? SN_HINT(rig->actions, rig->action_count, name).text
                                      : "store one with rig-build --action NAME=MOTION");
    }
    return index;
}

bool sn_bind_channel(sn_context *cx, const sn_rig *rig, sn_channel *channel, const char *file,
                     const char *place)
{
    channel->by = channel->by_name ? sn_bind_control(cx, rig, channel->by_name, file, place) : -1;
    /* A motion may be bound to several rigs, so each binding has factors of its own. */
    if (channel->factor_count > 0) {
        channel->factors = SN_COPY(cx, sn_factor, channel->factors, channel->factor_count);
    }
    for (int i = 0; i < channel->factor_count && !sn_failed(cx); i++) {
        channel->factors[i].control =
            sn_bind_control(cx, rig, channel->factors[i].name, file, place);
    }
    return !sn_failed(cx);
}

bool sn_bind_tracks(sn_context *cx, const sn_rig *rig, sn_track *tracks, int count,
                    const char *file, const char *key)
{
    for (int i = 0; i < count && !sn_failed(cx); i++) {
        sn_track *track = &tracks[i];
        const sn_phrase place = sn_phrase_of("%s[%d]", key, i);
        track->target = track->property == SN_PROPERTY_CONTROL
                            ? sn_bind_keyable_control(cx, rig, track->name, file, place.text)
                            : sn_bind_bone(cx, rig, track->name, file, place.text);
        sn_bind_channel(cx, rig, &track->value, file, place.text);
    }
    return !sn_failed(cx);
}

static void bind_anchor(sn_context *cx, const sn_rig *rig, sn_anchor *anchor, const char *file,
                        const char *place)
{
    anchor->bone = anchor->bone_name ? sn_bind_bone(cx, rig, anchor->bone_name, file, place) : -1;
    if (anchor->bone >= 0 && anchor->at_tip) {
        anchor->point = (sn_vec2){rig->bones[anchor->bone].length, 0};
    }
}

static bool check_chain(sn_context *cx, const sn_rig *rig, const sn_ik *ik, const char *file,
                        const char *place)
{
    const sn_bone *upper = &rig->bones[ik->upper];
    const sn_bone *lower = &rig->bones[ik->lower];
    if (lower->parent != ik->upper ||
        sn_distance(lower->position, (sn_vec2){upper->length, 0}) > 1e-6) {
        return sn_fail(
            cx, file, place,
            "\"%s\" is not a child at the tip of \"%s\"; give it that parent, x %g and y 0",
            lower->name, upper->name, upper->length);
    }
    if (upper->length <= 0 || lower->length <= 0) {
        return sn_fail(cx, file, place, "IK cannot bend a bone with no length; give \"%s\" one",
                       upper->length <= 0 ? upper->name : lower->name);
    }
    if (!upper->inherit_rotation || !lower->inherit_rotation) {
        return sn_fail(
            cx, file, place,
            "IK needs both bones to inherit rotation; remove inheritRotation from \"%s\"",
            upper->inherit_rotation ? lower->name : upper->name);
    }
    if (fabs(upper->scale.x) != fabs(upper->scale.y)) {
        return sn_fail(
            cx, file, place,
            "the uneven scale of \"%s\" would shear \"%s\"; scale both of its axes alike",
            upper->name, lower->name);
    }
    return true;
}

static bool check_ik(sn_context *cx, const sn_rig *rig, const sn_ik *ik, const char *file,
                     const char *place)
{
    if (!ik->joint && !check_chain(cx, rig, ik, file, place)) {
        return false;
    }
    return !sn_bone_descends_from(rig, ik->target.bone, ik->upper) ||
           sn_fail(cx, file, place,
                   "the target \"%s\" moves with the chain; parent it outside \"%s\"",
                   ik->target.bone_name, rig->bones[ik->upper].name);
}

static void bind_ik(sn_context *cx, const sn_rig *rig, sn_ik *ik, const char *file,
                    const char *place)
{
    if (ik->joint) {
        sn_limb_bind(cx, rig, ik, file);
    } else {
        ik->upper = sn_bind_bone(cx, rig, ik->upper_name, file, place);
        ik->lower = sn_bind_bone(cx, rig, ik->lower_name, file, place);
    }
    bind_anchor(cx, rig, &ik->target, file, place);
    sn_bind_channel(cx, rig, &ik->mix, file, place);
}

static sn_phrase place_of_ik(const sn_constraints *constraints, int index)
{
    const sn_ik *ik = &constraints->iks[index];
    return ik->joint ? sn_phrase_of("constraint \"%s\"", ik->name) : sn_phrase_of("ik[%d]", index);
}

static void check_intent(sn_context *cx, const sn_rig *rig, const sn_intent *intent,
                         const char *file, const char *place)
{
    if (intent->bone) {
        sn_bind_bone(cx, rig, intent->bone, file, place);
    } else if (intent->part) {
        sn_bind_part(cx, rig, intent->part, file, place);
    }
}

bool sn_bind_constraint_names(sn_context *cx, const sn_rig *rig, sn_constraints *constraints,
                              const char *file)
{
    for (int i = 0; i < constraints->ik_count; i++) {
        bind_ik(cx, rig, &constraints->iks[i], file, place_of_ik(constraints, i).text);
    }
    for (int i = 0; i < constraints->link_count; i++) {
        sn_link_bind(cx, rig, &constraints->links[i], file);
    }
    int listed[2] = {0, 0};
    for (int i = 0; i < constraints->contact_count; i++) {
        sn_contact *contact = &constraints->contacts[i];
        const sn_phrase place = sn_phrase_of(
            "%s[%d]", contact->fixed ? "fixedContacts" : "contacts", listed[contact->fixed]++);
        bind_anchor(cx, rig, &contact->effector, file, place.text);
        bind_anchor(cx, rig, &contact->target, file, place.text);
    }
    for (int i = 0; i < constraints->intent_count; i++) {
        check_intent(cx, rig, &constraints->intents[i], file, sn_phrase_of("intents[%d]", i).text);
    }
    return !sn_failed(cx);
}

bool sn_bind_constraints(sn_context *cx, const sn_rig *rig, sn_constraints *constraints,
                         const char *file)
{
    bool sound = sn_bind_constraint_names(cx, rig, constraints, file);
    for (int i = 0; i < constraints->ik_count && sound; i++) {
        sound = check_ik(cx, rig, &constraints->iks[i], file, place_of_ik(constraints, i).text);
    }
    SN_SCRATCH(scratch, cx);
    return sound && sn_constraints_order(&scratch, rig, constraints, file);
}
