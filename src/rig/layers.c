#include "rig/layers.h"

#include <string.h>

#include "base/text.h"
#include "rig/bind.h"
#include "rig/swaps.h"
#include "sinew/limits.h"

static const double TIME_TOLERANCE = 1e-9;

typedef struct layering {
    sn_context *cx;
    const sn_rig *rig;
    sn_layers *layers;
    SN_LIST(sn_ik) iks;
    SN_LIST(sn_link) links;
    SN_LIST(sn_contact) contacts;
    SN_LIST(sn_intent) intents;
    SN_LIST(const char *) takeovers;
} layering;

double sn_motion_time(const sn_motion *motion, double clip_time)
{
    if (!motion || clip_time <= motion->duration + TIME_TOLERANCE) {
        return clip_time;
    }
    return motion->loop ? fmod(clip_time + TIME_TOLERANCE, motion->duration) - TIME_TOLERANCE
                        : motion->duration;
}

static bool is_whole(double count)
{
    return fabs(count - rint(count)) < 1e-6;
}

static bool time_clip(sn_context *cx, const sn_rig *rig, const sn_play_options *options,
                      sn_clip *clip)
{
    const sn_motion own = {.duration = rig->duration, .rate = rig->rate, .loop = rig->loop};
    const sn_motion *motions = options->motion_count > 0 ? options->motions : &own;
    const int count = options->motion_count > 0 ? options->motion_count : 1;
    double longest = 0;
    double highest_rate = 0;
    for (int i = 0; i < count; i++) {
        longest = sn_max(longest, motions[i].duration);
        highest_rate = sn_max(highest_rate, motions[i].rate);
    }
    const double duration = options->duration > 0 ? options->duration : longest;
    clip->rate = options->rate > 0 ? options->rate : highest_rate;
    clip->rate = clip->rate > 0 ? clip->rate : 30;
    const double frames = duration * clip->rate;
    if (frames > SN_MAX_FRAMES) {
        return sn_fail(cx, options->motion_count > 0 ? motions[0].file : rig->file, "duration",
                       "the clip would have %.0f frames, past the limit of %d; lower the frame "
                       "rate or split the motion",
                       frames, SN_MAX_FRAMES);
    }
    clip->frame_count = (int)ceil(frames - 1e-6) + 1;
    clip->loop = is_whole(frames);
    for (int i = 0; i < count; i++) {
        clip->loop = clip->loop && motions[i].loop && is_whole(duration / motions[i].duration);
    }
    return true;
}

static void note_takeover(layering *self, const sn_motion *later, const sn_motion *earlier,
                          const char *what)
{
    const char *note =
        sn_format(self->cx, "%s takes over %s from %s", later ? later->file : self->rig->file, what,
                  earlier ? earlier->file : self->rig->file);
    if (note) {
        (void)SN_PUSH(self->cx, &self->takeovers, note);
    }
}

/* Tracks of one motion add up; those of earlier motions on the same value are dropped. */
static void drop_overridden_tracks(layering *self, const sn_layered_track *later)
{
    static const char *const PROPERTIES[] = {".rotate", ".x", ".y",       ".scale", ".scaleX",
                                             ".scaleY", "",   ".stretch", ".widen"};
    sn_layered_track *tracks = self->layers->tracks.items;
    int kept = 0;
    for (int i = 0; i < self->layers->tracks.count; i++) {
        const sn_track *track = &tracks[i].track;
        if (tracks[i].motion != later->motion && track->target == later->track.target &&
            track->property == later->track.property) {
            note_takeover(self, later->motion, tracks[i].motion,
                          sn_phrase_of("%s%s", track->name, PROPERTIES[track->property]).text);
        } else {
            tracks[kept++] = tracks[i];
        }
    }
    self->layers->tracks.count = kept;
}

static bool add_ik(layering *self, const sn_ik *ik, const sn_motion *motion)
{
    const sn_motion **motions = self->layers->ik_motions.items;
    for (int i = 0; i < self->iks.count; i++) {
        if (motions[i] != motion && self->iks.items[i].lower == ik->lower) {
            note_takeover(self, motion, motions[i],
                          sn_phrase_of("IK chain %s", self->iks.items[i].name).text);
            self->iks.items[i] = *ik;
            motions[i] = motion;
            return true;
        }
    }
    return SN_PUSH(self->cx, &self->iks, *ik) &&
           SN_PUSH(self->cx, &self->layers->ik_motions, motion);
}

static bool add_link(layering *self, const sn_link *link, const sn_motion *motion)
{
    const sn_motion **motions = self->layers->link_motions.items;
    for (int i = 0; i < self->links.count; i++) {
        sn_link *known = &self->links.items[i];
        if (motions[i] != motion && known->bone == link->bone && known->kind == link->kind) {
            note_takeover(self, motion, motions[i],
                          sn_phrase_of("constraint %s", known->name).text);
            *known = *link;
            motions[i] = motion;
            return true;
        }
    }
    return SN_PUSH(self->cx, &self->links, *link) &&
           SN_PUSH(self->cx, &self->layers->link_motions, motion);
}

