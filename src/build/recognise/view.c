/* Which way the figure is turned, and from that which of each pair is its left. */
#include <stdlib.h>

#include "build/recognise/reading.h"
#include "geometry/box.h"
#include "rig/sides.h"

/* A face this far off the middle of its head, as a share of the head's width, is turned. */
static const double TURNED_FACE = 0.05;
/* Feet that stick out this much more on one side, as a share of their length, point that way. */
static const double POINTING_FEET = 0.25;
/* Limbs that start closer together than this share of the torso's width are seen from the side. */
static const double PROFILE_SPAN = 0.3;

enum {
    FACE_CELLS = 64,
    EDGE_CONTRAST = 96 /* summed over red, green and blue, of 765 */
};

typedef struct pair_shape {
    bool has[SN_SIDE_COUNT];
    double x[SN_SIDE_COUNT]; /* where it leaves the body */
    int last[SN_SIDE_COUNT]; /* the frontmost layer of its largest role */
    bool straddles;          /* one side is painted behind the torso, and the other on it */
} pair_shape;

/* The middle of the cells within reach of a place, and of the place itself. */
static sn_vec2 centre_near(const sn_patch_grid *grid, sn_patch patch, sn_vec2 place, double reach)
{
    sn_vec2 sum = place;
    int count = 1;
    for (int i = 0; i < patch.count; i++) {
        const sn_vec2 centre = sn_cell_centre(grid, patch.items[i]);
        if (sn_distance(centre, place) <= reach) {
            sum = sn_add(sum, centre);
            count++;
        }
    }
    return sn_scale(sum, 1.0 / count);
}

static double root_x(const sn_reading *self, sn_pair pair, sn_side side, sn_patch patch)
{
    const sn_joint_kind root = pair == SN_PAIR_ARMS ? SN_JOINT_SHOULDER : SN_JOINT_HIP;
    const sn_patch torso = sn_reading_patch(self, SN_TRUNK_ROLES, SN_SIDE_NONE);
    if (pair <= SN_PAIR_LEGS && sn_puppet_has_joint(&self->puppet, root, side)) {
        return self->puppet.joints[root][side].point.x;
    }
    if (pair > SN_PAIR_LEGS || torso.count == 0) {
        return sn_patch_centre(&self->grid, patch).x;
    }
    /* The cells of the limb that are nearest to the level of its joint on the torso. */
    const sn_box box = sn_patch_box(&self->grid, torso);
    const sn_vec2 anchor = {sn_box_middle(box).x,
                            sn_mix(box.min.y, box.max.y, pair == SN_PAIR_ARMS ? 0.1 : 0.6)};
    const sn_vec2 start = sn_patch_nearest(&self->grid, patch, anchor);
    return centre_near(&self->grid, patch, start, 0.6 * sqrt(patch.count) * self->grid.step).x;
}

static int largest_of(const sn_reading *self, sn_int_list leaves)
{
    int largest = -1;
    for (int i = 0; i < leaves.count; i++) {
        if (largest < 0 ||
            self->layers[leaves.items[i]].patch.count > self->layers[largest].patch.count) {
            largest = leaves.items[i];
        }
    }
    return largest;
}

static pair_shape measure_pair(const sn_reading *self, sn_pair pair)
{
    pair_shape shape = {0};
    const sn_joint_kind root = pair == SN_PAIR_ARMS ? SN_JOINT_SHOULDER : SN_JOINT_HIP;
    SN_EACH_SIDE (side) {
        const sn_int_list leaves = sn_reading_leaves(self, sn_pair_roles(pair), side);
        shape.has[side] = leaves.count > 0 ||
                          (pair <= SN_PAIR_LEGS && sn_puppet_has_joint(&self->puppet, root, side));
        shape.x[side] = root_x(self, pair, side, sn_reading_union(self, leaves, side));
        shape.last[side] = largest_of(self, leaves);
    }
    const int torso = largest_of(self, sn_reading_leaves(self, SN_ROLE(TORSO), SN_SIDE_NONE));
    shape.straddles = pair <= SN_PAIR_LEGS && torso >= 0 && shape.last[SN_SIDE_LEFT] >= 0 &&
                      shape.last[SN_SIDE_RIGHT] >= 0 &&
                      (shape.last[SN_SIDE_LEFT] < torso) != (shape.last[SN_SIDE_RIGHT] < torso);
    return shape;
}

static bool has_both(const pair_shape *shape)
{
    return shape->has[SN_SIDE_LEFT] && shape->has[SN_SIDE_RIGHT];
}

