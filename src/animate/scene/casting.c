/* Makes each layer that is ever seen an actor of the trace, and tells the gates what it means. */
#include "animate/scene/stage.h"
#include "base/text.h"
#include "rig/play/channel.h"
#include "rig/play/envelope.h"
#include "sinew/limits.h"

/* Poses a second. Below this a footfall or a flick has too few to be told from a shake. */
static const double SMOOTH_RATE = 20;

typedef struct casting_call {
    sn_context *cx;
    const sn_take *take;
    const sn_scene_layer *layer;
    bool *leaders; /* per layer: the layer itself, and those whose moves it follows */
    sn_casting casting;
    SN_LIST(sn_contact) contacts;
    SN_LIST(sn_intent) intents;
} casting_call;

static bool holds(const sn_scene_layer *holder, int prop)
{
    for (int i = 0; i < holder->hold_count; i++) {
        if (holder->holds[i].prop == prop) {
            return true;
        }
    }
    return false;
}

static void mark_leaders(const sn_shot *shot, int index, bool with_limbs, bool *marked)
{
    if (index < 0 || marked[index]) {
        return;
    }
    const sn_scene_layer *layer = &shot->layers[index];
    marked[index] = true;
    mark_leaders(shot, layer->parent.layer, with_limbs, marked);
    mark_leaders(shot, layer->walker, with_limbs, marked);
    mark_leaders(shot, layer->parallax != 1 ? shot->camera.followed.layer : -1, with_limbs, marked);
    for (int other = 0; other < shot->layer_count; other++) {
        if (holds(&shot->layers[other], index) || (with_limbs && holds(layer, other))) {
            mark_leaders(shot, other, with_limbs, marked);
        }
    }
    for (int i = 0; with_limbs && i < layer->reach_count; i++) {
        mark_leaders(shot, layer->reaches[i].target.layer, with_limbs, marked);
    }
}

/* The least number of frames that is a multiple of every hold that reaches the layer. */
static int stride_of(sn_context *cx, const sn_set *set, int layer)
{
    SN_SCRATCH(scratch, cx);
    bool *leaders = SN_NEW(&scratch, bool, set->shot->layer_count);
    int stride = 1;
    if (leaders) {
        mark_leaders(set->shot, layer, true, leaders);
    }
    for (int i = 0; leaders && i < set->shot->layer_count; i++) {
        const int step = stride;
        while (leaders[i] && stride % set->members[i].frames_held != 0) {
            stride += step;
        }
    }
    return stride;
}

/* A layer gives way to the morph that it takes part in. */
static void time_casting(const sn_stage *stage, int shot, int layer, sn_casting *casting)
{
    const sn_take *take = &stage->takes[shot];
    const sn_set *set = &take->set;
    double first = take->first;
    double last = take->last;
    for (int at = layer; at >= 0; at = set->shot->layers[at].parent.layer) {
        const sn_time_span span = set->shot->layers[at].span;
        first = sn_max(first, set->offset + ceil(span.from * set->rate - 1e-6));
        last = sn_min(last, set->offset + floor(span.to * set->rate + 1e-6));
    }
    for (int i = 0; shot > 0 && i < set->shot->transition.pair_count; i++) {
        if (set->shot->transition.pairs[i].to == layer) {
            first = sn_max(first, take->first + take->overlap + 1);
        }
    }
    const sn_take *next = shot + 1 < stage->scene->shot_count ? take + 1 : NULL;
    for (int i = 0; next && i < next->set.shot->transition.pair_count; i++) {
        if (next->set.shot->transition.pairs[i].from == layer) {
            last = sn_min(last, next->first - 1);
        }
    }
    casting->first = (int)sn_min(first, SN_MAX_FRAMES + 1);
    casting->last = (int)sn_max(last, -1);
}

/* A contact is due only in frames that show a pose from within it. */
static void add_contact(casting_call *self, sn_contact contact, int frames_held)
{
    const sn_set *set = &self->take->set;
    const double opens = set->offset + ceil(contact.from * set->rate - 1e-6);
    const double first = sn_max(ceil(opens / frames_held) * frames_held, self->casting.first);
    const double last =
        sn_min(set->offset + floor(contact.to * set->rate + 1e-6), self->casting.last);
    contact.from = first / set->rate;
    contact.to = last / set->rate;
    (void)(first > last || SN_PUSH(self->cx, &self->contacts, contact));
}

static void add_intent(casting_call *self, sn_intent intent)
{
    const sn_set *set = &self->take->set;
    intent.from += set->offset / set->rate;
    intent.to += set->offset / set->rate;
    (void)SN_PUSH(self->cx, &self->intents, intent);
}

static void allow_on_roots(casting_call *self, sn_intent_kind kind, double from, double to)
{
    const sn_rig *rig = self->layer->rig;
    for (int bone = 0; bone < rig->bone_count; bone++) {
        if (rig->bones[bone].parent < 0) {
            add_intent(
                self,
                (sn_intent){.kind = kind, .bone = rig->bones[bone].name, .from = from, .to = to});
        }
    }
}

static void allow_step(casting_call *self, double time)
{
    allow_on_roots(self, SN_INTENT_STEP, time, time);
}

static void allow_stepped_keys(casting_call *self, const sn_channel *channel)
{
    const sn_curve *curve = &channel->curve;
    for (int key = 0; key + 1 < curve->key_count; key++) {
        if (curve->easings[key].shape == SN_EASE_STEPPED) {
            allow_step(self, curve->times[key + 1]);
        }
    }
}

