/* Art that no name gives a role. It goes with what it is painted on, else with what it touches,
 * else with the nearest part or marked bone. */
#include <string.h>

#include "build/recognise/reading.h"
#include "geometry/box.h"

/* The share of a stray that one limb must claim, and one part of that limb. */
static const double LIMB_CLAIM = 0.7;
static const double PART_CLAIM = 0.88;
/* As a share of the figure's size: art further than this from it is scenery. */
static const double LOOSE = 0.06;

/* A role and a side in one number. */
enum {
    KEY_COUNT = SN_ROLE_COUNT * SN_SIDE_COUNT
};

static int key_of(sn_role role, sn_side side)
{
    return (int)role * SN_SIDE_COUNT + (int)side;
}

static sn_role role_of(int key)
{
    return (sn_role)(key / SN_SIDE_COUNT);
}

static sn_side side_of(int key)
{
    return (sn_side)(key % SN_SIDE_COUNT);
}

/* Each map has a key or -1 for each cell. */
typedef struct placer {
    sn_reading *reading;
    int *under;    /* what has been painted so far */
    int *placed;   /* all that has a role */
    int *nearest;  /* the same and the marked bones, spread over the grid */
    bool has_head; /* by name */
    bool by_bones; /* some limb has markers and no art */
    sn_patch figure;
} placer;

static int *blank_map(const sn_reading *self)
{
    const size_t size = (size_t)sn_patch_grid_size(&self->grid);
    int *map = SN_NEW(self->cx, int, size);
    return map ? memset(map, -1, size * sizeof *map) : NULL;
}

static void stamp(int *map, sn_patch patch, int key)
{
    for (int i = 0; i < patch.count; i++) {
        map[patch.items[i]] = key;
    }
}

static void stamp_leaf(int *map, const sn_layer_reading *leaf)
{
    if (sn_leaf_is(leaf, SN_BODY_ROLES, SN_SIDE_NONE) && !leaf->is_hidden) {
        stamp(map, leaf->patch,
              leaf->is_shared ? key_of(SN_ROLE_FIGURE, SN_SIDE_NONE)
                              : key_of(leaf->role, leaf->side));
    }
}

static void stamp_line(placer *self, sn_vec2 from, sn_vec2 to, int key)
{
    const sn_patch_grid *grid = &self->reading->grid;
    const int steps = grid->columns + grid->rows;
    for (int i = 0; i <= steps; i++) {
        self->nearest[sn_cell_at(grid, sn_lerp(from, to, (double)i / steps))] = key;
    }
}

static void stamp_limb(placer *self, sn_pair pair, sn_side side)
{
    const sn_puppet *puppet = &self->reading->puppet;
    const sn_joint_kind root = pair == SN_PAIR_ARMS ? SN_JOINT_SHOULDER : SN_JOINT_HIP;
    const sn_role role = pair == SN_PAIR_ARMS ? SN_ROLE_ARM : SN_ROLE_LEG;
    if (sn_reading_has(self->reading, sn_pair_roles(pair) & ~(SN_ROLE(HAND) | SN_ROLE(FOOT)),
                       side) ||
        !sn_puppet_has_joint(puppet, root, side) || !sn_puppet_has_joint(puppet, root + 2, side)) {
        return;
    }
    const sn_vec2 start = puppet->joints[root][side].point;
    const sn_vec2 end = puppet->joints[root + 2][side].point;
    const sn_vec2 middle = sn_puppet_has_joint(puppet, root + 1, side)
                               ? puppet->joints[root + 1][side].point
                               : sn_lerp(start, end, 0.5);
    stamp_line(self, start, middle, key_of(role, side));
    stamp_line(self, middle, end, key_of(role, side));
    if (pair == SN_PAIR_LEGS) {
        stamp_line(self, sn_lerp(middle, end, 0.97), sn_lerp(middle, end, 1.1),
                   key_of(SN_ROLE_FOOT, side));
    }
    self->by_bones = true;
}

/* The torso fills the space between the shoulders and the hips. */
static void stamp_torso(placer *self)
{
    const sn_reading *reading = self->reading;
    const sn_puppet *puppet = &reading->puppet;
    sn_vec2 corners[2][SN_SIDE_COUNT];
    const sn_joint_kind kinds[] = {SN_JOINT_SHOULDER, SN_JOINT_HIP};
    for (int i = 0; i < SN_COUNT(kinds); i++) {
        SN_EACH_SIDE (side) {
            const sn_side marked =
                sn_puppet_has_joint(puppet, kinds[i], side) ? side : sn_other_side(side);
            if (!sn_puppet_has_joint(puppet, kinds[i], marked)) {
                return;
            }
            corners[i][side] = puppet->joints[kinds[i]][marked].point;
        }
    }
    for (int i = 0; i <= reading->grid.rows; i++) {
        const double share = (double)i / reading->grid.rows;
        stamp_line(self, sn_lerp(corners[0][SN_SIDE_LEFT], corners[1][SN_SIDE_LEFT], share),
                   sn_lerp(corners[0][SN_SIDE_RIGHT], corners[1][SN_SIDE_RIGHT], share),
                   key_of(SN_ROLE_TORSO, SN_SIDE_NONE));
    }
}

