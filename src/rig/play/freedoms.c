#include "rig/play/freedoms.h"

#include <string.h>

#include "base/text.h"

typedef struct deriving {
    sn_context *cx;
    const sn_rig *rig;
    const sn_layers *layers;
    const sn_constraints *constraints;
    bool *varies;   /* per control */
    sn_moment rest; /* its pose has the values of the controls that do not vary */
    SN_LIST(sn_intent) intents;
} deriving;

static bool reads(const sn_channel *channel, const bool *controls)
{
    bool found = channel->by >= 0 && controls[channel->by];
    for (int i = 0; i < channel->factor_count; i++) {
        found = found || controls[channel->factors[i].control];
    }
    return found;
}

static bool is_zeroed(const deriving *self, const sn_channel *channel)
{
    for (int i = 0; i < channel->factor_count && !channel->expression; i++) {
        const int control = channel->factors[i].control;
        if (!self->varies[control] && self->rest.pose->controls[control] == 0) {
            return true;
        }
    }
    return false;
}

/* The value that a channel has throughout the clip, or NaN. */
static double steady_value(const deriving *self, const sn_channel *channel)
{
    const bool is_timed = channel->by < 0 && channel->curve.key_count > 1;
    if (is_zeroed(self, channel)) {
        return 0;
    }
    const bool varies = is_timed || channel->expression || reads(channel, self->varies);
    return varies ? NAN : sn_channel_number(&self->rest, channel);
}

static void settle(deriving *self, int index, double value)
{
    const sn_control *control = &self->rig->controls[index];
    self->varies[index] = isnan(value);
    self->rest.pose->controls[index] =
        isnan(value) ? 0 : sn_clamp(value, control->min, control->max);
}

static void find_steady_controls(deriving *self, const sn_play_options *options, const double *held)
{
    const sn_rig *rig = self->rig;
    for (int i = 0; i < rig->control_count; i++) {
        settle(self, i, isnan(held[i]) ? rig->controls[i].rest : held[i]);
    }
    for (int i = 0; i < self->layers->slots.count; i++) {
        const sn_slot slot = self->layers->slots.items[i];
        if (slot.property == SN_PROPERTY_CONTROL && isnan(held[slot.target])) {
            settle(self, slot.target, NAN);
        }
    }
    for (int i = 0; i < rig->driver_count; i++) {
        const sn_track *driver = &rig->drivers[i];
        if (driver->property == SN_PROPERTY_CONTROL && isnan(held[driver->target])) {
            settle(self, driver->target, steady_value(self, &driver->value));
        }
    }
    for (int i = 0; i < options->reaching_count; i++) {
        const char *dial = rig->sockets[options->reaching[i]].via_control;
        const int control = dial ? SN_FIND(rig->controls, rig->control_count, dial) : -1;
        if (control >= 0) {
            settle(self, control, NAN);
        }
    }
    for (int i = 0; i < rig->control_count; i++) {
        double sum = 0;
        for (int term = 0; term < rig->controls[i].term_count; term++) {
            sum += steady_value(self, &rig->controls[i].terms[term]);
        }
        if (rig->controls[i].term_count > 0) {
            settle(self, i, sum);
        }
    }
}

static bool free_bone(deriving *self, sn_intent_kind kind, int bone)
{
    const sn_intent intent = {.kind = kind, .bone = self->rig->bones[bone].name, .to = INFINITY};
    for (int i = 0; i < self->intents.count; i++) {
        const sn_intent *known = &self->intents.items[i];
        if (known->kind == kind && known->bone && strcmp(known->bone, intent.bone) == 0) {
            return true;
        }
    }
    return SN_PUSH(self->cx, &self->intents, intent);
}

