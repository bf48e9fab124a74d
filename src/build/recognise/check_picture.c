/* The picture of --check. A row shows one view three times, each with some parts in full and the
 * rest faint, and has its guesses listed below it. What was guessed is orange. */
#include <stdlib.h>
#include <string.h>

#include "build/recognise/reading.h"
#include "geometry/box.h"
#include "render/canvas.h"
#include "render/font.h"
#include "render/painter.h"
#include "rig/sides.h"

enum {
    PANEL_COUNT = 3,
    PANEL_WIDTH = 560,
    PANEL_HEIGHT = 640,
    PICTURE_WIDTH = PANEL_COUNT * PANEL_WIDTH,
    TITLE_HEIGHT = 36,
    LABEL_WIDTH = 130, /* of the margin on each side of the figure */
    LINE_HEIGHT = 14,
    MARGIN = 10,
    MOST_LINES = 40, /* of guesses, in each of the columns under a row */
    MOST_LABELS = 96,
};

static const sn_color GUESSED = {0.93, 0.42, 0, 1};
static const sn_color MARKED = {0.8, 0, 0.8, 1};
static const sn_color SOCKET = {0, 0.55, 0.9, 1};
static const sn_color GROUND = {0.95, 0.955, 0.965, 1};
static const double FAINT = 0.13;

typedef struct label {
    sn_phrase text;
    sn_vec2 target; /* in pixels */
    sn_color color;
} label;

typedef struct panel {
    sn_context *cx;
    const sn_reading *reading;
    sn_pen pen;
    sn_box box;   /* in pixels, below the title */
    sn_side side; /* whose limbs it shows; none for the body */
    SN_LIST(label) labels;
} panel;

static bool shows(const panel *self, const sn_layer_reading *leaf)
{
    return self->side == SN_SIDE_NONE
               ? sn_leaf_is(leaf, SN_ALL_ROLES & ~SN_LIMB_ROLES, SN_SIDE_NONE)
               : sn_leaf_is(leaf, SN_LIMB_ROLES, self->side);
}

static void paint_art(const panel *self, bool is_faint)
{
    const sn_reading *reading = self->reading;
    sn_begin_layer(self->pen.cairo, self->box, CAIRO_CONTENT_COLOR_ALPHA);
    for (int i = 0; i < reading->leaves.count; i++) {
        const sn_layer_reading *leaf = sn_reading_leaf(reading, i);
        if (!leaf->variant && !leaf->is_hidden && (is_faint || shows(self, leaf))) {
            sn_easel_paint(self->cx, &reading->easel, reading->leaves.items[i], &self->pen);
        }
    }
    sn_end_layer(self->pen.cairo, is_faint ? FAINT : 1);
}

static void add_label(panel *self, sn_phrase text, sn_vec2 point, sn_color color)
{
    const label added = {text, sn_apply(self->pen.camera, point), color};
    (void)(self->labels.count < MOST_LABELS && SN_PUSH(self->cx, &self->labels, added));
}

/* Each name or guess points at a cell of its own art. */
static void label_parts(panel *self)
{
    const sn_reading *reading = self->reading;
    for (int owner = 0; owner < reading->artwork->layers.count; owner++) {
        const sn_int_list leaves = sn_reading_leaves_in(reading, owner);
        const sn_layer_reading *largest = NULL;
        for (int i = 0; i < leaves.count; i++) {
            const sn_layer_reading *leaf = &reading->layers[leaves.items[i]];
            if (leaf->owner == owner && shows(self, leaf) && !leaf->is_hidden &&
                leaf->patch.count > (largest ? largest->patch.count : 0)) {
                largest = leaf;
            }
        }
        if (!largest) {
            continue;
        }
        const sn_phrase role = sn_nth_word(SN_ROLE_WORDS, (int)largest->role);
        const sn_phrase name = sn_name_clean(sn_artwork_label(reading->artwork, owner).text);
        const sn_vec2 middle = sn_patch_centre(&reading->grid, largest->patch);
        add_label(self,
                  strcasestr(name.text, role.text) ? sn_phrase_of("%.20s", name.text)
                                                   : sn_phrase_of("%.12s=%s", name.text, role.text),
                  sn_patch_nearest(&reading->grid, largest->patch, middle),
                  largest->is_guessed ? GUESSED : SN_INK);
    }
}

static void draw_bone(const panel *self, sn_joint_kind from, sn_joint_kind to)
{
    const sn_puppet *puppet = &self->reading->puppet;
    if (sn_puppet_has_joint(puppet, from, self->side) &&
        sn_puppet_has_joint(puppet, to, self->side)) {
        sn_pen_line(&self->pen, sn_apply(self->pen.camera, puppet->joints[from][self->side].point),
                    sn_apply(self->pen.camera, puppet->joints[to][self->side].point));
        sn_pen_stroke_with_halo(&self->pen, SN_INK, 1.5);
    }
}

