#include "render/blend.h"

#include <math.h>

#include "sinew/vector.h"

const char *sn_blend_name(sn_blend blend)
{
    static const char *const NAMES[SN_BLEND_COUNT] = {
        "normal",     "multiply",     "screen",      "overlay",     "darken",
        "lighten",    "colour dodge", "colour burn", "hard light",  "soft light",
        "difference", "exclusion",    "add",         "linear burn", "subtract",
        "hue",        "saturation",   "colour",      "luminosity"};
    return NAMES[blend];
}

static double screen(double a, double b)
{
    return a + b - a * b;
}

static double hard_light(double lit, double light)
{
    return light <= 0.5 ? 2 * lit * light : screen(lit, 2 * light - 1);
}

static double soft_light(double lit, double light)
{
    if (light <= 0.5) {
        return lit - (1 - 2 * light) * lit * (1 - lit);
    }
    const double brightest = lit <= 0.25 ? ((16 * lit - 12) * lit + 4) * lit : sqrt(lit);
    return sn_mix(lit, brightest, 2 * light - 1);
}

static double dodge(double backdrop, double paint)
{
    if (backdrop <= 0) {
        return 0;
    }
    return paint >= 1 ? 1 : sn_min(1, backdrop / (1 - paint));
}

static double blend_channel(sn_blend blend, double backdrop, double paint)
{
    switch (blend) {
    case SN_BLEND_MULTIPLY:
        return backdrop * paint;
    case SN_BLEND_SCREEN:
        return screen(backdrop, paint);
    case SN_BLEND_OVERLAY:
        return hard_light(paint, backdrop);
    case SN_BLEND_DARKEN:
        return sn_min(backdrop, paint);
    case SN_BLEND_LIGHTEN:
        return sn_max(backdrop, paint);
    case SN_BLEND_COLOR_DODGE:
        return dodge(backdrop, paint);
    case SN_BLEND_COLOR_BURN:
        return 1 - dodge(1 - backdrop, 1 - paint);
    case SN_BLEND_HARD_LIGHT:
        return hard_light(backdrop, paint);
    case SN_BLEND_SOFT_LIGHT:
        return soft_light(backdrop, paint);
    case SN_BLEND_DIFFERENCE:
        return fabs(backdrop - paint);
    case SN_BLEND_EXCLUSION:
        return backdrop + paint - 2 * backdrop * paint;
    case SN_BLEND_ADD:
        return sn_min(1, backdrop + paint);
    case SN_BLEND_LINEAR_BURN:
        return sn_max(0, backdrop + paint - 1);
    case SN_BLEND_SUBTRACT:
        return sn_max(0, backdrop - paint);
    default:
        return paint;
    }
}

static double luminosity_of(sn_rgb color)
{
    return 0.3 * color.channels[0] + 0.59 * color.channels[1] + 0.11 * color.channels[2];
}

static double lowest_of(sn_rgb color)
{
    return sn_min(color.channels[0], sn_min(color.channels[1], color.channels[2]));
}

static double saturation_of(sn_rgb color)
{
    const double highest = sn_max(color.channels[0], sn_max(color.channels[1], color.channels[2]));
    return highest - lowest_of(color);
}

/* A colour that would leave the gamut is drawn toward its grey until it fits. */
static sn_rgb with_luminosity(sn_rgb color, double luminosity)
{
    const double own = luminosity_of(color);
    const double below = own - lowest_of(color);
    const double above = saturation_of(color) - below;
    double share = below > luminosity ? luminosity / below : 1;
    if (above * share > 1 - luminosity && above > 0) {
        share = (1 - luminosity) / above;
    }
    for (int i = 0; i < 3; i++) {
        color.channels[i] = sn_clamp(luminosity + share * (color.channels[i] - own), 0, 1);
    }
    return color;
}

static sn_rgb with_saturation(sn_rgb color, double saturation)
{
    const double lowest = lowest_of(color);
    const double own = saturation_of(color);
    for (int i = 0; i < 3; i++) {
        color.channels[i] = own > 0 ? (color.channels[i] - lowest) * saturation / own : 0;
    }
    return color;
}

sn_rgb sn_blend_colors(sn_blend blend, sn_rgb backdrop, sn_rgb paint)
{
    switch (blend) {
    case SN_BLEND_HUE:
        return with_luminosity(with_saturation(paint, saturation_of(backdrop)),
                               luminosity_of(backdrop));
    case SN_BLEND_SATURATION:
        return with_luminosity(with_saturation(backdrop, saturation_of(paint)),
                               luminosity_of(backdrop));
    case SN_BLEND_COLOR:
        return with_luminosity(paint, luminosity_of(backdrop));
    case SN_BLEND_LUMINOSITY:
        return with_luminosity(backdrop, luminosity_of(paint));
    default:
        for (int i = 0; i < 3; i++) {
            paint.channels[i] = blend_channel(blend, backdrop.channels[i], paint.channels[i]);
        }
        return paint;
    }
}