static bool check_ik_allows(const deriving *self, const sn_track *track, const sn_layer *layer)
{
    const bool shifts = track->property == SN_PROPERTY_X || track->property == SN_PROPERTY_Y;
    const bool shears =
        track->property == SN_PROPERTY_SCALE_X || track->property == SN_PROPERTY_SCALE_Y;
    const char *file = layer ? layer->motion.file : self->rig->file;
    for (int i = 0; i < self->constraints->ik_count; i++) {
        const sn_ik *ik = &self->constraints->iks[i];
        if (shifts && !ik->joint && track->target == ik->lower) {
            return sn_fail(self->cx, file, "tracks",
                           "a track moves \"%s\" off the tip of \"%s\", which breaks IK chain "
                           "\"%s\"; move the upper bone or the target instead",
                           track->name, ik->upper_name, ik->name);
        }
        if (shears && !ik->joint && track->target == ik->upper) {
            return sn_fail(self->cx, file, "tracks",
                           "a track scales one axis of \"%s\", which shears IK chain \"%s\"; use "
                           "the property \"scale\"",
                           track->name, ik->name);
        }
    }
    return true;
}

/* A track that moves or scales a bone is the author's word that its lengths may change. The rig's
 * own count only if they do anything in this clip. */
static bool free_by_track(deriving *self, const sn_track *track, const sn_layer *layer)
{
    const sn_property property = track->property;
    if (property == SN_PROPERTY_ROTATE || property == SN_PROPERTY_CONTROL) {
        return true;
    }
    if (!check_ik_allows(self, track, layer)) {
        return false;
    }
    const bool scales = sn_property_multiplies(property);
    if (!layer && steady_value(self, &track->value) == (scales ? 1 : 0)) {
        return true;
    }
    const sn_intent_kind kind = scales ? SN_INTENT_SCALE : SN_INTENT_SHIFT;
    const bool stretches = property == SN_PROPERTY_STRETCH || property == SN_PROPERTY_WIDEN;
    return free_bone(self, stretches ? SN_INTENT_STRETCH : kind, track->target);
}

static void free_by_tracks(deriving *self)
{
    const sn_layers *layers = self->layers;
    for (int i = 0; i < layers->tracks.count && !sn_failed(self->cx); i++) {
        free_by_track(self, layers->tracks.items[i].track, layers->tracks.items[i].tenure.layer);
    }
    for (int i = 0; i < self->rig->driver_count && !sn_failed(self->cx); i++) {
        free_by_track(self, &self->rig->drivers[i], NULL);
    }
    for (int i = 0; i < layers->slots.count; i++) {
        const sn_slot slot = layers->slots.items[i];
        if (slot.property == SN_PROPERTY_CONTROL && self->rig->controls[slot.target].choices) {
            const char *name = self->rig->controls[slot.target].name;
            (void)SN_PUSH(self->cx, &self->intents,
                          (sn_intent){.kind = SN_INTENT_STEP, .control = name, .to = INFINITY});
        }
    }
}

static void free_by_constraints(deriving *self)
{
    for (int i = 0; i < self->constraints->link_count && !sn_failed(self->cx); i++) {
        /* Attaching a bone moves it within its parent, as a track would. */
        const sn_link *link = &self->constraints->links[i];
        const sn_track shift = {.name = link->bone_name,
                                .target = link->bone,
                                .property = SN_PROPERTY_X,
                                .value = link->mix};
        if (link->kind == SN_LINK_ATTACH) {
            free_by_track(self, &shift, self->layers->link_tenures.items[i].layer);
        }
    }
    for (int i = 0; i < self->constraints->ik_count; i++) {
        const sn_ik *ik = &self->constraints->iks[i];
        if (ik->depth > 0 && steady_value(self, &ik->mix) != 0) {
            free_bone(self, SN_INTENT_STRETCH, ik->upper);
            free_bone(self, SN_INTENT_STRETCH, ik->lower);
        }
    }
}

