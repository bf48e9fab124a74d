/* Checking the options and preparing everything that frames share. */
#include "render/renderer.h"

#include <string.h>

#include "base/text.h"
#include "render/canvas.h"
#include "render/folds.h"
#include "rig/sizes.h"
#include "sinew/limits.h"

sn_render_options sn_render_options_defaults(void)
{
    return (sn_render_options){.view = SN_EMPTY_BOX};
}

static bool canvas_fits(const sn_render_options *options, int supersample)
{
    const int width = options->width * supersample;
    const int height = options->height * supersample;
    return width <= SN_MAX_CANVAS_SIDE && height <= SN_MAX_CANVAS_SIDE &&
           (int64_t)width * height <= SN_MAX_CANVAS_PIXELS;
}

static bool check_size(sn_context *cx, const sn_render_options *options)
{
    const int width = options->width;
    const int height = options->height;
    if (width < 1 || height < 1 || width > SN_MAX_PICTURE_SIDE || height > SN_MAX_PICTURE_SIDE ||
        width * height > SN_MAX_PICTURE_PIXELS) {
        return sn_fail(cx, NULL, NULL,
                       "cannot render %d x %d pixels; keep each side within 1..%d and the whole "
                       "within %d pixels",
                       width, height, SN_MAX_PICTURE_SIDE, SN_MAX_PICTURE_PIXELS);
    }
    if (options->supersample < 0 || options->supersample > SN_MAX_SUPERSAMPLE) {
        return sn_fail(cx, NULL, NULL, "cannot supersample %d times; use 1 to %d",
                       options->supersample, SN_MAX_SUPERSAMPLE);
    }
    if (!canvas_fits(options, options->supersample)) {
        return sn_fail(cx, NULL, NULL,
                       "%d x %d pixels are too many to supersample %d times; lower the size or "
                       "the supersampling",
                       width, height, options->supersample);
    }
    return true;
}

static bool check_view(sn_context *cx, sn_box view)
{
    const sn_vec2 size = sn_box_size(view);
    const double least = 1 / SN_MAX_MAGNITUDE;
    if (!(size.x >= least && size.y >= least && isfinite(size.x + size.y))) {
        return sn_fail(
            cx, NULL, NULL,
            "the view is empty or not finite; give x0,y0,x1,y1 with x0 < x1 and y0 < y1");
    }
    return true;
}

static bool check_bone_name(sn_context *cx, const sn_trace *trace, const char *name)
{
    sn_suggestion suggestion = {.wanted = name};
    for (int i = 0; i < trace->actor_count; i++) {
        const sn_rig *rig = trace->actors[i].rig;
        for (int bone = 0; bone < rig->bone_count; bone++) {
            if (strcmp(rig->bones[bone].name, name) == 0) {
                return true;
            }
            sn_suggest(&suggestion, rig->bones[bone].name);
        }
    }
    return sn_fail(cx, trace->file, NULL, "there is no bone \"%s\" to show; %s", name,
                   sn_suggestion_hint(&suggestion).text);
}

static bool check_overlays(sn_context *cx, const sn_trace *trace, const sn_overlays *overlays)
{
    if (!(overlays->fade >= 0 && overlays->fade <= 1)) {
        return sn_fail(cx, NULL, NULL, "the fade is out of range; use 0 to 1");
    }
    for (int i = 0; i < overlays->named_bone_count; i++) {
        if (!check_bone_name(cx, trace, overlays->named_bones[i])) {
            return false;
        }
    }
    return !overlays->heat_bone || check_bone_name(cx, trace, overlays->heat_bone);
}

static sn_affine camera_of(const sn_render_options *options)
{
    const sn_vec2 size = sn_box_size(options->view);
    const sn_vec2 scale = {options->width / size.x, options->height / size.y};
    const sn_vec2 corner = options->view.min;
    return (sn_affine){scale.x, 0, 0, scale.y, -corner.x * scale.x, -corner.y * scale.y};
}

/* Judged in the setup pose, from the triangles: a trace from another runtime gives no density. */
static bool is_minified(const sn_part *part, double scale)
{
    const sn_mesh *mesh = part->mesh;
    double texels = 0;
    double units = 0;
    for (int i = 0; mesh && i < mesh->triangle_count; i++) {
        const int *c = mesh->triangles[i].corner;
        texels += fabs(sn_double_area(mesh->texels[c[0]], mesh->texels[c[1]], mesh->texels[c[2]]));
        units += fabs(sn_double_area(part->points[c[0]], part->points[c[1]], part->points[c[2]]));
    }
    const double rounding = 0.98; /* of a size in whole pixels */
    return units * scale * scale < texels * rounding;
}

