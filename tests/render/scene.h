/* A trace of one bone and one mesh, built in memory for the renderer's tests and benchmark. */
#ifndef TESTS_RENDER_SCENE_H
#define TESTS_RENDER_SCENE_H

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "sinew/render.h"

typedef struct scene {
    sn_trace trace;
    sn_actor actor;
    sn_rig rig;
    sn_bone bones[2]; /* "root" carries the mesh; "other" is for tests to use */
    sn_vec2 bone_scales[2];
    sn_part part;
    sn_core core;
    sn_mesh mesh;
    sn_picture picture;
    int draw_order;

    sn_frame frame;
    sn_pose pose;
    sn_affine posed_bones[2];
    sn_vec2 *posed; /* the mesh's points in the frame */
} scene;

static inline void *scene_alloc(sn_context *context, int count, size_t size)
{
    void *memory = sn_alloc(context, (size_t)count, size);
    if (!memory) {
        abort();
    }
    return memory;
}

/* Replaces the mesh with one that has room for these counts. */
static inline void scene_resize(sn_context *context, scene *s, int points, int triangles)
{
    s->part.point_count = points;
    s->part.points = scene_alloc(context, points, sizeof(sn_vec2));
    s->posed = scene_alloc(context, points, sizeof(sn_vec2));
    s->mesh.texels = s->part.points;
    s->mesh.triangle_count = triangles;
    s->mesh.triangles = scene_alloc(context, triangles, sizeof(sn_triangle));
}

static inline void scene_move(scene *s, sn_affine transform)
{
    s->posed_bones[0] = transform;
    for (int i = 0; i < s->part.point_count; i++) {
        s->posed[i] = sn_apply(transform, s->part.points[i]);
    }
}

/* Meshes a box of the picture with cells of two triangles, wound opposite ways. */
static inline void scene_grid(sn_context *context, scene *s, sn_box box, int columns, int rows)
{
    scene_resize(context, s, (columns + 1) * (rows + 1), 2 * columns * rows);
    sn_triangle *triangle = s->mesh.triangles;
    for (int y = 0, i = 0; y <= rows; y++) {
        for (int x = 0; x <= columns; x++, i++) {
            s->part.points[i] = (sn_vec2){sn_mix(box.min.x, box.max.x, (double)x / columns),
                                          sn_mix(box.min.y, box.max.y, (double)y / rows)};
            if (x < columns && y < rows) {
                *triangle++ = (sn_triangle){{i, i + 1, i + columns + 2}};
                *triangle++ = (sn_triangle){{i, i + columns + 1, i + columns + 2}};
            }
        }
    }
    scene_move(s, SN_IDENTITY);
}

/* A transparent picture on a quad, one pixel to the unit. */
static inline scene *scene_create(sn_context *context, int width, int height)
{
    scene *s = scene_alloc(context, 1, sizeof(scene));
    s->picture.image = (sn_image){width, height, scene_alloc(context, width * height, 4)};
    s->mesh.alpha_threshold = 32;
    s->part = (sn_part){.name = "art", .mesh = &s->mesh, .core_count = 1, .cores = &s->core};
    s->bones[0] = (sn_bone){.name = "root", .parent = -1, .setup = SN_IDENTITY};
    s->bones[1] = (sn_bone){.name = "other", .parent = 0, .setup = SN_IDENTITY};
    s->posed_bones[1] = SN_IDENTITY;
    s->rig = (sn_rig){.bone_count = 2,
                      .bones = s->bones,
                      .part_count = 1,
                      .parts = &s->part,
                      .draw_order = &s->draw_order,
                      .picture_count = 1,
                      .pictures = &s->picture};
    s->bone_scales[0] = s->bone_scales[1] = (sn_vec2){NAN, NAN};
    s->actor = (sn_actor){.rig = &s->rig, .bone_scales = s->bone_scales};
    s->trace = (sn_trace){.file = "scene", .actor_count = 1, .actors = &s->actor};
    s->pose = (sn_pose){.bones = s->posed_bones, .points = &s->posed};
    s->frame.poses = &s->pose;
    scene_grid(context, s, (sn_box){{0, 0}, {width, height}}, 1, 1);
    return s;
}

static inline uint8_t *pixel_at(const sn_image *image, int x, int y)
{
    return image->rgba + 4 * (y * image->width + x);
}

/* Fills a rectangle of the picture with 0xRRGGBBAA. */
static inline void scene_paint(scene *s, int left, int top, int width, int height, uint32_t color)
{
    const uint8_t rgba[4] = {color >> 24, color >> 16 & 255, color >> 8 & 255, color & 255};
    for (int y = top; y < top + height; y++) {
        for (int x = left; x < left + width; x++) {
            memcpy(pixel_at(&s->picture.image, x, y), rgba, 4);
        }
    }
}

/* One pixel to the unit, from the origin, without supersampling. */
static inline sn_render_options scene_options(int width, int height)
{
    sn_render_options options = sn_render_options_defaults();
    options.view = (sn_box){{0, 0}, {width, height}};
    options.width = width;
    options.height = height;
    options.supersample = 1;
    return options;
}

static inline sn_render_target *scene_target(sn_context *context, const scene *s,
                                             sn_render_options options)
{
    const sn_renderer *renderer = sn_renderer_create(context, &s->trace, &options);
    return renderer ? sn_render_target_create(context, renderer) : NULL;
}

#endif