static void free_by_reaching(deriving *self, const sn_play_options *options)
{
    const sn_rig *rig = self->rig;
    for (int i = 0; i < options->reaching_count; i++) {
        const sn_socket *socket = &rig->sockets[options->reaching[i]];
        const int via =
            socket->via_target ? SN_FIND(rig->bones, rig->bone_count, socket->via_target) : -1;
        free_bone(self, SN_INTENT_SHIFT, via >= 0 ? via : socket->bone);
    }
}

/* Marks the controls that follow from those that are marked. */
static void spread_over_controls(const sn_rig *rig, bool *marked)
{
    for (int i = 0; i < rig->driver_count; i++) {
        if (rig->drivers[i].property == SN_PROPERTY_CONTROL) {
            marked[rig->drivers[i].target] |= reads(&rig->drivers[i].value, marked);
        }
    }
    for (int i = 0; i < rig->control_count; i++) {
        for (int term = 0; term < rig->controls[i].term_count; term++) {
            marked[i] |= reads(&rig->controls[i].terms[term], marked);
        }
    }
}

/* `marked` has the controls that follow from the slot, if it is one. */
static bool slot_moves(const deriving *self, sn_slot slot, const bool *marked, int bone)
{
    const sn_rig *rig = self->rig;
    if (slot.property != SN_PROPERTY_CONTROL) {
        return sn_bone_descends_from(rig, bone, slot.target);
    }
    for (int i = 0; i < rig->driver_count; i++) {
        const sn_track *driver = &rig->drivers[i];
        if (driver->property != SN_PROPERTY_CONTROL && reads(&driver->value, marked) &&
            sn_bone_descends_from(rig, bone, driver->target)) {
            return true;
        }
    }
    for (int i = 0; i < self->constraints->link_count; i++) {
        const sn_link *link = &self->constraints->links[i];
        if (reads(&link->mix, marked) && sn_bone_descends_from(rig, bone, link->bone)) {
            return true;
        }
    }
    return false;
}

static bool target_is_keyed(const deriving *self, const sn_ik *ik, bool *marked)
{
    for (int i = 0; i < self->layers->slots.count; i++) {
        const sn_slot slot = self->layers->slots.items[i];
        if (slot.property == SN_PROPERTY_CONTROL) {
            memset(marked, 0, (size_t)self->rig->control_count * sizeof *marked);
            marked[slot.target] = true;
            spread_over_controls(self->rig, marked);
        }
        if (slot_moves(self, slot, marked, ik->target.bone) &&
            !slot_moves(self, slot, marked, ik->upper)) {
            return true;
        }
    }
    return false;
}

bool sn_freedoms_derive(sn_context *cx, const sn_rig *rig, const sn_play_options *options,
                        const double *held, sn_layers *layers)
{
    SN_SCRATCH(scratch, cx);
    sn_constraints *constraints = &layers->clip.constraints;
    const sn_pose pose = {.controls = SN_NEW(&scratch, double, rig->control_count)};
    bool *marked = SN_NEW(&scratch, bool, rig->control_count);
    deriving self = {.cx = cx,
                     .rig = rig,
                     .layers = layers,
                     .constraints = constraints,
                     .varies = SN_NEW(&scratch, bool, rig->control_count),
                     .rest = {.cx = cx, .rig = rig, .pose = &pose}};
    for (int i = 0; i < constraints->intent_count; i++) {
        (void)SN_PUSH(cx, &self.intents, constraints->intents[i]);
    }
    if (sn_failed(cx) || !marked || !self.varies || !pose.controls) {
        return false;
    }
    find_steady_controls(&self, options, held);
    free_by_tracks(&self);
    free_by_constraints(&self);
    free_by_reaching(&self, options);
    for (int i = 0; i < constraints->ik_count; i++) {
        sn_ik *ik = &constraints->iks[i];
        if (ik->reach_if_keyed) {
            ik->must_reach = ik->must_reach && target_is_keyed(&self, ik, marked);
            ik->reach_if_keyed = false;
        }
    }
    constraints->intents = self.intents.items;
    constraints->intent_count = self.intents.count;
    return !sn_failed(cx);
}
