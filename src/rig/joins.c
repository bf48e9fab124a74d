#include "rig/joins.h"

#include "base/memory.h"

void sn_rig_join(sn_rig *rig, int first, int second)
{
    sn_part *parts = rig->parts;
    int unused = 1;
    for (int i = 0; i < rig->part_count; i++) {
        unused = parts[i].join >= unused ? parts[i].join + 1 : unused;
    }
    const int kept = parts[first].join != 0 ? parts[first].join : unused;
    const int dropped = parts[second].join;
    for (int i = 0; i < rig->part_count; i++) {
        if (i == first || i == second || (dropped != 0 && parts[i].join == dropped)) {
            parts[i].join = kept;
        }
    }
}

const sn_part *sn_join_leader(const sn_rig *rig, const sn_part *part)
{
    for (int i = 0; i < rig->part_count; i++) {
        if (sn_parts_are_joined(part, &rig->parts[i])) {
            return &rig->parts[i];
        }
    }
    return part;
}

/* A gained bone has no settings of its own: those of the part that listed it hold. */
static bool gain_bones(sn_context *cx, const sn_rig *rig, sn_part *part)
{
    sn_part grown = *part;
    grown.cores = SN_NEW(cx, sn_core, rig->bone_count);
    for (int core = 0; grown.cores && core < part->core_count; core++) {
        grown.cores[core] = part->cores[core];
    }
    for (int i = 0; grown.cores && i < rig->part_count; i++) {
        const sn_part *other = &rig->parts[i];
        for (int core = 0; sn_parts_are_joined(part, other) && core < other->core_count; core++) {
            if (sn_part_core_of(&grown, other->cores[core].bone) < 0) {
                grown.cores[grown.core_count++] = sn_core_defaults(other->cores[core].bone);
            }
        }
    }
    if (grown.core_count == part->core_count) {
        return grown.cores != NULL;
    }
    *part = grown;
    part->skin = NULL;
    return !part->drawing || sn_part_lay_out(cx, rig, part);
}

bool sn_rig_share_bones(sn_context *cx, sn_rig *rig)
{
    for (int i = 0; i < rig->part_count; i++) {
        if (rig->parts[i].join != 0 && !gain_bones(cx, rig, &rig->parts[i])) {
            return false;
        }
    }
    return true;
}