static bool has_one(const pair_shape *shape)
{
    return shape->has[SN_SIDE_LEFT] != shape->has[SN_SIDE_RIGHT];
}

static int contrast(uint32_t a, uint32_t b)
{
    int sum = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        sum += abs((int)(a >> shift & 0xff) - (int)(b >> shift & 0xff));
    }
    return sum;
}

/* Where no name says, the features are the sharp changes of colour well inside the head, below the
 * hair. Returns their mean x, or NAN. */
static double unnamed_features_x(const sn_reading *self, sn_box head)
{
    SN_SCRATCH(scratch, self->cx);
    const sn_patch_grid grid = sn_patch_grid_over(head, FACE_CELLS);
    const uint32_t *pixels = sn_easel_pixels(
        &scratch, &self->easel, sn_reading_leaves(self, SN_ROLE(HEAD), SN_SIDE_NONE), &grid);
    bool *is_painted = SN_NEW(&scratch, bool, sn_patch_grid_size(&grid));
    for (int i = 0; pixels && is_painted && i < sn_patch_grid_size(&grid); i++) {
        is_painted[i] = pixels[i] >> 24 > 200;
    }
    const sn_patch inside = sn_patch_of_flags(&scratch, &grid, is_painted);
    const float *depths = sn_patch_depths(&scratch, &grid, inside);
    double sum = 0;
    int count = 0;
    for (int i = 0; pixels && depths && i < inside.count; i++) {
        const int cell = inside.items[i];
        const sn_vec2 place = sn_cell_centre(&grid, cell);
        if (depths[cell] > FACE_CELLS / 14.0 && place.y > sn_mix(head.min.y, head.max.y, 0.4) &&
            contrast(pixels[cell], pixels[cell + grid.columns]) > EDGE_CONTRAST) {
            sum += place.x;
            count++;
        }
    }
    return count >= FACE_CELLS / 4 ? sum / count : NAN;
}

/* How far the face is toward +x of the head's middle, as a share of the head's width. */
static double face_offset(const sn_reading *self)
{
    const sn_box head =
        sn_patch_box(&self->grid, sn_reading_patch(self, SN_ROLE(HEAD), SN_SIDE_NONE));
    if (sn_box_is_empty(head) || head.max.x == head.min.x) {
        return 0;
    }
    const sn_roles features[] = {SN_ROLE(EYE) | SN_ROLE(PUPIL), SN_ROLE(NOSE), SN_ROLE(MOUTH)};
    double sum = 0;
    int count = 0;
    for (int i = 0; i < SN_COUNT(features); i++) {
        const sn_patch patch = sn_reading_patch(self, features[i], SN_SIDE_NONE);
        sum += patch.count > 0 ? sn_box_middle(sn_patch_box(&self->grid, patch)).x : 0;
        count += patch.count > 0;
    }
    const double x = count > 0 ? sum / count : unnamed_features_x(self, head);
    return isnan(x) ? 0 : (x - sn_box_middle(head).x) / (head.max.x - head.min.x);
}

/* The cells between two shares of a box's height. */
static sn_patch band_of(const sn_reading *self, sn_patch patch, sn_box box, double top,
                        double bottom)
{
    const sn_vec2 from = {0, sn_mix(box.min.y, box.max.y, top)};
    const sn_vec2 to = {0, sn_mix(box.min.y, box.max.y, bottom) + self->grid.step / 2};
    patch = sn_patch_beyond(self->cx, &self->grid, patch, from, (sn_vec2){0, 1});
    return sn_patch_beyond(self->cx, &self->grid, patch, to, (sn_vec2){0, -1});
}

/* Of a foot that is a piece of its own, and may be lifted. */
static double shoe_direction(const sn_reading *self, sn_patch shaft, sn_patch foot)
{
    const sn_patch_grid *grid = &self->grid;
    const double length = sn_box_extent(sn_patch_box(grid, foot));
    const sn_vec2 ankle = sn_meeting_point(self, shaft, foot);
    const sn_vec2 down = sn_normalize(sn_sub(ankle, centre_near(grid, shaft, ankle, 1.5 * length)));
    const sn_vec2 ahead = {down.y, -down.x};
    const double front = sn_patch_reach(grid, foot, ahead) - sn_dot(ankle, ahead);
    const double back = sn_patch_reach(grid, foot, sn_scale(ahead, -1)) + sn_dot(ankle, ahead);
    return sn_clamp((front - back) / sn_max(front + back, grid->step), -1, 1);
}

