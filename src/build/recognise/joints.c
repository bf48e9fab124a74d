/* The joints of the trunk, the head and the tail, and what all joints are found with. */
#include <string.h>

#include "build/recognise/centre_line.h"
#include "build/recognise/reading.h"
#include "geometry/box.h"

void sn_offer_joint(sn_reading *self, sn_joint_kind kind, sn_side side, sn_vec2 point,
                    sn_evidence evidence)
{
    if (!sn_puppet_has_joint(&self->puppet, kind, side)) {
        self->puppet.joints[kind][side] = (sn_joint){evidence, point};
    }
}

sn_vec2 sn_meeting_point(const sn_reading *self, sn_patch a, sn_patch b)
{
    SN_SCRATCH(scratch, self->cx);
    const sn_patch_grid *grid = &self->grid;
    const int gap = (int)sn_clamp(sn_patch_gap(&scratch, grid, a, b) / grid->step, 0,
                                  grid->rows + grid->columns);
    const int growth = 3 * gap / 4 + 1 + (gap > 0);
    const sn_patch both = sn_patch_intersection(&scratch, sn_patch_grown(&scratch, grid, a, growth),
                                                sn_patch_grown(&scratch, grid, b, growth));
    return both.count > 0 ? sn_patch_centre(grid, both)
                          : sn_patch_nearest(grid, b, sn_patch_centre(grid, a));
}

/* An origin may be an accident of the editor, so it must be on the art and close to the guess. */
static bool is_credible(const sn_reading *self, const sn_art_layer *layer, sn_patch art,
                        sn_vec2 guess, double radius)
{
    const double off_art = sn_patch_distance(&self->grid, art, layer->pivot);
    const double off_guess = sn_distance(layer->pivot, guess);
    if (layer->pivot_kind == SN_PIVOT_PLACED) {
        const double size = sn_box_extent(sn_patch_box(&self->grid, art));
        return off_art <= radius && off_guess <= sn_max(2 * radius, 0.4 * size);
    }
    const sn_box inside = sn_box_grow(sn_patch_box(&self->grid, art), -radius / 4);
    const bool is_corner = layer->pivot.x < inside.min.x && layer->pivot.y < inside.min.y;
    return layer->pivot_kind == SN_PIVOT_ORIGIN && off_art <= self->grid.step && !is_corner &&
           off_guess <= 0.8 * radius;
}

void sn_offer_pivot(sn_reading *self, sn_joint_kind kind, sn_side side, sn_roles roles,
                    sn_vec2 guess, double radius)
{
    const sn_int_list leaves = sn_reading_leaves(self, roles, side);
    const sn_patch art = sn_reading_union(self, leaves, side);
    for (int i = 0; i < leaves.count && !sn_puppet_has_joint(&self->puppet, kind, side); i++) {
        const sn_layer_reading *leaf = &self->layers[leaves.items[i]];
        const sn_art_layer *owner = sn_reading_layer(self, leaf->owner);
        const bool is_new = i == 0 || self->layers[leaves.items[i - 1]].owner != leaf->owner;
        if (is_new && !leaf->is_guessed && owner->pivot_kind != SN_PIVOT_NONE &&
            is_credible(self, owner, art, guess, radius)) {
            sn_offer_joint(self, kind, side, owner->pivot, SN_EVIDENCE_PIVOT);
        }
    }
    sn_offer_joint(self, kind, side, guess, SN_EVIDENCE_SHAPE);
}

/* The middle of the two sides' joints, or the only one. */
static bool between_sides(const sn_puppet *puppet, sn_joint_kind kind, sn_vec2 *middle)
{
    sn_vec2 sum = {0, 0};
    int count = 0;
    SN_EACH_SIDE (side) {
        if (sn_puppet_has_joint(puppet, kind, side)) {
            sum = sn_add(sum, puppet->joints[kind][side].point);
            count++;
        }
    }
    *middle = sn_scale(sum, 1 / sn_max(count, 1));
    return count > 0;
}

bool sn_neck_above_shoulders(const sn_reading *self, sn_vec2 *neck)
{
    sn_vec2 base;
    if (!between_sides(&self->puppet, SN_JOINT_SHOULDER, &base)) {
        return false;
    }
    const sn_patch_grid *grid = &self->grid;
    const sn_patch figure = sn_reading_union(self, self->leaves, SN_SIDE_NONE);
    const double height = base.y - sn_patch_exit(grid, figure, base, (sn_vec2){0, -1}).y;
    const int rows = (int)sn_clamp(0.55 * height / grid->step, 0, grid->rows);
    double narrowest = INFINITY;
    *neck = base;
    for (int row = 0; row <= rows; row++) {
        const sn_vec2 place = {base.x, base.y - row * grid->step};
        const sn_vec2 left = sn_patch_exit(grid, figure, place, (sn_vec2){-1, 0});
        const sn_vec2 right = sn_patch_exit(grid, figure, place, (sn_vec2){1, 0});
        if (right.x - left.x < narrowest) {
            narrowest = right.x - left.x;
            *neck = sn_lerp(left, right, 0.5);
        }
    }
    return true;
}

