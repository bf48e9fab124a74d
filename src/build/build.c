#include "sinew/build.h"

#include <string.h>

#include "base/hash.h"
#include "base/memory.h"
#include "base/text.h"
#include "build/contour_mesh.h"
#include "rig/deform/cage.h"
#include "rig/deform/stack.h"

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

static bool refresh_mesh(sn_context *cx, const sn_rig *rig, sn_part *part)
{
    if (!part->mesh || part->mesh->mode == SN_MESH_EXPLICIT || part->mesh->mode == SN_MESH_GRID) {
        return true;
    }
    char inputs[SN_HASH_TEXT_SIZE];
    sn_mesh_inputs(rig, part, inputs);
    const bool is_stale = part->mesh->inputs[0] && strcmp(part->mesh->inputs, inputs) != 0;
    if (part->point_count > 0 && !is_stale) {
        return true;
    }
    if (!build_part(cx, rig, part)) {
        return false;
    }
    memcpy(part->mesh->inputs, inputs, sizeof inputs);
    return true;
}

/* Within a pixel, so that a pin may sit on the very edge. */
static bool touches_paint(const sn_image *image, sn_vec2 texel)
{
    for (int dy = -1; dy <= 1; dy++) {
        for (int dx = -1; dx <= 1; dx++) {
            const size_t x = (size_t)sn_clamp(texel.x + dx, 0, image->width - 1);
            const size_t y = (size_t)sn_clamp(texel.y + dy, 0, image->height - 1);
            if (image->rgba[4 * (y * (size_t)image->width + x) + 3] > 0) {
                return true;
            }
        }
    }
    return false;
}

/* A mesh may cover clear pixels, which only the picture shows. */
static bool check_pins_on_paint(sn_context *cx, const sn_rig *rig, const sn_part *part,
                                const sn_pins *pins)
{
    const sn_image *image = &rig->pictures[part->mesh->picture].image;
    const sn_cage cage = sn_mesh_cage(part);
    for (int i = 0; image->rgba && i < pins->pin_count; i++) {
        const sn_pin *pin = &pins->pins[i];
        const sn_blend blend = sn_cage_locate(&cage, pin->rest);
        if (!touches_paint(image, sn_blend_of(&blend, part->mesh->texels))) {
            return sn_fail(cx, rig->file, sn_phrase_of("part \"%s\"", part->name).text,
                           "pin \"%s\" rests on a clear pixel; move it onto the paint", pin->name);
        }
    }
    return true;
}

/* Preparing the deformers finds now what would otherwise stop the first pose. */
static bool check_deformers(sn_context *cx, const sn_rig *rig, const sn_part *part)
{
    SN_SCRATCH(scratch, cx);
    sn_stack stack;
    bool sound = sn_stack_init(&scratch, rig, part, &stack);
    for (int i = 0; sound && part->mesh && i < part->deformer_count; i++) {
        sound = part->deformers[i].kind != SN_DEFORMER_PINS ||
                check_pins_on_paint(cx, rig, part, &part->deformers[i].pins);
    }
    return sound;
}

bool sn_rig_build(sn_context *cx, sn_rig *rig)
{
    for (int i = 0; i < rig->part_count; i++) {
        if (!refresh_mesh(cx, rig, &rig->parts[i]) || !check_deformers(cx, rig, &rig->parts[i])) {
            return false;
        }
    }
    return true;
}
