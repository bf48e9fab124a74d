#include "rig/play/layers.h"

#include "base/text.h"
#include "rig/play/freedoms.h"
#include "rig/play/needs.h"
#include "rig/play/swaps.h"

typedef struct layering {
    sn_context *cx;
    const sn_rig *rig;
    sn_layers *layers;
    SN_LIST(sn_ik) iks;
    SN_LIST(sn_link) links;
    SN_LIST(sn_contact) contacts;
    SN_LIST(sn_intent) intents;
    sn_note_list takeovers, dropped;
} layering;

static const char *owner_of(const layering *self, sn_tenure tenure)
{
    return tenure.layer ? tenure.layer->motion.file : self->rig->file;
}

/* One action giving way to the next is what its motion asks for, and no news. */
static void note_takeover(layering *self, sn_tenure later, sn_tenure earlier, const char *what,
                          bool for_good)
{
    if (later.layer->outer && earlier.layer && later.layer->outer == earlier.layer->outer) {
        return;
    }
    (void)SN_PUSH(self->cx, &self->takeovers,
                  sn_format(self->cx, "%s takes over %s from %s%s", owner_of(self, later), what,
                            owner_of(self, earlier), for_good ? "" : " while it plays"));
}

/* A motion that says nothing of its spans, and ends early, then fades out of what it took. */
static sn_tenure tenure_of(const layering *self, const sn_layer *layer, bool takes_over)
{
    const sn_clip *clip = &self->layers->clip;
    const sn_motion *motion = &layer->motion;
    const double end = layer->start + motion->duration;
    const bool ends_early = !motion->loop && end < (clip->frame_count - 1) / clip->rate - 1e-6;
    sn_tenure tenure = {layer, {-INFINITY, layer->window.to, 0, layer->window.fade_out}};
    if (takes_over && ends_early && !layer->outer && motion->blending.span_count == 0) {
        tenure.span = (sn_time_span){-INFINITY, end + SN_USUAL_FADE, 0, SN_USUAL_FADE};
    }
    return tenure;
}

static bool is_for_good(sn_tenure tenure)
{
    return !sn_layer_fades(tenure.layer) && !isfinite(tenure.span.to);
}

static int slot_of(layering *self, const sn_track *track)
{
    sn_layers *layers = self->layers;
    for (int i = 0; i < layers->slots.count; i++) {
        const sn_slot slot = layers->slots.items[i];
        if (slot.target == track->target && slot.property == track->property) {
            return i;
        }
    }
    const bool added = SN_PUSH(self->cx, &layers->slots, (sn_slot){track->target, track->property});
    return added ? layers->slots.count - 1 : -1;
}

/* The topmost track on a slot that is, or is not, the layer's own; or NULL. */
static const sn_layered_track *top_track(const sn_layers *layers, int slot, const sn_layer *layer,
                                         bool is_own)
{
    for (int i = layers->tracks.count - 1; i >= 0; i--) {
        const sn_layered_track *track = &layers->tracks.items[i];
        if (track->slot == slot && (track->tenure.layer == layer) == is_own) {
            return track;
        }
    }
    return NULL;
}

/* In a crossfade the outgoing action keeps its full weight on a value until the incoming one has
 * covered it, or the value would sag toward its rest in between. */
static void hold_until_covered(sn_layers *layers, const sn_layered_track *later)
{
    const sn_layer *layer = later->tenure.layer;
    const double covered = layer->window.from + layer->window.fade_in;
    if (!layer->outer || layer->mix || layer->motion.blending.span_count > 0 ||
        sn_span_release(layer->window) < covered) {
        return;
    }
    for (int i = 0; i < layers->tracks.count; i++) {
        sn_tenure *tenure = &layers->tracks.items[i].tenure;
        if (layers->tracks.items[i].slot == later->slot && tenure->layer->outer == layer->outer &&
            fabs(sn_span_release(tenure->span) - layer->window.from) < SN_SAME_TIME) {
            tenure->span = (sn_time_span){-INFINITY, covered, 0, 0};
        }
    }
}

static void drop_tracks_beneath(sn_layers *layers, const sn_layered_track *later)
{
    sn_layered_track *tracks = layers->tracks.items;
    int kept = 0;
    for (int i = 0; i < layers->tracks.count; i++) {
        if (tracks[i].slot != later->slot || tracks[i].tenure.layer == later->tenure.layer) {
            tracks[kept++] = tracks[i];
        }
    }
    layers->tracks.count = kept;
}

