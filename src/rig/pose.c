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
    pose->hidden = SN_NEW(cx, bool, rig->part_count);
    pose->order = SN_NEW(cx, int, rig->part_count);
    if (!pose->bones || !pose->controls || !pose->points || !pose->looks || !pose->hidden ||
        !pose->order) {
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
        pose->order[i] = rig->draw_order ? rig->draw_order[i] : i;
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
        to->hidden[i] = !sn_pose_shows(from, i);
        to->order[i] = from->order || rig->draw_order ? sn_pose_part_at(rig, from, i) : i;
        memcpy(to->points[i], from->points[i], (size_t)rig->parts[i].point_count * sizeof(sn_vec2));
        if (from->looks[i]) {
            memcpy(to->looks[i], from->looks[i],
                   (size_t)rig->parts[i].drawing->node_count * sizeof(sn_look));
        }
    }
}

static bool same_items(const void *a, const void *b, int count, size_t size)
{
    return memcmp(a, b, (size_t)count * size) == 0;
}

bool sn_pose_equal(const sn_rig *rig, const sn_pose *a, const sn_pose *b)
{
    bool same = same_items(a->bones, b->bones, rig->bone_count, sizeof(sn_affine)) &&
                same_items(a->controls, b->controls, rig->control_count, sizeof(double)) &&
                same_items(a->hidden, b->hidden, rig->part_count, sizeof(bool)) &&
                same_items(a->order, b->order, rig->part_count, sizeof(int));
    for (int i = 0; i < rig->part_count && same; i++) {
        const sn_part *part = &rig->parts[i];
        same = same_items(a->points[i], b->points[i], part->point_count, sizeof(sn_vec2)) &&
               (!a->looks[i] ||
                same_items(a->looks[i], b->looks[i], part->drawing->node_count, sizeof(sn_look)));
    }
    return same;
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

/* The turn, even scale and mirror that take the x axis square to a bone's y axis. */
static sn_affine squared_to_y_axis(sn_affine bone)
{
    const double side = sn_determinant(bone) < 0 ? -1 : 1;
    return (sn_affine){side * bone.d, bone.b, -side * bone.b, bone.d, bone.x, bone.y};
}

sn_affine sn_pose_ink_carry(const sn_rig *rig, int part, const sn_pose *pose)
{
    if (!rig->parts[part].even_ink) {
        return sn_pose_carry(rig, part, pose);
    }
    const int bone = rig->parts[part].cores[0].bone;
    return sn_compose(squared_to_y_axis(pose->bones[bone]),
                      sn_invert(squared_to_y_axis(rig->bones[bone].setup)));
}

void sn_pose_set_hidden(const sn_rig *rig, int part, bool hidden, sn_pose *pose)
{
    const sn_part *art = &rig->parts[part];
    if (hidden && !pose->hidden[part]) {
        memcpy(pose->points[part], art->points, (size_t)art->point_count * sizeof(sn_vec2));
        for (int i = 0; pose->looks[part] && i < art->drawing->node_count; i++) {
            pose->looks[part][i] = art->drawing->nodes[i]->look;
        }
    }
    pose->hidden[part] = hidden;
}

sn_affine sn_socket_frame(const sn_socket *socket, const sn_affine *bones)
{
    const sn_affine bone = bones[socket->bone];
    const double angle = sn_angle_of(sn_apply_linear(bone, sn_direction(socket->rotation)));
    const sn_vec2 mirror = {1, sn_determinant(bone) < 0 ? -1 : 1};
    return sn_affine_make(sn_apply(bone, socket->point), angle, mirror);
}

sn_box sn_pose_bounds(const sn_rig *rig, const sn_pose *pose)
{
    sn_box box = SN_EMPTY_BOX;
    for (int i = 0; i < rig->part_count; i++) {
        const sn_part *part = &rig->parts[i];
        if (!sn_pose_shows(pose, i)) {
            continue;
        }
        const sn_box drawn = part->drawing
                                 ? sn_drawing_bounds(part->drawing, pose->points[i], pose->looks[i],
                                                     sn_pose_ink_carry(rig, i, pose))
                                 : sn_box_of(pose->points[i], part->point_count);
        box = sn_box_union(box, drawn);
    }
    return box;
}
