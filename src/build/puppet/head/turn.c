/* The 2D head turn. A feature at x from the middle and at depth r is at the angle p = asin(x / r),
 * so a turn by a takes it to r sin(p + a) and scales its width by cos(p + a) / cos p.
 *
 * The skull, the hair and the marks on the face all follow one field, which keeps pace with the
 * eyes and fades out toward the silhouette; so nothing that the hair covers comes into view. */
#include "build/puppet/head/head.h"
#include "geometry/box.h"

enum {
    TURN_STEPS = 4 /* keys of a curve on each side of 0 */
};

static const double EYE_PLACE = 0.38;  /* in radii from the middle */
static const double EDGE_MARGIN = 0.1; /* in radii, between a feature and the silhouette */

typedef struct feature {
    const sn_head *head;
    sn_vec2 pivot;
    sn_box box;
    double depth;
} feature;

/* The shift (x) and the width (y) of what lies at `x`, were there no silhouette. */
static sn_vec2 on_sphere(const sn_head *head, double x, double depth, double angle)
{
    const double across = x - head->centre.x;
    const double reach = sn_max(depth * head->radius, fabs(across) / 0.85);
    const double before = asin(across / reach);
    const double after = sn_clamp(before + angle, -SN_PI / 2, SN_PI / 2);
    const double width = cos(after) / cos(before);
    return (sn_vec2){reach * sin(after) - across,
                     sn_clamp(width, head->recipe->narrowest, head->recipe->widest)};
}

/* 1 on the middle of the face, falling to 0 at the skull's edge and staying there outside it. */
static double bulge_at(const sn_head *head, sn_vec2 point)
{
    const double across = (point.x - head->centre.x) / (1.04 * head->radius);
    /* In heights of the skull. Stock art is drawn for a chin that swings; a cut-out keeps its
     * outline. */
    const double reach = head->puppet->is_stock ? 0.62 : 0.57;
    const double down = (point.y - head->centre.y) / (reach * sn_box_size(head->skull.box).y);
    const double height = sn_max(1 - across * across - down * down, 0);
    return 1.1 * height * height / (height + 0.1);
}

typedef struct turn_field {
    const sn_head *head;
    double even, odd; /* the shift is bulge x (even + odd x place across) */
    double nod;
} turn_field;

static turn_field field_at(const sn_head *head, double angle)
{
    const double eye = EYE_PLACE * head->radius;
    const double depth = head->recipe->eye_depth;
    const double bulge = bulge_at(head, sn_add(head->centre, (sn_vec2){eye, 0}));
    const double left = on_sphere(head, head->centre.x - eye, depth, angle).x / bulge;
    const double right = on_sphere(head, head->centre.x + eye, depth, angle).x / bulge;
    return (turn_field){head, (left + right) / 2, (right - left) / (2 * EYE_PLACE), 0};
}

static sn_vec2 move_on_skull(const void *user, sn_vec2 point)
{
    const turn_field *field = user;
    const double across = (point.x - field->head->centre.x) / field->head->radius;
    const sn_vec2 shift = {field->even + field->odd * across, field->nod};
    return sn_add(point, sn_scale(shift, bulge_at(field->head, point)));
}

static bool is_profile(const sn_head *head)
{
    return head->view == SN_VIEW_SIDE;
}

/* How far a feature can go toward one side (1 or -1) at a width, before it meets the silhouette. */
static double room_for(const feature *self, double angle, double width, int side)
{
    const sn_head *head = self->head;
    const turn_field field = field_at(head, head->skull.bends && !is_profile(head) ? angle : 0);
    const double drawn = side > 0 ? self->box.max.x : self->box.min.x;
    double room = INFINITY;
    for (int i = 1; i <= 3; i++) {
        const double y = sn_mix(self->box.min.y, self->box.max.y, i / 4.0);
        const sn_vec2 span = sn_skull_span(&head->shortest_skull, y);
        const sn_vec2 edge = {side > 0 ? span.y : span.x, y};
        const double at_rest = sn_max(side * (edge.x - drawn) - EDGE_MARGIN * head->radius, 0);
        room = sn_min(room, at_rest + side * (move_on_skull(&field, edge).x - edge.x));
    }
    return room + fabs(drawn - self->pivot.x) * (1 - width);
}

static double skull_shift(const void *user, double angle)
{
    const feature *self = user;
    const double full = angle < 0 ? -self->head->angles[0] : self->head->angles[1];
    const turn_field field = field_at(self->head, full);
    return (move_on_skull(&field, self->pivot).x - self->pivot.x) * sin(angle) / sin(full);
}

static double feature_width(const void *user, double angle)
{
    const feature *self = user;
    /* A nose stands out from the face, so it is no narrower from the side. */
    const double width = on_sphere(self->head, self->pivot.x, self->depth, angle).y;
    return self->depth >= self->head->recipe->nose_depth ? sqrt(width) : width;
}

static double feature_shift(const void *user, double angle)
{
    const feature *self = user;
    const int side = angle < 0 ? -1 : 1;
    const double shift = on_sphere(self->head, self->pivot.x, self->depth, angle).x;
    return side * sn_min(side * shift, room_for(self, angle, feature_width(self, angle), side));
}

sn_channel sn_head_turn_curve(sn_head *head, double (*value)(const void *user, double angle),
                              const void *user)
{
    sn_vec2 keys[2 * TURN_STEPS + 1];
    for (int i = 0; i < SN_COUNT(keys); i++) {
        const double turn = (double)(i - TURN_STEPS) / TURN_STEPS;
        const double across = turn * head->puppet->facing;
        keys[i] = (sn_vec2){turn, value(user, across * head->angles[across > 0])};
    }
    const char *control = sn_assembly_control(head->assembly, "headTurn", SN_SIDE_NONE);
    return sn_assembly_by(head->assembly, control, keys, SN_COUNT(keys));
}

