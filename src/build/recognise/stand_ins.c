/* Names that the shapes contradict, and art that stands in for a head or a torso with no name. */
#include "build/recognise/reading.h"
#include "geometry/box.h"

/* The share of the figure's area from which unnamed art may be a head or a torso. */
static const double SMALLEST_STAND_IN = 0.08;

static void disown(sn_reading *self, int owner)
{
    const sn_int_list leaves = sn_reading_leaves_in(self, owner);
    self->layers[owner].is_guessed = true;
    for (int i = 0; i < leaves.count; i++) {
        sn_layer_reading *leaf = &self->layers[leaves.items[i]];
        if (leaf->owner == owner) {
            leaf->has_role = false;
            leaf->owner = -1;
        }
    }
}

/* A "shadow" high on the figure is shading, and a "cap" far from the head is a knee's. */
static void doubt_names(sn_reading *self)
{
    const sn_box head =
        sn_patch_box(&self->grid, sn_reading_patch(self, SN_ROLE(HEAD), SN_SIDE_NONE));
    const sn_box round_head = sn_box_grow(head, sn_box_extent(head) / 2);
    const double low = sn_mix(self->box.min.y, self->box.max.y, 0.7);
    for (int i = 1; i < self->artwork->layers.count; i++) {
        const sn_layer_reading *layer = &self->layers[i];
        if (layer->owner != i || layer->is_left_out || layer->is_mapped || layer->variant) {
            continue;
        }
        const sn_vec2 size = sn_box_size(layer->box);
        const bool is_shading =
            layer->role == SN_ROLE_GROUND && (layer->box.min.y < low || size.x < 1.5 * size.y);
        const bool is_astray = layer->role > SN_ROLE_HEAD && !sn_box_is_empty(head) &&
                               sn_box_is_empty(sn_box_intersection(layer->box, round_head));
        if (is_shading || is_astray ||
            (layer->meaning.is_detail && layer->role != SN_ROLE_GROUND &&
             layer->meaning.label == SN_LABEL_NONE && sn_roles_have(SN_LIMB_ROLES, layer->role))) {
            disown(self, i);
        }
    }
}

/* "hair" that is painted behind the head is its back. */
static void sort_hair(sn_reading *self)
{
    const sn_int_list head = sn_reading_leaves(self, SN_ROLE(HEAD), SN_SIDE_NONE);
    for (int i = 0; head.count > 0 && i < self->leaves.count; i++) {
        sn_layer_reading *leaf = sn_reading_leaf(self, i);
        if (!leaf->has_role || leaf->role != SN_ROLE_HAIR_FRONT) {
            continue;
        }
        const sn_layer_reading *owner = &self->layers[leaf->owner];
        if (self->leaves.items[i] < head.items[0] && owner->meaning.label != SN_LABEL_NEAR) {
            leaf->role = SN_ROLE_HAIR_BACK;
        }
    }
}

static bool is_all_stray(const sn_reading *self, int layer)
{
    const sn_int_list leaves = sn_reading_leaves_in(self, layer);
    for (int i = 0; i < leaves.count; i++) {
        if (self->layers[leaves.items[i]].has_role) {
            return false;
        }
    }
    return leaves.count > 0;
}

typedef struct candidate {
    int layer, area;
} candidate;

/* The largest art with no role whose middle is between two heights. */
static void find_stray(const sn_reading *self, int group, sn_vec2 heights, candidate *best)
{
    SN_EACH_CHILD (child, self->artwork, group) {
        if (!is_all_stray(self, child)) {
            find_stray(self, child, heights, best);
            continue;
        }
        const sn_patch patch =
            sn_reading_union(self, sn_reading_leaves_in(self, child), SN_SIDE_NONE);
        const double y = sn_patch_centre(&self->grid, patch).y;
        if (y >= heights.x && y <= heights.y && patch.count > best->area) {
            *best = (candidate){child, patch.count};
        }
    }
}

static int stray_between(const sn_reading *self, double top, double bottom)
{
    const int whole = sn_reading_union(self, self->leaves, SN_SIDE_NONE).count;
    candidate best = {-1, (int)(SMALLEST_STAND_IN * whole)};
    find_stray(self, self->top, (sn_vec2){top, bottom}, &best);
    return best.layer;
}

