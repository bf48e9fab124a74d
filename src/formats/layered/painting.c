#include "formats/layered/painting.h"

#include <string.h>

#include "sinew/limits.h"

enum {
    LONGEST_NAME = 255 /* bytes */
};

bool sn_painting_begin(sn_context *cx, const char *file, sn_painting *painting)
{
    *painting = (sn_painting){.cx = cx, .file = file};
    const sn_painted_layer root = {
        .parent = -1, .end = 1, .is_group = true, .laying = SN_PLAIN_LAYING};
    return SN_PUSH(cx, &painting->layers, root);
}

static bool check_size(const sn_painting *painting, const char *place, int64_t width,
                       int64_t height, int least)
{
    const bool fits = width >= least && height >= least && width <= SN_MAX_PICTURE_SIDE &&
                      height <= SN_MAX_PICTURE_SIDE && width * height <= SN_MAX_PICTURE_PIXELS;
    return fits || sn_fail(painting->cx, painting->file, place,
                           "%lld x %lld pixels is outside the limits (1 to %d a side, %d "
                           "megapixels); resize the picture",
                           (long long)width, (long long)height, SN_MAX_PICTURE_SIDE,
                           SN_MAX_PICTURE_PIXELS >> 20);
}

bool sn_painting_set_canvas(sn_painting *painting, int64_t width, int64_t height)
{
    if (!check_size(painting, NULL, width, height, 1)) {
        return false;
    }
    painting->canvas = (sn_area){.right = (int)width, .bottom = (int)height};
    return true;
}

int sn_painting_add(sn_painting *painting, sn_painted_layer layer)
{
    const int index = painting->layers.count;
    if (index > SN_MAX_PAINTED_LAYERS) {
        sn_fail(painting->cx, painting->file, NULL,
                "there are more than %d layers and groups; merge some", SN_MAX_PAINTED_LAYERS);
    } else if (layer.is_group && painting->depth == SN_MAX_GROUP_DEPTH) {
        sn_fail(painting->cx, painting->file, NULL,
                "groups are nested more than %d deep; ungroup some", SN_MAX_GROUP_DEPTH);
    }
    layer.parent = painting->open_group;
    if (sn_failed(painting->cx) || !SN_PUSH(painting->cx, &painting->layers, layer)) {
        return -1;
    }
    for (int i = index; i >= 0; i = painting->layers.items[i].parent) {
        painting->layers.items[i].end = index + 1;
    }
    if (layer.is_group) {
        painting->open_group = index;
        painting->depth++;
    }
    return index;
}

void sn_painting_close_group(sn_painting *painting)
{
    if (painting->depth > 0) {
        painting->open_group = painting->layers.items[painting->open_group].parent;
        painting->depth--;
    }
}

static bool refuse_total(const sn_painting *painting, const char *what, int limit)
{
    return sn_fail(painting->cx, painting->file, NULL,
                   "%s more than %d megapixels together; merge some layers, or scale the picture "
                   "down",
                   what, limit >> 20);
}

static bool is_near(int64_t offset)
{
    return offset >= -SN_MAX_LAYER_OFFSET && offset <= SN_MAX_LAYER_OFFSET;
}

bool sn_painting_admit(sn_painting *painting, const char *name, int64_t left, int64_t top,
                       int64_t width, int64_t height, sn_area *area)
{
    *area = (sn_area){0};
    if (width == 0 || height == 0) {
        return true;
    }
    if (!check_size(painting, sn_layer_place(name).text, width, height, 1)) {
        return false;
    }
    if (!is_near(left) || !is_near(top)) {
        return sn_fail(painting->cx, painting->file, sn_layer_place(name).text,
                       "it lies more than %d pixels from the canvas; move it back or delete it",
                       SN_MAX_LAYER_OFFSET);
    }
    *area = (sn_area){(int)left, (int)top, (int)(left + width), (int)(top + height)};
    painting->stored_pixels += sn_area_size(*area);
    return painting->stored_pixels <= SN_MAX_STORED_PIXELS ||
           refuse_total(painting, "the layers have", SN_MAX_STORED_PIXELS);
}

/* Paint may hang over the canvas by half of the canvas's longer side. */
static sn_area reach_of(const sn_painting *painting)
{
    const sn_area canvas = painting->canvas;
    return sn_area_grown(canvas, (int)sn_max(canvas.right, canvas.bottom) / 2);
}

