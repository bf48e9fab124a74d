#include "measure/blame.h"

void sn_own_motion(const sn_rig *rig, const sn_affine *bones, int bone, double lever,
                   sn_vec2 points[SN_OWN_MOTION_POINTS])
{
    const int parent = rig->bones[bone].parent;
    const sn_affine world = bones[bone];
    const sn_affine local = parent < 0 ? world : sn_compose(sn_invert(bones[parent]), world);
    const sn_affine axes = rig->bones[bone].inherit_rotation ? local : world;
    points[0] = sn_origin(local);
    points[1] = sn_add(points[0], sn_apply_linear(axes, (sn_vec2){lever, 0}));
    points[2] = sn_add(points[0], sn_apply_linear(axes, (sn_vec2){0, lever}));
}

/* Parents come first, so the lower of two indices is never the other's descendant. */
static int topmost_guilty(const sn_rig *rig, const bool *guilty, int bone, int found)
{
    for (; bone >= 0; bone = rig->bones[bone].parent) {
        if (guilty[bone] && (found < 0 || bone < found)) {
            found = bone;
        }
    }
    return found;
}

static int through_ik(const sn_actor *actor, const bool *guilty, int bone)
{
    for (int i = actor->constraints.ik_count - 1; i >= 0; i--) {
        const sn_ik *ik = &actor->constraints.iks[i];
        if (bone == ik->upper || bone == ik->lower) {
            const int cause = topmost_guilty(actor->rig, guilty, ik->target.bone, -1);
            bone = cause >= 0 ? cause : bone;
        }
    }
    return bone;
}

int sn_blame_for_point(const sn_actor *actor, const bool *guilty, const sn_part *part, int point)
{
    const int main_bone = sn_part_main_bone(part, point);
    int found = topmost_guilty(actor->rig, guilty, main_bone, -1);
    if (part->skin && part->skin->rows.starts) {
        const sn_weight_rows *rows = &part->skin->rows;
        for (int i = rows->starts[point]; i < rows->starts[point + 1]; i++) {
            found = topmost_guilty(actor->rig, guilty, rows->influences[i].bone, found);
        }
    }
    return found >= 0 ? through_ik(actor, guilty, found) : main_bone;
}

int sn_blame_for_bone(const sn_actor *actor, const bool *guilty, int bone)
{
    const int found = topmost_guilty(actor->rig, guilty, bone, -1);
    return found >= 0 ? through_ik(actor, guilty, found) : bone;
}
