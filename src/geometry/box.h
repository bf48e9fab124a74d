/* More about boxes than the public header offers. */
#ifndef SN_GEOMETRY_BOX_H
#define SN_GEOMETRY_BOX_H

#include "sinew/vector.h"

static inline sn_box sn_box_intersection(sn_box a, sn_box b)
{
    const sn_box both = {{sn_max(a.min.x, b.min.x), sn_max(a.min.y, b.min.y)},
                         {sn_min(a.max.x, b.max.x), sn_min(a.max.y, b.max.y)}};
    return sn_box_is_empty(both) ? SN_EMPTY_BOX : both;
}

static inline bool sn_box_contains(sn_box outer, sn_box inner)
{
    return outer.min.x <= inner.min.x && outer.min.y <= inner.min.y && inner.max.x <= outer.max.x &&
           inner.max.y <= outer.max.y;
}

/* The box round the transformed corners. */
static inline sn_box sn_box_transformed(sn_box box, sn_affine m)
{
    const sn_vec2 corners[] = {
        sn_apply(m, box.min),
        sn_apply(m, (sn_vec2){box.max.x, box.min.y}),
        sn_apply(m, (sn_vec2){box.min.x, box.max.y}),
        sn_apply(m, box.max),
    };
    return sn_box_is_empty(box) ? SN_EMPTY_BOX : sn_box_of(corners, 4);
}

static inline bool sn_box_has_area(sn_box box)
{
    return box.max.x > box.min.x && box.max.y > box.min.y;
}

static inline sn_vec2 sn_box_middle(sn_box box)
{
    return sn_lerp(box.min, box.max, 0.5);
}

#endif
