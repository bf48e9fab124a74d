/* Finding what is in the file but is no part of the figure: markers, guides and backdrops. */
#include <string.h>

#include "build/recognise/reading.h"
#include "geometry/box.h"

/* As shares of the drawing's size. */
static const double LARGEST_MARKER = 0.1;
static const double LARGEST_DOT = 0.045;

enum {
    FEWEST_BARE_MARKERS = 4, /* fewer dots named "knee" and the like are taken for art */
    PAGE_CELLS = 24
};

static bool is_within(const sn_reading *self, int layer, double share)
{
    const sn_box box = self->layers[layer].box;
    return !sn_box_is_empty(box) &&
           sn_box_extent(box) <= share * sn_box_extent(self->layers[self->top].box);
}

static bool is_bare_marker(const sn_reading *self, int layer)
{
    const sn_layer_reading *read = &self->layers[layer];
    const sn_vec2 size = sn_box_size(read->box);
    return read->meaning.joint >= 0 && read->meaning.is_exact && !read->is_mapped &&
           !read->is_left_out && is_within(self, layer, LARGEST_DOT) &&
           sn_min(size.x, size.y) >= 0.8 * sn_max(size.x, size.y);
}

static void promote_bare_markers(sn_reading *self)
{
    int count = 0;
    for (int i = 1; i < self->artwork->layers.count; i++) {
        count += is_bare_marker(self, i) && self->layers[i].meaning.kind != SN_MEANS_SOCKET;
    }
    for (int i = 1; count >= FEWEST_BARE_MARKERS && i < self->artwork->layers.count; i++) {
        sn_meaning *meaning = &self->layers[i].meaning;
        if (is_bare_marker(self, i) && meaning->kind != SN_MEANS_SOCKET) {
            meaning->kind = SN_MEANS_JOINT;
            meaning->value = meaning->joint;
        }
    }
}

static bool is_marker(const sn_meaning *meaning)
{
    return meaning->kind == SN_MEANS_JOINT || meaning->kind == SN_MEANS_SOCKET;
}

static void list_markers(sn_reading *self)
{
    for (int i = 1; i < self->artwork->layers.count; i++) {
        sn_layer_reading *layer = &self->layers[i];
        if (layer->is_left_out || !is_marker(&layer->meaning)) {
            continue;
        }
        if (!layer->is_mapped && !is_within(self, i, LARGEST_MARKER)) {
            layer->meaning.kind = SN_MEANS_UNKNOWN;
            continue;
        }
        const sn_marker marker = {.is_socket = layer->meaning.kind == SN_MEANS_SOCKET,
                                  .value = layer->meaning.value,
                                  .label = layer->meaning.label,
                                  .point = sn_box_middle(layer->box),
                                  .layer = i};
        (void)SN_PUSH(self->cx, &self->markers, marker);
        sn_reading_leave_out(self, i);
    }
    const sn_art_map *map = self->options->map;
    for (int i = 0; map && i < map->joints.count; i++) {
        const sn_map_joint *joint = &map->joints.items[i];
        const sn_marker marker = {
            .value = (int)joint->kind, .label = joint->label, .point = joint->point, .layer = -1};
        (void)SN_PUSH(self->cx, &self->markers, marker);
    }
}

static bool is_drawn_leaf(const sn_reading *self, int layer)
{
    return sn_art_layer_is_leaf(sn_reading_layer(self, layer)) &&
           !self->layers[layer].is_left_out && !self->layers[layer].is_hidden;
}

/* A character may well be called "skeleton" or "paper". */
static bool holds_the_art(const sn_reading *self, int group)
{
    const int end = sn_reading_layer(self, group)->end;
    for (int i = group + 1; i < end; i++) {
        if (self->layers[i].meaning.kind == SN_MEANS_PART && !is_within(self, i, LARGEST_DOT)) {
            return true;
        }
    }
    for (int i = 1; i < self->artwork->layers.count; i++) {
        if ((i < group || i >= end) && is_drawn_leaf(self, i)) {
            return false;
        }
    }
    return true;
}

