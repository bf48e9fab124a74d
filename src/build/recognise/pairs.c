/* Sorting the art of a pair, such as the arms, into its two sides. Labels are trusted to tell two
 * pieces of one kind apart, but which hand belongs to which arm is decided by what touches what. */
#include <stdlib.h>

#include "base/integers.h"
#include "build/recognise/reading.h"
#include "geometry/box.h"

/* The leaves that one name covers. */
typedef struct unit {
    int owner;
    const sn_meaning *meaning;
    sn_side labelled; /* the side that its label stands for, or none */
    sn_int_list leaves;
    sn_patch patch;
} unit;

typedef struct sorter {
    sn_reading *reading;
    sn_pair pair;
    SN_LIST(unit) units;
    sn_patch sides[SN_SIDE_COUNT]; /* what each has so far */
} sorter;

static void list_units(sorter *self)
{
    sn_reading *reading = self->reading;
    for (int i = 0; i < reading->leaves.count; i++) {
        const sn_layer_reading *leaf = sn_reading_leaf(reading, i);
        if (!leaf->has_role || !sn_roles_have(sn_pair_roles(self->pair), leaf->role)) {
            continue;
        }
        int at = self->units.count - 1;
        while (at >= 0 && self->units.items[at].owner != leaf->owner) {
            at--;
        }
        const unit added = {.owner = leaf->owner, .meaning = &reading->layers[leaf->owner].meaning};
        if (at < 0 && !SN_PUSH(reading->cx, &self->units, added)) {
            return;
        }
        unit *found = &self->units.items[at < 0 ? self->units.count - 1 : at];
        (void)SN_PUSH(reading->cx, &found->leaves, reading->leaves.items[i]);
    }
    for (int i = 0; i < self->units.count; i++) {
        unit *each = &self->units.items[i];
        each->patch = sn_reading_union(reading, each->leaves, SN_SIDE_NONE);
    }
}

/* Only one way of labelling counts, left and right or near and far, and only if both are used. */
static void read_labels(sorter *self)
{
    int uses[SN_LABEL_COUNT] = {0};
    for (int i = 0; i < self->units.count; i++) {
        uses[self->units.items[i].meaning->label]++;
    }
    const int across = uses[SN_LABEL_LEFT] * uses[SN_LABEL_RIGHT];
    const int in_depth = uses[SN_LABEL_NEAR] * uses[SN_LABEL_FAR];
    const sn_side_label first = across >= in_depth ? SN_LABEL_LEFT : SN_LABEL_NEAR;
    for (int i = 0; across + in_depth > 0 && i < self->units.count; i++) {
        unit *each = &self->units.items[i];
        const sn_side_label label = each->meaning->label;
        each->labelled = label == first       ? SN_SIDE_LEFT
                         : label == first + 1 ? SN_SIDE_RIGHT
                                              : SN_SIDE_NONE;
    }
}

/* Units of one kind are sorted together: those with the same role and word. */
static long kind_of(const unit *each)
{
    const sn_meaning *meaning = each->meaning;
    const long rank = (meaning->variant[0] != '\0') * 4 + meaning->is_detail * 2;
    return ((rank * SN_ROLE_COUNT + meaning->value) * 2 + (each->labelled == SN_SIDE_NONE)) * 2 +
           meaning->is_clothes;
}

static int compare_kinds(const unit *a, const unit *b)
{
    if (kind_of(a) != kind_of(b)) {
        return kind_of(a) < kind_of(b) ? -1 : 1;
    }
    const bool by_word = a->labelled == SN_SIDE_NONE && a->meaning->term != b->meaning->term;
    return !by_word ? 0 : a->meaning->term < b->meaning->term ? -1 : 1;
}

static int compare_units(const void *first, const void *second)
{
    const unit *a = first, *b = second;
    const int order = compare_kinds(a, b);
    return order != 0                         ? order
           : a->patch.count != b->patch.count ? b->patch.count - a->patch.count
                                              : a->owner - b->owner;
}

static void join(sorter *self, const unit *each, sn_side side)
{
    sn_reading *reading = self->reading;
    for (int i = 0; i < each->leaves.count; i++) {
        reading->layers[each->leaves.items[i]].side = side;
    }
    sn_side *labelled = &reading->labelled[self->pair][each->meaning->label];
    if (*labelled == SN_SIDE_NONE && each->meaning->label != SN_LABEL_NONE) {
        *labelled = side;
    }
    if (!each->meaning->variant[0]) {
        self->sides[side] = sn_patch_union(reading->cx, self->sides[side], each->patch);
    }
}

static double gap_to(const sorter *self, const unit *each, sn_side side)
{
    return sn_patch_gap(self->reading->cx, &self->reading->grid, each->patch, self->sides[side]);
}

