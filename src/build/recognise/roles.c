/* From names to roles. A leaf takes the role of the innermost named layer round it, unless that
 * name only describes a detail of the part that it is in. */
#include <string.h>

#include "build/recognise/reading.h"

static bool is_part(const sn_reading *self, int layer)
{
    return self->layers[layer].meaning.kind == SN_MEANS_PART && !self->layers[layer].is_left_out;
}

static sn_role role_named(const sn_reading *self, int layer)
{
    return (sn_role)self->layers[layer].meaning.value;
}

/* A group called "body" or "head" that holds a part of that name and other limbs too is the whole
 * figure. */
static void demote_wrapper(sn_reading *self, int group)
{
    const sn_role role = role_named(self, group);
    bool holds_itself = false;
    bool holds_others = false;
    for (int i = group + 1; i < sn_reading_layer(self, group)->end; i++) {
        if (is_part(self, i) && !self->layers[i].meaning.is_detail) {
            holds_itself |= role_named(self, i) == role && !self->layers[i].meaning.is_clothes;
            holds_others |= sn_region_of(role_named(self, i)) != sn_region_of(role);
        }
    }
    if (holds_itself && holds_others && !self->layers[group].is_mapped) {
        self->layers[group].meaning = sn_name_read(self->options->vocabulary, NULL, false);
        sn_reading_guess(self, "the outer \"%s\" is taken as a plain group: it holds other parts",
                         sn_artwork_label(self->artwork, group).text);
    }
}

/* Children of a mouth, an eye or a hand may be named for their variants alone. */
static void read_variant_children(sn_reading *self, int group)
{
    const sn_meaning *outer = &self->layers[group].meaning;
    SN_EACH_CHILD (child, self->artwork, group) {
        sn_layer_reading *layer = &self->layers[child];
        if (layer->meaning.kind > SN_MEANS_UNKNOWN || layer->is_mapped) {
            continue;
        }
        const sn_meaning variant = sn_name_read_variant(self->options->vocabulary,
                                                        sn_artwork_label(self->artwork, child).text,
                                                        (sn_role)outer->value);
        if (variant.kind == SN_MEANS_PART) {
            layer->meaning = variant;
            layer->meaning.term = outer->term;
            layer->meaning.label = outer->label;
            /* Minifiers call shapes "a", "b" and "c". */
            layer->meaning.variant_is_unsure =
                strlen(variant.variant) == 1 && sn_art_layer_is_leaf(sn_reading_layer(self, child));
        }
    }
}

static bool shows_plain_art(const sn_reading *self, int layer)
{
    const sn_layer_reading *read = &self->layers[layer];
    if (read->is_hidden || read->is_left_out || read->meaning.variant[0]) {
        return false;
    }
    SN_EACH_CHILD (child, self->artwork, layer) {
        if (shows_plain_art(self, child)) {
            return true;
        }
    }
    return sn_art_layer_is_leaf(sn_reading_layer(self, layer));
}

static bool has_resting_twin(const sn_reading *self, int variant)
{
    const sn_meaning *meaning = &self->layers[variant].meaning;
    for (int i = 1; i < self->artwork->layers.count; i++) {
        const sn_meaning *other = &self->layers[i].meaning;
        if (is_part(self, i) && other->value == meaning->value &&
            (other->label == meaning->label ||
             !sn_roles_have(SN_PAIRED_ROLES, role_named(self, i))) &&
            shows_plain_art(self, i)) {
            return true;
        }
    }
    return false;
}

/* What shows in the drawing must show in the rig, unless it is clearly a second drawing of a part.
 */
static void settle_variant(sn_reading *self, int index)
{
    sn_layer_reading *layer = &self->layers[index];
    const bool is_doubtful = layer->meaning.variant_is_unsure && !self->is_sheet;
    if (!layer->is_hidden && !layer->is_mapped && (is_doubtful || !has_resting_twin(self, index))) {
        layer->meaning.variant[0] = '\0';
    }
}

/* Whether a named layer is only a detail of the part `outer`. */
static bool yields_to(const sn_reading *self, int layer, int outer)
{
    const sn_meaning *own = &self->layers[layer].meaning;
    const sn_meaning *around = &self->layers[outer].meaning;
    const sn_role role = role_named(self, layer);
    const sn_role outer_role = role_named(self, outer);
    if (self->layers[layer].is_mapped) {
        return false;
    }
    if (around->variant[0] || own->is_detail || role == SN_ROLE_GROUND) {
        return true;
    }
    if (own->variant[0]) {
        return false;
    }
    if (role == outer_role) {
        const bool adds_side = own->label != SN_LABEL_NONE && around->label == SN_LABEL_NONE;
        return !adds_side && (!around->is_plural || around->label != SN_LABEL_NONE);
    }
    const bool in_limb = sn_roles_have(SN_LIMB_ROLES, outer_role);
    if (own->is_clothes) {
        return in_limb || sn_role_follows_head(outer_role) || self->is_sheet;
    }
    /* A shoe has a tongue, and a knee a cap. */
    return in_limb && sn_region_of(role) != sn_region_of(outer_role);
}

