#include "rig/joint_area.h"

#include "rig/ink.h"
#include "rig/joints.h"

static bool is_in_middle(double share)
{
    return fabs(share - 0.5) <= 0.25;
}

/* `shares` has the joint's share of each point. */
static bool is_member(const sn_rig *rig, const sn_part *part, const double *shares, int index)
{
    if (!part->mesh) {
        return index % 3 == SN_VERTEX_POINT && is_in_middle(shares[index]);
    }
    double share = 0;
    for (int k = 0; k < 3; k++) {
        share += shares[part->mesh->triangles[index].corner[k]] / 3;
    }
    return is_in_middle(share) && (!rig->pictures[part->mesh->picture].image.rgba ||
                                   sn_ink_is_near(rig, part->mesh, index, 0));
}

bool sn_joint_area_init(sn_context *cx, const sn_rig *rig, const sn_part *part, int bone,
                        sn_joint_area *joint)
{
    SN_SCRATCH(scratch, cx);
    *joint =
        (sn_joint_area){.part = part, .bone = bone, .pivot = sn_origin(rig->bones[bone].setup)};
    double *shares = SN_NEW(&scratch, double, part->point_count);
    if (!shares) {
        return false;
    }
    for (int i = 0; i < part->point_count; i++) {
        shares[i] = sn_joint_share(rig, part, i, bone);
    }
    const int count = part->mesh ? part->mesh->triangle_count : part->point_count;
    for (int i = 0; i < count; i++) {
        if (is_member(rig, part, shares, i) && !SN_PUSH(cx, &joint->members, i)) {
            return false;
        }
    }
    return true;
}

/* What is there, and what would be if each bone carried its share of it rigidly. */
typedef struct tally {
    double kept, due;
} tally;

static void add_triangle(const sn_joint_area *joint, int index, const sn_vec2 *points,
                         const sn_affine *moves, tally *sum)
{
    const sn_part *part = joint->part;
    const sn_weight_rows *rows = &part->skin->rows;
    const int *corner = part->mesh->triangles[index].corner;
    const sn_vec2 *rest = part->points;
    const double area = sn_double_area(rest[corner[0]], rest[corner[1]], rest[corner[2]]);
    double scale = 0;
    for (int k = 0; k < 3; k++) {
        for (int i = rows->starts[corner[k]]; i < rows->starts[corner[k] + 1]; i++) {
            const sn_influence influence = rows->influences[i];
            scale += influence.weight * sn_determinant(moves[influence.bone]) / 3;
        }
    }
    const double posed = sn_double_area(points[corner[0]], points[corner[1]], points[corner[2]]);
    sum->kept += area * scale < 0 ? -posed : posed;
    sum->due += fabs(area * scale);
}

static void add_point(const sn_joint_area *joint, int point, const sn_vec2 *points,
                      const sn_affine *moves, tally *sum)
{
    const sn_weight_rows *rows = &joint->part->skin->rows;
    sn_vec2 pivot = {0, 0};
    for (int i = rows->starts[point]; i < rows->starts[point + 1]; i++) {
        const sn_influence influence = rows->influences[i];
        const sn_affine move = moves[influence.bone];
        const sn_vec2 arm = sn_apply_linear(move, sn_sub(joint->part->points[point], joint->pivot));
        pivot = sn_add(pivot, sn_scale(sn_apply(move, joint->pivot), influence.weight));
        sum->due += influence.weight * sn_dot(arm, arm);
    }
    const sn_vec2 arm = sn_sub(points[point], pivot);
    sum->kept += sn_dot(arm, arm);
}

double sn_joint_area_loss(const sn_joint_area *joint, const sn_vec2 *points, const sn_affine *moves)
{
    tally sum = {0};
    for (int i = 0; i < joint->members.count; i++) {
        (joint->part->mesh ? add_triangle : add_point)(joint, joint->members.items[i], points,
                                                       moves, &sum);
    }
    return sum.due > 0 ? 1 - sum.kept / sum.due : 0;
}
