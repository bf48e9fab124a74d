#include "render/folds.h"

#include "base/memory.h"
#include "render/scan.h"

enum {
    MOST_RINGS = 64 /* on one part; further patches join the nearest */
};

static const double ring_clearance = 8; /* units between a patch and its ring */

typedef struct patches {
    int count;
    sn_box boxes[MOST_RINGS];
} patches;

static bool is_ink(const sn_image *image, int x, int y, int threshold)
{
    return image->rgba[4 * (y * image->width + x) + 3] > threshold;
}

/* Looks at the corners too, as a thin triangle may hold no pixel's centre. */
static bool holds_ink(const sn_image *image, const sn_mesh *mesh, sn_triangle triangle)
{
    sn_vec2 corners[3];
    for (int i = 0; i < 3; i++) {
        corners[i] = sn_scan_snap(mesh->texels[triangle.corner[i]]);
        if (is_ink(image, (int)sn_clamp(corners[i].x, 0, image->width - 1),
                   (int)sn_clamp(corners[i].y, 0, image->height - 1), mesh->alpha_threshold)) {
            return true;
        }
    }
    const sn_scan scan = sn_scan_triangle(corners, image->width, image->height);
    for (int y = scan.rows.first; y < scan.rows.end; y++) {
        const sn_span span = sn_scan_row(&scan, y);
        for (int x = span.first; x < span.end; x++) {
            if (is_ink(image, x, y, mesh->alpha_threshold)) {
                return true;
            }
        }
    }
    return false;
}

bool *sn_inked_triangles(sn_context *cx, const sn_rig *rig, const sn_mesh *mesh)
{
    bool *inked = SN_NEW(cx, bool, mesh->triangle_count);
    for (int i = 0; inked && i < mesh->triangle_count; i++) {
        inked[i] = holds_ink(&rig->pictures[mesh->picture].image, mesh, mesh->triangles[i]);
    }
    return inked;
}

/* Negative where the pose mirrors the bone that carries a point. */
static double facing_at(const sn_rig *rig, const sn_part *part, int point, const sn_pose *pose)
{
    const int bone = sn_part_main_bone(part, point);
    return sn_determinant(rig->bones[bone].setup) * sn_determinant(pose->bones[bone]);
}

/* A triangle is folded when it faces the other way from the bones of all its corners. */
static bool is_flipped(const sn_rig *rig, int index, const int corner[3], const sn_pose *pose)
{
    const sn_part *part = &rig->parts[index];
    const sn_vec2 *setup = part->points;
    const sn_vec2 *posed = pose->points[index];
    const double facing = sn_double_area(setup[corner[0]], setup[corner[1]], setup[corner[2]]) *
                          sn_double_area(posed[corner[0]], posed[corner[1]], posed[corner[2]]);
    for (int i = 0; i < 3; i++) {
        if (!(facing * facing_at(rig, part, corner[i], pose) < 0)) {
            return false;
        }
    }
    return true;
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

void sn_draw_folds(const sn_pen *pen, const sn_rig *rig, int part, const bool *inked,
                   const sn_pose *pose, bool rings)
{
    const sn_mesh *mesh = rig->parts[part].mesh;
    sn_pen ring_pen = *pen;
    ring_pen.unit = sn_max(pen->unit, 1); /* an alarm must not shrink with a small image */
    const double clearance = ring_clearance * ring_pen.unit;
    patches found = {0};
    for (int i = 0; i < mesh->triangle_count; i++) {
        const int *corner = mesh->triangles[i].corner;
        if (inked[i] && is_flipped(rig, part, corner, pose)) {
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
        sn_pen_circle(pen, sn_lerp(box.min, box.max, 0.5),
                      sn_length(sn_box_size(box)) / 2 + clearance);
        sn_pen_stroke_with_halo(&ring_pen, SN_ALARM, 2);
    }
}
