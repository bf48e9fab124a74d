/* The stages in order, and then the binding of every name that they left. */
#include "base/number.h"
#include "base/text.h"
#include "build/puppet/head/head.h"
#include "build/puppet/skeleton.h"
#include "rig/play/bind.h"

/* Controls go as the standard table lists them, and formulas after them as they were made. */
static void sort_controls(sn_assembly *self)
{
    SN_SCRATCH(scratch, self->cx);
    sn_control *controls = self->rig->controls;
    int *ranks = SN_NEW(&scratch, int, self->rig->control_count);
    for (int i = 0; ranks && i < self->rig->control_count; i++) {
        const sn_control control = controls[i];
        const int rank =
            control.term_count > 0 ? INT32_MAX : sn_standard_rank(self->standard, control.name);
        int at = i;
        for (; at > 0 && ranks[at - 1] > rank; at--) {
            controls[at] = controls[at - 1];
            ranks[at] = ranks[at - 1];
        }
        controls[at] = control;
        ranks[at] = rank;
    }
}

static void bind(sn_assembly *self, sn_channel *channel)
{
    if (channel && channel->curve.key_count > 0) {
        sn_bind_channel(self->cx, self->rig, channel, self->rig->file, NULL);
    }
}

static void bind_morphs(sn_assembly *self, sn_morph *morphs, int count)
{
    for (int i = 0; i < count; i++) {
        bind(self, &morphs[i].weight);
    }
}

/* Digits that nobody can see would be most of a face's file, and of the time to read it. */
static void round_targets(sn_outline *outline)
{
    const int digits = 7;
    for (int i = 0; i < outline->morph_count; i++) {
        for (int k = 0; k < outline->morphs[i].shape_count; k++) {
            sn_vec2 *offsets = outline->morphs[i].shapes[k].offsets;
            for (int point = 0; point < 3 * outline->vertex_count; point++) {
                offsets[point].x = sn_round_significant(offsets[point].x, digits);
                offsets[point].y = sn_round_significant(offsets[point].y, digits);
            }
        }
    }
}

static void bind_node(sn_assembly *self, sn_node *node)
{
    bind(self, node->pucker);
    for (int field = 0; field < SN_LOOK_FIELD_COUNT; field++) {
        bind(self, node->look_tracks[field]);
    }
    for (int i = 0; i < node->outline_count; i++) {
        sn_outline *outline = &node->outlines[i];
        round_targets(outline);
        bind(self, outline->keys);
        bind_morphs(self, outline->morphs, outline->morph_count);
        for (int k = 0; k < outline->track_count; k++) {
            bind(self, &outline->tracks[k].value);
        }
    }
}

static void bind_deformer(sn_assembly *self, sn_deformer *deformer)
{
    bind(self, &deformer->mix);
    switch (deformer->kind) {
    case SN_DEFORMER_BEND:
        bind(self, &deformer->bend.angle);
        break;
    case SN_DEFORMER_PUSH:
        bind(self, &deformer->push.center);
        bind(self, &deformer->push.radius);
        bind(self, &deformer->push.offset);
        break;
    case SN_DEFORMER_STRETCH:
        bind(self, &deformer->stretch.factor);
        break;
    case SN_DEFORMER_SQUASH:
        bind(self, &deformer->squash.anchor);
        bind(self, &deformer->squash.axis);
        bind(self, &deformer->squash.factor);
        break;
    default:
        break;
    }
}

static void finish_part(sn_assembly *self, sn_part *part)
{
    bind(self, part->shown);
    bind(self, part->depth);
    bind_morphs(self, part->morphs, part->morph_count);
    for (int i = 0; i < part->deformer_count; i++) {
        bind_deformer(self, &part->deformers[i]);
    }
    if (part->drawing && sn_part_lay_out(self->cx, self->rig, part)) {
        for (int i = 0; i < part->drawing->node_count; i++) {
            bind_node(self, part->drawing->nodes[i]);
        }
    }
}

static bool finish(sn_assembly *self)
{
    sn_rig *rig = self->rig;
    sort_controls(self);
    for (int i = 0; i < rig->control_count; i++) {
        for (int k = 0; k < rig->controls[i].term_count; k++) {
            bind(self, &rig->controls[i].terms[k]);
        }
    }
    for (int i = 0; i < rig->part_count && !sn_failed(self->cx); i++) {
        finish_part(self, &rig->parts[i]);
    }
    return sn_bind_tracks(self->cx, rig, rig->drivers, rig->driver_count, rig->file, "drivers") &&
           sn_bind_constraints(self->cx, rig, &rig->constraints, rig->file);
}

bool sn_puppet_assemble(sn_context *cx, const sn_puppet *puppet, const sn_standard *standard,
                        sn_rig *rig, sn_figure *notes)
{
    sn_assembly self = {
        .cx = cx, .puppet = puppet, .standard = standard, .rig = rig, .notes = notes};
    if (!sn_assemble_skeleton(&self) || !sn_assemble_body(&self) || !sn_assemble_head(&self)) {
        return false;
    }
    sn_assemble_touches(&self);
    if (sn_failed(cx) || !sn_assemble_order(&self)) {
        return false;
    }
    sn_head_order_ears(&self);
    return finish(&self);
}
