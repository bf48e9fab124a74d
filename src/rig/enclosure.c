#include "rig/enclosure.h"

#include "base/memory.h"

/* A skinned point moves no farther than its bones take it. Correctives add less than as much again.
 */
static const double SAFETY = 2;

bool sn_enclosure_init(sn_context *cx, sn_enclosure *enclosure, const sn_part *part)
{
    *enclosure = (sn_enclosure){sn_box_of(part->points, part->point_count), SN_EMPTY_BOX,
                                SN_NEW(cx, sn_affine, part->core_count)};
    return enclosure->bones != NULL;
}

static sn_affine carry_of(const sn_rig *rig, const sn_pose *pose, int bone)
{
    return sn_compose(pose->bones[bone], sn_invert(rig->bones[bone].setup));
}

void sn_enclosure_note(sn_enclosure *enclosure, const sn_rig *rig, int index, const sn_pose *pose)
{
    const sn_part *part = &rig->parts[index];
    enclosure->posed = part->drawing ? sn_drawing_bounds(part->drawing, pose->points[index], NULL,
                                                         sn_pose_ink_carry(rig, index, pose))
                                     : sn_box_of(pose->points[index], part->point_count);
    for (int i = 0; i < part->core_count; i++) {
        enclosure->bones[i] = carry_of(rig, pose, part->cores[i].bone);
    }
}

bool sn_enclosure_holds(const sn_enclosure *enclosure, const sn_rig *rig, int index,
                        const sn_pose *pose, sn_box box)
{
    const sn_part *part = &rig->parts[index];
    const sn_box setup = enclosure->setup;
    const sn_vec2 corners[] = {
        setup.min, setup.max, {setup.min.x, setup.max.y}, {setup.max.x, setup.min.y}};
    double farthest = 0;
    if (sn_box_is_empty(enclosure->posed)) {
        return false;
    }
    for (int i = 0; i < part->core_count; i++) {
        const sn_affine now = carry_of(rig, pose, part->cores[i].bone);
        for (int k = 0; k < SN_COUNT(corners); k++) {
            farthest = sn_max(farthest, sn_distance(sn_apply(now, corners[k]),
                                                    sn_apply(enclosure->bones[i], corners[k])));
        }
    }
    const sn_box reach = sn_box_grow(enclosure->posed, SAFETY * farthest);
    return reach.min.x >= box.min.x && reach.min.y >= box.min.y && reach.max.x <= box.max.x &&
           reach.max.y <= box.max.y;
}