/* How much more a foot sticks out of its leg toward +x than toward -x, as a share of its length. */
static double foot_direction(const sn_reading *self, sn_side side)
{
    const sn_patch_grid *grid = &self->grid;
    const sn_patch leg = sn_reading_patch(self, SN_LEG_ROLES & ~SN_ROLE(FOOT), side);
    const sn_patch shoe = sn_reading_patch(self, SN_ROLE(FOOT), side);
    if (leg.count == 0 || shoe.count > 0) {
        return leg.count == 0 ? 0 : shoe_direction(self, leg, shoe);
    }
    const sn_box whole = sn_patch_box(grid, leg);
    const sn_box foot = sn_patch_box(grid, band_of(self, leg, whole, 0.9, 1));
    const sn_patch shin = band_of(self, leg, whole, 0.68, 0.78);
    if (shin.count == 0 || !(foot.max.x > foot.min.x)) {
        return 0;
    }
    const double offset = sn_box_middle(foot).x - sn_patch_centre(grid, shin).x;
    return sn_clamp(2 * offset / (foot.max.x - foot.min.x), -1, 1);
}

typedef struct evidence {
    pair_shape pairs[SN_PAIR_COUNT];
    double face, feet;
} evidence;

static sn_side painted_nearer(const pair_shape *shape)
{
    return shape->last[SN_SIDE_LEFT] > shape->last[SN_SIDE_RIGHT] ? SN_SIDE_LEFT : SN_SIDE_RIGHT;
}

static bool names_depth(const sn_reading *self, sn_pair pair)
{
    return self->labelled[pair][SN_LABEL_NEAR] && self->labelled[pair][SN_LABEL_FAR];
}

static sn_view_kind infer_view(const sn_reading *self, const evidence *seen, const char **reason)
{
    const pair_shape *arms = &seen->pairs[SN_PAIR_ARMS];
    const bool looks_aside = fabs(seen->face) > TURNED_FACE;
    const bool walks_aside = fabs(seen->feet) > POINTING_FEET;
    const sn_box torso =
        sn_patch_box(&self->grid, sn_reading_patch(self, SN_ROLE(TORSO), SN_SIDE_NONE));
    const bool arms_coincide =
        has_both(arms) &&
        fabs(arms->x[SN_SIDE_LEFT] - arms->x[SN_SIDE_RIGHT]) < PROFILE_SPAN * sn_box_size(torso).x;
    if (self->puppet.plan == SN_PLAN_QUADRUPED) {
        *reason = "it stands on four legs";
        return SN_VIEW_SIDE;
    }
    if (has_one(&seen->pairs[SN_PAIR_EYES]) && looks_aside) {
        *reason = "it shows one eye";
        return SN_VIEW_SIDE;
    }
    if (!has_both(&seen->pairs[SN_PAIR_EYES]) &&
        (arms_coincide || (has_one(arms) && walks_aside))) {
        *reason = "one arm hides the other";
        return SN_VIEW_SIDE;
    }
    const bool has_depth = names_depth(self, SN_PAIR_ARMS) || names_depth(self, SN_PAIR_LEGS);
    *reason = looks_aside     ? "its face is off the middle of its head"
              : walks_aside   ? "its feet point one way"
              : has_depth     ? "its limbs are named for near and far"
              : arms_coincide ? "one arm hides the other"
                              : "its face and feet point to neither side";
    return looks_aside || walks_aside || has_depth || arms_coincide ? SN_VIEW_THREE_QUARTER
                                                                    : SN_VIEW_FRONT;
}

static int infer_facing(const sn_reading *self, const evidence *seen)
{
    const pair_shape *arms = &seen->pairs[SN_PAIR_ARMS];
    const pair_shape *legs = &seen->pairs[SN_PAIR_LEGS];
    if (self->puppet.plan == SN_PLAN_QUADRUPED && has_both(arms) && has_both(legs)) {
        return arms->x[SN_SIDE_LEFT] < legs->x[SN_SIDE_LEFT] ? -1 : 1;
    }
    double votes = sn_clamp(seen->face / TURNED_FACE, -3, 3) + seen->feet / POINTING_FEET;
    if (arms->straddles && self->puppet.view == SN_VIEW_THREE_QUARTER) {
        const sn_side near = painted_nearer(arms);
        votes += arms->x[near] < arms->x[sn_other_side(near)] ? 1 : -1;
    }
    return votes < 0 ? -1 : 1;
}

