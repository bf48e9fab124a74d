#include "geometry/area.h"

#include "base/integers.h"

size_t sn_area_size(sn_area area)
{
    return sn_area_is_empty(area)
               ? 0
               : (size_t)(area.right - area.left) * (size_t)(area.bottom - area.top);
}

sn_area sn_area_overlap(sn_area a, sn_area b)
{
    const sn_area both = {sn_max_int(a.left, b.left), sn_max_int(a.top, b.top),
                          sn_min_int(a.right, b.right), sn_min_int(a.bottom, b.bottom)};
    return sn_area_is_empty(both) ? (sn_area){0} : both;
}

sn_area sn_area_union(sn_area a, sn_area b)
{
    if (sn_area_is_empty(a) || sn_area_is_empty(b)) {
        return sn_area_is_empty(a) ? b : a;
    }
    return (sn_area){sn_min_int(a.left, b.left), sn_min_int(a.top, b.top),
                     sn_max_int(a.right, b.right), sn_max_int(a.bottom, b.bottom)};
}

sn_area sn_area_grown(sn_area area, int margin)
{
    return (sn_area){area.left - margin, area.top - margin, area.right + margin,
                     area.bottom + margin};
}

sn_area sn_area_around(sn_box box, int margin, sn_area within)
{
    if (sn_box_is_empty(box)) {
        return (sn_area){0};
    }
    const sn_area area = {
        (int)fmin(fmax(floor(box.min.x) - margin, within.left), within.right),
        (int)fmin(fmax(floor(box.min.y) - margin, within.top), within.bottom),
        (int)fmax(fmin(ceil(box.max.x) + margin, within.right), within.left),
        (int)fmax(fmin(ceil(box.max.y) + margin, within.bottom), within.top),
    };
    return sn_area_overlap(area, within);
}