static bool holds_a_marker(const sn_reading *self, int group)
{
    for (int i = 0; i < self->markers.count; i++) {
        const int layer = self->markers.items[i].layer;
        if (layer > group && layer < sn_reading_layer(self, group)->end) {
            return true;
        }
    }
    return false;
}

static bool has_twin_in(const sn_reading *self, int group, int layer)
{
    const sn_phrase name = sn_name_clean(sn_artwork_label(self->artwork, layer).text);
    for (int i = group + 1; i < sn_reading_layer(self, group)->end; i++) {
        if (self->layers[i].meaning.kind != SN_MEANS_NOTHING &&
            strcmp(name.text, sn_name_clean(sn_artwork_label(self->artwork, i).text).text) == 0) {
            return true;
        }
    }
    return false;
}

/* A cheek may be grouped with an eye so as to move with it, but it must not blink. */
static void set_apart(sn_reading *self, int group, sn_vec2 landmarks)
{
    sn_box eye = SN_EMPTY_BOX;
    double least = INFINITY;
    SN_EACH_CHILD (child, self->artwork, group) {
        const double distance = sn_distance(sn_box_middle(self->layers[child].box), landmarks);
        if (!self->layers[child].is_left_out && distance < least) {
            least = distance;
            eye = self->layers[child].box;
        }
    }
    SN_EACH_CHILD (child, self->artwork, group) {
        sn_layer_reading *layer = &self->layers[child];
        if (!layer->is_left_out && layer->meaning.kind == SN_MEANS_NOTHING &&
            sn_box_is_empty(sn_box_intersection(layer->box, eye))) {
            layer->meaning = sn_name_read(self->options->vocabulary, "faceMark", false);
            layer->is_guessed = true;
            sn_reading_guess(self, "\"%s\" is taken as faceMark: it is beside the eye of its group",
                             sn_artwork_label(self->artwork, child).text);
        }
    }
}

static bool is_landmark(const sn_reading *self, int guides, int layer)
{
    return is_drawn_leaf(self, layer) && self->layers[layer].meaning.kind != SN_MEANS_NOTHING &&
           !self->layers[layer].is_mapped && is_within(self, layer, LARGEST_DOT / 8) &&
           has_twin_in(self, guides, layer);
}

/* Pose Animator binds a group to the copies of the skeleton's landmarks that it holds, so they say
 * what the group is. */
static void take_landmarks(sn_reading *self, int guides, int index)
{
    sn_box landmarks = SN_EMPTY_BOX;
    int telling = -1;
    SN_EACH_CHILD (child, self->artwork, index) {
        if (is_landmark(self, guides, child)) {
            sn_reading_leave_out(self, child);
            landmarks = sn_box_union(landmarks, self->layers[child].box);
            telling =
                telling < 0 && self->layers[child].meaning.kind == SN_MEANS_PART ? child : telling;
        }
    }
    sn_layer_reading *group = &self->layers[index];
    if (telling < 0 || group->meaning.kind != SN_MEANS_NOTHING || index == self->top) {
        return;
    }
    group->meaning = self->layers[telling].meaning;
    group->meaning.is_clothes = false;
    group->meaning.variant[0] = '\0';
    group->is_guessed = true;
    sn_reading_guess(self, "\"%s\" is taken as %s: it holds the landmark \"%s\"",
                     sn_artwork_label(self->artwork, index).text,
                     sn_nth_word(SN_ROLE_WORDS, group->meaning.value).text,
                     sn_artwork_label(self->artwork, telling).text);
    if (group->meaning.value == SN_ROLE_EYE) {
        set_apart(self, index, sn_box_middle(landmarks));
    }
}

static bool is_inside_a_part(const sn_reading *self, int layer)
{
    for (layer = sn_reading_layer(self, layer)->parent; layer > 0;
         layer = sn_reading_layer(self, layer)->parent) {
        if (self->layers[layer].meaning.kind == SN_MEANS_PART) {
            return true;
        }
    }
    return false;
}

