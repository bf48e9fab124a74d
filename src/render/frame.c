/* One frame: the parts on a supersampled canvas, then the overlays at the image's own size. */
#include "render/frame.h"

#include <string.h>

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
                      const sn_showing *showing)
{
    const sn_renderer *renderer = target->renderer;
    const sn_prepared_part *prepared = &renderer->actors[showing->actor].parts[showing->part];
    const sn_vec2 *points = showing->pose->points[showing->part];
    for (int i = 0; i < part->point_count; i++) {
        const sn_vec2 pixel = sn_apply(showing->camera, points[i]);
        target->points[i] = sn_scan_snap(sn_scale(pixel, renderer->options.supersample));
    }
    const sn_tint *tint = sn_tint_is_set(&prepared->tint) ? &prepared->tint : NULL;
    const sn_posed_mesh posed =
        sn_posed_mesh_of(part->mesh, prepared->texture, target->points, tint);
    return sn_raster_mesh(cx, &target->raster, &posed, &prepared->rim);
}

static bool draw_drawing(sn_context *cx, sn_render_target *target, const sn_showing *showing)
{
    const sn_renderer *renderer = target->renderer;
    const sn_prepared_actor *actor = &renderer->actors[showing->actor];
    sn_canvas *canvas = &target->raster.canvas;
    const double samples = renderer->options.supersample;
    const sn_affine camera = sn_compose((sn_affine){.a = samples, .d = samples}, showing->camera);
    SN_SCRATCH(scratch, cx);
    sn_posed_drawing posed;
    if (!sn_posed_drawing_init(&scratch, &posed, renderer->trace->actors[showing->actor].rig,
                               showing->part, showing->pose, camera,
                               (sn_vec2){canvas->width, canvas->height})) {
        return false;
    }
    cairo_t *cairo = sn_canvas_begin_paths(canvas);
    const sn_tint *tint = &actor->parts[showing->part].tint;
    const bool painted = sn_tint_is_set(tint)
                             ? sn_paint_tinted_drawing(cairo, &posed, actor->textures, tint)
                             : sn_paint_drawing(cairo, &posed, actor->textures);
    return sn_canvas_end_paths(cx, cairo) && painted;
}

/* A fading group is drawn straight onto the canvas, which is then mixed with what it was before. */
typedef struct painting {
    sn_context *cx;
    sn_render_target *target;
    int depth;                  /* of the open groups */
    SN_LIST(sn_canvas) befores; /* by depth */
} painting;

/* Each kind of part has its own painter, and all of them share the raster's canvas. */
static bool draw_part(void *user, const sn_showing *showing)
{
    const painting *self = user;
    const sn_rig *rig = self->target->renderer->trace->actors[showing->actor].rig;
    const sn_part *part = &rig->parts[showing->part];
    if (part->mesh) {
        return draw_mesh(self->cx, self->target, part, showing);
    }
    return !part->drawing || draw_drawing(self->cx, self->target, showing);
}

static bool begin_group(void *user, double opacity)
{
    (void)opacity;
    painting *self = user;
    const sn_canvas *canvas = &self->target->raster.canvas;
    sn_canvas fresh;
    if (self->depth == self->befores.count &&
        !(sn_canvas_init(self->cx, &fresh, canvas->width, canvas->height) &&
          SN_PUSH(self->cx, &self->befores, fresh))) {
        return false;
    }
    memcpy(self->befores.items[self->depth++].pixels, canvas->pixels,
           (size_t)canvas->width * (size_t)canvas->height * sizeof *canvas->pixels);
    return true;
}

static bool end_group(void *user, double opacity)
{
    painting *self = user;
    sn_canvas_mix(&self->target->raster.canvas, &self->befores.items[--self->depth], 1 - opacity);
    return true;
}

static void resolve(sn_render_target *target)
{
    if (target->renderer->options.supersample > 1) {
        sn_canvas_resolve(&target->resolved, &target->raster.canvas);
    }
}

const sn_image *sn_render_part(sn_context *cx, sn_render_target *target, const sn_showing *showing)
{
    sn_canvas_clear(&target->raster.canvas, 0);
    if (!draw_part(&(painting){.cx = cx, .target = target}, showing)) {
        return NULL;
    }
    resolve(target);
    sn_canvas_export(&target->resolved, &target->image);
    return &target->image;
}

static bool draw_shot(painting *self, const sn_frame *frame, sn_framing framing)
{
    const sn_renderer *renderer = self->target->renderer;
    const sn_compositor compositor = {draw_part, begin_group, end_group, self};
    if (framing.shot >= 0) {
        sn_canvas_clear(&self->target->raster.canvas,
                        sn_pixel_of(sn_shot_background(renderer, frame, framing)));
    }
    return sn_compose_shot(self->cx, renderer, frame, framing, &compositor);
}

/* Leaves the picture on the resolved canvas. */
static bool draw_moment(painting *self, const sn_frame *frame)
{
    bool drawn = draw_shot(self, frame, frame->framing);
    if (frame->dissolve > 0) {
        drawn = drawn && begin_group(self, frame->dissolve) &&
                draw_shot(self, frame, frame->incoming) && end_group(self, frame->dissolve);
    }
    drawn = drawn && (!frame->stagings || draw_shot(self, frame, SN_OVER_SHOTS));
    resolve(self->target);
    return drawn;
}

static bool draw_blurred(painting *self, const sn_frame *frame)
{
    const sn_canvas *canvas = &self->target->resolved;
    const size_t size = (size_t)canvas->width * (size_t)canvas->height * sizeof *canvas->pixels;
    uint8_t *bytes = (uint8_t *)canvas->pixels;
    uint16_t *sums = SN_NEW(self->cx, uint16_t, size);
    for (int sample = 0; sample < frame->sample_count; sample++) {
        if (!sums || !draw_moment(self, &frame->samples[sample])) {
            return false;
        }
        for (size_t i = 0; i < size; i++) {
            sums[i] = (uint16_t)(sums[i] + bytes[i]);
        }
    }
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)((sums[i] + frame->sample_count / 2) / frame->sample_count);
    }
    return true;
}

const sn_image *sn_render_frame(sn_context *cx, sn_render_target *target, const sn_frame *frame)
{
    SN_SCRATCH(scratch, cx);
    const sn_renderer *renderer = target->renderer;
    painting self = {.cx = &scratch, .target = target};
    if (!(frame->sample_count > 0 ? draw_blurred(&self, frame) : draw_moment(&self, frame))) {
        return NULL;
    }
    if (renderer->options.overlays.fade > 0) {
        const sn_color background = sn_shot_background(renderer, frame, frame->framing);
        sn_canvas_fade(&target->resolved, sn_pixel_of(background), renderer->options.overlays.fade);
    }
    if (!sn_draw_overlays(cx, renderer, frame, &target->resolved)) {
        return NULL;
    }
    sn_canvas_export(&target->resolved, &target->image);
    return &target->image;
}
