#include "animate/mannequin.h"

#include "base/text.h"
#include "geometry/algebra.h"

static bool constraints_need_parts(const sn_constraints *constraints)
{
    for (int i = 0; i < constraints->ik_count; i++) {
        if (constraints->iks[i].joint) {
            return true;
        }
    }
    for (int i = 0; i < constraints->link_count; i++) {
        if (constraints->links[i].part_name) {
            return true;
        }
    }
    return false;
}

/* The chains that a figure stands on. */
static bool is_leg(const sn_ik *ik)
{
    return ik->reach_if_keyed && !ik->joint && ik->target.bone >= 0;
}

static void measure_build(sn_mannequin *mannequin)
{
    const double usual_hip = 50; /* px from the pelvis */
    const sn_rig *rig = mannequin->rig;
    for (int i = 0; i < rig->constraints.ik_count; i++) {
        const sn_ik *ik = &rig->constraints.iks[i];
        if (is_leg(ik)) {
            const double hip =
                sn_length(rig->bones[ik->upper].position) / mannequin->anatomy.leg_unit;
            mannequin->tilt = sn_min(mannequin->tilt, usual_hip / sn_max(hip, usual_hip));
            mannequin->stubbiness = mannequin->anatomy.view_angle > 0 ? ik->depth : 0;
        }
    }
}

sn_mannequin *sn_mannequin_create(sn_context *cx, const sn_rig *rig)
{
    sn_mannequin *mannequin = SN_NEW(cx, sn_mannequin, 1);
    sn_rig *bare = SN_COPY(cx, sn_rig, rig, 1);
    if (!mannequin || !bare) {
        return NULL;
    }
    bare->part_count = constraints_need_parts(&rig->constraints) ? rig->part_count : 0;
    bare->constraints.intent_count = 0;
    SN_SCRATCH(scratch, cx);
    sn_player *player = sn_player_create(&scratch, bare, &(sn_play_options){0});
    sn_pose *rest = sn_pose_create(cx, bare);
    if (!player || !rest || !sn_player_pose(cx, player, 0, rest)) {
        return NULL;
    }
    const sn_anatomy plain = {.facing = 1, .leg_unit = 1, .arm_unit = 1};
    *mannequin = (sn_mannequin){bare, rest, rig->anatomy ? *rig->anatomy : plain, .tilt = 1};
    measure_build(mannequin);
    return mannequin;
}

int sn_mannequin_bone(const sn_mannequin *mannequin, const char *name)
{
    return SN_FIND(mannequin->rig->bones, mannequin->rig->bone_count, name);
}

bool sn_mannequin_has(const sn_mannequin *mannequin, const char *control)
{
    return SN_FIND(mannequin->rig->controls, mannequin->rig->control_count, control) >= 0;
}

sn_vec2 sn_mannequin_px(const sn_mannequin *mannequin, sn_vec2 point)
{
    const sn_anatomy *anatomy = &mannequin->anatomy;
    return (sn_vec2){point.x * anatomy->facing / anatomy->leg_unit, point.y / anatomy->leg_unit};
}

sn_player *sn_mannequin_player(sn_context *cx, const sn_mannequin *mannequin,
                               const sn_samples *samples)
{
    sn_motion *motion = sn_samples_view(cx, samples);
    if (!motion) {
        return NULL;
    }
    motion->file = mannequin->rig->file;
    return sn_player_create(cx, mannequin->rig,
                            &(sn_play_options){.motion_count = 1, .motions = motion});
}

static double total_excess(sn_context *cx, const sn_mannequin *mannequin, sn_player *player,
                           sn_pose *pose)
{
    double total = 0;
    sn_player_pose(cx, player, 0, pose);
    for (int i = 0; i < mannequin->rig->bone_count; i++) {
        total += sn_player_strain(player)->excess[i];
    }
    return total;
}