static bool add_track(layering *self, const sn_layer *layer, const sn_track *track)
{
    static const char *const PROPERTIES[] = {".rotate", ".x", ".y",       ".scale", ".scaleX",
                                             ".scaleY", "",   ".stretch", ".widen"};
    sn_layers *layers = self->layers;
    const bool is_control = track->property == SN_PROPERTY_CONTROL;
    const bool has_spans = track->blending.span_count > 0;
    sn_layered_track layered = {.track = track, .slot = slot_of(self, track)};
    const sn_layered_track *sibling = top_track(layers, layered.slot, layer, true);
    const sn_layered_track *beneath = top_track(layers, layered.slot, layer, false);
    /* One motion's tracks on a bone's property combine. */
    const bool combines = sibling && !is_control && !has_spans;
    layered.stands = is_control && self->rig->controls[track->target].choices;
    layered.adds = combines || track->blending.additive || layer->motion.blending.additive ||
                   (layer->outer && layer->outer->motion.blending.additive);
    const bool gives_back = beneath && !layered.adds && !layered.stands && !has_spans;
    layered.tenure = combines ? sibling->tenure : tenure_of(self, layer, gives_back);
    if (beneath && !layered.adds) {
        const bool for_good = is_for_good(layered.tenure) && !has_spans;
        note_takeover(self, layered.tenure, beneath->tenure,
                      sn_phrase_of("%s%s", track->name, PROPERTIES[track->property]).text,
                      for_good);
        if (for_good) {
            drop_tracks_beneath(layers, &layered);
        } else if (!has_spans) {
            hold_until_covered(layers, &layered);
        }
    }
    return layered.slot >= 0 && SN_PUSH(self->cx, &layers->tracks, layered);
}

/* A chain that fades is solved after the one that it takes over from, and mixes with it. */
static bool add_ik(layering *self, const sn_ik *ik, const sn_layer *layer)
{
    sn_tenure *tenures = self->layers->ik_tenures.items;
    sn_tenure tenure = layer ? tenure_of(self, layer, false) : (sn_tenure){0};
    for (int i = self->iks.count - 1; layer && i >= 0; i--) {
        if (tenures[i].layer == layer || self->iks.items[i].lower != ik->lower) {
            continue;
        }
        tenure = tenure_of(self, layer, tenures[i].layer != NULL);
        note_takeover(self, tenure, tenures[i],
                      sn_phrase_of("IK chain %s", self->iks.items[i].name).text,
                      is_for_good(tenure));
        if (is_for_good(tenure)) {
            self->iks.items[i] = *ik;
            tenures[i] = tenure;
            return true;
        }
        break;
    }
    return SN_PUSH(self->cx, &self->iks, *ik) &&
           SN_PUSH(self->cx, &self->layers->ik_tenures, tenure);
}

static bool add_link(layering *self, const sn_link *link, const sn_layer *layer)
{
    sn_tenure *tenures = self->layers->link_tenures.items;
    sn_tenure tenure = layer ? tenure_of(self, layer, false) : (sn_tenure){0};
    for (int i = self->links.count - 1; layer && i >= 0; i--) {
        sn_link *known = &self->links.items[i];
        if (tenures[i].layer == layer || known->bone != link->bone || known->kind != link->kind) {
            continue;
        }
        tenure = tenure_of(self, layer, tenures[i].layer != NULL);
        note_takeover(self, tenure, tenures[i], sn_phrase_of("constraint %s", known->name).text,
                      is_for_good(tenure));
        if (is_for_good(tenure)) {
            *known = *link;
            tenures[i] = tenure;
            return true;
        }
        break;
    }
    return SN_PUSH(self->cx, &self->links, *link) &&
           SN_PUSH(self->cx, &self->layers->link_tenures, tenure);
}

/* Promises hold only while the layer has its full weight; permissions while it has any. */
static bool add_spans(layering *self, const sn_layer *layer)
{
    SN_SCRATCH(scratch, self->cx);
    const sn_constraints *own = &layer->motion.constraints;
    const sn_clip *clip = &self->layers->clip;
    sn_span_list spans = {0};
    for (int i = 0; i < own->contact_count && !sn_failed(self->cx); i++) {
        sn_contact contact = own->contacts[i];
        const sn_time_span span = {.from = contact.from, .to = contact.to};
        spans.count = 0;
        sn_layer_map_span(&scratch, layer, clip, span, true, &spans);
        for (int k = 0; k < spans.count; k++) {
            contact.from = spans.items[k].from;
            contact.to = spans.items[k].to;
            (void)SN_PUSH(self->cx, &self->contacts, contact);
        }
    }
    for (int i = 0; i < own->intent_count && !sn_failed(self->cx); i++) {
        sn_intent intent = own->intents[i];
        const sn_time_span span = {.from = intent.from, .to = intent.to};
        spans.count = 0;
        sn_layer_map_span(&scratch, layer, clip, span, intent.kind == SN_INTENT_STILL, &spans);
        for (int k = 0; k < spans.count; k++) {
            intent.from = spans.items[k].from;
            intent.to = spans.items[k].to;
            (void)SN_PUSH(self->cx, &self->intents, intent);
        }
    }
    return !sn_failed(self->cx);
}

/* `owner` is NULL for the rig's own constraints, which `layer` then only times. */
static bool add_constraints(layering *self, const sn_layer *layer, const sn_layer *owner)
{
    const sn_constraints *own = &layer->motion.constraints;
    for (int i = 0; i < own->ik_count; i++) {
        if (!add_ik(self, &own->iks[i], owner)) {
            return false;
        }
    }
    for (int i = 0; i < own->link_count; i++) {
        if (!add_link(self, &own->links[i], owner)) {
            return false;
        }
    }
    return add_spans(self, layer);
}

