#include "render/cel.h"

#include <string.h>

#include "base/memory.h"
#include "sinew/vector.h"

uint8_t sn_cel_alpha(const sn_cel *cel, int x, int y)
{
    const sn_area area = cel->area;
    const bool is_inside = x >= area.left && x < area.right && y >= area.top && y < area.bottom;
    return is_inside ? sn_cel_pixel(cel, x, y)[3] : 0;
}

sn_image sn_cel_image(const sn_cel *cel)
{
    return (sn_image){cel->area.right - cel->area.left, cel->area.bottom - cel->area.top,
                      cel->rgba};
}

bool sn_cel_create(sn_context *cx, sn_area area, sn_cel *cel)
{
    uint8_t *rgba = sn_alloc(cx, sn_area_size(area), 4);
    *cel = (sn_cel){rgba && !sn_area_is_empty(area) ? area : (sn_area){0}, rgba};
    return rgba != NULL;
}

bool sn_cel_copy(sn_context *cx, const sn_cel *source, sn_area area, sn_cel *copy)
{
    const sn_cel from = *source;
    if (!sn_cel_create(cx, area, copy)) {
        return false;
    }
    const sn_area both = sn_area_overlap(from.area, area);
    for (int y = both.top; y < both.bottom; y++) {
        memcpy(sn_cel_pixel(copy, both.left, y), sn_cel_pixel(&from, both.left, y),
               4 * (size_t)(both.right - both.left));
    }
    return true;
}

sn_area sn_cel_painted_area(const sn_cel *cel)
{
    const int width = cel->area.right - cel->area.left;
    sn_area painted = {0};
    for (int y = cel->area.top; y < cel->area.bottom; y++) {
        const uint8_t *alphas = sn_cel_pixel(cel, cel->area.left, y) + 3;
        size_t first = 0;
        size_t end = (size_t)width;
        while (first < end && alphas[4 * first] == 0) {
            first++;
        }
        while (end > first && alphas[4 * (end - 1)] == 0) {
            end--;
        }
        const sn_area row = {cel->area.left + (int)first, y, cel->area.left + (int)end, y + 1};
        painted = first < end ? sn_area_union(painted, row) : painted;
    }
    return painted;
}

static uint8_t to_byte(double level)
{
    return (uint8_t)(int)(level + 0.5);
}

static sn_rgb color_of(const uint8_t *pixel, bool is_linear)
{
    sn_rgb color;
    for (int i = 0; i < 3; i++) {
        const double value = pixel[i] / 255.0;
        color.channels[i] = !is_linear         ? value
                            : value <= 0.04045 ? value / 12.92
                                               : pow((value + 0.055) / 1.055, 2.4);
    }
    return color;
}

static void set_color(uint8_t *pixel, sn_rgb color, bool is_linear)
{
    for (int i = 0; i < 3; i++) {
        const double value = color.channels[i];
        pixel[i] = to_byte(255 * (!is_linear           ? value
                                  : value <= 0.0031308 ? value * 12.92
                                                       : 1.055 * pow(value, 1 / 2.4) - 0.055));
    }
}

static sn_rgb mix_colors(sn_rgb from, sn_rgb to, double share)
{
    for (int i = 0; i < 3; i++) {
        from.channels[i] = sn_mix(from.channels[i], to.channels[i], share);
    }
    return from;
}

/* Paint blends as far as there is a backdrop, by `share`; the rest of it keeps its own colour. Even
 * among amounts of light, only the modes that are physical work on those. */
static sn_rgb blended(const uint8_t *backdrop, double share, const uint8_t *paint, sn_laying laying)
{
    const sn_blend blend = laying.blend;
    const sn_rgb own = color_of(paint, laying.is_linear);
    if (blend == SN_BLEND_NORMAL) {
        return own;
    }
    const bool of_light = laying.is_linear && (blend == SN_BLEND_MULTIPLY ||
                                               blend == SN_BLEND_ADD || blend == SN_BLEND_SUBTRACT);
    sn_rgb color = sn_blend_colors(blend, color_of(backdrop, of_light), color_of(paint, of_light));
    if (laying.is_linear && !of_light) {
        uint8_t pixel[3];
        set_color(pixel, color, false);
        color = color_of(pixel, true);
    }
    return mix_colors(own, color, share);
}

/* The paint must show. */
static void lay_pixel(uint8_t *backdrop, const uint8_t *paint, sn_laying laying)
{
    const bool is_atop = laying.overlap == SN_OVERLAP_ATOP;
    const double under = is_atop ? 1 : backdrop[3] / 255.0;
    const double alpha = paint[3] / 255.0 * laying.opacity;
    const double both = alpha + under * (1 - alpha);
    const sn_rgb old = color_of(backdrop, laying.is_linear);
    const sn_rgb laid = blended(backdrop, under, paint, laying);
    set_color(backdrop, mix_colors(old, laid, alpha / both), laying.is_linear);
    backdrop[3] = is_atop ? backdrop[3] : to_byte(255 * both);
}

