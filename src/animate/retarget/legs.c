/* Bringing the legs to their feet. */
#include "animate/retarget/transfer.h"
#include "geometry/algebra.h"
#include "geometry/two_bone.h"

enum {
    FITTING_PASSES = 8
};

static const double LEAST_FLEXION = 8; /* degrees; nearer to straight, a knee snaps */
static const double JOINT_MARGIN = 2;  /* degrees kept from a limit */
/* Shares of a leg: what it may lose beyond its foreshortening to keep the captured knee, and the
 * least that is left of it. */
static const double GIVE = 0.04;
static const double SHORTEST = 0.3;

static const double KNEE_SMOOTHING = 0.55; /* as a share of the cutoff */
static const double SINKING_CUTOFF = 2.5;  /* Hz */

/* One leg in one frame. */
typedef struct leg_pose {
    double thigh, shin; /* turns */
} leg_pose;

sn_vec2 sn_rocked_ankle(const sn_transfer *self, const sn_physique_limb *leg, double pitch)
{
    const sn_vec2 arm = sn_sub(leg->joints[SN_LIMB_END], leg->sole[pitch > 0 ? SN_HEEL : SN_TOE]);
    return sn_sub(sn_spin(arm, sn_direction(-self->physique->facing * pitch)), arm);
}

static double foot_turn(const sn_transfer *self, const sn_footwork *foot, int frame)
{
    return -self->physique->facing * foot->pitch[frame];
}

static sn_vec2 ankle_at(const sn_transfer *self, int index, int frame)
{
    const sn_physique_limb *leg = &self->physique->legs[index];
    const sn_footwork *foot = &self->feet[index];
    const sn_vec2 flat = {foot->along[frame], -foot->lift[frame]};
    return sn_add(sn_add(leg->joints[SN_LIMB_END], flat),
                  sn_rocked_ankle(self, leg, foot->pitch[frame]));
}

/* From the hip joint to the ankle. */
static sn_vec2 reach_at(const sn_transfer *self, int index, int frame)
{
    const sn_physique *physique = self->physique;
    const sn_physique_limb *leg = &physique->legs[index];
    sn_vec2 hip = leg->joints[SN_LIMB_ROOT];
    if (physique->hips >= 0) {
        const sn_vec2 pivot = sn_origin(physique->mannequin->rest->bones[physique->hips]);
        const sn_vec2 turn = sn_direction(sn_transfer_inherited(self, leg->upper, frame));
        hip = sn_add(pivot, sn_spin(sn_sub(hip, pivot), turn));
    }
    hip = sn_add(hip, (sn_vec2){self->hips_x[frame], self->hips_y[frame]});
    return sn_sub(ankle_at(self, index, frame), hip);
}

static sn_vec2 segment_of(const sn_physique_limb *leg, int joint)
{
    return sn_sub(leg->joints[joint + 1], leg->joints[joint]);
}

static sn_two_bone bones_of(const sn_physique_limb *leg, double length)
{
    return (sn_two_bone){length * sn_length(segment_of(leg, SN_LIMB_ROOT)),
                         length * sn_length(segment_of(leg, SN_LIMB_MIDDLE))};
}

static double span_at(const sn_physique_limb *leg, double flexion)
{
    const sn_two_bone bones = bones_of(leg, 1);
    const sn_vec2 shin = sn_scale(sn_direction(flexion), bones.lower);
    return hypot(bones.upper + shin.x, shin.y);
}

static double resting_flexion(const sn_physique_limb *leg)
{
    return leg->bend * sn_degrees(sn_turn_between(segment_of(leg, SN_LIMB_ROOT),
                                                  segment_of(leg, SN_LIMB_MIDDLE)));
}

/* The degrees from straight between which the knee is used. */
static sn_range flexions_of(const sn_physique *physique, const sn_physique_limb *leg)
{
    if (leg->lower < 0) {
        return (sn_range){0, 0};
    }
    const sn_range freedom = sn_physique_freedom(physique, leg->lower);
    const double rest = resting_flexion(leg);
    const double least = rest + (leg->bend > 0 ? freedom.min : -freedom.max);
    const double most = rest + (leg->bend > 0 ? freedom.max : -freedom.min);
    const double margin = sn_min(JOINT_MARGIN, (most - least) / 2);
    const double high = sn_min(most - margin, SN_FREE_RANGE);
    return (sn_range){sn_min(sn_max(least + margin, LEAST_FLEXION), high), high};
}

static bool sink_hips(sn_transfer *self)
{
    const sn_physique *physique = self->physique;
    double *sinking = sn_transfer_series(self);
    for (int k = 0; sinking && k < physique->leg_count; k++) {
        const sn_physique_limb *leg = &physique->legs[k];
        const double longest = span_at(leg, flexions_of(physique, leg).min);
        for (int i = 0; i < self->count; i++) {
            const sn_vec2 reach = reach_at(self, k, i);
            const double height = sqrt(sn_max(0, longest * longest - reach.x * reach.x));
            sinking[i] = sn_max(sinking[i], reach.y - height);
        }
    }
    if (!sinking ||
        !sn_fair_over(self->cx, sinking, self->count, SINKING_CUTOFF / self->take->rate)) {
        return false;
    }
    for (int i = 0; i < self->count; i++) {
        self->hips_y[i] += sinking[i];
        self->most_sinking = sn_max(self->most_sinking, sinking[i]);
    }
    return true;
}

