#include "animate/retarget/physique.h"

#include "base/text.h"
#include "rig/sides.h"

static const double STANDARD_LEG = 380; /* px */
static const double LEG_OVER_ARM = 380.0 / 280;
/* In legs: a figure whose limbs start nearer together than this is seen from the side. */
static const double PROFILE_WIDTH = 0.1;

static int find_bone(const sn_physique *self, const char *prefix, const char *name)
{
    return sn_mannequin_bone(self->mannequin, sn_phrase_of("%s%s", prefix, name).text);
}

static sn_vec2 point_on(const sn_physique *self, int bone, double share)
{
    const double length = self->mannequin->rig->bones[bone].length;
    return sn_apply(self->mannequin->rest->bones[bone], (sn_vec2){share * length, 0});
}

/* Whether the child is joined on the bone's x axis, or with `on_y` on the other. */
static bool lies_along(const sn_rig *rig, int bone, int child, bool on_y)
{
    if (child < 0) {
        return !on_y;
    }
    const sn_vec2 joint = rig->bones[child].position;
    return rig->bones[child].parent == bone &&
           fabs(on_y ? joint.x : joint.y) <= 1e-6 * sn_length(joint);
}

static double length_of(const sn_physique_limb *limb)
{
    return sn_distance(limb->joints[SN_LIMB_ROOT], limb->joints[SN_LIMB_MIDDLE]) +
           sn_distance(limb->joints[SN_LIMB_MIDDLE], limb->joints[SN_LIMB_END]);
}

/* False for a limb that is missing, or has no length. */
static bool find_limb(const sn_physique *self, bool is_arm, int side, sn_physique_limb *limb)
{
    const sn_rig *rig = self->mannequin->rig;
    *limb = (sn_physique_limb){
        .kind = is_arm ? "Arm" : "Leg",
        .side_name = sn_side_word(side),
        .side = side,
        .upper = find_bone(self, sn_side_word(side), is_arm ? "UpperArm" : "UpperLeg"),
        .lower = find_bone(self, sn_side_word(side), is_arm ? "LowerArm" : "LowerLeg"),
        .end = find_bone(self, sn_side_word(side), is_arm ? "Hand" : "Foot"),
        .target = -1,
        .goal = -1,
    };
    if (limb->upper < 0) {
        return false;
    }
    const int last = limb->lower >= 0 ? limb->lower : limb->upper;
    sn_vec2 *joints = limb->joints;
    joints[SN_LIMB_ROOT] = point_on(self, limb->upper, 0);
    joints[SN_LIMB_END] = limb->end >= 0 ? point_on(self, limb->end, 0) : point_on(self, last, 1);
    joints[SN_LIMB_MIDDLE] = limb->lower >= 0
                                 ? point_on(self, limb->lower, 0)
                                 : sn_lerp(joints[SN_LIMB_ROOT], joints[SN_LIMB_END], 0.5);
    joints[SN_LIMB_TIP] = limb->end >= 0 ? point_on(self, limb->end, 1) : joints[SN_LIMB_END];
    const bool on_y = lies_along(rig, limb->upper, limb->lower, true);
    limb->lengthwise = on_y ? SN_PROPERTY_WIDEN : SN_PROPERTY_STRETCH;
    limb->shortens =
        lies_along(rig, limb->upper, limb->lower, on_y) && lies_along(rig, last, limb->end, on_y);
    return sn_distance(joints[SN_LIMB_ROOT], joints[SN_LIMB_MIDDLE]) > 0 &&
           sn_distance(joints[SN_LIMB_MIDDLE], joints[SN_LIMB_END]) > 0;
}

