/* Painting layers together, as the program that made them does. */
#include "formats/layered/painting.h"

static uint8_t level_at(const sn_layer_mask *mask, int x, int y)
{
    const sn_area area = mask->area;
    if (x < area.left || x >= area.right || y < area.top || y >= area.bottom) {
        return 255 - mask->hidden_beyond;
    }
    return mask->levels[(size_t)(y - area.top) * (size_t)(area.right - area.left) +
                        (size_t)(x - area.left)];
}

static bool hides_nothing(const sn_layer_mask *mask)
{
    return sn_area_is_empty(mask->area) && mask->hidden_beyond == 0;
}

void sn_layer_mask_apply(const sn_layer_mask *mask, const sn_cel *cel)
{
    for (int y = cel->area.top; y < cel->area.bottom && !hides_nothing(mask); y++) {
        for (int x = cel->area.left; x < cel->area.right; x++) {
            uint8_t *pixel = sn_cel_pixel(cel, x, y);
            pixel[3] = (uint8_t)((pixel[3] * level_at(mask, x, y) + 127) / 255);
        }
    }
}

static bool paint_children(sn_context *cx, const sn_painting *painting, int group, int end,
                           const sn_cel *backdrop);

bool sn_painting_flatten(sn_context *cx, const sn_painting *painting, int layer, sn_area area,
                         sn_cel *cel)
{
    const sn_painted_layer *own = &painting->layers.items[layer];
    if (!own->is_group) {
        return sn_cel_copy(cx, &own->cel, area, cel);
    }
    if (!sn_cel_create(cx, area, cel) || !paint_children(cx, painting, layer, own->end, cel)) {
        return false;
    }
    sn_layer_mask_apply(&own->mask, cel);
    return true;
}

/* The group's opacity and mask fade between the backdrop with its layers and without. */
static bool paint_through(sn_context *cx, const sn_painting *painting, int group,
                          const sn_cel *backdrop)
{
    const sn_painted_layer *own = &painting->layers.items[group];
    if (own->laying.opacity == 1 && hides_nothing(&own->mask)) {
        return paint_children(cx, painting, group, own->end, backdrop);
    }
    SN_SCRATCH(scratch, cx);
    sn_cel painted;
    if (!sn_cel_copy(&scratch, backdrop, sn_area_overlap(backdrop->area, own->cel.area),
                     &painted) ||
        !paint_children(&scratch, painting, group, own->end, &painted)) {
        return false;
    }
    for (int y = painted.area.top; y < painted.area.bottom; y++) {
        for (int x = painted.area.left; x < painted.area.right; x++) {
            sn_pixel_mix(sn_cel_pixel(backdrop, x, y), sn_cel_pixel(&painted, x, y),
                         own->laying.opacity * level_at(&own->mask, x, y) / 255);
        }
    }
    return true;
}

static bool paint_clipped(sn_context *cx, const sn_painting *painting, int layer,
                          const sn_cel *base)
{
    SN_SCRATCH(scratch, cx);
    const sn_painted_layer *own = &painting->layers.items[layer];
    sn_laying laying = own->laying;
    laying.overlap = SN_OVERLAP_ATOP;
    sn_cel cel;
    if (!sn_painting_flatten(&scratch, painting, layer, sn_area_overlap(base->area, own->cel.area),
                             &cel)) {
        return false;
    }
    sn_cel_lay(base, &cel, laying);
    return true;
}

/* A layer, with those up to `end` clipped to it. */
static bool paint_base(sn_context *cx, const sn_painting *painting, int base, int end,
                       const sn_cel *backdrop)
{
    const sn_painted_layer *layers = painting->layers.items;
    const sn_painted_layer *own = &layers[base];
    if (own->end == end && own->is_group && own->passes_through) {
        return paint_through(cx, painting, base, backdrop);
    }
    SN_SCRATCH(scratch, cx);
    sn_cel cel = own->cel;
    if ((own->is_group || own->end < end) &&
        !sn_painting_flatten(&scratch, painting, base, sn_area_overlap(backdrop->area, cel.area),
                             &cel)) {
        return false;
    }
    for (int i = own->end; i < end; i = layers[i].end) {
        if (!layers[i].is_hidden && !paint_clipped(&scratch, painting, i, &cel)) {
            return false;
        }
    }
    sn_cel_lay(backdrop, &cel, own->laying);
    return true;
}

/* Those before the layer `end`. */
static bool paint_children(sn_context *cx, const sn_painting *painting, int group, int end,
                           const sn_cel *backdrop)
{
    const sn_painted_layer *layers = painting->layers.items;
    for (int base = group + 1; base < end;) {
        int next = layers[base].end;
        while (next < end && layers[next].is_clipped) {
            next = layers[next].end;
        }
        if (!layers[base].is_hidden && !paint_base(cx, painting, base, next, backdrop)) {
            return false;
        }
        base = next;
    }
    return true;
}

bool sn_painting_backdrop(sn_context *cx, const sn_painting *painting, int layer, sn_area area,
                          sn_cel *cel)
{
    const int group = painting->layers.items[layer].parent;
    const bool is_begun = painting->layers.items[group].passes_through
                              ? sn_painting_backdrop(cx, painting, group, area, cel)
                              : sn_cel_create(cx, area, cel);
    return is_begun && paint_children(cx, painting, group, layer, cel);
}
