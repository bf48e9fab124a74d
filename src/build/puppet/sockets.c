/* The places on a character that scenes and gestures refer to, and what follows them. */
#include "base/text.h"
#include "build/puppet/skeleton.h"
#include "geometry/box.h"

static const double UP = -90;
static const double DOWN = 90;

static double forward(const sn_assembly *self)
{
    return self->puppet->facing > 0 ? 0 : 180;
}

static int middle_bone(const sn_assembly *self, const char *name)
{
    return sn_assembly_bone(self, name, SN_SIDE_NONE);
}

/* The middle of the first piece with this role, or `otherwise`. */
static sn_vec2 center_of(const sn_assembly *self, sn_role role, sn_side side, sn_vec2 otherwise)
{
    const sn_art_piece *piece = sn_puppet_piece(self->puppet, role, side);
    const sn_box box = piece ? sn_art_piece_bounds(self->rig, piece) : SN_EMPTY_BOX;
    return sn_box_is_empty(box) ? otherwise : sn_box_middle(box);
}

/* A place on the face: `height` runs from the chin (0) to the crown (1). */
static sn_vec2 on_face(const sn_assembly *self, double height)
{
    static const double TOWARD_EDGE[] = {0, 0.35, 0.7}; /* by view: of half the head's width */
    const sn_vec2 crown = sn_assembly_joint(self, SN_JOINT_CROWN, SN_SIDE_NONE);
    const sn_vec2 neck = sn_assembly_joint(self, SN_JOINT_NECK, SN_SIDE_NONE);
    const sn_art_piece *skull = sn_puppet_piece(self->puppet, SN_ROLE_HEAD, SN_SIDE_NONE);
    const sn_box box = skull ? sn_art_piece_bounds(self->rig, skull) : SN_EMPTY_BOX;
    if (sn_box_is_empty(box)) {
        return sn_lerp(neck, crown, height);
    }
    const double across = 0.5 + self->puppet->facing * TOWARD_EDGE[self->puppet->view] / 2;
    return (sn_vec2){sn_mix(box.min.x, box.max.x, across), sn_mix(box.max.y, crown.y, height)};
}

static void add_head_sockets(sn_assembly *self)
{
    const int head = middle_bone(self, "head");
    if (head < 0) {
        return;
    }
    const sn_vec2 crown = sn_assembly_joint(self, SN_JOINT_CROWN, SN_SIDE_NONE);
    const sn_vec2 middle =
        sn_lerp(sn_assembly_joint(self, SN_JOINT_NECK, SN_SIDE_NONE), crown, 0.5);
    sn_assembly_socket(self, "head", head, center_of(self, SN_ROLE_HEAD, SN_SIDE_NONE, middle), UP);
    sn_assembly_socket(self, "crown", head, crown, UP);
    sn_assembly_socket(self, "chin", head, on_face(self, 0), DOWN);
    sn_assembly_socket(self, "mouth", head,
                       center_of(self, SN_ROLE_MOUTH, SN_SIDE_NONE, on_face(self, 0.2)),
                       forward(self));
}

/* A socket on a hand or foot (`end`), which its limb's IK brings to a place. */
static void add_limb_socket(sn_assembly *self, const char *pattern, const char *end, sn_side side,
                            sn_vec2 point, double degrees)
{
    const char *name = sn_sided_name(self->cx, pattern, side);
    sn_assembly_socket(self, name, sn_assembly_bone(self, end, side), point, degrees);
    const int index = SN_FIND(self->rig->sockets, self->rig->socket_count, name);
    if (index >= 0) {
        sn_socket *socket = &self->rig->sockets[index];
        socket->via_target = sn_sided_name(self->cx, sn_phrase_of("%sTarget", end).text, side);
        socket->via_control = sn_sided_name(self->cx, sn_phrase_of("%sIk", end).text, side);
    }
}

static void add_hand_sockets(sn_assembly *self, sn_side side)
{
    const sn_vec2 wrist = sn_assembly_joint(self, SN_JOINT_WRIST, side);
    const sn_vec2 tip = sn_assembly_joint(self, SN_JOINT_FINGERTIP, side);
    const double along = sn_angle_of(sn_sub(tip, wrist));
    if (self->puppet->plan == SN_PLAN_QUADRUPED) {
        add_limb_socket(self, "*ForeFoot", "*Hand", side, sn_lerp(wrist, tip, 0.7), forward(self));
        add_limb_socket(self, "*ForeToe", "*Hand", side, tip, forward(self));
        return;
    }
    add_limb_socket(self, "*Hand", "*Hand", side, wrist, along);
    add_limb_socket(self, "*Grip", "*Hand", side, sn_lerp(wrist, tip, 0.5), along);
}

static void add_foot_sockets(sn_assembly *self, sn_side side, double level)
{
    const sn_vec2 heel = sn_assembly_joint(self, SN_JOINT_HEEL, side);
    const sn_vec2 toe = sn_assembly_joint(self, SN_JOINT_TOE, side);
    const sn_vec2 in_shoe =
        sn_lerp(sn_lerp(heel, toe, 0.5), sn_assembly_joint(self, SN_JOINT_ANKLE, side), 0.4);
    const double along = forward(self) - level;
    if (self->puppet->plan == SN_PLAN_QUADRUPED) {
        add_limb_socket(self, "*HindFoot", "*Foot", side, in_shoe, along);
    } else {
        add_limb_socket(self, "*Foot", "*Foot", side, in_shoe, along);
    }
    add_limb_socket(self, "*Heel", "*Foot", side, heel, along);
    add_limb_socket(self, "*Toe", "*Foot", side, toe, along);
}