static void find_limbs(sn_physique *self)
{
    self->on_all_fours =
        find_bone(self, "left", "HandToe") >= 0 || find_bone(self, "right", "HandToe") >= 0;
    for (int side = 0; side < 2; side++) {
        sn_physique_limb limb;
        if (find_limb(self, false, side, &limb)) {
            limb.end_name = "Foot";
            self->legs[self->leg_count++] = limb;
        }
        if (!find_limb(self, true, side, &limb)) {
            continue;
        }
        if (self->on_all_fours) {
            /* A foreleg steps with the opposite hind leg, as in a trot. */
            limb.end_name = "Hand";
            limb.side = 1 - side;
            self->legs[self->leg_count++] = limb;
        } else {
            self->arms[self->arm_count++] = limb;
        }
    }
}

/* From the right limb's root to the left one's. */
static double width_of(const sn_physique_limb *pair, int count)
{
    return count == 2 ? pair[0].joints[SN_LIMB_ROOT].x - pair[1].joints[SN_LIMB_ROOT].x : 0;
}

/* Without anatomy: feet that point one way mean a turned figure, and a narrow body a profile. */
static void guess_view(sn_physique *self, int facing)
{
    double pointing = 0;
    for (int i = 0; i < self->leg_count; i++) {
        const sn_vec2 *joints = self->legs[i].joints;
        pointing += sn_normalize(sn_sub(joints[SN_LIMB_TIP], joints[SN_LIMB_END])).x;
    }
    const double arms = width_of(self->arms, self->arm_count);
    const double legs = width_of(self->legs, self->leg_count);
    const double width = fabs(arms) > fabs(legs) ? arms : legs;
    const bool has_pair = self->arm_count == 2 || self->leg_count == 2;
    const bool is_turned = fabs(pointing) > 0.5 * self->leg_count || facing != SN_FACING_DETECT;
    const bool is_narrow = fabs(width) < PROFILE_WIDTH * self->leg && (has_pair || is_turned);
    self->view_angle = is_narrow ? 90 : is_turned ? 45 : 0;
    const bool faces_left = facing == SN_FACING_DETECT ? pointing < 0 : facing == SN_FACING_LEFT;
    self->facing = self->view_angle > 0 && faces_left ? -1 : 1;
    self->leftward = !is_narrow && width < 0 ? -1 : 1;
}

static void measure_size(sn_physique *self)
{
    const sn_mannequin *mannequin = self->mannequin;
    self->leg = self->stand = INFINITY;
    for (int i = 0; i < self->leg_count; i++) {
        const sn_physique_limb *leg = &self->legs[i];
        self->leg = sn_min(self->leg, length_of(leg));
        self->stand = sn_min(self->stand, leg->joints[SN_LIMB_END].y - leg->joints[SN_LIMB_ROOT].y);
    }
    if (self->leg_count == 0) {
        const double page = sn_box_size(mannequin->rig->canvas).y / 2;
        self->leg = mannequin->rig->anatomy ? STANDARD_LEG * mannequin->anatomy.leg_unit
                    : self->arm_count > 0   ? LEG_OVER_ARM * length_of(&self->arms[0])
                                            : sn_max(page, 1);
    }
    self->stand = sn_clamp(self->stand, self->leg / 2, self->leg);
}

/* Without the standard pivots, the sole is level with the tip of the foot. */
static void find_footing(const sn_physique *self, sn_physique_limb *leg)
{
    const sn_phrase end = sn_phrase_of("%s%s", leg->side_name, leg->end_name);
    const sn_constraints *constraints = &self->mannequin->rig->constraints;
    const int heel = find_bone(self, end.text, "Heel");
    const int toe = find_bone(self, end.text, "Toe");
    const int goal = find_bone(self, end.text, "Goal");
    const sn_vec2 tip = leg->joints[SN_LIMB_TIP];
    leg->bend = self->view_angle > 0 ? self->facing : sn_physique_outward(self, leg);
    leg->sole[SN_HEEL] = (sn_vec2){leg->joints[SN_LIMB_END].x, tip.y};
    leg->sole[SN_TOE] = tip;
    leg->rocks = self->view_angle > 0 && leg->end >= 0;
    for (int i = 0; i < constraints->ik_count; i++) {
        const sn_ik *ik = &constraints->iks[i];
        if (ik->upper != leg->upper || ik->joint) {
            continue;
        }
        leg->bend = ik->bend * sn_physique_handedness(self, leg->lower);
        if (self->mannequin->rig->anatomy && heel >= 0 && toe >= 0 && ik->target.bone == goal) {
            leg->goal = goal;
            leg->target = self->mannequin->rig->bones[heel].parent;
            leg->hides_bend = ik->depth > 0;
            leg->sole[SN_HEEL] = point_on(self, heel, 0);
            leg->sole[SN_TOE] = point_on(self, toe, 0);
            leg->rocks = sn_mannequin_has(self->mannequin, sn_phrase_of("%sRoll", end.text).text);
        }
    }
}