static int automatic_supersample(const sn_renderer *renderer)
{
    for (int i = 0; i < renderer->trace->actor_count; i++) {
        const sn_rig *rig = renderer->trace->actors[i].rig;
        const sn_casting *casting = renderer->trace->actors[i].casting;
        const double scale =
            sn_min(renderer->camera.a, renderer->camera.d) * (casting ? casting->scale : 1);
        for (int part = 0; part < rig->part_count; part++) {
            if (is_minified(&rig->parts[part], scale)) {
                return canvas_fits(&renderer->options, 2) ? 2 : 1;
            }
        }
    }
    return 1;
}

static bool prepare_texture(sn_context *cx, const sn_rig *rig, int index, sn_texture *textures)
{
    const sn_picture *picture = &rig->pictures[index];
    if (!picture->image.rgba) {
        return sn_fail(cx, rig->file, picture->name,
                       "the picture has no pixels; call sn_rig_decode_pictures() first");
    }
    return textures[index].level_count > 0 ||
           sn_texture_init(cx, &textures[index], &picture->image);
}

static bool prepare_mesh(sn_context *cx, const sn_rig *rig, const sn_mesh *mesh,
                         sn_texture *textures, sn_prepared_part *prepared)
{
    prepared->texture = &textures[mesh->picture];
    return prepare_texture(cx, rig, mesh->picture, textures) &&
           sn_rim_trace(cx, mesh, prepared->texture, &prepared->rim);
}

static bool prepare_drawing(sn_context *cx, const sn_rig *rig, const sn_drawing *drawing,
                            sn_texture *textures)
{
    for (int i = 0; i < drawing->node_count; i++) {
        const sn_paint *paints[] = {&drawing->nodes[i]->fill, &drawing->nodes[i]->stroke.paint};
        for (int k = 0; k < SN_COUNT(paints); k++) {
            if (paints[k]->kind == SN_PAINT_PICTURE &&
                !prepare_texture(cx, rig, paints[k]->picture, textures)) {
                return false;
            }
        }
    }
    return true;
}

static bool prepare_part(sn_context *cx, const sn_rig *rig, int index, const sn_overlays *overlays,
                         sn_prepared_actor *actor)
{
    const sn_part *part = &rig->parts[index];
    sn_prepared_part *prepared = &actor->parts[index];
    if ((part->mesh && !prepare_mesh(cx, rig, part->mesh, actor->textures, prepared)) ||
        (part->drawing && !prepare_drawing(cx, rig, part->drawing, actor->textures))) {
        return false;
    }
    if (overlays->heat_bone) {
        const int bone = SN_FIND(rig->bones, rig->bone_count, overlays->heat_bone);
        sn_tint_by_heat(cx, part, bone, &prepared->tint);
    } else if (overlays->weights) {
        sn_tint_by_bones(cx, part, &prepared->tint);
    }
    if (part->mesh && (overlays->folds || overlays->rings)) {
        prepared->inked = sn_inked_triangles(cx, rig, part->mesh);
    }
    return !sn_failed(cx);
}

static bool prepare_actor(sn_context *cx, const sn_rig *rig, const sn_overlays *overlays,
                          sn_prepared_actor *actor)
{
    actor->textures = SN_NEW(cx, sn_texture, rig->picture_count);
    actor->parts = SN_NEW(cx, sn_prepared_part, rig->part_count);
    actor->labelled = SN_NEW(cx, bool, rig->bone_count);
    if (!actor->textures || !actor->parts || !actor->labelled) {
        return false;
    }
    for (int bone = 0; bone < rig->bone_count; bone++) {
        actor->labelled[bone] =
            overlays->named_bone_count == 0 ||
            SN_FIND(overlays->named_bones, overlays->named_bone_count, rig->bones[bone].name) >= 0;
    }
    for (int part = 0; part < rig->part_count; part++) {
        if (!prepare_part(cx, rig, part, overlays, actor)) {
            return false;
        }
    }
    return true;
}

sn_renderer *sn_renderer_create(sn_context *cx, const sn_trace *trace,
                                const sn_render_options *options)
{
    if (!check_view(cx, options->view) || !check_size(cx, options) ||
        !check_overlays(cx, trace, &options->overlays)) {
        return NULL;
    }
    sn_renderer *renderer = SN_NEW(cx, sn_renderer, 1);
    sn_prepared_actor *actors = SN_NEW(cx, sn_prepared_actor, trace->actor_count);
    if (!renderer || !actors) {
        return NULL;
    }
    *renderer = (sn_renderer){
        .trace = trace,
        .options = *options,
        .camera = camera_of(options),
        .actors = actors,
        .most_points = sn_trace_most_points(trace),
    };
    renderer->options.overlays.heat_bone = NULL;
    renderer->options.overlays.named_bones = NULL;
    if (options->supersample == 0) {
        renderer->options.supersample = automatic_supersample(renderer);
    }
    for (int i = 0; i < trace->actor_count; i++) {
        if (!prepare_actor(cx, trace->actors[i].rig, &options->overlays, &actors[i])) {
            return NULL;
        }
    }
    return renderer;
}

int sn_renderer_supersample(const sn_renderer *renderer)
{
    return renderer->options.supersample;
}