double sn_mannequin_range(sn_context *cx, const sn_mannequin *mannequin, const char *control,
                          double wanted)
{
    const int halvings = 12;
    SN_SCRATCH(scratch, cx);
    sn_samples samples = {.cx = &scratch, .rate = 1, .frame_count = 2};
    double *value = sn_samples_dial(&samples, control, true);
    sn_player *player = value ? sn_mannequin_player(&scratch, mannequin, &samples) : NULL;
    sn_pose *pose = sn_pose_create(&scratch, mannequin->rig);
    if (!player || !pose) {
        return 0;
    }
    const double allowed = total_excess(cx, mannequin, player, pose) + 1e-9;
    double reached = 0;
    double stopped = wanted;
    for (int i = 0; i <= halvings && reached != wanted; i++) {
        *value = i == 0 ? wanted : (reached + stopped) / 2;
        if (total_excess(cx, mannequin, player, pose) <= allowed) {
            reached = *value;
        } else {
            stopped = *value;
        }
    }
    return reached;
}

const sn_pose *sn_mannequin_pose(sn_context *cx, const sn_mannequin *mannequin,
                                 const sn_samples *samples, int frame)
{
    sn_player *player = sn_mannequin_player(cx, mannequin, samples);
    sn_pose *pose = sn_pose_create(cx, mannequin->rig);
    return player && pose && sn_player_pose(cx, player, frame / samples->rate, pose) ? pose : NULL;
}

double sn_mannequin_sinking(const sn_mannequin *mannequin, const sn_pose *pose, double span)
{
    const sn_rig *rig = mannequin->rig;
    double most = -INFINITY;
    for (int i = 0; i < rig->constraints.ik_count; i++) {
        const sn_ik *ik = &rig->constraints.iks[i];
        if (is_leg(ik)) {
            const double longest =
                span * (rig->bones[ik->upper].length + rig->bones[ik->lower].length);
            const sn_vec2 reach = sn_sub(sn_anchor_position(&ik->target, pose->bones),
                                         sn_origin(pose->bones[ik->upper]));
            most = sn_max(most, reach.y - sqrt(sn_max(0, longest * longest - reach.x * reach.x)));
        }
    }
    return most / mannequin->anatomy.leg_unit;
}

bool sn_mannequin_foot_holds(const sn_mannequin *mannequin, const sn_pose *pose, int foot, int goal,
                             bool is_level)
{
    const double most_miss = 1e-6; /* px and degrees */
    const sn_affine *rest = mannequin->rest->bones;
    const double miss = sn_distance(sn_origin(pose->bones[foot]), sn_origin(pose->bones[goal]));
    const double twist = sn_affine_angle(pose->bones[foot]) - sn_affine_angle(pose->bones[goal]) -
                         (sn_affine_angle(rest[foot]) - sn_affine_angle(rest[goal]));
    return miss <= most_miss * mannequin->anatomy.leg_unit &&
           (!is_level || fabs(sn_wrap_degrees(twist)) <= most_miss);
}

bool sn_mannequin_stands(sn_context *cx, const sn_mannequin *mannequin, const sn_samples *samples)
{
    SN_SCRATCH(scratch, cx);
    const sn_constraints *constraints = &mannequin->rig->constraints;
    sn_player *player = sn_mannequin_player(&scratch, mannequin, samples);
    sn_pose *pose = sn_pose_create(&scratch, mannequin->rig);
    bool stands = player && pose;
    for (int i = 0; stands && i < samples->frame_count; i++) {
        stands = sn_player_pose(&scratch, player, i / samples->rate, pose);
        for (int k = 0; stands && k < constraints->link_count; k++) {
            const sn_link *link = &constraints->links[k];
            stands = link->kind != SN_LINK_ORIENT || link->target.bone < 0 ||
                     sn_mannequin_foot_holds(mannequin, pose, link->bone, link->target.bone, true);
        }
    }
    return stands;
}
