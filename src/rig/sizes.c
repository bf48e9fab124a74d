#include "rig/sizes.h"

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
        most = count > most ? count : most;
    }
    return most;
}