/* The group with no name that holds the face's features, and no part of the body; or -1. */
static int group_round_face(const sn_reading *self)
{
    SN_EACH_CHILD (child, self->artwork, self->top) {
        const sn_int_list leaves = sn_reading_leaves_in(self, child);
        sn_roles held = 0;
        bool has_strays = false;
        for (int i = 0; i < leaves.count; i++) {
            const sn_layer_reading *leaf = &self->layers[leaves.items[i]];
            held |= leaf->has_role ? (sn_roles)1 << leaf->role : 0;
            has_strays |= !leaf->has_role;
        }
        if (self->layers[child].meaning.kind == SN_MEANS_NOTHING && has_strays && held != 0 &&
            (held & ~SN_HEAD_ROLES) == 0) {
            return child;
        }
    }
    return -1;
}

static void find_head(sn_reading *self)
{
    const sn_patch torso = sn_reading_patch(self, SN_TRUNK_ROLES, SN_SIDE_NONE);
    if (self->is_sheet) {
        const int group = group_round_face(self);
        if (group >= 0) {
            sn_reading_assign(self, group, SN_ROLE_HEAD, SN_SIDE_NONE, "it holds the face");
        } else if (self->unnamed.count == 1) {
            sn_reading_assign(self, self->unnamed.items[0], SN_ROLE_HEAD, SN_SIDE_NONE,
                              "it is the only group with no name");
        }
        return;
    }
    const sn_box face =
        sn_patch_box(&self->grid, sn_reading_patch(self, SN_HEAD_ROLES, SN_SIDE_NONE));
    const double bottom = torso.count > 0          ? sn_patch_box(&self->grid, torso).min.y
                          : !sn_box_is_empty(face) ? face.max.y + sn_box_extent(face) / 2
                                                   : -INFINITY;
    const int head = stray_between(self, -INFINITY, bottom);
    if (head >= 0) {
        sn_reading_assign(self, head, SN_ROLE_HEAD, SN_SIDE_NONE,
                          torso.count > 0 ? "it is the largest art above the torso"
                                          : "it is the largest art behind the face");
    }
}

static int largest_garment(const sn_reading *self)
{
    const sn_roles garments = SN_ROLE(COAT) | SN_ROLE(COAT_BACK);
    candidate best = {-1, 0};
    for (int i = 0; i < self->leaves.count; i++) {
        const sn_layer_reading *leaf = sn_reading_leaf(self, i);
        if (sn_leaf_is(leaf, garments, SN_SIDE_NONE) && leaf->patch.count > best.area) {
            best = (candidate){leaf->owner, leaf->patch.count};
        }
    }
    return best.layer;
}

static void find_torso(sn_reading *self)
{
    const int garment = largest_garment(self);
    if (garment >= 0) {
        disown(self, garment);
        sn_reading_assign(self, garment, SN_ROLE_TORSO, SN_SIDE_NONE, "there is none under it");
        return;
    }
    const sn_patch head = sn_reading_patch(self, SN_ROLE(HEAD), SN_SIDE_NONE);
    const sn_patch legs = sn_reading_patch(self, SN_LEG_ROLES, SN_SIDE_NONE);
    if (head.count == 0 && !sn_reading_has(self, SN_LIMB_ROLES, SN_SIDE_NONE)) {
        return;
    }
    const int torso =
        stray_between(self, head.count > 0 ? sn_patch_box(&self->grid, head).max.y : -INFINITY,
                      legs.count > 0 ? sn_patch_centre(&self->grid, legs).y : INFINITY);
    if (torso >= 0) {
        sn_reading_assign(self, torso, SN_ROLE_TORSO, SN_SIDE_NONE,
                          "it is the largest art where a torso belongs");
    }
}

void sn_find_stand_ins(sn_reading *self)
{
    doubt_names(self);
    /* Art with markers and no named limbs is sorted by position instead. */
    const bool has_only_markers =
        self->markers.count > 0 &&
        !sn_reading_has(self, SN_LIMB_ROLES | SN_TRUNK_ROLES, SN_SIDE_NONE) && !self->is_sheet;
    if (!has_only_markers && !sn_reading_has(self, SN_ROLE(HEAD), SN_SIDE_NONE)) {
        find_head(self);
    }
    if (!has_only_markers && !sn_reading_has(self, SN_ROLE(TORSO), SN_SIDE_NONE) &&
        self->declared_plan != SN_PLAN_FACE) {
        find_torso(self);
    }
    if (!has_only_markers && !sn_reading_has(self, SN_ROLE(HEAD), SN_SIDE_NONE) &&
        !self->is_sheet) {
        find_head(self);
    }
    sort_hair(self);
}
