#include "measure/backlog.h"

static const double MOST_POINTS_KEPT = 1e6;

bool sn_backlog_init(sn_context *cx, const sn_rig *rig, sn_backlog *backlog)
{
    double points = 1;
    for (int i = 0; i < rig->part_count; i++) {
        points += rig->parts[i].point_count;
    }
    *backlog = (sn_backlog){
        .rig = rig, .room = (int)sn_clamp(MOST_POINTS_KEPT / points, 1, SN_LONGEST_BACKLOG)};
    for (int i = 0; i < backlog->room; i++) {
        backlog->poses[i] = sn_pose_create(cx, rig);
    }
    return !sn_failed(cx);
}

bool sn_backlog_add(sn_backlog *backlog, const sn_pose *pose)
{
    sn_pose_copy(backlog->rig, pose, backlog->poses[backlog->count++]);
    return backlog->count == backlog->room;
}