bool sn_painting_set_cel(sn_painting *painting, int layer, const sn_cel *cel)
{
    const sn_area area = sn_area_overlap(sn_cel_painted_area(cel), reach_of(painting));
    painting->painted_pixels += sn_area_size(area);
    if (painting->painted_pixels > SN_MAX_PAINTED_PIXELS) {
        return refuse_total(painting, "the layers paint", SN_MAX_PAINTED_PIXELS);
    }
    return sn_cel_copy(painting->cx, cel, area, &painting->layers.items[layer].cel);
}

/* A group is painted apart, and a layer that is not plain paint acts on each one under it. */
static size_t work_for(const sn_painting *painting, int index)
{
    const sn_painted_layer *layer = &painting->layers.items[index];
    const sn_laying laying = layer->laying;
    const bool is_plain = laying.blend == SN_BLEND_NORMAL && laying.overlap == SN_OVERLAP_OVER &&
                          !laying.is_linear && !layer->is_clipped;
    size_t work = sn_area_size(layer->cel.area);
    for (int i = 1; !is_plain && i < index; i++) {
        const sn_area under = painting->layers.items[i].cel.area;
        work += sn_area_size(
            laying.overlap == SN_OVERLAP_KEEP ? under : sn_area_overlap(under, layer->cel.area));
    }
    return work;
}

static bool check_work(const sn_painting *painting)
{
    const size_t most_work = 4 * (size_t)SN_MAX_STORED_PIXELS;
    size_t work = 0;
    for (int i = 1; i < painting->layers.count && work <= most_work; i++) {
        work += work_for(painting, i);
    }
    return work <= most_work ||
           sn_fail(painting->cx, painting->file, NULL,
                   "its groups and blended layers would paint more than %d megapixels; merge some "
                   "layers, or scale the picture down",
                   (int)(most_work >> 20));
}

bool sn_painting_finish(sn_painting *painting)
{
    sn_painted_layer *layers = painting->layers.items;
    for (int i = painting->layers.count - 1; i > 0; i--) {
        sn_area *outer = &layers[layers[i].parent].cel.area;
        *outer = sn_area_union(*outer, layers[i].cel.area);
    }
    return check_work(painting) && sn_painting_settle_light(painting) && check_work(painting);
}

/* A byte that is not UTF-8 is taken as Latin-1. */
const char *sn_painting_name(sn_context *cx, const uint8_t *text, size_t size)
{
    uint8_t name[LONGEST_NAME + 4];
    size_t length = 0;
    for (size_t at = 0; at < size && text[at] && length < LONGEST_NAME;) {
        const size_t step = (size_t)sn_utf8_length(text + at, size - at);
        if (step == 0) {
            name[length++] = (uint8_t)(0xC0 | text[at] >> 6);
            name[length++] = (uint8_t)(0x80 | (text[at++] & 0x3F));
        } else if (text[at] < ' ' || text[at] == 0x7F) {
            name[length++] = ' ';
            at++;
        } else {
            memcpy(name + length, text + at, step);
            length += step;
            at += step;
        }
    }
    return length > 0 ? sn_copy_span(cx, (const char *)name, length) : NULL;
}

sn_phrase sn_layer_place(const char *name)
{
    return name ? sn_phrase_of("layer \"%s\"", name) : sn_phrase_of("a layer with no name");
}

sn_meaning sn_painted_meaning(const sn_painting *painting, const sn_vocabulary *vocabulary,
                              int layer)
{
    const sn_painted_layer *own = &painting->layers.items[layer];
    const sn_meaning meaning = sn_name_read(vocabulary, own->name, false);
    if (meaning.kind > SN_MEANS_UNKNOWN || own->parent <= 0) {
        return meaning;
    }
    const sn_meaning outer =
        sn_name_read(vocabulary, painting->layers.items[own->parent].name, false);
    if (outer.kind != SN_MEANS_PART) {
        return meaning;
    }
    sn_meaning variant = sn_name_read_variant(vocabulary, own->name, (sn_role)outer.value);
    variant.label = outer.label;
    return variant.kind == SN_MEANS_PART ? variant : meaning;
}