static sn_vec2 along_bone(const sn_assembly *self, int bone, double share)
{
    const sn_bone *placed = &self->rig->bones[bone];
    return sn_apply(placed->setup, (sn_vec2){share * placed->length, 0});
}

static void add_trunk_sockets(sn_assembly *self)
{
    const double seat_depth = 35; /* px below the pelvis */
    const int hips = middle_bone(self, "hips");
    const int spine = middle_bone(self, "spine");
    const int chest = middle_bone(self, "chest");
    const int tail = middle_bone(self, "tail3");
    if (hips < 0) {
        return;
    }
    if (self->puppet->plan == SN_PLAN_QUADRUPED) {
        sn_assembly_socket(self, "body", spine, along_bone(self, spine, 0.8), UP);
    } else {
        const sn_vec2 below = {0, seat_depth * self->rig->anatomy->leg_unit};
        sn_assembly_socket(self, "chest", chest, along_bone(self, chest, 0.3), forward(self));
        sn_assembly_socket(self, "seat", hips, sn_add(along_bone(self, hips, 0), below), DOWN);
    }
    if (tail >= 0) {
        const sn_vec2 tip = along_bone(self, tail, 1);
        sn_assembly_socket(self, "tail", tail, tip,
                           sn_angle_of(sn_sub(tip, along_bone(self, tail, 0))));
    }
}

static void add_anchor(sn_assembly *self, const char *pattern, sn_side side, sn_vec2 drawn,
                       double drop)
{
    sn_anatomy *anatomy = self->rig->anatomy;
    const sn_landmark anchor = {sn_sided_name(self->cx, pattern, side), {drawn.x, drawn.y + drop}};
    SN_ASSEMBLY_APPEND(self, anatomy->anchors, anatomy->anchor_count, anchor);
}

void sn_assemble_sockets(sn_assembly *self, const sn_rest *rest)
{
    add_head_sockets(self);
    add_trunk_sockets(self);
    SN_EACH_SIDE (side) {
        if (sn_assembly_bone(self, "*Hand", side) >= 0) {
            add_hand_sockets(self, side);
            add_anchor(self, "*AnchorShoulder", side,
                       sn_assembly_joint(self, SN_JOINT_SHOULDER, side), rest->drop);
        }
        if (sn_assembly_bone(self, "*Foot", side) >= 0) {
            add_foot_sockets(self, side, rest->legs[side].level);
        }
        if (middle_bone(self, "head") >= 0) {
            add_anchor(self, "*AnchorEye", side,
                       center_of(self, SN_ROLE_EYE, side, on_face(self, 0.5)), rest->drop);
        }
    }
}

static const sn_socket *find_socket(const sn_rig *rig, const char *name)
{
    const int index = SN_FIND(rig->sockets, rig->socket_count, name);
    return index < 0 ? NULL : &rig->sockets[index];
}

static sn_vec2 drawn_point(const sn_rig *rig, const sn_socket *socket)
{
    return sn_apply(rig->bones[socket->bone].setup, socket->point);
}

/* The wrist stops short of the chin by most of a hand, so that the fingers touch it. */
static void bring_hand_to_chin(sn_assembly *self, sn_side side)
{
    const sn_socket *chin = find_socket(self->rig, "chin");
    const int hand = sn_assembly_bone(self, "*Hand", side);
    if (!chin || hand < 0 || self->puppet->plan != SN_PLAN_BIPED) {
        return;
    }
    const sn_drive_axis axis =
        self->puppet->view == SN_VIEW_FRONT ? SN_AXIS_OUTWARD : SN_AXIS_FORWARD;
    const sn_vec2 offset = {0.25 * sn_assembly_axis(self, axis, side), 0.7};
    const sn_vec2 wrist =
        sn_add(drawn_point(self->rig, chin), sn_scale(offset, self->rig->bones[hand].length));
    const char *control = sn_assembly_control(self, "*HandToChin", side);
    sn_assembly_link(self, SN_LINK_ATTACH, sn_assembly_bone(self, "*HandTarget", side), chin->bone,
                     wrist, sn_assembly_scaled(self, control, 1));
}

/* The bone "held" goes to the socket of whichever carrier "heldBy" names. */
static void add_carriers(sn_assembly *self)
{
    /* By the control's choices, from 1. */
    static const char *const SOCKETS[] = {"rightGrip", "leftGrip", "chest", "mouth", "crown"};
    const int root = middle_bone(self, "root");
    const sn_vec2 home = along_bone(self, root, 0);
    const int held = sn_assembly_add_bone(self, "held", root, home, home);
    const char *control = sn_assembly_control(self, "heldBy", SN_SIDE_NONE);
    for (int i = 0; i < SN_COUNT(SOCKETS) && !sn_failed(self->cx); i++) {
        const sn_socket *socket = find_socket(self->rig, SOCKETS[i]);
        if (!socket) {
            continue;
        }
        const int grip = middle_bone(self, SOCKETS[i]);
        const sn_vec2 keys[] = {{i, 0}, {i + 1, 1}, {i + 2, 0}};
        sn_assembly_link(self, SN_LINK_ATTACH, held, grip >= 0 ? grip : socket->bone,
                         drawn_point(self->rig, socket),
                         sn_assembly_by(self, control, keys, SN_COUNT(keys)));
    }
    sn_assembly_socket(self, "held", held, home, forward(self));
    sn_assembly_intend(self, (sn_intent){.kind = SN_INTENT_STEP, .bone = "held", .to = INFINITY});
}

void sn_assemble_touches(sn_assembly *self)
{
    SN_EACH_SIDE (side) {
        bring_hand_to_chin(self, side);
    }
    if (middle_bone(self, "hips") >= 0) {
        add_carriers(self);
    }
}
