#include "render/tint.h"

#include "base/memory.h"
#include "render/canvas.h"

static const double weight_strength = 0.65;
static const double heat_strength = 0.8;

sn_color sn_bone_color(int bone)
{
    /* Without a pure red, which marks folds. */
    static const sn_color palette[] = {
        {0.10, 0.45, 0.95, 1}, {1.00, 0.55, 0.05, 1}, {0.10, 0.72, 0.30, 1}, {0.85, 0.20, 0.80, 1},
        {0.98, 0.85, 0.10, 1}, {0.05, 0.75, 0.85, 1}, {1.00, 0.40, 0.55, 1}, {0.45, 0.25, 0.90, 1},
        {0.60, 0.85, 0.10, 1}, {0.70, 0.35, 0.15, 1}, {0.00, 0.55, 0.55, 1},
    };
    return palette[bone % SN_COUNT(palette)];
}

static sn_color add_share(sn_color sum, sn_color color, double share)
{
    return (sn_color){sum.red + color.red * share, sum.green + color.green * share,
                      sum.blue + color.blue * share, sum.alpha};
}

/* A point's influences. `whole` is room for the only one of a part that has no rows. */
static int influences_of(const sn_part *part, int point, sn_influence *whole,
                         const sn_influence **influences)
{
    const sn_weight_rows *rows = part->skin ? &part->skin->rows : &part->painted;
    if (!rows->starts) {
        *whole = (sn_influence){part->cores[0].bone, 1};
        *influences = whole;
        return 1;
    }
    *influences = rows->influences + rows->starts[point];
    return rows->starts[point + 1] - rows->starts[point];
}

bool sn_tint_by_bones(sn_context *cx, const sn_part *part, sn_tint *tint)
{
    *tint = (sn_tint){.colors = SN_NEW(cx, sn_color, part->point_count)};
    for (int i = 0; tint->colors && i < part->point_count; i++) {
        sn_influence whole;
        const sn_influence *row;
        const int count = influences_of(part, i, &whole, &row);
        for (int k = 0; k < count; k++) {
            tint->colors[i] = add_share(tint->colors[i], sn_bone_color(row[k].bone), row[k].weight);
        }
    }
    return tint->colors != NULL;
}

bool sn_tint_by_heat(sn_context *cx, const sn_part *part, int bone, sn_tint *tint)
{
    *tint = (sn_tint){.heat = SN_NEW(cx, double, part->point_count)};
    for (int i = 0; tint->heat && i < part->point_count; i++) {
        sn_influence whole;
        const sn_influence *row;
        const int count = influences_of(part, i, &whole, &row);
        for (int k = 0; k < count; k++) {
            tint->heat[i] += row[k].bone == bone ? row[k].weight : 0;
        }
    }
    return tint->heat != NULL;
}

static sn_color heat_color(double heat)
{
    static const sn_color scale[] = {
        {0.05, 0.15, 0.95, 1}, {0.00, 0.75, 0.90, 1}, {0.10, 0.80, 0.20, 1},
        {1.00, 0.85, 0.00, 1}, {0.95, 0.05, 0.05, 1},
    };
    const int last = SN_COUNT(scale) - 1;
    const double position = sn_clamp(heat, 0, 1) * last;
    const int stop = (int)sn_min(position, last - 1);
    const sn_color lower = add_share((sn_color){0}, scale[stop], stop + 1 - position);
    return add_share(lower, scale[stop + 1], position - stop);
}

sn_color sn_tint_color(const sn_tint *tint, const int *points, const double *shares, int count)
{
    sn_color color = {0};
    double heat = 0;
    for (int i = 0; i < count; i++) {
        if (tint->heat) {
            heat += shares[i] * tint->heat[points[i]];
        } else {
            color = add_share(color, tint->colors[points[i]], shares[i]);
        }
    }
    if (tint->heat) {
        color = heat_color(heat);
    }
    color.alpha = tint->heat ? heat_strength : weight_strength;
    return color;
}

uint32_t sn_tint_pixel(const sn_tint *tint, sn_triangle triangle, sn_vec2 shares, uint32_t pixel)
{
    const double share[3] = {1 - shares.x - shares.y, shares.x, shares.y};
    sn_color color = sn_tint_color(tint, triangle.corner, share, 3);
    const uint8_t strength = sn_byte_of(color.alpha);
    color.alpha = (pixel >> 24) / 255.0;
    return sn_pixel_mix(pixel, sn_pixel_of(color), strength);
}