/* From 0 for a foot on the ground to 1 for one that is well clear of it. */
static double airiness(const sn_transfer *self, const sn_footwork *foot, int frame)
{
    return foot->stands[frame] ? 0
                               : sn_smooth_step(0, 0.15, foot->lift[frame] / self->physique->leg);
}

/* Never by more than half of the way to the ground. */
static void shift_foot(sn_footwork *foot, int frame, sn_vec2 shift)
{
    foot->along[frame] += shift.x;
    foot->lift[frame] -= sn_min(shift.y, foot->lift[frame] / 2);
}

/* A foot in the air that no sinking would bring within reach, as in a high kick, is drawn in. */
static void draw_in_feet(sn_transfer *self)
{
    for (int k = 0; k < self->physique->leg_count; k++) {
        const sn_physique_limb *leg = &self->physique->legs[k];
        const double longest = span_at(leg, flexions_of(self->physique, leg).min);
        sn_footwork *foot = &self->feet[k];
        for (int i = 0; i < self->count; i++) {
            const sn_vec2 reach = reach_at(self, k, i);
            const double distance = sn_length(reach);
            const double kept = sn_ease_under(distance, longest, 0.02 * longest);
            const double share = distance > 0 ? kept / distance - 1 : 0;
            shift_foot(foot, i, sn_scale(reach, share * airiness(self, foot, i)));
        }
    }
}

/* The length at which the knee bends as the performer's is seen to. Where that would shorten the
 * leg by more than the camera does, the knee bends further, as far as it can. */
static double length_at(const sn_transfer *self, const sn_physique_limb *leg, int frame,
                        double distance)
{
    const sn_vec3 *joints = sn_performed_leg(self->take, frame, leg->side);
    const sn_vec3 thigh = sn_sub3(joints[SN_LIMB_MIDDLE], joints[SN_LIMB_ROOT]);
    const sn_vec3 shin = sn_sub3(joints[SN_LIMB_END], joints[SN_LIMB_MIDDLE]);
    const sn_range flexions = flexions_of(self->physique, leg);
    const bool is_front = self->physique->view_angle == 0;
    const double turned = fabs(sn_direction(self->view_angle).y);
    const double shown = leg->hides_bend ? 1 : is_front ? 0.15 : sn_mix(0.6, 1, turned);
    const double captured = shown * self->vigour * sn_angle_between3(thigh, shin);
    const double wanted = hypot(captured, sn_max(resting_flexion(leg), flexions.min));
    const double flexion = sn_ease_under(wanted, flexions.max, (flexions.max - flexions.min) / 4);

    const double seen = (sn_length(sn_horizontal(sn_transfer_see(self, sn_normalize3(thigh)))) +
                         sn_length(sn_horizontal(sn_transfer_see(self, sn_normalize3(shin))))) /
                        2;
    const double least = is_front ? SHORTEST : sn_mix(1, seen, 0.7) - GIVE;
    const double length = sn_ease_over(distance / span_at(leg, flexion), least, GIVE / 2);
    const double folded = distance / span_at(leg, flexions.max);
    const double most = sn_ease_under(sn_ease_under(length, folded, GIVE / 4), 1, GIVE / 4);
    return sn_clamp(sn_max(most, distance / span_at(leg, flexions.min)), SHORTEST, 1);
}

/* Near straight, a knee turns far for a small change of span. So its angle is smoothed, and the
 * leg gives a little in length to stay on its foot. */
static double *lengths_of(sn_transfer *self, int index)
{
    const sn_physique_limb *leg = &self->physique->legs[index];
    const sn_range flexions = flexions_of(self->physique, leg);
    double *knees = sn_transfer_series(self);
    double *lengths = sn_transfer_series(self);
    if (!knees || !lengths) {
        return NULL;
    }
    for (int i = 0; i < self->count; i++) {
        const double distance = sn_length(reach_at(self, index, i));
        lengths[i] = length_at(self, leg, i, distance);
        knees[i] = sn_two_bone_flexion(bones_of(leg, lengths[i]), distance, 0);
    }
    sn_transfer_smooth(self, knees, KNEE_SMOOTHING);
    for (int i = 0; i < self->count; i++) {
        const double ease = sn_min(flexions.min, flexions.max - flexions.min) / 2;
        const double knee = sn_min(sn_ease_over(knees[i], flexions.min, ease), flexions.max);
        const double given = sn_length(reach_at(self, index, i)) / span_at(leg, knee) - lengths[i];
        lengths[i] = leg->shortens ? sn_max(lengths[i] + GIVE * tanh(given / GIVE), SHORTEST) : 1;
    }
    return lengths;
}

