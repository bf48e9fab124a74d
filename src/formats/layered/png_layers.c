/* Layers that are stored as PNG files. */
#include "base/parallel.h"
#include "formats/layered/readers.h"
#include "formats/picture/png_file.h"

typedef struct decoder {
    sn_painting *painting;
    const sn_png_layers *layers;
    int next;
    struct {
        const sn_png_layer *layer;
        sn_cel cel;
    } workers[SN_MAX_THREADS];
} decoder;

static bool fail_within(sn_context *cx, const sn_painting *painting, const sn_png_layer *layer)
{
    const char *name = painting->layers.items[layer->layer].name;
    return sn_fail_within(cx, painting->file, sn_layer_place(name).text);
}

bool sn_png_layer_admit(sn_painting *painting, sn_png_layer *layer, int64_t left, int64_t top)
{
    sn_image size;
    if (!sn_png_measure(painting->cx, layer->png.data, layer->png.size, layer->file, &size)) {
        return fail_within(painting->cx, painting, layer);
    }
    return sn_painting_admit(painting, painting->layers.items[layer->layer].name, left, top,
                             size.width, size.height, &layer->area);
}

static bool take_layer(sn_context *cx, void *user, int worker)
{
    (void)cx;
    decoder *self = user;
    if (self->next == self->layers->count) {
        return false;
    }
    self->workers[worker].layer = &self->layers->items[self->next++];
    return true;
}

static bool decode_layer(sn_context *cx, void *user, int worker)
{
    decoder *self = user;
    const sn_png_layer *layer = self->workers[worker].layer;
    sn_image image;
    if (!sn_png_decode(cx, layer->png.data, layer->png.size, layer->file, &image)) {
        return fail_within(cx, self->painting, layer);
    }
    self->workers[worker].cel = (sn_cel){layer->area, image.rgba};
    return true;
}

static bool keep_layer(sn_context *cx, void *user, int worker)
{
    decoder *self = user;
    return sn_painting_set_cel(self->painting, self->workers[worker].layer->layer,
                               &self->workers[worker].cel) ||
           sn_adopt_error(cx, self->painting->cx->diagnostics);
}

bool sn_png_layers_decode(sn_painting *painting, const sn_png_layers *layers)
{
    decoder self = {.painting = painting, .layers = layers};
    const sn_pipeline pipeline = {take_layer, decode_layer, keep_layer, &self};
    return sn_run_pipeline(painting->cx, &pipeline);
}