static void draw_dot(panel *self, sn_phrase name, sn_vec2 point, double radius, sn_color color)
{
    sn_pen_circle(&self->pen, sn_apply(self->pen.camera, point), radius);
    sn_pen_fill(&self->pen, color, SN_PAPER);
    add_label(self, name, point, color);
}

static void draw_joints(panel *self)
{
    static const sn_joint_kind BONES[][2] = {
        {SN_JOINT_PELVIS, SN_JOINT_NECK},   {SN_JOINT_NECK, SN_JOINT_CROWN},
        {SN_JOINT_TAIL, SN_JOINT_TAIL_TIP}, {SN_JOINT_SHOULDER, SN_JOINT_ELBOW},
        {SN_JOINT_ELBOW, SN_JOINT_WRIST},   {SN_JOINT_WRIST, SN_JOINT_FINGERTIP},
        {SN_JOINT_HIP, SN_JOINT_KNEE},      {SN_JOINT_KNEE, SN_JOINT_ANKLE},
        {SN_JOINT_ANKLE, SN_JOINT_TOE},     {SN_JOINT_HEEL, SN_JOINT_TOE},
    };
    const sn_reading *reading = self->reading;
    for (int i = 0; i < SN_COUNT(BONES); i++) {
        draw_bone(self, BONES[i][0], BONES[i][1]);
    }
    for (int i = 0; i < reading->markers.count; i++) {
        const sn_marker *marker = &reading->markers.items[i];
        if (marker->is_socket && marker->side == self->side) {
            draw_dot(self,
                     sn_phrase_of("%s socket", sn_nth_word(SN_SOCKET_WORDS, marker->value).text),
                     marker->point, 3.5, SOCKET);
        }
    }
    for (int kind = 0; kind < SN_JOINT_COUNT; kind++) {
        const sn_joint *joint = &reading->puppet.joints[kind][self->side];
        const sn_phrase name = sn_nth_word(SN_JOINT_WORDS, kind);
        if (joint->evidence != SN_EVIDENCE_NONE) {
            draw_dot(self,
                     joint->evidence == SN_EVIDENCE_PIVOT ? sn_phrase_of("%s (pivot)", name.text)
                                                          : name,
                     joint->point, 4.5, joint->evidence < SN_EVIDENCE_MARKER ? GUESSED : MARKED);
        }
    }
}

static int compare_heights(const void *first, const void *second)
{
    const label *a = first, *b = second;
    return a->target.y != b->target.y   ? (a->target.y > b->target.y ? 1 : -1)
           : a->target.x != b->target.x ? (a->target.x > b->target.x ? 1 : -1)
                                        : strcmp(a->text.text, b->text.text);
}

/* Labels stand in one margin, as level with their targets as room allows, and are then forgotten.
 */
static void draw_labels(panel *self, bool on_left)
{
    const int count = self->labels.count;
    const double pitch = sn_min(LINE_HEIGHT, sn_box_size(self->box).y / (count + 1));
    double y = self->box.min.y - pitch / 2;
    if (count > 0) {
        qsort(self->labels.items, (size_t)count, sizeof(label), compare_heights);
    }
    for (int i = 0; i < count; i++) {
        const label *each = &self->labels.items[i];
        y = sn_clamp(each->target.y, y + pitch, self->box.max.y - (count - i) * pitch);
        const sn_vec2 size = sn_text_size(each->text.text, 1);
        const double x = on_left ? self->box.min.x + MARGIN : self->box.max.x - MARGIN - size.x;
        sn_pen_line(&self->pen, (sn_vec2){on_left ? x + size.x + 3 : x - 3, y}, each->target);
        sn_pen_stroke(&self->pen, sn_with_alpha(each->color, 0.4), 0.8);
        sn_draw_text(&self->pen, each->text.text, (sn_vec2){x, y - size.y / 2}, 1, each->color);
    }
    self->labels.count = 0;
}

static sn_phrase title_of(const panel *self)
{
    const sn_puppet *puppet = &self->reading->puppet;
    const sn_phrase view = sn_nth_word(SN_VIEW_WORDS, (int)puppet->view);
    if (self->side == SN_SIDE_NONE) {
        return puppet->view == SN_VIEW_FRONT
                   ? sn_phrase_of("%s: body", view.text)
                   : sn_phrase_of("%s, facing %s: body", view.text, sn_facing_word(puppet->facing));
    }
    const char *depth = puppet->view == SN_VIEW_FRONT           ? ""
                        : sn_puppet_is_near(puppet, self->side) ? " (near)"
                                                                : " (far)";
    return sn_phrase_of("%s arm and leg%s", sn_side_name(self->side), depth);
}