static void stamp_head(placer *self)
{
    const sn_reading *reading = self->reading;
    sn_vec2 neck = reading->puppet.joints[SN_JOINT_NECK][SN_SIDE_NONE].point;
    if (sn_puppet_has_joint(&reading->puppet, SN_JOINT_NECK, SN_SIDE_NONE) ||
        sn_neck_above_shoulders(reading, &neck)) {
        const sn_patch above =
            sn_patch_beyond(reading->cx, &reading->grid, self->figure, neck, (sn_vec2){0, -1});
        sn_patch head;
        if (sn_patch_islands(reading->cx, &reading->grid, above, &head, 1) > 0) {
            stamp(self->nearest, head, key_of(SN_ROLE_HEAD, SN_SIDE_NONE));
        }
    }
}

static bool prepare(placer *self)
{
    sn_reading *reading = self->reading;
    self->under = blank_map(reading);
    self->placed = blank_map(reading);
    self->nearest = blank_map(reading);
    self->figure = sn_reading_union(reading, reading->leaves, SN_SIDE_NONE);
    if (sn_failed(reading->cx)) {
        return false;
    }
    for (int i = 0; i < reading->leaves.count; i++) {
        stamp_leaf(self->placed, sn_reading_leaf(reading, i));
        stamp_leaf(self->nearest, sn_reading_leaf(reading, i));
    }
    if (!sn_reading_has(reading, SN_ROLE(TORSO), SN_SIDE_NONE)) {
        stamp_torso(self);
    }
    self->has_head = sn_reading_has(reading, SN_ROLE(HEAD), SN_SIDE_NONE);
    if (!self->has_head) {
        stamp_head(self);
    }
    SN_EACH_SIDE (side) {
        stamp_limb(self, SN_PAIR_ARMS, side);
        stamp_limb(self, SN_PAIR_LEGS, side);
    }
    return sn_spread_labels(reading->cx, &reading->grid, self->nearest);
}

typedef struct verdict {
    int key;           /* that most cells have, of the limb that most have; or -1 */
    int cells;         /* that have any */
    double limb_share; /* of those */
    double part_share; /* of the limb's */
} verdict;

static bool same_limb(int a, int b)
{
    return sn_region_of(role_of(a)) == sn_region_of(role_of(b)) &&
           (side_of(a) == side_of(b) || sn_role_follows_head(role_of(a)));
}

static verdict vote(const int *map, sn_patch patch)
{
    int votes[KEY_COUNT] = {0};
    verdict best = {.key = -1};
    for (int i = 0; i < patch.count; i++) {
        if (map[patch.items[i]] >= 0) {
            votes[map[patch.items[i]]]++;
            best.cells++;
        }
    }
    int most = 0;
    for (int key = 0; key < KEY_COUNT; key++) {
        int limb = 0;
        for (int other = 0; votes[key] > 0 && other < KEY_COUNT; other++) {
            limb += votes[other] > 0 && same_limb(key, other) ? votes[other] : 0;
        }
        if (limb > most || (limb > 0 && limb == most && votes[key] > votes[best.key])) {
            most = limb;
            best = (verdict){key, best.cells, (double)limb / best.cells, (double)votes[key] / limb};
        }
    }
    return best;
}

/* Art that is on several parts of a limb bends with the limb. Of the head's parts, only paint that
 * is wholly on one belongs to it. */
static int key_for(verdict found, bool is_painted_on)
{
    const sn_role role = role_of(found.key);
    const bool is_clear = found.part_share >= PART_CLAIM;
    if (sn_role_follows_head(role) && !(is_clear && is_painted_on)) {
        return key_of(SN_ROLE_HEAD, SN_SIDE_NONE);
    }
    if (sn_roles_have(SN_LIMB_ROLES, role) && !is_clear) {
        return key_of(sn_roles_have(SN_ARM_ROLES, role) ? SN_ROLE_ARM : SN_ROLE_LEG,
                      side_of(found.key));
    }
    return found.key;
}

static bool is_cast_shadow(const placer *self, int layer, sn_patch patch)
{
    const sn_reading *reading = self->reading;
    const sn_box box = reading->layers[layer].box;
    const sn_vec2 size = sn_box_size(box);
    return vote(self->under, patch).cells == 0 && size.x > 3 * size.y &&
           size.x > sn_box_size(reading->box).x / 3 &&
           box.min.y > sn_mix(reading->box.min.y, reading->box.max.y, 0.85);
}

typedef struct ruling {
    int key;
    const char *reason;
} ruling;

static ruling by_position(const char *reason)
{
    return (ruling){key_of(SN_ROLE_FIGURE, SN_SIDE_NONE), reason};
}

static verdict vote_round(const placer *self, sn_patch patch, int reach)
{
    SN_SCRATCH(scratch, self->reading->cx);
    return vote(self->placed, sn_patch_grown(&scratch, &self->reading->grid, patch, reach));
}

