#include "render/easel.h"

static void release_underlays(void *easel)
{
    sn_context_release(&((sn_easel *)easel)->memory);
}

sn_easel *sn_easel_create(sn_context *cx, int width, int height, int supersample)
{
    sn_easel *easel = SN_NEW(cx, sn_easel, 1);
    if (!easel || !sn_defer(cx, release_underlays, easel) ||
        !sn_raster_init(cx, &easel->raster, width * supersample, height * supersample)) {
        return NULL;
    }
    easel->supersample = supersample;
    easel->resolved = easel->raster.canvas;
    if (supersample > 1 && !sn_canvas_init(cx, &easel->resolved, width, height)) {
        return NULL;
    }
    easel->image = (sn_image){width, height, SN_NEW(cx, uint8_t, 4 * width * height)};
    return easel->image.rgba ? easel : NULL;
}

/* A group has changed nothing outside what it keeps, so the canvas there is still as it was. */
static void keep_under(sn_underlay *underlay, const sn_canvas *canvas, sn_area area)
{
    const sn_area all = sn_area_union(underlay->kept, area);
    const sn_area old = sn_area_is_empty(underlay->kept)
                            ? (sn_area){all.left, all.top, all.left, all.top}
                            : underlay->kept;
    const sn_area strips[] = {
        {all.left, all.top, all.right, old.top},
        {all.left, old.top, old.left, old.bottom},
        {old.right, old.top, all.right, old.bottom},
        {all.left, old.bottom, all.right, all.bottom},
    };
    for (int i = 0; i < SN_COUNT(strips); i++) {
        sn_canvas_copy(&underlay->canvas, strips[i], canvas);
    }
    underlay->kept = all;
}

void sn_easel_touch(sn_easel *easel, sn_area area)
{
    for (int i = 0; i < easel->depth; i++) {
        keep_under(&easel->underlays.items[i], &easel->raster.canvas, area);
    }
    easel->coat.painted = sn_area_union(easel->coat.painted, area);
}

/* Where a canvas may differ from one coat to the other. */
static sn_area difference(sn_coat from, sn_coat to, const sn_canvas *canvas)
{
    return from.ground == to.ground ? sn_area_union(from.painted, to.painted)
                                    : sn_canvas_area(canvas);
}

void sn_easel_clear(sn_easel *easel, uint32_t ground)
{
    const sn_coat bare = {.ground = ground};
    const sn_area stale = difference(easel->coat, bare, &easel->raster.canvas);
    sn_easel_touch(easel, stale);
    sn_canvas_clear(&easel->raster.canvas, stale, ground);
    easel->coat = bare;
}

/* A group is drawn straight onto the canvas, which is then mixed with what it was before. */
bool sn_easel_begin_group(sn_context *cx, sn_easel *easel)
{
    const sn_canvas *canvas = &easel->raster.canvas;
    easel->memory.diagnostics = cx->diagnostics;
    sn_underlay fresh = {0};
    if (easel->depth == easel->underlays.count &&
        !(sn_canvas_init(&easel->memory, &fresh.canvas, canvas->width, canvas->height) &&
          SN_PUSH(&easel->memory, &easel->underlays, fresh))) {
        return false;
    }
    easel->underlays.items[easel->depth++].kept = (sn_area){0};
    return true;
}

void sn_easel_end_group(sn_easel *easel, double opacity)
{
    const sn_underlay *underlay = &easel->underlays.items[--easel->depth];
    sn_canvas_mix(&easel->raster.canvas, underlay->kept, &underlay->canvas, 1 - opacity);
    easel->coat.painted = sn_area_union(easel->coat.painted, underlay->kept);
}

static void resolve(sn_easel *easel, sn_area area)
{
    if (easel->supersample > 1) {
        sn_canvas_resolve(&easel->resolved, area, &easel->raster.canvas);
    }
}

sn_canvas *sn_easel_resolve(sn_easel *easel)
{
    resolve(easel, sn_canvas_area(&easel->resolved));
    if (easel->supersample == 1) {
        sn_easel_touch(easel, sn_canvas_area(&easel->resolved));
    }
    return &easel->resolved;
}

const sn_image *sn_easel_export_resolved(sn_easel *easel)
{
    sn_canvas_export(&easel->resolved, &easel->image);
    easel->image_coat.painted = sn_canvas_area(&easel->resolved);
    return &easel->image;
}

const sn_image *sn_easel_export(sn_easel *easel)
{
    const int side = easel->supersample;
    const sn_area samples = easel->coat.painted;
    const sn_coat coat = {
        easel->coat.ground,
        {samples.left / side, samples.top / side, (samples.right + side - 1) / side,
         (samples.bottom + side - 1) / side},
    };
    const sn_area stale = difference(easel->image_coat, coat, &easel->resolved);
    resolve(easel, stale);
    sn_canvas_export_area(&easel->resolved, stale, &easel->image);
    easel->image_coat = coat;
    return &easel->image;
}
