/* The pieces that follow the head: the order of work, and the skull with what is fixed to it. */
#include "build/puppet/head/head.h"

#include "base/text.h"
#include "geometry/box.h"

static int last_skull(const sn_head *head)
{
    return sn_head_last_style(head, SN_ROLE_HEAD);
}

static sn_skull skull_of_style(const sn_head *head, int style)
{
    return sn_head_has_style(head, SN_ROLE_HEAD, style) ? sn_skull_measure(head, style)
                                                        : head->skull;
}

/* An animal is often drawn from the side with both of its eyes in view. A sheet's side view is a
 * profile whatever it shows. */
static sn_view_kind view_of(const sn_head *head)
{
    const sn_puppet *puppet = head->puppet;
    if (puppet->view != SN_VIEW_SIDE || !(puppet->keeps_paint_order || puppet->is_stock)) {
        return puppet->view;
    }
    sn_box eyes[2];
    for (int i = 0; i < SN_COUNT(eyes); i++) {
        const sn_piece_list pieces =
            sn_head_pieces(head, SN_ROLE_EYE, SN_ROLE_PUPIL, i ? SN_SIDE_LEFT : SN_SIDE_RIGHT);
        eyes[i] = sn_head_pieces_box(head, &pieces);
    }
    const bool shows_both = !sn_box_is_empty(eyes[0]) && !sn_box_is_empty(eyes[1]) &&
                            sn_box_is_empty(sn_box_intersection(eyes[0], eyes[1]));
    return shows_both ? SN_VIEW_THREE_QUARTER : SN_VIEW_SIDE;
}

static void survey(sn_head *head)
{
    head->view = view_of(head);
    head->skull = sn_skull_measure(head, 0);
    head->shortest_skull = head->skull;
    head->centre = sn_box_middle(head->skull.box);
    head->radius = sn_box_size(head->skull.box).x / 2;
    for (int style = 1; style <= last_skull(head); style++) {
        const sn_skull skull = skull_of_style(head, style);
        if (skull.box.max.y < head->shortest_skull.box.max.y) {
            head->shortest_skull = skull;
        }
    }
}

sn_vec2 sn_jaw_move(const void *user, sn_vec2 point)
{
    const sn_jaw *jaw = user;
    const double share = sn_smoothstep((point.y - jaw->from) / (jaw->to - jaw->from));
    return (sn_vec2){point.x, point.y + jaw->drop * share};
}

/* A piece that turns with the skull and drops with the jaw, or NULL if it cannot bend. */
static sn_part *add_bending(sn_head *head, const sn_art_piece *piece)
{
    sn_part art;
    if (!sn_head_bendable_copy(head, piece, 0.6 * head->radius, &art)) {
        return NULL;
    }
    sn_head_add_turn_targets(head, &art);
    if (head->jaw.drop > 0) {
        sn_face_add_field(head->cx, &art, "jawOpen", head->jaw.weight,
                          (sn_field){sn_jaw_move, &head->jaw, 0.05 * head->radius});
    }
    return sn_assembly_add_part(head->assembly, piece->source, &art, (sn_stacking){piece, 0},
                                &head->bone, 1);
}

static void add_skull(sn_head *head, const sn_art_piece *piece)
{
    const int last = last_skull(head);
    sn_part *part = head->skull.bends ? add_bending(head, piece) : NULL;
    part = part ? part : sn_head_add_piece(head, piece, head->bone);
    if (last > 0) {
        const char *control = sn_head_style_chooser(head, "faceShape", "shape", last);
        sn_head_show_styles(head, part, control, SN_ROLE_HEAD, piece, last);
    }
}

static void add_mark(sn_head *head, const sn_art_piece *piece, int index)
{
    const sn_box box = sn_art_piece_bounds(head->assembly->rig, piece);
    const sn_vec2 span = sn_skull_span(&head->skull, (box.min.y + box.max.y) / 2);
    /* A small one would be smeared where the near cheek widens. */
    const bool slides_alone =
        sn_box_size(box).x < 0.6 * head->radius && box.min.x > span.x && box.max.x < span.y;
    if (slides_alone || !add_bending(head, piece)) {
        const char *name = sn_format(head->cx, "faceMark%d", index);
        const sn_vec2 middle = sn_box_middle(box);
        sn_head_add_piece(head, piece,
                          sn_head_add_feature(head, name, middle, box, head->recipe->eye_depth));
    }
}

