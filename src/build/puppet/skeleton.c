/* The bones from the ground to the head, and the measures that fit motions to them. */
#include "build/puppet/skeleton.h"

#include "base/error.h"

/* Shares of the way from the pelvis to the base of the neck. */
static const double WAIST = 0.22;
static const double RIBS = 0.58;
/* The share of the way from the pelvis to the head that is neck. */
static const double NECK = 0.1;
/* A limb this close to the standard length takes px as they are. */
static const double NEARLY_STANDARD = 0.03;

static sn_vec2 middle_joint(const sn_assembly *self, sn_joint_kind kind)
{
    return sn_assembly_joint(self, kind, SN_SIDE_NONE);
}

static bool has_body(const sn_puppet *puppet)
{
    return puppet->plan != SN_PLAN_FACE &&
           sn_puppet_has_joint(puppet, SN_JOINT_PELVIS, SN_SIDE_NONE);
}

/* The shorter of a pair, since a motion must suit both; 0 when there is neither. */
static double pair_length(const sn_puppet *puppet, sn_joint_kind root)
{
    const double left = sn_puppet_limb_length(puppet, root, SN_SIDE_LEFT);
    const double right = sn_puppet_limb_length(puppet, root, SN_SIDE_RIGHT);
    return left > 0 && right > 0 ? sn_min(left, right) : sn_max(left, right);
}

static double unit_of(double length, double standard)
{
    return fabs(length / standard - 1) <= NEARLY_STANDARD ? 1 : length / standard;
}

static bool measure(sn_assembly *self)
{
    static const double VIEW_ANGLES[] = {0, 45, 90};
    const sn_puppet *puppet = self->puppet;
    const double leg = pair_length(puppet, SN_JOINT_HIP);
    const double arm = puppet->plan == SN_PLAN_BIPED ? pair_length(puppet, SN_JOINT_SHOULDER) : 0;
    /* Without limbs, the torso or the head is taken to be as long as an arm. */
    const sn_joint_kind far_end = has_body(puppet) ? SN_JOINT_PELVIS : SN_JOINT_CROWN;
    const double trunk =
        sn_distance(middle_joint(self, SN_JOINT_NECK), middle_joint(self, far_end));
    sn_anatomy anatomy = {.view_angle = VIEW_ANGLES[puppet->view], .facing = puppet->facing};
    anatomy.arm_unit = unit_of(arm > 0 ? arm : trunk, self->standard->arm);
    anatomy.leg_unit = leg > 0 ? unit_of(leg, self->standard->leg) : anatomy.arm_unit;
    anatomy.arm_unit = arm > 0 ? anatomy.arm_unit : anatomy.leg_unit;
    if (!(trunk > 0)) {
        return sn_fail(self->cx, self->rig->file, NULL,
                       "the %s has no length; move the neck's marker, or place it with --map",
                       has_body(puppet) ? "torso" : "head");
    }
    self->rig->anatomy = SN_COPY(self->cx, sn_anatomy, &anatomy, 1);
    return self->rig->anatomy != NULL;
}

/* Under the pelvis, level with the lowest sole. */
static sn_vec2 ground_point(const sn_assembly *self)
{
    sn_vec2 ground = middle_joint(self, SN_JOINT_PELVIS);
    SN_EACH_SIDE (side) {
        if (sn_puppet_has_joint(self->puppet, SN_JOINT_HIP, side)) {
            ground.y = sn_max(ground.y, sn_assembly_joint(self, SN_JOINT_HEEL, side).y);
            ground.y = sn_max(ground.y, sn_assembly_joint(self, SN_JOINT_TOE, side).y);
        }
    }
    return ground;
}

static sn_vec2 base_of_neck(const sn_assembly *self)
{
    const sn_vec2 pelvis = middle_joint(self, SN_JOINT_PELVIS);
    const sn_vec2 neck = middle_joint(self, SN_JOINT_NECK);
    SN_EACH_SIDE (side) {
        if (self->puppet->plan == SN_PLAN_QUADRUPED &&
            sn_puppet_has_joint(self->puppet, SN_JOINT_SHOULDER, side)) {
            const sn_vec2 shoulder = sn_assembly_joint(self, SN_JOINT_SHOULDER, side);
            return (sn_vec2){shoulder.x, sn_min(shoulder.y, pelvis.y)};
        }
    }
    return sn_lerp(neck, pelvis, NECK);
}

static void add_head(sn_assembly *self, int parent, sn_vec2 base)
{
    const sn_vec2 pivot = middle_joint(self, SN_JOINT_NECK);
    const int neck = sn_assembly_add_bone(self, "neck", parent, base, pivot);
    if (sn_puppet_has_joint(self->puppet, SN_JOINT_CROWN, SN_SIDE_NONE)) {
        sn_assembly_add_bone(self, "head", neck, pivot, middle_joint(self, SN_JOINT_CROWN));
    }
}

static void add_tail(sn_assembly *self, int parent)
{
    static const char *const NAMES[] = {"tail", "tail2", "tail3"};
    const sn_vec2 root = middle_joint(self, SN_JOINT_TAIL);
    const sn_vec2 tip = middle_joint(self, SN_JOINT_TAIL_TIP);
    const double share = 1.0 / SN_COUNT(NAMES);
    for (int i = 0; i < SN_COUNT(NAMES); i++) {
        parent = sn_assembly_add_bone(self, NAMES[i], parent, sn_lerp(root, tip, i * share),
                                      sn_lerp(root, tip, (i + 1) * share));
    }
}

static void add_body(sn_assembly *self, const sn_rest *rest)
{
    const sn_vec2 ground = ground_point(self);
    const sn_vec2 pelvis = middle_joint(self, SN_JOINT_PELVIS);
    const sn_vec2 top = base_of_neck(self);
    const sn_vec2 waist = sn_lerp(pelvis, top, WAIST);
    const sn_vec2 ribs = sn_lerp(pelvis, top, RIBS);
    const int root = sn_assembly_add_bone(self, "root", -1, ground, ground);
    const int hips = sn_assembly_add_bone(self, "hips", root, pelvis, waist);
    const int spine = sn_assembly_add_bone(self, "spine", hips, waist, ribs);
    add_head(self, sn_assembly_add_bone(self, "chest", spine, ribs, top), top);
    if (!sn_failed(self->cx)) {
        sn_assemble_limbs(self, rest);
    }
    if (sn_puppet_has_joint(self->puppet, SN_JOINT_TAIL, SN_SIDE_NONE)) {
        add_tail(self, hips);
    }
}

static void add_bust(sn_assembly *self)
{
    const double neck_length = 0.15; /* of the head's height */
    const sn_vec2 pivot = middle_joint(self, SN_JOINT_NECK);
    const double height = sn_distance(pivot, middle_joint(self, SN_JOINT_CROWN));
    const sn_vec2 base = {pivot.x, pivot.y + neck_length * height};
    add_head(self, sn_assembly_add_bone(self, "root", -1, base, base), base);
}

bool sn_assemble_skeleton(sn_assembly *self)
{
    if (!measure(self)) {
        return false;
    }
    const sn_rest rest = sn_puppet_rest(self->puppet);
    if (has_body(self->puppet)) {
        add_body(self, &rest);
    } else {
        add_bust(self);
    }
    if (sn_failed(self->cx)) {
        return false;
    }
    sn_assembly_add_bone_controls(self);
    sn_assemble_sockets(self, &rest);
    return !sn_failed(self->cx);
}