static bool add_contents(layering *self, const sn_layer *layer)
{
    for (int i = 0; i < layer->motion.track_count; i++) {
        if (!add_track(self, layer, &layer->motion.tracks[i])) {
            return false;
        }
    }
    return add_constraints(self, layer, layer);
}

/* One motion plays on a whole cast by dropping what a rig lacks, but dropping all is a mistake. */
static void warn_of_idle_motion(const layering *self, const sn_motion *motion)
{
    const bool is_speech = SN_FIND(motion->tracks, motion->track_count, "speech") >= 0;
    sn_warn(
        self->cx, motion->file, NULL, "this moves nothing, since %s has %s", self->rig->file,
        is_speech
            ? "no mouth that opens; name its layer \"mouth\", or mark it in a map or a joints file"
            : "none of the controls that it keys; see rig-build --describe");
}

static sn_layer *begin_layer(layering *self, const sn_motion *motion)
{
    const sn_layer blank = {.start = motion->start, .speed = 1, .window = SN_ALWAYS};
    sn_layer *layer = SN_COPY(self->cx, sn_layer, &blank, 1);
    const bool begun = layer && SN_PUSH(self->cx, &self->layers->layers, layer) &&
                       sn_motion_bind(self->cx, self->rig, motion, &layer->motion, &self->dropped);
    if (begun && motion->track_count > 0 && layer->motion.track_count == 0) {
        warn_of_idle_motion(self, motion);
    }
    return begun ? layer : NULL;
}

static sn_time_span window_of_cue(const sn_motion *motion, int index)
{
    const sn_cue *cue = &motion->cues[index];
    sn_time_span window = {cue->start > 0 ? cue->start : -INFINITY, cue->end,
                           cue->start > 0 ? cue->fade : 0, cue->fade};
    for (int i = index + 1; i < motion->cue_count; i++) {
        const sn_cue *next = &motion->cues[i];
        if (next->start > cue->start && next->start < sn_span_release(window)) {
            window.to = next->start + next->fade;
            window.fade_out = next->fade;
            break;
        }
    }
    return window;
}

static bool add_cue(layering *self, sn_layer *outer, int index)
{
    const sn_rig *rig = self->rig;
    const sn_cue *cue = &outer->motion.cues[index];
    sn_motion action = rig->actions[SN_FIND(rig->actions, rig->action_count, cue->action)].motion;
    action.file = sn_format(self->cx, "action:%s", cue->action);
    sn_layer *layer = action.file ? begin_layer(self, &action) : NULL;
    if (!layer) {
        return false;
    }
    const bool is_full = sn_channel_is_constant(&cue->mix) && cue->mix.curve.values[0] >= 1;
    layer->outer = outer;
    layer->start = cue->start + action.start / cue->speed;
    layer->speed = cue->speed;
    layer->window = window_of_cue(&outer->motion, index);
    layer->mix = is_full ? NULL : &cue->mix;
    self->layers->mixes_by_controls |=
        cue->mix.by >= 0 || cue->mix.factor_count > 0 || cue->mix.expression;
    return add_contents(self, layer);
}

static bool add_motion(layering *self, const sn_motion *motion)
{
    sn_layer *layer = begin_layer(self, motion);
    if (!layer) {
        return false;
    }
    if (motion->start > 0 && motion->blending.span_count == 0) {
        layer->window.fade_in = sn_min(SN_USUAL_FADE, motion->start);
        layer->window.from = motion->start - layer->window.fade_in;
    }
    for (int i = 0; i < layer->motion.cue_count; i++) {
        if (!add_cue(self, layer, i)) {
            return false;
        }
    }
    return add_contents(self, layer);
}

bool sn_layers_build(sn_context *cx, const sn_rig *rig, const sn_play_options *options,
                     const double *held, sn_layers *layers)
{
    layering self = {.cx = cx, .rig = rig, .layers = layers};
    sn_layer own = {.motion = {.file = rig->file, .duration = rig->duration, .loop = rig->loop},
                    .speed = 1,
                    .window = SN_ALWAYS};
    layers->own_clock = rig->loop ? SN_COPY(cx, sn_motion, &own.motion, 1) : NULL;
    if (!sn_clip_set_times(cx, rig, options, &layers->clip) ||
        !sn_rig_constraints_with_swaps(cx, rig, &own.motion.constraints) ||
        !add_constraints(&self, &own, NULL)) {
        return false;
    }
    for (int i = 0; i < options->motion_count; i++) {
        if (!add_motion(&self, &options->motions[i])) {
            return false;
        }
    }
    layers->clip.constraints = (sn_constraints){
        .ik_count = self.iks.count,
        .iks = self.iks.items,
        .link_count = self.links.count,
        .links = self.links.items,
        .contact_count = self.contacts.count,
        .contacts = self.contacts.items,
        .intent_count = self.intents.count,
        .intents = self.intents.items,
    };
    layers->clip.takeover_count = self.takeovers.count;
    layers->clip.takeovers = self.takeovers.items;
    layers->clip.dropped_count = self.dropped.count;
    layers->clip.dropped = self.dropped.items;
    return !sn_failed(cx) && sn_freedoms_derive(cx, rig, options, held, layers);
}
