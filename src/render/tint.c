#include "render/tint.h"

#include "base/memory.h"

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

static sn_color weight_tint(const sn_influence *influences, int count)
{
    sn_color tint = {.alpha = weight_strength};
    for (int i = 0; i < count; i++) {
        tint = add_share(tint, sn_bone_color(influences[i].bone), influences[i].weight);
    }
    return tint;
}

static sn_color heat_tint(const sn_influence *influences, int count, int bone)
{
    static const sn_color ramp[] = {
        {0.05, 0.15, 0.95, 1}, {0.00, 0.75, 0.90, 1}, {0.10, 0.80, 0.20, 1},
        {1.00, 0.85, 0.00, 1}, {0.95, 0.05, 0.05, 1},
    };
    double weight = 0;
    for (int i = 0; i < count; i++) {
        weight += influences[i].bone == bone ? influences[i].weight : 0;
    }
    const double position = sn_clamp(weight, 0, 1) * (SN_COUNT(ramp) - 1);
    const int stop = (int)sn_min(position, SN_COUNT(ramp) - 2);
    const sn_color start = {.alpha = heat_strength};
    const sn_color lower = add_share(start, ramp[stop], stop + 1 - position);
    return add_share(lower, ramp[stop + 1], position - stop);
}

static sn_color *tints_of(sn_context *cx, const sn_part *part, const int *heat_bone)
{
    sn_color *tints = SN_NEW(cx, sn_color, part->point_count);
    for (int i = 0; tints && i < part->point_count; i++) {
        sn_influence whole;
        const sn_influence *influences;
        const int count = influences_of(part, i, &whole, &influences);
        tints[i] =
            heat_bone ? heat_tint(influences, count, *heat_bone) : weight_tint(influences, count);
    }
    return tints;
}

sn_color *sn_weight_tints(sn_context *cx, const sn_part *part)
{
    return tints_of(cx, part, NULL);
}

sn_color *sn_heat_tints(sn_context *cx, const sn_part *part, int bone)
{
    return tints_of(cx, part, &bone);
}
