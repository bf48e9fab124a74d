#include "rig/joints.h"

#include "geometry/algebra.h"

static const double WIDEST_RANGE = 170;

sn_range sn_joint_range(const sn_bone *bone)
{
    const bool wants = sn_bone_wants_range(bone);
    const double min = wants ? bone->wanted_min : bone->min;
    const double max = wants ? bone->wanted_max : bone->max;
    return (sn_range){isfinite(min) ? sn_clamp(min, -WIDEST_RANGE, 0) : -SN_FREE_RANGE,
                      isfinite(max) ? sn_clamp(max, 0, WIDEST_RANGE) : SN_FREE_RANGE};
}

int sn_joint_base(const sn_rig *rig, const sn_part *part, int bone)
{
    int base = rig->bones[bone].parent;
    while (base >= 0 && sn_part_core_of(part, base) < 0) {
        base = rig->bones[base].parent;
    }
    return base;
}

static double degrees_between(sn_affine base, sn_affine bone)
{
    return sn_degrees(sn_turn_between((sn_vec2){base.a, base.c}, (sn_vec2){bone.a, bone.c}));
}

/* -1 where the setup pose shows the bone's turns in a mirror. */
static double handedness_of(const sn_rig *rig, int bone)
{
    const int parent = rig->bones[bone].parent;
    return parent >= 0 && sn_determinant(rig->bones[parent].setup) < 0 ? -1 : 1;
}

sn_affine sn_joint_turn(const sn_rig *rig, int bone, double degrees)
{
    const sn_vec2 pivot = sn_origin(rig->bones[bone].setup);
    const sn_affine turn =
        sn_affine_make(pivot, handedness_of(rig, bone) * degrees, (sn_vec2){1, 1});
    return sn_compose(turn, (sn_affine){1, 0, 0, 1, -pivot.x, -pivot.y});
}

double sn_joint_angle(const sn_rig *rig, const sn_affine *bones, int bone, int base)
{
    const sn_affine setup = rig->bones[base].setup;
    const bool is_mirrored = sn_determinant(bones[base]) * sn_determinant(setup) < 0;
    const double posed = degrees_between(bones[base], bones[bone]);
    return handedness_of(rig, bone) *
           sn_wrap_degrees((is_mirrored ? -posed : posed) -
                           degrees_between(setup, rig->bones[bone].setup));
}

double sn_joint_share(const sn_rig *rig, const sn_part *part, int point, int bone)
{
    const sn_weight_rows *rows = &part->skin->rows;
    double share = 0;
    for (int i = rows->starts[point]; i < rows->starts[point + 1]; i++) {
        if (sn_bone_descends_from(rig, rows->influences[i].bone, bone)) {
            share += rows->influences[i].weight;
        }
    }
    return share;
}
