/* The names of a limb's pieces mean different things beside different neighbours. */
#include "build/recognise/reading.h"

/* Beside a "forearm", an "arm" that does not cover it is the upper arm; likewise for the others. */
static void narrow_whole_limb(sn_reading *self, sn_role whole, sn_side side)
{
    const sn_role upper = whole + 1;
    const sn_role lower = whole + 2;
    const bool has_upper = sn_reading_has(self, (sn_roles)1 << upper, side);
    if (has_upper == sn_reading_has(self, (sn_roles)1 << lower, side)) {
        return;
    }
    const sn_int_list named =
        sn_reading_leaves(self, (sn_roles)1 << (has_upper ? upper : lower), side);
    const sn_int_list leaves = sn_reading_leaves(self, (sn_roles)1 << whole, side);
    const sn_patch half = sn_reading_union(self, named, side);
    if (leaves.count == 0 || named.count == 0 ||
        self->layers[self->layers[named.items[0]].owner].meaning.is_clothes ||
        2 * sn_patch_overlap(half, sn_reading_union(self, leaves, side)) > half.count) {
        return;
    }
    for (int i = 0; i < leaves.count; i++) {
        sn_layer_reading *leaf = &self->layers[leaves.items[i]];
        leaf->role = leaf->is_shared ? leaf->role : has_upper ? lower : upper;
    }
    sn_reading_guess(self, "\"%s\" is taken as %s: the limb's other half has a name of its own",
                     sn_artwork_label(self->artwork, self->layers[leaves.items[0]].owner).text,
                     sn_nth_word(SN_ROLE_WORDS, (int)(has_upper ? lower : upper)).text);
}

/* A "hand" that grows straight out of the torso is all the arm there is. */
static void widen_stub(sn_reading *self, sn_side side)
{
    const sn_int_list leaves = sn_reading_leaves(self, SN_ROLE(HAND), side);
    if (leaves.count == 0 || self->markers.count > 0 ||
        sn_reading_has(self, SN_ARM_ROLES & ~SN_ROLE(HAND), side) ||
        sn_patch_gap(self->cx, &self->grid, sn_reading_union(self, leaves, side),
                     sn_reading_patch(self, SN_TRUNK_ROLES, SN_SIDE_NONE)) > self->grid.step ||
        sn_find_sleeve(self, side).sleeve.count > 0) {
        return;
    }
    for (int i = 0; i < leaves.count; i++) {
        self->layers[leaves.items[i]].role = SN_ROLE_ARM;
    }
    sn_reading_guess(self, "\"%s\" is taken as arm: it grows straight out of the torso",
                     sn_artwork_label(self->artwork, self->layers[leaves.items[0]].owner).text);
}

/* A "hand" that has no poses and lies within its arm is paint on the arm's own hand. */
static void absorb_overlay(sn_reading *self, sn_side side)
{
    const sn_int_list leaves = sn_reading_leaves(self, SN_ROLE(HAND), side);
    const sn_patch hand = sn_reading_union(self, leaves, side);
    const int covered = sn_patch_overlap(hand, sn_reading_patch(self, SN_ROLE(ARM), side));
    if (leaves.count == 0 || self->is_sheet || covered <= 0.9 * hand.count) {
        return;
    }
    for (int i = 0; i < self->leaves.count; i++) {
        if (sn_reading_leaf(self, i)->variant && sn_reading_leaf(self, i)->role == SN_ROLE_HAND) {
            return;
        }
    }
    for (int i = 0; i < leaves.count; i++) {
        self->layers[leaves.items[i]].role = SN_ROLE_ARM;
    }
    sn_reading_guess(self, "\"%s\" is taken as arm: the arm's own shape has the hand in it",
                     sn_artwork_label(self->artwork, self->layers[leaves.items[0]].owner).text);
}

void sn_settle_limb_roles(sn_reading *self)
{
    SN_EACH_SIDE (side) {
        narrow_whole_limb(self, SN_ROLE_ARM, side);
        narrow_whole_limb(self, SN_ROLE_LEG, side);
        absorb_overlay(self, side);
        widen_stub(self, side);
    }
}
