#include <string.h>

#include "base/error.h"
#include "build/meshed/plate.h"
#include "build/silhouette.h"
#include "render/canvas.h"
#include "render/painter.h"
#include "rig/pixels.h"
#include "sinew/limits.h"

/* All in pixels. */
enum {
    BORDER = 4
};
static const double mesh_margin = 2;
static const double least_spacing = 7;
static const double bending_slack = 0.75;
static const double stiff_slack = 2;

static const double cells_on_paint = 200;
static const double min_angle = 22;

/* Whole pixels of one grid, so that plates which are swapped lie on one another. */
static bool frame_pose(sn_context *cx, const sn_probes *probes, sn_affine to_pixels, sn_box *frame)
{
    SN_SCRATCH(scratch, cx);
    const sn_part *part = &probes->rig->parts[probes->part];
    sn_vec2 *points = SN_NEW(&scratch, sn_vec2, part->point_count);
    if (!points) {
        return false;
    }
    for (int i = 0; i < part->point_count; i++) {
        points[i] = sn_apply(to_pixels, probes->pose->points[probes->part][i]);
    }
    const sn_affine ink = sn_pose_ink_carry(probes->rig, probes->part, probes->pose);
    const sn_box box = sn_drawing_bounds(part->drawing, points, probes->pose->looks[probes->part],
                                         sn_compose(to_pixels, ink));
    const sn_box whole = {{floor(box.min.x), floor(box.min.y)}, {ceil(box.max.x), ceil(box.max.y)}};
    *frame = sn_box_grow(sn_box_is_empty(box) ? (sn_box){{0, 0}, {0, 0}} : whole, BORDER + 1);
    const sn_vec2 size = sn_box_size(*frame);
    if (!(sn_max(size.x, size.y) <= SN_MAX_PICTURE_SIDE &&
          size.x * size.y <= SN_MAX_PICTURE_PIXELS)) {
        return sn_fail(cx, NULL, NULL, "its picture would be %.0f x %.0f pixels; lower --density",
                       size.x, size.y);
    }
    return true;
}

static bool paint(sn_context *cx, const sn_probes *probes, sn_plate_kit kit, sn_affine camera,
                  sn_image *image)
{
    SN_SCRATCH(scratch, cx);
    sn_canvas canvas;
    sn_posed_drawing posed;
    if (!sn_canvas_init(&scratch, &canvas, image->width, image->height) ||
        !sn_posed_drawing_init(&scratch, &posed, probes->rig, probes->part, probes->pose, camera,
                               (sn_vec2){image->width, image->height})) {
        return false;
    }
    cairo_t *cairo = sn_canvas_begin_paths(&canvas);
    const bool painted = sn_paint_drawing(cairo, &posed, kit.textures);
    if (!sn_canvas_end_paths(cx, cairo) || !painted) {
        return false;
    }
    sn_canvas_export(&canvas, image);
    return true;
}

/* Keeps the paint and a border. `corner` moves with the cut. */
static bool crop(sn_context *cx, const sn_image *whole, sn_image *cut, sn_vec2 *corner)
{
    sn_box box = SN_EMPTY_BOX;
    for (int y = 0; y < whole->height; y++) {
        for (int x = 0; x < whole->width; x++) {
            box = sn_image_pixel(whole, x, y)[3] > 0 ? sn_box_with(box, (sn_vec2){x, y}) : box;
        }
    }
    if (sn_box_is_empty(box)) {
        return true;
    }
    const int left = (int)sn_max(box.min.x - BORDER, 0);
    const int top = (int)sn_max(box.min.y - BORDER, 0);
    cut->width = (int)sn_min(box.max.x + 1 + BORDER, whole->width) - left;
    cut->height = (int)sn_min(box.max.y + 1 + BORDER, whole->height) - top;
    const size_t row = 4 * (size_t)cut->width;
    cut->rgba = sn_alloc(cx, (size_t)cut->height, row);
    for (int y = 0; cut->rgba && y < cut->height; y++) {
        memcpy(cut->rgba + (size_t)y * row, sn_image_pixel(whole, left, top + y), row);
    }
    *corner = sn_add(*corner, (sn_vec2){left, top});
    return cut->rgba != NULL;
}

