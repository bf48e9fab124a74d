/* A limb is one part that turns about its bone and folds at a bend. As with two bones, the fold
 * sets the span from the pivot to the end, and the bone then aims that span at the target. The
 * bend is an arc and other deformers may act too, so the fold is found by search. */
#include <string.h>

#include "base/text.h"
#include "geometry/two_bone.h"
#include "rig/deform/constraints.h"
#include "rig/deform/maps.h"

enum {
    NARROWINGS = 48
};

/* Degrees either side of the estimate within which the limb is sought at its straightest. */
static const double STRAIGHT_SEARCH = 60;

static int bend_named(const sn_part *part, const char *name)
{
    const int index = SN_FIND(part->deformers, part->deformer_count, name);
    return index >= 0 && part->deformers[index].kind == SN_DEFORMER_BEND ? index : -1;
}

/* The index of the part's bend with the chain's joint, or -1. */
static int jointed_bend(const sn_part *part, const sn_ik *ik)
{
    return part->cores[0].bone == ik->upper ? bend_named(part, ik->joint) : -1;
}

/* The first part that has the joint. The chain's bone, if it names one, may also name a part. */
static const sn_part *find_limb(sn_context *cx, const sn_rig *rig, const sn_ik *ik,
                                const char *file, const char *place)
{
    const sn_part *found = NULL;
    sn_suggestion suggestion = {.wanted = ik->joint};
    for (int i = 0; i < rig->part_count; i++) {
        const sn_part *part = &rig->parts[i];
        if (ik->upper_name && strcmp(ik->upper_name, part->name) != 0 &&
            strcmp(ik->upper_name, rig->bones[part->cores[0].bone].name) != 0) {
            continue;
        }
        for (int k = 0; k < part->deformer_count; k++) {
            if (part->deformers[k].kind == SN_DEFORMER_BEND && part->deformers[k].name[0]) {
                sn_suggest(&suggestion, part->deformers[k].name);
            }
        }
        const bool has_joint = bend_named(part, ik->joint) >= 0;
        if (has_joint && found && found->cores[0].bone != part->cores[0].bone) {
            sn_fail(cx, file, place,
                    "parts \"%s\" and \"%s\" both have a bend \"%s\"; say which with \"part\"",
                    found->name, part->name, ik->joint);
            return NULL;
        }
        found = has_joint && !found ? part : found;
    }
    if (!found) {
        sn_fail(cx, file, place, "%s has no bend with the id \"%s\"; %s",
                ik->upper_name ? ik->upper_name : "the rig", ik->joint,
                sn_suggestion_hint(&suggestion).text);
    }
    return found;
}

static bool check_limb(sn_context *cx, const sn_part *part, const sn_ik *ik, const char *file,
                       const char *place)
{
    const sn_deformer *joint = &part->deformers[jointed_bend(part, ik)];
    if (part->core_count > 1 || sn_part_skinning(part)) {
        return sn_fail(cx, file, place,
                       "part \"%s\" is skinned, so a bend cannot place its end; give it one bone, "
                       "or use a two-bone chain",
                       part->name);
    }
    if (!sn_channel_is_constant(&joint->mix) || joint->mix.curve.values[0] != 1) {
        return sn_fail(cx, file, place,
                       "bend \"%s\" has a mix, which would keep the limb from its target; put the "
                       "mix on the constraint",
                       ik->joint);
    }
    return sn_band_share(joint->bend.band, ik->end) > 0 ||
           sn_fail(cx, file, place,
                   "bend \"%s\" does not move the end at %g,%g; put the end beyond the bend, or "
                   "swap \"from\" and \"to\"",
                   ik->joint, ik->end.x, ik->end.y);
}

bool sn_limb_bind(sn_context *cx, const sn_rig *rig, sn_ik *ik, const char *file)
{
    const sn_phrase place = sn_phrase_of("constraint \"%s\"", ik->name);
    const sn_part *part = find_limb(cx, rig, ik, file, place.text);
    if (!part) {
        return false;
    }
    ik->upper = ik->lower = part->cores[0].bone;
    ik->upper_name = ik->lower_name = rig->bones[ik->upper].name;
    if (ik->has_pole) {
        const double side =
            sn_double_area(sn_origin(rig->bones[ik->upper].setup), ik->end, ik->pole);
        if (side == 0) {
            return sn_fail(cx, file, place.text,
                           "the pole lies on the limb's own line; move it to the side to which "
                           "the joint should point");
        }
        ik->bend = side < 0 ? 1 : -1;
    } else if (ik->bend == 0) {
        const sn_bend *bend = &part->deformers[jointed_bend(part, ik)].bend;
        ik->bend = -bend->min > bend->max ? -1 : 1;
    }
    return check_limb(cx, part, ik, file, place.text);
}

/* Vectors are in the space of the bone's parent. */
typedef struct limb {
    sn_stack *stack;
    int joint;
    sn_vec2 pivot, end;  /* at rest */
    sn_affine to_parent; /* from rest, with the bone as its tracks turn it */
    sn_vec2 to_target;
    double straight, folded; /* the bend's angles of greatest and least span */
} limb;

typedef struct limb_angles {
    double fold, turn; /* the bend's angle and the bone's rotation offset */
    double miss;
} limb_angles;