static void allow_flips(casting_call *self, const sn_channel *mirror)
{
    const sn_set *set = &self->take->set;
    bool was_mirrored = sn_set_number(set, mirror, 0) >= 0.5;
    for (int frame = 1; frame <= set->last_frame && !sn_channel_is_constant(mirror); frame++) {
        const bool is_mirrored = sn_set_number(set, mirror, frame / set->rate) >= 0.5;
        if (is_mirrored != was_mirrored) {
            allow_step(self, (frame - 0.5) / set->rate);
        }
        was_mirrored = is_mirrored;
    }
}

/* Where a whole rig may jump, so may whatever follows it. */
static void allow_leaps_of(casting_call *self, const sn_member *leader)
{
    const sn_rig *rig = leader->layer->rig;
    const sn_constraints *constraints = &sn_player_clip(leader->player)->constraints;
    for (int i = 0; i < constraints->intent_count; i++) {
        const sn_intent *intent = &constraints->intents[i];
        const int bone = intent->bone ? SN_FIND(rig->bones, rig->bone_count, intent->bone) : -1;
        const bool jumps = intent->kind == SN_INTENT_STEP || intent->kind == SN_INTENT_RESET;
        if (jumps && bone == 0) {
            allow_on_roots(self, intent->kind, intent->from, intent->to);
        }
    }
}

/* Returns whether anything can move the layer as a whole. */
static bool allow_meant_jumps(casting_call *self)
{
    const sn_shot *shot = self->take->set.shot;
    bool moves = false;
    for (int i = 0; i < shot->layer_count; i++) {
        const sn_scene_layer *leader = &shot->layers[i];
        const sn_channel *keyed[] = {&leader->position,  &leader->rotation,
                                     &leader->scale,     &shot->camera.center,
                                     &shot->camera.zoom, &shot->camera.rotation};
        const int count = leader->parallax != 1 ? SN_COUNT(keyed) : SN_COUNT(keyed) / 2;
        for (int k = 0; self->leaders[i] && k < count; k++) {
            allow_stepped_keys(self, keyed[k]);
            moves = moves || !sn_channel_is_constant(keyed[k]) || leader != self->layer;
        }
        if (self->leaders[i] && leader != self->layer && leader->rig) {
            allow_leaps_of(self, &self->take->set.members[i]);
        }
        if (self->leaders[i]) {
            allow_flips(self, &leader->mirror);
            moves = moves || !sn_channel_is_constant(&leader->mirror) || leader->reach_count > 0;
        }
    }
    return moves;
}

bool sn_stage_add_actor(sn_context *cx, sn_stage *stage, sn_rig *rig,
                        const sn_constraints *constraints, sn_casting casting)
{
    sn_actor actor;
    if (!sn_actor_init(cx, &actor, rig, constraints)) {
        return false;
    }
    casting.bounds = SN_EMPTY_BOX;
    actor.casting = SN_COPY(cx, sn_casting, &casting, 1);
    return actor.casting && SN_PUSH(cx, &stage->actors, actor);
}

static bool cast_layer(sn_context *cx, sn_stage *stage, int shot, int layer)
{
    SN_SCRATCH(scratch, cx);
    sn_take *take = &stage->takes[shot];
    const sn_member *member = &take->set.members[layer];
    casting_call self = {
        .cx = cx,
        .take = take,
        .layer = member->layer,
        .leaders = SN_NEW(&scratch, bool, take->set.shot->layer_count),
        .casting = {.name = member->layer->name,
                    .shot = shot,
                    .stride = stride_of(cx, &take->set, layer),
                    .repeat = member->layer->repeat},
    };
    time_casting(stage, shot, layer, &self.casting);
    if (!self.leaders || self.casting.first > self.casting.last) {
        return self.leaders != NULL;
    }
    mark_leaders(take->set.shot, layer, false, self.leaders);
    const bool moves = allow_meant_jumps(&self);
    if (self.casting.stride > 1 && take->set.rate / self.casting.stride < SMOOTH_RATE) {
        allow_on_roots(&self, SN_INTENT_OSCILLATION, 0, INFINITY);
    }
    sn_constraints constraints = sn_player_clip(member->player)->constraints;
    for (int i = 0; i < constraints.contact_count; i++) {
        add_contact(&self, constraints.contacts[i], member->frames_held);
    }
    for (int i = 0; i < constraints.intent_count; i++) {
        if (!moves || constraints.intents[i].kind != SN_INTENT_STILL) {
            add_intent(&self, constraints.intents[i]);
        }
    }
    constraints.contacts = self.contacts.items;
    constraints.contact_count = self.contacts.count;
    constraints.intents = self.intents.items;
    constraints.intent_count = self.intents.count;
    take->actors[layer] = stage->actors.count;
    return !sn_failed(cx) &&
           sn_stage_add_actor(cx, stage, member->layer->rig, &constraints, self.casting);
}

bool sn_cast_take(sn_context *cx, sn_stage *stage, int shot)
{
    sn_take *take = &stage->takes[shot];
    const int count = take->set.shot->layer_count;
    take->actors = SN_NEW(cx, int, count);
    for (int layer = 0; layer < count && !sn_failed(cx); layer++) {
        take->actors[layer] = -1;
        if (take->set.members[layer].player) {
            cast_layer(cx, stage, shot, layer);
        }
    }
    return !sn_failed(cx);
}