/* Eyes that are set wide would be pressed against the silhouette, and the nose would cross them. */
static double angle_that_fits(const sn_head *head, double angle, int side)
{
    double share = 1;
    for (sn_side eye = 0; eye < SN_SIDE_COUNT; eye++) {
        const sn_piece_list pieces = sn_head_pieces(head, SN_ROLE_EYE, SN_ROLE_PUPIL, eye);
        const sn_box box = sn_head_pieces_box(head, &pieces);
        const feature self = {head, sn_box_middle(box), box, head->recipe->eye_depth};
        while (!sn_box_is_empty(box) && share > 0.35) {
            const double tried = side * share * angle;
            const double wanted = on_sphere(head, self.pivot.x, self.depth, tried).x;
            if (fabs(wanted - feature_shift(&self, tried)) < 0.02 * head->radius) {
                break;
            }
            share -= 0.05;
        }
    }
    return share * angle;
}

static double cosine(const void *user, double angle)
{
    (void)user;
    return cos(angle);
}

/* In a three-quarter view, a nose at the silhouette is on the end of one. */
static bool has_muzzle(const sn_head *head)
{
    const sn_art_piece *nose = sn_puppet_piece(head->puppet, SN_ROLE_NOSE, SN_SIDE_NONE);
    if (head->view != SN_VIEW_THREE_QUARTER || !head->skull.bends) {
        return false;
    }
    const sn_box box = nose ? sn_art_piece_bounds(head->assembly->rig, nose) : SN_EMPTY_BOX;
    const double reach = sn_max(box.max.x - head->centre.x, head->centre.x - box.min.x);
    return head->puppet->plan == SN_PLAN_QUADRUPED || reach > 0.88 * head->radius;
}

void sn_head_plan_turn(sn_head *head)
{
    const sn_turn_range *range = &head->recipe->turns[head->view];
    head->has_muzzle = has_muzzle(head);
    const bool is_full = head->puppet->is_stock && !head->has_muzzle;
    const double share = is_full ? 1 : head->recipe->cut_out_turn;
    for (int side = -1; side <= 1; side += 2) {
        const double degrees = side == head->puppet->facing ? range->toward : range->away;
        head->angles[side > 0] = angle_that_fits(head, sn_radians(share * degrees), side);
    }
    if (!head->puppet->is_stock) {
        sn_assembly_drive(head->assembly, head->bone, SN_PROPERTY_SCALE_X,
                          sn_head_turn_curve(head, cosine, NULL));
    }
}

static double nod_of(const sn_head *head, double depth)
{
    return head->recipe->turns[head->view].nod * depth * head->radius;
}

int sn_head_add_feature(sn_head *head, const char *name, sn_vec2 pivot, sn_box box, double depth)
{
    sn_assembly *assembly = head->assembly;
    const int bone = sn_assembly_add_bone(assembly, name, head->bone, pivot, pivot);
    if (depth == 0 || head->puppet->is_cut_to_fit) {
        return bone;
    }
    if (head->has_muzzle) {
        sn_head_slide_on_skull(head, bone, pivot);
        return bone;
    }
    const feature self = {head, pivot, box, depth};
    sn_assembly_slide(assembly, bone, (sn_vec2){1, 0},
                      sn_head_turn_curve(head, feature_shift, &self));
    sn_assembly_drive(assembly, bone, SN_PROPERTY_SCALE_X,
                      sn_head_turn_curve(head, feature_width, &self));
    const double nod = nod_of(head, depth) * bulge_at(head, (sn_vec2){head->centre.x, pivot.y});
    if (nod > 0) {
        sn_assembly_slide(assembly, bone, (sn_vec2){0, nod},
                          sn_head_dial(head, "headNod", SN_SIDE_NONE, 1));
    }
    return bone;
}

typedef struct turn_side {
    double full; /* signed radians */
} turn_side;

static double target_weight(const void *user, double angle)
{
    const turn_side *side = user;
    return sn_max(sin(angle) / sin(side->full), 0);
}

void sn_head_add_turn_targets(sn_head *head, const sn_part *art)
{
    static const char *const NAMES[] = {"turnLeft", "turnRight"};
    const double step = 0.1 * head->radius;
    for (int i = 0; i < SN_COUNT(NAMES) && !is_profile(head); i++) {
        const turn_side side = {i ? head->angles[i] : -head->angles[i]};
        const turn_field field = field_at(head, side.full);
        sn_face_add_field(head->cx, art, NAMES[i], sn_head_turn_curve(head, target_weight, &side),
                          (sn_field){move_on_skull, &field, step});
    }
    const turn_field nod = {.head = head, .nod = nod_of(head, head->recipe->eye_depth)};
    sn_face_add_field(head->cx, art, "headNod", sn_head_dial(head, "headNod", SN_SIDE_NONE, 1),
                      (sn_field){move_on_skull, &nod, step});
}

void sn_head_slide_on_skull(sn_head *head, int bone, sn_vec2 origin)
{
    if (is_profile(head)) {
        return;
    }
    const feature self = {.head = head, .pivot = origin};
    const double nod = nod_of(head, head->recipe->eye_depth) * bulge_at(head, origin);
    sn_assembly_slide(head->assembly, bone, (sn_vec2){1, 0},
                      sn_head_turn_curve(head, skull_shift, &self));
    sn_assembly_slide(head->assembly, bone, (sn_vec2){0, nod},
                      sn_head_dial(head, "headNod", SN_SIDE_NONE, 1));
}
