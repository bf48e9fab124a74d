/* Ears lie at a right angle to the face: at the view's angle v, one that is d from the middle of
 * the head shows at d cos v. */
#include "build/puppet/head/head.h"
#include "geometry/box.h"
#include "geometry/contour.h"

static const double SWAP_TURN = 0.05; /* of headTurn, at which an ear changes its depth */

typedef struct ear {
    double view;     /* radians toward +x, as drawn */
    double offset;   /* d, signed */
    double most_out; /* as a share of d: any farther, and the ear might come off */
} ear;

static double ear_shift(const void *user, double angle)
{
    const ear *self = user;
    return self->offset * sn_min(cos(self->view + angle) - cos(self->view), self->most_out);
}

static ear measure_ear(const sn_head *head, sn_side side, sn_vec2 root)
{
    static const double VIEWS[] = {0, 25, 80};
    const double across = root.x - head->centre.x;
    const double view = head->puppet->facing * sn_radians(VIEWS[head->view]);
    if (head->view == SN_VIEW_SIDE) {
        const int toward = sn_puppet_is_near(head->puppet, side) ? -1 : 1;
        return (ear){view, 0.35 * toward * head->puppet->facing * head->radius, 1};
    }
    return (ear){view, across / cos(view), 0.03};
}

/* One that hangs swings from its top, and any other from low on its inner side. */
static int add_ear_bone(sn_head *head, sn_side side, sn_box box)
{
    sn_assembly *assembly = head->assembly;
    const sn_box skull = head->skull.box;
    const bool hangs = box.min.y < sn_mix(skull.min.y, skull.max.y, 0.3) &&
                       box.max.y > sn_mix(skull.min.y, skull.max.y, 0.45) &&
                       box.min.y > sn_mix(skull.min.y, skull.max.y, -0.15);
    const sn_vec2 root = {sn_clamp(head->centre.x, box.min.x, box.max.x),
                          sn_mix(box.min.y, box.max.y, hangs ? 0.15 : 0.75)};
    const char *name = side == SN_SIDE_NONE ? "ear" : sn_sided_name(head->cx, "*Ear", side);
    const int bone = sn_assembly_add_bone(assembly, name, head->bone, root, root);
    const double degrees = hangs ? -head->recipe->ear_sway : head->recipe->ear_sway;
    sn_assembly_drive(assembly, bone, SN_PROPERTY_ROTATE,
                      sn_head_dial(head, "earSway", SN_SIDE_NONE, degrees));
    if (head->has_muzzle) {
        sn_head_slide_on_skull(head, bone, sn_box_middle(box));
    } else {
        const ear self = measure_ear(head, side, root);
        sn_assembly_slide(assembly, bone, (sn_vec2){1, 0},
                          sn_head_turn_curve(head, ear_shift, &self));
    }
    return bone;
}

static void add_ear(sn_head *head, sn_side side, const sn_piece_list *pieces, sn_box box)
{
    const bool is_pair = side == SN_SIDE_NONE && sn_box_size(box).x > 1.2 * head->radius;
    const int bone = is_pair ? head->bone : add_ear_bone(head, side, box);
    for (int i = 0; i < pieces->count; i++) {
        sn_head_add_piece(head, pieces->items[i], bone);
    }
}

void sn_head_add_ears(sn_head *head)
{
    for (sn_side side = 0; side < SN_SIDE_COUNT; side++) {
        const sn_piece_list pieces = sn_head_pieces(head, SN_ROLE_EAR, SN_ROLE_EAR, side);
        const sn_box box = sn_head_pieces_box(head, &pieces);
        if (!sn_box_is_empty(box)) {
            add_ear(head, side, &pieces, box);
        }
    }
}

static const sn_art_piece *piece_at(const sn_assembly *assembly, int place, sn_role role)
{
    const sn_art_piece *piece = assembly->stacking[assembly->rig->draw_order[place]].piece;
    return piece && piece->role == role ? piece : NULL;
}

