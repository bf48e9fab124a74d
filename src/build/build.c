#include "sinew/build.h"

#include <string.h>

#include "base/hash.h"
#include "base/memory.h"
#include "base/text.h"
#include "build/contour_mesh.h"

static bool is_blank(const sn_image *image)
{
    const size_t count = (size_t)image->width * (size_t)image->height;
    for (size_t i = 0; i < count; i++) {
        if (image->rgba[4 * i + 3] > 0) {
            return false;
        }
    }
    return true;
}

static bool make_quad(sn_context *cx, const sn_image *image, sn_triangulation *result)
{
    const sn_vec2 corners[] = {
        {0, 0}, {image->width, 0}, {image->width, image->height}, {0, image->height}};
    const sn_triangle triangles[] = {{{0, 1, 2}}, {{0, 2, 3}}};
    const int loop = SN_COUNT(corners);
    *result = (sn_triangulation){
        .point_count = SN_COUNT(corners),
        .points = SN_COPY(cx, sn_vec2, corners, SN_COUNT(corners)),
        .loop_count = 1,
        .loops = SN_COPY(cx, int, &loop, 1),
        .triangle_count = SN_COUNT(triangles),
        .triangles = SN_COPY(cx, sn_triangle, triangles, SN_COUNT(triangles)),
    };
    return result->points && result->loops && result->triangles;
}

static bool adopt(sn_context *cx, const sn_triangulation *made, sn_part *part)
{
    sn_mesh *mesh = part->mesh;
    const sn_affine placement = sn_mesh_placement(mesh);
    sn_vec2 *points = SN_NEW(cx, sn_vec2, made->point_count);
    if (!points) {
        return false;
    }
    for (int i = 0; i < made->point_count; i++) {
        points[i] = sn_apply(placement, made->points[i]);
    }
    part->point_count = made->point_count;
    part->points = points;
    part->skin = NULL;
    mesh->texels = made->points;
    mesh->triangle_count = made->triangle_count;
    mesh->triangles = made->triangles;
    mesh->outline_count = made->loop_count;
    mesh->outlines = made->loops;
    return true;
}

static bool build_part(sn_context *cx, const sn_rig *rig, sn_part *part)
{
    const sn_picture *picture = &rig->pictures[part->mesh->picture];
    const sn_phrase place = sn_phrase_of("part \"%s\"", part->name);
    const bool is_quad = part->mesh->mode == SN_MESH_QUAD;
    if (part->painted.starts) {
        return sn_fail(cx, rig->file, place.text,
                       "its mesh must be made again, which its painted rows would not fit; remove "
                       "them, or paint weight maps instead");
    }
    if (!picture->image.rgba) {
        return sn_fail(cx, rig->file, place.text,
                       "its picture is not decoded; call sn_rig_decode_pictures() first");
    }
    if (is_blank(&picture->image)) {
        const sn_phrase complaint =
            sn_phrase_of("%s has no visible pixel; paint it or remove the part", picture->name);
        if (!is_quad) {
            return sn_fail(cx, rig->file, place.text, "%s", complaint.text);
        }
        sn_warn(cx, rig->file, place.text, "%s", complaint.text);
    }
    sn_triangulation made;
    if (!(is_quad ? make_quad(cx, &picture->image, &made)
                  : sn_contour_mesh(cx, rig, part, &made))) {
        return sn_fail_within(cx, rig->file, place.text);
    }
    return adopt(cx, &made, part);
}

bool sn_rig_build(sn_context *cx, sn_rig *rig)
{
    for (int i = 0; i < rig->part_count; i++) {
        sn_part *part = &rig->parts[i];
        if (!part->mesh || part->mesh->mode == SN_MESH_EXPLICIT) {
            continue;
        }
        char inputs[SN_HASH_TEXT_SIZE];
        sn_mesh_inputs(rig, part, inputs);
        const bool is_stale = part->mesh->inputs[0] && strcmp(part->mesh->inputs, inputs) != 0;
        if (part->point_count > 0 && !is_stale) {
            continue;
        }
        if (!build_part(cx, rig, part)) {
            return false;
        }
        memcpy(part->mesh->inputs, inputs, sizeof inputs);
    }
    return true;
}
