/* One set of colours for a whole animation, so that still areas never flicker. */
#ifndef SN_MEDIA_PALETTE_H
#define SN_MEDIA_PALETTE_H

#include "sinew/media.h"

enum {
    SN_PALETTE_SIZE = SN_MAX_GIF_COLORS + 1,
    SN_PALETTE_CLEAR = 0, /* the entry for pixels that are less than half opaque */
};

typedef struct sn_palette {
    int count; /* at least 2, the clear entry included */
    uint8_t rgb[SN_PALETTE_SIZE][3];
    uint8_t *nearest; /* for each 24-bit colour its entry, or SN_PALETTE_CLEAR until first met */
} sn_palette;

sn_palette *sn_palette_choose(sn_context *cx, const sn_color_counts *counts, int max_colors);

/* Finds the nearest entry for each of `count` pixels. Dithering would crawl from frame to frame,
 * so there is none. */
void sn_palette_map(sn_palette *palette, const uint8_t *rgba, int count, uint8_t *entries);

#endif
