/* Rectangles of whole pixels. */
#ifndef SN_GEOMETRY_AREA_H
#define SN_GEOMETRY_AREA_H

#include <stddef.h>

#include "sinew/vector.h"

/* Pixels from `left` and `top` up to, and without, `right` and `bottom`. */
typedef struct sn_area {
    int left, top, right, bottom;
} sn_area;

static inline bool sn_area_is_empty(sn_area area)
{
    return area.right <= area.left || area.bottom <= area.top;
}

size_t sn_area_size(sn_area area);
sn_area sn_area_overlap(sn_area a, sn_area b);
sn_area sn_area_union(sn_area a, sn_area b);
sn_area sn_area_grown(sn_area area, int margin);

/* The pixels of `within` that lie up to `margin` from a box. */
sn_area sn_area_around(sn_box box, int margin, sn_area within);

#endif