/* The places in the draw order just behind (x) and just in front of (y) every part of a role. */
static sn_vec2 places_round(const sn_assembly *assembly, sn_role role)
{
    sn_vec2 places = {INFINITY, -INFINITY};
    for (int place = 0; place < assembly->rig->part_count; place++) {
        if (piece_at(assembly, place, role)) {
            places = (sn_vec2){sn_min(places.x, place - 0.5), place + 0.5};
        }
    }
    return places;
}

static bool paints_over(const sn_art_piece *piece, sn_vec2 point)
{
    const sn_drawing *drawing = piece->art.drawing;
    for (int i = 0; drawing && i < drawing->node_count; i++) {
        const sn_node *node = drawing->nodes[i];
        for (int k = 0; node->fill.kind != SN_PAINT_NONE && k < node->outline_count; k++) {
            const sn_outline *outline = &node->outlines[k];
            if (sn_contour_contains((sn_contour){outline->vertex_count, outline->vertices, true},
                                    point)) {
                return true;
            }
        }
    }
    return !drawing;
}

/* The near ear passes over sideburns too, but does not come out of hair that covers it. */
static double place_in_front(const sn_assembly *assembly, sn_vec2 middle)
{
    const double over_skull = places_round(assembly, SN_ROLE_HEAD).y;
    for (int place = 0; place < assembly->rig->part_count; place++) {
        const sn_art_piece *hair = piece_at(assembly, place, SN_ROLE_HAIR_FRONT);
        if (hair && paints_over(hair, middle)) {
            return over_skull;
        }
    }
    return sn_max(over_skull, places_round(assembly, SN_ROLE_HAIR_FRONT).y);
}

static void order_ear(sn_assembly *assembly, int place, sn_box box, sn_box skull)
{
    sn_head head = {.cx = assembly->cx, .assembly = assembly};
    const sn_vec2 middle = sn_box_middle(box);
    const double behind = sn_min(places_round(assembly, SN_ROLE_HEAD).x - place, 0);
    const double in_front = sn_max(place_in_front(assembly, middle) - place, 0);
    const bool is_toward_x = 2 * middle.x > skull.min.x + skull.max.x;
    const bool leads = is_toward_x == (assembly->puppet->facing > 0); /* at a headTurn above 0 */
    /* Turning back from a three-quarter view never takes the head much past the front. */
    const double back = assembly->puppet->view == SN_VIEW_FRONT ? (leads ? in_front : behind) : 0;
    const sn_vec2 keys[] = {{-1, back}, {-SWAP_TURN, 0}, {SWAP_TURN, leads ? behind : in_front}};
    const sn_channel depth = sn_head_steps(&head, "headTurn", keys, SN_COUNT(keys));
    sn_rig *rig = assembly->rig;
    rig->parts[rig->draw_order[place]].depth = SN_COPY(assembly->cx, sn_channel, &depth, 1);
}

void sn_head_order_ears(sn_assembly *assembly)
{
    const sn_art_piece *skull = sn_puppet_piece(assembly->puppet, SN_ROLE_HEAD, SN_SIDE_NONE);
    if (sn_failed(assembly->cx) || !skull || assembly->puppet->view == SN_VIEW_SIDE) {
        return;
    }
    const sn_box skull_box = sn_art_piece_bounds(assembly->rig, skull);
    const double top = sn_mix(skull_box.min.y, skull_box.max.y, 0.15);
    for (int place = 0; place < assembly->rig->part_count; place++) {
        const sn_art_piece *piece = piece_at(assembly, place, SN_ROLE_EAR);
        const sn_box box = piece ? sn_art_piece_bounds(assembly->rig, piece) : SN_EMPTY_BOX;
        if (piece && !sn_box_is_empty(box) && piece->side != SN_SIDE_NONE && box.min.y > top) {
            order_ear(assembly, place, box, skull_box);
        }
    }
}
