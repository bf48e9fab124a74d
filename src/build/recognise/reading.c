#include "build/recognise/reading.h"

#include <stdio.h>

#include "base/c_locale.h"

sn_roles sn_pair_roles(sn_pair pair)
{
    static const sn_roles ROLES[SN_PAIR_COUNT] = {
        SN_ARM_ROLES, SN_LEG_ROLES, SN_ROLE(EYE) | SN_ROLE(PUPIL) | SN_ROLE(BROW), SN_ROLE(EAR)};
    return ROLES[pair];
}

sn_roles sn_region_of(sn_role role)
{
    const sn_roles regions[] = {SN_HEAD_ROLES, SN_ARM_ROLES, SN_LEG_ROLES};
    for (int i = 0; i < SN_COUNT(regions); i++) {
        if (sn_roles_have(regions[i], role)) {
            return regions[i];
        }
    }
    return SN_ALL_ROLES & ~(SN_HEAD_ROLES | SN_LIMB_ROLES);
}

bool sn_leaf_is(const sn_layer_reading *leaf, sn_roles roles, sn_side side)
{
    return leaf->has_role && !leaf->variant && sn_roles_have(roles, leaf->role) &&
           (side == SN_SIDE_NONE || leaf->side == side || leaf->is_shared);
}

sn_int_list sn_reading_leaves(const sn_reading *self, sn_roles roles, sn_side side)
{
    sn_int_list found = {0};
    for (int i = 0; i < self->leaves.count; i++) {
        if (sn_leaf_is(sn_reading_leaf(self, i), roles, side)) {
            (void)SN_PUSH(self->cx, &found, self->leaves.items[i]);
        }
    }
    return found;
}

bool sn_reading_has(const sn_reading *self, sn_roles roles, sn_side side)
{
    for (int i = 0; i < self->leaves.count; i++) {
        if (sn_leaf_is(sn_reading_leaf(self, i), roles, side)) {
            return true;
        }
    }
    return false;
}

bool sn_reading_has_named(const sn_reading *self, sn_roles roles)
{
    for (int i = 0; i < self->leaves.count; i++) {
        const sn_layer_reading *leaf = sn_reading_leaf(self, i);
        if (sn_leaf_is(leaf, roles, SN_SIDE_NONE) && !leaf->is_guessed) {
            return true;
        }
    }
    return false;
}

static int first_leaf_from(const sn_reading *self, int layer)
{
    int low = 0;
    for (int high = self->leaves.count; low < high;) {
        const int middle = (low + high) / 2;
        if (self->leaves.items[middle] < layer) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

sn_int_list sn_reading_leaves_in(const sn_reading *self, int layer)
{
    const int first = first_leaf_from(self, layer);
    const int count = first_leaf_from(self, sn_reading_layer(self, layer)->end) - first;
    return (sn_int_list){.items = count > 0 ? self->leaves.items + first : NULL, .count = count};
}

static sn_patch share_of(sn_context *cx, const sn_reading *self, const sn_layer_reading *leaf,
                         sn_side side)
{
    if (!leaf->is_shared || side == SN_SIDE_NONE) {
        return leaf->patch;
    }
    return sn_patch_beyond(cx, &self->grid, leaf->patch, (sn_vec2){leaf->split, 0},
                           (sn_vec2){side == leaf->side ? -1 : 1, 0});
}

sn_patch sn_reading_union(const sn_reading *self, sn_int_list leaves, sn_side side)
{
    if (leaves.count <= 1) {
        return leaves.count == 0 ? (sn_patch){0}
                                 : share_of(self->cx, self, &self->layers[leaves.items[0]], side);
    }
    SN_SCRATCH(scratch, self->cx);
    sn_reading halves = *self;
    halves.cx = &scratch;
    const int half = leaves.count / 2;
    const sn_int_list back = {.items = leaves.items, .count = half};
    const sn_int_list front = {.items = leaves.items + half, .count = leaves.count - half};
    return sn_patch_union(self->cx, sn_reading_union(&halves, back, side),
                          sn_reading_union(&halves, front, side));
}

sn_patch sn_reading_patch(const sn_reading *self, sn_roles roles, sn_side side)
{
    return sn_reading_union(self, sn_reading_leaves(self, roles, side), side);
}

void sn_reading_leave_out(sn_reading *self, int layer)
{
    for (int i = layer; i < sn_reading_layer(self, layer)->end; i++) {
        self->layers[i].is_left_out = true;
    }
}

void sn_reading_guess(sn_reading *self, const char *format, ...)
{
    SN_IN_C_LOCALE();
    char text[SN_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    const char *copy = sn_copy_text(self->cx, text);
    (void)(copy && SN_PUSH(self->cx, &self->guesses, copy));
}

void sn_reading_assign(sn_reading *self, int layer, sn_role role, sn_side side, const char *reason)
{
    const sn_int_list leaves = sn_reading_leaves_in(self, layer);
    for (int i = 0; i < leaves.count; i++) {
        sn_layer_reading *leaf = &self->layers[leaves.items[i]];
        if (!leaf->has_role) {
            leaf->has_role = leaf->is_guessed = true;
            leaf->owner = layer;
            leaf->role = role;
            leaf->side = side;
        }
    }
    if (role == SN_ROLE_FIGURE) {
        sn_reading_guess(
            self, "\"%s\" is %sbound by position: %s", sn_artwork_label(self->artwork, layer).text,
            self->artwork->pasted ? "shared among any parts under it, or else " : "", reason);
    } else {
        sn_reading_guess(self, "\"%s\" is taken as %s: %s",
                         sn_artwork_label(self->artwork, layer).text,
                         sn_nth_word(SN_ROLE_WORDS, (int)role).text, reason);
    }
}
