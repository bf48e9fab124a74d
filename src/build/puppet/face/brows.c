/* A brow rises and tilts on its bone, and a drawn one also arches. */
#include "build/puppet/head/head.h"
#include "geometry/box.h"

enum {
    MOST_MOVES = SN_MOOD_COUNT + 2
};

typedef struct brow_move {
    const char *name;
    sn_brow_shape shape;
    sn_channel weight;
} brow_move;

typedef struct brow {
    sn_box box;
    double unit; /* the length that the recipe's amounts are in */
    int inward;  /* the direction of the nose; 0 for both brows in one piece */
    int move_count;
    brow_move moves[MOST_MOVES];
} brow;

typedef struct arch {
    sn_box box;
    double rise;
} arch;

static sn_vec2 move_arch(const void *user, sn_vec2 point)
{
    const arch *self = user;
    const double across = 2 * (point.x - self->box.min.x) / sn_box_size(self->box).x - 1;
    return (sn_vec2){point.x, point.y - self->rise * (0.7 - across * across)};
}

static void add_dial(sn_head *head, brow *self, const char *pattern, sn_side side,
                     sn_brow_shape shape)
{
    const char *name = sn_assembly_control(head->assembly, pattern, side);
    self->moves[self->move_count++] =
        (brow_move){name, shape, sn_assembly_scaled(head->assembly, name, 1)};
}

static void list_moves(sn_head *head, brow *self, sn_side side)
{
    for (int i = 0; i < SN_MOOD_COUNT; i++) {
        const sn_mood *mood = &head->recipe->moods[i];
        self->moves[self->move_count++] =
            (brow_move){mood->name, mood->brow, sn_head_mood_weight(head, i, 0)};
    }
    add_dial(head, self, "browInnerUp", SN_SIDE_NONE, head->recipe->inner_brow);
    if (side != SN_SIDE_NONE) {
        add_dial(head, self, "browOuterUp*", side, head->recipe->outer_brow);
    }
}

static void drive_bone(sn_head *head, const brow *self, int bone)
{
    for (int i = 0; i < self->move_count; i++) {
        const sn_brow_shape *shape = &self->moves[i].shape;
        const sn_vec2 shift = {self->inward * shape->pinch, -(shape->inner + shape->outer) / 2};
        const double degrees = self->inward * sn_degrees(atan(shape->outer - shape->inner));
        sn_assembly_slide(head->assembly, bone, sn_scale(shift, self->unit), self->moves[i].weight);
        if (degrees != 0) {
            sn_assembly_drive(head->assembly, bone, SN_PROPERTY_ROTATE,
                              sn_head_amplified(head, self->moves[i].weight, degrees));
        }
    }
}

static void add_brow_piece(sn_head *head, const brow *self, const sn_art_piece *piece, int bone)
{
    const double length = sn_box_size(self->box).x;
    sn_part art;
    if (self->inward == 0 || !sn_head_bendable_copy(head, piece, 0.8 * length, &art)) {
        sn_head_add_piece(head, piece, bone);
        return;
    }
    for (int i = 0; i < self->move_count; i++) {
        const arch field = {self->box, self->moves[i].shape.arch * length};
        sn_face_add_field(head->cx, &art, self->moves[i].name, self->moves[i].weight,
                          (sn_field){move_arch, &field, 0.05 * length});
    }
    sn_assembly_add_part(head->assembly, piece->source, &art, (sn_stacking){piece, 0}, &bone, 1);
}

static void add_brow(sn_head *head, sn_side side, const sn_piece_list *pieces, sn_box box)
{
    const sn_vec2 middle = sn_box_middle(box);
    brow self = {.box = box,
                 .unit = sn_clamp(sn_box_size(box).x, 0.3 * head->radius, 0.5 * head->radius),
                 .inward = sn_head_inward(head, SN_ROLE_BROW, side, box)};
    const char *name = side == SN_SIDE_NONE ? "brow" : sn_sided_name(head->cx, "*Brow", side);
    const int bone = sn_head_add_feature(head, name, middle, box, head->recipe->eye_depth);
    list_moves(head, &self, side);
    drive_bone(head, &self, bone);
    for (int i = 0; i < pieces->count; i++) {
        add_brow_piece(head, &self, pieces->items[i], bone);
    }
}

void sn_head_add_brows(sn_head *head)
{
    bool has_any = false;
    for (sn_side side = 0; side < SN_SIDE_COUNT; side++) {
        const sn_piece_list pieces = sn_head_pieces(head, SN_ROLE_BROW, SN_ROLE_BROW, side);
        const sn_box box = sn_head_pieces_box(head, &pieces);
        if (sn_box_size(box).x > 0 && !sn_head_hides(head, SN_ROLE_BROW, side)) {
            add_brow(head, side, &pieces, box);
            has_any = true;
        }
    }
    if (!has_any && head->mood_share) {
        sn_assembly_note(head->assembly, "No brows are named, so moods show only in the eyes and "
                                         "the mouth, and there are no brow controls.");
    }
}
