/* One frame: the parts on a supersampled canvas, then the overlays at the image's own size. */
#include "render/frame.h"

#include "render/easel.h"
#include "render/fringe.h"
#include "render/overlay.h"
#include "render/wash.h"

enum {
    DRAWING_MARGIN = 2 /* pixels round a drawing's extent, for cairo's rounding */
};

struct sn_render_target {
    const sn_renderer *renderer;
    sn_easel *easel;
    sn_vec2 *points; /* of the part being drawn, on the raster */
};

sn_render_target *sn_render_target_create(sn_context *cx, const sn_renderer *renderer)
{
    const sn_render_options *options = &renderer->options;
    const sn_render_target target = {
        .renderer = renderer,
        .easel = sn_easel_create(cx, options->width, options->height, options->supersample),
        .points = SN_NEW(cx, sn_vec2, renderer->most_points),
    };
    return target.easel && target.points ? SN_COPY(cx, sn_render_target, &target, 1) : NULL;
}

sn_area sn_painted_area(const sn_render_target *target)
{
    return target->easel->image_coat.painted;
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
    sn_raster *raster = &target->easel->raster;
    sn_easel_touch(target->easel, sn_area_around(sn_box_of(target->points, part->point_count),
                                                 SN_FRINGE_REACH, sn_canvas_area(&raster->canvas)));
    return sn_raster_mesh(cx, raster, &posed, &prepared->rim);
}

static bool draw_drawing(sn_context *cx, sn_render_target *target, const sn_showing *showing)
{
    const sn_renderer *renderer = target->renderer;
    const sn_prepared_actor *actor = &renderer->actors[showing->actor];
    sn_canvas *canvas = &target->easel->raster.canvas;
    const double samples = renderer->options.supersample;
    const sn_affine camera = sn_compose((sn_affine){.a = samples, .d = samples}, showing->camera);
    SN_SCRATCH(scratch, cx);
    sn_posed_drawing posed;
    if (!sn_posed_drawing_init(&scratch, &posed, renderer->trace->actors[showing->actor].rig,
                               showing->part, showing->pose, camera,
                               (sn_vec2){canvas->width, canvas->height})) {
        return false;
    }
    const sn_area area = sn_area_around(posed.extents[posed.part->drawing->root.index],
                                        DRAWING_MARGIN, sn_canvas_area(canvas));
    if (sn_area_is_empty(area)) {
        return true;
    }
    sn_easel_touch(target->easel, area);
    cairo_t *cairo = sn_canvas_begin_paths(canvas);
    cairo_rectangle(cairo, area.left, area.top, area.right - area.left, area.bottom - area.top);
    cairo_clip(cairo);
    const sn_tint *tint = &actor->parts[showing->part].tint;
    const bool painted = sn_tint_is_set(tint)
                             ? sn_paint_tinted_drawing(cairo, &posed, actor->textures, tint)
                             : sn_paint_drawing(cairo, &posed, actor->textures);
    return sn_canvas_end_paths(cx, cairo) && painted;
}

typedef struct painting {
    sn_context *cx;
    sn_render_target *target;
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
    const painting *self = user;
    return sn_easel_begin_group(self->cx, self->target->easel);
}

static bool end_group(void *user, double opacity)
{
    const painting *self = user;
    sn_easel_end_group(self->target->easel, opacity);
    return true;
}

const sn_image *sn_render_part(sn_context *cx, sn_render_target *target, const sn_showing *showing)
{
    sn_easel_clear(target->easel, 0);
    return draw_part(&(painting){cx, target}, showing) ? sn_easel_export(target->easel) : NULL;
}

static bool draw_shot(painting *self, const sn_frame *frame, sn_framing framing)
{
    const sn_renderer *renderer = self->target->renderer;
    const sn_compositor compositor = {draw_part, begin_group, end_group, self};
    if (framing.shot >= 0) {
        sn_easel_clear(self->target->easel,
                       sn_pixel_of(sn_shot_background(renderer, frame, framing)));
    }
    return sn_compose_shot(self->cx, renderer, frame, framing, &compositor);
}

static bool draw_moment(painting *self, const sn_frame *frame)
{
    self->target->easel->depth = 0; /* a frame that failed may have left groups open */
    bool drawn = draw_shot(self, frame, frame->framing);
    if (frame->dissolve > 0) {
        drawn = drawn && begin_group(self, frame->dissolve) &&
                draw_shot(self, frame, frame->incoming) && end_group(self, frame->dissolve);
    }
    return drawn && (!frame->stagings || draw_shot(self, frame, SN_OVER_SHOTS));
}

/* Leaves the mean of the samples on the resolved canvas. */
static bool draw_blurred(painting *self, const sn_frame *frame)
{
    SN_SCRATCH(scratch, self->cx);
    sn_easel *easel = self->target->easel;
    uint64_t *sums = SN_NEW(&scratch, uint64_t, sn_area_size(sn_canvas_area(&easel->resolved)));
    for (int sample = 0; sample < frame->sample_count; sample++) {
        if (!sums || !draw_moment(self, &frame->samples[sample])) {
            return false;
        }
        sn_canvas_add_up(sn_easel_resolve(easel), sums);
    }
    sn_canvas_set_mean(&easel->resolved, sums, frame->sample_count);
    return true;
}

const sn_image *sn_render_frame(sn_context *cx, sn_render_target *target, const sn_frame *frame)
{
    const sn_renderer *renderer = target->renderer;
    const sn_overlays *overlays = &renderer->options.overlays;
    const bool is_blurred = frame->sample_count > 0;
    painting self = {cx, target};
    if (!(is_blurred ? draw_blurred(&self, frame) : draw_moment(&self, frame))) {
        return NULL;
    }
    if (!is_blurred && overlays->fade == 0 && !sn_has_line_overlays(overlays)) {
        return sn_easel_export(target->easel);
    }
    sn_canvas *canvas = is_blurred ? &target->easel->resolved : sn_easel_resolve(target->easel);
    if (overlays->fade > 0) {
        const sn_color background = sn_shot_background(renderer, frame, frame->framing);
        sn_canvas_fade(canvas, sn_pixel_of(background), overlays->fade);
    }
    return sn_draw_overlays(cx, renderer, frame, canvas) ? sn_easel_export_resolved(target->easel)
                                                         : NULL;
}
