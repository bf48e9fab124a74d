#include "render/folds.h"

#include "base/memory.h"
#include "geometry/box.h"
#include "rig/fold.h"
#include "rig/ink.h"

enum {
    MOST_RINGS = 64 /* on one part; further patches join the nearest */
};

static const double ring_clearance = 8; /* units between a patch and its ring */

typedef struct patches {
    int count;
    sn_box boxes[MOST_RINGS];
} patches;

bool *sn_inked_triangles(sn_context *cx, const sn_rig *rig, const sn_mesh *mesh)
{
    bool *inked = SN_NEW(cx, bool, mesh->triangle_count);
    for (int i = 0; inked && i < mesh->triangle_count; i++) {
        inked[i] = sn_ink_is_near(rig, mesh, i, SN_FOLD_REACH);
    }
    return inked;
}

static sn_facing facing_at(const sn_actor *actor, const sn_part *part, int point,
                           const sn_pose *pose)
{
    const int bone = sn_part_main_bone(part, point);
    const sn_affine move = sn_compose(pose->bones[bone], sn_invert(actor->rig->bones[bone].setup));
    return sn_bone_facing(move, isnan(actor->bone_scales[bone].x));
}

static bool is_folded(const sn_actor *actor, int index, const int corner[3], const sn_pose *pose,
                      double collapsed_area)
{
    const sn_part *part = &actor->rig->parts[index];
    const sn_vec2 *setup = part->points;
    const sn_vec2 *posed = pose->points[index];
    const sn_facing facing = sn_triangle_facing(facing_at(actor, part, corner[0], pose),
                                                facing_at(actor, part, corner[1], pose),
                                                facing_at(actor, part, corner[2], pose));
    return sn_is_folded(sn_double_area(setup[corner[0]], setup[corner[1]], setup[corner[2]]),
                        sn_double_area(posed[corner[0]], posed[corner[1]], posed[corner[2]]),
                        facing, collapsed_area);
}

static double gap_between(sn_box a, sn_box b)
{
    return sn_max(sn_max(a.min.x - b.max.x, b.min.x - a.max.x),
                  sn_max(a.min.y - b.max.y, b.min.y - a.max.y));
}

/* Joins the box with every patch within `reach` of it. */
static void add_patch(patches *found, sn_box box, double reach)
{
    while (found->count > 0) {
        int nearest = 0;
        for (int i = 1; i < found->count; i++) {
            if (gap_between(found->boxes[i], box) < gap_between(found->boxes[nearest], box)) {
                nearest = i;
            }
        }
        if (found->count < MOST_RINGS && gap_between(found->boxes[nearest], box) > reach) {
            break;
        }
        box = sn_box_union(box, found->boxes[nearest]);
        found->boxes[nearest] = found->boxes[--found->count];
    }
    found->boxes[found->count++] = box;
}

void sn_draw_folds(const sn_pen *pen, const sn_actor *actor, int part, const bool *inked,
                   const sn_pose *pose, double collapsed_area, bool rings)
{
    const sn_mesh *mesh = actor->rig->parts[part].mesh;
    sn_pen ring_pen = *pen;
    ring_pen.unit = sn_max(pen->unit, 1); /* an alarm must not shrink with a small image */
    const double clearance = ring_clearance * ring_pen.unit;
    patches found = {0};
    for (int i = 0; i < mesh->triangle_count; i++) {
        const int *corner = mesh->triangles[i].corner;
        if (inked[i] && is_folded(actor, part, corner, pose, collapsed_area)) {
            sn_vec2 pixels[3];
            for (int k = 0; k < 3; k++) {
                pixels[k] = sn_apply(pen->camera, pose->points[part][corner[k]]);
            }
            sn_pen_polygon(pen, pixels, 3);
            sn_pen_fill(pen, SN_ALARM, SN_ALARM);
            add_patch(&found, sn_box_of(pixels, 3), 2 * clearance);
        }
    }
    for (int i = 0; rings && i < found.count; i++) {
        const sn_box box = found.boxes[i];
        sn_pen_circle(pen, sn_box_middle(box), sn_length(sn_box_size(box)) / 2 + clearance);
        sn_pen_stroke_with_halo(&ring_pen, SN_ALARM, 2);
    }
}
