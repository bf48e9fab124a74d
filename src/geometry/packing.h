/* Packing rectangles onto pages, for atlases and sprite sheets. All lengths are pixels. */
#ifndef SN_GEOMETRY_PACKING_H
#define SN_GEOMETRY_PACKING_H

#include "sinew/context.h"

typedef struct sn_packed {
    int width, height; /* given */
    int page, x, y;    /* found */
} sn_packed;

typedef struct sn_page_size {
    int width, height;
} sn_page_size;

typedef struct sn_packing {
    int page_count;
    sn_page_size *pages; /* each no larger than its rectangles need */
} sn_packing;

/* Places the rectangles unturned, each with `margin` clear on every side, so two margins lie
 * between neighbours. No page is longer than `max_side`, unless one rectangle alone needs that. */
bool sn_pack(sn_context *cx, sn_packed *items, int count, int margin, int max_side,
             sn_packing *packing);

#endif