static double girth_of(const sorter *self, sn_patch patch)
{
    return sqrt(patch.count) * self->reading->grid.step;
}

/* How badly a unit fits a side. An empty side fits better than one that is out of reach. */
static double misfit(const sorter *self, const unit *each, sn_side side)
{
    if (self->sides[side].count == 0 || each->patch.count == 0) {
        return girth_of(self, self->sides[sn_other_side(side)]);
    }
    const double overlap = sn_patch_overlap(each->patch, self->sides[side]);
    return gap_to(self, each, side) - girth_of(self, each->patch) * overlap / each->patch.count / 4;
}

static void sort_labelled(sorter *self, const unit *units, int count)
{
    double straight = 0;
    double crossed = 0;
    for (int i = 0; i < count; i++) {
        straight += misfit(self, &units[i], units[i].labelled);
        crossed += misfit(self, &units[i], sn_other_side(units[i].labelled));
    }
    const bool is_crossed = crossed + count * girth_of(self, units[0].patch) / 2 < straight;
    for (int i = 0; i < count; i++) {
        join(self, &units[i], is_crossed ? sn_other_side(units[i].labelled) : units[i].labelled);
    }
    if (is_crossed && !units[0].meaning->variant[0]) {
        sn_reading_guess(self->reading,
                         "\"%s\" is taken for the other side than its name says: it lies there",
                         sn_artwork_label(self->reading->artwork, units[0].owner).text);
    }
}

/* The mean x of the gaps in the rows that have one wide gap, if a third of the rows do. */
static bool find_fork(const sn_patch_grid *grid, sn_patch patch, double *split)
{
    int rows = 0;
    int forks = 0;
    double sum = 0;
    for (int i = 1; i < patch.count; i++) {
        const int from = patch.items[i - 1];
        const int to = patch.items[i];
        if (from / grid->columns != to / grid->columns) {
            rows++;
        } else if (to > from + 1) {
            forks++;
            sum += (sn_cell_centre(grid, from).x + sn_cell_centre(grid, to).x) / 2;
        }
    }
    *split = sum / sn_max(forks, 1);
    return 3 * forks > rows;
}

/* Arms that are drawn as one line or bar stick out of the torso on both sides. */
static bool passes_through_torso(const sorter *self, const unit *each, double *split)
{
    const sn_reading *reading = self->reading;
    const sn_box torso =
        sn_patch_box(&reading->grid, sn_reading_patch(reading, SN_TRUNK_ROLES, SN_SIDE_NONE));
    const sn_box arms = sn_patch_box(&reading->grid, each->patch);
    *split = sn_box_middle(torso).x;
    return !sn_box_is_empty(torso) &&
           sn_min(torso.min.x - arms.min.x, arms.max.x - torso.max.x) > sn_box_size(arms).x / 8;
}

/* Whether "arms" or "trousers" is both of the pair, and if so where they part. */
static bool find_split(const sorter *self, const unit *each, double *split)
{
    const sn_patch_grid *grid = &self->reading->grid;
    SN_SCRATCH(scratch, self->reading->cx);
    sn_patch islands[2];
    const sn_patch solid = sn_patch_without_holes(&scratch, grid, each->patch);
    if (sn_patch_islands(&scratch, grid, solid, islands, 2) == 2 &&
        3 * islands[1].count > islands[0].count) {
        const sn_box a = sn_patch_box(grid, islands[0]);
        const sn_box b = sn_patch_box(grid, islands[1]);
        *split = (sn_min(a.max.x, b.max.x) + sn_max(a.min.x, b.min.x)) / 2;
        return (sn_box_middle(a).x - *split) * (sn_box_middle(b).x - *split) < 0;
    }
    return self->pair == SN_PAIR_ARMS ? passes_through_torso(self, each, split)
                                      : self->pair == SN_PAIR_LEGS && find_fork(grid, solid, split);
}