/* Two hands in one shape, say. */
static bool is_scattered(const placer *self, sn_patch patch)
{
    SN_SCRATCH(scratch, self->reading->cx);
    sn_patch islands[2];
    if (sn_patch_islands(&scratch, &self->reading->grid, patch, islands, 2) < 2 ||
        4 * islands[1].count < islands[0].count) {
        return false;
    }
    const int first = vote(self->nearest, islands[0]).key;
    const int second = vote(self->nearest, islands[1]).key;
    return first >= 0 && second >= 0 && !same_limb(first, second);
}

static ruling judge_by_contact(const placer *self, sn_patch patch)
{
    const sn_reading *reading = self->reading;
    verdict touched = vote_round(self, patch, 1);
    /* An outline of the whole figure must bend with all of it. */
    const bool is_behind = touched.cells >= LIMB_CLAIM * patch.count;
    if ((is_behind && touched.limb_share < LIMB_CLAIM) || is_scattered(self, patch)) {
        return by_position("it lies at several limbs");
    }
    if (touched.key >= 0) {
        touched.part_share = is_behind ? touched.part_share : 1;
        return (ruling){key_for(touched, false), "it touches that part"};
    }
    touched =
        vote_round(self, patch, (int)(LOOSE * sn_box_extent(reading->box) / reading->grid.step));
    return touched.key >= 0
               ? (ruling){key_for(touched, false), "it is nearest to that part"}
               : (ruling){key_of(SN_ROLE_GROUND, SN_SIDE_NONE), "it is far from the figure"};
}

static ruling judge(const placer *self, int layer, sn_patch patch)
{
    const verdict under = vote(self->under, patch);
    if (under.key >= 0 && under.cells >= LIMB_CLAIM * patch.count &&
        role_of(under.key) != SN_ROLE_FIGURE) {
        return under.limb_share >= LIMB_CLAIM
                   ? (ruling){key_for(under, true), "it is painted on that part"}
                   : by_position("it is painted on several limbs");
    }
    if (is_cast_shadow(self, layer, patch)) {
        return (ruling){key_of(SN_ROLE_GROUND, SN_SIDE_NONE), "it lies flat under the figure"};
    }
    if (!self->by_bones) {
        return judge_by_contact(self, patch);
    }
    /* Paint on art that is bound by position must bend as that does, unless it is the only face. */
    const verdict near = vote(self->nearest, patch);
    const bool is_on_figure = under.cells >= LIMB_CLAIM * patch.count;
    if (near.limb_share < LIMB_CLAIM) {
        return by_position("it lies along several limbs");
    }
    const bool is_face = sn_role_follows_head(role_of(near.key)) && !self->has_head;
    return is_on_figure && !is_face
               ? by_position("it is painted on art that is")
               : (ruling){key_for(near, false), "it lies there among the markers"};
}

/* A small group with no part in it stays together, unless it spans several limbs. */
static bool place_whole(placer *self, int layer)
{
    sn_reading *reading = self->reading;
    const sn_int_list leaves = sn_reading_leaves_in(reading, layer);
    for (int i = 0; i < leaves.count; i++) {
        if (reading->layers[leaves.items[i]].has_role) {
            return false;
        }
    }
    sn_patch patch = sn_reading_union(reading, leaves, SN_SIDE_NONE);
    int middle = sn_cell_at(&reading->grid, sn_box_middle(reading->layers[layer].box));
    patch = patch.count > 0 ? patch : (sn_patch){.items = &middle, .count = 1};
    if (leaves.count > 1 && (self->by_bones || 4 * patch.count > self->figure.count)) {
        return false;
    }
    const ruling ruled = judge(self, layer, patch);
    const int key = ruled.key;
    if (leaves.count > 1 && role_of(key) == SN_ROLE_FIGURE) {
        return false;
    }
    sn_reading_assign(reading, layer, role_of(key), side_of(key), ruled.reason);
    for (int i = 0; i < leaves.count; i++) {
        stamp_leaf(self->under, &reading->layers[leaves.items[i]]);
        stamp_leaf(self->placed, &reading->layers[leaves.items[i]]);
    }
    return true;
}

static void place(placer *self, int layer)
{
    const sn_reading *reading = self->reading;
    if (sn_reading_leaves_in(reading, layer).count == 0 || sn_failed(reading->cx) ||
        place_whole(self, layer)) {
        return;
    }
    if (sn_art_layer_is_leaf(sn_reading_layer(reading, layer))) {
        stamp_leaf(self->under, &reading->layers[layer]);
    }
    SN_EACH_CHILD (child, reading->artwork, layer) {
        place(self, child);
    }
}

void sn_place_strays(sn_reading *self)
{
    bool has_strays = false;
    for (int i = 0; i < self->leaves.count; i++) {
        has_strays |= !sn_reading_leaf(self, i)->has_role;
    }
    placer placing = {.reading = self};
    if (has_strays && prepare(&placing)) {
        place(&placing, 0);
    }
}
