/* Writes layered files as painting programs do, and paints the stock character in layers. */
#ifndef TESTS_SUPPORT_PAINTER_H
#define TESTS_SUPPORT_PAINTER_H

#include "render/cel.h"
#include "support/support.h"

typedef enum coat_kind {
    PAINT,
    BEGIN_GROUP, /* has nothing else; the group's name and settings are at its end */
    END_GROUP
} coat_kind;

/* A layer. Lists of them run from the back. */
typedef struct coat {
    const char *name;
    sn_cel cel;
    coat_kind kind;
    const char *blend; /* a PSD's key or OpenRaster's operation; NULL for normal */
    bool is_hidden, is_clipped;
    int fade, fill_fade; /* 255 less the opacity */
    sn_cel mask;         /* in its alpha */
    uint8_t mask_beyond, mask_flags;
    const char *block; /* a further PSD block's key, and then its data */
} coat;

typedef SN_LIST(coat) coat_list;
typedef SN_LIST(uint8_t) byte_list;

typedef struct psd_style {
    int compression; /* 0 to 3 */
    bool is_grey, is_large;
} psd_style;

typedef struct zip_member {
    const char *name;
    sn_bytes bytes;
    uint32_t stated_size; /* or 0 for the true one */
} zip_member;

/* Of one colour, 0xRRGGBBAA. */
sn_cel swatch(int left, int top, int width, int height, uint32_t color);

sn_bytes psd_of(int width, int height, const coat *coats, int count, psd_style style);
sn_bytes zip_of(const zip_member *members, int count);
sn_bytes openraster_of(int width, int height, const coat *coats, int count);
sn_bytes png_of(const sn_cel *cel);
void write_bytes(const char *path, sn_bytes bytes);

/* stock:humanoid on 300 by 500 pixels times `zoom`, with mouth drawings, eye states and a hidden
 * group of markers. */
coat_list paint_humanoid(double zoom);

/* What `rig-build ARGUMENTS` shows on its canvas, with `settings` for pose-trace. */
sn_image render_art(const char *arguments, const char *settings);

/* 0xRRGGBBAA. */
uint32_t pixel_at(const sn_image *image, int x, int y);

/* The share of the pixels that differ by more than `levels`, colours being weighed by alpha. */
double share_unlike(const sn_image *a, const sn_image *b, int levels);

#endif
