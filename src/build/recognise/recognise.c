/* Choosing the figures to read, and running the stages on each. */
#include "build/recognise/recognise.h"

#include "build/recognise/reading.h"
#include "geometry/box.h"

enum {
    GRID_CELLS = 320, /* along the figure's longer side */
    MOST_PATCH_CELLS = 32 << 20,
    FEWEST_JOINTS = 4 /* that make a figure of art with no names */
};

static const char *file_of(const sn_reading *self)
{
    return self->artwork->rig->file;
}

static void measure_layers(sn_reading *self)
{
    const int count = self->artwork->layers.count;
    for (int i = 0; i < count; i++) {
        const sn_art_layer *layer = sn_reading_layer(self, i);
        self->layers[i].box =
            sn_art_layer_is_leaf(layer) ? sn_artwork_leaf_box(self->artwork, i) : SN_EMPTY_BOX;
    }
    for (int i = count - 1; i > 0; i--) {
        sn_box *outer = &self->layers[sn_reading_layer(self, i)->parent].box;
        *outer = sn_box_union(*outer, self->layers[i].box);
    }
}

/* A group called "side" or "3/4" is a view if it holds a head and a torso. */
static int bare_view_of(const sn_reading *self, int group)
{
    const sn_meaning *meaning = &self->layers[group].meaning;
    sn_roles held = 0;
    for (int i = group + 1; meaning->view >= 0 && i < sn_reading_layer(self, group)->end; i++) {
        const sn_meaning *inner = &self->layers[i].meaning;
        held |= inner->kind == SN_MEANS_PART ? (sn_roles)1 << inner->value : 0;
    }
    return (held & SN_ROLE(HEAD)) && (held & SN_ROLE(TORSO)) ? meaning->view : -1;
}

/* The layer of each view, or 0. Returns how many there are. */
static int find_views(const sn_reading *self, int layers[SN_VIEW_COUNT])
{
    int count = 0;
    for (int i = 1; i < self->artwork->layers.count; i++) {
        const sn_meaning *meaning = &self->layers[i].meaning;
        const char *declared = sn_reading_layer(self, i)->view;
        const int view = meaning->kind == SN_MEANS_VIEW ? meaning->value
                         : declared                     ? sn_word_index(SN_VIEW_WORDS, declared)
                                                        : bare_view_of(self, i);
        if (view >= 0 && layers[view] == 0) {
            layers[view] = i;
            count++;
        }
    }
    return count;
}

static sn_phrase list_views(const int layers[SN_VIEW_COUNT])
{
    sn_phrase list = {{0}};
    for (int view = 0; view < SN_VIEW_COUNT; view++) {
        if (layers[view] > 0) {
            list = sn_phrase_of("%s%s%s", list.text, list.text[0] ? "|" : "",
                                sn_nth_word(SN_VIEW_WORDS, view).text);
        }
    }
    return list;
}

/* The command line wins over the map, and that over the file. */
static bool read_declarations(sn_reading *self, int view)
{
    const sn_art_map *map = self->options->map;
    const sn_art_layer *root = sn_reading_layer(self, 0);
    const sn_art_layer *top = sn_reading_layer(self, self->top);
    const char *facing = top->facing ? top->facing : root->facing;
    const int facing_index = facing ? sn_word_index("left right", facing) : 0;
    self->declared_view = root->view ? sn_word_index(SN_VIEW_WORDS, root->view) : -1;
    if (root->view && self->declared_view < 0) {
        return sn_fail(self->cx, file_of(self), NULL,
                       "\"%.80s\" is not a view; choose front, threeQuarter or side", root->view);
    }
    if (facing_index < 0) {
        return sn_fail(self->cx, file_of(self), NULL,
                       "\"%.80s\" is not a way to face; choose left or right", facing);
    }
    self->declared_view = view >= 0 ? view : self->declared_view;
    self->declared_facing = map && map->facing ? map->facing : facing ? 2 * facing_index - 1 : 0;
    return true;
}