static leg_pose pose_leg(const sn_transfer *self, int index, int frame, double length)
{
    const sn_physique_limb *leg = &self->physique->legs[index];
    const sn_vec2 reach = reach_at(self, index, frame);
    const sn_two_bone bones = bones_of(leg, length);
    const double flexion =
        leg->lower < 0 ? 0 : leg->bend * sn_two_bone_flexion(bones, sn_length(reach), 0);
    const double thigh = sn_angle_of(reach) - sn_two_bone_lead(bones, flexion);
    const double turn = sn_wrap_degrees(thigh - sn_angle_of(segment_of(leg, SN_LIMB_ROOT)));
    return (leg_pose){turn, turn + flexion - leg->bend * resting_flexion(leg)};
}

/* Replaces the angles of a joint by a smooth measure of how far they pass its limits. */
static bool find_excess(sn_transfer *self, int bone, double *angles)
{
    const sn_range freedom = sn_physique_freedom(self->physique, bone);
    const double cutoff = SINKING_CUTOFF / self->take->rate;
    double *under = sn_transfer_series(self);
    if (!under) {
        return false;
    }
    for (int i = 0; i < self->count; i++) {
        under[i] = sn_min(freedom.min + 2 * JOINT_MARGIN, 0) - angles[i];
        angles[i] -= sn_max(freedom.max - 2 * JOINT_MARGIN, 0);
    }
    sn_fair_over(self->cx, angles, self->count, cutoff);
    sn_fair_over(self->cx, under, self->count, cutoff);
    for (int i = 0; i < self->count; i++) {
        angles[i] -= under[i];
    }
    return !sn_failed(self->cx);
}

/* Rocks a foot whose ankle would pass its limit, as a heel rises in a deep crouch; and brings one
 * in the air back round a hip that would pass its own. */
static bool spare_joints(sn_transfer *self, int index)
{
    const sn_physique_limb *leg = &self->physique->legs[index];
    sn_footwork *foot = &self->feet[index];
    const double *lengths = lengths_of(self, index);
    double *hip = sn_transfer_series(self);
    double *ankle = sn_transfer_series(self);
    if (!lengths || !hip || !ankle) {
        return false;
    }
    for (int i = 0; i < self->count; i++) {
        const leg_pose pose = pose_leg(self, index, i, lengths[i]);
        hip[i] = pose.thigh - sn_transfer_inherited(self, leg->upper, i);
        ankle[i] = foot_turn(self, foot, i) - pose.shin;
    }
    if (!find_excess(self, leg->upper, hip) ||
        (leg->rocks && !find_excess(self, leg->end, ankle))) {
        return false;
    }
    for (int i = 0; i < self->count; i++) {
        const sn_vec2 reach = reach_at(self, index, i);
        const sn_vec2 back = sn_direction(-hip[i] * airiness(self, foot, i));
        shift_foot(foot, i, sn_sub(sn_spin(reach, back), reach));
        foot->pitch[i] += leg->rocks ? self->physique->facing * ankle[i] : 0;
    }
    return true;
}

/* From heel to toe a standing foot passes through flat, so that one of them always stays put. */
static void pass_through_flat(const sn_transfer *self, sn_footwork *foot)
{
    double *pitch = foot->pitch;
    for (int i = 1; i < self->count; i++) {
        if (foot->stands[i - 1] && foot->stands[i] && pitch[i - 1] * pitch[i] < 0) {
            pitch[fabs(pitch[i]) < fabs(pitch[i - 1]) ? i : i - 1] = 0;
        }
    }
}

static bool settle_leg(sn_transfer *self, int index)
{
    sn_footwork *foot = &self->feet[index];
    foot->lengths = lengths_of(self, index);
    foot->thigh = sn_transfer_series(self);
    foot->shin = sn_transfer_series(self);
    foot->turns = sn_transfer_series(self);
    foot->ankles = SN_NEW(self->cx, sn_vec2, self->count);
    if (sn_failed(self->cx)) {
        return false;
    }
    double thigh = 0;
    for (int i = 0; i < self->count; i++) {
        const leg_pose pose = pose_leg(self, index, i, foot->lengths[i]);
        thigh += sn_wrap_degrees(pose.thigh - thigh);
        foot->thigh[i] = thigh;
        foot->shin[i] = thigh + pose.shin - pose.thigh;
        foot->turns[i] = foot_turn(self, foot, i);
        foot->ankles[i] = ankle_at(self, index, i);
    }
    return true;
}

bool sn_transfer_legs(sn_transfer *self)
{
    const int count = self->physique->leg_count;
    for (int k = 0; k < count; k++) {
        for (int pass = 0; pass < FITTING_PASSES; pass++) {
            if (!spare_joints(self, k)) {
                return false;
            }
        }
        pass_through_flat(self, &self->feet[k]);
    }
    draw_in_feet(self);
    bool is_fine = sink_hips(self);
    for (int k = 0; is_fine && k < count; k++) {
        is_fine = settle_leg(self, k);
    }
    return is_fine;
}