/* A loop shorter than the clip repeats, and what it declares repeats with it. */
static bool add_spans(layering *self, const sn_constraints *bound, const sn_motion *motion)
{
    const sn_clip *clip = &self->layers->clip;
    const double length = (clip->frame_count - 1) / clip->rate;
    const double period = motion && motion->loop ? motion->duration : 0;
    const int repeats =
        period > 0 ? (int)sn_clamp(ceil(length / period - 1e-6), 1, SN_MAX_FRAMES) : 1;
    for (int i = 0; i < bound->contact_count; i++) {
        sn_contact contact = bound->contacts[i];
        const bool throughout =
            period > 0 && contact.from <= 0 && contact.to >= period - TIME_TOLERANCE;
        contact.to = throughout ? length : contact.to;
        for (int k = 0; k < (throughout ? 1 : repeats) && contact.from <= length; k++) {
            if (!SN_PUSH(self->cx, &self->contacts, contact)) {
                return false;
            }
            contact.from += period;
            contact.to = sn_min(contact.to + period, length);
        }
    }
    for (int i = 0; i < bound->intent_count; i++) {
        sn_intent intent = bound->intents[i];
        for (int k = 0; k < (isfinite(intent.to) ? repeats : 1); k++) {
            if (!SN_PUSH(self->cx, &self->intents, intent)) {
                return false;
            }
            intent.from += period;
            intent.to += period;
        }
    }
    return true;
}

static bool add_constraints(layering *self, const sn_constraints *bound, const sn_motion *motion)
{
    for (int i = 0; i < bound->ik_count; i++) {
        if (!add_ik(self, &bound->iks[i], motion)) {
            return false;
        }
    }
    for (int i = 0; i < bound->link_count; i++) {
        if (!add_link(self, &bound->links[i], motion)) {
            return false;
        }
    }
    return add_spans(self, bound, motion);
}

static bool add_motion(layering *self, const sn_motion *motion)
{
    SN_SCRATCH(scratch, self->cx);
    sn_track *tracks = SN_COPY(&scratch, sn_track, motion->tracks, motion->track_count);
    sn_constraints bound = motion->constraints;
    bound.iks = SN_COPY(&scratch, sn_ik, bound.iks, bound.ik_count);
    bound.links = SN_COPY(&scratch, sn_link, bound.links, bound.link_count);
    bound.contacts = SN_COPY(&scratch, sn_contact, bound.contacts, bound.contact_count);
    if (sn_failed(self->cx) ||
        !sn_bind_tracks(self->cx, self->rig, tracks, motion->track_count, motion->file, "tracks") ||
        !sn_bind_constraints(self->cx, self->rig, &bound, motion->file)) {
        return false;
    }
    for (int i = 0; i < motion->track_count; i++) {
        const sn_layered_track layered = {tracks[i], motion};
        drop_overridden_tracks(self, &layered);
        if (!SN_PUSH(self->cx, &self->layers->tracks, layered)) {
            return false;
        }
    }
    return add_constraints(self, &bound, motion);
}

static bool check_ik_allows(layering *self, const sn_layered_track *layered)
{
    const sn_track *track = &layered->track;
    const bool shifts = track->property == SN_PROPERTY_X || track->property == SN_PROPERTY_Y;
    const bool shears =
        track->property == SN_PROPERTY_SCALE_X || track->property == SN_PROPERTY_SCALE_Y;
    const char *file = layered->motion ? layered->motion->file : self->rig->file;
    for (int i = 0; i < self->iks.count; i++) {
        const sn_ik *ik = &self->iks.items[i];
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

/* A track that moves or scales a bone is the author's word that its lengths may change. */
static bool derive_intent(layering *self, const sn_track *track)
{
    if (track->property == SN_PROPERTY_ROTATE || track->property == SN_PROPERTY_CONTROL) {
        return true;
    }
    const bool shifts = track->property == SN_PROPERTY_X || track->property == SN_PROPERTY_Y;
    const sn_intent intent = {
        .kind = shifts ? SN_INTENT_SHIFT : SN_INTENT_SCALE, .bone = track->name, .to = INFINITY};
    for (int i = 0; i < self->intents.count; i++) {
        const sn_intent *known = &self->intents.items[i];
        if (known->kind == intent.kind && known->bone && strcmp(known->bone, intent.bone) == 0) {
            return true;
        }
    }
    return SN_PUSH(self->cx, &self->intents, intent);
}

bool sn_layers_build(sn_context *cx, const sn_rig *rig, const sn_play_options *options,
                     sn_layers *layers)
{
    layering self = {.cx = cx, .rig = rig, .layers = layers};
    const sn_motion own = {.file = rig->file, .duration = rig->duration, .loop = true};
    layers->own_clock = rig->loop ? SN_COPY(cx, sn_motion, &own, 1) : NULL;
    sn_constraints constraints;
    if (!time_clip(cx, rig, options, &layers->clip) ||
        !sn_rig_constraints_with_swaps(cx, rig, &constraints) ||
        !add_constraints(&self, &constraints, layers->own_clock)) {
        return false;
    }
    for (int i = 0; i < options->motion_count; i++) {
        if (!add_motion(&self, &options->motions[i])) {
            return false;
        }
    }
    for (int i = 0; i < rig->driver_count; i++) {
        if (!SN_PUSH(cx, &layers->tracks, (sn_layered_track){rig->drivers[i], layers->own_clock})) {
            return false;
        }
    }
    for (int i = 0; i < layers->tracks.count; i++) {
        if (!check_ik_allows(&self, &layers->tracks.items[i]) ||
            !derive_intent(&self, &layers->tracks.items[i].track)) {
            return false;
        }
    }
    for (int i = 0; i < self.links.count; i++) {
        /* Attaching a bone moves it within its parent, as a track would. */
        const sn_link *link = &self.links.items[i];
        const sn_layered_track shift = {
            {.name = link->bone_name, .target = link->bone, .property = SN_PROPERTY_X},
            layers->link_motions.items[i]};
        if (link->kind == SN_LINK_ATTACH &&
            !(check_ik_allows(&self, &shift) && derive_intent(&self, &shift.track))) {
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
    return !sn_failed(cx);
}
