/* Playing the keys on the rig: to lead its own IK chains, and to see whether its feet hold. */
#include "animate/retarget/transfer.h"
#include "geometry/algebra.h"

static sn_vec2 end_of(const sn_transfer *self, const sn_physique_limb *limb, const sn_pose *pose)
{
    const int last = limb->lower >= 0 ? limb->lower : limb->upper;
    const sn_affine to_bone = sn_invert(self->physique->mannequin->rest->bones[last]);
    return sn_apply(pose->bones[last], sn_apply(to_bone, limb->joints[SN_LIMB_END]));
}

/* Moves the target of a chain to where the keys alone put the chain's tip. */
static bool lead_chain(sn_transfer *self, const sn_mannequin *loose, const sn_ik *ik)
{
    SN_SCRATCH(scratch, self->cx);
    const sn_bone *target = &loose->rig->bones[ik->target.bone];
    const sn_vec2 tip = {loose->rig->bones[ik->lower].length, 0};
    double *x = sn_samples_bone_dial(&self->samples, target->name, SN_PROPERTY_X);
    double *y = sn_samples_bone_dial(&self->samples, target->name, SN_PROPERTY_Y);
    sn_player *player = x && y ? sn_mannequin_player(&scratch, loose, &self->samples) : NULL;
    sn_pose *pose = sn_pose_create(&scratch, loose->rig);
    for (int i = 0; player && pose && i < self->count; i++) {
        if (!sn_player_pose(&scratch, player, i / self->take->rate, pose)) {
            return false;
        }
        const sn_affine parent = target->parent < 0 ? SN_IDENTITY : pose->bones[target->parent];
        const sn_vec2 gap = sn_sub(sn_apply(pose->bones[ik->lower], tip),
                                   sn_anchor_position(&ik->target, pose->bones));
        const sn_vec2 shift = sn_apply_linear(sn_invert(parent), gap);
        x[i] += shift.x;
        y[i] += shift.y;
    }
    return !sn_failed(self->cx);
}

bool sn_transfer_targets(sn_transfer *self)
{
    const sn_rig *rig = self->physique->mannequin->rig;
    sn_rig without_ik = *rig;
    sn_mannequin loose = *self->physique->mannequin;
    without_ik.constraints.ik_count = 0;
    loose.rig = &without_ik;
    for (int i = 0; !rig->anatomy && i < rig->constraints.ik_count; i++) {
        const sn_ik *ik = &rig->constraints.iks[i];
        if (self->turns[ik->upper] && !ik->joint && ik->target.bone >= 0 &&
            !lead_chain(self, &loose, ik)) {
            return false;
        }
    }
    return true;
}

static double miss_of(const sn_transfer *self, int index, int frame, const sn_pose *pose)
{
    const sn_physique_limb *leg = &self->physique->legs[index];
    const sn_footwork *foot = &self->feet[index];
    const sn_vec2 scroll = {self->options->in_place ? self->travel[frame] : 0, 0};
    const double miss = sn_distance(sn_add(end_of(self, leg, pose), scroll), foot->ankles[frame]);
    if (leg->end < 0 || !foot->stands[frame]) {
        return miss;
    }
    /* An ankle's limit may have turned the foot off the ground. */
    const sn_vec2 sole = sn_sub(leg->sole[SN_TOE], leg->joints[SN_LIMB_END]);
    const sn_affine to_foot = sn_invert(self->physique->mannequin->rest->bones[leg->end]);
    const sn_vec2 posed = sn_apply_linear(pose->bones[leg->end], sn_apply_linear(to_foot, sole));
    return miss + sn_distance(posed, sn_spin(sole, sn_direction(foot->turns[frame])));
}

sn_worst sn_transfer_worst_miss(sn_transfer *self)
{
    SN_SCRATCH(scratch, self->cx);
    const sn_physique *physique = self->physique;
    const sn_performance *take = self->take;
    const int count = take->period > 0 ? take->period + 1 : self->count;
    sn_player *player = sn_mannequin_player(&scratch, physique->mannequin, &self->samples);
    sn_pose *pose = sn_pose_create(&scratch, physique->mannequin->rig);
    sn_worst worst = {0};
    for (int i = 0; player && pose && i < count; i++) {
        if (!sn_player_pose(&scratch, player, (take->kept + i) / take->rate, pose)) {
            break;
        }
        for (int k = 0; k < physique->leg_count; k++) {
            const double miss = miss_of(self, k, take->kept + i, pose) / physique->leg;
            sn_worst_note(&worst, miss, i, physique->legs[k].upper);
        }
    }
    return worst;
}
