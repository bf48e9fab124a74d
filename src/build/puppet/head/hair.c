/* Hair and hats. Hair is fixed where it meets the skull's edge; what stands out beyond that, or
 * hangs over the face, swings. */
#include "build/puppet/head/head.h"

typedef struct swing {
    const sn_head *head;
    sn_vec2 offset;
    bool is_behind;
} swing;

/* From the middle of the skull, in its half-width and half-height. */
static sn_vec2 place_on(const sn_head *head, sn_vec2 point)
{
    return (sn_vec2){(point.x - head->centre.x) / head->radius,
                     (point.y - head->centre.y) / (sn_box_size(head->skull.box).y / 2)};
}

/* 1 on the skull's edge: that of an ellipse, filled out to the corners of a square head. */
static double distance_out(const sn_head *head, sn_vec2 place)
{
    const double y = sn_mix(head->skull.box.min.y, head->skull.box.max.y, 0.12);
    const sn_vec2 span = sn_skull_span(&head->skull, y);
    const double corner = sn_max(sn_length(place_on(head, (sn_vec2){span.x, y})),
                                 sn_length(place_on(head, (sn_vec2){span.y, y})));
    const sn_vec2 heading = sn_normalize(place);
    const double diagonal = 2 * heading.x * heading.y;
    return sn_length(place) / sn_mix(1, sn_max(corner, 1), diagonal * diagonal);
}

static sn_vec2 move_hair(const void *user, sn_vec2 point)
{
    const swing *self = user;
    const sn_vec2 place = place_on(self->head, point);
    const double out = distance_out(self->head, place);
    const double tuft = sn_smoothstep((out - 1.02) / 0.4) + 0.6 * sn_max(out - 1.3, 0);
    const double fringe = 0.7 * sn_smoothstep((0.98 - out) / 0.4) * sn_smoothstep(1 - place.y);
    const double hanging = 0.5 * sn_smoothstep(place.y);
    return sn_add(point, sn_scale(self->offset, tuft + (self->is_behind ? hanging : fringe)));
}

static void add_swings(sn_head *head, const sn_part *art, bool is_behind)
{
    const double step = 0.1 * head->radius;
    const swing sway = {head, {head->recipe->hair_sway * head->radius, 0}, is_behind};
    const swing raise = {head, {0, -head->recipe->hair_raise * head->radius}, is_behind};
    sn_face_add_field(head->cx, art, "hairSway", sn_head_dial(head, "hairSway", SN_SIDE_NONE, 1),
                      (sn_field){move_hair, &sway, step});
    sn_face_add_field(head->cx, art, "hairRaise", sn_head_dial(head, "hairRaise", SN_SIDE_NONE, 1),
                      (sn_field){move_hair, &raise, step});
}

/* Hair that cannot bend tips about the crown, by as much as keeps the skull covered. */
static int rigid_hair_bone(sn_head *head)
{
    sn_assembly *assembly = head->assembly;
    int bone = sn_assembly_bone(assembly, "hair", SN_SIDE_NONE);
    if (bone < 0) {
        const sn_vec2 crown = {head->centre.x, head->skull.box.min.y};
        const double degrees = sn_degrees(0.3 * head->recipe->hair_sway);
        const double rise = 0.3 * head->recipe->hair_raise * head->radius;
        bone = sn_assembly_add_bone(assembly, "hair", head->bone, crown, crown);
        sn_assembly_drive(assembly, bone, SN_PROPERTY_ROTATE,
                          sn_head_dial(head, "hairSway", SN_SIDE_NONE, -degrees));
        sn_assembly_slide(assembly, bone, (sn_vec2){0, -rise},
                          sn_head_dial(head, "hairRaise", SN_SIDE_NONE, 1));
    }
    return bone;
}

static sn_part *add_hair_piece(sn_head *head, const sn_art_piece *piece)
{
    const bool is_cap = piece->role == SN_ROLE_CAP;
    sn_part art;
    if (!sn_head_bendable_copy(head, piece, 0.7 * head->radius, &art)) {
        return sn_head_add_piece(head, piece, is_cap ? head->bone : rigid_hair_bone(head));
    }
    if (piece->role != SN_ROLE_HAIR_BACK) {
        sn_head_add_turn_targets(head, &art);
    }
    if (!is_cap) {
        add_swings(head, &art, piece->role == SN_ROLE_HAIR_BACK);
    }
    return sn_assembly_add_part(head->assembly, piece->source, &art, (sn_stacking){piece, 0},
                                &head->bone, 1);
}

void sn_head_add_hair(sn_head *head)
{
    const int last = (int)sn_max(sn_head_last_style(head, SN_ROLE_HAIR_FRONT),
                                 sn_head_last_style(head, SN_ROLE_HAIR_BACK));
    for (int i = 0; i < head->puppet->pieces.count; i++) {
        const sn_art_piece *piece = &head->puppet->pieces.items[i];
        const bool is_hair = piece->role == SN_ROLE_HAIR_FRONT || piece->role == SN_ROLE_HAIR_BACK;
        if (piece->role == SN_ROLE_CAP && !piece->variant) {
            add_hair_piece(head, piece);
        } else if (is_hair && sn_head_style_of(piece) >= 0) {
            sn_part *part = add_hair_piece(head, piece);
            if (last > 0) {
                sn_head_show_styles(head, part,
                                    sn_head_style_chooser(head, "hairStyle", "style", last),
                                    piece->role, piece, last);
            }
        }
    }
}