/* The label of a limb holds for all that is in it, since clones keep their original's name. */
static sn_side_label label_for(const sn_reading *self, int layer, int outer)
{
    const sn_meaning *own = &self->layers[layer].meaning;
    if (outer >= 0 && !self->layers[layer].is_mapped) {
        const sn_meaning *around = &self->layers[outer].meaning;
        for (sn_pair pair = 0; pair < SN_PAIR_COUNT; pair++) {
            if (sn_roles_have(sn_pair_roles(pair), (sn_role)own->value) &&
                sn_roles_have(sn_pair_roles(pair), (sn_role)around->value) && around->label) {
                return around->label;
            }
        }
    }
    for (int i = layer; i > sn_max(outer, self->top); i = sn_reading_layer(self, i)->parent) {
        if (self->layers[i].meaning.label != SN_LABEL_NONE) {
            return self->layers[i].meaning.label;
        }
    }
    return SN_LABEL_NONE;
}

static void choose_owner(sn_reading *self, int index)
{
    sn_layer_reading *layer = &self->layers[index];
    const int outer = self->layers[sn_reading_layer(self, index)->parent].owner;
    layer->owner = outer;
    if (is_part(self, index) && (outer < 0 || !yields_to(self, index, outer))) {
        layer->meaning.label = label_for(self, index, outer);
        layer->owner = index;
    }
    if (layer->owner >= 0) {
        const sn_layer_reading *owner = &self->layers[layer->owner];
        layer->has_role = true;
        layer->is_guessed = owner->is_guessed;
        layer->role = (sn_role)owner->meaning.value;
        layer->variant = owner->meaning.variant[0] ? owner->meaning.variant : NULL;
    }
}

/* Variants, teeth and tongues wait in hiding. A hidden group with anything else in it is a draft.
 */
static bool holds_only_spares(const sn_reading *self, int group)
{
    for (int i = group; i < sn_reading_layer(self, group)->end; i++) {
        const sn_layer_reading *layer = &self->layers[i];
        const bool is_spare =
            layer->variant || sn_leaf_is(layer, SN_ROLE(TEETH) | SN_ROLE(TONGUE), SN_SIDE_NONE);
        if (sn_art_layer_is_leaf(sn_reading_layer(self, i)) && !layer->is_left_out && !is_spare) {
            return false;
        }
    }
    return true;
}

static bool holds_a_part(const sn_reading *self, int group)
{
    for (int i = group; i < sn_reading_layer(self, group)->end; i++) {
        if (is_part(self, i)) {
            return true;
        }
    }
    return false;
}

/* Lists the outermost layers that are no part and hold none. */
static void list_unrecognised(sn_reading *self, int group)
{
    SN_EACH_CHILD (child, self->artwork, group) {
        const sn_layer_reading *layer = &self->layers[child];
        if (layer->owner >= 0 || sn_reading_leaves_in(self, child).count == 0) {
            continue;
        }
        if (holds_a_part(self, child)) {
            list_unrecognised(self, child);
        } else if (layer->meaning.kind == SN_MEANS_UNKNOWN) {
            (void)SN_PUSH(self->cx, &self->unknown, child);
        } else if (!sn_art_layer_is_leaf(sn_reading_layer(self, child))) {
            (void)SN_PUSH(self->cx, &self->unnamed, child);
        }
    }
}

void sn_read_roles(sn_reading *self)
{
    const int count = self->artwork->layers.count;
    for (int i = 1; i < count; i++) {
        if (is_part(self, i)) {
            read_variant_children(self, i);
            demote_wrapper(self, i);
        }
    }
    for (int i = 1; i < count; i++) {
        if (is_part(self, i) && self->layers[i].meaning.variant[0]) {
            settle_variant(self, i);
        }
    }
    self->layers[0].owner = -1;
    for (int i = 1; i < count; i++) {
        choose_owner(self, i);
    }
    for (int i = 1; i < count; i++) {
        const sn_art_layer *layer = sn_reading_layer(self, i);
        const bool is_detail = self->layers[i].owner >= 0 && !holds_a_part(self, i);
        if (layer->is_hidden && i != self->top && (is_detail || !holds_only_spares(self, i))) {
            sn_reading_leave_out(self, i);
        }
        if (sn_art_layer_is_leaf(layer) && !self->layers[i].is_left_out) {
            (void)SN_PUSH(self->cx, &self->leaves, i);
        }
    }
    list_unrecognised(self, self->top);
}