static void add_nose(sn_head *head)
{
    sn_piece_list pieces = {0};
    for (int i = 0; i < head->puppet->pieces.count; i++) {
        const sn_art_piece *piece = &head->puppet->pieces.items[i];
        if (piece->role == SN_ROLE_NOSE && !piece->variant) {
            (void)SN_PUSH(head->cx, &pieces, piece);
        }
    }
    const sn_box box = sn_head_pieces_box(head, &pieces);
    if (sn_box_is_empty(box)) {
        return;
    }
    /* One that stands out from the silhouette is part of it. */
    const sn_vec2 middle = sn_box_middle(box);
    const sn_vec2 span = sn_skull_span(&head->skull, middle.y);
    const bool is_on_edge = box.min.x < span.x || box.max.x > span.y;
    const sn_vec2 tip = {middle.x < head->centre.x ? box.min.x : box.max.x, middle.y};
    const int bone = sn_head_add_feature(head, "nose", head->has_muzzle ? tip : middle, box,
                                         is_on_edge ? 0 : head->recipe->nose_depth);
    for (int i = 0; i < pieces.count; i++) {
        sn_head_add_piece(head, pieces.items[i], bone);
    }
}

static sn_vec2 chin_of(const sn_head *head, const sn_skull *skull)
{
    static const double AHEAD[] = {0, 0.2, 0.62}; /* radii, per view */
    const double x = head->centre.x + head->puppet->facing * AHEAD[head->view] * head->radius;
    return sn_skull_lowest(skull, x - 0.08 * head->radius, x + 0.08 * head->radius);
}

static void swap_chin(sn_head *head, int bone, sn_vec2 chin)
{
    for (int style = 1; style <= last_skull(head); style++) {
        const sn_skull skull = skull_of_style(head, style);
        const sn_vec2 keys[] = {{style - 1, 0}, {style, 1}, {style + 1, 0}};
        sn_assembly_slide(head->assembly, bone, (sn_vec2){0, chin_of(head, &skull).y - chin.y},
                          sn_assembly_by(head->assembly, "faceShape", keys, SN_COUNT(keys)));
    }
}

static void add_chin(sn_head *head)
{
    sn_assembly *assembly = head->assembly;
    const sn_vec2 chin = chin_of(head, &head->skull);
    int bone = sn_assembly_add_bone(assembly, "jaw", head->bone, chin, chin);
    if (head->skull.bends) {
        sn_head_slide_on_skull(head, bone, chin);
    }
    if (head->skull.bends && head->jaw.drop > 0) {
        sn_assembly_slide(assembly, bone, sn_sub(sn_jaw_move(&head->jaw, chin), chin),
                          head->jaw.weight);
    }
    if (last_skull(head) > 0) {
        bone = sn_assembly_add_bone(assembly, "chin", bone, chin, chin);
        swap_chin(head, bone, chin);
    }
    sn_assembly_socket(assembly, "chin", bone, chin, 90);
}

static void note_unused_variants(const sn_head *head)
{
    sn_assembly *assembly = head->assembly;
    for (int i = 0; i < head->puppet->pieces.count; i++) {
        const sn_art_piece *piece = &head->puppet->pieces.items[i];
        bool is_used =
            !piece->variant || !sn_role_follows_head(piece->role) || piece->role == SN_ROLE_PUPIL;
        for (int part = 0; part < assembly->rig->part_count && !is_used; part++) {
            const sn_art_piece *used = assembly->stacking[part].piece;
            is_used = used && used->role == piece->role && used->variant &&
                      sn_same_word(used->variant, piece->variant);
        }
        if (!is_used) {
            sn_assembly_note(
                assembly,
                "\"%s\" is left out, since no control calls for a drawing \"%s\" of that part.",
                piece->source, piece->variant);
        }
    }
}

static bool has_pieces(const sn_puppet *puppet)
{
    for (int i = 0; i < puppet->pieces.count; i++) {
        if (sn_role_follows_head(puppet->pieces.items[i].role)) {
            return true;
        }
    }
    return false;
}

bool sn_assemble_head(sn_assembly *self)
{
    const char *carrier = self->puppet->face_bone ? self->puppet->face_bone : "head";
    const int parent = sn_assembly_bone(self, carrier, SN_SIDE_NONE);
    if (parent < 0 || !has_pieces(self->puppet) || sn_failed(self->cx)) {
        return !sn_failed(self->cx);
    }
    sn_head head = {
        .cx = self->cx, .assembly = self, .puppet = self->puppet, .recipe = self->standard->face};
    survey(&head);
    head.bone = sn_assembly_add_bone(self, "face", parent, head.centre, head.centre);
    if (!self->puppet->is_cut_to_fit) {
        sn_head_plan_turn(&head);
    }
    sn_head_add_eyes(&head);
    sn_head_add_mouth(&head);
    sn_head_add_brows(&head);
    add_nose(&head);
    sn_head_add_ears(&head);
    sn_head_add_hair(&head);
    int marks = 0;
    for (int i = 0; i < self->puppet->pieces.count && !sn_failed(self->cx); i++) {
        const sn_art_piece *piece = &self->puppet->pieces.items[i];
        if (piece->role == SN_ROLE_HEAD && sn_head_style_of(piece) >= 0) {
            add_skull(&head, piece);
        } else if (piece->role == SN_ROLE_FACE_MARK && !piece->variant) {
            add_mark(&head, piece, ++marks);
        }
    }
    add_chin(&head);
    note_unused_variants(&head);
    return !sn_failed(self->cx);
}
