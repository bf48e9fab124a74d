/* The puppet's pieces: each is a run of leaves with one role and side, so paint order is kept. */
#include <string.h>

#include "build/recognise/halves.h"
#include "build/recognise/pasting.h"
#include "build/recognise/reading.h"
#include "geometry/box.h"

typedef struct run {
    const sn_layer_reading *first;
    sn_int_list leaves;
} run;

typedef SN_LIST(run) run_list;

/* A painting is meshed alike at any resolution. */
enum {
    MESH_CELLS = 110, /* along the figure's longer side */
    FINEST_SPACING = 2
};

static const sn_vec2 ALL_ACROSS = {-INFINITY, INFINITY};

static bool same_variant(const sn_layer_reading *a, const sn_layer_reading *b)
{
    return a->variant && b->variant ? strcmp(a->variant, b->variant) == 0
                                    : a->variant == b->variant;
}

/* Marks on a face lie at different depths, so each keeps a piece of its own. */
static bool continues(const sn_reading *self, const run *open, int index)
{
    const sn_layer_reading *leaf = &self->layers[index];
    const sn_layer_reading *first = open->first;
    const bool stands_alone = self->artwork->pasted && leaf->role == SN_ROLE_FIGURE;
    return !stands_alone && !leaf->is_shared && !first->is_shared && leaf->role == first->role &&
           leaf->side == first->side &&
           (leaf->role != SN_ROLE_FACE_MARK || leaf->owner == first->owner);
}

static bool touches(const sn_reading *self, const run *other, const sn_layer_reading *leaf,
                    sn_patch grown)
{
    for (int i = 0; i < other->leaves.count; i++) {
        const sn_layer_reading *each = &self->layers[other->leaves.items[i]];
        if (!sn_box_is_empty(sn_box_intersection(each->box, leaf->box)) &&
            (grown.count == 0 || sn_patch_overlap(each->patch, grown) > 0)) {
            return true;
        }
    }
    return false;
}

/* The run that a leaf joins, or -1. Shading that was painted last sinks to the part that it is on,
 * past whatever it does not touch, so that limbs pass in front of both. */
static int run_for(const sn_reading *self, const run_list *runs, int index)
{
    SN_SCRATCH(scratch, self->cx);
    const sn_layer_reading *leaf = &self->layers[index];
    const sn_patch grown =
        leaf->is_guessed ? sn_patch_grown(&scratch, &self->grid, leaf->patch, 2) : (sn_patch){0};
    for (int i = runs->count - 1; i >= 0; i--) {
        const run *each = &runs->items[i];
        if (!same_variant(each->first, leaf)) {
            continue;
        }
        if (continues(self, each, index)) {
            return i;
        }
        if (!leaf->is_guessed || touches(self, each, leaf, grown)) {
            break;
        }
    }
    return -1;
}

/* Of pictures, only what lies within a range of x. */
static bool extract(sn_context *cx, const sn_artwork *artwork, sn_int_list leaves, sn_vec2 range,
                    sn_part *art)
{
    if (!artwork->pasted) {
        return sn_artwork_extract(cx, artwork, leaves.items, leaves.count, art);
    }
    SN_SCRATCH(scratch, cx);
    sn_cel cel;
    if (!sn_paste_leaves(&scratch, artwork, leaves.items, leaves.count, &cel)) {
        return false;
    }
    sn_area kept = cel.area;
    kept.left = (int)sn_max(kept.left, range.x);
    kept.right = (int)sn_min(kept.right, range.y);
    *art = sn_part_defaults();
    art->mesh = sn_cel_copy(&scratch, &cel, kept, &cel) ? sn_paste_mesh(cx, artwork, &cel) : NULL;
    return art->mesh != NULL;
}

/* A painted replacement that is named only for its state takes its group's name too. */
static sn_phrase source_of(const sn_reading *self, const sn_layer_reading *leaf)
{
    const sn_phrase own = sn_artwork_label(self->artwork, leaf->owner);
    const int group = sn_reading_layer(self, leaf->owner)->parent;
    const bool is_bare = self->artwork->pasted && leaf->variant && group > 0 &&
                         sn_same_word(own.text, leaf->variant);
    return is_bare ? sn_phrase_of("%s %s", sn_artwork_label(self->artwork, group).text, own.text)
                   : own;
}

static sn_art_piece *add_piece(sn_context *cx, const sn_reading *self, const run *from,
                               sn_vec2 range, sn_puppet *puppet)
{
    const sn_layer_reading *first = from->first;
    sn_art_piece piece = {
        .role = first->role,
        .side = first->side,
        .variant = first->variant ? sn_copy_text(cx, first->variant) : NULL,
        .source = sn_copy_text(cx, source_of(self, first).text),
    };
    const bool is_added = extract(cx, self->artwork, from->leaves, range, &piece.art) &&
                          SN_PUSH(cx, &puppet->pieces, piece);
    return is_added ? &puppet->pieces.items[puppet->pieces.count - 1] : NULL;
}