/* Of a sheet with several views, only one is read, with any markers that lie on it. */
static void choose_layers(sn_reading *self)
{
    const int end = sn_reading_layer(self, self->top)->end;
    const sn_box box = self->layers[self->top].box;
    bool has_joints = false;
    for (int i = 1; i < self->artwork->layers.count; i++) {
        sn_layer_reading *layer = &self->layers[i];
        const sn_art_layer *art = sn_reading_layer(self, i);
        const bool is_around = i <= self->top && art->end >= end;
        const bool is_marker =
            layer->meaning.kind == SN_MEANS_JOINT || layer->meaning.kind == SN_MEANS_SOCKET;
        const bool is_wanted = !self->shares_page || is_around || (i > self->top && i < end) ||
                               (is_marker && sn_box_contains(box, layer->box));
        layer->is_left_out = !is_wanted;
        layer->is_hidden = !is_around && (art->is_hidden || self->layers[art->parent].is_hidden);
        has_joints |= is_wanted && layer->meaning.kind == SN_MEANS_JOINT;
    }
    const bool is_declared = self->top > 0 || sn_reading_layer(self, 0)->view;
    self->is_sheet = self->options->is_stock || (is_declared && has_joints);
}

static bool cover_leaves(sn_reading *self)
{
    self->box = SN_EMPTY_BOX;
    for (int i = 0; i < self->leaves.count; i++) {
        const sn_layer_reading *leaf = sn_reading_leaf(self, i);
        self->box = leaf->is_hidden ? self->box : sn_box_union(self->box, leaf->box);
    }
    /* A clip may hide most of a huge shape, and art far off the page should not cost detail. */
    const sn_box page = self->artwork->rig->canvas;
    const sn_box shown = sn_box_intersection(self->box, sn_box_grow(page, sn_box_extent(page) / 2));
    self->box = sn_box_has_area(shown) ? shown : sn_box_is_empty(self->box) ? page : self->box;
    self->grid = sn_patch_grid_over(self->box, GRID_CELLS);
    int room = MOST_PATCH_CELLS;
    for (int i = 0; i < self->leaves.count && !sn_failed(self->cx); i++) {
        sn_layer_reading *leaf = sn_reading_leaf(self, i);
        leaf->patch = sn_easel_cover(self->cx, &self->easel, self->leaves.items[i], &self->grid,
                                     &leaf->color);
        room -= leaf->patch.count;
        if (room < 0) {
            return sn_fail(self->cx, file_of(self), NULL,
                           "its shapes together cover the figure more than %d times; merge some",
                           MOST_PATCH_CELLS / (GRID_CELLS * GRID_CELLS));
        }
    }
    return !sn_failed(self->cx);
}

static int count_limb_joints(const sn_reading *self)
{
    int count = 0;
    for (int i = 0; i < self->markers.count; i++) {
        const sn_marker *marker = &self->markers.items[i];
        count += !marker->is_socket && marker->value >= SN_JOINT_SHOULDER;
    }
    return count;
}

static bool is_drawn_twice(const sn_reading *self, sn_role role)
{
    sn_patch islands[2];
    const sn_patch patch = sn_reading_patch(self, (sn_roles)1 << role, SN_SIDE_NONE);
    return sn_patch_islands(self->cx, &self->grid, patch, islands, 2) == 2 &&
           2 * islands[1].count > islands[0].count;
}

/* A torso alone is no character, unless a map says so. */
static bool is_enough(const sn_reading *self)
{
    const bool has_trunk = sn_reading_has(self, SN_TRUNK_ROLES, SN_SIDE_NONE);
    return sn_reading_has(self, SN_ROLE(HEAD), SN_SIDE_NONE) ||
           (has_trunk && (self->options->map ||
                          sn_reading_has(self, SN_LIMB_ROLES | SN_HEAD_ROLES, SN_SIDE_NONE))) ||
           (self->leaves.count > 0 && count_limb_joints(self) >= FEWEST_JOINTS);
}

static sn_body_plan choose_plan(const sn_reading *self)
{
    if (self->declared_plan >= 0) {
        return (sn_body_plan)self->declared_plan;
    }
    const bool has_body = sn_reading_has(self, SN_TRUNK_ROLES | SN_LIMB_ROLES, SN_SIDE_NONE) ||
                          count_limb_joints(self) >= FEWEST_JOINTS;
    return has_body ? SN_PLAN_BIPED : SN_PLAN_FACE;
}

/* Limbs whose names are in another language would be fixed to the torso without a word. */
static void warn_of_lost_limbs(const sn_reading *self)
{
    if (self->is_sheet || self->markers.count > 0 ||
        (sn_reading_has(self, SN_ARM_ROLES, SN_SIDE_NONE) &&
         sn_reading_has(self, SN_LEG_ROLES, SN_SIDE_NONE))) {
        return;
    }
    for (int i = 0; i < self->unknown.count; i++) {
        const int layer = self->unknown.items[i];
        const sn_int_list leaves = sn_reading_leaves_in(self, layer);
        if (self->layers[layer].meaning.label != SN_LABEL_NONE && leaves.count > 0 &&
            !sn_role_follows_head(self->layers[leaves.items[0]].role)) {
            sn_warn(self->cx, file_of(self), sn_artwork_label(self->artwork, layer).text,
                    "this name has a side but no known part, and the figure lacks arms or legs; "
                    "if it is a limb, rename it or give it a role with --map");
            return;
        }
    }
}

