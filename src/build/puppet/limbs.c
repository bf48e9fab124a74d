/* Arms and legs: their bones, limits, resting turns, targets and IK. */
#include <string.h>

#include "base/text.h"
#include "build/puppet/skeleton.h"

/* The share of a knee's bend that is drawn as foreshortening, from the front or on a stubby leg. */
static const double KNEE_DEPTH = 0.87;

typedef struct limb_kind {
    const char *upper, *lower, *end;
    sn_joint_kind root, heel, tip;
} limb_kind;

static const limb_kind ARM = {"*UpperArm",       "*LowerArm",        "*Hand",
                              SN_JOINT_SHOULDER, SN_JOINT_FINGERTIP, SN_JOINT_FINGERTIP};
static const limb_kind LEG = {"*UpperLeg",  "*LowerLeg",   "*Foot",
                              SN_JOINT_HIP, SN_JOINT_HEEL, SN_JOINT_TOE};

typedef struct limb {
    const limb_kind *kind;
    sn_side side;
    const sn_limb_rest *rest;
    int upper, lower, end; /* bones */
} limb;

static sn_vec2 joint_along(const sn_assembly *self, const limb *made, int step)
{
    return sn_assembly_joint(self, (sn_joint_kind)((int)made->kind->root + step), made->side);
}

/* The name of a bone or control that belongs to the hand or foot. */
static const char *end_name(sn_assembly *self, const limb *made, const char *suffix)
{
    return sn_sided_name(self->cx, sn_phrase_of("%s%s", made->kind->end, suffix).text, made->side);
}

static sn_channel at_rest(sn_assembly *self, double value)
{
    const char *drawn = sn_assembly_control(self, "svgRestPose", SN_SIDE_NONE);
    return sn_assembly_by(self, drawn, (sn_vec2[]){{0, value}, {1, 0}}, 2);
}

static void turn_at_rest(sn_assembly *self, int bone, double degrees)
{
    if (fabs(degrees) > 1e-9) {
        sn_assembly_drive(self, bone, SN_PROPERTY_ROTATE, at_rest(self, degrees));
    }
}

/* An animal's hind leg may be drawn bent back at the hock, and must then go on bending that way. */
static int way_of_limit(const sn_assembly *self, const limb *made, const sn_standard_limit *entry)
{
    if (self->puppet->plan == SN_PLAN_QUADRUPED && strcmp(entry->bone, "*LowerLeg") == 0) {
        return sn_puppet_bend_side(self->puppet, SN_JOINT_HIP, made->side);
    }
    return sn_assembly_axis(self, entry->axis, made->side);
}

/* `straight` and `rest` are the turns from the drawn pose that straighten the joint and rest it. */
static void limit(sn_assembly *self, const limb *made, const char *pattern, double straight,
                  double rest)
{
    const int index = sn_assembly_bone(self, pattern, made->side);
    for (int i = 0; index >= 0 && i < self->standard->limit_count; i++) {
        const sn_standard_limit *entry = &self->standard->limits[i];
        if (strcmp(entry->bone, pattern) == 0 &&
            sn_assembly_applies(self, entry->when, made->side)) {
            const int way = way_of_limit(self, made, entry);
            const double low = straight + sn_min(way * entry->min, way * entry->max);
            const double high = straight + sn_max(way * entry->min, way * entry->max);
            self->rig->bones[index].min = sn_min(low, sn_min(rest, 0));
            self->rig->bones[index].max = sn_max(high, sn_max(rest, 0));
            return;
        }
    }
}

static void add_bones(sn_assembly *self, limb *made, int parent)
{
    const limb_kind *kind = made->kind;
    made->upper =
        sn_assembly_add_bone(self, sn_sided_name(self->cx, kind->upper, made->side), parent,
                             joint_along(self, made, 0), joint_along(self, made, 1));
    made->lower =
        sn_assembly_add_bone(self, sn_sided_name(self->cx, kind->lower, made->side), made->upper,
                             joint_along(self, made, 1), joint_along(self, made, 2));
    made->end = sn_assembly_add_bone(self, end_name(self, made, ""), made->lower,
                                     joint_along(self, made, 2),
                                     sn_assembly_joint(self, kind->tip, made->side));
    if (sn_failed(self->cx)) {
        return;
    }
    const sn_bone *bones = self->rig->bones;
    if (bones[made->upper].length == 0 || bones[made->lower].length == 0) {
        sn_fail(
            self->cx, self->rig->file, NULL,
            "two joints of %s are in one place; move their markers apart, or place them with --map",
            bones[bones[made->upper].length == 0 ? made->upper : made->lower].name);
        return;
    }
    limit(self, made, kind->upper, made->rest->upper, made->rest->upper);
    limit(self, made, kind->lower, -bones[made->lower].rotation, made->rest->lower);
    limit(self, made, kind->end, made->rest->end, made->rest->end);
    turn_at_rest(self, made->upper, made->rest->upper);
    turn_at_rest(self, made->lower, made->rest->lower);
    turn_at_rest(self, made->end, made->rest->end);
}

/* Where a point of the hand or foot is at rest. */
static sn_vec2 resting_point(const sn_assembly *self, const limb *made, sn_joint_kind joint)
{
    const sn_affine to_rest = sn_affine_make(made->rest->point, made->rest->level, (sn_vec2){1, 1});
    return sn_apply(to_rest,
                    sn_sub(sn_assembly_joint(self, joint, made->side), joint_along(self, made, 2)));
}

