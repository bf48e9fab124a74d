/* What a part asks of its mesh: few vertices when it is rigid, and when it bends, well-shaped
 * triangles that are finer at the joints. All lengths are pixels. */
#include "build/contour_mesh.h"

#include "base/error.h"
#include "base/memory.h"
#include "build/silhouette.h"
#include "rig/pixels.h"
#include "sinew/limits.h"

/* A rigid part's wider margin lets long chords cut across its curves. */
static const double rigid_margin = 3;
static const double rigid_slack = 1.5;
static const double bending_slack = 0.75;

static const double min_angle = 25;

/* The spacing at a joint as a share of the part's, and its growth with distance beyond. */
static const double joint_share = 0.8;
static const double grading = 0.25;

/* Refinement gives about this many vertices to a square of the spacing, and never fewer. */
static const double vertices_per_square = 1;

/* A vertex is put in a core only this far from other such vertices and the picture's border. */
static const double seed_room = 0.5;

typedef struct joint {
    sn_vec2 centre;
    double radius;
} joint;

typedef struct spacing_field {
    double spacing;
    SN_LIST(joint) joints;
} spacing_field;

static double spacing_at(const void *user, sn_vec2 place)
{
    const spacing_field *field = user;
    double beyond = INFINITY;
    for (int i = 0; i < field->joints.count; i++) {
        const joint *near = &field->joints.items[i];
        beyond = sn_min(beyond, sn_distance(place, near->centre) - near->radius);
    }
    return sn_min(field->spacing, joint_share * field->spacing + grading * sn_max(beyond, 0));
}

/* From a bone's space to the picture's pixels. */
static sn_affine bone_to_pixels(const sn_rig *rig, const sn_part *part, int bone)
{
    return sn_compose(sn_invert(sn_mesh_placement(part->mesh)), rig->bones[bone].setup);
}

static bool hangs_from_part(const sn_rig *rig, const sn_part *part, int bone)
{
    for (int i = 0; i < part->core_count; i++) {
        const int other = part->cores[i].bone;
        if (other != bone && sn_bone_descends_from(rig, bone, other)) {
            return true;
        }
    }
    return false;
}

/* A joint is where a bone hangs from another of the part's, and is as wide as the art is there. */
static bool find_joints(sn_context *cx, const sn_rig *rig, const sn_part *part,
                        const sn_outlines *contours, spacing_field *field)
{
    for (int i = 0; i < part->core_count; i++) {
        const int bone = part->cores[i].bone;
        if (!hangs_from_part(rig, part, bone)) {
            continue;
        }
        joint found = {sn_origin(bone_to_pixels(rig, part, bone)), INFINITY};
        for (int point = 0; point < contours->point_count; point++) {
            found.radius = sn_min(found.radius, sn_distance(found.centre, contours->points[point]));
        }
        found.radius += field->spacing;
        if (!SN_PUSH(cx, &field->joints, found)) {
            return false;
        }
    }
    return true;
}

static bool has_room(const sn_image *image, const sn_vec2 *seeds, int count, sn_vec2 p)
{
    if (!(p.x >= seed_room && p.x <= image->width - seed_room && p.y >= seed_room &&
          p.y <= image->height - seed_room)) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        if (sn_distance(seeds[i], p) < seed_room) {
            return false;
        }
    }
    return sn_image_pixel(image, (int)p.x, (int)p.y)[3] > 0;
}

/* Asks for a vertex in each core that has paint there, however small the core. It is at the middle
 * of the bone if it can be, so that declaring the insets that were chosen leaves the mesh as it is.
 */
static bool seed_cores(sn_context *cx, const sn_rig *rig, const sn_part *part,
                       sn_triangulate_options *options)
{
    const sn_image *image = &rig->pictures[part->mesh->picture].image;
    sn_vec2 *seeds = SN_NEW(cx, sn_vec2, part->core_count);
    if (!seeds) {
        return false;
    }
    for (int i = 0; i < part->core_count; i++) {
        const sn_core *core = &part->cores[i];
        const bool holds_half = core->head_inset < 0.5 && core->tail_inset < 0.5;
        const double share = holds_half ? 0.5 : (core->head_inset + 1 - core->tail_inset) / 2;
        const sn_vec2 middle = {share * rig->bones[core->bone].length, 0};
        const sn_vec2 pixel = sn_apply(bone_to_pixels(rig, part, core->bone), middle);
        if (has_room(image, seeds, options->seed_count, pixel)) {
            seeds[options->seed_count++] = pixel;
        }
    }
    options->seeds = seeds;
    return true;
}

static bool mesh_rigid(sn_context *cx, const sn_image *image, const sn_mesh *mesh,
                       sn_triangulation *result)
{
    SN_SCRATCH(scratch, cx);
    const sn_simplify_options simplify = {.slack = rigid_slack};
    const sn_triangulate_options triangulate = sn_triangulate_defaults();
    sn_silhouette silhouette;
    sn_outlines outlines;
    return sn_silhouette_trace(&scratch, image, sn_max(mesh->margin, rigid_margin), &silhouette) &&
           sn_silhouette_simplify(&scratch, &silhouette, &simplify, &outlines) &&
           sn_triangulate(cx, &outlines, &triangulate, result);
}

static bool check_vertex_count(sn_context *cx, double area, double spacing)
{
    const double expected = vertices_per_square * area / (spacing * spacing);
    return expected <= SN_MAX_POINTS ||
           sn_fail(cx, NULL, NULL,
                   "the mesh needs more than %d vertices; raise its spacing to %d or more",
                   SN_MAX_POINTS, (int)ceil(2 * sqrt(area / SN_MAX_POINTS)));
}

bool sn_contour_mesh(sn_context *cx, const sn_rig *rig, const sn_part *part,
                     sn_triangulation *result)
{
    const sn_mesh *mesh = part->mesh;
    const sn_image *image = &rig->pictures[mesh->picture].image;
    if (!sn_part_bends(part)) {
        return mesh_rigid(cx, image, mesh, result);
    }
    SN_SCRATCH(scratch, cx);
    spacing_field field = {.spacing = mesh->spacing};
    const sn_simplify_options simplify = {bending_slack, true, spacing_at, &field};
    sn_triangulate_options triangulate = sn_triangulate_defaults();
    triangulate.min_angle = min_angle;
    triangulate.spacing = spacing_at;
    triangulate.user = &field;
    sn_silhouette silhouette;
    sn_outlines outlines;
    return sn_silhouette_trace(&scratch, image, mesh->margin, &silhouette) &&
           check_vertex_count(cx, silhouette.area, mesh->spacing) &&
           find_joints(&scratch, rig, part, &silhouette.contours, &field) &&
           seed_cores(&scratch, rig, part, &triangulate) &&
           sn_silhouette_simplify(&scratch, &silhouette, &simplify, &outlines) &&
           sn_triangulate(cx, &outlines, &triangulate, result);
}