static double even_spacing(const void *user, sn_vec2 place)
{
    (void)place;
    return *(const double *)user;
}

static bool make_mesh(sn_context *cx, bool can_bend, sn_plate *plate)
{
    SN_SCRATCH(scratch, cx);
    sn_silhouette silhouette;
    if (!sn_silhouette_trace(&scratch, &plate->image, mesh_margin + !can_bend, &silhouette)) {
        return false;
    }
    const double spacing = sn_max(sqrt(silhouette.area / cells_on_paint), least_spacing);
    sn_simplify_options simplify = {.slack = stiff_slack};
    sn_triangulate_options triangulate = sn_triangulate_defaults();
    if (can_bend) {
        simplify = (sn_simplify_options){bending_slack, true, even_spacing, &spacing};
        triangulate.min_angle = min_angle;
        triangulate.spacing = even_spacing;
        triangulate.user = &spacing;
    }
    sn_outlines outlines;
    sn_triangulation made;
    if (!sn_silhouette_simplify(&scratch, &silhouette, &simplify, &outlines) ||
        !sn_triangulate(cx, &outlines, &triangulate, &made)) {
        return false;
    }
    sn_mesh *mesh = plate->part.mesh;
    mesh->texels = made.points;
    mesh->triangle_count = made.triangle_count;
    mesh->triangles = made.triangles;
    mesh->outline_count = made.loop_count;
    mesh->outlines = made.loops;
    plate->part.point_count = made.point_count;
    plate->part.points = SN_NEW(cx, sn_vec2, made.point_count);
    for (int i = 0; plate->part.points && i < made.point_count; i++) {
        plate->part.points[i] = sn_apply(sn_mesh_placement(mesh), made.points[i]);
    }
    return plate->part.points != NULL;
}

bool sn_plate_stiffen(sn_context *cx, sn_plate *plate)
{
    return make_mesh(cx, false, plate);
}

static bool remember_pose(sn_context *cx, const sn_probes *probes, sn_plate *plate)
{
    const sn_look *looks = probes->pose->looks[probes->part];
    const int node_count = probes->rig->parts[probes->part].drawing->node_count;
    const sn_affine to_plate = sn_invert(probes->carry);
    plate->looks = looks ? SN_COPY(cx, sn_look, looks, node_count) : NULL;
    plate->seen = SN_NEW(cx, sn_vec2, probes->list.count);
    for (int i = 0; plate->seen && i < probes->list.count; i++) {
        plate->seen[i] = sn_apply(to_plate, probes->places[i]);
    }
    return !sn_failed(cx);
}

bool sn_plate_paint(sn_context *cx, const sn_probes *probes, sn_plate_kit kit, bool can_bend,
                    sn_plate *plate)
{
    SN_SCRATCH(scratch, cx);
    const sn_affine enlarge = {.a = kit.density, .d = kit.density};
    const sn_affine to_pixels = sn_compose(enlarge, sn_invert(probes->carry));
    *plate = (sn_plate){.part = sn_part_defaults()};
    sn_box frame;
    if (!remember_pose(cx, probes, plate) || !frame_pose(cx, probes, to_pixels, &frame)) {
        return false;
    }
    sn_image whole = {(int)sn_box_size(frame).x, (int)sn_box_size(frame).y, NULL};
    whole.rgba = SN_NEW(&scratch, uint8_t, 4 * whole.width * whole.height);
    const sn_affine shift = {1, 0, 0, 1, -frame.min.x, -frame.min.y};
    sn_vec2 corner = frame.min;
    if (!whole.rgba || !paint(cx, probes, kit, sn_compose(shift, to_pixels), &whole) ||
        !crop(cx, &whole, &plate->image, &corner)) {
        return false;
    }
    if (!plate->image.rgba) {
        return true;
    }
    sn_mesh mesh = sn_mesh_defaults();
    mesh.mode = SN_MESH_EXPLICIT;
    mesh.density = kit.density;
    mesh.at = sn_scale(corner, 1 / kit.density);
    plate->part.mesh = SN_COPY(cx, sn_mesh, &mesh, 1);
    return plate->part.mesh && make_mesh(cx, can_bend, plate) &&
           (!can_bend || sn_plate_prepare_fit(cx, probes, plate)) &&
           sn_plate_bind(cx, probes, plate);
}