static int common_ancestor(const sn_rig *rig, int bone, int other)
{
    while (bone >= 0 && other >= 0 && !sn_bone_descends_from(rig, other, bone)) {
        bone = rig->bones[bone].parent;
    }
    return bone;
}

static int find_carrier(const sn_physique *self)
{
    const sn_rig *rig = self->mannequin->rig;
    int carrier = self->hips;
    if (carrier < 0 && self->leg_count > 0) {
        carrier = rig->bones[self->legs[0].upper].parent;
    }
    for (int i = 0; i < self->leg_count; i++) {
        carrier = common_ancestor(rig, carrier, self->legs[i].upper);
    }
    return common_ancestor(rig, common_ancestor(rig, carrier, self->spine), self->head);
}

bool sn_physique_measure(sn_context *cx, const sn_rig *rig, int facing, sn_physique *physique)
{
    sn_physique *self = physique;
    *self = (sn_physique){.mannequin = sn_mannequin_create(cx, rig), .leftward = 1};
    if (!self->mannequin) {
        return false;
    }
    self->hips = find_bone(self, "", "hips");
    self->spine = find_bone(self, "", "spine");
    self->chest = find_bone(self, "", "chest");
    self->neck = find_bone(self, "", "neck");
    self->head = find_bone(self, "", "head");
    find_limbs(self);
    if (self->arm_count + self->leg_count == 0 && self->hips < 0 && self->spine < 0 &&
        self->head < 0) {
        return sn_fail(cx, rig->file, "bones",
                       "none of the bones has a standard name; call them hips, spine, head, "
                       "leftUpperArm, leftLowerLeg and so on, or build the rig from a drawing");
    }
    measure_size(self);
    if (rig->anatomy) {
        self->view_angle = rig->anatomy->view_angle;
        self->facing = rig->anatomy->facing;
    } else {
        guess_view(self, facing);
    }
    for (int i = 0; i < self->leg_count; i++) {
        find_footing(self, &self->legs[i]);
    }
    self->carrier = find_carrier(self);
    return true;
}

int sn_physique_root(const sn_physique *physique)
{
    const sn_bone *bones = physique->mannequin->rig->bones;
    int bone = physique->carrier;
    while (bones[bone].parent >= 0) {
        bone = bones[bone].parent;
    }
    return bone;
}

int sn_physique_handedness(const sn_physique *physique, int bone)
{
    const int parent = physique->mannequin->rig->bones[bone].parent;
    return parent >= 0 && sn_determinant(physique->mannequin->rest->bones[parent]) < 0 ? -1 : 1;
}

sn_range sn_physique_freedom(const sn_physique *physique, int bone)
{
    const sn_rig *rig = physique->mannequin->rig;
    const sn_bone *joint = &rig->bones[bone];
    const double rest = joint->parent < 0 ? 0
                                          : sn_joint_angle(rig, physique->mannequin->rest->bones,
                                                           bone, joint->parent);
    const sn_range own = {sn_min(joint->min - rest, 0), sn_max(joint->max - rest, 0)};
    return sn_physique_handedness(physique, bone) > 0 ? own : (sn_range){-own.max, -own.min};
}
