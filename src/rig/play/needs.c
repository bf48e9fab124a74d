#include "rig/play/needs.h"

#include "base/text.h"
#include "rig/play/bind.h"
#include "rig/play/controls.h"

enum {
    MOST_LISTED = 40
};

typedef struct lack {
    const char *name;
    const char *kind;
} lack;

typedef SN_LIST(lack) lack_list;

typedef struct checking {
    sn_context *cx;
    const sn_rig *rig;
    bool all_optional;
    lack_list required, optional;
    /* The item being checked. */
    bool is_optional, is_whole;
} checking;

static void begin_item(checking *self, bool optional)
{
    self->is_optional = optional || self->all_optional;
    self->is_whole = true;
}

/* A required item stays, so that binding can say where it is. */
static bool keeps_item(const checking *self)
{
    return self->is_whole || !self->is_optional;
}

static void need(checking *self, const char *kind, const char *name, bool is_there)
{
    lack_list *list = self->is_optional ? &self->optional : &self->required;
    self->is_whole = self->is_whole && is_there;
    if (!is_there && SN_FIND(list->items, list->count, name) < 0) {
        (void)SN_PUSH(self->cx, list, (lack){name, kind});
    }
}

static bool has_bone(const sn_rig *rig, const char *name)
{
    return !name || SN_FIND(rig->bones, rig->bone_count, name) >= 0;
}

static bool has_part(const sn_rig *rig, const char *name)
{
    return !name || SN_FIND(rig->parts, rig->part_count, name) >= 0;
}

static void need_bone(checking *self, const char *name)
{
    need(self, "bone", name, has_bone(self->rig, name));
}

static void need_bone_or_part(checking *self, const char *name)
{
    need(self, "bone or part", name, has_bone(self->rig, name) || has_part(self->rig, name));
}

static void need_control(checking *self, const char *name)
{
    const sn_rig *rig = self->rig;
    need(self, "control", name,
         !name || SN_FIND(rig->controls, rig->control_count, name) >= 0 ||
             sn_is_read_only_name(rig, name));
}

static void need_channel(checking *self, const sn_channel *channel)
{
    need_control(self, channel->by_name);
    for (int i = 0; i < channel->factor_count; i++) {
        need_control(self, channel->factors[i].name);
    }
}

static bool keeps_track(checking *self, const sn_track *track)
{
    begin_item(self, track->blending.optional);
    (track->property == SN_PROPERTY_CONTROL ? need_control : need_bone)(self, track->name);
    need_channel(self, &track->value);
    return keeps_item(self);
}

static bool keeps_ik(checking *self, const sn_ik *ik)
{
    begin_item(self, ik->optional);
    (ik->joint ? need_bone_or_part : need_bone)(self, ik->upper_name);
    need_bone(self, ik->joint ? NULL : ik->lower_name);
    need_bone(self, ik->target.bone_name);
    need_channel(self, &ik->mix);
    return keeps_item(self);
}

static bool keeps_link(checking *self, const sn_link *link)
{
    begin_item(self, link->optional);
    need_bone_or_part(self, link->bone_name);
    need_bone_or_part(self, link->part_name ? link->part_name : link->target.bone_name);
    need_channel(self, &link->mix);
    return keeps_item(self);
}

static bool keeps_contact(checking *self, const sn_contact *contact)
{
    begin_item(self, contact->optional);
    need_bone(self, contact->effector.bone_name);
    need_bone(self, contact->target.bone_name);
    return keeps_item(self);
}

static bool keeps_intent(checking *self, const sn_intent *intent)
{
    begin_item(self, intent->optional);
    need_bone(self, intent->bone);
    need(self, "part", intent->part, has_part(self->rig, intent->part));
    return keeps_item(self);
}

static bool keeps_cue(checking *self, const sn_cue *cue)
{
    const sn_rig *rig = self->rig;
    begin_item(self, cue->optional);
    need(self, "action", cue->action, SN_FIND(rig->actions, rig->action_count, cue->action) >= 0);
    need_channel(self, &cue->mix);
    return keeps_item(self);
}

/* Makes `items` a copy that has only those that `keeps` accepts. */
#define KEEP(cx, self, items, count, keeps)                                                        \
    do {                                                                                           \
        (items) = sn_copy(cx, items, (size_t)(count), sizeof *(items));                            \
        int kept = 0;                                                                              \
        for (int i = 0; (items) && i < (count); i++) {                                             \
            (items)[kept] = (items)[i];                                                            \
            kept += keeps(self, &(items)[i]);                                                      \
        }                                                                                          \
        (count) = kept;                                                                            \
    } while (0)

static bool refuse_missing(sn_context *cx, const lack_list *missing, const char *file)
{
    SN_SCRATCH(scratch, cx);
    const int listed = missing->count < MOST_LISTED ? missing->count : MOST_LISTED;
    const char *names = "";
    for (int i = 0; names && i < listed; i++) {
        names = sn_format(&scratch, "%s%sno %s \"%s\"", names, i > 0 ? ", " : "",
                          missing->items[i].kind, missing->items[i].name);
    }
    const sn_phrase rest = sn_phrase_of(" and lacks %d more", missing->count - listed);
    return names && sn_fail(cx, file, NULL,
                            "the rig has %s%s; play this on a rig that has them, or mark what "
                            "needs them \"optional\": true",
                            names, missing->count > listed ? rest.text : "");
}

static bool bind_cues(sn_context *cx, const sn_rig *rig, sn_motion *bound)
{
    for (int i = 0; i < bound->cue_count && !sn_failed(cx); i++) {
        sn_cue *cue = &bound->cues[i];
        const sn_phrase place = sn_phrase_of("actions[%d]", i);
        sn_bind_action(cx, rig, cue->action, bound->file, place.text);
        sn_bind_channel(cx, rig, &cue->mix, bound->file, place.text);
    }
    return !sn_failed(cx);
}

bool sn_motion_bind(sn_context *cx, const sn_rig *rig, const sn_motion *motion, sn_motion *bound,
                    sn_note_list *notes)
{
    SN_SCRATCH(scratch, cx);
    checking self = {.cx = &scratch, .rig = rig, .all_optional = motion->blending.optional};
    *bound = *motion;
    sn_constraints *constraints = &bound->constraints;
    KEEP(cx, &self, bound->tracks, bound->track_count, keeps_track);
    KEEP(cx, &self, bound->cues, bound->cue_count, keeps_cue);
    KEEP(cx, &self, constraints->iks, constraints->ik_count, keeps_ik);
    KEEP(cx, &self, constraints->links, constraints->link_count, keeps_link);
    KEEP(cx, &self, constraints->contacts, constraints->contact_count, keeps_contact);
    KEEP(cx, &self, constraints->intents, constraints->intent_count, keeps_intent);
    /* Binding words a lone name better: with its place, if none has moved, and the nearest name. */
    if (self.required.count > (self.optional.count > 0 ? 0 : 1)) {
        return refuse_missing(cx, &self.required, motion->file);
    }
    for (int i = 0; i < self.optional.count && !sn_failed(cx); i++) {
        const lack *missing = &self.optional.items[i];
        (void)SN_PUSH(cx, notes,
                      sn_format(cx, "%s plays without %s \"%s\", which the rig lacks", motion->file,
                                missing->kind, missing->name));
    }
    return !sn_failed(cx) && bind_cues(cx, rig, bound) &&
           sn_bind_tracks(cx, rig, bound->tracks, bound->track_count, motion->file, "tracks") &&
           sn_bind_constraints(cx, rig, constraints, motion->file);
}