static bool read_figure(sn_reading *self)
{
    choose_layers(self);
    sn_find_markers(self);
    sn_read_roles(self);
    if (!cover_leaves(self)) {
        return false;
    }
    sn_find_stand_ins(self);
    self->has_crowd = is_drawn_twice(self, SN_ROLE_HEAD) && is_drawn_twice(self, SN_ROLE_TORSO);
    self->has_figure = is_enough(self) && !self->has_crowd;
    if (!self->has_figure || sn_failed(self->cx)) {
        return !sn_failed(self->cx);
    }
    self->puppet.plan = choose_plan(self);
    self->puppet.is_stock = self->options->is_stock;
    self->puppet.keeps_paint_order = !self->is_sheet && !self->artwork->is_unordered;
    sn_sort_pairs(self);
    sn_settle_limb_roles(self);
    sn_place_markers(self);
    sn_place_strays(self);
    sn_mind_line_art(self);
    if (sn_failed(self->cx)) {
        return false;
    }
    sn_read_view(self);
    sn_place_markers(self); /* again, now that the sides are known */
    sn_even_links(self);
    sn_infer_joints(self);
    warn_of_lost_limbs(self);
    return !sn_failed(self->cx);
}

static bool add_reading(const sn_reading *named, int top, int view, sn_readings *readings)
{
    sn_reading *self = SN_COPY(named->cx, sn_reading, named, 1);
    if (!self) {
        return false;
    }
    self->layers = SN_COPY(self->cx, sn_layer_reading, named->layers, self->artwork->layers.count);
    self->top = top;
    readings->items[readings->count++] = self;
    return self->layers && read_declarations(self, view) && read_figure(self);
}

bool sn_recognise(sn_context *cx, const sn_artwork *artwork, const sn_recognise_options *options,
                  sn_readings *readings)
{
    sn_reading named = {.cx = cx, .artwork = artwork, .options = options};
    named.layers = SN_NEW(cx, sn_layer_reading, artwork->layers.count);
    if (!named.layers || !sn_easel_init(cx, &named.easel, artwork)) {
        return false;
    }
    measure_layers(&named);
    if (!sn_read_meanings(&named)) {
        return false;
    }
    int layers[SN_VIEW_COUNT] = {0};
    const int view_count = find_views(&named, layers);
    const int wanted = options->view >= 0 || !options->map ? options->view : options->map->view;
    named.shares_page = view_count > 1;
    *readings = (sn_readings){0};
    if (view_count == 0) {
        return add_reading(&named, 0, wanted, readings);
    }
    if (wanted >= 0 ? layers[wanted] == 0 : view_count > 1 && !options->takes_all_views) {
        return sn_fail(cx, artwork->rig->file, NULL, "%s; choose one with --view %s",
                       wanted >= 0 ? "the sheet does not have that view"
                                   : "the sheet has several views",
                       list_views(layers).text);
    }
    for (int view = 0; view < SN_VIEW_COUNT && !sn_failed(cx); view++) {
        if (layers[view] > 0 && (wanted < 0 || view == wanted)) {
            add_reading(&named, layers[view], view, readings);
        }
    }
    return !sn_failed(cx);
}

/* As tall as the sheet if the figure nearly is, and wide enough for its arms to swing. */
sn_box sn_reading_canvas(const sn_reading *reading)
{
    const sn_box page = reading->artwork->rig->canvas;
    if (!reading->shares_page) {
        return page;
    }
    sn_box canvas = sn_box_grow(reading->box, 0.06 * sn_box_extent(reading->box));
    if (sn_box_size(reading->box).y > 0.6 * sn_box_size(page).y) {
        canvas.min.y = page.min.y;
        canvas.max.y = page.max.y;
    }
    const double middle = round(sn_box_middle(canvas).x);
    const double half = ceil(sn_max(sn_box_size(canvas).x, 0.6 * sn_box_size(canvas).y) / 2);
    return (sn_box){{middle - half, canvas.min.y}, {middle + half, canvas.max.y}};
}
