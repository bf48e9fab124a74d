#include "measure/control_intents.h"

#include <string.h>

#include "base/text.h"
#include "rig/drawing.h"

typedef struct intent_source {
    const sn_rig *rig;
    const sn_intent_set *controls;
} intent_source;

static sn_intent_set of_control(intent_source source, const char *name)
{
    const int control = SN_FIND(source.rig->controls, source.rig->control_count, name);
    return control < 0 ? 0 : source.controls[control];
}

static bool is_name_letter(char c)
{
    return sn_is_digit(c) || c == '_' || (sn_lower(c) >= 'a' && sn_lower(c) <= 'z');
}

static bool mentions(const char *code, const char *name)
{
    for (const char *at = strstr(code, name); at; at = strstr(at + 1, name)) {
        if ((at == code || !is_name_letter(at[-1])) && !is_name_letter(at[strlen(name)])) {
            return true;
        }
    }
    return false;
}

/* The intents of the controls that a channel, or NULL, reads. */
static sn_intent_set of_channel(intent_source source, const sn_channel *channel)
{
    if (!channel) {
        return 0;
    }
    sn_intent_set found = channel->by_name ? of_control(source, channel->by_name) : 0;
    for (int i = 0; i < channel->factor_count; i++) {
        found |= of_control(source, channel->factors[i].name);
    }
    for (int i = 0; channel->expression && i < source.rig->control_count; i++) {
        if (source.controls[i] &&
            mentions(channel->expression->source, source.rig->controls[i].name)) {
            found |= source.controls[i];
        }
    }
    return found;
}

static bool has_any(const sn_rig *rig, const sn_intent_set *controls)
{
    for (int i = 0; i < rig->control_count; i++) {
        if (controls[i]) {
            return true;
        }
    }
    return false;
}

static void pass_to_controls(const sn_rig *rig, sn_intent_set *controls)
{
    const intent_source source = {rig, controls};
    for (int i = 0; i < rig->driver_count; i++) {
        const sn_track *driver = &rig->drivers[i];
        const int driven = SN_FIND(rig->controls, rig->control_count, driver->name);
        if (driver->property == SN_PROPERTY_CONTROL && driven >= 0) {
            controls[driven] |= of_channel(source, &driver->value);
        }
    }
    for (int i = 0; i < rig->control_count; i++) {
        for (int term = 0; term < rig->controls[i].term_count; term++) {
            controls[i] |= of_channel(source, &rig->controls[i].terms[term]);
        }
    }
}

void sn_control_intents_to_bones(const sn_actor *actor, sn_intent_set *controls,
                                 sn_intent_set *bones)
{
    const sn_rig *rig = actor->rig;
    if (!has_any(rig, controls)) {
        return;
    }
    pass_to_controls(rig, controls);
    const intent_source source = {rig, controls};
    for (int i = 0; i < rig->driver_count; i++) {
        const sn_track *driver = &rig->drivers[i];
        const int bone = SN_FIND(rig->bones, rig->bone_count, driver->name);
        if (driver->property != SN_PROPERTY_CONTROL && bone >= 0) {
            bones[bone] |= of_channel(source, &driver->value);
        }
    }
    const sn_constraints *constraints = &actor->constraints;
    for (int i = 0; i < constraints->ik_count; i++) {
        bones[constraints->iks[i].upper] |= of_channel(source, &constraints->iks[i].mix);
    }
    for (int i = 0; i < constraints->link_count; i++) {
        bones[constraints->links[i].bone] |= of_channel(source, &constraints->links[i].mix);
    }
}

static sn_intent_set of_deformer(intent_source source, const sn_deformer *deformer)
{
    sn_intent_set found = of_channel(source, &deformer->mix);
    switch (deformer->kind) {
    case SN_DEFORMER_BEND:
        return found | of_channel(source, &deformer->bend.angle);
    case SN_DEFORMER_PUSH:
        return found | of_channel(source, &deformer->push.center) |
               of_channel(source, &deformer->push.radius) |
               of_channel(source, &deformer->push.offset);
    case SN_DEFORMER_STRETCH:
        return found | of_channel(source, &deformer->stretch.factor);
    case SN_DEFORMER_SQUASH:
        return found | of_channel(source, &deformer->squash.anchor) |
               of_channel(source, &deformer->squash.axis) |
               of_channel(source, &deformer->squash.factor);
    case SN_DEFORMER_WARP:
        for (int i = 0; i < deformer->warp.channel_count; i++) {
            found |= of_channel(source, &deformer->warp.offsets[i]);
        }
        return found;
    case SN_DEFORMER_PINS:
        for (int i = 0; i < deformer->pins.pin_count; i++) {
            found |= of_channel(source, &deformer->pins.pins[i].target);
        }
        return found;
    default:
        return found;
    }
}

static void add_to_run(sn_intent_set *points, int count, sn_intent_set more)
{
    for (int i = 0; more && i < count; i++) {
        points[i] |= more;
    }
}

static void pass_to_outline(intent_source source, const sn_node *node, const sn_outline *outline,
                            sn_intent_set *points)
{
    sn_intent_set found = of_channel(source, node->pucker) | of_channel(source, outline->keys);
    for (int i = 0; i < outline->track_count; i++) {
        found |= of_channel(source, &outline->tracks[i].value);
    }
    for (int i = 0; i < outline->morph_count; i++) {
        found |= of_channel(source, &outline->morphs[i].weight);
    }
    add_to_run(points + outline->first_point, 3 * sn_outline_as_filled(outline).posed_count, found);
}

static void pass_to_mesh(intent_source source, const sn_part *part, const sn_morph *morph,
                         sn_intent_set *points)
{
    const sn_intent_set found = of_channel(source, &morph->weight);
    for (int shape = 0; found && shape < morph->shape_count; shape++) {
        const sn_vec2 *offsets = morph->shapes[shape].offsets;
        for (int i = 0; i < part->point_count; i++) {
            points[i] |= offsets[i].x != 0 || offsets[i].y != 0 ? found : 0;
        }
    }
}

void sn_control_intents_to_points(const sn_rig *rig, const sn_intent_set *controls,
                                  const sn_part *part, sn_intent_set *points)
{
    if (!has_any(rig, controls)) {
        return;
    }
    const intent_source source = {rig, controls};
    sn_intent_set whole = of_channel(source, part->shown);
    for (int i = 0; i < part->deformer_count; i++) {
        whole |= of_deformer(source, &part->deformers[i]);
    }
    add_to_run(points, part->point_count, whole);
    for (int i = 0; i < part->morph_count; i++) {
        pass_to_mesh(source, part, &part->morphs[i], points);
    }
    for (int i = 0; part->drawing && i < part->drawing->node_count; i++) {
        const sn_node *node = part->drawing->nodes[i];
        for (int outline = 0; outline < node->outline_count; outline++) {
            pass_to_outline(source, node, &node->outlines[outline], points);
        }
    }
}
