#include "formats/export/layers.h"

/* Marks the longest run of layers that already lie in the order. `places` is per slot. */
static bool reuse_layers(sn_context *cx, const sn_depth_layers *layers, const int *places,
                         int order)
{
    SN_SCRATCH(scratch, cx);
    int *lengths = SN_NEW(&scratch, int, layers->count);
    int *before = SN_NEW(&scratch, int, layers->count);
    if (!lengths || !before) {
        return false;
    }
    int best = -1;
    for (int i = 0; i < layers->count; i++) {
        before[i] = -1;
        for (int k = 0; k < i; k++) {
            if (places[layers->items[k].slot] < places[layers->items[i].slot] &&
                lengths[k] > lengths[i]) {
                lengths[i] = lengths[k];
                before[i] = k;
            }
        }
        lengths[i]++;
        best = best < 0 || lengths[i] > lengths[best] ? i : best;
    }
    for (; best >= 0; best = before[best]) {
        layers->items[best].is_used[order] = true;
    }
    return true;
}

static bool add_layer(sn_context *cx, const sn_baked *baked, int slot, int order,
                      sn_depth_layers *layers)
{
    const sn_depth_layer layer = {slot, SN_NEW(cx, bool, baked->orders.count)};
    if (layer.is_used) {
        layer.is_used[order] = true;
    }
    return layer.is_used && SN_PUSH(cx, layers, layer);
}

/* Puts new layers between the reused ones, for the slots that are left. */
static bool merge_order(sn_context *cx, const sn_baked *baked, int order, sn_depth_layers *layers)
{
    const int *slots = baked->orders.items[order];
    sn_depth_layers merged = {0};
    int place = 0;
    for (int i = 0; i < layers->count && !sn_failed(cx); i++) {
        const sn_depth_layer layer = layers->items[i];
        for (; layer.is_used[order] && slots[place] != layer.slot; place++) {
            add_layer(cx, baked, slots[place], order, &merged);
        }
        place += layer.is_used[order];
        (void)SN_PUSH(cx, &merged, layer);
    }
    for (; place < baked->slots.count; place++) {
        add_layer(cx, baked, slots[place], order, &merged);
    }
    *layers = merged;
    return !sn_failed(cx);
}

bool sn_stack_layers(sn_context *cx, const sn_baked *baked, sn_depth_layers *layers)
{
    int *places = SN_NEW(cx, int, baked->slots.count);
    *layers = (sn_depth_layers){0};
    for (int order = 0; places && order < baked->orders.count; order++) {
        for (int place = 0; place < baked->slots.count; place++) {
            places[baked->orders.items[order][place]] = place;
        }
        if (!reuse_layers(cx, layers, places, order) || !merge_order(cx, baked, order, layers)) {
            return false;
        }
    }
    return places != NULL;
}