/* The middle of a patch's cells that lie within a share of its height from its top or bottom. */
static sn_vec2 end_of(const sn_reading *self, sn_patch patch, double direction, double share)
{
    const sn_box box = sn_patch_box(&self->grid, patch);
    const double y = sn_mix(box.min.y, box.max.y, direction > 0 ? 1 - share : share);
    return sn_patch_centre(&self->grid, sn_patch_beyond(self->cx, &self->grid, patch,
                                                        (sn_vec2){0, y}, (sn_vec2){0, direction}));
}

/* Among markers, it is under the chin: where the head's largest shape in front of the body ends.
 * Long hair hides the narrowing. */
static bool neck_among_markers(const sn_reading *self, sn_vec2 *neck)
{
    if (self->markers.count == 0 || sn_reading_has_named(self, SN_TRUNK_ROLES | SN_ROLE(NECK)) ||
        !sn_neck_above_shoulders(self, neck)) {
        return false;
    }
    const sn_int_list body = sn_reading_leaves(self, SN_TRUNK_ROLES, SN_SIDE_NONE);
    const sn_int_list head = sn_reading_leaves(self, SN_ROLE(HEAD), SN_SIDE_NONE);
    sn_patch face = {0};
    for (int i = 0; i < head.count; i++) {
        const sn_patch patch = self->layers[head.items[i]].patch;
        const bool is_in_front = body.count == 0 || head.items[i] > body.items[0];
        face = is_in_front && patch.count > face.count ? patch : face;
    }
    const sn_vec2 centre = sn_patch_centre(&self->grid, face);
    if (sn_patch_has(face, sn_cell_at(&self->grid, centre))) {
        *neck = sn_patch_exit(&self->grid, face, centre,
                              sn_direction(sn_angle_of(sn_sub(*neck, centre))));
    }
    return true;
}

static sn_vec2 neck_between_parts(const sn_reading *self, sn_patch head)
{
    const sn_patch neck = sn_reading_patch(self, SN_ROLE(NECK), SN_SIDE_NONE);
    const sn_patch below =
        neck.count > 0 ? neck : sn_reading_patch(self, SN_TRUNK_ROLES, SN_SIDE_NONE);
    if (head.count > 0) {
        return below.count > 0 ? sn_meeting_point(self, head, below) : end_of(self, head, 1, 0.15);
    }
    const sn_patch face = sn_reading_patch(self, SN_HEAD_ROLES, SN_SIDE_NONE);
    return face.count > 0    ? end_of(self, face, 1, 0.15)
           : below.count > 0 ? end_of(self, below, -1, 0.1)
                             : sn_box_middle(self->box);
}

static void infer_neck(sn_reading *self)
{
    const sn_patch head = sn_reading_patch(self, SN_ROLE(HEAD), SN_SIDE_NONE);
    const double radius = sn_box_extent(sn_patch_box(&self->grid, head)) / 6;
    sn_vec2 guess;
    if (!neck_among_markers(self, &guess)) {
        guess = neck_between_parts(self, head);
    }
    sn_offer_pivot(self, SN_JOINT_NECK, SN_SIDE_NONE, SN_ROLE(HEAD), guess, radius);
}

static void infer_crown(sn_reading *self)
{
    const sn_vec2 neck = self->puppet.joints[SN_JOINT_NECK][SN_SIDE_NONE].point;
    const sn_patch skull = sn_reading_patch(self, SN_ROLE(HEAD), SN_SIDE_NONE);
    sn_patch head = sn_reading_patch(self, SN_HEAD_ROLES & ~SN_ROLE(EAR), SN_SIDE_NONE);
    if (head.count == 0) {
        head = sn_patch_beyond(self->cx, &self->grid,
                               sn_reading_patch(self, SN_ROLE(FIGURE), SN_SIDE_NONE), neck,
                               (sn_vec2){0, -1});
    }
    if (head.count > 0) {
        const sn_vec2 crown = {sn_patch_centre(&self->grid, skull.count > 0 ? skull : head).x,
                               sn_patch_box(&self->grid, head).min.y - self->grid.step / 2};
        sn_offer_joint(self, SN_JOINT_CROWN, SN_SIDE_NONE, crown, SN_EVIDENCE_SHAPE);
    }
}

static void infer_pelvis(sn_reading *self)
{
    const sn_patch trunk = sn_reading_patch(self, SN_TRUNK_ROLES, SN_SIDE_NONE);
    sn_vec2 pelvis;
    if (!between_sides(&self->puppet, SN_JOINT_HIP, &pelvis)) {
        const sn_patch body =
            trunk.count > 0 ? trunk : sn_reading_union(self, self->leaves, SN_SIDE_NONE);
        pelvis = end_of(self, body, 1, 0.25);
    } else if (trunk.count > 0 && self->puppet.view != SN_VIEW_SIDE &&
               !(sn_puppet_has_joint(&self->puppet, SN_JOINT_HIP, SN_SIDE_LEFT) &&
                 sn_puppet_has_joint(&self->puppet, SN_JOINT_HIP, SN_SIDE_RIGHT))) {
        pelvis.x = end_of(self, trunk, 1, 0.25).x;
    }
    sn_offer_joint(self, SN_JOINT_PELVIS, SN_SIDE_NONE, pelvis, SN_EVIDENCE_SHAPE);
}