static void cut(const sn_cel *backdrop, const sn_cel *paint, sn_laying laying)
{
    const bool keeps = laying.overlap == SN_OVERLAP_KEEP;
    const sn_area area = keeps ? backdrop->area : sn_area_overlap(backdrop->area, paint->area);
    for (int y = area.top; y < area.bottom; y++) {
        for (int x = area.left; x < area.right; x++) {
            const double alpha = sn_cel_alpha(paint, x, y) / 255.0 * laying.opacity;
            uint8_t *pixel = sn_cel_pixel(backdrop, x, y);
            pixel[3] = to_byte(pixel[3] * (keeps ? alpha : 1 - alpha));
        }
    }
}

void sn_cel_lay(const sn_cel *backdrop, const sn_cel *paint, sn_laying laying)
{
    if (laying.overlap == SN_OVERLAP_KEEP || laying.overlap == SN_OVERLAP_ERASE) {
        cut(backdrop, paint, laying);
        return;
    }
    const bool is_plain =
        laying.blend == SN_BLEND_NORMAL && laying.overlap == SN_OVERLAP_OVER && laying.opacity == 1;
    const sn_area both = sn_area_overlap(backdrop->area, paint->area);
    for (int y = both.top; y < both.bottom && laying.opacity > 0; y++) {
        uint8_t *to = sn_cel_pixel(backdrop, both.left, y);
        const uint8_t *from = sn_cel_pixel(paint, both.left, y);
        for (int x = both.left; x < both.right; x++, to += 4, from += 4) {
            if (from[3] == 0) {
                continue;
            }
            if (is_plain && (from[3] == 255 || to[3] == 0)) {
                memcpy(to, from, 4);
            } else {
                lay_pixel(to, from, laying);
            }
        }
    }
}

void sn_cel_fade(const sn_cel *cel, double opacity)
{
    const size_t size = opacity < 1 ? sn_area_size(cel->area) : 0;
    for (size_t i = 0; i < size; i++) {
        cel->rgba[4 * i + 3] = to_byte(cel->rgba[4 * i + 3] * opacity);
    }
}

/* The alpha at which a colour, mixed as sRGB, comes nearest to `wanted` on an opaque backdrop. */
static uint8_t alpha_toward(const uint8_t *wanted, const uint8_t *backdrop, const uint8_t *paint)
{
    double along = 0;
    double length = 0;
    for (int i = 0; i < 3; i++) {
        along += (wanted[i] - backdrop[i]) * (paint[i] - backdrop[i]);
        length += (paint[i] - backdrop[i]) * (paint[i] - backdrop[i]);
    }
    return length > 0 ? to_byte(sn_clamp(255 * along / length, 1, 255)) : paint[3];
}

/* Alpha makes up as much of the difference as it can, since a changed colour would carry a trace of
 * the backdrop when the paint moves. */
static void bake_light(uint8_t *paint, const uint8_t *backdrop)
{
    uint8_t wanted[4];
    memcpy(wanted, backdrop, sizeof wanted);
    lay_pixel(wanted, paint, (sn_laying){.opacity = 1, .is_linear = true});
    paint[3] = backdrop[3] == 255 ? alpha_toward(wanted, backdrop, paint) : paint[3];
    const double share = (double)paint[3] / wanted[3];
    for (int i = 0; i < 3; i++) {
        paint[i] = to_byte(sn_clamp(backdrop[i] + (wanted[i] - backdrop[i]) / share, 0, 255));
    }
}

void sn_cel_bake(const sn_cel *paint, const sn_cel *backdrop, sn_laying laying)
{
    const bool is_linear = laying.is_linear;
    const sn_area both = sn_area_overlap(backdrop->area, paint->area);
    sn_cel_fade(paint, laying.opacity);
    for (int y = both.top; y < both.bottom; y++) {
        for (int x = both.left; x < both.right; x++) {
            const uint8_t *under = sn_cel_pixel(backdrop, x, y);
            uint8_t *pixel = sn_cel_pixel(paint, x, y);
            if (pixel[3] > 0 && under[3] > 0 && laying.blend != SN_BLEND_NORMAL) {
                set_color(pixel, blended(under, under[3] / 255.0, pixel, laying), is_linear);
            }
            if (pixel[3] > 0 && under[3] > 0 && pixel[3] < 255 && is_linear) {
                bake_light(pixel, under);
            }
        }
    }
}

void sn_pixel_mix(uint8_t *pixel, const uint8_t *other, double share)
{
    const double alpha = sn_mix(pixel[3], other[3], share);
    for (int i = 0; i < 3 && alpha > 0; i++) {
        pixel[i] = to_byte(sn_mix(pixel[i], other[i], share * other[3] / alpha));
    }
    pixel[3] = to_byte(alpha);
}