static sn_vec2 span_at(const limb *self, double fold)
{
    sn_stack_set_angle(self->stack, self->joint, fold);
    const sn_vec2 end = sn_stack_carry(self->stack, sn_particle_at(self->end));
    return sn_apply_linear(self->to_parent, sn_sub(end, self->pivot));
}

static double reach_at(const limb *self, double fold)
{
    return sn_length(span_at(self, fold));
}

/* Where `sign` times the span is greatest. */
static double find_extreme(const limb *self, double from, double to, double sign)
{
    for (int i = 0; i < NARROWINGS; i++) {
        const double near = sn_mix(from, to, 0.45);
        const double far = sn_mix(from, to, 0.55);
        if (sign * reach_at(self, near) < sign * reach_at(self, far)) {
            from = near;
        } else {
            to = far;
        }
    }
    return (from + to) / 2;
}

static void find_range(limb *self, const sn_bend *bend, int side)
{
    const sn_vec2 middle = sn_lerp(bend->band.from, bend->band.to, 0.5);
    const double drawn = sn_wrap_degrees(sn_angle_of(sn_sub(self->end, middle)) -
                                         sn_angle_of(sn_sub(middle, self->pivot)));
    const double straight =
        find_extreme(self, -drawn - STRAIGHT_SEARCH, -drawn + STRAIGHT_SEARCH, 1);
    const double folded = find_extreme(self, straight, straight + side * 180, -1);
    self->straight = sn_clamp(straight, bend->min, bend->max);
    self->folded = sn_clamp(folded, bend->min, bend->max);
}

/* The span that two bones with the same range would take, easing as they do near full reach. */
static double soften(const limb *self, double distance, double softness)
{
    const double most = reach_at(self, self->straight);
    const double least = reach_at(self, self->folded);
    if (softness == 0 || !(most > least)) {
        return distance;
    }
    const sn_two_bone bones = {(most + least) / 2, (most - least) / 2};
    const sn_vec2 lower =
        sn_scale(sn_direction(sn_two_bone_flexion(bones, distance, softness)), bones.lower);
    return sn_length((sn_vec2){bones.upper + lower.x, lower.y});
}

static limb_angles aim_limb(const limb *self, const sn_bone *bone, double turn, double softness)
{
    const double wanted = soften(self, sn_length(self->to_target), softness);
    double longer = self->straight;
    double shorter = self->folded;
    for (int i = 0; i < NARROWINGS; i++) {
        const double middle = (longer + shorter) / 2;
        if (reach_at(self, middle) > wanted) {
            longer = middle;
        } else {
            shorter = middle;
        }
    }
    const sn_vec2 span = span_at(self, longer);
    const double aimed = turn + sn_angle_of(self->to_target) - sn_angle_of(span);
    const double allowed = sn_limit_rotation(bone, sn_wrap_degrees(aimed));
    const sn_vec2 end = sn_spin(span, sn_direction(allowed - turn));
    return (limb_angles){longer, allowed, sn_distance(end, self->to_target)};
}

/* Every part on the bone that has the joint folds alike, as a sleeve does with its arm. */
static void fold_parts(sn_posing *posing, const sn_ik *ik, double fold, double mix)
{
    const sn_rig *rig = posing->skeleton.rig;
    for (int i = 0; i < rig->part_count; i++) {
        const int joint = jointed_bend(&rig->parts[i], ik);
        if (joint >= 0) {
            sn_stack *stack = &posing->stacks[i];
            sn_stack_sample(stack, posing->moment);
            sn_stack_set_angle(stack, joint, sn_mix(sn_stack_angle(stack, joint), fold, mix));
        }
    }
}

double sn_limb_solve(sn_posing *posing, const sn_ik *ik, double mix)
{
    sn_skeleton *skeleton = &posing->skeleton;
    const sn_bone *bone = &skeleton->rig->bones[ik->upper];
    const sn_affine parent = sn_skeleton_parent(skeleton, ik->upper).transform;
    const sn_affine from_world = sn_invert(parent);
    const sn_affine local = sn_compose(from_world, skeleton->world[ik->upper]);
    if (mix <= 0 || sn_determinant(local) == 0) {
        return 0;
    }
    const sn_vec2 target = sn_apply(from_world, sn_anchor_position(&ik->target, skeleton->world));
    limb self = {.stack = posing->stacks,
                 .pivot = sn_origin(bone->setup),
                 .end = ik->end,
                 .to_parent = sn_compose(local, sn_invert(bone->setup)),
                 .to_target = sn_sub(target, sn_origin(local))};
    while ((self.joint = jointed_bend(self.stack->part, ik)) < 0) {
        self.stack++;
    }
    sn_stack_sample(self.stack, posing->moment);
    const double keyed_fold = sn_stack_angle(self.stack, self.joint);
    const double keyed_turn = skeleton->offsets[ik->upper].rotation;
    find_range(&self, &self.stack->part->deformers[self.joint].bend, ik->bend);
    const limb_angles exact = aim_limb(&self, bone, keyed_turn, 0);
    const limb_angles used =
        ik->softness > 0 ? aim_limb(&self, bone, keyed_turn, ik->softness) : exact;

    sn_stack_set_angle(self.stack, self.joint, keyed_fold);
    fold_parts(posing, ik, used.fold, mix);
    skeleton->offsets[ik->upper].rotation = sn_mix_rotation(bone, keyed_turn, used.turn, mix);
    sn_skeleton_update(skeleton, ik->upper);
    return exact.miss * sqrt(fabs(sn_determinant(parent)));
}
