#include "rig/sizes.h"

#include "base/integers.h"

int sn_rig_most_points(const sn_rig *rig)
{
    int most = 0;
    for (int i = 0; i < rig->part_count; i++) {
        most = rig->parts[i].point_count > most ? rig->parts[i].point_count : most;
    }
    return most;
}

int sn_trace_most_points(const sn_trace *trace)
{
    int most = 0;
    for (int i = 0; i < trace->actor_count; i++) {
        const int count = sn_rig_most_points(trace->actors[i].rig);
        most = sn_max_int(count, most);
    }
    return most;
}

sn_box sn_rig_art_bounds(const sn_rig *rig)
{
    sn_box box = SN_EMPTY_BOX;
    for (int i = 0; i < rig->part_count; i++) {
        const sn_part *part = &rig->parts[i];
        box = sn_box_union(
            box, part->drawing ? sn_drawing_bounds(part->drawing, part->points, NULL, SN_IDENTITY)
                               : sn_box_of(part->points, part->point_count));
    }
    return box;
}