static int add_pivot(sn_assembly *self, const limb *made, const char *suffix, int parent,
                     sn_vec2 at)
{
    return sn_assembly_add_bone(self, end_name(self, made, suffix), parent, at, at);
}

/* A foot's goal hangs from its toe, and that from its heel, so that it rocks on a point that stays
 * where it is. */
static int add_rocker(sn_assembly *self, const limb *made, int target)
{
    const int heel =
        add_pivot(self, made, "Heel", target, resting_point(self, made, made->kind->heel));
    const int toe = add_pivot(self, made, "Toe", heel, resting_point(self, made, made->kind->tip));
    const int goal = add_pivot(self, made, "Goal", toe, made->rest->point);
    /* The foot's own resting turn goes on top of the goal's. */
    turn_at_rest(self, goal, made->rest->level - made->rest->end);
    return goal;
}

/* A leg that is no longer than its foot has no room for a knee, and squashes instead. */
static double knee_depth(const sn_assembly *self, const limb *made)
{
    if (self->puppet->view == SN_VIEW_FRONT) {
        return KNEE_DEPTH;
    }
    const double foot = sn_distance(sn_assembly_joint(self, made->kind->heel, made->side),
                                    sn_assembly_joint(self, made->kind->tip, made->side));
    const double leg = sn_puppet_limb_length(self->puppet, made->kind->root, made->side);
    return KNEE_DEPTH * sn_clamp((foot / leg - 0.7) / 0.8, 0, 1);
}

static void add_ik(sn_assembly *self, const limb *made)
{
    const bool is_planted = made->kind == &LEG || self->puppet->plan == SN_PLAN_QUADRUPED;
    const int root = sn_assembly_bone(self, "root", SN_SIDE_NONE);
    const int target = add_pivot(self, made, "Target", root, made->rest->point);
    const int goal = is_planted ? add_rocker(self, made, target) : target;
    const char *control = sn_assembly_control(self, end_name(self, made, "Ik"), made->side);
    if (sn_failed(self->cx)) {
        return;
    }
    const sn_bone *bones = self->rig->bones;
    const sn_ik ik = {
        .name = sn_sided_name(self->cx, made->kind == &LEG ? "*Leg" : "*Arm", made->side),
        .upper_name = bones[made->upper].name,
        .lower_name = bones[made->lower].name,
        .target = {.bone_name = bones[goal].name},
        .bend = sn_puppet_bend_side(self->puppet, made->kind->root, made->side),
        .mix = sn_assembly_times(self, at_rest(self, 1), control),
        .must_reach = is_planted,
        .reach_if_keyed = is_planted,
        .depth = is_planted ? knee_depth(self, made) : 0,
    };
    sn_constraints *constraints = &self->rig->constraints;
    SN_ASSEMBLY_APPEND(self, constraints->iks, constraints->ik_count, ik);
    if (is_planted) {
        sn_assembly_link(self, SN_LINK_ORIENT, made->end, goal, made->rest->point,
                         sn_assembly_times(self, at_rest(self, 1), control));
    }
}

/* From the spine, level with the shoulder joint, out to it. */
static int add_shoulder(sn_assembly *self, sn_side side)
{
    const int chest = sn_assembly_bone(self, "chest", SN_SIDE_NONE);
    const sn_affine setup = self->rig->bones[chest].setup;
    const sn_vec2 joint = sn_assembly_joint(self, SN_JOINT_SHOULDER, side);
    const sn_vec2 on_spine = sn_apply(setup, (sn_vec2){sn_apply(sn_invert(setup), joint).x, 0});
    const bool is_on_spine = sn_distance(on_spine, joint) < 1e-6;
    return sn_assembly_add_bone(self, sn_sided_name(self->cx, "*Shoulder", side), chest,
                                is_on_spine ? joint : on_spine, joint);
}

/* A prop keeps the angle that it was drawn at while the hand rests. */
static void add_grip(sn_assembly *self, const limb *made)
{
    const sn_vec2 palm = sn_lerp(joint_along(self, made, 2),
                                 sn_assembly_joint(self, SN_JOINT_FINGERTIP, made->side), 0.5);
    const int grip = sn_assembly_add_bone(self, sn_sided_name(self->cx, "*Grip", made->side),
                                          made->end, palm, palm);
    turn_at_rest(self, grip, -made->rest->level);
}

void sn_assemble_limbs(sn_assembly *self, const sn_rest *rest)
{
    const int hips = sn_assembly_bone(self, "hips", SN_SIDE_NONE);
    limb limbs[4];
    int count = 0;
    SN_EACH_SIDE (side) {
        if (sn_puppet_has_joint(self->puppet, SN_JOINT_SHOULDER, side)) {
            limbs[count] = (limb){.kind = &ARM, .side = side, .rest = &rest->arms[side]};
            add_bones(self, &limbs[count++], add_shoulder(self, side));
        }
    }
    SN_EACH_SIDE (side) {
        if (sn_puppet_has_joint(self->puppet, SN_JOINT_HIP, side)) {
            limbs[count] = (limb){.kind = &LEG, .side = side, .rest = &rest->legs[side]};
            add_bones(self, &limbs[count++], hips);
        }
    }
    for (int i = 0; i < count && !sn_failed(self->cx); i++) {
        add_ik(self, &limbs[i]);
        if (limbs[i].kind == &ARM && self->puppet->plan == SN_PLAN_BIPED) {
            add_grip(self, &limbs[i]);
        }
    }
    if (rest->drop != 0) {
        sn_assembly_slide(self, hips, (sn_vec2){0, rest->drop}, at_rest(self, 1));
    }
}