static void leave_out_named(sn_reading *self, int index)
{
    sn_layer_reading *layer = &self->layers[index];
    const bool is_guides = layer->meaning.kind == SN_MEANS_GUIDES;
    const bool is_credible =
        is_guides ? holds_a_marker(self, index) : !is_inside_a_part(self, index);
    if (!layer->is_mapped && (!is_credible || holds_the_art(self, index))) {
        layer->meaning.kind = SN_MEANS_UNKNOWN;
        return;
    }
    sn_reading_leave_out(self, index);
    for (int i = 0; is_guides && i < self->artwork->layers.count; i++) {
        take_landmarks(self, index, i);
    }
    if (!is_guides && !layer->is_mapped && !layer->is_hidden) {
        sn_reading_guess(self, "\"%s\" is left out: its name says that it is no part of the figure",
                         sn_artwork_label(self->artwork, index).text);
    }
}

static bool fills_its_box(const sn_reading *self, int leaf)
{
    SN_SCRATCH(scratch, self->cx);
    const sn_box box = self->layers[leaf].box;
    const sn_patch_grid grid = sn_patch_grid_over(box, PAGE_CELLS);
    sn_color color;
    const sn_patch patch = sn_easel_cover(&scratch, &self->easel, leaf, &grid, &color);
    const sn_vec2 cells = sn_scale(sn_box_size(box), 1 / grid.step);
    return patch.count >= 0.95 * floor(cells.x) * floor(cells.y);
}

/* A rectangle with no part's name, behind everything else and round it. */
static bool is_page(const sn_reading *self, int leaf)
{
    sn_box rest = SN_EMPTY_BOX;
    for (int i = leaf + 1; i < self->artwork->layers.count; i++) {
        rest = is_drawn_leaf(self, i) ? sn_box_union(rest, self->layers[i].box) : rest;
    }
    rest = sn_box_intersection(rest, self->artwork->rig->canvas);
    const sn_box box = self->layers[leaf].box;
    return self->layers[leaf].meaning.kind != SN_MEANS_PART && !is_inside_a_part(self, leaf) &&
           !sn_box_is_empty(rest) &&
           sn_box_contains(sn_box_grow(box, 0.01 * sn_box_extent(box)), rest) &&
           fills_its_box(self, leaf);
}

static void leave_out_page(sn_reading *self)
{
    enum {
        MOST_PAGES = 4
    };
    for (int i = 1, count = 0; i < self->artwork->layers.count && count < MOST_PAGES; i++) {
        if (!is_drawn_leaf(self, i)) {
            continue;
        }
        if (!is_page(self, i)) {
            return;
        }
        count++;
        sn_reading_leave_out(self, i);
        sn_reading_guess(self, "\"%s\" is left out: it is the page behind the figure",
                         sn_artwork_label(self->artwork, i).text);
    }
}

/* Editors leave unpainted rectangles round their artboards. */
static void leave_out_unpainted(sn_reading *self)
{
    for (int i = 1; i < self->artwork->layers.count; i++) {
        const sn_node *shape = sn_reading_layer(self, i)->node;
        if (shape && shape->outline_count > 0 && shape->fill.kind == SN_PAINT_NONE &&
            shape->stroke.paint.kind == SN_PAINT_NONE) {
            sn_reading_leave_out(self, i);
        }
    }
}

void sn_find_markers(sn_reading *self)
{
    promote_bare_markers(self);
    list_markers(self);
    for (int i = 1; i < self->artwork->layers.count; i++) {
        const sn_meaning_kind kind = self->layers[i].meaning.kind;
        if (!self->layers[i].is_left_out &&
            (kind == SN_MEANS_GUIDES || kind == SN_MEANS_BACKDROP)) {
            leave_out_named(self, i);
        }
    }
    leave_out_unpainted(self);
    leave_out_page(self);
}
