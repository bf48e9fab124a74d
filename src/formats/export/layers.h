/* glTF has no draw order, and engines sort clear surfaces by where they were at first. So a slot
 * gets a fixed layer for each place that it takes, and a change of order swaps one for another. */
#ifndef SN_FORMATS_EXPORT_LAYERS_H
#define SN_FORMATS_EXPORT_LAYERS_H

#include "formats/export/baked.h"

typedef struct sn_depth_layer {
    int slot;
    bool *is_used; /* per order of the baked reel */
} sn_depth_layer;

typedef SN_LIST(sn_depth_layer) sn_depth_layers;

/* Back to front. In each order, the layers that are used give every slot once. */
bool sn_stack_layers(sn_context *cx, const sn_baked *baked, sn_depth_layers *layers);

#endif