static void draw_panel(panel *self)
{
    const sn_box figure = self->reading->box;
    const sn_vec2 room =
        sn_sub(sn_box_size(self->box), (sn_vec2){LABEL_WIDTH + 2 * MARGIN, 4 * MARGIN});
    const sn_vec2 size = sn_box_size(sn_box_grow(figure, self->reading->grid.step));
    const double zoom = sn_min(room.x / size.x, room.y / size.y);
    const sn_vec2 shift = sn_sub(sn_box_middle(self->box), sn_scale(sn_box_middle(figure), zoom));
    self->pen.camera = (sn_affine){zoom, 0, 0, zoom, shift.x, shift.y};
    sn_pen_fill_box(&self->pen, sn_add(self->box.min, (sn_vec2){2, 0}),
                    (sn_vec2){PANEL_WIDTH - 4, PANEL_HEIGHT}, GROUND);
    sn_draw_text(&self->pen, title_of(self).text,
                 sn_add(self->box.min, (sn_vec2){MARGIN, MARGIN - TITLE_HEIGHT}), 2, SN_INK);
    paint_art(self, true);
    paint_art(self, false);
    label_parts(self);
    draw_labels(self, true);
    draw_joints(self);
    draw_labels(self, false);
}

static int lines_under(const sn_reading *reading)
{
    return (int)sn_min(MOST_LINES, ceil((double)reading->guesses.count / PANEL_COUNT));
}

static void list_guesses(const sn_reading *reading, const sn_pen *pen, int top)
{
    const int lines = lines_under(reading);
    const int room = lines * PANEL_COUNT;
    const int letters = (int)((PANEL_WIDTH - MARGIN) / (sn_text_size("0123456789", 1).x / 10)) - 2;
    for (int i = 0; i < reading->guesses.count && i < room; i++) {
        const int column = i / lines;
        const sn_phrase text =
            i == room - 1 && reading->guesses.count > room
                ? sn_phrase_of("and %d more; the report lists them", reading->guesses.count - i)
                : sn_phrase_of("%.*s", letters, reading->guesses.items[i]);
        const sn_vec2 corner = {column * PANEL_WIDTH + MARGIN, top + i % lines * LINE_HEIGHT};
        sn_draw_text(pen, text.text, corner, 1, GUESSED);
    }
}

static int row_height(const sn_reading *reading)
{
    return TITLE_HEIGHT + PANEL_HEIGHT + MARGIN + lines_under(reading) * LINE_HEIGHT;
}

static void draw_row(sn_context *cx, const sn_reading *reading, const sn_pen *pen, int top)
{
    const sn_side near = reading->puppet.facing > 0 ? SN_SIDE_RIGHT : SN_SIDE_LEFT;
    const sn_side sides[PANEL_COUNT] = {SN_SIDE_NONE, near, sn_other_side(near)};
    for (int i = 0; i < PANEL_COUNT; i++) {
        const sn_vec2 corner = {i * PANEL_WIDTH, top + TITLE_HEIGHT};
        panel each = {cx,
                      reading,
                      *pen,
                      {corner, sn_add(corner, (sn_vec2){PANEL_WIDTH, PANEL_HEIGHT})},
                      .side = sides[i]};
        draw_panel(&each);
    }
    list_guesses(reading, pen, top + TITLE_HEIGHT + PANEL_HEIGHT + MARGIN / 2);
}

bool sn_readings_picture(sn_context *cx, const sn_readings *readings, sn_image *image)
{
    SN_SCRATCH(scratch, cx);
    int height = 0;
    for (int i = 0; i < readings->count; i++) {
        height += row_height(readings->items[i]);
    }
    sn_canvas canvas;
    *image = (sn_image){PICTURE_WIDTH, height, SN_NEW(cx, uint8_t, 4 * PICTURE_WIDTH * height)};
    if (!image->rgba || !sn_canvas_init(&scratch, &canvas, PICTURE_WIDTH, height)) {
        return false;
    }
    sn_canvas_clear(&canvas, sn_canvas_area(&canvas), sn_pixel_of(SN_PAPER));
    const sn_pen pen = {sn_canvas_begin_paths(&canvas), SN_IDENTITY, {PICTURE_WIDTH, height}, 1};
    for (int i = 0, top = 0; i < readings->count; top += row_height(readings->items[i++])) {
        draw_row(&scratch, readings->items[i], &pen, top);
    }
    const bool is_drawn = sn_canvas_end_paths(cx, pen.cairo);
    sn_canvas_export(&canvas, image);
    return is_drawn && !sn_failed(cx);
}
