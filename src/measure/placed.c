#include "measure/placed.h"

bool sn_placed_actor_init(sn_context *cx, sn_placed_actor *placed, const sn_trace *trace, int actor)
{
    const sn_casting *casting = trace->actors[actor].casting;
    *placed = (sn_placed_actor){.actor = &trace->actors[actor], .stride = 1, .clip = *trace};
    if (!casting) {
        return true;
    }
    placed->stride = casting->stride;
    placed->clip.rate /= casting->stride;
    placed->clip.first = (int)ceil(sn_max(trace->first, casting->first) / casting->stride);
    placed->clip.last = (int)floor(sn_min(trace->last, casting->last) / casting->stride);
    placed->pose = sn_pose_create(cx, placed->actor->rig);
    return placed->pose != NULL;
}

const sn_pose *sn_placed_actor_pose(const sn_placed_actor *placed, const sn_frame *frame, int actor)
{
    sn_pose *pose = placed->pose;
    if (!pose) {
        return &frame->poses[actor];
    }
    const sn_rig *rig = placed->actor->rig;
    const double scale = placed->actor->casting->scale;
    const double unit = scale > 0 ? 1 / scale : 1;
    const sn_affine placement =
        sn_compose((sn_affine){.a = unit, .d = unit}, frame->stagings[actor].placement);
    sn_pose_copy(rig, &frame->poses[actor], pose);
    for (int i = 0; i < rig->bone_count; i++) {
        pose->bones[i] = sn_compose(placement, pose->bones[i]);
    }
    for (int part = 0; part < rig->part_count; part++) {
        for (int i = 0; sn_pose_shows(pose, part) && i < rig->parts[part].point_count; i++) {
            pose->points[part][i] = sn_apply(placement, pose->points[part][i]);
        }
    }
    return pose;
}