static void share(sorter *self, const unit *each, double split)
{
    sn_reading *reading = self->reading;
    const sn_vec2 at = {split, 0};
    unit halves[2] = {*each, *each};
    halves[0].patch =
        sn_patch_beyond(reading->cx, &reading->grid, each->patch, at, (sn_vec2){-1, 0});
    halves[1].patch =
        sn_patch_beyond(reading->cx, &reading->grid, each->patch, at, (sn_vec2){1, 0});
    const bool is_straight =
        misfit(self, &halves[0], SN_SIDE_LEFT) + misfit(self, &halves[1], SN_SIDE_RIGHT) <=
        misfit(self, &halves[0], SN_SIDE_RIGHT) + misfit(self, &halves[1], SN_SIDE_LEFT);
    const sn_side lower = is_straight ? SN_SIDE_LEFT : SN_SIDE_RIGHT;
    join(self, &halves[1], sn_other_side(lower));
    join(self, &halves[0], lower);
    for (int i = 0; i < each->leaves.count; i++) {
        sn_layer_reading *leaf = &reading->layers[each->leaves.items[i]];
        const double part = sn_patch_overlap(leaf->patch, halves[0].patch);
        leaf->split = split;
        leaf->is_shared = part > 0.2 * leaf->patch.count && part < 0.8 * leaf->patch.count;
        leaf->side = part > 0.2 * leaf->patch.count ? lower : sn_other_side(lower);
    }
    sn_reading_guess(reading, "\"%s\" is taken for both sides, which part at x = %.4g",
                     sn_artwork_label(reading->artwork, each->owner).text, split);
}

/* Shorts, say, that lie on both legs without showing where they part. */
static bool straddles(const sorter *self, const unit *each, double *split)
{
    SN_SCRATCH(scratch, self->reading->cx);
    const sn_patch left = sn_patch_intersection(&scratch, each->patch, self->sides[SN_SIDE_LEFT]);
    const sn_patch right = sn_patch_intersection(&scratch, each->patch, self->sides[SN_SIDE_RIGHT]);
    const sn_patch_grid *grid = &self->reading->grid;
    *split = (sn_patch_centre(grid, left).x + sn_patch_centre(grid, right).x) / 2;
    const int fewer = sn_min_int(left.count, right.count);
    return 10 * (fewer - sn_patch_overlap(left, right)) > each->patch.count;
}

/* Whether the two largest of a kind are the two sides, and not two shapes of one. */
static bool are_twins(const sorter *self, const unit *first, const unit *second)
{
    const sn_reading *reading = self->reading;
    const sn_meaning *meaning = first->meaning;
    if (meaning->is_detail || meaning->variant[0] ||
        3 * second->patch.count <= first->patch.count) {
        return false;
    }
    return meaning->label == SN_LABEL_NONE || meaning->label != second->meaning->label ||
           (!reading->layers[first->owner].is_mapped &&
            sn_patch_gap(reading->cx, &reading->grid, first->patch, second->patch) >
                2 * reading->grid.step);
}

/* Painters put both eyes on one layer, and call it "eye white" or "iris". */
static bool may_hold_both(const sorter *self, const unit *each, int count)
{
    return self->reading->artwork->pasted && self->pair >= SN_PAIR_EYES && count == 1 &&
           each->meaning->label == SN_LABEL_NONE;
}

static void sort_unlabelled(sorter *self, const unit *units, int count)
{
    double split;
    int sorted = 0;
    if (count >= 2 && are_twins(self, &units[0], &units[1])) {
        const bool is_straight =
            misfit(self, &units[0], SN_SIDE_LEFT) + misfit(self, &units[1], SN_SIDE_RIGHT) <=
            misfit(self, &units[0], SN_SIDE_RIGHT) + misfit(self, &units[1], SN_SIDE_LEFT);
        join(self, &units[sorted++], is_straight ? SN_SIDE_LEFT : SN_SIDE_RIGHT);
        join(self, &units[sorted++], is_straight ? SN_SIDE_RIGHT : SN_SIDE_LEFT);
    }
    for (; sorted < count; sorted++) {
        const unit *each = &units[sorted];
        if (each->meaning->is_plural
                ? find_split(self, each, &split) || straddles(self, each, &split)
                : may_hold_both(self, each, count) && find_split(self, each, &split)) {
            share(self, each, split);
        } else {
            const bool is_left =
                misfit(self, each, SN_SIDE_LEFT) <= misfit(self, each, SN_SIDE_RIGHT);
            join(self, each, is_left ? SN_SIDE_LEFT : SN_SIDE_RIGHT);
        }
    }
}

void sn_sort_pairs(sn_reading *self)
{
    for (sn_pair pair = 0; pair < SN_PAIR_COUNT; pair++) {
        sorter sorting = {.reading = self, .pair = pair};
        list_units(&sorting);
        read_labels(&sorting);
        unit *units = sorting.units.items;
        if (!units || sn_failed(self->cx)) {
            continue;
        }
        qsort(units, (size_t)sorting.units.count, sizeof *units, compare_units);
        for (int first = 0, next = 0; first < sorting.units.count; first = next) {
            while (next < sorting.units.count && compare_kinds(&units[first], &units[next]) == 0) {
                next++;
            }
            if (units[first].labelled != SN_SIDE_NONE) {
                sort_labelled(&sorting, units + first, next - first);
            } else {
                sort_unlabelled(&sorting, units + first, next - first);
            }
        }
    }
}
