/* One frame: the parts on a supersampled canvas, then the overlays at the image's own size. */
#include "render/frame.h"

#include "render/overlay.h"
#include "render/raster.h"
#include "render/wash.h"

struct sn_render_target {
    const sn_renderer *renderer;
    sn_raster raster;
    sn_canvas resolved; /* without supersampling, the raster's own canvas */
    sn_vec2 *points;    /* of the part being drawn, on the raster */
    sn_image image;
};

sn_render_target *sn_render_target_create(sn_context *cx, const sn_renderer *renderer)
{
    const int width = renderer->options.width;
    const int height = renderer->options.height;
    const int supersample = renderer->options.supersample;
    sn_render_target *target = SN_NEW(cx, sn_render_target, 1);
    if (!target ||
        !sn_raster_init(cx, &target->raster, width * supersample, height * supersample)) {
        return NULL;
    }
    target->renderer = renderer;
    target->resolved = target->raster.canvas;
    if (supersample > 1 && !sn_canvas_init(cx, &target->resolved, width, height)) {
        return NULL;
    }
    target->points = SN_NEW(cx, sn_vec2, renderer->most_points);
    target->image = (sn_image){width, height, SN_NEW(cx, uint8_t, 4 * width * height)};
    return target->points && target->image.rgba ? target : NULL;
}

static bool draw_mesh(sn_context *cx, sn_render_target *target, const sn_part *part,
                      const sn_prepared_part *prepared, const sn_vec2 *world)
{
    const sn_renderer *renderer = target->renderer;
    for (int i = 0; i < part->point_count; i++) {
        const sn_vec2 pixel = sn_apply(renderer->camera, world[i]);
        target->points[i] = sn_scan_snap(sn_scale(pixel, renderer->options.supersample));
    }
    const sn_tint *tint = sn_tint_is_set(&prepared->tint) ? &prepared->tint : NULL;
    const sn_posed_mesh posed =
        sn_posed_mesh_of(part->mesh, prepared->texture, target->points, tint);
    return sn_raster_mesh(cx, &target->raster, &posed, &prepared->rim);
}

static bool draw_drawing(sn_context *cx, sn_render_target *target, int actor, int index,
                         const sn_pose *pose)
{
    const sn_renderer *renderer = target->renderer;
    sn_canvas *canvas = &target->raster.canvas;
    const double samples = renderer->options.supersample;
    const sn_affine camera = sn_compose((sn_affine){.a = samples, .d = samples}, renderer->camera);
    SN_SCRATCH(scratch, cx);
    sn_posed_drawing posed;
    if (!sn_posed_drawing_init(&scratch, &posed, renderer->trace->actors[actor].rig, index, pose,
                               camera, (sn_vec2){canvas->width, canvas->height})) {
        return false;
    }
    cairo_t *cairo = sn_canvas_begin_paths(canvas);
    const sn_texture *textures = renderer->actors[actor].textures;
    const sn_tint *tint = &renderer->actors[actor].parts[index].tint;
    const bool painted = sn_tint_is_set(tint)
                             ? sn_paint_tinted_drawing(cairo, &posed, textures, tint)
                             : sn_paint_drawing(cairo, &posed, textures);
    return sn_canvas_end_paths(cx, cairo) && painted;
}

/* Each kind of part has its own painter, and all of them share the raster's canvas. */
static bool draw_part(sn_context *cx, sn_render_target *target, int actor, int index,
                      const sn_pose *pose)
{
    const sn_part *part = &target->renderer->trace->actors[actor].rig->parts[index];
    const sn_prepared_part *prepared = &target->renderer->actors[actor].parts[index];
    if (part->mesh) {
        return draw_mesh(cx, target, part, prepared, pose->points[index]);
    }
    return !part->drawing || draw_drawing(cx, target, actor, index, pose);
}

const sn_image *sn_render_part(sn_context *cx, sn_render_target *target, int actor, int part,
                               const sn_pose *pose)
{
    sn_canvas_clear(&target->raster.canvas, 0);
    if (!draw_part(cx, target, actor, part, pose)) {
        return NULL;
    }
    if (target->renderer->options.supersample > 1) {
        sn_canvas_resolve(&target->resolved, &target->raster.canvas);
    }
    sn_canvas_export(&target->resolved, &target->image);
    return &target->image;
}

const sn_image *sn_render_frame(sn_context *cx, sn_render_target *target, const sn_frame *frame)
{
    const sn_trace *trace = target->renderer->trace;
    const sn_render_options *options = &target->renderer->options;
    const uint32_t background = sn_pixel_of(options->background);

    sn_canvas_clear(&target->raster.canvas, background);
    for (int actor = 0; actor < trace->actor_count; actor++) {
        const sn_rig *rig = trace->actors[actor].rig;
        for (int i = 0; i < rig->part_count; i++) {
            const sn_pose *pose = &frame->poses[actor];
            const int part = sn_pose_part_at(rig, pose, i);
            if (sn_pose_shows(pose, part) && !draw_part(cx, target, actor, part, pose)) {
                return NULL;
            }
        }
    }
    if (options->supersample > 1) {
        sn_canvas_resolve(&target->resolved, &target->raster.canvas);
    }
    if (options->overlays.fade > 0) {
        sn_canvas_fade(&target->resolved, background, options->overlays.fade);
    }
    if (!sn_draw_overlays(cx, target->renderer, frame, &target->resolved)) {
        return NULL;
    }
    sn_canvas_export(&target->resolved, &target->image);
    return &target->image;
}
