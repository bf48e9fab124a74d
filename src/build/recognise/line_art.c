/* A face that is painted as flat colours under one layer of lines. Its colours are named like
 * features, but to move one would pull it out of its lines and leave a hole. */
#include "build/recognise/reading.h"

#define INKED_ROLES (SN_ROLE(EYE) | SN_ROLE(MOUTH) | SN_ROLE(TONGUE))

/* The shares of a rim that line art lies on. */
static const double ON_FEATURE = 0.6;
static const double ON_SKULL = 0.25;

static double inked_share(const sn_reading *self, sn_patch patch, sn_patch ink)
{
    SN_SCRATCH(scratch, self->cx);
    const sn_patch grown = sn_patch_grown(&scratch, &self->grid, patch, 1);
    const double inked = sn_patch_overlap(grown, ink) - sn_patch_overlap(patch, ink);
    return inked / sn_max(grown.count - patch.count, 1);
}

/* The most that the leaf at `index` inks of any with these roles behind it. */
static double most_inked(const sn_reading *self, int index, sn_roles roles)
{
    double most = 0;
    for (int i = 0; i < index; i++) {
        const sn_layer_reading *leaf = sn_reading_leaf(self, i);
        if (sn_leaf_is(leaf, roles, SN_SIDE_NONE)) {
            most =
                sn_max(most, inked_share(self, leaf->patch, sn_reading_leaf(self, index)->patch));
        }
    }
    return most;
}

/* Replacement drawings, or a map, show that the author means the features to move. */
static bool is_meant_to_move(const sn_reading *self)
{
    for (int i = 0; i < self->leaves.count; i++) {
        const sn_layer_reading *leaf = sn_reading_leaf(self, i);
        if (leaf->has_role && sn_roles_have(INKED_ROLES, leaf->role) &&
            (leaf->variant || self->layers[leaf->owner].is_mapped)) {
            return true;
        }
    }
    return false;
}

static void keep_still(sn_reading *self, int index)
{
    const sn_layer_reading *lines = sn_reading_leaf(self, index);
    const sn_phrase name = sn_artwork_label(self->artwork, self->leaves.items[index]);
    for (int i = 0; i < index; i++) {
        sn_layer_reading *leaf = sn_reading_leaf(self, i);
        if (sn_leaf_is(leaf, SN_HEAD_ROLES & ~SN_ROLE(HEAD), SN_SIDE_NONE) &&
            inked_share(self, leaf->patch, lines->patch) > 0) {
            leaf->has_role = leaf->is_shared = false;
            sn_reading_assign(self, self->leaves.items[i], SN_ROLE_HEAD, SN_SIDE_NONE,
                              sn_phrase_of("its lines are on \"%s\"", name.text).text);
        }
    }
    sn_warn(self->cx, self->artwork->rig->file, NULL,
            "\"%s\" has the lines of the whole face, so its features stay still; to blink and "
            "talk, give each eye and the mouth a layer with its own lines, over a whole face",
            name.text);
}

void sn_mind_line_art(sn_reading *self)
{
    if (!self->artwork->pasted || is_meant_to_move(self)) {
        return;
    }
    for (int i = self->leaves.count - 1; i > 0 && !sn_failed(self->cx); i--) {
        const sn_layer_reading *leaf = sn_reading_leaf(self, i);
        if (leaf->is_guessed && sn_leaf_is(leaf, SN_ROLE(HEAD), SN_SIDE_NONE) &&
            most_inked(self, i, INKED_ROLES) >= ON_FEATURE &&
            most_inked(self, i, SN_ROLE(HEAD)) >= ON_SKULL) {
            keep_still(self, i);
            return;
        }
    }
}