/* Whether a picture has no ink in a column. */
static bool is_clear_at(const sn_reading *self, const sn_mesh *mesh, double x)
{
    const sn_cel cel = sn_mesh_cel(self->artwork->rig, mesh);
    for (int y = cel.area.top; y < cel.area.bottom; y++) {
        if (sn_cel_alpha(&cel, (int)x, y) >= 128) {
            return false;
        }
    }
    return true;
}

/* One leaf for both of a pair is cut in two if its outlines or its ink part at the split. */
static void add_shared(sn_context *cx, const sn_reading *self, const run *from, sn_puppet *puppet)
{
    const sn_layer_reading *leaf = from->first;
    const sn_art_layer *layer = sn_reading_layer(self, from->leaves.items[0]);
    const double column = floor(leaf->split);
    const sn_vec2 halves[] = {{-INFINITY, column}, {column, INFINITY}};
    const bool is_cut = layer->mesh ? is_clear_at(self, layer->mesh, column)
                                    : sn_shape_parts_at(layer->node, leaf->split);
    for (int half = 0; half < 1 + is_cut; half++) {
        sn_art_piece *piece = add_piece(cx, self, from, is_cut ? halves[half] : ALL_ACROSS, puppet);
        if (!piece) {
            return;
        }
        sn_part *art = &piece->art;
        piece->side = half == 0 ? leaf->side : sn_other_side(leaf->side);
        if (!is_cut) {
            piece->role = sn_role_follows_head(leaf->role) ? SN_ROLE_FACE_MARK : SN_ROLE_FIGURE;
            piece->side = SN_SIDE_NONE;
        } else if (art->drawing) {
            sn_keep_half(cx, &art->drawing->root, leaf->split, half == 0);
            art->points = sn_drawing_lay_out(cx, art->drawing, 0, self->artwork->rig->file,
                                             &art->point_count);
        }
    }
}

/* A picture cannot be taken apart by its shapes, but it can be by the pieces that it is on. */
static void share_out_last(sn_context *cx, const sn_reading *self, sn_puppet *puppet)
{
    const int last = puppet->pieces.count - 1;
    if (self->artwork->pasted && !sn_failed(cx) &&
        puppet->pieces.items[last].role == SN_ROLE_FIGURE &&
        sn_share_out(cx, self->artwork, puppet, last)) {
        puppet->pieces.count--;
    }
}

static void add_sockets(sn_context *cx, const sn_reading *self, sn_puppet *puppet)
{
    for (int i = 0; i < self->markers.count; i++) {
        const sn_marker *marker = &self->markers.items[i];
        if (marker->is_socket) {
            const sn_phrase name = sn_sided_word(SN_SOCKET_WORDS, marker->value, marker->side);
            (void)SN_PUSH(cx, &puppet->sockets,
                          (sn_landmark){sn_copy_text(cx, name.text), marker->point});
        }
    }
}

bool sn_reading_puppet(sn_context *cx, const sn_reading *reading, sn_puppet *puppet)
{
    SN_SCRATCH(scratch, cx);
    run_list runs = {0};
    for (int i = 0; i < reading->leaves.count && !sn_failed(cx); i++) {
        const int index = reading->leaves.items[i];
        if (reading->layers[index].is_left_out) {
            continue;
        }
        int open = run_for(reading, &runs, index);
        if (open < 0) {
            open = runs.count;
            (void)SN_PUSH(&scratch, &runs, (run){.first = &reading->layers[index]});
        }
        (void)(open < runs.count && SN_PUSH(&scratch, &runs.items[open].leaves, index));
    }
    *puppet = reading->puppet;
    for (int i = 0; i < runs.count && !sn_failed(cx); i++) {
        if (runs.items[i].first->is_shared) {
            add_shared(cx, reading, &runs.items[i], puppet);
        } else {
            add_piece(cx, reading, &runs.items[i], ALL_ACROSS, puppet);
        }
        share_out_last(cx, reading, puppet);
    }
    for (int i = 0; reading->artwork->pasted && !sn_failed(cx) && i < puppet->pieces.count; i++) {
        puppet->pieces.items[i].art.mesh->spacing =
            sn_max(FINEST_SPACING, round(sn_box_extent(reading->box) / MESH_CELLS));
    }
    add_sockets(cx, reading, puppet);
    return !sn_failed(cx);
}