static void infer_tail(sn_reading *self)
{
    sn_joint *root = &self->puppet.joints[SN_JOINT_TAIL][SN_SIDE_NONE];
    sn_joint *tip = &self->puppet.joints[SN_JOINT_TAIL_TIP][SN_SIDE_NONE];
    const sn_patch tail = sn_reading_patch(self, SN_ROLE(TAIL), SN_SIDE_NONE);
    if (root->evidence && tip->evidence) {
        return;
    }
    const sn_vec2 anchor =
        root->evidence ? root->point : self->puppet.joints[SN_JOINT_PELVIS][SN_SIDE_NONE].point;
    const sn_vec2 away = sn_sub(sn_patch_centre(&self->grid, tail), anchor);
    const sn_limb_lie lie = {.anchor = anchor, .direction = sn_direction(sn_angle_of(away))};
    sn_centre_line line;
    if (tail.count == 0 || !sn_centre_line_trace(self->cx, &self->grid, tail, lie, &line)) {
        *root = *tip = (sn_joint){0};
        return;
    }
    const double inset = sn_min(line.root_radius, line.length / 8);
    sn_offer_pivot(self, SN_JOINT_TAIL, SN_SIDE_NONE, SN_ROLE(TAIL),
                   sn_centre_line_at(&line, inset).point, line.root_radius);
    sn_offer_joint(self, SN_JOINT_TAIL_TIP, SN_SIDE_NONE,
                   sn_centre_line_at(&line, line.length).point, SN_EVIDENCE_SHAPE);
}

/* Legs of unequal length cannot both stand straight, and a hip is the joint that shows least. */
static void even_legs(sn_puppet *puppet)
{
    sn_joint *hips = puppet->joints[SN_JOINT_HIP];
    const sn_joint *knees = puppet->joints[SN_JOINT_KNEE];
    double lengths[SN_SIDE_COUNT];
    SN_EACH_SIDE (side) {
        if (hips[side].evidence != SN_EVIDENCE_SHAPE) {
            return;
        }
        lengths[side] = sn_distance(hips[side].point, knees[side].point) +
                        sn_distance(knees[side].point, puppet->joints[SN_JOINT_ANKLE][side].point);
    }
    const double mean = (lengths[SN_SIDE_LEFT] + lengths[SN_SIDE_RIGHT]) / 2;
    SN_EACH_SIDE (side) {
        const sn_vec2 up = sn_normalize(sn_sub(hips[side].point, knees[side].point));
        if (fabs(mean - lengths[side]) <= SN_MOST_LINK_MISMATCH * mean) {
            hips[side].point = sn_add(hips[side].point, sn_scale(up, mean - lengths[side]));
        }
    }
}

/* Art of a limb or a tail that came to have no joints, as on a face, still has to be drawn. */
static void rehome_jointless(sn_reading *self)
{
    const sn_role home = self->puppet.plan == SN_PLAN_FACE ? SN_ROLE_NECK : SN_ROLE_FIGURE;
    for (int i = 0; i < self->leaves.count; i++) {
        sn_layer_reading *leaf = sn_reading_leaf(self, i);
        const sn_joint_kind root = leaf->role == SN_ROLE_TAIL                ? SN_JOINT_TAIL
                                   : sn_roles_have(SN_ARM_ROLES, leaf->role) ? SN_JOINT_SHOULDER
                                                                             : SN_JOINT_HIP;
        if (sn_roles_have(SN_LIMB_ROLES | SN_ROLE(TAIL), leaf->role) &&
            !sn_puppet_has_joint(&self->puppet, root, leaf->side)) {
            leaf->is_left_out = leaf->variant != NULL;
            leaf->role = home;
            leaf->side = SN_SIDE_NONE;
            leaf->is_shared = false;
            leaf->is_guessed = true;
        }
    }
}

void sn_infer_joints(sn_reading *self)
{
    const bool has_body = self->puppet.plan != SN_PLAN_FACE;
    for (sn_side side = SN_SIDE_LEFT; has_body && side < SN_SIDE_COUNT; side++) {
        sn_infer_limb(self, SN_PAIR_ARMS, side);
        sn_infer_limb(self, SN_PAIR_LEGS, side);
    }
    if (!sn_puppet_has_joint(&self->puppet, SN_JOINT_NECK, SN_SIDE_NONE)) {
        infer_neck(self);
    }
    infer_crown(self);
    if (has_body) {
        even_legs(&self->puppet);
        infer_pelvis(self);
        infer_tail(self);
    } else {
        memset(&self->puppet.joints[SN_JOINT_TAIL], 0,
               (SN_JOINT_COUNT - SN_JOINT_TAIL) * sizeof self->puppet.joints[0]);
    }
    rehome_jointless(self);
}
