#include "measure/backlog.h"

#include <string.h>

static const double MOST_POINTS_KEPT = 1e6;

static bool make_frame(sn_context *cx, const sn_rig *rig, sn_kept_frame *frame)
{
    frame->pose = sn_pose_create(cx, rig);
    frame->bone_intents = SN_NEW(cx, sn_intent_set, rig->bone_count);
    frame->point_intents = SN_NEW(cx, sn_intent_set *, rig->part_count);
    for (int i = 0; i < rig->part_count && !sn_failed(cx); i++) {
        frame->point_intents[i] = SN_NEW(cx, sn_intent_set, rig->parts[i].point_count);
    }
    return !sn_failed(cx);
}

bool sn_backlog_init(sn_context *cx, const sn_rig *rig, sn_backlog *backlog)
{
    double points = 1;
    for (int i = 0; i < rig->part_count; i++) {
        points += rig->parts[i].point_count;
    }
    *backlog = (sn_backlog){
        .rig = rig, .room = (int)sn_clamp(MOST_POINTS_KEPT / points, 1, SN_LONGEST_BACKLOG)};
    bool made = true;
    for (int i = 0; i < backlog->room && made; i++) {
        made = make_frame(cx, rig, &backlog->frames[i]);
    }
    return made;
}

bool sn_backlog_add(sn_backlog *backlog, int index, const sn_pose *pose, const sn_intents *intents)
{
    const sn_rig *rig = backlog->rig;
    sn_kept_frame *frame = &backlog->frames[backlog->count++];
    frame->index = index;
    sn_pose_copy(rig, pose, frame->pose);
    memcpy(frame->bone_intents, intents->bones, (size_t)rig->bone_count * sizeof(sn_intent_set));
    for (int i = 0; i < rig->part_count; i++) {
        memcpy(frame->point_intents[i], intents->points[i],
               (size_t)rig->parts[i].point_count * sizeof(sn_intent_set));
    }
    return backlog->count == backlog->room;
}