/* The side that a map calls the near one, or none. */
static sn_side mapped_nearer(const sn_reading *self, sn_pair pair)
{
    const sn_side_label own_near = self->puppet.facing > 0 ? SN_LABEL_RIGHT : SN_LABEL_LEFT;
    for (int i = 0; i < self->leaves.count; i++) {
        const sn_layer_reading *leaf = sn_reading_leaf(self, i);
        if (!sn_leaf_is(leaf, sn_pair_roles(pair), SN_SIDE_NONE) || leaf->is_shared) {
            continue;
        }
        const sn_layer_reading *owner = &self->layers[leaf->owner];
        const sn_side_label label = owner->meaning.label;
        const bool counts = label >= SN_LABEL_NEAR || self->puppet.view == SN_VIEW_SIDE;
        if (owner->is_mapped && label != SN_LABEL_NONE && counts) {
            return label == SN_LABEL_NEAR || label == own_near ? leaf->side
                                                               : sn_other_side(leaf->side);
        }
    }
    return SN_SIDE_NONE;
}

/* Of the two sides as they were sorted, the one that is the character's right. */
static sn_side find_right(const sn_reading *self, sn_pair pair, const pair_shape *shape)
{
    const sn_view_kind view = self->puppet.view;
    sn_side near = view == SN_VIEW_FRONT ? SN_SIDE_NONE : mapped_nearer(self, pair);
    if (!near && !has_both(shape)) {
        const sn_side only = shape->has[SN_SIDE_LEFT] ? SN_SIDE_LEFT : SN_SIDE_RIGHT;
        const sn_patch body = sn_reading_patch(
            self, pair > SN_PAIR_LEGS ? SN_ROLE(HEAD) : SN_TRUNK_ROLES, SN_SIDE_NONE);
        if (view == SN_VIEW_FRONT) {
            return shape->x[only] < sn_patch_centre(&self->grid, body).x ? only
                                                                         : sn_other_side(only);
        }
        near = self->labelled[pair][SN_LABEL_FAR] == only ? sn_other_side(only) : only;
    }
    const double apart = shape->x[SN_SIDE_LEFT] - shape->x[SN_SIDE_RIGHT];
    const bool shows_depth = !self->is_sheet && (shape->straddles || names_depth(self, pair));
    const bool goes_by_paint = (view == SN_VIEW_SIDE && pair <= SN_PAIR_LEGS) ||
                               fabs(apart) < 2 * self->grid.step ||
                               (view == SN_VIEW_THREE_QUARTER && shows_depth);
    if (!near && goes_by_paint && shape->last[SN_SIDE_LEFT] != shape->last[SN_SIDE_RIGHT]) {
        near = painted_nearer(shape);
    }
    if (near) {
        return self->puppet.facing > 0 ? near : sn_other_side(near);
    }
    return apart < 0 ? SN_SIDE_LEFT : SN_SIDE_RIGHT;
}

static void swap_sides(sn_reading *self, sn_pair pair)
{
    for (int i = 0; i < self->leaves.count; i++) {
        sn_layer_reading *leaf = sn_reading_leaf(self, i);
        if (sn_roles_have(sn_pair_roles(pair), leaf->role)) {
            leaf->side = sn_other_side(leaf->side);
        }
    }
    for (int label = 0; label < SN_LABEL_COUNT; label++) {
        self->labelled[pair][label] = sn_other_side(self->labelled[pair][label]);
    }
}

void sn_read_view(sn_reading *self)
{
    sn_puppet *puppet = &self->puppet;
    evidence seen = {0};
    for (sn_pair pair = 0; pair < SN_PAIR_COUNT; pair++) {
        seen.pairs[pair] = measure_pair(self, pair);
    }
    if (self->declared_view < 0 ||
        (!self->declared_facing && self->declared_view != SN_VIEW_FRONT)) {
        seen.face = face_offset(self);
        seen.feet = (foot_direction(self, SN_SIDE_LEFT) + foot_direction(self, SN_SIDE_RIGHT)) / 2;
    }
    const char *reason = NULL;
    puppet->view = self->declared_view >= 0 ? (sn_view_kind)self->declared_view
                                            : infer_view(self, &seen, &reason);
    if (reason) {
        sn_reading_guess(self, "the view is %s: %s",
                         sn_nth_word(SN_VIEW_WORDS, (int)puppet->view).text, reason);
    }
    puppet->facing = puppet->view == SN_VIEW_FRONT ? 1 : self->declared_facing;
    if (puppet->facing == 0) {
        puppet->facing = infer_facing(self, &seen);
        sn_reading_guess(self, "it faces %s, going by its face and feet",
                         sn_facing_word(puppet->facing));
    }
    for (sn_pair pair = 0; pair < SN_PAIR_COUNT; pair++) {
        if (find_right(self, pair, &seen.pairs[pair]) == SN_SIDE_LEFT) {
            swap_sides(self, pair);
        }
    }
}
