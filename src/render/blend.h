/* The blend modes of painting programs, on sRGB values as W3C's Compositing and Blending has them.
 */
#ifndef SN_RENDER_BLEND_H
#define SN_RENDER_BLEND_H

typedef enum sn_blend {
    SN_BLEND_NORMAL,
    SN_BLEND_MULTIPLY,
    SN_BLEND_SCREEN,
    SN_BLEND_OVERLAY,
    SN_BLEND_DARKEN,
    SN_BLEND_LIGHTEN,
    SN_BLEND_COLOR_DODGE,
    SN_BLEND_COLOR_BURN,
    SN_BLEND_HARD_LIGHT,
    SN_BLEND_SOFT_LIGHT,
    SN_BLEND_DIFFERENCE,
    SN_BLEND_EXCLUSION,
    SN_BLEND_ADD,
    SN_BLEND_LINEAR_BURN,
    SN_BLEND_SUBTRACT,
    SN_BLEND_HUE, /* this and the rest mix the channels */
    SN_BLEND_SATURATION,
    SN_BLEND_COLOR,
    SN_BLEND_LUMINOSITY,
    SN_BLEND_COUNT
} sn_blend;

/* Each channel is 0..1. */
typedef struct sn_rgb {
    double channels[3];
} sn_rgb;

/* As in "colour dodge". */
const char *sn_blend_name(sn_blend blend);

/* The colour of opaque paint laid on an opaque backdrop. */
sn_rgb sn_blend_colors(sn_blend blend, sn_rgb backdrop, sn_rgb paint);

#endif
