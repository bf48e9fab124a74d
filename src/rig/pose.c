#include "sinew/pose.h"

#include <string.h>

#include "base/memory.h"

static sn_look *setup_looks(sn_context *cx, const sn_drawing *drawing)
{
    sn_look *looks =
        drawing && drawing->look_varies ? SN_NEW(cx, sn_look, drawing->node_count) : NULL;
    for (int i = 0; looks && i < drawing->node_count; i++) {
        looks[i] = drawing->nodes[i]->look;
    }
    return looks;
}

sn_pose *sn_pose_create(sn_context *cx, const sn_rig *rig)
{
    sn_pose *pose = SN_NEW(cx, sn_pose, 1);
    if (!pose) {
        return NULL;
    }
    pose->bones = SN_NEW(cx, sn_affine, rig->bone_count);
    pose->controls = SN_NEW(cx, double, rig->control_count);
    pose->points = SN_NEW(cx, sn_vec2 *, rig->part_count);
    pose->looks = SN_NEW(cx, sn_look *, rig->part_count);
    if (!pose->bones || !pose->controls || !pose->points || !pose->looks) {
        return NULL;
    }
    for (int i = 0; i < rig->bone_count; i++) {
        pose->bones[i] = rig->bones[i].setup;
    }
    for (int i = 0; i < rig->control_count; i++) {
        pose->controls[i] = rig->controls[i].rest;
    }
    for (int i = 0; i < rig->part_count; i++) {
        pose->points[i] = SN_COPY(cx, sn_vec2, rig->parts[i].points, rig->parts[i].point_count);
        pose->looks[i] = setup_looks(cx, rig->parts[i].drawing);
        if (sn_failed(cx)) {
            return NULL;
        }
    }
    return pose;
}

void sn_pose_copy(const sn_rig *rig, const sn_pose *from, sn_pose *to)
{
    memcpy(to->bones, from->bones, (size_t)rig->bone_count * sizeof(sn_affine));
    memcpy(to->controls, from->controls, (size_t)rig->control_count * sizeof(double));
    for (int i = 0; i < rig->part_count; i++) {
        memcpy(to->points[i], from->points[i], (size_t)rig->parts[i].point_count * sizeof(sn_vec2));
        if (from->looks[i]) {
            memcpy(to->looks[i], from->looks[i],
                   (size_t)rig->parts[i].drawing->node_count * sizeof(sn_look));
        }
    }
}

sn_vec2 sn_anchor_position(const sn_anchor *anchor, const sn_affine *bones)
{
    return anchor->bone < 0 ? anchor->point : sn_apply(bones[anchor->bone], anchor->point);
}

void sn_pose_place_rigid(const sn_rig *rig, int part, sn_pose *pose)
{
    const sn_part *rigid = &rig->parts[part];
    const sn_affine carry = sn_pose_carry(rig, part, pose);
    for (int i = 0; i < rigid->point_count; i++) {
        pose->points[part][i] = sn_apply(carry, rigid->points[i]);
    }
}

sn_affine sn_pose_carry(const sn_rig *rig, int part, const sn_pose *pose)
{
    const int bone = rig->parts[part].cores[0].bone;
    return sn_compose(pose->bones[bone], sn_invert(rig->bones[bone].setup));
}

sn_box sn_pose_bounds(const sn_rig *rig, const sn_pose *pose)
{
    sn_box box = SN_EMPTY_BOX;
    for (int i = 0; i < rig->part_count; i++) {
        const sn_part *part = &rig->parts[i];
        const sn_box drawn = part->drawing
                                 ? sn_drawing_bounds(part->drawing, pose->points[i], pose->looks[i],
                                                     sn_pose_carry(rig, i, pose))
                                 : sn_box_of(pose->points[i], part->point_count);
        box = sn_box_union(box, drawn);
    }
    return box;
}
