/* A rig's parts are plain pictures that move apart, so whatever one layer does to another is done
 * here, once. */
#include "formats/layered/painting.h"

typedef struct loosener {
    sn_painting *painting;
    const sn_vocabulary *vocabulary;
} loosener;

static void make_empty(sn_painted_layer *layer)
{
    layer->cel = (sn_cel){0};
    layer->laying = SN_PLAIN_LAYING;
    layer->is_clipped = false;
}

/* A group that acts on other layers does so as one picture. */
static bool merge_group(sn_painting *painting, int group)
{
    sn_painted_layer *layers = painting->layers.items;
    sn_cel cel;
    if (!sn_painting_flatten(painting->cx, painting, group, layers[group].cel.area, &cel)) {
        return false;
    }
    for (int i = group + 1; i < layers[group].end; i++) {
        make_empty(&layers[i]);
    }
    layers[group].cel = cel;
    layers[group].is_group = false;
    return true;
}

/* The first of the layers that one blends with. */
static int start_of_backdrop(const sn_painting *painting, int layer)
{
    const sn_painted_layer *layers = painting->layers.items;
    int group = layers[layer].parent;
    while (layers[group].passes_through) {
        group = layers[group].parent;
    }
    return group + 1;
}

/* Lays a layer on each of those from `first` up to it, hidden ones too. */
static void press(sn_painting *painting, int layer, int first)
{
    sn_painted_layer *layers = painting->layers.items;
    for (int i = first; i < layer; i++) {
        if (!layers[i].is_group) {
            sn_cel_lay(&layers[i].cel, &layers[layer].cel, layers[layer].laying);
        }
    }
    make_empty(&layers[layer]);
}

/* A pupil that is clipped to its eye must still move. Shading and clothes need not. */
static bool stays_apart(const loosener *self, int layer)
{
    const sn_meaning meaning = sn_painted_meaning(self->painting, self->vocabulary, layer);
    if (meaning.kind != SN_MEANS_PART) {
        return meaning.kind == SN_MEANS_JOINT || meaning.kind == SN_MEANS_SOCKET;
    }
    return !meaning.is_detail && !meaning.is_clothes && meaning.value != SN_ROLE_GROUND;
}

/* Bakes a layer against its backdrop or, if it is clipped, against its `base`. */
static bool stand_alone(sn_painting *painting, int layer, int base)
{
    SN_SCRATCH(scratch, painting->cx);
    sn_painted_layer *own = &painting->layers.items[layer];
    const sn_area area = own->cel.area;
    sn_cel under;
    if (!(base < 0 ? sn_painting_backdrop(&scratch, painting, layer, area, &under)
                   : sn_painting_flatten(&scratch, painting, base, area, &under))) {
        return false;
    }
    sn_cel_bake(&own->cel, &under, own->laying);
    if (own->laying.overlap == SN_OVERLAP_ATOP) {
        const double opacity = base < 0 ? 1 : painting->layers.items[base].laying.opacity;
        sn_cel_lay(&own->cel, &under, (sn_laying){.overlap = SN_OVERLAP_KEEP, .opacity = opacity});
    }
    own->laying = SN_PLAIN_LAYING;
    own->is_clipped = false;
    return true;
}

/* For a layer that shows only on others, or cuts them. `base` is -1 unless it is clipped. */
static bool apply(const loosener *self, int layer, int base)
{
    sn_painting *painting = self->painting;
    sn_painted_layer *own = &painting->layers.items[layer];
    if (own->laying.overlap == SN_OVERLAP_ATOP && stays_apart(self, layer)) {
        own->is_hidden |= base >= 0 && painting->layers.items[base].is_hidden;
        return stand_alone(painting, layer, base);
    }
    if (own->is_hidden) {
        make_empty(own);
    } else {
        press(painting, layer, base >= 0 ? base : start_of_backdrop(painting, layer));
    }
    return true;
}

static bool bake_blend(sn_painting *painting, int layer)
{
    const sn_painted_layer *own = &painting->layers.items[layer];
    if (own->laying.blend == SN_BLEND_NORMAL) {
        return own->is_group || !own->laying.is_linear || stand_alone(painting, layer, -1);
    }
    if (!own->is_hidden) {
        sn_warn(painting->cx, painting->file, sn_layer_place(own->name).text,
                "the blend mode %s is baked as it looks at rest; if it shades one part, clip it to "
                "that part",
                sn_blend_name(own->laying.blend));
    }
    return stand_alone(painting, layer, -1);
}

static bool loosen_group(const loosener *self, int group);

static bool loosen_inside(const loosener *self, int layer)
{
    const sn_painted_layer *own = &self->painting->layers.items[layer];
    if (!own->is_group) {
        return true;
    }
    const bool is_plain =
        own->laying.blend == SN_BLEND_NORMAL && own->laying.overlap == SN_OVERLAP_OVER;
    return is_plain ? loosen_group(self, layer) : merge_group(self->painting, layer);
}

/* A layer blends with its backdrop after those that are clipped to it have been laid on it. */
static bool loosen_group(const loosener *self, int group)
{
    sn_painting *painting = self->painting;
    sn_painted_layer *layers = painting->layers.items;
    const int end = layers[group].end;
    for (int base = group + 1, next = 0; base < end; base = next) {
        bool is_done = loosen_inside(self, base);
        for (next = layers[base].end; is_done && next < end && layers[next].is_clipped;
             next = layers[next].end) {
            layers[next].laying.overlap = SN_OVERLAP_ATOP;
            is_done = loosen_inside(self, next) && apply(self, next, base);
        }
        const bool lies_over = layers[base].laying.overlap == SN_OVERLAP_OVER;
        if (!is_done || !(lies_over ? bake_blend(painting, base) : apply(self, base, -1))) {
            return false;
        }
    }
    for (int i = group + 1; i < end; i++) {
        if (!layers[i].is_group) {
            sn_layer_mask_apply(&layers[group].mask, &layers[i].cel);
        }
    }
    layers[group].mask = (sn_layer_mask){0};
    return true;
}

bool sn_painting_loosen(sn_painting *painting, const sn_vocabulary *vocabulary)
{
    const loosener self = {painting, vocabulary};
    if (!loosen_group(&self, 0)) {
        return false;
    }
    for (int i = 1; i < painting->layers.count; i++) {
        sn_painted_layer *layer = &painting->layers.items[i];
        if (!layer->is_group) {
            sn_cel_fade(&layer->cel, layer->laying.opacity);
            layer->laying.opacity = 1;
        }
    }
    return true;
}
